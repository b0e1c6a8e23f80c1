// Reads the verdict and the findings out of a reply in the form that is asked for. A pipeline acts on the result, so
// whatever cannot be read counts against the reply, never for it.

import { count } from '../text/words.ts';
import { ACCEPT, CHANGES_NEEDED, LABELS, NONE, SEVERITIES, SEVERITY_WORDS, type Severity } from './review-words.ts';

export interface ReviewFinding {
  /** None where the reply gives none that we know. */
  severity: Severity | undefined;
  file: string | undefined;
  line: number | undefined;
  text: string;
}

export interface Review {
  verdict: 'accept' | 'changes needed' | undefined;
  findings: ReviewFinding[];
}

/** Added to the instructions of a role whose reply decides the exit code. */
export const REVIEW_FORM = `A program reads your reply. Whatever form or language you were asked for above, \
begin with these lines, and keep their labels, the verdict and the severities in English:
Verdict: accept, or changes needed (one of the two).
Findings: none, or one line for each finding below this one, as "- SEVERITY: path:line, what goes wrong". \
SEVERITY is blocker, major or minor.
Checked: what you read and ran.
If you could not review the work, give no verdict and say why.`;

const anyOf = (words: readonly string[]): string => `(?:${words.join('|')})`;
const pattern = (source: string, flags = '') => new RegExp(source, `iu${flags}`);

const SEVERITY = `(${anyOf(Object.values(SEVERITY_WORDS).flat())})(?![\\p{L}\\p{N}])`;
const FILE = /(?:[a-z]:[\\/])?[\p{L}\p{N}_.@+$~/\\[\]()-]{1,300}/u.source;
const LOCATION = pattern(`(?<![\\p{L}\\p{N}_])${FILE}(?::|#L)\\d+`, 'g');
/** What ends a severity: the end of the line, punctuation, a bracket or a place. */
const SEPARATOR = '\\s*(?:$|[\\])】|:,、;.。—–/→]|-(?!\\p{L})|[\\[(【]|\\S{1,300}:\\d)';

/** "major: …", "[P1] …". Without a separator it may be prose, as in "High memory use". */
const LEADING = pattern(`^[\\[(【\\s]*${SEVERITY}(?=${SEPARATOR})[\\s\\])】:]*`);
/** Set off within the line: "a.ts:3 (major)", "a.ts:3 — major — …". */
const SET_OFF = pattern(`(?:[\\[(【|:,、—–]|\\s-)\\s*${SEVERITY}(?=${SEPARATOR})`, 'g');
/** Where a second finding starts within one line. */
const NEXT_IN_LINE = pattern(`(?<=[;。]|\\.\\s)(?=\\s*(?:\\d+[.)] )?[\\[(]?${anyOf(SEVERITIES)}(?!\\.)${SEPARATOR})`);
const ONLY_NONE = pattern(`^${anyOf(NONE)}[.。]?$`);
const SAYS_NONE = pattern(`^\\(?${anyOf(NONE)}\\)?(?:$|[.。])`);

interface ReplyLine {
  indent: number;
  /** Whether it has a bullet or a number, or is a heading. */
  isMarked: boolean;
  /** Without that, and without Markdown's emphasis. */
  text: string;
}

const MARKER = /^(\s*)(#+\s*(?:\d+[.)]\s*)?|[-+•・]\s*|\*\s+|\d+[.)]\s+|\|)?/;
const BOLD_FIRST_WORD = pattern(`^\\*\\*${SEVERITY}\\*\\* `);
/** Around one word only: an underscore or a star may be part of a path. */
const ITALIC_WORD = /(?<!\S)([*_]{1,2})(\p{L}+)\1(?![\w/]|\.\w)/gu;
const DECORATION = /\*\*|`|\p{Extended_Pictographic}\ufe0f?/gu;

function lineOf(raw: string): ReplyLine {
  const normal = raw.normalize('NFKC').replace(/^>\s?/, '');
  const [whole = '', indent = '', marker] = MARKER.exec(normal) ?? [];
  const text = normal
    .slice(whole.length)
    // Bold type sets a severity off as a colon does.
    .replace(BOLD_FIRST_WORD, '$1: ')
    .replace(ITALIC_WORD, '$2')
    .replace(DECORATION, '')
    .trim();
  return { indent: indent.length, isMarked: marker !== undefined, text };
}

/** The severity that a line starts with, or else the worst that it sets off. */
function severityIn(text: string): Severity | undefined {
  const leading = LEADING.exec(text);
  const words = (leading ? [leading] : [...text.matchAll(SET_OFF)]).map(([, word = '']) => word);
  return SEVERITIES.find((own) => words.some((word) => pattern(`^${anyOf(SEVERITY_WORDS[own])}$`).test(word)));
}

type Section = keyof typeof LABELS;
const LABEL_PATTERNS = Object.entries(LABELS).map(
  ([section, words]) => [section as Section, pattern(`^${anyOf(words)}\\s*(?:\\([^)]*\\)\\s*)?(?::\\s*|$)`)] as const,
);

/** The lines of each section. What stands before any label is `other`. */
function sectionsOf(reply: string): Record<Section, ReplyLine[]> {
  const sections: Record<Section, ReplyLine[]> = { verdict: [], findings: [], other: [] };
  let section: Section = 'other';
  for (const line of reply.split(/\r?\n/).map(lineOf)) {
    if (!/[\p{L}\p{N}]/u.test(line.text)) continue;
    const [opened, label] = LABEL_PATTERNS.find(([, own]) => own.test(line.text)) ?? [];
    // An indented "Notes:" belongs to the finding above it.
    const isNested = section === 'findings' && opened === 'other' && line.indent > 0;
    if (opened && label && !isNested) {
      section = opened;
      const text = line.text.replace(label, '');
      if (!text) continue;
      sections[section].push({ indent: 0, isMarked: false, text });
    } else sections[section].push(line);
    // A verdict is one line.
    if (section === 'verdict') section = 'other';
  }
  return sections;
}

function verdictOf(lines: ReplyLine[]): Review['verdict'] {
  const changes = anyOf(CHANGES_NEEDED);
  const noChanges = pattern(`(?:no|without|keine) ${changes}|${changes}(?:は|で)?(?:ない|なし|ありません)`, 'g');
  const texts = lines.map(({ text }) => text.replace(noChanges, ''));
  if (texts.some((text) => pattern(`(?<![a-z-])${changes}(?![a-z])`).test(text))) return 'changes needed';

  // A question mark, a negation or a condition after the word leaves it unread.
  const accepts = pattern(`^${anyOf(ACCEPT)}(?:します)?\\s*(?:$|[.。,、;:!(—–-]|with )`);
  return texts.length > 0 && texts.every((text) => accepts.test(text)) ? 'accept' : undefined;
}

function findingOf(text: string): ReviewFinding {
  const found = text.match(LOCATION)?.find((own) => /[\p{L}]/u.test(own) && !own.startsWith('//'));
  // What is left of a Markdown link, or of brackets around the place.
  const [, file, line] = /^(?:.*\]\()?[[(]*(.+)(?::|#L)(\d+)$/.exec(found ?? '') ?? [];
  const severity = severityIn(text.replace(/\n.*/s, ''));
  return { severity, file, line: line === undefined ? undefined : Number(line), text };
}

const hasPlace = (text: string): boolean => text.search(LOCATION) >= 0;

const saysNone = (text: string): boolean =>
  LEADING.test(text) ? ONLY_NONE.test(text.replace(LEADING, '')) : SAYS_NONE.test(text) && !hasPlace(text);

/** An item goes on in the lines that are indented further, and in prose that names no place of its own. */
const continues = (item: ReplyLine, line: ReplyLine): boolean =>
  line.indent > item.indent || !(line.isMarked || hasPlace(line.text));

/** In a list of findings every item is one, rated or not. Elsewhere only a line with a severity is. */
function findingsIn(lines: ReplyLine[], isList: boolean): ReviewFinding[] {
  const parts = lines.flatMap((line) => line.text.split(NEXT_IN_LINE).map((text) => ({ ...line, text: text.trim() })));
  const items: ReplyLine[] = [];
  let item: ReplyLine | undefined;
  let hasSaidNone = false;
  for (const line of parts) {
    const { isMarked, text } = line;
    const isRated = LEADING.test(text) || (hasPlace(text) && (isList || isMarked) && severityIn(text) !== undefined);
    // Words that lead up to a list, or that follow a "none".
    const isRemark = !isMarked && !hasPlace(text) && (hasSaidNone || text.endsWith(':'));
    if (saysNone(text)) hasSaidNone = true;
    else if (item && !isRated && continues(item, line)) item.text += `\n${text}`;
    else {
      item = isRated || (isList && !isRemark) ? line : undefined;
      if (item) items.push(item);
    }
  }
  return items.map(({ text }) => findingOf(text));
}

export function readReview(reply: string): Review {
  const { verdict, findings, other } = sectionsOf(reply);
  return { verdict: verdictOf(verdict), findings: [...findingsIn(findings, true), ...findingsIn(other, false)] };
}

/** Why the reply fails a run with `--fail-on`, if it does. */
export function whyFailed({ verdict, findings }: Review, failOn: Severity): string | undefined {
  const failing: readonly unknown[] = SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  const bad = findings.filter(({ severity }) => failing.includes(severity)).length;
  const unread = (why: string) => `The reply cannot be read as a review: ${why}.`;
  if (bad > 0) return `${count(bad, 'finding')} of severity ${failOn}${failOn === 'blocker' ? '' : ' or worse'}.`;
  if (!verdict) return unread('it has no verdict');
  if (findings.some(({ severity }) => !severity)) return unread('a finding has no severity');
  if (verdict === 'changes needed' && findings.length === 0) return unread('it asks for changes, and names none');
  return undefined;
}
