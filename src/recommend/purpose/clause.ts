// What both languages are read into, and how its words are compared with a word list.

/**
 * What a verb says about the kind of a role. Some depend on their object: "write tests" changes files, and "write a
 * summary" does not.
 */
export type Sense =
  | 'mend'
  | 'change'
  | 'produce'
  | 'rearrange'
  | 'keep'
  | 'run'
  | 'judge'
  | 'check'
  | 'seek'
  | 'diagnose'
  | 'plan'
  | 'learn'
  | 'tell';

/**
 * A `main` verb says what the role does. A `title` only names work: "dependency updates". A `doubtful` verb may be
 * the role's or somebody else's: "flag scripts that copy data and delete the source".
 */
export type Standing = 'main' | 'title' | 'doubtful';

/** One thing that a purpose says. Japanese is put into English words, as far as the glossary goes. */
export interface Clause {
  /** Missing where the clause only names a topic. */
  sense: Sense | undefined;
  /** As the word lists spell it, or empty. */
  verb: string;
  /** The last noun of the verb's object: `plan` in "write a migration plan for billing". */
  object: string;
  /** In lower case, without a main verb. A path is the word `pathname`. */
  words: string[];
  standing: Standing;
  isBanned: boolean;
}

/** A clause, and the number of its sentence. */
export type PlacedClause = Clause & { sentence: number };

export const mayChangeFiles = (sense: Sense | undefined): boolean =>
  sense === 'mend' || sense === 'change' || sense === 'produce' || sense === 'rearrange';

const stems = new Map<string, string>();

/** What the forms of a word have in common, in British and American spelling. It need not be a word itself. */
export function stemOf(word: string): string {
  const stem =
    stems.get(word) ??
    word
      .replace(/(?<=..)ie[sd]$/, 'y')
      .replace(/(?<=.[^su])s$/, '')
      .replace(/(?<=...)(?:ing|ed)$/, '')
      .replace(/(?<=..)e$/, '')
      .replace(/(?<=..)([a-z])\1$/, '$1')
      .replace(/(?<=...[iy])s$/, 'z');
  stems.set(word, stem);
  return stem;
}

export const stemsOf = (phrase: string): string =>
  phrase.includes(' ') ? phrase.split(' ').map(stemOf).join(' ') : stemOf(phrase);

/** The entries of the list that stand among the words in any form, in the order of the words. */
export function mentioned(words: readonly string[], list: readonly string[]): string[] {
  const text = ` ${words.map(stemsOf).join(' ')} `;
  const placeOf = (entry: string) => text.indexOf(` ${stemsOf(entry)} `);
  return list.filter((entry) => placeOf(entry) >= 0).sort((one, other) => placeOf(one) - placeOf(other));
}

export const mentions = (words: readonly string[], list: readonly string[]): boolean =>
  mentioned(words, list).length > 0;

export const wordsOf = (clauses: readonly Clause[]): string[] => clauses.flatMap(({ verb, words }) => [verb, ...words]);
