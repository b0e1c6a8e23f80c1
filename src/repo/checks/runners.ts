// The programs that run a repo's named tasks, and the files in which each finds them.
import { packageManager, pythonPrefix } from '../managers.ts';
import type { StackId } from '../stacks.ts';
import { dig, entriesOf, itemsOf, stringsOf, type Tree } from '../tree.ts';
import { readJustfile, readMakefile, type Task, type TaskList } from './recipes.ts';

export type RunnerId = 'make' | 'just' | 'task' | 'mise' | 'package' | 'composer' | 'deno' | 'poe' | 'pdm' | 'mix';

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

const tasksOf = (table: unknown, read: (value: unknown, name: string) => Task): TaskList => ({
  tasks: new Map(entriesOf(table).map(([name, value]) => [name, read(value, name)])),
});

const stringsAt = (value: unknown, ...keys: string[]) => keys.flatMap((key) => stringsOf(dig(value, key)));

function readTaskfile(tree: Tree, file: string): TaskList {
  const taskfile = tree.yaml(file);
  const list = tasksOf(taskfile.tasks, (task) => {
    const steps = [...itemsOf(dig(task, 'cmds') ?? dig(task, 'cmd') ?? task), ...itemsOf(dig(task, 'deps'))];
    const fill = (text: string) =>
      text.replace(/\{\{ *\.?(.*?) *\}\}/g, (_all, name: string) => {
        const value = dig(task, 'vars', name) ?? dig(taskfile, 'vars', name);
        return typeof value === 'string' ? value : name === 'CLI_ARGS' ? '' : '$UNKNOWN';
      });
    const named = stringsAt(task, 'deps');
    const scripts = steps.flatMap((step) => {
      const excuse = dig(step, 'ignore_error') || dig(task, 'ignore_error') ? ' || true' : '';
      return [...stringsOf(step), ...stringsAt(step, 'cmd', 'defer')]
        .filter((text) => !named.includes(text))
        .map((text) => fill(text).trim() + excuse);
    });
    return {
      scripts: dig(task, 'watch') ? ['watch'] : scripts,
      needs: [...named, ...steps.flatMap((step) => stringsAt(step, 'task'))],
      folder: stringsAt(task, 'dir').map(fill)[0],
      isHidden: Boolean(dig(task, 'internal') || dig(task, 'requires') || dig(task, 'prompt')),
    };
  });
  return { ...list, first: 'default', isPartial: taskfile.includes !== undefined };
}

function readPackage(tree: Tree, file: string): TaskList {
  const { scripts, wireit } = tree.json(file);
  return tasksOf(scripts, (script, name) => ({
    scripts: stringsOf(script === 'wireit' ? dig(wireit, name, 'command') : script),
    needs: [`pre${name}`, `post${name}`, ...stringsAt(dig(wireit, name), 'dependencies')].filter(
      (other) => dig(scripts, other) !== undefined,
    ),
  }));
}

function readComposer(tree: Tree, file: string): TaskList {
  return tasksOf(tree.json(file).scripts, (script) => ({
    scripts: stringsOf(script)
      .filter((line) => !/^(\S+::|@putenv)/.test(line))
      .map((line) => line.replace(/^@(?!php )(composer )?/, 'composer ')),
    needs: [],
  }));
}

function readMixAliases(tree: Tree, file: string): TaskList {
  const aliases = /defp? aliases\b[\s\S]*?\n {2}end/.exec(tree.text(file))?.[0] ?? '';
  const tasks = new Map<string, Task>();
  for (const [, name = '', steps = ''] of aliases.matchAll(/"?([\w.]+)"?: *(\[[^\]]*\]|"[^"]*")/g)) {
    const scripts = [...steps.matchAll(/"([^"]*)"/g)].map(([, step]) => `mix ${step}`.replace(/^mix cmd /, ''));
    tasks.set(name, { scripts, needs: [] });
  }
  return { tasks, isPartial: true };
}

/** Poe and PDM write a task as a command, a table, or a list of other tasks. */
function readPythonTasks(table: unknown): TaskList {
  return tasksOf(table, (task) => {
    const steps = itemsOf(dig(task, 'sequence') ?? dig(task, 'composite') ?? task);
    const texts = steps.flatMap((step) => [
      ...stringsOf(step),
      ...stringsAt(step, 'shell', 'ref'),
      stringsAt(step, 'cmd').join(' '),
    ]);
    const isTask = (text: string) => text !== task && dig(table, text) !== undefined;
    return {
      scripts: texts.filter((text) => !isTask(text)),
      needs: [...texts.filter(isTask), ...stringsAt(task, 'deps')],
    };
  });
}

const called = (program: string) => (task: string) => `${program} ${task}`;

export const TASKFILES = ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml'];

const readMise = (tree: Tree, file: string): TaskList => ({
  ...tasksOf(tree.toml(file).tasks, (task) => ({
    scripts: stringsOf(dig(task, 'run') ?? task),
    needs: stringsAt(task, 'depends', 'depends_post'),
    folder: stringsAt(task, 'dir')[0]?.replace(/^\{\{.*?\}\}\/?/, ''),
  })),
  isPartial: true,
});

const readDeno = (tree: Tree, file: string): TaskList =>
  tasksOf(tree.json(file).tasks, (task) => ({
    scripts: stringsOf(dig(task, 'command') ?? task),
    needs: stringsAt(task, 'dependencies'),
  }));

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
  deno: { files: ['deno.json', 'deno.jsonc'], stack: 'deno', read: readDeno, command: called('deno task') },
  poe: {
    files: ['pyproject.toml'], stack: 'python',
    read: (tree, file) => readPythonTasks(dig(tree.toml(file), 'tool', 'poe', 'tasks')),
    command: (task, tree, folder) => `${pythonPrefix(tree, folder)}poe ${task}`,
  },
  pdm: {
    files: ['pyproject.toml'], stack: 'python', command: called('pdm run'),
    read: (tree, file) => readPythonTasks(dig(tree.toml(file), 'tool', 'pdm', 'scripts')),
  },
  mix: { files: ['mix.exs'], stack: 'elixir', read: readMixAliases, command: called('mix') },
};

export const RUNNER_IDS = Object.keys(RUNNERS) as RunnerId[];
