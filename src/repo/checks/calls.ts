// Reads a command that asks a runner for a task: `make -C api test`, `pnpm --filter web lint`, `turbo run test`.
import type { Unwrapped } from '../../guard/ask.ts';
import type { RunnerId } from './runners.ts';

export interface TaskCall {
  runner: RunnerId;
  /** None for the runner's default task. */
  tasks: string[];
  /** What is handed on to the task. */
  args: string[];
  /** The folder that an option names. */
  folder?: string;
  /** The members of the workspace to run it in, by name or path; empty for all of them. */
  members?: string[];
  /** Where there is no such task, the runner starts the program of that name: `pnpm eslint`. */
  mayBeProgram?: boolean;
  /** A missing task is no failure. */
  isOptional?: boolean;
  /** Its tasks may come from settings that we do not read. */
  isOpaque?: boolean;
}

const FOLDER_OPTIONS = ['-C', '-d', '--dir', '--directory', '--prefix', '--cwd', '--working-dir'];
const MEMBER_OPTIONS = ['--filter', '-F', '--workspace', '--scope', '--include', '--projects'];
const VALUED = [...FOLDER_OPTIONS, ...MEMBER_OPTIONS, '--exclude', '--concurrency', '--base'];

/** Reading stops at `--`, or after an operand for which `isLast` is true. What follows is the task's. */
function readOptions(words: string[], isLast = (_operand: string) => false) {
  const options: [name: string, value: string][] = [];
  const operands: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    const [name = '', value] = word.split(/=(.*)/);
    if (word.startsWith('-')) options.push([name, value ?? (VALUED.includes(name) ? (rest.shift() ?? '') : '')]);
    else operands.push(word);
    if (!word.startsWith('-') && isLast(word)) break;
  }
  const values = (names: string[]) => options.flatMap(([name, value]) => (names.includes(name) ? value : []));
  return { operands, values, args: rest.slice(Number(rest[0] === '--')), folder: values(FOLDER_OPTIONS)[0] };
}

const RUN_WORDS = ['run', 'run-script', 'workspaces', 'foreach', 'recursive'];
const OWN_COMMANDS = ['add', 'remove', 'update', 'audit', 'pack', 'publish', 'link', 'config', 'version', 'dedupe'];

function packageCall(manager: string, words: string[]): TaskCall | undefined {
  if (manager === 'yarn' && words[0] === 'workspace') {
    const call = packageCall(manager, words.slice(2));
    return call && { ...call, members: words.slice(1, 2) };
  }
  // npm keeps every option before `--` for itself. The others hand on all that follows the script's name.
  const isNpm = manager === 'npm';
  const spelled = words.map((word) => (isNpm && word === '-w' ? '--workspace' : word));
  const { operands, values, args, folder } = readOptions(spelled, (word) => !isNpm && !RUN_WORDS.includes(word));
  const [script, ...further] = operands.filter((word) => !RUN_WORDS.includes(word));
  const members = values(MEMBER_OPTIONS);
  if (!script) return undefined;

  const saysRun = operands.some((word) => word.startsWith('run'));
  const isOfBun = manager === 'bun' && /^(test|build)$/.test(script) && members.length === 0;
  const isOwnCommand = isNpm ? script !== 'test' : OWN_COMMANDS.includes(script) || isOfBun;
  if (!saysRun && isOwnCommand) return undefined;

  const isForAll = values(['-r', '--recursive', '--workspaces', '-ws', '--ws']).length > 0 || words[0] === 'workspaces';
  return {
    runner: 'package',
    tasks: [script],
    args: [...further, ...args],
    folder,
    members: members.length > 0 || isForAll ? members : undefined,
    mayBeProgram: !isNpm,
    isOptional: values(['--if-present']).length > 0,
  };
}

/** Turborepo, Lerna and Nx run a script in each member. */
function workspaceCall(program: string, words: string[]): TaskCall {
  const { operands, values, args } = readOptions(words);
  const named = [...operands, ...values(['--target', '--targets'])].flatMap((list) => list.split(','));
  const tasks = named.filter((word) => !/^(run|run-many|affected)$/.test(word));
  return { runner: 'package', tasks, args, members: values(MEMBER_OPTIONS), isOpaque: program === 'nx' };
}

function oneTask(runner: RunnerId, words: string[]): TaskCall {
  const { operands, args, folder } = readOptions(words, () => true);
  return { runner, tasks: operands, args, folder };
}

function manyTasks(runner: RunnerId, words: string[]): TaskCall {
  const { operands, args, folder } = readOptions(words);
  const tasks = operands.filter((word) => !/=|^\d+$|^\$/.test(word)).map((word) => word.split(' ')[0] ?? '');
  return { runner, tasks, args, folder };
}

const COMPOSER_COMMANDS = ['update', 'validate', 'audit', 'dump-autoload', 'require', 'normalize', 'config'];

export function callOf({ launchers, words: [program = '', ...words] }: Unwrapped): TaskCall | undefined {
  if (launchers.includes('pdm run')) return { runner: 'pdm', tasks: [program], args: words, mayBeProgram: true };
  const [first = '', ...afterFirst] = words;
  switch (program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return packageCall(program, words);
    case 'turbo':
    case 'nx':
    case 'lerna':
      return workspaceCall(program, words);
    case 'run-s':
    case 'run-p':
    case 'npm-run-all':
      return manyTasks('package', words);
    case 'node':
      return first === '--run' ? oneTask('package', afterFirst) : undefined;
    case 'make':
      return words.includes('-f') ? undefined : manyTasks('make', words);
    case 'task':
      return manyTasks('task', words);
    case 'just':
    case 'poe':
      return oneTask(program, words);
    case 'composer':
      return COMPOSER_COMMANDS.includes(first) ? undefined : oneTask(program, /^run/.test(first) ? afterFirst : words);
    case 'deno':
    case 'mise':
      return first === 'task' || first === 'run' ? oneTask(program, afterFirst) : undefined;
    default:
      return undefined;
  }
}
