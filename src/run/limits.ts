// A role's `path`, `protect` and `mcp` notes. Codex's sandbox can open only a whole folder that exists, and close only
// a path with no wildcard. Within that a run is never more open than the notes say, or else it is refused.

import { dirname, join, posix, relative } from 'node:path';
import { type Layer, readLayers } from '../codex/layers.ts';
import type { Role } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { type Files, isFolder, listIfPossible } from '../disk/files.ts';
import { Failure } from '../errors.ts';
import { protectedPaths } from '../footprint/guard.ts';
import { conflictIn, readProblem } from '../footprint/unread.ts';
import { meaningsOf } from '../guard/notes.ts';
import { choices } from '../guard/text.ts';
import { readRole } from '../roles/read.ts';
import { covering, reaching } from '../text/glob.ts';
import { ancestors, fixedPart, isInside, withSlashes } from '../text/paths.ts';
import { listed } from '../text/words.ts';

interface NotedPath {
  /** A file, folder or glob without braces. */
  text: string;
  /** The folder that it is read from. */
  base: string;
}

export interface RunLimits {
  /** Where there are any, the only ones that it may change. */
  paths: NotedPath[];
  protect: NotedPath[];
  /** The only MCP servers that it may use. */
  servers: string[] | undefined;
}

export const NO_LIMITS: RunLimits = { paths: [], protect: [], servers: undefined };

/** Codex keeps these read-only inside a folder that it may write. An entry of ours would open them. */
const KEPT_BY_CODEX = /(?:^|[\\/])\.(?:git|codex|agents|aws)(?:[\\/]|$)/i;
const WILD_TO_CODEX = /[*?[\]]/;
const ALL_IN_FOLDER = /(?:^|\/)(?:\*\*\/)?\*\*?\/?$/;
const OR_DELEGATE = 'or delegate the task in Codex, where the guard holds files and globs.';

export const cannotHold = (noted: NotedPath[], why: string): Failure =>
  new Failure(
    `Nothing was run, since Codex's sandbox cannot hold the role to ${listed(noted.map(({ text }) => text))}. ${why}`,
  );

function protectedBy(setup: Setup, { file }: Layer): string[] {
  const problem = readProblem(setup, file) ?? conflictIn(setup, file);
  if (problem) throw problem;
  return protectedPaths(setup.files.read(file) ?? '');
}

export function limitsOf(setup: Setup, role: Role, mayWrite: boolean): RunLimits {
  const { files, place } = setup;
  const { paths, protect, servers, isReadOnly } = readRole(role);
  if (!mayWrite) return { ...NO_LIMITS, servers };

  const notedIn = (layer: Layer, texts: string[]): NotedPath[] => {
    const base = layer.scope === 'project' ? dirname(layer.folder) : place.root;
    // As in the guard, `vendor #12` may be a folder, or a folder and a comment.
    const exists = (path: string) => files.locate(join(base, path)).type !== 'missing';
    const meant = texts.flatMap((text) => meaningsOf(text).find(exists) ?? meaningsOf(text));
    const spellings = meant.flatMap((text) => choices(text.replaceAll('\\', '/')));
    return spellings.map((text) => ({ text: posix.normalize(text.replace(ALL_IN_FOLDER, '')), base }));
  };
  // What the project protects holds for a personal role too.
  const layers = readLayers(files, { ...place, scope: 'project' });
  const byConfigs = layers.flatMap((layer) => notedIn(layer, protectedBy(setup, layer)));
  return {
    // A read-only role's paths only say where to look.
    paths: isReadOnly ? [] : notedIn(role.layer, paths),
    protect: [...notedIn(role.layer, protect), ...byConfigs],
    servers,
  };
}

const realPathIn = (files: Files, base: string, path: string): string =>
  files.locate(join(base, path.replace(/\/$/, ''))).real;

/** The existing folders that a path or glob takes in whole. */
function foldersCovered(files: Files, { text, base }: NotedPath): string[] {
  const [isCovered, isReached] = [covering([text]), reaching([text])];
  const below = (folder: string): string[] => {
    if (!isFolder(files, join(base, folder))) return [];
    if (folder === text || isCovered(folder)) return [realPathIn(files, base, folder)];
    return listIfPossible(files, join(base, folder))
      .filter((name) => name !== 'node_modules' && !KEPT_BY_CODEX.test(name))
      .map((name) => posix.join(folder, name))
      .filter((path) => isReached(path) && files.locate(join(base, path)).link === undefined)
      .flatMap(below);
  };
  return below(fixedPart(text));
}

/** `filesystem` entries for a profile that extends `:workspace`, and the role's paths that stay closed all the same. */
export function pathEntries({ files, place: { here } }: Setup, { paths, protect }: RunLimits) {
  const mayOpen = (folder: string) =>
    isInside(here, folder) && !KEPT_BY_CODEX.test(folder.slice(here.length)) && !WILD_TO_CODEX.test(folder);
  const foldersOfPaths = paths.map((noted) =>
    foldersCovered(files, noted)
      .map((folder) => (isInside(folder, here) ? here : folder))
      .filter(mayOpen),
  );
  const opened = foldersOfPaths.flat();
  const unopened = paths.filter((_noted, index) => foldersOfPaths[index]?.length === 0);

  const isWild = ({ text, base }: NotedPath) => WILD_TO_CODEX.test(realPathIn(files, base, text));
  const isExposed = ({ text, base }: NotedPath) =>
    paths.length === 0 ||
    opened.some((folder) => isInside(folder, base) || reaching([text])(withSlashes(relative(base, folder))));
  const unheld = protect.filter(isWild).filter(isExposed);
  if (unheld.length > 0) {
    throw cannotHold(
      unheld,
      `It protects no path with a wildcard or a bracket. Protect files or folders by name, ${OR_DELEGATE}`,
    );
  }

  // The entry that is nearest to a file decides.
  const entries: Record<string, string> = { [here]: paths.length > 0 ? 'read' : 'write' };
  for (const folder of opened) entries[folder] = 'write';
  const closed = protect.filter((noted) => !isWild(noted)).map(({ text, base }) => realPathIn(files, base, text));
  for (const path of closed) {
    for (const own of [path, ...Object.keys(entries)]) if (isInside(path, own)) entries[own] = 'read';
  }

  // Renaming a folder would carry a protected path away. One with an entry of its own cannot be renamed.
  const accessTo = (folder: string) => entries[ancestors(folder).find((own) => own in entries) ?? ''];
  for (const folder of closed.flatMap(ancestors)) {
    if (accessTo(folder) === 'write' && mayOpen(folder) && isFolder(files, folder)) entries[folder] = 'write';
  }

  if (!Object.values(entries).includes('write')) {
    throw new Failure(
      'Nothing was run, since the role has nothing to change here: the sandbox opens only whole folders that exist. ' +
        `Give the role such a folder as its path, ${OR_DELEGATE}`,
    );
  }
  const isNarrowed = entries[here] === 'read';
  if (!isNarrowed) delete entries[here];
  return { entries, isNarrowed, unopened: unopened.map(({ text }) => text) };
}
