import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { type Install, pathOutsideProject } from './install.ts';
import type { Place } from './place.ts';

/** The one place that starts Codex. It never rejects: look at the result's `failed`. */
export function startCodex<const Given extends Options>({ command }: Install, args: string[], options: Given) {
  const [program, ...leading] = command;
  return execa(program, [...leading, ...args], { ...options, reject: false });
}

/** A private folder that is gone afterwards, also when the process exits first. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'create-codex-agents-')));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', remove);
  try {
    return await use(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Asks what needs no account. Even `--version` writes into Codex's home, so it gets an empty one. */
export function askCodex(install: Install, place: Place, questions: string[][]): Promise<string[]> {
  return withScratchFolder((folder) => {
    const env = { CODEX_HOME: folder, PATH: pathOutsideProject(place) };
    const ask = async (args: string[]) => {
      const options = {
        cwd: folder,
        env,
        stdin: 'ignore',
        stderr: 'ignore',
        timeout: 5000,
        killSignal: 'SIGKILL',
      } as const;
      const codex = startCodex(install, args, options);
      // A wrapper script's child can outlive it and hold the pipe open.
      codex.once('exit', (_code, signal) => signal && codex.stdout.destroy());
      const { failed, stdout } = await codex;
      return failed ? '' : stdout;
    };
    return Promise.all(questions.map(ask));
  });
}
