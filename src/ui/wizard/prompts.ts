import { PassThrough } from 'node:stream';
import { MultiSelectPrompt, type Prompt, SelectPrompt } from '@clack/core';
import {
  S_BAR,
  S_BAR_END,
  S_CHECKBOX_INACTIVE,
  S_CHECKBOX_SELECTED,
  S_RADIO_ACTIVE,
  S_RADIO_INACTIVE,
  S_STEP_ACTIVE,
} from '@clack/prompts';
import { clip, inline, padded, paint, rowsTaken, screenHeight, widthOf, wrap } from '../layout.ts';
import { answered, Back, canGoBack, erase, guide, innerWidth, seenWarnings, stop } from './dialogue.ts';
import { ESCAPE, INTERRUPT, listen } from './keyboard.ts';

export interface Choice<Value extends string = string> {
  value: Value;
  label?: string;
  /** Stands in a column beside the labels. The items of a list get a line each, and are cut rather than wrapped. */
  hint?: string | string[];
  /** A line above it. */
  heading?: string;
}

/** The rows that a prompt's body may take. A frame taller than the screen could not be drawn again. */
export const bodyHeight = (question: string): number =>
  Math.max(1, screenHeight() - 3 - wrap(question, innerWidth()).length);

export function frame(question: string, body: string[], keys: string[]): string {
  const bar = paint('cyan', S_BAR);
  const [first, ...rest] = wrap(question, innerWidth());
  const help = [...keys, ...(canGoBack() ? ['Esc back'] : []), 'Ctrl-C leave'].join(' · ');
  return [
    guide(),
    `${paint('cyan', S_STEP_ACTIVE)}  ${first}`,
    ...[...rest, ...body].map((line) => `${bar}  ${line}`.trimEnd()),
    `${paint('cyan', S_BAR_END)}  ${paint('dim', clip(help, innerWidth()))}`,
  ].join('\n');
}

/** Ctrl-D and Ctrl-Z, on which Node's line editor would close or stop with the terminal raw. */
const IGNORED_KEYS = ['\x04', '\x1a'];

export interface Wiring {
  input: PassThrough;
  render(): string;
}

/** Runs a clack prompt on our keyboard, and then takes it off the screen. Without `insert` it ignores pastes. */
export async function converse<Own extends Pick<Prompt<never>, 'state'> & { prompt(): Promise<unknown> }>(
  create: (wiring: Wiring) => Own,
  draw: (prompt: Own) => string,
  insert?: (prompt: Own, text: string) => void,
): Promise<Own> {
  // A terminal that tells no size, as under `docker -t` or `expect`, would have clack wrap after each character.
  process.stdout.columns ||= 80;
  process.stdout.rows ||= screenHeight();
  const input = new PassThrough();
  let drawn = '';
  const isOpen = () => prompt.state !== 'submit' && prompt.state !== 'cancel';
  const render = () => {
    if (isOpen()) drawn = draw(prompt);
    return drawn;
  };
  const prompt = create({ input, render });
  const closed = prompt.prompt();
  let isBack = false;
  listen((event, endsText) => {
    if ('text' in event) insert?.(prompt, event.text);
    else if (event.key === ESCAPE) isBack = canGoBack();
    else if (!IGNORED_KEYS.includes(event.key) && (insert || !endsText)) input.emit('data', event.key);
    if (isBack) input.emit('data', INTERRUPT);
    return isOpen();
  });
  await closed;
  erase(rowsTaken(drawn));
  if (isBack) throw new Back();
  return prompt.state === 'cancel' ? stop() : prompt;
}

const NARROWEST_HINT = 18;
const MOST_HINT_LINES = 4;

const labelOf = ({ label, value }: Choice): string => inline(label ?? value);

function atMost(lines: string[], most: number, width: number): string[] {
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), clip(`${lines[most - 1]} …`, width)];
}

/** The part of a list that is around the cursor's row, with a count of what is hidden. */
function windowed(items: string[][], cursor: number, height: number): string[] {
  if (items.flat().length <= height) return items.flat();
  let [from, to] = [Math.max(cursor, 0), Math.max(cursor, 0) + 1];
  const fits = (start: number, end: number) =>
    start >= 0 && end <= items.length && items.slice(start, end).flat().length <= height - 2;
  while (fits(from - 1, to) || fits(from, to + 1)) {
    if (fits(from, to + 1)) to++;
    if (fits(from - 1, to)) from--;
  }
  const more = (arrow: string, amount: number) => (amount > 0 ? paint('dim', `  ${arrow} ${amount} more`) : '');
  return [more('↑', from), ...items.slice(from, to).flat(), more('↓', items.length - to)];
}

const hintLines = (hint: string | string[], width: number): string[] =>
  typeof hint === 'string' ? wrap(hint, width) : hint.map((item) => clip(inline(item), width));

/** A radio button, or a box where `ticked` is given. */
function markerOf({ value }: Choice, isActive: boolean, ticked?: string[]): string {
  if (!ticked) return isActive ? paint('green', S_RADIO_ACTIVE) : paint('dim', S_RADIO_INACTIVE);

  // Without colour, nothing else would show the cursor among boxes.
  const pointer = isActive ? paint('cyan', '> ') : '  ';
  return pointer + (ticked.includes(value) ? paint('green', S_CHECKBOX_SELECTED) : paint('dim', S_CHECKBOX_INACTIVE));
}

/** Labels and hints wrap where the whole list then fits. Otherwise each is cut to its row, except under the cursor. */
export function listLines(choices: Choice[], cursor: number, height: number, ticked?: string[]): string[] {
  const indent = ' '.repeat(ticked ? 4 : 2);
  const width = innerWidth() - indent.length;
  const widest = Math.max(0, ...choices.filter(({ hint }) => hint).map((choice) => widthOf(labelOf(choice))));
  const column = width - widest - 2 >= NARROWEST_HINT ? widest + 2 : 0;
  const room = width - column;

  function linesOf(choice: Choice, isActive: boolean, mostLines: number): string[] {
    const labels = atMost(wrap(labelOf(choice), width), mostLines, width);
    // A hint that is cut to a word or two says nothing.
    const hint = isActive || room >= NARROWEST_HINT ? choice.hint : undefined;
    const hints = hint ? atMost(hintLines(hint, room), mostLines, room) : [];

    const [label = '', ...restOfLabel] = labels.map((line) => (isActive ? paint('cyan', line) : line));
    const below = hints.map((line) => (isActive ? line : paint('dim', line)));
    const beside = column > 0 ? below.shift() : undefined;
    return [
      ...(choice.heading === undefined ? [] : [paint('dim', clip(inline(choice.heading), innerWidth()))]),
      `${markerOf(choice, isActive, ticked)} ${beside ? padded(label, column) + beside : label}`,
      ...restOfLabel.map((line) => indent + line),
      ...below.map((line) => indent + ' '.repeat(column) + line),
    ];
  }

  const whole = choices.flatMap((choice, at) => linesOf(choice, at === cursor, MOST_HINT_LINES));
  if (whole.length <= height) return whole;

  const cut = choices.map((choice, at) => linesOf(choice, at === cursor, at === cursor ? MOST_HINT_LINES : 1));
  return windowed(cut, cursor, height).slice(0, Math.max(height, 2));
}

interface ListOptions {
  /** Lines that stand above the choices. */
  above?: string[];
  warnings?: string[];
}

const FEWEST_LIST_ROWS = 7;

/** Warnings and the lines above give way where the list would have too little room. */
function listBody(question: string, { above = [], warnings = [] }: ListOptions, list: (height: number) => string[]) {
  const height = bodyHeight(question);
  const spare = Math.max(0, height - Math.min(list(Number.POSITIVE_INFINITY).length, FEWEST_LIST_ROWS));
  const warned = warnings.flatMap((warning) => wrap(warning, innerWidth(), '! '));
  if (warned.length <= spare) for (const warning of warnings) seenWarnings.add(warning);

  const below = warned.slice(0, spare).map((line) => paint('yellow', line));
  const top = above.slice(0, spare - below.length);
  if (top.length > 0 && top.length < above.length) top.splice(-1, 1, paint('dim', '…'));
  return [...top, ...list(height - top.length - below.length), ...below];
}

export const recordOf = (answer: string): string[] =>
  atMost(wrap(answer, innerWidth()), MOST_HINT_LINES, innerWidth()).map((line) => paint('dim', line));

interface PickOptions<Value> extends ListOptions {
  /** What stays on the screen, in place of the label. With nothing, the question goes too. */
  record?(value: Value): string[] | undefined;
  /** Letters that answer at once. */
  shortcuts?: Record<string, Value>;
}

export async function pick<Value extends string>(
  question: string,
  choices: Choice<Value>[],
  initialValue?: Value,
  options: PickOptions<Value> = {},
): Promise<Value> {
  const create = (wiring: Wiring) => {
    const prompt = new SelectPrompt({ ...wiring, options: choices, initialValue });
    prompt.on('key', (letter) => {
      const value = options.shortcuts?.[letter ?? ''];
      if (value !== undefined) Object.assign(prompt, { value, state: 'submit' });
    });
    return prompt;
  };
  const draw = ({ cursor }: SelectPrompt<Choice<Value>>) => {
    const body = listBody(question, options, (height) => listLines(choices, cursor, height));
    return frame(question, body, ['↑↓ move', 'Enter choose']);
  };
  const value = (await converse(create, draw)).value as Value;
  const chosen = choices.find((choice) => choice.value === value) ?? { value };
  answered(question, options.record ? options.record(value) : recordOf(labelOf(chosen)));
  return value;
}

/** Gives the ticked values in the order of the choices. */
export async function tick<Value extends string>(
  question: string,
  choices: Choice<Value>[],
  initialValues: Value[] = [],
  options: ListOptions = {},
): Promise<Value[]> {
  const { value: ticked = [] } = await converse(
    (wiring) => new MultiSelectPrompt({ ...wiring, options: choices, initialValues }),
    ({ cursor, value = [] }) => {
      const body = listBody(question, options, (height) => listLines(choices, cursor, height, value));
      return frame(question, body, ['↑↓ move', 'Space tick', 'Enter go on']);
    },
  );
  const chosen = choices.filter(({ value }) => ticked.includes(value));
  answered(question, recordOf(chosen.map(labelOf).join(', ') || 'none'));
  return chosen.map(({ value }) => value);
}

export async function confirm(question: string, initial: boolean, options: ListOptions = {}): Promise<boolean> {
  const choices = [{ value: 'Yes' }, { value: 'No' }];
  return (
    (await pick(question, choices, initial ? 'Yes' : 'No', { ...options, shortcuts: { y: 'Yes', n: 'No' } })) === 'Yes'
  );
}

/** Dim lines that explain a question, for `above`. */
export const aside = (text: string): string[] => wrap(text, innerWidth()).map((line) => paint('dim', line));
