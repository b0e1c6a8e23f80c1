// A name is a subject and a doer. Both come from short lists or a folder's name, so it may be dull but not silly.

import { mentioned } from './clause.ts';
import { JOBS, type Job, type Work } from './topics.ts';
import { SUBJECTS } from './words/topics.ts';

/** The doers that say more than the kind does, by their verb. */
const DOERS = {
  explorer: { summarize: 'summarizer', explain: 'explainer', research: 'researcher' },
  worker: { fix: 'fixer', write: 'writer', refactor: 'refactorer', translate: 'translator', update: 'updater' },
  reviewer: { audit: 'auditor', check: 'checker', 'make sure': 'checker', run: 'runner' },
};

/** Folders whose names say nothing of what is in them. */
const PLAIN_FOLDERS = ['src', 'lib', 'app', 'apps', 'pkg', 'packages', 'internal', 'main', 'cmd', 'crates'];
const isTellingFolder = (name: string): boolean => /^[a-z]{3,16}$/.test(name) && !PLAIN_FOLDERS.includes(name);

/** Names for the role, best first. `paths` are those that it works on. */
export function nameRole({ kind, lead, words }: Work, job: Job | undefined, paths: string[]): string[] {
  const nouns = words.filter((word) => word !== lead?.verb);
  const [telling = [], ...plainer] = SUBJECTS.map((subjects) => mentioned(nouns, subjects));
  const folders = paths.flatMap((path) => (path.includes('/') && path.split('/').findLast(isTellingFolder)) || []);

  const doer = Object.entries(DOERS[kind]).find(([verb]) => verb === lead?.verb)?.[1] ?? kind;
  const names = [...telling, ...folders, ...plainer.flat(), 'code'].map((noun) => `${noun.replace(' ', '_')}_${doer}`);

  // A runner of the linter is no test runner.
  const isUsualJob = job !== undefined && !(job === 'runTests' && telling.length > 0);
  return [...new Set(isUsualJob ? [JOBS[job].name, ...names] : names)];
}
