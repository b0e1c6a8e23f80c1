import type { KeyPath } from '../disk/toml.ts';
import { type Range, Scanner } from './toml-scanner.ts';

/** A `key = value`, at any depth. */
export interface Pair {
  type: 'pair';
  path: KeyPath;
  range: Range;
  line: number;
  /** The last part of the key. */
  name: Range;
  value: Range;
  /** How many parts of `path` come from the table around it. */
  depth: number;
  /** The inline table that holds it, if one does. */
  holder?: Pair;
  /** Its own pairs, if its value is an inline table. */
  members?: Pair[];
}

export interface Header {
  type: 'header';
  path: KeyPath;
  range: Range;
  line: number;
  members: Pair[];
}

export type Part = Pair | Header;

export interface Outline {
  /** The pairs above the first header. */
  root: Pair[];
  headers: Header[];
  comments: Range[];
  /** The part with exactly this path. */
  at(path: KeyPath): Part | undefined;
  /** The headers and pairs that spell out this path or something below it, without the pairs inside those. */
  under(path: KeyPath): Part[];
}

/** The parts whose paths begin alike. They are sorted further only when asked for, since an edit looks at few. */
interface Branch {
  parts: Part[];
  children?: Map<string | number, Branch>;
}

function childrenOf(branch: Branch, level: number): Map<string | number, Branch> {
  if (branch.children) return branch.children;
  branch.children = new Map();
  for (const part of branch.parts) {
    const key = part.path[level];
    if (key === undefined) continue;
    const child = branch.children.get(key);
    if (child) child.parts.push(part);
    else branch.children.set(key, { parts: [part] });
  }
  return branch.children;
}

/** Adds the pair, and those inside it, to `parts`. */
function readPair(scanner: Scanner, above: KeyPath, parts: Part[], holder?: Pair): Pair {
  const { at: start, line } = scanner;
  const { names, last: name } = scanner.key();
  scanner.take('=');
  const path = above.concat(names);
  const pair: Pair = { type: 'pair', path, range: name, line, name, value: name, depth: above.length, holder };
  parts.push(pair);
  if (scanner.peek() === '{') pair.members = [];
  pair.value = scanner.value(() => pair.members?.push(readPair(scanner, path, parts, pair)));
  pair.range = [start, pair.value[1]];
  return pair;
}

/** Reads from just past the first bracket. `lengths` holds how many tables each array of tables has so far. */
function readHeader(scanner: Scanner, lengths: Map<string, number>): Header {
  const [start, line] = [scanner.at - 1, scanner.line];
  const isArray = scanner.take('[');
  const { names, last } = scanner.key();
  while (scanner.take(']'));
  const path: (string | number)[] = [];
  for (const [index, name] of names.entries()) {
    path.push(name);
    const key = JSON.stringify(path);
    if (isArray && index === names.length - 1) lengths.set(key, (lengths.get(key) ?? 0) + 1);
    const length = lengths.get(key);
    if (length !== undefined) path.push(length - 1);
  }
  // A copy has no spare room, which counts in a file of many thousand tables.
  return { type: 'header', path: path.slice(), range: [start, last[1]], line, members: [] };
}

function buildOutline(text: string): Outline {
  const scanner = new Scanner(text);
  const top: Branch = { parts: [] };
  const root: Pair[] = [];
  const headers: Header[] = [];
  const lengths = new Map<string, number>();
  while (scanner.peek() !== '') {
    const before = scanner.at;
    if (scanner.take('[')) {
      const header = readHeader(scanner, lengths);
      headers.push(header);
      top.parts.push(header);
    } else {
      const table = headers.at(-1);
      (table?.members ?? root).push(readPair(scanner, table?.path ?? [], top.parts));
    }
    scanner.mustHavePassed(before);
  }
  const find = (path: KeyPath) =>
    path.reduce<Branch | undefined>((branch, key, level) => branch && childrenOf(branch, level).get(key), top)?.parts ??
    [];
  return {
    root,
    headers,
    comments: scanner.comments,
    at: (path) => find(path).find((part) => part.path.length === path.length),
    under: (path) => find(path).filter((part) => path.length > (part.type === 'pair' ? part.depth : 0)),
  };
}

let last: { text: string; outline: Outline } | undefined;

/** Where each table and key stands in valid TOML. Offsets count a BOM, if there is one. */
export function outlineToml(text: string): Outline {
  // The steps of one edit ask about the same text again and again.
  if (last?.text !== text) last = { text, outline: buildOutline(text) };
  return last.outline;
}

/** The pair that stands on lines of its own and holds this one. */
export const statementOf = (pair: Pair): Pair => (pair.holder ? statementOf(pair.holder) : pair);

/** The part that spells out this key, or else the nearest one around it. */
export function nearestPart(outline: Outline, path: KeyPath): Part | undefined {
  if (path.length === 0) return undefined;
  return outline.at(path) ?? outline.under(path)[0] ?? nearestPart(outline, path.slice(0, -1));
}

/** A key's value as the file spells it. */
export function spelledAt(text: string, path: KeyPath): string | undefined {
  const pair = outlineToml(text).at(path);
  return pair?.type === 'pair' ? text.slice(...pair.value) : undefined;
}
