// Judges each offer, and keeps those that are fit to be a check, with what they cover.
import { lacksTests } from '../node.ts';
import type { Project } from '../projects.ts';
import { isWithin } from '../tree.ts';
import { statementsInSettings } from './ci.ts';
import type { Follower, Outcome, Run } from './follow.ts';
import {
  conventionOffers,
  defaultTargetOffers,
  memberOffers,
  type Offer,
  scriptOffers,
  TRUST,
  taskOffers,
} from './offers.ts';
import { keyOf } from './plain.ts';
import { scriptCommand } from './runners.ts';
import { readStated } from './stated.ts';
import type { Purpose } from './tools.ts';

export interface Cover {
  project: Project;
  purpose: Purpose;
}

export interface Candidate extends Pick<Offer, 'folder' | 'source'> {
  /** The check, after any steps that lead up to it. */
  commands: string[];
  covers: Cover[];
  /** One of `TRUST`, and a fraction by which a plainer command beats another from the same source. */
  rank: number;
  /** It checks only this part of a project, such as `backend`. */
  part?: string;
  /** We know only its name, or it needs services: no good reason to run it. */
  isLastResort?: boolean;
}

const MAX_LAST_RESORTS = 3;

/** A tool that runs at the root of a workspace checks its members too. */
function coversOf(runs: Run[]): Cover[] {
  const purposes = new Map<Project, Set<Purpose>>();
  for (const { project, purpose } of runs) {
    for (const one of [project, ...project.members]) purposes.set(one, (purposes.get(one) ?? new Set()).add(purpose));
  }
  return [...purposes].flatMap(([project, set]) => [...set].map((purpose) => ({ project, purpose })));
}

function rankOf({ name, isUnusual, narrowing, trust }: Offer, { runs, missingFlag }: Outcome): number {
  const purposes = new Set(runs.map(({ purpose }) => purpose));
  const isSideline =
    isUnusual ||
    (narrowing === 'deep' && trust !== TRUST.ci) ||
    name?.isSpecial ||
    name?.purpose === 'build' ||
    (purposes.has('e2e') && purposes.has('test')) ||
    runs.every(({ use, project }) => use && use.tool.stack !== project.stack.id);
  const level = isSideline ? TRUST.sideline + trust / 10 : narrowing ? TRUST.narrow + trust / 10 : trust;
  const extras = (name?.extras ?? 0) + (name?.purpose === 'any' ? 0.5 : 0) + (missingFlag ? 3 : 0);
  return level + Math.min(extras, 9) / 100;
}

/** Whatever its task is called, `pytest tests/integration` wants services that run. */
function isOnlyIntegration(runs: Run[]): boolean {
  const operands = runs.flatMap(({ use }) => {
    const own = use?.args.filter((word) => !word.startsWith('-'));
    return own?.length === 0 ? ['.'] : (own ?? []);
  });
  return operands.length > 0 && operands.every((word) => /^\S*\b(integration|live|smoke)\b\S*$/.test(word));
}

const isSpecialScript = ({ name, command }: Offer) => name?.isSpecial && command.includes('/');

/** The candidates of a repo. Those of each project are gathered when they are first asked for. */
export class Candidates {
  private readonly all: Candidate[] = [];
  /** The commands that are candidates already, or forbidden. */
  private readonly settled = new Set<string>();
  private readonly gatheredFolders = new Set<string>();
  /** What the forbidden commands run, which no convention may bring back. */
  private readonly forbiddenRuns: Run[];
  private readonly runsInCi: Run[];
  /** CI may have dozens of these, and they are followed only where a repo has nothing else. */
  private readonly specialScripts: Offer[];

  /** `projects` are those in the target, and `ci` the files of CI, which the tree has read. */
  constructor(
    private readonly follower: Follower,
    private readonly target: string,
    projects: Project[],
    ci: string[],
  ) {
    const { offers, forbidden } = readStated(
      follower,
      projects.map(({ folder }) => folder),
      ci,
    );
    for (const offer of forbidden) this.settled.add(keyOf(offer));
    this.forbiddenRuns = forbidden.flatMap(({ command, folder }) => follower.follow(command, folder).runs);
    this.specialScripts = offers.filter((offer) => isSpecialScript(offer) && offer.trust === TRUST.ci);
    const plain = offers.filter((offer) => !isSpecialScript(offer));
    for (const offer of plain) this.judge(offer);
    this.runsInCi = plain
      .filter(({ trust, name }) => trust === TRUST.ci && (!name || name.purpose))
      .flatMap(({ command, folder }) => follower.follow(command, folder).runs);
  }

  /** Best first. They include those of the projects that were asked for before. */
  of(projects: Project[]): Candidate[] {
    const { follower } = this;
    const folders = [...new Set(projects.map(({ folder }) => folder))].filter((one) => !this.gatheredFolders.has(one));
    for (const folder of folders) {
      this.gatheredFolders.add(folder);
      for (const offer of [...taskOffers(follower, folder), ...scriptOffers(follower, folder)]) this.judge(offer);
      for (const { line } of statementsInSettings(follower.tree, folder)) follower.follow(line, folder);
    }
    const seen = [...follower.seen];
    for (const project of folders.flatMap((folder) => follower.projects.in(folder))) {
      const offers = [
        ...memberOffers(follower, project, (command) => this.settled.has(keyOf({ folder: project.folder, command }))),
        ...defaultTargetOffers(follower, project),
        ...conventionOffers(follower.tree, project, seen, this.runsInCi).filter((offer) => !this.runsForbidden(offer)),
      ];
      for (const offer of offers) this.judge(offer);
    }
    return this.all.toSorted((a, b) => a.rank - b.rank);
  }

  /** For a repo with no other check. */
  lastResorts(): Candidate[] {
    for (const offer of this.specialScripts.splice(0, 2 * MAX_LAST_RESORTS)) this.judge(offer);
    return this.of([])
      .filter(({ isLastResort }) => isLastResort)
      .slice(0, MAX_LAST_RESORTS);
  }

  private runsForbidden({ command, folder }: Offer): boolean {
    const isForbidden = ({ project, use }: Run) =>
      this.forbiddenRuns.some((run) => run.project === project && run.use?.tool === use?.tool);
    return this.follower.follow(command, folder).runs.some(isForbidden);
  }

  /** The script as it has to be called so that its tool does not watch, if there is such a way. */
  private withFlag({ command, folder }: Offer, flag: string, runs: Run[]): string | undefined {
    const [, manager, script, args] = /^(npm|pnpm|yarn|bun) (?:run )?([^-\s]\S*)(?: -- | |$)(.*)/.exec(command) ?? [];
    const isScript = manager && script && this.follower.taskFiles.in(folder, 'package')?.tasks.has(script);
    // In a workspace, the flag would also reach tools that do not know it.
    const told = runs.some((run) => run.folder !== folder)
      ? `CI=true ${command}`
      : isScript && scriptCommand(manager, script, args ? [args, flag] : [flag]);
    return told && !this.follower.follow(told, folder).missingFlag ? told : undefined;
  }

  /** A build can do anything, such as migrate a database or write files that are committed. */
  private isPlainBuild(folder: string, { hasUnknown, runs }: Outcome): boolean {
    const { tree } = this.follower;
    const output = tree.find(folder, 'dist');
    const isOfC = runs.every(({ project }) => project.stack.id === 'c');
    return (isOfC || !hasUnknown) && (output === undefined || tree.isIgnored(output, 'folder'));
  }

  /** A script called `check` or `ci` that we cannot read may only look for installed tools, or set the project up. */
  private isDoubtful({ command, trust }: Offer, runs: Run[]): boolean {
    const hasProjects = this.follower.projects.all.some(({ manifest, isAside }) => manifest && !isAside);
    const isVouched = command.includes('/') ? trust === TRUST.agents : trust <= TRUST.ci;
    return hasProjects && runs.every(({ isVague, project }) => isVague && !(isVouched && project.manifest));
  }

  private findsNoTests([run, ...others]: Run[]): boolean {
    const isByFileName = others.length === 0 && /^(jest|vitest|react-scripts test)/.test(run?.use?.tool.name ?? '');
    return run !== undefined && isByFileName && lacksTests(this.follower.tree, run.folder, run.purpose === 'e2e');
  }

  private judge(offer: Offer): void {
    const { folder, name, source, steps = [] } = offer;
    if (this.settled.has(keyOf(offer)) || (name && (!name.purpose || name.isOtherJob))) return;
    const outcome = this.follower.follow(offer.command, folder);
    const { runs, isUnfit, missingFlag } = outcome;
    if (isUnfit || runs.length === 0 || !isWithin(this.target, folder)) return;
    if (offer.trust >= TRUST.task && this.findsNoTests(runs)) return;
    const command = missingFlag ? this.withFlag(offer, missingFlag, runs) : offer.command;
    if (!command || (name?.purpose === 'build' && !this.isPlainBuild(folder, outcome))) return;
    const rank = rankOf(offer, outcome);
    // A better source may still vouch for what the docs gave as an example.
    if (rank < TRUST.sideline || name) this.settled.add(keyOf(offer));
    // `test:backend` in a package that holds both ends, as against one that goes to the back end's own project.
    const isPartOfOne = runs.every(({ project }) => project.folder === folder && project.stack.id === 'node');
    this.all.push({
      commands: [...steps, command],
      folder,
      source,
      covers: coversOf([...runs, ...steps.flatMap((step) => this.follower.follow(step, folder).runs)]),
      rank,
      part: isPartOfOne ? name?.part : undefined,
      isLastResort:
        (name?.part !== undefined && isOnlyIntegration(runs)) ||
        (runs.every(({ use }) => !use) && (name?.isSpecial || this.isDoubtful(offer, runs))),
    });
  }
}
