import type { KeyPath } from '../disk/toml.ts';
import { tomlKey } from '../text/encode.ts';
import { indentAt, lineEnd, lineStart, type Splice, withBlankLineAbove } from './lines.ts';
import { type Outline, type Pair, type Part, statementOf } from './toml-outline.ts';
import type { Range } from './toml-scanner.ts';

/** Text that ends in a line break, with its outline. Splices are written with `\n`. */
export interface TomlSource {
  text: string;
  outline: Outline;
}

export interface NewValue {
  path: KeyPath;
  /** As TOML. */
  value: string;
  /** A comment line to put above it. */
  comment?: string;
  /** A comment for the table's header, should it need a new one. */
  headerComment?: string;
  /** A top-level key. A new top-level one goes before it, where it is there. */
  before?: string;
}

const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
const dotted = (path: KeyPath): string => path.map((key) => tomlKey(String(key))).join('.');

function commentAbove({ text }: TomlSource, pair: Pair, comment: string | undefined): Splice[] {
  const [start] = statementOf(pair).range;
  return comment ? [insert(lineStart(text, start), `${indentAt(text, start)}${comment}\n`)] : [];
}

/** Below comments that speak of the whole file, such as `#:schema`, but above those that belong to the first table. */
function topOfFile({ text, outline }: TomlSource): number {
  let top = outline.headers[0] ? lineStart(text, outline.headers[0].range[0]) : text.length;
  while (top > 0 && outline.headers[0]) {
    const above = lineStart(text, top - 1);
    if (!/^\s*#(?!:)/.test(text.slice(above, top))) return withBlankLineAbove(text, top);
    top = above;
  }
  return top;
}

function addInline(source: TomlSource, table: Pair, { path, value, comment }: NewValue): Splice[] {
  const pair = `${dotted(path.slice(table.path.length))} = ${value}`;
  const last = table.members?.at(-1);
  const splice = last ? insert(last.range[1], `, ${pair}`) : insert(table.value[0] + 1, pair);
  return [...commentAbove(source, table, comment), splice];
}

/** Sets a key in whichever spelling the file already uses for its table. */
export function setSplices(source: TomlSource, edit: NewValue): Splice[] {
  const { text, outline } = source;
  const { path, value, comment, headerComment } = edit;
  const existing = outline.at(path);
  if (existing?.type === 'pair') {
    // Comments inside a list that is replaced move above it.
    const comments = commentsWithin(source, ...existing.value) + (comment ?? '');
    return [
      ...commentAbove(source, existing, comments.trimEnd()),
      { start: existing.value[0], end: existing.value[1], text: value },
    ];
  }
  const lines = (depth: number, indent = '') =>
    `${comment ? `${indent}${comment}\n` : ''}${indent}${dotted(path.slice(depth))} = ${value}\n`;
  const after = (part: Part, depth: number) => [
    insert(lineEnd(text, part.range[1]), lines(depth, indentAt(text, part.range[0]))),
  ];

  const table = path.slice(0, -1);
  if (table.length === 0) {
    const limit = outline.root.findIndex((pair) => pair.path[0] === edit.before);
    const limiting = outline.root[limit];
    if (limiting && limit === 0) return [insert(lineStart(text, limiting.range[0]), lines(0))];
    const last = outline.root.at(limiting ? limit - 1 : -1);
    return last ? after(last, 0) : [insert(topOfFile(source), lines(0))];
  }
  const holder = outline.at(table);
  if (holder?.type === 'header') return after(holder.members.at(-1) ?? holder, table.length);
  for (let length = table.length; length > 0; length--) {
    const around = outline.at(path.slice(0, length));
    if (around?.type === 'pair') return addInline(source, around, edit);
  }
  const sibling = outline.under(table).findLast((part) => part.type === 'pair');
  if (sibling) return after(sibling, sibling.depth);
  const header = `[${dotted(table)}]${headerComment ? ` ${headerComment}` : ''}`;
  return [insert(text.length, `\n${header}\n${lines(table.length)}`)];
}

const wholeLines = (text: string, { range }: Part) => ({
  start: lineStart(text, range[0]),
  end: lineEnd(text, range[1]),
});

const withMembers = (part: Part): Part[] => (part.type === 'header' ? [part, ...part.members] : [part]);

/** The text between two members is one comma, with space and comments around it. */
function commaAfter(text: string, at: number): number | undefined {
  const gap = /(?:\s|#[^\n]*\n)*,/y;
  gap.lastIndex = at;
  return gap.test(text) ? gap.lastIndex - 1 : undefined;
}

/** Takes out neighbours in an inline table, with one of the commas around them. */
function removeInline(text: string, [start, end]: Range, previous: Pair | undefined): Splice[] {
  const commaBefore = previous && commaAfter(text, previous.range[1]);
  if (commaBefore !== undefined && text.slice(commaBefore, start) === ', ')
    return [{ start: commaBefore, end, text: '' }];
  const comma = commaAfter(text, end) ?? commaBefore;
  if (comma === end) return [{ start, end: end + (text[end + 1] === ' ' ? 2 : 1), text: '' }];
  return [{ start, end, text: '' }, ...(comma === undefined ? [] : [{ start: comma, end: comma + 1, text: '' }])];
}

/** The comments that stand within a stretch of the text, each as a line of its own. */
function commentsWithin({ text, outline: { comments } }: TomlSource, start: number, end: number): string {
  let [first, last] = [0, comments.length];
  while (first < last) {
    const middle = (first + last) >> 1;
    if ((comments[middle]?.[0] ?? 0) < start) first = middle + 1;
    else last = middle;
  }
  let lines = '';
  for (let comment = comments[first]; comment && comment[0] < end; comment = comments[++first])
    lines += `${text.slice(...comment)}\n`;
  return lines;
}

/** Takes out a part's own lines. Every comment stays, since no parser can tell what it speaks of. */
export function removeSplices(source: TomlSource, part: Part): Splice[] {
  const { text } = source;
  const splices = withMembers(part).map((own) => {
    const { start, end } = wholeLines(text, own);
    return { start, end, text: commentsWithin(source, start, end) };
  });
  const [head, end = 0] = [splices[0], splices.at(-1)?.end];
  const leavesGap =
    splices.every((own) => own.text === '') && (end === text.length || /^\r?\n/.test(text.slice(end, end + 2)));
  if (head && part.type === 'header' && leavesGap) head.start = withBlankLineAbove(text, head.start);
  return splices;
}

const asComment = (lines: string): string =>
  lines.replace(/[^\n]*\n/g, (line) => (line.trim() ? `# ${line}` : `#${line}`));

export function commentSplices(source: TomlSource, part: Part): Splice[] {
  const { text } = source;
  return withMembers(part).map((own) => {
    const { start, end } = wholeLines(text, own);
    return { start, end, text: asComment(text.slice(start, end)) };
  });
}

/** Takes members out of an inline table, all at once since they share commas. What is kept of them goes above it. */
export function inlineSplices(source: TomlSource, table: Pair, leaving: Map<Part, 'remove' | 'comment'>): Splice[] {
  const { text } = source;
  const members = table.members ?? [];
  const splices: Splice[] = [];
  let kept = '';
  let previous: Pair | undefined;
  let run: Range | undefined;
  for (const [index, member] of members.entries()) {
    const action = leaving.get(member);
    if (!action) {
      previous = member;
      continue;
    }
    const [start, end] = member.range;
    kept += commentsWithin(source, run?.[1] ?? start, action === 'remove' ? end : start);
    if (action === 'comment') kept += asComment(`${dotted(member.path)} = ${text.slice(...member.value)}\n`);
    run = [run?.[0] ?? start, end];
    const next = members[index + 1];
    if (next && leaving.has(next)) continue;
    splices.push(...removeInline(text, run, previous));
    run = undefined;
  }
  return [...commentAbove(source, table, kept.trimEnd()), ...splices];
}
