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
  SYSTEMS,
  VISUAL,
} from './vocabulary/topics.ts';

const MOST_FOCUSES = 2;

const allWords = (clauses: readonly Clause[]): Word[] =>
  clauses.flatMap(({ verb, words }) => (verb ? [verb, ...words] : words));

/** Whether the role is to explain a failure. `clauses` are the ones that are asked for. */
export function isDiagnosis(clauses: readonly Clause[], { kind, lead }: Decision): boolean {
  if (clauses.some(({ action }) => action === 'diagnoser')) return true;
  const words = allWords(clauses);
  const hasFailure = mentions(words, FAILURES);
  if (mentions(words, CAUSES)) return hasFailure || words.some(({ base }) => base !== 'why' && CAUSES.has(base));
  if (!hasFailure || kind !== 'explorer' || !lead?.action) return false;
  return ['seek', 'study'].includes(SENSES[lead.action])
    ? lead.action !== 'lister'
    : ['explainer', 'explorer', 'tracer'].includes(lead.action);
}

export function findFocuses(clauses: readonly Clause[], decision: Decision): Focus[] {
  const scores = new Map<Focus, number>();
  const add = (focus: Focus | undefined, score: number) => focus && scores.set(focus, (scores.get(focus) ?? 0) + score);
  if (isDiagnosis(clauses, decision)) add('diagnosis', Number.POSITIVE_INFINITY);
  for (const { action } of clauses) add(action && ACTION_FOCUSES[action], 1.5);
  const words = allWords(clauses);
  for (const { base } of words) add(FOCUS_WORDS.get(base), FOCUS_WORDS.get(base) === 'security' ? 1.5 : 1);
  if (scores.size === 0) add(words.map(({ base }) => FOCUS_HINTS.get(base)).find(Boolean), 1);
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
  // Extracting a component is a refactoring, not a copy job.
  if (lead.action === 'extractor' && decision.kind === 'worker' && !mentions(words, MECHANICAL)) return 'normal';
  return MECHANICAL_ACTIONS.has(lead.action) || mentions(allWords([lead]), MECHANICAL) ? 'mechanical' : 'normal';
}
