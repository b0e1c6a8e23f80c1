// Codex's permission profiles: what one opens and bans, and narrower ones made from it.

import { isDeepStrictEqual } from 'node:util';
import { isTable, mergeTables, stringAt, type TomlTable, type TomlValue, tableAt } from '../disk/toml.ts';

export const READ_ONLY = ':read-only';
export const WORKSPACE = ':workspace';
export const FULL_ACCESS = ':danger-full-access';

export const WORKSPACE_PATHS = {
  ':root': 'read',
  ':workspace_roots': { '.': 'write' },
  ':slash_tmp': 'write',
  ':tmpdir': 'write',
};

/** Only what they open: that `.git` and the like stay read-only bears on nothing here. */
const BUILT_IN: TomlTable = {
  [READ_ONLY]: { filesystem: { ':root': 'read' } },
  [WORKSPACE]: { filesystem: WORKSPACE_PATHS },
  [FULL_ACCESS]: { filesystem: { ':root': 'write' } },
};

export const isBuiltIn = (name: string): boolean => name.startsWith(':');

/** A profile together with those that it extends. Nothing where one of them is defined out of our sight. */
export function wholeProfile(defined: TomlTable, name: string, seen: string[] = []): TomlTable | undefined {
  const profile = (isBuiltIn(name) ? BUILT_IN : defined)[name];
  if (!isTable(profile) || seen.includes(name)) return undefined;
  const parent = stringAt(profile, 'extends');
  const inherited = parent === undefined ? {} : wholeProfile(defined, parent, [...seen, name]);
  return inherited && mergeTables(inherited, profile);
}

/** The places that a profile names, split into those that it opens and those that it bans. */
function placesOf(profile: TomlTable): { open: string[]; banned: string[] } {
  const entries = Object.entries(tableAt(profile, 'filesystem')).flatMap(([path, access]) =>
    Object.entries(isTable(access) ? access : { '.': access }).map(
      ([below, own]) => [`${path}/${below}`, own] as const,
    ),
  );
  const having = (...kinds: TomlValue[]) => entries.filter(([, own]) => kinds.includes(own)).map(([place]) => place);
  return { open: having('read', 'write'), banned: having('deny', 'none') };
}

export const bansReading = (profile: TomlTable): boolean => placesOf(profile).banned.length > 0;

export const readsEverything = (profile: TomlTable): boolean =>
  placesOf(profile).open.includes(':root/.') && !bansReading(profile);

/** Whether `other` can read nothing that `profile` cannot. Where that takes more than their entries to tell, no. */
export function readsNoMore(other: TomlTable, profile: TomlTable): boolean {
  if (readsEverything(profile)) return true;
  const [own, theirs] = [placesOf(other), placesOf(profile)];
  const reach = (table: TomlTable) => [table.workspace_roots, tableAt(table, 'filesystem').glob_scan_max_depth];
  return (
    isDeepStrictEqual(reach(other), reach(profile)) &&
    own.open.every((place) => theirs.open.includes(place)) &&
    theirs.banned.every((place) => own.banned.includes(place))
  );
}
