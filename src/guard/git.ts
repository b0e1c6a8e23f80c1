import fs from 'node:fs';
import { type Command, inFolder, textOf } from './command.ts';
import { judgePatch } from './files.ts';
import { change, changeElsewhere, isWithin, locate, type Shell } from './limits.ts';
import { among, type Options, parseOptions } from './text.ts';

// Tried on the subcommand and its arguments, with a space after each.
const CHANGES_HISTORY = [
  /^(?:merge|rebase|pull|cherry-pick|revert|am|switch|checkout\S*|update-\w+|read-tree|filter-\w+|gc|prune|\0) /,
  /^stash (?:pop|apply|drop|clear|branch) /,
  /^(?:remote|submodule|notes|lfs|sparse-checkout) (?:-\S+ )*(?:add|remove|rm|rename|set\S*|update|init|install|track|pull) /,
  /^(?:reflog (?:expire|delete)|bisect (?!log|view)\w+|symbolic-ref (?:-d|[^-]\S*) \S+) /,
  /^reset (?:.* )?(?:--soft|\S*[~^]\d*|[\da-f]{7,40}|origin\/\S+) /,
];

export function judgeGit(command: Command): string | undefined {
  const leading = parseOptions(command.args, '-C -c --git-dir --work-tree', true);
  const shell = inFolder(command.shell, leading.values('-C --work-tree'));
  const [verb = '', ...args] = leading.operands;
  const options = parseOptions(
    args,
    verb === 'config' ? '-f --file --type' : '--output --source --sort --format -S -G -e -m -o',
  );
  const { operands, values, has } = options;
  const [form = '', second] = operands;
  const root = shell.limits.repos.find((repo) => isWithin(shell.cwd, repo)) ?? shell.cwd;
  if (verb === 'rev-parse' && has('--show-toplevel')) return root;
  if (args.join() === '-h' || (has('-n') && among(verb, 'add rm mv clean push prune'))) return undefined;

  change(shell, values(verb === 'archive' ? '-o --output' : '--output'));
  const files = filesOverwritten(verb, args, options, shell);
  if (verb === 'push' || (verb === 'config' && has('--global') && setsSomething(verb, options))) changeElsewhere(shell);
  else if (files) change(shell, files.length > 0 ? files : [root], 'tree');
  else if (
    setsSomething(verb, options) ||
    CHANGES_HISTORY.some((form) => form.test(`${leading.operands.join(' ')} `))
  ) {
    change(shell, [`${root}/.git/HEAD`]);
  }
  // Whoever may change something in the repository may stage and commit it.
  else if (among(verb, 'add stage commit reset restore rm')) change(shell, [root], 'within');
  else if (verb === 'apply' && (has('--apply') || !has('--check --stat --numstat --summary'))) {
    judgePatch(form && form !== '-' ? textOf(shell, form) : (command.input ?? ''), shell);
  } else if (verb === 'init') change(shell, [`${form || '.'}/.git`]);
  else if (verb === 'format-patch' && !has('--stdout')) change(shell, [values('-o')[0] ?? '.'], 'within');
  else if (verb === 'clone' || (verb === 'worktree' && among(form, 'add remove move'))) {
    const [, folder = second ?? './clone'] = parseOptions(args, '-b -B --branch --depth').operands;
    change(shell, [folder], 'tree');
  }
  return undefined;
}

/** The files that a subcommand overwrites or removes, if it is of that kind. An empty list stands for all. */
function filesOverwritten(verb: string, args: string[], { operands, has }: Options, shell: Shell) {
  const afterDashes = args.includes('--') ? args.slice(args.indexOf('--') + 1) : undefined;
  const [form = 'push', ...rest] = operands;
  if (has('--cached') || (has('--staged') && !has('-W --worktree'))) return undefined;
  if (among(verb, 'rm mv restore clean')) return afterDashes ?? (operands.length > 0 ? operands : ['.']);
  if (verb === 'reset' && has('--hard --merge --keep')) return [];
  if (verb === 'stash') return afterDashes ?? (form === 'push' ? rest : form === 'save' ? [] : undefined);
  if (verb !== 'checkout' || has('-b -B')) return undefined;
  const files = afterDashes ?? operands.filter((word) => word.includes('*') || locate(shell, word).some(fs.existsSync));
  return files.length > 0 || has('-f --force') ? files : undefined;
}

/** These subcommands list or get, unless they are given something to set. */
function setsSomething(verb: string, { operands: [first, second], has }: Options): boolean {
  if (verb === 'config') {
    const gets = among(first, 'get list') || has('--get --get-all --get-regexp --get-urlmatch');
    return !gets && (second !== undefined || first === 'edit' || has('--unset --unset-all --remove-section --edit'));
  }
  if (!among(verb, 'branch tag')) return false;
  const lists = has('-l -n --list --contains --no-contains --merged --no-merged --points-at --verify');
  return has('-d -D -m -M -u --delete --set-upstream-to --unset-upstream') || (first !== undefined && !lists);
}
