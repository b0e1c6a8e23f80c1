import { type FlagsOf, READING_OPTIONS, type Usage } from '../../ui/call.ts';

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Show the roles that Codex loads here, and their models',
  options: READING_OPTIONS,
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
