// The wizard of `add`. Its first question is here, and the rest is loaded while the user types.

import { openSetup } from '../../codex/setup.ts';
import type { Call } from '../../ui/call.ts';
import { inSteps } from '../../ui/wizard/dialogue.ts';
import { doubtSteps, purposeStep } from '../../ui/wizard/purpose.ts';
import { loadBehind, openSession, type Session } from '../../ui/wizard/session.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';

export function runAdd(session: Session<Flags>): Promise<number> {
  const { setup, call } = session;
  const answers = answersFrom({ ...call, command: 'add' });
  const candidate = { request: answers.roles[0] ?? {}, siblings: () => [] };
  const loadRest = loadBehind(() => import('./card.ts'));
  const first = candidate.request.purpose === undefined ? [purposeStep(setup, candidate)] : [];
  return inSteps([...first, ...doubtSteps(setup, candidate)], async () =>
    (await loadRest()).askRest(session, answers, candidate),
  );
}

export async function addWizard(call: Call<Flags>): Promise<number> {
  const session = openSession(call, openSetup(call.flags));
  return call.flags.from === undefined ? runAdd(session) : (await import('./from.ts')).runFrom(session);
}
