import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Find what Codex drops, ignores or fails on',
  options: {
    fix: { help: 'Mend what has one right answer' },
    live: { help: 'Spawn every role in the installed Codex, offline, and report what it got' },
    strict: { help: 'Exit 1 on a warning too, except for missing trust' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
