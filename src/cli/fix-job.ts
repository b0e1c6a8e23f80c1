import { type Codex, findCodex } from '../codex/catalog.ts';
import { planRepairs } from '../doctor/repairs/index.ts';
import { makePlan } from '../plan/plan.ts';
import type { Call } from './command-table.ts';
import { diagnose } from './commands/doctor.ts';
import { type Job, runJob } from './job.ts';
import type { Flags } from './options.ts';

export function fixJob(flags: Flags, known?: Codex): Job {
  let codex = known;
  let remaining: Awaited<ReturnType<typeof diagnose>>;
  return {
    showsDiff: true,
    async plan(setup, consents) {
      codex ??= await findCodex(setup);
      const plan = makePlan(setup, codex, consents, planRepairs);
      // A dry run mends nothing, so it reports, and fails on, what is there now.
      remaining = await diagnose(flags['dry-run'] ? setup : plan.after, codex, { ...flags, fix: true });
      return plan;
    },
    conclude: () => remaining,
  };
}

export const runFix = (call: Call): Promise<number> => runJob(call, fixJob(call.flags));
