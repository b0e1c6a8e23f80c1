// The files of a set-up that are in a git conflict, or cannot be read. Neither kind is an empty file.

import { basename, dirname, join } from 'node:path';
import { isLeftOut, readGitIndex } from '../codex/git-index.ts';
import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf, skillsFolderOf } from '../codex/place.ts';
import { type Setup, targetDefinitions } from '../codex/setup.ts';
import { listIfPossible, MAX_FILE_BYTES, readIfPossible, readLossily } from '../disk/files.ts';
import { isToml } from '../disk/toml.ts';
import { conflictLine } from '../edit/conflicts.ts';
import { hasStamp, isUnedited } from '../edit/stamp.ts';
import { attempt, FileProblem, quietly } from '../errors.ts';
import { PROGRAM } from '../text/command.ts';
import { codeSpan } from '../text/encode.ts';
import { isInside } from '../text/paths.ts';
import { GUARD_SCRIPT_NAME, guardFileOf, hooksFileOf } from './guard.ts';
import { defaultSkillName, findOurSkills, skillFilesIn } from './index.ts';

export type FilePart = 'roles' | 'skill' | 'agents-md' | 'guard';

/** Why this file's text is not to be had. Nothing for a file that is simply not there. */
export function readProblem({ files, place }: Setup, file: string): FileProblem | undefined {
  if (isLeftOut(files, place.gitRoot, file))
    return new FileProblem(
      file,
      'This sparse checkout leaves it out.',
      'Add its folder with `git sparse-checkout add`.',
    );
  if ((files.locate(file).size ?? 0) > MAX_FILE_BYTES)
    return new FileProblem(file, 'It is over the limit of 8 MB.', 'Shorten it.');
  const text = attempt(() => files.read(file));
  return text instanceof FileProblem ? text : undefined;
}

/** Whether a file has one of these words, or may have. The bytes of UTF-16 and the like still show ASCII words. */
function mayMention({ files }: Setup, file: string, words: string[]): boolean | undefined {
  const text = readLossily(files, file)?.replaceAll('\0', '');
  return text === undefined ? undefined : words.some((word) => text.includes(word));
}

/** What a folder holds, and what a sparse checkout leaves out of it. */
function pathsIn({ files, place }: Setup, folder: string): string[] {
  const skipped = readGitIndex(files, place.gitRoot).skipped.filter((path) => isInside(folder, path));
  return [...listIfPossible(files, folder).map((name) => join(folder, name)), ...skipped];
}

export function unreadRoles(setup: Setup): FileProblem[] {
  const dropped = setup.definitions.flatMap(({ file, faults, layer }) => {
    const fault = layer.scope === setup.place.scope ? faults.find(({ rule }) => rule === 'syntax') : undefined;
    return file && fault ? new FileProblem(file, fault.reason, fault.remedy, fault.line) : [];
  });
  const unseen = pathsIn(setup, join(setup.place.codexFolder, 'agents')).filter(
    (file) => file.endsWith('.toml') && ['missing', 'denied'].includes(setup.files.locate(file).type),
  );
  return [...dropped, ...unseen.flatMap((file) => readProblem(setup, file) ?? [])];
}

/** Of the roles that a block or roster lists, those that may be the ones whose files cannot be read. */
export function unreadAmong<Role extends { name: string }>(setup: Setup, listed: Role[]): Role[] {
  return unreadRoles(setup).flatMap(({ file }) => {
    const namesake = listed.find(({ name }) => name === basename(file, '.toml'));
    return namesake ?? listed.filter(({ name }) => mayMention(setup, file, [`"${name}"`, `'${name}'`]) ?? true);
  });
}

/** The SKILL.md of each skill that cannot be read and is ours, by its bytes or else by its name. */
export function unreadSkills(setup: Setup): FileProblem[] {
  const skills = skillsFolderOf(setup.place);
  const usual = join(skills, defaultSkillName(setup.place));
  const folders = pathsIn(setup, skills).map((path) => (basename(path) === 'SKILL.md' ? dirname(path) : path));
  const isNamed = (folder: string) =>
    instructionFiles(setup).some((file) => mayMention(setup, file, [`${codeSpan(basename(folder))} skill`]));

  return [...new Set([usual, ...folders])].flatMap((folder) => {
    const problem = readProblem(setup, join(folder, 'SKILL.md'));
    const isOurs = problem && (mayMention(setup, problem.file, [PROGRAM]) ?? (folder === usual || isNamed(folder)));
    return isOurs ? problem : [];
  });
}

function hooksProblem(setup: Setup): FileProblem | undefined {
  const file = hooksFileOf(setup.place);
  const text = readIfPossible(setup.files, file);
  if (text === undefined || quietly(() => JSON.parse(text)) !== undefined) return readProblem(setup, file);
  return new FileProblem(file, 'This is not valid JSON.', 'Mend it.');
}

const ourSkillFiles = (setup: Setup): string[] =>
  findOurSkills(setup).flatMap(({ file }) => skillFilesIn(dirname(file)));

/** The files of one part that cannot be read, and that hold text of ours or may. */
export function unreadFilesOf(setup: Setup, part: FilePart): FileProblem[] {
  const problemsIn = (files: string[]) => files.flatMap((file) => readProblem(setup, file) ?? []);
  const problems = {
    roles: () => unreadRoles(setup),
    skill: () => [...unreadSkills(setup), ...problemsIn(ourSkillFiles(setup))],
    'agents-md': () => problemsIn([...new Set([...instructionFiles(setup), join(setup.place.target, 'AGENTS.md')])]),
    guard: () => [hooksProblem(setup) ?? [], ...problemsIn([guardFileOf(setup.place)])].flat(),
  }[part]();
  const isFolder = (file: string) => setup.files.locate(file).type === 'folder';
  return problems.filter(({ file }) => mayMention(setup, file, [PROGRAM, GUARD_SCRIPT_NAME]) ?? !isFolder(file));
}

/** A role's instructions may show what a conflict looks like. It then parses, and is hand-written or as we wrote it. */
const onlyQuotesMarkers = (file: string, text: string): boolean =>
  file.endsWith('.toml') && isToml(text) && (!hasStamp(text) || isUnedited(text));

export function conflictIn({ files, place }: Setup, file: string): FileProblem | undefined {
  const { type, real } = files.locate(file);
  if (type !== 'file') return undefined;

  const stages = readGitIndex(files, place.gitRoot).unmerged.get(real);
  // Git leaves no marker in such a file, and `git add` would quietly undo the deletion.
  if (stages && !(stages.includes('ours') && stages.includes('theirs'))) {
    const reason = 'This file still has a git conflict: one branch has deleted or renamed it.';
    return new FileProblem(file, reason, 'Settle that with `git rm` or `git add`.');
  }

  const text = readIfPossible(files, file) ?? '';
  const line = conflictLine(text, stages !== undefined);
  if (line === undefined || (!stages && onlyQuotesMarkers(file, text))) return undefined;
  return new FileProblem(file, 'This file still has a git conflict.', 'Settle it by hand.', line);
}

/** Each file of the target's set-up that is in a conflict. */
export function findConflicts(setup: Setup): FileProblem[] {
  const { files, place } = setup;
  const folders = [place.codexFolder, dirname(skillsFolderOf(place))];
  const unmerged = [...readGitIndex(files, place.gitRoot).unmerged.keys()];
  const candidates = [
    configFileOf(place),
    hooksFileOf(place),
    guardFileOf(place),
    ...targetDefinitions(setup).flatMap(({ file }) => file ?? []),
    ...ourSkillFiles(setup),
    ...instructionFiles(setup),
    ...unmerged.filter((file) => folders.some((folder) => isInside(folder, file))),
  ];
  return [...new Set(candidates)].flatMap((file) => conflictIn(setup, file) ?? []);
}
