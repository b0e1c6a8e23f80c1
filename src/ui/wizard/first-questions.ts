import { isTarget, type Setup } from '../../codex/setup.ts';
import { KINDS, type Kind } from '../../recommend/kinds.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { tick, type } from './prompts.ts';

export const KIND_HINTS: Record<Kind, string> = {
  explorer: 'reads and reports; does not edit',
  worker: 'edits the files that it is given',
  reviewer: 'judges a change; does not edit',
};

const EXAMPLE = 'for example: find out why the build fails';

export const askPurpose = async (): Promise<string> =>
  (await type('What is this role for?', { example: EXAMPLE, isRequired: true })) ?? '';

export async function askTeam(setup: Setup): Promise<RoleRequest[]> {
  const offered = KINDS.filter(
    (kind) => !setup.roles.some(({ name, layer }) => name === kind && isTarget(setup, layer)),
  );
  const choices = offered.map((kind) => ({ value: kind, hint: KIND_HINTS[kind] }));
  const own = { value: 'own', label: 'a role of your own', hint: 'you say what it is for' } as const;
  const chosen = await tick<Kind | 'own'>('Which roles do you want?', [...choices, own], offered);
  const team: RoleRequest[] = offered.filter((kind) => chosen.includes(kind)).map((name) => ({ name }));
  let purpose = chosen.includes('own') ? await askPurpose() : undefined;
  while (purpose !== undefined) {
    team.push({ purpose });
    purpose = await type('What is the next role for?', { example: 'Enter if there is no other' });
  }
  return team;
}
