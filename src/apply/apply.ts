import { accessSync, constants, existsSync, mkdirSync, renameSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ancestors, type Place } from '../codex/place.ts';
import type { Change } from '../disk/draft.ts';
import { Disk } from '../disk/files.ts';
import { errorCode, Failure } from '../errors.ts';
import { isInside, showPath } from '../text/paths.ts';
import { removeIfThere, tidy, withLock } from './lock.ts';
import {
  isRecordOf,
  lastRecordFile,
  nextRecordFile,
  pendingFile,
  readRecord,
  recordFiles,
  stateFolder,
  type UndoRecord,
} from './records.ts';
import { commit, holds, removeEmptyFolders, rollBack, stage, stagedPath } from './write.ts';

const RECORDS_PER_TARGET = 20;
const RECORDS_IN_ALL = 200;
const RECORD_BYTES_IN_ALL = 64 * 1024 * 1024;

/** A file changed between the plan and the write. */
export class StalePlan extends Failure {}

export interface Write {
  command: string;
  place: Place;
  changes: Change[];
  /** `lastRecordFile` from before the plan was made. */
  lastSeen: string | undefined;
  /** The record that this write takes back. It is spent, and no new one is kept. */
  undoes?: { file: string; record: UndoRecord };
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied. Make it writable',
  EPERM: 'permission denied. Make it writable',
  EROFS: 'the file system is read-only. Run this where it can be written',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'the disk quota is used up. Free some space',
};

function explain(error: unknown, path: string, outcome = 'Nothing was changed.'): unknown {
  const code = errorCode(error);
  if (!code) return error;
  const elsewhere = isInside(stateFolder(), path) ? ' or set XDG_STATE_HOME to another folder for the undo record' : '';
  return new Failure(
    `Cannot write ${showPath(path)}: ${CAUSES[code] ?? `${code}. Mend that`}${elsewhere}, then try again. ${outcome}`,
  );
}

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

function describe(disk: Disk, { command, place, changes, undoes }: Write): UndoRecord {
  const foldersAbove = (chosen: Change[]) => [...new Set(chosen.map(({ path }) => dirname(path)))].flatMap(ancestors);
  const created = foldersAbove(changes.filter(({ after }) => after)).filter(
    (path) => disk.locate(path).type === 'missing',
  );
  const isOursToClear = (path: string) =>
    [place.target, ...(place.scope === 'personal' ? [place.home] : [])].some((top) => isInside(top, path)) &&
    ![place.target, place.home].some((kept) => isInside(path, kept));
  const emptied =
    undoes?.record.createdFolders ?? foldersAbove(changes.filter(({ after }) => !after)).filter(isOursToClear);
  return {
    version: 1,
    target: place.codexFolder,
    command,
    token: `${process.pid}-${Date.now().toString(36)}`,
    changes,
    createdFolders: [...new Set(created)].sort(),
    emptiedFolders: [...new Set(emptied)]
      .sort()
      .reverse()
      .flatMap((path) =>
        disk.locate(path).type === 'folder' ? [{ path, mode: disk.locate(path).mode ?? 0o777 }] : [],
      ),
  };
}

function trimRecords(target: string): void {
  let [own, bytes] = [0, 0];
  for (const [index, file] of recordFiles().reverse().entries()) {
    bytes += statSync(file).size;
    const isSurplus = isRecordOf(target, file) && ++own > RECORDS_PER_TARGET;
    if (index > 0 && (isSurplus || index >= RECORDS_IN_ALL || bytes > RECORD_BYTES_IN_ALL)) unlinkSync(file);
  }
}

function rollBackPending(): UndoRecord | undefined {
  if (!existsSync(pendingFile())) return undefined;
  const record = readRecord(pendingFile());
  rollBack(record);
  unlinkSync(pendingFile());
  return record;
}

function writeAll(write: Write): void {
  const wasPending = rollBackPending();
  if (wasPending?.target === write.place.codexFolder || lastRecordFile(write.place.codexFolder) !== write.lastSeen) {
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
  const unfinished = `${pendingFile()}.tmp`;
  let current = stateFolder();
  try {
    // Once the record is safely down, the user's bytes survive even a power cut.
    const flush = write.changes.some(({ before }) => before);
    writeFileSync(unfinished, JSON.stringify(record), { mode: 0o600, flush });
    renameSync(unfinished, pendingFile());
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
    if (write.undoes) unlinkSync(pendingFile());
    else renameSync(pendingFile(), nextRecordFile(record.target));
  } catch (error) {
    try {
      removeIfThere(unfinished);
      rollBackPending();
    } catch {
      throw explain(error, current, 'The next run will put the old files back.');
    }
    throw explain(error, current);
  }
  tidy(() => (write.undoes ? unlinkSync(write.undoes.file) : trimRecords(record.target)));
}

function locked<T>(work: () => T): T {
  try {
    return withLock(work);
  } catch (error) {
    throw explain(error, (error as NodeJS.ErrnoException).path ?? stateFolder(), '');
  }
}

/** The only way to the user's files: every change is made, or none. */
export function apply(write: Write): void {
  if (write.changes.length > 0 || write.undoes) locked(() => writeAll(write));
}

/** Takes back a write that was killed half way, and says which it was. */
export const recover = (): UndoRecord | undefined => (existsSync(pendingFile()) ? locked(rollBackPending) : undefined);
