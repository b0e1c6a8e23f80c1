// Runs one check in the sandbox.

import { closeSync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Options } from 'execa';
import { startCodex, withScratchFolder } from '../codex/process.ts';
import type { TrialSandbox } from './sandbox.ts';
import { checkCommand, IS_WINDOWS, type TrialCheck } from './script.ts';

/** Only the end of a longer output is read, and the rest is dropped as the check runs. */
const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;

export interface Attempt {
  exitCode: number | undefined;
  isTimedOut: boolean;
  output: string;
  /** What Node's children printed, and the sandbox kept from their parents. */
  lostOutput: string;
}

export interface Supervision {
  /** The time limit. */
  seconds: number;
  signal: AbortSignal;
  onSecond(): void;
}

function endOf(log: number): string {
  const { size } = fstatSync(log);
  const bytes = Buffer.alloc(Math.min(size, MOST_OUTPUT_BYTES));
  readSync(log, bytes, 0, bytes.length, size - bytes.length);
  return stripVTControlCharacters(bytes.toString());
}

export function attemptCheck(sandbox: TrialSandbox, check: TrialCheck, supervision: Supervision): Promise<Attempt> {
  const { install, args, start, path } = sandbox;
  const { seconds, signal, onSecond } = supervision;

  return withScratchFolder(async (scratch) => {
    // Node makes its pipes from sockets, which a Node inside the sandbox could not write to. So these are files.
    const lostOutput = join(scratch, 'lost-output');
    const logs = [openSync(join(scratch, 'output'), 'a+'), openSync(lostOutput, 'a+')] as const;
    const command = checkCommand(check, { folder: join(start.cwd, check.folder), path, lostOutput });

    const timer = setInterval(() => {
      for (const log of logs) if (fstatSync(log).size > 2 * MOST_OUTPUT_BYTES) ftruncateSync(log);
      onSecond();
    }, 1000);
    const timeLimit = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      // On other systems the script joins the two, which keeps Codex's own warnings out.
      const stderr = IS_WINDOWS ? logs[0] : 'ignore';
      const options = { ...start, stdio: ['ignore', logs[0], stderr] } as Options;
      const { exitCode } = await startCodex(install, ['sandbox', ...args, '--', ...command], options, [
        signal,
        timeLimit,
      ]);
      signal.throwIfAborted();
      return { exitCode, isTimedOut: timeLimit.aborted, output: endOf(logs[0]), lostOutput: endOf(logs[1]) };
    } finally {
      clearInterval(timer);
      for (const log of logs) closeSync(log);
    }
  });
}
