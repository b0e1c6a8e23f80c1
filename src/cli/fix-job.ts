import { type Codex, findCodex } from '../codex/catalog.ts';
import { openSetup } from '../codex/setup.ts';
import { planRepairs } from '../doctor/repairs/index.ts';
import { makePlan } from '../plan/plan.ts';
import type { Call } from './command-table.ts';
import { diagnose } from './diagnose.ts';
import { type Job, runJob } from './job.ts';
import type { Flags } from './options.ts';

export function fixJob(flags: Flags, known?: Codex): Job {
  let codex = known;
  return {
    showsDiff: true,
    async plan(setup, consents) {
      codex ??= await findCodex(setup);
      return makePlan(setup, codex, consents, planRepairs);
    },
    /** A dry run mends nothing, so it reports, and fails on, what is there now. */
    async conclude({ after }, isWritten) {
      const setup = isWritten && !flags.live ? after : openSetup(flags);
      return diagnose(setup, codex ?? (await findCodex(setup)), { ...flags, fix: true });
    },
  };
}

export const runFix = (call: Call): Promise<number> => runJob(call, fixJob(call.flags));
