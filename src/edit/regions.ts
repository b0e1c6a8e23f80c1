import { FileProblem } from '../errors.ts';
import { checksum } from '../text/checksum.ts';
import { oneLine } from '../text/words.ts';
import { keepingShape, withBlankLineAbove, withEnding, withLineFeeds } from './lines.ts';

const START = /^ {0,3}<!-- create-codex-agents:start v(\d+) (\w+) -->\s*$/;
const END = /^ {0,3}<!-- create-codex-agents:end -->\s*$/;
const FENCE = /^\s*(`{3,}(?![^`]*`)|~{3,})/;

/** The generated part of a Markdown file, markers included. */
export interface Region {
  start: number;
  end: number;
  line: number;
  body: string;
  isEdited: boolean;
}

/** Line endings and a formatter's re-wrapping are not edits. */
const sumOf = (body: string): string => checksum(oneLine(body));

/** The indexes of lines that are markers. Inside a closed code fence a marker is the user's example. */
function markerLines(lines: string[]): number[] {
  const markers: number[] = [];
  let fence: { mark: string; markersBefore: number } | undefined;
  lines.forEach((line, index) => {
    const mark = FENCE.exec(line)?.[1];
    if (fence && mark?.startsWith(fence.mark) && line.trim() === mark) {
      markers.length = fence.markersBefore;
      fence = undefined;
    } else if (mark && !fence) fence = { mark, markersBefore: markers.length };
    else if (START.test(line) || END.test(line)) markers.push(index);
  });
  return markers;
}

export function findRegion(text: string, file: string): Region | undefined {
  if (!text.includes('<!-- create-codex-agents:')) return undefined;
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  const lines = withLineFeeds(text)
    .slice(bom)
    .split(/(?<=\n)/);
  const [first, last, extra] = markerLines(lines);
  if (first === undefined) return undefined;
  const [, version, sum] = START.exec(lines[first] ?? '') ?? [];
  const stray = (index: number, reason: string) =>
    new FileProblem(file, reason, 'Restore the missing marker, or delete this line and the generated text.', index + 1);
  if (!sum) throw stray(first, 'This end marker has no start marker above it.');
  if (last === undefined || !END.test(lines[last] ?? '')) throw stray(first, 'This start marker has no end marker.');
  if (extra !== undefined) {
    throw new FileProblem(
      file,
      'This marker belongs to a second generated block.',
      'Delete one of the two.',
      extra + 1,
    );
  }
  if (version !== '1') {
    throw new FileProblem(file, 'A newer create-codex-agents wrote this block.', 'Use the newest release.', first + 1);
  }
  const offset = (index: number) => bom + lines.slice(0, index).join('').length;
  const body = lines.slice(first + 1, last).join('');
  return { start: offset(first), end: offset(last + 1), line: first + 1, body, isEdited: sumOf(body) !== sum };
}

export const marked = (body: string): string =>
  `<!-- create-codex-agents:start v1 ${sumOf(body)} -->\n${body}<!-- create-codex-agents:end -->\n`;

export const holdsBody = (region: Region, body: string): boolean => oneLine(region.body) === oneLine(body);

/** Replaces the region, or appends one after a blank line. */
export function putRegion(text: string, body: string, file: string): string {
  return keepingShape(text, (lines, ending) => {
    const region = findRegion(lines, file);
    const block = withEnding(marked(body), ending);
    return region ? lines.slice(0, region.start) + block + lines.slice(region.end) : lines + ending + block;
  });
}

/** The inverse of `putRegion`. */
export function removeRegion(text: string, file: string): string {
  return keepingShape(text, (lines) => {
    const region = findRegion(lines, file);
    return region ? lines.slice(0, withBlankLineAbove(lines, region.start)) + lines.slice(region.end) : lines;
  });
}
