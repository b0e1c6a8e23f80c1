// Keeps a copy of every file that git does not ignore while checks run, and leaves an undo record of those that change.

import {
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { locked } from '../apply/apply.ts';
import { dropSpentCopies, keptFiles, nextRecordFile, trimRecords, type UndoRecord } from '../apply/records.ts';
import type { Place } from '../codex/place.ts';
import { bytesAt, statsOf, sumOfFile } from '../disk/bytes.ts';
import { type Change, type FileState, isSameContent } from '../disk/draft.ts';
import { Cancelled, errorCode, Failure, quietly } from '../errors.ts';
import { command } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { type Listing, listProject } from './listing.ts';

export interface Recording {
  /** The files that have changed since the last look, each with how it was at the start. */
  look(): Change[];
  /** Leaves a record for `undo` if any file differs from how it was at the start, and gives those. */
  finish(): Change[];
}

/** Changes with every write to the file, so that an untouched one need not be read again. */
function signatureOf(path: string): string {
  const stats = statsOf(path);
  return stats ? [stats.ino, stats.size, stats.mode, stats.mtimeMs, stats.ctimeMs].join() : '';
}

function describeError(error: unknown): string {
  const { code, path } = error as NodeJS.ErrnoException;
  return path ? `${code} at ${showPath(path)}` : `${code}`;
}

function keepCopy(path: string, keptAt: string): FileState {
  const stats = statsOf(path);
  if (stats?.isSymbolicLink()) return { link: readlinkSync(path) };
  copyFileSync(path, keptAt, constants.COPYFILE_FICLONE);
  // Windows does not delete a read-only file.
  chmodSync(keptAt, 0o600);
  return { sum: sumOfFile(keptAt), keptAt, mode: (stats?.mode ?? 0) & 0o7777 };
}

function saveRecord(file: string, place: Place, changes: Change[], createdFolders: string[] = []): void {
  const record: UndoRecord = {
    version: 2,
    target: place.codexFolder,
    command: 'doctor --checks',
    here: place.here,
    token: `${process.pid}-${Date.now().toString(36)}`,
    changes,
    createdFolders,
    emptiedFolders: [],
  };
  writeFileSync(`${file}.tmp`, JSON.stringify(record), { mode: 0o600, flush: true });
  renameSync(`${file}.tmp`, file);
}

function discard(file: string): void {
  for (const path of [file, `${file}.tmp`, keptFiles(file)]) rmSync(path, { recursive: true, force: true });
}

/** A check can leave a file that cannot be read. The record of all files stays then. */
function comparing(compare: () => Change[]): Change[] {
  try {
    return compare();
  } catch (error) {
    if (!errorCode(error)) throw error;
    const next = `Mend that, and ${command('undo')} names the files that differ and brings them back.`;
    throw new Failure(`Your files could not be compared after a check: ${describeError(error)}. ${next}`);
  }
}

function watch(place: Place, file: string, first: Listing, kept: Change[], signatures: Map<string, string>): Recording {
  const original = new Map(kept.map(({ path, before }) => [path, before]));
  const latest = new Map(original);
  const changeTo = (path: string, after: Change['after']) => ({
    path,
    via: path,
    before: original.get(path) ?? null,
    after,
  });
  let listing = first;

  function look(): Change[] {
    listing = listProject(place, first);
    return [...new Set([...latest.keys(), ...listing.files])].sort().flatMap((path) => {
      const signature = signatureOf(path);
      if (signature === signatures.get(path)) return [];
      signatures.set(path, signature);

      const [last = null, after] = [latest.get(path), bytesAt(path)];
      latest.set(path, after);
      return isSameContent(last, after) ? [] : changeTo(path, after);
    });
  }

  function finish(): Change[] {
    look();
    const all = [...latest].map(([path, after]) => changeTo(path, after));
    const changes = all.filter(({ before, after }) => !isSameContent(before, after));
    if (changes.length === 0) {
      discard(file);
      return [];
    }

    const createdFolders = [...listing.folders].filter((folder) => !first.folders.has(folder));
    locked(() => {
      saveRecord(file, place, changes, createdFolders);
      quietly(() => trimRecords(place.codexFolder));
      quietly(dropSpentCopies);
    });
    for (const { before, after } of all) {
      if (before && 'sum' in before && isSameContent(before, after)) rmSync(before.keptAt);
    }
    return changes;
  }

  return { look: () => comparing(look), finish: () => comparing(finish) };
}

function cannotRecord(error: unknown): unknown {
  const fact = 'Nothing was run, since your files could not be recorded first';
  if (error instanceof Failure && !(error instanceof Cancelled)) return new Failure(`${fact}. ${error.message}`);
  if (!errorCode(error)) return error;

  const remedy = 'Have git ignore what cannot be read, or set XDG_STATE_HOME to a folder with room for a copy.';
  return new Failure(`${fact}: ${describeError(error)}. ${remedy}`);
}

/** Throws a `Failure` unless every file has its copy. */
export async function startRecording(place: Place, signal: AbortSignal): Promise<Recording> {
  let file: string | undefined;
  try {
    const listing = listProject(place);
    // The record comes first, since copies without one are cleared away.
    const claimed = locked(() => {
      file = nextRecordFile(place.codexFolder);
      saveRecord(file, place, []);
      return file;
    });
    mkdirSync(keptFiles(claimed), { mode: 0o700 });

    const kept: Change[] = [];
    const signatures = new Map<string, string>();
    for (const path of listing.files) {
      signatures.set(path, signatureOf(path));
      const before = keepCopy(path, join(keptFiles(claimed), String(kept.length)));
      kept.push({ path, via: path, before, after: null });
      // Lets Ctrl-C through.
      await setImmediate();
      signal.throwIfAborted();
    }

    // Should we be killed, this record stays. `undo` then takes whatever differs for an edit, and asks about it.
    saveRecord(claimed, place, kept);
    return watch(place, claimed, listing, kept, signatures);
  } catch (error) {
    quietly(() => file && discard(file));
    throw cannotRecord(error);
  }
}
