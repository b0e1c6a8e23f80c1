// What a role's work is about: its focuses, its job, how deep it goes, and the themes that the text must heed.

import type { Depth, Focus, Kind } from '../kinds.ts';
import { type Clause, mentions, type PlacedClause, SENSES, type Word, wordSet } from './clause.ts';
import type { Decision } from './kind.ts';
import { ANGLES } from './vocabulary/naming.ts';
import { POSSIBILITIES } from './vocabulary/objects.ts';
import {
  ACTION_FOCUSES,
  CAUSES,
  CONTAINERS,
  FAILURES,
  FOCUS_HINTS,
  FOCUS_WORDS,
  HARD,
  MECHANICAL,
  MECHANICAL_ACTIONS,
  PROBING_ACTIONS,
  SYSTEMS,
  VISUAL,
} from './vocabulary/topics.ts';

export type Job = keyof typeof JOBS;
export type Theme = keyof typeof METHODS | keyof typeof WAIVERS;

// A sign is an action or a word, or several joined by `&` that must meet in one clause, where `!` rules one out.

interface JobRow {
  kinds: Kind[];
  /** What shows it, in the clause that settled the kind. */
  signs: string;
  /** Its usual name, and its work in a word or two. */
  name: string;
  work: string;
  needs?: Focus;
  /** The focuses whose checklists would only resemble it. */
  drops?: string;
}

/** The jobs that have a method and a reply form of their own. The first that fits counts. */
// biome-ignore format: a table
export const JOBS = {
  diagnose: { kinds: ['explorer'], name: 'debugger', work: 'debugging', drops: 'tests', signs: 'diagnoser' },
  plan: { kinds: ['explorer'], name: 'planner', work: 'planning',
    signs: 'planner&!decide&!estimate&!brainstorm designer writer&plan builder&plan reporter&plan summarizer&plan&implementation into&task into&step' },
  research: { kinds: ['explorer'], name: 'docs_researcher', work: 'docs research', needs: 'docs',
    signs: 'docs&!summarizer&!lister&!where official google web&finder researcher&library comparer&library researcher&api research&!code&!codebase&!repo&!mcp' },
  releaseNotes: { kinds: ['worker', 'explorer'], name: 'release_notes', work: 'a changelog', drops: 'docs',
    signs: 'release_note changelog&!dependency&!library&!researcher' },
  report: { kinds: ['worker'], name: 'report_writer', work: 'a written report', drops: 'docs',
    signs: 'writer&report&to&path finding&path summary&path plan&to&path' },
  writeTests: { kinds: ['worker'], name: 'test_writer', work: 'test writing', needs: 'tests', drops: 'diagnosis',
    signs: 'diagnoser writer&test implementer&test&!implement builder&test&!make generator&test writer&specs coverage' },
  writeDocs: { kinds: ['worker'], name: 'docs_writer', work: 'docs writing', needs: 'docs',
    signs: 'documenter&!docstring&!comment&!annotate docs&!translator&!typo&!from&!implement&!build readme&!translator&!typo tutorial' },
  browse: { kinds: ['reviewer'], name: 'browser_qa', work: 'browser testing', drops: 'tests ui',
    signs: 'browser&!reviewer&!never&!not playwright&mcp click_through' },
  runTests: { kinds: ['reviewer'], name: 'test_runner', work: 'running checks', drops: 'tests ui',
    signs: 'runner&!audit&!scan&!scanner&!benchmark' },
  secure: { kinds: ['reviewer'], name: 'security_reviewer', work: 'security review', needs: 'security', drops: 'ui docs',
    signs: 'pentest pen_test penetration_test threat_model red_team' },
  verify: { kinds: ['reviewer'], name: 'verifier', work: 'verifying', drops: 'tests',
    signs: 'verifier&!make_sure&!ensure&!lint&!fact_check&!never acceptance checker&spec checker&requirement criteria' },
} satisfies Record<string, JobRow>;

/** Each brings a line of method, so it counts only where the purpose says what the role is for. */
const METHODS = {
  locate: 'lister where usage caller grep locate origin unused dead_code',
  explain: 'tracer mapper how flow understand onboard',
  summarise: 'summarizer summary',
  history: 'history&git history&commit history&!browser&!of blame bisect',
  compare: 'comparer&!path alternative tradeoff trade_off',
  review: 'reviewer&!flag&!spot&!point_out critic',
  change: 'change diff pr patch commit finished',
  mend: 'fixer&bug fixer&fail fixer&failure fixer&crash fixer&flaky fixer&broken diagnoser cause root_cause',
  mendTests: 'fixer pass green',
  addTests: 'writer implementer generator coverage',
  build: 'implement feature&!cleaner endpoint&implementer builder&component builder&page scaffold',
  translate: 'translator translation i18n l10n',
  words: 'translator translation typo spelling',
  upgrade: 'dependency&up_to_date updater&dependency updater&package updater&library upgrade bump&!version',
  design: 'design&docs design&document rfc adr proposal plan',
  compatibility: 'breaking backward backwards compatibility compatible semver',
  concurrency: 'concurrency concurrent race deadlock thread_safety thread_safe',
  security: 'security vulnerability owasp',
  input: 'injection xss csrf ssrf sanitize',
  access: 'auth permission access_control idor',
  secrets: 'secret credential pii privacy',
  supply: 'dependency library supply_chain',
  size: 'bundle_size size image',
  queries: 'query index transaction n+1 database sql',
  migrations: 'migration schema&change backfill data_loss',
  accessibility: 'accessibility',
  pipeline: 'ci cicd pipeline workflow github_action jenkins',
};

/** Each takes out a line of ours that would contradict the purpose, so it counts wherever it stands. */
const WAIVERS = {
  fix: 'fixer fix',
  changeCode: 'fixer refactorer implement',
  style: 'lint linter formatter prettier convention naming code&style style&guide',
  tests: 'test coverage',
  run: 'runner&test&!e2e&!integration&!slow runner&them runner&suite&!full&!whole runner&command runner&check runner&anything runner&lint runner&build runner&code',
  commit: 'commit push rebase squash merge&releaser pr&open pr&writer pr&builder pr&raise pr&submit pr&reporter',
  deploy: 'deploy deployment publish ship release&releaser terraform&apply provision',
  dependencies: 'dependency package library install upgrade bump',
  decide: 'designer design architect architecture decide choose',
  delegate: 'delegate spawn subagent orchestrate orchestrator coordinate',
  persist: 'until',
  live: 'integration e2e staging production real live',
  external: 'mcp web online ticket',
};

const termsOf = ({ action, verb, words }: Clause): ReadonlySet<string | undefined> =>
  new Set([action, verb?.base, ...words.flatMap(({ text, base }) => [text, base])]);

function holds(terms: ReadonlySet<string | undefined>, signs: string): boolean {
  const isMet = (term: string) => (term.startsWith('!') ? !terms.has(term.slice(1)) : terms.has(term));
  return signs.split(' ').some((sign) => sign.split('&').every(isMet));
}

const shows = (clause: Clause, signs: string): boolean => holds(termsOf(clause), signs);

function themesIn(table: Partial<Record<Theme, string>>, clauses: readonly Clause[]): Theme[] {
  const said = clauses.map(termsOf);
  return (Object.keys(table) as Theme[]).filter((theme) => said.some((terms) => holds(terms, table[theme] ?? '')));
}

export const findThemes = (clauses: readonly Clause[], core: readonly Clause[] = []): Theme[] => [
  ...themesIn(METHODS, core),
  ...themesIn(WAIVERS, clauses),
];

/** What follows one of these is a means or a yardstick, and not the work: "audit the code against the docs". */
const MEANS = wordSet('against using via according');

const SHORT_TITLE = 4;

/**
 * The clauses that say what the role is for: its title and the actions of its main sentence, without the means.
 * "Then run the tests" is how it finishes, and later sentences mention topics in passing.
 */
export function coreOf(asked: readonly PlacedClause[], { lead }: Decision): PlacedClause[] {
  const work = asked.filter(
    (clause) => clause === lead || !(shows(clause, 'runner suite pass') || (lead && !clause.action)),
  );
  const opening = work.filter(({ sentence }) => sentence <= (lead?.sentence ?? 0));
  // A bare title leaves it to the rest: "Reviewer. Look for slow queries."
  const isBare = opening.every(({ words, verb }) => words.length <= (verb?.form === 'doer' ? SHORT_TITLE : 0));
  return (isBare ? asked.filter((clause) => work.includes(clause) || !clause.action) : opening).map((clause) => {
    const end = clause.words.findIndex(({ text }) => MEANS.has(text));
    return end > 0 ? { ...clause, words: clause.words.slice(0, end) } : clause;
  });
}

/** The angle of a review. One that lists bugs or correctness first has none. */
export function angleOf(words: readonly Word[]): string | undefined {
  const angle = words.map(({ base }) => ANGLES.get(base)).find(Boolean);
  return angle === 'general' ? undefined : angle;
}

export function findJob(
  { kind, lead }: Decision,
  focuses: readonly Focus[],
  folders: readonly Word[],
): Job | undefined {
  if (kind === 'explorer' && focuses.includes('diagnosis')) return 'diagnose';
  if (!lead) return undefined;
  if (kind === 'reviewer' && (angleOf(lead.words) ?? lead.verb?.base) === 'security') return 'secure';
  // "Update CHANGELOG.md" says its job in a path.
  const clause = lead.words[0]?.text === 'path' ? { ...lead, words: [...lead.words, ...folders] } : lead;
  const fits = ({ kinds, signs }: JobRow) => kinds.includes(kind) && shows(clause, signs);
  return (Object.keys(JOBS) as Job[]).find((job) => fits(JOBS[job]));
}

const MOST_FOCUSES = 2;

const allWords = (clauses: readonly Clause[]): Word[] =>
  clauses.flatMap(({ verb, words }) => (verb ? [verb, ...words] : words));

/** Whether the role is to explain a failure. `clauses` are the ones that are asked for. */
function isDiagnosis(clauses: readonly Clause[], { kind, lead }: Decision): boolean {
  if (clauses.some(({ action }) => action === 'diagnoser')) return true;
  // What "could cause" a failure has not done so yet.
  const words = allWords(clauses).filter(
    ({ base }, at, all) => base !== 'cause' || !POSSIBILITIES.has(all[at - 1]?.text ?? ''),
  );
  // "Why" alone may ask about a design.
  if (mentions(words, CAUSES))
    return mentions(words, FAILURES) || words.some(({ base }) => base !== 'why' && CAUSES.has(base));
  return kind === 'explorer' && PROBING_ACTIONS.has(lead?.action ?? '') && mentions(lead?.words ?? [], FAILURES);
}

/** The other checklists are about making or judging a thing, which an explorer does not do. */
const EXPLORED = wordSet('diagnosis docs performance');

const BUILDS = wordSet('implementer builder');
const QUALITIES = wordSet('security performance');

/** The one topic of a phrase: "sql injection" is not about databases. */
function topicOf(words: readonly Word[]): Focus | undefined {
  const topics = words.flatMap(({ base }) => FOCUS_WORDS.get(base) ?? []);
  return topics.includes('security') ? 'security' : topics[0];
}

/** A clause's words, cut where a list goes on: "speed and security". */
function itemsOf(words: readonly Word[]): Word[][] {
  const items: Word[][] = [[]];
  for (const word of words) {
    if (word.opensItem) items.push([]);
    items.at(-1)?.push(word);
  }
  return items;
}

/** `clauses` are the core, and `folders` the words of the paths that it names. */
export function findFocuses(clauses: readonly Clause[], decision: Decision, folders: readonly Word[]): Focus[] {
  const { kind, lead } = decision;
  // These have a topic only as their material.
  if (lead && shows(lead, 'translator translation fixer&typo fixer&spelling typo&ui writer&benchmark')) return [];
  const named = clauses.flatMap(({ action, verb, words }) => {
    const [first = [], ...others] = itemsOf(verb ? [verb, ...words] : words);
    // Splitting a feature into tasks is no refactoring.
    const ofAction = action && (SENSES[action] !== 'edit' || kind === 'worker') ? ACTION_FOCUSES[action] : undefined;
    // A "performance dashboard" is built like any other.
    const isModifier = (word: Word, at: number) =>
      BUILDS.has(action ?? '') && QUALITIES.has(word.base) && at < first.length - 1;
    return [ofAction ?? topicOf(first.filter((word, at) => !isModifier(word, at))), ...others.map(topicOf)];
  });
  const hinted = [...allWords(clauses), ...folders].map(({ text }) => FOCUS_HINTS.get(text));
  // The checklist for logs is for reading them, not for the code that writes them.
  const readsLogs = kind === 'explorer' && !(lead && shows(lead, 'where origin'));
  const fits = (focus: Focus | undefined): focus is Focus =>
    focus !== undefined &&
    (focus === 'logs' ? readsLogs : kind !== 'explorer' || EXPLORED.has(focus)) &&
    !(focus === 'docs' && kind === 'reviewer' && lead && shows(lead, 'design&docs'));
  const found = [isDiagnosis(clauses, decision) ? ('diagnosis' as const) : undefined, ...named].filter(fits);
  const fallback = [...hinted, topicOf(folders)].filter(fits).filter((focus) => focus !== 'logs');
  return found.length > 0 ? [...new Set(found)] : fallback.slice(0, 1);
}

/** A job brings the checklist that its method needs, and none comes that would only resemble it or that is `banned`. */
export function focusesOfJob(job: Job | undefined, found: Focus[], banned: readonly Clause[]): Focus[] {
  const leftOut = banned.flatMap(({ action, words }) => (action ? [] : words)).map(({ base }) => FOCUS_WORDS.get(base));
  const wanted = found.filter((focus) => !leftOut.includes(focus));
  const { needs, drops }: Partial<JobRow> = job ? JOBS[job] : {};
  return [...new Set(needs ? [needs, ...wanted] : wanted)]
    .filter((focus) => !drops?.includes(focus))
    .slice(0, MOST_FOCUSES);
}

export function findDepth(clauses: readonly Clause[], decision: Decision, job: Job | undefined): Depth {
  const { kind, lead } = decision;
  const words = allWords(clauses);
  const diagnoses = isDiagnosis(clauses, decision);
  if (job === 'plan' || mentions(words, HARD) || (diagnoses && mentions(words, SYSTEMS))) return 'hard';
  if (job === 'browse' || (mentions(words, VISUAL) && !mentions(words, CONTAINERS))) return 'visual';
  if (!lead?.action || diagnoses) return 'normal';
  // Listing problems takes judgement, although listing does not.
  if (kind === 'reviewer' && MECHANICAL_ACTIONS.has(lead.action)) return 'normal';
  if (job === 'runTests' || mentions(allWords([lead]), MECHANICAL)) return 'mechanical';
  // Extracting a component is a refactoring, not a copy job.
  return MECHANICAL_ACTIONS.has(lead.action) && !(lead.action === 'extractor' && kind === 'worker')
    ? 'mechanical'
    : 'normal';
}
