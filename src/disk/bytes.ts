// A check can change any file, of any size and whether or not it is text. Such a file is known by its sum.

import { closeSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { errorCode } from '../errors.ts';
import type { FileState } from './draft.ts';

const CHUNK_BYTES = 64 * 1024;

export function sumOfFile(path: string): string {
  // Few runs get here, and this module is slow to load.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest('base64url');
}

/** Nothing for a missing file, also where a folder above it has become a file. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The file or link at this very name. */
export function bytesAt(path: string): FileState | null {
  const stats = statsOf(path);
  if (stats?.isSymbolicLink()) return { link: readlinkSync(path) };
  return stats?.isFile() ? { sum: sumOfFile(path), keptAt: path, mode: stats.mode & 0o7777 } : null;
}
