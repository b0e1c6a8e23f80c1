import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { type Files, isFile, readIfPossible } from '../disk/files.ts';
import { isInside } from '../text/paths.ts';
import type { Place } from './place.ts';

/** The first release that knows today's `[agents]` keys. They stop an older one from starting. */
export const OLDEST_SUPPORTED = '0.145.0';

export interface Install {
  /** The program, and the arguments that come before Codex's own. */
  command: [string, ...string[]];
  file: string;
  /** Known without starting it, where npm installed it. */
  version: string | undefined;
}

export function isOlder(version: string, than: string): boolean {
  const [a, b] = [version, than].map((text) => text.match(/\d+/g)?.map(Number) ?? []);
  const difference = [0, 1, 2].map((part) => (a?.[part] ?? 0) - (b?.[part] ?? 0)).find((value) => value !== 0);
  return (difference ?? 0) < 0;
}

export const isUnsupported = (version: string | undefined): boolean =>
  // A build from source calls itself 0.0.0.
  version !== undefined && version !== '0.0.0' && isOlder(version, OLDEST_SUPPORTED);

/** npx puts the project's own `node_modules/.bin` first on PATH, and a cloned repo must not choose what we run. */
function comesFromProject(folder: string, { here, root, home }: Place): boolean {
  if (!isAbsolute(folder)) return true;
  if (basename(dirname(folder)) === 'node_modules' && isInside(dirname(dirname(folder)), here)) return true;
  return !isInside(root, home) && dirname(root) !== root && isInside(root, folder);
}

function fromNpm(files: Files, script: string): Install | undefined {
  const manifest = readIfPossible(files, join(script, '..', '..', 'package.json')) ?? '';
  if (!isFile(files, script) || !/"name":\s*"@openai\/codex"/.test(manifest)) return undefined;
  const version = /"version":\s*"([\w.-]+)"/.exec(manifest)?.[1];
  return { command: [process.execPath, script], file: script, version };
}

export function findInstall(files: Files, place: Place, platform: string = process.platform): Install | undefined {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    if (comesFromProject(folder, place)) continue;
    for (const name of platform === 'win32' ? ['codex.exe', 'codex.cmd'] : ['codex']) {
      const file = join(folder, name);
      const { type, real, mode = 0 } = files.locate(file);
      if (type !== 'file' || (platform !== 'win32' && !(mode & 0o111))) continue;
      // npm's codex.cmd is passed over for the script behind it: cmd.exe cannot carry an argument with line breaks.
      const script = name === 'codex.cmd' ? join(folder, 'node_modules', '@openai', 'codex', 'bin', 'codex.js') : real;
      return (script.endsWith('.js') && fromNpm(files, script)) || { command: [file], file: real, version: undefined };
    }
  }
  return undefined;
}

/** PATH for Codex itself, which may be a script that looks up its interpreter there. */
export const pathOutsideProject = (place: Place): string =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !comesFromProject(folder, place))
    .join(delimiter);
