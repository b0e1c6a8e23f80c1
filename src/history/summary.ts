import { statSync } from 'node:fs';
import { MODEL_KEY } from '../codex/keys.ts';
import type { ThreadStart, TokenUsage } from '../codex/logs.ts';
import type { Role } from '../codex/roles.ts';
import { stringAt } from '../disk/toml.ts';
import { groupBy } from '../text/group.ts';
import { addUsage, type LoggedRun, noUsage } from './tally.ts';

/** Whose tokens they are. A subagent's role may be none, or unknown to an old log. */
export type Owner = Pick<ThreadStart, 'kind' | 'role' | 'isRoleUnknown'>;

export interface Group extends TokenUsage, Owner, Pick<LoggedRun, 'model' | 'effort' | 'at'> {
  runs: number;
}

/** A main thread, with every thread below it. */
export interface LoggedSession {
  id: string;
  folder: string;
  /** When its last turn began. */
  at: number;
  runs: LoggedRun[];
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

export const countThreads = (runs: LoggedRun[]): number => new Set(runs.map(({ thread }) => thread.id)).size;

export const ofKind = (runs: LoggedRun[], kind: ThreadStart['kind']): LoggedRun[] =>
  runs.filter(({ thread }) => thread.kind === kind);

export function usageOf(runs: LoggedRun[]): TokenUsage {
  const sum = noUsage();
  for (const run of runs) addUsage(sum, run);
  return sum;
}

function ownerOf({ thread: { kind, role, isRoleUnknown } }: LoggedRun): Owner {
  return kind === 'subagent' ? { kind, role, isRoleUnknown } : { kind, role: undefined, isRoleUnknown: false };
}

/** `runs` are oldest first, and not empty. The model and effort are those of the last. */
function groupOf(runs: LoggedRun[]): Group {
  const last = runs.at(-1) as LoggedRun;
  const { model, effort, at } = last;
  return { ...ownerOf(last), model, effort, at, runs: countThreads(runs), ...usageOf(runs) };
}

const mostFirst = (a: Group, b: Group) => b.tokens - a.tokens || ((a.role ?? '') < (b.role ?? '') ? -1 : 1);

/** Each owner's sum, with its parts by model and effort. The main agent comes first, then whoever used the most. */
export function groupRuns(runs: LoggedRun[]): { whole: Group; parts: Group[] }[] {
  const owners = [...groupBy(runs, (run) => JSON.stringify(ownerOf(run))).values()].map((own) => {
    const parts = groupBy(own, ({ model, effort }) => JSON.stringify([model, effort]));
    return { whole: groupOf(own), parts: [...parts.values()].map(groupOf).sort(mostFirst) };
  });
  const isMain = ({ kind }: Group) => Number(kind === 'main');
  return owners.sort(({ whole: a }, { whole: b }) => isMain(b) - isMain(a) || mostFirst(a, b));
}

/** The id of the main thread above this one, whose own log may be gone. */
function sessionOf(thread: ThreadStart, threads: Map<string, ThreadStart>): string {
  const passed = new Set<ThreadStart>();
  let top = thread;
  while (top.kind !== 'main' && !passed.has(top)) {
    passed.add(top);
    top = threads.get(top.parent ?? '') ?? top;
  }
  if (top.kind === 'main') return top.id;
  return (top.session === top.id ? undefined : top.session) ?? top.parent ?? top.id;
}

/** Oldest first, as `runs` are. */
export function groupSessions(runs: LoggedRun[], threads: Map<string, ThreadStart>): LoggedSession[] {
  const sessions = [...groupBy(runs, ({ thread }) => sessionOf(thread, threads))].map(([id, own]) => {
    const { thread, at } = own.at(-1) as LoggedRun;
    return { id, folder: (threads.get(id) ?? thread).folder, at, runs: own };
  });
  return sessions.sort((a, b) => a.at - b.at);
}

/** `runs` are oldest first. */
export function findMismatches(
  runs: LoggedRun[],
  rolesIn: (folder: string) => Map<string, Role> | undefined,
): Mismatch[] {
  const found = new Map<string, Omit<Mismatch, 'isFileNewer'> & { at: number }>();
  for (const { thread, model, at } of runs) {
    const { role, folder } = thread;
    if (!role || !model) continue;
    const { file, settings = {} } = rolesIn(folder)?.get(role) ?? {};
    const pinned = stringAt(settings, MODEL_KEY);
    if (!file || !pinned || pinned === model) continue;
    const key = JSON.stringify([role, file, model]);
    found.set(key, { role, file, pinned, model, at, runs: (found.get(key)?.runs ?? 0) + 1 });
  }
  return [...found.values()].map(({ at, ...mismatch }) => ({
    ...mismatch,
    isFileNewer: (statSync(mismatch.file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > at,
  }));
}
