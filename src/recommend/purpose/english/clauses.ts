import { type Clause, mentions, type Word } from '../clause.ts';
import { changesFiles, SENSES } from '../vocabulary/actions.ts';
import { ALSO_NOUNS, BARE_TOPICS } from '../vocabulary/english-actions.ts';
import { OCCASIONS, PREPOSITIONS, PROVISOS, SUBORDINATORS } from '../vocabulary/english-grammar.ts';
import { findHead } from './head.ts';
import { type Head, objectOf, opensObject } from './phrases.ts';
import { type Segment, splitSegments } from './segments.ts';
import { openingHead } from './verbs.ts';
import { englishWords } from './words.ts';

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
  if (opensObject(next) || (head.at > 0 && verb.form === 'base')) return head;
  const takesObject = next !== undefined && !PREPOSITIONS.has(next.text);
  if (!agrees(verb, takesObject, open)) return undefined;
  if (!edits && SENSES[head.action] !== 'judge') return head;
  if (ALSO_NOUNS.has(verb.base)) return undefined;
  return takesObject || (verb.form === 'base' && (!open.isNested || head.action === 'fixer')) ? head : undefined;
}

/** "If it fails, …" and "after writing or changing code" say when the role is used, not what it does. */
function setsScene({ words: [first], joint }: Segment, before?: Segment, after?: Segment): boolean {
  if (!first) return false;
  if (OCCASIONS.has(first.text) || PROVISOS.has(first.text)) return after?.joint === 'comma';
  return first.form === 'ing' && (joint === 'or' || joint === 'and') && mentions(before?.words ?? [], OCCASIONS);
}

function openClause({ words, negated, sentence }: Segment, { action, at, isVerb }: Head): OpenClause {
  const rest = isVerb ? words.slice(at + 1) : words.filter((_, place) => place !== at);
  const object = isVerb ? objectOf(words, at) : words[at - 1]?.base;
  const isNested = rest.some(({ base }) => SUBORDINATORS.has(base) || base === 'way');
  return {
    clause: { action, verb: words[at], object, words: rest, negated, sentence },
    isVerbal: isVerb,
    hasObject: at < words.length - 1,
    isNested,
    isInfinitive: isNested && rest.some(({ text }) => text === 'to'),
  };
}

export function englishClauses(text: string): Clause[] {
  const typed = englishWords(text);
  if (typed.length === 1 && BARE_TOPICS.has(typed[0]?.text ?? ''))
    return [{ words: typed, negated: false, sentence: 0 }];
  const clauses: Clause[] = [];
  const segments = splitSegments(typed);
  let open: OpenClause | undefined;
  segments.forEach((segment, at) => {
    const { joint, negated, sentence, words } = segment;
    if (joint === 'stop' || negated !== open?.clause.negated) open = undefined;
    const isScene = setsScene(segment, segments[at - 1], segments[at + 1]);
    const head = isScene ? undefined : open ? nextHead(segment, open) : findHead(words);
    if (head) open = openClause(segment, head);
    if (head || !open) clauses.push(open?.clause ?? { words, negated, sentence });
    else for (const word of words) open.clause.words.push(word);
  });
  return clauses;
}
