import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';
import { BUDGET_OPTION } from '../../ui/role-flags.ts';

export const USAGE = {
  args: '[NAME…]',
  mostArgs: Number.POSITIVE_INFINITY,
  summary: 'Bring models, checks and generated text up to date',
  options: {
    budget: BUDGET_OPTION,
    model: { value: 'M', help: 'The model to pin' },
    effort: { value: 'E', help: 'The reasoning effort to pin' },
    guard: { help: 'Have the guard hold the named roles to reading' },
    'no-guard': { help: 'Let the named roles write' },
    allow: { value: 'COMMAND', repeats: true, help: 'A further command that the guard lets it run' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
