import { UsageError } from '../../errors.ts';
import { placeOfRoles } from '../../footprint/index.ts';
import { finishPlan, needReadable, startPlanning } from '../../plan/plan.ts';
import { PARTS, planRemove, planRemoveAll, type SetupPart } from '../../plan/remove.ts';
import { command } from '../../text/command.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import type { Flags } from './flags.ts';

export const removeJob = (names: string[] | 'all', parts: SetupPart[] = []): Job => ({
  chooseTarget: (nearest) => (names === 'all' ? nearest : placeOfRoles(nearest, names)),
  async plan(setup, codex, consents) {
    const planning = await startPlanning(setup, codex, consents);
    if (names === 'all') needReadable(planning, 'roles', ...PARTS);
    else needReadable(planning, ...parts);
    // The block names the skill.
    if (parts.includes('skill')) needReadable(planning, 'agents-md');
    return finishPlan(planning, names === 'all' ? planRemoveAll(planning) : planRemove(planning, names, parts));
  },
  conclude: async ({ changes }, _codex, isWritten) => ({
    text: isWritten && changes.length > 0 ? `${command('undo')} brings it back.` : '',
  }),
});

export async function run(call: Call<Flags>): Promise<number> {
  const { args, flags } = call;
  const parts = PARTS.filter((part) => flags[part]);
  const namesSome = args.length > 0 || parts.length > 0;
  const ways = 'Name the roles to remove, or a part (--guard, --skill, --agents-md), or give --all, but not both.';
  if (namesSome && flags.all) throw new UsageError(ways);
  if (!namesSome && !flags.all) throw new UsageError(ways);

  return runJob(call, removeJob(flags.all ? 'all' : args, parts));
}
