import { UsageError } from '../../errors.ts';
import { makePlan } from '../../plan/plan.ts';
import { planRemove, planRemoveAll } from '../../plan/remove.ts';
import { command } from '../../text/command.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import type { Flags } from './flags.ts';

export const removeJob = (names: string[] | 'all'): Job => ({
  plan: async (setup, codex, consents) =>
    makePlan(setup, codex, consents, (planning) =>
      names === 'all' ? planRemoveAll(planning) : planRemove(planning, names),
    ),
  conclude: async ({ changes }, _codex, isWritten) => ({
    text: isWritten && changes.length > 0 ? `${command('undo')} brings it back.` : '',
  }),
});

export async function run(call: Call<Flags>): Promise<number> {
  const { args, flags } = call;
  if (args.length > 0 === Boolean(flags.all))
    throw new UsageError('Name the roles to remove, or give --all, but not both.');
  return runJob(call, removeJob(flags.all ? 'all' : args));
}
