// The one reader of Markdown's code fences. A fence that is never closed is prose, so that one stray line cannot hide
// the rest of a file.

/** At any indent, since fences also stand in list items. With more backticks further on, it is a code span. */
export const FENCE = /^\s*(`{3,}(?![^`]*`)|~{3,})/;

export interface MarkdownLine {
  /** With its line break. */
  text: string;
  start: number;
  /** Part of a code fence, where whatever it says is only an example. */
  isFenced: boolean;
}

/** A stretch of prose, or what stands inside one fence. */
export interface MarkdownPart {
  text: string;
  isCode: boolean;
  /** The first word after the opening fence. Empty where there is none, and for prose. */
  language: string;
}

/** The same text, at the same offsets, where its lines end in a lone carriage return. */
export const withLineFeeds = (text: string): string => (text.includes('\n') ? text : text.replaceAll('\r', '\n'));

/** Each with its line break. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const bomLength = (text: string): number => (text.startsWith('\uFEFF') ? 1 : 0);
const linesAfterBom = (text: string): string[] => linesOf(withLineFeeds(text.slice(bomLength(text))));

/** The lines on which each fence opens and closes. */
function fencesIn(lines: string[]): { opening: number; closing: number }[] {
  const fences = [];
  let open: { mark: string; at: number } | undefined;
  for (const [at, line] of lines.entries()) {
    const mark = FENCE.exec(line)?.[1];
    if (mark === undefined) continue;

    if (!open) open = { mark, at };
    else if (mark.startsWith(open.mark) && line.trim() === mark) {
      fences.push({ opening: open.at, closing: at });
      open = undefined;
    }
  }
  return fences;
}

/** A BOM belongs to no line. */
export function markdownLines(markdown: string): MarkdownLine[] {
  const texts = linesAfterBom(markdown);
  const fenced = texts.map(() => false);
  for (const { opening, closing } of fencesIn(texts)) fenced.fill(true, opening, closing + 1);

  let end = bomLength(markdown);
  return texts.map((text, at) => {
    end += text.length;
    return { text, start: end - text.length, isFenced: fenced[at] === true };
  });
}

/** Prose and code in their order, without the fences' own lines. */
export function markdownParts(markdown: string): MarkdownPart[] {
  const lines = linesAfterBom(markdown);
  const prose = (from: number, to?: number) => ({ text: lines.slice(from, to).join(''), isCode: false, language: '' });

  const parts: MarkdownPart[] = [];
  let next = 0;
  for (const { opening, closing } of fencesIn(lines)) {
    const language = /\w+/.exec(lines[opening] ?? '')?.[0] ?? '';
    parts.push(prose(next, opening), { text: lines.slice(opening + 1, closing).join(''), isCode: true, language });
    next = closing + 1;
  }
  return [...parts, prose(next)].filter(({ text, isCode }) => isCode || text !== '');
}

/** The code of a text that is one fence and nothing else, as a pasted example often is. Any other text as it is. */
export function unfenced(text: string): string {
  const [only, second] = markdownParts(text).filter((part) => part.isCode || part.text.trim() !== '');
  return only?.isCode && !second ? only.text : text;
}
