// Questions that only git can answer. A repo's config can name programs to run, so none needs a filter or a diff, and
// the program that watches the index is switched off.

import { relative } from 'node:path';
import { pathOutsideProject } from '../codex/install.ts';
import type { Place } from '../codex/place.ts';
import { withSlashes } from '../text/paths.ts';

const TIME_LIMIT_MS = 5000;

/** The lines of git's answer. Nothing where there is no repo, no git, or no answer. */
function askGit(place: Place, args: string[], input = ''): string[] | undefined {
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

/** Earlier versions of a file, with line feeds. */
export function historyOf(place: Place, file: string) {
  const path = withSlashes(relative(place.gitRoot ?? '', file));
  const lastMerge = ['--literal-pathspecs', 'rev-list', '-1', '--merges', '--parents', '--remove-empty'];
  return {
    /** In a conflict, the revision `:1` is the base, and `:2` and `:3` are the two sides. */
    textAt: (revision: string) => askGit(place, ['cat-file', 'blob', `${revision}:${path}`])?.join('\n'),
    /** The last merge up to `revision` that joined two versions of the file, and then its parents. */
    lastMerge: (revision: string) => askGit(place, [...lastMerge, revision, '--', path])?.[0]?.split(' ') ?? [],
  };
}

export type FileHistory = ReturnType<typeof historyOf>;
