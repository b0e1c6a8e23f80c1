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
import { findObstacle, findUnmetNeed, type Obstacle } from './symptoms.ts';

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
const OUTSIDE = 'Run it yourself, outside the sandbox, and give the roles a narrower check.';
const INSTALL = 'Install the tool or the dependencies that it lacks. A subagent cannot: it has no network.';

const BLOCKS: Record<Exclude<Obstacle, 'missing'>, { cause: string; remedy: string; needsToListen?: boolean }> = {
  gradle: {
    cause: 'Gradle must write in its home and listen on a port',
    remedy: `${OUTSIDE} A writable ~/.gradle would let a subagent change what you later run.`,
  },
  unixSocket: {
    cause: 'It uses a Unix socket',
    remedy: `For \`tsx\`, use \`node --import tsx\`, which needs none. Otherwise: ${OUTSIDE}`,
  },
  listen: { cause: 'It may not listen or use a socket', remedy: OUTSIDE, needsToListen: true },
  socket: { cause: 'It may not open a socket, even to listen', remedy: OUTSIDE, needsToListen: true },
  network: {
    cause: 'It needs the network, or a server on this machine',
    remedy: `If it downloads something, run it once in your terminal first. Otherwise: ${OUTSIDE}`,
  },
  write: {
    cause: 'It writes where the sandbox does not let it',
    remedy: 'Point that path into the temporary folder, or into a folder of the project that git ignores.',
  },
  denied: {
    cause: 'The sandbox refuses it something, most often a socket',
    remedy: OUTSIDE,
    needsToListen: true,
  },
  banned: { cause: 'Your permission profile may ban a file that it reads', remedy: OUTSIDE },
};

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
  if (found?.obstacle === 'missing' || attempt.exitCode === COMMAND_NOT_FOUND) {
    return { result: 'missing', cause: found?.line ?? 'A program or its folder is not there.', remedy: INSTALL };
  }

  const unmet = sandbox.isReadOnly ? undefined : unmetNeed(evidence);
  if (unmet || !found) return unmet;

  const block = BLOCKS[found.obstacle];
  const verdict: Verdict = { result: 'blocked', cause: `${block.cause}: ${found.line}`, remedy: block.remedy };
  if (sandbox.isReadOnly && found.obstacle === 'write') {
    return { ...verdict, remedy: 'Your config makes Codex read-only here, so no worker can write either.' };
  }
  if (!block.needsToListen || sandbox.listens || sandbox.isReadOnly) return verdict;
  return { ...verdict, remedy: `${block.remedy} ${listeningRemedy(setup, sandbox)}`, needsToListen: true };
}

function rewriting({ setup, changes }: Evidence): Verdict {
  const names = someOf(changes.map(({ path }) => showPath(path, setup.place.target)));
  if (changes.some(({ before }) => before)) {
    const remedy = 'Give the roles a form of it that only checks, such as one with `--check` or without `--fix`.';
    return { result: 'rewrites', cause: `It changed ${names}.`, remedy };
  }
  const remedy = 'Have git ignore what it generates, or commit that.';
  return { result: 'rewrites', cause: `It created ${names}.`, remedy };
}

export function judge(evidence: Evidence): Verdict {
  const { attempt, changes, seconds } = evidence;
  if (attempt.isTimedOut) {
    const remedy = 'Give a longer --timeout. If it watches or waits for input, give the roles a form of it that ends.';
    return { result: 'timeout', cause: `It had not ended after ${seconds} s.`, remedy };
  }

  // A fixer may fail because it has fixed something. What a failing check only leaves behind is no cause.
  const hasPassed = attempt.exitCode === 0;
  if (changes.some(({ before }) => before || hasPassed)) return rewriting(evidence);
  if (hasPassed) return { result: 'passed' };

  const ending = attempt.exitCode === undefined ? 'was killed' : `ended with exit code ${attempt.exitCode}`;
  const remedy = 'Run it in your terminal. If it passes there, the sandbox is the cause.';
  return hindered(evidence) ?? { result: 'failed', cause: `It ${ending}.`, remedy };
}
