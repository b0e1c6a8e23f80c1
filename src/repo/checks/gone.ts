import { unwrap } from '../../guard/ask.ts';
import { STACKS } from '../stacks.ts';
import { resolveIn } from '../tree.ts';
import type { Follower } from './follow.ts';
import { scriptOf } from './steps.ts';

/** Whether the folder, script, task or manifest that a command needs is plainly not there. */
export function isGone(follower: Follower, command: string, folder: string): boolean {
  const { tree } = follower;
  if (!tree.isFolder(folder)) return true;
  // A command of the user's may be anything, and only a plain one can be judged.
  if (!/^[\w@+=:,./ -]+$/.test(command) || /--manifest-path| -[Cr] /.test(command)) return false;
  const launch = unwrap(command.trim().split(/ +/));

  const script = scriptOf(launch) ?? /^\.\/\w+$/.exec(launch.path)?.[0];
  const path = resolveIn(folder, script ?? '.');
  if (script) return !/^(\/|\.\.)/.test(path) && !tree.has(path) && !tree.isIgnored(path, 'file');

  const stack = Object.values(STACKS).find(({ program }) => program === launch.words[0]);
  if (stack?.manifests.length === 1) return tree.findAbove(folder, ...stack.manifests, 'go.work') === undefined;
  return follower.follow(command, folder).isMissing === true;
}
