// Reads the verdict and the findings out of a reviewer's reply. A pipeline acts on the result, so whatever cannot be
// read counts against the reply, never for it.

import { unfenced } from '../text/fences.ts';
import { count } from '../text/words.ts';
import {
  ACCEPT,
  CHANGES_NEEDED,
  LABELS,
  NONE,
  SEVERITIES,
  SEVERITY_LABEL,
  SEVERITY_WORDS,
  type Severity,
} from './review-words.ts';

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

const WORD_END = '(?![\\p{L}\\p{N}])';
const SEVERITY = `(${anyOf(Object.values(SEVERITY_WORDS).flat())})${WORD_END}`;
const OUR_SEVERITY = anyOf(SEVERITIES);
const NOUN = '(?: (?:severity|issues?|findings?))';
const RATING = `${anyOf(SEVERITY_LABEL)}\\s*[:=]?\\s*`;
const FILE = /(?:[a-z]:[\\/])?[\p{L}\p{N}_.@+$~/\\[\]()-]{1,300}/u.source;
const LOCATION = pattern(`(?<![\\p{L}\\p{N}_])${FILE}(?::|#L)\\d+`, 'g');
/** What ends a severity: the end of the line, punctuation, a bracket or a place. */
const SEPARATOR = '\\s*(?:$|[\\])】|:,、;.。—–/→]|-(?!\\p{L})|[\\[(【]|\\S{1,300}:\\d)';

/** "major: …", "[P1] …", "Severity: high". Without a separator it may be prose, as in "High memory use". */
const LEADING = pattern(`^[\\[(【|\\s]*(?:${RATING})?${SEVERITY}${NOUN}?(?=${SEPARATOR})`);
/** Set off within the line: "a.ts:3 (major)", "a.ts:3 — major — …", "| a.ts:3 | major |". */
const SET_OFF = pattern(`(?:[\\[(【|:,、—–]|\\s-|:\\d+\\s|${RATING})\\s*${SEVERITY}(?=${SEPARATOR})`, 'g');
const BARE = pattern(`^(${OUR_SEVERITY})\\s`);
const RATING_LINE = pattern(`^${RATING}`);
const AFTER_SENTENCE = '(?<=[;。]|\\.\\s)';
const ITEM_START = '\\s*(?:\\d+[.)] )?[\\[(]?';
/** Where a second finding starts within one line. */
const NEXT_IN_LINE = pattern(`${AFTER_SENTENCE}(?=${ITEM_START}${OUR_SEVERITY}${WORD_END}(?!\\.)${SEPARATOR})`);
const ONLY_NONE = pattern(`^[(\\s]*${anyOf(NONE)}[).。\\s]*$`);
const SAYS_NONE = pattern(`^[(\\s]*${anyOf(NONE)}[)\\s]*(?:$|[.。])`);
/** A further line on the finding above, even where it names a place. */
const DETAIL = /^(?:(?:smallest |suggested )?fix|where|location|evidence|impact|why|confidence)\b/i;
const MARKER = /^(\s*)(#+\s*(?:\d+[.)]\s*)?|[-+•・]\s*|\*\s+|\d+[.)]\s+|\|)?/;

interface ReplyLine {
  /** Its indent and the kind of its bullet, number or heading. The items of one list share it. */
  shape: string;
  isMarked: boolean;
  /** Without that, and without Markdown's emphasis. */
  text: string;
}

const BOLD_FIRST_WORD = /^(\*\*|__)([^*_:]{1,20})\1 (?=[\p{L}`])/u;
/** Around one word only: an underscore or a star may be part of a path. */
const ITALIC_WORD = /(?<!\S)([*_]{1,2})(\p{L}+)\1(?![\w/]|\.\w)/gu;
const DECORATION = /\*\*|`|\p{Extended_Pictographic}\ufe0f?/gu;

function lineOf(raw: string): ReplyLine {
  const normal = raw.normalize('NFKC').replace(/^>\s?/, '');
  const [whole = '', indent = '', marker = ''] = MARKER.exec(normal) ?? [];
  const text = normal
    .slice(whole.length)
    // Bold type sets a severity off as a colon does.
    .replace(BOLD_FIRST_WORD, (all, _mark, word) => (severityOf(word) ? `${word}: ` : all))
    .replace(ITALIC_WORD, '$2')
    .replace(DECORATION, '')
    .trim();
  return { shape: indent + marker.trim().replace(/\d+/, '1'), isMarked: marker !== '', text };
}

const severityOf = (word: string | undefined): Severity | undefined =>
  SEVERITIES.find((severity) => pattern(`^${anyOf(SEVERITY_WORDS[severity])}$`).test(word ?? ''));

function severityIn(text: string): Severity | undefined {
  const leading = severityOf(LEADING.exec(text)?.[1]);
  const others = [...text.matchAll(SET_OFF)].map(([, word]) => severityOf(word));
  return leading ?? SEVERITIES.find((own) => others.includes(own)) ?? severityOf(BARE.exec(text)?.[1]);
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
    const isNested = section === 'findings' && opened === 'other' && indentOf(line.shape) > 0;
    if (opened && label && !isNested) {
      section = opened;
      const text = line.text.replace(label, '');
      if (!text) continue;
      sections[section].push({ shape: '', isMarked: false, text });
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

function findingOf(severity: Severity | undefined, text: string): ReviewFinding {
  const found = text.match(LOCATION)?.find((own) => /[\p{L}]/u.test(own) && !own.startsWith('//'));
  // What is left of a Markdown link, or of brackets around the place.
  const [, file, line] = /^(?:.*\]\()?[[(]*(.+)(?::|#L)(\d+)$/.exec(found ?? '') ?? [];
  return { severity, file, line: line === undefined ? undefined : Number(line), text };
}

interface ListItem {
  severity: Severity | undefined;
  shape: string;
  text: string;
}

const hasPlace = (text: string): boolean => text.search(LOCATION) >= 0;
const indentOf = (shape: string): number => shape.length - shape.trimStart().length;
const afterSeverity = (text: string): string => text.replace(LEADING, '').replace(/^[\s\])】:|—–-]+/u, '');

const saysNone = (text: string): boolean =>
  LEADING.test(text) ? ONLY_NONE.test(afterSeverity(text)) : SAYS_NONE.test(text) && !hasPlace(text);

/** A severity that stands alone, or with a count, heads the items below it. */
const isHeading = (text: string): boolean =>
  LEADING.test(text) && !RATING_LINE.test(text) && /^(?:\(\d+\))?$/.test(afterSeverity(text));

/** Whether a line says more about the item above it. One that names a place of its own is taken for another. */
function continues(item: ListItem, { shape, isMarked, text }: ReplyLine, severity: Severity | undefined): boolean {
  const isSibling = isMarked && shape === item.shape;
  if (RATING_LINE.test(text)) return item.severity === undefined;
  if (DETAIL.test(text) && !isSibling) return true;
  if (severity) return false;
  if (indentOf(shape) > indentOf(item.shape)) return true;
  return !isSibling && !(hasPlace(text) && hasPlace(item.text));
}

/** In a list of findings every item is one, rated or not. Elsewhere only a line with a severity is. */
function findingsIn(lines: ReplyLine[], isList: boolean): ReviewFinding[] {
  const parts = lines.flatMap((line) => line.text.split(NEXT_IN_LINE).map((text) => ({ ...line, text: text.trim() })));
  const items: ListItem[] = [];
  let item: ListItem | undefined;
  let heading: Severity | undefined;
  let hasSaidNone = false;
  for (const line of parts) {
    const { shape, isMarked, text } = line;
    const mayBeFinding = isList || LEADING.test(text) || (isMarked && hasPlace(text));
    const severity = mayBeFinding ? severityIn(text) : undefined;
    const isTableHead = shape === '|' && !severity && pattern(anyOf(SEVERITY_LABEL)).test(text);
    // Words that lead up to a list, or that follow a "none".
    const isRemark = !isMarked && !hasPlace(text) && (hasSaidNone || text.endsWith(':'));
    if (isTableHead) continue;
    if (saysNone(text)) hasSaidNone = true;
    else if (isHeading(text)) [heading, item] = [severity, undefined];
    else if (item && continues(item, line, severity)) {
      if (RATING_LINE.test(text)) item.severity = severity;
      item.text += `\n${text}`;
    } else if (severity || (isList && !isRemark) || (heading && isMarked)) {
      item = { severity: severity ?? heading, shape, text };
      items.push(item);
    } else if (!isList) [heading, item] = [undefined, undefined];
  }
  return items.map(({ severity, text }) => findingOf(severity, text));
}

/** A role may be told to answer in JSON. Its fields are read as the lines that they stand for. */
function asLines(reply: string): string {
  try {
    const { verdict, findings } = JSON.parse(unfenced(reply));
    const lines = findings.map(({ severity, file, path, line, ...rest }: Record<string, unknown>) => {
      const place = [file ?? path, line].filter(Boolean).join(':');
      return `- ${[severity, place, ...Object.values(rest)].filter(Boolean).join(', ').replace(/\s+/g, ' ')}`;
    });
    return [`Verdict: ${verdict}`, 'Findings:', ...lines].join('\n');
  } catch {
    return reply;
  }
}

export function readReview(reply: string): Review {
  const { verdict, findings, other } = sectionsOf(asLines(reply));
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
