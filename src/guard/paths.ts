// Paths and globs as text. They have forward slashes on every system.
import fs from 'node:fs';
import path from 'node:path';
import { choices } from './text.ts';

export const isWithin = (file: string, folder: string): boolean =>
  `${file}/`.startsWith(`${folder.replace(/\/$/, '')}/`);

/** A folder and those above it, nearest first. */
export const ancestors = (folder: string): string[] =>
  folder === path.dirname(folder) ? [folder] : [folder, ...ancestors(path.dirname(folder))];

/** The start of a path that looks like a glob but is there on disk, as a folder named `a{b,c}` may be. */
function literalStart(file: string, folder = '/'): string {
  const firstMark = file.search(/[*?{\\]/);
  if (firstMark < 0) return '';
  const starts = [...file.matchAll(/[\\/]|$/g)].map(({ index }) => file.slice(0, index));
  return starts.findLast((start) => start.length > firstMark && fs.existsSync(path.resolve(folder, start))) ?? '';
}

/** The paths that braces stand for, in a word that is read from this folder. */
export function expand(word: string, folder: string): string[] {
  const literal = literalStart(word, folder);
  return choices(word.slice(literal.length).replaceAll('\\', '/')).map((rest) => literal + rest);
}

/** Cuts a path in front of its first name that has a wildcard or is not known. Gives nothing if it has none. */
export function splitGlob(file: string): [folder: string, glob: string] | undefined {
  const { length } = literalStart(file);
  const mark = file.slice(length).search(/[*?\0]/);
  const cut = file.lastIndexOf('/', length + mark) + 1;
  return mark < 0 ? undefined : [file.slice(0, cut), file.slice(cut)];
}

const WILDCARDS: Record<string, string> = { '/**': '(?:/.*)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

export const escaped = (text: string): string => text.replace(/[^\w/]/g, '\\$&');
export const globSource = (glob: string): string =>
  glob.replace(/\/\*\*(?=\/|$)|\*\*|[^\w/]/g, (mark) => WILDCARDS[mark] ?? escaped(mark));

/** Matches what one of these absolute globs does, and by default all that is below. */
export function globPattern(globs: string[], end = '(?:/|$)'): RegExp {
  const sources = globs.map((glob) => {
    const literal = literalStart(glob);
    return escaped(literal) + globSource(glob.slice(literal.length));
  });
  return new RegExp(`^(?:${sources.join('|')})${end}`, process.platform === 'linux' ? 's' : 'is');
}

/** On Windows, `\\?\C:\a`, Git Bash's `/c/a`, WSL's `/mnt/c/a` and `C:/a.` all name `C:/a`. `C:a` is relative. */
export function usualPath(file: string): string {
  const plain = file.replace(/^\/\/\?\/UNC\//i, '//').replace(/^\/\/[?.]\//, '');
  if (process.platform !== 'win32') return plain;
  return plain
    .replace(/^[a-z]:(?!\/)/i, './')
    .replace(/^(?:\/mnt)?\/([a-z])(?:\/|$)/i, '$1:/')
    .replace(/(?<=[^./ ])[. ]+(?=\/|$)/g, '');
}
