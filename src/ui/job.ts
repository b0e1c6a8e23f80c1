import { apply, recover, StalePlan } from '../apply/apply.ts';
import type { Write } from '../apply/describe.ts';
import { lastRecordFile } from '../apply/records.ts';
import { type Codex, findCodex } from '../codex/catalog.ts';
import { findPlace, type Place } from '../codex/place.ts';
import { readSetup, requireProject, type Setup } from '../codex/setup.ts';
import { Disk } from '../disk/files.ts';
import { Failure, UsageError } from '../errors.ts';
import { Consents, type Plan, StillInConflict } from '../plan/plan.ts';
import { count } from '../text/words.ts';
import { type Call, formatCall } from './call.ts';
import { screenWidth } from './layout.ts';
import { isInteractive, print, printAside, printJson } from './output.ts';
import { changeList, changesJson, noticeList, paragraphs, roleJson, roleTable } from './report.ts';

const MOST_TRIES = 10;

export interface Conclusion {
  text: string;
  json?: object;
  exitCode?: number;
}

/** What a writing command adds to the one way through: read, plan, preview, write, report. */
export interface Job {
  plan(setup: Setup, codex: Codex, consents: Consents): Promise<JobPlan>;
  /** Whether the plan depends on the installed Codex's models, so that it is worth starting Codex to learn them. */
  needsModels?: boolean;
  /** Picks another target than the nearest, where the user has named none. */
  chooseTarget?(nearest: Place): Place;
  /** Shows the diff without being asked. */
  showsDiff?: boolean;
  /** Concludes even where a git conflict has kept the job from running. */
  alwaysConcludes?: boolean;
  /** What to say in the end. It also runs when there was nothing to write, and in a dry run. */
  conclude?(plan: Plan, codex: Codex, isWritten: boolean): Promise<Conclusion>;
}

/** Who is shown a plan: a person at the wizard, or a log. */
export interface Audience {
  /** Puts a question that `--yes` does not answer. Missing where nobody can be asked. */
  ask?(question: string): Promise<boolean>;
  /** Throws unless the plan may go ahead. */
  preview(plan: Plan): Promise<void>;
  /** The disk moved on between the preview and the write, so there will be a new plan. */
  onStale?(): void;
  report(plan: Plan, conclude: () => Promise<Conclusion | undefined>, consents: Consents): Promise<number>;
}

/** Finds the target, and rolls back a write to it that was killed half way. */
export function recoverTarget({ flags }: Call, job?: Job) {
  const nearest = findPlace(new Disk(), flags);
  const isOpen = flags.cwd === undefined && nearest.scope === 'project' && nearest.here !== nearest.root;
  const place = (isOpen && job?.chooseTarget?.(nearest)) || nearest;
  requireProject(place);
  const interrupted = flags['dry-run'] ? undefined : recover(place.codexFolder);
  if (interrupted) printAside(`An interrupted \`${interrupted.command}\` has been rolled back.`);
  return { place, interrupted };
}

type JobPlan = Plan & Pick<Write, 'undoes'>;

/** The job's plan, or during a git conflict the one that settles what it can. */
function planOrSettle(job: Job, ...start: Parameters<Job['plan']>): Promise<JobPlan & { isInConflict?: boolean }> {
  return job.plan(...start).catch((error: unknown) => {
    if (error instanceof StillInConflict) return { ...error.plan, isInConflict: true };
    throw error;
  });
}

/** Plans again after each yes or no, until the plan raises no new question. */
async function planWithConsent<Planned>(plan: () => Promise<Planned>, consents: Consents, { ask }: Audience) {
  while (ask) {
    const planned = await plan().catch((error: unknown) => {
      if (error instanceof Failure && consents.open.size > 0) return undefined;
      throw error;
    });
    if (planned && consents.open.size === 0) return planned;
    for (const question of [...consents.open]) consents.answer(question, await ask(question));
  }
  return plan();
}

export async function carryOut(call: Call, job: Job, audience: Audience, knownCodex?: Codex): Promise<number> {
  const { command = 'init', flags } = call;
  const consents = new Consents(flags.force ?? false);
  let found = knownCodex;
  for (let tries = 1; ; tries++) {
    const { place } = recoverTarget(call, job);
    const lastSeen = lastRecordFile(place.codexFolder);
    const setup = readSetup(new Disk(), place);
    found ??= await findCodex(setup, { mayAsk: job.needsModels ?? false });
    const codex = found;
    const plan = await planWithConsent(() => planOrSettle(job, setup, codex, consents), consents, audience);
    await audience.preview(plan);
    try {
      if (!flags['dry-run']) apply({ command, place, changes: plan.changes, undoes: plan.undoes, lastSeen });
    } catch (error) {
      if (!(error instanceof StalePlan) || tries === MOST_TRIES) throw error;
      audience.onStale?.();
      continue;
    }

    const concludes = !plan.isInConflict || job.alwaysConcludes;
    const conclude = async () => (concludes ? job.conclude?.(plan, codex, !flags['dry-run']) : undefined);
    const exitCode = await audience.report(plan, conclude, consents);
    return plan.isUnfinished ? 1 : exitCode;
  }
}

function printPlan({ flags }: Call, plan: Plan, end: Conclusion | undefined): void {
  const { changes, roles, notices } = plan;
  const { place } = plan.after;
  if (flags.json) {
    const summary = { roles: roles.map((role) => roleJson(place, role)), changes: changesJson(place, changes) };
    printJson({ ...summary, notices, ...end?.json });
    return;
  }
  const width = screenWidth();
  const nothing = plan.isUnfinished ? 'Nothing was changed.' : 'Nothing to change.';
  const dry = flags['dry-run'] ? [`Dry run: ${count(changes.length, 'file')} would change. Nothing was written.`] : [];
  print(
    paragraphs(
      roles.some(({ reason }) => reason) ? roleTable(roles, width) : [],
      changes.length > 0 ? [...changeList(place, changes), ...dry] : [nothing],
      noticeList(notices, width),
      end?.text ? [end.text] : [],
    ),
  );
}

const unattended = (call: Call, job: Job): Audience => ({
  async preview({ changes, after }) {
    const { yes, json, 'dry-run': isDry } = call.flags;
    if (changes.length === 0) return;
    if (!yes && !isDry) {
      const again = formatCall({ ...call, flags: { ...call.flags, yes: true } });
      throw new UsageError(
        `This would change files, and nothing can be asked here. Preview it with --dry-run, or run:\n${again}`,
      );
    }
    if (!json && (isDry || job.showsDiff)) print(`${(await import('./diff.ts')).renderDiff(changes, after.place)}\n`);
  },
  async report(plan, conclude) {
    const end = await conclude();
    printPlan(call, plan, end);
    return end?.exitCode ?? 0;
  },
});

/** Carries out a command that needs no questions but the last. */
export async function runJob(call: Call, job: Job, codex?: Codex): Promise<number> {
  if (isInteractive(call)) return (await import('./wizard/review.ts')).reviewAlone(call, job, codex);
  return carryOut(call, job, unattended(call, job), codex);
}
