// Globs, read as the guard reads a role's paths. The wildcards are `*`, `?`, `**` and `{a,b}`. All else is literal,
// since folders such as `app/[id]` and `(auth)` are common. `fixedPart` is in paths.ts, which loads no library.

import picomatch from 'picomatch';
import { choices } from '../guard/text.ts';

/** Takes a relative path with forward slashes. */
export type PathTest = (path: string) => boolean;

const OPTIONS = { dot: true, nobrace: true, noextglob: true, fastpaths: false, nocase: process.platform !== 'linux' };
const SPECIAL_TO_PICOMATCH = /[[\](){}!+@|^$"\\]/g;

/** Picomatch lets `**` cross folders only where it stands alone, so `src/**.ts` has to be spelled out. */
const spelledOut = (name: string): string => (name === '**' ? name : name.replace(/\*{2,}/g, '{*,*/**/*}'));

/** The patterns without braces that together mean what the glob does. */
function patternsOf(glob: string): string[] {
  return choices(glob)
    .flatMap((choice) => choices(choice.split('/').map(spelledOut).join('/')))
    .map((pattern) => pattern.replace(SPECIAL_TO_PICOMATCH, '\\$&'))
    .flatMap((pattern) => [pattern, pattern.replace(/(?:\/\*\*)+$/, '')])
    .filter(Boolean);
}

/** Whether one of the globs matches the whole path. `a/**` matches `a` too. */
export function matching(globs: string[]): PathTest {
  const isMatch = picomatch(globs.flatMap(patternsOf), OPTIONS);
  return (path) => isMatch(path);
}

/** Whether the path, or a folder above it, is one of these files, folders or globs: what a role's path takes in. */
export function covering(globs: string[]): PathTest {
  return matching(globs.map((glob) => `${glob.replace(/\/$/, '')}/**`));
}

/** Whether the globs could take in anything at or below a folder, files that do not exist yet included. */
export function reaching(globs: string[]): PathTest {
  const isCovered = covering(globs);
  const foldersOnTheWay = globs
    .flatMap(patternsOf)
    .flatMap((pattern) => pattern.split('/').map((_name, index, names) => names.slice(0, index).join('/')));
  const isOnTheWay = picomatch(foldersOnTheWay.filter(Boolean), OPTIONS);
  return (folder) => folder === '.' || isCovered(folder) || isOnTheWay(folder);
}
