import type { Call, CommandName } from '../cli/command-table.ts';
import { print } from '../cli/output.ts';
import { targetDefinitions } from '../codex/setup.ts';
import { requireReadableConfigs } from '../plan/preconditions.ts';
import { KINDS } from '../recommend/kinds.ts';
import { askPurpose, askTeam } from './first-questions.ts';
import { confirm, outro, pick, stop, tick } from './prompts.ts';
import type { Session } from './session.ts';

const as = ({ call }: Session, command: CommandName): Call => ({ ...call, command });
const reviewing = async () => (await import('./review.ts')).review;

async function check(session: Session): Promise<number> {
  const codex = await session.codex();
  const { diagnose } = await import('../cli/diagnose.ts');
  const { text, exitCode, mayMend } = await diagnose(session.setup, codex, {});
  if (!mayMend) outro('Checked.');
  print(`\n${text}\n`);
  if (!mayMend) return exitCode;
  if (await confirm('See what can be mended?', true)) {
    return (await reviewing())(as(session, 'doctor'), (await import('../cli/fix-job.ts')).fixJob({}, codex));
  }
  outro('Nothing was written.');
  return exitCode;
}

async function update(session: Session): Promise<number> {
  const codex = await session.codex();
  const way = await pick('Update to what?', [
    { value: 'current', label: 'The newest model of the same family' },
    { value: 'budget', label: 'Another budget' },
  ]);
  const { askBudget } = await import('./model-questions.ts');
  const team = KINDS.map((kind) => ({ kind, depth: 'normal' }) as const);
  const budget =
    way === 'budget' ? await askBudget(codex.catalog, team, session.setup.place.scope === 'project') : undefined;
  const { updateJob } = await import('../cli/commands/update.ts');
  return (await reviewing())(as(session, 'update'), updateJob({ names: [], budget }, codex));
}

async function remove(session: Session): Promise<number> {
  const { setup } = session;
  const { intendedName } = await import('../plan/role-names.ts');
  const own = new Set(targetDefinitions(setup).map(intendedName));
  // No role's name has a space in front: Codex trims them.
  const all = { value: ' all', label: 'Everything that was generated' };
  const names = await tick('Remove which?', [...[...own].map((value) => ({ value })), all]);
  if (names.length === 0) stop();
  const { removeJob } = await import('../cli/commands/remove.ts');
  return (await reviewing())(as(session, 'remove'), removeJob(names.includes(all.value) ? 'all' : names));
}

const ACTIONS: Record<string, { label: string; hint?: string; run(session: Session): Promise<number> }> = {
  add: {
    label: 'Add a role',
    async run(session) {
      requireReadableConfigs(session.setup);
      const purpose = await askPurpose();
      return (await import('./add.ts')).runAdd(session, purpose);
    },
  },
  doctor: { label: 'Check the set-up', hint: 'what Codex drops, ignores or fails on', run: check },
  list: {
    label: 'List the roles',
    hint: 'with the model that each gets',
    async run(session) {
      const { list } = await import('../cli/commands/list.ts');
      const codex = await session.codex();
      outro('The roles that Codex loads here:');
      return list(session.setup, codex, {});
    },
  },
  update: { label: 'Update the models', run: update },
  remove: { label: 'Remove roles', run: remove },
  undo: {
    label: 'Undo the last change',
    run: async (session) => (await reviewing())(as(session, 'undo'), (await import('../cli/commands/undo.ts')).undoJob),
  },
  init: {
    label: 'Set up what is missing',
    hint: 'standard roles, AGENTS.md block, skill, guard',
    async run(session) {
      requireReadableConfigs(session.setup);
      const team = await askTeam(session.setup);
      return (await import('./init.ts')).runInit(session, team);
    },
  },
};

export async function runMenu(session: Session): Promise<number> {
  const choices = Object.entries(ACTIONS).map(([value, { label, hint }]) => ({ value, label, hint }));
  return ACTIONS[await pick('What would you like to do?', choices)]?.run(session) ?? 0;
}
