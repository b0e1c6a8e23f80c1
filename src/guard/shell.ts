// What the guard keeps track of while it follows a command.
import os from 'node:os';
import { joined, readText, realPath, withSlashes } from './disk.ts';
import type { GuardLimits } from './limits.ts';
import { ancestors, expand, isWithin, usualPath } from './paths.ts';
import { fits, oneOf, UNKNOWN } from './text.ts';

/** A command's surroundings, which earlier commands may have changed. */
export interface Shell {
  limits: GuardLimits;
  /** The working folder. In a loop it can be one of several. */
  folders: string[];
  variables: Map<string, string>;
  /** The links and checkouts that earlier commands make. They are not on disk yet. */
  links: Map<string, string>;
  checkouts: string[];
  /** What a denial calls the command, and what it tells the role to do. */
  doing: string;
  advice?: string;
  /** In a command that a script starts, only what is plain counts. */
  isInScript?: boolean;
  task?: FollowedTask;
}

/** A task of the project, such as `npm run lint`, that is searched for formatters. Nothing else in it is judged. */
export interface FollowedTask {
  caller: Shell;
  entered: Set<string>;
  formatters: number;
  /** How often it did something that may be formatting, and could not be followed. */
  doubts: number;
}

const MAX_FOLDERS = 50;

export function newShell(limits: GuardLimits, cwd: string): Shell {
  const folders = [realPath(usualPath(withSlashes(cwd)))];
  return { limits, folders, variables: new Map(), links: new Map(), checkouts: [], doing: 'this' };
}

export const subshell = (shell: Shell): Shell => ({ ...shell, variables: new Map(shell.variables) });

export function variable({ variables, folders }: Shell, name: string): string {
  if (name === 'PWD') return oneOf(folders);
  if (variables.has(name)) return variables.get(name) ?? '';
  if (/^(?:TMPDIR|TMP|TEMP)$/.test(name)) return os.tmpdir();
  if (fits(name, 'PYTHON NODE GO CARGO MAKE CC CXX')) return name.toLowerCase();
  return fits(name, 'HOME USERPROFILE') ? os.homedir() : UNKNOWN;
}

/** The paths that a word stands for. Each is absolute, or starts with UNKNOWN. */
export function locate(shell: Shell, word: string): string[] {
  const spelled = word.replace(/^%CD%/i, '.').replace(/^%(\w+)%/, (_, name) => variable(shell, name.toUpperCase()));
  const located = shell.folders.flatMap((folder) =>
    expand(spelled, folder)
      .map((file) => usualPath(withSlashes(file)))
      .map((file) => (/^(?:\/|[a-z]:\/|\0)/i.test(file) ? file : `${folder}/${file}`)),
  );
  return [...new Set(located)];
}

/** Where a path leads, with the links that the command itself makes. */
export function leadsTo({ links }: Shell, file: string): string {
  let real = realPath(file);
  for (const [link, target] of [...links].reverse()) {
    if (isWithin(real, link)) real = realPath(target + real.slice(link.length));
  }
  return real;
}

export const textOf = (shell: Shell, file: string): string => readText(locate(shell, file)[0] ?? '') || UNKNOWN;

export function inFolder(shell: Shell, words: string[]): Shell {
  const inner = { ...shell };
  for (const word of words) {
    const folders = locate(inner, word).map((folder) => (folder.startsWith(UNKNOWN) ? UNKNOWN : joined(folder)));
    inner.folders = folders.slice(0, MAX_FOLDERS);
  }
  return inner;
}

const isWorktree = (folder: string) => /^gitdir: .*[\\/]worktrees[\\/][^\\/]+$/.test(readText(`${folder}/.git`).trim());

/** The worktree or new clone below the repository's root that holds this path, if there is one. */
export function innerCheckoutOf({ limits, checkouts }: Shell, file: string): string | undefined {
  const [root = ''] = limits.repos;
  const below = ancestors(file).filter((folder) => folder !== root && isWithin(folder, root));
  return below.find((folder) => checkouts.includes(folder) || isWorktree(folder));
}

/** The root of the checkout that holds a path, or else the path itself. */
export function checkoutOf(shell: Shell, file = shell.folders[0] ?? ''): string {
  const real = leadsTo(shell, file);
  return innerCheckoutOf(shell, real) ?? shell.limits.repos.find((repo) => isWithin(real, repo)) ?? file;
}
