// Reads a command that asks a runner for a task: `make -C api test`, `pnpm --filter web lint`, `turbo run test`.

import type { Launch } from './launch.ts';
import type { RunnerId } from './runners.ts';

export interface Call {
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

interface Options {
  values(...names: string[]): string[];
  has(...names: string[]): boolean;
  operands: string[];
  /** What follows `--`, or the last operand that is the runner's own. */
  rest: string[];
}

/** `valued` are the options that take a value. Reading stops at an operand for which `isLast` is true. */
function readOptions(words: string[], valued: string, isLast = (_operand: string) => false): Options {
  const found: [string, string][] = [];
  const operands: string[] = [];
  let index = 0;
  while (index < words.length) {
    const word = words[index++] ?? '';
    if (word === '--') break;
    if (word.startsWith('-')) {
      const [name = '', value] = word.split(/=(.*)/);
      found.push([name, value ?? (valued.split(' ').includes(name) ? (words[index++] ?? '') : '')]);
    } else {
      operands.push(word);
      if (isLast(word)) break;
    }
  }
  const values = (...names: string[]) => found.filter(([name]) => names.includes(name)).map(([, value]) => value);
  const rest = words.slice(index);
  return {
    values,
    has: (...names) => values(...names).length > 0,
    operands,
    rest: rest.slice(Number(rest[0] === '--')),
  };
}

const PACKAGE_WORDS = /^(run|run-script|workspaces|foreach|recursive)$/;
const OWN_COMMANDS =
  /^(install|i|ci|add|remove|update|audit|pack|publish|link|why|outdated|dedupe|config|cache|init|create|exec|dlx|x|version|npm)$/;

function packageCall(manager: string, words: string[]): Call | undefined {
  if (manager === 'yarn' && words[0] === 'workspace') {
    const call = packageCall(manager, words.slice(2));
    return call && { ...call, members: words.slice(1, 2) };
  }
  const isNpm = manager === 'npm';
  const valued = `--prefix -C --dir --cwd --filter -F --workspace --include --exclude --from -j${isNpm ? ' -w' : ''}`;
  // npm keeps every option before `--` for itself. The others hand on all that follows the script's name.
  const { operands, values, has, rest } = readOptions(words, valued, (word) => !isNpm && !PACKAGE_WORDS.test(word));
  const start = operands.findIndex((word) => !PACKAGE_WORDS.test(word));
  const script = operands[start] === 't' ? 'test' : operands[start];
  const saysRun = operands.includes('run') || operands.includes('run-script');
  if (!script) return undefined;
  const isOfBun = manager === 'bun' && /^(test|build)$/.test(script) && !has('--filter', '-F');
  if (!saysRun && (isNpm ? script !== 'test' : OWN_COMMANDS.test(script) || isOfBun)) return undefined;
  const members = [...values('--filter', '-F', '--workspace', '--include'), ...(isNpm ? values('-w') : [])];
  const isForAll =
    has('-r', '--recursive', '--workspaces', '-ws', '--ws') || /^(workspaces|recursive)$/.test(operands[0] ?? '');
  return {
    runner: 'package',
    tasks: [script],
    args: [...operands.slice(start + 1), ...rest],
    folder: values('--prefix', '-C', '--dir', '--cwd')[0],
    members: members.length > 0 || isForAll ? members : undefined,
    mayBeProgram: !isNpm && (!saysRun || manager !== 'pnpm'),
    isOptional: has('--if-present'),
  };
}

function workspaceCall(program: string, words: string[]): Call | undefined {
  const valued =
    '--filter -F --scope --concurrency --cache-dir --log-order --output-logs --parallel --projects -p --exclude --base';
  const { operands, values, rest } = readOptions(words, program === 'nx' ? valued : valued.replace(' --parallel', ''));
  const named = operands.filter((word) => !/^(run|run-many|affected)$/.test(word));
  const members = values('--filter', '-F', '--scope', '--projects', '-p').flatMap((list) => list.split(','));
  if (program === 'lerna' && operands[0] !== 'run') return undefined;
  if (program !== 'nx') return { runner: 'package', tasks: named, args: rest, members };
  const tasks = [...named, ...values('--target', '--targets')].flatMap((list) => list.split(','));
  return operands[0] === 'run-many' || operands[0] === 'affected'
    ? { runner: 'package', tasks, args: rest, members, isOpaque: true }
    : undefined;
}

const oneTask = (runner: RunnerId, words: string[], valued: string, mayBeProgram = false): Call => {
  const { operands, rest, values } = readOptions(words, valued, () => true);
  return { runner, tasks: operands, args: rest, folder: values('-d', '--working-dir', '--cwd')[0], mayBeProgram };
};

export function callOf({ launchers, words: [program = '', ...words] }: Launch): Call | undefined {
  if (launchers.includes('pdm run')) return { runner: 'pdm', tasks: [program], args: words, mayBeProgram: true };
  const [first = ''] = words;
  switch (program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return packageCall(program, words);
    case 'vp':
      return words.includes('run') ? packageCall('pnpm', words) : undefined;
    case 'turbo':
    case 'nx':
    case 'lerna':
      return workspaceCall(program, words);
    case 'run-s':
    case 'run-p':
    case 'npm-run-all':
    case 'npm-run-all2': {
      const parts = readOptions(words, '--max-parallel').operands.map((operand) => operand.split(' '));
      return {
        runner: 'package',
        tasks: parts.map(([name = '']) => name),
        args: parts.flatMap((part) => part.slice(1)).filter((word) => word !== '--'),
      };
    }
    case 'node':
      return first === '--run' ? oneTask('package', words.slice(1), '') : undefined;
    case 'make':
    case 'gmake': {
      const { operands, values, has } = readOptions(words, '-C --directory -f --file');
      const tasks = operands.filter((word) => !/=|^\d+$|^\$/.test(word));
      return has('-f', '--file')
        ? undefined
        : { runner: 'make', tasks, args: [], folder: values('-C', '--directory')[0] };
    }
    case 'just':
      return oneTask('just', words, '');
    case 'task': {
      const { operands, rest, values } = readOptions(words, '-d --dir');
      return {
        runner: 'task',
        tasks: operands.filter((word) => !word.includes('=')),
        args: rest,
        folder: values('-d', '--dir')[0],
      };
    }
    case 'composer':
      return /^(install|update|validate|audit|dump-autoload|require|exec|normalize|config)$/.test(first)
        ? undefined
        : oneTask('composer', words.slice(Number(/^run(-script)?$/.test(first))), '-d --working-dir');
    case 'deno':
      return first === 'task' ? oneTask('deno', words.slice(1), '--cwd') : undefined;
    case 'mise':
      return first === 'run' ? oneTask('mise', words.slice(1), '') : undefined;
    case 'poe':
      return oneTask('poe', words, '');
    case 'mix':
      return oneTask('mix', words, '', true);
    default:
      return undefined;
  }
}
