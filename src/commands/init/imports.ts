// The wizard's part of `--from`: puts a source's roles on offer, and asks about paths that this repo lacks.

import { isTarget } from '../../codex/setup.ts';
import { missingPaths, pickRoles } from '../../from/adopt.ts';
import { readSource, type Source } from '../../from/source.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { listed } from '../../text/words.ts';
import { paint } from '../../ui/layout.ts';
import { mark, rewind, type Step, show } from '../../ui/wizard/dialogue.ts';
import { releaseKeyboard } from '../../ui/wizard/keyboard.ts';
import { aside, pick } from '../../ui/wizard/prompts.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { problemWith } from '../../ui/wizard/setting-questions.ts';
import { splitList, type } from '../../ui/wizard/text-prompt.ts';
import { editOnArrival, pickedNames } from './answers.ts';
import type { Member, Team } from './team.ts';

/** A clone can take a while, and git may ask for a password. */
export async function openSource({ setup }: Session, typed: string): Promise<Source> {
  const start = mark();
  releaseKeyboard();
  show([paint('dim', 'Reading the source…')]);
  try {
    return await readSource(typed, setup.place);
  } finally {
    rewind(start);
  }
}

export const problemsOf = ({ problems }: Source): string[] => problems.map((problem) => `Not taken: ${problem}`);

/** Where the user `isAsking` for the source, the picked roles are ticked, or else all that are not here yet. */
export function offerImports(
  { setup }: Session,
  team: Team,
  source: Source,
  isAsking: boolean,
  edit: RoleRequest = {},
): void {
  const names = pickedNames(team.answers);
  const picked = pickRoles(source, names);
  for (const incoming of source.roles) {
    const isHere = setup.roles.some(({ name, layer }) => name === incoming.name && isTarget(setup, layer));
    if (isHere && !isAsking) continue;
    team.offer({
      incoming,
      request: editOnArrival(team.answers, edit, incoming.name),
      isTicked: isAsking && picked.includes(incoming) && (names.length > 0 || !isHere),
      group: `From ${source.label}:`,
      hint: isHere ? `a role of this name is here already. ${incoming.description}` : incoming.description,
    });
  }
}

/** Keeping the limit comes first: without it the role could reach more than its author meant. */
export function missingPathSteps({ setup }: Session, member: Member): Step[] {
  const { incoming, request } = member;
  const missing = incoming && !request.paths ? missingPaths(setup, incoming) : [];
  if (!incoming || missing.length === 0) return [];
  const choices = [
    { value: 'keep', label: 'Keep them', hint: 'they may come later' },
    { value: 'change', label: 'Give other paths' },
    { value: 'drop', label: 'Leave the role out' },
  ];
  let way: string | undefined;
  async function askWay() {
    if (!member.isTicked && way !== 'drop') return;
    const above = aside(`This repo has no ${listed(missing, 'or')}.`);
    way = await pick(`What about the paths of ${incoming?.name}?`, choices, way, { above });
    member.isTicked = way !== 'drop';
    if (way === 'keep') member.request = { ...member.request, paths: undefined };
  }
  async function askPaths() {
    if (!member.isTicked || way !== 'change') return;
    const typed = await type('Its paths here', {
      initial: (member.request.paths ?? incoming?.opened.role.paths)?.join(', '),
      problem: (text) =>
        splitList(text).length === 0
          ? 'Give a path, or type "none" for no limit.'
          : problemWith(setup, 'paths', splitList(text)),
    });
    member.request = { ...member.request, paths: typed === 'none' ? [] : splitList(typed) };
  }
  return [askWay, askPaths];
}
