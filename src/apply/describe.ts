import { dirname } from 'node:path';
import type { Change } from '../disk/draft.ts';
import { type Disk, listIfPossible } from '../disk/files.ts';
import { ancestors, isInside } from '../text/paths.ts';
import { pastWrites, type UndoRecord } from './records.ts';

export interface Write {
  command: string;
  /** Where the command works. No folder at or above `target` or `home` is ever cleared away. */
  place: { scope: string; here: string; target: string; codexFolder: string; home: string };
  changes: Change[];
  /** `lastRecordFile` from before the plan was made. */
  lastSeen: string | undefined;
  /** The record that this write takes back. It is spent, and no new one is kept. */
  undoes?: { file: string; record: UndoRecord };
}

/** The record of a write, made before any of it happens. */
export function describe(disk: Disk, { command, place, changes, undoes }: Write): UndoRecord {
  const foldersAbove = (chosen: Change[]) => [...new Set(chosen.map(({ path }) => dirname(path)))].flatMap(ancestors);
  const filled = [...new Set(foldersAbove(changes.filter(({ before, after }) => after && !before)))];
  const created = filled.filter((path) => disk.locate(path).type === 'missing');
  const isEmpty = (path: string) =>
    isInside(place.target, path) && disk.locate(path).type === 'folder' && listIfPossible(disk, path).length === 0;
  const removesFiles = changes.some(({ after }) => !after);
  const theirs = removesFiles ? pastWrites(place.codexFolder).flatMap(({ foundEmpty = [] }) => foundEmpty) : [];
  const isOursToClear = (path: string) =>
    [place.target, ...(place.scope === 'personal' ? [place.home] : [])].some((top) => isInside(top, path)) &&
    ![place.target, place.home, ...theirs].some((kept) => isInside(path, kept));
  // A folder that was reached through a link is that link's target, and must stay.
  const emptied =
    undoes?.record.createdFolders ??
    foldersAbove(changes.filter(({ after, path, via }) => !after && path === via)).filter(isOursToClear);
  return {
    version: 1,
    target: place.codexFolder,
    command,
    here: place.here,
    token: `${process.pid}-${Date.now().toString(36)}`,
    changes,
    createdFolders: created.sort(),
    foundEmpty: filled.filter(isEmpty),
    emptiedFolders: [...new Set(emptied)]
      .sort()
      .reverse()
      .flatMap((path) =>
        disk.locate(path).type === 'folder' ? [{ path, mode: disk.locate(path).mode ?? 0o777 }] : [],
      ),
  };
}
