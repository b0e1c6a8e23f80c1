import type { Kind } from '../kinds.ts';
import {
  type Clause,
  changesFiles,
  mentions,
  type PlacedClause,
  SENSES,
  type Sense,
  type Word,
  wordSet,
} from './clause.ts';
import { ALSO_NOUNS, TOPIC_DEEDS, VERBS } from './vocabulary/english-actions.ts';
import { CLAIMS, LOCATING, QUESTIONS, READ_ONLY, SINGLING_OUT } from './vocabulary/english-grammar.ts';
import {
  ARTEFACTS,
  CALLS,
  CHECKS,
  CHORES,
  CODE_PARTS,
  END_STATES,
  EVERYTHING,
  FLAWS,
  INQUIRIES,
  KNOWLEDGE,
  MAKEOVERS,
  OUTCOMES,
  POSSIBILITIES,
  REPLIES,
  SOUNDNESS,
  STANDARDS,
  SUBMISSIONS,
  TROUBLES,
  VERDICTS,
} from './vocabulary/objects.ts';
import { CAUSES, FAILURES } from './vocabulary/topics.ts';

/** What one clause says about the kind, and how firmly. */
interface Vote {
  kind: Kind;
  weight: number;
}

// A role that edits at all is a worker, and one that reads in order to judge is a reviewer.
const EDITS: Vote = { kind: 'worker', weight: 4 };
/** Where a role edits and whether it commits say less about it than what it makes. */
const ALSO_EDITS: Vote = { kind: 'worker', weight: 3.5 };
const JUDGES: Vote = { kind: 'reviewer', weight: 3 };
const DIAGNOSES: Vote = { kind: 'explorer', weight: 3 };
const CHECKS_UP: Vote = { kind: 'reviewer', weight: 2 };
const LEARNS: Vote = { kind: 'explorer', weight: 2 };
const MAY_EDIT: Vote = { kind: 'worker', weight: 1.5 };
const TELLS: Vote = { kind: 'explorer', weight: 1 };
const MAY_JUDGE: Vote = { kind: 'reviewer', weight: 0.5 };

/** The word that stands for a masked path. */
const PATH = wordSet('path');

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

/** "Write the report to docs/audit.md" makes a file of a reply. */
const fillsFile = (words: readonly Word[]): boolean =>
  words.some(({ text }, at) => text === 'path' && ['to', 'into'].includes(words[at - 1]?.text ?? ''));

function seeking({ action, words }: Clause, otherwise: Vote): Vote {
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (mentions(words, INQUIRIES) || LOCATING.has(words[0]?.text ?? '')) return otherwise;
  if (action === 'watcher' && mentions(words, SOUNDNESS)) return CHECKS_UP;
  // A failure that may happen, or that sits in handed-in work, is a flaw.
  const foresees = mentions(words, FAILURES) && (mentions(words, POSSIBILITIES) || mentions(words, SUBMISSIONS));
  return namesFlaws(words) || (foresees && action !== 'investigator') ? JUDGES : otherwise;
}

function checking(clause: Clause): Vote {
  const { words } = clause;
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (namesFlaws(words) || mentions(words, STANDARDS) || mentions(words, SOUNDNESS)) return JUDGES;
  const findsOut = asksQuestion(clause) || (mentions(words, INQUIRIES) && !mentions(words.slice(0, 2), CLAIMS));
  return findsOut && !mentions(words, SUBMISSIONS) ? LEARNS : CHECKS_UP;
}

/** The vote of an action whose object is a verdict or a reply, and not a file. */
function delivering({ object = '', words }: Clause): Vote | undefined {
  const commentsOnWork = object === 'comment' && mentions(words, SUBMISSIONS);
  if (VERDICTS.has(object) || commentsOnWork || words.some(({ base }) => base === 'verdict')) return JUDGES;
  const isWriteUp = object === 'document' && mentions(words, REPLIES);
  return REPLIES.has(object) || isWriteUp ? TELLS : undefined;
}

function studying(clause: Clause): Vote {
  const { words } = clause;
  if (asksQuestion(clause) || mentions(words, INQUIRIES)) return seeking(clause, TELLS);
  const testsClaim = ['whether', 'verdict'].includes(words.at(-1)?.base ?? '') && !mentions(words, QUESTIONS);
  if (testsClaim || mentions(words, SOUNDNESS)) return CHECKS_UP;
  return seeking(clause, mentions(words, SUBMISSIONS) ? MAY_JUDGE : TELLS);
}

function telling(clause: Clause): Vote {
  const { action, words } = clause;
  // Japanese uses one verb, まとめる, for summing up and for merging duplicates.
  if (action === 'summarizer') return words[0]?.base === 'duplicate' ? EDITS : TELLS;
  if (action === 'explainer') return TELLS;
  // "Give the page a makeover".
  if (clause.verb?.base === 'give' && MAKEOVERS.has(clause.object ?? '') && words[0]?.text !== 'me') return EDITS;
  const givesVerdict = delivering(clause) === JUDGES || mentions(words, OUTCOMES) || mentions(words, SOUNDNESS);
  const testsClaim = words.slice(0, 2).some(({ text }) => text === 'if' || text === 'whether');
  const vote = seeking(clause, givesVerdict || testsClaim ? CHECKS_UP : TELLS);
  return vote === JUDGES ? CHECKS_UP : vote;
}

function extracting({ words }: Clause): Vote {
  if (mentions(words, INQUIRIES)) return TELLS;
  if (mentions(words, CODE_PARTS)) return EDITS;
  return namesFlaws(words) ? CHECKS_UP : TELLS;
}

function running({ words, object = '' }: Clause): Vote | undefined {
  if (mentions(words, CHECKS) && !CHORES.has(object)) return JUDGES;
  return mentions(words, CHORES) ? EDITS : undefined;
}

function handling(clause: Clause): Vote | undefined {
  const { verb, words } = clause;
  const delivered = delivering(clause);
  // To get feedback is to judge; to handle it is to edit.
  if (delivered === TELLS || (delivered && verb?.base !== 'handle')) return delivered;
  if (mentions(words, END_STATES) || mentions(words, CHORES)) return EDITS;
  return words[0]?.text === 'me' ? TELLS : undefined;
}

const VOTERS: Record<Sense, (clause: Clause) => Vote | undefined> = {
  edit({ action, verb, words }) {
    if (endsAsReply(words)) return LEARNS;
    if (verb && TOPIC_DEEDS.has(verb.base)) return MAY_EDIT;
    return action === 'releaser' || (action === 'editor' && mentions(words, PATH)) ? ALSO_EDITS : EDITS;
  },
  judge: ({ words }) => (words.some(({ text }) => text === 'why') ? DIAGNOSES : JUDGES),
  diagnose: () => DIAGNOSES,
  learn: () => LEARNS,
  tell: telling,
  // "Write up how it works" is a reply; "build what I describe" is not.
  produce(clause) {
    if (fillsFile(clause.words)) return EDITS;
    return delivering(clause) ?? (LOCATING.has(clause.words[0]?.text ?? '') ? TELLS : EDITS);
  },
  seek: (clause) => seeking(clause, LEARNS),
  study: studying,
  check: checking,
  run: running,
  extract: extracting,
  organize: ({ words }) =>
    [KNOWLEDGE, REPLIES, INQUIRIES, QUESTIONS].some((list) => mentions(words, list)) ? TELLS : EDITS,
  compare: ({ words }) =>
    (mentions(words, STANDARDS) || mentions(words, SOUNDNESS)) && !mentions(words, INQUIRIES) ? CHECKS_UP : LEARNS,
  respond: ({ words }) => (mentions(words, CALLS) ? undefined : EDITS),
  handle: handling,
};

function voteOf(clause: Clause): Vote | undefined {
  return clause.action && VOTERS[SENSES[clause.action]](clause);
}

export interface Decision {
  kind: Kind;
  sure: boolean;
  /** The clause that settled it. */
  lead?: PlacedClause;
}

const EXCEPTIONS = wordSet('except outside else');

/** A description says what the role is in its first sentence; later ones give context. */
const LATER_SENTENCE_SHARE = 0.45;

/** "Never edits files" rules a worker out. "Without changing behaviour" and "add a read-only mode" do not. */
export function bansEditing(clause: Clause): boolean {
  const { action, negated, words } = clause;
  if (!negated)
    return (
      mentions(words, READ_ONLY) && !mentions(words, PATH) && (action === 'runner' || voteOf(clause)?.kind !== 'worker')
    );
  return (action === 'editor' || action === 'writer') && words.every(({ base }) => EVERYTHING.has(base));
}

/** The clause, as it counts for the kind: "edit nothing except the README" asks for an edit. */
function ballotOf(clause: Clause, mayEdit: boolean): Vote | undefined {
  const { action, negated, words } = clause;
  const changes = action !== undefined && changesFiles(action);
  if (negated) return changes && mayEdit && mentions(words, EXCEPTIONS) ? MAY_EDIT : undefined;
  const vote = voteOf(clause);
  if (vote?.kind !== 'worker' || mayEdit) return vote;
  // What is drafted with no file written is a reply.
  return action && SENSES[action] === 'produce' ? TELLS : undefined;
}

/** An unmistakable verb of change counts in any sentence. */
const editsOutright = ({ action, verb, object, words }: Clause): boolean =>
  action !== undefined &&
  (SENSES[action] === 'edit' || (SENSES[action] === 'produce' && ARTEFACTS.has(object ?? ''))) &&
  // What is applied may be a checklist.
  (verb?.base === 'apply' ? mentions(words, CHORES) : words.length > 0) &&
  (!verb || (VERBS.has(verb.base) && verb.form !== 'ing' && !ALSO_NOUNS.has(verb.base)));

const REVIEW_HINTS = [FLAWS, SUBMISSIONS, VERDICTS, OUTCOMES, SOUNDNESS, STANDARDS];

/** With no action to go by, the topic chooses between the kinds that cannot edit. */
function guessKind(words: readonly Word[]): Kind {
  return !mentions(words, CAUSES) && REVIEW_HINTS.some((hints) => mentions(words, hints)) ? 'reviewer' : 'explorer';
}

/** With a `chosen` kind, only the clauses that speak for that kind count. */
export function decideKind(clauses: readonly PlacedClause[], chosen?: Kind): Decision {
  const mayEdit = chosen === 'worker' || !clauses.some(bansEditing);
  let best: (Vote & { lead: PlacedClause }) | undefined;
  let opening: number | undefined;
  for (const clause of clauses) {
    const vote = ballotOf(clause, mayEdit);
    if (!vote || (chosen && vote.kind !== chosen)) continue;
    opening ??= clause.sentence;
    const isContext = clause.sentence > opening && !editsOutright(clause);
    const weight = vote.weight * (isContext ? LATER_SENTENCE_SHARE : 1);
    if (!best || weight > best.weight) best = { kind: vote.kind, weight, lead: clause };
  }
  if (best) return { kind: best.kind, sure: true, lead: best.lead };
  if (chosen) return { kind: chosen, sure: true };
  return { kind: guessKind(clauses.flatMap(({ words, negated }) => (negated ? [] : words))), sure: false };
}
