import type { Depth, Focus, Kind } from '../kinds.ts';
import { findChecks, type NamedCheck } from './checks.ts';
import { mayEdit, mentions } from './clause.ts';
import { clausesOf, isReadable } from './clauses.ts';
import { englishWords } from './english.ts';
import { bansEditing, decideKind } from './kind.ts';
import { nameRole } from './names.ts';
import { findPlaces, isBannedByHand, mentionsOfPaths, type NamedPlaces } from './places.ts';
import { sentencesOf } from './sentences.ts';
import {
  askedThemes,
  bannedThemes,
  type CommonJob,
  findDepth,
  findFocuses,
  findJob,
  findWork,
  type Theme,
} from './topics.ts';
import { givesReplyForm, summarise } from './wording.ts';
import { GENERAL_WORDS } from './words/topics.ts';

export interface PurposeContext {
  /** The kind that the user chose. */
  kind?: Kind;
  /** Whether a file, a folder or the fixed part of a glob is in the repository. */
  exists?: (path: string) => boolean;
}

/** What a role's text heeds. It comes from the purpose and the kind alone, so that a stored role renders the same. */
export interface Traits {
  job: CommonJob | undefined;
  asks: Theme[];
  bans: Theme[];
  bansEditing: boolean;
  /** The paths that are banned only by hand. */
  toolWritten: string[];
  /** Whether the purpose has a subject of its own, or leaves one out. */
  isSpecific: boolean;
  /** Whether the purpose is foreign or long, so that it may say more than was read from it. */
  isPartlyRead: boolean;
  hasReplyForm: boolean;
  /** The opening of the role's description. */
  summary: string;
}

export interface PurposeReading extends NamedPlaces {
  /** False for a language other than English and Japanese. Nothing is then guessed. */
  isReadable: boolean;
  /** Never `worker` unless `sure`. */
  kind: Kind;
  /** False where the user chose no kind, and the main verbs of the purpose are unclear or at odds. */
  sure: boolean;
  /** At most two, best first. */
  focuses: Focus[];
  depth: Depth;
  /** At least one, best first. */
  names: string[];
  /** The guard has not been asked about these yet. */
  namedChecks: NamedCheck[];
  traits: Traits;
}

const LONG_PURPOSE = 200;

/** Reads an answer to "What is this role for?", in English or Japanese. */
export function readPurpose(purpose: string, context: PurposeContext = {}): PurposeReading {
  const { exists = () => false } = context;
  const typed = sentencesOf(purpose);
  const readable = isReadable(typed);
  const sentences = readable ? typed : [];

  const clauses = clausesOf(sentences);
  const asked = clauses.filter(({ isBanned }) => !isBanned);
  const banned = clauses.filter(({ isBanned }) => isBanned);
  const decision = decideKind(clauses, context.kind);

  const named = mentionsOfPaths(sentences);
  const paths = named.flatMap(({ path, use }) => (use === 'named' || use === 'only' ? path : []));
  const work = findWork(asked, decision, englishWords(paths.join(' ').replace('/migrate', ' migration')));
  const job = findJob(work);
  const focuses = findFocuses(work, job, banned);

  const hasSubject = work.words.some((word) => /\w/.test(word) && !mentions([word], GENERAL_WORDS));
  const leavesSubjectOut = banned.some(({ sense }) => !mayEdit(sense));

  return {
    isReadable: readable,
    kind: decision.kind,
    sure: decision.sure,
    focuses,
    depth: findDepth(work, job),
    names: nameRole(work, job),
    ...findPlaces(sentences, decision.kind, exists),
    namedChecks: findChecks(sentences, exists),
    traits: {
      job,
      asks: askedThemes(work, asked),
      bans: bannedThemes(banned),
      bansEditing: clauses.some((clause) => bansEditing(clause)),
      toolWritten: named.filter(isBannedByHand).map(({ path }) => path),
      isSpecific: !readable || hasSubject || leavesSubjectOut,
      isPartlyRead: !readable || purpose.length > LONG_PURPOSE,
      hasReplyForm: asked.some(givesReplyForm),
      summary: summarise(typed, clauses, decision.lead?.sentence),
    },
  };
}
