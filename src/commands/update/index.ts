import { UsageError } from '../../errors.ts';
import { guardNextStep, guardWarnings } from '../../footprint/guard-status.ts';
import { placeOfRoles } from '../../footprint/index.ts';
import { finishPlan, startPlanning } from '../../plan/plan.ts';
import { planUpdate } from '../../plan/update.ts';
import type { Update } from '../../roles/answers.ts';
import { command } from '../../text/command.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import { screenWidth, wrap } from '../../ui/layout.ts';
import { codexLine } from '../../ui/report.ts';
import { guardChoice } from '../../ui/role-flags.ts';
import type { Flags } from './flags.ts';

export function updateJob(update: Update, isCodexShown = false): Job {
  return {
    needsModels: true,
    chooseTarget: (nearest) => placeOfRoles(nearest, update.names),
    async plan(setup, codex, consents) {
      const planning = await startPlanning(setup, codex, consents);
      const plan = finishPlan(planning, await planUpdate(planning, update));
      const step = update.guard && guardNextStep(plan.after, codex);
      plan.notices.push(...guardWarnings(plan.after, codex), ...(step ? [step] : []));
      return plan;
    },
    conclude: async (_plan, codex) => ({ text: !isCodexShown ? wrap(codexLine(codex), screenWidth()).join('\n') : '' }),
  };
}

export async function run(call: Call<Flags>): Promise<number> {
  const { args: names, flags } = call;
  const { budget, model, effort, allow } = flags;
  const guard = guardChoice(flags);
  if (names.length === 0 && (guard !== undefined || allow)) {
    throw new UsageError(`Name the roles that this is for, as in ${command('update reviewer --guard')}.`);
  }
  return runJob(call, updateJob({ names, budget, model, effort, guard, allow }));
}
