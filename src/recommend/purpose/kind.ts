// The kind of a role, from the main verbs of its purpose. A worker may write, so every doubt counts against it.

import type { Kind } from '../kinds.ts';
import { type Clause, endsWith, mayEdit, mentions, type PlacedClause, wordsOf } from './clause.ts';
import { PRONOUNS } from './words/grammar.ts';
import * as objects from './words/objects.ts';
import { SUBJECTS } from './words/topics.ts';
import { FIGURATIVE } from './words/verbs.ts';

const { ARTEFACTS, CAUSES, END_STATES, FLAWS, REPLIES, VERDICTS } = objects;

const OWN_REPLY = ['your answer', 'your reply', 'your thoughts', 'your findings'];
/** What these make may be any kind of text, so it must be known to be a file. */
const WORDING = ['write', 'draft', 'produce', 'prepare', 'turn', 'translate', 'format'];
/** Whoever applies or addresses these changes the code. */
const REVIEW_REMARKS = ['feedback', 'comment', 'suggestion'];
const MAY_ONLY_FETCH = ['get', 'keep', 'extract', 'break'];

export interface KindDecision {
  kind: Kind;
  sure: boolean;
  /** The clause that settled it. */
  lead?: PlacedClause;
}

/** The few words after "into" or "to", which say what comes of the work. */
const outcomeOf = (words: string[], link: string): string[] =>
  words.includes(link) ? words.slice(words.indexOf(link) + 1).slice(0, 3) : [];

const fillsFile = ({ words, object }: Clause): boolean =>
  outcomeOf(words, 'to').includes('pathname') || object[0] === 'pathname';

/** "Write tests" makes files. "Write a test plan" and "split it into tasks" make a reply. */
function kindOfMaking(clause: Clause): Kind | undefined {
  const { sense, verb, words, object } = clause;
  if (fillsFile(clause) || endsWith(object, ['release note'])) return 'worker';

  const commentsOnWork = endsWith([verb, ...object], ['comment']) && mentions(words, FLAWS, ['pr', 'diff']);
  if (commentsOnWork || endsWith(object, VERDICTS)) return 'reviewer';

  // What is added is a part of the product, even where it is a list or a report.
  const outcome = outcomeOf(words, 'into');
  const isReply = verb !== 'add' && (endsWith(object, REPLIES) || mentions(outcome, REPLIES));
  if (isReply || mentions(words, OWN_REPLY)) return 'explorer';
  if (mentions(words, END_STATES) || mentions(outcome, ARTEFACTS)) return 'worker';

  // "Translate this regex" and "convert the query for me" hand over something that was pasted.
  if (['translate', 'convert', 'simplify'].includes(verb) && mentions(words, ['this', 'me', 'i'])) return undefined;

  if (sense === 'vague') return endsWith(object, ARTEFACTS) && !MAY_ONLY_FETCH.includes(verb) ? 'worker' : undefined;
  if (verb === 'add' || object.length === 0 || endsWith(object, [...ARTEFACTS, ...SUBJECTS.flat()])) return 'worker';

  // Neither files nor replies can all be listed, so any sign of a reply counts against an unknown object.
  const isOfThings = ['of', 'about'].includes(words[words.indexOf(object.at(-1) ?? '') + 1] ?? '');
  const mayBeText = WORDING.includes(verb) || (verb === 'make' && words[0] === 'a');
  const mayBeReply = mayBeText || isOfThings || mentions(words, REPLIES, VERDICTS, ['cause', 'me']);
  return mayBeReply ? undefined : 'worker';
}

/** "Find bugs" judges the code, while "find the bug" and "check why it fails" explain something. */
function kindOfReading({ sense, verb, words, object }: Clause): Kind {
  const isKnownTrouble = verb === 'investigate' || /\bthe (?:bug|leak|problem|issue)\b/.test(words.join(' '));
  const asksQuestion =
    ['what', 'where', 'which'].includes(words[0] ?? '') || mentions(words, CAUSES, objects.INQUIRIES);
  if (asksQuestion || isKnownTrouble || verb === 'read') return 'explorer';

  const givesVerdict = endsWith(object, VERDICTS) || mentions(words.slice(0, 2), ['if', 'whether']);
  return sense === 'check' || givesVerdict || mentions(words, FLAWS) ? 'reviewer' : 'explorer';
}

/** Such a verb asks for an edit only where what it acts on is known to be in the repo, or wrong with it. */
function mayBeFigurative({ verb, words, object }: Clause): boolean {
  if (!FIGURATIVE.includes(verb) || words.length === 0 || mentions(words, ['pathname'])) return false;
  const known = [ARTEFACTS, FLAWS, objects.FAILURES, PRONOUNS, REVIEW_REMARKS, ...SUBJECTS];
  return mentions(object, ['log', 'output']) || !mentions(object, ...known);
}

/** The kind that one clause speaks for. */
function kindOf(clause: Clause): Kind | undefined {
  const { sense, verb, words, object, standing } = clause;
  if (sense === 'mend') return 'worker';
  // By itself, "tests" may be about writing them as well as running them.
  if (verb === 'test' && standing === 'main' && words.length === 0) return undefined;
  if (sense === 'judge' || (verb === 'apply' && mentions(words, ['checklist', 'rubric', 'owasp']))) return 'reviewer';
  if (sense === 'seek' || sense === 'check' || sense === 'tell') return kindOfReading(clause);

  // "Update me", "write about it", "resolve which it is", "address questions".
  const informs = words.slice(0, 2).includes('understanding') || endsWith(object, ['question']);
  if (sense && (informs || ['me', 'on', 'about', 'how', 'which'].includes(words[0] ?? ''))) return 'explorer';
  if (sense === 'change' || sense === 'produce' || sense === 'vague') {
    const kind = sense === 'change' ? 'worker' : kindOfMaking(clause);
    return kind === 'worker' && mayBeFigurative(clause) ? undefined : kind;
  }
  if (sense === 'run' && mentions(object, objects.CHORES) && !mentions(words, ['check', 'test'])) return 'worker';
  if (sense === 'run') return verb === 'execute' && !mentions(words, ['test']) ? undefined : 'reviewer';
  return sense && 'explorer';
}

/** "Never edits files" and "read-only" do. "Without changing behaviour" and "add a read-only mode" do not. */
export function bansEditing({ sense, verb, words, isBanned }: Clause, everything = objects.EVERYTHING): boolean {
  if (!isBanned) return words.includes('readonly') && !mayEdit(sense) && !mentions(words, ['is readonly']);

  const isEditing = mentions(sense ? [verb] : words, ['edit', 'modify', 'change', 'touch', 'write', 'make']);
  return isEditing && words.every((word) => mentions([word], everything));
}

type Vote = PlacedClause & { kind: Kind };

function votesOf(clauses: PlacedClause[]): Vote[] {
  const votes = clauses.flatMap((clause) => {
    // "Edit nothing except the README" asks for an edit.
    const isAsked = !clause.isBanned || (mayEdit(clause.sense) && mentions(clause.words, ['except', 'outside']));
    const kind = isAsked && kindOf(clause);
    return kind ? { ...clause, kind } : [];
  });

  // Only the opening sentence has a title. In later ones, such nouns are topics.
  return votes.filter(({ standing, sentence }) => standing !== 'title' || sentence === votes[0]?.sentence);
}

/** Once a purpose has asked for reading, "add" or "drop" may be about the reply. Only its object can show otherwise. */
function isPlainChange(vote: Vote, first: Vote): boolean {
  const { kind, standing, sense, verb, words, object } = vote;
  if (kind !== 'worker' || standing !== 'main') return false;
  if (first.kind === 'worker' || sense === 'mend') return true;
  // A review that "produces REVIEW.md" may hand it back as well as write it.
  if (sense === 'vague' || (verb !== 'write' && sense === 'produce' && mentions(object, ['pathname', 'file'])))
    return false;

  const sharesObject = vote.sentence === first.sentence && (words.length === 0 || first.words.length === 0);
  if (sharesObject && (sense === 'change' || verb === 'build')) return true;
  if (PRONOUNS.includes(words.join(' '))) return verb !== 'document';
  const isTrouble = sense === 'change' && mentions(object, FLAWS, objects.FAILURES, PRONOUNS);
  return isTrouble || mentions(object, ARTEFACTS) || fillsFile(vote);
}

/** A trade says what the role knows, and leaves what it does to a verb: "You are a Go developer. Review the code." */
const isTrade = ({ verb, standing }: Clause): boolean =>
  standing === 'title' && ['engineer', 'develop', 'dev', 'own', 'architect', 'analyst'].includes(verb);

/** A title such as "bug fixer", where it opens the purpose and no verb speaks against it. */
function workersTitle([title, ...others]: Vote[]): Vote | undefined {
  if (title?.kind !== 'worker' || title.standing !== 'title' || title.sentence > 0) return undefined;

  const isWorkersChore = ({ verb }: Vote) => !isTrade(title) && ['run', 'debug', 'verify', 'return'].includes(verb);
  return others.every((vote) => vote.kind === 'worker' || isWorkersChore(vote)) ? title : undefined;
}

/** The first vote that says more than how to reply. Whoever reads in order to judge is a reviewer. */
function readingLead(votes: Vote[]): Vote | undefined {
  const telling = votes.filter((vote) => vote.standing !== 'doubtful' && vote.sense !== 'tell' && !isTrade(vote));
  const [first] = telling;
  if (!first) return votes.find(({ kind }) => kind === 'reviewer') ?? votes[0];

  if (first.sense === 'diagnose' || first.standing === 'title' || mentions(first.words, CAUSES)) return first;
  return telling.find(({ kind, sentence }) => kind === 'reviewer' && sentence === first.sentence) ?? first;
}

/** With a `chosen` kind, it only finds the clause that speaks for that kind. */
export function decideKind(clauses: PlacedClause[], chosen?: Kind): KindDecision {
  const votes = votesOf(clauses);
  const change = votes.find((vote) => isPlainChange(vote, votes[0] ?? vote));
  const edit = change ?? workersTitle(votes);
  const readings = votes.filter(({ kind }) => (chosen ? kind === chosen : kind !== 'worker'));
  if (chosen) return { kind: chosen, sure: true, lead: (chosen === 'worker' && edit) || readingLead(readings) };

  // Tests and docs can be written where the code is to be left alone.
  const sparesCode = mentions(edit?.words ?? [], ['test', 'docs', 'readme', 'comment', 'pathname']);
  const everything = sparesCode ? objects.EVERYTHING : [...objects.EVERYTHING, 'code', 'source'];
  const isReadOnly = clauses.some((clause) => bansEditing(clause, everything));
  if (edit && !isReadOnly) return { kind: 'worker', sure: true, lead: edit };

  const lead = readingLead(readings);
  // What is drafted with no file written is a reply.
  if (change?.sense === 'produce') return { kind: lead?.kind ?? 'explorer', sure: true, lead: lead ?? change };
  if (!lead) return { kind: mentions(wordsOf(clauses), FLAWS, VERDICTS) ? 'reviewer' : 'explorer', sure: false };

  const mayAskForEdit = votes.some((vote) => vote.kind === 'worker' && !isTrade(vote));
  const isAtOdds = change !== undefined || (mayAskForEdit && !isReadOnly);
  return { kind: lead.kind, sure: !isAtOdds && lead.standing !== 'doubtful', lead };
}
