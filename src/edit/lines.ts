import { withLineFeeds } from '../text/fences.ts';

export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const lineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';
export const withEnding = (text: string, ending: string): string => text.replace(/\r?\n/g, ending);

export const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
/** Just past the line's break. */
export const lineEnd = (text: string, at: number): number => text.indexOf('\n', at) + 1 || text.length;

export const indentAt = (text: string, at: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';

export function lineNumber(text: string, at: number): number {
  let line = 1;
  for (let found = text.indexOf('\n'); found >= 0 && found < at; found = text.indexOf('\n', found + 1)) line++;
  return line;
}

/** Moves the start of a line back over one blank line above it, if there is one. */
export function withBlankLineAbove(text: string, start: number): number {
  const above = start === 0 ? 0 : lineStart(text, start - 1);
  return /^\r?\n$/.test(text.slice(above, start)) ? above : start;
}

/** The splices must not overlap. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = '';
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

/** Lets an edit work on whole lines. The result has a BOM and a last line break only where the file had them. */
export function keepingShape(text: string, edit: (lines: string, ending: string) => string): string {
  if (withLineFeeds(text) !== text) return keepingShape(withLineFeeds(text), edit).replaceAll('\n', '\r');
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const body = text.slice(bom.length);
  const ending = lineEnding(body);
  if (body === '' || body.endsWith('\n')) return bom + edit(body, ending);
  const edited = edit(body + ending, ending);
  return bom + (edited.endsWith(ending) ? edited.slice(0, -ending.length) : edited.replace(/\n$/, ''));
}
