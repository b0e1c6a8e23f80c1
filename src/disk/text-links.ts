import { basename, dirname, extname, join, resolve } from 'node:path';
import { type Entry, type Files, readIfPossible } from './files.ts';

// Where git may not make links (`core.symlinks=false`, the default on Windows), it checks one out as a file that holds
// just the target's path. Whatever is added to that file is committed as part of the path.

const LONGEST_TARGET = 1024;

/** What this file would point at, if it is a link in the form of text. Those have no line break. */
export function textLinkAt(files: Files, path: string): string | undefined {
  const { type, real, size = 0 } = files.locate(path);
  if (type !== 'file' || size === 0 || size > LONGEST_TARGET) return undefined;
  const text = readIfPossible(files, real);
  if (text === undefined || /[\r\n\0]/.test(text)) return undefined;
  const target = files.locate(resolve(dirname(real), text));
  const extension = extname(real);
  if (target.real === real) return undefined;
  if (target.type !== 'missing') return target.type === (extension ? 'file' : 'folder') ? text : undefined;
  return /^[\w./-]+$/.test(text) && (text.startsWith('../') || (extension && extname(text) === extension))
    ? text
    : undefined;
}

/** The files as a checkout with real links has them. */
export class ThroughTextLinks implements Files {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly files: Files) {}

  locate(path: string): Entry {
    let entry = this.entries.get(path);
    if (!entry) {
      this.entries.set(path, { type: 'loop', at: path, real: path });
      entry = this.follow(path);
      this.entries.set(path, entry);
    }
    return entry;
  }

  private follow(path: string): Entry {
    const plain = this.files.locate(path);
    // Nothing exists below a file, so only a missing path can have such a link among its folders.
    const above = plain.type === 'missing' ? this.folderOf(path) : undefined;
    if (above?.textLink) return { ...this.locate(join(above.real, basename(path))), textLink: above.textLink };
    const link = textLinkAt(this.files, path);
    if (link === undefined) return plain;
    return { ...this.locate(resolve(dirname(plain.real), link)), at: plain.at, link, textLink: plain.real };
  }

  private folderOf(path: string): Entry | undefined {
    return dirname(path) === path || path.length > LONGEST_TARGET ? undefined : this.locate(dirname(path));
  }

  read(path: string): string | undefined {
    return this.files.read(this.plainPath(path));
  }

  list(folder: string): string[] {
    return this.files.list(this.plainPath(folder));
  }

  private plainPath(path: string): string {
    const { textLink, real } = this.locate(path);
    return textLink ? real : path;
  }
}
