import { writtenSum } from '../text/checksum.ts';
import { FENCE, type MarkdownLine, markdownLines } from '../text/fences.ts';
import { frontMatterOf } from '../text/front-matter.ts';

const LIST_ITEM = /^([ \t]*)([-*+]|\d+[.)])[ \t]+(?=\S)/;
const RULE = /^ {0,3}([-*_])(?:[ \t]*\1){2,}\s*$/;
const UNDERLINE = /^ {0,3}(=+|-+)\s*$/;
const HASH_HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;

const headerLength = (text: string): number => frontMatterOf(text)?.end ?? 0;

export interface Heading {
  level: number;
  title: string;
  start: number;
  end: number;
  /** `# Title`, `# Title #`, or a title with a line under it. */
  style: 'open' | 'closed' | 'underlined';
}

export interface MarkdownOutline {
  headings: Heading[];
  /** The marker of the first list, which linters expect of every later one. */
  bullet: string;
}

export function outlineMarkdown(text: string): MarkdownOutline {
  const headings: Heading[] = [];
  let bullet: string | undefined;
  let paragraph: MarkdownLine | undefined;
  const top = headerLength(text);
  for (const line of markdownLines(text)) {
    const above = paragraph;
    paragraph = undefined;
    if (line.isFenced || line.start < top || line.text.trim() === '') continue;
    const end = line.start + line.text.length;
    const [, hashes, title = ''] = HASH_HEADING.exec(line.text) ?? [];
    const marker = RULE.test(line.text) ? undefined : LIST_ITEM.exec(line.text.replace(/^(?:> ?)+/, ''))?.[2];
    if (hashes) {
      const bare = title.trim().replace(/ #+$/, '');
      const style = bare === title.trim() ? 'open' : 'closed';
      headings.push({ level: hashes.length, title: bare, start: line.start, end, style });
    } else if (above && UNDERLINE.test(line.text)) {
      const level = line.text.includes('=') ? 1 : 2;
      headings.push({ level, title: above.text.trim(), start: above.start, end, style: 'underlined' });
    } else if (marker === undefined) paragraph = line;
    else if (marker.length === 1) bullet ??= marker;
  }
  return { headings, bullet: bullet ?? '-' };
}

/** Below the header and the title, if the file has those. */
export function topOf(lines: string): number {
  const top = headerLength(lines);
  const [first] = outlineMarkdown(lines).headings;
  const isTitle = first?.level === 1 && lines.slice(top, first.start).trim() === '';
  return isTitle ? first.end : top;
}

/** Restyles Markdown of ours, written with `-` and `#`, to match the file that it goes into. */
export function inStyleOf({ headings, bullet }: MarkdownOutline, markdown: string): string {
  const listed = markdown.replace(/^- /gm, `${bullet} `);
  if (headings[0]?.style === 'closed') return listed.replace(/^(#+) .*/gm, '$& $1');
  if (headings[0]?.style !== 'underlined') return listed;
  return listed.replace(/^(##?) (.*)/gm, (_line, hashes, title: string) =>
    [title, (hashes === '#' ? '=' : '-').repeat(title.length)].join('\n'),
  );
}

/** Runs of white space count only inside a code span. */
const squeezed = (text: string): string =>
  text.replace(/`[^`]*`|\s+/g, (run) => (run.startsWith('`') ? run : ' ')).trimEnd();

/**
 * What a text says, less all that a formatter may change: line breaks within a paragraph, list markers and numbers,
 * the style of headings and fences, and quotes in the header. Stored sums of version 2 are taken over this.
 */
export function wordingOf(markdown: string): string {
  const header = markdown.slice(0, headerLength(markdown));
  const blocks = [squeezed(header.replaceAll("'", '"'))];
  let isOpen = false;
  for (const { text, isFenced } of markdownLines(markdown.slice(header.length))) {
    const [item = '', indent = '', marker = ''] = LIST_ITEM.exec(text) ?? [];
    const words = squeezed(text.slice(item.length).trim());
    const standsAlone = isFenced || words === '' || HASH_HEADING.test(text) || words.startsWith('<!--');
    if (isFenced) blocks.push(text.replace(FENCE, '```').trimEnd());
    else if (HASH_HEADING.test(text)) blocks.push(words.replace(/ #+$/, ''));
    else if (isOpen && UNDERLINE.test(text)) blocks.push(`${text.includes('=') ? '#' : '##'} ${blocks.pop()}`);
    else if (item) blocks.push(`${/\t| {2}/.test(indent) ? '  ' : ''}${/\d/.test(marker) ? '1.' : '-'} ${words}`);
    else if (isOpen && !standsAlone) blocks.push(`${blocks.pop()} ${words}`);
    else if (words) blocks.push((/^(?: {4}|\t)/.test(text) ? '    ' : '') + words);
    isOpen = !standsAlone && !UNDERLINE.test(text);
  }
  return blocks.join('\n');
}

/** A sum that a formatter does not change. */
export const wordingSum = (markdown: string): string => writtenSum(wordingOf(markdown));
