import type { Kind } from '../kinds.ts';
import { type Clause, mentions, type Word } from './clause.ts';
import { SENSES, type Sense } from './vocabulary/actions.ts';
import { TOPIC_DEEDS } from './vocabulary/english-actions.ts';
import { QUESTIONS } from './vocabulary/english-grammar.ts';
import {
  CALLS,
  CHECKS,
  CHORES,
  CODE_PARTS,
  END_STATES,
  FLAWS,
  INQUIRIES,
  KNOWLEDGE,
  OUTCOMES,
  REPLIES,
  SOUNDNESS,
  STANDARDS,
  SUBMISSIONS,
  TROUBLES,
  VERDICTS,
} from './vocabulary/objects.ts';
import { CAUSES } from './vocabulary/topics.ts';

/** What one clause says about the kind, and how firmly. */
export interface Vote {
  kind: Kind;
  weight: number;
}

// A role that edits at all is a worker, and one that reads in order to judge is a reviewer.
const EDITS: Vote = { kind: 'worker', weight: 4 };
const JUDGES: Vote = { kind: 'reviewer', weight: 3 };
const DIAGNOSES: Vote = { kind: 'explorer', weight: 3 };
const CHECKS_UP: Vote = { kind: 'reviewer', weight: 2 };
const LEARNS: Vote = { kind: 'explorer', weight: 2 };
const MAY_EDIT: Vote = { kind: 'worker', weight: 1.5 };
const TELLS: Vote = { kind: 'explorer', weight: 1 };

const MAY_JUDGE: Vote = { kind: 'reviewer', weight: 0.5 };

const SINGLING_OUT = new Set(['the', 'this', 'that', 'a']);
const LOCATING = new Set(['where', 'how', 'which', 'who', 'when']);
const CONDITIONS = new Set(['that', 'if', 'whether']);

/** "Find bugs" judges the code, while "find the bug" explains a known trouble. */
function namesFlaws(words: readonly Word[]): boolean {
  return words.some(({ text, base, form }, at) => {
    const isOneTrouble = TROUBLES.has(base) && form === 'base';
    const isKnown = isOneTrouble && words.slice(Math.max(0, at - 2), at).some(({ text }) => SINGLING_OUT.has(text));
    return (FLAWS.has(base) || FLAWS.has(text)) && !isKnown;
  });
}

const asksQuestion = ({ words }: Clause): boolean => QUESTIONS.has(words[0]?.text ?? '');

/** "Split the feature into tasks" and "turn logs into a summary" change no file. */
function endsAsReply(words: readonly Word[]): boolean {
  const into = words.findIndex(({ text }) => text === 'into');
  const result = into < 0 ? [] : words.slice(into + 1, into + 5);
  return mentions(result, KNOWLEDGE) || mentions(result, REPLIES);
}

function seeking({ words }: Clause, otherwise: Vote): Vote {
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (mentions(words, INQUIRIES) || LOCATING.has(words[0]?.text ?? '')) return otherwise;
  return namesFlaws(words) ? JUDGES : otherwise;
}

function checking(clause: Clause): Vote {
  const { words } = clause;
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (namesFlaws(words) || mentions(words, STANDARDS) || mentions(words, SOUNDNESS)) return JUDGES;
  const findsOut = asksQuestion(clause) || (mentions(words, INQUIRIES) && !mentions(words.slice(0, 2), CONDITIONS));
  return findsOut && !mentions(words, SUBMISSIONS) ? LEARNS : CHECKS_UP;
}

function delivering({ object = '', words }: Clause): Vote | undefined {
  if (
    VERDICTS.has(object) ||
    words.some(({ base }) => base === 'verdict') ||
    (object === 'comment' && mentions(words, SUBMISSIONS))
  )
    return JUDGES;
  const isWriteUp = object === 'document' && mentions(words, REPLIES);
  return REPLIES.has(object) || isWriteUp ? TELLS : undefined;
}

const VOTERS: Record<Sense, (clause: Clause) => Vote | undefined> = {
  edit({ verb, words }) {
    if (endsAsReply(words)) return LEARNS;
    return verb && TOPIC_DEEDS.has(verb.base) ? MAY_EDIT : EDITS;
  },
  organize: ({ words }) =>
    mentions(words, KNOWLEDGE) || mentions(words, REPLIES) || mentions(words, INQUIRIES) ? TELLS : EDITS,
  judge: () => JUDGES,
  diagnose: () => DIAGNOSES,
  learn: () => LEARNS,
  produce: (clause) => delivering(clause) ?? (asksQuestion(clause) && clause.words[0]?.text !== 'what' ? TELLS : EDITS),
  seek: (clause) => seeking(clause, LEARNS),
  check: checking,
  study(clause) {
    const { words } = clause;
    if (asksQuestion(clause) || mentions(words, INQUIRIES)) return seeking(clause, TELLS);
    if (mentions(words, SOUNDNESS)) return CHECKS_UP;
    return seeking(clause, mentions(words, SUBMISSIONS) ? MAY_JUDGE : TELLS);
  },
  tell(clause) {
    // Merging duplicates is the one summing-up that edits.
    if (clause.action === 'summarizer') return clause.words[0]?.base === 'duplicate' ? EDITS : TELLS;
    if (clause.action === 'explainer') return TELLS;
    const givesVerdict =
      delivering(clause) === JUDGES || mentions(clause.words, OUTCOMES) || mentions(clause.words, SOUNDNESS);
    const vote = seeking(clause, givesVerdict ? CHECKS_UP : TELLS);
    return vote === JUDGES ? CHECKS_UP : vote;
  },
  run({ words, object = '' }) {
    if (CHORES.has(object)) return EDITS;
    if (mentions(words, CHECKS)) return JUDGES;
    return mentions(words, CHORES) ? EDITS : undefined;
  },
  extract: ({ words }) => (mentions(words, CODE_PARTS) && !mentions(words, INQUIRIES) ? EDITS : TELLS),
  compare: ({ words }) =>
    (mentions(words, STANDARDS) || mentions(words, SOUNDNESS)) && !mentions(words, INQUIRIES) ? CHECKS_UP : LEARNS,
  handle: (clause) => {
    const delivered = delivering(clause);
    if (delivered === TELLS || (delivered && clause.verb?.base !== 'handle')) return delivered;
    return mentions(clause.words, END_STATES) || mentions(clause.words, CHORES) ? EDITS : undefined;
  },
  respond: ({ words }) => (mentions(words, CALLS) ? undefined : EDITS),
};

export function voteOf(clause: Clause): Vote | undefined {
  return clause.action && VOTERS[SENSES[clause.action]](clause);
}
