import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { type Files, isFile, isFolder, listIfPossible, readIfPossible } from '../disk/files.ts';
import { parseToml, stringsAt } from '../disk/toml.ts';
import { UsageError, unlessProblem } from '../errors.ts';
import { ancestors } from '../text/paths.ts';

export type Scope = 'project' | 'personal';

/** Where a command works. Every path is absolute, and all but `asked` have their links resolved. */
export interface Place {
  scope: Scope;
  /** `here` as the user gave it. */
  asked: string;
  /** The folder that Codex would be started in. */
  here: string;
  /** The top of the project, from which Codex reads down to `here`. */
  root: string;
  /** The top of the git checkout, if there is one. */
  gitRoot: string | undefined;
  /** The folder that gets AGENTS.md. */
  target: string;
  /** The folder that gets `config.toml` and `agents/`. */
  codexFolder: string;
  home: string;
  codexHome: string;
}

/** The folders from `top` down to `bottom`, both included. */
export function foldersDown(top: string, bottom: string): string[] {
  const above = ancestors(bottom);
  return above.slice(0, above.indexOf(top) + 1).reverse();
}

function hasMarker(files: Files, folder: string, marker: string): boolean {
  const { type } = files.locate(join(folder, marker));
  return marker === '.git' && type === 'folder' ? isFile(files, join(folder, '.git', 'HEAD')) : type !== 'missing';
}

function rootMarkers(files: Files, codexHome: string): string[] {
  const file = join(codexHome, 'config.toml');
  const text = readIfPossible(files, file);
  const config = text?.includes('project_root_markers') ? unlessProblem(() => parseToml(text, file)) : {};
  return stringsAt(config ?? {}, 'project_root_markers') ?? ['.git'];
}

/** Also gives the letter case that is on disk, which trust entries and our own comparisons go by. */
export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** A `.codex` that holds only other things, such as MCP servers, leaves the roles to the folders above. */
function hasRolesSetUp(files: Files, folder: string): boolean {
  if (listIfPossible(files, join(folder, '.codex', 'agents')).length > 0) return true;
  const config = readIfPossible(files, join(folder, '.codex', 'config.toml')) ?? '';
  return /^[ \t["'\uFEFF]*agents\b/m.test(config);
}

/** Without `--cwd`, the target is the nearest folder with roles of its own, as those are the ones that win there. */
export function findPlace(files: Files, options: { cwd?: string; global?: boolean }): Place {
  const asked = resolve(options.cwd ?? '.');
  if (!isFolder(files, asked)) throw new UsageError(`${asked} is not a folder. Create it, or give another --cwd.`);
  const here = realPathOf(asked);
  const home = realPathOf(homedir());
  const codexHome = realPathOf(process.env.CODEX_HOME || join(home, '.codex'));
  const markers = rootMarkers(files, codexHome);
  const root = ancestors(here).find((folder) => markers.some((marker) => hasMarker(files, folder, marker))) ?? here;
  const gitRoot = ancestors(here).find((folder) => hasMarker(files, folder, '.git'));
  const shared = { asked, here, root, gitRoot, home, codexHome };
  if (options.global) return { ...shared, scope: 'personal', target: codexHome, codexFolder: codexHome };
  const isSetUp = (folder: string) => join(folder, '.codex') !== codexHome && hasRolesSetUp(files, folder);
  const target = options.cwd === undefined ? (foldersDown(root, here).slice(1).findLast(isSetUp) ?? root) : here;
  return withTarget({ ...shared, scope: 'project' }, target);
}

/** The same working folder, with another of the project's folders to write to. */
export const withTarget = (place: Omit<Place, 'target' | 'codexFolder'>, target: string): Place => ({
  ...place,
  target,
  codexFolder: join(target, '.codex'),
});

/** The checkout's git folder, and the one that it shares with the main checkout if it is a worktree. */
export function gitFolders(files: Files, gitRoot: string): { own: string; common: string } {
  const dotGit = join(gitRoot, '.git');
  const pointer = /^gitdir: *(.+?)\s*$/m.exec(readIfPossible(files, dotGit) ?? '')?.[1];
  const own = pointer ? resolve(gitRoot, pointer) : dotGit;
  return { own, common: basename(dirname(own)) === 'worktrees' ? dirname(dirname(own)) : own };
}

/** Resolves a path in a config as Codex does. */
export const configPath = (value: string, folder: string, home: string): string =>
  /^~([\\/]|$)/.test(value) ? join(home, value.slice(1)) : resolve(folder, value);

/** Every Codex home reads this folder. */
export const sharedSkillsFolder = ({ home }: Place): string => join(home, '.agents', 'skills');

export const usesDefaultHome = ({ home, codexHome }: Place): boolean => codexHome === realPathOf(join(home, '.codex'));

/** Where a new skill goes. A second Codex home keeps its own, since its roles are not the first one's. */
export function skillsFolderOf(place: Place): string {
  if (place.scope === 'project') return join(place.target, '.agents', 'skills');
  return usesDefaultHome(place) ? sharedSkillsFolder(place) : join(place.codexHome, 'skills');
}

export const configFileOf = ({ codexFolder }: Place): string => join(codexFolder, 'config.toml');

/** Where Claude Code keeps a project's agents, which `--from` can take. */
export const CLAUDE_AGENTS = join('.claude', 'agents');
