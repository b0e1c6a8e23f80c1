import type { Focus, Kind } from '../../kinds.ts';
import { byMeaning, byWord, wordSet } from '../clause.ts';

/** Words that would say nothing in a name. */
export const EMPTY_WORDS = wordSet(`
  path stay local number directory tool mcp gpt parent default act command src lib sub someone somebody something thing task job use used proactively purpose be been being am was were have had
  there here theres one two few many much more most other else own same such very too again still yet well way
  lot bit kind part place new old small big large long short cheap tiny huge little simple easy hard bad better
  best strict brutal thorough careful senior junior main whole entire full current recent latest
  existing relevant related specific given common general minor major final possible potential likely real actual
  proper right wrong missing slow fast faster broken flaky stale outdated unused known clear concise happy green red
  risky last nightly daily weekly open tricky subtle complex issue problem flow logic system module
  service file folder function area detail result output work project app application cause root_cause reason fail
  failure happen come mean exist live got hole condition suite case line time side top end done made
  sure weird ugly messy away together up_to_date third party yesterday today tomorrow incoming boring giant found eye
  usage omission cryptic unfamiliar obvious everywhere anywhere ago hardcoded deprecated breaking
  picky none smaller bigger larger shorter clearer simpler nicer similar independent complete
  half involve shared uncovered info information practice value quickly carefully flaw step_by_step`);

/** Subjects that are used only where there is no better one. */
export const VAGUE_SUBJECTS = wordSet(`
  code codebase repo commit pr step criteria acceptance change diff source feature error bug implementation legacy mistake question comment quality
  best_practice integration`);

/** Words that add nothing to a compound. */
export const FILLERS = wordSet(
  'code codebase change file module folder implementation integration bug fail work problem thing',
);

/** The angle that a review is named after, wherever it stands in the purpose. */
export const ANGLES = byWord({
  general: 'correctness regression bug',
  security: 'security vulnerability injection xss csrf owasp exploit',
  performance: 'performance bottleneck latency n+1',
  accessibility: 'accessibility wcag aria screen_reader',
  concurrency: 'concurrency race deadlock thread_safety',
  architecture: 'architecture architectural',
  pii: 'pii',
});

/** Subjects that keep a final s. */
export const PLURAL_SUBJECTS = wordSet(
  'docs kubernetes postgres rails aws devops analytics metrics jenkins ios js ts news windows',
);

/** The focuses that go by another word in a name. */
export const FOCUS_SUBJECTS: Partial<Record<Focus, string>> = {
  tests: 'test',
  diagnosis: 'error',
  logs: 'log',
  refactoring: 'code',
  infrastructure: 'infra',
};

/** What the work of a doer, or else of a kind, is called. */
export const WORK = byMeaning('research:explorer work:worker review:reviewer fixing:fixer triage:triager');

export const ACRONYM = /\b(?:ui|ux|api|ci|pii|pr|css|sql)\b/;

/** The ends of names that fit any role of a kind. */
export const KIND_DOERS: Record<Kind, readonly [string, string]> = {
  explorer: ['explorer', 'researcher'],
  worker: ['worker', 'developer'],
  reviewer: ['reviewer', 'checker'],
};

/** Common subjects that belong to no focus, listed so that their typos are mended before they reach a name. */
export const SUBJECTS = wordSet(`
  dependency_injection schema table page form screen pipeline workflow auth library guide memory data component container web logger payment billing checkout invoice login session user account order notification email endpoint api backend server
  client typescript javascript python rust golang java kotlin swift version type message unit monorepo
  requirement specification interface variable warning naming logging caching routing styling convention
  onboarding rate_limit error_handling error_message`);

/** The actions that a role that does not edit is named after. Any other would mislead, as `summary_writer` does. */
export const DOER_NAMES: Record<Exclude<Kind, 'worker'>, ReadonlySet<string>> = {
  explorer: wordSet(`
    diagnoser researcher mapper tracer planner designer triager profiler counter finder scanner investigator lister
    watcher analyzer reader summarizer explainer advisor extractor`),
  reviewer: wordSet('auditor verifier tester critic proofreader checker evaluator runner scanner'),
};

/** Whoever adds these is a writer. */
export const WRITTEN = wordSet('test docs docstring comment jsdoc readme changelog');
