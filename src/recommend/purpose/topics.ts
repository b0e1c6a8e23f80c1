// What a role's work is about: its job, its focuses, how deep it goes, and the themes that its text must heed.

import type { Depth, Focus, Kind } from '../kinds.ts';
import { type Clause, mentioned, mentions, type PlacedClause, stemsOf, wordsOf } from './clause.ts';
import type { KindDecision } from './kind.ts';
import { CAUSES, FAILURES } from './words/objects.ts';
import { FALSE_FRIENDS, FOCUS_WORDS, HARD, MECHANICAL, METHODS, VISUAL, WAIVERS } from './words/topics.ts';

/** What a role is for: the clause that settled its kind, and all the words that say what it is about. */
export interface Work {
  kind: Kind;
  lead: Clause | undefined;
  words: string[];
}

/** What follows one of these is a means or a yardstick: "audit the code against the docs". */
const MEANS = ['against', 'using', 'via', 'according'];

function withoutMeans(words: readonly string[]): string[] {
  const means = words.findIndex((word) => MEANS.includes(word));
  const own = words.slice(0, means > 0 ? means : undefined);
  const isFalseFriend = (at: number) => at >= 0 && mentions(own.slice(at, at + 2), FALSE_FRIENDS);
  // Joined into one word, a false friend matches nothing.
  return own.map((word, at) => (isFalseFriend(at) || isFalseFriend(at - 1) ? `${word}_` : word));
}

/** Later sentences mention topics in passing, and "then run the tests" is only how the role finishes. */
export function workOf(asked: readonly PlacedClause[], { kind, lead }: KindDecision, pathWords: string[]): Work {
  const isLead = (clause: Clause) => clause.words === lead?.words;
  // A bare title leaves it to the rest: "Reviewer. Look for slow queries."
  const isBare = !lead || lead.words.length <= (lead.standing === 'title' ? 2 : 0);
  const core = asked.filter((clause) => {
    const isProcedure = clause.sense === 'run' || mentions(clause.words, ['command', 'must pass']);
    const isNear = isBare || clause.sentence === lead.sentence || (clause.sentence < lead.sentence && clause.sense);
    return isLead(clause) || (isNear && !isProcedure);
  });

  const words = core.flatMap(({ verb, words }) => [verb, ...withoutMeans(words)]);
  return { kind, lead, words: words.includes('pathname') ? [...words, ...pathWords] : words };
}

function isDiagnosis({ kind, lead, words }: Work): boolean {
  if (lead?.sense === 'diagnose' || mentions(words, ['diagnose', 'debug', 'root cause'])) return true;
  if (mentions(words, CAUSES)) return mentions(words, [...FAILURES, 'the cause', 'went wrong']);
  return kind === 'explorer' && ['investigate', 'analyze'].includes(lead?.verb ?? '') && mentions(words, FAILURES);
}

/** The jobs that have a method and a reply form of their own, with their usual names. */
export const JOB_NAMES = {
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
export type Job = keyof typeof JOB_NAMES;

const RELEASE_NOTES = ['release note', 'changelog'];

function explorerJob(work: Work, { sense, verb, words }: Clause): Job | undefined {
  if (isDiagnosis(work)) return 'diagnose';
  const yieldsSteps = sense !== 'learn' && sense !== 'seek' && mentions(words, ['plan', 'task', 'step']);
  if (sense === 'plan' || yieldsSteps) return 'plan';
  if (sense === 'produce' && mentions(words, RELEASE_NOTES)) return 'releaseNotes';

  const looksOutside = mentions(words, ['docs', 'documentation', 'official', 'the web', 'online']);
  const studiesLibrary = ['research', 'look up'].includes(verb) && mentions(words, ['library', 'api', 'framework']);
  return studiesLibrary || (looksOutside && !['summarize', 'list'].includes(verb)) ? 'research' : undefined;
}

function workerJob(work: Work, { sense, verb, object, words }: Clause): Job | undefined {
  // In a title, and in "write and update the docs", the object is not the verb's own.
  const made = object === '' || object === 'pathname' ? work.words : [object];
  const writes = sense === 'produce' && verb !== 'make' && verb !== 'build';
  const keepsUp = writes || sense === 'keep' || ['update', 'maintain', 'improve', 'sync'].includes(verb);

  if (keepsUp && mentions(made, RELEASE_NOTES)) return 'releaseNotes';
  if ((writes && mentions(made, ['test', 'spec'])) || mentions(words, ['coverage'])) return 'writeTests';
  const isDocs = mentions(made, ['docs', 'documentation', 'readme', 'tutorial', 'guide']);
  return keepsUp && isDocs ? 'writeDocs' : undefined;
}

function reviewerJob(work: Work, { sense, verb, words }: Clause): Job | undefined {
  // One that lists security among other things is a general reviewer.
  const [angle] = mentioned(work.words, [
    ...METHODS.security,
    'pentest',
    'threat model',
    'bug',
    'correctness',
    'performance',
    'speed',
  ]);
  if (angle && FOCUS_WORDS.security.includes(angle)) return 'secure';

  const triesApp = ['test', 'qa', 'check', 'verify', 'click through'].includes(verb) && !words.includes('not');
  if (triesApp && mentions(words, ['browser'])) return 'browse';
  if (sense === 'run' && !mentions(words, ['audit', 'scan', 'benchmark'])) return 'runTests';

  const holdsToGoal = sense === 'check' && mentions(words, ['spec', 'requirement', 'criteria']);
  return holdsToGoal || ['verify', 'verification', 'confirm'].includes(verb) ? 'verify' : undefined;
}

const JOB_FINDERS = { explorer: explorerJob, worker: workerJob, reviewer: reviewerJob };

export const findJob = (work: Work): Job | undefined => work.lead && JOB_FINDERS[work.kind](work, work.lead);

/** The checklist that a job's method needs, and those that would only resemble it. */
const JOB_FOCUSES: Partial<Record<Job, { needs?: Focus; drops?: Focus[] }>> = {
  diagnose: { needs: 'diagnosis' },
  research: { needs: 'docs' },
  releaseNotes: { drops: ['docs'] },
  writeTests: { needs: 'tests', drops: ['diagnosis'] },
  writeDocs: { needs: 'docs' },
  browse: { drops: ['tests', 'ui'] },
  runTests: { drops: ['tests', 'ui'] },
  secure: { needs: 'security', drops: ['ui', 'docs'] },
  verify: { drops: ['tests'] },
};

/** The other checklists are about making or judging a thing, which an explorer does not do. */
const EXPLORED: Focus[] = ['diagnosis', 'logs', 'docs', 'performance'];
const MOST_FOCUSES = 2;

function focusesIn(words: readonly string[]): Focus[] {
  const table = Object.entries(FOCUS_WORDS) as [Focus, string[]][];
  // "SQL injection" is not about databases.
  const isInjection = mentions(words, ['sql injection']);
  return mentioned(words, Object.values(FOCUS_WORDS).flat())
    .filter((entry) => entry !== 'sql' || !isInjection)
    .flatMap((entry) => table.find(([, entries]) => entries.includes(entry))?.[0] ?? []);
}

export function findFocuses(work: Work, job: Job | undefined, banned: readonly Clause[]): Focus[] {
  const { kind, words } = work;
  // These have a topic only as their material.
  if (kind === 'worker' && mentions(words, [...METHODS.translate, 'typo', 'spelling'])) return [];

  const { needs, drops = [] } = (job && JOB_FOCUSES[job]) ?? {};
  const leftOut = focusesIn(wordsOf(banned.filter(({ sense }) => !sense)));
  // The checklist for logs is for reading them, not for the code that writes them.
  const suitsKind = (focus: Focus) =>
    kind === 'explorer' ? EXPLORED.includes(focus) && !(focus === 'logs' && words.includes('where')) : focus !== 'logs';

  const named: Focus[] = [...(isDiagnosis(work) ? (['diagnosis'] as const) : []), ...focusesIn(words)];
  const wanted = named.filter((focus) => suitsKind(focus) && !leftOut.includes(focus) && !drops.includes(focus));
  return [...new Set(needs ? [needs, ...wanted] : wanted)].slice(0, MOST_FOCUSES);
}

export function findDepth({ kind, words }: Work, job: Job | undefined): Depth {
  if (job === 'plan' || mentions(words, HARD)) return 'hard';
  if (job === 'browse' || mentions(words, VISUAL)) return 'visual';
  return job === 'runTests' || (kind !== 'reviewer' && !job && mentions(words, MECHANICAL)) ? 'mechanical' : 'normal';
}

export type Theme = keyof typeof METHODS | keyof typeof WAIVERS | 'run' | 'mend';

function themesIn(table: Partial<Record<Theme, string[]>>, words: readonly string[]): Theme[] {
  const plain = words.filter((word) => !['a', 'an', 'the'].includes(word));
  const isMet = (entries: string[] = []) => mentions(words, entries) || mentions(plain, entries);
  return (Object.keys(table) as Theme[]).filter((theme) => isMet(table[theme]));
}

export function askedThemes(work: Work, asked: readonly Clause[]): Theme[] {
  const themes = [...themesIn(METHODS, work.words), ...themesIn(WAIVERS, wordsOf(asked))];
  const fixesFailure = mentions(work.words, ['fix']) && mentions(work.words, FAILURES);
  if (fixesFailure || mentions(work.lead?.words ?? [], ['pass', 'green'])) themes.push('mend');
  if (asked.some(({ sense }) => sense === 'run')) themes.push('run');
  return themes;
}

/** "Do not run the tests" leaves the role no checks. "Do not run the e2e tests" leaves it the others. */
function bansRunning({ sense, verb, words }: Clause): boolean {
  const general = [
    'the',
    'any',
    'anything',
    'them',
    'test',
    'check',
    'command',
    'lint',
    'build',
    'code',
    'yourself',
    ',',
  ];
  const isGeneral = words.every((word) => general.some((own) => stemsOf(own) === stemsOf(word)));
  return isGeneral && (sense === 'run' || (verb === '' && mentions(words, ['the test', 'the check'])));
}

export const bannedThemes = (banned: readonly Clause[]): Theme[] => [
  ...themesIn(WAIVERS, wordsOf(banned)),
  ...(banned.some(bansRunning) ? ['run' as const] : []),
];
