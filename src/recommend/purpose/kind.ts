// The kind of a role, from the main verbs of its purpose. A worker may write, so every doubt counts against it.

import type { Kind } from '../kinds.ts';
import { type Clause, mayChangeFiles, mentions, type PlacedClause, stemsOf, wordsOf } from './clause.ts';
import { PRONOUNS, QUESTION_WORDS } from './words/grammar.ts';
import * as objects from './words/objects.ts';
import { MOSTLY_NOUNS } from './words/verbs.ts';

export interface KindDecision {
  kind: Kind;
  sure: boolean;
  /** The clause that settled it. */
  lead?: PlacedClause;
}

/** Whether the object is one of these. Its last word counts: a test plan is a plan, and a report page is a page. */
const isOneOf = ({ object }: Clause, list: readonly string[]): boolean =>
  list.some((entry) => ` ${stemsOf(object)}`.endsWith(` ${stemsOf(entry)}`));

/** The few words after "into" or the like, which say what comes of the work. */
function outcomeOf({ words }: Clause, links: readonly string[]): string[] {
  const link = words.findIndex((word) => links.includes(word));
  return link < 0 ? [] : words.slice(link + 1, link + 4);
}

function givesVerdict(clause: Clause): boolean {
  const isComment = clause.verb === 'comment' || isOneOf(clause, ['comment']);
  const commentsOnWork = isComment && mentions(clause.words, [...objects.SUBMISSIONS, ...objects.FLAWS]);
  return commentsOnWork || isOneOf(clause, objects.VERDICTS);
}

const fillsFile = (clause: Clause): boolean =>
  outcomeOf(clause, ['to', 'into']).includes('pathname') || clause.object.startsWith('pathname ');

/** "Write tests" makes files. "Write a test plan" makes a reply, unless it is to go into a file. */
function kindOfProducing(clause: Clause): Kind | undefined {
  const { words } = clause;
  if (fillsFile(clause) || isOneOf(clause, ['release note'])) return 'worker';
  if (givesVerdict(clause)) return 'reviewer';

  const isAnswer = words[0] === 'about' || (clause.verb !== 'document' && ['how', 'why'].includes(words[0] ?? ''));
  const fillsReply =
    PRONOUNS.includes(words[0] ?? '') && mentions(outcomeOf(clause, ['to', 'in', 'as']), objects.REPLIES);
  // A list or a report may be a part of the product: "add a user list to the page".
  const isFeature = clause.verb === 'add' && !mentions(words, ['finding', 'summary', 'severity', 'suggestion']);
  if (isAnswer || fillsReply || (isOneOf(clause, objects.REPLIES) && !isFeature)) return 'explorer';

  // These are also figures of speech: "put it simply".
  const isVague = ['put', 'record', 'save'].includes(clause.verb);
  return isVague && !mentions(words, objects.ARTEFACTS) ? undefined : 'worker';
}

/** A few verbs of change have a sense that changes nothing: "apply the checklist", "raise concerns", "update me". */
function kindOfChanging(clause: Clause): Kind | undefined {
  const { verb, words } = clause;
  if (verb === 'apply' && isOneOf(clause, objects.STANDARDS)) return 'reviewer';
  if (['complete', 'finish'].includes(verb) && isOneOf(clause, objects.VERDICTS)) return 'reviewer';

  const condenses = ['merge', 'consolidate', 'dedupe', 'deduplicate', 'reduce', 'compress', 'simplify'].includes(verb);
  const endsAsReply =
    isOneOf(clause, ['finding', 'result']) || mentions(outcomeOf(clause, ['into', 'to']), objects.REPLIES);
  if (condenses && endsAsReply) return 'explorer';

  if (verb === 'touch' && !mentions(words, objects.ARTEFACTS)) return undefined;
  if (['raise', 'cover'].includes(verb) && !mentions(words, ['coverage', 'version', 'with tests'])) return undefined;
  return words[0] === 'me' || words[0] === 'us' || isOneOf(clause, ['understanding']) ? 'explorer' : 'worker';
}

/** "Split the module" changes files. "Split the feature into tasks" and "sort the findings" do not. */
function kindOfRearranging(clause: Clause): Kind | undefined {
  const outcome = outcomeOf(clause, ['into', 'to', 'as']);
  if (mentions(outcome, objects.REPLIES) || isOneOf(clause, objects.REPLIES)) return 'explorer';
  if (['convert', 'translate', 'format', 'split', 'turn'].includes(clause.verb)) {
    return isOneOf(clause, ['log', 'error', 'output']) ? undefined : 'worker';
  }

  // What is extracted or sorted is as often information as code.
  const namesCode = mentions(clause.words, objects.ARTEFACTS);
  const movesCode = clause.verb === 'extract' ? mentions(outcome, objects.ARTEFACTS) || clause.words[0] === 'a' : true;
  const sortsReply = clause.verb === 'break' || clause.words.includes('by');
  return namesCode && movesCode && !sortsReply ? 'worker' : undefined;
}

function kindOfKeeping(clause: Clause): Kind | undefined {
  const { verb, words } = clause;
  if (words[0] === 'me' || words[0] === 'us' || isOneOf(clause, objects.REPLIES)) return 'explorer';
  if (['keep', 'get', 'bring'].includes(verb)) return mentions(words, objects.END_STATES) ? 'worker' : undefined;
  return isOneOf(clause, objects.PARTS) && !mentions(words, objects.FLAWS) ? 'worker' : undefined;
}

function kindOfRunning({ words, object }: Clause): Kind | undefined {
  const isTrial = mentions(words, ['check', 'dry run', 'test']);
  if (mentions([object], objects.CHORES) && !isTrial) return 'worker';
  return mentions(words, objects.CHECKS) ? 'reviewer' : undefined;
}

/** "Find bugs" judges the code, while "find the bug" explains a known trouble. */
function kindOfSeeking({ verb, words }: Clause): Kind {
  const asksQuestion = QUESTION_WORDS.includes(words[0] ?? '') || mentions(words, objects.CAUSES);
  const isKnownTrouble = verb === 'investigate' || /\bthe (?:bug|leak|problem|issue)\b/.test(words.join(' '));
  if (asksQuestion || isKnownTrouble || mentions(words, objects.INQUIRIES)) return 'explorer';
  return mentions(words, objects.FLAWS) ? 'reviewer' : 'explorer';
}

function kindOfChecking({ words }: Clause): Kind {
  if (mentions(words, objects.FLAWS) || mentions(words, objects.STANDARDS)) return 'reviewer';
  const findsOut =
    QUESTION_WORDS.includes(words[0] ?? '') || mentions(words, [...objects.CAUSES, ...objects.INQUIRIES]);
  return findsOut ? 'explorer' : 'reviewer';
}

function kindOfTelling(clause: Clause): Kind {
  const testsClaim = mentions(clause.words.slice(0, 2), ['if', 'whether']);
  const namesFlaws = clause.verb !== 'read' && kindOfSeeking(clause) === 'reviewer';
  return testsClaim || namesFlaws || givesVerdict(clause) || isOneOf(clause, ['improvement']) ? 'reviewer' : 'explorer';
}

/** The kind that one clause speaks for. */
function kindOf(clause: Clause): Kind | undefined {
  switch (clause.sense) {
    case 'mend':
      return 'worker';
    case 'change':
      return kindOfChanging(clause);
    case 'produce':
      return kindOfProducing(clause);
    case 'rearrange':
      return kindOfRearranging(clause);
    case 'keep':
      return kindOfKeeping(clause);
    case 'run':
      return kindOfRunning(clause);
    case 'judge':
      return 'reviewer';
    case 'check':
      return kindOfChecking(clause);
    case 'seek':
      return kindOfSeeking(clause);
    case 'tell':
      return kindOfTelling(clause);
    default:
      return clause.sense && 'explorer';
  }
}

const EDITING = ['edit', 'modify', 'change', 'alter', 'touch', 'write', 'make'];

/** Whether the clause bans editing anything at all, or anything that is one of `things`. */
function bansEditingOf({ verb, words, isBanned }: Clause, things: readonly string[]): boolean {
  const isEditing = EDITING.includes(verb) || verb === 'code' || (verb === '' && mentions(words, ['change', 'edit']));
  return isBanned && isEditing && words.every((word) => mentions([word], [...objects.EVERYTHING, ...things]));
}

/** "Never edits files" rules a worker out. "Without changing behaviour" and "add a read-only mode" do not. */
export function bansEditing(clause: Clause): boolean {
  const { words, isBanned } = clause;
  if (isBanned) return bansEditingOf(clause, []);

  // "The database is read-only" is not said of the role.
  const place = words.indexOf('readonly');
  const isOfOther = ['is', 'are', 'as'].includes(words[place - 1] ?? '') || words[place - 1] === 'pathname';
  return place >= 0 && !isOfOther && !(mayChangeFiles(clause.sense) && clause.standing === 'main');
}

type Vote = PlacedClause & { kind: Kind };

/** Once a purpose has asked for reading, "add" or "drop" may be about the reply. Only its object can show otherwise. */
function isPlainChange(vote: Vote, before: Vote | undefined): boolean {
  if (!before || vote.sense === 'mend') return true;
  const sharesObject = before.words.length === 0 && before.sentence === vote.sentence && vote.verb !== 'comment';
  const refersBack = PRONOUNS.includes(vote.words[0] ?? '') || vote.words.length === 0;
  const isTrouble = mentions([vote.object], [...objects.FLAWS, ...objects.FAILURES]);
  if (vote.sense === 'change' && (sharesObject || refersBack || isTrouble)) return true;
  if (vote.sense === 'keep' && vote.sentence > before.sentence) return false;
  // A review that "produces REVIEW.md" may hand it back as well as write it.
  const isOutput = ['create', 'generate'].includes(vote.verb) && mentions([vote.object], ['pathname']);
  if (isOutput || vote.verb === 'produce') return false;
  if (vote.sense === 'produce' && fillsFile(vote)) return true;

  const isMade =
    ['write', 'add', 'build', 'create'].includes(vote.verb) && ['it', 'them'].includes(vote.words.join(' '));
  return (
    isMade ||
    (sharesObject && ['build', 'create'].includes(vote.verb)) ||
    mentions([vote.object], objects.ARTEFACTS) ||
    mentions(vote.words, objects.END_STATES)
  );
}

/** A trade says what the role knows, and leaves what it does to a verb: "You are a Go developer. Review the code." */
const isTrade = ({ verb, standing }: Clause): boolean =>
  standing === 'title' && ['engineer', 'develop', 'dev', 'programmer', 'own', 'architect', 'analyst'].includes(verb);

/** What a worker does beside its changes. */
const isWindingUp = ({ sense, verb }: Clause): boolean =>
  sense === 'run' || sense === 'diagnose' || verb === 'return' || verb === 'read';

/** The first sentence that says more than how to reply decides. Whoever reads in order to judge is a reviewer. */
function readingLead(votes: readonly Vote[]): Vote | undefined {
  const certain = votes.filter((vote) => vote.standing !== 'doubtful' && (!isTrade(vote) || votes.length === 1));
  const first = certain.find(({ sense, kind }) => sense !== 'tell' || kind === 'reviewer') ?? certain[0];
  if (!first) return votes[0];

  const isSettled = first.sense === 'diagnose' || first.standing === 'title' || mentions(first.words, objects.CAUSES);
  const judging = certain.find(
    ({ kind, sense, sentence }) => kind === 'reviewer' && sentence === first.sentence && sense !== 'tell',
  );
  return isSettled ? first : (judging ?? first);
}

/** With no verb to go by, the topic chooses between the kinds that cannot edit. */
function guessKind(clauses: readonly Clause[]): Kind {
  const words = wordsOf(clauses);
  const isJudged = mentions(words, [...objects.FLAWS, ...objects.STANDARDS, ...objects.VERDICTS]);
  return isJudged && !mentions(words, objects.CAUSES) ? 'reviewer' : 'explorer';
}

function votesOf(clauses: readonly PlacedClause[]): Vote[] {
  const votes = clauses.flatMap((clause) => {
    // "Edit nothing except the README" asks for an edit.
    const isException = mayChangeFiles(clause.sense) && mentions(clause.words, ['except', 'outside']);
    const isLoneNoun = clauses.length === 1 && clause.words.length === 0 && MOSTLY_NOUNS.includes(clause.verb);
    const isSilent = clause.isBanned ? !isException : isLoneNoun && mayChangeFiles(clause.sense);
    const kind = isSilent ? undefined : kindOf(clause);
    return kind ? { ...clause, kind } : [];
  });

  // Only the opening sentence has a title. In later ones, such nouns are topics.
  return votes.filter(({ standing, sentence }) => standing !== 'title' || sentence === votes[0]?.sentence);
}

/** The first main verb that plainly asks for a change. */
function plainChange(votes: readonly Vote[]): Vote | undefined {
  const reading = votes[0]?.kind === 'worker' ? undefined : votes[0];
  return votes.find((vote) => vote.kind === 'worker' && vote.standing === 'main' && isPlainChange(vote, reading));
}

/** A title such as "bug fixer", where it opens the purpose and no verb speaks against it. */
function workersTitle([title, ...others]: readonly Vote[]): Vote | undefined {
  if (title?.kind !== 'worker' || title.standing !== 'title' || title.sentence > 0) return undefined;

  // Every worker verifies, but so may an engineer whose whole job that is.
  const fits = (vote: Vote) => isWindingUp(vote) || (vote.verb === 'verify' && title.verb === 'worker');
  return others.every((vote) => vote.kind === 'worker' || (fits(vote) && !isTrade(title))) ? title : undefined;
}

function isKeptFromEditing(clauses: readonly Clause[], change: Clause | undefined): boolean {
  const sparesCode = change !== undefined && mentions(change.words, objects.BESIDE_CODE);
  return clauses.some((clause) => bansEditing(clause) || (!sparesCode && bansEditingOf(clause, ['code', 'source'])));
}

/** With a `chosen` kind, it only finds the clause that speaks for that kind. */
export function decideKind(clauses: readonly PlacedClause[], chosen?: Kind): KindDecision {
  const votes = votesOf(clauses);
  const change = plainChange(votes);
  if (chosen) {
    const own = votes.filter(({ kind }) => kind === chosen);
    return { kind: chosen, sure: true, lead: chosen === 'worker' ? (change ?? own[0]) : readingLead(own) };
  }

  const edit = change ?? workersTitle(votes);
  const mayEdit = !isKeptFromEditing(clauses, edit);
  if (edit && mayEdit) return { kind: 'worker', sure: true, lead: edit };

  const reading = readingLead(votes.filter(({ kind }) => kind !== 'worker'));
  // What is drafted with no file written is a reply.
  if (change?.sense === 'produce') return { kind: reading?.kind ?? 'explorer', sure: true, lead: reading ?? change };
  if (!reading) return { kind: guessKind(clauses.filter(({ isBanned }) => !isBanned)), sure: false };

  const mayAskForEdit = (vote: Vote, at: number) =>
    vote.kind === 'worker' && (vote.standing !== 'title' || (at === 0 && !isTrade(vote)));
  const isAtOdds = change !== undefined || (mayEdit && votes.some(mayAskForEdit));
  return { kind: reading.kind, sure: !isAtOdds && reading.standing !== 'doubtful', lead: reading };
}
