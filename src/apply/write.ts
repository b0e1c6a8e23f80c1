import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type Change, type FileState, isSameContent, stateAt } from '../disk/draft.ts';
import { Disk } from '../disk/files.ts';
import { attempt, FileProblem } from '../errors.ts';
import { removeIfThere } from './lock.ts';
import type { UndoRecord } from './records.ts';

/** Beside its destination, so that the rename is atomic, and never ending in `.toml`, so that Codex cannot load it. */
export const stagedPath = ({ token }: UndoRecord, path: string, index: number): string =>
  join(dirname(path), `.create-codex-agents-${token}-${index}.tmp`);

export function holds(disk: Disk, path: string, state: FileState | null): boolean {
  const current = attempt(() => stateAt(disk, path));
  return !(current instanceof FileProblem) && isSameContent(current, state);
}

export function stage(staged: string, path: string, state: FileState): void {
  if ('link' in state) {
    symlinkSync(state.link, staged);
    return;
  }
  writeFileSync(staged, state.text, { flag: 'wx', mode: state.mode ?? (state.executable ? 0o777 : 0o666) });
  if (state.mode === undefined) return;
  // Under sudo, the user's file must not become root's.
  const owner = process.getuid?.() === 0 ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (owner && owner.uid !== 0) chownSync(staged, owner.uid, owner.gid);
  chmodSync(staged, state.mode);
}

export function commit(staged: string, { path, after }: Pick<Change, 'path' | 'after'>): void {
  if (after) renameSync(staged, path);
  else unlinkSync(path);
}

export function removeEmptyFolders(folders: string[]): void {
  for (const folder of folders) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds something of the user's, or is gone already.
    }
  }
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
  for (const [index, { path, before, after }] of record.changes.entries()) {
    if (!holds(disk, path, after)) continue;
    const staged = stagedPath(record, path, index);
    if (before) stage(staged, path, before);
    commit(staged, { path, after: before });
  }
  removeEmptyFolders(record.createdFolders.toReversed());
}
