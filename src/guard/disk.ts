import fs from 'node:fs';
import path from 'node:path';

/** What cannot be read counts as absent, as it does for Codex. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The first bytes of a regular file. Opening a named pipe would wait for ever. */
export function readText(file: string, limit = 8 * 1024 * 1024): string {
  const read = () => {
    const stats = fs.statSync(file);
    if (!stats.isFile()) return '';
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, limit));
    const handle = fs.openSync(file, 'r');
    const length = fs.readSync(handle, buffer);
    fs.closeSync(handle);
    return buffer.toString('utf8', 0, length);
  };
  return attempt(read) ?? '';
}

export const realPath = (file: string): string => attempt(() => fs.realpathSync.native(file)) ?? file;

/** The `.toml` files below a folder, in Codex's order. Each folder is entered once, so a link loop ends. */
export function* tomlFiles(folder: string, seen = new Set<string>()): Generator<string> {
  const real = realPath(folder);
  if (seen.has(real)) return;
  seen.add(real);
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const file = folder + path.sep + entry.name;
    if (!entry.isFile()) yield* tomlFiles(file, seen);
    if (entry.name.endsWith('.toml')) yield file;
  }
}
