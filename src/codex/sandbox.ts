// `codex sandbox` runs one command in Codex's sandbox, offline and with no model.

import type { Options } from 'execa';
import { oneLine, shorten } from '../text/words.ts';
import type { Install } from './install.ts';
import { startCodex } from './process.ts';

export interface SandboxStart extends Pick<Options, 'cwd' | 'env'> {
  /** The options of `codex sandbox` that choose the sandbox. With none, it is the config's profile, or read-only. */
  args: string[];
  signal: AbortSignal;
}

const DO_NOTHING =
  process.platform === 'win32' ? [process.env.ComSpec ?? 'cmd.exe', '/c', 'exit'] : ['/bin/sh', '-c', 'exit'];

const NAMESPACE_REMEDY =
  'It needs user namespaces, which a container may lack. ' +
  'On Ubuntu, `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0` allows them.';

/** Why no command can run in this sandbox, if none can. Codex itself starts all the same, and then fails each one. */
export async function sandboxProblem(install: Install, start: SandboxStart): Promise<string | undefined> {
  const { args, signal, ...where } = start;
  const options = { ...where, stdin: 'ignore' } as const;
  const { failed, stderr } = await startCodex(install, ['sandbox', ...args, '--', ...DO_NOTHING], options, [signal]);
  signal.throwIfAborted();
  if (!failed) return undefined;

  const said = stderr.split('\n').find((line) => line.trim() && !/^warning/i.test(line)) ?? 'It gave no reason.';
  const remedy = /namespace|uid map|RTM_NEWADDR/.test(said) ? ` ${NAMESPACE_REMEDY}` : '';
  return `Codex's sandbox cannot start a command here: "${shorten(oneLine(said), 200)}"${remedy}`;
}
