import type { Plan } from '../../plan/plan.ts';
import { PROGRAM } from '../../text/command.ts';
import { count } from '../../text/words.ts';
import { type Call, formatCall } from '../call.ts';
import type { Audience, Job } from '../job.ts';
import { paint } from '../layout.ts';
import { print } from '../output.ts';
import { changeList, roleTable } from '../report.ts';
import { confirm, innerWidth, intro, outro, pick, show, stop, warn } from './prompts.ts';

async function showDiff({ changes, after }: Plan): Promise<void> {
  const { renderDiff } = await import('../diff.ts');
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

interface Earlier {
  /** The questions before this one have shown the roles and these notices. */
  shown?: string[];
  /** The same run as one command. */
  again?(isForced: boolean): Call<object>;
}

/** The last step of every wizard: the files, the diff on request, and one confirmation. */
export function attended(call: Call, job: Job, { shown, again }: Earlier = {}): Audience {
  const isDry = call.flags['dry-run'] ?? false;
  return {
    ask: (question) => confirm(question, false),
    async preview(plan) {
      const { changes, roles, notices } = plan;
      if (changes.length > 0 && (job.showsDiff || isDry)) await showDiff(plan);
      if (!shown && roles.some(({ reason }) => reason)) show(roleTable(roles, innerWidth()));
      if (changes.length > 0) show(changeList(plan.after.place, changes), 'Files');
      warn(notices.filter((notice) => !shown?.includes(notice)));
      if (changes.length > 0 && !isDry) await confirmWrite(plan, job);
    },
    onStale() {
      warn(['The files changed in the meantime, so nothing was written. This is the plan for them as they are now.']);
    },
    async report({ changes }, conclude, consents) {
      const outcome = isDry ? 'Dry run: nothing was written.' : `Done: ${count(changes.length, 'file')} changed.`;
      outro(changes.length === 0 ? 'Nothing to change.' : outcome);
      const end = await conclude();
      if (end?.text) print(`${end.text}\n`);
      if (again && changes.length > 0)
        print(`${paint('dim', 'The same run as one command:')}\n${formatCall(again(consents.isLikeForce))}\n`);
      return end?.exitCode ?? 0;
    },
  };
}

export function attendedAlone(call: Call, job: Job): Audience {
  intro(`${PROGRAM} ${call.command}`);
  return attended(call, job);
}
