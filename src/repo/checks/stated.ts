// The checks that a repo states in its tasks, its scripts, its docs and its CI.
import { unwrap } from '../../guard/ask.ts';
import { wordsIn } from '../../guard/text.ts';
import { managersIn, packageManager, pythonPrefix } from '../managers.ts';
import type { Project } from '../projects.ts';
import { STACKS } from '../stacks.ts';
import { cached, childOf, depthOf, type Tree, upFrom } from '../tree.ts';
import { callOf } from './calls.ts';
import type { CiReading } from './ci.ts';
import { statementsInDoc } from './docs.ts';
import { type Follower, isFit, type Outcome } from './follow.ts';
import { type FollowedStatement, followed } from './instructions.ts';
import { type CheckKind, readName } from './names.ts';
import { quote } from './quote.ts';
import { RUNNER_IDS, RUNNERS, scriptCommand } from './runners.ts';
import { scriptOf } from './steps.ts';
import type { TaskFile } from './task-files.ts';

/** Best first. A task that the docs or CI call is the surest, and a script in package.json needs nothing else. */
export const ORIGINS = ['called', 'package', 'task', 'contributing', 'ci', 'script', 'readme', 'convention'] as const;
type Origin = (typeof ORIGINS)[number];

export interface StatedCheck {
  /** Nothing where we cannot name it: it is unfit, or it cannot be quoted. */
  command: string | undefined;
  /** The name of the task or script that it is. */
  task?: string;
  folder: string;
  file: string;
  origin: Origin;
  /** What it is for, whatever else it runs. */
  kind: CheckKind;
  /** It checks only some of what its kind takes in: `test:backend`, `phpunit tests/Unit`. */
  isPartial: boolean;
  /** We have added what keeps it from watching or fixing. */
  isAmended?: boolean;
  outcome: Outcome;
}

type Source = Pick<StatedCheck, 'folder' | 'file' | 'origin' | 'task'>;

const GUIDES = /^(contributing|develop(ing|ment)|hacking|testing)\.(md|rst)$/i;
const SCRIPT_FOLDERS = ['.', 'scripts', 'script', 'bin'];
const BUILD_OUTPUT = /^(dist|build|out|next-env\.d\.ts|auto-imports\.d\.ts)$|\.gen\./;

export const isGuide = (name: string): boolean => GUIDES.test(name) || /^readme\.md$/i.test(name);

/** A name for an everyday check of the whole, or of one part of the repo. */
function isEveryday(task: string): boolean {
  const { kind, qualifier, isPart } = readName(task);
  return /^\w[\w:.-]*$/.test(task) && kind !== undefined && (kind === 'build' ? task === kind : !qualifier || isPart);
}

/** Whether a build may rewrite what is committed: git does not ignore something that builds write. */
function keepsOutput(tree: Tree, folder: string): boolean {
  return [folder, childOf(folder, 'src')].some((home) => {
    const { files, folders } = tree.list(home);
    const outputs = [...files, ...folders].filter((name) => BUILD_OUTPUT.test(name));
    return outputs.some((name) => !tree.isIgnored(childOf(home, name), files.includes(name) ? 'file' : 'folder'));
  });
}

/** What it runs tells best: `check-static` may check types. Only `test` and `lint` are taken at their word. */
function kindOf({ runs }: Outcome, task = ''): CheckKind {
  const [only, another] = new Set(runs.map(({ kind }) => kind).filter((kind) => kind !== 'build'));
  if (only === 'e2e' && !another) return only;
  if (task === 'test' || task === 'lint') return task;
  const named = readName(task).kind;
  if (named === 'build') return named;
  return another ? (named ?? 'any') : (only ?? 'build');
}

export class StatedChecks {
  readonly inCi: StatedCheck[];
  private readonly byFolder = new Map<string, StatedCheck[]>();

  constructor(
    private readonly follower: Follower,
    readonly ci: CiReading,
  ) {
    this.inCi = followed(follower, ci.statements).flatMap((one) => this.ofStatement(one, 'ci'));
  }

  /** Those of the files in this folder and above it, and of CI. */
  around(folder: string): StatedCheck[] {
    const find = (one: string) => [...this.ofTasks(one), ...this.ofScripts(one), ...this.ofDocs(one)];
    return [...upFrom(folder).flatMap((one) => cached(this.byFolder, one, () => find(one))), ...this.inCi];
  }

  /** The file in which CI may test in a way that we cannot read. Where it plainly tests, such a step does not. */
  ciThatMayTest(): string | undefined {
    if (this.inCi.some(({ kind, isPartial }) => kind === 'test' && !isPartial)) return undefined;
    const vague = this.inCi.find(({ command, kind }) => !command && kind === 'any');
    return (vague ?? this.ci.unread.find(({ kind }) => kind === 'any' || kind === 'test'))?.file;
  }

  /** The stack's usual test command. */
  convention({ stack, folder, manifest, workspace }: Project): StatedCheck | undefined {
    const { tree, projects } = this.follower;
    const command = STACKS[stack].testCommand?.({ tree, folder, manifest, isMember: workspace !== undefined });
    // Under Bazel, a language's own manifest is only there for editors and publishing.
    const isUnderBazel = stack !== 'bazel' && projects.around(folder).some((one) => one.stack === 'bazel');
    if (!command || isUnderBazel) return undefined;
    const file = `${STACKS[stack].language} convention`;
    return { ...this.check(command, { folder, file, origin: 'convention', task: 'test' }), command, kind: 'test' };
  }

  private check(line: string, source: Source): StatedCheck {
    const outcome = this.follower.follow(line, source.folder);
    const kind = kindOf(outcome, source.task);
    const known = outcome.runs.filter(({ tool }) => tool);
    const mayRewrite = () => known.length < outcome.runs.length || keepsOutput(this.follower.tree, source.folder);
    // `verify` may be about a release, so such a name does not vouch for a program that we do not know.
    const isCalled = ['called', 'contributing', 'ci'].includes(source.origin);
    const isOwnCheck =
      source.task === 'check' && (source.origin === 'package' || outcome.runs.some((run) => run.isOwn));
    const isVague = known.length === 0 && !['test', 'lint', 'e2e'].includes(kind) && !isCalled && !isOwnCheck;
    const isSure = isFit(outcome) && !isVague && !(kind === 'build' && mayRewrite());
    const isPartial = readName(source.task ?? '').qualifier !== '';
    return { ...source, command: isSure ? line : undefined, kind, isPartial, outcome };
  }

  private ofTask({ folder, runner }: TaskFile, task: string, from: Omit<Source, 'folder'>, manager?: string) {
    const { tree } = this.follower;
    const check = (line: string) => this.check(line, { ...from, folder, task });
    if (runner !== 'package') return check(RUNNERS[runner].command(task, tree, folder));

    const program = manager ?? packageManager(tree, folder);
    const plain = check(scriptCommand(program, task));
    const { missingFlag, runs } = plain.outcome;
    if (!missingFlag) return plain;
    // Through a workspace's runner a flag does not arrive, but the variable does.
    const isDirect = runs.every((run) => run.folder === folder);
    const told = isDirect ? scriptCommand(program, task, missingFlag) : `CI=true ${scriptCommand(program, task)}`;
    return { ...check(told), isAmended: true };
  }

  private ofTasks(folder: string): StatedCheck[] {
    return RUNNER_IDS.flatMap((runner) => {
      const tasks = this.follower.taskFiles.in(folder, runner);
      if (!tasks) return [];
      const names = [...tasks.tasks].flatMap(([name, { isHidden }]) => (!isHidden && isEveryday(name) ? name : []));
      const plainFirst = names.sort((a, b) => wordsIn(a).length - wordsIn(b).length);
      const origin = runner === 'package' ? 'package' : 'task';
      return plainFirst.map((name) => this.ofTask(tasks, name, { file: tasks.file, origin }));
    });
  }

  /** A line that starts Python's tools by their bare names, with what has to stand before it, such as `uv run`. */
  private inEnvironment(line: string, folder: string): string {
    const { runs, tools } = this.follower.follow(line, folder);
    const isBare = runs.some(({ stack }) => stack === 'python') && ![...tools].some((tool) => tool.isEnvironment);
    return isBare ? pythonPrefix(this.follower.tree, folder) + line : line;
  }

  private ofScripts(folder: string): StatedCheck[] {
    const { tree } = this.follower;
    return SCRIPT_FOLDERS.flatMap((place) => {
      const home = place === '.' ? folder : tree.find(folder, place);
      return (home ? tree.list(home).files : []).flatMap((name) => {
        const task = name.replace(/\.sh$/, '');
        const file = childOf(home ?? '.', name);
        if (!/^[\w-]+$/.test(task) || !isEveryday(task) || task === 'build') return [];
        if (task === name && !/^#!.*\b(ba)?sh\b/.test(tree.text(file))) return [];

        const line = tree.isExecutable(file) ? `${place}/${name}` : `bash ${childOf(place, name)}`;
        return this.check(this.inEnvironment(line, folder), { folder, file, origin: 'script', task });
      });
    });
  }

  private ofDocs(folder: string): StatedCheck[] {
    const { tree, projects } = this.follower;
    // The README of a package, such as `packages/a`, is written for those who use it.
    const isPackage = depthOf(folder) - depthOf(projects.target) > 1;
    const own = tree.list(folder).files.filter((name) => (isPackage ? GUIDES.test(name) : isGuide(name)));
    const tucked = ['.github/CONTRIBUTING.md', 'docs/CONTRIBUTING.md', 'docs/contributing.md'];
    return [...own, ...tucked.filter((path) => tree.find(folder, path))].flatMap((path) => {
      const statements = followed(this.follower, statementsInDoc(tree, childOf(folder, path), folder));
      return statements.flatMap((one) => this.ofStatement(one, /^readme/i.test(path) ? 'readme' : 'contributing'));
    });
  }

  private ofStatement(statement: FollowedStatement, origin: Origin): StatedCheck[] {
    const { tree, projects, taskFiles } = this.follower;
    const { file, folder, outcome } = statement;
    const inDocs = origin !== 'ci';
    if (outcome.isMissing && inDocs) return [];

    const { line, isPartial, isUsual } = quote(tree, statement);
    const launch = unwrap((line ?? statement.line).split(' '));
    const call = callOf(launch);
    const [tasks] = call && !call.members && call.tasks.length === 1 ? taskFiles.calledBy(call, folder) : [];
    const script = scriptOf(launch)?.replace(/^.*\/|\.\w+$/g, '');
    const task = call?.tasks.find((name) => tasks?.tasks.has(name)) ?? script;
    if (task && readName(task).isOtherJob) return [];

    // Docs list special tasks too, while what CI calls has to pass.
    const asked = task ? [task] : (call?.tasks ?? []);
    const isWanted = asked.every(isEveryday) || (!inDocs && tasks !== undefined);
    if (line && tasks && task && isWanted) {
      // The lock file knows the package manager better than the docs do.
      const locked = managersIn(tree, tasks.folder);
      const manager = locked.length === 0 || locked.includes(launch.path) ? launch.path : undefined;
      return [this.ofTask(tasks, task, { file, origin: origin === 'readme' ? origin : 'called' }, manager)];
    }

    const stacks = projects.around(folder).map(({ stack }) => stack);
    const isMisplaced = isUsual && outcome.runs.some(({ stack }) => stack && !stacks.includes(stack));
    // Docs leave out the `cd`, and show how to run a single test, or by itself a tool that a script starts.
    const isExample = isUsual && (!line || isPartial || outcome.runs.some(({ stack }) => stack === 'node'));
    if (inDocs && (isMisplaced || isExample)) return [];

    const check = this.check(line ?? statement.line, { folder, file, origin, task });
    const named = line && isWanted && !isMisplaced ? check.command : undefined;
    const command = named && inDocs && !call ? this.inEnvironment(named, folder) : named;
    return [{ ...check, outcome, isPartial: isPartial || check.isPartial, command }];
  }
}
