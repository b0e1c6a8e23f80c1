import * as clack from '@clack/prompts';
import { Cancelled } from '../../errors.ts';
import { lineProblem } from '../call.ts';
import { inline, screenWidth, wrap } from '../layout.ts';
import { wrappingText } from './text-prompt.ts';

/** What is left of a line beside clack's guide. */
export const innerWidth = (): number => screenWidth() - 4;

export function stop(): never {
  clack.cancel('Cancelled. Nothing was written.');
  throw new Cancelled('');
}

async function answer<Value>(prompt: Promise<Value | typeof clack.CANCEL_SYMBOL>): Promise<Value> {
  const value = await prompt;
  return clack.isCancel(value) ? stop() : (value as Value);
}

export interface Choice<Value extends string> {
  value: Value;
  label?: string;
  hint?: string;
}

/** Labels can come from a cloned repo. */
const safe = <Value extends string>(choices: Choice<Value>[]) =>
  choices.map(({ value, label, hint }) => ({
    value,
    label: inline(label ?? value),
    hint: hint && inline(hint),
  })) as clack.Option<Value>[];

export const pick = <Value extends string>(
  message: string,
  choices: Choice<Value>[],
  initialValue?: Value,
): Promise<Value> => answer(clack.select({ message: inline(message), options: safe(choices), initialValue }));

export const tick = <Value extends string>(
  message: string,
  choices: Choice<Value>[],
  initialValues: Value[] = [],
): Promise<Value[]> =>
  answer(clack.multiselect({ message: inline(message), options: safe(choices), initialValues, required: false }));

export const confirm = (message: string, initialValue: boolean): Promise<boolean> =>
  answer(clack.confirm({ message: inline(message), initialValue }));

interface TextOptions {
  /** Taken when the user types nothing. */
  fallback?: string;
  example?: string;
  isRequired?: boolean;
  problem?(text: string): string | undefined;
}

/** Gives nothing for an empty answer with no fallback. */
export async function type(
  message: string,
  { fallback, example, isRequired, problem }: TextOptions = {},
): Promise<string | undefined> {
  const validate = (typed = '') => {
    const text = typed.trim();
    if (text === '') return isRequired ? 'Type a few words, or press Ctrl-C to leave.' : undefined;
    const found = lineProblem(text) ? `It ${lineProblem(text)}.` : problem?.(text);
    return found && inline(found);
  };
  const typed = await answer(
    wrappingText({ message, placeholder: inline(fallback ?? example ?? ''), defaultValue: fallback, validate }),
  );
  return typed?.trim() || fallback;
}

export const splitList = (text: string | undefined): string[] =>
  (text ?? '')
    .split(/[,、]/)
    .map((item) => item.trim())
    .filter(Boolean);

export function show(lines: string[], title?: string): void {
  if (title) clack.log.step([title, ...lines].join('\n'));
  else if (lines.length > 0) clack.log.message(lines);
}

export function warn(notices: string[]): void {
  for (const notice of notices) clack.log.warn(wrap(notice, innerWidth()).join('\n'));
}

/** One more line below the last, with no gap. */
export const note = (line: string): void => clack.log.message(line, { spacing: 0 });

export { intro, outro } from '@clack/prompts';
