import { findCodex } from '../../codex/catalog.ts';
import { openSetup } from '../../codex/setup.ts';
import { UsageError } from '../../errors.ts';
import { Consents } from '../../plan/plan.ts';
import type { Answers } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { runJob } from '../../ui/job.ts';
import { screenWidth } from '../../ui/layout.ts';
import { printAside } from '../../ui/output.ts';
import { createJob } from '../init/job.ts';
import type { Flags } from './flags.ts';

async function runWithDraft(call: Call<Flags>, answers: Answers): Promise<number> {
  if (answers.roles[0]?.purpose === undefined) throw new UsageError('--draft needs a --purpose to draft for.');
  const setup = openSetup(call.flags);
  const codex = await findCodex(setup);
  const job = createJob(answers);
  // No token is spent on a role that could not be written.
  const { roles } = await job.plan(setup, codex, new Consents(call.flags.force ?? false));
  if (roles.length === 0 && !call.flags.force) return runJob(call, job, codex);

  const { SPENDS_TOKENS, tryDraft } = await import('./drafting.ts');
  printAside(SPENDS_TOKENS);
  const spec = (await specifyRoles(setup, codex.catalog, answers))[0] as RoleSpec;
  const { drafted, lines, notices } = await tryDraft(setup, codex, spec, {
    width: screenWidth(),
    progress: printAside,
  });
  if (drafted) printAside(`\n${lines.join('\n')}\n`);
  return runJob(call, createJob({ ...answers, roles: [{ ...answers.roles[0], drafted }] }, { notices }), codex);
}

/** `add` without questions. */
export function runUnasked(call: Call<Flags>, answers: Answers): Promise<number> {
  const { draft, yes } = call.flags;
  return draft && (yes || call.flags['dry-run']) ? runWithDraft(call, answers) : runJob(call, createJob(answers));
}
