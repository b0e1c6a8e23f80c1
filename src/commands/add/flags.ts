import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';
import { BUDGET_OPTION, DRAFT_OPTION, PART_OPTIONS, ROLE_OPTIONS, SOURCE_OPTIONS } from '../../ui/role-flags.ts';

export const USAGE = {
  args: '[NAME]',
  mostArgs: 1,
  summary: 'Add a role from its purpose, or take roles from elsewhere',
  options: {
    ...SOURCE_OPTIONS,
    ...ROLE_OPTIONS,
    budget: BUDGET_OPTION,
    guard: { help: "Install the guard, which enforces the role's limits" },
    draft: DRAFT_OPTION,
    ...PART_OPTIONS,
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
