import { lstatSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type ParseError, parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { readGitIndex } from '../codex/git-index.ts';
import { type Files, readLossily } from '../disk/files.ts';
import { isTable } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { isInside } from '../text/paths.ts';
import type { IgnoreRules } from './ignored.ts';

export type Table = Record<string, unknown>;

/** The value at a path of keys, whatever shape the manifest turns out to have. */
export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((parent, key) => (isTable(parent) ? parent[key] : undefined), value);

export const entriesOf = (value: unknown): [string, unknown][] => (isTable(value) ? Object.entries(value) : []);
export const keysOf = (value: unknown): string[] => (isTable(value) ? Object.keys(value) : []);
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);
export const stringsOf = (value: unknown): string[] => itemsOf(value).filter((item) => typeof item === 'string');

export function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

export const parentOf = posix.dirname;
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const childOf = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);
/** For a path that the repo wrote, which may hold `..` or end in a slash. */
export const resolveIn = (folder: string, path: string): string =>
  path === '.' ? folder : posix.join(folder, path).replace(/(.)\/$/, '$1');
export const isWithin = (folder: string, path: string): boolean =>
  folder === '.' || path === folder || path.startsWith(`${folder}/`);
export const overlap = (a: string, b: string): boolean => isWithin(a, b) || isWithin(b, a);
export const depthOf = (folder: string): number => (folder === '.' ? 0 : folder.split('/').length);

/** The folder and those above it, nearest first. */
export const upFrom = (folder: string): string[] =>
  parentOf(folder) === folder ? [folder] : [folder, ...upFrom(parentOf(folder))];

export interface FolderListing {
  /** Links count as files, so that no walk follows one. */
  files: string[];
  folders: string[];
}

const MAX_TEXT_BYTES = 512 * 1024;
/** Patterns that start with spaces take minutes over such a gap. Its end holds any indentation. */
const LONG_GAP = /\s{200,}(\s{100})/g;
/** A folder's own size grows with its entries. One of this size holds thousands of them, and is data. */
const MAX_FOLDER_BYTES = 256 * 1024;

const isInConflict = (text: string): boolean => /^<{7} /m.test(text) && /^>{7} /m.test(text);

function readJson(text: string): unknown {
  const strict = quietly(() => JSON.parse(text));
  if (strict !== undefined) return strict;
  const errors: ParseError[] = [];
  const value = parseJson(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? value : undefined;
}

/** The files of a repo, each read once. Paths have forward slashes and count from its root, which is `.`. */
export class Tree {
  /** Files that were asked for, and could not be read or parsed. What they say is unknown, not empty. */
  readonly unreadable = new Set<string>();
  /** Folders that could not be listed. */
  readonly closedFolders = new Set<string>();
  private readonly listings = new Map<string, FolderListing>();
  /** Of the names in each folder that has been listed. */
  private readonly types = new Map<string, Map<string, 'file' | 'folder'>>();
  private readonly texts = new Map<string, string>();
  private readonly tables = new Map<string, Table>();

  constructor(
    private readonly files: Files,
    readonly root: string,
    private readonly rules: IgnoreRules | undefined,
    private readonly gitRoot: string | undefined,
  ) {}

  isIgnored(path: string, type: 'file' | 'folder'): boolean {
    return this.rules?.excludes(join(this.root, path), type) ?? false;
  }

  /** Windows keeps no such mark but git does, and a team should get the same checks on every system. */
  isExecutable(path: string): boolean {
    const file = join(this.root, path);
    if (process.platform !== 'win32') return ((this.files.locate(file).mode ?? 0) & 0o100) !== 0;

    const { tracked, executable } = readGitIndex(this.files, this.gitRoot);
    return tracked.length > 0 ? executable.includes(file) : this.text(path).startsWith('#!');
  }

  list(folder: string): FolderListing {
    let listing = this.listings.get(folder);
    if (!listing) {
      listing = { files: [], folders: [] };
      const path = join(this.root, folder);
      // `Files` gives names alone, and a look at each of them would cost far more than the listing.
      const read = () => (lstatSync(path).size > MAX_FOLDER_BYTES ? [] : readdirSync(path, { withFileTypes: true }));
      const entries = quietly(read);
      if (!entries && this.isFolder(folder)) this.closedFolders.add(folder);

      const types = new Map<string, 'file' | 'folder'>();
      for (const entry of entries ?? []) {
        const isFolder = entry.isDirectory();
        types.set(entry.name, isFolder ? 'folder' : 'file');
        (isFolder ? listing.folders : listing.files).push(entry.name);
      }
      if (types.size > 0) this.types.set(folder, types);
      listing.files.sort();
      listing.folders.sort();
      this.listings.set(folder, listing);
    }
    return listing;
  }

  private typeOf(path: string): string {
    if (path.startsWith('/') || path === '..' || path.startsWith('../')) return 'missing';
    const slash = path.lastIndexOf('/');
    const types = path === '.' ? undefined : this.types.get(slash < 0 ? '.' : path.slice(0, slash));
    return types ? (types.get(path.slice(slash + 1)) ?? 'missing') : this.files.locate(join(this.root, path)).type;
  }

  has(path: string): boolean {
    return this.typeOf(path) !== 'missing';
  }

  isFolder(path: string): boolean {
    return this.typeOf(path) === 'folder';
  }

  /** The path of the first of these that the folder holds. */
  find(folder: string, ...names: string[]): string | undefined {
    const types = this.types.get(folder);
    const name = names.find((one) => (types && !one.includes('/') ? types.has(one) : this.has(childOf(folder, one))));
    return name && childOf(folder, name);
  }

  findAbove(folder: string, ...names: string[]): string | undefined {
    return this.find(folder, ...names) ?? (folder === '.' ? undefined : this.findAbove(parentOf(folder), ...names));
  }

  /** With plain line breaks and no BOM. Empty for a file that is missing or `unreadable`, or a link out of the repo. */
  text(path: string | undefined): string {
    if (path === undefined || !this.has(path)) return '';
    let text = this.texts.get(path);
    if (text === undefined) {
      const saved = this.savedText(path);
      const isSound = saved !== undefined && !saved.includes('\0') && !isInConflict(saved);
      if (!isSound) this.unreadable.add(path);

      const plain = isSound ? saved.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : '';
      text = plain.replace(LONG_GAP, '$1');
      this.texts.set(path, text);
    }
    return text;
  }

  private savedText(path: string): string | undefined {
    const { type, real, size = 0 } = this.files.locate(join(this.root, path));
    if (type === 'folder' || type === 'missing' || !isInside(this.root, real)) return '';
    if (type !== 'file' || size > MAX_TEXT_BYTES) return undefined;
    return readLossily(this.files, real);
  }

  /** A missing or broken file reads as an empty table. */
  private table(path: string | undefined, parse: (text: string) => unknown): Table {
    if (path === undefined || !this.has(path)) return {};
    let table = this.tables.get(path);
    if (!table) {
      const value = quietly(() => parse(this.text(path)));
      if (!isTable(value)) this.unreadable.add(path);
      table = isTable(value) ? value : {};
      this.tables.set(path, table);
    }
    return table;
  }

  json(path: string | undefined): Table {
    return this.table(path, readJson);
  }

  toml(path: string | undefined): Table {
    return this.table(path, (text) => parseToml(text, { integersAsBigInt: 'asNeeded' }));
  }

  /** Loads the parser, if any of these files is there, so that `yaml` can give them. */
  async readYaml(paths: string[]): Promise<void> {
    const present = paths.filter((path) => this.has(path));
    if (present.length === 0) return;
    const { loadAll } = await import('js-yaml');
    // GitHub lets a closing bracket stand level with its key, which the parser refuses.
    const indented = (text: string) => text.replace(/^ *[\]}],?$/gm, '  $&');
    const parse = (text: string) => loadAll(indented(text), { json: true, maxAliases: 500 }).at(-1) ?? {};
    for (const path of present) this.table(path, parse);
  }

  /** A file that `readYaml` has read. */
  yaml(path: string | undefined): Table {
    return this.tables.get(path ?? '') ?? {};
  }
}
