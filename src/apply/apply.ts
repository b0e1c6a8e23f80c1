import { accessSync, constants, existsSync, mkdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Change } from '../disk/draft.ts';
import { Disk } from '../disk/files.ts';
import { Failure, quietly } from '../errors.ts';
import { ancestors, showPath } from '../text/paths.ts';
import { describe, type Write } from './describe.ts';
import { withLock } from './lock.ts';
import {
  dropSpentCopies,
  lastRecordFile,
  nextRecordFile,
  pendingFile,
  readRecord,
  stateFolder,
  trimRecords,
  type UndoRecord,
} from './records.ts';
import {
  commit,
  explain,
  holds,
  removeEmptyFolders,
  removeIfThere,
  rename,
  rollBack,
  stage,
  stagedPath,
} from './write.ts';

/** A file changed between the plan and the write. */
export class StalePlan extends Failure {}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function checkWritable(disk: Disk, { path, before }: Change): void {
  const folder = ancestors(dirname(path)).find((above) => disk.locate(above).type !== 'missing') ?? path;
  // A rename would replace a read-only file without a murmur.
  for (const needed of before && 'text' in before ? [folder, path] : [folder]) {
    try {
      accessSync(needed, constants.W_OK);
    } catch (error) {
      throw explain(error, needed);
    }
  }
}

function rollBackPending(target: string): UndoRecord | undefined {
  const pending = pendingFile(target);
  if (!existsSync(pending)) return undefined;
  const record = readRecord(pending);
  try {
    rollBack(record);
  } catch (error) {
    const fact = `An interrupted \`${record.command}\` is still to be rolled back.`;
    const wayOut = `${fact} Its record is ${showPath(pending)}.`;
    throw explain(error, (error as NodeJS.ErrnoException).path ?? target, wayOut);
  }
  unlinkSync(pending);
  return record;
}

function writeAll(write: Write): void {
  const target = write.place.codexFolder;
  if (rollBackPending(target) || lastRecordFile(target) !== write.lastSeen) {
    throw new StalePlan('Another command changed this set-up in the meantime. Nothing was written: run this again.');
  }
  const disk = new Disk();
  for (const change of write.changes) {
    if (!holds(disk, change.path, change.before)) {
      throw new StalePlan(`${showPath(change.via)} changed in the meantime. Nothing was written: run this again.`);
    }
    checkWritable(disk, change);
  }
  const record = describe(disk, write);
  const unfinished = `${pendingFile(target)}.tmp`;
  let current = stateFolder();
  try {
    // Once the record is safely down, the user's bytes survive even a power cut.
    const flush = write.changes.some(({ before }) => before);
    writeFileSync(unfinished, JSON.stringify(record), { mode: 0o600, flush });
    rename(unfinished, pendingFile(target));
    const modes = new Map(write.undoes?.record.emptiedFolders.map(({ path, mode }) => [path, mode]));
    for (current of record.createdFolders) mkdirSync(current, { mode: modes.get(current) });
    for (const [index, { path, after }] of write.changes.entries()) {
      current = path;
      if (after) stage(stagedPath(record, path, index), path, after);
    }
    for (const [index, change] of write.changes.entries()) {
      current = change.path;
      commit(stagedPath(record, change.path, index), change);
    }
    removeEmptyFolders(record.emptiedFolders.map(({ path }) => path));
    current = stateFolder();
    if (write.undoes) unlinkSync(pendingFile(target));
    else rename(pendingFile(target), nextRecordFile(target));
  } catch (error) {
    try {
      removeIfThere(unfinished);
      rollBackPending(target);
    } catch {
      throw explain(error, current, 'The next run will put the old files back.');
    }
    throw explain(error, current);
  }
  // The write stands, whether or not this works.
  quietly(() => (write.undoes ? unlinkSync(write.undoes.file) : trimRecords(target)));
  quietly(dropSpentCopies);
}

/** The work is synchronous, so a listener keeps Ctrl-C from landing in the middle of it. */
export function locked<T>(work: () => T): T {
  const ignore = () => {};
  for (const signal of STOP_SIGNALS) process.on(signal, ignore);
  try {
    return withLock(work);
  } catch (error) {
    throw explain(error, (error as NodeJS.ErrnoException).path ?? stateFolder(), '');
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, ignore);
  }
}

/** The only way to the user's files: every change is made, or none. */
export function apply(write: Write): void {
  if (write.changes.length > 0 || write.undoes) locked(() => writeAll(write));
}

/** Takes back a write that was killed half way, and says which it was. */
export const recover = (target: string): UndoRecord | undefined =>
  existsSync(pendingFile(target)) ? locked(() => rollBackPending(target)) : undefined;
