import type { Flags, OptionName } from './options.ts';

export interface Call {
  /** Nothing for the bare wizard. */
  command: CommandName | undefined;
  args: string[];
  flags: Flags;
}

export interface Command {
  args: string;
  mostArgs: number;
  summary: string;
  /** A further paragraph for its own help. */
  note?: string;
  options: readonly OptionName[];
  /** Each command is a chunk of its own, so that a run loads no other. `run` gives the exit code. */
  load(): Promise<{ run(call: Call): Promise<number> }>;
}

const READING = ['cwd', 'global', 'json'] as const;
const WRITING = ['yes', 'dry-run', 'force', ...READING] as const;
const ANY = Number.POSITIVE_INFINITY;

export type CommandName = 'init' | 'add' | 'list' | 'doctor' | 'update' | 'remove' | 'undo' | 'run' | 'history';

// biome-ignore format: a table
export const COMMANDS: Record<CommandName, Command> = {
  init: {
    args: '', mostArgs: 0, summary: 'Set up roles, the config, an AGENTS.md block and a skill',
    options: [
      'roles', 'role', 'budget', 'threads', 'parent-model', 'parent-effort', 'default-model', 'default-effort',
      'protect', 'language', 'skill-name', 'no-skill', 'no-agents-md', 'no-guard', ...WRITING,
    ],
    load: () => import('./commands/init.ts'),
  },
  add: {
    args: '[NAME]', mostArgs: 1, summary: 'Add one role, from its purpose',
    options: [
      'purpose', 'kind', 'focus', 'budget', 'model', 'effort', 'verbosity', 'summary', 'personality', 'nickname',
      'disable', 'disable-skill', 'allow', 'language', 'draft', 'no-skill', 'no-agents-md', ...WRITING,
    ],
    load: () => import('./commands/add.ts'),
  },
  list: {
    args: '', mostArgs: 0, summary: 'Show the roles that Codex loads here, and their models',
    options: READING,
    load: () => import('./commands/list.ts'),
  },
  doctor: {
    args: '', mostArgs: 0, summary: 'Find what Codex drops, ignores or fails on',
    options: ['fix', 'live', 'strict', ...WRITING],
    load: () => import('./commands/doctor.ts'),
  },
  update: {
    args: '[NAME…]', mostArgs: ANY, summary: 'Move roles to current models, or to another budget',
    options: ['budget', 'model', 'effort', 'guard', 'no-guard', 'allow', ...WRITING],
    load: () => import('./commands/update.ts'),
  },
  remove: {
    args: 'NAME…', mostArgs: ANY, summary: 'Delete roles, and the generated references to them',
    options: ['all', ...WRITING],
    load: () => import('./commands/remove.ts'),
  },
  undo: {
    args: '', mostArgs: 0, summary: 'Put back the exact bytes from before the last change',
    options: WRITING,
    load: () => import('./commands/undo.ts'),
  },
  run: {
    args: 'ROLE [TASK]', mostArgs: ANY, summary: 'Run a role as a sandboxed Codex process of its own',
    note: 'Piped input is added to TASK. With a TASK, input that is silent for 3 seconds\nis left out, unless TASK ends with a lone -.',
    options: ['write', 'timeout', 'verbose', ...READING],
    load: () => import('./commands/run.ts'),
  },
  history: {
    args: '', mostArgs: 0, summary: 'Show which roles ran, on which model, for how many tokens',
    options: ['since', ...READING],
    load: () => import('./commands/history.ts'),
  },
};
