// From how a check ended to what the user is told.

import type { Setup } from '../codex/setup.ts';
import type { Change } from '../disk/draft.ts';
import { shSetting } from '../repo/sandbox-needs.ts';
import { command } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import type { Attempt } from './attempt.ts';
import { listeningRemedy } from './listening.ts';
import type { TrialSandbox } from './sandbox.ts';
import type { TrialCheck } from './script.ts';
import { findObstacle, findUnmetNeed, MISSING, OUTSIDE, WRITES_OUTSIDE } from './symptoms.ts';

export interface Verdict {
  result: 'passed' | 'failed' | 'blocked' | 'rewrites' | 'missing' | 'timeout';
  cause?: string;
  remedy?: string;
  /** Whether it may pass once commands can listen. */
  needsToListen?: boolean;
}

export interface Evidence {
  setup: Setup;
  sandbox: TrialSandbox;
  check: TrialCheck;
  attempt: Attempt;
  changes: Change[];
  seconds: number;
}

const COMMAND_NOT_FOUND = 127;
const ONLY_CHECK =
  'Give the roles a form of it that only checks, such as with `--check`, or have git ignore its output.';

function unmetNeed({ check, attempt }: Evidence): Verdict | undefined {
  const need = findUnmetNeed(attempt.output);
  if (!need || check.needs.includes(need)) return undefined;

  const how = `${command('update')} tells the roles whose checks need it.`;
  return {
    result: 'blocked',
    cause: `In the sandbox it needs ${need.variable}, and the roles are not told to set that.`,
    remedy: `Set \`${shSetting(need)}\` for it, which opens nothing. ${how}`,
  };
}

/** Where the output or the exit code shows that the check could not do its job. */
function hindered(evidence: Evidence): Verdict | undefined {
  const { setup, sandbox, attempt } = evidence;
  const found = findObstacle(`${attempt.output}\n${attempt.lostOutput}`, sandbox.bansReading);
  if (found?.obstacle === MISSING || attempt.exitCode === COMMAND_NOT_FOUND) {
    return { result: 'missing', cause: found?.line ?? MISSING.cause, remedy: MISSING.remedy };
  }

  const unmet = sandbox.isReadOnly ? undefined : unmetNeed(evidence);
  if (unmet || !found) return unmet;

  const { cause, remedy = OUTSIDE, needsToListen } = found.obstacle;
  const verdict: Verdict = { result: 'blocked', cause: `${cause}: ${found.line}`, remedy };
  if (sandbox.isReadOnly && found.obstacle === WRITES_OUTSIDE) {
    return { ...verdict, remedy: 'Your config makes Codex read-only here, so no worker can write either.' };
  }
  if (!needsToListen || sandbox.listens || sandbox.isReadOnly) return verdict;
  return { ...verdict, remedy: `${remedy} ${listeningRemedy(setup, sandbox)}`, needsToListen };
}

export function judge(evidence: Evidence): Verdict {
  const { setup, attempt, changes, seconds } = evidence;
  if (attempt.isTimedOut) {
    const remedy = 'Give a longer --timeout. If it watches or waits for input, give the roles a form of it that ends.';
    return { result: 'timeout', cause: `It had not ended after ${seconds} s.`, remedy };
  }

  // A fixer may fail because it has fixed something. A new file, such as a coverage report, overwrites nobody's work.
  const names = someOf(changes.map(({ path }) => showPath(path, setup.place.target)));
  if (changes.some(({ before }) => before))
    return { result: 'rewrites', cause: `It changed ${names}.`, remedy: ONLY_CHECK };
  if (attempt.exitCode === 0) return { result: 'passed' };

  const ending = attempt.exitCode === undefined ? 'was killed' : `ended with exit code ${attempt.exitCode}`;
  const remedy = 'Run it in your terminal. If it passes there, the sandbox is the cause.';
  return hindered(evidence) ?? { result: 'failed', cause: `It ${ending}.`, remedy };
}
