import { UsageError } from '../../errors.ts';
import { placeOfRoles } from '../../footprint/index.ts';
import { finishPlan, startPlanning } from '../../plan/plan.ts';
import { PARTS, type Part, planRemove, planRemoveAll } from '../../plan/remove.ts';
import { command } from '../../text/command.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import type { Flags } from './flags.ts';

export const removeJob = (names: string[] | 'all', parts: Part[] = []): Job => ({
  chooseTarget: (nearest) => (names === 'all' ? nearest : placeOfRoles(nearest, names)),
  async plan(setup, codex, consents) {
    const planning = startPlanning(setup, codex, consents);
    return finishPlan(planning, names === 'all' ? planRemoveAll(planning) : planRemove(planning, names, parts));
  },
  conclude: async ({ changes }, _codex, isWritten) => ({
    text: isWritten && changes.length > 0 ? `${command('undo')} brings it back.` : '',
  }),
});

export async function run(call: Call<Flags>): Promise<number> {
  const { args, flags } = call;
  const parts = PARTS.filter((part) => flags[part]);
  if (args.length + parts.length > 0 === Boolean(flags.all)) {
    throw new UsageError(
      'Name the roles to remove, or a part (--guard, --skill, --agents-md), or give --all, but not both.',
    );
  }
  return runJob(call, removeJob(flags.all ? 'all' : args, parts));
}
