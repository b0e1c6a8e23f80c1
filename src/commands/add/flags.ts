import { BUDGETS } from '../../recommend/policy.ts';
import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';
import { ROLE_OPTIONS, SOURCE_OPTIONS } from '../../ui/role-flags.ts';

export const USAGE = {
  args: '[NAME]',
  mostArgs: 1,
  summary: 'Add a role from its purpose, or take roles from elsewhere',
  options: {
    ...SOURCE_OPTIONS,
    ...ROLE_OPTIONS,
    budget: { value: 'B', choices: BUDGETS, help: 'Which models to pin' },
    guard: { help: "Install the guard, which enforces the role's limits" },
    draft: { help: 'Let your Codex read the repo and draft the text. Spends tokens' },
    'no-skill': { help: 'Leave out the skill' },
    'no-agents-md': { help: 'Leave out the AGENTS.md block' },
    'no-pointer': { help: 'Do not send the readers of a new AGENTS.md to CLAUDE.md' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
