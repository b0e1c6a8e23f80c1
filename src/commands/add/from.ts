// The wizard of `add --from`.

import { Cancelled, Failure } from '../../errors.ts';
import type { Source } from '../../from/source.ts';
import { requestFrom } from '../../ui/role-flags.ts';
import { inSteps, mark, outro, rewind } from '../../ui/wizard/dialogue.ts';
import { claudeAgentsIn, type Session } from '../../ui/wizard/session.ts';
import { lineOrNothing, type } from '../../ui/wizard/text-prompt.ts';
import { askPointer, finish } from '../init/finish.ts';
import { offerImports, openSource, problemsOf } from '../init/imports.ts';
import { askMembers, askTeam, Team } from '../init/team.ts';
import { answersFrom, callFrom } from './answers.ts';
import type { Flags } from './flags.ts';

function takeFrom(session: Session<Flags>, from: string, source: Source): Promise<number> {
  const { call } = session;
  const answers = answersFrom({ ...call, flags: { ...call.flags, from } });
  const team = new Team(answers);
  offerImports(session, team, source, true, requestFrom(call.flags));
  const steps = [
    async () => answers.picks?.length || askMembers(team, problemsOf(source)),
    async () => team.chosen.length > 0 && askTeam(session, team),
    async () => team.chosen.length > 0 && askPointer(session, answers),
  ];
  return inSteps(steps, async () => {
    if (team.chosen.length > 0) return finish(session, team.toAnswers(), callFrom, team.imports);
    outro('No role was chosen, so nothing was written.');
    return 0;
  });
}

/** Asks for the source where no flag gives it, and again while it cannot be read. */
export async function runFrom(session: Session<Flags>): Promise<number> {
  const { call, setup } = session;
  if (call.flags.from !== undefined)
    return takeFrom(session, call.flags.from, await openSource(session, call.flags.from));
  const claude = claudeAgentsIn(setup);
  const offers = [
    ...(claude ? [{ value: claude, hint: "this repo's agents for Claude Code" }] : []),
    ...(setup.place.scope === 'project' ? [{ value: 'personal', hint: 'your personal set-up' }] : []),
  ];
  let typed = claude ?? '';
  let source: Source | undefined;
  async function sourceStep() {
    let warning: string | undefined;
    for (const start = mark(); ; rewind(start)) {
      typed = await type('Take roles from where?', {
        initial: typed,
        placeholder: 'a role file, a folder, another repo or a git URL',
        offers,
        warning,
        problem: (text) => (text === '' ? 'Name a source.' : lineOrNothing(text)),
      });
      try {
        source = await openSource(session, typed);
        return;
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof Cancelled) throw error;
        warning = error.message;
      }
    }
  }
  return inSteps([sourceStep], () => takeFrom(session, typed, source as Source));
}
