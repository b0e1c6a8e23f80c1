import fs from 'node:fs';
import { join, sep } from 'node:path';
import type { Transform } from 'node:stream';
import { COMPRESSED, isLogName, LOG_FOLDERS } from '../codex/logs.ts';
import { errorCode } from '../errors.ts';

const HEAD_BYTES = 4096;
const CHUNK_BYTES = 256 * 1024;

export class NeedsNewerNode extends Error {}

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

async function* unpackedChunks(descriptor: number): AsyncGenerator<Buffer> {
  const { createZstdDecompress } = (await import('node:zlib')) as { createZstdDecompress?(): Transform };
  if (!createZstdDecompress) throw new NeedsNewerNode();
  const { Readable } = await import('node:stream');
  const unpacker = createZstdDecompress();
  const packed = Readable.from(copies(plainChunks(descriptor)), { objectMode: false });
  packed.on('error', (error) => unpacker.destroy(error));
  try {
    yield* packed.pipe(unpacker);
  } finally {
    packed.destroy();
  }
}

function* copies(chunks: Iterable<Buffer>): Generator<Buffer> {
  for (const chunk of chunks) yield Buffer.from(chunk);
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
