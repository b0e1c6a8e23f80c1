// A line from docs or CI goes into a model's instructions, and the repo may be a stranger's. So it is taken only
// where it is one plain command of which we understand every word.
import { pythonPrefix } from '../python.ts';
import { depthOf, resolveIn, type Tree } from '../tree.ts';
import { callOf } from './calls.ts';
import { type Follower, scriptOf } from './follow.ts';
import type { Name } from './names.ts';
import { findTools, type Launch, launchOf, type ToolUse } from './tools.ts';

export interface Proposal {
  command: string;
  folder: string;
  /** That of the task or script, if it is one. */
  name?: Name;
  /** It checks less than the whole, or in a special way. */
  isUnusual?: boolean;
}

const WORD = /^[\w@+=:,./-]+$/;
/** As in `-m "not slow"`. */
const QUOTED_VALUE = /^"[\w*.,-]+( [\w*.,-]+){0,6}"$/;
const MAX_COMMAND = 120;

export const isSafeName = (name: string): boolean => /^\w[\w:./-]{0,39}$/.test(name);

const SETTING =
  /^(CI|RAILS_ENV|MIX_ENV|NODE_ENV|APP_ENV|PYTHONPATH|CGO_ENABLED|DJANGO_SETTINGS_MODULE|QT_QPA_PLATFORM)=[\w.:]+$/;
const PLAIN_LAUNCHER =
  /^(npx|bunx|\w+ exec|\w+ run|uvx|fvm|go tool|php|python3?)( |$)(?!.*--(with|python|directory|project|package)\b)/;

/** These are for CI's reports, or count on an earlier step. */
const FOR_CI =
  / (--cov(-report|-config|-fail-under)?([= ][^-]\S*)?|--cov-(branch|append)|--coverage(-text|\.\S+)?|--coverage-\w+[= ]\S+|-cover(profile|mode|pkg)[= ]\S+|--junit-?xml[= ]\S+|--no-(build|restore|sync)|--(logger|collect|results-directory|output-format|out-format|error-format|reporter|log-junit)[= :]\S+|(-f|--format)[= ]github)(?= |$)/g;
/** These pick out one test or one package, as an example does. */
const PICKS =
  /^(-k|-run|-t|-g|-p|-pl|-e|--(filter|grep|tests?|package|bin|lib|doc|example|only|name|plain-name|testNamePattern|testPathPatterns?|lf|last-failed|failed|stale|ignored|changed|onlyChanged|shard|project|help|version|bench|dirty|testsuite|group)|-bench|-fuzz|-h|-Dtest)(=|$)/;
const TAKES_VALUE =
  /^(-[DWAmncjsf]|-tags|-count|-timeout|--(features|configuration|config|framework|verbosity|target|timeout|profile|tb|maxfail|build-tags|level|exclude|severity|shell|color|memory-limit|preset|platform|browser|dist|ignore|max-warnings|pattern|ext))$/;
const UNUSUAL =
  /--no-default-features|--target[ =]|--release|\+(nightly|beta|\d\S*) (?!fmt)|coverage run|integration|e2e|-m (?!"not\b|pytest|unittest|ruff|mypy|flake8|black|isort|pylint|pyright)/;

function wordsOf(line: string): string[] | undefined {
  const words =
    line
      .replaceAll("'", '"')
      .replace(FOR_CI, '')
      .replace(/ --$/, '')
      .match(/"[^"]*"(?= |$)|\S+/g) ?? [];
  const isPlain = (word: string, index: number) =>
    WORD.test(word)
      ? !/(^|=)\/|\.\.(\/|$)(?<!\.\.\.)|:\/\//.test(word)
      : QUOTED_VALUE.test(word) && words[index - 1]?.startsWith('-');
  return words.length > 0 && words.every(isPlain) && words.join(' ').length <= MAX_COMMAND ? words : undefined;
}

/** The paths among the arguments. Nothing if one of them is a word that we cannot account for. */
export function pathsAmong(args: string[], tree: Tree, folder: string): string[] | undefined {
  const paths: string[] = [];
  for (const [index, word] of args.entries()) {
    const before = args[index - 1] ?? '';
    if (word.startsWith('-') || TAKES_VALUE.test(before) || (before.startsWith('-') && /^\d+\w?$/.test(word))) continue;
    if (!WORD.test(word) || !tree.has(resolveIn(folder, word.replace(/\/\.\.\.$/, '')))) return undefined;
    paths.push(word);
  }
  return paths;
}

const picksSome = (args: string[], tool = '') =>
  args.some(
    (word) =>
      PICKS.test(word) &&
      !(/^(-p|--project)$/.test(word) && /tsc|discover/.test(tool)) &&
      !(word === '--lib' && args.includes('--bins')),
  );

function toolProposal({ tool, args }: ToolUse, launch: Launch, line: string, tree: Tree, folder: string): Proposal[] {
  const own = args.filter(
    (word, index) =>
      !(tool.name.startsWith('cabal') && word === 'all') &&
      !(tool.name.endsWith('discover') && args[index - 1] === '-p'),
  );
  const paths = pathsAmong(own, tree, folder)?.map((path) => resolveIn('.', path.replace(/\/\.\.\.$/, '')));
  if (!paths || picksSome(args, tool.name) || tool.stack === 'c' || tool.name === 'terraform validate') return [];
  const isTests = tool.purpose === 'test' || tool.purpose === 'e2e';
  const isOneFile = (path: string) =>
    !tree.isFolder(resolveIn(folder, path)) && !/\.(slnx?|toml|xml|dist|json)$/.test(path);
  if (isTests && paths.some(isOneFile)) return [];
  const isFound = launch.launchers.length > 0 || launch.path.includes('/');
  // These are installed in the project, and not on the PATH.
  if (!isFound && /^(node|ruby|php)$/.test(tool.stack) && !/^(node|bun) /.test(tool.name)) return [];
  if (launch.path.includes('/') && !launch.path.includes('vendor/bin/') && !tree.has(resolveIn(folder, launch.path)))
    return [];
  if (line.includes('venv/') || (tool.stack !== 'go' && line.includes('...'))) return [];
  const needsPrefix =
    tool.stack === 'python' &&
    launch.settings.length === 0 &&
    !/^(\w+ run|uvx|hatch|tox)\b(?<!coverage run)/.test(line);
  const isPartial = paths.some(
    (path) => path !== '.' && (tool.stack === 'go' || (isTests && depthOf(path) > 1 && !/unit|tests?$/.test(path))),
  );
  const lacksPackages = tool.name.startsWith('go ') && paths.length === 0;
  return [
    {
      command: (needsPrefix ? pythonPrefix(tree, folder) : '') + line,
      folder,
      isUnusual: isPartial || lacksPackages || UNUSUAL.test(line),
    },
  ];
}

function singleProposals(text: string, folder: string, follower: Follower): Proposal[] {
  const { tree } = follower;
  const words = wordsOf(text);
  if (!words) return [];
  const line = words.join(' ');
  const launch = launchOf(words);
  if (!launch.settings.every((one) => SETTING.test(one)) || !launch.launchers.every((one) => PLAIN_LAUNCHER.test(one)))
    return [];

  const call = callOf(launch);
  const files = call
    ? follower.filesOf(call, folder).filter(({ tasks }) => call.tasks.some((task) => tasks.has(task)))
    : [];
  const [file] = files;
  if (call && file) {
    const setsVariable = launch.words.some((word) => /^\w+=/.test(word));
    if (setsVariable || picksSome(call.args) || pathsAmong(call.args, tree, file.folder)?.length !== 0) return [];
    if (files.length > 1)
      return call.tasks.length === 1 && !/^(turbo|nx|lerna) /.test(line)
        ? [{ command: line, folder, name: follower.nameOf(call.tasks[0] ?? '') }]
        : [];
    // Spelled our way, so that the lock file tells the package manager.
    const args = call.args.length > 0 && call.runner === 'package' ? call.args : [];
    return call.tasks
      .filter((task) => isSafeName(task) && file.tasks.has(task) && !file.tasks.get(task)?.isHidden)
      .map((task) => ({
        command: file.runner.command(task, call.runner === 'mix' ? call.args : args, tree, file.folder),
        folder: file.folder,
        name: follower.nameOf(task),
      }));
  }

  // `pnpm vitest run` starts the program.
  const started = call?.runner === 'package' && call.mayBeProgram && !call.members && !call.folder;
  const uses = findTools(started ? [...call.tasks, ...call.args] : launch.words);
  const [use] = uses;
  const written = scriptOf(launch);
  const script = written && resolveIn(folder, written);
  if (use && !(script && follower.isShellScript(script))) {
    return toolProposal(use, started ? { ...launch, launchers: [launch.path] } : launch, line, tree, folder);
  }

  if (!script || !tree.has(script) || tree.isFolder(script)) return [];
  const args = launch.words.slice(1).filter((word) => word !== written);
  // A path in backticks may only be naming a file.
  const canStart =
    launch.path !== written || launch.launchers.length > 0 || (tree.isExecutable(script) && written.includes('/'));
  if (!canStart || /^(source|\.)$/.test(launch.path) || picksSome(args) || args.some((word) => !word.startsWith('-')))
    return [];
  return [{ command: line, folder, name: follower.nameOfScript(script) }];
}

/** `a && b` gives both, where each is a command that we would take by itself. */
export function proposalsIn(line: string, folder: string, follower: Follower): Proposal[] {
  const parts = line.split(/ +&& +/).map((part) => singleProposals(part, folder, follower));
  return parts.some((part) => part.length === 0) ? [] : parts.flat();
}
