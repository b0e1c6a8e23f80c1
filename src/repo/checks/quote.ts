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
    '-ra', '--tb=short', '-n', 'auto', '--race', '--file', '--lib', '--bins', '--doc', '--release', '--fail-fast',
    '--no-deps', '--show-traceback', '--configuration', 'Release', '--verbosity', 'normal', '--format', 'progress',
    'run', 'clean', 'all', 'discover', 'analyse', 'analyze', 'lint',
  ],
};

const SHAPES_REPORT = 'cov|junit|color|durations|(output|error)-format|enable-code-cov';
const RESTS_ON_EARLIER_STEP = 'no-build|no-restore';
/** The check is the same without these. */
const OF_CI_ALONE = new RegExp(`^--?(${SHAPES_REPORT}|${RESTS_ON_EARLIER_STEP})`);
const FOR_GITHUB = / (-f|--format|--reporter)[ =]github\S*/;
/** The word after one of these may be its value, which would pass for a path without it. */
const TAKES_VALUE = /^--(cov|cov-\w+|junit-?xml|\w+-format)$/;
/** Naming these takes in all of a project. */
const WHOLE = /^(\.\/)?(|\.|\.\.\.|tests?|spec|src|.*\.slnx?)\/?$/;
/** `-m "not slow"` leaves out what should not run everywhere. */
const EXCLUDED_MARKS = /^not \w+( and not \w+)*$/;

/** Such a task of Gradle may need a device or a service: `connectedAndroidTest`, `iosTest`. */
const SPECIAL_TESTS = /[a-z](?<!Unit|jvm|all)Tests?$|connected/;

/** Not one in somebody's environment, outside the repo, for Windows alone, or among CI's own scripts. */
const isPlainPath = (path: string): boolean =>
  /^[\w./-]+$/.test(path) && !/venv\/|^\/|\.\.|\.(ps1|bat|cmd)$|^(\.\/)?\.?(ci|github)\//.test(path);

interface Quote {
  /** The line as a role may name it, or nothing. */
  line?: string;
  /** It is given some of the project's files, or a special task. */
  isPartial: boolean;
  /** It starts a known tool in the usual way, whatever its arguments. */
  isUsual: boolean;
}

export function quote(tree: Tree, { line, folder, isConditional }: Statement): Quote {
  const [command, another] = commandsIn(line.replace(FOR_GITHUB, '')) ?? [];
  const written = command?.words ?? [];
  const hasValue = (word: string, at: number) => TAKES_VALUE.test(word) && /^[^-]/.test(written[at + 1] ?? '');
  const words = written.filter((word, at) => !OF_CI_ALONE.test(word) || hasValue(word, at));
  const launch = unwrap(words);
  const [program = '', ...args] = launch.words;
  const tool = toolOf(program);
  const uses = tool ? usesOf(tool, args) : [];
  const call = uses.length > 0 ? undefined : callOf(launch);
  const script = scriptOf(launch);

  const named = [...uses.flatMap((use) => use.words), ...(call?.tasks ?? []), script];
  const isPath = (word: string) => !word.includes('../') && tree.has(resolveIn(folder, word.replace(/\/\.\.\.$/, '')));
  const isPart = (word: string) => !named.includes(word) && isPath(word) && !WHOLE.test(word);
  const isPartial = uses.some((use) => use.qualifier || (use.kind === 'test' && args.some(isPart)));

  const isAlone = command?.outputs.length === 0 && !another && !isConditional;
  const launcherWords = launch.launchers.flatMap((launcher) => launcher.split(' '));
  const isKnownLauncher = launcherWords.every((word) => KNOWN.launchers.includes(word));
  const isPlainlyStarted = isKnownLauncher && launch.settings.length === 0 && isPlainPath(launch.path);
  const needsMore = tool?.isNeverQuoted || (tool?.hasTasks && args.some((word) => SPECIAL_TESTS.test(word)));
  // What is handed on to a task or a script reaches programs that we have not judged with it.
  const takesNoMore = call ? call.args.length === 0 : script !== undefined && args.every((word) => word === script);

  const isKnown = (word: string, at: number) => {
    const isMark = EXCLUDED_MARKS.test(word === '-m' ? (args[at + 1] ?? '') : word) && args.includes('-m');
    const isOperand = /^[\w.][\w.:/-]*$/.test(word) && (named.includes(word) || isPath(word));
    return KNOWN.options.includes(word) || isMark || isOperand;
  };
  const isSafe = isAlone && isPlainlyStarted && !needsMore && (uses.length > 0 || takesNoMore) && args.every(isKnown);
  const isUsual = uses.length > 0 && isPlainlyStarted && !needsMore;
  const quoted = words.map((word) => (word.includes(' ') ? `"${word}"` : word));
  return { line: isSafe ? quoted.join(' ') : undefined, isPartial, isUsual };
}
