// The questions of `init` after the survey: which roles, the budget, the extras, and the team as a whole.

import { isTarget } from '../../codex/setup.ts';
import { Failure } from '../../errors.ts';
import { KINDS } from '../../recommend/kinds.ts';
import { defaultBudget } from '../../recommend/models.ts';
import type { Answers } from '../../roles/answers.ts';
import { readRequest } from '../../roles/request.ts';
import { suggestedRequests } from '../../roles/specify.ts';
import { inSteps } from '../../ui/wizard/dialogue.ts';
import { askBudget } from '../../ui/wizard/model-questions.ts';
import { doubtSteps, KIND_HINTS, purposeStep } from '../../ui/wizard/purpose.ts';
import { claudeAgentsIn, type Session } from '../../ui/wizard/session.ts';
import { callFrom } from './answers.ts';
import { extraSteps } from './extras.ts';
import { askPointer, finish } from './finish.ts';
import type { Flags } from './flags.ts';
import { askMembers, askTeam, Team } from './team.ts';

/** Offers the roles of `--from`, or else Claude's agents. Gives what could not be taken from a named source. */
async function offerSource(session: Session, team: Team): Promise<string[]> {
  const isAsked = team.answers.from !== undefined;
  const typed = team.answers.from ?? claudeAgentsIn(session.setup);
  if (typed === undefined) return [];

  const { offerImports, openSource, problemsOf } = await import('./imports.ts');
  const { readSource } = await import('../../from/source.ts');
  const opening = isAsked ? openSource(session, typed) : readSource(typed, session.setup.place);
  const source = await opening.catch((error: unknown) => {
    // What nobody has asked for must stop nothing.
    if (isAsked || !(error instanceof Failure)) throw error;
  });
  if (!source) return [];

  team.answers.from = typed;
  offerImports(session, team, source, isAsked);
  return isAsked ? problemsOf(source) : [];
}

/** Gives the questions as a function, which keeps their answers when the user goes back to the survey and returns. */
export async function laterSteps(session: Session<Flags>, answers: Answers) {
  const { setup, call } = session;
  const team = new Team(answers);
  const isGiven = call.flags.roles !== undefined || call.flags.role !== undefined;
  const isHere = (name?: string) => setup.roles.some((role) => role.name === name && isTarget(setup, role.layer));
  for (const request of answers.roles.filter(({ name }) => isGiven || !isHere(name))) {
    const kind = KINDS.find((own) => own === request.name);
    team.offer({ request, isTicked: true, hint: kind && KIND_HINTS[kind] });
  }
  const doubts = team.members.flatMap((member) => doubtSteps(setup, member));
  const own = team.offer({ request: {}, isTicked: false });
  for (const { why, ...request } of await suggestedRequests(setup)) {
    if (answers.roles.some(({ name }) => name === request.name)) continue;
    const isTicked = answers.suggested ?? false;
    team.offer({ request, suggestion: request, isTicked, group: 'Suggested by this repo:', hint: why });
  }
  const problems = await offerSource(session, team);

  async function rolesStep() {
    if (!isGiven || call.flags.from !== undefined) await askMembers(team, problems);
  }

  async function budgetStep() {
    if (call.flags.budget !== undefined || team.requests.length === 0) return;
    const { catalog } = await session.codex();
    const readings = await Promise.all(team.requests.map((request) => readRequest(setup, request)));
    const budget = await askBudget(catalog, readings, setup.place.scope === 'project', answers.budget);
    answers.budget = budget === defaultBudget(catalog) ? undefined : budget;
  }

  const steps = [
    rolesStep,
    ...doubts,
    ...[purposeStep(setup, own), ...doubtSteps(setup, own)].map((step) => async () => own.isTicked && step()),
    budgetStep,
    ...extraSteps(session, answers),
    () => askPointer(session, answers),
    () => askTeam(session, team),
  ];
  return () => inSteps(steps, () => finish(session, team.toAnswers(), callFrom, team.imports));
}
