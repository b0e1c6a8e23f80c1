import { statSync } from 'node:fs';
import type { Usage } from '../codex/logs.ts';
import type { Role } from '../codex/roles.ts';
import { stringAt } from '../disk/toml.ts';
import { addUsage, noUsage, type Run } from './tally.ts';

export interface Group extends Usage, Pick<Run, 'role' | 'model' | 'effort' | 'at'> {
  runs: number;
}

/** Runs of a role on another model than its file names today. */
export interface Mismatch {
  role: string;
  file: string;
  pinned: string;
  model: string;
  runs: number;
  /** The file was changed after the last of them, which may be all there is to it. */
  isFileNewer: boolean;
}

export const countThreads = (runs: Run[]): number => new Set(runs.map(({ id }) => id)).size;

/** By role, model and effort. The role that used the most tokens comes first, and its rows stay together. */
export function groupRuns(runs: Run[]): Group[] {
  const groups = new Map<string, Group>();
  const roleTokens = new Map<string | undefined, number>();
  for (const run of runs) {
    const { role, model, effort, at } = run;
    const key = JSON.stringify([role, model, effort]);
    const group = groups.get(key) ?? { role, model, effort, at, runs: 0, ...noUsage() };
    groups.set(key, group);
    group.runs++;
    group.at = Math.max(group.at, at);
    addUsage(group, run);
    roleTokens.set(role, (roleTokens.get(role) ?? 0) + run.tokens);
  }
  const weight = ({ role }: Group) => roleTokens.get(role) ?? 0;
  const byName = ({ role: a = '' }: Group, { role: b = '' }: Group) => Number(a > b) - Number(a < b);
  return [...groups.values()].sort((a, b) => weight(b) - weight(a) || byName(a, b) || b.tokens - a.tokens);
}

/** `runs` are oldest first. */
export function findMismatches(runs: Run[], rolesIn: (folder: string) => Map<string, Role> | undefined): Mismatch[] {
  const found = new Map<string, Omit<Mismatch, 'isFileNewer'> & { at: number }>();
  for (const { role, model, folder, at } of runs) {
    if (!role || !model) continue;
    const { file, settings = {} } = rolesIn(folder)?.get(role) ?? {};
    const pinned = stringAt(settings, 'model');
    if (!file || !pinned || pinned === model) continue;
    const key = JSON.stringify([role, file, model]);
    found.set(key, { role, file, pinned, model, at, runs: (found.get(key)?.runs ?? 0) + 1 });
  }
  return [...found.values()].map(({ at, ...mismatch }) => ({
    ...mismatch,
    isFileNewer: (statSync(mismatch.file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > at,
  }));
}
