import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import { foldersDown } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { readIfPossible } from '../disk/files.ts';
import { type Mirror, writeWithFolders } from './mirror.ts';

/** Marks the top of the copy in place of `.git`, so that Codex has no reason to run git. */
export const ROOT_MARKER = '.project-root';

/** The folders that Codex reads on its way down. The personal scope is tried in an empty project. */
export const projectFolders = ({ place }: Setup, mirror: Mirror): string[] =>
  place.scope === 'project'
    ? foldersDown(place.root, place.here).map((folder) => mirror.placeOf(folder))
    : [join(mirror.folder, 'empty')];

/** Copies the text that the parent reads: instruction files and each SKILL.md, but nothing that a skill brings along. */
export function copyContext(setup: Setup, mirror: Mirror): void {
  const { files, place } = setup;
  const folders = projectFolders(setup, mirror);
  for (const folder of [mirror.placeOf(place.home), ...folders]) mkdirSync(folder, { recursive: true });
  writeWithFolders(join(folders[0] as string, ROOT_MARKER), '');

  const instructions = [place.codexHome, ...(place.scope === 'project' ? foldersDown(place.root, place.here) : [])]
    .flatMap((folder) => instructionFiles(setup, folder))
    // A repo chooses its fallback names, and could name a config.
    .filter((file) => /\.(?:md|txt)$/i.test(file));
  for (const file of instructions) writeWithFolders(mirror.placeOf(file), readIfPossible(files, file) ?? '');
  for (const { file, text, fault } of readSkills(files, place)) {
    if (fault?.rule !== 'link') writeWithFolders(mirror.placeOf(file), text);
  }
}
