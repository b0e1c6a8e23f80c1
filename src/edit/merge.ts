import { diffArrays } from 'diff';
import { checksum } from '../text/checksum.ts';

// A three-way merge by lines, for generated text that somebody may have edited. `base` is what we wrote, `next` is what
// we would write now, and `theirs` is what stands in the file. Their lines always win.

interface Line {
  /** The blank lines above it. They belong to the line, so that they never decide what matches what. */
  gap: string;
  text: string;
  /** The text without the space around it. */
  wording: string;
}

/** A line of ours that did not go in, or did not go out, because they had changed or deleted that line. */
export interface Clash {
  line: string;
  isRemoval?: true;
}

export interface Merged {
  text: string;
  clashes: Clash[];
  /** The sums of lines that they changed or deleted and `next` lacks. Give them to later merges, lest those lines come back. */
  refused: string[];
}

/** Below this share of common words, two lines are about different things. */
const ALIKE = 0.35;
/** From this share of its words on, a line only repeats a part of another. */
const PART_OF = 0.7;

function linesOf(whole: string): Line[] {
  const lines: Line[] = [];
  let gap = '';
  for (const text of whole.split('\n')) {
    if (text.trim() === '') gap += `${text}\n`;
    else {
      lines.push({ gap, text, wording: text.trim() });
      gap = '';
    }
  }
  return lines;
}

const spell = (lines: Line[]): string => lines.map(({ gap, text }) => gap + text).join('\n');
const indentOf = ({ text }: Line): string => text.slice(0, text.length - text.trimStart().length);
const isIndented = (line: Line): boolean => indentOf(line) !== '';
const isBullet = ({ wording }: Line): boolean => wording.startsWith('- ');
const sumOf = ({ wording }: Line): string => checksum(wording);
const twinIn = (lines: Line[], { wording }: Line): Line | undefined => lines.find((own) => own.wording === wording);

/** A stretch where two texts differ. */
interface Hunk {
  removed: Line[];
  added: Line[];
}

function hunksBetween(from: Line[], to: Line[]): { same: Map<Line, Line>; hunks: Hunk[] } {
  const same = new Map<Line, Line>();
  const hunks: Hunk[] = [];
  const [left, right] = [[...from], [...to]];
  let hunk: Hunk | undefined;
  const wordings = (lines: Line[]) => lines.map(({ wording }) => wording);
  for (const { added, removed, count } of diffArrays(wordings(from), wordings(to))) {
    const [gone, come] = [added ? [] : left.splice(0, count), removed ? [] : right.splice(0, count)];
    if (added || removed) {
      hunk ??= { removed: [], added: [] };
      if (hunks.at(-1) !== hunk) hunks.push(hunk);
      hunk.removed = hunk.removed.concat(gone);
      hunk.added = hunk.added.concat(come);
    } else {
      hunk = undefined;
      for (const [at, line] of gone.entries()) same.set(line, come[at] as Line);
    }
  }
  return { same, hunks };
}

const wordsOf = ({ wording }: Line): Set<string> => new Set(wording.toLowerCase().match(/[\p{L}\p{N}]+/gu));
const labelOf = ({ wording }: Line): string | undefined => /^\w[\w ]{0,15}:/.exec(wording)?.[0];

/** The share of the words of `line` that `other` has too. Two lines with one label, such as `Purpose:`, are the same line. */
function shareIn(line: Line, other: Line): number {
  if (labelOf(line) !== undefined && labelOf(line) === labelOf(other)) return 1;
  const [words, others] = [wordsOf(line), wordsOf(other)];
  return [...words].filter((word) => others.has(word)).length / (words.size || 1);
}

const likeness = (a: Line, b: Line): number => (shareIn(a, b) + shareIn(b, a)) / 2;

/** The added lines that take the place of a removed one: the one most like it, and any that it was split into. */
function successorsOf(line: Line, { removed, added }: Hunk): Line[] {
  const [best] = added.toSorted((a, b) => likeness(line, b) - likeness(line, a));
  const isOneForOne = removed.length === 1 && added.length === 1;
  const isRewording = (other: Line) => other === best && (isOneForOne || likeness(line, other) >= ALIKE);
  return added.filter((other) => isRewording(other) || shareIn(other, line) >= PART_OF);
}

/** What has become of each line of `base` in their text. One that is in neither map has been deleted. */
interface Fates {
  /** Word for word, wherever they have moved it. */
  intact: Map<Line, Line>;
  /** The last of the lines that they have made of it. */
  reworded: Map<Line, Line>;
  /** Their lines that are not ours. */
  own: Line[];
}

function fatesIn(base: Line[], theirs: Line[]): Fates {
  const { same: intact, hunks } = hunksBetween(base, theirs);
  let own = hunks.flatMap(({ added }) => added);
  const reworded = new Map<Line, Line>();
  for (const hunk of hunks) {
    for (const line of hunk.removed) {
      const moved = twinIn(own, line);
      if (moved) intact.set(line, moved);
      own = own.filter((other) => other !== moved);
      const rewording = moved ? undefined : successorsOf(line, hunk).at(-1);
      if (rewording) reworded.set(line, rewording);
    }
  }
  return { intact, reworded, own };
}

/** How `next` differs from `base`. */
interface Revision {
  /** For each line that stays, the line of `base` that it is. */
  unchanged: Map<Line, Line>;
  /** For each new line, the lines of `base` whose place it takes. */
  replaced: Map<Line, Line[]>;
  removed: Line[];
}

function revisionOf(base: Line[], next: Line[]): Revision {
  const { same, hunks } = hunksBetween(base, next);
  const removed = hunks.flatMap((hunk) => hunk.removed);
  const replaced = new Map<Line, Line[]>();
  for (const hunk of hunks) {
    const successors = new Map(hunk.removed.map((old) => [old, successorsOf(old, hunk)]));
    for (const line of hunk.added) {
      const moved = twinIn(removed, line);
      replaced.set(line, moved ? [moved] : hunk.removed.filter((old) => successors.get(old)?.includes(line)));
    }
  }
  return { unchanged: new Map([...same].map(([old, line]) => [line, old])), replaced, removed };
}

/** The new lines that may go in: none takes the place of a line that they have changed or deleted. */
function admitted(
  next: Line[],
  { unchanged, replaced }: Revision,
  { intact }: Fates,
  isKnown: (line: Line) => boolean,
) {
  const lines = new Set<Line>();
  const hasOurSubItems = [...intact.keys()].some(isIndented);
  let isParentOurs = true;
  for (const line of next) {
    const old = unchanged.get(line);
    // An indented line makes no sense without the line that it stands under.
    const isOrphan = isIndented(line) && !isParentOurs && !hasOurSubItems;
    if (!isOrphan && !isKnown(line) && replaced.get(line)?.every((own) => intact.has(own))) lines.add(line);
    if (!isIndented(line)) isParentOurs = old ? intact.has(old) : lines.has(line);
  }
  return lines;
}

/** Where they have indented our lines, a new one is indented like them. */
function inTheirIndent(line: Line, { intact }: Fates): Line {
  const [, like] = [...intact].find(([ours]) => !isIndented(ours) && isBullet(ours) === isBullet(line)) ?? [];
  return { ...line, text: (like ? indentOf(like) : '') + line.text };
}

/** Whether `below` goes on from the text above it, so that `line` may not come between them. */
const isAttached = (below: Line, line: Line): boolean =>
  below.gap === '' && (line.gap !== '' || indentOf(below).length > indentOf(line).length);

/** Their text with the `fresh` lines of `next`. Each goes where the line stood that it replaces, or else below the one before it. */
function withFreshLines(theirs: Line[], next: Line[], fresh: Set<Line>, revision: Revision, fates: Fates): Line[] {
  const { intact, reworded, own } = fates;
  const lines = [...theirs];
  const placeOf = (old: Line | undefined) => old && (intact.get(old) ?? reworded.get(old));
  const firstOfOurs = lines.findIndex((line) => !own.includes(line));
  let at = firstOfOurs < 0 ? lines.length : firstOfOurs;
  let lastReplaced = 0;
  for (const line of next) {
    const replaced = revision.replaced.get(line)?.[0];
    // Likeness can mislead, and must not change the order of our lines.
    const isInOrder = replaced !== undefined && revision.removed.indexOf(replaced) >= lastReplaced;
    const anchor = placeOf(revision.unchanged.get(line)) ?? twinIn(own, line);
    if (anchor) at = lines.indexOf(anchor) + 1;
    else if (revision.unchanged.has(line)) {
      // They have deleted it, and may have written lines of their own in its place.
      while (lines[at]?.gap === '' && own.includes(lines[at] as Line)) at++;
    } else if (isInOrder) {
      lastReplaced = revision.removed.indexOf(replaced);
      const place = placeOf(replaced);
      if (place) at = lines.indexOf(place) + 1;
      while (lines[at] && !theirs.includes(lines[at] as Line)) at++;
    }
    if (!fresh.has(line)) continue;
    const indented = inTheirIndent(line, fates);
    while (!isInOrder && own.includes(lines[at] as Line) && isAttached(lines[at] as Line, indented)) at++;
    lines.splice(at++, 0, indented);
  }
  return lines;
}

/** Carries the change from `baseText` to `nextText` over into `theirText`. Lines end in `\n`. */
export function mergeLines(baseText: string, nextText: string, theirText: string, refused: string[] = []): Merged {
  const [base, next, theirs] = [linesOf(baseText), linesOf(nextText), linesOf(theirText)];
  const fates = fatesIn(base, theirs);
  const { intact, reworded, own } = fates;
  const revision = revisionOf(base, next);
  const { replaced, removed } = revision;
  const isKnown = (line: Line) => twinIn(own, line) !== undefined || refused.includes(sumOf(line));
  const fresh = admitted(next, revision, fates, isKnown);

  const both = withFreshLines(theirs, next, fresh, revision, fates);
  const going = new Set(removed.map((line) => intact.get(line)));
  const headsTheirList = (line: Line, below: Line | undefined) =>
    line.wording.endsWith(':') && below !== undefined && own.includes(below) && isAttached(below, { ...line, gap: '' });
  const lines = both.filter((line, at) => !going.has(line) || headsTheirList(line, both[at + 1]));

  const isReplaced = (line: Line) => [...replaced.values()].some((olds) => olds.includes(line));
  const keptOut = [...replaced.keys()].filter((line) => !fresh.has(line) && !isKnown(line) && !twinIn(base, line));
  const keptIn = removed.filter((line) => {
    const rewording = reworded.get(line);
    return rewording && !twinIn(next, rewording) && !isReplaced(line);
  });
  const newlyRefused = removed.filter((line) => !intact.has(line) && !isIndented(line)).map(sumOf);
  const present = [...next, ...theirs].map(sumOf);
  return {
    text: spell(lines) + theirText.slice(spell(theirs).length),
    clashes: [
      ...keptOut.map(({ wording }) => ({ line: wording })),
      ...keptIn.map(({ wording }): Clash => ({ line: wording, isRemoval: true })),
    ],
    refused: [...new Set([...refused, ...newlyRefused])].filter((sum) => !present.includes(sum)),
  };
}

/** The share of our lines that their text still has word for word. */
export function shareKept(ourText: string, theirText: string): number {
  const [ours, theirs] = [linesOf(ourText), linesOf(theirText)];
  return ours.filter((line) => twinIn(theirs, line)).length / ours.length;
}
