import type { Answers } from '../../roles/answers.ts';
import type { Call } from '../../ui/call.ts';
import { flagsFrom, requestFrom, sourceFrom } from '../../ui/role-flags.ts';
import type { Flags } from './flags.ts';

export const answersFrom = ({ args, flags }: Call<Flags>): Answers => ({
  command: 'add',
  roles: flags.from === undefined ? [{ ...requestFrom(flags), name: args[0] }] : [],
  ...sourceFrom(flags, args),
  budget: flags.budget,
  agentsMd: !flags['no-agents-md'],
  pointsToHidden: !flags['no-pointer'],
  skill: !flags['no-skill'],
  guard: flags.guard ?? false,
});

/** The inverse of `answersFrom`. */
export function callFrom({
  roles: [role = {}],
  budget,
  agentsMd,
  pointsToHidden,
  skill,
  guard,
  from,
  picks,
}: Answers): Call<Flags> {
  const parts = { guard, 'no-agents-md': !agentsMd, 'no-pointer': pointsToHidden === false, 'no-skill': !skill };
  return {
    command: 'add',
    args: role.name === undefined ? [] : [role.name],
    flags: { from, pick: picks, ...flagsFrom(role), draft: role.drafted !== undefined, budget, ...parts },
  };
}
