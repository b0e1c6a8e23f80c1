import { type AST, parseTOML } from 'toml-eslint-parser';
import type { KeyPath } from '../codex/toml.ts';

type Range = readonly [start: number, end: number];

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

const id = (path: KeyPath): string => JSON.stringify(path);

function buildOutline(text: string): Outline {
  const program = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
  const exact = new Map<string, Part>();
  const below = new Map<string, Part[]>();
  const register = (part: Part, from: number): void => {
    exact.set(id(part.path), part);
    for (let length = from + 1; length <= part.path.length; length++) {
      const key = id(part.path.slice(0, length));
      if (!below.get(key)?.push(part)) below.set(key, [part]);
    }
  };
  const pairOf = (node: AST.TOMLKeyValue, above: KeyPath, holder?: Pair): Pair => {
    const { keys } = node.key;
    const pair: Pair = {
      type: 'pair',
      path: [...above, ...keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value))],
      range: node.range,
      line: node.loc.start.line,
      name: (keys.at(-1) ?? node.key).range,
      value: node.value.range,
      depth: above.length,
      holder,
    };
    register(pair, above.length);
    if (node.value.type === 'TOMLInlineTable')
      pair.members = node.value.body.map((own) => pairOf(own, pair.path, pair));
    return pair;
  };

  const root: Pair[] = [];
  const headers: Header[] = [];
  for (const node of program.body[0].body) {
    if (node.type === 'TOMLKeyValue') {
      root.push(pairOf(node, []));
      continue;
    }
    const path = node.resolvedKey;
    const range = [node.range[0], node.key.range[1]] as const;
    const header: Header = { type: 'header', path, range, line: node.loc.start.line, members: [] };
    register(header, 0);
    header.members = node.body.map((own) => pairOf(own, path));
    headers.push(header);
  }
  return {
    root,
    headers,
    comments: program.comments.map((comment) => comment.range),
    at: (path) => exact.get(id(path)),
    under: (path) => below.get(id(path)) ?? [],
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
