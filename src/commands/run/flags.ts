import { type FlagsOf, READING_OPTIONS, type Usage } from '../../ui/call.ts';

export const USAGE = {
  args: 'ROLE [TASK]',
  mostArgs: Number.POSITIVE_INFINITY,
  summary: 'Run a role as a sandboxed Codex process of its own',
  note: 'Piped input is added to TASK. With a TASK, input that is silent for 3 seconds\nis left out, unless TASK ends with a lone -.',
  options: {
    write: { help: 'Let it write in the workspace. The sandbox is read-only otherwise' },
    timeout: { value: 'S', help: 'End it after this many seconds' },
    verbose: { help: 'Show its reasoning too' },
    ...READING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
