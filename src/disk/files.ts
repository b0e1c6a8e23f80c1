import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, Failure, FileProblem, quietly, unlessProblem } from '../errors.ts';
import { showPath } from '../text/paths.ts';
import { patiently } from './patience.ts';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_ROLES = 10_000;
/** For tables within tables and folders within folders alike. */
export const MAX_DEPTH = 64;
/** Editing TOML takes a kilobyte or two for each table, list and key, however few bytes it has. */
export const MAX_TOML_BRANCHES = 500_000;
export const MAX_TOML_KEYS = 250_000;

export interface Entry {
  /** What is there once links are followed. `special` is a pipe, a socket or a device. */
  type: 'missing' | 'file' | 'folder' | 'special' | 'loop' | 'denied';
  /** Where the name itself lives, with links above it resolved. */
  at: string;
  /** Where its bytes live, or would. */
  real: string;
  link?: string;
  /** The file on the way here that stands for a link: see `text-links.ts`. */
  textLink?: string;
  /** The same for all names of a file that has several (hard links). */
  inode?: string;
  mode?: number;
  size?: number;
}

/** A view of the file system: the disk as it is, or as a plan would leave it. */
export interface Files {
  locate(path: string): Entry;
  /** Nothing for a missing file. The text has its BOM, if any, so that writing it back gives the same bytes. */
  read(path: string): string | undefined;
  /** Sorted names; none for a missing folder. */
  list(folder: string): string[];
}

const LONGEST_PATH = 4096;

const UNREADABLE = {
  folder: ['This is a folder, where a file is expected.', 'Rename or remove it.'],
  special: ['This is a pipe or a device, not a regular file.', 'Rename or remove it.'],
  loop: ['This link leads back to itself.', 'Mend or remove the link.'],
  denied: ['It cannot be read: permission denied.', 'Check its permissions and those of its folder.'],
  held: ['Another program has it open.', 'Close it there.'],
} as const;

export const unreadable = (path: string, type: keyof typeof UNREADABLE): FileProblem =>
  new FileProblem(path, UNREADABLE[type][0], UNREADABLE[type][1]);

function readFailure(path: string, error: unknown): FileProblem {
  const code = errorCode(error);
  if (code === 'EBUSY') return unreadable(path, 'held');
  if (code === 'EACCES' || code === 'EPERM') return unreadable(path, 'denied');
  return new FileProblem(path, `It cannot be read: ${code}.`, 'Mend that.');
}

/** The errors of a path that leads nowhere. After any other, something may well be there. */
const NO_SUCH_PATH = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'EINVAL', 'ERR_INVALID_ARG_VALUE'];

function describe(stats: Stats): Pick<Entry, 'type' | 'mode' | 'size' | 'inode'> {
  const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'special';
  const inode = type === 'file' && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
  return { type, mode: stats.mode & 0o7777, size: stats.size, inode };
}

/** Reads each thing once, so that a whole command sees one state of the disk. */
export class Disk implements Files {
  private readonly entries = new Map<string, Entry>();
  private readonly texts = new Map<string, string>();

  locate(path: string): Entry {
    let entry = this.entries.get(path);
    if (!entry) {
      // A dangling link can still lead back to itself, and finds this entry when it does.
      this.entries.set(path, { type: 'loop', at: path, real: path });
      entry = this.inspect(path);
      this.entries.set(path, entry);
    }
    return entry;
  }

  private inspect(path: string): Entry {
    // No system takes such a path, and walking up it would exhaust the stack.
    if (path.length > LONGEST_PATH) return { type: 'missing', at: path, real: path };
    const parent = dirname(path);
    const at = parent === path ? path : join(this.locate(parent).real, basename(path));
    let link: string | undefined;
    try {
      const stats = lstatSync(at, { throwIfNoEntry: false });
      if (!stats) return { type: 'missing', at, real: at };
      if (!stats.isSymbolicLink()) return { ...describe(stats), at, real: at };
      link = readlinkSync(at);
      const target = statSync(at, { throwIfNoEntry: false });
      if (target) return { ...describe(target), at, link, real: realpathSync.native(at) };
      return { type: 'missing', at, link, real: this.locate(resolve(dirname(at), link)).real };
    } catch (error) {
      const code = errorCode(error);
      const type = code === 'ELOOP' ? 'loop' : NO_SUCH_PATH.includes(code ?? '') ? 'missing' : 'denied';
      return { type, at, real: at, link };
    }
  }

  read(path: string): string | undefined {
    const { type, real, size = 0 } = this.locate(path);
    if (type === 'missing') return undefined;
    if (type !== 'file') throw unreadable(path, type);
    if (size > MAX_FILE_BYTES) throw new Failure(`${showPath(path)} is over the limit of 8 MB. Shorten or move it.`);
    let text = this.texts.get(real);
    if (text === undefined) {
      let bytes: Buffer;
      try {
        bytes = patiently(() => readFileSync(real), ['EBUSY']);
      } catch (error) {
        throw readFailure(path, error);
      }
      if (!isUtf8(bytes)) throw new FileProblem(path, 'It is not UTF-8 text.', 'Save it as UTF-8.');
      text = bytes.toString();
      this.texts.set(real, text);
    }
    return text;
  }

  list(folder: string): string[] {
    const { type, real } = this.locate(folder);
    if (type === 'missing') return [];
    if (type === 'loop') throw unreadable(folder, type);
    if (type === 'file' || type === 'special') throw notAFolder(folder);
    try {
      return readdirSync(real).sort();
    } catch (error) {
      throw readFailure(folder, error);
    }
  }
}

export const notAFolder = (path: string): FileProblem =>
  new FileProblem(path, 'This is a file, where a folder is expected.', 'Rename or remove it.');

export const isFile = (files: Files, path: string): boolean => files.locate(path).type === 'file';
export const isFolder = (files: Files, path: string): boolean => files.locate(path).type === 'folder';

/** The same for every name that leads to one file. */
export function identityOf(files: Files, path: string): string {
  const { inode, real } = files.locate(path);
  return inode ?? real;
}

/** For files that only give hints: one that cannot be read is as good as absent. */
export function readIfPossible(files: Files, path: string): string | undefined {
  if ((files.locate(path).size ?? 0) > MAX_FILE_BYTES) return undefined;
  return unlessProblem(() => files.read(path));
}

/** For text that is only searched. In an older encoding, its ASCII words still show. */
export function readLossily(files: Files, path: string): string | undefined {
  const { type, real, size = 0 } = files.locate(path);
  if (type !== 'file' || size > MAX_FILE_BYTES) return undefined;
  return readIfPossible(files, path) ?? quietly(() => readFileSync(real, 'utf8'));
}

export const listIfPossible = (files: Files, folder: string): string[] => unlessProblem(() => files.list(folder)) ?? [];
