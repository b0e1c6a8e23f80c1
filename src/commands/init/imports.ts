// The wizard's part of `--from`: puts a source's roles on offer.

import { isTarget } from '../../codex/setup.ts';
import { pickRoles } from '../../from/adopt.ts';
import { readSource, type Source } from '../../from/source.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { paint } from '../../ui/layout.ts';
import { mark, rewind, show } from '../../ui/wizard/dialogue.ts';
import { releaseKeyboard } from '../../ui/wizard/keyboard.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { editOnArrival, pickedNames } from './answers.ts';
import type { Team } from './team.ts';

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
