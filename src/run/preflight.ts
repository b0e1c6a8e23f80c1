import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { type Install, isUnsupported, OLDEST_SUPPORTED, pathOutsideProject } from '../codex/install.ts';
import type { Place } from '../codex/place.ts';
import { startCodex } from '../codex/process.ts';
import { stringAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { errorCode, Failure } from '../errors.ts';
import { showPath } from '../text/paths.ts';
import { blockedBySandbox, notSignedIn } from './failures.ts';

/** Set for Codex and for every command that it runs, so that we know when we are started from inside. */
export const INSIDE_RUN = 'CREATE_CODEX_AGENTS_RUN';

const INSTALL = '`npm install -g @openai/codex`';

export function refuseNesting(): void {
  if (!process.env[INSIDE_RUN]) return;
  throw new Failure('A role cannot be run from inside another run. Do the task yourself, or hand it back.');
}

/** Without a network Codex would retry for minutes, and without its home it does not start. */
export function requireNoParentSandbox({ codexHome }: Place): void {
  if (process.env.CODEX_SANDBOX_NETWORK_DISABLED) throw blockedBySandbox('it has no network');
  try {
    accessSync(codexHome, constants.W_OK);
  } catch (error) {
    const cause = `${showPath(codexHome)} cannot be written`;
    if (errorCode(error) === 'EACCES') throw new Failure(`Codex cannot start: ${cause}. Check its permissions.`);
    if (errorCode(error) !== 'ENOENT') throw blockedBySandbox(cause);
  }
}

export function requireInstall({ install, version }: Codex): Install {
  if (!install) {
    throw new Failure(`There is no Codex on PATH (a copy inside the project is not used). Install it with ${INSTALL}.`);
  }
  if (!isUnsupported(version)) return install;
  throw new Failure(`Codex ${version} is too old: this needs ${OLDEST_SUPPORTED} or later. Update it with ${INSTALL}.`);
}

/** Whether requests depend on what `codex login` stored. Where in doubt, the provider's first answer tells. */
function needsLogin(config: TomlTable): boolean {
  if (process.env.CODEX_API_KEY || process.env.CODEX_ACCESS_TOKEN) return false;
  const name = stringAt(config, 'model_provider') ?? 'openai';
  if (name === 'openai') return !('openai_base_url' in config);
  const provider = tableAt(config, 'model_providers', name);
  return provider.requires_openai_auth === true && !('env_key' in provider || 'experimental_bearer_token' in provider);
}

/** Where and with what Codex starts. It runs `git` and more outside its sandbox, so PATH holds nothing of the repo. */
export const startOptions = (place: Place) => ({
  cwd: place.here,
  env: {
    PATH: pathOutsideProject(place),
    [INSIDE_RUN]: '1',
    // A relative one would mean another folder under --cwd.
    ...(process.env.CODEX_HOME && { CODEX_HOME: place.codexHome }),
    // Windows would look for a program in the working folder first.
    NoDefaultCurrentDirectoryInExePath: '1',
  },
});

/** What that leaves out of PATH, such as an activated virtual environment. A sandboxed command may use it. */
export function withheldFolders(place: Place): string[] {
  const kept = pathOutsideProject(place).split(delimiter);
  const all = new Set((process.env.PATH ?? '').split(delimiter));
  return [...all].filter((folder) => isAbsolute(folder) && !kept.includes(folder));
}

/** Asked offline: `codex exec` itself finds out only from the provider, after many attempts. */
export async function requireSignIn(
  place: Place,
  config: TomlTable,
  install: Install,
  signal: AbortSignal,
): Promise<void> {
  if (!needsLogin(config)) return;
  const options = { ...startOptions(place), stdin: 'ignore' } as const;
  const { failed, stderr } = await startCodex(install, ['login', 'status'], options, [signal]);
  signal.throwIfAborted();
  if (failed && /^(?:Not logged in|Error checking login status)/m.test(stderr)) throw notSignedIn();
}
