import { openSetup } from '../../codex/setup.ts';
import { planRepairs } from '../../doctor/repairs/index.ts';
import { makePlan } from '../../plan/plan.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import { diagnose } from './diagnose.ts';
import type { Flags } from './flags.ts';

export const fixJob = (flags: Flags): Job => ({
  needsModels: true,
  showsDiff: true,
  plan: async (setup, codex, consents) => makePlan(setup, codex, consents, planRepairs),
  // A dry run mends nothing, so it reports, and fails on, what is there now.
  conclude: ({ after }, codex, isWritten) =>
    diagnose(isWritten && !flags.live ? after : openSetup(flags), codex, flags),
});

export const runFix = (call: Call<Flags>): Promise<number> => runJob(call, fixJob(call.flags));
