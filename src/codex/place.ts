import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { type Files, isFile, isFolder, readIfPossible } from '../disk/files.ts';
import { parseToml, stringsAt } from '../disk/toml.ts';
import { attempt, FileProblem, UsageError } from '../errors.ts';
import { ancestors } from '../text/paths.ts';

export type Scope = 'project' | 'personal';

/** Where a command works. Every path is absolute, with links resolved. */
export interface Place {
  scope: Scope;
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
  const config = text?.includes('project_root_markers') ? attempt(() => parseToml(text, file)) : {};
  return (config instanceof FileProblem ? undefined : stringsAt(config, 'project_root_markers')) ?? ['.git'];
}

/** Also gives the letter case that is on disk, which trust entries and our own comparisons go by. */
export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

export function findPlace(files: Files, options: { cwd?: string; global?: boolean }): Place {
  const asked = resolve(options.cwd ?? '.');
  if (!isFolder(files, asked)) throw new UsageError(`${asked} is not a folder. Create it, or give another --cwd.`);
  const here = realPathOf(asked);
  const home = realPathOf(homedir());
  const codexHome = realPathOf(process.env.CODEX_HOME || join(home, '.codex'));
  const markers = rootMarkers(files, codexHome);
  const root = ancestors(here).find((folder) => markers.some((marker) => hasMarker(files, folder, marker))) ?? here;
  const gitRoot = ancestors(here).find((folder) => hasMarker(files, folder, '.git'));
  const shared = { here, root, gitRoot, home, codexHome };
  if (options.global) return { ...shared, scope: 'personal', target: codexHome, codexFolder: codexHome };
  const target = options.cwd === undefined ? root : here;
  return { ...shared, scope: 'project', target, codexFolder: join(target, '.codex') };
}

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

export const configFileOf = ({ codexFolder }: Place): string => join(codexFolder, 'config.toml');
