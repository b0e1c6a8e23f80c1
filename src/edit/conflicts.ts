import { markdownLines } from '../text/fences.ts';

export const OPENING = /^(<{7,})(?: .*)?\r?$/m;
const CLOSING = /^(>{7,})(?: .*)?\r?$/m;

/**
 * The line of the first conflict marker. While git has the file as unmerged, any one counts. Otherwise it takes a whole
 * set outside code fences, since people also write about conflicts.
 */
export function conflictLine(text: string, isUnmerged = false): number | undefined {
  if (!OPENING.test(text) && !CLOSING.test(text)) return undefined;
  const lines = markdownLines(text).map((line) => (line.isFenced && !isUnmerged ? '' : line.text));
  const opening = lines.findIndex((line) => OPENING.test(line));
  const closing = lines.findLastIndex((line) => CLOSING.test(line));
  if (isUnmerged) return (opening < 0 ? closing : opening) + 1;

  const isWhole = opening >= 0 && closing > opening && lines.slice(opening, closing).some((line) => /^={7}/.test(line));
  return isWhole ? opening + 1 : undefined;
}
