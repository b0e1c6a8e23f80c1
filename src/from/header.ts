// Reads the header of a Markdown agent, which is often not quite YAML.

import { load } from 'js-yaml';
import { isTable } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { bareText, entriesOf, type FrontMatter, type HeaderEntry } from '../text/front-matter.ts';

export type AgentHeader = Record<string, unknown>;

/** An indented line that is neither a comment nor a key. */
const RUNS_ON = /^\s+(?![\s#]|[a-z][\w.-]*\s*[:=])|^\s*$/;

/** How many lines are surely an entry's own, where it is not YAML. Any other may be a key with a secret. */
function ownLineCount({ lines }: HeaderEntry): number {
  const lastExampleEnd = lines.findLastIndex((line) => line.includes('</example>'));
  const stray = lines.findIndex((line, at) => at > Math.max(0, lastExampleEnd) && !RUNS_ON.test(line));
  return stray < 0 ? lines.length : stray;
}

const parseYaml = (lines: string[]): AgentHeader | undefined => [quietly(() => load(lines.join('\n')))].find(isTable);

/** In prose, the `#` of "PR #1" or of an example starts no comment. */
const COMMENT_AFTER_PROSE = /[ \t]# [^<"\n]*$/;

/** The words of a value that is not YAML, and whether a comment was cut from them. */
function readBare(key: string, lines: string[]): { value: string; hasComment: boolean } {
  const entry = lines.join('\n');
  const written = entry.slice(entry.indexOf(':') + 1).trim();
  const words = written.replace(key === 'description' ? COMMENT_AFTER_PROSE : /\s#.*/g, '');
  return { value: bareText(words.trim().replace(/\n[ \t]+/g, ' ')), hasComment: words !== written };
}

/**
 * Claude Code takes a description with a bare colon, which is not YAML. Such a header is read one key at a time.
 * `strays` are the lines that belong to no key, with their numbers.
 */
export function readHeader(frontMatter: FrontMatter) {
  const whole = parseYaml(frontMatter.lines);
  const header = whole ?? {};
  const numbered = (lines: string[], first: number) => lines.map((text, at) => ({ line: first + at, text }));
  const strays = numbered(frontMatter.lines, 2).filter(({ text }) => text.startsWith('#'));

  // A comment may stand in the middle of a list.
  const uncommented = frontMatter.lines.map((text) => (text.startsWith('#') ? '' : text));
  for (const entry of entriesOf({ ...frontMatter, lines: uncommented })) {
    const { key, line, lines } = entry;
    const parsed = whole ?? parseYaml(lines);
    const own = key === undefined ? 0 : parsed ? lines.length : ownLineCount(entry);
    strays.push(...numbered(lines, line).slice(own));
    if (key === undefined || whole) continue;

    const ownLines = lines.slice(0, own);
    const ownYaml = parsed ?? parseYaml(ownLines);
    const { value, hasComment } = readBare(key, ownLines);
    header[key] = ownYaml ? ownYaml[key] : value;
    if (hasComment && !ownYaml) strays.push({ line, text: '#' });
  }
  return { header, strays: strays.filter(({ text }) => text.trim() !== '').sort((a, b) => a.line - b.line) };
}
