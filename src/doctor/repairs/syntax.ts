// Slips of TOML syntax. Each is mended at the line where the parser stops, and only if that line then stands by itself.

import { isDeepStrictEqual } from 'node:util';
import { TOP_LEVEL_KEYS } from '../../codex/schema.ts';
import { isToml, parseToml, valueAt } from '../../disk/toml.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem, quietly } from '../../errors.ts';
import { quoted } from '../../text/encode.ts';
import { FENCE, withLineFeeds } from '../../text/fences.ts';

/** The text is parsed again after each slip, so this bounds the work. */
const MOST_BYTES_PARSED = 30_000_000;
const LONGEST_REPEAT = 500;
const LONGEST_LINE = 2000;

const PAIR = /^([\w."-]+\s*=\s*)(.*)$/;
const BARE_WORD = /^(?!null|None|nil)([a-z][\w./:-]*)(\s+#.*)?$/i;
/** Without a sign that could belong to TOML, such as the start of a second statement. */
const BARE_WORDS = /^\p{L}[^"'=[\]{}\\#]* [^"=[\]{}\\#]+$/u;
const UNCLOSED = /^"[^"=[\]\\#]+$/;
const WINDOWS_PATH = /"(?:[A-Za-z]:|\.\.?|~|%\w+%)(?:\\[^\\"]+)+\\?"/g;

const doubled = (text: string): string => text.replaceAll('\\', '\\\\');

/** Gives the line as it was where the slip is not its own. */
type Slip = (line: string) => string;

const inValue =
  (mend: Slip): Slip =>
  (line) =>
    line.replace(PAIR, (_pair, key: string, value: string) => key + mend(value));

/** Two statements on one line, where only one cut gives two. */
function splitStatements(line: string): string {
  const isStatement = (text: string) => {
    const [key] = Object.keys(quietly(() => parseToml(text, '')) ?? {});
    return key !== undefined && (!text.startsWith('[') || TOP_LEVEL_KEYS.includes(key));
  };
  const cuts = [...line.matchAll(/(?=\[)|(?<=["\]])/g)].map(({ index }) => index);
  const [only, other] = cuts
    .map((cut) => [line.slice(0, cut).trimEnd(), line.slice(cut).trimStart()])
    .filter((halves) => halves.every(isStatement));
  return only && !other ? only.join('\n') : line;
}

const withEqualsSign: Slip = (line) =>
  line.replace(/^(\w+): /, (label, key) => (TOP_LEVEL_KEYS.includes(key) ? `${key} = ` : label));

const PLAIN_SLIPS: Slip[] = [
  splitStatements,
  withEqualsSign,
  (line) => (line.startsWith('//') || FENCE.test(line) ? `# ${line}` : line),
  (line) => line.replace(/^([\w.-]+)\s*[=＝]\s*/, '$1 = '),
  (line) => line.replace(WINDOWS_PATH, doubled),
  inValue((value) => value.replace(/\s*[,;]$/, '')),
  inValue((value) => value.replace(/^[“”‘]([^“”]*)[”“’]$/, (_all, text) => quoted(text))),
  inValue((value) => value.replace(/^(?:true|false)\b/i, (word) => word.toLowerCase())),
];

/** Where a text begins and ends is a guess, however likely. */
const withQuotes = inValue((value) => {
  if (UNCLOSED.test(value)) return `${value}"`;
  if (BARE_WORD.test(value)) return value.replace(BARE_WORD, '"$1"$2');
  return BARE_WORDS.test(value) ? quoted(value) : value;
});

/** Lines keep their `\r`, so that joining them gives the same bytes. */
function mendLine(lines: string[], at: number, slips: Slip[]): string[] | undefined {
  const written = lines[at] ?? '';
  const line = written.trim();
  const mended = slips.map((slip) => slip(line)).find((own) => own !== line && isToml(own));
  if (mended === undefined) return undefined;

  const lineBreak = lines[0]?.endsWith('\r') ? '\r\n' : '\n';
  return lines.toSpliced(at, 1, ...written.replace(line, () => mended.replace('\n', lineBreak)).split('\n'));
}

/** A string in which nothing is escaped on purpose was written as raw text. */
function mendBackslashes(lines: string[], at: number): string[] | undefined {
  const opening = lines.slice(0, at + 1).findLastIndex((line) => /=\s*"""/.test(line));
  const closing = lines.findIndex((line, index) => index > opening && line.includes('"""'));
  const isInBlock = lines[opening]?.split('"""').length === 2 && closing >= at;

  const [start, end] = isInBlock ? [opening, closing + 1] : [at, at + 1];
  // A block has real line breaks, so only on one line can a `\n` be meant as one.
  const onPurpose = isInBlock ? /\\[\\"]|\\\s*$/ : /\\[\\"btnfr]/;
  const raw = lines.slice(start, end);
  return raw.some((line) => onPurpose.test(line)) ? undefined : lines.toSpliced(start, raw.length, ...raw.map(doubled));
}

const textOf = (lines: string[]): string => `${lines.join('\n')}\n`;

/** The end of the statement, or of the table, that starts at this line. */
function endOfRepeat(lines: string[], at: number): number | undefined {
  const isHeader = (line = '[') => /^\s*\[/.test(line);
  for (let end = at + 1; end <= Math.min(lines.length, at + LONGEST_REPEAT); end++) {
    const mayEndHere = !isHeader(lines[at]) || isHeader(lines[end]);
    if (mayEndHere && isToml(textOf(lines.slice(at, end)))) return end;
  }
  return undefined;
}

/** A table or a key that stands twice is kept as a comment. What only the second one says goes into the first. */
function mendRepeat(lines: string[], at: number): string[] | undefined {
  const end = endOfRepeat(lines, at);
  if (end === undefined) return undefined;

  const [above, repeat] = [textOf(lines.slice(0, at)), textOf(lines.slice(at, end))];
  const [first, second] = [parseToml(above, ''), parseToml(repeat, '')];
  const { headers, root } = outlineToml(repeat);
  const [header] = headers;
  if (header?.path.some((key) => typeof key === 'number')) return undefined;

  const table = header ? [] : (outlineToml(above).headers.at(-1)?.path ?? []);
  const added: TomlEdit[] = [];
  for (const { path, value } of header?.members ?? root) {
    const known = valueAt(first, ...table, ...path);
    if (known === undefined && header) added.push({ action: 'set', path, value: repeat.slice(...value) });
    else if (!isDeepStrictEqual(known, valueAt(second, ...path))) return undefined;
  }

  const comments = lines.slice(at, end).map((line) => (/^\s*(?:#|$)/.test(line) ? line : `# ${line}`));
  return [...editToml(above, added, '').split('\n').slice(0, -1), ...comments, ...lines.slice(end)];
}

function mendPlainly(lines: string[], at: number, { reason }: FileProblem): string[] | undefined {
  if (reason.includes('redefine')) return quietly(() => mendRepeat(lines, at));
  return mendLine(lines, at, PLAIN_SLIPS) ?? (reason.includes('escape') ? mendBackslashes(lines, at) : undefined);
}

/** The text as valid TOML, or nothing. No other repair may build on one that `isGuess`. */
export function repairSyntax(text: string): { text: string; isGuess: boolean } | undefined {
  let lines = withLineFeeds(text).split('\n');
  let isGuess = false;

  for (let parsed = 0; parsed < MOST_BYTES_PARSED; parsed += Math.max(text.length, 50_000)) {
    const problem = attempt(() => parseToml(lines.join('\n'), ''));
    if (!(problem instanceof FileProblem)) return { text: lines.join('\n'), isGuess };

    const at = (problem.line ?? 0) - 1;
    if (at < 0 || (lines[at] ?? '').length > LONGEST_LINE) return undefined;

    const plain = mendPlainly(lines, at, problem);
    const mended = plain ?? mendLine(lines, at, [(line) => withQuotes(withEqualsSign(line))]);
    if (!mended) return undefined;
    isGuess ||= !plain;
    lines = mended;
  }
  return undefined;
}
