import type { Action } from './vocabulary/actions.ts';

export type Form = 'base' | 's' | 'ing' | 'ed' | 'doer';

/** An English word or fixed phrase. Japanese words are translated into these. */
export interface Word {
  /** As typed, with any typo mended. */
  text: string;
  /** The form that the vocabulary lists. */
  base: string;
  form: Form;
}

/** One thing that a purpose says, in a shape that both languages share. */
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
  /** Counted from 0. */
  sentence: number;
}

export const plainWord = (text: string): Word => ({ text, base: text, form: 'base' });

export const mentions = (words: readonly Word[], vocabulary: ReadonlySet<string>): boolean =>
  words.some((word) => vocabulary.has(word.base) || vocabulary.has(word.text));
