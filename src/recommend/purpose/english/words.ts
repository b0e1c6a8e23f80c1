import { plainWord, type Word } from '../clause.ts';
import { DETERMINERS, PRONOUNS, SPELLINGS } from '../vocabulary/english-grammar.ts';
import { KNOWN, lookUp, PHRASE_OPENERS } from './lexicon.ts';
import { mendTypo } from './typos.ts';

/** A word, which may be a file name; or a mark, where a hyphen or a full stop counts only next to a space. */
const TOKEN = /n\+1|q&a|[a-z0-9\u00df-\u024f]+(?:\.[a-z]{1,4}\b)?|[,;:!?()&+/\n]|\.(?![a-z0-9])|-(?= )/g;
const LONGEST_PHRASE = 4;
/** Typos belong to typed text. Past this many words it was pasted, and mending would only cost time. */
const TYPED_WORDS = 30;

/** The longest phrase that opens at `start`. Articles and pronouns may interrupt it: "keep an eye", "look it over". */
function phraseAt(words: readonly Word[], start: number, first: Word): { phrase: Word; end: number } | undefined {
  let found: { phrase: Word; end: number } | undefined;
  let sofar = PHRASE_OPENERS.has(first.text) ? first.text : first.base;
  for (const [offset, word] of words.slice(start + 1, start + 1 + LONGEST_PHRASE).entries()) {
    if (DETERMINERS.has(word.text) || PRONOUNS.has(word.text)) continue;
    const base = [`${sofar}_${word.text}`, `${sofar}_${word.base}`].find((phrase) => KNOWN.has(phrase));
    const form = first.form === 'base' ? word.form : first.form;
    if (base) found = { phrase: { text: base, base, form }, end: start + 1 + offset };
    sofar += `_${word.text}`;
  }
  return found;
}

/** Splits normalised text into words, phrases and marks. */
export function englishWords(text: string): Word[] {
  const tokens = text.replaceAll("'", '').replaceAll('w/o', 'without').replaceAll('\n', ';').match(TOKEN) ?? [];
  const singles = tokens.map(
    (token, at) => lookUp(token) ?? (at < TYPED_WORDS ? mendTypo(token) : undefined) ?? plainWord(token),
  );
  const words: Word[] = [];
  for (let at = 0; at < singles.length; at++) {
    const single = singles[at] as Word;
    const match = PHRASE_OPENERS.has(single.base) ? phraseAt(singles, at, single) : undefined;
    const word = match?.phrase ?? single;
    const spelling = SPELLINGS.get(word.base);
    words.push(spelling ? { text: spelling, base: spelling, form: word.form } : word);
    at = match?.end ?? at;
  }
  return words;
}
