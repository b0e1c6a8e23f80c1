import { closeSync, mkdirSync, openSync, readdirSync, statSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pause } from '../disk/patience.ts';
import { errorCode, Failure, quietly } from '../errors.ts';
import { showPath } from '../text/paths.ts';
import { stateFolder } from './records.ts';

const PATIENCE_MS = 10_000;
/** No write takes this long, so an older claim's process id has passed to another program. */
const ABANDONED_MS = 120_000;

function isHeld(claim: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return false;
  }
  return Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < ABANDONED_MS;
}

function liveRival(folder: string): string | undefined {
  for (const name of readdirSync(folder)) {
    const pid = Number(/^lock-(\d+)$/.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    if (isHeld(join(folder, name), pid)) return join(folder, name);
    quietly(() => unlinkSync(join(folder, name)));
  }
  return undefined;
}

/** Each process files a claim and backs off if it sees another, so clearing a dead one's claim cannot race. */
export function withLock<T>(work: () => T): T {
  const folder = stateFolder();
  const claim = join(folder, `lock-${process.pid}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    closeSync(openSync(claim, 'w', 0o600));
    try {
      const rival = liveRival(folder);
      if (!rival) return work();
      if (Date.now() > deadline) {
        throw new Failure(
          `Another create-codex-agents is writing. Try again, or delete ${showPath(rival)} if none is.`,
        );
      }
    } finally {
      quietly(() => unlinkSync(claim));
    }
    pause(5 + Math.random() * 30);
  }
}
