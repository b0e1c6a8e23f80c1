// The one reader of the YAML header with which a Markdown file starts. It finds the header and its entries, and loads
// no YAML library, since most runs need no value from it.

/** One top-level key of a header, with the lines that its value runs on to. A comment or a stray line has no key. */
export interface HeaderEntry {
  key: string | undefined;
  /** Counted from 1, in the whole file. */
  line: number;
  lines: string[];
  /** What follows the key, as it is written. */
  text: string;
}

export interface FrontMatter {
  /** Between the two `---`. */
  lines: string[];
  /** Where the rest of the file starts. */
  end: number;
}

// Stored sums rest on where a header ends.
const HEADER = /^\uFEFF?---[ \t]*\r?\n([\s\S]*?\n)??---[ \t]*(?:\r?\n|$)/;
const KEY = /^["']?([\w.$/-]+)["']? *:(?!\/\/)/;
/** A line at the margin that may hold a key or a comment, and is no item of a list. */
const STARTS_ENTRY = /^(?:#|(?![\s<]|- )[^:=]*[:=])/;

export function frontMatterOf(markdown: string): FrontMatter | undefined {
  const [whole, inside = ''] = HEADER.exec(markdown) ?? [];
  return whole === undefined ? undefined : { lines: inside.split(/\r?\n/).slice(0, -1), end: whole.length };
}

/** Goes by the lines alone, so it also serves for a header that is not YAML. */
export function entriesOf({ lines }: FrontMatter): HeaderEntry[] {
  // Claude Code writes dialogues into a description, at the margin and between these tags.
  const lastExampleEnd = lines.findLastIndex((line) => line.includes('</example>'));
  let isInExample = false;

  const groups: Pick<HeaderEntry, 'line' | 'lines'>[] = [];
  for (const [at, line] of lines.entries()) {
    const last = groups.at(-1);
    if (last && (isInExample || !STARTS_ENTRY.test(line))) last.lines.push(line);
    else groups.push({ line: at + 2, lines: [line] });

    const lastTag = line.match(/<\/?example>/g)?.at(-1);
    if (lastTag) isInExample = lastTag === '<example>' && at < lastExampleEnd;
  }

  return groups.map((group) => {
    const [label = '', key] = KEY.exec(group.lines[0] ?? '') ?? [];
    return { ...group, key, text: group.lines.join('\n').slice(label.length).trim() };
  });
}

/** The entry of this key in a file's header. */
export function headerEntry(markdown: string, key: string): HeaderEntry | undefined {
  const header = frontMatterOf(markdown);
  return header && entriesOf(header).find((entry) => entry.key === key);
}

/** The words of a value that YAML cannot read, without the quotes that stand around all of it. */
export const bareText = (text: string): string => /^(["'])(.*)\1$/s.exec(text)?.[2]?.replaceAll('\\"', '"') ?? text;
