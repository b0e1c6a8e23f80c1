// The wizard where there are roles already. Each action loads its own code.

import { requireReadableConfigs, type Setup, targetDefinitions } from '../../codex/setup.ts';
import type { SetupPart } from '../../plan/remove.ts';
import { KINDS } from '../../recommend/kinds.ts';
import type { Budget } from '../../recommend/policy.ts';
import { intendedName } from '../../roles/names.ts';
import type { Call } from '../../ui/call.ts';
import type { Job } from '../../ui/job.ts';
import { askThen, outro, write } from '../../ui/wizard/dialogue.ts';
import { type Choice, confirm, pick, tick } from '../../ui/wizard/prompts.ts';
import { claudeAgentsIn, openSession, type Session } from '../../ui/wizard/session.ts';

async function carryOut({ call, codex }: Session, command: string, job: Job): Promise<number> {
  const { review } = await import('../../ui/wizard/review.ts');
  return review({ ...call, command }, job, await codex());
}

async function check(session: Session): Promise<number> {
  const { diagnose, fixJob } = await import('../doctor/index.ts');
  const { text, exitCode, offersFix } = await diagnose(session.setup, await session.codex(), {});
  if (!offersFix) outro('Checked.');
  write(`\n${text}\n`);
  if (!offersFix) return exitCode;

  return askThen(
    () => confirm('See what can be mended?', true),
    async (mends) => {
      if (mends) return carryOut(session, 'doctor', fixJob({}));
      outro('Nothing was written.');
      return exitCode;
    },
  );
}

async function update(session: Session, budget?: Budget): Promise<number> {
  const { updateJob } = await import('../update/index.ts');
  return carryOut(session, 'update', updateJob({ names: [], budget }, true));
}

async function changeBudget(session: Session): Promise<number> {
  const { askBudget } = await import('../../ui/wizard/model-questions.ts');
  const { catalog } = await session.codex();
  const team = KINDS.map((kind) => ({ kind, depth: 'normal' }) as const);
  return askThen(
    (previous?: Budget) => askBudget(catalog, team, session.setup.place.scope === 'project', previous),
    (budget) => update(session, budget),
  );
}

async function partsIn(setup: Setup): Promise<Choice<SetupPart>[]> {
  const { findBlocks, findOurSkills } = await import('../../footprint/index.ts');
  const { findGuardHooks } = await import('../../footprint/guard.ts');
  const parts: [Choice<SetupPart>, unknown[]][] = [
    [
      { value: 'guard', label: 'The guard', hint: "the roles' limits become advice" },
      findGuardHooks(setup.files, setup.place.codexFolder),
    ],
    [{ value: 'skill', label: 'The skill', hint: 'the workflow from exploring to accepting' }, findOurSkills(setup)],
    [
      { value: 'agents-md', label: 'The AGENTS.md block', hint: 'Codex then delegates only when you ask' },
      findBlocks(setup),
    ],
  ];
  return parts.flatMap(([choice, found]) => (found.length > 0 ? choice : []));
}

async function remove(session: Session): Promise<number> {
  const names = [...new Set(targetDefinitions(session.setup).map(intendedName))];
  const parts = await partsIn(session.setup);
  const all = { value: 'all', label: 'Everything generated', hint: 'what you wrote by hand stays' };
  const roles = names.map((name) => ({ value: `role ${name}`, label: name }));
  const askWhich = (previous?: string[]) => tick('Remove which?', [...roles, ...parts, all], previous);

  return askThen(askWhich, async (ticked) => {
    if (ticked.length === 0) {
      outro('Nothing was ticked, so nothing was removed.');
      return 0;
    }
    const { removeJob } = await import('../remove/index.ts');
    const chosenNames = names.filter((name) => ticked.includes(`role ${name}`));
    const chosenParts = parts.flatMap(({ value }) => (ticked.includes(value) ? value : []));
    return carryOut(session, 'remove', removeJob(ticked.includes(all.value) ? 'all' : chosenNames, chosenParts));
  });
}

interface MenuEntry extends Choice {
  run(session: Session): Promise<number>;
}

const ACTIONS: MenuEntry[] = [
  {
    value: 'add',
    label: 'Add a role',
    hint: 'from its purpose, or from a common job',
    async run(session) {
      requireReadableConfigs(session.setup);
      return (await import('../add/questions.ts')).runAdd(session);
    },
  },
  {
    value: 'edit',
    label: 'Edit a role',
    hint: 'its purpose, paths, checks, model or name',
    run: async (session) => (await import('../edit/questions.ts')).runEdit(session),
  },
  {
    value: 'from',
    label: 'Import roles',
    hint: 'from a file, another repo or a git URL',
    async run(session) {
      requireReadableConfigs(session.setup);
      return (await import('../add/from.ts')).runFrom(session);
    },
  },
  { value: 'doctor', label: 'Check the set-up', hint: 'what Codex drops, ignores or fails on', run: check },
  {
    value: 'list',
    label: 'List the roles',
    hint: 'with the model that each gets',
    async run(session) {
      const { list } = await import('../list/index.ts');
      const codex = await session.codex();
      outro('The roles that Codex loads here:');
      return list(session.setup, codex, {});
    },
  },
  { value: 'update', label: 'Update', hint: "to today's models, checks and generated text", run: update },
  { value: 'budget', label: 'Change the budget', hint: 'lighter or heavier models', run: changeBudget },
  { value: 'remove', label: 'Remove', hint: 'roles, the guard, the skill or the block', run: remove },
  {
    value: 'undo',
    label: 'Undo the last change',
    run: async (session) => carryOut(session, 'undo', (await import('../undo/index.ts')).undoJob),
  },
  {
    value: 'init',
    label: 'Set up what is missing',
    hint: 'standard and suggested roles, block, skill, guard',
    async run(session) {
      requireReadableConfigs(session.setup);
      return (await import('../init/questions.ts')).runInit(session);
    },
  },
];

export function runMenu(call: Call, setup: Setup): Promise<number> {
  const session = openSession(call, setup);
  const claude = claudeAgentsIn(setup);
  const choices = ACTIONS.map((action) =>
    action.value === 'from' && claude ? { ...action, hint: `from ${claude}, another repo or a git URL` } : action,
  );
  return askThen(
    (previous?: string) => pick('What would you like to do?', choices, previous),
    async (chosen) => ACTIONS.find(({ value }) => value === chosen)?.run(session) ?? 0,
  );
}
