import os from 'node:os';
import path from 'node:path';
import { filesIn, isFolder, joined, realPath } from './disk.ts';
import { ignoresAllIn, ignoreTest } from './ignore.ts';
import { meaningsOf } from './notes.ts';
import { ancestors, expand, globPattern, isWithin, splitGlob } from './paths.ts';
import { checkoutOf, innerCheckoutOf, leadsTo, locate, type Shell } from './shell.ts';
import { CACHES } from './tables.ts';
import { fits, UNKNOWN } from './text.ts';

export interface GuardLimits {
  readOnly: boolean;
  /** If there are any, the only places that the role may change. */
  paths: Area[];
  protect: Area[];
  /** The user's exceptions: commands, by their first words. */
  allow: string[];
  /** Whether the command at hand is one of those. */
  isExcepted?: boolean;
  /** The repository's folders, nearest first. They are not temporary, wherever they lie. */
  repos: string[];
}

/** What a write touches: one file, something in a folder, or a path with all below it, which may be deleted. */
export type Reach = 'file' | 'within' | 'tree' | 'deletion';

export class Denial extends Error {}

export function deny(reason: string): never {
  throw new Denial(reason.replaceAll(UNKNOWN, '...'));
}

export function denyIfReadOnly({ limits }: Shell, reason: string): void {
  if (limits.readOnly) deny(reason);
}

export const changeElsewhere = (shell: Shell): void =>
  denyIfReadOnly(shell, `${shell.doing} changes something elsewhere`);

export function cannotFollow(shell: Shell, what: string): void {
  if (shell.task) shell.task.doubts++;
  if (!shell.isInScript) denyIfReadOnly(shell, `the guard cannot follow ${what}. Write it out more simply`);
}

export const mayChangeAll = ({ limits }: Shell): boolean =>
  !limits.readOnly && limits.paths.length === 0 && limits.protect.length === 0;

/** An exception lifts the role's own limits. What is protected stays so. */
export const excepted = (limits: GuardLimits): GuardLimits => ({
  ...limits,
  readOnly: false,
  paths: [],
  isExcepted: true,
});

/** A file, folder or glob of a note. It `covers` paths, and `passes` through the folders on the way to them. */
export function areaOf(base: string, note: string) {
  const meanings = meaningsOf(note);
  const texts = isFolder(joined(base, note)) ? [note] : meanings;
  const spelled = texts.flatMap((text) => expand(text, base)).map((glob) => joined(base, glob).replace(/\/$/, ''));
  const globs = [...spelled, ...spelled.map((glob) => realPath(glob))];
  const folders = globs.flatMap((glob) => ancestors(glob).slice(1));
  return { text: texts.at(-1), covers: globPattern(globs), passes: globPattern(folders, '$') };
}
export type Area = ReturnType<typeof areaOf>;

const isWhole = (reach: Reach) => reach === 'tree' || reach === 'deletion';

export function isTemporary({ limits: { repos } }: Shell, file: string, reach: Reach): boolean {
  const touches = (kept: string) => isWithin(file, kept) || (isWhole(reach) && isWithin(kept, file));
  if (repos.some(touches)) return false;
  const home = realPath(os.homedir());
  return [os.tmpdir(), '/tmp', '/var/tmp', '/dev/shm']
    .map((folder) => realPath(folder))
    .filter((folder) => isWithin(file, folder))
    .some((folder) => isWithin(folder, home) || !touches(home));
}

const namesCache = (file: string) => file.split('/').some((name) => fits(name, CACHES));

function isIgnoredCache(shell: Shell, file: string): boolean {
  const root = checkoutOf(shell, file);
  return namesCache(file.slice(root.length)) && (ignoreTest(root)(file) || ignoresAllIn(root, file));
}

/** How a path stands to the role's notes. In a worktree under the repository, they mean that worktree's files too. */
export function standingOf(shell: Shell, file: string, inner = innerCheckoutOf(shell, file)) {
  const { readOnly, paths, protect, repos } = shell.limits;
  const spellings = inner ? [file, repos[0] + file.slice(inner.length)] : [file];
  const matches = (pattern: RegExp) => spellings.some((spelling) => pattern.test(spelling));
  return {
    isProtected: protect.some(({ covers }) => matches(covers)),
    holdsProtected: protect.some(({ passes }) => matches(passes)),
    isOwn: !readOnly && (paths.length === 0 || paths.some(({ covers }) => matches(covers))),
    holdsOwn: paths.some(({ passes }) => matches(passes)),
  };
}

/** The one rule: a role has paths that it may change. */
export function checkChange(shell: Shell, file: string, reach: Reach): void {
  const { isProtected, holdsProtected, isOwn, holdsOwn } = standingOf(shell, file);
  const shown = `${file}/`.replace(`${shell.limits.repos[0]}/`, '').replace(/\/$/, '') || '.';
  const what = `${shell.doing} would change ${reach === 'within' ? 'files in ' : ''}\`${shown}\``;
  const advice = shell.advice && !shell.limits.readOnly ? `. ${shell.advice}` : '';
  if (isProtected) deny(`${what}, which is protected${advice}`);

  // A folder such as `src` is as open as the files in it.
  const isMixed = isWhole(reach) && (isOwn ? holdsProtected : holdsOwn);
  const files = isMixed ? [...filesIn(file)] : [];
  for (const each of files) checkChange(shell, each, 'file');

  if (isOwn || files.length > 0 || (reach === 'within' && holdsOwn)) return;
  if (isTemporary(shell, file, reach) || (reach === 'deletion' && isIgnoredCache(shell, file))) return;
  deny(what + advice);
}

function changeMatches(shell: Shell, folder: string, glob: string, reach: Reach): void {
  const isOfCaches = reach === 'deletion' && !glob.includes(UNKNOWN) && namesCache(`${path.basename(folder)}/${glob}`);
  if (!isOfCaches) checkChange(shell, folder, 'within');
  if (reach === 'within' || glob.includes(UNKNOWN)) return;

  const pattern = globPattern([joined(folder, glob).replace(/\/$/, '')]);
  for (const file of filesIn(folder, glob.includes('**') ? undefined : glob.split('/').length)) {
    if (pattern.test(file)) checkChange(shell, reach === 'file' ? realPath(file) : file, reach);
  }
}

/** A path itself, even if it is a link: removing or moving a link leaves alone what it points to. */
export const entryAt = (shell: Shell, file: string): string =>
  joined(leadsTo(shell, path.dirname(file)), path.basename(file));

const NO_FILE = /^(?:|-|nul|\/dev\/(?:null|std\w+|tty|fd\/\d+))$/i;

/** Denies a write to these words of a command, unless the role may change them. */
export function change(shell: Shell, words: string[], reach: Reach = 'file'): void {
  if (mayChangeAll(shell)) return;
  for (const file of words.flatMap((word) => (NO_FILE.test(word) ? [] : locate(shell, word)))) {
    const [folder, glob] = splitGlob(file) ?? [];
    if (file.startsWith(UNKNOWN)) cannotFollow(shell, 'which file this would change');
    else if (folder && glob) changeMatches(shell, leadsTo(shell, folder), glob, reach);
    else if (isWhole(reach) && !file.endsWith('/')) {
      checkChange(shell, entryAt(shell, file), reach);
      shell.links.delete(entryAt(shell, file));
    } else {
      const real = leadsTo(shell, file);
      checkChange(shell, real, reach === 'file' && isFolder(real) ? 'tree' : reach);
    }
  }
}
