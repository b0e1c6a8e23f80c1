import { closest, distance } from 'fastest-levenshtein';

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export function listed(words: readonly string[], conjunction = 'and'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** The first few, and how many more there are. */
export const someOf = (words: readonly string[], most = 6): string =>
  listed(words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words);

/** A sentence to append to a message, or nothing where no known word is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0 || word.length > 100) return '';
  const typed = word.toLowerCase();
  const near = known.find((candidate) => candidate.endsWith(`-${typed}`)) ?? closest(typed, known);
  const isNear = near.endsWith(`-${typed}`) || distance(typed, near) <= Math.max(2, word.length / 3);
  return isNear ? ` Did you mean ${near}?` : '';
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function shorten(text: string, most: number): string {
  const characters = [...text.slice(0, most * 2 + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}

/** Whether two words differ in no more than letter case and punctuation. */
export function sameLetters(a: string, b: string): boolean {
  const letters = (word: string) =>
    word
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^a-z\d]/g, '');
  return letters(a) === letters(b);
}
