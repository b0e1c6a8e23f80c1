// Tries checks in Codex's own sandbox, with no model.

import type { Install } from '../codex/install.ts';
import { untilStopped } from '../codex/process.ts';
import type { Setup } from '../codex/setup.ts';
import type { Change } from '../disk/draft.ts';
import { shorten } from '../text/words.ts';
import { attemptCheck } from './attempt.ts';
import { startRecording } from './record.ts';
import { openSandbox, type TrialSandbox } from './sandbox.ts';
import type { TrialCheck } from './script.ts';
import { judge, type Verdict } from './verdict.ts';

const LAST_LINES = 12;
const LONGEST_LINE = 300;

export interface Tried extends Verdict, Pick<TrialCheck, 'command' | 'folder'> {
  /** The last lines. */
  output: string[];
  /** The files that it changed, created or deleted. */
  changed: string[];
}

export interface TrialObserver {
  /** Copying a large project takes a while. */
  onRecording(): void;
  onStart(check: TrialCheck): void;
  onSecond(): void;
  onEnd(tried: Tried): void;
  /** What `undo` can take back. It is told even when the trial is cut short. */
  onChanges(changes: Change[]): void;
}

function lastLines(output: string): string[] {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim());
  return lines.slice(-LAST_LINES).map((line) => shorten(line.trimEnd(), LONGEST_LINE));
}

export function tryChecks(
  setup: Setup,
  install: Install,
  checks: TrialCheck[],
  { seconds, ...observer }: TrialObserver & { seconds: number },
): Promise<{ tried: Tried[]; sandbox: TrialSandbox }> {
  return untilStopped(undefined, async (signal) => {
    const sandbox = await openSandbox(setup, install, signal);
    observer.onRecording();
    const recording = await startRecording(setup.place, signal);

    const tried: Tried[] = [];
    try {
      for (const check of checks) {
        observer.onStart(check);
        const attempt = await attemptCheck(sandbox, check, { seconds, signal, onSecond: observer.onSecond });
        const changes = recording.look();

        const verdict = judge({ setup, sandbox, check, attempt, changes, seconds });
        const { command, folder } = check;
        const changed = changes.map(({ path }) => path);
        const outcome = { command, folder, ...verdict, output: lastLines(attempt.output), changed };
        tried.push(outcome);
        observer.onEnd(outcome);
      }
    } finally {
      observer.onChanges(recording.finish());
    }
    return { tried, sandbox };
  });
}
