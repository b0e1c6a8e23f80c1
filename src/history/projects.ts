import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readLayers } from '../codex/layers.ts';
import type { ThreadStart } from '../codex/logs.ts';
import { findPlace, gitFolders, type Place } from '../codex/place.ts';
import { loadRoles, type Role } from '../codex/roles.ts';
import { type Files, isFolder } from '../disk/files.ts';
import { errorCode, Failure } from '../errors.ts';
import { missingObjects, remoteUrls } from '../repo/git.ts';
import { ancestors, isInside } from '../text/paths.ts';

/** Longer than any real path, and short enough to walk up. */
const LONGEST_PATH = 4096;

function remembered<T>(find: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, find(key));
    return known.get(key) as T;
  };
}

/** A remote's host and path, which are the same over SSH and HTTPS. */
const repoAddress = (url: string): string =>
  url
    .replace(/^(?:\w+:\/\/)?(?:[^/]*@)?/, '')
    .replace(/(?:\.git)?\/?$/, '')
    .replace(':', '/');

/** One folder that cannot be read must not hide the history of the rest. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure || errorCode(error)) return undefined;
    throw error;
  }
}

/** Relates the folders in which sessions ran to the projects on disk today. */
export function knownProjects(files: Files, place: Place) {
  // A folder that is gone belongs where the nearest one above it does.
  const placeOf = remembered((folder): Place | undefined => {
    if (!isAbsolute(folder) || folder.length > LONGEST_PATH) return undefined;
    const cwd = ancestors(resolve(folder)).find((own) => isFolder(files, own));
    return cwd === undefined ? undefined : ifReadable(() => findPlace(files, { cwd }));
  });
  const repository = (gitRoot: string) => files.locate(gitFolders(files, gitRoot).common).real;

  /** A worktree counts as this repo. Another repo that lies inside it does not. */
  const isHere = remembered((folder) => {
    const other = placeOf(folder);
    if (!other) return false;
    if (other.root === place.root || other.gitRoot === place.gitRoot) return isInside(place.target, other.here);
    if (!other.gitRoot || !place.gitRoot || repository(other.gitRoot) !== repository(place.gitRoot)) return false;
    return isInside(join(other.gitRoot, relative(place.gitRoot, place.target)), other.here);
  });

  const isRemoved = remembered(
    (folder) => placeOf(folder) !== undefined && !isFolder(files, resolve(folder)) && !isHere(folder),
  );
  const isOurRemote = remembered((url) => remoteUrls(place).some((own) => repoAddress(own) === repoAddress(url)));
  const isOurCommit = remembered((commit) => missingObjects(place, [commit])?.length === 0);

  /** Git forgets a worktree that is removed, but a thread's log names the repo and the commit that it began on. */
  function ranHere({ folder, remote, commit }: ThreadStart): boolean {
    if (!place.gitRoot || !isRemoved(folder)) return isHere(folder);

    const isInTarget = join(folder, sep).includes(join(sep, relative(place.gitRoot, place.target), sep));
    return isInTarget && Boolean((remote && isOurRemote(remote)) || (commit && isOurCommit(commit)));
  }

  const rolesByLayers = new Map<string, Map<string, Role>>();
  /** The roles that Codex would load in that folder now, where that can be known. */
  const rolesIn = remembered((folder) =>
    ifReadable(() => {
      const other = placeOf(folder);
      if (!other || !(isHere(folder) || isFolder(files, resolve(folder)))) return undefined;
      const layers = readLayers(files, other);
      const key = layers.map((layer) => layer.folder).join('\0');
      const roles =
        rolesByLayers.get(key) ?? new Map(loadRoles(files, layers, other.home).roles.map((role) => [role.name, role]));
      rolesByLayers.set(key, roles);
      return roles;
    }),
  );
  return { ranHere, isRemoved, rolesIn };
}
