// The questions of `init` after the survey: which roles, the budget, the extras, and the team as a whole.

import { isTarget, type Setup } from '../../codex/setup.ts';
import { KINDS } from '../../recommend/kinds.ts';
import { defaultBudget } from '../../recommend/models.ts';
import type { Answers, RoleRequest } from '../../roles/answers.ts';
import { readRequest } from '../../roles/request.ts';
import { type RoleSpec, specifyRoles, suggestedRequests } from '../../roles/specify.ts';
import { oneLine } from '../../text/words.ts';
import { clip, padded, paint, widthOf } from '../../ui/layout.ts';
import { roleTable } from '../../ui/report.ts';
import { askCard, enforcement, hasLimits } from '../../ui/wizard/card.ts';
import { innerWidth, inSteps, type Step, untilAccepted } from '../../ui/wizard/dialogue.ts';
import { askBudget } from '../../ui/wizard/model-questions.ts';
import { type Choice, pick, tick } from '../../ui/wizard/prompts.ts';
import { type Candidate, doubtSteps, KIND_HINTS, purposeStep } from '../../ui/wizard/purpose.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { callFrom } from './answers.ts';
import { extraSteps } from './extras.ts';
import { askPointer, finish } from './finish.ts';
import type { Flags } from './flags.ts';

const LONGEST_NAME = 26;

/** A role on offer. One that is unticked or dropped keeps its answers, in case it is ticked again. */
interface Member extends Candidate {
  origin: 'standard' | 'suggested' | 'own';
  hint?: string;
  isTicked: boolean;
}

class Team {
  readonly members: Member[] = [];
  /** The repo's suggestions as they came. */
  readonly suggestions: RoleRequest[] = [];

  constructor(private readonly answers: Answers) {}

  /** It joins the team once it is among the `members`. */
  create(origin: Member['origin'], request: RoleRequest, isTicked: boolean, hint?: string): Member {
    const siblings = () => this.ticked.flatMap((other) => (other === member ? [] : (other.request.name ?? [])));
    const member: Member = { origin, request, isTicked, hint, siblings };
    return member;
  }

  get ticked(): Member[] {
    return this.members.filter(({ isTicked }) => isTicked);
  }

  get whole(): Answers {
    return { ...this.answers, suggested: undefined, roles: this.ticked.map(({ request }) => request) };
  }

  /** The same answers in the fewest words, for the command that is printed. */
  get inShort(): Answers {
    const { whole, suggestions } = this;
    if (suggestions.length === 0 || !suggestions.every((request) => whole.roles.includes(request))) return whole;
    return { ...whole, suggested: true, roles: whole.roles.filter((request) => !suggestions.includes(request)) };
  }
}

async function offerRoles(
  team: Team,
  setup: Setup,
  { roles, suggested = false }: Answers,
  isGiven: boolean,
): Promise<void> {
  const isHere = (name: string | undefined) =>
    setup.roles.some((role) => role.name === name && isTarget(setup, role.layer));
  for (const request of isGiven ? roles : roles.filter(({ name }) => !isHere(name))) {
    const kind = KINDS.find((own) => own === request.name);
    team.members.push(team.create(kind ? 'standard' : 'own', request, true, kind && KIND_HINTS[kind]));
  }
  for (const { why, ...request } of await suggestedRequests(setup)) {
    if (roles.some(({ name }) => name === request.name)) continue;
    team.suggestions.push(request);
    team.members.push(team.create('suggested', request, suggested, why));
  }
}

async function askRoles(team: Team, own: Member, isWanted: (paths?: string[]) => boolean): Promise<void> {
  const offered = team.members.filter((member) => member.origin !== 'suggested' || isWanted(member.request.paths));
  const firstSuggested = offered.find(({ origin }) => origin === 'suggested');
  const choices = offered.map((member, at): Choice => {
    const { name, purpose = '' } = member.request;
    if (member === own && purpose === '')
      return {
        value: String(at),
        label: 'your own',
        hint: 'say what it is for, or start from a common job',
        heading: firstSuggested && 'And:',
      };
    const heading = member === firstSuggested ? 'Suggested by this repo:' : undefined;
    return { value: String(at), label: name ?? 'your own', hint: member.hint ?? clip(oneLine(purpose), 100), heading };
  });
  const initial = offered.flatMap(({ isTicked }, at) => (isTicked ? String(at) : []));
  const ticked = await tick('Which roles do you want?', choices, initial);
  for (const member of team.members) member.isTicked = ticked.includes(String(offered.indexOf(member)));
}

/** One row a role, under a header. The model's reason is its hint. */
function teamRows(specs: RoleSpec[]): Choice[] {
  const head = ['Role', 'Kind', 'Model', 'Effort'];
  const rows = specs.map(({ name, kind, model, effort }) => [
    clip(name, LONGEST_NAME),
    kind,
    model ?? 'inherited',
    effort ?? '-',
  ]);
  const widths = head.map((_cell, column) => Math.max(...[head, ...rows].map((row) => widthOf(row[column] ?? ''))));
  const line = (row: string[]) => row.map((cell, column) => padded(cell, widths[column] ?? 0)).join('  ');
  return rows.map((row, at) => ({
    value: String(at),
    label: line(row),
    hint: specs[at]?.reason,
    heading: at === 0 ? `  ${line(head)}  Why` : undefined,
  }));
}

/** Gives the notices that it has shown. */
async function askTeam(session: Session, team: Team, answers: Answers): Promise<string[]> {
  const { setup } = session;
  const codex = await session.codex();
  let shown: string[] = [];
  let cursor: string | undefined;

  function change(member: Member): Promise<unknown> {
    const drop = async () => {
      member.isTicked = false;
    };
    return askCard({
      question: 'Keep the role like this?',
      setup,
      codex,
      candidate: member,
      plan: answers,
      specify: async () =>
        (await specifyRoles(setup, codex.catalog, team.whole))[team.ticked.indexOf(member)] as RoleSpec,
      actions: () => [{ value: ' drop', label: 'Drop this role', run: drop, isLast: true }],
    });
  }

  function add(): Promise<unknown> {
    const member = team.create('own', {}, true);
    return inSteps([purposeStep(setup, member), ...doubtSteps(setup, member)], async () => team.members.push(member));
  }

  await untilAccepted(async () => {
    const specs = await specifyRoles(setup, codex.catalog, team.whole);
    shown = [...new Set(specs.flatMap(({ notices }) => notices))];
    const held = enforcement(setup, codex, answers.guard);
    const advice =
      held.isAdvice && specs.some(hasLimits) ? [`The roles' limits are ${held.text.replace(/\.?$/, '.')}`] : [];
    const choices = [
      { value: 'accept', label: specs.length > 0 ? 'Looks good' : 'Go on without a new role' },
      ...teamRows(specs),
      { value: 'add', label: 'Add a role' },
      ...(advice.length > 0 && held.isWanted ? [{ value: 'guard', label: 'Install the guard' }] : []),
    ];
    const record =
      specs.length > 0
        ? roleTable(
            specs.map((spec) => ({ ...spec, reason: undefined })),
            innerWidth(),
          )
        : ['none'];
    const chosen = await pick('Create these roles? Choose one to change or drop it', choices, cursor, {
      warnings: [...shown, ...advice],
      record: (value) => (value === 'accept' ? record.map((line) => paint('dim', line)) : undefined),
    });
    if (chosen === 'accept') return undefined;
    return async () => {
      const member = team.ticked[Number(chosen)];
      cursor = chosen;
      if (member) await change(member);
      else if (chosen === 'add') await add();
      else answers.guard = true;
      cursor = undefined;
    };
  });
  return shown;
}

/** Gives the questions as a function, which keeps their answers when the user goes back to the survey and returns. */
export async function teamWizard(session: Session<Flags>, answers: Answers, isWanted: (paths?: string[]) => boolean) {
  const { setup, call } = session;
  const isGiven = call.flags.roles !== undefined || call.flags.role !== undefined;
  const team = new Team(answers);
  await offerRoles(team, setup, answers, isGiven);
  const doubts = team.members.flatMap((member) => (member.origin === 'own' ? doubtSteps(setup, member) : []));
  const own = team.create('own', {}, false);
  team.members.push(own);
  const ifTicked = (step: Step) => async () => own.isTicked && step();

  async function budgetStep() {
    if (call.flags.budget !== undefined || team.ticked.length === 0) return;
    const { catalog } = await session.codex();
    const readings = await Promise.all(team.ticked.map(({ request }) => readRequest(setup, request)));
    const budget = await askBudget(catalog, readings, setup.place.scope === 'project', answers.budget);
    answers.budget = budget === defaultBudget(catalog) ? undefined : budget;
  }

  let shown: string[] = [];
  const steps = [
    ...(isGiven ? doubts : [() => askRoles(team, own, isWanted)]),
    ...[purposeStep(setup, own), ...doubtSteps(setup, own)].map(ifTicked),
    budgetStep,
    ...extraSteps(session, answers),
    () => askPointer(session, answers),
    async () => (shown = await askTeam(session, team, answers)),
  ];
  return () => inSteps(steps, () => finish(session, team.inShort, shown, callFrom));
}
