// What both languages are read into, and how its words are compared with a word list.

import type { VERBS } from './words/verbs.ts';

export type Sense = keyof typeof VERBS;

/**
 * A `main` verb says what the role does. A `title` only names work: "dependency updates". A `doubtful` verb may be
 * somebody else's: "flag scripts that copy data and delete the source".
 */
export type Standing = 'main' | 'title' | 'doubtful';

/** One thing that a purpose says. Japanese is put into English words, as far as the glossary goes. */
export interface Clause {
  /** Missing, as the verb is empty, where the clause only names a topic. */
  sense?: Sense;
  verb: string;
  /** The end of the verb's object: "migration plan" in "write a migration plan for billing". */
  object: string[];
  /** In lower case, without a main verb. A path is the word `pathname`. */
  words: string[];
  standing: Standing;
  isBanned: boolean;
}

/** A clause, and the number of its sentence. */
export type PlacedClause = Clause & { sentence: number };

export function topicClause(words: string[], isBanned = false): Clause {
  return { verb: '', object: [], words, standing: 'title', isBanned };
}

export const mayEdit = (sense?: Sense): boolean => sense === 'mend' || sense === 'change' || sense === 'produce';

const stems = new Map<string, string>();

/** What all forms of these words have in common, in British and American spelling. */
export function stemOf(phrase: string): string {
  const stem =
    stems.get(phrase) ??
    phrase
      .replace(/(?<=\w\w)ie[sd]\b/g, 'y')
      .replace(/(?<=\w[^su ])s\b/g, '')
      .replace(/(?<=\w{3})(?:ing|ed)\b/g, '')
      .replace(/(?<=\w\w)e\b/g, '')
      .replace(/(?<=\w\w)([a-z])\1\b/g, '$1')
      .replace(/(?<=\w{3}[iy])s\b/g, 'z');
  stems.set(phrase, stem);
  return stem;
}

const stemmed = (words: string[]): string => ` ${words.map(stemOf).join(' ')} `;

/** The entries of the list that stand among the words in any form, in the order of the words. */
export function mentioned(words: string[], list: string[]): string[] {
  const text = stemmed(words);
  const placeOf = (entry: string) => text.indexOf(` ${stemOf(entry)} `);
  return list.filter((entry) => placeOf(entry) >= 0).sort((one, other) => placeOf(one) - placeOf(other));
}

export function mentions(words: string[], ...lists: string[][]): boolean {
  const text = stemmed(words);
  return lists.some((list) => list.some((entry) => text.includes(` ${stemOf(entry)} `)));
}

export const endsWith = (words: string[], list: string[]): boolean =>
  list.some((entry) => stemmed(words.slice(-3)).endsWith(` ${stemOf(entry)} `));

/** The words up to the first that is one of the `ends`. */
export function wordsBefore(words: string[], ends: string[]): string[] {
  const end = words.findIndex((word) => ends.includes(word));
  return end < 0 ? words : words.slice(0, end);
}

export const wordsOf = (clauses: Clause[]): string[] => clauses.flatMap(({ verb, words }) => [verb, ...words]);
