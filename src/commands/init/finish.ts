import type { Answers } from '../../roles/answers.ts';
import type { RoleSpec } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { carryOut } from '../../ui/job.ts';
import { attended } from '../../ui/wizard/review.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { createJob } from './job.ts';

/** From here on the wizard and the flags go the same way. */
export async function finish(
  { call, codex }: Session,
  answers: Answers,
  specs: RoleSpec[],
  callFrom: (answers: Answers) => Call<object>,
): Promise<number> {
  const named = { ...call, command: answers.command };
  const job = createJob(answers, { isCodexShown: true });
  const audience = attended(named, job, {
    shown: specs.flatMap(({ notices }) => notices),
    again(force) {
      const same = callFrom(answers);
      return { ...same, flags: { ...same.flags, cwd: call.flags.cwd, global: call.flags.global, force, yes: true } };
    },
  });
  return carryOut(named, job, audience, await codex());
}
