// What a role's work is about: its job, its focuses, how deep it goes, and the themes that its text must heed.

import type { Depth, Focus, Kind } from '../kinds.ts';
import { type Clause, mentioned, mentions, type PlacedClause, wordsBefore, wordsOf } from './clause.ts';
import type { KindDecision } from './kind.ts';
import { CAUSES, FAILURES } from './words/objects.ts';
import { FOCUS_WORDS, HARD, MECHANICAL, METHODS, WAIVERS } from './words/topics.ts';

/** What a role is for: the clause that settled its kind, and all the words that say what it is about. */
export interface Work {
  kind: Kind;
  lead: Clause | undefined;
  words: string[];
}

/** Later sentences mention topics in passing, and "then run the tests" is only how the role finishes. */
export function findWork(asked: PlacedClause[], { kind, lead }: KindDecision, pathWords: string[]): Work {
  // A bare title leaves it to the rest: "Reviewer. Look for slow queries."
  const isBare = !lead || lead.words.length <= (lead.standing === 'title' ? 2 : 0);
  const core = asked.filter(({ sense, words, sentence, standing }) => {
    const isAside = sense === 'run' || words.includes('command') || (standing === 'doubtful' && !isBare);
    return words === lead?.words || ((isBare || sentence === lead.sentence) && !isAside);
  });

  // What follows "against" is the yardstick, and what follows "while" is to be kept. A command only checks the work.
  const ends = ['against', 'while', 'except', lead?.sense === 'run' ? '' : 'command'];
  const own = core.flatMap(({ verb, words }) => [verb, ...wordsBefore(words, ends)]);
  return { kind, lead, words: own.includes('pathname') ? [...own, ...pathWords] : own };
}

/** The jobs that have a method and a reply form, with their names. */
export const JOBS = {
  diagnose: 'debugger',
  plan: 'planner',
  research: 'docs_researcher',
  releaseNotes: 'release_notes',
  writeTests: 'test_writer',
  writeDocs: 'docs_writer',
  browse: 'browser_qa',
  runTests: 'test_runner',
  secure: 'security_reviewer',
  verify: 'verifier',
};
export type CommonJob = keyof typeof JOBS;

/** The other jobs need only their method. */
const JOB_FOCUSES: Partial<Record<CommonJob, Focus[]>> = {
  diagnose: ['diagnosis'],
  research: ['docs'],
  writeTests: ['tests'],
  writeDocs: ['docs'],
  secure: ['security'],
};

function explorerJob({ sense, verb, words }: Clause, all: string[]): CommonJob | undefined {
  const seeksCause = mentions(all, CAUSES, ['investigate']) && mentions(all, FAILURES, ['the cause', 'root cause']);
  if (sense === 'diagnose' || seeksCause) return 'diagnose';
  if (sense === 'plan' || (sense !== 'learn' && sense !== 'seek' && mentions(words, ['plan', 'task']))) return 'plan';

  const looksOutside = mentions(words, ['docs', 'documentation', 'official', 'the web', 'library']);
  return looksOutside && verb !== 'summarize' && verb !== 'list' ? 'research' : undefined;
}

function workerJob({ verb, object }: Clause, all: string[]): CommonJob | undefined {
  // In a title, and in "write and update the docs", the object is not the verb's own.
  const made = object.length === 0 || object[0] === 'pathname' ? all : object;
  const writes = ['write', 'add', 'draft', 'create', 'generate'].includes(verb);
  if (writes && mentions(made, ['test', 'coverage']) && !all.includes('fix')) return 'writeTests';

  if (!writes && !['keep', 'update', 'maintain', 'improve'].includes(verb)) return undefined;
  if (mentions(made, ['release note', 'changelog'])) return 'releaseNotes';
  return mentions(made, ['docs', 'documentation', 'readme', 'tutorial']) ? 'writeDocs' : undefined;
}

function reviewerJob({ sense, verb, words }: Clause, all: string[]): CommonJob | undefined {
  // One that lists security after other things is a general reviewer.
  const [angle = ''] = mentioned(all, [...METHODS.security, 'bug', 'correctness', 'performance', 'speed']);
  if (METHODS.security.includes(angle)) return 'secure';

  const triesApp = ['test', 'qa', 'check', 'verify'].includes(verb) && !words.includes('not');
  if (triesApp && words.includes('browser')) return 'browse';
  if (sense === 'run') return 'runTests';
  const holdsToGoal = sense === 'check' && mentions(words, ['spec', 'requirement', 'criteria']);
  return holdsToGoal || verb === 'verify' ? 'verify' : undefined;
}

const JOB_FINDERS = { explorer: explorerJob, worker: workerJob, reviewer: reviewerJob };

export const findJob = ({ kind, lead, words }: Work): CommonJob | undefined => lead && JOB_FINDERS[kind](lead, words);

/** Where a focus's word means something else. */
const FALSE_FRIENDS = /\b(?:git log|migration to|design doc|sql (?=injection)|performance dashboard)/g;

function focusesIn(words: string[]): Focus[] {
  const table = Object.entries(FOCUS_WORDS) as [Focus, string[]][];
  const entries = mentioned(words.join(' ').replace(FALSE_FRIENDS, '').split(' '), Object.values(FOCUS_WORDS).flat());
  return entries.flatMap((entry) => table.find(([, own]) => own.includes(entry))?.[0] ?? []);
}

/** At most two, best first. */
export function findFocuses({ kind, words }: Work, job: CommonJob | undefined, banned: Clause[]): Focus[] {
  if (job) return JOB_FOCUSES[job] ?? [];

  // These have a topic only as their material.
  if (kind === 'worker' && mentions(words, METHODS.translate, ['typo'])) return [];

  const leftOut = focusesIn(wordsOf(banned.filter(({ sense }) => !sense)));
  // Only an explorer reads logs. Most other checklists are about making or judging a thing, which it does not do.
  const suitsKind = (focus: Focus) =>
    kind === 'explorer' ? ['logs', 'docs', 'performance'].includes(focus) : focus !== 'logs';
  const named = focusesIn(words).filter((focus) => suitsKind(focus) && !leftOut.includes(focus));
  return [...new Set(named)].slice(0, 2);
}

export function findDepth({ kind, words }: Work, job: CommonJob | undefined): Depth {
  if (job === 'plan' || mentions(words, HARD, METHODS.security, METHODS.concurrency)) return 'hard';
  if (job === 'browse' || mentions(words, ['screenshot', 'mockup', 'figma', 'visual'])) return 'visual';
  return job === 'runTests' || (kind !== 'reviewer' && !job && mentions(words, MECHANICAL)) ? 'mechanical' : 'normal';
}

export type Theme = keyof typeof METHODS | keyof typeof WAIVERS | 'run' | 'mend';

const themesIn = (table: Partial<Record<Theme, string[]>>, words: string[]): Theme[] =>
  (Object.keys(table) as Theme[]).filter((theme) => mentions(words, table[theme] ?? []));

export function askedThemes({ words }: Work, asked: Clause[]): Theme[] {
  const themes = [...themesIn(METHODS, words), ...themesIn(WAIVERS, wordsOf(asked))];
  if (mentions(words, ['fix', 'make', 'get']) && mentions(words, FAILURES, ['pass', 'green'])) themes.push('mend');
  if (asked.some(({ sense }) => sense === 'run')) themes.push('run');
  return themes;
}

const ALL_CHECKS = ['the', 'any', 'anything', 'them', 'test', 'check', 'command', 'lint', 'build', 'code', ','];

/** "Do not run the tests" leaves the role no checks. "Do not run the e2e tests" leaves it the others. */
export function bannedThemes(banned: Clause[]): Theme[] {
  const bansRunning = ({ sense, words }: Clause) =>
    (sense ? sense === 'run' : mentions(words, ['the test'])) && words.every((word) => mentions([word], ALL_CHECKS));
  return [...themesIn(WAIVERS, wordsOf(banned)), ...(banned.some(bansRunning) ? (['run'] as const) : [])];
}
