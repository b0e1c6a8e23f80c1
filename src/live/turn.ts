import { delimiter, dirname } from 'node:path';
import { parseEvent } from '../codex/exec-events.ts';
import { type Install, pathOutsideProject } from '../codex/install.ts';
import { complaintIn, startCodex } from '../codex/process.ts';
import type { Setup } from '../codex/setup.ts';
import { type ConfigOptions, copyConfigs } from './copy-configs.ts';
import { foldersInCopy } from './copy-files.ts';
import type { Mirror } from './mirror.ts';
import { type ModelRequest, type Script, startScriptedModel } from './scripted-model.ts';

const SILENCE_MS = 60_000;
const NEEDED_TO_START = /^(?:SystemRoot|windir|ComSpec|PATHEXT|LANG)$/i;
/** A version manager's shim needs these to find the program. */
const NEEDED_BY_SHIMS = /^(?:VOLTA|ASDF|MISE|NODENV)_\w*(?:HOME|DIR|ROOT|VERSION)$/i;

const isInherited = (name: string): boolean => NEEDED_TO_START.test(name) || NEEDED_BY_SHIMS.test(name);

export interface Trial {
  setup: Setup;
  install: Install;
  mirror: Mirror;
  signal: AbortSignal;
  observe: ((request: ModelRequest) => void) | undefined;
}

export interface CopyTurn {
  /** In Codex's own words, which may quote a config. */
  warnings: string[];
  /** Why the turn did not come to its end, in Codex's own words too. */
  failure: string | undefined;
}

/** Codex's whole environment in the copy. */
export function environment({ setup: { place }, mirror }: Trial, proxy: string): Record<string, string | undefined> {
  const home = mirror.placeOf(place.home);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name))),
    // The guard needs Node, and the copy has no profile that could provide it.
    PATH: pathOutsideProject(place) + delimiter + dirname(process.execPath),
    HOME: home,
    USERPROFILE: home,
    CODEX_HOME: mirror.placeOf(place.codexHome),
    ...Object.fromEntries(['TMPDIR', 'TEMP', 'TMP'].map((name) => [name, mirror.folder])),
    GIT_CEILING_DIRECTORIES: mirror.folder,
    // Should a later Codex call out for a reason of its own, the call ends at our server, which passes nothing on.
    ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].map((name) => [name, proxy])),
    NO_PROXY: '127.0.0.1',
  };
}

/** One `codex exec` turn in the copy. */
export async function runTurn(trial: Trial, options: ConfigOptions, script: Script): Promise<CopyTurn> {
  const { setup, install, mirror, signal, observe } = trial;
  signal.throwIfAborted();
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(), SILENCE_MS);
  const thrown: unknown[] = [];
  let requests = 0;
  const model = await startScriptedModel(async (request) => {
    requests++;
    silence.refresh();
    try {
      observe?.(request);
      return await script(request);
    } catch (error) {
      thrown.push(error);
      return void stop.abort();
    }
  });
  try {
    signal.throwIfAborted();
    copyConfigs(setup, mirror, model.config, options);
    const args = ['exec', '--json', '--skip-git-repo-check', '--ephemeral', 'Check the roles.'];
    const cwd = foldersInCopy(setup, mirror).at(-1);
    const start = { cwd, env: environment(trial, model.origin), extendEnv: false, stdin: 'ignore' } as const;
    const codex = startCodex(install, args, start, [signal, stop.signal]);
    const { stdout, stderr, failed, exitCode, code, signal: killer } = await codex;
    signal.throwIfAborted();
    if (thrown.length > 0) throw thrown[0];

    const events = stdout.split('\n').map(parseEvent);
    const warnings = [...new Set(events.flatMap(({ item }) => (item?.type === 'error' && item.message) || []))];
    if (!failed && !stop.signal.aborted && requests > 0) return { warnings, failure: undefined };
    const failure = stop.signal.aborted
      ? `It was silent for ${SILENCE_MS / 1000} seconds.`
      : (events.find(({ type }) => type === 'turn.failed')?.error?.message ??
        complaintIn(stderr) ??
        `${install.file} ended with ${killer ?? code ?? `exit code ${exitCode}`} and gave no reason.`);
    return { warnings, failure };
  } finally {
    clearTimeout(silence);
    model.close();
  }
}
