import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import { withSlashes } from '../guard/disk.ts';

export { ancestors } from '../guard/paths.ts';
export { withSlashes };

/** Both paths are absolute and normalised. A folder counts as inside itself. */
export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** A path as people want to read it: from `base` where it lies below, else from the home folder. */
export function showPath(path: string, base = process.cwd()): string {
  if (path !== base && isInside(base, path)) return withSlashes(relative(base, path));
  const home = homedir();
  return path !== home && isInside(home, path) ? `~/${withSlashes(relative(home, path))}` : path;
}

export const withLine = (shownPath: string, line: number | undefined): string =>
  line ? `${shownPath}:${line}` : shownPath;

export const problemAt = (
  shownPath: string,
  { line, reason, remedy }: { line?: number; reason: string; remedy: string },
): string => `${withLine(shownPath, line)}: ${reason} ${remedy}`;

export const isGlob = (path: string): boolean => /[*?{]/.test(path);

/** The folders of a glob before its first wildcard, or `.` if it starts with one. Any other path is fixed in full. */
export function fixedPart(path: string): string {
  const names = path.split('/');
  const firstWild = names.findIndex(isGlob);
  return firstWild < 0 ? path : names.slice(0, firstWild).join('/') || '.';
}
