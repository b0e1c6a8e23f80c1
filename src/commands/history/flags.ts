import { type FlagsOf, READING_OPTIONS, type Usage } from '../../ui/call.ts';

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Show which roles ran, on which model, for how many tokens',
  options: {
    since: { value: 'D', help: 'Only since a date such as 2027-01-31, or a span such as 7d or 12h' },
    ...READING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
