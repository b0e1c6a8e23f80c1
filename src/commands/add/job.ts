import { findCodex } from '../../codex/catalog.ts';
import { openSetup } from '../../codex/setup.ts';
import { UsageError } from '../../errors.ts';
import { Consents } from '../../plan/plan.ts';
import type { Answers } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { runJob } from '../../ui/job.ts';
import { requestFrom } from '../../ui/role-flags.ts';
import { createJob, runCreate } from '../init/job.ts';
import type { Flags } from './flags.ts';

async function runWithDraft(call: Call<Flags>, answers: Answers): Promise<number> {
  if (answers.roles[0]?.purpose === undefined) throw new UsageError('--draft needs a --purpose to draft for.');
  const setup = openSetup(call.flags);
  const codex = await findCodex(setup);
  const job = createJob(answers);
  // No token is spent on a role that could not be written.
  const { roles } = await job.plan(setup, codex, new Consents(call.flags.force ?? false));
  if (roles.length === 0 && !call.flags.force) return runJob(call, job, codex);

  const spec = (await specifyRoles(setup, codex.catalog, answers))[0] as RoleSpec;
  const { drafted, notices } = await (await import('./drafting.ts')).draftAside(setup, codex, spec);
  return runJob(call, createJob({ ...answers, roles: [{ ...answers.roles[0], drafted }] }, { notices }), codex);
}

/** `add` without questions. */
export function runUnasked(call: Call<Flags>, answers: Answers): Promise<number> {
  const { draft, yes } = call.flags;
  return draft && (yes || call.flags['dry-run'])
    ? runWithDraft(call, answers)
    : runCreate(call, answers, requestFrom(call.flags));
}
