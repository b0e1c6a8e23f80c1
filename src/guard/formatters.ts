// A formatter takes every file of its types below the paths that it is given, whoever is working on them.
import path from 'node:path';
import { filesIn, isFile, isFolder, joined } from './disk.ts';
import { ignoreTest } from './ignore.ts';
import { cannotFollow, change, checkChange, isTemporary, mayChangeAll, standingOf } from './limits.ts';
import { globPattern, splitGlob } from './paths.ts';
import { exists } from './programs.ts';
import { checkoutOf, innerCheckoutOf, leadsTo, locate, type Shell } from './shell.ts';
import { FORMATTED_FILES, LEAVE_VENDOR_ALONE } from './tables.ts';
import { fits, list, rowOf, UNKNOWN } from './text.ts';

const NAME_YOUR_FILES =
  'Run the formatter itself on your own files, by name, or leave the formatting to the main agent';
const SUBCOMMANDS = 'run test lint check fix format fmt';
const SETTING_OPTION = /^-[cp]$|^--ext$|^--.*(?:config|ignore|path|dir|cache-|exclude|plugin)[\w-]*$/;

/** Migrations are often protected, and only a formatter made for SQL takes them. */
const USUAL_ENDINGS = list(Object.values(FORMATTED_FILES).join(' ')).filter((ending) => ending !== 'sql');
const hasEnding = (file: string, endings: string[]) => endings.includes(path.extname(file).slice(1));

/** The paths among a tool's arguments, or else its folder. */
function pathsAmong(shell: Shell, args: string[]): string[] {
  const isPath = (arg: string) =>
    /^(?:\/|[a-z]:[\\/])|[*\0]/i.test(arg) ||
    hasEnding(arg, USUAL_ENDINGS) ||
    (exists(shell, arg.replace(/[\\/].*/, '')) && !fits(arg, SUBCOMMANDS));
  const isSetting = (option = '') => SETTING_OPTION.test(option) && !fits(option, '--no-* --ignore-unknown');
  const paths = args.filter((arg, at) => /^[^-!]/.test(arg) && isPath(arg) && !isSetting(args[at - 1]));
  // Go writes `folder/...` for all that is in a folder.
  return paths.length > 0 ? paths.map((arg) => arg.replace(/\/\.\.\.$/, '')) : ['.'];
}

/** A generator or an install changes the paths among these arguments, or else something in its folder. */
export function rewrite(shell: Shell, args: string[] = []): void {
  for (const word of pathsAmong(shell, args)) {
    const namesFiles = locate(shell, word).some(isFile) || /^[^*]*\*[^*]+$/.test(word);
    change(shell, [word], namesFiles ? 'file' : 'within');
  }
}

function reformatPath(shell: Shell, tool: string, target: string, isInTask: boolean): void {
  const [start, glob = ''] = splitGlob(target) ?? [target];
  const folder = leadsTo(shell, start);
  const leftAlone = ['.codex', fits(tool, LEAVE_VENDOR_ALONE) ? 'vendor' : ''];
  const isIgnored = ignoreTest(checkoutOf(shell, folder), `.${tool}ignore`, leftAlone);
  // A build may tidy its own output.
  if (isInTask && isIgnored(folder, !isFile(folder))) return;

  const isOneFile = !isFolder(folder) && path.extname(folder) !== '';
  checkChange(shell, folder, isOneFile || isFile(folder) ? 'file' : 'within');

  const endings = rowOf(FORMATTED_FILES, tool)?.split(' ') ?? USUAL_ENDINGS;
  const pattern = globPattern([joined(folder, glob.replaceAll(UNKNOWN, '**')).replace(/\/$/, '')]);
  const isTaken = (file: string) => pattern.test(file) && (hasEnding(file, endings) || /\.\w+$/.test(glob));
  const checkout = innerCheckoutOf(shell, folder) ?? '';
  const isOpen = (place: string, isWhole: boolean) => {
    const { isOwn, isProtected, holdsProtected } = standingOf(shell, place, checkout);
    return isOwn && !isProtected && !(isWhole && holdsProtected);
  };
  if (isOpen(folder, true) || isTemporary(shell, folder, 'tree')) return;

  for (const file of filesIn(folder, undefined, (inner) => isOpen(inner, true) || isIgnored(inner, true))) {
    if (isTaken(file) && !isOpen(file, false) && !isIgnored(file)) checkChange(shell, file, 'file');
  }
}

/** Denies a formatter that would take a file that the role may not change. */
export function reformat(shell: Shell, tool: string, args: string[]): void {
  const { limits, doing } = shell.task?.caller ?? shell;
  const judged = { ...shell, limits, doing, advice: NAME_YOUR_FILES };
  if (mayChangeAll(judged)) return;

  // Cargo takes whole packages, whatever files it is given.
  const paths = pathsAmong(shell, tool === 'cargo' ? [] : args);
  // A task's list of files is most likely all of them.
  const words = paths.map((word) => (shell.task && word === UNKNOWN ? '.' : word));
  for (const target of words.flatMap((word) => locate(shell, word))) {
    if (target.startsWith(UNKNOWN)) cannotFollow(shell, 'which file this would change');
    else reformatPath(judged, tool, target, shell.task !== undefined);
  }
}
