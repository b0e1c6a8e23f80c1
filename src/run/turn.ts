import { startCodex } from '../codex/process.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import type { Confinement } from './confinement.ts';
import { plainError, Transcript, type TurnListener } from './events.ts';
import { lastingFailure, processFailure } from './failures.ts';
import { overrideArgs } from './overrides.ts';
import { startOptions } from './preflight.ts';

/** Codex's own limit on one message. */
const LONGEST_PROMPT = 1024 * 1024;

export interface TurnRequest extends TurnListener {
  confinement: Confinement;
  /** Further arguments of `codex exec`. */
  args: string[];
  prompt: string;
  /** What to do when the provider refuses the model. */
  modelAdvice: string;
  signal: AbortSignal;
}

export interface TurnOutcome {
  report: string;
  tokens: number;
  thread: string | undefined;
  actions: Transcript['actions'];
}

/** One confined `codex exec` in `setup.place.here`. Whatever keeps it from ending with a report is a `Failure`. */
export async function runTurn(setup: Setup, turn: TurnRequest): Promise<TurnOutcome> {
  const { confinement, prompt } = turn;
  if (prompt.length > LONGEST_PROMPT) {
    throw new Failure("The instructions and the task are over Codex's limit of 1,048,576 characters. Shorten them.");
  }
  turn.signal.throwIfAborted();
  const stop = new AbortController();

  const transcript = new Transcript(turn, setup.place.here);
  // biome-ignore lint/correctness/useYield: execa splits lines for a generator, and nothing is to be kept
  function* follow(line: unknown) {
    if (stop.signal.aborted || turn.signal.aborted) return;
    const before = transcript.error;
    transcript.read(String(line));
    const { error } = transcript;
    if (error === undefined || error === before) return;
    const failure = lastingFailure(error, confinement.model, turn.modelAdvice);
    if (failure) stop.abort(failure);
    else if (error.startsWith('Reconnecting')) transcript.tell(`! ${plainError(error)}`);
  }

  const args = [
    ...['exec', '--json', '--skip-git-repo-check'],
    ...turn.args,
    // Offline, Codex would wait for ever, and nobody may be watching.
    ...overrideArgs({ 'features.unbounded_connection_retries': false }),
    ...confinement.args,
    '-',
  ];
  const options = { ...startOptions(setup.place), input: prompt, stdout: follow };
  const ending = await startCodex(confinement.install, args, options, [turn.signal, stop.signal]);
  turn.signal.throwIfAborted();
  stop.signal.throwIfAborted();

  const { isComplete, report, error, tokens, thread, actions } = transcript;
  if (!isComplete) throw error ? new Failure(`Codex failed: ${plainError(error)}`) : processFailure(setup, ending);
  if (report === undefined) throw new Failure('Codex finished without a report.');
  return { report, tokens, thread, actions };
}
