import { formatCall, PROGRAM } from '../cli/arguments.ts';
import type { Call } from '../cli/command-table.ts';
import { begin, type Job } from '../cli/job.ts';
import { paint } from '../cli/layout.ts';
import { print } from '../cli/output.ts';
import { changeList, roleTable } from '../cli/report.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import { Consents, type Plan } from '../plan/plan.ts';
import { count } from '../text/words.ts';
import { confirm, innerWidth, intro, outro, pick, show, stop, warn } from './prompts.ts';

/** Plans again after each yes or no, until the plan raises no new question. */
async function planWithConsent(job: Job, setup: Setup, consents: Consents) {
  for (;;) {
    const outcome = await job.plan(setup, consents).catch((error: unknown) => {
      if (error instanceof Failure && consents.open.size > 0) return undefined;
      throw error;
    });
    if (outcome && consents.open.size === 0) return outcome;
    for (const question of [...consents.open]) consents.answer(question, await confirm(question, false));
  }
}

async function showDiff({ changes, after }: Plan): Promise<void> {
  const { renderDiff } = await import('../cli/diff.ts');
  print(`\n${renderDiff(changes, after.place)}\n`);
}

async function confirmWrite(plan: Plan, job: Job): Promise<void> {
  let isDiffShown = job.showsDiff ?? false;
  for (;;) {
    const choice = await pick(
      `Change ${plan.changes.length > 1 ? `these ${plan.changes.length} files` : 'this file'}?`,
      [
        { value: 'write', label: 'Yes' },
        ...(isDiffShown ? [] : [{ value: 'diff', label: 'Show the diff first' }]),
        { value: 'cancel', label: 'No, leave everything as it is' },
      ],
    );
    if (choice === 'write') return;
    if (choice === 'cancel') stop();
    await showDiff(plan);
    isDiffShown = true;
  }
}

interface Options {
  /** The questions before this one have shown the roles and these notices. */
  shown?: string[];
  /** The same run as one command. */
  again?(isForced: boolean): Call;
}

/** The last step of every wizard: the files, the diff on request, and one confirmation. */
export async function review(call: Call, job: Job, { shown, again }: Options = {}): Promise<number> {
  const consents = new Consents(call.flags.force ?? false);
  const isDry = call.flags['dry-run'] ?? false;
  for (;;) {
    const { setup, write } = begin(call);
    const plan = await planWithConsent(job, setup, consents);
    const { changes, roles, notices } = plan;
    if (changes.length > 0 && (job.showsDiff || isDry)) await showDiff(plan);
    if (!shown && roles.some(({ reason }) => reason)) show(roleTable(roles, innerWidth()));
    if (changes.length > 0) show(changeList(setup.place, changes), 'Files');
    warn(notices.filter((notice) => !shown?.includes(notice)));
    if (changes.length > 0 && !isDry) await confirmWrite(plan, job);
    if (!isDry && !write(plan, true)) {
      warn(['The files changed in the meantime, so nothing was written. This is the plan for them as they are now.']);
      continue;
    }
    outro(
      changes.length === 0
        ? 'Nothing to change.'
        : isDry
          ? 'Dry run: nothing was written.'
          : `Done: ${count(changes.length, 'file')} changed.`,
    );
    const end = await job.conclude?.(plan, !isDry);
    if (end?.text) print(`${end.text}\n`);
    if (again && changes.length > 0)
      print(`${paint('dim', 'The same run as one command:')}\n${formatCall(again(consents.isLikeForce))}\n`);
    return end?.exitCode ?? 0;
  }
}

export function reviewAlone(call: Call, job: Job): Promise<number> {
  intro(`${PROGRAM} ${call.command}`);
  return review(call, job);
}
