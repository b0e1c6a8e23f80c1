import type { Depth, Focus, Kind } from '../kinds.ts';
import { changesFiles } from './clause.ts';
import { bansEditing, decideKind } from './kind.ts';
import { nameRole } from './names.ts';
import { isReadable, parsePurpose } from './parse.ts';
import { findPaths, folderWords, type PathLimits, toolWritten } from './paths.ts';
import { sentencesOf } from './sentences.ts';
import { findChecks, findMissingServers } from './tools.ts';
import { coreOf, findDepth, findFocuses, findJob, findThemes, focusesOfJob, type Job, type Theme } from './topics.ts';
import { hasReplyForm, summarise } from './wording.ts';

export interface PurposeContext {
  /** The kind that the user chose. */
  kind?: Kind | undefined;
  /** Whether a file or folder is in the repository. It is given relative paths with forward slashes. */
  exists?: ((path: string) => boolean) | undefined;
  /** The MCP servers that are configured. */
  servers?: readonly string[] | undefined;
}

/** What a role's text heeds. It comes from the purpose and the kind alone, so that a stored role renders the same. */
export interface Traits {
  job: Job | undefined;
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

export interface PurposeReading extends PathLimits {
  /** False for a language other than English and Japanese. Nothing is then guessed. */
  isReadable: boolean;
  /** Never `worker` unless `sure`. */
  kind: Kind;
  /** False where neither the user nor an action in the purpose settles the kind. */
  sure: boolean;
  /** At most two, best first. */
  focuses: Focus[];
  depth: Depth;
  /** At least one, best first. */
  names: string[];
  /** The commands that the purpose names for checking. */
  checks: string[];
  /** The MCP servers that the purpose names and `servers` lacks. */
  missingServers: string[];
  /** The role's work in a few words, for the reason of its model, fullest first: "migration review". */
  work?: string[];
  traits?: Traits;
}

const LONG_PURPOSE = 200;

/** Reads an answer to "What is this role for?", in English or Japanese. */
export function readPurpose(purpose: string, { kind, exists, servers }: PurposeContext = {}): Required<PurposeReading> {
  const typed = sentencesOf(purpose);
  const readable = isReadable(typed);
  const sentences = readable ? typed : [];
  const clauses = parsePurpose(sentences);
  const decision = decideKind(clauses, kind);
  const asked = clauses.filter(
    (clause) => !clause.negated && (!clause.isBackground || !decision.lead || clause === decision.lead),
  );
  const banned = clauses.filter(({ negated }) => negated);
  const folders = folderWords(sentences);
  const core = coreOf(asked, decision);
  const coreFolders = core.some(({ words }) => words.some(({ text }) => text === 'path')) ? folders : [];
  const topics = findFocuses(core, decision, coreFolders);
  const job = findJob(decision, topics, folders);
  const focuses = focusesOfJob(job, topics, banned);
  const hasForm = hasReplyForm(sentences);
  const checks = findChecks(sentences);
  const { names, work, isGeneral } = nameRole(asked, decision, { focuses, folders, job, hasForm, checks, purpose });
  return {
    isReadable: readable,
    kind: decision.kind,
    sure: decision.sure,
    focuses,
    depth: findDepth(core, decision, job),
    names,
    ...(exists ? findPaths(sentences, decision.kind, exists) : { paths: [], protect: [] }),
    checks,
    missingServers: servers ? findMissingServers(sentences, servers) : [],
    work,
    traits: {
      job,
      asks: findThemes(asked, [...core, { words: coreFolders, negated: false }]),
      bans: findThemes(banned),
      bansEditing: clauses.some(bansEditing),
      toolWritten: toolWritten(sentences),
      isSpecific: !readable || !isGeneral || banned.some(({ action }) => !action || !changesFiles(action)),
      isPartlyRead: !readable || purpose.length > LONG_PURPOSE,
      hasReplyForm: hasForm,
      summary: summarise(typed, clauses, decision.lead?.negated ? 0 : decision.lead?.sentence),
    },
  };
}
