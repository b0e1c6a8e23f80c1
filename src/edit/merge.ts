import { joinLines, type LineRecord, lineSum, type OurLine, sumsOf } from './line-sums.ts';

// Brings our lines up to date in a text that somebody may have edited. A line is ours only if its sum is on record.

/** How a text is written in its file, so that the lines that stay keep their escapes. */
export interface Spelling {
  split(text: string): string[];
  read(line: string): string;
  write(line: string): string;
}

export const AS_IT_IS: Spelling = { split: (text) => text.split('\n'), read: (line) => line, write: (line) => line };

interface Row {
  gap: string;
  text: string;
  sum: string;
  /** Where it is ours. */
  id?: string;
  /** Ours, and no longer wanted. */
  isGoing?: boolean;
}

function rowsOf(whole: string, { split, read }: Spelling = AS_IT_IS): Row[] {
  const rows: Row[] = [];
  let gap = '';
  for (const text of split(whole)) {
    const isBlank = text.trim() === '';
    if (!isBlank) rows.push({ gap, text, sum: lineSum(read(text)) });
    gap = isBlank ? `${gap}${text}\n` : '';
  }
  return rows;
}

type Text = { text: string };
const indentOf = ({ text }: Text): string => text.slice(0, text.length - text.trimStart().length);
const isBullet = ({ text }: Text): boolean => text.trimStart().startsWith('- ');
const isHeading = ({ text }: Text): boolean => text.trimEnd().endsWith(':');
const isDeeper = (line: Text, than: Text): boolean => indentOf(line).length > indentOf(than).length;

/** Gives our rows their ids. Of two rows with the same words, ours is the one that stands among ours. */
function markOurs(rows: Row[], record: LineRecord): void {
  const recorded = new Set([...record.values()].flat());
  const isRecorded = (at: number) => Number(recorded.has(rows[at]?.sum ?? ''));
  const company = (at: number) => 2 * isRecorded(at + 1) + isRecorded(at - 1);

  // A purpose may quote a line of ours, so the longest goes first.
  for (const [id, [first, ...further]] of [...record].sort(([, a], [, b]) => b.length - a.length)) {
    const candidates = rows.flatMap((row, at) => (row.sum === first && !row.id ? at : []));
    const start = candidates.sort((a, b) => company(a) - company(b)).at(-1) ?? -1;
    const found = [start];
    for (const sum of further) {
      const at = rows.findIndex((row, own) => own > (found.at(-1) ?? -1) && row.sum === sum && !row.id);
      if (at >= 0) found.push(at);
    }
    for (const at of found) Object.assign(rows[at] ?? {}, { id });
  }
}

/** A heading stays while lines of theirs stand under it. */
function markGoing(rows: Row[], wanted: OurLine[]): void {
  for (const row of rows) row.isGoing = row.id !== undefined && !wanted.some(({ id }) => id === row.id);

  for (const [at, row] of [...rows.entries()].reverse()) {
    if (!row.isGoing || !isHeading(row)) continue;
    const end = rows.findIndex((other, own) => own > at + 1 && other.gap !== '');
    const below = rows.slice(at + 1, end < 0 ? undefined : end).find(({ isGoing }) => !isGoing);
    if (below && !below.id && (!isBullet(row) || isDeeper(below, row))) row.isGoing = false;
  }
}

/** Where a new line goes: below the one before it, but not between a line and what they have attached to it. */
function placeFor(line: OurLine, rows: Row[], wanted: OurLine[]): number {
  const before = wanted.slice(0, wanted.indexOf(line));
  const after = wanted.slice(before.length + 1);
  const anchor = before.findLast(({ id }) => rows.some((row) => row.id === id));
  let at = anchor ? rows.findLastIndex(({ id }) => id === anchor.id) + 1 : 0;
  const next = rows.findIndex((row, own) => own >= at && after.some(({ id }) => id === row.id));
  const limit = next < 0 ? rows.length : next;

  // They may have written lines of their own in the place of these.
  const missing = anchor ? before.slice(before.indexOf(anchor) + 1) : [];
  if (!anchor || missing.some(({ gap }) => gap !== '')) return limit;
  const isAttached = (row: Row) => isDeeper(row, line) || (isHeading(anchor) && isBullet(row) && !isHeading(row));
  const staysAbove = (row: Row) => row.gap === '' && (line.gap !== '' || missing.length > 0 || isAttached(row));
  while (at < limit && staysAbove(rows[at] as Row)) at++;
  return at;
}

/** Where they have indented our lines, a new one is indented like them. */
function theirIndent(line: OurLine, rows: Row[], wanted: OurLine[]): string {
  const outer = wanted.filter((own) => indentOf(own) === '');
  const ours = rows.filter((row) => outer.some(({ id }) => id === row.id));
  const like = ours.find((row) => isBullet(row) === isBullet(line)) ?? ours[0];
  return like ? indentOf(like) : '';
}

function spelledRows({ id, text }: OurLine, indent: string, { write }: Spelling): Row[] {
  return rowsOf(text).map((row) => ({ ...row, id, text: indent + write(row.text) }));
}

function insert(line: OurLine, rows: Row[], wanted: OurLine[], spelling: Spelling): void {
  const at = placeFor(line, rows, wanted);
  const index = wanted.indexOf(line);
  const [below, follower] = [rows[at], wanted[index + 1]];

  // Where they have deleted the start of its paragraph, it must not join a paragraph of theirs.
  const start = wanted.slice(0, index + 1).findLastIndex(({ gap }) => gap !== '');
  const hasCompany = wanted.slice(start, index).some(({ id }) => rows.some((row) => row.id === id));
  const isAlone = start >= 0 && !hasCompany && below?.gap !== '' && !rows[at - 1]?.id;
  const gap = (isAlone ? '\n' : line.gap) || (index === 0 && below?.gap) || '';

  if (below?.isGoing && gap) below.gap = '';
  else if (below && follower && below.id === follower.id && (gap || index === 0)) below.gap = follower.gap;
  const fresh = spelledRows(line, theirIndent(line, rows, wanted), spelling);
  rows.splice(at, 0, ...fresh.map((row, own) => (own === 0 && at > 0 ? { ...row, gap } : row)));
}

/** Puts the new wording where the old stands. With `keepsTheirs`, they have changed or deleted its first line. */
function replace(line: OurLine, rows: Row[], spelling: Spelling, keepsTheirs: boolean): void {
  const old = rows.filter(({ id }) => id === line.id);
  const [first] = old;
  if (!first) return;
  const indent = indentOf(first).slice(indentOf(line).length);
  const fresh = spelledRows(line, indent, spelling).slice(keepsTheirs ? 1 : 0);

  rows.splice(rows.indexOf(first), 0, ...fresh.map((row, at) => (at === 0 ? { ...row, gap: first.gap } : row)));
  for (const row of old) Object.assign(row, { gap: '', isGoing: true, id: undefined });
}

/** An indented line makes no sense without the line that it stands under. */
function isOrphan(line: OurLine, rows: Row[], wanted: OurLine[]): boolean {
  const parent = wanted.slice(0, wanted.indexOf(line)).findLast((own) => isDeeper(line, own));
  if (!parent) return false;
  const top = { text: `${theirIndent(line, rows, wanted)}-` };
  return !rows.some((row) => row.id === parent.id || (row.id && isBullet(row) && isDeeper(row, top)));
}

/** The lines of a heading's paragraph, or else the line itself. */
function headedBy(line: OurLine, wanted: OurLine[]): OurLine[] {
  const below = wanted.slice(wanted.indexOf(line) + 1);
  const end = below.findIndex(({ gap }) => gap !== '');
  const paragraph = below.slice(0, end < 0 ? undefined : end);
  return isHeading(line) && paragraph.length > 0 ? paragraph : [line];
}

/** What follows a paragraph's first line takes over the blank line above it. */
function withoutGoing(rows: Row[]): Row[] {
  const staying: Row[] = [];
  let gap = '';
  for (const row of rows) {
    if (!row.isGoing) staying.push({ ...row, gap: row.gap || gap });
    gap = row.isGoing ? row.gap || gap : '';
  }
  if (staying[0] && rows[0]?.isGoing) staying[0].gap = rows[0].gap;
  return staying;
}

export interface Merged {
  text: string;
  record: LineRecord;
  /** The lines that did not go in, because they had changed or deleted the line of that id. */
  withheld: OurLine[];
}

/** Makes our lines in `theirText` the `wanted` ones. Those with a `kept` id stay as they are. Lines end in `\n`. */
export function mergeLines(
  theirText: string,
  oldRecord: LineRecord,
  wanted: OurLine[],
  { spelling = AS_IT_IS, kept = [] }: { spelling?: Spelling; kept?: string[] } = {},
): Merged {
  const rows = rowsOf(theirText, spelling);
  const ending = theirText === '' ? '\n' : theirText.slice(joinLines(rows).length);
  markOurs(rows, oldRecord);
  markGoing(rows, wanted);

  const isTheirs = (sum: string | undefined) => rows.some((row) => !row.id && !row.isGoing && row.sum === sum);
  const firstRowOf = (id: string) => rows.find((row) => row.id === id && row.sum === oldRecord.get(id)?.[0]);
  // With our last line gone, a heading that stays for their lines is theirs.
  const isLeaving = (row?: Row) => row && (row.isGoing || wanted.length === 0);
  const record = new Map([...oldRecord].filter(([id, sums]) => sums.length > 0 && !isLeaving(firstRowOf(id))));
  const deleted = [...record].flatMap(([id, sums]) => (firstRowOf(id) ? [] : sums));
  const withheld: OurLine[] = [];

  for (const line of wanted.filter(({ id }) => !kept.includes(id))) {
    const [old, sums] = [record.get(line.id), sumsOf(line.text)];
    if (old?.join() === sums.join()) continue;
    record.set(line.id, sums);

    if (old) {
      const isChanged = !firstRowOf(line.id);
      if (isChanged && !isTheirs(sums[0])) withheld.push(line);
      replace(line, rows, spelling, isChanged);
    } else if (headedBy(line, wanted).every(({ text }) => isTheirs(sumsOf(text)[0]))) record.set(line.id, []);
    else if (isOrphan(line, rows, wanted)) withheld.push(line);
    // They may have deleted these very words under another id.
    else if (!deleted.includes(sums[0] ?? '')) insert(line, rows, wanted, spelling);
  }
  return { text: joinLines(withoutGoing(rows)) + ending, record, withheld };
}
