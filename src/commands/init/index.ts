import type { Call } from '../../ui/call.ts';
import { runJob } from '../../ui/job.ts';
import { isInteractive } from '../../ui/output.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';
import { createJob } from './job.ts';

export async function run(call: Call<Flags>): Promise<number> {
  const answers = answersFrom(call.flags);
  if (isInteractive(call)) return (await import('./questions.ts')).initWizard(call);
  return runJob(call, createJob(answers));
}
