// The two sides of a text with git's conflict markers, in the merge, diff3 and zdiff3 styles.

import { linesOf } from '../text/fences.ts';
import { OPENING } from './conflicts.ts';
import { type Region, soundRegions } from './regions.ts';

export type ConflictSide = 'ours' | 'theirs' | 'base';

/** One line that both branches have, or one conflict. */
export interface Stretch extends Record<ConflictSide, string> {
  /** As it stands in the file. */
  text: string;
  conflict?: { markers: Markers; hasBase: boolean };
}

type Markers = [opening: string, middle: string, closing: string];

/** Reads the conflict that opens on this line. One whose markers are ambiguous is left as plain text. */
function conflictAt(lines: string[], start: number, size: number): [Stretch, end: number] | undefined {
  const labelled = String.raw`(?:<{${size}}|\|{${size}}|>{${size}})(?: .*)?`;
  const marker = new RegExp(String.raw`^(?:={${size}}|${labelled})\r?\n?$`);
  const marks: number[] = [];
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (!marker.test(line)) continue;
    marks.push(index);
    if (/^[<>]/.test(line)) break;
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

export const sideOf = (stretches: Stretch[], side: ConflictSide | 'text'): string =>
  stretches.map((stretch) => stretch[side]).join('');

/** A conflict of just the lines in which two texts differ, or one of the texts where only blank lines do. */
function conflictBetween(ours: string, theirs: string, [opening, middle, closing]: Markers): string {
  if (ours.trim() === theirs.trim()) return ours.length > theirs.length ? ours : theirs;
  const [own, other] = [linesOf(ours), linesOf(theirs)];
  const shortest = Math.min(own.length, other.length);

  let [head, tail] = [0, 0];
  while (head < shortest && own[head] === other[head]) head++;
  while (head + tail < shortest && own.at(-1 - tail) === other.at(-1 - tail)) tail++;

  const differing = (lines: string[]) => lines.slice(head, lines.length - tail);
  const conflict = [opening, ...differing(own), middle, ...differing(other), closing];
  return [...own.slice(0, head), ...conflict, ...own.slice(own.length - tail)].join('');
}

/** One branch's region, with the whole text around it. */
export interface RegionOnSide {
  region: Region;
  above: string;
  below: string;
}

/** `first` and `last` are the stretches in which the region starts and ends. */
function onlyRegionOn(stretches: Stretch[], side: ConflictSide) {
  const text = sideOf(stretches, side);
  const [region, second] = soundRegions(text);
  if (!region || second) return undefined;

  let offset = 0;
  const ends = stretches.map((stretch) => (offset += stretch[side].length));
  const [first, last] = [ends.findIndex((end) => end > region.start), ends.findIndex((end) => end >= region.end)];
  return { side, region, above: text.slice(0, region.start), below: text.slice(region.end), first, last };
}

/**
 * Settles the conflicts in a region that both branches have, where `regenerate` makes one text of the two. A line
 * beside it that only one branch has stays a conflict: that branch may have added it, or the other deleted it.
 */
export function settleRegion(
  text: string,
  regenerate: (ours: RegionOnSide, theirs: RegionOnSide) => string | undefined,
): string {
  const stretches = readConflicts(text);
  const [ours, theirs] = [onlyRegionOn(stretches, 'ours'), onlyRegionOn(stretches, 'theirs')];
  if (!ours || !theirs) return text;

  const [first, end] = [Math.min(ours.first, theirs.first), Math.max(ours.last, theirs.last) + 1];
  const markers = stretches.slice(first, end).find(({ conflict }) => conflict)?.conflict?.markers;
  const region = markers && regenerate(ours, theirs);
  if (!markers || region === undefined) return text;

  const [before, after] = [stretches.slice(0, first), stretches.slice(end)];
  const justAbove = ({ above, side }: typeof ours) => above.slice(sideOf(before, side).length);
  const justBelow = ({ below, side }: typeof ours) => below.slice(0, below.length - sideOf(after, side).length);
  return [
    sideOf(before, 'text'),
    conflictBetween(justAbove(ours), justAbove(theirs), markers),
    region,
    conflictBetween(justBelow(ours), justBelow(theirs), markers),
    sideOf(after, 'text'),
  ].join('');
}
