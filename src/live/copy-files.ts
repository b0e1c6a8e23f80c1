// Puts the role files into the copy. AGENTS.md and the skills have no bearing on a spawn, and stay out.

import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { configPath, foldersDown } from '../codex/place.ts';
import { trimmed } from '../codex/role-file.ts';
import type { Setup } from '../codex/setup.ts';
import { isRoleFileName, walkAgents } from '../codex/walk.ts';
import { isFile, readIfPossible } from '../disk/files.ts';
import { parseToml, stringAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { unlessProblem } from '../errors.ts';
import { noteLine, notesIn } from '../roles/notes.ts';
import { type Mirror, writeWithFolders } from './mirror.ts';
import { keepOnly, ROLE_KEYS, toToml } from './safe-keys.ts';

/** Marks the top of the copy in place of `.git`, so that Codex has no reason to run git. */
export const ROOT_MARKER = '.project-root';

/** The folders that Codex reads on its way down. The personal scope is tried in an empty project. */
export const foldersInCopy = ({ place }: Setup, mirror: Mirror): string[] =>
  place.scope === 'project'
    ? foldersDown(place.root, place.here).map((folder) => mirror.placeOf(folder))
    : [join(mirror.folder, 'empty')];

export function makeFolders(setup: Setup, mirror: Mirror): void {
  const folders = foldersInCopy(setup, mirror);
  for (const folder of [mirror.placeOf(setup.place.home), ...folders]) mkdirSync(folder, { recursive: true });
  writeWithFolders(join(folders[0] as string, ROOT_MARKER), '');
}

export interface RoleCopy {
  /** The path by which Codex names it in a warning. */
  named: string;
  /** Where its bytes go, which for a link is somewhere else. */
  place: string;
  /** Nothing where we cannot parse it. */
  settings: TomlTable | undefined;
  /** Our notes in it, which are comments and so not among the settings. */
  notes: string;
  /** The names of the roles that it may define. */
  claims: string[];
}

/** Each file that could be a role, with the keys of the tables that declare it. */
function roleFiles({ files, layers, place }: Setup, mirror: Mirror): Map<string, string[]> {
  const found = mirror.agentsFolders.flatMap((folder) => walkAgents(files, folder));
  const keys = new Map<string, string[]>(
    found.filter((path) => isRoleFileName(basename(path))).map((path) => [path, []]),
  );
  for (const { config, folder } of layers.filter(({ scope }) => scope !== 'system')) {
    for (const key of Object.keys(tableAt(config, 'agents'))) {
      const pointer = stringAt(config, 'agents', key, 'config_file');
      if (pointer === undefined) continue;
      const path = configPath(pointer, folder, place.home);
      keys.set(path, [...(keys.get(path) ?? []), key]);
    }
  }
  return keys;
}

function copyBytes(from: string, to: string): void {
  try {
    writeWithFolders(to, readFileSync(from));
  } catch {
    // What we may not read, Codex may not read in the copy.
    rmSync(to, { force: true });
    writeWithFolders(to, '', 0);
  }
}

/** Copies every role file byte for byte, for Codex to judge. Loading a role runs nothing, but spawning one might. */
export function copyRoles(setup: Setup, mirror: Mirror): RoleCopy[] {
  const { files } = setup;
  return [...roleFiles(setup, mirror)].flatMap(([path, keys]) => {
    const place = mirror.leadTo(path);
    if (!isFile(files, path)) return [];
    const { real } = files.locate(path);
    const text = readIfPossible(files, path);
    const settings = text === undefined ? undefined : unlessProblem(() => parseToml(text, path));
    // A link can lead to anything, auth.json included.
    if (settings || real.endsWith('.toml')) copyBytes(real, place);
    else writeWithFolders(place, 'not TOML\n');
    const name = settings && trimmed(stringAt(settings, 'name'));
    const notes = notesIn(text ?? '')
      .map(([key, value]) => `${noteLine(key, value)}\n`)
      .join('');
    return { named: mirror.targetOf(path), place, settings, notes, claims: name ? [name] : keys };
  });
}

/**
 * Leaves only the files that claim one of these names, cut down to the keys that are safe to spawn with. Codex reads
 * every role file again for each child, so leaving them all would make the time grow with the square of their number.
 */
export function keepForSpawning(copies: RoleCopy[], wanted: string[], warnings: string[]): void {
  for (const { place } of copies) rmSync(place, { force: true });
  for (const { named, place, settings, notes, claims } of copies) {
    if (!settings || !claims.some((name) => wanted.includes(name))) continue;
    // A file that Codex refused could load once the key at fault is gone.
    if (warnings.some((warning) => warning.includes(`${named}: `))) continue;
    writeWithFolders(place, notes + toToml(keepOnly(ROLE_KEYS, settings)));
  }
}
