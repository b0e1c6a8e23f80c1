// What the wizard has said and asked so far, and the way back through it.

import { S_BAR, S_BAR_END, S_BAR_START, S_STEP_SUBMIT, S_WARN } from '@clack/prompts';
import { Cancelled } from '../../errors.ts';
import { broken, inline, paint, rowsTaken, screenHeight, screenWidth, wrap } from '../layout.ts';
import { print } from '../output.ts';
import { releaseKeyboard } from './keyboard.ts';

/** Thrown by a prompt on Esc. */
export class Back extends Error {}

/** How many texts had been written, and how many answers given. */
interface Mark {
  texts: number;
  answers: number;
}

/** Kept whole, since the rows that a text fills change with the window's width. */
const written: string[] = [];
let answers = 0;
let farewell = 'Cancelled. Nothing was written.';

export const mark = (): Mark => ({ texts: written.length, answers });

export const canGoBack = (): boolean => answers > 0;

/** What has scrolled off the screen cannot be erased, and stays above. */
export function erase(rows: number): void {
  if (rows > 0) process.stdout.write(`\x1b[${Math.min(rows, screenHeight())}A\r\x1b[J`);
}

export function rewind(to: Mark): void {
  const texts = written.splice(to.texts);
  if (texts.length > 0) erase(rowsTaken(texts.join('\n')));
  answers = to.answers;
}

/** Prints text as it is, without the guide. */
export function write(text: string): void {
  written.push(text);
  print(text);
}

const GUIDE_WIDTH = 4;
/** On a screen with less room than this, the terminal breaks our lines. */
const NARROWEST = 11;

/** What is left of a line beside the guide. */
export const innerWidth = (): number => Math.max(screenWidth() - GUIDE_WIDTH, NARROWEST);

export const guide = (line = ''): string => `${paint('gray', S_BAR)}  ${line}`.trimEnd();

export function show(lines: string[], title?: string): void {
  const head = title === undefined ? [] : wrap(title, innerWidth());
  const body = lines.flatMap((line) => broken(line, innerWidth()));
  const all = [...head, ...body].map((line, at) =>
    at === 0 && title ? `${paint('green', S_STEP_SUBMIT)}  ${line}` : guide(line),
  );
  if (all.length > 0) write([guide(), ...all].join('\n'));
}

/** The warnings that have stood whole under a question, and need not be said again. */
export const seenWarnings = new Set<string>();

export function warn(notices: string[]): void {
  for (const notice of notices.filter((own) => !seenWarnings.has(own))) {
    const [first, ...rest] = wrap(notice, innerWidth());
    write([guide(), `${paint('yellow', S_WARN)}  ${first}`, ...rest.map(guide)].join('\n'));
  }
}

/** Counts an answer, and leaves its record on the screen where it has one. */
export function answered(question: string, record: string[] | undefined): void {
  answers++;
  if (record) show(record, question);
}

export const intro = (title: string): void => write(`${paint('gray', S_BAR_START)}  ${inline(title)}`);

/** Opens a dialogue after work that Esc cannot go back over. `onCancel` is what Ctrl-C says from now on. */
export function startAfresh(title: string, onCancel: string): void {
  answers = 0;
  farewell = onCancel;
  intro(title);
}

export function outro(line: string): void {
  releaseKeyboard();
  print(`${guide()}\n${paint('gray', S_BAR_END)}  ${line}\n`);
}

export function stop(): never {
  outro(paint('red', farewell));
  throw new Cancelled('');
}

/** Asks one question or none. It keeps its answer outside, and starts from that when it is run again. */
export type Step = () => Promise<unknown>;

/** Runs the steps in order. Esc returns to the last one that asked something, or from the first to the caller. */
export async function inSteps<Result>(steps: Step[], last: () => Promise<Result>): Promise<Result> {
  const asked: { at: number; start: Mark }[] = [];
  for (let at = 0; ; at++) {
    const [step, start] = [steps[at], mark()];
    try {
      if (!step) return await last();
      await step();
      if (answers > start.answers) asked.push({ at, start });
    } catch (error) {
      const previous = error instanceof Back && asked.pop();
      if (!previous) throw error;
      rewind(previous.start);
      at = previous.at - 1;
    }
  }
}

/** Asks one question, and goes on with its answer. Esc from there asks again, starting from that answer. */
export function askThen<Answer, Result>(
  ask: (previous?: Answer) => Promise<Answer>,
  next: (answer: Answer) => Promise<Result>,
): Promise<Result> {
  let answer: Answer;
  return inSteps([async () => (answer = await ask(answer))], () => next(answer));
}

/**
 * A screen that is drawn again after each change. `choose` asks what to do, and gives the questions for that, or
 * nothing to go on. Esc in those questions returns to the screen.
 */
export async function untilAccepted(choose: () => Promise<Step | undefined>): Promise<void> {
  for (const start = mark(); ; rewind(start)) {
    const change = await choose();
    if (!change) return;
    await change().catch((error: unknown) => {
      if (!(error instanceof Back)) throw error;
    });
  }
}
