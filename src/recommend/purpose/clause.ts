// What both languages are read into, and the way that vocabulary is written down.

/**
 * The actions that both languages map onto, by what each says about the kind of a role. An action is called after its
 * doer, which ends a suggested name.
 *
 * `edit`, `judge`, `diagnose` and `learn` settle the kind. `tell` only describes the reply, so it yields to them.
 * The others depend on their object: "write tests" edits, "write a summary" does not.
 */
// biome-ignore format: a table
const ACTIONS = {
  edit: ['fixer', 'implementer', 'developer', 'editor', 'updater', 'refactorer', 'cleaner', 'migrator', 'converter',
    'optimizer', 'improver', 'formatter', 'renamer', 'translator', 'documenter', 'maintainer', 'releaser'],
  produce: ['writer', 'builder', 'generator'],
  judge: ['reviewer', 'auditor', 'verifier', 'tester', 'critic', 'proofreader'],
  learn: ['explorer', 'researcher', 'mapper', 'tracer', 'planner', 'designer', 'triager', 'profiler', 'counter'],
  seek: ['finder', 'scanner', 'investigator', 'lister', 'watcher'],
  tell: ['summarizer', 'explainer', 'reporter', 'advisor'],
  check: ['checker', 'evaluator'], study: ['analyzer', 'reader'], diagnose: ['diagnoser'], run: ['runner'],
  extract: ['extractor'], organize: ['organizer'], compare: ['comparer'], respond: ['handler'], handle: ['helper'],
} as const;

export type Sense = keyof typeof ACTIONS;
export type Action = (typeof ACTIONS)[Sense][number];

export const SENSES = Object.fromEntries(
  Object.entries(ACTIONS).flatMap(([sense, actions]) => actions.map((action) => [action, sense])),
) as Record<Action, Sense>;

/** Whether the action, done to a file, changes it. */
export const changesFiles = (action: Action): boolean => SENSES[action] === 'edit' || SENSES[action] === 'produce';

export type Form = 'base' | 's' | 'ing' | 'ed' | 'doer';

/** An English word or fixed phrase. Japanese words are translated into these. */
export interface Word {
  /** As typed, with any typo mended. */
  text: string;
  /** The form that the vocabulary lists. */
  base: string;
  form: Form;
  /** After a comma, "and" or "or", so that it makes no compound with the word before. */
  opensItem?: boolean;
}

/** One thing that a purpose says. */
export interface Clause {
  /** What the role is to do. Missing where the clause only names a topic. */
  action?: Action;
  /** The word that names the action, where it has an English one. */
  verb?: Word;
  /** The head noun of the action's direct object: `plan` in "write a migration plan for billing". */
  object?: string;
  /** Everything but the verb. */
  words: Word[];
  negated: boolean;
}

/** A clause, the number of its sentence, and whether that begins "You are" or "We are". */
export type PlacedClause = Clause & { sentence: number; isPersona: boolean; isBackground: boolean };

export const plainWord = (text: string): Word => ({ text, base: text, form: 'base' });

export const mentions = (words: readonly Word[], vocabulary: ReadonlySet<string>): boolean =>
  words.some((word) => vocabulary.has(word.base) || vocabulary.has(word.text));

/** Vocabulary is written as plain text: entries are separated by white space, and `_` joins the words of a phrase. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);

export const wordSet = (text: string): ReadonlySet<string> => new Set(wordList(text));

/** Turns `{ label: 'some words' }` into a map from each word to its label. */
export function byWord<Label extends string>(table: Partial<Record<Label, string>>): ReadonlyMap<string, Label> {
  const labels = new Map<string, Label>();
  for (const label in table) for (const word of wordList(table[label] ?? '')) labels.set(word, label);
  return labels;
}

/** Turns `meaning:one,other …` into a map from each word to its meaning. */
export function byMeaning<Meaning extends string>(table: string): ReadonlyMap<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const [meaning = '', ...words] of wordList(table).map((entry) => entry.split(/[:,]/)))
    for (const word of words) meanings.set(word, meaning as Meaning);
  return meanings;
}

/** Puts off building a table until it is first asked for. */
export function lazily<Table>(build: () => Table): () => Table {
  let table: Table | undefined;
  return () => (table ??= build());
}
