import { dirname, join, relative } from 'node:path';
import { GUARD_FILE, type HookEntry, isHookApproved } from '../codex/hooks.ts';
import { gitFolders, type Place } from '../codex/place.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import { type TomlTable, tableAt, valueAt } from '../codex/toml.ts';
import { isFile, readIfPossible } from '../disk/files.ts';

export const hooksFileOf = ({ codexFolder }: Place): string => join(codexFolder, 'hooks.json');
export const guardFileOf = ({ codexFolder }: Place): string => join(codexFolder, GUARD_FILE);

export interface GuardEntry {
  /** hooks.json, or the config for those who keep their hooks there. */
  file: string;
  entry: HookEntry;
  group: number;
  handler: number;
  isLast: boolean;
}

export function hooksInConfig(setup: Setup): TomlTable {
  const { state: _approvals, ...hooks } = tableAt(
    setup.layers.find((layer) => isTarget(setup, layer))?.config ?? {},
    'hooks',
  );
  return hooks;
}

function findIn(file: string, json: string): GuardEntry | undefined {
  try {
    const groups: HookEntry[] = JSON.parse(json).hooks?.PreToolUse ?? [];
    for (const [group, entry] of groups.entries()) {
      const handler = entry.hooks?.findIndex(({ command }) => command?.includes(GUARD_FILE)) ?? -1;
      if (handler >= 0) return { file, entry, group, handler, isLast: group === groups.length - 1 };
    }
  } catch {
    // Codex finds no hook in it either. Whoever edits the file reports what is wrong with it.
  }
  return undefined;
}

/** Our hook among the user's. */
export function findGuardEntry(setup: Setup): GuardEntry | undefined {
  const { files, place } = setup;
  const inConfig = JSON.stringify({ hooks: hooksInConfig(setup) }, (_key, value) =>
    typeof value === 'bigint' ? Number(value) : value,
  );
  return (
    findIn(hooksFileOf(place), readIfPossible(files, hooksFileOf(place)) ?? '{}') ??
    findIn(join(place.codexFolder, 'config.toml'), inConfig)
  );
}

export function guardStatus(setup: Setup): 'missing' | 'off' | 'unapproved' | 'active' {
  const { files, place, layers, config } = setup;
  const found = findGuardEntry(setup);
  if (!found || !isFile(files, guardFileOf(place))) return 'missing';
  if ((valueAt(config, 'features', 'hooks') ?? valueAt(config, 'features', 'codex_hooks')) === false) return 'off';
  const personal = layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  // In a worktree Codex goes by the main checkout's hooks.
  const { gitRoot, scope } = place;
  const inMain =
    gitRoot && scope === 'project' && join(dirname(gitFolders(files, gitRoot).common), relative(gitRoot, found.file));
  const isApproved = (file: string) => isHookApproved(personal, file, found.group, found.entry);
  return isApproved(found.file) || (inMain && isApproved(inMain)) ? 'active' : 'unapproved';
}
