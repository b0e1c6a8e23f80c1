// Finds the main verbs of an English sentence. A verb counts only where it opens a clause of the role's own.

import { type Clause, mayChangeFiles, mentions, type Standing } from './clause.ts';
import { doerOf, openingVerb, respelled, type TypedVerb, workOf } from './lexicon.ts';
import {
  DETERMINERS,
  DISMISSALS,
  JOINTS,
  LEAD_INS,
  NEGATIONS,
  PERSONS,
  PREPOSITIONS,
  PRONOUNS,
  QUESTION_WORDS,
  SUBORDINATORS,
} from './words/grammar.ts';
import { FAILURES, FLAWS } from './words/objects.ts';
import { MOSTLY_NOUNS, OFTEN_NOUNS } from './words/verbs.ts';

/** The words between two joints, such as commas or "and". */
interface Piece {
  joints: string[];
  words: string[];
}

/** Typos belong to typed text. Past this many words it was pasted, and mending would only cost time. */
const TYPED_WORDS = 30;

export function englishWords(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/\bread.?only\b(?! (?:the|what))/g, 'readonly')
    .replace(/\bend.to.end\b/g, 'e2e')
    .replace(/\b(in|on|de)-/g, '$1')
    .replace(/\b(?:responsible for|in charge of)\b(?! \w+ing\b)/g, 'own')
    .replace(/\btl;dr\b/g, 'tldr')
    .replace(/\bq&a\b/g, 'questions')
    .replace(/ -+ |[—–]/g, ';');
  return plain.match(/n\+1|[a-z\d\u00df-\u024f]+|[,;:()&+/]/g) ?? [];
}

const STARTS_BAN = ['without', 'instead', 'rather'];

function piecesOf(words: readonly string[]): Piece[] {
  let piece: Piece = { joints: [], words: [] };
  const pieces = [piece];

  for (const [at, word] of words.entries()) {
    const isException = word === 'but' && ['nothing', 'anything', 'anywhere'].includes(words[at - 1] ?? '');
    const isJoint = (JOINTS.includes(word) || word === ';' || word === ':') && !isException;
    if ((isJoint || STARTS_BAN.includes(word)) && piece.words.length > 0) {
      piece = { joints: [], words: [] };
      pieces.push(piece);
    }
    (isJoint ? piece.joints : piece.words).push(isException ? 'except' : word);
  }
  return pieces.filter(({ words }) => words.length > 0);
}

const opensWith = (words: readonly string[], phrases: readonly string[]): string | undefined =>
  phrases.find((phrase) => phrase.split(' ').every((word, at) => words[at] === word));

/** Parts a piece into what leads up to its verb ("please never"), and the rest. */
function withoutLeadIn(typed: readonly string[]): { leadIns: string[]; words: string[] } {
  const leadIns: string[] = [];
  let words = [...typed];

  while (words.length > 1) {
    const isAdverb = /..ly$/.test(words[0] ?? '') && words[0] !== 'readonly' && !openingVerb(words);
    const leadIn = opensWith(words, LEAD_INS) ?? opensWith(words, NEGATIONS) ?? (isAdverb ? words[0] : undefined);
    if (!leadIn) break;
    leadIns.push(leadIn);
    words = words.slice(leadIn.split(' ').length);
  }
  return { leadIns, words };
}

const endsPhrase = (word: string): boolean => PREPOSITIONS.includes(word) || SUBORDINATORS.includes(word);

/** The words up to the first preposition or subordinate clause. */
function firstPhrase(words: readonly string[]): string[] {
  const end = words.findIndex(endsPhrase);
  return words.slice(0, end < 0 ? undefined : end);
}

/** Where the role's work begins in "an agent that fixes bugs" or "use the linter to fix bugs". */
function startOfWork(words: readonly string[], leadIns: readonly string[]): number | undefined {
  const phrase = firstPhrase(words);
  const noun = phrase.at(-1) ?? '';
  const link = words[phrase.length] ?? '';

  const isPerson = PERSONS.includes(noun) || ['engineer', 'architect', 'analyst'].includes(noun) || doerOf(noun);
  const isIntroduced = isPerson && ['that', 'who', 'which', 'to'].includes(link);
  const isMeans = link === 'to' && leadIns.includes('use');
  return isIntroduced || isMeans ? phrase.length + 1 : undefined;
}

/** The work that a piece without a verb names: "security audit", "an agent for small fixes". */
function titleOf(words: readonly string[]): Pick<Clause, 'sense' | 'verb'> | undefined {
  const phrase = firstPhrase(words);
  const head = phrase.findLast((word) => !PERSONS.includes(word)) ?? '';
  // "Implementation-focused backend agent".
  const work = workOf(head) ?? (phrase[1] === 'focused' ? workOf(phrase[0] ?? '') : undefined);
  if (work) return work;
  if (phrase.at(-1) === 'work' && !mentions(phrase, FLAWS)) return { sense: 'change', verb: 'develop' };

  // Only a phrase about the role itself leads on to its work. "Logs of the cleanup" names none.
  const rest = words.slice(phrase.length + 1);
  const leadsOn = PERSONS.includes(phrase.at(-1) ?? '') && ['for', 'on', 'in'].includes(words[phrase.length] ?? '');
  if (!leadsOn) return undefined;
  const verb = openingVerb(rest);
  return verb?.form === 'ing' ? verb : titleOf(rest);
}

const hasDeterminer = ({ rest: [next = ''] }: TypedVerb): boolean =>
  DETERMINERS.includes(next) || PRONOUNS.includes(next);

// biome-ignore format: a word list
const READING_TITLES = ['review', 'audit', 'analysis', 'investigation', 'triage', 'plan', 'suggestion', 'advice', 'police',
  'gatekeeper', 'gate'];

/** Whether the first word only describes the last: "code reviewer", "build log analysis", "upgrade plan". */
function opensTitle(verb: TypedVerb): boolean {
  const phrase = firstPhrase(verb.rest);
  const head = phrase.findLast((word) => !PERSONS.includes(word)) ?? '';
  if (phrase.some((word) => DETERMINERS.includes(word))) return false;

  const isMostlyNoun = MOSTLY_NOUNS.includes(verb.verb) || verb.form === 'ing';
  if (isMostlyNoun && phrase.length === 0) return verb.rest.length === 0 && verb.form === 's';
  if (isMostlyNoun && PERSONS.includes(phrase.at(-1) ?? '') && verb.verb !== 'review') return true;
  // "Review the fixes" loses its article more often than "review fixer" is meant.
  if (['review', 'audit', 'research'].includes(verb.verb)) return head === 'fixer';
  const namesWork = doerOf(head) !== undefined || mentions([head], READING_TITLES);
  return isMostlyNoun && (namesWork || (verb.verb === 'code' && phrase.length > 0 && verb.rest[0] !== 'up'));
}

/** What has been read of a sentence since its start, or its last colon or semicolon. */
interface Context {
  /** The last main verb. */
  verb?: TypedVerb;
  /** The words of the piece before. */
  before: string[];
  /** Whether a subordinate clause has begun, which the next verb may belong to. */
  isSubordinate: boolean;
  isBanned: boolean;
  /** After a preposition, the nouns are objects: "a reviewer of tests, fixes and updates". */
  isPastTitle: boolean;
}

const newContext = (): Context => ({ before: [], isSubordinate: false, isBanned: false, isPastTitle: false });

/** The role does the fixing in "find tests that fail and fix them", but not in "review PRs that add or fix tests". */
function standingAfterSubordinate(verb: TypedVerb, joints: string[], context: Context): Standing | undefined {
  const { before, verb: earlier } = context;
  if (joints.includes('or') || mentions(before, ['how to'])) return undefined;

  const isAdvice = earlier?.sense === 'plan' || earlier?.sense === 'tell' || earlier?.verb === 'explain';
  if (isAdvice) return 'doubtful';
  if (joints.includes('then') || joints.includes('but')) return 'main';

  const [next = ''] = verb.rest;
  const refersBack = PRONOUNS.includes(next) || next === 'what' || (next === 'the' && joints.includes(','));
  // "Code that is unused" has no verb that "and delete it" could go with.
  const onlyDescribes = mentions(before, ['that is', 'that are', 'which is', 'which are']);
  return refersBack && (verb.sense === 'mend' || onlyDescribes) ? 'main' : 'doubtful';
}

/** Whether a verb after a joint is the role's. Nothing where it is a noun, or plainly somebody else's. */
function standingAfterJoint(verb: TypedVerb, { joints, words }: Piece, context: Context): Standing | undefined {
  const earlier = context.verb;
  const [next] = verb.rest;
  if (earlier && earlier.form !== verb.form) return undefined;
  if (!earlier && verb.form === 'ing') return undefined;

  // "Find and fix", "add, test and commit".
  const sharesObject = earlier !== undefined && earlier.rest.length === 0;
  if (sharesObject && !context.isSubordinate) return 'main';

  const isNoun = MOSTLY_NOUNS.includes(verb.verb) || (verb.form === 's' && (!next || endsPhrase(next)));
  const isNextStep = joints.includes('then') || joints.includes('but') || words[0] === 'just';
  if (isNoun && !hasDeterminer(verb) && !isNextStep) return undefined;
  if (!mayChangeFiles(verb.sense)) return context.isSubordinate && !joints.includes(',') ? 'doubtful' : 'main';
  if (context.isSubordinate) return standingAfterSubordinate(verb, joints, context);
  if (hasDeterminer(verb) || isNextStep || mentions([next ?? ''], [...FLAWS, ...FAILURES])) return 'main';

  // "Review the install and upgrade steps".
  const lastWord = context.before.at(-1) ?? '';
  const followsVerb = lastWord !== 'code' && mayChangeFiles(openingVerb([lastWord])?.sense);
  const hasNoVerbBefore = !earlier && !joints.includes(',');
  const mayBeNoun = OFTEN_NOUNS.includes(verb.verb) || followsVerb || hasNoVerbBefore;
  return mayBeNoun && verb.sense !== 'mend' ? 'doubtful' : 'main';
}

function standingAtStart(verb: TypedVerb, leadIns: readonly string[]): Standing {
  if (!mayChangeFiles(verb.sense)) return 'main';

  // "Upgrade plan" and "fix reviewer" can be read both ways.
  const nouns = firstPhrase(verb.rest).filter((word) => !PERSONS.includes(word));
  const mayBeNoun = OFTEN_NOUNS.includes(verb.verb) || verb.verb === 'fix' || verb.verb === 'refactor';
  const isReading = mentions(nouns.slice(-1), [...READING_TITLES, 'reviewer', 'auditor', 'verifier', 'verification']);
  if (mayBeNoun && isReading && nouns.length <= 2 && !hasDeterminer(verb)) return 'doubtful';

  // "It deletes rows" and "use when you add a table" may tell of what the role looks at.
  const isCircumstance = leadIns.at(-1) === 'it' || (leadIns.includes('when') && leadIns.at(-1) !== 'to');
  return verb.form === 'ing' || isCircumstance ? 'title' : 'main';
}

function opensSubordinate(words: readonly string[]): boolean {
  const isInfinitive = (word: string, at: number) => word === 'to' && openingVerb(words.slice(at + 1, at + 4));
  return words.some((word, at) => SUBORDINATORS.includes(word) || isInfinitive(word, at));
}

/** "Never edit, commit or push" bans all three. "Don't edit, review the diff" bans one. */
function continuesBan(pieces: readonly Piece[], at: number, { before }: Context): boolean {
  const { joints, words } = pieces[at] as Piece;
  if (joints.includes('but') || joints.includes('then') || ['just', 'only'].includes(words[0] ?? '')) return false;

  const hasAlternative = pieces.slice(at, at + 4).some(({ joints }) => joints.includes('or') || joints.includes('nor'));
  const isBareList = words.length === 1 && (before.length === 1 || joints.includes('and'));
  return hasAlternative || isBareList || joints.includes('/');
}

function topicClause(words: string[], isBanned: boolean): Clause {
  return { sense: undefined, verb: '', object: '', words, standing: 'title', isBanned };
}

function verbClause({ sense, verb, rest }: TypedVerb, standing: Standing, isBanned: boolean): Clause {
  const object = firstPhrase(rest).slice(-2).join(' ');
  // "Edit nothing" and "write no code".
  const hasNoObject = rest[0] === 'nothing' || rest[0] === 'no';
  return { sense, verb, object, words: [...rest], standing, isBanned: isBanned || hasNoObject };
}

/** "Why is CI red?" asks to find out, and "Is it safe?" to judge. */
function questionOf([first = '']: readonly string[]): Pick<Clause, 'sense' | 'verb'> | undefined {
  if (QUESTION_WORDS.includes(first)) return { sense: 'learn', verb: 'answer' };
  return ['is', 'are', 'does'].includes(first) ? { sense: 'check', verb: 'check' } : undefined;
}

const CONDITIONS = ['when', 'whenever', 'if', 'after', 'before', 'once', 'given', 'as', 'for', 'in', 'on', 'using'];

/** Makes a piece of its own of the work in "an agent that fixes bugs", as if a colon stood there. */
function withWorkApart(piece: Piece): Piece[] {
  const { leadIns, words } = withoutLeadIn(piece.words);
  const verb = openingVerb(words);
  const start = verb && !opensTitle(verb) ? undefined : startOfWork(words, leadIns);
  if (start === undefined || start >= words.length || leadIns.some((word) => NEGATIONS.includes(word))) return [piece];

  return [
    { joints: piece.joints, words: words.slice(0, start - 1) },
    { joints: ['who'], words: words.slice(start) },
  ];
}

/** Whether a piece is free of what stands before it. After "check these:", a list of objects may follow. */
function startsAfresh({ joints }: Piece, { verb, before, isSubordinate }: Context): boolean {
  const isDangling = SUBORDINATORS.includes(before.at(-1) ?? '');
  if (joints.includes(':')) return !isDangling && (!verb || mayChangeFiles(verb.sense));
  return joints.includes(';') || (joints.includes('who') && !verb && !isSubordinate);
}

/** The clause that a piece opens, with its verb if it has one. Nothing where it only names more things. */
function clauseOf(piece: Piece, isStart: boolean, context: Context): { clause: Clause; verb?: TypedVerb } | undefined {
  const { leadIns, words } = withoutLeadIn(piece.words);
  const { isBanned } = context;

  const verb = openingVerb(words);
  if (verb && !opensTitle(verb)) {
    const standing = isStart || isBanned ? standingAtStart(verb, leadIns) : standingAfterJoint(verb, piece, context);
    if (standing) return { clause: verbClause(verb, standing, isBanned), verb };
  }

  const topic = topicClause(words, isBanned);
  const question = isStart && questionOf(words);
  if (question) return { clause: { ...topic, ...question, standing: 'main' } };

  const title = !context.verb && !context.isSubordinate && !context.isPastTitle && titleOf(words);
  if (title) return { clause: { ...topic, sense: title.sense, verb: title.verb } };
  return isStart ? { clause: topic } : undefined;
}

export function englishClauses(text: string, mayHaveTypos: boolean): Clause[] {
  const typed = englishWords(text).map((word, at) => (mayHaveTypos && at < TYPED_WORDS ? respelled(word) : word));
  const pieces = piecesOf(typed).flatMap(withWorkApart);
  // In "when tests fail, fix them", the role's own clause begins at the comma.
  const hasCondition = CONDITIONS.includes(pieces[0]?.words[0] ?? '');
  const afterCondition = hasCondition ? pieces.findIndex(({ joints }) => joints.includes(',')) : 0;

  const clauses: Clause[] = [];
  let context = newContext();

  for (const [at, piece] of pieces.entries()) {
    const isStart = at === 0 || at === afterCondition || startsAfresh(piece, context);
    if (isStart) context = newContext();
    else if (piece.joints.some((joint) => ['who', ':', '('].includes(joint))) context.isSubordinate = true;

    const { leadIns, words } = withoutLeadIn(piece.words);
    const isNegated = leadIns.some((leadIn) => NEGATIONS.includes(leadIn)) || mentions(words, DISMISSALS);
    context.isBanned = isNegated || (context.isBanned && continuesBan(pieces, at, context));

    const { clause, verb } = clauseOf(piece, isStart, context) ?? {};
    const last = clauses.at(-1);
    if (!clause && last?.isBanned === context.isBanned) last.words.push(',', ...words);
    else clauses.push(clause ?? topicClause(words, context.isBanned));

    if (verb && clause?.standing !== 'doubtful' && !context.isBanned) context.verb = verb;
    context.isSubordinate ||= opensSubordinate(words) && !context.isBanned;
    context.isPastTitle ||= firstPhrase(words).length < words.length;
    context.before = words;
  }
  return clauses;
}
