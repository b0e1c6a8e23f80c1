// The last steps of the wizards of `init` and `add`.

import { hiddenByNewAgentsFile } from '../../codex/instructions.ts';
import { hasOurFiles } from '../../footprint/index.ts';
import type { Import } from '../../from/adopt.ts';
import type { Answers } from '../../roles/answers.ts';
import { listed } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import { aside, confirm } from '../../ui/wizard/prompts.ts';
import { review } from '../../ui/wizard/review.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { createJob } from './job.ts';

/** Asks only where this run creates an AGENTS.md beside a file such as CLAUDE.md. */
export async function askPointer({ setup }: Session, answers: Answers): Promise<void> {
  const writesBlock = answers.agentsMd && (answers.command === 'init' || !hasOurFiles(setup));
  const hidden = listed(writesBlock ? hiddenByNewAgentsFile(setup) : []);
  if (hidden === '') return;
  const why = `Some teammates' Codex may read ${hidden} today. It stops once there is an AGENTS.md.`;
  const question = `Should the new AGENTS.md send its readers to ${hidden}?`;
  answers.pointsToHidden = await confirm(question, answers.pointsToHidden ?? true, { above: aside(why) });
}

/** From here on the wizard and the flags go the same way. */
export async function finish(
  { call, codex, setup }: Session,
  answers: Answers,
  callFrom: (answers: Answers) => Call<object>,
  imports: Import[] = [],
): Promise<number> {
  const offersTrial = answers.command === 'init' && setup.place.scope === 'project';
  const afterWriting = async () => (await import('../doctor/checks.ts')).offerChecks(call, await codex());

  const job = createJob(answers, { isAsked: true, imports, ...(offersTrial && { afterWriting }) });
  return review({ ...call, command: answers.command }, job, await codex(), callFrom(answers));
}
