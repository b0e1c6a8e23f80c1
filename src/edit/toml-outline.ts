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

/** One path, as a node of a tree of them. */
interface Branch {
  part?: Part;
  under: Part[];
  children?: Map<string | number, Branch>;
  /** How many tables it has so far, if it is an array of tables. */
  length?: number;
}

function childOf(branch: Branch, key: string | number): Branch {
  branch.children ??= new Map();
  const child = branch.children.get(key) ?? { under: [] };
  branch.children.set(key, child);
  return child;
}

function register(part: Part, from: Branch, keys: KeyPath): Branch {
  let branch = from;
  for (const key of keys) {
    branch = childOf(branch, key);
    branch.under.push(part);
  }
  branch.part = part;
  return branch;
}

function readPair(scanner: Scanner, table: Branch, holder?: Pair): Pair {
  const above = table.part?.path ?? [];
  const { at: start, line } = scanner;
  const { names, last: name } = scanner.key();
  scanner.take('=');
  const pair: Pair = {
    type: 'pair',
    path: [...above, ...names],
    range: name,
    line,
    name,
    value: name,
    depth: above.length,
    holder,
  };
  const branch = register(pair, table, names);
  if (scanner.peek() === '{') pair.members = [];
  pair.value = scanner.value(() => pair.members?.push(readPair(scanner, branch, pair)));
  pair.range = [start, pair.value[1]];
  return pair;
}

/** Reads from just past the first bracket. */
function readHeader(scanner: Scanner, top: Branch): [Header, Branch] {
  const [start, line] = [scanner.at - 1, scanner.line];
  const isArray = scanner.take('[');
  const { names, last } = scanner.key();
  while (scanner.take(']'));
  const path: (string | number)[] = [];
  let branch = top;
  for (const [index, name] of names.entries()) {
    path.push(name);
    branch = childOf(branch, name);
    if (isArray && index === names.length - 1) branch.length = (branch.length ?? 0) + 1;
    if (branch.length === undefined) continue;
    path.push(branch.length - 1);
    branch = childOf(branch, branch.length - 1);
  }
  const header: Header = { type: 'header', path, range: [start, last[1]], line, members: [] };
  return [header, register(header, top, path)];
}

function buildOutline(text: string): Outline {
  const scanner = new Scanner(text);
  const top: Branch = { under: [] };
  const root: Pair[] = [];
  const headers: Header[] = [];
  let table = top;
  while (scanner.peek() !== '') {
    const before = scanner.at;
    if (scanner.take('[')) {
      const [header, branch] = readHeader(scanner, top);
      headers.push(header);
      table = branch;
    } else (headers.at(-1)?.members ?? root).push(readPair(scanner, table));
    scanner.mustHavePassed(before);
  }
  const find = (path: KeyPath) => path.reduce<Branch | undefined>((branch, key) => branch?.children?.get(key), top);
  return {
    root,
    headers,
    comments: scanner.comments,
    at: (path) => find(path)?.part,
    under: (path) => find(path)?.under ?? [],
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
