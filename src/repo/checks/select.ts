// Where a role's checks come from. It is decided for each project, and for its tests apart from its other checks:
// the agents' instructions, or else what the repo states elsewhere, or else the stack's test command.
import { packageManager } from '../managers.ts';
import type { Project } from '../projects.ts';
import { STACKS } from '../stacks.ts';
import { depthOf, isWithin, nameOf, overlap, upFrom } from '../tree.ts';
import type { CiReading } from './ci.ts';
import type { Follower, Run } from './follow.ts';
import { type InstructionFile, mentions } from './instructions.ts';
import { type CheckKind, wordsIn } from './names.ts';
import { isFit, type StatedCheck, StatedChecks } from './stated.ts';

export interface Check {
  command: string;
  /** Where to run it. */
  folder: string;
  /** Where it came from: `package.json`, `.github/workflows/ci.yml`, `Rust convention`. */
  source: string;
}

/** Whom checks are chosen for. */
export interface Audience {
  projects: Project[];
  /** The folders in which it works. */
  folders: string[];
  instructions: InstructionFile[];
  isForE2e: boolean;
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
const OTHER_KINDS: CheckKind[] = ['lint', 'types', 'format'];

export class Selector {
  private readonly stated: StatedChecks;
  private readonly owners = new WeakMap<Run, Project[]>();

  constructor(
    private readonly follower: Follower,
    private readonly ci: CiReading,
  ) {
    this.stated = new StatedChecks(follower, ci);
  }

  /** The projects that a run is aimed at: the nearest of its stack, or else all of that stack below it. */
  private ownersOf(run: Run): Project[] {
    const { projects } = this.follower;
    const fits = ({ stack }: Project) => run.stack === undefined || stack === run.stack;
    const isNamed = ({ folder }: Project) => wordsIn(nameOf(folder)).join('-') === run.qualifier;
    const ownersAt = (path: string) => {
      const around = projects.around(path);
      const own = around.filter((project) => fits(project) && (project.manifest || project.folder !== '.'));
      if (own[0]) return own.filter(({ folder }) => folder === own[0]?.folder);
      const inner = projects.all.filter((project) => fits(project) && isWithin(path, project.folder));
      return inner.length > 0 ? inner : around.slice(0, 1).filter(({ manifest }) => run.isInTask || !manifest);
    };

    let owners = this.owners.get(run);
    if (!owners) {
      const named = run.qualifier ? projects.all.filter(isNamed) : [];
      owners = named.length > 0 ? named : run.paths.flatMap(ownersAt);
      this.owners.set(run, owners);
    }
    return owners;
  }

  /** A tool that runs at the root of a workspace takes in its members. */
  private reaches(run: Run, project: Project): boolean {
    const owners = this.ownersOf(run);
    const isOfWorkspace = project.workspace !== undefined && owners.includes(project.workspace);
    return owners.includes(project) || (isOfWorkspace && run.paths.some((path) => isWithin(path, project.folder)));
  }

  private kindsFor({ outcome }: Pick<StatedCheck, 'outcome'>, project: Project): CheckKind[] {
    return outcome.runs.filter((run) => this.reaches(run, project)).map(({ kind }) => kind);
  }

  /** What a file's commands check of a project. One member's command shows how its whole workspace is checked. */
  private kindsInstructed(guide: InstructionFile, project: Project, { folders }: Audience): CheckKind[] {
    const speaksForIt = isWithin(guide.folder, project.folder) || folders.every((one) => isWithin(guide.folder, one));
    // Instructions often give the folder in a heading, and no `cd`.
    const namesFolder = project.folder !== '.' && guide.text.includes(`${nameOf(project.folder)}/`);
    const isOfStack = ({ stack }: Project) => stack === project.stack;
    const isAlike = (run: Run) => namesFolder && run.folder === guide.folder && this.ownersOf(run).some(isOfStack);
    const isOfFamily = (owner: Project) => (owner.workspace ?? owner) === (project.workspace ?? project);

    const runs = speaksForIt ? guide.commands.flatMap(({ outcome }) => outcome.runs) : [];
    return runs.filter((run) => isAlike(run) || this.ownersOf(run).some(isOfFamily)).map(({ kind }) => kind);
  }

  /** Whether the instructions alone settle every project's tests and other checks. */
  isAllInstructed(audience: Audience): boolean {
    return audience.projects.every((project) => {
      const kinds = audience.instructions.flatMap((guide) => this.kindsInstructed(guide, project, audience));
      return coversTests(kinds, 'test') && coversOthers(kinds);
    });
  }

  /** All that is stated for a project, best first. A folder's role prefers its own to those that reach further. */
  private statedFor(project: Project, { projects, folders }: Audience): StatedCheck[] {
    const all = [...upFrom(project.folder).flatMap((folder) => this.stated.in(folder)), ...this.stated.ofCi()];
    const isOwnFile = (check: StatedCheck) => check.folder === project.folder && check.outcome.runs.length === 0;
    const relevant = all.filter((check) => isOwnFile(check) || this.kindsFor(check, project).length > 0);

    const isOutside = (owner: Project) => !projects.includes(owner) && !owner.isAside;
    const drawbacks = ({ outcome: { runs }, kind, isPartial, folder, origin, rank }: StatedCheck) => [
      Number(!folders.includes('.') && runs.some((run) => this.ownersOf(run).some(isOutside))),
      Number(kind !== 'e2e' && runs.some((run) => run.kind === 'e2e')),
      Number(origin === 'inner'),
      Number(isPartial),
      folders.includes('.') || projects.length > MAX_PARTS ? depthOf(folder) : 0,
      rank,
    ];
    const ranked = relevant.map((check) => ({ check, key: drawbacks(check) }));
    const compare = (a: number[], b: number[]) => a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0;
    return ranked.sort((a, b) => compare(a.key, b.key)).map(({ check }) => check);
  }

  /** Whether the chosen checks run all the tools that this one does, on this project. */
  private isDoneBy(chosen: StatedCheck[], check: StatedCheck, project: Project): boolean {
    const runsOf = ({ outcome }: StatedCheck) => outcome.runs.filter((run) => this.reaches(run, project));
    const done = chosen.flatMap((one) => runsOf(one).map((run) => ({ ...run, isPartial: one.isPartial })));
    const isDone = (run: Run) =>
      done.some(
        ({ program, paths, isPartial }) => program === run.program && (!isPartial || `${paths}` === `${run.paths}`),
      );
    return runsOf(check).every((run) => run.kind === 'build' || isDone(run));
  }

  /** The best command of one kind, or the few that together make the whole. */
  private best(stated: StatedCheck[], kind: CheckKind): StatedCheck[] {
    const fit = stated.filter((check) => check.command && check.kind === kind);
    const [first] = fit;
    if (!first?.isPartial) return fit.slice(0, 1);
    const parts = fit.filter(({ file, isPartial }) => file === first.file && isPartial);
    return parts.length > MAX_PARTS ? [] : parts;
  }

  private convention(project: Project): StatedCheck[] {
    const { tree, projects } = this.follower;
    const { stack, folder, manifest, workspace } = project;
    // Under Bazel, a language's own manifest is only there for editors and publishing.
    const isUnderBazel = stack !== 'bazel' && projects.around(folder).some((one) => one.stack === 'bazel');
    const command = STACKS[stack].testCommand?.({ tree, folder, manifest, workspace: workspace?.folder });
    if (!command || isUnderBazel) return [];

    const outcome = this.follower.follow(command, folder);
    const file = `${STACKS[stack].language} convention`;
    return [{ command, folder, file, outcome, origin: 'inner', rank: 0, kind: 'test', isPartial: false }];
  }

  /** The same script in many members of a workspace becomes one command at its root. */
  private gathered(chosen: StatedCheck[]): StatedCheck[] {
    const { tree, projects } = this.follower;
    const workspaceOf = ({ folder }: StatedCheck) =>
      projects.in(folder).find(({ stack }) => stack === 'node')?.workspace;
    return chosen.map((check) => {
      const workspace = workspaceOf(check);
      const twins = chosen.filter((other) => other.command === check.command && workspaceOf(other) === workspace);
      const [, script] = /^p?npm (?:run )?(\S+)$/.exec(check.command ?? '') ?? [];
      if (!workspace || !script || twins.length <= MAX_PARTS) return check;

      const { folder, manifest } = workspace;
      const isPnpm = packageManager(tree, folder) === 'pnpm';
      const command = isPnpm ? `pnpm -r run ${script}` : `npm run ${script} --workspaces --if-present`;
      return isFit(this.follower.follow(command, folder)) ? { ...check, command, folder, file: manifest } : check;
    });
  }

  private chooseTests(project: Project, stated: StatedCheck[], kind: CheckKind, chosen: StatedCheck[]) {
    const testsIt = (check: StatedCheck) => this.kindsFor(check, project).includes(kind);
    const isDone = chosen.some((check) => check.kind === kind && this.kindsFor(check, project).length > 0);
    if (isDone) return { checks: [] };

    const named = this.best(stated, kind);
    const checks = named.length > 0 ? named : this.best(stated.filter(testsIt), 'any');
    if (checks.length > 0 || kind === 'e2e') return { checks };

    // Docs that only show the usual tool with other arguments do not speak against its plain command.
    const usual = this.convention(project);
    const showsUsual = ({ origin, outcome }: StatedCheck) =>
      origin !== 'ci' &&
      outcome.runs.every(({ words }) => words && usual[0]?.command?.startsWith(words.slice(0, 1).join()));
    const spoken = stated.filter((check) => (testsIt(check) || check.kind === kind) && check.outcome.runs.length > 0);
    const vague = stated.filter(({ origin, outcome }) => origin === 'ci' && outcome.runs.some(mayTest));
    const unnamed = [...spoken, ...vague].filter((check) => !showsUsual(check) || isOfTasks(check));
    const unread = this.ci.unread.filter((step) => step.kind === 'test' || step.kind === 'any');

    const [where] = [...unnamed.filter((check) => !isOfTasks(check)), ...unread];
    return { checks: where || unnamed.length > 0 ? [] : usual, file: where?.file };
  }

  private chooseOthers(
    project: Project,
    stated: StatedCheck[],
    before: StatedCheck[],
    needsTests: boolean,
  ): StatedCheck[] {
    const chosen = [...before];
    const isFor = (check: StatedCheck) => this.kindsFor(check, project).length > 0;
    const has = (kind: CheckKind) => chosen.some((check) => this.kindsFor(check, project).includes(kind));
    const usable = stated.filter((check) => needsTests || !this.kindsFor(check, project).includes('test'));

    for (const kind of OTHER_KINDS) {
      if (chosen.some((check) => check.kind === kind && isFor(check))) continue;
      // A script called `lint` is named even where `test` runs it too.
      chosen.push(
        ...this.best(usable, kind).filter(
          (check) => /\blint$/.test(check.command ?? '') || !this.isDoneBy(chosen, check, project),
        ),
      );
    }
    const addsKind = (check: StatedCheck) =>
      this.kindsFor(check, project).some((kind) => kind !== 'build' && !has(kind));
    const isKnown = (check: StatedCheck) => !chosen.some(isFor) || check.outcome.runs.some((run) => run.words);
    chosen.push(...this.best(usable.filter(addsKind).filter(isKnown), 'any'));
    const builds = usable.filter(({ isPartial }) => !isPartial);
    if (needsTests && !has('test') && !has('types')) chosen.push(...this.best(builds, 'build'));
    return chosen.slice(before.length);
  }

  /** The workflows that check more of a project than the chosen commands do. */
  private ciBeyond(project: Project, chosen: StatedCheck[], isOpen: (kind: CheckKind) => boolean): string[] {
    const steps = this.stated.ofCi().filter((step) => this.kindsFor(step, project).some(isOpen));
    const hasKind = (kind: CheckKind) => chosen.some((check) => this.kindsFor(check, project).includes(kind));
    const unread = this.ci.unread.filter(({ kind }) => isOpen(kind) && !hasKind(kind));
    return [...steps.filter((step) => !this.isDoneBy(chosen, step, project)), ...unread].map(({ file }) => file);
  }

  select(audience: Audience): Selection {
    const { instructions, projects, folders } = audience;
    const testKind = audience.isForE2e ? 'e2e' : 'test';
    const sentTo = new Set<InstructionFile>();
    const otherFiles: string[] = [];
    const chosen: StatedCheck[] = [];
    const sentAway = new Set<Project | undefined>();
    let isTestInstructed = false;

    for (const project of projects.slice(0, MAX_PROJECTS)) {
      const guides = instructions.filter((guide) => this.kindsInstructed(guide, project, audience).length > 0);
      const instructed = guides.flatMap((guide) => this.kindsInstructed(guide, project, audience));
      const [hasTests, hasOthers] = [coversTests(instructed, testKind), coversOthers(instructed)];
      // What the root of a workspace has of a kind stands for its members.
      const ofRoot = chosen.filter(({ folder }) => folder === project.workspace?.folder && folders.includes('.'));
      const isLeft = (check: StatedCheck) => ofRoot.includes(check) || !ofRoot.some(({ kind }) => kind === check.kind);
      const stated = hasTests && hasOthers ? [] : this.statedFor(project, audience).filter(isLeft);

      isTestInstructed ||= instructed.includes(testKind);
      const before = chosen.length;
      const isSettled = hasTests || sentAway.has(project.workspace) || ofRoot.some(({ kind }) => kind === testKind);
      const tests = isSettled ? { checks: [] } : this.chooseTests(project, stated, testKind, chosen);
      chosen.push(...tests.checks);
      if (!hasOthers) chosen.push(...this.chooseOthers(project, stated, chosen, !hasTests && !audience.isForE2e));

      const isOpen = (kind: CheckKind) => (kind === testKind ? !hasTests : coversOthers([kind]) && !hasOthers);
      if (tests.file) otherFiles.unshift(tests.file);
      if (tests.file) sentAway.add(project);
      if (!hasTests || !hasOthers) otherFiles.push(...this.ciBeyond(project, chosen, isOpen));
      // A file that only builds or formats is better than nothing.
      if (hasTests || hasOthers || chosen.length === before) for (const guide of guides) sentTo.add(guide);
    }

    // A folder's own file counts even where it is no project, such as the docs.
    const isOwn = ({ folder }: InstructionFile) =>
      projects.length === 0 ||
      (folder !== '.' && !folders.includes('.') && folders.some((one) => overlap(one, folder)));
    for (const guide of instructions) if (guide.commands.length > 0 && isOwn(guide)) sentTo.add(guide);

    const named = this.gathered(chosen).flatMap(({ command = '', folder, file, kind }) => {
      const mentioning = instructions.find((guide) => overlap(guide.folder, folder) && mentions(guide, command));
      if (mentioning) sentTo.add(mentioning);
      return mentioning ? [] : { command, folder, source: file, isTest: kind === testKind };
    });
    const distinct = [...new Map(named.map((check) => [`${check.folder} ${check.command}`, check])).values()];
    const testsFirst = distinct.toSorted((a, b) => Number(b.isTest) - Number(a.isTest)).slice(0, MAX_CHECKS);
    return {
      hasTests: isTestInstructed || chosen.some(({ kind }) => kind === testKind),
      checks: testsFirst.map(({ command, folder, source }) => ({ command, folder, source })),
      files: [
        ...instructions.filter((guide) => sentTo.has(guide)).map(({ file }) => file),
        ...[...new Set(otherFiles)].slice(0, MAX_OTHER_FILES),
      ],
    };
  }
}

/** A script that we cannot see into, such as `./build.ps1`, may well run the tests. */
const mayTest = ({ kind, words }: Run): boolean => !words && (kind === 'any' || kind === 'build');

const isOfTasks = ({ origin }: StatedCheck): boolean => ['package', 'task', 'script', 'inner'].includes(origin);

/** A command such as `./verify`, which we cannot see into, may well check everything. */
const coversTests = (kinds: CheckKind[], testKind: CheckKind): boolean =>
  kinds.includes(testKind) || kinds.includes('any');

const coversOthers = (kinds: CheckKind[]): boolean =>
  kinds.some((kind) => kind === 'any' || OTHER_KINDS.includes(kind));
