import { openSetup, targetDefinitions } from '../../codex/setup.ts';
import type { Call } from '../../ui/call.ts';
import { isInteractive } from '../../ui/output.ts';

/** No command: the menu where there are roles already and no option of `init` is given, and `init` otherwise. */
export async function run(call: Call): Promise<number> {
  const init = { ...call, command: 'init' };
  if (!isInteractive(call)) return (await import('../init/index.ts')).run(init);
  const setup = openSetup(call.flags);
  const isBare = Object.keys(call.flags).every((flag) => ['cwd', 'global', 'force'].includes(flag));
  if (isBare && targetDefinitions(setup).length > 0) return (await import('./menu.ts')).runMenu(call, setup);
  return (await import('../init/questions.ts')).initWizard(init, setup);
}
