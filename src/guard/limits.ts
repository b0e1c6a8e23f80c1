import os from 'node:os';
import path from 'node:path';
import { filesIn, isFolder, joined, realPath, withSlashes } from './disk.ts';
import { choices, UNKNOWN } from './text.ts';

export interface Limits {
  readOnly: boolean;
  /** If there are any, the only places that the role may change. */
  paths: Area[];
  protect: Area[];
  /** The user's exceptions: commands, by their first words. */
  allow: string[];
  /** The repository's folders, nearest first. They are not temporary, wherever they lie. */
  repos: string[];
}

/** A command's surroundings, which earlier commands may have changed. */
export interface Shell {
  limits: Limits;
  cwd: string;
  variables: Map<string, string>;
  /** What a denial calls the command. */
  doing: string;
}

/** What a write touches: one file, a path with everything below it, or something in a folder. */
export type Reach = 'file' | 'tree' | 'within';

export class Denial extends Error {}

export function deny(reason: string): never {
  throw new Denial(reason.replaceAll(UNKNOWN, '...'));
}

export function denyIfReadOnly({ limits }: Shell, reason: string): void {
  if (limits.readOnly) deny(reason);
}

export const changeElsewhere = (shell: Shell): void =>
  denyIfReadOnly(shell, `${shell.doing} changes something elsewhere`);

export const cannotFollow = (shell: Shell, what: string): void =>
  denyIfReadOnly(shell, `the guard cannot follow ${what}. Write it out more simply`);

const WILDCARDS: Record<string, string> = { '/**': '(?:/.*)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

function globPattern(globs: string[], end = '$'): RegExp {
  const source = (glob: string) =>
    glob.replace(/\/\*\*(?=\/|$)|\*\*|[^\w/]/g, (mark) => WILDCARDS[mark] ?? `\\${mark}`);
  return new RegExp(`^(?:${globs.map(source).join('|')})${end}`, process.platform === 'linux' ? 's' : 'is');
}

/** A file, folder or glob of a note. It `covers` paths, and `passes` through the folders on the way to them. */
export function areaOf(base: string, text: string) {
  const spelled = choices(withSlashes(text)).map((glob) => joined(base, glob).replace(/\/$/, ''));
  const globs = [...spelled, ...spelled.map((glob) => realPath(glob))];
  const folders = globs.flatMap((glob) => [...glob.matchAll(/\//g)].map(({ index }) => glob.slice(0, index) || '/'));
  return { text, covers: globPattern(globs, '(?:/|$)'), passes: globPattern(folders) };
}
export type Area = ReturnType<typeof areaOf>;

const isWithin = (file: string, folder: string) => `${file}/`.startsWith(`${folder.replace(/\/$/, '')}/`);
export const repoOf = ({ limits, cwd }: Shell): string => limits.repos.find((repo) => isWithin(cwd, repo)) ?? cwd;

function isTemporary(file: string, reach: Reach, repos: string[]): boolean {
  const home = realPath(os.homedir());
  return [os.tmpdir(), '/tmp', '/var/tmp', '/dev/shm']
    .map((folder) => realPath(folder))
    .filter((folder) => isWithin(file, folder))
    .map((folder) => (isWithin(folder, home) ? repos : [...repos, home]))
    .some((kept) => !kept.some((folder) => isWithin(file, folder) || (reach === 'tree' && isWithin(folder, file))));
}

/** The one rule: a role has paths that it may change. */
function checkChange(shell: Shell, file: string, reach: Reach): void {
  const { readOnly, paths, protect, repos } = shell.limits;
  const shown = `${file}/`.replace(`${repos[0]}/`, '').replace(/\/$/, '') || '.';
  const what = `${shell.doing} would change ${reach === 'within' ? 'files in ' : ''}\`${shown}\``;
  const covers = (area: Area) => area.covers.test(file);
  const passes = (area: Area) => area.passes.test(file);
  if (protect.some(covers)) deny(`${what}, which is protected`);
  const isOwn = !readOnly && (paths.length === 0 || paths.some(covers) || (reach === 'within' && paths.some(passes)));
  // A folder such as `src` is as open as the files in it.
  let isJudgedByFiles = false;
  if (reach === 'tree' && !readOnly && (isOwn ? protect : paths).some(passes)) {
    for (const each of filesIn(file)) {
      checkChange(shell, each, 'file');
      isJudgedByFiles = true;
    }
  }
  if (!isOwn && !isJudgedByFiles && !isTemporary(file, reach, repos)) deny(what);
}

/** The paths that a word stands for. Each is absolute, or starts with UNKNOWN. */
export const locate = ({ cwd }: Shell, word: string): string[] =>
  choices(withSlashes(word)).flatMap((file) =>
    /^(?:\/|[a-z]:\/|\0)/i.test(file) ? file : choices(cwd).map((folder) => `${folder}/${file}`),
  );

/** Denies a write to these words of a command, unless the role may change them. */
export function change(shell: Shell, words: string[], reach: Reach = 'file'): void {
  const files = words.filter((word) => !/^(?:|-|nul|\/dev\/(?:null|std\w+|tty|fd\/\d+))$/i.test(word));
  for (const file of files.flatMap((word) => locate(shell, word))) {
    const [, folder, wild] = /^([^*?\0]*\/)([^/]*[*?\0].*)/s.exec(file) ?? [];
    if (file.startsWith(UNKNOWN)) cannotFollow(shell, 'which file this would change');
    else if (folder && wild) {
      checkChange(shell, realPath(folder), 'within');
      if (reach === 'within' || wild.includes(UNKNOWN)) continue;
      const pattern = globPattern([joined(realPath(folder), wild).replace(/\/$/, '')], '(?:/|$)');
      for (const each of filesIn(realPath(folder), wild.includes('**') ? undefined : wild.split('/').length)) {
        if (pattern.test(each)) checkChange(shell, reach === 'file' ? realPath(each) : each, reach);
      }
    } else if (reach === 'tree' && !file.endsWith('/')) {
      // Removing or moving a link leaves alone what it points to.
      checkChange(shell, joined(realPath(path.dirname(file)), path.basename(file)), reach);
    } else checkChange(shell, realPath(file), reach === 'file' && isFolder(file) ? 'tree' : reach);
  }
}
