// What one command of a script tells, wherever it runs.
import { readOnlyDenial, type ShellCommand, type Unwrapped } from '../../guard/ask.ts';
import { asLine } from '../../guard/text.ts';
import { cached } from '../tree.ts';
import { toolOf } from './tools.ts';

// biome-ignore format: a list of words
const HOUSEKEEPING = new Set([
  'echo', 'printf', 'test', '[', 'which', 'type', 'hash', 'for', 'exit', 'return', 'true', 'false', ':', 'set', 'unset',
  'export', 'local', 'readonly', 'declare', 'shift', 'trap', 'break', 'continue', 'sleep', 'wait', 'kill', 'read',
  'mkdir', 'mktemp', 'rm', 'rimraf', 'del', 'shx', 'cp', 'mv', 'ln', 'chmod', 'touch', 'cat', 'ls', 'pwd', 'dirname',
  'basename', 'realpath', 'readlink', 'date', 'uname', 'grep', 'awk', 'tr', 'cut', 'sort', 'head', 'tail', 'tee', 'wc',
  'pip', 'pip3', 'rustup', 'corepack',
]);
/** These fetch what the manifest or its lock file asks for, or fill a folder that git ignores. */
const PREPARING = new Set(['install', 'i', 'ci', 'sync', 'restore', 'deps.get', 'pub', 'pip', 'venv', 'typegen']);
const PREPARING_COMMAND = /^(go mod download|prisma generate|svelte-kit sync|nux[ti] prepare)\b/;

/** Whether it checks nothing, and changes nothing that is committed. */
export function isHousekeeping({ words, launchers }: Unwrapped): boolean {
  const [program = '', subcommand = ''] = words;
  // `hatch run test` starts a task, and not the shell's `test`.
  if (program === 'test' && launchers.at(-1)?.endsWith(' run')) return false;
  const isInstaller = toolOf(program)?.stack !== undefined || /^(bundle|composer)$/.test(program);
  const prepares =
    (isInstaller && program !== 'biome' && PREPARING.has(subcommand)) || PREPARING_COMMAND.test(words.join(' '));
  const onlyTells = words.at(-1) === '--version' || words.at(-1) === '--help';
  return program === '' || HOUSEKEEPING.has(program) || prepares || onlyTells;
}

const verdicts = new Map<string, boolean>();

/** Whether the guard takes this command for one that writes. */
export function writes(words: string[]): boolean {
  const line = asLine(words);
  return cached(verdicts, line, () => readOnlyDenial(line) !== undefined);
}

/** Whether the name of a task says that it rewrites or deploys. Fetching tools and cleaning up do neither. */
export const soundsChanging = (task: string): boolean => !/install|clean/.test(task) && writes(['make', task]);

const SOUNDS_REWRITING = [
  /--(fix|write)\b|\w:fix\b|\bfix["']? *[:=] *true/,
  /auto_?correct|(\boptions|rubocop)\b.*\W-[aA]\b|pre-commit run|gh signoff/,
  /\b(black|isort|ruff\W+format)\b(?!.*--(check|diff))\W+(\.|src)/,
];

/** For a script in another language, or a tool's settings: whether any line seems to start a fixer. */
export function mayRewrite(source: string): boolean {
  const text = source.replace(/^\s*(#|\/\/).*/gm, '');
  return SOUNDS_REWRITING.some((pattern) => pattern.test(text));
}

/** With `-it`, Docker wants a terminal, which a subagent does not have. */
const WAITS = /^--(watch(All|-all|-path)?|interactive|headed|inspect-brk)(=true)?$|^-(it|ti)$/;
const SECRET = /(^|\$)\w*(TOKEN|SECRET|API_?KEY|ACCESS_KEY)\b|\.env\.prod/;

/** Whether it watches, serves, asks a question or needs a secret. */
export function needsPerson({ settings, launchers, words }: Unwrapped): boolean {
  const [program, ...args] = words;
  const { waits = [] } = toolOf(program) ?? {};
  const isLauncherWaiting = launchers.some((launcher) => toolOf(launcher.split(' ')[0])?.waits === true);
  if (waits === true || isLauncherWaiting) return true;

  const isWaiting = (word: string, at: number) =>
    (WAITS.test(word) || waits.includes(word)) && args[at + 1] !== 'false';
  return args.some(isWaiting) || [...settings, ...launchers, ...args].some((word) => SECRET.test(word));
}

const SUCCEEDS = /^(\|\| (true|:|echo|printf|exit 0)|; exit 0)( |$)/;
const MUTES = [
  '--exit-zero',
  '--mute-exit-status',
  '--no-run',
  '--collect-only',
  '--list',
  '--plt',
  '-DskipTests',
  '-x test',
];

/** Whether the failure of a script's command is thrown away: `a || true`, `a; exit 0`. */
export function isExcused(commands: ShellCommand[], at: number): boolean {
  const line = `${commands[at]?.words.join(' ')} `.replaceAll('=true ', ' ');
  if (MUTES.some((words) => line.includes(` ${words} `))) return true;

  let last = at;
  while (commands[last]?.end === '&&') last++;
  const [next, afterNext] = commands.slice(last + 1, last + 3).map(({ words }) => words.join(' '));
  return SUCCEEDS.test(`${commands[last]?.end} ${next}`) && !afterNext?.startsWith('exit');
}

const INTERPRETER = /^((ba|z)?sh|source|\.|node|tsx|ts-node|bun|python|ruby|perl|pwsh)$/;
/** Where package managers put the programs that they install. */
const INSTALLED = /^(\.\/)?(vendor|node_modules|\.?venv)\/|^\//;

/** The repo's script that a command runs, as it is written. */
export function scriptOf({ path, words: [program = '', ...args] }: Unwrapped): string | undefined {
  // A tool's wrapper, such as `bin/rails`, is known by its name.
  if (toolOf(program)?.does && !INTERPRETER.test(program)) return undefined;
  if (!INTERPRETER.test(program)) return /\/|\.(py|sh)$/.test(path) && !INSTALLED.test(path) ? path : undefined;
  if (args.includes('-c') || args.includes('--test')) return undefined;
  const isValue = (at: number) => /^(-[re]|--(import|loader|require))$/.test(args[at - 1] ?? '');
  const operand = args.find((word, at) => !/^-|^run$/.test(word) && !isValue(at));
  return operand && /^\S*[./]\S*$/.test(operand) ? operand : undefined;
}
