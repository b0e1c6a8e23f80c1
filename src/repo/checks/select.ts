// Where a role's checks come from. It is decided for each project, and for its tests apart from its other checks:
// the agents' instructions, or else what the repo states elsewhere, or else the stack's test command.
import type { Audience } from '../audience.ts';
import { packageManager } from '../managers.ts';
import type { Project, Projects } from '../projects.ts';
import { depthOf, isWithin, overlap } from '../tree.ts';
import { isGeneral } from './ci.ts';
import { type Follower, isFit, type Run } from './follow.ts';
import { type InstructionFile, mentions } from './instructions.ts';
import { type CheckKind, OTHER_KINDS } from './names.ts';
import { isBareRoot, ownersOf, runsOn } from './reach.ts';
import { ORIGINS, type StatedCheck, type StatedChecks } from './stated.ts';

export interface Check {
  command: string;
  /** Where to run it. */
  folder: string;
  /** Where it came from: `package.json`, `.github/workflows/ci.yml`, `Rust convention`. */
  source: string;
}

export type CheckAudience = Audience & { instructions: InstructionFile[] };

const MAX_CHECKS = 8;
const MAX_PARTS = 3;
const MAX_OTHER_FILES = 2;
/** Far more than a role's checks could cover one by one. */
const MAX_PROJECTS = 40;
const IN_TASKS = ['package', 'task', 'script'];

/** A command such as `./verify`, which we cannot see into, may well check everything. */
const covers = (kinds: CheckKind[], wanted: CheckKind[]): boolean =>
  kinds.some((kind) => kind === 'any' || wanted.includes(kind));

/** What a file's commands check of a project. */
function kindsInstructed(projects: Projects, guide: InstructionFile, project: Project, { folders }: Audience) {
  const speaksForIt = isWithin(guide.folder, project.folder) || folders.every((one) => isWithin(guide.folder, one));
  const runs = speaksForIt ? guide.commands.flatMap(({ outcome }) => outcome.runs) : [];

  // One member's command shows how its whole workspace is checked, and a heading often stands in for a `cd`.
  const isOfFamily = (owner: Project) => (owner.workspace ?? owner) === (project.workspace ?? project);
  const isUnplaced = (run: Run) => run.folder === guide.folder && (run.stack ?? project.stack) === project.stack;
  const isForIt = (run: Run) => isBareRoot(project) || isUnplaced(run) || ownersOf(projects, run).some(isOfFamily);
  return runs.filter(isForIt).map(({ kind }) => kind);
}

/** The kinds of check that the instructions leave open for a project. */
export function openKinds(projects: Projects, audience: CheckAudience, project: Project): CheckKind[] {
  const kinds = audience.instructions.flatMap((guide) => kindsInstructed(projects, guide, project, audience));
  return [[audience.testKind], OTHER_KINDS].filter((group) => !covers(kinds, group)).flat();
}

/** The best command of one kind, or the few that together make the whole. */
function best(stated: StatedCheck[], kind: CheckKind): StatedCheck[] {
  const first = stated.find((check) => check.command && check.kind === kind);
  if (!first?.isPartial) return first ? [first] : [];

  // A step that we cannot quote may be the larger part.
  const parts = stated.filter((check) => check.kind === kind && check.file === first.file && check.isPartial);
  const commands = new Set(parts.map(({ command }) => command));
  const isWhole = commands.size <= MAX_PARTS && (!commands.has(undefined) || first.origin !== 'ci');
  return isWhole ? parts.filter(({ command }) => command) : [];
}

export class Selector {
  private readonly chosen: StatedCheck[] = [];
  private readonly guides = new Set<InstructionFile>();
  /** The files that tell how a project is tested, where we can name no command. */
  private readonly testFiles = new Set<string>();
  private readonly furtherCi = new Set<string>();
  private readonly projects: Projects;

  constructor(
    private readonly follower: Follower,
    private readonly stated: StatedChecks,
    private readonly audience: CheckAudience,
  ) {
    this.projects = follower.projects;
  }

  /** The commands to name, tests first, and the files that the role is sent to. */
  select(): { checks: Check[]; files: string[]; hasTests: boolean } {
    const { instructions, projects, folders, testKind, isForAll } = this.audience;
    for (const project of projects.slice(0, MAX_PROJECTS)) this.chooseFor(project);

    // A folder's own file counts even where the folder is no project, as the docs are not.
    for (const guide of instructions.filter(({ commands }) => commands.length > 0)) {
      const isOwn = guide.folder !== '.' && !isForAll && folders.some((one) => overlap(one, guide.folder));
      if (isOwn || projects.length === 0) this.guides.add(guide);
    }

    if (this.chosen.length + this.guides.size + this.testFiles.size === 0) this.chooseBuilds();

    const tests = this.chosen.filter(({ kind }) => kind === testKind);
    const others = this.chosen.filter(({ kind }) => kind !== testKind);
    const checks = new Map<string, Check>();
    for (const check of [...this.named(tests), ...this.named(others)]) {
      // In a package's own file, `npm test` is that package's and not the root's.
      const bears = (guide: InstructionFile) => (isForAll ? isWithin : overlap)(guide.folder, check.folder);
      const mentioning = [...this.guides, ...instructions].find((one) => bears(one) && mentions(one, check.command));
      if (mentioning) this.guides.add(mentioning);
      else checks.set(`${check.folder} ${check.command}`, check);
    }

    const guideFiles = instructions.filter((guide) => this.guides.has(guide)).map(({ file }) => file);
    const otherFiles = [...new Set([...this.testFiles, ...this.furtherCi])].slice(0, MAX_OTHER_FILES);
    const isTested = (project: Project) => !openKinds(this.projects, this.audience, project).includes(testKind);
    return {
      checks: [...checks.values()].slice(0, MAX_CHECKS),
      files: [...guideFiles, ...otherFiles],
      hasTests: tests.length > 0 || projects.some(isTested),
    };
  }

  /** The same script in many members of a workspace becomes one command at its root. */
  private named(checks: StatedCheck[]): Check[] {
    const workspaceOf = (folder: string) => this.projects.in(folder).find(({ stack }) => stack === 'node')?.workspace;
    return checks.map(({ command = '', folder, file, task }) => {
      const own = { command, folder, source: file };
      const root = workspaceOf(folder);
      const twins = checks.filter((other) => other.command === command && workspaceOf(other.folder) === root);
      if (!root || !/^p?npm /.test(command) || twins.length <= MAX_PARTS) return own;

      const isPnpm = packageManager(this.follower.tree, root.folder) === 'pnpm';
      const forAll = isPnpm ? `pnpm -r run ${task}` : `npm run ${task} --workspaces --if-present`;
      const works = isFit(this.follower.follow(forAll, root.folder));
      return works ? { command: forAll, folder: root.folder, source: root.manifest } : own;
    });
  }

  private chooseFor(project: Project): void {
    const { audience, chosen, projects } = this;
    const open = openKinds(projects, audience, project);
    const before = chosen.length;
    const stated = open.length > 0 ? this.statedFor(project) : [];

    for (const kind of open.filter((one) => !this.has(one, project))) {
      // A script called `lint` is named even where `test` runs it too.
      const isWanted = (check: StatedCheck) => check.task === kind || !this.isDone(check, project);
      chosen.push(...best(stated, kind).filter(isWanted));
    }
    this.chooseCombined(project, stated, open);

    const lacksTests = open.includes('test') && !this.has('test', project);
    if (lacksTests) this.chooseUnnamedTests(project, stated);
    for (const kind of open) if (kind !== 'test' || !lacksTests) this.addFromCi(project, kind);

    // A file that only builds or formats is still better than nothing.
    const guides = audience.instructions.filter((one) => kindsInstructed(projects, one, project, audience).length > 0);
    const isSettled = !open.includes(audience.testKind) || !open.includes('lint');
    if (isSettled || chosen.length === before) for (const guide of guides) this.guides.add(guide);
  }

  /** A `check` or `verify` is named for what no command of its own does. */
  private chooseCombined(project: Project, stated: StatedCheck[], open: CheckKind[]): void {
    const lacking = open.filter((kind) => !this.has(kind, project));
    const lacksMain = lacking.includes('test') || lacking.includes('lint');
    const adds = ({ kind }: Run) => (kind === 'any' ? lacksMain : lacking.includes(kind));
    const adding = stated.filter((check) => this.runsOn(check, project).some(adds));
    this.chosen.push(...best(adding, 'any'));
  }

  private runsOn({ outcome }: StatedCheck, project: Project): Run[] {
    // An unknown program that runs elsewhere says nothing of the docs or the infrastructure.
    const counts = (run: Run) => this.audience.isForCode || run.tool || isWithin(project.folder, run.folder);
    return runsOn(this.projects, outcome.runs, project).filter(counts);
  }

  /** Whether a command for this kind has been chosen for the project, or for all at the root of its workspace. */
  private has(kind: CheckKind, project: Project): boolean {
    return this.chosen.some((check) => {
      const isForRoot = this.audience.isForAll && check.folder === project.workspace?.folder && !check.isPartial;
      const runs = isForRoot ? check.outcome.runs : this.runsOn(check, project);
      return runs.some((run) => check.kind === kind || (check.kind === 'any' && covers([run.kind], [kind])));
    });
  }

  /** Whether the chosen checks run all the tools that this one does, on this project. */
  private isDone(check: StatedCheck, project: Project): boolean {
    const done = this.chosen.flatMap((one) => this.runsOn(one, project));
    const isRun = (run: Run) => done.some(({ kind, tool }) => kind === run.kind && (tool === run.tool || !run.tool));
    return this.runsOn(check, project).every((run) => run.kind === 'build' || isRun(run));
  }

  /** All that is stated for a project, best first. A folder's role prefers its own to those that reach further. */
  private statedFor(project: Project): StatedCheck[] {
    const { projects, isForAll } = this.audience;
    const isOutside = (owner: Project) => !projects.includes(owner) && !owner.isAside;
    const reachesOutside = (run: Run) => !isForAll && ownersOf(this.projects, run).some(isOutside);
    const relevant = this.stated.around(project.folder).filter((check) => this.runsOn(check, project).length > 0);
    const drawbacks = (check: StatedCheck) => [
      check.outcome.runs.some(reachesOutside),
      check.kind !== 'e2e' && check.outcome.runs.some(({ kind }) => kind === 'e2e'),
      check.isPartial,
      isForAll || projects.length > MAX_PARTS ? depthOf(check.folder) : 0,
      check.isAmended === true,
      // The plain `test` or `lint` comes first.
      check.task !== check.kind || check.origin === 'script',
      ORIGINS.indexOf(check.origin),
    ];

    const ranked = relevant.map((check) => ({ check, key: drawbacks(check).map(Number) }));
    const compare = (a: number[], b: number[]) => a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0;
    return ranked.sort((a, b) => compare(a.key, b.key)).map(({ check }) => check);
  }

  /** What CI does unseen is taken to be about this one, and not about a package.json of tools beside it. */
  private isMain(project: Project): boolean {
    return project === this.projects.in('.')[0];
  }

  private liesNear(project: Project, levels: number): boolean {
    return this.audience.folders.some((folder) => depthOf(project.folder) - depthOf(folder) <= levels);
  }

  /** Where no stated command can be named: the file that tells, or may tell, how it is tested; or the convention. */
  private chooseUnnamedTests(project: Project, stated: StatedCheck[]): void {
    const { isForCode, projects } = this.audience;
    // The members of a workspace are tested together, from its root.
    if (!isForCode || (project.workspace && project.stack !== 'node' && projects.includes(project.workspace))) return;

    const testing = stated.filter((check) => this.runsOn(check, project).some(({ kind }) => kind === 'test'));
    const usual = testing.length === 0 ? this.conventionFor(project) : undefined;
    // A target that also rewrites still shows how the tests are started.
    const isTarget = ({ origin, file, outcome }: StatedCheck) =>
      origin === 'task' && file !== project.manifest && outcome.runs.some(({ tool }) => tool);
    const telling = testing.filter((check) => isTarget(check) || !IN_TASKS.includes(check.origin));
    const whole = telling.find(({ isPartial, file }) => !isPartial || isGeneral(file));
    const hiding = usual || this.isMain(project) ? this.stated.ciThatMayTest() : undefined;

    const file = whole?.file ?? hiding ?? telling[0]?.file;
    if (file) this.testFiles.add(file);
    else if (usual) this.chosen.push(usual);
  }

  /** Nothing for a project that is seldom part of the everyday work. */
  private conventionFor(project: Project): StatedCheck | undefined {
    const { isForAll } = this.audience;
    const { folder, stack } = project;
    const testsItsStack = ({ kind, outcome, folder: where }: StatedCheck) =>
      kind === 'test' && isWithin(where, folder) && outcome.runs.some((run) => run.stack === stack);
    const isWithinTested = isForAll && this.stated.around(folder).some(testsItsStack);
    const isCiTesting = this.stated.inCi.some(({ kind }) => kind === 'test');
    const isFarDown = !this.liesNear(project, isForAll && !isCiTesting ? 2 : 1);
    // Beside tests that the repo states, Bazel is only a second way to build.
    const isSecond = stack === 'bazel' && this.chosen.length + this.testFiles.size + this.guides.size > 0;
    return isWithinTested || isFarDown || isSecond ? undefined : this.stated.convention(project);
  }

  /** A build stands in only where a role has no other check. */
  private chooseBuilds(): void {
    for (const { folder } of this.audience.projects.filter((project) => this.liesNear(project, 1))) {
      const builds = this.stated.around(folder).filter((check) => check.task === 'build' && check.folder === folder);
      this.chosen.push(...best(builds, 'build'));
    }
  }

  /** Where CI checks more of a project than the chosen commands do, names its plain steps and notes the others. */
  private addFromCi(project: Project, kind: CheckKind): void {
    const { inCi, ci } = this.stated;
    const isCheck = (step: StatedCheck) => {
      // A job that formats and commits checks nothing.
      if (step.kind === 'build' || (step.kind === 'format' && step.outcome.changes)) return false;
      // A program that we do not know, such as `gulp lint`, may be about anything.
      const mayBeMain = step.task || (isGeneral(step.file) && !this.has(kind, project));
      return this.runsOn(step, project).some((run) => run.kind === kind && (run.tool || mayBeMain));
    };
    const steps = inCi.filter(isCheck);

    // Only the main workflow counts. The others check the same again, on another system or in a package.
    for (const step of steps.filter(({ file }) => file === steps[0]?.file)) {
      if (this.isDone(step, project)) continue;
      if (step.command && step.kind === kind && kind !== 'test' && !step.isPartial) this.chosen.push(step);
      else this.furtherCi.add(step.file);
    }
    const action = this.isMain(project) && ci.unread.find((step) => step.kind === kind);
    if (action && !this.has(kind, project)) this.furtherCi.add(action.file);
  }
}
