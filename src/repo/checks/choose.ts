// Picks the few candidates that check a set of projects once for each purpose.
import type { Project } from '../projects.ts';
import type { Candidate, Cover } from './candidates.ts';
import { TRUST } from './offers.ts';
import { PURPOSES, type Purpose } from './tools.ts';

const MAX_COMMANDS = 8;
/** Where there is no room for all: a format check waits for the types, and an inner project for all three of an outer one. */
const TURNS_LOST = { minor: 1.5, inner: 2.5 };
const EVERYDAY: Purpose[] = ['test', 'lint', 'types', 'format'];

/** What the chosen candidates cover. */
class Choice {
  readonly chosen: Candidate[] = [];
  private readonly coverers = new Map<Project, [Purpose, Candidate][]>();

  constructor(private readonly scope: ReadonlySet<Project>) {}

  private within(candidate: Candidate, purposes: Purpose[]): Cover[] {
    return candidate.covers.filter(({ project, purpose }) => this.scope.has(project) && purposes.includes(purpose));
  }

  private coverersOf({ project, purpose }: Cover): Candidate[] {
    return (this.coverers.get(project) ?? []).filter(([one]) => one === purpose).map(([, candidate]) => candidate);
  }

  /** `test:backend` leaves room for `test:frontend`. */
  private isOpen(cover: Cover, { part }: Candidate): boolean {
    return this.coverersOf(cover).every((other) => part && other.part && other.part !== part);
  }

  /** Whether anything in the project's folder, or one of its members, has a check for any of these. .NET's tests build what they test. */
  private has({ folder, stack, manifest }: Project, purposes: Purpose[]): boolean {
    const isKin = (project: Project) =>
      !manifest ||
      project.folder === folder ||
      project.workspace?.folder === folder ||
      (stack.id === 'dotnet' && project.stack === stack);
    return [...this.coverers].some(
      ([project, covers]) => isKin(project) && covers.some(([purpose]) => purposes.includes(purpose)),
    );
  }

  take(candidate: Candidate): void {
    this.chosen.push(candidate);
    for (const { project, purpose } of candidate.covers) {
      this.coverers.set(project, [...(this.coverers.get(project) ?? []), [purpose, candidate]]);
    }
  }

  /** First those that repeat nothing, then those that are worth a repeat. */
  fill(candidates: Candidate[]): void {
    for (const mayRepeat of [false, true]) {
      for (const candidate of candidates) {
        const covers = this.within(candidate, EVERYDAY);
        const open = covers.filter((cover) => this.isOpen(cover, candidate));
        const isWorthIt = mayRepeat ? open.some(({ purpose }) => purpose !== 'format') : open.length === covers.length;
        if (open.length > 0 && isWorthIt && !this.chosen.includes(candidate)) this.take(candidate);
      }
    }
  }

  /** Takes a check for `purpose` only for a project that has none for the `better` ones. */
  fallBack(candidates: Candidate[], purpose: Purpose, better: Purpose[]): void {
    for (const candidate of candidates) {
      const covers = this.within(candidate, [purpose]);
      const isNeeded = covers.length > 0 && covers.every(({ project }) => !this.has(project, [purpose, ...better]));
      if (isNeeded && !this.chosen.includes(candidate)) this.take(candidate);
    }
  }

  /** Without those whose whole work another one does, unless the repo vouches less for that one. */
  withoutRepeats(): Candidate[] {
    const kept = new Set(this.chosen);
    for (const candidate of this.chosen) {
      const covers = this.within(candidate, [...EVERYDAY, 'e2e']);
      const isDoneBy = (other: Candidate) =>
        other !== candidate &&
        kept.has(other) &&
        !other.part &&
        Math.floor(other.rank) <= Math.max(candidate.rank, TRUST.ci);
      if (covers.length > 0 && covers.every((cover) => this.coverersOf(cover).some(isDoneBy))) kept.delete(candidate);
    }
    return [...kept];
  }
}

const purposeRank = ({ covers }: Candidate) =>
  Math.min(...new Set(covers.map(({ purpose }) => PURPOSES.indexOf(purpose))));

/** Every project gets its tests in before any gets its lint, and a workspace's own commands come before its members'. */
function fewOf(chosen: Candidate[], isOfMember: (candidate: Candidate) => boolean): Candidate[] {
  const turns = new Map<unknown, number>();
  const priorities = new Map<Candidate, number>();
  for (const candidate of chosen.toSorted((a, b) => purposeRank(a) - purposeRank(b))) {
    const owner = candidate.covers[0]?.project;
    const turn = turns.get(owner) ?? 0;
    turns.set(owner, turn + 1);
    const isMinor = purposeRank(candidate) >= PURPOSES.indexOf('format');
    const isDeep = candidate.folder.includes('/') && candidate.rank >= TRUST.task;
    priorities.set(
      candidate,
      turn + (isMinor ? TURNS_LOST.minor : 0) + (isOfMember(candidate) || isDeep ? TURNS_LOST.inner : 0),
    );
  }
  const few: Candidate[] = [];
  for (const [candidate] of [...priorities].sort(([, a], [, b]) => a - b)) {
    if ([...few, candidate].flatMap(({ commands }) => commands).length <= MAX_COMMANDS) few.push(candidate);
  }
  return few;
}

const folderKey = ({ folder }: Candidate) => (folder === '.' ? '' : folder);

const byPlace = (a: Candidate, b: Candidate): number =>
  a.folder === b.folder ? purposeRank(a) - purposeRank(b) : folderKey(a) < folderKey(b) ? -1 : 1;

/** `candidates` are in order of rank. With `wantsE2e`, the end-to-end tests stand in for the others. */
export function choose(candidates: Candidate[], projects: Project[], wantsE2e = false): Candidate[] {
  const scope = new Set(projects);
  const choice = new Choice(scope);
  const isOfMember = ({ covers, folder }: Candidate) =>
    covers.every(({ project: { workspace } }) => workspace && scope.has(workspace) && workspace.folder !== folder);
  const sound = candidates.filter(({ isLastResort }) => !isLastResort);
  if (wantsE2e) choice.fallBack(sound, 'e2e', []);
  const usable =
    choice.chosen.length > 0 ? sound.filter(({ covers }) => covers.every(({ purpose }) => purpose !== 'test')) : sound;

  const [ofMembers, others] = [usable.filter(isOfMember), usable.filter((one) => !isOfMember(one))];
  for (const group of [others, ofMembers]) {
    choice.fill(group.filter(({ rank }) => rank < TRUST.readme));
    choice.fill(group.filter(({ rank }) => rank >= TRUST.readme && rank < TRUST.sideline));
  }
  const rest = choice.chosen.length > 0 ? others : usable;
  choice.fill(rest.filter(({ rank }) => rank >= TRUST.sideline));
  choice.fallBack(
    rest.filter(({ source }) => 'file' in source),
    'e2e',
    ['test'],
  );
  choice.fallBack(rest, 'build', wantsE2e ? ['test', 'types', 'e2e'] : ['test', 'types']);
  return fewOf(choice.withoutRepeats(), isOfMember).sort(byPlace);
}
