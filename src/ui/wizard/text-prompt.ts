import { TextPrompt } from '@clack/core';
import wrapAnsi from 'wrap-ansi';
import { printable } from '../../text/encode.ts';
import { count } from '../../text/words.ts';
import { lineProblem } from '../call.ts';
import { clip, inline, paint, wrap } from '../layout.ts';
import { answered, askThen, innerWidth } from './dialogue.ts';
import { bodyHeight, type Choice, converse, frame, listLines, recordOf, tick, type Wiring } from './prompts.ts';

// Node's line editor holds one line, so line breaks and tabs are kept in it as characters that no text has.
const [BREAK, TAB, CURSOR] = ['\ufdd0', '\ufdd1', '\ufdd2'];
const toLine = (text: string): string => text.replaceAll('\n', BREAK).replaceAll('\t', TAB);
const fromLine = (line: string): string => line.replaceAll(BREAK, '\n').replaceAll(TAB, '\t');

const MOST_LINES = 10;

class Editor extends TextPrompt {
  /** The highlighted one of the offers, or -1. */
  offerAt = -1;

  /** All at once: key by key, each character of a paste would draw the screen again. */
  insert(text: string): void {
    this._setUserInput(toLine(text), true);
    // Clack reads the line back, and draws, on a key.
    this.input.emit('keypress', undefined, {});
  }
}

/** The lines around the cursor. Only those are wrapped, so that a long text costs no more than a short one. */
function textLines({ userInput, cursor }: Editor, height: number): string[] {
  const width = innerWidth();
  const reach = width * height;
  const [from, to] = [Math.max(0, cursor - reach), cursor + reach];
  const [under = '', ...after] = userInput.slice(cursor, to);
  const isBlank = ['', BREAK, TAB].includes(under);
  const around = userInput.slice(from, cursor) + CURSOR + (isBlank ? under : '') + after.join('');
  const lines = wrapAnsi(printable(fromLine(around)).replaceAll('\t', '  '), width - 1, {
    hard: true,
    trim: false,
  }).split('\n');
  const at = lines.findIndex((line) => line.includes(CURSOR));
  const first = Math.max(0, Math.min(at - (height >> 1), lines.length - height));
  const cursorCell = isBlank ? '█' : paint('inverse', printable(under));
  const shown = lines.slice(first, first + height).map((line) => line.replace(CURSOR, () => cursorCell));
  if (lines.length <= height) return shown;
  const size = `${count(userInput.split(BREAK).length, 'line')}, ${count([...userInput].length, 'character')}`;
  return [...shown, paint('dim', `… ${size} in all`)];
}

interface TextOptions {
  /** Stands in the field, to be edited, unless it is one of the offers. */
  initial?: string;
  /** Shown while the field is empty. */
  placeholder?: string;
  above?: string[];
  /** Answers to choose with the arrow keys while the field is empty. The value of the chosen one is the answer. */
  offers?: Choice[];
  /** Why the last answer did not work. */
  warning?: string;
  problem?(text: string): string | undefined;
}

/** Gives the text trimmed. A paste keeps its line breaks and tabs. */
export async function type(question: string, options: TextOptions = {}): Promise<string> {
  const { initial = '', placeholder = '', above = [], offers = [], problem } = options;
  const answerOf = ({ userInput, offerAt }: Editor) => fromLine(userInput).trim() || (offers[offerAt]?.value ?? '');

  function create(wiring: Wiring): Editor {
    const validate = (): string | undefined => problem?.(answerOf(editor));
    const offerAt = offers.findIndex(({ value }) => value === initial);
    const editor = new Editor({ ...wiring, initialUserInput: offerAt < 0 ? toLine(initial) : '', validate });
    editor.offerAt = offerAt;
    editor.on('cursor', (key) => {
      const move = key === 'down' ? 1 : key === 'up' ? -1 : 0;
      const places = offers.length + 1;
      editor.offerAt = ((editor.offerAt + 1 + move + places) % places) - 1;
    });
    editor.on('key', () => {
      if (editor.userInput !== '') editor.offerAt = -1;
    });
    return editor;
  }

  function draw(editor: Editor): string {
    const said = editor.state === 'error' ? editor.error : options.warning;
    const error = said ? wrap(said, innerWidth(), '! ').slice(0, 5) : [];
    const room = bodyHeight(question) - above.length - error.length - 1;
    const isOffering = editor.userInput === '' && offers.length > 0;
    const hint = paint('dim', clip(inline(placeholder), innerWidth() - 1));
    const body = [
      ...above,
      ...(editor.userInput === ''
        ? [(editor.offerAt < 0 ? '█' : ' ') + hint]
        : textLines(editor, Math.max(1, Math.min(MOST_LINES, room)))),
      ...error.map((line) => paint('yellow', line)),
      ...(isOffering ? listLines(offers, editor.offerAt, room) : []),
    ];
    return frame(question, body, [...(isOffering ? ['Type, or ↑↓ move'] : ['Ctrl-U clear']), 'Enter go on']);
  }

  const answer = answerOf(await converse(create, draw, (editor, text) => editor.insert(text)));
  answered(question, recordOf(clip(answer, innerWidth() * 5) || 'none'));
  return answer;
}

/** Items are parted by commas or line breaks. A comma inside braces belongs to its glob. */
export const splitList = (text: string): string[] =>
  text
    .split(/\n|[,、](?![^{\n]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);

/** For `problem`: refuses what a flag would refuse, but takes an empty answer. */
export function lineOrNothing(text: string): string | undefined {
  const problem = text === '' ? undefined : lineProblem(text);
  return problem && `It ${problem}.`;
}

const ANOTHER = ' another';

const linesIn = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

async function typeCommands(question: string): Promise<string[]> {
  const problem = (text: string) => linesIn(text).map(lineOrNothing).find(Boolean);
  return linesIn(await type(question, { placeholder: 'for example: cd api && make test', problem }));
}

/** A list of commands, which may hold commas: the known ones are ticked, and others typed, one a line. */
export function askLines(question: string, known: Choice[], current: string[]): Promise<string[]> {
  if (known.length === 0) return typeCommands(question);

  const choices = [...known, { value: ANOTHER, label: 'Type another' }];
  return askThen(
    (previous: string[] = current) => tick(question, choices, previous),
    async (ticked) => {
      const typed = ticked.includes(ANOTHER) ? await typeCommands('The command') : [];
      return [...new Set([...ticked.filter((line) => line !== ANOTHER), ...typed])];
    },
  );
}
