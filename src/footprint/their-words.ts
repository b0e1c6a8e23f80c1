// What the user's own instructions say that bears on our block. Only plain statements count, and they are quoted.

import { dirname, join, resolve } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import { foldersDown } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { isFolder, listIfPossible, readIfPossible, readLossily } from '../disk/files.ts';
import { hasMarker, soundRegions } from '../edit/regions.ts';
import { markdownLines } from '../text/fences.ts';
import { isInside } from '../text/paths.ts';
import { oneLine, shorten } from '../text/words.ts';

export interface Quote {
  file: string;
  line: number;
  text: string;
}

const LONGEST_QUOTE = 200;

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;
const withoutEmphasis = (text: string): string => text.replace(/[*`]|\b_+|_+\b/g, '');

export const asPersonal = (setup: Setup): Setup => ({
  ...setup,
  place: { ...setup.place, scope: 'personal', target: setup.place.codexHome },
});

export const projectFolders = ({ place }: Setup): string[] =>
  place.scope === 'project' ? foldersDown(place.root, place.here) : [];

/** The one file of each folder that Codex reads, the personal one first. */
export function instructionsRead(setup: Setup): string[] {
  const inProject = projectFolders(setup).map((folder) => instructionFiles(setup, folder));
  return [instructionFiles(asPersonal(setup)), ...inProject].flatMap((files) => files.slice(0, 1));
}

/** Each line of a file. Those of our block and of code fences are empty. */
function theirLines({ files }: Setup, file: string): Quote[] {
  const whole = readLossily(files, file) ?? '';
  const regions = soundRegions(whole);
  return markdownLines(whole).map(({ text, start, isFenced }, index) => {
    const isOurs = regions.some((region) => start >= region.start && start < region.end);
    return { file, line: index + 1, text: isFenced || isOurs ? '' : text.trim() };
  });
}

const quoting = (quote: Quote): Quote => ({ ...quote, text: shorten(oneLine(quote.text), LONGEST_QUOTE) });

const DO_NOT = anyOf(/do not|don['’]t|never|avoid|no/, /(?:must|should|may) (?:not|never)|are not allowed to/);
const USE = /us(?:e|ing)|spawn(?:ing)?|launch|create|start|run|call|invoke|delegate (?:\w+ )?to/;
const SMALL_WORD = /ever|or|any|an?|the|other|additional|parallel|child|codex/;
const SUBAGENTS = anyOf(
  /sub[- ]?agents?|agents|spawn_agent(?: tool)?|multi-agent mode/,
  /delegat(?:e|ion)(?: work| tasks)?/,
);
const USE_SUBAGENTS = `(?:${anyOf(USE, SMALL_WORD)} )*${SUBAGENTS}`;
const FORBIDDEN = anyOf(/are (?:not allowed|not permitted|forbidden|prohibited|banned|disabled)/, /must not be used/);
const IF_ASKED = '(?:when|if) .*(?:explicit|ask|request)';
const CLAUSE_END = /[.!;]?$|, (?:ever|unless|even|do|work)\b| \(| ?[—–]| - |: /;
/** Anything else that follows narrows it, as in "for trivial reviews". */
const IN_GENERAL = anyOf(CLAUSE_END, / (?:unless|without|or|here|at all|automatically|by default|in this|for any)\b/);
const BANS = [
  `(?:please |you )?${DO_NOT},? ${USE_SUBAGENTS}${IN_GENERAL}`,
  `${SUBAGENTS} ${FORBIDDEN}${IN_GENERAL}`,
  `(?:only ${USE_SUBAGENTS}|${USE_SUBAGENTS} only) ${IF_ASKED}`,
];
/** At the start of a sentence, since "Workers must not spawn subagents" agrees with the block. */
const BAN = new RegExp(`(?:^\\W*|: )(?:${BANS.join('|')})`, 'i');
const BAN_IN_JAPANESE = /(?:^|[、:：])サブエージェント[はをの]?(?:使用|利用|起動)?(?:使わな|しな|しては|は?禁止)/;
const NAMES_DELEGATION = /agent|delegat|エージェント/i;
const STARTS_BLOCK = /^(?:[-*+>#|]+|\d+[.)])\s+/;

/** The sentences that end on this line or go on from it, since a sentence may be wrapped. */
function sentencesAt(lines: Quote[], index: number): string[] {
  const [above = '', own = '', below = ''] = [-1, 0, 1].map((step) => lines[index + step]?.text);
  const goesOn = (line: string) => /^[a-z]/.test(line);
  const split = (text: string) => withoutEmphasis(text.replace(STARTS_BLOCK, '')).split(/(?<=[.!?;])\s+|。/);
  const begun = goesOn(own) && /^[^#].*[\w,]$/.test(above) ? split(above).at(-1) : '';
  return split([begun, own, goesOn(below) ? below : ''].join(' ').trim());
}

/** The lines that forbid the main agent to delegate, in the files that Codex reads beside a block that asks it to. */
export function bansOnDelegation(setup: Setup): Quote[] {
  const read = instructionsRead(setup);
  if (!read.some((file) => hasMarker(readIfPossible(setup.files, file) ?? ''))) return [];

  const isBan = (sentence: string) => BAN.test(sentence) || BAN_IN_JAPANESE.test(sentence);
  const forbids = ({ text }: Quote, index: number, lines: Quote[]) =>
    NAMES_DELEGATION.test(text) && sentencesAt(lines, index).some(isBan);
  return read.flatMap((file) => theirLines(setup, file).filter(forbids)).map(quoting);
}

const HEADER_LINES = 8;
const GENERATED = '(?:auto[- ]?|automatically |@)?generated';
const SAYS_GENERATED = anyOf(
  new RegExp(`^${GENERATED}(?: (?:by|from|with|file(?!s))\\b|\\s*(?:$|[-.,;—]))|^auto-?generated:`),
  new RegExp(`\\b(?:this file|this document|AGENTS\\.md) (?:is|was|has been) ${GENERATED}`),
  /^do not edit(?: this file| directly| manually| by hand|\s*(?:$|[-.!:—]))/,
  /このファイルは.*自動生成/,
);
/** Outside a comment, these words may be about any file. */
const WARNS_IN_COMMENT = /^<!--.*(?:do not (?:edit|modify)|will be overwritten)/i;
/** The start or end of a section that some tool keeps up, in a file that it otherwise leaves alone. */
const MARKS_SECTION = /\b(?:begin|start|end|section|block|below|between)\b/i;
const RULER_SOURCE = /^<!-- Source: (\.ruler\/.*?) -->$/;

/** Kept as text, since Node builds the set of all letters for a literal even where it is never used. */
const DECORATION = String.raw`^[^\p{L}@]+|-->`;

function saysGenerated({ text }: Quote): boolean {
  if (MARKS_SECTION.test(text) || !/generated|edit|modify|overwritten|自動生成/i.test(text)) return false;
  if (WARNS_IN_COMMENT.test(text)) return true;

  const words = withoutEmphasis(text).replace(new RegExp(DECORATION, 'gu'), '');
  const statement = words.replace(/^(?:note|warning|important):\s*/i, '');
  return new RegExp(SAYS_GENERATED, 'i').test(statement);
}

/** The source of a tool that writes AGENTS.md anew on each run, and need not say so in it. */
function sourceOfTool({ files }: Setup, folder: string): string | undefined {
  const rules = join(folder, '.rulesync', 'rules');
  const isRoot = (file: string) => /^root: *true\b/m.test(readIfPossible(files, file) ?? '');
  const rulesync = listIfPossible(files, rules).map((name) => join(rules, name));
  const ruler = ['AGENTS.md', 'instructions.md', ''].map((name) => join(folder, '.ruler', name));
  if (isFolder(files, rules)) return rulesync.find(isRoot) ?? rules;
  return ruler.find((path) => files.locate(path).type !== 'missing');
}

/** The signs that a tool writes this file anew: its own word for that, and its source, where that is known. */
export function generatorOf(setup: Setup, file: string): { quote?: Quote; source?: string } | undefined {
  const { files } = setup;
  const folder = dirname(file);
  const lines = theirLines(setup, file).filter(({ text }) => text !== '');
  const quote = lines.find(({ text }) => RULER_SOURCE.test(text)) ?? lines.slice(0, HEADER_LINES).find(saysGenerated);

  const near = quote ? lines.slice(lines.indexOf(quote)).slice(0, 2) : [];
  const words = near.flatMap(({ text }) => text.match(/[\w.-]*[./][\w./-]*\w/g) ?? []);
  const isSource = (path: string) => path !== file && isInside(folder, path) && files.locate(path).type !== 'missing';
  const named = words.map((word) => resolve(folder, word)).filter(isSource);
  const source = named.find((path) => !/\.(?:py|sh|[cm]?[jt]s)$/.test(path)) ?? sourceOfTool(setup, folder);
  // A link to the source takes our block there.
  if (source && files.locate(source).real === files.locate(file).real) return undefined;
  return quote || source ? { quote: quote && quoting(quote), source } : undefined;
}
