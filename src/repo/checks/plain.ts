// A line from docs or CI goes into a model's instructions, and the repo may be a stranger's. So it is taken only
// where it is one plain command of which we understand every word.
import { managersIn } from '../node.ts';
import { pythonPrefix } from '../python.ts';
import { depthOf, resolveIn, type Tree } from '../tree.ts';
import { type Call, callOf } from './calls.ts';
import type { Follower } from './follow.ts';
import { type Launch, launchOf, PYTHON_ENVIRONMENT, scriptOf } from './launch.ts';
import type { Name } from './names.ts';
import { scriptCommand, type TaskFile } from './runners.ts';
import { findTools, type Tool, type ToolUse } from './tools.ts';

export interface Proposal {
  command: string;
  folder: string;
  /** That of the task or script, if it is one. */
  name?: Name;
  /** It checks in a special way. */
  isUnusual?: boolean;
  /** It checks only some folders or marks. One `deep` down may be just an example. */
  narrowing?: 'shallow' | 'deep';
}

export const keyOf = ({ folder, command }: Proposal): string => `${folder} ${command}`;

const WORD = /^[\w@+=:,./-]+$/;
/** As in `-m "not slow"` and `--tag ~live`. */
const VALUE = /^"[\w*.,-]+( [\w*.,-]+){0,6}"$|^~[a-z_]+$/;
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
  /--no-default-features|--target[ =]|--release|\+(nightly|beta|\d\S*) (?!fmt)|coverage run|(?<!not |~|ignore[= ]\S*)(integration|e2e|slow|live)/;

const SETTINGS_FILE = /\.(slnx?|toml|xml|dist|json)$/;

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
      : VALUE.test(word) && (word.startsWith('~') ? words[index - 1] === '--tag' : words[index - 1]?.startsWith('-'));
  return words.length > 0 && words.every(isPlain) && words.join(' ').length <= MAX_COMMAND ? words : undefined;
}

/** The paths among the arguments. Nothing if one of them is a word that we cannot account for. */
export function pathsAmong(args: string[], tree: Tree, folder: string): string[] | undefined {
  const paths: string[] = [];
  for (const [index, word] of args.entries()) {
    const before = args[index - 1] ?? '';
    if (
      word.startsWith('-') ||
      TAKES_VALUE.test(before) ||
      (before === '--tag' && word.startsWith('~')) ||
      (before.startsWith('-') && /^\d+\w?$/.test(word))
    )
      continue;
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

/** Whether the program is there for someone who has only set the project up. */
function canStart({ name, stack }: Tool, { path, launchers }: Launch, tree: Tree, folder: string): boolean {
  if (path.includes('/')) return path.includes('vendor/bin/') || tree.has(resolveIn(folder, path));
  // These are installed in the project, and not on the PATH.
  return launchers.length > 0 || !/^(node|ruby|php)$/.test(stack) || /^(node|bun) /.test(name);
}

function narrowingOf({ tool, args }: ToolUse, paths: string[]): Proposal['narrowing'] {
  const depth = Math.max(0, ...paths.filter((path) => !/(^|\/)(unit|tests?)$/.test(path)).map(depthOf));
  const mark = tool.name === 'pytest' && args.includes('-m') ? args[args.indexOf('-m') + 1] : undefined;
  if (tool.stack !== 'go' && tool.purpose !== 'test') return undefined;
  if (depth > 1 || (mark && !/^"?(not|unit|fast)\b/.test(mark))) return 'deep';
  return depth === 1 && tool.stack === 'go' ? 'shallow' : undefined;
}

function toolProposal(use: ToolUse, launch: Launch, line: string, tree: Tree, folder: string): Proposal[] {
  const { tool, args } = use;
  const isOwnWord = (word: string, index: number) =>
    tool.name.startsWith('cabal') ? word === 'all' : tool.name.endsWith('discover') && args[index - 1] === '-p';
  const written = pathsAmong(
    args.filter((word, index) => !isOwnWord(word, index)),
    tree,
    folder,
  );
  const paths = written?.map((path) => resolveIn('.', path.replace(/\/\.\.\.$/, '')));
  if (!paths || picksSome(args, tool.name) || !canStart(tool, launch, tree, folder)) return [];
  // These count on an earlier step, or on a folder of one person's machine.
  if (tool.stack === 'c' || tool.name === 'terraform validate' || line.includes('venv/')) return [];
  if (tool.stack !== 'go' && line.includes('...')) return [];
  // With nothing to check here, it was meant for another folder.
  if (tool.name.endsWith('tsc') && paths.length === 0 && !tree.findAbove(folder, 'tsconfig.json')) return [];

  const isOneFile = (path: string) => !tree.isFolder(resolveIn(folder, path)) && !SETTINGS_FILE.test(path);
  const lacksTests = tool.stack === 'dart' && !tree.find(folder, 'test');
  if ((tool.purpose === 'test' || tool.purpose === 'e2e') && (paths.some(isOneFile) || lacksTests)) return [];

  const needsPrefix =
    tool.stack === 'python' &&
    launch.settings.length === 0 &&
    !PYTHON_ENVIRONMENT.test(line) &&
    !/^(uvx|hatch|tox)/.test(line);
  const command = (needsPrefix ? pythonPrefix(tree, folder) : '') + line;
  const lacksPackages = tool.name.startsWith('go ') && paths.length === 0;
  return [{ command, folder, isUnusual: lacksPackages || UNUSUAL.test(line), narrowing: narrowingOf(use, paths) }];
}

function taskProposals(call: Call, files: TaskFile[], line: string, folder: string, follower: Follower): Proposal[] {
  const { tree } = follower;
  const [file, ...others] = files;
  const setsVariable = / \w+=/.test(line);
  if (!file || setsVariable || picksSome(call.args) || pathsAmong(call.args, tree, file.folder)?.length !== 0)
    return [];
  if (others.length > 0) {
    const [task = '', ...more] = call.tasks;
    const isInstalled = /^(turbo|nx|lerna) /.test(line);
    return isInstalled || more.length > 0 ? [] : [{ command: line, folder, name: follower.readName(task) }];
  }
  // Spelled our way, so that the lock file tells the package manager. With none or several, the line itself does.
  const home = follower.projects.in(file.folder).find(({ stack }) => stack.id === 'node')?.workspace?.folder;
  const told = [file.folder, home ?? file.folder].flatMap((one) => managersIn(tree, one));
  const [manager] = /^(npm|pnpm|yarn|bun)(?= )/.exec(line) ?? [];
  const written = told.length === 0 || told.includes(manager ?? '') ? manager : undefined;
  const args = call.runner === 'package' || call.runner === 'mix' ? call.args : [];
  return call.tasks
    .filter((task) => isSafeName(task) && file.tasks.has(task) && !file.tasks.get(task)?.isHidden)
    .map((task) => ({
      command: written ? scriptCommand(written, task, args) : file.runner.command(task, args, tree, file.folder),
      folder: file.folder,
      name: follower.readName(task),
    }));
}

function singleProposals(text: string, folder: string, follower: Follower): Proposal[] {
  const { tree } = follower;
  const [option, directory] = /(?<=^uv (?:run )?)--directory[ =](\S+) /.exec(text) ?? [];
  const moved = directory && resolveIn(folder, directory);
  if (option && moved) return tree.isFolder(moved) ? singleProposals(text.replace(option, ''), moved, follower) : [];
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
  if (call && files.length > 0) return taskProposals(call, files, line, folder, follower);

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
  const isCommand =
    launch.path !== written || launch.launchers.length > 0 || (tree.isExecutable(script) && written.includes('/'));
  if (!isCommand || /^(source|\.)$/.test(launch.path) || picksSome(args) || args.some((word) => !word.startsWith('-')))
    return [];
  return [{ command: line, folder, name: follower.readScriptName(script) }];
}

/** `a && b` gives both, where each is a command that we would take by itself. */
export function proposalsIn(line: string, folder: string, follower: Follower): Proposal[] {
  const parts = line.split(/ +&& +/).map((part) => singleProposals(part, folder, follower));
  return parts.some((part) => part.length === 0) ? [] : parts.flat();
}
