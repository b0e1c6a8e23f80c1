import { basename, dirname, join } from 'node:path';
import { instructionFiles, OVERRIDE } from '../codex/instructions.ts';
import {
  configFileOf,
  type Place,
  sharedSkillsFolder,
  skillsFolderOf,
  usesDefaultHome,
  withTarget,
} from '../codex/place.ts';
import type { Role } from '../codex/roles.ts';
import { isTarget, readSetup, type Setup, targetDefinitions } from '../codex/setup.ts';
import { readSkills, type Skill } from '../codex/skills.ts';
import { Disk, identityOf, isFile, listIfPossible, readIfPossible } from '../disk/files.ts';
import { textLinkAt } from '../disk/text-links.ts';
import { findRegion, hasMarker, type Region } from '../edit/regions.ts';
import { hasStamp, stampVersion } from '../edit/stamp.ts';
import { intendedName } from '../roles/names.ts';
import { codeSpan } from '../text/encode.ts';
import { isInside } from '../text/paths.ts';
import { hasKeyNotes } from './config-notes.ts';
import { guardFileOf } from './guard.ts';

/** The further files of our skill, from its folder. */
export const HANDOFF_FILE = join('references', 'handoff-schema.md');
export const SCRIPT_FILE = join('scripts', 'verify-changed-files.sh');

export const skillFilesIn = (folder: string): string[] =>
  ['SKILL.md', HANDOFF_FILE, SCRIPT_FILE].map((file) => join(folder, file));

/** They differ because Codex injects neither of two skills that share a name. */
export function defaultSkillName(place: Place): string {
  if (place.scope === 'project') return 'feature-delivery';
  return usesDefaultHome(place) ? 'personal-feature-delivery' : 'home-feature-delivery';
}

/** The block in AGENTS.md, or the roster in the skill. */
export type RegionKind = 'block' | 'roster';

export interface Marked {
  kind: RegionKind;
  file: string;
  text: string;
  region: Region;
}

export function markedIn(setup: Setup, file: string): Marked[] {
  const text = readIfPossible(setup.files, file) ?? '';
  const region = findRegion(text, file);
  return region ? [{ kind: basename(file) === 'SKILL.md' ? 'roster' : 'block', file, text, region }] : [];
}

/** Our blocks in the target's instruction files, also in one that another now hides. */
export function findBlocks(setup: Setup): Marked[] {
  const files = new Map(
    instructionFiles(setup)
      .toReversed()
      .map((file) => [identityOf(setup.files, file), file]),
  );
  return [...files.values()].flatMap((file) => markedIn(setup, file));
}

const hasOurRoles = (setup: Setup): boolean =>
  setup.definitions.some(({ layer, text }) => isTarget(setup, layer) && hasStamp(text));

function blockNames({ files }: Setup, codexHome: string, { name }: Skill): boolean {
  const texts = ['AGENTS.md', OVERRIDE].map((file) => readIfPossible(files, join(codexHome, file)) ?? '');
  return texts.some((text) => hasMarker(text) && text.includes(codeSpan(name)));
}

/** Release 0.1.0 put the skill of every Codex home into the folder that they all read. */
function ownsSharedSkill(setup: Setup, skill: Skill): boolean {
  const { place } = setup;
  const isNamedHere = blockNames(setup, place.codexHome, skill);
  if (!usesDefaultHome(place)) return isNamedHere && !blockNames(setup, join(place.home, '.codex'), skill);
  const isOld = ({ text }: { text: string }) => stampVersion(text) === 1;
  return isNamedHere || !isOld(skill) || targetDefinitions(setup).some(isOld);
}

export function findOurSkills(setup: Setup): Skill[] {
  const { files, place } = setup;
  const isTargets = (skill: Skill) =>
    place.scope === 'personal' && isInside(sharedSkillsFolder(place), skill.file)
      ? ownsSharedSkill(setup, skill)
      : isInside(skillsFolderOf(place), skill.file);
  return readSkills(files, place).filter(
    (skill) => (hasStamp(skill.text) || hasMarker(skill.text)) && isTargets(skill),
  );
}

export const findRosters = (setup: Setup): Marked[] =>
  findOurSkills(setup).flatMap(({ file }) => markedIn(setup, file));

export function hasOurFiles(setup: Setup): boolean {
  return (
    hasOurRoles(setup) ||
    isFile(setup.files, guardFileOf(setup.place)) ||
    findBlocks(setup).length > 0 ||
    findOurSkills(setup).length > 0 ||
    hasKeyNotes(readIfPossible(setup.files, configFileOf(setup.place)) ?? '')
  );
}

/** The links that git has checked out as text, among the target's files and folders. Codex reads only the name. */
export function findTextLinks(setup: Setup): { file: string; target: string }[] {
  const { files, place } = setup;
  const skills = skillsFolderOf(place);
  const paths = [
    ...instructionFiles(setup),
    place.codexFolder,
    ...['config.toml', 'hooks.json', 'hooks', 'agents'].map((name) => join(place.codexFolder, name)),
    guardFileOf(place),
    dirname(skills),
    skills,
    ...listIfPossible(files, skills).flatMap((name) => [join(skills, name), join(skills, name, 'SKILL.md')]),
  ];
  return [...new Set(paths)].flatMap((file) => {
    const target = textLinkAt(files, file);
    return target === undefined ? [] : [{ file, target }];
  });
}

/** The folder whose roles of these names `list` shows here, where that is one above the nearest set-up. */
export function placeOfRoles(nearest: Place, names: string[]): Place {
  if (nearest.target === nearest.root) return nearest;
  const { definitions } = readSetup(new Disk(), nearest);
  const owners = names.map((name) => definitions.findLast((role) => intendedName(role) === name)?.layer);
  const [owner] = owners;
  const isOneFolder = owner?.scope === 'project' && owners.every((layer) => layer === owner);
  return isOneFolder ? withTarget(nearest, dirname(owner.folder)) : nearest;
}

/** The roles that the target's files may name. A committed file never names a personal role, nor one of a subfolder. */
export function sharedRoles({ definitions, place }: Setup): Role[] {
  const isShared = ({ scope, folder }: Role['layer']) =>
    scope === place.scope && (scope === 'personal' || isInside(dirname(folder), place.target));
  const roles = definitions.filter((role): role is Role => role.faults.length === 0 && isShared(role.layer));
  return [...new Map(roles.map((role) => [role.name, role])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
