import { openSetup } from '../../codex/setup.ts';
import { defaultBudget } from '../../recommend/models.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { readRequest } from '../../roles/request.ts';
import { specifyRoles } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { roleTable } from '../../ui/report.ts';
import { askTeam } from '../../ui/wizard/first-questions.ts';
import { askBudget } from '../../ui/wizard/model-questions.ts';
import { innerWidth, pick, show, warn } from '../../ui/wizard/prompts.ts';
import { changeField, fieldChoices, settleKind } from '../../ui/wizard/role-questions.ts';
import { openSession, type Session } from '../../ui/wizard/session.ts';
import { answersFrom, callFrom } from './answers.ts';
import { askExtras } from './extras.ts';
import { finish } from './finish.ts';
import type { Flags } from './flags.ts';

/** `team` is nothing where flags have chosen the roles. */
export async function runInit(session: Session, team: RoleRequest[] | undefined): Promise<number> {
  const { setup, call } = session;
  const given = answersFrom(call.flags);
  const roles: RoleRequest[] = [];
  for (const request of team ?? given.roles) roles.push(await settleKind(setup, request));
  const { catalog } = await session.codex();
  if (given.budget === undefined && roles.length > 0) {
    const budget = await askBudget(
      catalog,
      await Promise.all(roles.map((role) => readRequest(setup, role))),
      setup.place.scope === 'project',
    );
    if (budget !== defaultBudget(catalog)) given.budget = budget;
  }
  const answers = await askExtras({ ...given, roles }, catalog);

  for (;;) {
    const specs = await specifyRoles(setup, catalog, answers);
    if (specs.length === 0) return finish(session, answers, specs, callFrom);
    show(roleTable(specs, innerWidth()), 'The team');
    warn([...new Set(specs.flatMap(({ notices }) => notices))]);
    const rows = specs.map(({ name }, index) => ({ value: String(index), label: `Change ${name}` }));
    const row = Number(await pick('Create these roles?', [{ value: 'accept', label: 'Looks good' }, ...rows]));
    const [request, spec] = [roles[row], specs[row]];
    if (!request || !spec) return finish(session, answers, specs, callFrom);
    const field = await pick(spec.name, fieldChoices(spec));
    const siblings = specs.filter((other) => other !== spec).map(({ name }) => name);
    roles[row] = await changeField(field, request, spec, { setup, catalog, siblings });
  }
}

export async function initWizard(call: Call<Flags>, setup = openSetup(call.flags)): Promise<number> {
  const session = openSession(call, setup);
  const team = call.flags.roles === undefined && call.flags.role === undefined ? await askTeam(setup) : undefined;
  return runInit(session, team);
}
