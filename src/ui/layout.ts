import { styleText } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { invocation } from '../text/command.ts';
import { printable } from '../text/encode.ts';
import { screen } from './output.ts';

export type Style = Parameters<typeof styleText>[0];

const GAP = 2;
/** A private-use character, which stands for a space where no line may break. */
const GLUE = '\ue000';
/** Another, which holds the place of a command that is wider than the screen. */
const STAND_IN = '\ue001';
/** Text is wrapped to this where the screen leaves less, as it may while a window is being resized. */
const LEAST_ROOM = 4;
const NARROWEST_COLUMN = 24;
const WIDEST_COLUMN = 40;

export const paint = (style: Style, text: string): string => (screen ? styleText(style, text) : text);

/** Piped output is not wrapped, so that one fact stays on one line. */
export const screenWidth = (): number => (screen ? Math.min(screen.columns || 80, 110) : Number.POSITIVE_INFINITY);

export const screenHeight = (): number => screen?.rows || 24;

const PLAIN_ASCII = /^[ -~]*$/;

export const widthOf = (text: string): number => (PLAIN_ASCII.test(text) ? text.length : stringWidth(text));

/** How many rows of the terminal a text fills. */
export const rowsTaken = (text: string): number =>
  text.split('\n').reduce((rows, line) => rows + (Math.ceil(widthOf(line) / (screen?.columns || 80)) || 1), 0);

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Plain text, cut to a number of columns. */
export function clip(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let [kept, used] = ['', 0];
  for (const character of text) {
    used += widthOf(character);
    if (used >= width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** A line that may have colours, broken where it is too wide. */
export const broken = (line: string, width: number): string[] =>
  widthOf(line) <= width ? [line] : wrapAnsi(line, width, { hard: true, trim: false, wordWrap: false }).split('\n');

/** Anyone's text, made safe to print, on one line. */
export const inline = (text: string): string => printable(text).replace(/[\n\t]/g, ' ');

/** A command in backticks stays on one line, so that it can be pasted. One of ours does even where it sticks out. */
function brokenOutsideCommands(text: string, room: number): string[] {
  const tooLong: string[] = [];
  const glued = text.replace(/`[^`]+`/g, (span) => {
    if (widthOf(span) < room - 1) return span.replaceAll(' ', GLUE);
    if (!span.startsWith(`\`${invocation()} `)) return span;
    tooLong.push(span);
    return STAND_IN.repeat(room - 2);
  });
  return wrapAnsi(glued, room, { hard: true })
    .replaceAll(GLUE, ' ')
    .replace(new RegExp(`${STAND_IN}+`, 'g'), () => tooLong.shift() ?? '')
    .split('\n');
}

/** Anyone's text, made safe to print and wrapped behind a prefix such as a bullet. */
export function wrap(text: string, width: number, prefix = ''): string[] {
  const safe = inline(text);
  const room = Math.max(width - prefix.length, LEAST_ROOM);
  const lines = room === Number.POSITIVE_INFINITY || widthOf(safe) <= room ? [safe] : brokenOutsideCommands(safe, room);
  return lines.map((line, index) => (index === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}

/** The last column wraps, or goes below its row where too little room is left. An empty `head` is left out. */
export function table(head: string[], rows: string[][], width: number): string[] {
  const cells = (head.length > 0 ? [head, ...rows] : rows).map((row) => row.map(inline));
  const widthsAt = (column: number) => cells.map((row) => widthOf(row.at(column) ?? ''));
  const widest = Math.max(WIDEST_COLUMN, cells[0]?.length === 2 ? width - Math.max(...widthsAt(-1)) - GAP : 0);
  // A longer cell sticks out, and does not push the other rows aside.
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_cell, column) => Math.max(0, ...widthsAt(column).filter((own) => own <= widest)) + GAP);
  const indent = widths.reduce((sum, own) => sum + own, 0);
  const fitsBeside =
    width - indent >= NARROWEST_COLUMN || cells.every((row) => indent + widthOf(row.at(-1) ?? '') <= width);
  return cells.flatMap((row, index) => {
    const start = widths.map((own, column) => padded(row[column] ?? '', own - GAP) + ' '.repeat(GAP)).join('');
    const last = row.at(-1) ?? '';
    if (index === 0 && head.length > 0) return paint('dim', (fitsBeside ? start + last : start).trimEnd());
    if (!fitsBeside)
      return [
        ...wrap(start.trimEnd(), width),
        ...(last ? wrap(last, width, '  ').map((line) => paint('dim', line)) : []),
      ];
    if (widthOf(start) > indent && widthOf(start + last) > width)
      return [...wrap(start.trimEnd(), width), ...wrap(last, width, ' '.repeat(indent))];
    return wrap(last, width - indent).map((line, at) => ((at === 0 ? start : ' '.repeat(indent)) + line).trimEnd());
  });
}
