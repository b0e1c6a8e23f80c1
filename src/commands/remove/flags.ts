import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const USAGE = {
  args: 'NAME…',
  mostArgs: Number.POSITIVE_INFINITY,
  summary: 'Delete roles, and the generated references to them',
  options: {
    all: { help: 'Take out everything that was generated' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
