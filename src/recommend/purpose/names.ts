// A name is a subject and a doer. Both come from short lists, so it may be dull but not silly.

import { mentioned, wordsBefore } from './clause.ts';
import { type CommonJob, JOBS, type Work } from './topics.ts';
import { SUBJECTS } from './words/topics.ts';

/** The doers that say more than the kind does, by their verb. */
const DOERS = {
  explorer: { summarize: 'summarizer', explain: 'explainer', research: 'researcher' },
  worker: { fix: 'fixer', write: 'writer', refactor: 'refactorer', translate: 'translator', update: 'updater' },
  reviewer: { audit: 'auditor', check: 'checker', 'make sure': 'checker', run: 'runner' },
};

/** Names for the role, best first. */
export function nameRole({ kind, lead, words }: Work, job: CommonJob | undefined): string[] {
  // A worker is not named after what it works from.
  const nouns = wordsBefore(words, kind === 'worker' ? ['from'] : []).filter((word) => word !== lead?.verb);
  const [telling = [], ...plainer] = SUBJECTS.map((subjects) => mentioned(nouns, subjects));

  const doer = Object.entries(DOERS[kind]).find(([verb]) => verb === lead?.verb)?.[1] ?? kind;
  const names = [...telling, ...plainer.flat(), 'code'].map((noun) => `${noun.replace(' ', '_')}_${doer}`);

  // A runner of the linter is no test runner.
  const isUsualJob = job !== undefined && !(job === 'runTests' && telling.length > 0);
  return [...new Set(isUsualJob ? [JOBS[job], ...names] : names)];
}
