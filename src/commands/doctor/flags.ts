import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const DEFAULT_SECONDS = 600;

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Find what Codex drops, ignores or fails on',
  options: {
    fix: { help: 'Mend what has one right answer' },
    live: { help: 'Spawn every role in the installed Codex, offline, and report what it got' },
    checks: { help: "Try the roles' checks in Codex's sandbox. This runs the repo's code, so it asks first" },
    check: { value: 'COMMAND', repeats: true, help: 'A check to try in place of those that roles name' },
    timeout: { value: 'S', help: `End each check after this many seconds. Default: ${DEFAULT_SECONDS}` },
    strict: { help: 'Exit 1 on a warning too, except for missing trust' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
