// The wizard of `edit`: the role's card, and then the diff.

import { openSetup, readSetup, targetDefinitions } from '../../codex/setup.ts';
import { stringAt } from '../../disk/toml.ts';
import { Failure } from '../../errors.ts';
import { placeOfRoles } from '../../footprint/index.ts';
import { isEditable, openNamedRole } from '../../plan/edit.ts';
import { editedRole, type RoleEdit } from '../../roles/edit.ts';
import { intendedName } from '../../roles/names.ts';
import { command } from '../../text/command.ts';
import { oneLine } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import type { Action, Card, ShownRole } from '../../ui/wizard/card.ts';
import { askThen, inSteps } from '../../ui/wizard/dialogue.ts';
import { pick } from '../../ui/wizard/prompts.ts';
import { review } from '../../ui/wizard/review.ts';
import { openSession, type Session } from '../../ui/wizard/session.ts';
import { cardSteps } from '../add/card.ts';
import { callFrom, editJob } from './job.ts';

async function editNamed(session: Session, name: string): Promise<number> {
  const { call } = session;
  const nearest = session.setup.place;
  const place = call.flags.cwd === undefined && nearest.scope === 'project' ? placeOfRoles(nearest, [name]) : nearest;
  const setup = place === nearest ? session.setup : readSetup(session.setup.files, place);
  const opened = await openNamedRole(setup, name);
  const codex = await session.codex();
  const candidate = { request: {} as RoleEdit, siblings: () => [] };
  const plan: Card['plan'] = { guard: false };
  const edit = (): RoleEdit => ({ ...candidate.request, budget: plan.budget, installsGuard: plan.guard });

  async function specify(): Promise<ShownRole> {
    const { role, notices } = await editedRole(setup, codex.catalog, opened, edit());
    return { ...role, notices };
  }

  function moreActions({ kind, isReadOnly }: ShownRole): Action[] {
    async function toggle() {
      const guard = candidate.request.guard === undefined ? !isReadOnly : undefined;
      candidate.request = { ...candidate.request, guard };
    }
    const reading = isReadOnly
      ? { label: 'Let it write', hint: 'the guard no longer holds it to reading' }
      : { label: 'Make it read-only', hint: 'the guard denies its edits' };
    return kind === 'worker' && !isReadOnly ? [] : [{ value: ' reading', ...reading, run: toggle }];
  }

  const question = `Edit ${name}: choose what to change`;
  const card: Card = {
    question,
    setup,
    codex,
    candidate,
    specify,
    plan,
    origin: 'stored',
    storedName: name,
    moreActions,
  };
  return inSteps(cardSteps(card, { canDraft: opened.isGenerated }), () =>
    review({ ...call, command: 'edit' }, editJob(name, edit()), codex, callFrom(name, edit())),
  );
}

/** Asks for the role where no name is given. */
export function runEdit(session: Session, given?: string): Promise<number> {
  if (given !== undefined) return editNamed(session, given);

  const roles = targetDefinitions(session.setup).filter(isEditable);
  const hints = new Map(roles.map((role) => [intendedName(role), stringAt(role.settings, 'description') ?? '']));
  const choices = [...hints].map(([value, hint]) => ({ value, hint: [oneLine(hint)] }));
  if (choices.length === 0) throw new Failure(`There is no role here that can be edited. ${command('add')} adds one.`);
  return askThen(
    (previous?: string) => pick('Which role?', choices, previous),
    (name) => editNamed(session, name),
  );
}

export const editWizard = (call: Call): Promise<number> =>
  runEdit(openSession(call, openSetup(call.flags)), call.args[0]);
