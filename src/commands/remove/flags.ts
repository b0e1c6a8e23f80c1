import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const USAGE = {
  args: '[NAME…]',
  mostArgs: Number.POSITIVE_INFINITY,
  summary: 'Delete roles or other parts, and our references to them',
  options: {
    guard: { help: 'Take out the guard' },
    skill: { help: 'Take out the skill' },
    'agents-md': { help: 'Take out the AGENTS.md block' },
    all: { help: 'Take out everything that was generated' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
