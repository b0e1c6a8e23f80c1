import { basename, dirname, join, relative } from 'node:path';
import ignore from 'ignore';
import { readGitIndex } from '../codex/git-index.ts';
import { configPath, foldersDown, gitFolders, type Place } from '../codex/place.ts';
import { type Files, isFile, listIfPossible, readIfPossible, readLossily } from '../disk/files.ts';
import { isInside, withSlashes } from '../text/paths.ts';

function personalExcludes(files: Files, home: string, gitFolder: string): string {
  const xdg = join(process.env.XDG_CONFIG_HOME || join(home, '.config'), 'git');
  const configs = [join(gitFolder, 'config'), join(home, '.gitconfig'), join(xdg, 'config')];
  const named = configs
    .map((file) => /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(readIfPossible(files, file) ?? '')?.[1])
    .find(Boolean);
  return named ? configPath(named.trim(), dirname(gitFolder), home) : join(xdg, 'ignore');
}

const literal = (path: string): string => path.replace(/[\\*?[\]]| $/g, '\\$&');

/** A rule of a nested .gitignore, as the root's would have to say it. */
function fromRoot(rule: string, folder: string): string {
  const pattern = rule.replace(/^!/, '');
  const isAnchored = /\/./.test(pattern.trimEnd());
  const negation = rule.startsWith('!') ? '!' : '';
  return `${negation}/${literal(folder)}/${isAnchored ? '' : '**/'}${pattern.replace(/^\//, '')}`;
}

interface Rule {
  line: string;
  /** Lower-case text that every path which it matches holds. */
  needs: string;
}

function ruleOf(line: string): Rule {
  const pieces = line.toLowerCase().split(/^!|\[.*\]|[*?/\\\s]/);
  return { line, needs: pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)) };
}

/** What git's rules exclude. Git is not started: a repo's own git config can name programs to run. */
export class IgnoreRules {
  private readonly byFolder = new Map<string, Rule[]>();
  private readonly matchers = new Map<string, ignore.Ignore>();

  constructor(
    private readonly files: Files,
    private readonly gitRoot: string,
    private readonly home: string,
    /** Lines to suppose at the end of each .gitignore. */
    private readonly added = new Map<string, string[]>(),
  ) {}

  private linesOf(file: string): string[] {
    // Git reads bytes, so a comment in another encoding hides no rule from it.
    const lines = (readLossily(this.files, file) ?? '').replace(/^\uFEFF/, '').split(/\r?\n/);
    return [...lines.filter((line) => !/^(#|!?\/?\s*$)/.test(line)), ...(this.added.get(file) ?? [])];
  }

  private pathFromRoot(path: string): string {
    return withSlashes(path.slice(this.gitRoot.length)).replace(/^\//, '');
  }

  /** All rules that hold in a folder are one list, so that a nearer file can take back a farther one's folder. */
  private rulesIn(folder: string): Rule[] {
    let rules = this.byFolder.get(folder);
    if (rules) return rules;
    const { files, gitRoot, home } = this;
    const own = this.linesOf(join(folder, '.gitignore'));
    if (folder === gitRoot) {
      const { common } = gitFolders(files, gitRoot);
      const shared = [personalExcludes(files, home, common), join(common, 'info', 'exclude')];
      rules = [...shared.flatMap((file) => this.linesOf(file)), ...own].map(ruleOf);
    } else {
      rules = this.rulesIn(dirname(folder)).concat(
        own.map((line) => ruleOf(fromRoot(line, this.pathFromRoot(folder)))),
      );
    }
    this.byFolder.set(folder, rules);
    return rules;
  }

  excludes(path: string, type: 'file' | 'folder'): boolean {
    if (path === this.gitRoot || !isInside(this.gitRoot, path)) return false;
    const name = this.pathFromRoot(path);
    // Each rule costs a regular expression, and of the hundreds in a common .gitignore few can match.
    const lowerCase = name.toLowerCase();
    const lines = this.rulesIn(dirname(path))
      .filter(({ needs }) => lowerCase.includes(needs))
      .map(({ line }) => line)
      .join('\n');
    if (lines === '') return false;
    const matcher =
      this.matchers.get(lines) ??
      ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true }).add(lines);
    this.matchers.set(lines, matcher);
    return matcher.ignores(type === 'folder' ? `${name}/` : name);
  }
}

/** The files that git would leave out of a commit. */
export function ignoredByGit(files: Files, { gitRoot, home }: Place, paths: string[]): string[] {
  if (!gitRoot) return [];
  const rules = new IgnoreRules(files, gitRoot, home);
  const excluded = paths.filter((path) => rules.excludes(path, 'file'));
  if (excluded.length === 0) return [];

  // A tracked file is committed whatever the rules say.
  const { tracked } = readGitIndex(files, gitRoot);
  return excluded.filter((path) => !tracked.includes(withSlashes(relative(gitRoot, path))));
}

export interface Unignoring {
  /** A .gitignore, which may not exist yet. */
  file: string;
  /** To be added at its end, in this order. */
  lines: string[];
}

/**
 * The fewest lines that make git take these files. Whatever else an ignored folder holds stays ignored, since it may be
 * a login or a log. There is more than one entry only where a nested .gitignore has the last word on some of them.
 */
export function linesToUnignore(files: Files, place: Place, paths: string[]): Unignoring[] {
  const { gitRoot, home } = place;
  if (!gitRoot) return [];
  const added = new Map<string, string[]>();
  const before = new IgnoreRules(files, gitRoot, home);
  const isStillExcluded = (path: string, type: 'file' | 'folder') =>
    new IgnoreRules(files, gitRoot, home, added).excludes(path, type);

  const add = (path: string, line: (pattern: string) => string): void => {
    const base = foldersDown(gitRoot, dirname(path)).findLast((one) => isFile(files, join(one, '.gitignore')));
    const file = join(base ?? gitRoot, '.gitignore');
    const pattern = `/${literal(withSlashes(relative(dirname(file), path)))}`;
    added.set(file, [...(added.get(file) ?? []), line(pattern)]);
  };
  const holdsOthers = (folder: string) =>
    listIfPossible(files, folder).some((name) => !paths.some((path) => isInside(join(folder, name), path)));

  const ignored = ignoredByGit(files, place, paths);
  const above = new Set(ignored.flatMap((path) => foldersDown(gitRoot, dirname(path))));
  const folders = [...above].filter((folder) => before.excludes(folder, 'folder'));
  const shared = folders.filter(holdsOthers);
  for (const folder of folders) {
    if (isStillExcluded(folder, 'folder')) add(folder, (pattern) => `!${pattern}/`);

    // What comes into an ignored folder later must stay ignored too. In .agents, that is other skills.
    const isOutermost = !folders.includes(dirname(folder));
    const isClosedBelow = basename(folder) === '.agents' && shared.includes(join(folder, 'skills'));
    if (shared.includes(folder) || (isOutermost && !isClosedBelow)) add(folder, (pattern) => `${pattern}/*`);
  }
  for (const path of ignored) if (isStillExcluded(path, 'file')) add(path, (pattern) => `!${pattern}`);
  return [...added].map(([file, lines]) => ({ file, lines }));
}
