import { type Clause, changesFiles, mentions, SENSES, type Word } from '../clause.ts';
import { ALSO_NOUNS, BARE_TOPICS, DEEDS, VERBS } from '../vocabulary/english-actions.ts';
import type { Joint } from '../vocabulary/english-grammar.ts';
import * as grammar from '../vocabulary/english-grammar.ts';
import { findHead, type Head, objectOf, openingHead, opensObject } from './heads.ts';
import { englishWords } from './words.ts';

/** The words between two joints. It may be a clause, or just the next item of a list. */
interface Segment {
  joint: Joint;
  words: Word[];
  negated: boolean;
}

/** Whether a negation is about the role. In "find tests that do not pass" it is not. */
function forbids(negation: Word, before: readonly Word[], after: readonly Word[]): boolean {
  // Nor is it in "make sure that we never log a token".
  const isClaim = before.some(({ base }) => grammar.CLAIMS.has(base) || VERBS.get(base) === 'verifier');
  if (negation.text === 'never' && isClaim) return false;
  if (grammar.OPENING_NEGATIONS.has(negation.base)) return true;
  if (before.length < 5 && before.every(({ text }) => grammar.LEAD_INS.has(text) || grammar.AUXILIARIES.has(text)))
    return true;
  if (before.slice(-2).some(({ text }) => text === 'that' || text === 'which')) return false;
  const next = after.find(({ text }) => !grammar.LEAD_INS.has(text));
  const action = next && (VERBS.get(next.base) ?? DEEDS.get(next.base));
  return action !== undefined && (SENSES[action] === 'edit' || action === 'writer');
}

/** "Never edits, commits or pushes" and "ignore style and typos" forbid all; "don't edit, explain" forbids one. */
function spreadNegation(segments: readonly Segment[]): void {
  let listed: Segment[] | undefined;
  for (const segment of segments) {
    if (segment.negated) listed = [];
    else if (['only', 'just'].includes(segment.words[0]?.text ?? '')) listed = undefined;
    else if (segment.joint === 'comma') listed?.push(segment);
    else if (segment.joint === 'or' && listed) for (const item of [...listed.splice(0), segment]) item.negated = true;
    else if (segment.joint === 'and' && listed && (segment.words.length === 1 || !openingHead(segment.words)))
      for (const item of [...listed.splice(0), segment]) item.negated = true;
    else listed = undefined;
  }
}

/** "Change nothing" and "edit no files" negate the verb before them. "Fix no-op calls" and "add no cache header" do not. */
function negatesVerb(word: Word, before: readonly Word[], [next, further]: readonly Word[]): boolean {
  const action = VERBS.get(before.at(-1)?.base ?? '');
  if (!action || !changesFiles(action) || !before.slice(0, -1).every(({ text }) => grammar.LEAD_INS.has(text)))
    return false;
  if (word.text === 'nothing') return next?.text !== 'but' && next?.text !== 'except';
  const endsThere =
    !further || grammar.JOINTS.has(further.text) || ['just', 'only', 'yourself', 'itself'].includes(further.text);
  return word.text === 'no' && next !== undefined && endsThere;
}

function splitSegments(words: readonly Word[]): Segment[] {
  let current: Segment = { joint: 'stop', words: [], negated: false };
  const segments = [current];
  const open = (joint: Joint) => {
    if (current.words.length === 0) {
      if (current.joint !== 'stop') current.joint = joint;
      return;
    }
    current = { joint, words: [], negated: false };
    segments.push(current);
  };
  words.forEach((word, at) => {
    const joint = grammar.JOINTS.get(word.text);
    if (joint) open(joint);
    // In "edit nothing except the tests" the exception belongs to the ban.
    else if (current.negated && word.base === 'except') current.words.push(word);
    // "The tests must not be changed" bans its subject.
    else if (
      word.text === 'not' &&
      words[at + 1]?.text === 'be' &&
      !current.words.some(({ base }) => grammar.SUBORDINATORS.has(base))
    )
      current.negated = true;
    else if (negatesVerb(word, current.words, words.slice(at + 1, at + 3))) current.negated = true;
    else if (grammar.NEGATIONS.has(word.base) && forbids(word, current.words, words.slice(at + 1, at + 4))) {
      if (grammar.AUXILIARIES.has(current.words.at(-1)?.text ?? '')) current.words.pop();
      open('turn');
      current.negated = true;
    } else {
      // "Don't edit just explain" has lost its comma.
      if (current.negated && (word.text === 'just' || word.text === 'only')) open('turn');
      current.words.push(word);
    }
  });
  spreadNegation(segments);
  return segments.filter((segment) => segment.words.length > 0);
}

/** A clause that the next segment may continue. */
interface OpenClause {
  clause: Clause;
  isVerbal: boolean;
  hasObject: boolean;
  /** It ends inside an inner clause: "check that it parses". */
  isNested: boolean;
  /** That inner clause is an infinitive: "explain how to build". */
  isInfinitive: boolean;
}

/** After a noun phrase longer than this, "and" more likely goes on with a list than gives an order. */
const SHORT_PHRASE = 4;

/** "Reviews code and fixes bugs" has two verbs of one form; "review bug reports and fixes" has a verb and a noun. */
function agrees(verb: Word, takesObject: boolean, { clause, isVerbal }: OpenClause): boolean {
  if (isVerbal && verb.form === clause.verb?.form) return true;
  if (!takesObject) return false;
  if (isVerbal) return verb.form === 'base' && clause.verb?.form !== 's';
  return verb.form === 's' || (verb.form === 'base' && clause.words.length <= SHORT_PHRASE);
}

/**
 * The head of a segment that follows "and" or a comma. "Review the code and fix it" has a second verb;
 * "review the config and build scripts" and "explain how to build and deploy" do not.
 */
function nextHead({ words, joint }: Segment, open: OpenClause): Head | undefined {
  const head = openingHead(words);
  // Anything joins a head without an object: "analysis and cleanup", but not "review of tests and cleanup".
  if (!open.hasObject) return head ?? findHead(words);
  if (joint === 'turn') return head;
  if (!head?.isVerb) return undefined;
  const [verb, next] = words.slice(head.at, head.at + 2) as [Word, Word?];
  const edits = changesFiles(head.action);
  if (open.isInfinitive && joint !== 'comma' && (edits || head.action === 'tester')) return undefined;
  if (opensObject(next) || (head.at > 0 && verb.form === 'base' && words[head.at - 1]?.text !== 'for')) return head;
  const takesObject = next !== undefined && !grammar.PREPOSITIONS.has(next.text);
  if (!agrees(verb, takesObject, open)) return undefined;
  if (!edits && SENSES[head.action] !== 'judge') return head;
  if (ALSO_NOUNS.has(verb.base)) return undefined;
  return takesObject || (verb.form === 'base' && (!open.isNested || head.action === 'fixer')) ? head : undefined;
}

/** "If it fails, …" and "after writing or changing code" say when the role is used, not what it does. */
function setsScene({ words: [first], joint }: Segment, before?: Segment, after?: Segment): boolean {
  if (!first) return false;
  if (grammar.OCCASIONS.has(first.text) || grammar.PROVISOS.has(first.text)) return after?.joint === 'comma';
  return (
    first.form === 'ing' && (joint === 'or' || joint === 'and') && mentions(before?.words ?? [], grammar.OCCASIONS)
  );
}

/** A statement in passing is no part of the list before it: "review for speed, security is someone else's". */
const remarks = ({ words, joint }: Segment): boolean =>
  joint === 'comma' &&
  !openingHead(words) &&
  !mentions(words, grammar.SUBORDINATORS) &&
  words.slice(1, 3).some(({ text }) => ['is', 'are', 'must'].includes(text));

function openClause({ words, negated }: Segment, { action, at, isVerb }: Head): OpenClause {
  const rest = isVerb ? words.slice(at + 1) : words.filter((_, place) => place !== at);
  const object = isVerb ? objectOf(words, at) : words[at - 1]?.base;
  const isNested = rest.some(({ base }) => grammar.SUBORDINATORS.has(base) || base === 'way');
  return {
    clause: { action, verb: words[at], object, words: rest, negated },
    isVerbal: isVerb,
    hasObject: at < words.length - 1,
    isNested,
    isInfinitive: isNested && rest.some(({ text }) => text === 'to'),
  };
}

export function englishClauses(text: string, mayHaveTypos: boolean): Clause[] {
  const typed = englishWords(text, mayHaveTypos);
  if (typed.length === 1 && BARE_TOPICS.has(typed[0]?.text ?? '')) return [{ words: typed, negated: false }];
  const clauses: Clause[] = [];
  const segments = splitSegments(typed);
  let open: OpenClause | undefined;
  segments.forEach((segment, at) => {
    const { joint, negated, words } = segment;
    const isRemark = open !== undefined && !negated && remarks(segment);
    if (joint === 'stop' || negated !== open?.clause.negated || isRemark) open = undefined;
    const isScene = isRemark || setsScene(segment, segments[at - 1], segments[at + 1]);
    const head = isScene ? undefined : open ? nextHead(segment, open) : findHead(words);
    if (head) open = openClause(segment, head);
    if (head || !open) clauses.push(open?.clause ?? { words, negated });
    else for (const [place, word] of words.entries()) open.clause.words.push({ ...word, opensItem: place === 0 });
  });
  return clauses;
}
