import type { Focus, Kind } from '../kinds.ts';
import { type Clause, mentions, type Word } from './clause.ts';
import { subjectsOf } from './subjects.ts';
import { DOER_NAMES, KIND_DOERS, WRITTEN } from './vocabulary/naming.ts';
import { END_STATES } from './vocabulary/objects.ts';
import { voteOf } from './votes.ts';

const LONGEST_NAME = 32;
const MOST_NAMES = 5;
const SHARED_STEM = 4;

function doerOf(lead: Clause | undefined, kind: Kind, focuses: readonly Focus[]): string {
  if (kind === 'explorer' && focuses[0] === 'diagnosis') return 'diagnoser';
  // "Make the tests pass" and "make it faster" build nothing.
  if (kind === 'worker' && lead?.verb && ['make', 'get'].includes(lead.verb.base) && mentions(lead.words, END_STATES)) {
    return focuses[0] === 'performance' ? 'optimizer' : 'fixer';
  }
  if (lead?.action === 'implementer' && kind === 'worker' && WRITTEN.has(lead.object ?? '')) return 'writer';
  if (!lead?.action) return KIND_DOERS[kind][0];
  if (kind === 'worker' && (lead.action === 'helper' || lead.action === 'handler')) return 'maintainer';
  return DOER_NAMES[kind].has(lead.action) ? lead.action : KIND_DOERS[kind][0];
}

/** Names for a role of `kind`, best first. `clauses` are the ones that are asked for. */
export function nameRole(
  clauses: readonly Clause[],
  kind: Kind,
  focuses: readonly Focus[],
  decided?: Clause,
): string[] {
  const fits = (clause: Clause) => voteOf(clause)?.kind === kind;
  const lead = decided && fits(decided) ? decided : clauses.find(fits);
  const phrases: Word[][] = (lead ? [lead, ...clauses] : clauses).map(({ words }) => words);
  const subjects = subjectsOf(phrases, kind, focuses);
  const doers = [doerOf(lead, kind, focuses), ...KIND_DOERS[kind]];
  const combine = (about: readonly string[]) =>
    doers.flatMap((doer) =>
      about
        // No test_tester or plan_planner.
        .filter((subject) => !`_${subject}`.includes(`_${doer.slice(0, SHARED_STEM)}`))
        .map((subject) => `${subject}_${doer}`)
        .filter((name) => name.length <= LONGEST_NAME)
        .slice(0, 2),
    );
  return [...new Set([...combine(subjects), ...combine(['code'])])].slice(0, MOST_NAMES);
}
