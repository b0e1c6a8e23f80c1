// The programs that run a repo's named tasks, and the files in which each finds them.
import { packageManager, pythonPrefix } from '../managers.ts';
import type { StackId } from '../stacks.ts';
import { dig, entriesOf, stringsOf, type Tree } from '../tree.ts';
import { readJustfile, readMakefile, type Task, type TaskList } from './recipes.ts';

export type RunnerId = 'make' | 'just' | 'task' | 'mise' | 'package' | 'composer' | 'deno' | 'poe' | 'pdm';

interface Runner {
  files: string[];
  /** The stack whose projects its tasks check, where they do not show it. */
  stack?: StackId;
  read(tree: Tree, file: string): TaskList;
  command(task: string, tree: Tree, folder: string): string;
}

export function scriptCommand(manager: string, script: string, flag?: string): string {
  if (flag) return `${manager} run ${script}${manager === 'npm' ? ' --' : ''} ${flag}`;
  // `bun test` is Bun's own runner and `yarn check` is Yarn's own command: only `run` is sure to mean the script.
  return script === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${script}`;
}

/** Where the runners keep a task's commands and the tasks that it needs. */
const STEP_KEYS = [
  ...['cmds', 'cmd', 'run', 'command', 'shell', 'sequence', 'composite', 'defer'],
  ...['task', 'ref', 'deps', 'depends', 'depends_post', 'dependencies'],
];

function stepsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(stepsOf);
  if (typeof value !== 'object' || value === null) return stringsOf(value);
  // PDM may write one command as a list of words.
  return STEP_KEYS.flatMap((key) => (key === 'cmd' ? stringsOf(dig(value, key)).join(' ') : stepsOf(dig(value, key))));
}

/** Tasks in JSON, TOML or YAML. Each is a command, a list or a table, whose steps may name other tasks. */
function tasksIn(table: unknown, spell = (step: string, _task: unknown) => step): TaskList {
  const tasks = entriesOf(table).map(([name, task]) => {
    const steps = stepsOf(task).map((step) => spell(step, task));
    const isTask = (step: string) => step !== name && dig(table, step) !== undefined;
    const scripts = steps.filter((step) => step !== '' && !isTask(step));
    const folder = stringsOf(dig(task, 'dir')).map((dir) => spell(dir, task))[0];
    const isHidden = ['internal', 'requires', 'prompt', 'watch'].some((key) => dig(task, key));
    return [name, { scripts, needs: steps.filter(isTask), folder, isHidden }] as const;
  });
  return { tasks: new Map(tasks) };
}

function readTaskfile(tree: Tree, file: string): TaskList {
  const { tasks, vars, includes } = tree.yaml(file);
  const fill = (step: string, task: unknown) =>
    step.replace(/\{\{ *\.?(.*?) *\}\}/g, (_all, name: string) => {
      const [value] = stringsOf(dig(task, 'vars', name) ?? dig(vars, name));
      return value ?? (name === 'CLI_ARGS' ? '' : '$UNKNOWN');
    });
  return { ...tasksIn(tasks, fill), first: 'default', isPartial: includes !== undefined };
}

function readPackage(tree: Tree, file: string): TaskList {
  const tasks = entriesOf(tree.json(file).scripts).map(([name, script]): [string, Task] => [
    name,
    { scripts: stringsOf(script), needs: [`pre${name}`, `post${name}`] },
  ]);
  return { tasks: new Map(tasks) };
}

/** Composer calls a PHP method with `::`, and another script with `@`. */
const readComposer = (tree: Tree, file: string): TaskList =>
  tasksIn(tree.json(file).scripts, (step) =>
    /^(\S+::|@putenv)/.test(step) ? '' : step.replace(/^@(?!php )(composer )?/, 'composer '),
  );

/** mise also has tasks in files of their own. */
const readMise = (tree: Tree, file: string): TaskList => ({
  ...tasksIn(tree.toml(file).tasks, (step) => step.replace(/^\{\{.*?\}\}\/?/, '')),
  isPartial: true,
});

const called = (program: string) => (task: string) => `${program} ${task}`;

export const TASKFILES = ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml'];

/** Best first: a target that wraps a script carries the flags and the set-up that the repo wants for it. */
// biome-ignore format: a table
export const RUNNERS: Record<RunnerId, Runner> = {
  make: { files: ['GNUmakefile', 'makefile', 'Makefile'], read: readMakefile, command: called('make') },
  just: { files: ['justfile', 'Justfile', '.justfile'], read: readJustfile, command: called('just') },
  task: { files: TASKFILES, read: readTaskfile, command: called('task') },
  mise: { files: ['mise.toml', '.mise.toml'], read: readMise, command: called('mise run') },
  composer: { files: ['composer.json'], stack: 'php', read: readComposer, command: called('composer') },
  package: {
    files: ['package.json'], stack: 'node', read: readPackage,
    command: (task, tree, folder) => scriptCommand(packageManager(tree, folder), task),
  },
  deno: {
    files: ['deno.json', 'deno.jsonc'], stack: 'deno', command: called('deno task'),
    read: (tree, file) => tasksIn(tree.json(file).tasks),
  },
  poe: {
    files: ['pyproject.toml'], stack: 'python',
    read: (tree, file) => tasksIn(dig(tree.toml(file), 'tool', 'poe', 'tasks')),
    command: (task, tree, folder) => `${pythonPrefix(tree, folder)}poe ${task}`,
  },
  pdm: {
    files: ['pyproject.toml'], stack: 'python', command: called('pdm run'),
    read: (tree, file) => tasksIn(dig(tree.toml(file), 'tool', 'pdm', 'scripts')),
  },
};

export const RUNNER_IDS = Object.keys(RUNNERS) as RunnerId[];
