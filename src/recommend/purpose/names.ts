import type { Focus, Kind } from '../kinds.ts';
import { byMeaning, type Clause, changesFiles, mentions, type Word } from './clause.ts';
import { KNOWN } from './english/lexicon.ts';
import type { Decision } from './kind.ts';
import { angleOf, type Job } from './topics.ts';
import { ALSO_NOUNS, DOERS, TOOLS, VERBS } from './vocabulary/english-actions.ts';
import { FUNCTION_WORDS } from './vocabulary/english-grammar.ts';
import {
  DOER_NAMES,
  EMPTY_WORDS,
  FOCUS_SUBJECTS,
  KIND_DOERS,
  KIND_WORK,
  PLURAL_SUBJECTS,
  SUBJECTS,
  VAGUE_SUBJECTS,
  WRITTEN,
} from './vocabulary/naming.ts';
import { END_STATES, OUTCOMES, REPLIES, SOUNDNESS, VERDICTS } from './vocabulary/objects.ts';
import { FOCUS_WORDS } from './vocabulary/topics.ts';

const LONGEST_PHRASE = 3;
const ADJECTIVE = /...(?:ly|ful|ous|less|[ai]ble|[^e]ed|ient|ical|ernal)$/;
const NO_SUBJECTS = [EMPTY_WORDS, SOUNDNESS, OUTCOMES, ...FUNCTION_WORDS];

function isNoun({ text, base, form }: Word): boolean {
  if (!/^[a-z][a-z0-9_.]+$/.test(text) || (ADJECTIVE.test(text) && !KNOWN.has(text)) || form === 'ed') return false;
  if (NO_SUBJECTS.some((list) => list.has(base) || list.has(text))) return false;
  if (form === 'doer') return TOOLS.has(text);
  if (VERBS.has(base)) return form === 'base' || form === 's' ? ALSO_NOUNS.has(base) : SUBJECTS.has(text);
  return !DOERS.has(base) && (text.length > 2 || KNOWN.has(text));
}

const isSpecific = (word: Word): boolean =>
  isNoun(word) && ![VAGUE_SUBJECTS, REPLIES, VERDICTS].some((list) => list.has(word.base));

function singular({ text, base, form }: Word): string {
  const noun = form === 's' ? base : text.replace(/\..*/, '');
  if (PLURAL_SUBJECTS.has(noun) || KNOWN.has(noun)) return noun;
  return noun.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|[cs]h)es$|(?<=..[^sui])s$/, '');
}

/** The first run of accepted words: `unit test` in "write missing unit tests for the parser". */
function firstRun(phrases: readonly (readonly Word[])[], accepts: (word: Word) => boolean): Word[] {
  const words = phrases.find((phrase) => phrase.some(accepts)) ?? [];
  const start = words.findIndex(accepts);
  const run = words.slice(start, start + LONGEST_PHRASE);
  // A plural ends a compound.
  const end = run.findIndex((word, at) => !accepts(word) || run[at - 1]?.form === 's');
  return end < 0 ? run : run.slice(0, end);
}

/** What a role is about, as words for its name, best first. */
function subjectsOf(phrases: readonly Word[][], kind: Kind, folders: readonly Word[]): string[] {
  const angle = kind === 'reviewer' ? angleOf(phrases.flat()) : undefined;
  const run = firstRun(phrases, isSpecific);
  const head = run.findLast(({ base }) => SUBJECTS.has(base) || FOCUS_WORDS.has(base)) ?? run.at(-1);
  const folder = folders.find(isSpecific);
  // A path that is the object itself comes before what follows it: "review db/migrate for locks".
  const opensWithPath = phrases[0]?.slice(0, 2).some(({ text }) => text === 'path');
  const subjects = [
    angle,
    opensWithPath && folder && singular(folder),
    head && singular(head),
    [...new Set(run.slice(-2).map(singular))].join('_'),
    folder && singular(folder),
  ];
  return subjects.filter((subject): subject is string => Boolean(subject));
}

const LONGEST_NAME = 32;
const MOST_NAMES = 5;
const SHARED_STEM = 4;

/** Each job's usual name, and its work in a word or two. */
const JOB_WORDS: Record<Job, readonly [name: string, work: string]> = {
  diagnose: ['debugger', 'debugging'],
  plan: ['planner', 'planning'],
  research: ['docs_researcher', 'docs research'],
  releaseNotes: ['release_notes', 'a changelog'],
  report: ['report_writer', 'a written report'],
  writeTests: ['test_writer', 'test writing'],
  writeDocs: ['docs_writer', 'docs writing'],
  browse: ['browser_qa', 'browser testing'],
  runTests: ['test_runner', 'running checks'],
  secure: ['security_reviewer', 'security review'],
  verify: ['verifier', 'verifying'],
};

const RELEASERS = byMeaning('deployer:deploy,deployment committer:commit,push merger:merge');

function doerOf({ kind, lead }: Decision, focuses: readonly Focus[]): string {
  if (kind === 'explorer' && focuses[0] === 'diagnosis') return 'diagnoser';
  if (!lead?.action) return KIND_DOERS[kind][0];
  if (kind !== 'worker') return DOER_NAMES[kind].has(lead.action) ? lead.action : KIND_DOERS[kind][0];
  // "Make the tests pass" and "make it faster" build nothing.
  if (['make', 'get'].includes(lead.verb?.base ?? '') && mentions(lead.words, END_STATES))
    return focuses[0] === 'performance' ? 'optimizer' : 'fixer';
  if (lead.action === 'implementer' && WRITTEN.has(lead.object ?? '')) return 'writer';
  if (lead.action === 'releaser') return RELEASERS.get(lead.verb?.base ?? '') ?? lead.action;
  if (lead.action === 'helper' || lead.action === 'handler') return 'maintainer';
  return changesFiles(lead.action) ? lead.action : KIND_DOERS[kind][0];
}

/** Names for the role, best first, and its work in a word or two. `clauses` are the ones that are asked for. */
export function nameRole(
  clauses: readonly Clause[],
  decision: Decision,
  { focuses, folders, job }: { focuses: readonly Focus[]; folders: readonly Word[]; job: Job | undefined },
): { names: string[]; work: string; isGeneral: boolean } {
  const { kind, lead } = decision;
  // How the role reports, checks and commits is not what it is about.
  const others = clauses.filter(({ action }) => !['reporter', 'runner', 'releaser'].includes(action ?? ''));
  const phrases = (lead && !lead.negated ? [lead, ...others] : clauses).map(({ words }) => words);
  const specific = subjectsOf(phrases, kind, folders);
  const vague = firstRun([...phrases, folders], (word) => isNoun(word) && !VERDICTS.has(word.base))
    .slice(-1)
    .map(singular);
  const subjects = [...specific, ...vague, ...focuses.map((focus) => FOCUS_SUBJECTS[focus] ?? focus)];
  const doers = [doerOf(decision, focuses), ...KIND_DOERS[kind]];
  const combine = (about: readonly string[]) =>
    doers.flatMap((doer) =>
      [...new Set(about)]
        // No test_tester or plan_planner.
        .filter((subject) => !`_${subject}`.includes(`_${doer.slice(0, SHARED_STEM)}`))
        .map((subject) => `${subject}_${doer}`)
        .filter((name) => name.length <= LONGEST_NAME)
        .slice(0, 2),
    );
  const names = [...combine(subjects), ...combine(['code'])];
  const [jobName, jobWork] = job ? JOB_WORDS[job] : [];
  // A planner or a debugger is better named after what it plans or debugs.
  const followsSubject =
    specific.length > 0 && ['diagnose', 'plan', 'verify', 'runTests', 'research'].includes(job ?? '');
  if (jobName) names.splice(followsSubject ? 1 : 0, 0, jobName);
  return {
    names: [...new Set(names)].slice(0, MOST_NAMES),
    work: jobWork ?? `${subjects[0] ?? 'code'} ${KIND_WORK[kind]}`.replace('_', ' '),
    isGeneral: ![...phrases.flat(), ...folders].some((word) => isSpecific(word) && word.base !== 'pr'),
  };
}
