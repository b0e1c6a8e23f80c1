import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { lineEnding, withEnding } from '../edit/lines.ts';
import type { Merged } from '../edit/merge.ts';
import { isUnedited, stamped, stampOf, stampVersion, unvouched } from '../edit/stamp.ts';
import { editToml } from '../edit/toml.ts';
import { FileProblem } from '../errors.ts';
import { quoted } from '../text/encode.ts';
import type { RoleValue, StoredRole } from './answers.ts';
import { targetFolder } from './checks.ts';
import { renderRole } from './file.ts';
import { DRAFTED, hasNote, type Note, notesIn, notesOf } from './notes.ts';
import { readRole } from './read.ts';
import { withInstructions, withNotes, withSettings } from './splices.ts';
import { limitLines, type RoleText, roleText } from './text.ts';

// The one operation behind `edit`, `update` and `--from`: read a role's answers, change some, render again, and carry
// the user's lines across.

const NEWEST_FORMAT = 2;

export interface OpenedRole {
  definition: Definition;
  role: StoredRole;
  /** Whether its text came from our templates. Into any other role we only put lines for the answers given. */
  isGenerated: boolean;
  /** The text that those answers were written as, without anybody's edits. */
  base: Partial<RoleText> & Pick<RoleText, 'instructions'>;
}

const hasKind = (role: StoredRole): role is RoleValue => role.kind !== undefined;

/** An exception for the guard needs no line: their own text says what the role runs. */
async function addedText(role: StoredRole, target: string): Promise<OpenedRole['base']> {
  const lines = [
    ...(role.purpose === undefined ? [] : [`Purpose: ${role.purpose}`]),
    ...(await limitLines({ ...role, allow: undefined }, target)),
    ...(role.language === undefined ? [] : [`- Reply in ${role.language}.`]),
  ];
  return { instructions: lines.length > 0 ? `\nAlso:\n${lines.join('\n')}` : '' };
}

/** `setup` is the one that holds the role. */
export async function openRole(setup: Setup, definition: Definition): Promise<OpenedRole> {
  const role = readRole(definition);
  const version = stampVersion(definition.text);
  const target = targetFolder(setup);
  if ((version ?? 0) > NEWEST_FORMAT)
    throw new FileProblem(
      sourceOf(definition),
      'A newer create-codex-agents wrote this role.',
      'Use the newest release.',
    );
  if (version === undefined || !hasKind(role))
    return { definition, role, isGenerated: false, base: await addedText(role, target) };
  const opened =
    version === 1
      ? (await import('./version-1.ts')).openVersion1(setup, definition, role)
      : { role, base: await roleText(role, target) };
  return { definition, isGenerated: true, ...opened };
}

function keysThatDiffer(old: Note[], next: Note[]): string[] {
  const spelled = (notes: Note[], key: string) => JSON.stringify(notes.filter(([own]) => own === key));
  return [...new Set([...old, ...next].map(([key]) => key))].filter((key) => spelled(old, key) !== spelled(next, key));
}

async function splice(
  { definition, role, isGenerated, base }: OpenedRole,
  next: StoredRole,
  target: string,
): Promise<Merged> {
  const file = sourceOf(definition);
  const fresh = isGenerated && hasKind(next) ? await roleText(next, target) : await addedText(next, target);
  const isOurDescription = stringAt(definition.settings, 'description') === base.description;
  const newDescription = fresh.description === base.description ? undefined : fresh.description;
  const labels = Object.entries({
    name: next.name === role.name ? undefined : next.name,
    description: isOurDescription ? newDescription : undefined,
  });
  const labelled = editToml(
    withSettings(definition.text, definition.settings, role, next, file),
    labels.flatMap(([key, value]) => (value === undefined ? [] : { action: 'set', path: [key], value: quoted(value) })),
    file,
  );
  const { text, clashes } = withInstructions(labelled, base.instructions, fresh.instructions, file);
  const keys = keysThatDiffer(notesOf(readRole(definition)), notesOf(next));
  return {
    text: withNotes(text, keys, notesOf(next)),
    clashes: [...(newDescription && !isOurDescription ? [`description = ${quoted(newDescription)}`] : []), ...clashes],
  };
}

/**
 * The role's file with the answers of `next`, for the `target` folder.
 * `isUntouched` says that nobody has edited it, which a version 1 stamp alone cannot tell.
 */
export async function reviseRole(
  opened: OpenedRole,
  next: StoredRole,
  target: string,
  isUntouched: boolean,
): Promise<Merged> {
  const { text: old, settings } = opened.definition;
  if (!opened.isGenerated || !hasKind(next)) return splice(opened, next, target);
  const fresh = await renderRole(next, target);
  // The same stamp means the same content, however a formatter has laid it out.
  if (isUnedited(old) && stampOf(old) === stampOf(fresh)) return { text: old, clashes: [] };
  const isVersion1 = stampVersion(old) === 1;
  // Version 1 did not note that a text was drafted.
  const wasDrafted = isVersion1
    ? isUnedited(old) && stringAt(settings, 'description') !== opened.base.description
    : hasNote(notesIn(old), DRAFTED);
  const inShape = (text: string) => (old.startsWith('\uFEFF') ? '\uFEFF' : '') + withEnding(text, lineEnding(old));
  if (isUnedited(old) && !wasDrafted) return { text: inShape(isUntouched ? fresh : unvouched(fresh)), clashes: [] };

  const spliced = await splice(opened, next, target);
  const isDrafted = wasDrafted || next.drafted !== undefined;
  const text =
    isDrafted && !hasNote(notesIn(old), DRAFTED)
      ? withNotes(spliced.text, [DRAFTED[0]], [...notesOf(next), DRAFTED])
      : spliced.text;
  // A draft differs from the template by design, which is worth a word only once the role's job changes.
  const hasSameJob = next.purpose === opened.role.purpose && next.kind === opened.role.kind;
  const clashes = isUnedited(old) && hasSameJob ? [] : spliced.clashes;
  // Text that equals what we would generate is no hand edit.
  if (isUntouched || stampOf(stamped(text)) === stampOf(fresh)) return { clashes, text: stamped(text) };
  return { clashes, text: isVersion1 ? unvouched(text) : text };
}
