import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { type Files, isFile, listIfPossible, readIfPossible } from '../disk/files.ts';
import { isInside, withSlashes } from '../text/paths.ts';
import type { Place } from './place.ts';

/** The first release that knows today's `[agents]` keys. They stop an older one from starting. */
export const OLDEST_SUPPORTED = '0.145.0';

export interface Install {
  /** The program, and the arguments that come before Codex's own. */
  command: [string, ...string[]];
  file: string;
  /** Where its package or its path tells, without starting it. */
  version: string | undefined;
  /** The desktop app's copy, which the user cannot start as `codex`. */
  isFromApp?: boolean;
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

const versionIn = (manifest: string): string | undefined => /"version":\s*"([\w.-]+)"/.exec(manifest)?.[1];

/** Homebrew and Codex's own installer keep each release in a folder named after it. */
const RELEASE_FOLDER = /\/(?:Caskroom\/codex|Cellar\/codex|standalone\/releases)\/(\d+\.\d+\.\d+)/;

/** A release's package has `bin/codex`, and beside that folder a manifest. */
function versionOfBinary(files: Files, binary: string): string | undefined {
  const folder = dirname(binary);
  const manifest = basename(folder) === 'bin' && readIfPossible(files, join(folder, '..', 'codex-package.json'));
  return versionIn(manifest || '') ?? RELEASE_FOLDER.exec(withSlashes(binary))?.[1];
}

function fromNpm(files: Files, script: string): Install | undefined {
  const manifest = readIfPossible(files, join(script, '..', '..', 'package.json')) ?? '';
  if (!isFile(files, script) || !/"name":\s*"@openai\/codex"/.test(manifest)) return undefined;
  return { command: [process.execPath, script], file: script, version: versionIn(manifest) };
}

function onPath(files: Files, place: Place, platform: string): Install | undefined {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    if (comesFromProject(folder, place)) continue;
    for (const name of platform === 'win32' ? ['codex.exe', 'codex.cmd'] : ['codex']) {
      const file = join(folder, name);
      const { type, real, mode = 0 } = files.locate(file);
      if (type !== 'file' || (platform !== 'win32' && !(mode & 0o111))) continue;
      // npm's codex.cmd is passed over for the script behind it: cmd.exe cannot carry an argument with line breaks.
      const script = name === 'codex.cmd' ? join(folder, 'node_modules', '@openai', 'codex', 'bin', 'codex.js') : real;
      const npmInstall = script.endsWith('.js') ? fromNpm(files, script) : undefined;
      return npmInstall ?? { command: [file], file: real, version: versionOfBinary(files, real) };
    }
  }
  return undefined;
}

/** The desktop app carries a Codex of its own, and puts none on PATH. */
function inDesktopApp(files: Files, place: Place): Install | undefined {
  const file = ['ChatGPT.app', 'Codex.app']
    .flatMap((app) => ['/', place.home].map((top) => join(top, 'Applications', app, 'Contents', 'Resources', 'codex')))
    .find((path) => isFile(files, path));
  return file === undefined ? undefined : { command: [file], file, version: undefined, isFromApp: true };
}

export const findInstall = (files: Files, place: Place, platform: string = process.platform): Install | undefined =>
  onPath(files, place, platform) ?? inDesktopApp(files, place);

/** npm's script starts a second Node only to find the binary, which takes far longer than a short answer does. */
export function withoutNpmScript(files: Files, install: Install): Install {
  if (install.command.length === 1) return install;
  const [home, name] = [join(install.file, '..', '..'), `codex-${process.platform}-${process.arch}`];
  const binary = [join(home, 'node_modules', '@openai', name, 'vendor'), join(home, '..', name, 'vendor')]
    .flatMap((vendor) => listIfPossible(files, vendor).map((target) => join(vendor, target, 'bin')))
    .map((folder) => join(folder, process.platform === 'win32' ? 'codex.exe' : 'codex'))
    .find((file) => isFile(files, file) && versionOfBinary(files, file) === install.version);
  return binary ? { ...install, command: [binary] } : install;
}

/** PATH for Codex itself, which may be a script that looks up its interpreter there. */
export const pathOutsideProject = (place: Place): string =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !comesFromProject(folder, place))
    .join(delimiter);
