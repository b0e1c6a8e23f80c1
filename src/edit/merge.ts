import { diffArrays } from 'diff';

// A three-way merge by lines, for generated text that somebody may have edited. Their lines always win.

/** A line with the blank lines above it, so that blank lines never decide what matches what. */
interface Line {
  gap: string;
  text: string;
}

export interface Merged {
  text: string;
  /** Our lines that did not go in, or did not go out, because they had changed or deleted that line. */
  clashes: string[];
}

/** Below this share of common words, two lines are about different things. */
const ALIKE = 0.35;
/** From this share of its words on, a line only repeats a part of another. */
const PART_OF = 0.7;

function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let gap = '';
  for (const line of text.split('\n')) {
    if (line.trim() === '') gap += `${line}\n`;
    else {
      lines.push({ gap, text: line });
      gap = '';
    }
  }
  return lines;
}

const wording = ({ text }: Line): string => text.trim();

/** A stretch where two texts differ, as indexes into each. */
interface Hunk {
  /** Where it begins in the first text. */
  at: number;
  removed: number[];
  added: number[];
}

function compare(from: Line[], to: Line[]): { same: Map<number, number>; hunks: Hunk[] } {
  const same = new Map<number, number>();
  const hunks = new Map<number, Hunk>();
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(from.map(wording), to.map(wording))) {
    const hunk = hunks.get(same.size) ?? { at: left, removed: [], added: [] };
    if (added || removed) hunks.set(same.size, hunk);
    for (let line = 0; line < count; line++) {
      if (added) hunk.added.push(right++);
      else if (removed) hunk.removed.push(left++);
      else same.set(left++, right++);
    }
  }
  return { same, hunks: [...hunks.values()] };
}

const wordsOf = ({ text }: Line): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
const labelOf = ({ text }: Line): string | undefined => /^\w[\w ]{0,15}:/.exec(text)?.[0];

/** The share of the words of `line` that `other` has too. Two lines with one label, such as `Purpose:`, are the same line. */
function shareIn(line: Line, other: Line): number {
  if (labelOf(line) !== undefined && labelOf(line) === labelOf(other)) return 1;
  const [words, others] = [wordsOf(line), wordsOf(other)];
  return [...words].filter((word) => others.has(word)).length / (words.size || 1);
}

const likeness = (a: Line, b: Line): number => (shareIn(a, b) + shareIn(b, a)) / 2;

/** The lines among `candidates` that take the place of `line`: the one most like it, and any that it was split into. */
function successorsOf(line: Line, candidates: Line[], isOnlyChange = false): Line[] {
  const [best] = candidates.toSorted((a, b) => likeness(line, b) - likeness(line, a));
  const isRewording = (other: Line) => other === best && (isOnlyChange || likeness(line, other) >= ALIKE);
  return candidates.filter((other) => isRewording(other) || shareIn(other, line) >= PART_OF);
}

const isIndented = ({ text }: Line): boolean => /^\s/.test(text);

/** Where each of our old lines stands in their text, wherever they have moved it, and which ones they have reworded. */
function locate(base: Line[], theirs: Line[]) {
  const { same: places, hunks } = compare(base, theirs);
  const own = new Set(hunks.flatMap(({ added }) => added));
  for (const index of hunks.flatMap(({ removed }) => removed)) {
    const moved = [...own].find((place) => theirs[place]?.text === base[index]?.text);
    if (moved === undefined) continue;
    places.set(index, moved);
    own.delete(moved);
  }
  const ownLines = [...own].map((place) => theirs[place] as Line);
  return { places, ownLines };
}

/** Carries the change from `baseText` to `nextText` over into `theirText`. Lines end in `\n`. */
export function mergeLines(baseText: string, nextText: string, theirText: string): Merged {
  const [base, next, theirs] = [baseText, nextText, theirText].map(linesOf) as [Line[], Line[], Line[]];
  const { places, ownLines } = locate(base, theirs);
  const written = new Set(ownLines.map(wording));
  // Slot 0 is above their first line, and slot n + 1 holds their line n and what follows it.
  const slots: Line[][] = [[], ...theirs.map((line) => [line])];
  const slotAfter = (at: number): number => {
    for (let index = at - 1; index >= 0; index--) if (places.has(index)) return (places.get(index) ?? 0) + 1;
    return places.size > 0 ? Math.min(...places.values()) : theirs.length;
  };
  const clashes: string[] = [];
  const { same, hunks } = compare(base, next);
  // Our lines that their text is not going to have.
  const withheld = new Set([...same].flatMap(([from, to]) => (places.has(from) ? [] : (next[to] as Line))));
  const parentOf = (line: Line) =>
    isIndented(line) ? next.slice(0, next.indexOf(line)).findLast((above) => !isIndented(above)) : undefined;
  for (const { at, removed, added } of hunks) {
    const candidates = added.map((index) => next[index] as Line).filter((line) => !written.has(wording(line)));
    const kept = removed.flatMap((index) => places.get(index) ?? []);
    for (const line of removed.flatMap((index) => (places.has(index) ? [] : (base[index] as Line)))) {
      const successors = successorsOf(line, candidates, removed.length === 1 && added.length === 1);
      for (const successor of successors) withheld.add(successor);
      const isReworded = successorsOf(line, ownLines).some(
        (own) => !next.some((ours) => wording(ours) === wording(own)),
      );
      if (successors.length === 0 && isReworded) clashes.push(wording(line));
    }
    // An indented line goes with the line that it stands under, unless they have kept others of its kind.
    const isOrphan = (line: Line) =>
      withheld.has(parentOf(line) as Line) && !kept.some((place) => isIndented(theirs[place] as Line));
    const fresh = candidates.filter((line) => !withheld.has(line) && !isOrphan(line));
    clashes.push(...candidates.filter((line) => !fresh.includes(line)).map(wording));
    for (const place of kept) slots[place + 1] = slots[place + 1]?.filter((line) => line !== theirs[place]) ?? [];
    slots[kept[0] === undefined ? slotAfter(at) : kept[0] + 1]?.push(...fresh);
  }
  const lines = slots.flat().map(({ gap, text }) => gap + text);
  const ending = theirText.slice(theirs.map(({ gap, text }) => gap + text).join('\n').length);
  return { text: lines.join('\n') + ending, clashes };
}
