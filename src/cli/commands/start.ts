import type { Call } from '../command-table.ts';
import { isInteractive } from '../output.ts';

/** No command: the wizard, or `init` where nothing may be asked. */
export async function run(call: Call): Promise<number> {
  if (isInteractive(call)) return (await import('../../wizard/start.ts')).startWizard(call);
  return (await import('./init.ts')).run({ ...call, command: 'init' });
}
