import { styleText } from 'node:util';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { printable } from '../text/encode.ts';

export type Style = Parameters<typeof styleText>[0];

const GAP = 2;
const NARROWEST_COLUMN = 24;
const WIDEST_COLUMN = 40;

export const paint = (style: Style, text: string): string => (process.stdout.isTTY ? styleText(style, text) : text);

/** Piped output is not wrapped, so that one fact stays on one line. */
export const screenWidth = (): number =>
  process.stdout.isTTY ? Math.min(process.stdout.columns || 80, 110) : Number.POSITIVE_INFINITY;

const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

/** Anyone's text, made safe to print, on one line. */
export const inline = (text: string): string => printable(text).replace(/[\n\t]/g, ' ');

/** Anyone's text, made safe to print and wrapped behind a prefix such as a bullet. */
export function wrap(text: string, width: number, prefix = ''): string[] {
  const safe = inline(text);
  const room = Math.max(width - prefix.length, 10);
  const lines =
    safe.length * 2 <= room || widthOf(safe) <= room ? [safe] : wrapAnsi(safe, room, { hard: true }).split('\n');
  return lines.map((line, index) => (index === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}

/** The last column wraps, or goes below its row where too little room is left. An empty `head` is left out. */
export function table(head: string[], rows: string[][], width: number): string[] {
  const cells = (head.length > 0 ? [head, ...rows] : rows).map((row) => row.map(inline));
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_cell, column) => Math.min(WIDEST_COLUMN, Math.max(...cells.map((row) => widthOf(row[column] ?? '')))) + GAP);
  const indent = widths.reduce((sum, own) => sum + own, 0);
  const fitsBeside =
    width - indent >= NARROWEST_COLUMN || cells.every((row) => indent + widthOf(row.at(-1) ?? '') <= width);
  return cells.flatMap((row, index) => {
    const start = widths
      .map((own, column) => (row[column] ?? '') + ' '.repeat(Math.max(GAP, own - widthOf(row[column] ?? ''))))
      .join('');
    const last = row.at(-1) ?? '';
    if (index === 0 && head.length > 0) return paint('dim', (fitsBeside ? start + last : start).trimEnd());
    if (!fitsBeside)
      return [start.trimEnd(), ...(last ? wrap(last, width, '  ').map((line) => paint('dim', line)) : [])];
    return wrap(last, width - indent).map((line, at) => ((at === 0 ? start : ' '.repeat(indent)) + line).trimEnd());
  });
}
