import type { Codex } from '../../codex/catalog.ts';
import { configFileOf } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import { finishPlan, startPlanning } from '../../plan/plan.ts';
import { checkLine } from '../../roles/checks.ts';
import { command } from '../../text/command.ts';
import type { TrialCandidates } from '../../trial/candidates.ts';
import { LISTENING_KEYS, planListening, SIDE_EFFECT, WHAT_LISTENING_OPENS } from '../../trial/listening.ts';
import type { TrialCheck } from '../../trial/script.ts';
import type { Call } from '../../ui/call.ts';
import { type Audience, carryOut, type Job } from '../../ui/job.ts';
import { wrap } from '../../ui/layout.ts';
import { pathIn } from '../../ui/report.ts';
import { innerWidth, inSteps, outro, show, startAfresh, warn } from '../../ui/wizard/dialogue.ts';
import { aside, confirm, tick } from '../../ui/wizard/prompts.ts';
import { NOT_COVERED } from './checks-report.ts';

async function tickChecks({ named, quoted }: TrialCandidates): Promise<TrialCheck[]> {
  const all = [...named, ...quoted];
  const choices = [
    ...named.map((check) => ({ value: checkLine(check), hint: 'a role names it' })),
    ...quoted.map((check) => ({ value: checkLine(check), hint: `${check.file}: ${check.sentence}` })),
  ];
  const ticked = await tick('Which checks should run?', choices, named.map(checkLine));
  return all.filter((check) => ticked.includes(checkLine(check)));
}

/** `isOffer` is for a user who has not asked for a trial. */
export async function askChecks(candidates: TrialCandidates, isOffer: boolean): Promise<TrialCheck[]> {
  const { named, quoted } = candidates;
  startAfresh("Checks in Codex's sandbox", 'Cancelled. No check was run.');
  show([...named.flatMap((check) => wrap(checkLine(check), innerWidth(), '- ')), ...aside(NOT_COVERED)]);

  let isWanted = true;
  async function askFirst() {
    if (isOffer || quoted.length === 0) isWanted = await confirm('Try the checks now?', false);
  }
  const chosen = await inSteps([askFirst], async () => {
    if (!isWanted) return [];
    return quoted.length > 0 ? tickChecks(candidates) : named;
  });

  outro(chosen.length > 0 ? 'Ctrl-C stops them.' : `Nothing was run. ${command('doctor --checks')} tries them later.`);
  return chosen;
}

const listeningJob: Job = {
  async plan(setup, codex, consents) {
    const planning = await startPlanning(setup, codex, consents);
    planListening(planning);
    return finishPlan(planning, []);
  },
};

/** No flag answers this question, not even `--force`. */
export async function offerListening({ flags }: Call, { place }: Setup, codex: Codex): Promise<void> {
  const file = pathIn(place, configFileOf(place));
  const writes = `This writes ${LISTENING_KEYS} to ${file}. Once committed, it holds for your teammates too.`;
  startAfresh('Opening the sandbox', 'Cancelled. The sandbox stays as it is.');
  show([writes, ...WHAT_LISTENING_OPENS, SIDE_EFFECT].flatMap((line) => wrap(line, innerWidth())));
  if (!(await confirm('Let commands listen in the sandbox?', false))) return outro('The sandbox stays as it is.');

  const audience: Audience = {
    ask: (question) => confirm(question, false),
    preview: async ({ notices }) => warn(notices),
    async report({ isUnfinished }) {
      if (!isUnfinished) {
        const next = `${command('doctor --checks')} tries them again, and ${command('undo')} takes this back.`;
        show(wrap(next, innerWidth()));
      }
      outro(isUnfinished ? 'The sandbox stays as it is.' : 'Written.');
      return 0;
    },
  };
  await carryOut({ command: 'doctor', args: [], flags: { cwd: flags.cwd } }, listeningJob, audience, codex);
}
