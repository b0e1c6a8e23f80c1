import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { stringify } from 'smol-toml';
import { configPath } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { parseToml, stringAt, type TomlTable, tableAt } from '../codex/toml.ts';
import { isRoleFileName, walkAgents } from '../codex/walk.ts';
import { isFile, readIfPossible } from '../disk/files.ts';
import { attempt, FileProblem } from '../errors.ts';
import { type Mirror, writeWithFolders } from './mirror.ts';
import { keepOnly, ROLE_KEYS } from './safe-keys.ts';

const NOT_TOML = 'not TOML\n';

export const toToml = (table: TomlTable): string => stringify(table, { numbersAsFloat: true });

export interface RoleCopy {
  /** The path by which Codex names it in a warning. */
  named: string;
  /** Where its bytes go, which for a link is somewhere else. */
  place: string;
  /** Nothing where we cannot parse it. */
  settings: TomlTable | undefined;
}

function declaredFiles({ layers, place }: Setup): string[] {
  return layers.flatMap(({ scope, config, folder }) =>
    Object.keys(scope === 'system' ? {} : tableAt(config, 'agents')).flatMap((name) => {
      const pointer = stringAt(config, 'agents', name, 'config_file');
      return pointer === undefined ? [] : configPath(pointer, folder, place.home);
    }),
  );
}

function copyBytes(from: string, to: string): void {
  try {
    writeWithFolders(to, readFileSync(from));
  } catch {
    writeWithFolders(to, '', 0);
  }
}

/** Copies every role file byte for byte, for Codex to judge. Loading a role runs nothing, but spawning one might. */
export function copyRoles(setup: Setup, mirror: Mirror): RoleCopy[] {
  const { files } = setup;
  const found = mirror.agentsFolders.flatMap((folder) => walkAgents(files, folder));
  const paths = new Set([...found.filter((path) => isRoleFileName(basename(path))), ...declaredFiles(setup)]);
  return [...paths].flatMap((path) => {
    const place = mirror.leadTo(path);
    if (!isFile(files, path)) return [];
    const { real } = files.locate(path);
    const text = readIfPossible(files, path);
    const parsed = text === undefined ? undefined : attempt(() => parseToml(text, path));
    const settings = parsed instanceof FileProblem ? undefined : parsed;
    // A link can lead to anything, auth.json included.
    if (settings || real.endsWith('.toml')) copyBytes(real, place);
    else writeWithFolders(place, NOT_TOML);
    return { named: mirror.targetOf(path), place, settings };
  });
}

/** Cuts each copy down to the keys that are safe to spawn with. One that Codex refused must not load for that. */
export function disarmRoles(copies: RoleCopy[], warnings: string[]): void {
  for (const { named, place, settings } of copies) {
    const isRefused = warnings.some((warning) => warning.includes(`${named}: `));
    rmSync(place, { force: true });
    writeWithFolders(place, settings && !isRefused ? toToml(keepOnly(ROLE_KEYS, settings)) : NOT_TOML);
  }
}
