import { apply, recover } from '../apply/apply.ts';
import type { Write } from '../apply/describe.ts';
import { lastRecordFile } from '../apply/records.ts';
import { StalePlan } from '../apply/write-errors.ts';
import { findPlace } from '../codex/place.ts';
import { readSetup, type Setup } from '../codex/setup.ts';
import { Disk } from '../disk/files.ts';
import { UsageError } from '../errors.ts';
import { Consents, type Plan } from '../plan/plan.ts';
import { requireProject } from '../plan/preconditions.ts';
import { count } from '../text/words.ts';
import { formatCall } from './arguments.ts';
import type { Call } from './command-table.ts';
import { screenWidth } from './layout.ts';
import { isInteractive, print, printAside, printJson } from './output.ts';
import { changeList, changesJson, noticeList, paragraphs, roleJson, roleTable } from './report.ts';

const TRIES = 10;

interface Conclusion {
  text: string;
  json?: object;
  exitCode?: number;
}

/** What a writing command adds to the one way through: plan, preview, apply. */
export interface Job {
  plan(setup: Setup, consents: Consents): Promise<Plan & Pick<Write, 'undoes'>>;
  /** Shows the diff without being asked. */
  showsDiff?: boolean;
  /** What to say in the end. It also runs when there was nothing to write, and in a dry run. */
  conclude?(plan: Plan, isWritten: boolean): Conclusion | Promise<Conclusion>;
}

/** Finds the target, and rolls back a write to it that was killed half way. */
export function recoverTarget({ flags }: Call) {
  const place = findPlace(new Disk(), flags);
  requireProject(place);
  const interrupted = flags['dry-run'] ? undefined : recover(place.codexFolder);
  if (interrupted) printAside(`An interrupted \`${interrupted.command}\` has been rolled back.`);
  return { place, interrupted };
}

/** Reads the set-up afresh. Its `write` refuses a plan that the disk has moved away from since. */
export function begin(call: Call) {
  const { command = 'init' } = call;
  const { place } = recoverTarget(call);
  const lastSeen = lastRecordFile(place.codexFolder);
  return {
    setup: readSetup(new Disk(), place),
    /** False if the plan has gone stale. */
    write({ changes, undoes }: Awaited<ReturnType<Job['plan']>>, mayRetry: boolean): boolean {
      try {
        apply({ command, place, changes, undoes, lastSeen });
        return true;
      } catch (error) {
        if (error instanceof StalePlan && mayRetry) return false;
        throw error;
      }
    },
  };
}

async function report(call: Call, job: Job, plan: Plan): Promise<number> {
  const { changes, roles, notices, after } = plan;
  const { place } = after;
  const isDry = call.flags['dry-run'] ?? false;
  const end = await job.conclude?.(plan, !isDry);
  if (call.flags.json) {
    const summary = { roles: roles.map((role) => roleJson(place, role)), changes: changesJson(place, changes) };
    printJson({ ...summary, notices, ...end?.json });
    return end?.exitCode ?? 0;
  }
  const width = screenWidth();
  const diff =
    (isDry || job.showsDiff) && changes.length > 0 ? [(await import('./diff.ts')).renderDiff(changes, place)] : [];
  const outcome = isDry ? `Dry run: ${count(changes.length, 'file')} would change. Nothing was written.` : '';
  print(
    paragraphs(
      diff,
      roles.some(({ reason }) => reason) ? roleTable(roles, width) : [],
      changes.length > 0 ? [...changeList(place, changes), ...(isDry ? [outcome] : [])] : ['Nothing to change.'],
      noticeList(notices, width),
      end?.text ? [end.text] : [],
    ),
  );
  return end?.exitCode ?? 0;
}

export async function runJob(call: Call, job: Job): Promise<number> {
  if (isInteractive(call)) return (await import('../wizard/review.ts')).reviewAlone(call, job);
  const { flags } = call;
  for (let tries = 1; ; tries++) {
    const { setup, write } = begin(call);
    const plan = await job.plan(setup, new Consents(flags.force ?? false));
    if (plan.changes.length > 0 && !flags.yes && !flags['dry-run']) {
      const command = formatCall({ ...call, flags: { ...flags, yes: true } });
      throw new UsageError(
        `This would change files, and nothing can be asked here. Preview it with --dry-run, or run:\n${command}`,
      );
    }
    if (flags['dry-run'] || write(plan, tries < TRIES)) return report(call, job, plan);
  }
}
