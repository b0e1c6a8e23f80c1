import { guardNextStep, guardWarnings } from '../../footprint/guard-status.ts';
import { placeOfRoles } from '../../footprint/index.ts';
import { planEdit } from '../../plan/edit.ts';
import { finishPlan, startPlanning } from '../../plan/plan.ts';
import type { RoleEdit } from '../../roles/edit.ts';
import type { Call } from '../../ui/call.ts';
import type { Job } from '../../ui/job.ts';
import { flagsFrom, guardChoice, requestFrom } from '../../ui/role-flags.ts';
import type { Flags } from './flags.ts';

export const editFrom = (flags: Flags): RoleEdit => ({
  ...requestFrom(flags),
  name: flags.name,
  budget: flags.budget,
  guard: guardChoice(flags),
  installsGuard: flags['install-guard'],
  leavesSkill: flags['no-skill'],
  leavesAgentsMd: flags['no-agents-md'],
});

/** The inverse of `editFrom`. */
export function callFrom(role: string, edit: RoleEdit): Call<Flags> {
  const { name, budget, guard, installsGuard, drafted } = edit;
  const flags = {
    name,
    ...flagsFrom(edit),
    budget,
    guard,
    'no-guard': guard === false,
    'install-guard': installsGuard,
    draft: drafted !== undefined,
  };
  return { command: 'edit', args: [role], flags };
}

/** `earlier` are the notices of the steps before the plan. */
export const editJob = (name: string, edit: RoleEdit, earlier: string[] = []): Job => ({
  needsModels: (edit.budget ?? edit.model ?? edit.effort) !== undefined,
  showsDiff: true,
  chooseTarget: (nearest) => placeOfRoles(nearest, [name]),
  async plan(setup, codex, consents) {
    const planning = await startPlanning(setup, codex, consents);
    const plan = finishPlan(planning, await planEdit(planning, name, edit));
    const installs = edit.guard || edit.installsGuard;
    const step = installs && guardNextStep(plan.after, codex);
    const aboutGuard = installs ? [...guardWarnings(plan.after, codex), ...(step ? [step] : [])] : [];
    return { ...plan, notices: [...earlier, ...plan.notices, ...aboutGuard] };
  },
});
