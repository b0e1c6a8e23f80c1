import { wordSet } from '../clause.ts';

/** Looking for these is judging. */
export const FLAWS = wordSet(`
  bug issue problem flaw defect mistake regression vulnerability exploit hole weakness risk risky smell antipattern
  anti_pattern violation inconsistency typo gap injection xss csrf ssrf idor leak secret credential race deadlock
  edge_case corner_case missing unsafe insecure wrong bad sloppy incorrect breaking security correctness quality
  compliance readability maintainability accessibility nit pitfall footgun oversight omission mismatch contradiction
  cve off_by_one n+1 untested dangerous misconfiguration drift missed forgot overlooked sketchy fishy suspicious
  shortcut concern blocker silent swallowed weak bloat overengineering duplication bypass over_engineered`);

/** The flaws that are a known trouble to explain when there is just one: "find the bug". */
export const TROUBLES = wordSet('bug issue problem regression leak race deadlock defect');

export const POSSIBILITIES = wordSet('could might potential possible logic');

/** Work that is handed in to be judged. */
export const SUBMISSIONS = wordSet('pr diff patch change changeset submission deliverable work draft staged reasoning');

/** What work is held against. */
export const STANDARDS = wordSet(`
  against follow criteria convention guideline rule standard policy checklist consistency mockup figma baseline`);

/** Asking whether work is one of these asks for a verdict. */
export const SOUNDNESS = wordSet(`
  correct correctly properly pass safe ok okay ready valid accurate consistent good match meet comply conform
  satisfy enough sufficient mergeable acceptable sane legit actually harsh critically`);

/** Dealing with these need not change a file. */
export const CALLS = wordSet('question incident alert inquiry user customer log');

/** Pieces of a program. */
export const ARTEFACTS = wordSet(`
  function method class component test flag import type endpoint css style config variable helper hook handler route
  query schema table button form page ui layout dependency warning string constant script fixture parser call
  comment bundle index field column dialog modal constructor`);

/** Asking after these is finding out. */
export const INQUIRIES = wordSet(`
  why cause root_cause reason origin culprit usage caller definition known web internet online github stackoverflow
  history log stacktrace option alternative library framework vendor feasibility tradeoff trade_off latest upstream
  status impact tracker ticket jira approach existing structure reproduction repro dump slack npm google bug_report
  open_issue official syntax`);

/** Things to write that are a reply and not a file. */
export const REPLIES = wordSet(`
  summary report plan overview list map explanation analysis recommendation suggestion finding answer digest recap
  breakdown outline estimate comparison inventory timeline proposal roadmap strategy idea brief briefing tldr
  rundown context picture understanding hypothesis option advice info information detail stats priority diagram note
  fact evidence insight gist writeup write_up checklist research`);

/** Things to give that are a judgement. */
export const VERDICTS = wordSet(`
  review feedback verdict critique opinion assessment audit score grade rating approval criticism improvement
  once_over yes_or_no thumbs_up go_no_go second_opinion lgtm sign_off`);

/** A reply that speaks of these is a verdict. */
export const OUTCOMES = wordSet('pass verdict opinion feedback approve reject improvement yes_or_no pass_or_fail');

/** Things that are put in order in the mind, not on disk. */
export const KNOWLEDGE = wordSet(`
  task subtask step ticket milestone requirement spec issue problem result point thought plain_english
  plain_language plain_word incident flow`);

/** Running these verifies. */
export const CHECKS = wordSet(`
  test suite lint linter check typecheck type_check ci e2e build benchmark smoke_test pytest jest vitest playwright
  cypress eslint tsc mypy clippy rspec spec scanner scan audit coverage lighthouse axe semgrep qa`);

/** Running or handling these changes files. */
export const CHORES = wordSet(`
  formatter prettier black gofmt rustfmt codemod codegen migration generator autofix fix plan task ticket conflict
  feature refactor upgrade update bump implementation boilerplate change edit todo chore rename comment feedback
  warning refactoring coding css styling dependency frontend backend cleanup error exception edge_case validation`);

/** The state that something is to be brought into or kept in: "get CI green". */
export const END_STATES = wordSet(`
  green pass accurate small working up_to_date updated current fresh sync compile happy clean tidy done fixed merged consistent
  faster running building line down synced aligned ready shipped compiling passing under stop off onto up mergeable`);

/** What is pulled out or put in order by editing. */
export const CODE_PARTS = wordSet('into import helper component hook module method class constant logic folder util');

/** A ban on editing these is a ban on editing. */
export const EVERYTHING = wordSet(
  'anything file repo codebase any a the thing nothing itself yourself at all ever make please of',
);
