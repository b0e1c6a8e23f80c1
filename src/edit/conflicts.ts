import { type Region, soundRegions } from './regions.ts';

// Git's conflict markers, in the merge, diff3 and zdiff3 styles.

const OPENING = /^(<{7,})(?: .*)?\r?$/m;

export type Side = 'ours' | 'theirs' | 'base';

/** One line that both branches have, or one conflict. */
export interface Stretch extends Record<Side, string> {
  /** As it stands in the file. */
  text: string;
  conflict?: { markers: [opening: string, middle: string, closing: string]; hasBase: boolean };
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Reads the conflict that opens on this line. One whose markers are ambiguous is left as plain text. */
function conflictAt(lines: string[], start: number, size: number): [Stretch, end: number] | undefined {
  const marks: number[] = [];
  const marker = new RegExp(String.raw`^(?:={${size}}|(?:<{${size}}|\|{${size}}|>{${size}})(?: .*)?)\r?\n?$`);
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (marker.test(line)) marks.push(index);
    if (marks.at(-1) === index && /^[<>]/.test(line)) break;
  }
  const shape = marks.map((index) => lines[index]?.[0]).join('');
  if (shape !== '=>' && shape !== '|=>') return undefined;
  const [first = 0] = marks;
  const [middle = 0, end = 0] = marks.slice(-2);
  const between = (from: number, to: number) => lines.slice(from + 1, to).join('');
  const stretch: Stretch = {
    ours: between(start, first),
    base: between(first, middle),
    theirs: between(middle, end),
    text: between(start - 1, end + 1),
    conflict: { markers: [lines[start] ?? '', lines[middle] ?? '', lines[end] ?? ''], hasBase: first < middle },
  };
  return [stretch, end];
}

/** The whole text in stretches, or none if it has no conflict. */
export function readConflicts(text: string): Stretch[] {
  if (!OPENING.test(text)) return [];
  const lines = linesOf(text);
  const stretches: Stretch[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const size = OPENING.exec(line)?.[1]?.length;
    const [conflict, end = index] = (size && conflictAt(lines, index, size)) || [];
    stretches.push(conflict ?? { ours: line, theirs: line, base: line, text: line });
    index = end;
  }
  return stretches.some(({ conflict }) => conflict) ? stretches : [];
}

export const hasConflict = (text: string): boolean => readConflicts(text).length > 0;

export const sideOf = (stretches: Stretch[], side: Side | 'text'): string =>
  stretches.map((stretch) => stretch[side]).join('');

/** What two branches have in one place. It stays a conflict only where each has words of its own there. */
function joinPlace(own: string[], other: string[], [opening, middle, closing]: string[]): string[] {
  const isBlank = (line: string) => line.trim() === '';
  if (own.every(isBlank) && other.length > 0) return other;
  if (other.every(isBlank)) return own;
  let [head, tail] = [0, 0];
  while (head < own.length && own[head] === other[head]) head++;
  while (head + tail < Math.min(own.length, other.length) && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const [left, right] = [own, other].map((lines) => lines.slice(head, lines.length - tail).join(''));
  return [...own.slice(0, head), [opening, left, middle, right, closing].join(''), ...own.slice(own.length - tail)];
}

/** Keeps the lines of both branches, lined up by those that they share. */
function joinSides(ours: string, theirs: string, base: string | undefined, markers: string[]): string {
  if (ours === base) return theirs;
  if (theirs === base) return ours;
  const other = linesOf(theirs);
  let [joined, next] = ['', 0];
  let unshared: string[] = [];
  for (const line of linesOf(ours)) {
    const match = line.trim() === '' ? -1 : other.indexOf(line, next);
    if (match < 0) {
      unshared.push(line);
      continue;
    }
    joined += joinPlace(unshared, other.slice(next, match), markers).join('') + line;
    unshared = [];
    next = match + 1;
  }
  return joined + joinPlace(unshared, other.slice(next), markers).join('');
}

/** Whether each stretch holds some of a region, on either branch. */
function touchingRegions(stretches: Stretch[]): boolean[] {
  const touches = stretches.map(() => false);
  for (const side of ['ours', 'theirs'] as const) {
    const regions = soundRegions(sideOf(stretches, side));
    let at = 0;
    for (const [index, { [side]: text }] of stretches.entries()) {
      touches[index] ||= regions.some(({ start, end }) => start < at + text.length && end > at);
      at += text.length;
    }
  }
  // What one branch wrote right beside a region that both added is a conflict only because of that region.
  const isOursInConflict = stretches.some(({ conflict }, index) => conflict && touches[index]);
  const isBeside = (index: number) => isOursInConflict && (touches[index - 1] || touches[index + 1]) === true;
  return stretches.map(({ conflict }, index) => touches[index] || (conflict !== undefined && isBeside(index)));
}

/** How a region is made anew. */
export interface Regenerator {
  /** What would be generated in place of this region. */
  fresh(regions: Region[]): string;
  /** The region's body, with its generated lines brought up to date and every other line as it is. */
  refreshed(region: Region, fresh: string): string;
  mark(body: string, fresh: string, region: Region): string;
}

function splitAtRegion(text: string) {
  const [region] = soundRegions(text);
  return { region, above: text.slice(0, region?.start), below: region ? text.slice(region.end) : '' };
}

function settleRun(run: Stretch[], regenerator: Regenerator): string {
  const markers = run.find(({ conflict }) => conflict)?.conflict?.markers;
  const [ours, theirs] = [splitAtRegion(sideOf(run, 'ours')), splitAtRegion(sideOf(run, 'theirs'))];
  const regions = [ours.region, theirs.region].filter((region) => region !== undefined);
  if (!markers || !regions[0]) return sideOf(run, 'text');
  const base = run.every(({ conflict }) => conflict?.hasBase ?? true) ? splitAtRegion(sideOf(run, 'base')) : undefined;
  const above = joinSides(ours.above, theirs.above, base?.above, markers);
  const below = joinSides(ours.below, theirs.below, base?.below, markers);
  const fresh = regenerator.fresh(regions);
  const [own = fresh, other = fresh] = regions.map((region) => regenerator.refreshed(region, fresh));
  const body = joinSides(own, other, fresh, markers);
  // One branch took the region out, and the other only regenerated it.
  if (base?.region && regions.length === 1 && body === fresh) return above + below;
  const gap = regions.length === 1 && /\S[ \t]*\r?\n$/.test(above) ? (/\r?\n$/.exec(above)?.[0] ?? '') : '';
  return above + gap + regenerator.mark(body, fresh, regions[0]) + below;
}

/** Settles the conflicts in and around a region. Those among the user's own lines stay for them. */
export function settleRegions(stretches: Stretch[], regenerator: Regenerator): string {
  const touches = touchingRegions(stretches);
  let text = '';
  let run: Stretch[] = [];
  for (const [index, stretch] of stretches.entries()) {
    if (!touches[index]) {
      text += stretch.text;
      continue;
    }
    run.push(stretch);
    if (touches[index + 1]) continue;
    text += settleRun(run, regenerator);
    run = [];
  }
  return text;
}
