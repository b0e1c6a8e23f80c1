import { type Clause, mentions, type Word } from '../clause.ts';
import { SENSES } from '../vocabulary/actions.ts';
import { ALSO_NOUNS } from '../vocabulary/english-actions.ts';
import { OCCASIONS, PREPOSITIONS, SUBORDINATORS } from '../vocabulary/english-grammar.ts';
import { findHead, type Head, openingHead, opensObject, phraseEnd } from './head.ts';
import { type Segment, splitSegments } from './segments.ts';
import { englishWords } from './words.ts';

/** The clause that a following segment may continue. */
interface Open {
  clause: Clause;
  head: Head;
  /** It ends inside an inner clause: "explain how to build". */
  isNested: boolean;
  /** Something follows its head. */
  hasObject: boolean;
}

const CONDITIONS = new Set(['when', 'whenever', 'if', 'given', ...OCCASIONS]);

/**
 * The head of a segment that follows "and" or a comma. "Review the code and fix it" has a second verb;
 * "review the config and build scripts" and "explain how to build and deploy" do not.
 */
function nextHead({ words, joint }: Segment, { clause, head: first, isNested, hasObject }: Open): Head | undefined {
  const head = openingHead(words);
  // Nouns join only nouns that have no object yet: "analysis and cleanup", but not "review of tests and cleanup".
  const joinsNoun = !first.isVerb && !hasObject;
  if (!head?.isVerb) return joinsNoun || (first.isVerb && !hasObject) ? findHead(words) : undefined;
  if (joinsNoun) return head;
  const verb = words[head.at] as Word;
  const next = words[head.at + 1];
  const edits = SENSES[head.action] === 'edit' || SENSES[head.action] === 'produce';
  if (isNested && edits && joint !== 'comma' && clause.words.some(({ text }) => text === 'to')) return undefined;
  if (opensObject(next) || (head.at > 0 && verb.form === 'base')) return head;
  const takesObject = next !== undefined && !PREPOSITIONS.has(next.text);
  const agrees = first.isVerb ? verb.form === clause.verb?.form : verb.form === 's' && takesObject;
  const isImperative =
    verb.form === 'base' && takesObject && (first.isVerb ? clause.verb?.form !== 's' : clause.words.length < 5);
  if (!agrees && !isImperative) return undefined;
  if (!hasObject || !(edits || head.action === 'tester')) return head;
  if (ALSO_NOUNS.has(verb.base)) return undefined;
  return takesObject || (verb.form === 'base' && (!isNested || head.action === 'fixer')) ? head : undefined;
}

function toClause({ words, negated, sentence }: Segment, head: Head | undefined): Clause {
  if (!head) return { words, negated, sentence };
  const { action, at, isVerb } = head;
  const object = isVerb
    ? words.slice(at + 1, phraseEnd(words, at) + 1).findLast(({ form }) => form !== 'ed')
    : words[at - 1];
  return {
    action,
    verb: words[at],
    object: object?.base,
    words: isVerb ? words.slice(at + 1) : words.filter((_, place) => place !== at),
    negated,
    sentence,
  };
}

export function englishClauses(text: string): Clause[] {
  const clauses: Clause[] = [];
  const segments = splitSegments(englishWords(text));
  let open: Open | undefined;
  segments.forEach((segment, at) => {
    const { joint, negated, words } = segment;
    if (joint === 'stop' || negated !== open?.clause.negated) open = undefined;
    // "After each refactor, run the tests" only sets the scene before its comma.
    let isScene = CONDITIONS.has(words[0]?.text ?? '') && segments[at + 1]?.joint === 'comma';
    // "After writing or changing code" goes on setting it.
    isScene ||=
      !open && joint !== 'stop' && words[0]?.form === 'ing' && mentions(clauses.at(-1)?.words ?? [], OCCASIONS);
    const head = isScene ? undefined : open ? nextHead(segment, open) : findHead(words);
    const afresh = open && !head && joint === 'turn' ? openingHead(words) : head;
    if (open && !afresh) {
      for (const word of words) open.clause.words.push(word);
      return;
    }
    const clause = toClause(segment, afresh);
    clauses.push(clause);
    const isNested = clause.words.some(({ text }) => SUBORDINATORS.has(text) || text === 'way' || text === 'ways');
    open = afresh && { clause, head: afresh, isNested, hasObject: afresh.at < words.length - 1 };
  });
  return clauses;
}
