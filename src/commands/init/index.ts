import type { Call } from '../../ui/call.ts';
import { isInteractive } from '../../ui/output.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';

export async function run(call: Call<Flags>): Promise<number> {
  const answers = answersFrom(call.flags);
  if (isInteractive(call)) return (await import('./questions.ts')).initWizard(call);
  // Loaded only here, so that the wizard's first prompt does not wait for the planners.
  return (await import('./job.ts')).runCreate(call, answers);
}
