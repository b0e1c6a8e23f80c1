import { answersFrom } from '../answer-flags.ts';
import type { Call } from '../command-table.ts';
import { createJob } from '../create-job.ts';
import { runJob } from '../job.ts';
import { isInteractive } from '../output.ts';

export async function run(call: Call): Promise<number> {
  const answers = answersFrom(call);
  const { purpose, kind } = call.flags;
  // A dry run asks only where it has nothing to go on.
  const mustAsk = purpose === undefined && kind === undefined && call.args.length === 0;
  if (isInteractive(call, { evenIfDry: mustAsk })) return (await import('../../wizard/start.ts')).startWizard(call);
  return runJob(call, createJob(answers));
}
