import { dirname, join, relative } from 'node:path';
import { GUARD_FILE, type HookEntry, isHookApproved } from '../codex/hooks.ts';
import { gitFolders, type Place } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { type Files, isFile, readIfPossible } from '../disk/files.ts';

export const hooksFileOf = ({ codexFolder }: Place): string => join(codexFolder, 'hooks.json');
export const guardFileOf = ({ codexFolder }: Place): string => join(codexFolder, GUARD_FILE);

export interface GuardEntry {
  entry: HookEntry;
  group: number;
  handler: number;
}

/** Our hook among the user's. A hooks.json that Codex could not read holds none. */
export function findGuardEntry(files: Files, place: Place): GuardEntry | undefined {
  try {
    const groups: HookEntry[] = JSON.parse(readIfPossible(files, hooksFileOf(place)) ?? '{}').hooks?.PreToolUse ?? [];
    for (const [group, entry] of groups.entries()) {
      const handler = entry.hooks?.findIndex(({ command }) => command?.includes(GUARD_FILE)) ?? -1;
      if (handler >= 0) return { entry, group, handler };
    }
  } catch {
    // Whoever edits the file reports what is wrong with it.
  }
  return undefined;
}

export function guardStatus({ files, place, layers }: Setup): 'missing' | 'unapproved' | 'active' {
  const found = findGuardEntry(files, place);
  if (!found || !isFile(files, guardFileOf(place))) return 'missing';
  const personal = layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  // In a worktree Codex goes by the main checkout's hooks.
  const { gitRoot, scope } = place;
  const file = hooksFileOf(place);
  const inMain =
    gitRoot && scope === 'project' && join(dirname(gitFolders(files, gitRoot).common), relative(gitRoot, file));
  return [file, inMain || file].some((path) => isHookApproved(personal, path, found.group, found.entry))
    ? 'active'
    : 'unapproved';
}
