import type { Survey } from '../repo/survey.ts';
import type { Focus, Kind } from './kinds.ts';

export interface Suggestion {
  name: string;
  kind: Kind;
  /** The evidence, in a few words: "db/migrate has 140 files". */
  why: string;
  /** For a worker, all that it may change; for a read-only role, where to look. */
  paths: string[];
  purpose: string;
  focuses: Focus[];
}

const MAX_SUGGESTIONS = 5;

/** The roles, beside the standard three, that the repo gives a reason for. */
export function suggestRoles({ areas }: Survey): Suggestion[] {
  return areas
    .filter(({ kind }) => kind === 'migrations')
    .slice(0, MAX_SUGGESTIONS)
    .map(({ folder }) => ({
      name: 'migration_reviewer',
      kind: 'reviewer',
      why: `${folder} holds migrations`,
      paths: [folder],
      purpose: 'Review database migrations for data loss, long locks and a safe rollout.',
      focuses: ['data'],
    }));
}
