import { basename, dirname } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { requireReadableConfigs, type Setup, targetDefinitions } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { readIfPossible } from '../disk/files.ts';
import { applySplices } from '../edit/lines.ts';
import { withoutRegions } from '../edit/regions.ts';
import { isUnedited, stampVersion } from '../edit/stamp.ts';
import { editToml } from '../edit/toml.ts';
import { outlineToml } from '../edit/toml-outline.ts';
import { Failure } from '../errors.ts';
import type { StoredRole } from '../roles/answers.ts';
import { targetFolder } from '../roles/checks.ts';
import { editedRole, type RoleEdit } from '../roles/edit.ts';
import { intendedName, namedDefinitions, ownFileOf } from '../roles/names.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { summarise } from '../roles/read.ts';
import { type Clash, type OpenedRole, openRole, reviseRole } from '../roles/revise.ts';
import { codeSpan, tomlKey } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { count, shorten, someOf } from '../text/words.ts';
import { installGuard } from './guard.ts';
import { hasOurPin } from './old-pins.ts';
import { type Planning, soFar } from './plan.ts';
import { refreshRegions } from './regions.ts';
import { freeRoleFile } from './role-files.ts';

const MOST_CLASHES_SHOWN = 3;

export const isEditable = (definition: Definition): boolean =>
  ownFileOf(definition) !== undefined &&
  !definition.faults.some(({ rule }) => rule === 'syntax' || rule === 'duplicate');

export function notEditable(definition: Definition): Failure {
  const why = definition.faults[0]?.reason ?? 'It is a table with no `config_file`.';
  return new Failure(
    `${intendedName(definition)} has no role file that can be edited. ${showPath(sourceOf(definition))}: ${why}`,
  );
}

/** The definition of this name that Codex loads, or would once it is mended. */
export function openNamedRole(setup: Setup, name: string): Promise<OpenedRole> {
  requireReadableConfigs(setup);
  const definitions = namedDefinitions(setup, [name]);
  const definition =
    definitions.find(({ faults }) => faults.length === 0) ??
    definitions.find(isEditable) ??
    (definitions[0] as Definition);
  if (!isEditable(definition)) throw notEditable(definition);
  return openRole(setup, definition);
}

export function clashNotice(file: string, clashes: Clash[]): string {
  const shown = clashes
    .slice(0, MOST_CLASHES_SHOWN)
    .map(({ line, isRemoval }) => `${isRemoval ? 'nothing in place of ' : ''}"${shorten(line, 160)}"`);
  const more = clashes.length > shown.length ? `, and ${clashes.length - shown.length} more` : '';
  const changed = `In ${showPath(file)} you have changed or deleted ${count(clashes.length, 'line')}`;
  return `${changed} that this would change too. Your version stays. Ours: ${shown.join('; ')}${more}`;
}

/** A stamp of version 1 does not cover the model and the effort, so they must be ours too, or both be replaced. */
function leavesNoPinOfTheirs(planning: Planning, { definition, role }: OpenedRole, next: StoredRole): boolean {
  if (stampVersion(definition.text) !== 1) return true;
  const isMoving = next.model !== role.model;
  return (isMoving && next.effort !== role.effort) || hasOurPin(planning, definition, isMoving);
}

/** Which lines of the role are ours, and whether it holds nothing of the user's once it has the answers of `next`. */
async function ownership(planning: Planning, opened: OpenedRole, next: StoredRole) {
  const { definition, record } = opened;
  if (isUnedited(definition.text)) return { record, isUntouched: leavesNoPinOfTheirs(planning, opened, next) };
  if (record.size === 0) return { record, isUntouched: false };
  return (await import('../roles/merged.ts')).afterMerges(planning.setup, definition, record);
}

/** Gives the role's file the answers of `next`. False where that changes nothing. */
export async function writeRevision(planning: Planning, opened: OpenedRole, next: StoredRole): Promise<boolean> {
  const { definition } = opened;
  const { record, isUntouched } = await ownership(planning, opened, next);
  const { text, clashes } = await reviseRole({ ...opened, record }, next, targetFolder(planning.setup), isUntouched);
  if (clashes.length > 0) planning.notices.add(clashNotice(sourceOf(definition), clashes));
  if (text !== definition.text) planning.draft.write(sourceOf(definition), text);
  return text !== definition.text;
}

const UP_TO_ROLE_KEY = /(?:\[*\s*["']?agents["']?\s*\.)?\s*/;
const ROLE_KEY = new RegExp(String.raw`^(${UP_TO_ROLE_KEY.source})("[^"]*"|'[^']*'|[\w-]+)`);

/** Respells the key of `[agents.NAME]` in each header, or of `NAME = { … }`. */
function renameTable({ draft }: Planning, { layer: { file } }: Definition, old: string, name: string): void {
  const text = draft.read(file) ?? '';
  const outline = outlineToml(text);
  if (outline.at(['agents', old])?.type === 'pair') {
    draft.write(file, editToml(text, [{ action: 'rename', path: ['agents', old], to: name }], file));
    return;
  }
  const splices = outline.under(['agents', old]).flatMap(({ range: [start, end] }) => {
    const [, before, key] = ROLE_KEY.exec(text.slice(start, end)) ?? [];
    const at = start + (before?.length ?? 0);
    return key ? { start: at, end: at + key.length, text: tomlKey(name) } : [];
  });
  draft.write(file, applySplices(text, splices));
}

/** The instruction files, skills and roles that name a role outside our marked text. A bare name may be a word. */
function filesNaming({ setup }: Planning, name: string): string[] {
  const files = [
    ...instructionFiles(setup),
    ...readSkills(setup.files, setup.place).map(({ file }) => file),
    ...targetDefinitions(setup).flatMap(({ file }) => file ?? []),
  ];
  const mentions = [codeSpan(name), ...(/[_-]/.test(name) ? [name] : [])];
  return [...new Set(files)].filter((file) => {
    const theirs = withoutRegions(readIfPossible(setup.files, file) ?? '');
    return mentions.some((mention) => theirs.includes(mention));
  });
}

/** The file follows the name where it was named after the role, and nothing points at it. Gives the role's file. */
function rename(planning: Planning, { definition, role }: OpenedRole, name: string): string {
  const { draft, notices } = planning;
  const file = sourceOf(definition);
  if (definition.declaredAs === role.name) renameTable(planning, definition, role.name, name);
  const naming = filesNaming(planning, role.name).filter((other) => other !== file);
  if (naming.length > 0)
    notices.add(`Your own text in ${someOf(naming.map((other) => showPath(other)))} still names ${role.name}.`);
  const { link, mode } = draft.locate(file);
  if (definition.declaredAs !== undefined || link !== undefined || basename(file) !== `${role.name}.toml`) return file;
  // Some file systems would take the two names for one file.
  if (name.toLowerCase() === role.name.toLowerCase()) return file;
  const moved = freeRoleFile(planning, name, dirname(file));
  draft.write(moved, draft.read(file) ?? '', { mode });
  draft.remove(file);
  return moved;
}

export async function planEdit(planning: Planning, name: string, edit: RoleEdit): Promise<RoleSummary[]> {
  const { setup, codex, notices } = planning;
  const opened = await openNamedRole(setup, name);
  const { role, reason, ...said } = await editedRole(setup, codex.catalog, opened, edit);
  for (const notice of said.notices) notices.add(notice);
  const hasChanged = await writeRevision(planning, opened, role);
  const file = role.name === name ? sourceOf(opened.definition) : rename(planning, opened, role.name);
  const isLoaded = ({ roles }: Setup, own: string) => roles.some((other) => other.name === own);
  if (isLoaded(setup, name) && !isLoaded(soFar(planning), role.name))
    throw new Failure(
      `Codex would no longer load ${name} after this edit, so nothing was written. Change ${showPath(file)} by hand.`,
    );
  if (edit.guard || edit.installsGuard) await installGuard(planning);
  refreshRegions(planning, { skill: !edit.leavesSkill, agentsMd: !edit.leavesAgentsMd });
  return hasChanged ? [{ ...summarise(role, setup.place.scope, file), reason }] : [];
}
