import { parseToml } from '../disk/toml.ts';
import { unlessProblem } from '../errors.ts';
import { isSumOf, writtenSum } from '../text/checksum.ts';
import { markdownLines, withLineFeeds } from '../text/fences.ts';
import { oneLine } from '../text/words.ts';
import { withEnding } from './lines.ts';
import { wordingOf } from './markdown.ts';
import { findRegion } from './regions.ts';
import { outlineToml } from './toml-outline.ts';

// A stamp marks a whole file as generated, with a sum that tells whether somebody has edited it since.

const MARK = 'create-codex-agents generated:';
const STAMP_LINE = new RegExp(String.raw`^([ \t]*(#|//|<!--)[ \t]*)(${MARK} v(\d+) (\w+))`);

/** Templates carry this in a comment on a line of its own, and `stamped` fills it in. */
export const BLANK_STAMP = `${MARK} v2 0`;

/** Roles have had a `lines` note since this version. No other file has changed since version 2. */
export const ROLE_FORMAT = 3;

interface Stamp {
  version: number;
  sum: string;
  /** How its comment starts, which tells the file's language. */
  opener: string;
  before: string;
  after: string;
}

/** One that is only quoted, in a sentence or a code fence, is no stamp. */
function findStamp(text: string): Stamp | undefined {
  if (!text.includes(MARK)) return undefined;
  for (const line of markdownLines(text)) {
    const [whole, lead = '', opener = '', , version, sum = ''] = STAMP_LINE.exec(line.text) ?? [];
    if (whole === undefined || line.isFenced) continue;
    const [before, after] = [text.slice(0, line.start + lead.length), text.slice(line.start + whole.length)];
    return { version: Number(version), sum, opener, before, after };
  }
  return undefined;
}

const PIN = /^(?:model|model_reasoning_effort) = "[^"\n]*"\r?$/;
const REGION = /^<!-- create-codex-agents:start [\s\S]*?/;
const REGION_END = /^<!-- create-codex-agents:end -->|$(?![\s\S])/;
/** Version 1 leaves out a role's model and effort, and a marked region. */
const NOT_IN_VERSION_1 = new RegExp(`${PIN.source}|${REGION.source}(?:${REGION_END.source})`, 'gm');

/** A formatter pads the row under a table's head. Version 1 wrote three dashes a column. */
const withPlainTableRules = (text: string): string =>
  text.replace(/^\|[ |-]+\|\r?$/gm, (row) => row.replace(/-{4,}/g, '---'));

const trimmedLines = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();

/** Every value and every comment, however they are laid out. */
function tomlContent(text: string): string {
  const values = JSON.stringify(parseToml(text, ''), (_key, value) => {
    if (typeof value === 'string') return trimmedLines(value);
    if (typeof value === 'bigint') return Number(value);
    const isTable = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isTable ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });
  return [values, ...outlineToml(text).comments.map((range) => text.slice(...range).trimEnd())].join('\n');
}

/** A region has a sum of its own. */
function markdownContent(text: string): string {
  const region = findRegion(text, '');
  return wordingOf(region ? `${text.slice(0, region.start)}<!-- region -->\n${text.slice(region.end)}` : text);
}

/** Formatters are told to leave the guard alone, but still move the semicolon of the statement around it. */
const javaScriptContent = (text: string): string => trimmedLines(text).replace(/^;|;$/gm, '');

const CONTENT_BY_OPENER: Record<string, (text: string) => string> = {
  '#': tomlContent,
  '<!--': markdownContent,
  '//': javaScriptContent,
};

/** What the stamp's sum is taken over. */
function summedText({ version, opener, before, after }: Stamp): string | undefined {
  if (version === 1) {
    const counted = (before + after).replace(NOT_IN_VERSION_1, '');
    return oneLine(opener === '<!--' ? withPlainTableRules(counted) : counted);
  }
  if (version > ROLE_FORMAT) return undefined;
  const text = withEnding(withLineFeeds(before + after), '\n').replace(/^\uFEFF/, '');
  const contentOf = text.startsWith('#!') ? trimmedLines : (CONTENT_BY_OPENER[opener] ?? trimmedLines);
  return unlessProblem(() => contentOf(text));
}

/** Vouches for the text as it is. */
export function stamped(text: string, version = 2): string {
  const stamp = findStamp(text);
  const summed = stamp && summedText({ ...stamp, version });
  return withStamp(text, `v${version} ${summed === undefined ? 0 : writtenSum(summed)}`);
}

/** Two unedited texts with the same stamp say the same. */
export function stampOf(text: string): string | undefined {
  const stamp = findStamp(text);
  return stamp && `v${stamp.version} ${stamp.sum}`;
}

function withStamp(text: string, words: string | undefined): string {
  const stamp = findStamp(text);
  return stamp ? `${stamp.before}${MARK} ${words}${stamp.after}` : text;
}

/** Marks a role as ours in today's format, and as edited. */
export const unvouched = (text: string): string => withStamp(text, `v${ROLE_FORMAT} 0`);

/** Marks a text as `original` with somebody's edits. */
export const withStampOf = (original: string, text: string): string => withStamp(text, stampOf(original));

export const stampVersion = (text: string): number | undefined => findStamp(text)?.version;

export const hasStamp = (text: string): boolean => findStamp(text) !== undefined;

export function isUnedited(text: string): boolean {
  const stamp = findStamp(text);
  const summed = stamp && summedText(stamp);
  return summed !== undefined && isSumOf(stamp?.sum, summed);
}

/** For a change of our own to a stamped file: one that was unedited stays so, and one that was edited stays so. */
export const keepingStamp = (before: string, after: string): string =>
  isUnedited(before) ? stamped(after, stampVersion(before)) : after;
