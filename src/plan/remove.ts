import { dirname, join } from 'node:path';
import { instructionFiles, isLinkedTo } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { requireReadableConfigs, targetConfig, targetDefinitions } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { valueAt } from '../disk/toml.ts';
import { removeRegion } from '../edit/regions.ts';
import { addRules, readRules, withoutRuleMark } from '../edit/rules.ts';
import { hasStamp, isUnedited, stampVersion } from '../edit/stamp.ts';
import { withoutOurKeys } from '../footprint/config-notes.ts';
import { findBlocks, findOurSkills, HANDOFF_FILE, markedIn, SCRIPT_FILE } from '../footprint/index.ts';
import { intendedName, namedDefinitions } from '../roles/names.ts';
import { kindOf, type RoleSummary } from '../roles/notes.ts';
import { summaryOf } from '../roles/read.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import { fitDocLimit } from './doc-limit.ts';
import { removeGuard } from './guard-upkeep.ts';
import { hasOurPin } from './old-pins.ts';
import { mayRemove, type Planning } from './plan.ts';
import { unprotect } from './protect.ts';
import { alsoReadIn, alsoReadSentence } from './region-text.ts';
import { isHandEdited, refreshRegions } from './regions.ts';
import { removeDefinitions } from './role-files.ts';

export const PARTS = ['guard', 'skill', 'agents-md'] as const;
export type SetupPart = (typeof PARTS)[number];

/** Whether a role is as we wrote it. A stamp of version 1 does not cover the model and the effort. */
const isUntouchedRole = (planning: Planning, role: Definition): boolean =>
  isUnedited(role.text) && (stampVersion(role.text) !== 1 || hasOurPin(planning, role));

function removeStamped(planning: Planning, file: string): boolean {
  const { setup, draft } = planning;
  const text = readIfPossible(draft, file);
  if (text === undefined) return false;
  const hasEditedRoster = file.endsWith('SKILL.md') && markedIn(setup, file).some((own) => isHandEdited(setup, own));
  // A skill whose stamp was taken out is still ours by its roster.
  const isOurs = hasStamp(text) || file.endsWith('SKILL.md');
  const goes = isOurs && mayRemove(planning, showPath(file), !isUnedited(text) || hasEditedRoster);
  if (goes) draft.remove(file);
  return goes;
}

function removeSkill(planning: Planning): void {
  for (const { file } of findOurSkills(planning.setup)) {
    // A skill that stays needs its script and its reference.
    if (!removeStamped(planning, file)) continue;
    for (const part of [HANDOFF_FILE, SCRIPT_FILE]) removeStamped(planning, join(dirname(file), part));
  }
}

/** False where a block stays. */
function removeBlock(planning: Planning): boolean {
  const { setup, draft } = planning;
  const kept = findBlocks(setup).filter((block) => {
    const { file, text, region } = block;
    if (!mayRemove(planning, `The block at ${showPath(file)}:${region.line}`, isHandEdited(setup, block))) return true;
    const bare = removeRegion(text, file);
    // A file that stays for its rules goes on hiding what the block pointed at.
    const pointers = readRules(bare, file).length > 0 ? alsoReadIn(region.body).map(alsoReadSentence) : [];
    const rest = addRules(bare, file, pointers, { replaceable: undefined, where: 'end' });
    // An editor may have given the file a BOM since we made it.
    draft.writeOrRemove(
      file,
      /^\uFEFF?$/.test(rest) && !region.keepsFile && !isLinkedTo(setup, file) ? undefined : rest,
    );
    return false;
  });
  return kept.length === 0;
}

/** Naming a role is consent to delete it, but its owner may have forgotten what they wrote there. */
function noteLostWords(planning: Planning, definitions: Definition[]): void {
  const isGone = ({ file }: Definition) => file !== undefined && planning.draft.locate(file).type === 'missing';
  const byHand = definitions.filter((role) => isGone(role) && !isUntouchedRole(planning, role));
  const files = byHand.map((role) => showPath(sourceOf(role)));
  if (files.length > 0) planning.notices.add(`What was written by hand in ${someOf(files)} is deleted too.`);
}

/** Takes out the named roles and parts, and what we wrote about them. */
export function planRemove(planning: Planning, names: string[], parts: readonly SetupPart[] = []): RoleSummary[] {
  requireReadableConfigs(planning.setup);
  const definitions = namedDefinitions(planning.setup, names);
  removeDefinitions(planning, definitions);
  noteLostWords(planning, definitions);
  if (parts.includes('guard')) removeGuard(planning);
  if (parts.includes('skill')) removeSkill(planning);
  if (parts.includes('agents-md')) removeBlock(planning);
  if (names.length > 0 || parts.includes('skill')) refreshRegions(planning);
  else fitDocLimit(planning);
  return definitions.map(summaryOf);
}

export function planRemoveAll(planning: Planning): RoleSummary[] {
  const { setup, draft } = planning;
  requireReadableConfigs(setup);
  const ours = targetDefinitions(setup).filter((role) => kindOf(role) && hasStamp(role.text));
  // We write no `[agents.NAME]` table, and one would go with its role.
  const hasTable = (role: Definition) =>
    role.declaredAs !== undefined || valueAt(targetConfig(setup), 'agents', intendedName(role)) !== undefined;
  const going = ours.filter((role) =>
    hasTable(role)
      ? mayRemove(planning, `The role ${intendedName(role)}, which the config has a table for,`, true)
      : mayRemove(planning, showPath(sourceOf(role)), !isUntouchedRole(planning, role)),
  );
  removeDefinitions(planning, going);
  removeSkill(planning);
  if (removeBlock(planning)) refreshRegions(planning);
  for (const file of instructionFiles(setup)) {
    const text = readIfPossible(draft, file);
    if (text !== undefined) draft.write(file, withoutRuleMark(text, file));
  }
  removeGuard(planning);
  unprotect(planning);

  const configFile = configFileOf(setup.place);
  const config = draft.read(configFile);
  if (config !== undefined) draft.writeOrRemove(configFile, withoutOurKeys(config, configFile));
  return going.map(summaryOf);
}
