import type { Kind } from '../kinds.ts';
import { type Clause, mentions, type Word } from './clause.ts';
import { SENSES } from './vocabulary/actions.ts';
import { ALSO_NOUNS, VERBS } from './vocabulary/english-actions.ts';
import { READ_ONLY } from './vocabulary/english-grammar.ts';
import {
  ARTEFACTS,
  EVERYTHING,
  FLAWS,
  OUTCOMES,
  SOUNDNESS,
  STANDARDS,
  SUBMISSIONS,
  VERDICTS,
} from './vocabulary/objects.ts';
import { CAUSES } from './vocabulary/topics.ts';
import { type Vote, voteOf } from './votes.ts';

export interface Decision {
  kind: Kind;
  sure: boolean;
  /** The clause that settled it. */
  lead?: Clause;
}

/** A description says what the role is in its first sentence; later ones give context. */
const LATER_SENTENCE_SHARE = 0.45;

/** "Never edits files" rules a worker out. "Without changing behaviour" and "add a read-only mode" do not. */
function bansEditing(clause: Clause): boolean {
  const { action, negated, words } = clause;
  if (!negated) return mentions(words, READ_ONLY) && voteOf(clause)?.kind !== 'worker';
  return action === 'editor' && words.every(({ base }) => EVERYTHING.has(base));
}

/** An unmistakable verb of change counts in any sentence. */
const editsOutright = ({ action, verb, object, words }: Clause): boolean =>
  action !== undefined &&
  (SENSES[action] === 'edit' || (SENSES[action] === 'produce' && ARTEFACTS.has(object ?? ''))) &&
  words.length > 0 &&
  (!verb || (VERBS.has(verb.base) && verb.form !== 'ing' && !ALSO_NOUNS.has(verb.base)));

const REVIEW_HINTS = [FLAWS, SUBMISSIONS, VERDICTS, OUTCOMES, SOUNDNESS, STANDARDS];

/** With no action to go by, the topic chooses between the kinds that cannot edit. */
function guessKind(words: readonly Word[]): Kind {
  return !mentions(words, CAUSES) && REVIEW_HINTS.some((hints) => mentions(words, hints)) ? 'reviewer' : 'explorer';
}

export function decideKind(clauses: readonly Clause[]): Decision {
  const mayEdit = !clauses.some(bansEditing);
  const asked = clauses.filter(({ negated }) => !negated);
  let best: (Vote & { lead: Clause }) | undefined;
  let opening: number | undefined;
  for (const clause of asked) {
    const vote = voteOf(clause);
    if (!vote || (vote.kind === 'worker' && !mayEdit)) continue;
    opening ??= clause.sentence;
    const isContext = clause.sentence > opening && !editsOutright(clause);
    const weight = vote.weight * (isContext ? LATER_SENTENCE_SHARE : 1);
    if (!best || weight > best.weight) best = { kind: vote.kind, weight, lead: clause };
  }
  if (best) return { kind: best.kind, sure: true, lead: best.lead };
  return { kind: guessKind(asked.flatMap(({ words }) => words)), sure: false };
}
