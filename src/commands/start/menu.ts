import type { Setup } from '../../codex/setup.ts';
import { requireReadableConfigs, targetDefinitions } from '../../codex/setup.ts';
import { KINDS } from '../../recommend/kinds.ts';
import type { Call } from '../../ui/call.ts';
import { carryOut, type Job } from '../../ui/job.ts';
import { print } from '../../ui/output.ts';
import { askPurpose, askTeam } from '../../ui/wizard/first-questions.ts';
import { confirm, outro, pick, stop, tick } from '../../ui/wizard/prompts.ts';
import { attended } from '../../ui/wizard/review.ts';
import { openSession, type Session } from '../../ui/wizard/session.ts';

async function review({ call, codex }: Session, command: string, job: Job): Promise<number> {
  const named = { ...call, command };
  return carryOut(named, job, attended(named, job), await codex());
}

async function check(session: Session): Promise<number> {
  const codex = await session.codex();
  const { diagnose } = await import('../doctor/diagnose.ts');
  const { text, exitCode, mayMend } = await diagnose(session.setup, codex, {});
  if (!mayMend) outro('Checked.');
  print(`\n${text}\n`);
  if (!mayMend) return exitCode;
  if (await confirm('See what can be mended?', true)) {
    return review(session, 'doctor', (await import('../doctor/fix.ts')).fixJob({}));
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
  const { askBudget } = await import('../../ui/wizard/model-questions.ts');
  const team = KINDS.map((kind) => ({ kind, depth: 'normal' }) as const);
  const budget =
    way === 'budget' ? await askBudget(codex.catalog, team, session.setup.place.scope === 'project') : undefined;
  const { updateJob } = await import('../update/index.ts');
  return review(session, 'update', updateJob({ names: [], budget }, true));
}

async function remove(session: Session): Promise<number> {
  const { setup } = session;
  const { intendedName } = await import('../../roles/names.ts');
  const own = new Set(targetDefinitions(setup).map(intendedName));
  // No role's name has a space in front: Codex trims them.
  const all = { value: ' all', label: 'Everything that was generated' };
  const names = await tick('Remove which?', [...[...own].map((value) => ({ value })), all]);
  if (names.length === 0) stop();
  const { removeJob } = await import('../remove/index.ts');
  return review(session, 'remove', removeJob(names.includes(all.value) ? 'all' : names));
}

const ACTIONS: Record<string, { label: string; hint?: string; run(session: Session): Promise<number> }> = {
  add: {
    label: 'Add a role',
    async run(session) {
      requireReadableConfigs(session.setup);
      const purpose = await askPurpose();
      return (await import('../add/questions.ts')).runAdd(session, purpose);
    },
  },
  doctor: { label: 'Check the set-up', hint: 'what Codex drops, ignores or fails on', run: check },
  list: {
    label: 'List the roles',
    hint: 'with the model that each gets',
    async run(session) {
      const { list } = await import('../list/index.ts');
      const codex = await session.codex();
      outro('The roles that Codex loads here:');
      return list(session.setup, codex, {});
    },
  },
  update: { label: 'Update the models', run: update },
  remove: { label: 'Remove roles', run: remove },
  undo: {
    label: 'Undo the last change',
    run: async (session) => review(session, 'undo', (await import('../undo/index.ts')).undoJob),
  },
  init: {
    label: 'Set up what is missing',
    hint: 'standard roles, AGENTS.md block, skill, guard',
    async run(session) {
      requireReadableConfigs(session.setup);
      const team = await askTeam(session.setup);
      return (await import('../init/questions.ts')).runInit(session, team);
    },
  },
};

export async function runMenu(call: Call, setup: Setup): Promise<number> {
  const session = openSession(call, setup);
  const choices = Object.entries(ACTIONS).map(([value, { label, hint }]) => ({ value, label, hint }));
  return ACTIONS[await pick('What would you like to do?', choices)]?.run(session) ?? 0;
}
