import type { Depth, Focus, Kind } from '../kinds.ts';
import { decideKind } from './kind.ts';
import { nameRole } from './names.ts';
import { parsePurpose } from './parse.ts';
import { findDepth, findFocuses } from './topics.ts';

export interface PurposeReading {
  /** Never `worker` unless `sure`. */
  kind: Kind;
  /** False where the purpose names no action that settles the kind. */
  sure: boolean;
  /** At most two, best first. */
  focuses: Focus[];
  depth: Depth;
  /** At least one, best first. */
  names: string[];
}

function read(purpose: string, chosenKind?: Kind): PurposeReading {
  const clauses = parsePurpose(purpose);
  const decision = decideKind(clauses);
  const asked = clauses.filter(({ negated }) => !negated);
  const focuses = findFocuses(asked, decision);
  return {
    kind: decision.kind,
    sure: decision.sure,
    focuses,
    depth: findDepth(asked, decision),
    names: nameRole(asked, chosenKind ?? decision.kind, focuses, decision.lead),
  };
}

/** Reads an answer to "What is this role for?", in English or Japanese. */
export const readPurpose = (purpose: string): PurposeReading => read(purpose);

/** Names for the role where the user has chosen its kind. */
export const suggestNames = (purpose: string, kind: Kind): string[] => read(purpose, kind).names;
