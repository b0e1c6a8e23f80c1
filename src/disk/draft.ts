import { basename, dirname } from 'node:path';
import { FileProblem } from '../errors.ts';
import { type Entry, type Files, MAX_FILE_BYTES, notAFolder, unreadable } from './files.ts';
import { ThroughTextLinks } from './text-links.ts';

/** A new file has no mode of its own: the user's umask decides. */
export type FileState = { text: string; mode?: number; executable?: boolean } | { link: string } | FileBytes;

/** A file that is not held in memory: see `bytes.ts`. */
interface FileBytes {
  sum: string;
  /** The file that has these bytes. */
  keptAt: string;
  mode: number;
}

export interface Change {
  /** Where the bytes go, with links resolved. */
  path: string;
  /** The name by which it was reached. */
  via: string;
  before: FileState | null;
  after: FileState | null;
}

export const textOf = (state: FileState | null): string | undefined =>
  state && 'text' in state ? state.text : undefined;

export function isSameContent(a: FileState | null, b: FileState | null): boolean {
  if (!a || !b) return a === b;
  if ('sum' in a) return 'sum' in b && a.sum === b.sum && a.mode === b.mode;
  return 'link' in a ? 'link' in b && a.link === b.link : a.text === textOf(b);
}

/** What is at this very name: a link is not followed. */
export function stateAt(files: Files, path: string): FileState | null {
  const { link, mode } = files.locate(path);
  if (link !== undefined) return { link };
  const text = files.read(path);
  return text === undefined ? null : { text, mode };
}

/** The disk with a plan's edits laid over it. Reading it back shows what Codex would find afterwards. */
export class Draft implements Files {
  private readonly edits = new Map<string, Change>();
  private readonly added = new Map<string, Set<string>>();
  /** The name through which each file with several names was written. */
  private readonly writtenAs = new Map<string, string>();
  private readonly disk: Files;

  /** The name of each file written or removed, in order. */
  readonly touched: string[] = [];

  constructor(private readonly plainDisk: Files) {
    this.disk = new ThroughTextLinks(plainDisk);
  }

  locate(path: string): Entry {
    const entry = this.disk.locate(path);
    const edit = this.edits.get(entry.at) ?? this.edits.get(this.homeOf(entry));
    if (!edit) return entry.type === 'missing' && this.added.has(entry.real) ? { ...entry, type: 'folder' } : entry;
    const place =
      edit.path === entry.at && (entry.link !== undefined || !edit.after) ? { at: entry.at, real: entry.at } : entry;
    const text = textOf(edit.after);
    if (text === undefined) return { ...place, type: 'missing' };
    return { ...place, type: 'file', size: Buffer.byteLength(text) };
  }

  read(path: string): string | undefined {
    const edit = this.edits.get(this.homeOf(this.locate(path)));
    return edit ? textOf(edit.after) : this.disk.read(path);
  }

  list(folder: string): string[] {
    const names = this.disk.list(folder);
    const added = this.added.get(this.disk.locate(folder).real);
    return added ? [...new Set([...names, ...added])].sort() : names;
  }

  /** Writes through a link, as an editor would. */
  write(path: string, text: string, options: { executable?: boolean; mode?: number } = {}): void {
    const entry = this.locate(path);
    const real = this.homeOf(entry);
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) {
      throw new FileProblem(path, 'This change would take it over the limit of 8 MB.', 'Shorten it first.');
    }
    const before = this.original(path, real);
    if (!before) this.makeRoomFor(real);
    const mode = before && 'mode' in before ? before.mode : undefined;
    if (entry.inode) this.writtenAs.set(entry.inode, real);
    this.touched.push(path);
    this.edits.set(real, { path: real, via: path, before, after: { text, mode, ...options } });
  }

  /** Removes a link itself, never its target. */
  remove(path: string): void {
    const { at } = this.locate(path);
    this.touched.push(path);
    this.edits.set(at, { path: at, via: path, before: this.original(path, at), after: null });
  }

  /** With no text, removes the file. One that the user has made into a link is theirs now, and is only emptied. */
  writeOrRemove(path: string, text: string | undefined, empty = ''): void {
    const { link, inode } = this.locate(path);
    if (text === undefined && (link ?? inode) === undefined) this.remove(path);
    else this.write(path, text ?? empty);
  }

  changes(): Change[] {
    return [...this.edits.values()].filter(({ before, after }) => !isSameContent(before, after));
  }

  /** The draft as it is now. Later edits of either leave the other alone. */
  copy(): Draft {
    const copy = new Draft(this.plainDisk);
    for (const { via, after } of this.edits.values()) copy.writeOrRemove(via, textOf(after));
    return copy;
  }

  /** The path under which this file's edit is kept. */
  private homeOf({ real, inode }: Entry): string {
    return (inode && this.writtenAs.get(inode)) ?? real;
  }

  private original(via: string, path: string): FileState | null {
    const { type, at } = this.disk.locate(via);
    if (type === 'loop' && path === at) throw unreadable(via, type);
    return stateAt(this.plainDisk, path);
  }

  private makeRoomFor(path: string): void {
    const folder = dirname(path);
    const { type } = this.disk.locate(folder);
    if (type === 'file' || type === 'special') throw notAFolder(folder);
    if (type === 'loop') throw unreadable(folder, type);
    this.added.set(folder, (this.added.get(folder) ?? new Set()).add(basename(path)));
    if (type === 'missing') this.makeRoomFor(folder);
  }
}
