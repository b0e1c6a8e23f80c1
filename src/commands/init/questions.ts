// The wizard of `init`. Its first screen is here, and the rest is loaded while the user reads that.

import { openSetup, targetDefinitions } from '../../codex/setup.ts';
import type { Answers } from '../../roles/answers.ts';
import { checkLine, foundChecks, NO_CHECKS, repoChecks, surveyOf, unreadableNotices } from '../../roles/checks.ts';
import type { Call } from '../../ui/call.ts';
import { paint } from '../../ui/layout.ts';
import { areaList, checkRows, checkTable, sourceOfCheck } from '../../ui/survey.ts';
import { innerWidth, inSteps, untilAccepted } from '../../ui/wizard/dialogue.ts';
import { aside, pick } from '../../ui/wizard/prompts.ts';
import { loadBehind, openSession, type Session } from '../../ui/wizard/session.ts';
import { askLines } from '../../ui/wizard/text-prompt.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';

async function askSurvey({ setup }: Session, answers: Answers): Promise<void> {
  const areas = (await surveyOf(setup))?.areas ?? [];
  const found = await foundChecks(setup);
  const warnings = await unreadableNotices(setup, 'checks may be missing');
  // Checks that were chosen at an earlier `init` still hold.
  const hasRoles = targetDefinitions(setup).length > 0;
  const earlier = hasRoles ? (await import('../../roles/specify.ts')).teamChecks(setup) : undefined;
  const standing = await repoChecks(setup, undefined, earlier);
  const current = () => (answers.checks ? { ...NO_CHECKS, checks: answers.checks } : standing);

  async function changeChecks() {
    const known = new Set([...standing.checks, ...current().checks, ...found.checks.map(checkLine)]);
    const choices = [...known].map((value) => ({ value, hint: sourceOfCheck(found, value) }));
    const chosen = await askLines('Which commands check a change?', choices, current().checks);

    // What is only confirmed goes on following the repo.
    const isSame = chosen.toSorted().join('\n') === standing.checks.toSorted().join('\n');
    answers.checks = isSame ? undefined : chosen;
  }

  await untilAccepted(async () => {
    const rows = checkRows(found, current());
    const checks = checkTable(rows, (answers.checks ?? earlier) !== undefined, innerWidth());
    const places = areas.length > 0 ? aside(`Areas: ${areaList(areas)}`) : [];
    const choices = [
      { value: 'accept', label: 'Yes, go on' },
      { value: 'change', label: current().checks.length > 0 ? 'Change the checks' : 'Name a check' },
    ];
    const chosen = await pick('Is this right for the repo?', choices, undefined, {
      above: [...(rows.length > 0 ? aside('Roles will check their work with these.') : []), ...checks, ...places, ''],
      warnings,
      record: (value) => (value === 'accept' ? checks.map((line) => paint('dim', line)) : undefined),
    });
    return chosen === 'change' ? changeChecks : undefined;
  });
}

export function runInit(session: Session<Flags>): Promise<number> {
  const answers = answersFrom(session.call.flags);
  const loadRest = loadBehind(() => import('./steps.ts'));
  let askRest: (() => Promise<number>) | undefined;

  // A personal set-up serves every repo, so this one has nothing to say of it.
  const first = session.setup.place.scope === 'project' ? [() => askSurvey(session, answers)] : [];
  return inSteps(first, async () => {
    askRest ??= await (await loadRest()).laterSteps(session, answers);
    return askRest();
  });
}

export const initWizard = (call: Call<Flags>, setup = openSetup(call.flags)): Promise<number> =>
  runInit(openSession(call, setup));
