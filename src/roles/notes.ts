import type { Layer } from '../codex/layers.ts';
import type { Definition } from '../codex/roles.ts';
import type { LineRecord } from '../edit/line-sums.ts';
import { meaningsOf, NOTE_PREFIX, readNotes } from '../guard/notes.ts';
import { DEPTHS, KINDS, type Kind } from '../recommend/kinds.ts';
import { isSumOf, writtenSum } from '../text/checksum.ts';
import { printable, quoted } from '../text/encode.ts';
import type { StoredRole } from './answers.ts';
import { entriesIn } from './ids.ts';
import { SETTING_ROWS, SETTINGS, type Setting, valuesOf } from './settings.ts';

export type Note = [key: string, value: string];

/** A role as commands report it. */
export interface RoleSummary {
  name: string;
  scope: Layer['scope'];
  file: string;
  kind: Kind | undefined;
  model: string | undefined;
  effort: string | undefined;
  area: string[];
  paths: string[];
  protect: string[];
  reason?: string;
}

export const READ_ONLY: Note = ['guard', 'read-only'];
const CHECKS_FROM = 'checks';
const CHOSEN = { role: 'chosen', team: 'chosen for the team' };
/** The sum tells when somebody has changed the checks by hand, which makes them their choice. */
const foundWithSum = (checks: string[]): string => `found ${writtenSum(checks.join('\n'))}`;
/** The role's text came from `--draft`, so no template can give it again. */
export const DRAFTED: Note = ['text', 'drafted'];
/** Which lines are ours. See `ids.ts`. */
export const LINES = 'lines';
/** In roles of 0.2.0: the sums of lines of ours that the user took out, and that its answers did not give. */
const REFUSED = 'leave-out';
const DEPTH = 'depth';
/** The lists that follow the repo, each with its note. */
const FOUND_LISTS = {
  checksIn: 'checks-in',
  unsafeChecks: 'checks-unsafe',
  guides: 'read',
  sandboxVariables: 'checks-env',
} as const;
type FoundList = keyof typeof FOUND_LISTS;
/** Having no `mcp` note sets no limit, so a limit to no servers needs a word. */
const NO_SERVERS: Note = [SETTINGS.servers.home.note, 'none'];

/** Every note that a role of any release can have, and the stamp. */
export const NOTE_KEYS = [
  ...SETTING_ROWS.flatMap(([, { home }]) => ('note' in home ? home.note : [])),
  ...Object.values(FOUND_LISTS),
  ...[READ_ONLY[0], DRAFTED[0], CHECKS_FROM, DEPTH, LINES, REFUSED, 'generated'],
];

/** The notes that hold one name or path, which people put in quotes or follow with a comment. */
const NAMING = ['guard', 'kind', 'focus', 'area', 'path', 'protect', 'mcp'];

/** Earlier releases stored a folder such as `notes #1` without quotes. */
const asMeant = (value: string, key: string): string =>
  NAMING.includes(key) && !/^[^#]*#\d/.test(value) ? (meaningsOf(value).at(-1) ?? value) : value;

/** A value that a comment could not hold as it is becomes a JSON string. */
export function noteLine(key: string, value: string): string {
  const isPlain = !/^["\s]|[\t\n]|\s$|^$/.test(value) && printable(value) === value;
  return `${NOTE_PREFIX}${key}: ${isPlain && asMeant(value, key) === value ? value : quoted(value)}`;
}

export const hasNote = (notes: Note[], [key, value]: Note): boolean =>
  notes.some(([ownKey, ownValue]) => ownKey === key && ownValue === value);

export const valuesAt = (notes: Note[], key: string): string[] =>
  notes.flatMap(([own, value]) => (own === key ? value : []));

/** The notes that say what Codex has no key for, in the order in which they are written. */
export function notesOf(role: StoredRole): Note[] {
  const settings = SETTING_ROWS.flatMap(([name, { home }]) =>
    'note' in home ? (valuesOf(role, name) ?? []).map((value): Note => [home.note, value]) : [],
  );
  const found = Object.entries(FOUND_LISTS).flatMap(([list, key]) =>
    role[list as FoundList].map((value): Note => [key, value]),
  );
  const { checks, checksFrom } = role;
  const further: [Note, boolean][] = [
    [NO_SERVERS, role.servers?.length === 0],
    [
      [CHECKS_FROM, checksFrom === 'repo' ? foundWithSum(checks) : CHOSEN[checksFrom]],
      checksFrom !== 'repo' || checks.length > 0,
    ],
    [[DEPTH, role.depth], role.depth !== 'normal'],
  ];
  return [
    ...(role.isReadOnly ? [READ_ONLY] : []),
    ...settings,
    ...found,
    ...further.flatMap(([note, applies]) => (applies ? [note] : [])),
  ];
}

/** A merge that keeps both sides leaves a role with two. */
export const recordsIn = (text: string): LineRecord[] =>
  valuesAt(notesIn(text), LINES).map((note) => new Map(entriesIn(note)));

/** The notes on a role's checks are one answer. */
export const isAboutChecks = (key: string): boolean => key.startsWith(SETTINGS.checks.home.note);

export const refusedIn = (notes: Note[]): string[] => valuesAt(notes, REFUSED).flatMap((sums) => sums.split(' '));

/** The keys whose notes must change for a file to say `wanted`. `role` is what its notes, `present`, were read as. */
export function keysToRewrite(present: Note[], role: StoredRole, wanted: Note[]): string[] {
  // A note that we could not read, such as an unknown focus, stays until its setting changes.
  const known = [...notesOf(role), ...present.filter(([key]) => [DRAFTED[0], LINES, REFUSED].includes(key))];
  const keys = new Set([...known, ...wanted].map(([key]) => key));
  const differing = [...keys].filter((key) => valuesAt(known, key).join('\n') !== valuesAt(wanted, key).join('\n'));
  // Checks that were changed by hand still have the sum of the found ones.
  return differing.includes(SETTINGS.checks.home.note) ? [...differing, CHECKS_FROM] : differing;
}

/** The values of a setting that lives in notes. */
export function notedValues(notes: Note[], key: string, { choices }: Setting): string[] | undefined {
  const values = valuesAt(notes, key).filter((value) => choices?.includes(value) ?? true);
  if (values.length === 0) return undefined;
  return values.filter((value) => !hasNote([[key, value]], NO_SERVERS));
}

function originOfChecks(notes: Note[]): StoredRole['checksFrom'] {
  const checks = valuesAt(notes, SETTINGS.checks.home.note);
  const [origin] = valuesAt(notes, CHECKS_FROM);
  if (origin === CHOSEN.team) return 'team';
  if (origin === undefined) return checks.length === 0 ? 'repo' : 'role';
  return isSumOf(/^found (\w+)$/.exec(origin)?.[1], checks.join('\n')) ? 'repo' : 'role';
}

/** What the notes say beside the settings. */
export const notedTraits = (notes: Note[]): Pick<StoredRole, 'depth' | 'isReadOnly' | 'checksFrom' | FoundList> => ({
  depth: DEPTHS.find((depth) => hasNote(notes, [DEPTH, depth])) ?? 'normal',
  isReadOnly: hasNote(notes, READ_ONLY),
  checksFrom: originOfChecks(notes),
  checksIn: valuesAt(notes, FOUND_LISTS.checksIn),
  unsafeChecks: valuesAt(notes, FOUND_LISTS.unsafeChecks),
  guides: valuesAt(notes, FOUND_LISTS.guides),
  sandboxVariables: valuesAt(notes, FOUND_LISTS.sandboxVariables),
});

/** Most roles are written by hand, and those need no scan. */
export const notesIn = (text: string): Note[] => (text.includes(NOTE_PREFIX) ? readNotes(text, asMeant) : []);

export function kindOf({ text }: Pick<Definition, 'text'>): Kind | undefined {
  const [noted] = valuesAt(notesIn(text), SETTINGS.kind.home.note);
  return KINDS.find((kind) => kind === noted);
}

export const isGuarded = ({ text }: Pick<Definition, 'text'>): boolean => hasNote(notesIn(text), READ_ONLY);
