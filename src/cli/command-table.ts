import { USAGE as add } from '../commands/add/flags.ts';
import { USAGE as doctor } from '../commands/doctor/flags.ts';
import { USAGE as edit } from '../commands/edit/flags.ts';
import { USAGE as history } from '../commands/history/flags.ts';
import { USAGE as init } from '../commands/init/flags.ts';
import { USAGE as list } from '../commands/list/flags.ts';
import { USAGE as remove } from '../commands/remove/flags.ts';
import { USAGE as run } from '../commands/run/flags.ts';
import { USAGE as undo } from '../commands/undo/flags.ts';
import { USAGE as update } from '../commands/update/flags.ts';
import type { Call, Usage } from '../ui/call.ts';

export interface Subcommand extends Usage {
  /** A run loads only its own command's code. `run` gives the exit code. */
  load(): Promise<{ run(call: Call<object>): Promise<number> }>;
}

export const COMMANDS: Record<string, Subcommand> = {
  init: { ...init, load: () => import('../commands/init/index.ts') },
  add: { ...add, load: () => import('../commands/add/index.ts') },
  edit: { ...edit, load: () => import('../commands/edit/index.ts') },
  list: { ...list, load: () => import('../commands/list/index.ts') },
  doctor: { ...doctor, load: () => import('../commands/doctor/index.ts') },
  update: { ...update, load: () => import('../commands/update/index.ts') },
  remove: { ...remove, load: () => import('../commands/remove/index.ts') },
  undo: { ...undo, load: () => import('../commands/undo/index.ts') },
  run: { ...run, load: () => import('../commands/run/index.ts') },
  history: { ...history, load: () => import('../commands/history/index.ts') },
};

/** What runs where no command is named. It takes the options of `init`. */
export const WIZARD: Subcommand = { ...init, load: () => import('../commands/start/index.ts') };
