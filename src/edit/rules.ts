import { isSumOf } from '../text/checksum.ts';
import { type MarkdownLine, markdownLines } from '../text/fences.ts';
import { applySplices, keepingShape, withBlankLineAbove, withEnding } from './lines.ts';
import { inStyleOf, outlineMarkdown, topOf, wordingOf, wordingSum } from './markdown.ts';
import { findRegion } from './regions.ts';

// "Repo rules" is a list in the user's part of AGENTS.md. Only one line of it is ever replaced, and only while a
// comment with that line's sum shows that we wrote it and nobody has changed it.

const HEADING = 'Repo rules';
const MARK = '<!-- create-codex-agents:rule';
const MARK_LINE = new RegExp(String.raw`^${MARK} v2 (\w+) -->\s*$`);
const BULLET = /^[-*+][ \t]/;

const endOf = ({ start, text }: MarkdownLine): number => start + text.length;

function linesOutsideRegion(text: string, file: string): MarkdownLine[] {
  const region = findRegion(text, file);
  return markdownLines(text).filter(
    ({ start, isFenced }) => !isFenced && !(region && start >= region.start && start < region.end),
  );
}

/** The section's list, and the rules in it that take one line. */
function findList(text: string, file: string): { start: number; end: number; rules: MarkdownLine[] } | undefined {
  const lines = linesOutsideRegion(text, file);
  const starts = new Set(lines.map(({ start }) => start));
  const heading = outlineMarkdown(text).headings.find(({ title, start }) => title === HEADING && starts.has(start));
  if (!heading) return undefined;
  const below = markdownLines(text).filter(({ start }) => start >= heading.end);
  const first = below.findIndex((line) => line.text.trim() !== '');
  if (!BULLET.test(below[first]?.text ?? '')) return { start: heading.end, end: heading.end, rules: [] };
  const past = below.findIndex(
    ({ text: line }, index) => index > first && !BULLET.test(line) && !/^[ \t]+\S/.test(line),
  );
  const list = below.slice(first, past < 0 ? undefined : past);
  const rules = list.filter((line, index) => BULLET.test(line.text) && BULLET.test(list[index + 1]?.text ?? '- '));
  return { start: list[0]?.start ?? 0, end: Math.max(...list.slice(-1).map(endOf)), rules };
}

/** The one-line rules of the section, without their bullets. */
export const readRules = (text: string, file: string): string[] =>
  findList(text, file)?.rules.map((line) => line.text.slice(2).trim()) ?? [];

/** Takes out our comment. The rules stay, as the user's. */
export function withoutRuleMark(text: string, file: string): string {
  if (!text.includes(MARK)) return text;
  return keepingShape(text, (lines) => {
    const marks = linesOutsideRegion(lines, file).filter((line) => MARK_LINE.test(line.text));
    const splices = marks.map((line) => ({ start: withBlankLineAbove(lines, line.start), end: endOf(line), text: '' }));
    return applySplices(lines, splices);
  });
}

/** The rule that our comment vouches for. */
export function markedRule(text: string, file: string): string | undefined {
  const sums = linesOutsideRegion(text, file).map((line) => MARK_LINE.exec(line.text)?.[1]);
  return readRules(text, file).find((rule) => sums.some((sum) => isSumOf(sum, wordingOf(rule))));
}

export function removeRule(text: string, file: string, rule: string): string {
  return keepingShape(text, (lines) => {
    const line = findList(lines, file)?.rules.find((own) => own.text.slice(2).trim() === rule);
    return line ? lines.slice(0, line.start) + lines.slice(endOf(line)) : lines;
  });
}

interface RuleOptions {
  /** The one rule that a later run may take back. */
  replaceable: string | undefined;
  /** Where a new section goes in a file without our block. */
  where: 'top' | 'end';
}

/** Adds the rules that are missing. */
export function addRules(text: string, file: string, rules: string[], { replaceable, where }: RuleOptions): string {
  const present = new Set(linesOutsideRegion(text, file).map((line) => wordingOf(line.text)));
  const missing = rules.filter((rule) => !present.has(wordingOf(`- ${rule}`)));
  if (missing.length === 0) return text;
  const isMarked = replaceable !== undefined && missing.includes(replaceable);
  return keepingShape(isMarked ? withoutRuleMark(text, file) : text, (lines, ending) => {
    const outline = outlineMarkdown(lines);
    const insert = (at: number, added: string) => ({ start: at, end: at, text: withEnding(added, ending) });
    const items = inStyleOf(outline, missing.map((rule) => `- ${rule}\n`).join(''));
    const mark = isMarked ? `\n${MARK} v2 ${wordingSum(replaceable)} -->\n` : '';
    const list = findList(lines, file);
    if (list) return applySplices(lines, [insert(list.end, (list.start === list.end ? '\n' : '') + items + mark)]);
    const section = `${inStyleOf(outline, `## ${HEADING}`)}\n\n${items}${mark}`;
    // Above our block, unless that opens the file and has its title.
    const region = findRegion(lines, file);
    if (region && region.start > 0) return applySplices(lines, [insert(region.start, `${section}\n`)]);
    const at = region?.end ?? (where === 'top' ? topOf(lines) : lines.length);
    return applySplices(lines, [insert(at, at > 0 ? `\n${section}` : section + (lines && '\n'))]);
  });
}
