// Where a role's checks come from. It is decided for each project, and for its tests apart from its other checks:
// the agents' instructions, or else what the repo states elsewhere, or else the stack's test command.
import type { Project } from '../projects.ts';
import { depthOf, isWithin, nameOf, overlap } from '../tree.ts';
import { isVariant } from './ci.ts';
import type { Run } from './follow.ts';
import { type InstructionFile, mentions } from './instructions.ts';
import type { CheckKind } from './names.ts';
import { type CheckReach, isBareRoot } from './reach.ts';
import type { StatedCheck, StatedChecks } from './stated.ts';

export interface Check {
  command: string;
  /** Where to run it. */
  folder: string;
  /** Where it came from: `package.json`, `.github/workflows/ci.yml`, `Rust convention`. */
  source: string;
}

/** Whom checks are chosen for. */
export interface CheckAudience {
  projects: Project[];
  /** The folders in which it works. */
  folders: string[];
  /** Whether that is all of the repo. */
  isForAll: boolean;
  instructions: InstructionFile[];
  testKind: 'test' | 'e2e';
  /** False for docs and infrastructure, of which the code's CI says nothing. */
  isForCode: boolean;
}

export interface Selection {
  checks: Check[];
  /** The files that the role is sent to. */
  files: string[];
  /** Whether it names tests, or the instructions give them. */
  hasTests: boolean;
}

const MAX_CHECKS = 8;
const MAX_PARTS = 3;
const MAX_OTHER_FILES = 2;
/** Far more than a role's checks could cover one by one. */
const MAX_PROJECTS = 40;
const ALL = /\b[-:]all$/;
const OTHER_KINDS: CheckKind[] = ['lint', 'types', 'format'];

/** A command such as `./verify`, which we cannot see into, may well check everything. */
const covers = (kinds: CheckKind[], wanted: CheckKind[]): boolean =>
  kinds.some((kind) => kind === 'any' || wanted.includes(kind));

const isOfTasks = ({ origin }: StatedCheck): boolean => ['package', 'task', 'script', 'inner'].includes(origin);

/** What a file's commands check of a project. */
function kindsInstructed(
  reach: CheckReach,
  guide: InstructionFile,
  project: Project,
  { folders }: CheckAudience,
): CheckKind[] {
  const speaksForIt = isWithin(guide.folder, project.folder) || folders.every((one) => isWithin(guide.folder, one));
  const runs = speaksForIt ? guide.commands.flatMap(({ outcome }) => outcome.runs) : [];

  // One member's command shows how its whole workspace is checked, and a heading often stands in for a `cd`.
  const isOfFamily = (owner: Project) => (owner.workspace ?? owner) === (project.workspace ?? project);
  const isAlike = (owner: Project) => owner.stack === project.stack && owner.folder === guide.folder;
  const namesFolder = project.folder !== '.' && guide.text.includes(`${nameOf(project.folder)}/`);
  const isForIt = (run: Run) => reach.ownersOf(run).some((one) => isOfFamily(one) || (namesFolder && isAlike(one)));
  return runs.filter((run) => isBareRoot(project) || isForIt(run)).map(({ kind }) => kind);
}

/** Whether the instructions alone settle every project's tests and other checks. */
export function isAllInstructed(reach: CheckReach, audience: CheckAudience): boolean {
  return audience.projects.slice(0, MAX_PROJECTS).every((project) => {
    const kinds = audience.instructions.flatMap((guide) => kindsInstructed(reach, guide, project, audience));
    return covers(kinds, [audience.testKind]) && covers(kinds, OTHER_KINDS);
  });
}

/** The best command of one kind, or the few that together make the whole. */
function best(stated: StatedCheck[], kind: CheckKind): StatedCheck[] {
  const fit = stated.filter((check) => check.command && check.kind === kind);
  const [first] = fit;
  if (!first?.isPartial) return fit.slice(0, 1);

  // A step that we cannot quote may be the larger part.
  const parts = stated.filter((check) => check.kind === kind && check.file === first.file && check.isPartial);
  const fitParts = parts.filter(({ command }) => command);
  const isIncomplete = first.origin === 'ci' && fitParts.length < parts.length;
  return isIncomplete || fitParts.length > MAX_PARTS ? [] : fitParts;
}

export class Selector {
  private readonly chosen: StatedCheck[] = [];
  private readonly guides = new Set<InstructionFile>();
  /** The files that tell how a project is tested, where we can name no command. */
  private readonly testFiles = new Map<Project | undefined, string>();
  private readonly furtherCi = new Set<string>();
  private areTestsInstructed = false;

  constructor(
    private readonly reach: CheckReach,
    private readonly stated: StatedChecks,
    private readonly audience: CheckAudience,
  ) {}

  select(): Selection {
    const { instructions, projects, folders, testKind, isForAll } = this.audience;
    for (const project of projects.slice(0, MAX_PROJECTS)) this.chooseFor(project);

    // A folder's own file counts even where the folder is no project, as the docs are not.
    for (const guide of instructions.filter(({ commands }) => commands.length > 0)) {
      const isOwn = guide.folder !== '.' && !isForAll && folders.some((one) => overlap(one, guide.folder));
      if (isOwn || projects.length === 0) this.guides.add(guide);
    }

    const checks = new Map<string, Check>();
    const testsFirst = this.chosen.toSorted((a, b) => Number(b.kind === testKind) - Number(a.kind === testKind));
    for (const { command = '', folder, file } of this.stated.gathered(testsFirst)) {
      // In a package's own file, `npm test` is that package's and not the root's.
      const bears = (guide: InstructionFile) => (isForAll ? isWithin : overlap)(guide.folder, folder);
      const mentioning = [...this.guides, ...instructions].find((guide) => bears(guide) && mentions(guide, command));
      if (mentioning) this.guides.add(mentioning);
      else checks.set(`${folder} ${command}`, { command, folder, source: file });
    }

    const guideFiles = instructions.filter((guide) => this.guides.has(guide)).map(({ file }) => file);
    const found = [...new Set([...this.testFiles.values(), ...this.furtherCi])];
    const otherFiles = found.filter((file) => !found.some((one) => isVariant(file, one))).slice(0, MAX_OTHER_FILES);
    return {
      checks: [...checks.values()].slice(0, MAX_CHECKS),
      files: [...guideFiles, ...otherFiles],
      hasTests: this.areTestsInstructed || this.chosen.some(({ kind }) => kind === testKind),
    };
  }

  private chooseFor(project: Project): void {
    const { audience, chosen } = this;
    const isCheckedWithRest = this.has(audience.testKind, project) && this.has('lint', project);
    const hasOwnGuide = audience.instructions.some(({ folder }) => folder === project.folder);
    if (audience.isForAll && project.workspace && isCheckedWithRest && !hasOwnGuide) return;

    const kindsIn = (guide: InstructionFile) => kindsInstructed(this.reach, guide, project, audience);
    const guides = audience.instructions.filter((guide) => kindsIn(guide).length > 0);
    const instructed = guides.flatMap(kindsIn);
    const needsTests = !covers(instructed, [audience.testKind]);
    const needsOthers = !covers(instructed, OTHER_KINDS);
    this.areTestsInstructed ||= instructed.includes(audience.testKind);

    const before = chosen.length;
    const stated = needsTests || needsOthers ? this.statedFor(project) : [];
    if (needsTests) this.chooseTests(project, stated);
    if (needsOthers) this.chooseOthers(project, needsTests ? stated : stated.filter(({ kind }) => kind !== 'any'));
    const isOpen = (kind: CheckKind) =>
      kind === audience.testKind ? needsTests : needsOthers && covers([kind], OTHER_KINDS);
    if (needsTests || needsOthers) this.findFurtherCi(project, isOpen);

    // A file that only builds or formats is still better than nothing.
    if (!needsTests || !needsOthers || chosen.length === before) for (const guide of guides) this.guides.add(guide);
  }

  private liesNear(project: Project, levels: number): boolean {
    return this.audience.folders.some((folder) => depthOf(project.folder) - depthOf(folder) <= levels);
  }

  private kindsOn({ outcome }: StatedCheck, project: Project): CheckKind[] {
    // An unknown program that runs elsewhere says nothing of the docs or the infrastructure.
    const counts = (run: Run) => this.audience.isForCode || run.words || isWithin(project.folder, run.folder);
    return this.reach.runsOn(outcome, project).flatMap((run) => (counts(run) ? run.kind : []));
  }

  /** Whether a command of this kind has been chosen for the project, or for all at the root of its workspace. */
  private has(kind: CheckKind, project: Project): boolean {
    const isOfWorkspace = ({ folder }: StatedCheck) => this.audience.isForAll && folder === project.workspace?.folder;
    const isForIt = (check: StatedCheck) => this.kindsOn(check, project).length > 0;
    const isWhole = (check: StatedCheck) => (isOfWorkspace(check) && !check.isPartial) || isForIt(check);
    return this.chosen.some((check) => check.kind === kind && isWhole(check));
  }

  /** All that is stated for a project, best first. A folder's role prefers its own to those that reach further. */
  private statedFor(project: Project): StatedCheck[] {
    const { projects, isForAll } = this.audience;
    const isOutside = (owner: Project) => !projects.includes(owner) && !owner.isAside;
    const reachesOutside = (run: Run) => !isForAll && this.reach.ownersOf(run).some(isOutside);
    const relevant = this.stated.around(project).filter((check) => this.kindsOn(check, project).length > 0);
    // Beside `test`, `test-all` adds the suites that need more set up.
    const hasPlain = (line = '') => ALL.test(line) && relevant.some(({ command }) => command === line.replace(ALL, ''));
    const drawbacks = ({ outcome: { runs }, command, kind, isPartial, folder, origin, rank }: StatedCheck) => [
      Number(runs.some(reachesOutside)),
      Number(kind !== 'e2e' && runs.some((run) => run.kind === 'e2e')),
      Number(origin === 'inner'),
      Number(isPartial),
      Number(hasPlain(command)),
      isForAll || projects.length > MAX_PARTS ? depthOf(folder) : 0,
      rank,
    ];

    const ranked = relevant.map((check) => ({ check, key: drawbacks(check) }));
    const compare = (a: number[], b: number[]) => a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0;
    return ranked.sort((a, b) => compare(a.key, b.key)).map(({ check }) => check);
  }

  /** Whether the chosen checks run all the tools that this one does, on this project. */
  private isDone({ outcome }: StatedCheck, project: Project): boolean {
    const isDoneBy = (check: StatedCheck, run: Run) =>
      this.reach
        .runsOn(check.outcome, project)
        .some(({ program, paths }) => program === run.program && (!check.isPartial || `${paths}` === `${run.paths}`));
    const runs = this.reach.runsOn(outcome, project).filter(({ kind }) => kind !== 'build');
    return runs.every((run) => this.chosen.some((check) => isDoneBy(check, run)));
  }

  private chooseTests(project: Project, stated: StatedCheck[]): void {
    const { testKind, isForCode, isForAll } = this.audience;
    // The members of other workspaces are tested together, from the root.
    const isSentWithRest = project.stack !== 'node' && this.testFiles.has(project.workspace);
    if (isSentWithRest || this.has(testKind, project)) return;

    const testing = stated.filter(
      (check) => check.kind === testKind || this.kindsOn(check, project).includes(testKind),
    );
    const named = [best(testing, testKind), best(testing, 'any')].find((checks) => checks.length > 0) ?? [];
    this.chosen.push(...named);
    if (named.length > 0 || testKind === 'e2e') return;

    // Further down, a project that states nothing is seldom part of the everyday work.
    const usual = this.liesNear(project, isForAll ? 2 : 1) && isForCode ? this.stated.convention(project) : undefined;
    const file = this.fileOnTests(project, stated, testing, usual);
    if (file) this.testFiles.set(project, file);

    // Beside tests that the repo states, Bazel is only a second way to build.
    const isSecond = project.stack === 'bazel' && this.chosen.length + this.testFiles.size > 0;
    if (usual && !file && !isSecond && !testing.some(isOfTasks)) this.chosen.push(usual);
  }

  /** The file that tells, or may tell, how a project is tested. `usual` is what would be named without one. */
  private fileOnTests(project: Project, stated: StatedCheck[], testing: StatedCheck[], usual?: StatedCheck) {
    // Docs that only show the usual tool with other arguments do not speak against its plain command.
    const isUsual = ({ words }: Run) => words !== undefined && usual?.command?.startsWith(`${words[0]}`);
    const isExample = (check: StatedCheck) => check.origin !== 'ci' && check.outcome.runs.every(isUsual);
    const inFiles = testing.filter((check) => !isOfTasks(check) && !isExample(check));

    // A script that we cannot see into, such as `./build.ps1`, may well run the tests.
    const mayTest = ({ kind, words }: Run) => !words && (kind === 'any' || kind === 'build');
    const vague = stated.filter(({ origin, outcome }) => origin === 'ci' && outcome.runs.some(mayTest));
    const unread = this.stated.ci.unread.filter(({ kind }) => this.audience.isForCode && covers([kind], ['test']));

    // A target that also rewrites still shows how the tests are started.
    const recipes = testing.filter(({ origin, file }) => origin === 'task' && file !== project.manifest);

    // Tests that CI starts above it, in a way that we cannot quote, may take it in.
    const inCi = this.stated.ofCi().filter(({ kind }) => kind === 'test');
    const isOpaque = ({ command, outcome }: StatedCheck) => !command && !outcome.runs.some((run) => run.isInTask);
    const above = inCi.filter((step) => usual && isOpaque(step) && isWithin(step.folder, project.folder));

    // Where CI plainly tests, a step that tells nothing does something else.
    const mayBeHidden = (usual || project.folder === '.') && inCi.length === 0;
    const unknown = mayBeHidden ? this.stated.ci.unread.filter(({ kind }) => kind === 'build') : [];
    return [...inFiles, ...vague, ...unread, ...recipes, ...above, ...unknown][0]?.file;
  }

  private chooseOthers(project: Project, stated: StatedCheck[]): void {
    const { chosen } = this;
    for (const kind of OTHER_KINDS.filter((one) => !this.has(one, project))) {
      // A script called `lint` is named even where `test` runs it too.
      const isWanted = (check: StatedCheck) => check.command?.endsWith(' lint') || !this.isDone(check, project);
      chosen.push(...best(stated, kind).filter(isWanted));
    }

    const done = chosen.flatMap((check) => this.kindsOn(check, project));
    const isNew = ({ kind, words }: Run) => kind !== 'build' && !done.includes(kind) && (words || done.length === 0);
    const adding = stated.filter(({ outcome }) => this.reach.runsOn(outcome, project).some(isNew));
    chosen.push(...best(adding, 'any'));

    const isUnchecked = this.guides.size === 0 && !chosen.some((check) => this.kindsOn(check, project).length > 0);
    // The scripts at the root of a workspace check its members, and not the root itself.
    const checksMembers = (check: StatedCheck) =>
      check.command && check.origin === 'package' && check.folder === project.folder && check.kind !== 'e2e';
    const needsBuild = isUnchecked && this.liesNear(project, 1) && !this.stated.around(project).some(checksMembers);
    // Where CI checks the repo, a package that it leaves alone is no part of the everyday work.
    const steps = this.audience.isForAll && project.folder !== '.' ? this.stated.ofCi() : [];
    const isLeftAlone = steps.length > 0 && !steps.some((step) => step.folder === project.folder);
    if (needsBuild && !isLeftAlone) chosen.push(...best(this.stated.buildsIn(project.folder), 'build'));
  }

  /** Notes where CI checks more of a project than the chosen commands do. */
  private findFurtherCi(project: Project, isOpen: (kind: CheckKind) => boolean): void {
    // A job that formats and commits checks nothing.
    const steps = this.stated.ofCi().filter(({ kind, outcome }) => !(kind === 'format' && outcome.changes));
    const done = this.chosen.flatMap((check) => this.kindsOn(check, project));
    const unread = project.folder === '.' ? this.stated.ci.unread : [];

    for (const kind of [this.audience.testKind, ...OTHER_KINDS, 'any' as const].filter(isOpen)) {
      // Only the main workflow counts. The others check the same again, on another system or in a package.
      const ofKind = steps.filter((step) => this.kindsOn(step, project).includes(kind));
      const further = ofKind.find((step) => step.file === ofKind[0]?.file && !this.isDone(step, project));
      const where = further ?? unread.find((step) => step.kind === kind && !done.includes(kind));
      if (where) this.furtherCi.add(where.file);
    }
  }
}
