import { checksum, digitsOf } from '../text/checksum.ts';

/** A line that we generate. Text that the user gave us, such as a purpose, may go on over further lines. */
export interface OurLine {
  id: string;
  /** The blank lines above it. */
  gap: string;
  text: string;
}

/** The sums of each id's lines as we wrote them. An id has none where the user had written that very line already. */
export type LineRecord = Map<string, string[]>;

export const SUM_LENGTH = 6;
export const lineSum = (line: string): string => digitsOf(checksum(line.trim()), SUM_LENGTH);

/** Blank lines have none. */
export const sumsOf = (text: string): string[] =>
  text.split('\n').flatMap((line) => (line.trim() ? lineSum(line) : []));

export const joinLines = (lines: Omit<OurLine, 'id'>[]): string => lines.map(({ gap, text }) => gap + text).join('\n');
