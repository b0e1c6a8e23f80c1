// Slips of TOML syntax that have one meaning. Each is mended at the line where the parser stops.

import { isDeepStrictEqual } from 'node:util';
import { TOP_LEVEL_KEYS } from '../../codex/schema.ts';
import { parseToml, valueAt } from '../../disk/toml.ts';
import { withLineFeeds } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { quoted } from '../../text/encode.ts';
import { withTablesNamed } from './headers.ts';

/** The text is parsed again after each slip, so this bounds the work. */
const MOST_BYTES_PARSED = 30_000_000;
const LONGEST_REPEAT = 500;
const LONGEST_LINE = 10_000;

const STATEMENT = /^\s*(?:[\w."-]+\s*=|\[\[?[\w"'][^\]]*\]\]?\s*(?:#.*)?$)/;
const ESCAPE = /\\(?:[\\"]|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\s*$)|(\\)/g;

/** Lines keep their `\r`, so that joining them gives the same bytes. */
type Mend = (lines: string[], at: number) => string[] | undefined;

const problemIn = (lines: string[]): FileProblem | undefined => {
  const parsed = attempt(() => parseToml(lines.join('\n'), ''));
  return parsed instanceof FileProblem ? parsed : undefined;
};
const isRepeat = ({ reason }: FileProblem): boolean => reason.includes('redefine');
const asComment = (line: string): string => (/^\s*(?:#|$)/.test(line) ? line : `# ${line}`);
const doubled = (text: string): string => text.replaceAll('\\', '\\\\');

/** Rewrites a line between its BOM or indent and its trailing space. */
const rewrite = (line: string, change: (text: string) => string): string => line.replace(/\S(?:.*\S)?/, change);

/** Rewrites the value of a `key = value` line, where all of it matches. */
const value = (pattern: RegExp, change: (...groups: string[]) => string) => (line: string) => {
  const [, key = '', written = ''] = /^([\w."-]+\s*=\s*)(.*)$/.exec(line) ?? [];
  const match = key ? pattern.exec(written) : null;
  return match ? key + change(...match.slice(1).map((group) => group ?? '')) : line;
};

/** Each is tried on top of those before it, until the line parses. */
const LINE_SLIPS: ((line: string) => string)[] = [
  // Other languages' comments, the fence of a pasted example, and a key without a value.
  (line) => (/^(?:\/\/|;|```\w*$|[\w.-]+\s*=\s*(?:null|None|nil)?$)/.test(line) ? `# ${line}` : line),
  (line) => line.replace(/^\[\[?[\w.-]+$/, (header) => header + (header.startsWith('[[') ? ']]' : ']')),
  (line) => line.replace(/^(\w+): /, (label, key) => (TOP_LEVEL_KEYS.includes(key) ? `${key} = ` : label)),
  (line) => line.replace(/^([\w.-]+)\s*[=＝]\s*/, (label, key) => (/[^ -~\t]/.test(label) ? `${key} = ` : label)),
  value(/^(.*["'\]\d]|true|false)\s*[,;]$/, (rest) => rest),
  value(/^(\{.*\})$/, (table) => table.replace(/([{,]\s*"[\w-]+")\s*:/g, '$1 =')),
  value(/^[“”‘](.*)[”“’]$/, quoted),
  value(/^(True|TRUE|False|FALSE)(\s*#.*)?$/, (word, comment) => word.toLowerCase() + comment),
  value(/^([^"'[{#|>][^#]*?)(\s+#.*)?$/, (text, comment) => quoted(text) + comment),
  value(/^'([^']*\w'\w.*)'$/, quoted),
  value(/^"(?!")([^"\\]*(?:"[^"\\,=]+"[^"\\,=]*)+[^"\\]*)"$/, (text) =>
    /"\s*"/.test(text) ? `"${text}"` : quoted(text),
  ),
];

/** In a Windows path every backslash is meant as itself. Elsewhere, beside a `\n` or a `\t`, nobody can tell. */
function keepBackslashes(line: string): string {
  const paths = line.replace(/"(?:[A-Za-z]:|\.\.?|~|%\w+%)(?:\\[^\\"]+)+\\?"/g, doubled);
  if (paths !== line || /\\[btnfre]/.test(line.replaceAll('\\\\', ''))) return paths;
  return line.replace(ESCAPE, (whole, lone) => (lone ? '\\\\' : whole));
}

/** A `"""` string of several lines in which nothing is escaped on purpose was written as raw text. */
const mendBackslashes: Mend = (lines, at) => {
  const start = lines.slice(0, at + 1).findLastIndex((line) => /=\s*"""/.test(line));
  const end = lines.findIndex((line, index) => index > start && line.includes('"""'));
  const block = start >= 0 && end >= at && lines[start]?.split('"""').length === 2 ? lines.slice(start, end + 1) : [];
  if (block.length > 0 && !block.some((line) => /\\[\\"]/.test(line)))
    return lines.toSpliced(start, block.length, ...block.map(doubled));
  return lines.with(at, keepBackslashes(lines[at] ?? ''));
};

const mendLine: Mend = (lines, at) => {
  let mended = lines;
  for (const slip of LINE_SLIPS) {
    const line = rewrite(mended[at] ?? '', slip);
    if (line === mended[at]) continue;
    mended = lines.with(at, line);
    const problem = problemIn(mended);
    if (!problem || isRepeat(problem) || (problem.line ?? 0) > at + 1) return mended;
  }
  return undefined;
};

/** A string that runs on to further lines gets three quotes, and one that is never closed gets its end. */
const mendOpenString: Mend = (lines, at) => {
  const [, quotes] = /^\s*[\w.-]+\s*=\s*("""|'''|")[^"]*$/.exec(lines[at] ?? '') ?? [];
  if (!quotes) return undefined;
  const next = lines.findIndex((line, index) => index > at && STATEMENT.test(line));
  const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim() !== '');
  const inside = lines.slice(at + 1, last + 1).join('\n');
  const closed = (own: string[], end: string) =>
    own.with(
      last,
      rewrite(own[last] ?? '', (text) => text + end),
    );
  if (quotes !== '"') return next < 0 && !inside.includes(quotes) ? closed(lines, quotes) : undefined;
  if (last === at) return closed(lines, '"');
  return /^[^"]*"\s*$/.test(inside) ? closed(lines.with(at, lines[at]?.replace('"', '"""') ?? ''), '""') : undefined;
};

/** The end of the statement, or of the table, that starts at this line. */
function endOfRepeat(lines: string[], at: number): number | undefined {
  const isHeader = (line = '[') => /^\s*\[/.test(line);
  for (let end = at + 1; end <= Math.min(lines.length, at + LONGEST_REPEAT); end++) {
    if ((!isHeader(lines[at]) || isHeader(lines[end])) && !problemIn([...lines.slice(at, end), ''])) return end;
  }
  return undefined;
}

/** A table or a key that stands twice is kept as a comment. What only the second one says goes into the first. */
const mendRepeat: Mend = (lines, at) => {
  const end = endOfRepeat(lines, at);
  if (end === undefined) return undefined;
  const textOf = (own: string[]) => `${own.join('\n')}\n`;
  const [above, repeat] = [textOf(lines.slice(0, at)), textOf(lines.slice(at, end))];
  const joined = (...texts: string[]) => [...texts.join('').split('\n').slice(0, -1), ...lines.slice(end)];
  const named = [above, repeat].map((text) => withTablesNamed(text, ['agents'], ''));
  if (named.join('') !== above + repeat) return joined(...named);

  const { headers, root } = outlineToml(repeat);
  const table = headers[0] ? [] : (outlineToml(above).headers.at(-1)?.path ?? []);
  const [first, second] = [parseToml(above, ''), parseToml(repeat, '')];
  const added: TomlEdit[] = [];
  for (const { path, value } of headers[0]?.members ?? root) {
    const known = valueAt(first, ...table, ...path);
    if (known === undefined && headers[0]) added.push({ action: 'set', path, value: repeat.slice(...value) });
    else if (!isDeepStrictEqual(known, valueAt(second, ...path))) return undefined;
  }
  if (headers[0]?.path.some((key) => typeof key === 'number')) return undefined;
  return joined(editToml(above, added, ''), textOf(lines.slice(at, end).map(asComment)));
};

function mendsFor(problem: FileProblem): Mend[] {
  if (isRepeat(problem)) return [mendRepeat];
  return /escape/.test(problem.reason) ? [mendBackslashes] : [mendLine, mendBackslashes, mendOpenString];
}

/** The text as valid TOML, or nothing where any of its slips takes a guess. */
export function repairSyntax(text: string): string | undefined {
  let lines = withLineFeeds(text).split('\n');
  for (let parsed = 0; parsed < MOST_BYTES_PARSED; parsed += Math.max(text.length, 50_000)) {
    const problem = problemIn(lines);
    if (!problem) return lines.join('\n');
    const at = (problem.line ?? 0) - 1;
    if ((lines[at]?.length ?? Number.POSITIVE_INFINITY) > LONGEST_LINE) return undefined;
    const before = lines;
    for (const mend of mendsFor(problem)) {
      const mended = attempt(() => mend(before, at));
      if (!Array.isArray(mended) || isDeepStrictEqual(mended, before)) continue;
      lines = mended;
      break;
    }
    if (lines === before) return undefined;
  }
  return undefined;
}
