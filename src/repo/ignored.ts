import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ignore from 'ignore';
import { configPath, foldersDown, gitFolders, type Place } from '../codex/place.ts';
import { type Files, isFile, readIfPossible } from '../disk/files.ts';
import { isInside, withSlashes } from '../text/paths.ts';

function personalExcludes(files: Files, home: string, gitFolder: string): string {
  const xdg = join(process.env.XDG_CONFIG_HOME || join(home, '.config'), 'git');
  const configs = [join(gitFolder, 'config'), join(home, '.gitconfig'), join(xdg, 'config')];
  const named = configs
    .map((file) => /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(readIfPossible(files, file) ?? '')?.[1])
    .find(Boolean);
  return named ? configPath(named.trim(), dirname(gitFolder), home) : join(xdg, 'ignore');
}

/** The paths that git would leave out of a commit. Git is not started: a repo's own git config can name programs to run. */
export function ignoredByGit(files: Files, { gitRoot, home }: Place, paths: string[]): string[] {
  if (!gitRoot) return [];
  const git = gitFolders(files, gitRoot);
  const shared = [personalExcludes(files, home, git.common), join(git.common, 'info', 'exclude')];
  const rules = new Map<string, ignore.Ignore | undefined>();
  const rulesIn = (folder: string) => {
    if (!rules.has(folder)) {
      // Those that count from the root are one list, so that a later one can take back an earlier one's folder.
      const sources = [...(folder === gitRoot ? shared : []), join(folder, '.gitignore')];
      const text = sources.map((file) => readIfPossible(files, file) ?? '').join('\n');
      rules.set(folder, text.trim() ? ignore({ ignorecase: process.platform !== 'linux' }).add(text) : undefined);
    }
    return rules.get(folder);
  };
  /** The nearest file with an opinion decides. */
  const isExcluded = (path: string, suffix: string): boolean => {
    for (const base of foldersDown(gitRoot, dirname(path)).reverse()) {
      const verdict = rulesIn(base)?.test(withSlashes(relative(base, path)) + suffix);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
  const excluded = paths.filter(
    (path) =>
      isInside(gitRoot, path) &&
      (isExcluded(path, '') ||
        foldersDown(gitRoot, dirname(path))
          .slice(1)
          .some((folder) => isExcluded(folder, '/'))),
  );
  const index = join(git.own, 'index');
  if (excluded.length === 0 || !isFile(files, index)) return excluded;
  // A tracked file is committed whatever the rules say. The index holds each path between its length and a NUL.
  const tracked = readFileSync(index);
  return excluded.filter((path) => {
    const name = Buffer.from(withSlashes(relative(gitRoot, path)));
    return !tracked.includes(Buffer.concat([Buffer.of(name.length & 0xff), name, Buffer.of(0)]));
  });
}
