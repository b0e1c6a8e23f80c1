import { PROGRAM } from '../cli/arguments.ts';
import type { Call } from '../cli/command-table.ts';
import { openSetup, targetDefinitions } from '../codex/setup.ts';
import { requireProject, requireReadableConfigs } from '../plan/preconditions.ts';
import { askPurpose, askTeam } from './first-questions.ts';
import { intro } from './prompts.ts';
import { openSession } from './session.ts';

/** The rest of each flow loads after its first question is on screen. */
export async function startWizard(call: Call): Promise<number> {
  const setup = openSetup(call.flags);
  requireProject(setup.place);
  const hasRoles = targetDefinitions(setup).length > 0;
  const wantsMenu =
    !call.command && hasRoles && Object.keys(call.flags).every((flag) => ['cwd', 'global', 'force'].includes(flag));
  if (!wantsMenu) requireReadableConfigs(setup);
  intro(PROGRAM);
  const session = openSession(call, setup);
  if (wantsMenu) return (await import('./menu.ts')).runMenu(session);
  if (call.command === 'add') {
    const purpose = call.flags.purpose ?? (await askPurpose());
    return (await import('./add.ts')).runAdd(session, purpose);
  }
  const team = call.flags.roles === undefined && call.flags.role === undefined ? await askTeam(setup) : undefined;
  return (await import('./init.ts')).runInit(session, team);
}
