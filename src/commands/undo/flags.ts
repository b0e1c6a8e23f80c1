import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Put back the exact bytes from before the last change',
  options: WRITING_OPTIONS,
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
