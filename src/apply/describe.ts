import { dirname } from 'node:path';
import type { Change } from '../disk/draft.ts';
import { type Disk, listIfPossible } from '../disk/files.ts';
import { ThroughTextLinks } from '../disk/text-links.ts';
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

/** A folder and those above it, up to the first link. That one's target must stay. */
function foldersBelowLinks(disk: Disk, folder: string): string[] {
  const files = new ThroughTextLinks(disk);
  const entries = ancestors(folder).map((path) => files.locate(path));
  const firstLink = entries.findIndex(({ link }) => link !== undefined);
  return entries.slice(0, firstLink < 0 ? undefined : firstLink).map(({ real }) => real);
}

/** The record of a write, made before any of it happens. */
export function describe(disk: Disk, { command, place, changes, undoes }: Write): UndoRecord {
  const addedTo = new Set(changes.flatMap(({ path, before, after }) => (after && !before ? dirname(path) : [])));
  const filled = [...new Set([...addedTo].flatMap(ancestors))];
  const created = filled.filter((path) => disk.locate(path).type === 'missing');
  const tops = [place.target, ...(place.scope === 'personal' ? [place.home] : [])];
  const isBelowTop = (path: string) => tops.some((top) => isInside(top, path));
  const isEmpty = (path: string) =>
    isBelowTop(path) && disk.locate(path).type === 'folder' && listIfPossible(disk, path).length === 0;
  const removesFiles = changes.some(({ after }) => !after);
  const theirs = removesFiles ? pastWrites(place.codexFolder).flatMap(({ foundEmpty = [] }) => foundEmpty) : [];
  const isOursToClear = (path: string) =>
    isBelowTop(path) && ![place.target, place.home, ...theirs].some((kept) => isInside(path, kept));
  const removedFrom = new Set(changes.flatMap(({ after, via }) => (after ? [] : dirname(via))));
  const emptied =
    undoes?.record.createdFolders ??
    [...removedFrom].flatMap((folder) => foldersBelowLinks(disk, folder)).filter(isOursToClear);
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
