// A name is a subject and a doer. Both come from short lists or from a folder's name, so it may be dull but not silly.

import type { Focus, Kind } from '../kinds.ts';
import { mentioned } from './clause.ts';
import { JOB_NAMES, type Job, type Work } from './topics.ts';
import { SUBJECTS } from './words/topics.ts';

/** The doers that say more than the kind does, by their verb. */
const DOERS: Record<Kind, Record<string, string>> = {
  explorer: {
    summarize: 'summarizer',
    explain: 'explainer',
    research: 'researcher',
    find: 'finder',
    triage: 'triager',
  },
  worker: {
    fix: 'fixer',
    write: 'writer',
    refactor: 'refactorer',
    translate: 'translator',
    update: 'updater',
    upgrade: 'updater',
  },
  reviewer: { audit: 'auditor', check: 'checker', 'make sure': 'checker', test: 'tester', run: 'runner' },
};

const FOCUS_SUBJECTS: Partial<Record<Focus, string>> = {
  tests: 'test',
  diagnosis: 'error',
  logs: 'log',
  refactoring: 'code',
  infrastructure: 'infra',
};

/** Folders whose names say nothing of what is in them. */
const PLAIN_FOLDERS = ['src', 'lib', 'app', 'apps', 'pkg', 'packages', 'internal', 'main', 'cmd', 'crates', 'source'];

/** The last telling folder of a path: `cart` in src/cart/index.ts. */
const folderName = (path: string): string | undefined =>
  path.split('/').findLast((name) => /^[a-z]{3,16}$/.test(name) && !PLAIN_FOLDERS.includes(name));

/** No `test_tester` or `translation_translator`. */
const SHARED_LETTERS = 4;

/** Names for the role, best first. `paths` are those that it works on. */
export function nameRole(
  { kind, lead, words }: Work,
  job: Job | undefined,
  focuses: Focus[],
  paths: string[],
): string[] {
  const [telling = [], ...plainer] = SUBJECTS.map((subjects) =>
    mentioned(
      words.filter((word) => word !== lead?.verb),
      subjects,
    ),
  );
  const subjects = [
    ...telling,
    ...paths.flatMap((path) => (path.includes('/') && folderName(path)) || []),
    ...plainer.flat(),
    ...focuses.map((focus) => FOCUS_SUBJECTS[focus] ?? focus),
  ].map((subject) => subject.replace(' ', '_'));

  const ownDoer = Object.entries(DOERS[kind]).find(([verb]) => verb === lead?.verb)?.[1];
  const jobDoer = job && job !== 'releaseNotes' ? JOB_NAMES[job].split('_').at(-1) : undefined;
  const doer = jobDoer ?? ownDoer ?? kind;
  const named = subjects
    .filter((subject) => !subject.startsWith(doer.slice(0, SHARED_LETTERS)))
    .map((subject) => `${subject}_${doer}`);

  const usual = job ? [JOB_NAMES[job]] : [];
  // A planner or a debugger is better named after what it plans or debugs.
  const followsSubject =
    (job === 'plan' || job === 'diagnose' || job === 'verify' || job === 'runTests') && telling.length > 0;
  const best = followsSubject ? [...named.slice(0, 1), ...usual] : usual;
  return [
    ...new Set([...best, ...named.slice(0, 3), `code_${doer === 'fixer' || doer === 'refactorer' ? doer : kind}`]),
  ];
}
