import { dirname, join } from 'node:path';
import { configFileOf } from '../codex/place.ts';
import { sourceOf } from '../codex/roles.ts';
import { isTarget, requireReadableConfigs } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { findRegion, removeRegion } from '../edit/regions.ts';
import { hasStamp, isUnedited } from '../edit/stamp.ts';
import { withoutSettings } from '../footprint/config-notes.ts';
import { findBlocks, findOurSkills } from '../footprint/index.ts';
import { namedDefinitions } from '../roles/names.ts';
import { kindOf, type RoleSummary } from '../roles/notes.ts';
import { summaryOf } from '../roles/read.ts';
import { showPath } from '../text/paths.ts';
import { removeGuard } from './guard.ts';
import { mayRemove, type Planning } from './plan.ts';
import { unprotect } from './protect.ts';
import { refreshRegions } from './regions.ts';
import { removeDefinitions } from './role-files.ts';
import { HANDOFF_FILE, SCRIPT_FILE } from './skill.ts';

export function planRemove(planning: Planning, names: string[]): RoleSummary[] {
  requireReadableConfigs(planning.setup);
  const definitions = namedDefinitions(planning.setup, names);
  removeDefinitions(planning, definitions);
  refreshRegions(planning);
  return definitions.map(summaryOf);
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
    const isWholeFile = region.start === 0 && region.end === text.length && !region.keepsFile;
    if (mayRemove(planning, `The block at ${showPath(file)}:${region.line}`, region.isEdited)) {
      draft.writeOrRemove(file, isWholeFile ? undefined : removeRegion(text, file));
    } else keepsBlock = true;
  }
  removeGuard(planning);
  unprotect(planning);

  const configFile = configFileOf(planning.setup.place);
  const config = draft.read(configFile);
  if (config !== undefined) draft.writeOrRemove(configFile, withoutSettings(config, configFile));
  if (!keepsBlock) refreshRegions(planning);
  return going.map(summaryOf);
}
