import fs from 'node:fs';
import path from 'node:path';

/** For a step whose failure changes nothing that matters. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {}
  return undefined;
}

const statsOf = (file: string) => quietly(() => fs.statSync(file, { throwIfNoEntry: false }));
export const isFolder = (file: string): boolean => statsOf(file)?.isDirectory() ?? false;
export const isFile = (file: string): boolean => statsOf(file)?.isFile() ?? false;
/** Outside Windows, a backslash can be part of a name. */
export const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');
export const joined = (...parts: string[]): string => withSlashes(path.join(...parts));

/** Only a regular file is opened: a named pipe would wait for ever. */
export const readOrThrow = (file: string): string => (isFile(file) ? fs.readFileSync(file, 'utf8') : '');
/** For a file that sets no limit. */
export const readText = (file: string): string => quietly(() => readOrThrow(file)) ?? '';

/** Where a path leads, even if its end does not exist yet. */
export function realPath(file: string, hops = 0): string {
  const real = quietly(() => fs.realpathSync.native(file));
  if (real || file === path.win32.dirname(file)) return withSlashes(real ?? file);
  const folder = realPath(path.dirname(file), hops);
  const link = quietly(() => fs.readlinkSync(file));
  return link && hops < 8 ? realPath(path.resolve(folder, link), hops + 1) : joined(folder, path.basename(file));
}

/** The files below a folder, and the folders at the greatest depth. Each is entered once, so a loop of links ends. */
export function* filesIn(
  folder: string,
  depth = Number.POSITIVE_INFINITY,
  skips = (_folder: string) => false,
  seen = new Set(),
): Generator<string> {
  const real = realPath(folder);
  if (seen.has(real)) return;
  seen.add(real);
  for (const entry of quietly(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
    const file = `${folder === '/' ? '' : folder}/${entry.name}`;
    if (depth <= 1 || entry.isFile() || !isFolder(file)) yield file;
    else if (entry.name !== '.git' && entry.name !== 'node_modules' && !skips(file))
      yield* filesIn(file, depth - 1, skips, seen);
  }
}
