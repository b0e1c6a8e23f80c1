import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { lineEnding, withEnding } from '../edit/lines.ts';
import { type Merged, shareKept } from '../edit/merge.ts';
import { isUnedited, stamped, stampOf, stampVersion, unvouched } from '../edit/stamp.ts';
import { FileProblem } from '../errors.ts';
import { quoted } from '../text/encode.ts';
import type { RoleValue, StoredRole } from './answers.ts';
import { targetFolder } from './checks.ts';
import { renderRole } from './file.ts';
import { DRAFTED, hasNote, keysToRewrite, type Note, notesIn, notesOf, REFUSED, refusedIn } from './notes.ts';
import { readRole } from './read.ts';
import { withInstructions, withLabels, withNotes, withSettings } from './splices.ts';
import { limitLines, type RoleText, roleText } from './text.ts';

// The one operation behind `edit`, `update` and `--from`: read a role's answers, change some, render again, and carry
// the user's lines across.

const NEWEST_FORMAT = 2;
/** A role whose stamp was taken out is still a generated one while it has this share of our lines. */
const MOSTLY_OURS = 0.5;

export interface OpenedRole {
  definition: Definition;
  role: StoredRole;
  /** Whether its text came from our templates. Into any other role we only put lines for the answers given. */
  isGenerated: boolean;
  /** Whether it is a generated role in format version 1. */
  isVersion1?: boolean;
  /** The text that those answers were written as, without anybody's edits. */
  base: Partial<RoleText> & Pick<RoleText, 'instructions'>;
}

type Revised = Pick<Merged, 'text' | 'clashes'>;

const hasKind = (role: StoredRole): role is RoleValue => role.kind !== undefined;

/** What we add to a hand-written role. An exception for the guard needs no line: their own text says what the role runs. */
function addedText(role: StoredRole, target: string): OpenedRole['base'] {
  const lines = [
    ...(role.purpose === undefined ? [] : [`Purpose: ${role.purpose}`]),
    ...limitLines({ ...role, allow: undefined }, target),
    ...(role.language === undefined ? [] : [`- Reply in ${role.language}.`]),
  ];
  return { instructions: lines.length > 0 ? `\nAlso:\n${lines.join('\n')}` : '' };
}

async function openGenerated(setup: Setup, definition: Definition, role: RoleValue, version: number) {
  const opened =
    version === 1
      ? await (await import('./version-1.ts')).openVersion1(setup, definition, role)
      : { role, base: await roleText(role, targetFolder(setup)) };
  return { definition, isGenerated: true, isVersion1: version === 1, ...opened };
}

/** Without a stamp, the text must tell whether we wrote it, and in which version. */
async function openUnstamped(setup: Setup, definition: Definition, role: RoleValue): Promise<OpenedRole | undefined> {
  const instructions = stringAt(definition.settings, INSTRUCTIONS_KEY) ?? '';
  // Every version of every template has this heading.
  if (!instructions.includes('How to work:')) return undefined;
  const share = ({ base }: OpenedRole) => shareKept(base.instructions, instructions);
  const newest = await openGenerated(setup, definition, role, NEWEST_FORMAT);
  const oldest = await openGenerated(setup, definition, role, 1);
  const best = share(oldest) > share(newest) ? oldest : newest;
  return share(best) >= MOSTLY_OURS ? best : undefined;
}

/** `setup` is the one that holds the role. */
export async function openRole(setup: Setup, definition: Definition): Promise<OpenedRole> {
  const role = readRole(definition);
  const version = stampVersion(definition.text);
  if (version !== undefined && version > NEWEST_FORMAT)
    throw new FileProblem(
      sourceOf(definition),
      'A newer create-codex-agents wrote this role.',
      'Use the newest release.',
    );
  const handWritten = { definition, role, isGenerated: false, base: addedText(role, targetFolder(setup)) };
  if (!hasKind(role)) return handWritten;
  if (version !== undefined) return openGenerated(setup, definition, role, version);
  return (await openUnstamped(setup, definition, role)) ?? handWritten;
}

/** Whether its text came from `--draft`. Version 1 did not note that, but a draft has a description of its own. */
function isDrafted({ definition: { text, settings }, base, isVersion1 }: OpenedRole): boolean {
  if (!isVersion1) return hasNote(notesIn(text), DRAFTED);
  return isUnedited(text) && stringAt(settings, 'description') !== base.description;
}

/** Changes only the keys, lines and notes that the new answers bear on. */
async function spliced(opened: OpenedRole, next: StoredRole, target: string): Promise<Revised> {
  const { definition, role, isGenerated, isVersion1, base } = opened;
  const file = sourceOf(definition);
  const fresh = isGenerated && hasKind(next) ? await roleText(next, target) : addedText(next, target);
  const description = fresh.description === base.description ? undefined : fresh.description;
  const isOurDescription = stringAt(definition.settings, 'description') === base.description;
  // A declared role may have its name from its table alone.
  const isRenamed = next.name !== role.name && (definition.declaredAs === undefined || 'name' in definition.settings);
  const labels = { name: isRenamed ? next.name : undefined, description: isOurDescription ? description : undefined };
  const withKeys = withLabels(withSettings(definition.text, definition.settings, role, next, file), labels, file);

  const oldNotes = notesIn(definition.text);
  const merged = withInstructions(withKeys, base.instructions, fresh.instructions, refusedIn(oldNotes), file);
  // The lines of version 1 never come back, and those of a hand-written role only when they are asked for.
  const refused = isGenerated && !isVersion1 ? merged.refused : [];
  const notes: Note[] = [
    ...notesOf(next),
    ...(isDrafted(opened) || (hasKind(next) && next.drafted) ? [DRAFTED] : []),
    ...(refused.length > 0 ? [[REFUSED, refused.join(' ')] as Note] : []),
  ];
  return {
    text: withNotes(merged.text, keysToRewrite(oldNotes, readRole(definition), notes), notes),
    clashes: [
      ...(description && !isOurDescription ? [{ line: `description = ${quoted(description)}` }] : []),
      ...merged.clashes,
    ],
  };
}

/** Whether two stamped texts say the same, however a formatter has laid them out. The guard obeys the notes, so those are not left to a sum. */
const saysTheSame = (a: string, b: string): boolean =>
  stampOf(a) === stampOf(b) && JSON.stringify(notesIn(a)) === JSON.stringify(notesIn(b));

const inShapeOf = (old: string, text: string): string =>
  (old.startsWith('\uFEFF') ? '\uFEFF' : '') + withEnding(text, lineEnding(old));

/**
 * The role's file with the answers of `next`, for the `target` folder.
 * `isUntouched` says that nobody has edited it, which a version 1 stamp alone cannot tell.
 */
export async function reviseRole(
  opened: OpenedRole,
  next: StoredRole,
  target: string,
  isUntouched: boolean,
): Promise<Revised> {
  if (!opened.isGenerated || !hasKind(next)) return spliced(opened, next, target);
  const old = opened.definition.text;
  const fresh = await renderRole(next, target);
  const keepsDraft = isDrafted(opened) && !next.drafted;
  if (isUnedited(old) && !keepsDraft) {
    const text = saysTheSame(old, fresh) ? old : inShapeOf(old, isUntouched ? fresh : unvouched(fresh));
    return { text, clashes: [] };
  }

  const merged = await spliced(opened, next, target);
  // A draft differs from the template by design, which is worth a word only once the role's job changes.
  const hasSameJob = next.purpose === opened.role.purpose && next.kind === opened.role.kind;
  const clashes = isUnedited(old) && hasSameJob ? [] : merged.clashes;
  // Text that equals what we would generate is no hand edit.
  if (isUntouched || saysTheSame(stamped(merged.text), fresh)) return { clashes, text: stamped(merged.text) };
  return { clashes, text: opened.isVersion1 ? unvouched(merged.text) : merged.text };
}
