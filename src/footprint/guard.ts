import { basename, dirname, join, relative } from 'node:path';
import { GUARD_FILE, type HookEntry, isHookApproved } from '../codex/hooks.ts';
import { configFileOf, gitFolders, type Place } from '../codex/place.ts';
import { type Setup, targetConfig } from '../codex/setup.ts';
import { isFile, readIfPossible } from '../disk/files.ts';
import { type TomlTable, tableAt, valueAt } from '../disk/toml.ts';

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
  const { state: _approvals, ...hooks } = tableAt(targetConfig(setup), 'hooks');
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
    findIn(configFileOf(place), inConfig)
  );
}

/** In a worktree Codex goes by the main checkout's hooks. */
function asCodexSees({ files, place: { gitRoot, scope } }: Setup, file: string): string {
  if (!gitRoot || scope !== 'project') return file;
  const { own, common } = gitFolders(files, gitRoot);
  return own === common || basename(common) !== '.git' ? file : join(dirname(common), relative(gitRoot, file));
}

export function guardStatus(setup: Setup): 'missing' | 'off' | 'not-in-main' | 'unapproved' | 'active' {
  const { files, place, layers, config } = setup;
  const found = findGuardEntry(setup);
  if (!found || !isFile(files, guardFileOf(place))) return 'missing';
  if ((valueAt(config, 'features', 'hooks') ?? valueAt(config, 'features', 'codex_hooks')) === false) return 'off';
  const file = asCodexSees(setup, found.file);
  if (!readIfPossible(files, file)?.includes(GUARD_FILE)) return 'not-in-main';
  const personal = layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  return isHookApproved(personal, file, found.group, found.entry) ? 'active' : 'unapproved';
}

/** Why an installed guard is not at work, and the way to mend that. */
export const GUARD_IDLE: Partial<Record<ReturnType<typeof guardStatus>, [reason: string, remedy: string]>> = {
  off: ['`features.hooks` is false, so the guard does nothing.', 'Remove that key from your config.'],
  'not-in-main': [
    "In a worktree Codex runs the main checkout's hooks, and the guard is not among them.",
    'Merge it into the main checkout.',
  ],
  unapproved: ['The guard does nothing until you approve it.', 'Type /hooks in Codex.'],
};
