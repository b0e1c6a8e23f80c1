import { dirname } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import type { Role } from '../codex/roles.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import { readSkills, type Skill, skillsFolder } from '../codex/skills.ts';
import { isFile, readIfPossible } from '../disk/files.ts';
import { findRegion, hasMarker, type Region } from '../edit/regions.ts';
import { hasStamp } from '../edit/stamp.ts';
import { kindOf } from '../roles/notes.ts';
import { isInside } from '../text/paths.ts';
import { guardFileOf } from './guard.ts';

export interface Marked {
  file: string;
  text: string;
  region: Region;
}

export function markedIn(setup: Setup, file: string): Marked[] {
  const text = readIfPossible(setup.files, file) ?? '';
  const region = findRegion(text, file);
  return region ? [{ file, text, region }] : [];
}

/** Our blocks in the target's instruction files, also in one that another now hides. */
export function findBlocks(setup: Setup): Marked[] {
  const files = new Map(
    instructionFiles(setup)
      .toReversed()
      .map((file) => [setup.files.locate(file).real, file]),
  );
  return [...files.values()].flatMap((file) => markedIn(setup, file));
}

export function findOurSkills({ files, place }: Setup): Skill[] {
  const folder = skillsFolder(place);
  return readSkills(files, place).filter(
    ({ file, text }) => isInside(folder, dirname(file)) && (hasStamp(text) || hasMarker(text)),
  );
}

export function hasOurFiles(setup: Setup): boolean {
  return (
    setup.definitions.some((definition) => isTarget(setup, definition.layer) && kindOf(definition)) ||
    isFile(setup.files, guardFileOf(setup.place)) ||
    findBlocks(setup).length > 0 ||
    findOurSkills(setup).length > 0 ||
    (readIfPossible(setup.files, configFileOf(setup.place)) ?? '').includes('# create-codex-agents set ')
  );
}

/** The roles that the target's files may name. A committed file never names a personal role, nor one of a subfolder. */
export function sharedRoles({ definitions, place }: Setup): Role[] {
  const isShared = ({ scope, folder }: Role['layer']) =>
    scope === place.scope && (scope === 'personal' || isInside(dirname(folder), place.target));
  const roles = definitions.filter((role): role is Role => role.faults.length === 0 && isShared(role.layer));
  return [...new Map(roles.map((role) => [role.name, role])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
