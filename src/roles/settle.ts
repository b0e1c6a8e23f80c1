import { parseToml } from '../disk/toml.ts';
import { type LineRecord, lineSum, sumsOf } from '../edit/line-sums.ts';
import { unvouched } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { spelledAt } from '../edit/toml-outline.ts';
import { quietly } from '../errors.ts';
import { descriptionOf, sumsIn, unknownAmong } from './ids.ts';
import { isAboutChecks, LINES, type Note, notedTraits, notesIn, recordsIn, valuesAt } from './notes.ts';
import { SETTING_KEYS } from './settings.ts';
import { setKey, withNotes } from './splices.ts';

// Settles a git conflict in a role, answer by answer. The text is one branch's: `update` gives it the merged answers.

const KEYS = ['description', ...SETTING_KEYS];

/** The stamp reads as a note too, but is no answer. */
const keysOf = (notes: Note[]): string[] => [...new Set(notes.flatMap(([key]) => (key === 'generated' ? [] : key)))];

const spelledValue = (text: string, key: string) => spelledAt(text, [key])?.replaceAll('\r', '');

/** What people have written into a role, and which of our lines they have taken out. */
function handEdits(text: string, records: LineRecord[]): unknown {
  const removals = KEYS.map((key): TomlEdit => ({ action: 'remove', path: [key] }));
  const bare = editToml(withNotes(unvouched(text), keysOf(notesIn(text)), []), removals, '');
  const written = unknownAmong(sumsOf(bare), ...records);

  const present = sumsIn({ settings: parseToml(text, '') });
  const isGone = (id: string) => records.every((record) => record.get(id)?.every((sum) => !present.includes(sum)));
  return [written, [...(records[0]?.keys() ?? [])].filter(isGone)];
}

function settle(ours: string, theirs: string, base: string | undefined): string | undefined {
  /** The branch that changed what `read` gives, unless both did. */
  const choose = (read: (text: string) => unknown): string | undefined => {
    const [own, other, old] = [ours, theirs, base].map((text) => text && JSON.stringify([read(text)]));
    if (own === other || other === old) return ours;
    return own === old ? theirs : undefined;
  };
  const records = [ours, theirs, base ?? ''].flatMap(recordsIn);

  // Nobody chose the checks that were found in the repo, or a description that we wrote.
  const noteIn = (text: string, key: string) => {
    const notes = notesIn(text);
    if (!isAboutChecks(key)) return valuesAt(notes, key);
    return notedTraits(notes).checksFrom === 'repo' ? [] : notes.filter(([own]) => isAboutChecks(own));
  };
  const valueIn = (text: string, key: string) => {
    const sum = lineSum(descriptionOf({ settings: parseToml(text, '') }));
    const isOurs = key === 'description' && unknownAmong([sum], ...records).length === 0;
    return isOurs || spelledValue(text, key);
  };

  const text = choose((side) => handEdits(side, records));
  const noteKeys = keysOf([ours, theirs].flatMap(notesIn)).filter((key) => key !== LINES);
  const noteSides = noteKeys.map((key) => choose((side) => noteIn(side, key)));
  const keySides = KEYS.map((key) => choose((side) => valueIn(side, key)));
  if (text === undefined || [...noteSides, ...keySides].includes(undefined)) return undefined;

  const edits = KEYS.flatMap((key, at): TomlEdit[] => {
    const value = spelledValue(keySides[at] ?? '', key);
    if (value === spelledValue(text, key)) return [];
    return [value === undefined ? { action: 'remove', path: [key] } : setKey(key, value)];
  });
  const bothRecords = new Set([ours, theirs].flatMap((side) => valuesAt(notesIn(side), LINES)));
  const notes = [
    ...[...bothRecords].map((value): Note => [LINES, value]),
    ...noteKeys.flatMap((key, at) => notesIn(noteSides[at] ?? '').filter(([own]) => own === key)),
  ];
  const changed = [LINES, ...noteKeys.filter((_key, at) => noteSides[at] !== text)];
  return withNotes(editToml(text, edits, ''), changed, notes);
}

/**
 * One role from a file's two sides, or nothing where both branches changed one answer, or both edited it by hand.
 * Without the `base` that they started from, any such difference stays a conflict.
 */
export function settledRole(ours: string, theirs: string, base: string | undefined): string | undefined {
  if ([ours, theirs].every((side) => notesIn(side).length === 0)) return undefined;
  return quietly(() => settle(ours, theirs, base));
}
