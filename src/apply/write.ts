import {
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { bytesAt } from '../disk/bytes.ts';
import { type Change, type FileState, isSameContent, stateAt, textOf } from '../disk/draft.ts';
import { Disk } from '../disk/files.ts';
import { patiently } from '../disk/patience.ts';
import { attempt, errorCode, Failure, FileProblem, quietly } from '../errors.ts';
import { isInside, showPath } from '../text/paths.ts';
import { stateFolder, type UndoRecord } from './records.ts';

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied. Make it writable',
  EPERM: 'permission denied. Make it writable',
  EBUSY: 'another program has it open, such as an editor or a virus scanner. Close it there',
  EROFS: 'the file system is read-only. Run this where it can be written',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'the disk quota is used up. Free some space',
};

export function explain(error: unknown, path: string, outcome = 'Nothing was changed.'): unknown {
  const code = errorCode(error);
  if (!code) return error;
  const elsewhere = isInside(stateFolder(), path) ? ' or set XDG_STATE_HOME to another folder for the undo record' : '';
  return new Failure(
    `Cannot write ${showPath(path)}: ${CAUSES[code] ?? `${code}. Mend that`}${elsewhere}, then try again. ${outcome}`,
  );
}

/** Beside its destination, so that the rename is atomic, and never ending in `.toml`, so that Codex cannot load it. */
export const stagedPath = ({ token }: UndoRecord, path: string, index: number): string =>
  join(dirname(path), `.create-codex-agents-${token}-${index}.tmp`);

export function holds(disk: Disk, path: string, state: FileState | null): boolean {
  if (state && 'sum' in state) return isSameContent(state, bytesAt(path));
  const current = attempt(() => stateAt(disk, path));
  return !(current instanceof FileProblem) && isSameContent(current, state);
}

export function stage(staged: string, path: string, state: FileState): void {
  if ('link' in state) {
    symlinkSync(state.link, staged);
    return;
  }
  if ('sum' in state) copyFileSync(state.keptAt, staged, constants.COPYFILE_EXCL);
  else writeFileSync(staged, state.text, { flag: 'wx', mode: state.mode ?? (state.executable ? 0o777 : 0o666) });
  if (state.mode === undefined) return;
  // Under sudo the user's file must not become root's, and it keeps its group where we may set that.
  const old = lstatSync(path, { throwIfNoEntry: false });
  if (old) quietly(() => chownSync(staged, process.getuid?.() === 0 ? old.uid : -1, old.gid));
  chmodSync(staged, state.mode);
}

function hasOtherNames(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.nlink > 1;
}

/** What Windows says to replacing or deleting a file that is open elsewhere. */
const HELD_CODES = ['EBUSY', 'EPERM', ...(process.platform === 'win32' ? ['EACCES'] : [])];
/** In a folder with this bit, such as /tmp, only a file's owner may replace it. */
const STICKY = 0o1000;

/** For a change to a file that is known to be writable, so that a refusal has another cause than its permissions. */
function onceFree(path: string, change: () => void): void {
  try {
    patiently(change, HELD_CODES);
  } catch (error) {
    const isHeld = HELD_CODES.includes(errorCode(error) ?? '') && !(statSync(dirname(path)).mode & STICKY);
    throw isHeld ? Object.assign(error as Error, { code: 'EBUSY' }) : error;
  }
}

export const rename = (from: string, to: string): void => onceFree(to, () => renameSync(from, to));

export function commit(staged: string, { path, after }: Pick<Change, 'path' | 'after'>): void {
  if (!after) onceFree(path, () => unlinkSync(path));
  else if ('text' in after && hasOtherNames(path)) {
    // A rename would leave the other names with the old text. The staged copy has shown that there is room.
    unlinkSync(staged);
    onceFree(path, () => writeFileSync(path, after.text));
  } else rename(staged, path);
}

/** A write in place that was cut short leaves the start of the new text, or of the old if it was a rollback. */
function isHalfWritten(disk: Disk, { path, before, after }: Change): boolean {
  const { inode, link } = disk.locate(path);
  if (!inode || link !== undefined || holds(disk, path, before)) return false;
  const bytes = readFileSync(path);
  const texts = [before, after].flatMap((state) => textOf(state) ?? []);
  return texts.length === 2 && texts.some((text) => Buffer.from(text).subarray(0, bytes.length).equals(bytes));
}

export function removeIfThere(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

export function removeEmptyFolders(folders: string[]): void {
  // One that holds something of the user's refuses.
  for (const folder of folders) quietly(() => rmdirSync(folder));
}

/** Takes back as much of a write as happened. A file that has been edited since is left as it is. */
export function rollBack(record: UndoRecord): void {
  const disk = new Disk();
  for (const { path, mode } of record.emptiedFolders.toReversed()) mkdirSync(path, { recursive: true, mode });
  const isStaged = (staged: string) => disk.locate(staged).type !== 'missing' || disk.locate(staged).link !== undefined;
  // First, so that a full disk has room again for the old contents.
  for (const [index, { path }] of record.changes.entries()) {
    const staged = stagedPath(record, path, index);
    if (isStaged(staged) && disk.locate(staged).type !== 'denied') removeIfThere(staged);
  }
  for (const [index, change] of record.changes.entries()) {
    const { path, before, after } = change;
    if (!holds(disk, path, after) && !isHalfWritten(disk, change)) continue;
    // Nothing keeps what a check wrote into a binary file. Its record stays, so the next `undo` finishes the job.
    if (before && 'sum' in before) continue;
    const staged = stagedPath(record, path, index);
    if (before) stage(staged, path, before);
    commit(staged, { path, after: before });
  }
  removeEmptyFolders(record.createdFolders.toReversed());
}
