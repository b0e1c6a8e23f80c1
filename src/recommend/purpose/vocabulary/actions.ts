/**
 * What an action says about the kind of a role.
 *
 * `edit`, `judge`, `diagnose` and `learn` settle it. `tell` only describes the reply, so it yields to them.
 * The others depend on their object: "write tests" edits, "write a summary" does not.
 */
export type Sense =
  | 'edit'
  | 'judge'
  | 'diagnose'
  | 'learn'
  | 'tell'
  | 'produce'
  | 'seek'
  | 'study'
  | 'check'
  | 'run'
  | 'extract'
  | 'organize'
  | 'compare'
  | 'respond'
  | 'handle';

/** The actions that both languages map onto. Each is called after its doer, which ends a suggested name. */
export const SENSES = {
  fixer: 'edit',
  implementer: 'edit',
  developer: 'edit',
  editor: 'edit',
  updater: 'edit',
  refactorer: 'edit',
  cleaner: 'edit',
  migrator: 'edit',
  converter: 'edit',
  optimizer: 'edit',
  improver: 'edit',
  formatter: 'edit',
  renamer: 'edit',
  translator: 'edit',
  documenter: 'edit',
  maintainer: 'edit',
  releaser: 'edit',
  writer: 'produce',
  builder: 'produce',
  generator: 'produce',
  reviewer: 'judge',
  auditor: 'judge',
  verifier: 'judge',
  tester: 'judge',
  critic: 'judge',
  proofreader: 'judge',
  checker: 'check',
  evaluator: 'check',
  runner: 'run',
  diagnoser: 'diagnose',
  explorer: 'learn',
  researcher: 'learn',
  mapper: 'learn',
  tracer: 'learn',
  planner: 'learn',
  designer: 'learn',
  triager: 'learn',
  profiler: 'learn',
  counter: 'learn',
  finder: 'seek',
  scanner: 'seek',
  investigator: 'seek',
  lister: 'seek',
  watcher: 'seek',
  analyzer: 'study',
  reader: 'study',
  summarizer: 'tell',
  explainer: 'tell',
  reporter: 'tell',
  advisor: 'tell',
  extractor: 'extract',
  organizer: 'organize',
  comparer: 'compare',
  handler: 'respond',
  helper: 'handle',
} as const satisfies Record<string, Sense>;

export type Action = keyof typeof SENSES;

/** Whether the action, done to a file, changes it. */
export const changesFiles = (action: Action): boolean => SENSES[action] === 'edit' || SENSES[action] === 'produce';
