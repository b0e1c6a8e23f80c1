import { dirname, join } from 'node:path';
import { sourceOf } from '../codex/roles.ts';
import { isTarget } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { findRegion, removeRegion } from '../edit/regions.ts';
import { withoutSettings } from '../edit/settings.ts';
import { hasStamp, isUnedited } from '../edit/stamp.ts';
import { showPath } from '../text/paths.ts';
import { configFileOf } from './config.ts';
import { findBlocks, findOurSkills } from './footprint.ts';
import { removeGuardEntry } from './guard.ts';
import { guardFileOf } from './guard-state.ts';
import type { Planning } from './plan.ts';
import { requireReadableConfigs } from './preconditions.ts';
import { refreshRegions } from './regions.ts';
import { removeDefinitions } from './role-files.ts';
import { namedDefinitions, summaryOf } from './role-names.ts';
import { kindOf, type RoleSummary } from './role-notes.ts';
import { HANDOFF_FILE, SCRIPT_FILE } from './skill.ts';

export function planRemove(planning: Planning, names: string[]): RoleSummary[] {
  requireReadableConfigs(planning.setup);
  const definitions = namedDefinitions(planning.setup, names);
  removeDefinitions(planning, definitions);
  refreshRegions(planning);
  return definitions.map(summaryOf);
}

/** What somebody has edited holds their words, and goes only with their consent. */
function mayRemove({ consents, notices }: Planning, what: string, isEdited: boolean): boolean {
  if (!isEdited || consents.allows(`${what} has been edited by hand. Remove it too?`)) return true;
  notices.add(`${what} has been edited by hand, so it is kept. Use --force to remove it too.`);
  return false;
}

/** A file of ours that the user has made into a link is theirs now, so it is emptied, not deleted. */
function writeOrRemove({ draft }: Planning, file: string, text: string | undefined): void {
  if (text === undefined && draft.locate(file).link === undefined) draft.remove(file);
  else draft.write(file, text ?? '');
}

function removeStamped(planning: Planning, file: string): boolean {
  const text = readIfPossible(planning.draft, file);
  if (text === undefined) return false;
  const isEdited = !isUnedited(text) || (file.endsWith('.md') && findRegion(text, file)?.isEdited === true);
  const goes = hasStamp(text) && mayRemove(planning, showPath(file), isEdited);
  if (goes) planning.draft.remove(file);
  return goes;
}

export function planRemoveAll(planning: Planning): RoleSummary[] {
  const { setup, draft } = planning;
  requireReadableConfigs(planning.setup);
  const ours = setup.definitions.filter((role) => isTarget(setup, role.layer) && kindOf(role) && hasStamp(role.text));
  const going = ours.filter((role) => mayRemove(planning, showPath(sourceOf(role)), !isUnedited(role.text)));
  removeDefinitions(planning, going);

  for (const { file } of findOurSkills(setup)) {
    // A skill that stays needs its script and its reference.
    if (!removeStamped(planning, file)) continue;
    for (const part of [HANDOFF_FILE, SCRIPT_FILE]) removeStamped(planning, join(dirname(file), part));
  }
  let keepsBlock = false;
  for (const { file, text, region } of findBlocks(setup)) {
    const isWholeFile = region.start === 0 && region.end === text.length;
    if (mayRemove(planning, `The block at ${showPath(file)}:${region.line}`, region.isEdited)) {
      writeOrRemove(planning, file, isWholeFile ? undefined : removeRegion(text, file));
    } else keepsBlock = true;
  }
  removeGuardEntry(planning);
  removeStamped(planning, guardFileOf(setup.place));

  const configFile = configFileOf(planning);
  const config = draft.read(configFile);
  if (config !== undefined) writeOrRemove(planning, configFile, withoutSettings(config, configFile));
  if (!keepsBlock) refreshRegions(planning);
  return going.map(summaryOf);
}
