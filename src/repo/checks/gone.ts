import { resolveIn, type Tree } from '../tree.ts';
import { callOf } from './calls.ts';
import { INSTALLED, launchOf, scriptOf } from './launch.ts';
import { TaskFiles } from './runners.ts';

const MANIFESTS = new Map([
  ['cargo', ['Cargo.toml']],
  ['go', ['go.mod', 'go.work']],
  ['mix', ['mix.exs']],
  ['mvn', ['pom.xml']],
]);

/** Whether the folder, script, target or manifest that a command needs is plainly not there. */
export function isGone(tree: Tree, command: string, folder: string): boolean {
  if (!tree.isFolder(folder)) return true;
  // A command of the user's may be anything, and only a plain one can be judged.
  if (!/^[\w@+=:,./ -]+$/.test(command)) return false;
  const launch = launchOf(command.trim().split(/ +/));
  const [program = '', ...args] = launch.words;
  if (/--directory|--manifest-path| -[Cf] /.test(command) && program !== 'make') return false;

  const script = scriptOf(launch);
  if (script) {
    const path = resolveIn(folder, script);
    const isOurs = !/^(\/|\.\.)/.test(script.startsWith('/') ? script : path) && !INSTALLED.test(script);
    return isOurs && !args.includes('-m') && !tree.has(path) && !tree.isIgnored(path, 'file');
  }
  const manifests = MANIFESTS.get(program);
  if (manifests) return tree.findAbove(folder, ...manifests) === undefined;

  const call = callOf(launch);
  if (!call || call.members || call.isOptional || /^(mise|poe|pdm)$/.test(call.runner)) return false;
  const file = new TaskFiles(tree).for(resolveIn(folder, call.folder ?? '.'), call.runner);
  if (!file) return call.runner !== 'deno';
  // `yarn eslint` starts the program where there is no such script. A Taskfile is not read: that takes a YAML parser.
  const mayBeProgram = call.mayBeProgram && !/^(test|lint|typecheck|check|build)$|:/.test(call.tasks[0] ?? '');
  if (mayBeProgram || call.runner === 'task' || file.isPartial || tree.unreadable.has(file.file)) return false;
  return call.tasks.some(
    (task) => !file.tasks.has(task) && !(call.runner === 'make' && tree.has(resolveIn(file.folder, task))),
  );
}
