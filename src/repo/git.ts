// Questions that only git can answer. A repo's config can name programs to run, so none needs a filter or a diff, and
// the program that watches the index is switched off.

import { pathOutsideProject } from '../codex/install.ts';
import type { Place } from '../codex/place.ts';

const TIME_LIMIT_MS = 5000;

/** The lines of git's answer. Nothing where there is no repo, no git, or no answer. */
export function askGit(place: Place, args: string[], input = ''): string[] | undefined {
  if (!place.gitRoot) return undefined;

  const env = {
    ...process.env,
    PATH: pathOutsideProject(place),
    GIT_DIR: undefined,
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
  };
  // Windows looks for a program in the working folder first, so that must not be the project.
  const options = { cwd: place.home, env, input, encoding: 'utf8', timeout: TIME_LIMIT_MS } as const;
  // Most runs ask git nothing, and this module is slow to load.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync('git', ['-C', place.gitRoot, '-c', 'core.fsmonitor=', ...args], options);
  return status === 0 ? stdout.split(/\r?\n/) : undefined;
}

/** Which of these names, such as a commit or `HEAD:PATH`, the repo lacks. Nothing where git cannot say. */
export function missingObjects(place: Place, names: string[]): string[] | undefined {
  const answers = askGit(place, ['cat-file', '--batch-check'], `${names.join('\n')}\n`);
  if (!answers) return undefined;

  const lines = new Set(answers);
  return names.filter((name) => lines.has(`${name} missing`));
}

export const remoteUrls = (place: Place): string[] =>
  (askGit(place, ['remote', '--verbose']) ?? []).flatMap((line) => /\t(.+) \(fetch\)/.exec(line)?.[1] ?? []);
