import type { Word } from '../clause.ts';
import type { Action } from '../vocabulary/actions.ts';
import {
  DETERMINERS,
  OCCASIONS,
  PREPOSITIONS,
  PRONOUNS,
  QUESTIONS,
  SUBORDINATORS,
} from '../vocabulary/english-grammar.ts';

/** The word that says what a segment asks for. */
export interface Head {
  action: Action;
  /** Its place in the segment; -1 where the action is implied, as in a question. */
  at: number;
  isVerb: boolean;
}

/** No real noun phrase is longer, and the bound keeps parsing linear. */
const LONGEST_NOUN_PHRASE = 12;

export const endsPhrase = ({ text }: Word): boolean =>
  PREPOSITIONS.has(text) || SUBORDINATORS.has(text) || OCCASIONS.has(text);

/** Whether the word before this one is plainly a verb: "fix it", "build the page". */
export const opensObject = (word: Word | undefined): boolean =>
  word !== undefined && (DETERMINERS.has(word.text) || PRONOUNS.has(word.text) || QUESTIONS.has(word.text));

/** The words from `start` up to the next preposition or inner clause. */
export function phraseFrom(words: readonly Word[], start: number): Word[] {
  const phrase = words.slice(start, start + LONGEST_NOUN_PHRASE);
  const end = phrase.findIndex((word, at) => at > 0 && endsPhrase(word));
  return end < 0 ? phrase : phrase.slice(0, end);
}

/** The head noun of the direct object of the verb at `at`. */
export const objectOf = (words: readonly Word[], at: number): string | undefined =>
  phraseFrom(words, at).findLast(({ form }, place) => place > 0 && form !== 'ed')?.base;
