import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';
import { BUDGET_OPTION, DRAFT_OPTION, ROLE_OPTIONS } from '../../ui/role-flags.ts';

export const USAGE = {
  args: '[NAME]',
  mostArgs: 1,
  summary: "Change a role's answers, and keep your own lines",
  note:
    'What you do not name stays. An option that repeats replaces the whole list. ' +
    'In a terminal, with no option, it shows the card.',
  options: {
    name: { value: 'NEW', help: 'Its new name' },
    ...ROLE_OPTIONS,
    budget: BUDGET_OPTION,
    guard: { help: 'Have the guard hold it to reading, and install the guard' },
    'no-guard': { help: 'Let it write' },
    'install-guard': { help: 'Install the guard, which enforces its paths, and let it write as before' },
    draft: DRAFT_OPTION,
    'no-skill': { help: "Leave the skill's roster as it is" },
    'no-agents-md': { help: 'Leave the AGENTS.md block as it is' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
