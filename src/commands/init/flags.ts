import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';
import { BUDGET_OPTION, PART_OPTIONS, SOURCE_OPTIONS } from '../../ui/role-flags.ts';

export const USAGE = {
  args: '',
  mostArgs: 0,
  summary: 'Set up roles, the config, an AGENTS.md block and a skill',
  options: {
    roles: { value: 'LIST', help: 'Which of explorer,worker,reviewer to create, or none. Default: all' },
    role: {
      value: 'SPEC',
      repeats: true,
      prose: true,
      help: 'A further role: its purpose, or name=N,kind=K,model=M,effort=E,purpose=TEXT',
    },
    suggested: { help: 'Add the roles that this repo suggests' },
    ...SOURCE_OPTIONS,
    check: { value: 'COMMAND', repeats: true, help: 'A check to name in place of those found in the repo. Or none' },
    budget: BUDGET_OPTION,
    threads: { value: 'N', help: 'How many subagents may run at once. Default: 4' },
    'parent-model': { value: 'M', help: "The main agent's model" },
    'parent-effort': { value: 'E', help: "The main agent's effort" },
    'default-model': { value: 'M', help: 'The model of subagents that pin none' },
    'default-effort': { value: 'E', help: 'The effort of subagents that pin none' },
    protect: { value: 'PATH', repeats: true, help: 'A file, folder or glob that no subagent may change, or none' },
    unprotect: { value: 'PATH', repeats: true, help: 'Protect this path no longer' },
    language: { value: 'L', help: 'The language of replies' },
    'skill-name': { value: 'S', help: "The skill's name. Default: feature-delivery" },
    ...PART_OPTIONS,
    'no-guard': { help: 'Leave out the guard, which enforces the limits of roles' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
