// The last step of every wizard: the files, the diff on request, and one confirmation.

import type { Codex } from '../../codex/catalog.ts';
import type { Change } from '../../disk/draft.ts';
import type { Plan } from '../../plan/plan.ts';
import { PROGRAM } from '../../text/command.ts';
import { count } from '../../text/words.ts';
import { type Call, formatCall } from '../call.ts';
import { type Audience, carryOut, type Job } from '../job.ts';
import { paint } from '../layout.ts';
import { print } from '../output.ts';
import { changeList, roleTable } from '../report.ts';
import { answered, Back, innerWidth, intro, mark, outro, rewind, show, stop, warn, write } from './dialogue.ts';
import { confirm, pick, recordOf } from './prompts.ts';

/** The guard's script and a new skill would push a role's text off the screen, so they are shown only on request. */
const isBulky = ({ path, before }: Change): boolean =>
  path.endsWith('.cjs') || (before === null && /[\\/]skills[\\/]/.test(path));

async function showDiff({ changes, after }: Plan): Promise<void> {
  const { renderDiff } = await import('../diff.ts');
  write(`\n${renderDiff(changes, after.place)}\n`);
}

async function confirmWrite(plan: Plan, shown: Change[]): Promise<void> {
  const question = `Change ${plan.changes.length > 1 ? `these ${plan.changes.length} files` : 'this file'}?`;
  const [yes, no] = [
    { value: 'write', label: 'Yes' },
    { value: 'cancel', label: 'No, leave everything as it is' },
  ];
  const options = { shortcuts: { y: yes.value, n: no.value } };
  const label = shown.length > 0 ? 'Show the whole diff first' : 'Show the diff first';
  const diff = shown.length === plan.changes.length ? [] : [{ value: 'diff', label }];
  const start = mark();
  let choice = await pick(question, [yes, ...diff, no], undefined, options);
  if (choice === 'diff') {
    rewind(start);
    await showDiff(plan);
    choice = await pick(question, [yes, no], undefined, options);
  }
  if (choice === no.value) stop();
}

function attended(call: Call, job: Job, same: Call<object> | undefined): Audience {
  const isDry = call.flags['dry-run'] ?? false;
  return {
    async preview(plan) {
      const { changes, roles, notices } = plan;
      const shown = changes.filter((change) => isDry || (job.showsDiff && !(same && isBulky(change))));
      if (shown.length > 0) await showDiff({ ...plan, changes: shown });
      if (!same && roles.some(({ reason }) => reason)) show(roleTable(roles, innerWidth()));
      if (changes.length > 0) show(changeList(plan.after.place, changes), 'Files');
      warn(notices);
      if (changes.length > 0 && !isDry) await confirmWrite(plan, shown);
    },
    onStale() {
      warn(['The files changed in the meantime, so nothing was written. This is the plan for them as they are now.']);
    },
    async report({ changes, isUnfinished }, conclude, consents) {
      const outcome = isDry ? 'Dry run: nothing was written.' : `Done: ${count(changes.length, 'file')} changed.`;
      const nothing = isUnfinished ? 'Nothing was changed.' : 'Nothing to change.';
      outro(changes.length === 0 ? nothing : outcome);
      const end = await conclude();
      if (end?.text) print(`${end.text}\n`);
      if (same && changes.length > 0) {
        const { cwd, global } = call.flags;
        const flags = { ...same.flags, cwd, global, force: consents.isLikeForce, yes: true };
        print(paint('dim', `${isDry ? 'To write it' : 'The same run'} as one command:`));
        print(`${formatCall({ ...same, flags })}\n`);
      }
      return end?.exitCode ?? 0;
    },
  };
}

/**
 * Plans, asks for consent and writes. Esc plans again with the last yes or no open, or with none returns to the caller.
 * `same` is the run as one command, where earlier questions have shown and settled the roles.
 */
export async function review(call: Call, job: Job, codex: Codex | undefined, same?: Call<object>): Promise<number> {
  const settled = new Map<string, boolean>();
  const reopened = new Map<string, boolean>();
  async function ask(question: string): Promise<boolean> {
    const known = settled.get(question);
    if (known === undefined) settled.set(question, await confirm(question, reopened.get(question) ?? false));
    else answered(question, recordOf(known ? 'Yes' : 'No'));
    return settled.get(question) === true;
  }
  for (const start = mark(); ; rewind(start)) {
    try {
      return await carryOut(call, job, { ...attended(call, job, same), ask }, codex);
    } catch (error) {
      const last = [...settled].at(-1);
      if (!(error instanceof Back) || !last) throw error;
      settled.delete(last[0]);
      reopened.set(...last);
    }
  }
}

export function reviewAlone(call: Call, job: Job, codex: Codex | undefined): Promise<number> {
  intro(`${PROGRAM} ${call.command}`);
  return review(call, job, codex);
}
