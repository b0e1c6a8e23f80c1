// Finds the main verbs of an English sentence. A verb counts only where it opens a clause of the role's own.

import { type Clause, endsWith, mayEdit, mentions, type Standing, topicClause, wordsBefore } from './clause.ts';
import { doerOf, type Meaning, openingVerb, respelled, senseOf, type TypedVerb, workOf } from './lexicon.ts';
import * as grammar from './words/grammar.ts';
import { ARTEFACTS, FAILURES, FLAWS, READING_TITLES } from './words/objects.ts';
import { MOSTLY_NOUNS, OFTEN_NOUNS } from './words/verbs.ts';

const { DETERMINERS, NEGATIONS, PERSONS, PRONOUNS, SUBORDINATORS } = grammar;

export function englishWords(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/['’]|(?<=\btl);|(?<=\b(?:in|de))-|(?<=\bread)[ -](?=only\b)/g, '')
    .replace(/\b(?:q&a|deps|perf|a11y)\b/g, (short) => grammar.SHORT_FORMS[short] ?? short)
    .replace(/\bend.to.end\b/g, 'endtoend')
    .replace(/\bresponsible for\b(?! \w+ing\b)/g, 'own')
    .replace(/(?<=thing|where) but\b/g, ' except')
    .replace(/ (?:without|instead of|rather than)\b/g, ', without')
    .replace(/ -+ |[—–]/g, ';');
  return plain.match(/n\+1|[a-z\d\u00df-\u024f]+|[,;:()&+/]/g) ?? [];
}

/** The words between two joints, such as commas or "and". What leads up to a verb ("please never") is set apart. */
interface Piece {
  joints: string[];
  leadIns: string[];
  words: string[];
}

function pieceOf(joints: string[], words: string[], leadIns: string[] = []): Piece {
  const opensWords = (phrase: string) => phrase.split(' ').every((word, at) => words[at] === word);
  const adverb = /(?<!readon)ly$/.test(words[0] ?? '') && !openingVerb(words) ? words[0] : undefined;
  const leadIn = grammar.LEAD_INS.find(opensWords) ?? NEGATIONS.find(opensWords) ?? adverb;

  if (!leadIn || words.length < 2 || leadIns.length > 8) return { joints, leadIns, words };
  return pieceOf(joints, words.slice(leadIn.split(' ').length), [...leadIns, leadIn]);
}

function piecesOf(typed: string[]): Piece[] {
  const runs = [{ joints: [] as string[], words: [] as string[] }];
  for (const word of typed) {
    const isJoint = grammar.JOINTS.includes(word);
    if (isJoint && runs.at(-1)?.words.length) runs.push({ joints: [], words: [] });
    runs.at(-1)?.[isJoint ? 'joints' : 'words'].push(word);
  }
  return runs.filter(({ words }) => words.length > 0).map(({ joints, words }) => pieceOf(joints, words));
}

const PHRASE_ENDS = [...grammar.PREPOSITIONS, ...SUBORDINATORS];
const endsPhrase = (word: string): boolean => PHRASE_ENDS.includes(word);
const firstPhrase = (words: string[]): string[] => wordsBefore(words, PHRASE_ENDS);

const headOf = (words: string[]): string => firstPhrase(words).findLast((word) => !PERSONS.includes(word)) ?? '';

/** The work that a piece without a verb names: "security audit", "an agent for small fixes". */
function titleOf(words: string[]): Meaning | undefined {
  const phrase = firstPhrase(words);
  const work = workOf(headOf(words));
  if (work || !endsWith(phrase, PERSONS)) return work;
  const isTrade = phrase.at(-1) === 'work' && phrase.length <= 3 && !mentions(phrase, FLAWS);
  if (isTrade) return { sense: 'change', verb: 'develop' };
  return words[phrase.length] === 'for' ? titleOf(words.slice(phrase.length + 1)) : undefined;
}

const hasDeterminer = ({ rest }: TypedVerb): boolean => [...DETERMINERS, ...PRONOUNS].includes(rest[0] ?? '');

/** The verb that the words open with, unless it only describes a noun: "code reviewer", "build log analysis". */
function verbOf(words: string[]): TypedVerb | undefined {
  const verb = openingVerb(words);
  if (!verb || hasDeterminer(verb)) return verb;

  const head = headOf(verb.rest);
  const isNoun = verb.ending === 'ing' || verb.sense === 'vague' || MOSTLY_NOUNS.includes(verb.verb);
  const isTitle = doerOf(head) || mentions([head], READING_TITLES) || PERSONS.includes(firstPhrase(words).at(-1) ?? '');
  if (verb.verb === 'review') return head === 'fixer' ? undefined : verb;
  if (verb.verb === 'code' || (verb.verb === 'build' && endsWith([head], FAILURES)))
    return verb.rest[0] ? undefined : verb;
  return isNoun && isTitle ? undefined : verb;
}

/** Starts a new clause at the work in "an agent that fixes bugs" and "use the linter to fix bugs". */
function withWorkApart(typed: string[]): string[] {
  const { leadIns, words } = pieceOf([], typed);
  const subject = firstPhrase(words);
  const noun = subject.at(-1) ?? '';

  const isPerson = [...PERSONS, 'engineer', 'architect', 'analyst'].includes(noun) || doerOf(noun) !== undefined;
  const links = isPerson ? ['that', 'who', 'which', 'to'] : leadIns.includes('use') ? ['to'] : [];
  if (verbOf(words) || !links.includes(words[subject.length] ?? '')) return typed;
  return typed.with(typed.length - words.length + subject.length, ';');
}

/** What has been read since the role's own clause began. */
interface Context {
  lastVerb?: TypedVerb;
  /** The words of the piece before. */
  before: string[];
  isSubordinate?: boolean;
  /** After a preposition, nouns are objects: "a reviewer of tests, fixes and updates". */
  isPastTitle?: boolean;
  isBanned?: boolean;
}

/** Whether a verb of change can be read as a noun too: "upgrade plan", "build times are long". */
function mayBeNoun(verb: TypedVerb): boolean {
  if (hasDeterminer(verb)) return false;

  const head = headOf(verb.rest);
  const isMostlyNoun = verb.ending === 'ing' || (verb.sense === 'change' && MOSTLY_NOUNS.includes(verb.verb));
  if (isMostlyNoun && head !== '' && !mentions([head], ARTEFACTS, FAILURES)) return true;
  const isAlsoNoun = ['fix', 'refactor', 'rewrite', ...OFTEN_NOUNS, ...MOSTLY_NOUNS].includes(verb.verb);
  if (isAlsoNoun && endsWith([head], READING_TITLES)) return true;

  const link = verb.rest.find((word) => SUBORDINATORS.includes(word)) ?? '';
  const isSubject = grammar.AUXILIARIES.includes(link) || (verb.ending === 's' && head === '' && verb.rest.length > 0);
  return isSubject && isAlsoNoun;
}

function standingAtStart(verb: TypedVerb, { leadIns }: Piece): Standing {
  if (!mayEdit(verb.sense)) return 'main';
  // "Move slowly" only says how to work.
  if (verb.sense === 'change' && /^\w+ly$/.test(verb.rest.join(' '))) return 'doubtful';

  // "It deletes rows" and "use when you add a table" may tell of what the role looks at.
  const isCircumstance = leadIns.at(-1) === 'it' || (leadIns.includes('when') && leadIns.at(-1) !== 'to');
  return verb.ending === 'ing' || isCircumstance ? 'title' : 'main';
}

/** The role does the fixing in "find tests that fail and fix them", but not in "review PRs that add or fix tests". */
function standingAfterSubordinate(verb: TypedVerb, { joints }: Piece, { before, lastVerb }: Context) {
  if (joints.includes('or') || mentions(before, ['how to'])) return undefined;
  if (lastVerb?.sense === 'plan' || lastVerb?.sense === 'tell' || lastVerb?.verb === 'explain') return 'doubtful';

  const refersBack = [...PRONOUNS, 'what'].includes(verb.rest[0] ?? '');
  // "Code that is unused" has no verb that "and delete it" could go with.
  const isOwn = refersBack && (verb.sense === 'mend' || mentions(before, ['that is', 'that are']));
  return isOwn || (joints.includes(',') && joints.includes('then')) ? 'main' : 'doubtful';
}

/** Nothing where the word is a noun, or plainly somebody else's verb. */
function standingAfterJoint(verb: TypedVerb, piece: Piece, context: Context): Standing | undefined {
  const { lastVerb, isSubordinate, before } = context;
  const [next] = verb.rest;
  if (lastVerb && lastVerb.ending !== verb.ending) return undefined;
  if (verb.ending === 'ing' && lastVerb) return mayEdit(verb.sense) ? 'doubtful' : undefined;
  if (verb.ending === 'ing') return context.isPastTitle ? undefined : 'title';
  // "Find and fix".
  if (lastVerb?.rest.length === 0) return 'main';

  const isPlainVerb = hasDeterminer(verb) || mentions([...piece.joints, ...piece.leadIns], ['then', 'but', 'just']);
  const isNoun = MOSTLY_NOUNS.includes(verb.verb) || (verb.ending === 's' && endsPhrase(next ?? 'of'));
  if (isNoun && !isPlainVerb) return undefined;
  if (isSubordinate && mayEdit(verb.sense)) return standingAfterSubordinate(verb, piece, context);
  if (isSubordinate) return 'doubtful';
  if (isPlainVerb || verb.sense === 'mend' || !mayEdit(verb.sense)) return 'main';

  // "Review the install and upgrade steps".
  const isAmongNouns = !lastVerb || OFTEN_NOUNS.includes(verb.verb) || endsWith(before, OFTEN_NOUNS);
  return isAmongNouns && !mentions([next ?? ''], FLAWS, FAILURES) ? 'doubtful' : 'main';
}

/** "Never edit, commit or push" bans all three. "Don't edit, review the diff" bans one. */
function continuesBan([piece, ...later]: Piece[]): boolean {
  if (!piece || mentions([...piece.joints, ...piece.leadIns], ['but', 'then', 'just', 'only'])) return false;
  return piece.words.length === 1 || [piece, ...later].some(({ joints }) => mentions(joints, ['or', 'nor', '/']));
}

function opensSubordinate(words: string[]): boolean {
  const isInfinitive = (at: number) => words[at] === 'to' && openingVerb(words.slice(at + 1, at + 4));
  return words.some((word, at) => SUBORDINATORS.includes(word) || isInfinitive(at));
}

const READING = ['judge', 'check', 'seek', 'learn', 'tell'];

const isReading = (word = ''): boolean => word.endsWith('ing') && READING.includes(senseOf(word) ?? '');

/** Nobody is told to edit by "fix or revert?", "format and lint checker" or "help me fix it by explaining". */
function onlyMentionsEdits(text: string, words: string[]): boolean {
  const isQuestion = /^(?!(?:can|could|will|would) you).*\?|[,:] (?:what|where|why|how) /i.test(text);
  const isChoice = /^\w+ or \w+ ?[,:-]/.test(text);
  const isByReading = words.some((word, at) => /^(?:by|when)$/.test(word) && isReading(words[at + 1]));

  const doer = doerOf(words.at(-1) ?? '');
  const isOnePhrase = !words.some((word) => [...DETERMINERS, 'by', 'for', 'from', 'in'].includes(word));
  const isTitle = isOnePhrase && words.length > 3 && READING.includes(doer?.sense ?? '');
  return isQuestion || isChoice || isByReading || isTitle;
}

const CONDITIONS = ['when', 'whenever', 'if', 'after', 'before', 'once', 'given', 'as', 'for', 'in', 'on', 'using'];

/** Typos belong to typed text. Past this many words it was pasted, and mending would only cost time. */
const TYPED_WORDS = 30;

export function englishClauses(text: string): Clause[] {
  const typed = englishWords(text).map((word, at) => (at < TYPED_WORDS ? respelled(word) : word));
  const onlyMentions = onlyMentionsEdits(text, typed);
  const pieces = piecesOf(withWorkApart(typed));
  // In "when tests fail, fix them", the role's own clause begins at the comma.
  const start = CONDITIONS.includes(typed[0] ?? '') ? pieces.findIndex(({ joints }) => joints.includes(',')) : 0;

  const clauses: Clause[] = [];
  let context: Context = { before: [] };

  for (const [at, piece] of pieces.entries()) {
    const { joints, leadIns, words } = piece;
    // After "check these:", a list of objects follows.
    const isAfterTitle = joints.includes(':') && !context.lastVerb;
    const isStart = at === 0 || at === start || joints.includes(';') || isAfterTitle;
    if (isStart) context = { before: [] };
    else context.isSubordinate ||= joints.includes(':') || joints.includes('(');

    const isNegated = leadIns.some((leadIn) => NEGATIONS.includes(leadIn)) || mentions(words, grammar.DISMISSALS);
    const isBanned = isNegated || (context.isBanned === true && continuesBan(pieces.slice(at, at + 4)));
    const verb = verbOf(words);
    const found = verb && (isStart || isBanned ? standingAtStart : standingAfterJoint)(verb, piece, context);
    const standing = found && mayEdit(verb.sense) && (onlyMentions || mayBeNoun(verb)) ? 'doubtful' : found;
    const title = !context.lastVerb && !context.isPastTitle && titleOf(words);
    const last = clauses.at(-1);

    if (verb && standing) {
      // In "never edit or delete old files", the verbs share an object.
      if (isBanned && last?.isBanned && last.words.length === 0) last.words = [...verb.rest];
      // "Edit nothing", "write no code".
      const isEmpty = verb.rest[0] === 'nothing' || verb.rest[0] === 'no';
      const nouns = firstPhrase(verb.rest).filter((word) => word !== 'only' && word !== 'nothing');
      clauses.push({
        ...verb,
        object: nouns.slice(-2),
        words: [...verb.rest],
        standing,
        isBanned: isBanned || isEmpty,
      });
      if (standing !== 'doubtful' && !isBanned) context.lastVerb = verb;
    } else if (title || isStart || last?.isBanned !== isBanned) {
      clauses.push({ ...topicClause(words, isBanned), ...title });
    } else last.words.push(',', ...words);

    context.isSubordinate ||= opensSubordinate(words) && !isBanned;
    context.isPastTitle ||= words.some(endsPhrase);
    Object.assign(context, { before: words, isBanned });
  }
  return clauses;
}
