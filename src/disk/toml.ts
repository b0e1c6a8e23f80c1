import { parse, TomlError, type TomlTable, type TomlValue } from 'smol-toml';
import { Failure, FileProblem, unlessProblem } from '../errors.ts';
import { FENCE } from '../text/fences.ts';
import { showPath } from '../text/paths.ts';
import { MAX_DEPTH, MAX_TOML_BRANCHES, MAX_TOML_KEYS } from './files.ts';

export type { TomlTable, TomlValue };
export type KeyPath = readonly (string | number)[];

export const isTable = (value: unknown): value is TomlTable =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

export function valueAt(table: TomlTable, ...path: KeyPath): TomlValue | undefined {
  let value: unknown = table;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as TomlTable)[key];
  }
  return value as TomlValue;
}

export function stringAt(table: TomlTable, ...path: KeyPath): string | undefined {
  const value = valueAt(table, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function integerAt(table: TomlTable, ...path: KeyPath): number | undefined {
  const value = valueAt(table, ...path);
  return typeof value === 'bigint' ? Number(value) : undefined;
}

export function stringsAt(table: TomlTable, ...path: KeyPath): string[] | undefined {
  const value = valueAt(table, ...path);
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : undefined;
}

export function tableAt(table: TomlTable, ...path: KeyPath): TomlTable {
  const value = valueAt(table, ...path);
  return isTable(value) ? value : {};
}

function beyondLimits(value: TomlValue, depth: number): string | undefined {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? undefined : 'a number is too large';
  if (typeof value !== 'object') return undefined;
  if (depth > MAX_DEPTH) return `it is nested more than ${MAX_DEPTH} levels deep`;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    const reason = beyondLimits(item, depth + 1);
    if (reason) return reason;
  }
  return undefined;
}

/** A config is read before an edit, during it and after it. A shorter text is not worth remembering. */
const LONG_TEXT = 4096;
const TEXTS_TO_REMEMBER = 3;
let remembered: { text: string; table: TomlTable }[] = [];

/** Integers come back as bigint, since Codex takes 4 and refuses 4.0. Callers share the result: never change it. */
export function parseToml(text: string, file: string): TomlTable {
  if (text.length < LONG_TEXT) return parseAfresh(text, file);
  const parsed = remembered.find((own) => own.text === text) ?? { text, table: parseAfresh(text, file) };
  remembered = [parsed, ...remembered.filter((own) => own !== parsed)].slice(0, TEXTS_TO_REMEMBER);
  return parsed.table;
}

/** What the parser's own words would not make plain, by the look of the line at fault. */
const HIDDEN_CAUSES: [line: RegExp, reason: string, remedy: string][] = [
  [/^(?:<{7}|={7}|>{7})/, 'it holds a git conflict', 'Settle that first.'],
  [/\r(?!$)/, 'a line ends in a lone carriage return', 'Save it with LF or CRLF line endings.'],
  [/^[^"'#]*[\u00A0\u3000]/, 'this line has a no-break or wide space', 'Type a plain space there.'],
  [/"[A-Za-z]:\\[^\\]/, 'a backslash in double quotes is an escape', 'Put every Windows path in single quotes.'],
  [FENCE, 'this line is a Markdown code fence', 'Delete the fences.'],
];

/** Strings and comments are passed over. An escaped quote can throw the count off until the end of its line. */
const PART = /"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\n]*"?|'[^'\n]*'?|#.*|(\[\[?|[{.])|(=)/g;

function refuseIfTooManyParts(text: string, file: string): void {
  if (text.length <= MAX_TOML_BRANCHES) return;
  const over = (limit: number, parts: string) =>
    new Failure(`${showPath(file)} is over the limit of ${limit.toLocaleString('en-US')} ${parts}. Shorten it.`);
  let [branches, keys] = [0, 0];
  for (const [, branch, key] of text.matchAll(PART)) {
    if (branch && ++branches > MAX_TOML_BRANCHES) throw over(MAX_TOML_BRANCHES, 'tables, lists and dots in keys');
    if (key && ++keys > MAX_TOML_KEYS) throw over(MAX_TOML_KEYS, 'keys');
  }
}

export const isToml = (text: string): boolean => unlessProblem(() => parseToml(text, '')) !== undefined;

function parseAfresh(text: string, file: string): TomlTable {
  refuseIfTooManyParts(text, file);
  const invalid = (reason: string, line?: number) =>
    new FileProblem(file, `This is not valid TOML: ${reason}.`, `Mend ${line ? 'that line' : 'it'}.`, line);
  let table: TomlTable;
  try {
    table = parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: true, maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const line = text.split('\n')[error.line - 1] ?? '';
    const cause = HIDDEN_CAUSES.find(([pattern]) => pattern.test(line));
    if (cause) throw new FileProblem(file, `This is not valid TOML: ${cause[1]}.`, cause[2], error.line);
    // The rest of the message quotes the file, and configs hold tokens.
    throw invalid(error.message.replace(/^Invalid TOML document: |\.?\n[\s\S]*/g, ''), error.line);
  }
  const reason = beyondLimits(table, 0);
  if (reason) throw invalid(reason);
  return table;
}

export function mergeTables(lower: TomlTable, upper: TomlTable): TomlTable {
  const merged: TomlTable = Object.assign(Object.create(null), lower);
  for (const [key, value] of Object.entries(upper)) {
    const below = merged[key];
    merged[key] = isTable(below) && isTable(value) ? mergeTables(below, value) : value;
  }
  return merged;
}
