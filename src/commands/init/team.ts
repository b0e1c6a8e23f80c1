// The roles on offer in `init` and `add --from`, and the two screens that settle them: which ones, and the whole team.

import type { Codex } from '../../codex/catalog.ts';
import type { Setup } from '../../codex/setup.ts';
import type { Import } from '../../from/adopt.ts';
import type { Incoming } from '../../from/incoming.ts';
import type { Answers, RoleRequest } from '../../roles/answers.ts';
import { type NewRole, specifyRoles } from '../../roles/specify.ts';
import { oneLine } from '../../text/words.ts';
import { clip, inline, padded, paint, widthOf } from '../../ui/layout.ts';
import { shownReasons } from '../../ui/report.ts';
import { askCard, enforcement, hasLimits } from '../../ui/wizard/card.ts';
import { innerWidth, inSteps, untilAccepted } from '../../ui/wizard/dialogue.ts';
import { aside, type Choice, pick, tick } from '../../ui/wizard/prompts.ts';
import { type Candidate, doubtSteps, purposeStep } from '../../ui/wizard/purpose.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { formatPick } from './answers.ts';
import { adopt } from './job.ts';

const LONGEST_NAME = 26;
const LONGEST_HINT = 200;

/** A role on offer. One that is unticked or dropped keeps its answers, in case it is ticked again. */
export interface Member extends Candidate {
  isTicked: boolean;
  /** The line above the members that come from one place. */
  group?: string;
  hint?: string;
  /** For a role from a source. Its request then holds only what the user changes. */
  incoming?: Incoming;
  /** For a suggestion: its request as it came. */
  suggestion?: RoleRequest;
}

const nameOf = ({ incoming, request }: Member): string | undefined => incoming?.name ?? request.name;

export class Team {
  readonly members: Member[] = [];

  constructor(readonly answers: Answers) {}

  /** It is on offer once it is among the `members`. */
  create(traits: Omit<Member, 'siblings'>): Member {
    const siblings = () => this.chosen.flatMap((other) => (other === member ? [] : (nameOf(other) ?? [])));
    const member: Member = { ...traits, siblings };
    return member;
  }

  offer(traits: Omit<Member, 'siblings'>): Member {
    const member = this.create(traits);
    this.members.push(member);
    return member;
  }

  /** New roles first. Of two with one name the later stands in, as a role from a source does for a standard one. */
  get chosen(): Member[] {
    const ticked = this.members.filter(({ isTicked }) => isTicked);
    const ordered = [...ticked.filter(({ incoming }) => !incoming), ...ticked.filter(({ incoming }) => incoming)];
    const names = ordered.map((member) => nameOf(member)?.toLowerCase());
    return ordered.filter((_member, at) => names[at] === undefined || names.lastIndexOf(names[at]) === at);
  }

  get requests(): RoleRequest[] {
    return this.chosen.flatMap(({ incoming, request }) => (incoming ? [] : request));
  }

  get imports(): Import[] {
    return this.chosen.flatMap(({ incoming, request }) => (incoming ? { incoming, edit: request } : []));
  }

  /** One for each of the `chosen`. */
  async specify(setup: Setup, codex: Codex): Promise<NewRole[]> {
    const { answers, imports, requests } = this;
    const names = imports.map(({ incoming }) => incoming.name);
    const specs = await specifyRoles(setup, codex.catalog, { ...answers, suggested: false, roles: requests }, names);
    return [...specs, ...(await adopt(setup, codex, answers, imports))];
  }

  /** The team as answers, in the fewest words, since they are printed as a command. */
  toAnswers(): Answers {
    const { requests, imports } = this;
    const suggestions = this.members.flatMap(({ suggestion }) => suggestion ?? []);
    const suggested = suggestions.length > 0 && suggestions.every((request) => requests.includes(request));
    return {
      ...this.answers,
      roles: suggested ? requests.filter((request) => !suggestions.includes(request)) : requests,
      suggested,
      from: imports.length > 0 ? this.answers.from : undefined,
      picks: imports.map(({ incoming, edit }) => formatPick(incoming.name, edit)),
    };
  }
}

export async function askMembers({ members }: Team, warnings: string[]): Promise<void> {
  const choices = members.map((member, at): Choice => {
    const { group, request, hint = request.purpose } = member;
    return {
      value: String(at),
      label: nameOf(member) ?? 'your own',
      hint: clip(oneLine(hint ?? 'say what it is for, or start from a common job'), LONGEST_HINT),
      heading: group === members[at - 1]?.group ? undefined : (group ?? 'And:'),
    };
  });
  const initial = members.flatMap(({ isTicked }, at) => (isTicked ? String(at) : []));
  const ticked = await tick('Which roles do you want?', choices, initial, { warnings });
  for (const [at, member] of members.entries()) member.isTicked = ticked.includes(String(at));
}

/** A header, and then one line a role. */
function teamLines(roles: NewRole[]): string[] {
  const rows = [
    ['Role', 'Kind', 'Model', 'Effort'],
    ...roles.map(({ name, kind, model, effort }) =>
      [name, kind ?? '-', model ?? 'inherited', effort ?? '-'].map((cell) => clip(inline(cell), LONGEST_NAME)),
    ),
  ];
  const widthAt = (column: number) => Math.max(...rows.map((row) => widthOf(row[column] ?? '')));
  return rows.map((row) => row.map((cell, column) => padded(cell, widthAt(column))).join('  '));
}

export async function askTeam({ setup, codex: findCodex }: Session, team: Team): Promise<void> {
  const codex = await findCodex();
  const { answers } = team;
  let cursor: string | undefined;

  function change(member: Member): Promise<unknown> {
    const drop = async () => (member.isTicked = false);
    return askCard({
      question: 'Keep the role like this?',
      setup,
      codex,
      candidate: member,
      plan: answers,
      origin: member.incoming ? 'source' : 'new',
      specify: async () => (await team.specify(setup, codex))[team.chosen.indexOf(member)] as NewRole,
      actions: () => [{ value: ' drop', label: 'Drop this role', run: drop, isLast: true }],
    });
  }

  function add(): Promise<unknown> {
    const member = team.create({ request: {}, isTicked: true });
    return inSteps([purposeStep(setup, member), ...doubtSteps(setup, member)], async () => team.members.push(member));
  }

  await untilAccepted(async () => {
    const roles = await team.specify(setup, codex);
    const held = enforcement(setup, codex, answers.guard);
    const needsGuard = roles.some(hasLimits) || team.imports.some(({ incoming }) => incoming.isMeantReadOnly);
    const advice = held.isAdvice && needsGuard ? [`The roles' limits are ${held.text.replace(/\.?$/, '.')}`] : [];
    const [head, ...rows] = teamLines(roles);
    const choices = [
      { value: 'accept', label: roles.length > 0 ? 'Looks good' : 'Go on without a new role' },
      ...rows.map((label, at) => ({
        value: String(at),
        label,
        hint: shownReasons(roles)[at],
        heading: at === 0 ? `  ${head}  Why` : undefined,
      })),
      ...(answers.command === 'init' ? [{ value: 'add', label: 'Add a role' }] : []),
      ...(advice.length > 0 && held.isWanted ? [{ value: 'guard', label: 'Install the guard' }] : []),
    ];
    const record = (rows.length > 0 ? teamLines(roles) : ['none']).map((line) =>
      paint('dim', clip(line.trimEnd(), innerWidth())),
    );
    const chosen = await pick('Create these roles?', choices, cursor, {
      above: rows.length > 0 ? aside('Choose a role to change or drop it.') : [],
      warnings: [...advice, ...new Set(roles.flatMap(({ notices }) => notices))],
      record: (value) => (value === 'accept' ? record : undefined),
    });
    if (chosen === 'accept') return undefined;
    return async () => {
      const member = team.chosen[Number(chosen)];
      cursor = chosen;
      if (member) await change(member);
      else if (chosen === 'add') await add();
      else answers.guard = true;
      cursor = undefined;
    };
  });
}
