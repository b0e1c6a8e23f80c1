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
import {
  AUXILIARIES,
  CLAIMS,
  LEAD_INS,
  LOCATING,
  QUESTIONS,
  READ_ONLY,
  ROLE_WORDS,
  SINGLING_OUT,
} from './vocabulary/english-grammar.ts';
import { ANGLES, SUBJECTS } from './vocabulary/naming.ts';
import * as objects from './vocabulary/objects.ts';
import { CAUSES, FAILURES, FOCUS_WORDS } from './vocabulary/topics.ts';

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
    const isOneTrouble = objects.TROUBLES.has(base) && form === 'base';
    const isKnown = isOneTrouble && words.slice(Math.max(0, at - 2), at).some(({ text }) => SINGLING_OUT.has(text));
    return (objects.FLAWS.has(base) || objects.FLAWS.has(text)) && !isKnown;
  });
}

const asksQuestion = ({ words }: Clause): boolean => QUESTIONS.has(words[0]?.text ?? '');

/** "Split the feature into tasks" and "turn logs into a summary" change no file. */
function endsAsReply(words: readonly Word[]): boolean {
  const into = words.findIndex(({ text }) => text === 'into');
  const result = into < 0 ? [] : words.slice(into + 1, into + 5);
  return mentions(result, objects.KNOWLEDGE) || mentions(result, objects.REPLIES);
}

/** "Write the report to docs/audit.md" makes a file of a reply. */
const fillsFile = (words: readonly Word[]): boolean =>
  words.some(({ text }, at) => text === 'path' && ['to', 'into'].includes(words[at - 1]?.text ?? ''));

function seeking({ action, words }: Clause, otherwise: Vote): Vote {
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (mentions(words, objects.INQUIRIES) || LOCATING.has(words[0]?.text ?? '')) return otherwise;
  // A failure that may happen, or that sits in handed-in work, is a flaw.
  const foresees =
    mentions(words, FAILURES) && (mentions(words, objects.POSSIBILITIES) || mentions(words, objects.SUBMISSIONS));
  return namesFlaws(words) || (foresees && action !== 'investigator') ? JUDGES : otherwise;
}

function checking(clause: Clause): Vote {
  const { words } = clause;
  if (mentions(words, CAUSES)) return DIAGNOSES;
  if (namesFlaws(words) || mentions(words, objects.STANDARDS) || mentions(words, objects.SOUNDNESS)) return JUDGES;
  const findsOut =
    asksQuestion(clause) ||
    (mentions(words, objects.INQUIRIES) && !mentions(words.slice(0, 2), CLAIMS) && words.at(-1)?.base !== 'whether');
  return findsOut && !mentions(words, objects.SUBMISSIONS) ? LEARNS : CHECKS_UP;
}

/** The vote of an action whose object is a verdict or a reply, and not a file. */
function delivering({ object = '', words }: Clause): Vote | undefined {
  const commentsOnWork = object === 'comment' && mentions(words, objects.SUBMISSIONS);
  if (objects.VERDICTS.has(object) || commentsOnWork || words.some(({ base }) => base === 'verdict')) return JUDGES;
  return objects.REPLIES.has(object) ? TELLS : undefined;
}

function studying(clause: Clause): Vote {
  const { words } = clause;
  if (asksQuestion(clause) || mentions(words, objects.INQUIRIES)) return seeking(clause, TELLS);
  const testsClaim = ['whether', 'verdict'].includes(words.at(-1)?.base ?? '') && !mentions(words, QUESTIONS);
  if (testsClaim || mentions(words, objects.SOUNDNESS)) return CHECKS_UP;
  return seeking(clause, mentions(words, objects.SUBMISSIONS) ? MAY_JUDGE : TELLS);
}

function telling(clause: Clause): Vote {
  const { action, words } = clause;
  if (action === 'summarizer' || action === 'explainer') return TELLS;
  const givesVerdict =
    delivering(clause) === JUDGES || mentions(words, objects.OUTCOMES) || mentions(words, objects.SOUNDNESS);
  const testsClaim = words.slice(0, 2).some(({ text }) => text === 'if' || text === 'whether');
  const vote = seeking(clause, givesVerdict || testsClaim ? CHECKS_UP : TELLS);
  return vote === JUDGES ? CHECKS_UP : vote;
}

function running({ words, object = '' }: Clause): Vote | undefined {
  if (mentions(words, objects.CHECKS) && !objects.CHORES.has(object)) return JUDGES;
  return mentions(words, objects.CHORES) ? EDITS : undefined;
}

function handling(clause: Clause): Vote | undefined {
  const { verb, words } = clause;
  const delivered = delivering(clause);
  // To get feedback is to judge; to handle it is to edit.
  if (delivered === TELLS || (delivered && verb?.base !== 'handle')) return delivered;
  if (mentions(words, objects.END_STATES) || mentions(words, objects.CHORES)) return EDITS;
  return words[0]?.text === 'me' ? TELLS : undefined;
}

const VOTERS: Record<Sense, (clause: Clause) => Vote | undefined> = {
  edit({ action, verb, words }) {
    if (endsAsReply(words)) return LEARNS;
    if (verb && TOPIC_DEEDS.has(verb.base)) return MAY_EDIT;
    return action === 'releaser' || (action === 'editor' && mentions(words, PATH)) ? ALSO_EDITS : EDITS;
  },
  judge: ({ words }) => (words.some(({ text }) => text === 'why') ? DIAGNOSES : JUDGES),
  // "Reproduce it as a test" leaves one behind.
  diagnose: ({ words }) =>
    words.at(-1)?.base === 'test' && words.some(({ text }) => text === 'as') ? EDITS : DIAGNOSES,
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
  extract: ({ words }) => (mentions(words, objects.CODE_PARTS) && !mentions(words, objects.INQUIRIES) ? EDITS : TELLS),
  organize: ({ words }) =>
    [objects.KNOWLEDGE, objects.REPLIES, objects.INQUIRIES, QUESTIONS].some((list) => mentions(words, list))
      ? TELLS
      : EDITS,
  compare: ({ words }) =>
    (mentions(words, objects.STANDARDS) || mentions(words, objects.SOUNDNESS)) && !mentions(words, objects.INQUIRIES)
      ? CHECKS_UP
      : LEARNS,
  respond: ({ words }) => (mentions(words, objects.CALLS) ? undefined : EDITS),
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
  if (negated)
    return (action === 'editor' || action === 'writer') && words.every(({ base }) => objects.EVERYTHING.has(base));
  const at = words.findIndex(({ base }) => READ_ONLY.has(base));
  // "The database is read-only" is not said of the role.
  const [subject = '', copula = ''] = words.slice(Math.max(0, at - 2), at).map(({ text }) => text);
  const isOfRole =
    !mentions(words, PATH) && (!AUXILIARIES.has(copula) || LEAD_INS.has(subject) || ROLE_WORDS.has(subject));
  return at >= 0 && isOfRole && (action === 'runner' || voteOf(clause)?.kind !== 'worker');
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
  (SENSES[action] === 'edit' || (SENSES[action] === 'produce' && objects.ARTEFACTS.has(object ?? ''))) &&
  // What is applied may be a checklist.
  (verb?.base === 'apply' ? mentions(words, objects.CHORES) : words.length > 0) &&
  (!verb || (VERBS.has(verb.base) && verb.form !== 'ing' && !ALSO_NOUNS.has(verb.base)));

const REVIEW_HINTS = [
  objects.FLAWS,
  objects.SUBMISSIONS,
  objects.VERDICTS,
  objects.OUTCOMES,
  objects.SOUNDNESS,
  objects.STANDARDS,
];

/** With no action to go by, the topic chooses between the kinds that cannot edit. */
function guessKind(words: readonly Word[]): Kind {
  return !mentions(words, CAUSES) && REVIEW_HINTS.some((hints) => mentions(words, hints)) ? 'reviewer' : 'explorer';
}

const INSPECTS = wordSet('reviewer auditor critic evaluator diagnoser investigator finder analyzer explainer planner');

/** "You are a security engineer. Audit the API": the title says what the role knows, and the next clause what it does. */
function isOnlyTitle({ action, verb, isPersona }: PlacedClause, at: number, clauses: readonly Clause[]): boolean {
  if (action !== 'developer' || !(isPersona || verb?.base === 'engineer')) return false;
  const next = clauses.slice(at + 1).find(({ action }) => action);
  return INSPECTS.has(next?.action ?? '') && !next?.negated && !next?.words.some(({ text }) => text === 'your');
}

const BUILT = wordSet('ui data docs infrastructure');

/** Whoever owns a part of the product changes it. Whoever owns a quality, such as security, may only judge it. */
function ownsPart({ verb, words, negated }: Clause): boolean {
  const isPart = ({ base }: Word) =>
    BUILT.has(FOCUS_WORDS.get(base) ?? '') || [PATH, SUBJECTS].some((list) => list.has(base));
  const isQuality = words.some(({ base }) => ANGLES.has(base)) || guessKind(words) === 'reviewer';
  return verb?.base === 'own' && !negated && !isQuality && words.slice(-1).some(isPart);
}

/** With a `chosen` kind, only the clauses that speak for that kind count. */
export function decideKind(clauses: readonly PlacedClause[], chosen?: Kind): Decision {
  const mayEdit = chosen === 'worker' || !clauses.some(bansEditing);
  let best: (Vote & { lead: PlacedClause }) | undefined;
  let opening: number | undefined;
  for (const [at, clause] of clauses.entries()) {
    const vote = isOnlyTitle(clause, at, clauses) ? undefined : ballotOf(clause, mayEdit);
    if (!vote || (chosen && vote.kind !== chosen)) continue;
    if (!clause.isBackground) opening ??= clause.sentence;
    const isContext = clause.isBackground || (clause.sentence > (opening ?? 0) && !editsOutright(clause));
    const weight = vote.weight * (isContext ? LATER_SENTENCE_SHARE : 1);
    // "Write and update the docs" says more in its second clause.
    const saysMore = vote.kind === best?.kind && best.lead.words.length === 0 && clause.verb !== undefined;
    if (!best || weight > best.weight || (weight === best.weight && saysMore)) best = { ...vote, weight, lead: clause };
  }
  if (best) return { kind: best.kind, sure: true, lead: best.lead };
  if (chosen) return { kind: chosen, sure: true };
  const owner = mayEdit && clauses.find(ownsPart);
  if (owner) return { kind: 'worker', sure: true, lead: owner };
  return { kind: guessKind(clauses.flatMap(({ words, negated }) => (negated ? [] : words))), sure: false };
}
