// Whether a line from docs or CI may stand in a role's instructions. A repo may be a stranger's, and an option can do
// anything (`pytest --basetemp=tests` empties that folder), so every word has to be one that we know.
import { commandsIn, unwrap } from '../../guard/ask.ts';
import { resolveIn, type Tree } from '../tree.ts';
import { callOf } from './calls.ts';
import type { Statement } from './docs.ts';
import { scriptOf } from './steps.ts';
import { toolOf, usesOf } from './tools.ts';

// biome-ignore format: lists of words
const KNOWN = {
  launchers: [
    'npx', 'bunx', 'pnpm', 'exec', 'uv', 'poetry', 'pdm', 'pipenv', 'run', 'bundle', 'fvm', 'php', 'python', 'python3',
    '-m', '--locked', '--frozen', '--no-sync', '--all-extras', '--dev',
  ],
  options: [
    '-q', '-v', '-vv', '-x', '-s', '-B', '-r', '--', '--quiet', '--verbose', '--strict', '--ci', '--run', '--test',
    '--all', '--workspace', '--workspaces', '--if-present', '--all-features', '--all-targets', '--locked', '--frozen',
    '--tests', '--no-fail-fast', '-D', '--deny', 'warnings', '-Dwarnings', '-race', '-short', '-count=1', './...',
    '//...', '--check', '-check', '--diff', '--dry-run', '--check-formatted', '--verify-no-changes', '--noEmit',
    '--no-fix', '--parallel', '--warnings-as-errors', '--max-warnings=0', '--fatal-infos', '--batch-mode',
    '--no-daemon', '--stacktrace', '--continue', '-ntp', '--no-transfer-progress', '--no-progress', '-recursive',
    'run', 'clean', 'all', 'discover', 'analyse', 'analyze', 'lint',
  ],
};

/** These only shape a report for CI, and the check is the same without them. */
const REPORT_OPTION = /^--?(cov|junit|color|durations|(output|error)-format)[\w-]*(=\S*)?$/;
/** `-m "not slow"` leaves out what should not run everywhere. */
const EXCLUDED_MARKS = /^not \w+( and not \w+)*$/;

/** Such a task of Gradle may need a device or a service: `connectedAndroidTest`, `iosTest`. */
const SPECIAL_TESTS = /[a-z](?<!Unit|jvm|all)Tests?$|connected/;

/** The line as a role may name it, or nothing. */
export function quotable(tree: Tree, { line, folder, isConditional }: Statement): string | undefined {
  const [command, another] = commandsIn(line) ?? [];
  if (!command || another || command.outputs.length > 0 || isConditional) return undefined;

  const words = command.words.filter((word) => !REPORT_OPTION.test(word));
  const launch = unwrap(words);
  const [program = '', ...args] = launch.words;
  const launcherWords = launch.launchers.flatMap((launcher) => launcher.split(' '));
  const isPlainlyStarted =
    launch.settings.length === 0 && launcherWords.every((word) => KNOWN.launchers.includes(word));
  if (!isPlainlyStarted || !/^[\w./-]+$/.test(launch.path) || /venv\/|^\/|\.\.|\.(ps1|bat|cmd)$/.test(launch.path))
    return undefined;

  const tool = toolOf(program);
  const uses = tool && !tool.needsEarlierSteps ? usesOf(tool, args) : [];
  const call = uses.length > 0 ? undefined : callOf(launch);
  const script = scriptOf(launch);
  if (uses.length === 0 && !call && !script) return undefined;
  if (tool?.hasTasks && args.some((word) => SPECIAL_TESTS.test(word))) return undefined;

  // What is handed on to a task or a script reaches programs that we have not judged with it.
  const isHandedOn = call ? call.args.length > 0 : uses.length === 0 && args.some((word) => word !== script);
  if (isHandedOn) return undefined;

  const named = [...uses.flatMap((use) => use.words), ...(call?.tasks ?? [])];
  const isPath = (word: string) => !word.includes('../') && tree.has(resolveIn(folder, word.replace(/\/\.\.\.$/, '')));
  const isKnown = (word: string, at: number) => {
    const isMark = EXCLUDED_MARKS.test(word === '-m' ? (args[at + 1] ?? '') : word) && args.includes('-m');
    const isOperand = /^[\w.][\w.:/-]*$/.test(word) && (named.includes(word) || isPath(word));
    return KNOWN.options.includes(word) || isMark || isOperand;
  };
  return args.every(isKnown) ? words.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ') : undefined;
}
