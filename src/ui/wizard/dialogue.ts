// What the wizard has said and asked so far, and the way back through it.

import { S_BAR, S_BAR_END, S_BAR_START, S_STEP_SUBMIT, S_WARN } from '@clack/prompts';
import { Cancelled } from '../../errors.ts';
import { inline, paint, rowsTaken, screenHeight, screenWidth, wrap } from '../layout.ts';
import { print } from '../output.ts';
import { releaseKeyboard } from './keyboard.ts';

/** Thrown by a prompt on Esc. */
export class Back extends Error {}

interface Mark {
  rows: number;
  answers: number;
}

let sofar: Mark = { rows: 0, answers: 0 };

export const mark = (): Mark => ({ ...sofar });

export const canGoBack = (): boolean => sofar.answers > 0;

/** What has scrolled off the screen cannot be erased, and stays above. */
export function erase(rows: number): void {
  if (rows > 0) process.stdout.write(`\x1b[${Math.min(rows, screenHeight())}A\r\x1b[J`);
}

export function rewind(to: Mark): void {
  erase(sofar.rows - to.rows);
  sofar = { ...to };
}

/** Prints text as it is, without the guide. */
export function write(text: string): void {
  sofar.rows += rowsTaken(text);
  print(text);
}

/** What is left of a line beside the guide. */
export const innerWidth = (): number => screenWidth() - 4;

export const guide = (line = ''): string => `${paint('gray', S_BAR)}  ${line}`.trimEnd();

export function show(lines: string[], title?: string): void {
  const head = title === undefined ? [] : wrap(title, innerWidth());
  const all = [...head, ...lines].map((line, at) =>
    at === 0 && title ? `${paint('green', S_STEP_SUBMIT)}  ${line}` : guide(line),
  );
  if (all.length > 0) write([guide(), ...all].join('\n'));
}

export function warn(notices: string[]): void {
  for (const notice of notices) {
    const [first, ...rest] = wrap(notice, innerWidth());
    write([guide(), `${paint('yellow', S_WARN)}  ${first}`, ...rest.map(guide)].join('\n'));
  }
}

/** Counts an answer, and leaves its record on the screen where it has one. */
export function answered(question: string, record: string[] | undefined): void {
  sofar.answers++;
  if (record) show(record, question);
}

export const intro = (title: string): void => write(`${paint('gray', S_BAR_START)}  ${inline(title)}`);

export function outro(line: string): void {
  releaseKeyboard();
  print(`${guide()}\n${paint('gray', S_BAR_END)}  ${line}\n`);
}

export function stop(): never {
  outro(paint('red', 'Cancelled. Nothing was written.'));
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
      if (sofar.answers > start.answers) asked.push({ at, start });
    } catch (error) {
      const previous = error instanceof Back && asked.pop();
      if (!previous) throw error;
      rewind(previous.start);
      at = previous.at - 1;
    }
  }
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
