import { SEVERITIES } from '../../run/review-words.ts';
import { type FlagsOf, READING_OPTIONS, type Usage } from '../../ui/call.ts';

export const USAGE = {
  args: 'ROLE [TASK]',
  mostArgs: Number.POSITIVE_INFINITY,
  summary: 'Run a role as a sandboxed Codex process of its own',
  note: 'Piped input is added to TASK.',
  options: {
    write: { help: 'Let it write in the workspace, where Codex may. It is read-only otherwise' },
    'fail-on': {
      value: 'SEVERITY',
      choices: SEVERITIES,
      help: 'Exit 1 on a finding this bad or worse, or an unreadable reply',
    },
    timeout: { value: 'S', help: 'End it after this many seconds' },
    verbose: { help: 'Show its reasoning too' },
    ...READING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
