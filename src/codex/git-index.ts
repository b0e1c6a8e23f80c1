// Reads git's index, in the format that `git help format-index` gives. Every command needs it, also where git is
// missing or refuses the repo.

import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Entry, type Files, readIfPossible } from '../disk/files.ts';
import { quietly } from '../errors.ts';
import { isInside } from '../text/paths.ts';
import { gitFolders } from './place.ts';

export interface GitIndex {
  /** From the root of the checkout, with slashes. */
  tracked: string[];
  /** The files and folders that a sparse checkout leaves out, as absolute paths. */
  skipped: string[];
  /** The files that git marks as executable, as absolute paths. */
  executable: string[];
  /** The versions that git holds of each file in conflict, by its absolute path. */
  unmerged: Map<string, Stage[]>;
}

const STAGES = [undefined, 'base', 'ours', 'theirs'] as const;
type Stage = NonNullable<(typeof STAGES)[number]>;

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const MODE_AT = 24;
const EXECUTABLE = 0o100755;
const HAS_MORE_FLAGS = 0x4000;
const SKIP_WORKTREE = 0x4000;

const emptyIndex = (): GitIndex => ({ tracked: [], skipped: [], executable: [], unmerged: new Map() });

function parseIndex(bytes: Buffer, hashBytes: number, gitRoot: string): GitIndex {
  const index = emptyIndex();
  // A sparse index holds a whole folder as one entry, with a slash at its end.
  const absolute = (path: string) => `${gitRoot}/${path}`.replace(/\/$/, '').replaceAll('/', sep);
  const isCompressed = bytes.readUInt32BE(4) === 4;
  let start = HEADER_BYTES;
  let name = '';
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const mode = bytes.readUInt32BE(start + MODE_AT);
    let at = start + STAT_BYTES + hashBytes;
    const flags = bytes.readUInt16BE(at);
    const moreFlags = flags & HAS_MORE_FLAGS ? bytes.readUInt16BE(at + 2) : 0;
    at += flags & HAS_MORE_FLAGS ? 4 : 2;

    // Version 4 says how many bytes to drop from the name before, seven bits at a time, and then what follows them.
    let dropped = isCompressed ? -1 : name.length;
    for (let goesOn = isCompressed; goesOn; goesOn = bytes.readUInt8(at++) > 127)
      dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 127);

    const end = bytes.indexOf(0, at);
    if (end < 0) break;
    name = name.slice(0, name.length - dropped) + bytes.toString('latin1', at, end);
    // The other versions pad each entry to a multiple of eight bytes.
    start = isCompressed ? end + 1 : start + Math.ceil((end + 1 - start) / 8) * 8;

    const path = /[\x80-\xff]/.test(name) ? Buffer.from(name, 'latin1').toString() : name;
    index.tracked.push(path);
    if (mode === EXECUTABLE) index.executable.push(absolute(path));
    if (moreFlags & SKIP_WORKTREE) index.skipped.push(absolute(path));

    const stage = STAGES[(flags >> 12) & 3];
    const file = stage && absolute(path);
    if (file) index.unmerged.set(file, [...(index.unmerged.get(file) ?? []), stage]);
  }
  return index;
}

/** A `Disk` gives one entry for a file as long as it lives, so the index is read once for each view of the disk. */
const parsed = new WeakMap<Entry, GitIndex>();

/** Empty outside git, and where git itself could not read it. */
export function readGitIndex(files: Files, gitRoot: string | undefined): GitIndex {
  if (!gitRoot) return emptyIndex();
  const { own, common } = gitFolders(files, gitRoot);
  const entry = files.locate(join(own, 'index'));
  if (entry.type !== 'file') return emptyIndex();

  const isSha256 = /objectformat\s*=\s*sha256/i.test(readIfPossible(files, join(common, 'config')) ?? '');
  const read = () => parseIndex(readFileSync(entry.real), isSha256 ? 32 : 20, gitRoot);
  const index = parsed.get(entry) ?? quietly(read) ?? emptyIndex();
  parsed.set(entry, index);
  return index;
}

/** Whether this file or folder is absent only because the checkout is sparse. */
export function isLeftOut(files: Files, gitRoot: string | undefined, path: string): boolean {
  if (files.locate(path).type !== 'missing') return false;
  return readGitIndex(files, gitRoot).skipped.some((skipped) => isInside(skipped, path) || isInside(path, skipped));
}
