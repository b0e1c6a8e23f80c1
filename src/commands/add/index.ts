import { UsageError } from '../../errors.ts';
import type { Call } from '../../ui/call.ts';
import { isInteractive } from '../../ui/output.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';

export async function run(call: Call<Flags>): Promise<number> {
  if (call.flags.draft && call.flags.from !== undefined)
    throw new UsageError('--draft writes a new text, and --from takes one as it is. Give one of the two.');
  const answers = answersFrom(call);
  const { purpose, kind } = answers.roles[0] ?? {};
  // A dry run asks only where it has nothing to go on.
  const mustAsk = purpose === undefined && kind === undefined && call.args.length === 0 && !answers.from;
  if (isInteractive(call, { evenIfDry: mustAsk })) return (await import('./questions.ts')).addWizard(call);
  return (await import('./job.ts')).runUnasked(call, answers);
}
