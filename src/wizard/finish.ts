import { callFrom } from '../cli/answer-flags.ts';
import { createJob } from '../cli/create-job.ts';
import type { Answers } from '../plan/answers.ts';
import type { RoleSpec } from '../plan/role-spec.ts';
import { review } from './review.ts';
import type { Session } from './session.ts';

/** From here on the wizard and the flags go the same way. */
export async function finish({ call, codex }: Session, answers: Answers, specs: RoleSpec[]): Promise<number> {
  return review(
    { ...call, command: answers.command },
    createJob(answers, { codex: await codex(), isCodexShown: true }),
    {
      shown: specs.flatMap(({ notices }) => notices),
      again: (force) => callFrom(answers, { ...call.flags, force }),
    },
  );
}
