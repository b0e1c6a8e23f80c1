import { findCodex } from '../../codex/catalog.ts';
import { UsageError } from '../../errors.ts';
import type { Answers } from '../../plan/answers.ts';
import { Consents } from '../../plan/plan.ts';
import { type RoleSpec, specifyRoles } from '../../plan/role-spec.ts';
import { answersFrom } from '../answer-flags.ts';
import type { Call } from '../command-table.ts';
import { createJob } from '../create-job.ts';
import { begin, runJob } from '../job.ts';
import { screenWidth } from '../layout.ts';
import { isInteractive, printAside } from '../output.ts';

async function runWithDraft(call: Call, answers: Answers): Promise<number> {
  if (call.flags.purpose === undefined) throw new UsageError('--draft needs a --purpose to draft for.');
  const { setup } = begin(call);
  const codex = await findCodex(setup);
  const job = createJob(answers, { codex });
  // No token is spent on a role that could not be written.
  const { roles } = await job.plan(setup, new Consents(call.flags.force ?? false));
  if (roles.length === 0 && !call.flags.force) return runJob(call, job);

  const { SPENDS_TOKENS, tryDraft } = await import('../draft.ts');
  printAside(SPENDS_TOKENS);
  const spec = (await specifyRoles(setup, codex.catalog, answers))[0] as RoleSpec;
  const { drafted, lines, notices } = await tryDraft(setup, codex, spec, {
    width: screenWidth(),
    progress: printAside,
  });
  if (drafted) printAside(`\n${lines.join('\n')}\n`);
  return runJob(call, createJob({ ...answers, roles: [{ ...answers.roles[0], drafted }] }, { codex, notices }));
}

export async function run(call: Call): Promise<number> {
  const answers = answersFrom(call);
  const { purpose, kind, draft, yes } = call.flags;
  // A dry run asks only where it has nothing to go on.
  const mustAsk = purpose === undefined && kind === undefined && call.args.length === 0;
  if (isInteractive(call, { evenIfDry: mustAsk })) return (await import('../../wizard/start.ts')).startWizard(call);
  return draft && (yes || call.flags['dry-run']) ? runWithDraft(call, answers) : runJob(call, createJob(answers));
}
