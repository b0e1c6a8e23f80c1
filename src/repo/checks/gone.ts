import { unwrap } from '../../guard/ask.ts';
import { STACK_IDS, STACKS } from '../stacks.ts';
import { resolveIn } from '../tree.ts';
import { callOf } from './calls.ts';
import type { Follower } from './follow.ts';
import { readName } from './names.ts';
import { scriptOf } from './steps.ts';
import { toolOf } from './tools.ts';

/** Whether the folder, script, target or manifest that a command needs is plainly not there. */
export function isGone({ tree, taskFiles }: Follower, command: string, folder: string): boolean {
  if (!tree.isFolder(folder)) return true;
  // A command of the user's may be anything, and only a plain one can be judged.
  if (!/^[\w@+=:,./ -]+$/.test(command) || /--directory|--manifest-path| -f /.test(command)) return false;
  const launch = unwrap(command.trim().split(/ +/));

  const script = scriptOf(launch) ?? /^\.\/\w+$/.exec(launch.path)?.[0];
  if (script) {
    const path = resolveIn(folder, script);
    return !/^(\/|\.\.)/.test(path) && !tree.has(path) && !tree.isIgnored(path, 'file');
  }

  const stack = STACK_IDS.map((id) => STACKS[id]).find(({ program }) => program === launch.words[0]);
  const hasFixedManifest = stack?.manifests.length === 1 && !launch.words.includes('-C');
  if (hasFixedManifest) return tree.findAbove(folder, ...stack.manifests, 'go.work') === undefined;

  // The other runners also take tasks from places that are not read here.
  const call = callOf(launch);
  if (!call || call.members || call.isOptional || !/^(package|make|just|composer)$/.test(call.runner)) return false;
  const [file] = taskFiles.calledBy(call, folder);
  if (!file) return true;
  if (file.isPartial || tree.unreadable.has(file.file)) return false;

  // `yarn eslint` starts the program where there is no such script, and a target may be a file.
  const isNoTask = (name: string) =>
    call.mayBeProgram ? toolOf(name) || !readName(name).kind : call.runner === 'make' && tree.find(file.folder, name);
  return call.tasks.some((task) => !file.tasks.has(task) && !isNoTask(task));
}
