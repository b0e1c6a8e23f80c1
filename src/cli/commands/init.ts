import { answersFrom } from '../answer-flags.ts';
import type { Call } from '../command-table.ts';
import { createJob } from '../create-job.ts';
import { runJob } from '../job.ts';
import { isInteractive } from '../output.ts';

export async function run(call: Call): Promise<number> {
  const answers = answersFrom(call);
  if (isInteractive(call)) return (await import('../../wizard/start.ts')).startWizard(call);
  return runJob(call, createJob(answers));
}
