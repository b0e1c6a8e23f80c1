import { FileProblem, unlessProblem } from '../errors.ts';
import { isSumOf } from '../text/checksum.ts';
import { markdownLines } from '../text/fences.ts';
import { oneLine } from '../text/words.ts';
import { applySplices, keepingShape, lineEnd, withBlankLineAbove, withEnding } from './lines.ts';
import { topOf, wordingOf, wordingSum } from './markdown.ts';

const MARK = '<!-- create-codex-agents:';
const START = new RegExp(String.raw`^ {0,3}${MARK}start v(\d+) (\w+)( keep-file)? -->\s*$`);
const END = new RegExp(String.raw`^ {0,3}${MARK}end -->\s*$`);

/** What each version of the start marker takes its sum over. */
const SUMMED: Record<string, (body: string) => string> = { 1: oneLine, 2: wordingOf };

/** The generated part of a Markdown file, markers included. */
export interface Region {
  start: number;
  end: number;
  line: number;
  body: string;
  bodyStart: number;
  sum: string;
  /** The sum no longer holds. */
  isEdited: boolean;
  /** The file was there, empty, before the region. */
  keepsFile: boolean;
}

/** Inside a closed code fence a marker is the user's example. */
function markersIn(text: string) {
  if (!text.includes(MARK)) return [];
  return markdownLines(text).flatMap((line, index) =>
    !line.isFenced && (START.test(line.text) || END.test(line.text)) ? [{ ...line, number: index + 1 }] : [],
  );
}

/** Also where the markers do not pair up. */
export const hasMarker = (text: string): boolean => markersIn(text).length > 0;

/** There is more than one only after a merge, or a paste. */
function findRegions(text: string, file: string): Region[] {
  const markers = markersIn(text);
  const stray = (line: number, reason: string) =>
    new FileProblem(file, reason, 'Restore the missing marker, or delete this line and the generated text.', line);
  return markers.flatMap((first, index) => {
    if (index % 2 === 1) return [];
    const last = markers[index + 1];
    const [, version = '', sum, keepsFile] = START.exec(first.text) ?? [];
    if (!sum) throw stray(first.number, 'This end marker has no start marker above it.');
    if (!last || !END.test(last.text)) throw stray(first.number, 'This start marker has no end marker.');
    const summed = SUMMED[version];
    if (!summed) {
      const reason = 'A newer create-codex-agents wrote this block.';
      throw new FileProblem(file, reason, 'Use the newest release.', first.number);
    }
    const bodyStart = first.start + first.text.length;
    const body = text.slice(bodyStart, last.start);
    const place = { start: first.start, end: last.start + last.text.length, line: first.number, bodyStart };
    return { ...place, body, sum, isEdited: !isSumOf(sum, summed(body)), keepsFile: keepsFile !== undefined };
  });
}

/** None where the markers are broken. */
export const soundRegions = (text: string): Region[] => unlessProblem(() => findRegions(text, '')) ?? [];

export function findRegion(text: string, file: string): Region | undefined {
  const [region, second] = findRegions(text, file);
  if (!second) return region;
  throw new FileProblem(file, 'This marker starts a second generated block.', 'Delete one of the two.', second.line);
}

/** `generated` is what the sum vouches for, where `body` is that with somebody's edits. */
export function marked(body: string, { keepsFile = false, generated = body } = {}): string {
  const sum = wordingSum(generated);
  return `${MARK}start v2 ${sum}${keepsFile ? ' keep-file' : ''} -->\n${body}${MARK}end -->\n`;
}

export const holdsBody = (region: Region, body: string): boolean => wordingOf(region.body) === wordingOf(body);

/** With a blank line between it and the text. */
function inserted(lines: string, at: number, region: string, ending: string): string {
  if (lines === '') return region;
  return at === 0 ? region + ending + lines : lines.slice(0, at) + ending + region + lines.slice(at);
}

/** Replaces the region, or adds one at that end of the file. */
export function putRegion(text: string, body: string, file: string, where: 'top' | 'end' = 'end'): string {
  return keepingShape(text, (lines, ending) => {
    const region = findRegion(lines, file);
    const block = withEnding(marked(body, { keepsFile: region ? region.keepsFile : lines === '' }), ending);
    if (region) return lines.slice(0, region.start) + block + lines.slice(region.end);
    return inserted(lines, where === 'top' ? topOf(lines) : lines.length, block, ending);
  });
}

export function moveRegionToTop(text: string, file: string): string {
  return keepingShape(text, (lines, ending) => {
    const region = findRegion(lines, file);
    const rest = removeRegion(lines, file);
    return region ? inserted(rest, topOf(rest), lines.slice(region.start, region.end), ending) : lines;
  });
}

/** The user's own text. */
export function withoutRegions(text: string): string {
  const splices = soundRegions(text).map(({ start, end }) => ({ start, end, text: '' }));
  return applySplices(text, splices);
}

/** The inverse of `putRegion`. Of several regions, `index` says which goes. */
export function removeRegion(text: string, file: string, index = 0): string {
  return keepingShape(text, (lines) => {
    const region = findRegions(lines, file)[index];
    if (!region) return lines;
    if (region.start > 0) return lines.slice(0, withBlankLineAbove(lines, region.start)) + lines.slice(region.end);
    const below = lineEnd(lines, region.end);
    return lines.slice(/^\r?\n$/.test(lines.slice(region.end, below)) ? below : region.end);
  });
}
