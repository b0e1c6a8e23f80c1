import { findCodex } from '../../codex/catalog.ts';
import { UsageError } from '../../errors.ts';
import { makePlan } from '../../plan/plan.ts';
import { planRemove, planRemoveAll } from '../../plan/remove.ts';
import type { Call } from '../command-table.ts';
import { type Job, runJob } from '../job.ts';

export const removeJob = (names: string[] | 'all'): Job => ({
  plan: async (setup, consents) =>
    makePlan(setup, await findCodex(setup, { mayAsk: false }), consents, (planning) =>
      names === 'all' ? planRemoveAll(planning) : planRemove(planning, names),
    ),
  conclude: ({ changes }, isWritten) => ({ text: isWritten && changes.length > 0 ? '`undo` brings it back.' : '' }),
});

export async function run(call: Call): Promise<number> {
  const { args, flags } = call;
  if (args.length > 0 === Boolean(flags.all))
    throw new UsageError('Name the roles to remove, or give --all, but not both.');
  return runJob(call, removeJob(flags.all ? 'all' : args));
}
