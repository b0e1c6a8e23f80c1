import { type Codex, findCodex } from '../../codex/catalog.ts';
import { UsageError } from '../../errors.ts';
import type { Update } from '../../plan/answers.ts';
import { GUARD_IDLE, guardStatus } from '../../plan/guard-state.ts';
import { makePlan } from '../../plan/plan.ts';
import { planUpdate } from '../../plan/update.ts';
import type { Call } from '../command-table.ts';
import { type Job, runJob } from '../job.ts';
import { screenWidth, wrap } from '../layout.ts';
import { codexLine } from '../report.ts';

export function updateJob(update: Update, known?: Codex): Job {
  let codex = known;
  return {
    async plan(setup, consents) {
      codex ??= await findCodex(setup);
      const plan = makePlan(setup, codex, consents, (planning) => planUpdate(planning, update));
      const idle = update.guard && GUARD_IDLE[guardStatus(plan.after)];
      if (idle) plan.notices.push(idle.join(' '));
      return plan;
    },
    conclude: () => ({ text: codex && !known ? wrap(codexLine(codex), screenWidth()).join('\n') : '' }),
  };
}

export async function run(call: Call): Promise<number> {
  const { args: names, flags } = call;
  const { budget, model, effort, allow } = flags;
  if (flags.guard && flags['no-guard']) throw new UsageError('Give --guard or --no-guard, not both.');
  const guard = flags.guard ?? (flags['no-guard'] ? false : undefined);
  if (names.length === 0 && (guard !== undefined || allow)) {
    throw new UsageError('Name the roles that this is for, as in `update reviewer --guard`.');
  }
  return runJob(call, updateJob({ names, budget, model, effort, guard, allow }));
}
