// The one way to start Codex and to stop it.

import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type Options, type Subprocess } from 'execa';
import { Cancelled, errorCode, Failure, quietly } from '../errors.ts';
import { type Install, pathOutsideProject } from './install.ts';
import type { Place } from './place.ts';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const GRACE_MS = 3000;
const ANSWER_WITHIN_MS = 5000;
const HAS_GROUPS = process.platform !== 'win32';

export interface TimeLimit {
  seconds: number;
  message: string;
}

/** Gives `use` a signal that aborts on Ctrl-C, a request to end or the time limit. Its reason is the error to throw. */
export async function untilStopped<T>(
  limit: TimeLimit | undefined,
  use: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = () => controller.abort(new Cancelled('Cancelled.'));
  const timer = limit && setTimeout(() => controller.abort(new Failure(limit.message)), limit.seconds * 1000);
  for (const name of INTERRUPTS) process.on(name, cancel);
  try {
    return await use(controller.signal);
  } finally {
    clearTimeout(timer);
    for (const name of INTERRUPTS) process.off(name, cancel);
  }
}

function send(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch (error) {
    // Gone already. macOS says EPERM of a group that has only zombies left.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}

/** Windows has no signal that asks, so the whole tree is ended. The full path keeps a repo's `taskkill` out of it. */
function endWindowsTree(pid: number): void {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(program, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
}

/** SIGINT comes first: it makes every Codex end its commands and MCP servers, which are in groups of their own. */
function endOnAbort(codex: Subprocess, signals: AbortSignal[]): void {
  const { pid } = codex;
  if (pid === undefined) return;
  const ask = () => (HAS_GROUPS ? send(pid, 'SIGINT') : endWindowsTree(pid));
  const force = () => {
    if (HAS_GROUPS) send(-pid, 'SIGKILL');
    // A wrapper script's child can outlive it and hold the pipes open.
    codex.stdout?.destroy();
    codex.stderr?.destroy();
  };
  let grace: NodeJS.Timeout | undefined;
  const end = () => {
    if (grace) return;
    ask();
    grace = setTimeout(force, GRACE_MS);
  };
  for (const signal of signals) signal.addEventListener('abort', end);
  // A prompt library's spinner answers Ctrl-C by exiting.
  process.once('exit', ask);
  codex.once('exit', (_code, killer) => {
    // A Codex that was stopped may have left children in its group.
    if (grace || killer) force();
  });
  codex.once('close', () => {
    for (const signal of signals) signal.removeEventListener('abort', end);
    process.off('exit', ask);
    clearTimeout(grace);
  });
  if (signals.some(({ aborted }) => aborted)) end();
}

/**
 * Starts Codex as the leader of a process group, and ends the group when one of `stopOn` aborts or we exit.
 * It never rejects: look at the result's `failed`.
 */
export function startCodex<const Given extends Options>(
  { command }: Install,
  args: string[],
  options: Given,
  stopOn: AbortSignal[],
) {
  const [program, ...leading] = command;
  const codex = execa(program, [...leading, ...args], {
    ...options,
    detached: HAS_GROUPS,
    cleanup: false,
    reject: false,
  });
  endOnAbort(codex as unknown as Subprocess, stopOn);
  return codex;
}

/** The error among Codex's routine warnings, without a stack trace. A shim or a loader words its own in any way. */
export function complaintIn(stderr: string): string | undefined {
  const start = stderr.search(/^\w*error\b/im);
  if (start >= 0) return stderr.slice(start).split(/\n\s+at /)[0];
  return stderr.split('\n').findLast((line) => line.trim() && !/^(?:WARNING|Reading additional input)/.test(line));
}

function makeScratchFolder(): string {
  try {
    return realpathSync.native(mkdtempSync(join(tmpdir(), 'create-codex-agents-')));
  } catch (error) {
    throw new Failure(`The temporary folder cannot be written (${errorCode(error)}).`);
  }
}

/** A test or a build may leave read-only folders, from which nothing can be removed. */
function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}

/** A private folder that is gone afterwards, also when the process exits first. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeScratchFolder();
  const remove = () => {
    quietly(() => unlock(folder));
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', remove);
  try {
    return await use(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Asks what needs no account. Even `--version` writes into Codex's home, so it gets an empty one. */
export function askCodex(install: Install, place: Place, args: string[]): Promise<string> {
  return withScratchFolder(async (folder) => {
    const env = { CODEX_HOME: folder, PATH: pathOutsideProject(place) };
    const options = { cwd: folder, env, stdin: 'ignore', stderr: 'ignore' } as const;
    const { failed, stdout } = await startCodex(install, args, options, [AbortSignal.timeout(ANSWER_WITHIN_MS)]);
    return failed ? '' : stdout;
  });
}
