// Subagents share one checkout, so none of them may throw away what is uncommitted in it, or leave its branch.
import path from 'node:path';
import { isFolder } from './disk.ts';
import { ignoresAllIn } from './ignore.ts';
import { cannotFollow, change, deny, entryAt } from './limits.ts';
import { splitGlob } from './paths.ts';
import { exists, lookUp, type Parsed } from './programs.ts';
import { checkoutOf, leadsTo, locate, type Shell } from './shell.ts';
import { CHANGES_HISTORY, DISTURBS_CHECKOUT, MAKES_CHECKOUT, RESETS_TREE, STAGES, WRITES_NAMED } from './tables.ts';
import { fits, UNKNOWN } from './text.ts';

const DESTROYS_WORK =
  'would change the checkout under the other agents in it, and could destroy their work. ' +
  'To undo your own changes, name each file: `git restore FILE`. Leave branches and stashes to the main agent';

/** A name such as `a.ts`, as against a branch such as `1.x` or `v1.2`. */
const FILE_ENDING = /\.(?!x$)[a-z]\w*$/i;

/** Whether a path given to git stands for more than a file: a folder, a glob, `:/`, or a list made elsewhere. */
function isMany(shell: Shell, word: string, verb: string): boolean {
  const isBuildOutput = (file: string) => verb === 'clean' && ignoresAllIn(checkoutOf(shell), leadsTo(shell, file));
  const isBroad = (file: string) => splitGlob(file) || (isFolder(file) && !isBuildOutput(file));
  return /^:(?:[(!^]|\/$|$)/.test(word) || locate(shell, word).some(isBroad);
}

function disturbsCheckout(command: Parsed): boolean {
  const { name, operands, values, has, shell } = command;
  const [verb = '', ...named] = operands;
  if (lookUp(DISTURBS_CHECKOUT, command)) return true;
  if (name !== 'git' || !fits(verb, 'clean restore checkout') || lookUp(STAGES, command)) return false;
  if (verb !== 'checkout') return named.length === 0 || named.some((word) => isMany(shell, word, verb));
  if (has('--')) return values('--').some((word) => isMany(shell, word, verb));

  // Elsewhere in git, `-m` takes a value.
  const [first, ...files] = [...values('-m').filter(Boolean), ...named];
  if (first === undefined) return false;
  if (files.length > 0) return files.some((word) => isMany(shell, word, verb));
  const isDeletedFile = FILE_ENDING.test(first) && exists(shell, path.dirname(first));
  const isBranch = !exists(shell, first) && !isDeletedFile;
  return isBranch || isMany(shell, first, verb);
}

/** Judges `git` and `gh` by what they do to a checkout. */
export function judgeGit(command: Parsed): void {
  const { name, operands, shell } = command;
  const root = checkoutOf(shell);
  const made = lookUp(MAKES_CHECKOUT, command);
  const named = lookUp(WRITES_NAMED, command);

  // A read-only role may not follow this advice, and is denied below.
  const { readOnly, isExcepted, repos, paths } = shell.limits;
  // In `cd "$root" && git stash`, the folder may well be this checkout.
  const mayBeShared = (folder: string) =>
    folder === UNKNOWN ? !shell.isInScript : repos.includes(checkoutOf(shell, folder));
  const isShared = shell.folders.some(mayBeShared);
  if (isShared && !readOnly && !isExcepted && disturbsCheckout(command)) deny(`${shell.doing} ${DESTROYS_WORK}`);

  if (name === 'git' && operands[0] === UNKNOWN) {
    if (isShared && paths.length > 0 && !shell.isInScript)
      deny('the guard cannot follow what git is to do. Write it out');
    cannotFollow(shell, 'what git is to do');
  } else if (lookUp(RESETS_TREE, command)) change(shell, [root], 'tree');
  // Whoever may change something in the repository may stage and commit it.
  else if (lookUp(STAGES, command)) change(shell, [root], 'within');
  else if (named) change(shell, named.files, named.reach);
  // A worktree's copy of a protected file may go with it.
  else if (operands[0] === 'worktree' && fits(operands[1], 'remove move')) change(shell, [`${operands[2]}/.git`]);
  else if (lookUp(CHANGES_HISTORY, command)) change(shell, [`${root}/.git/HEAD`]);

  if (made) change(shell, made.files, made.reach);
  const places = (made?.files ?? []).filter((word) => word !== '.').flatMap((word) => locate(shell, word));
  shell.checkouts.push(...places.map((place) => entryAt(shell, place)));
}
