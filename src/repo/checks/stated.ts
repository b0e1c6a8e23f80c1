// The checks that a repo states in its docs, its CI, its tasks and its scripts.
import { unwrap } from '../../guard/ask.ts';
import { wordsIn } from '../../guard/text.ts';
import { managersIn, packageManager, pythonPrefix } from '../managers.ts';
import type { Project } from '../projects.ts';
import { STACKS } from '../stacks.ts';
import { cached, childOf, depthOf, nameOf, stringsOf, type Tree, upFrom } from '../tree.ts';
import { callOf } from './calls.ts';
import type { CiReading } from './ci.ts';
import { statementsInDoc } from './docs.ts';
import type { Follower, Outcome } from './follow.ts';
import { type FollowedStatement, followed } from './instructions.ts';
import { type CheckKind, readName, type TaskName } from './names.ts';
import { quotable } from './quote.ts';
import { RUNNER_IDS, RUNNERS, scriptCommand } from './runners.ts';
import { scriptOf } from './steps.ts';
import type { TaskFile } from './task-files.ts';

/** Best first. A task that CONTRIBUTING or CI calls is the surest, and a script in package.json needs nothing else. */
const ORIGINS = ['calledTask', 'package', 'contributing', 'ci', 'task', 'script', 'readme', 'inner'] as const;
type Origin = (typeof ORIGINS)[number];

export interface StatedCheck {
  /** Nothing where we cannot name it: it is unfit, or it cannot be quoted. */
  command: string | undefined;
  folder: string;
  file: string;
  origin: Origin;
  rank: number;
  /** What it is for, whatever else it runs. */
  kind: CheckKind;
  /** It checks only some of what its kind takes in: `test:backend`, `phpunit tests/Unit`. */
  isPartial: boolean;
  outcome: Outcome;
}

const GUIDES = /^(contributing|develop(ing|ment)|hacking|testing)\.(md|rst)$/i;
const SCRIPT_FOLDERS = ['.', 'scripts', 'script', 'bin'];
const MANY_MEMBERS = 3;
const BUILD_OUTPUT = /^(dist|build|out|next-env\.d\.ts|auto-imports\.d\.ts)$|\.gen\./;
/** Naming these takes in all of a project. */
const WHOLE_FOLDERS = ['test', 'tests', 'spec', 'src'];

export const isGuide = (name: string): boolean => GUIDES.test(name) || /^readme\.md$/i.test(name);

/** Whether a build may rewrite what is committed: git does not ignore something that builds write. */
function keepsOutput(tree: Tree, folder: string): boolean {
  return [folder, childOf(folder, 'src')].some((home) => {
    const { files, folders } = tree.list(home);
    const outputs = [...files, ...folders].filter((name) => BUILD_OUTPUT.test(name));
    return outputs.some((name) => !tree.isIgnored(childOf(home, name), files.includes(name) ? 'file' : 'folder'));
  });
}

/** Whether it is a check that a role can run as it is. */
export function isFit({ runs, changes, isUnfit, isMissing, missingFlag }: Outcome): boolean {
  return runs.length > 0 && !changes && !isUnfit && !isMissing && !missingFlag;
}

export class StatedChecks {
  private readonly byFolder = new Map<string, StatedCheck[]>();
  private readonly folderNames: Set<string>;
  private inCi: StatedCheck[] | undefined;

  constructor(
    private readonly follower: Follower,
    readonly ci: CiReading,
  ) {
    this.folderNames = new Set(follower.projects.all.map(({ folder }) => wordsIn(nameOf(folder)).join('-')));
  }

  ofCi(): StatedCheck[] {
    this.inCi ??= followed(this.follower, this.ci.statements).flatMap((one) => this.ofStatement(one, 'ci'));
    return this.inCi;
  }

  /** Those of CI, and of the files in the project's folder and above it. */
  around({ folder }: Project): StatedCheck[] {
    return [...upFrom(folder).flatMap((one) => this.in(one)), ...this.ofCi()];
  }

  /** The stack's usual test command. */
  convention({ stack, folder, manifest, workspace }: Project): StatedCheck | undefined {
    const { tree, projects } = this.follower;
    const command = STACKS[stack].testCommand?.({ tree, folder, manifest, isMember: workspace !== undefined });
    // Under Bazel, a language's own manifest is only there for editors and publishing.
    const isUnderBazel = stack !== 'bazel' && projects.around(folder).some((one) => one.stack === 'bazel');
    if (!command || isUnderBazel) return undefined;
    return { ...this.check(command, folder, `${STACKS[stack].language} convention`, 'inner'), command, kind: 'test' };
  }

  /** The same script in many members of a workspace becomes one command at its root. */
  gathered(checks: StatedCheck[]): StatedCheck[] {
    const { tree, projects } = this.follower;
    const workspaceOf = ({ folder }: StatedCheck) =>
      projects.in(folder).find(({ stack }) => stack === 'node')?.workspace;
    return checks.map((check) => {
      const workspace = workspaceOf(check);
      const twins = checks.filter((other) => other.command === check.command && workspaceOf(other) === workspace);
      const [, script] = /^p?npm (?:run )?(\S+)$/.exec(check.command ?? '') ?? [];
      if (!workspace || !script || twins.length <= MANY_MEMBERS) return check;

      const { folder, manifest } = workspace;
      const isPnpm = packageManager(tree, folder) === 'pnpm';
      const command = isPnpm ? `pnpm -r run ${script}` : `npm run ${script} --workspaces --if-present`;
      return isFit(this.follower.follow(command, folder)) ? { ...check, command, folder, file: manifest } : check;
    });
  }

  private in(folder: string): StatedCheck[] {
    return cached(this.byFolder, folder, () => {
      const direct = [...this.ofDocs(folder), ...this.ofTasks(folder), ...this.ofScripts(folder)];
      return [...direct, ...direct.flatMap((check) => this.within(check))];
    });
  }

  /** A name for an everyday check of the whole, or of one part of the repo. */
  private isEveryday({ kind, qualifier, isPart, isOtherJob }: TaskName): boolean {
    const isPlain = qualifier === '' || this.folderNames.has(qualifier) || (isPart && !isOtherJob);
    return kind !== undefined && kind !== 'build' && isPlain;
  }

  private check(line: string, folder: string, file: string, origin: Origin, name?: TaskName): StatedCheck {
    const { tree } = this.follower;
    const outcome = this.follower.follow(line, folder);
    const kinds = outcome.runs.map(({ kind }) => kind);
    const onlyKind = kinds.every((kind) => kind === kinds[0]) ? kinds[0] : 'any';
    const kind = onlyKind === 'e2e' ? onlyKind : (name?.kind ?? onlyKind ?? 'any');

    const onlyBuilds = kind === 'build' || onlyKind === 'build';
    const mayRewrite = onlyBuilds && (outcome.hasUnknown || keepsOutput(tree, folder));
    // A name such as `check` or `types` does not vouch for a program that we do not know.
    const isVague = kind !== 'test' && kind !== 'lint' && kind !== 'e2e' && outcome.runs.every((run) => !run.words);
    const isCalled = ['calledTask', 'contributing', 'ci'].includes(origin);
    const isUnsure = mayRewrite || (isVague && !isCalled && !/check|verify/.test(line));

    const wholes = [folder, ...WHOLE_FOLDERS.map((name) => childOf(folder, name))];
    const isWhole = (path: string) => wholes.includes(path);
    const isNarrowed = outcome.runs.some((run) => run.qualifier || (kind === 'test' && !run.paths.every(isWhole)));
    return {
      command: isFit(outcome) && !isUnsure ? line : undefined,
      ...{ folder, file, origin, kind, outcome },
      rank: ORIGINS.indexOf(origin),
      isPartial: name ? name.qualifier !== '' : isNarrowed,
    };
  }

  private ofTask(tasks: TaskFile, task: string, file: string, origin: Origin, manager?: string): StatedCheck {
    const { tree } = this.follower;
    const { folder, runner } = tasks;
    const check = (line: string) => this.check(line, folder, file, origin, readName(task));
    if (runner !== 'package') return check(RUNNERS[runner].command(task, tree, folder));

    const program = manager ?? packageManager(tree, folder);
    const plain = check(scriptCommand(program, task));
    const flag = plain.outcome.missingFlag;
    if (!flag) return plain;
    // Through a workspace's runner a flag does not arrive, but the variable does.
    const told = [scriptCommand(program, task, flag), `CI=true ${scriptCommand(program, task)}`].map(check);
    const isDirect = plain.outcome.runs.every((run) => run.folder === folder);
    return { ...(told[isDirect ? 0 : 1] ?? plain), rank: plain.rank + 0.5 };
  }

  /** The tasks called `build`, which stand in only where a project has no other check. */
  buildsIn(folder: string): StatedCheck[] {
    return this.ofTasks(folder, (name) => name === 'build');
  }

  private ofTasks(folder: string, isWanted = (name: string) => this.isEveryday(readName(name))): StatedCheck[] {
    return RUNNER_IDS.flatMap((runner) => {
      const file = this.follower.taskFiles.in(folder, runner);
      const names = [...(file?.tasks ?? [])].flatMap(([name, { isHidden }]) => (isHidden ? [] : name));
      const everyday = names.filter((name) => /^\w[\w:.-]*$/.test(name) && isWanted(name));
      const origin = runner === 'package' ? 'package' : 'task';
      const plainFirst = everyday.sort((a, b) => wordsIn(a).length - wordsIn(b).length);
      return file ? plainFirst.map((name) => this.ofTask(file, name, file.file, origin)) : [];
    });
  }

  /** What has to stand before a line that starts Python's tools by their bare names, such as `uv run `. */
  private environmentFor(line: string, folder: string): string {
    const prefix = pythonPrefix(this.follower.tree, folder);
    const { runs, tools } = this.follower.follow(line, folder);
    const isBare = runs.some(({ stack }) => stack === 'python') && !tools.has(prefix.split(' ')[0] ?? '');
    return isBare ? prefix : '';
  }

  private ofScripts(folder: string): StatedCheck[] {
    const { tree } = this.follower;
    const places = SCRIPT_FOLDERS.filter((place) => place === '.' || tree.find(folder, place));
    return places.flatMap((place) => {
      const home = place === '.' ? folder : childOf(folder, place);
      return tree.list(home).files.flatMap((file) => {
        const name = /^[\w-]+(\.sh)?$/.test(file) && readName(file.replace('.sh', ''));
        const path = childOf(home, file);
        if (!name || !this.isEveryday(name)) return [];
        if (!file.endsWith('.sh') && !/^#!.*\b(ba)?sh\b/.test(tree.text(path))) return [];

        const line = tree.isExecutable(path) ? `${place}/${file}` : `bash ${childOf(place, file)}`;
        return this.check(this.environmentFor(line, folder) + line, folder, path, 'script', name);
      });
    });
  }

  private ofDocs(folder: string): StatedCheck[] {
    const { tree, projects } = this.follower;
    // The README of a package, such as `packages/a`, is written for those who use it.
    const isPackage = depthOf(folder) - depthOf(projects.target) > 1;
    const isOwn = (name: string) => (isPackage ? GUIDES.test(name) : isGuide(name));
    const homes = [folder, ...['.github', 'docs'].flatMap((name) => tree.find(folder, name) ?? [])];
    return homes.flatMap((home) => {
      const names = tree
        .list(home)
        .files.filter((name) => (home === folder ? isOwn(name) : /^contributing\./i.test(name)));
      return names.flatMap((name) => {
        const statements = followed(this.follower, statementsInDoc(tree, childOf(home, name), folder));
        const origin = GUIDES.test(name) ? 'contributing' : 'readme';
        return statements.flatMap((statement) => this.ofStatement(statement, origin));
      });
    });
  }

  private ofStatement(statement: FollowedStatement, origin: Origin): StatedCheck[] {
    const { tree } = this.follower;
    const { file, folder, outcome } = statement;
    if (outcome.isMissing && origin !== 'ci') return [];

    const line = quotable(tree, statement);
    const launch = unwrap((line ?? statement.line).split(' '));
    const call = callOf(launch);
    const [task = '', another] = call?.tasks ?? [];
    const [tasks] = call && !call.members && !another ? this.follower.taskFiles.calledBy(call, folder) : [];
    const name = tasks?.tasks.has(task) ? readName(task) : undefined;
    if (name?.isOtherJob) return [];

    if (line && tasks && name && this.isEveryday(name)) {
      // The lock file knows the package manager better than the docs do.
      const [stated = ''] = line.split(' ');
      const locked = managersIn(tree, tasks.folder);
      const manager = locked.length === 0 || locked.includes(stated) ? stated : undefined;
      return [this.ofTask(tasks, task, file, origin === 'readme' ? origin : 'calledTask', manager)];
    }

    const inDocs = origin !== 'ci';
    const check = this.check(line ?? statement.line, folder, file, origin, name);
    // Docs leave out the `cd`, and show how to run a single test or a tool by itself.
    const stacks = this.follower.projects.around(folder).map(({ stack }) => stack);
    const isMisplaced = !call && outcome.runs.some((run) => run.stack && !stacks.includes(run.stack));
    const isBareNodeTool = inDocs && !call && outcome.runs.some(({ stack, isInTask }) => stack === 'node' && !isInTask);
    const script = scriptOf(launch)?.replace(/^.*\/|\.\w+$/g, '');
    const isSpecialScript = script !== undefined && readName(script).qualifier !== '';
    const isExample =
      isBareNodeTool || isSpecialScript || (check.isPartial && (inDocs || outcome.runs.some((run) => !run.words)));
    const isOfCiAlone = /^(\w+ )?(\.\/)?\.?(ci|github)\//.test(statement.line);
    const isNamed = line !== undefined && !isOfCiAlone && !isMisplaced && !isExample && name === undefined;
    const prefix = inDocs && !call ? this.environmentFor(statement.line, folder) : '';
    return [{ ...check, outcome, command: isNamed && check.command ? prefix + check.command : undefined }];
  }

  /** A target that formats first, or that checks several folders, still shows how the repo runs each tool. */
  private within({ outcome, file, origin }: StatedCheck): StatedCheck[] {
    const spansFolders = new Set(outcome.runs.map(({ folder }) => folder)).size > 1;
    if (!(outcome.changes || spansFolders) || (origin !== 'task' && origin !== 'script')) return [];
    return outcome.runs.flatMap(({ words, folder, stack }) => {
      const statement = { line: stringsOf(words).join(' '), folder, file, sentence: '' };
      // Only the package manager finds these.
      const line = stack !== 'node' && stack !== 'php' && quotable(this.follower.tree, statement);
      return line ? this.check(line, folder, file, 'inner') : [];
    });
  }
}
