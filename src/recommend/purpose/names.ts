import type { Focus, Kind } from '../kinds.ts';
import { byMeaning, changesFiles, mentions, type PlacedClause, type Word, wordSet } from './clause.ts';
import { KNOWN } from './english/lexicon.ts';
import type { Decision } from './kind.ts';
import { CHECK_NAME, CHECK_TOOL } from './sentences.ts';
import { angleOf, JOBS, type Job } from './topics.ts';
import { ALSO_NOUNS, DOERS, TOOLS, VERBS } from './vocabulary/english-actions.ts';
import { DETERMINERS, FUNCTION_WORDS } from './vocabulary/english-grammar.ts';
import * as naming from './vocabulary/naming.ts';
import { ARTEFACTS, END_STATES, FLAWS, OUTCOMES, REPLIES, SOUNDNESS, VERDICTS } from './vocabulary/objects.ts';
import { FAILURES, FOCUS_HINTS, FOCUS_WORDS } from './vocabulary/topics.ts';
import { FORM } from './wording.ts';

const LONGEST_PHRASE = 3;
const ADJECTIVE = /...(?:ly|ful|ous|less|[ai]ble|[^e]ed|ient|ical|ernal|(?:ll|g|pl|st|w)est)$/;
const NO_SUBJECTS = [naming.EMPTY_WORDS, SOUNDNESS, OUTCOMES, END_STATES, ...FUNCTION_WORDS];

function isNoun({ text, base, form }: Word): boolean {
  if (!/^[a-z][a-z0-9_.]+$/.test(text) || (ADJECTIVE.test(text) && !KNOWN.has(text)) || form === 'ed') return false;
  if (NO_SUBJECTS.some((list) => list.has(base) || list.has(text))) return false;
  if (form === 'doer') return TOOLS.has(text);
  if (form === 's' && ARTEFACTS.has(base)) return true;
  if (VERBS.has(base)) return form === 'base' || form === 's' ? ALSO_NOUNS.has(base) : naming.SUBJECTS.has(text);
  return !DOERS.has(base) && (text.length > 2 || KNOWN.has(text));
}

const isSpecific = (word: Word): boolean =>
  isNoun(word) && ![naming.VAGUE_SUBJECTS, REPLIES, VERDICTS].some((list) => list.has(word.base));

function singular({ text, base, form }: Word): string {
  const noun = form === 's' ? base : text.replace(/\..*/, '');
  if (naming.PLURAL_SUBJECTS.has(noun) || KNOWN.has(noun)) return noun;
  return noun.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|[cs]h)es$|(?<=..[^sui])s$/, '');
}

/** A vague noun still ends a compound: "background jobs", "type errors". */
const endsCompound = (word: Word): boolean =>
  isNoun(word) || (word.form === 's' && naming.EMPTY_WORDS.has(word.base) && !VERBS.has(word.base));

const MODIFIER = /...(?:ary|ive|ic|al|ing|ete|ant|ent)$/;
const BEFORE_VERB = wordSet('who we i you it they must should can');

/** Its neighbours show a word to be a server that the role uses, a verb or a modifier: "consumer-facing API". */
function isNoSubject({ text, base }: Word, before?: Word, after?: Word): boolean {
  if (before?.text === 'mcp' || after?.text === 'mcp' || before?.text === 'never') return true;
  if (KNOWN.has(base) && !VERBS.has(base)) return false;
  const isVerb = (BEFORE_VERB.has(before?.text ?? '') && !after?.opensItem) || DETERMINERS.has(after?.text ?? '');
  const goesOn = after !== undefined && !after.opensItem;
  return isVerb || (goesOn && ((MODIFIER.test(text) && isNoun(after)) || /..(?:[^e]ed|facing)$/.test(after.text)));
}

/** The first run of accepted words: `unit test` in "write missing unit tests for the parser". */
function firstRun(phrases: readonly (readonly Word[])[], accepts: (word: Word) => boolean): Word[] {
  const opens = (word: Word, at: number, words: readonly Word[]) =>
    accepts(word) && !isNoSubject(word, words[at - 1], words[at + 1]);
  const words = phrases.find((phrase) => phrase.some(opens)) ?? [];
  const start = words.findIndex(opens);
  const run = words.slice(start, start + LONGEST_PHRASE);
  // A plural ends a compound.
  const end = run.findIndex(
    (word, at) => at > 0 && (!endsCompound(word) || word.opensItem || run[at - 1]?.form === 's'),
  );
  return end < 0 ? run : run.slice(0, end);
}

/** A lone noun keeps the fault that is said of it: "flaky tests", "slow queries". */
function faultBefore([noun, more]: readonly Word[], phrases: readonly Word[][]): Word[] {
  const words = phrases.find((phrase) => noun && phrase.includes(noun)) ?? [];
  const before = noun && !more && !noun.opensItem ? words[words.indexOf(noun) - 1] : undefined;
  if (!before || !naming.EMPTY_WORDS.has(before.text)) return [];
  const focus = FOCUS_WORDS.get(before.text);
  return FAILURES.has(before.text) || focus === 'performance' || focus === 'refactoring' ? [before] : [];
}

/** "Make sure that every endpoint has a rate limit" is about what each must have. */
function required(words: Word[]): Word[] {
  const has = words.findIndex(({ text }) => text === 'has' || text === 'have');
  const isOfAll = has > 0 && words.slice(0, has).some(({ text }) => ['every', 'each', 'all'].includes(text));
  return isOfAll && words.slice(has).some(isSpecific) ? words.slice(has + 1) : words;
}

/** What a role is about, as words for its name, best first. */
function subjectsOf(phrases: readonly Word[][], kind: Kind, folders: readonly Word[]): string[] {
  const angle = kind === 'reviewer' ? angleOf(phrases.flat()) : undefined;
  const run = firstRun(kind === 'reviewer' ? phrases.map(required) : phrases, isSpecific);
  // "Auth code" says no more than "auth".
  const compound = run.filter(({ base }) => !naming.FILLERS.has(base)).slice(0, 2);
  const folder = folders.find(
    (word) => isSpecific(word) || (word.form === 's' && word.base !== 'app' && endsCompound(word)),
  );
  // A path comes before what follows it ("review db/migrate for locks"), unless it is only whose thing that is.
  const [phrase = []] = phrases;
  const path = phrase.findIndex(({ text }) => text === 'path');
  const isOwner = phrase[path + 1]?.text === 'of' && !FLAWS.has(run[0]?.base ?? '');
  const opensWithPath = path >= 0 && !isOwner && !phrase.slice(0, path).some(isSpecific);
  // A folder that brings no checklist is only a place, so the name also says what is sought there.
  const isPlace = folder && !FOCUS_WORDS.has(folder.base) && !FOCUS_HINTS.has(folder.text);
  const sought = isPlace && kind === 'reviewer' && phrase[path + 1]?.text === 'for' ? compound.slice(0, 1) : [];
  const subjects = [
    angle,
    opensWithPath && folder && [...new Set([folder, ...sought].map(singular))].join('_'),
    [...new Set([...faultBefore(run, phrases), ...compound].map(singular))].join('_'),
    compound[0] && singular(compound[0]),
    folder && singular(folder),
  ];
  return subjects.filter((subject): subject is string => Boolean(subject));
}

const LONGEST_NAME = 32;
const MOST_NAMES = 5;
const SHARED_STEM = 4;

const PROCEDURE = wordSet('reporter explainer runner releaser');
const CIRCUMSTANCES = wordSet('from using via when whenever so because');
const RELEASERS = byMeaning('deployer:deploy,deployment committer:commit,push merger:merge');

function doerOf({ kind, lead }: Decision, focuses: readonly Focus[]): string {
  if (kind === 'explorer' && focuses[0] === 'diagnosis') return 'diagnoser';
  if (!lead?.action) return naming.KIND_DOERS[kind][0];
  if (['make_sure', 'ensure'].includes(lead.verb?.base ?? '')) return naming.KIND_DOERS[kind][1];
  if (kind !== 'worker') return naming.DOER_NAMES[kind].has(lead.action) ? lead.action : naming.KIND_DOERS[kind][0];
  // "Make the tests pass" and "make it faster" build nothing.
  if (['make', 'get'].includes(lead.verb?.base ?? '') && mentions(lead.words, END_STATES))
    return focuses[0] === 'performance' ? 'optimizer' : 'fixer';
  if (lead.action === 'implementer' && naming.WRITTEN.has(lead.object ?? '')) return 'writer';
  if (lead.object === 'translation') return 'translator';
  if (lead.action === 'releaser') return RELEASERS.get(lead.verb?.base ?? '') ?? lead.action;
  if (lead.action === 'helper' || lead.action === 'handler') return 'maintainer';
  return changesFiles(lead.action) && lead.action !== 'editor' ? lead.action : naming.KIND_DOERS[kind][0];
}

interface Findings {
  focuses: readonly Focus[];
  folders: readonly Word[];
  job: Job | undefined;
  /** Whether the purpose gives a reply form, which is not what the role is about. */
  hasForm: boolean;
  checks: readonly string[];
  purpose: string;
}

/** What a runner runs, from its first command: `lint` in "npm run lint", or the tool. A suite has the job's own name. */
function checkedBy(checks: readonly string[]): string[] {
  const words = checks.join(' ').match(/[a-z][a-z\d]*/g) ?? [];
  if (words.some((word) => word.includes('test'))) return [];
  return words.filter((word) => CHECK_NAME.test(word) || CHECK_TOOL.test(word)).slice(0, 1);
}

/** A word with the capitals that the purpose gives it: FastAPI. */
function asTyped(word: string, purpose: string): string {
  if (naming.ACRONYM.test(word)) return word.toUpperCase();
  if (naming.VAGUE_SUBJECTS.has(word)) return word;
  const typed = purpose.match(/\w*[A-Z]\w*/g) ?? [];
  return typed.find((spelling) => spelling.toLowerCase() === word) ?? word;
}

/** The role's work, in ever fewer letters: "database migration review", "migration review", "migration work". */
function workOf(subject: string, activity: string | undefined, purpose: string): string[] {
  const words = subject.split('_').map((word) => asTyped(word, purpose));
  const [whole, head] = [words.join(' '), words.findLast((word) => !naming.VAGUE_SUBJECTS.has(word)) ?? words[0]];
  return [`${whole} ${activity}`, `${head} ${activity}`, `${head} work`];
}

/** Names for the role, best first, and its work in a word or two. `clauses` are the ones that are asked for. */
export function nameRole(
  clauses: readonly PlacedClause[],
  decision: Decision,
  { focuses, folders, job, hasForm, checks, purpose }: Findings,
): { names: string[]; work: string[]; isGeneral: boolean } {
  const { kind, lead } = decision;
  // How the role reports, checks and commits is not what it is about, and nor is an afterthought.
  const last = lead?.words.some(isNoun) ? lead.sentence : Number.POSITIVE_INFINITY;
  const others = clauses.filter(({ action, sentence }) => sentence <= last && !PROCEDURE.has(action ?? ''));
  // A review names its subject first: "check the licences, and flag any GPL".
  const first =
    kind === 'reviewer' ? others.find(({ action, sentence }) => action && sentence === lead?.sentence) : lead;
  const phrases = (lead && !lead.negated ? [first ?? lead, lead, ...others] : clauses).map(({ words }) => {
    const end = words.findIndex(({ text }) => CIRCUMSTANCES.has(text) || (hasForm && FORM.test(text)));
    return end > 0 && lead?.action !== 'migrator' && words.slice(0, end).some(isNoun) ? words.slice(0, end) : words;
  });
  const specific = [...subjectsOf(phrases, kind, folders), ...(job === 'runTests' ? checkedBy(checks) : [])];
  const vague = firstRun(
    [...phrases, folders],
    (word) => isNoun(word) && (kind === 'worker' || !VERDICTS.has(word.base)),
  )
    .slice(0, 1)
    .map(singular);
  const subjects = [...specific, ...vague, ...focuses.map((focus) => naming.FOCUS_SUBJECTS[focus] ?? focus)];
  const doers = [doerOf(decision, focuses), ...naming.KIND_DOERS[kind]];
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
  // A planner or a debugger is better named after what it plans or debugs.
  const followsSubject = ['diagnose', 'plan', 'verify', 'runTests', 'research'].includes(job ?? '')
    ? specific.length > 0
    : specific[0] === 'changelog';
  if (job) names.splice(followsSubject ? 1 : 0, 0, JOBS[job].name);
  const activity = naming.WORK.get(doers[0] ?? '') ?? naming.WORK.get(kind);
  return {
    names: [...new Set(names)].slice(0, MOST_NAMES),
    work: job ? [JOBS[job].work] : workOf(subjects[0] ?? 'code', activity, purpose),
    isGeneral: ![
      ...clauses.flatMap(({ action, words }) => (PROCEDURE.has(action ?? '') ? [] : words)),
      ...folders,
    ].some(isSpecific),
  };
}
