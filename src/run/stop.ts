import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Cancelled, errorCode, Failure } from '../errors.ts';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const GRACE_MS = 3000;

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

/** Spawn options for a process that `endOnAbort` watches: it leads a group, which holds a wrapper's children too. */
export const OWN_GROUP = { detached: process.platform !== 'win32', cleanup: false } as const;

/**
 * Waits for a process, and ends it when `signal` aborts or we exit. SIGINT comes first: it is what makes every Codex
 * end its commands and MCP servers, which are in groups of their own.
 */
export async function endOnAbort<T>(child: Promise<T> & { pid?: number }, signal: AbortSignal): Promise<T> {
  const { pid } = child;
  if (pid === undefined) return child;
  const ask = () => (OWN_GROUP.detached ? send(pid, 'SIGINT') : endWindowsTree(pid));
  const force = () => OWN_GROUP.detached && send(-pid, 'SIGKILL');
  let timer: NodeJS.Timeout | undefined;
  const end = () => {
    ask();
    timer = setTimeout(force, GRACE_MS);
  };
  signal.addEventListener('abort', end);
  // A prompt library's spinner answers Ctrl-C by exiting.
  process.once('exit', ask);
  try {
    return await child;
  } finally {
    signal.removeEventListener('abort', end);
    process.off('exit', ask);
    clearTimeout(timer);
    if (signal.aborted) force();
  }
}
