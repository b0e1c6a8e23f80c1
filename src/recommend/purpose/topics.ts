import type { Depth, Focus } from '../kinds.ts';
import { type Clause, mentions, type Word } from './clause.ts';
import type { Decision } from './kind.ts';
import { SENSES } from './vocabulary/actions.ts';
import {
  ACTION_FOCUSES,
  CAUSES,
  CONTAINERS,
  FAILURES,
  FOCUS_HINTS,
  FOCUS_WORDS,
  HARD,
  MECHANICAL,
  MECHANICAL_ACTIONS,
  PROBING_ACTIONS,
  SYSTEMS,
  VISUAL,
} from './vocabulary/topics.ts';

const MOST_FOCUSES = 2;
/** The score of an action or a security word, which outranks one mention of another topic. */
const STRONG = 1.5;

const allWords = (clauses: readonly Clause[]): Word[] =>
  clauses.flatMap(({ verb, words }) => (verb ? [verb, ...words] : words));

/** Whether the role is to explain a failure. `clauses` are the ones that are asked for. */
function isDiagnosis(clauses: readonly Clause[], { kind, lead }: Decision): boolean {
  if (clauses.some(({ action }) => action === 'diagnoser')) return true;
  const words = allWords(clauses);
  // "Why" alone may ask about a design.
  if (mentions(words, CAUSES))
    return mentions(words, FAILURES) || words.some(({ base }) => base !== 'why' && CAUSES.has(base));
  return (
    kind === 'explorer' &&
    lead !== undefined &&
    PROBING_ACTIONS.has(lead.action ?? '') &&
    mentions(lead.words, FAILURES)
  );
}

export function findFocuses(clauses: readonly Clause[], decision: Decision): Focus[] {
  const scores = new Map<Focus, number>();
  const add = (focus: Focus | undefined, score: number) => focus && scores.set(focus, (scores.get(focus) ?? 0) + score);
  if (isDiagnosis(clauses, decision)) add('diagnosis', Number.POSITIVE_INFINITY);
  // Splitting a feature into tasks is no refactoring.
  for (const { action } of clauses) {
    if (action && (SENSES[action] !== 'edit' || decision.kind === 'worker')) add(ACTION_FOCUSES[action], STRONG);
  }
  const words = allWords(clauses);
  for (const { base } of words) add(FOCUS_WORDS.get(base), FOCUS_WORDS.get(base) === 'security' ? STRONG : 1);
  const topics = clauses.flatMap((clause) => clause.words);
  if (scores.size === 0) add(topics.map(({ base }) => FOCUS_HINTS.get(base)).find(Boolean), 1);
  return [...scores]
    .sort(([, one], [, other]) => other - one)
    .slice(0, MOST_FOCUSES)
    .map(([focus]) => focus);
}

export function findDepth(clauses: readonly Clause[], decision: Decision): Depth {
  const words = allWords(clauses);
  const diagnoses = isDiagnosis(clauses, decision);
  if (mentions(words, HARD) || (diagnoses && mentions(words, SYSTEMS))) return 'hard';
  if (mentions(words, VISUAL) && !mentions(words, CONTAINERS)) return 'visual';
  const { lead } = decision;
  if (!lead?.action || diagnoses) return 'normal';
  // Listing problems takes judgement, although listing does not.
  if (decision.kind === 'reviewer' && MECHANICAL_ACTIONS.has(lead.action)) return 'normal';
  // Extracting a component is a refactoring, not a copy job.
  if (lead.action === 'extractor' && decision.kind === 'worker' && !mentions(words, MECHANICAL)) return 'normal';
  return MECHANICAL_ACTIONS.has(lead.action) || mentions(allWords([lead]), MECHANICAL) ? 'mechanical' : 'normal';
}
