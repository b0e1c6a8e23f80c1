import { basename, dirname, join } from 'node:path';
import { type Files, identityOf, isFile, listIfPossible, readIfPossible } from '../disk/files.ts';
import { integerAt, stringsAt } from '../disk/toml.ts';
import { isInside } from '../text/paths.ts';
import { readGitIndex } from './git-index.ts';
import { foldersDown } from './place.ts';
import type { Setup } from './setup.ts';

export const DEFAULT_DOC_BYTES = 32_768;
export const OVERRIDE = 'AGENTS.override.md';
const FOLDERS_TO_SEARCH = 400;
const NOT_SOURCE = /^(?:node_modules|target|dist|build|vendor|venv|__pycache__)$/;

/** What people name as a fallback, in any letter case: other tools' instructions, and the examples in Codex's docs. */
const USUAL_FALLBACKS = [
  ...['claude.md', 'gemini.md', 'qwen.md', 'warp.md', 'codex.md', 'agent.md', 'team_guide.md', '.agents.md'],
  ...['.cursorrules', '.windsurfrules', '.clinerules'],
];

function fallbackNames({ config, place }: Setup): string[] {
  const names = place.scope === 'project' ? (stringsAt(config, 'project_doc_fallback_filenames') ?? []) : [];
  return names.map((name) => name.trim()).filter(Boolean);
}

const hasFolder = (name: string): boolean => /[\\/]/.test(name);

/** The entries of `project_doc_fallback_filenames` that Codex passes over, since they have a folder in them. */
export const deadFallbacks = (setup: Setup): string[] => fallbackNames(setup).filter(hasFolder);

/** The names that Codex tries in each folder, first to last. */
function instructionNames(setup: Setup): string[] {
  return [OVERRIDE, 'AGENTS.md', ...fallbackNames(setup).filter((name) => !hasFolder(name))];
}

/** The instruction files that exist in a folder. Codex reads the first alone. */
export function instructionFiles(setup: Setup, folder = setup.place.target): string[] {
  const { files, place } = setup;
  const present = instructionNames(setup)
    .map((name) => join(folder, name))
    .filter((file) => isFile(files, file));
  const isIgnored = (file: string) =>
    place.scope === 'personal' && file.endsWith(OVERRIDE) && readIfPossible(files, file)?.trim() === '';
  return [...new Set(present)].filter((file) => !isIgnored(file));
}

/** The files that a new AGENTS.md would hide from a teammate whose Codex falls back on them. */
export function hiddenByNewAgentsFile(setup: Setup): string[] {
  const { files, place } = setup;
  if (place.scope === 'personal' || instructionFiles(setup).length > 0) return [];
  const present = listIfPossible(files, place.target);
  const named = USUAL_FALLBACKS.flatMap((usual) => present.filter((name) => name.toLowerCase() === usual)).map((name) =>
    join(place.target, name),
  );
  const holding = named.filter((file) => isFile(files, file) && readIfPossible(files, file)?.trim() !== '');
  const distinct = new Map(holding.toReversed().map((file) => [identityOf(files, file), basename(file)]));
  return [...distinct.values()].reverse();
}

/** Whether another tool's file, such as CLAUDE.md or .github/copilot-instructions.md, is a link to this one. */
export function isLinkedTo({ files, place }: Setup, file: string): boolean {
  const pathsIn = (folder: string) => listIfPossible(files, folder).map((name) => join(folder, name));
  const beside = pathsIn(place.target);
  const nearby = [...beside, ...beside.filter((path) => basename(path).startsWith('.')).flatMap(pathsIn)];
  const { at } = files.locate(file);
  return nearby.map((path) => files.locate(path)).some(({ link, real }) => link !== undefined && real === at);
}

export const miscasedAgentsFile = (files: Files, folder: string): string | undefined =>
  listIfPossible(files, folder).find((name) => name !== 'AGENTS.md' && name.toLowerCase() === 'agents.md');

export const docByteLimit = ({ config }: Setup): number =>
  integerAt(config, 'project_doc_max_bytes') ?? DEFAULT_DOC_BYTES;

/** The project's files that Codex reads when started in `folder`, with the bytes used up to the end of each. */
export function instructionChain(setup: Setup, folder: string): { file: string; upTo: number }[] {
  let upTo = 0;
  return foldersDown(setup.place.root, folder).flatMap((above) => {
    const [file] = instructionFiles(setup, above);
    upTo += file ? (setup.files.locate(file).size ?? 0) : 0;
    return file ? [{ file, upTo }] : [];
  });
}

/** Folders below the target with instructions of their own, which share its byte limit. */
export function nestedInstructionFolders(setup: Setup): string[] {
  const { gitRoot, target } = setup.place;
  const names = instructionNames(setup);
  const near = nearFoldersWith(setup, names);
  if (!gitRoot) return near;

  const endings = names.map((name) => `/${name}`);
  const tracked = readGitIndex(setup.files, gitRoot)
    .tracked.filter((path) => endings.some((ending) => path.endsWith(ending)))
    .map((path) => dirname(join(gitRoot, path)));
  return [...new Set([...near, ...tracked.filter((folder) => isInside(target, folder))])];
}

/** The folders from the target down that hold one of these names. It is bounded, so a large repo does not slow it. */
export function nearFoldersWith(setup: Setup, names: string[]): string[] {
  const queue = [setup.place.target];
  const found: string[] = [];
  for (const folder of queue) {
    const entries = listIfPossible(setup.files, folder);
    if (entries.some((name) => names.includes(name))) found.push(folder);
    // Looking at every file would cost more than the rest of the command, and folders seldom have a dot.
    for (const name of entries.filter((entry) => !entry.includes('.') && !NOT_SOURCE.test(entry))) {
      if (queue.length >= FOLDERS_TO_SEARCH) break;
      const { type, link } = setup.files.locate(join(folder, name));
      if (type === 'folder' && link === undefined) queue.push(join(folder, name));
    }
  }
  return found;
}
