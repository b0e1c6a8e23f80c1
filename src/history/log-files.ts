import fs from 'node:fs';
import { join, sep } from 'node:path';
import { COMPRESSED, isLogName, LOG_FOLDERS } from '../codex/logs.ts';
import { errorCode } from '../errors.ts';

const HEAD_BYTES = 4096;
const CHUNK_BYTES = 256 * 1024;

/** The logs, a folder at a time, so that they are never all in memory. One that cannot be listed goes to `denied`. */
export function* findLogs(codexHome: string, denied: (folder: string) => void): Generator<string> {
  const entered = new Set<string>();
  const list = (folder: string): fs.Dirent[] => {
    try {
      const real = fs.realpathSync.native(folder);
      if (entered.has(real)) return [];
      entered.add(real);
      return fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      if (errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM') denied(folder);
      return [];
    }
  };
  const folders = LOG_FOLDERS.map((name) => join(codexHome, name));
  for (const folder of folders) {
    let previous = '';
    for (const entry of list(folder)) {
      const path = folder + sep + entry.name;
      // While Codex compresses a log, both forms are there.
      if (isLogName(entry.name) && entry.name !== previous + COMPRESSED) yield path;
      else if (entry.isDirectory() || entry.isSymbolicLink()) folders.push(path);
      previous = entry.name;
    }
  }
}

let shared: Buffer | undefined;

function* plainChunks(descriptor: number): Generator<Buffer> {
  shared ??= Buffer.allocUnsafe(CHUNK_BYTES);
  // Most logs are other repos', and are put down after their first bytes.
  for (let most = HEAD_BYTES; ; most = CHUNK_BYTES) {
    const length = fs.readSync(descriptor, shared, 0, most, null);
    if (length === 0) return;
    yield shared.subarray(0, length);
  }
}

/** Node has zstd only from 22.15 on. */
async function* unpackedChunks(descriptor: number): AsyncGenerator<Buffer> {
  const { Decompress } = await import('fzstd');
  const ready: Buffer[] = [];
  const unpacker = new Decompress((data) => ready.push(Buffer.from(data)));
  const push = (bytes: Uint8Array, isLast: boolean) => {
    try {
      unpacker.push(bytes, isLast);
    } catch {
      throw Object.assign(new Error('The log is damaged.'), { code: 'EILSEQ' });
    }
  };
  for (const chunk of plainChunks(descriptor)) {
    // In small steps, since a few kilobytes can unpack to hundreds of megabytes.
    for (let at = 0; at < chunk.length; at += HEAD_BYTES) {
      push(Uint8Array.from(chunk.subarray(at, at + HEAD_BYTES)), false);
      yield* ready.splice(0);
    }
  }
  push(new Uint8Array(), true);
  yield* ready;
}

/** Gives a log's bytes until `take` returns false. A chunk is good only during that call. */
export async function readLog(file: string, since: number, take: (chunk: Buffer) => boolean): Promise<void> {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile() || stats.mtimeMs < since) return;
    for await (const chunk of (file.endsWith(COMPRESSED) ? unpackedChunks : plainChunks)(descriptor)) {
      if (!take(chunk)) return;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
