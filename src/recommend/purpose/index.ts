import type { Depth, Focus, Kind } from '../kinds.ts';
import { decideKind } from './kind.ts';
import { nameRole } from './names.ts';
import { isReadable, parsePurpose } from './parse.ts';
import { findPaths, type PathLimits } from './paths.ts';
import { sentencesOf } from './sentences.ts';
import { findChecks, findMissingServers } from './tools.ts';
import { findDepth, findFocuses } from './topics.ts';

export interface PurposeContext {
  /** The kind that the user chose. */
  kind?: Kind | undefined;
  /** Whether a file or folder is in the repository. It is given relative paths with forward slashes. */
  exists?: ((path: string) => boolean) | undefined;
  /** The MCP servers that are configured. */
  servers?: readonly string[] | undefined;
}

export interface PurposeReading extends PathLimits {
  /** False for a language other than English and Japanese. Nothing else is then taken from the purpose. */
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
}

/** Reads an answer to "What is this role for?", in English or Japanese. */
export function readPurpose(purpose: string, { kind: chosen, exists, servers }: PurposeContext = {}): PurposeReading {
  const typed = sentencesOf(purpose);
  const readable = isReadable(typed);
  const sentences = readable ? typed : [];
  const clauses = parsePurpose(sentences);
  const decision = decideKind(clauses);
  const kind = chosen ?? decision.kind;
  const asked = clauses.filter(({ negated }) => !negated);
  const focuses = findFocuses(asked, decision);
  return {
    isReadable: readable,
    kind,
    sure: chosen !== undefined || decision.sure,
    focuses,
    depth: findDepth(asked, decision),
    names: nameRole(asked, kind, focuses, decision.lead),
    ...(exists ? findPaths(sentences, kind, exists) : { paths: [], protect: [] }),
    checks: findChecks(sentences),
    missingServers: servers ? findMissingServers(sentences, servers) : [],
  };
}
