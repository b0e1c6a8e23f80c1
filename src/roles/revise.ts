import { isDeepStrictEqual } from 'node:util';
import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { type LineRecord, lineSum, type OurLine, sumsOf } from '../edit/line-sums.ts';
import { lineEnding, withEnding } from '../edit/lines.ts';
import { isUnedited, ROLE_FORMAT, stamped, stampOf, stampVersion, unvouched } from '../edit/stamp.ts';
import { FileProblem } from '../errors.ts';
import { quoted } from '../text/encode.ts';
import type { RoleValue, StoredRole } from './answers.ts';
import { targetFolder } from './checks.ts';
import { renderRole } from './file.ts';
import { DESCRIPTION, DRAFT, descriptionOf, mergeRecords, spellRecord, sumsIn, unknownAmong } from './ids.ts';
import { DRAFTED, hasNote, keysToRewrite, LINES, type Note, notesIn, notesOf, recordsIn, valuesAt } from './notes.ts';
import { readRole } from './read.ts';
import { withInstructions, withLabels, withNotes, withSettings } from './splices.ts';
import { addedLines, roleText } from './text.ts';

// The one operation behind `edit`, `update` and `--from`: read a role's answers, change some, and put the lines that
// the new answers give in the place of ours.

export interface OpenedRole {
  definition: Definition;
  role: StoredRole;
  /** The folder that its text was written for. */
  target: string;
  /** Whether its text came from our templates. Into any other role we only put lines for the answers given. */
  isGenerated: boolean;
  /** Whether its text came from `--draft`. */
  isDrafted: boolean;
  record: LineRecord;
  /** Where the record was worked out and not read: whether the user must have deleted the line of this id. */
  countsAsDeleted?(id: string): boolean;
}

/** A line of ours that did not go in, or did not go out, because they had changed or deleted that line. */
export interface Clash {
  line: string;
  isRemoval?: true;
}

interface Revised {
  text: string;
  clashes: Clash[];
}

const hasKind = (role: StoredRole): role is RoleValue => role.kind !== undefined;

/** `setup` is the one that holds the role. */
export async function openRole(setup: Setup, definition: Definition): Promise<OpenedRole> {
  const version = stampVersion(definition.text);
  if (version !== undefined && version > ROLE_FORMAT) {
    const problem = 'A newer create-codex-agents wrote this role.';
    throw new FileProblem(sourceOf(definition), problem, 'Use the newest release.');
  }

  const [role, notes] = [readRole(definition), notesIn(definition.text)];
  const record = mergeRecords(recordsIn(definition.text), sumsIn(definition));
  const isGenerated = record.has(DESCRIPTION) || (hasKind(role) && version !== undefined);
  // Without its kind a role cannot be generated again, so its text is the user's from then on.
  const hasRecord = record.size > 0 && (hasKind(role) || !isGenerated);
  if (notes.length > 0 && !hasRecord) return (await import('./released.ts')).openReleased(setup, definition);
  return { definition, role, target: targetFolder(setup), isGenerated, isDrafted: hasNote(notes, DRAFTED), record };
}

const keepsDraft = ({ isDrafted }: OpenedRole, role: StoredRole): boolean => isDrafted && !(role as RoleValue).drafted;

/** The lines that we would write for `role`. A draft that stays only holds its place among them. */
async function linesFor(opened: OpenedRole, role: StoredRole, target: string): Promise<OurLine[]> {
  if (!opened.isGenerated || !hasKind(role)) return addedLines(role, target);
  if (keepsDraft(opened, role))
    return (await roleText({ ...role, drafted: { description: '', instructions: DRAFT } }, target)).lines;
  const { description, lines } = await roleText(role, target);
  return [{ id: DESCRIPTION, gap: '', text: description }, ...lines];
}

/**
 * The record, with what the lines `given` by the role's present answers add to it. None of them needs to match.
 * One that does is ours, even where a rebase has brought it without its sum.
 */
function completedRecord({ definition, record: stored, countsAsDeleted }: OpenedRole, given: OurLine[]): LineRecord {
  const record = new Map(stored);
  const present = sumsIn(definition);
  const unknown = unknownAmong(present, stored);
  const isStanding = (id: string) => present.includes(record.get(id)?.[0] ?? '');

  for (const { id, text } of given) {
    if (id === DRAFT || isStanding(id) || record.get(id)?.length === 0) continue;
    const sums = sumsOf(text);
    if (unknown.includes(sums[0] ?? '') || countsAsDeleted?.(id)) record.set(id, sums);
  }

  // A line that the templates have gained does not bring back a section that the user deleted.
  const openers = given.filter(({ gap }) => gap !== '');
  for (const [index, opener] of openers.entries()) {
    const next = openers[index + 1];
    const section = given.slice(given.indexOf(opener), next && given.indexOf(next));
    if (!record.has(opener.id) || section.some(({ id }) => isStanding(id))) continue;
    for (const { id, text } of section) if (!record.has(id)) record.set(id, sumsOf(text));
  }
  return record;
}

/** The lines that should go, but that they have reworded: a line of theirs stands where ours stood. */
function rewordedLines(definition: Definition, record: LineRecord, given: OurLine[], wanted: OurLine[]): OurLine[] {
  const present = sumsIn(definition);
  const theirs = unknownAmong(present, record);
  return given.filter(({ id }, at) => {
    if (wanted.some((line) => line.id === id) || present.includes(record.get(id)?.[0] ?? '')) return false;
    const above = present.lastIndexOf(record.get(given[at - 1]?.id ?? '')?.at(-1) ?? '');
    return record.has(id) && above >= 0 && theirs.includes(present[above + 1] ?? '');
  });
}

/** Makes our description and our lines of the instructions those that `next` gives. */
async function withOurLines(opened: OpenedRole, text: string, next: StoredRole, target: string) {
  const { definition } = opened;
  const [file, present] = [sourceOf(definition), sumsIn(definition)];
  const given = await linesFor(opened, opened.role, opened.target);
  const wanted = await linesFor(opened, next, target);
  if (opened.record.size + wanted.length === 0) return { text, record: opened.record, clashes: [] };

  const record = completedRecord(opened, given);
  const clashes = rewordedLines(definition, record, given, wanted).map(
    (line): Clash => ({ line: line.text.trim(), isRemoval: true }),
  );

  const [oldSum = lineSum('')] = record.get(DESCRIPTION) ?? [];
  const fresh = wanted.find(({ id }) => id === DESCRIPTION)?.text;
  const isNew = fresh !== undefined && lineSum(fresh) !== oldSum && fresh !== descriptionOf(definition);
  const isOurs = lineSum(descriptionOf(definition)) === oldSum;
  if (isNew && !isOurs) clashes.push({ line: `description = ${quoted(fresh)}` });
  const described = withLabels(text, { description: isNew && isOurs ? fresh : undefined }, file);
  record.delete(DESCRIPTION);

  // A new draft goes in whatever they have done to the old one.
  const isRedrafted = hasKind(next) && next.drafted !== undefined;
  if (isRedrafted) record.set(DRAFT, record.get(DRAFT)?.filter((sum) => present.includes(sum)) ?? []);
  const lines = wanted.filter(({ id }) => id !== DESCRIPTION);
  const merged = withInstructions(described, record, lines, isRedrafted ? [] : [DRAFT], file);
  if (opened.isGenerated && hasKind(next)) merged.record.set(DESCRIPTION, [fresh ? lineSum(fresh) : oldSum]);
  return { ...merged, clashes: [...clashes, ...merged.withheld.map(({ text: line }) => ({ line: line.trim() }))] };
}

/** Changes only the keys, lines and notes that the new answers bear on. */
async function spliced(opened: OpenedRole, next: StoredRole, target: string): Promise<Revised> {
  const { definition, role } = opened;
  const file = sourceOf(definition);
  // A declared role may have its name from its table alone.
  const isRenamed = next.name !== role.name && (definition.declaredAs === undefined || 'name' in definition.settings);
  const withKeys = withSettings(definition.text, definition.settings, role, next, file);
  const named = withLabels(withKeys, { name: isRenamed ? next.name : undefined }, file);
  const { text, record, clashes } = await withOurLines(opened, named, next, target);

  const oldNotes = notesIn(definition.text);
  const answers = [...notesOf(next), ...(opened.isDrafted || (next as RoleValue).drafted ? [DRAFTED] : [])];
  const withRecord = (values: string[]) => {
    const notes = [...values.map((value): Note => [LINES, value]), ...answers];
    return withNotes(text, keysToRewrite(oldNotes, readRole(definition), notes), notes);
  };

  // The record alone is no reason to touch a file, unless the file lacks what we know.
  const stored = valuesAt(oldNotes, LINES);
  const isStored = stored.join() === spellRecord(opened.record);
  if (isStored && clashes.length === 0 && withRecord(stored) === definition.text) return { text, clashes };
  return { text: withRecord(record.size > 0 ? [spellRecord(record)] : []), clashes };
}

/** A merge can put one branch's stamp over lines of both. The guard obeys the notes, so those are not left to a sum. */
const saysTheSame = (old: string, fresh: string): boolean =>
  isUnedited(old) && stampOf(old) === stampOf(fresh) && isDeepStrictEqual(notesIn(old), notesIn(fresh));

const inShapeOf = (old: string, text: string): string =>
  (old.startsWith('\uFEFF') ? '\uFEFF' : '') + withEnding(text, lineEnding(old));

/**
 * The role's file with the answers of `next`, for the `target` folder.
 * `isUntouched` says that nobody has edited it, which its stamp cannot tell in version 1 or after a merge.
 */
export async function reviseRole(
  opened: OpenedRole,
  next: StoredRole,
  target: string,
  isUntouched: boolean,
): Promise<Revised> {
  const old = opened.definition.text;
  if (!opened.isGenerated || !hasKind(next)) return spliced(opened, next, target);
  if ((isUntouched || isUnedited(old)) && !keepsDraft(opened, next)) {
    const fresh = await renderRole(next, target);
    const text = saysTheSame(old, fresh) ? old : inShapeOf(old, isUntouched ? fresh : unvouched(fresh));
    return { text, clashes: [] };
  }

  // An edited role keeps a stamp that does not match, even where we would now write the same.
  const { text, clashes } = await spliced(opened, next, target);
  if (isUntouched) return { clashes, text: stamped(text, ROLE_FORMAT) };
  return { clashes, text: stampVersion(old) === ROLE_FORMAT ? text : unvouched(text) };
}
