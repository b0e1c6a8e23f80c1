import { findCodex } from '../../codex/catalog.ts';
import { openSetup } from '../../codex/setup.ts';
import { Failure, UsageError } from '../../errors.ts';
import { openNamedRole } from '../../plan/edit.ts';
import { editedRole, type RoleEdit } from '../../roles/edit.ts';
import { command } from '../../text/command.ts';
import type { Call } from '../../ui/call.ts';
import { runJob } from '../../ui/job.ts';
import { isInteractive } from '../../ui/output.ts';
import type { Flags } from './flags.ts';
import { editFrom, editJob } from './job.ts';

async function runWithDraft(call: Call<Flags>, name: string, edit: RoleEdit): Promise<number> {
  const setup = openSetup(call.flags);
  const codex = await findCodex(setup);
  const opened = await openNamedRole(setup, name);
  const { role } = await editedRole(setup, codex.catalog, opened, edit);
  const { kind } = role;
  if (!opened.isGenerated || !kind)
    throw new Failure(`${name} was written by hand, and a draft would replace that text.`);
  const { drafted, notices } = await (await import('../add/drafting.ts')).draftAside(setup, codex, { ...role, kind });
  return runJob(call, editJob(name, { ...edit, drafted }, notices), codex);
}

export async function run(call: Call<Flags>): Promise<number> {
  const {
    args: [name],
    flags,
  } = call;
  const edit = editFrom(flags);
  const isBare = !flags.draft && Object.values(edit).every((value) => value === undefined);
  if (isBare && isInteractive(call, { evenIfDry: true })) return (await import('./questions.ts')).editWizard(call);
  if (name === undefined) throw new UsageError(`Name the role to edit. ${command('list')} shows the roles.`);
  if (flags.draft) return runWithDraft(call, name, edit);
  if (isBare)
    throw new UsageError(`Say what to change, as in --purpose "…" or --path src. See ${command('edit --help')}.`);
  return runJob(call, editJob(name, edit));
}
