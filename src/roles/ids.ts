import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import type { Definition } from '../codex/roles.ts';
import { stringAt } from '../disk/toml.ts';
import { type LineRecord, lineSum, type OurLine, SUM_LENGTH, sumsOf } from '../edit/line-sums.ts';
import { withEnding } from '../edit/lines.ts';
import { checksum, digitsOf } from '../text/checksum.ts';

// Each line of a role's templates starts with its id: `[commit] - Do not commit.` The role's `lines` note keeps a word
// for each: five digits for the id, then the sum of each line that we wrote for it.

const ID_LENGTH = 5;
/** An id may hold a code span, as that of a folder's checks does. */
const WITH_ID = /^\[((?:`[^`]*`|[^\]`])*)\] (.*)/s;
const WORD = new RegExp(String.raw`\b(\d{${ID_LENGTH}})((?:\d{${SUM_LENGTH}})*)\b`, 'g');
const SUM = new RegExp(`.{${SUM_LENGTH}}`, 'g');

export const idOf = (name: string): string => digitsOf(checksum(name.trim()), ID_LENGTH);

export const DESCRIPTION = idOf('description');
export const DRAFT = idOf('draft');

/** For a template: text that may have line breaks. Its further lines get an empty id, so none is mistaken for ours. */
export const continued = (text: string | undefined): string | undefined => text?.replaceAll('\n', '\n[] ');

/** The lines that a template gave. One with an empty id, or with that of the line above it, goes on from that line. */
export function linesOf(rendered: string): OurLine[] {
  const lines: OurLine[] = [];
  let gap = '';
  for (const line of rendered.split('\n')) {
    const [, name, text = line] = WITH_ID.exec(line) ?? [];
    const last = lines.at(-1);
    if (line === '') {
      gap = '\n';
      continue;
    }
    if (last && (!name || idOf(name) === last.id)) last.text += `\n${gap}${text}`;
    else lines.push({ id: idOf(name ?? ''), gap, text });
    gap = '';
  }
  return lines;
}

type ParsedRole = Pick<Definition, 'settings'>;

export const descriptionOf = ({ settings }: ParsedRole): string => stringAt(settings, 'description') ?? '';
export const instructionsOf = ({ settings }: ParsedRole): string =>
  withEnding(stringAt(settings, INSTRUCTIONS_KEY) ?? '', '\n');

/** The sum of each line that a role has now. */
export const sumsIn = (role: ParsedRole): string[] => [lineSum(descriptionOf(role)), ...sumsOf(instructionsOf(role))];

/** Those of the `sums` that are not on record: the user's lines. */
export function unknownAmong(sums: string[], ...records: LineRecord[]): string[] {
  const recorded = new Set(records.flatMap((record) => [...record.values()].flat()));
  return sums.filter((sum) => !recorded.has(sum));
}

/** In the order of the ids, so that the same lines always give the same note. */
export const spellRecord = (record: LineRecord): string =>
  [...record]
    .map(([id, sums]) => id + sums.join(''))
    .sort()
    .join(' ');

export const entriesIn = (note: string): [id: string, sums: string[]][] =>
  [...note.matchAll(WORD)].map(([, id = '', sums = '']) => [id, sums.match(SUM) ?? []]);

/**
 * One record from those of the branches that were merged into a text whose lines have the sums `present`.
 * A line that is gone was deleted by the user only if each branch has its id: else one of them took it out.
 */
export function mergeRecords(records: LineRecord[], present: string[]): LineRecord {
  const entries = records.flatMap((record) => [...record]);
  const shared = entries.filter(([id]) => records.every((record) => record.has(id)));
  const standing = entries.filter(([, [first = '']]) => present.includes(first));
  return new Map([...shared, ...standing]);
}
