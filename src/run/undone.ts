// A turn can end well, and even accept, with its job undone.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quietly } from '../errors.ts';
import type { TurnOutcome } from './turn.ts';

export interface Expected {
  /** A review or a change. Elsewhere, a failing command may be the very thing that was asked about. */
  needsActions: boolean;
  /** A review's input was piped in, and was empty. */
  isDiffEmpty: boolean;
}

const OWN_STATUS = /^\W*Status\W+(blocked|partial)\b/i;
const COMMAND_CALL = /"type":"(?:function|custom_tool)_call".*(?:exec_command|apply_patch)/;

/** `codex exec --json` leaves out a command that the sandbox or a rule denied. The thread's log has it. */
function logHasCommand(codexHome: string, thread: string | undefined): boolean {
  const folder = join(codexHome, 'sessions');
  const logs = quietly(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  const log = logs.find((name) => name.endsWith(`${thread}.jsonl`));
  return log !== undefined && COMMAND_CALL.test(readFileSync(join(folder, log), 'utf8'));
}

export function whyUndone(outcome: TurnOutcome, expected: Expected, codexHome: string): string | undefined {
  const { report, actions, thread } = outcome;
  const status = OWN_STATUS.exec(report)?.[1];
  if (status) return `The role says that its status is ${status.toLowerCase()}.`;

  if (actions.worked > 0 || !expected.needsActions) return undefined;
  if (actions.failed > 0 || logHasCommand(codexHome, thread)) return 'Every command and edit of the role failed.';
  return expected.isDiffEmpty ? 'Nothing was reviewed: stdin was empty, and no command ran.' : undefined;
}
