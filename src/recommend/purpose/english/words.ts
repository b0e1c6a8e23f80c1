import { plainWord, type Word } from '../clause.ts';
import { VERBS } from '../vocabulary/english-actions.ts';
import { DETERMINERS, PRONOUNS, SPELLINGS } from '../vocabulary/english-grammar.ts';
import { KNOWN, lookUp, PHRASE_PARTS } from './lexicon.ts';
import { mendTypo } from './typos.ts';

/** A word, which may be a file name; or a mark, where a hyphen or a full stop counts only next to a space. */
const TOKEN = /n\+1|q&a|[a-z0-9\u00df-\u024f]+(?:\.[a-z]{1,4}\b)?|[,;:!?()&+/\n]|\.(?![a-z0-9])|-(?= )/g;
/** Its "or" and "no" neither join nor negate. */
const TWO_WAY_VERDICT =
  /\bgo ?(?:\/|or|-| ) ?no[- ]?go\b|\bpass ?(?:\/|or) ?fail\b|\byes ?(?:\/|or) ?no\b|\bthumbs[- ]up(?: or (?:thumbs )?down)?|^\w+(?: it)? or not\b/g;
const LONGEST_PHRASE = 4;
/** Typos belong to typed text. Past this many words it was pasted, and mending would only cost time. */
const TYPED_WORDS = 30;

function respell(word: Word): Word {
  const spelling = SPELLINGS.get(word.base);
  return spelling ? { text: spelling, base: spelling, form: word.form } : word;
}

/** The longest phrase that `first` opens. Articles and pronouns may interrupt it: "keep an eye", "look it over". */
function longestPhrase(first: Word, following: readonly Word[]): { phrase: Word; length: number } {
  let found = { phrase: first, length: 1 };
  let prefixes = [first.base, first.text];
  following.forEach(({ text, base, form }, offset) => {
    if (DETERMINERS.has(text) || PRONOUNS.has(text)) return;
    const phrase = prefixes
      .flatMap((prefix) => [`${prefix}_${text}`, `${prefix}_${base}`])
      .find((key) => KNOWN.has(key));
    const inflection = first.form === 'base' && !VERBS.has(phrase ?? '') ? form : first.form;
    if (phrase) found = { phrase: { text: phrase, base: phrase, form: inflection }, length: offset + 2 };
    prefixes = prefixes.map((prefix) => `${prefix}_${text}`);
  });
  return found;
}

/** Splits normalised text into words, phrases and marks. */
export function englishWords(text: string): Word[] {
  const plain = text
    .replaceAll("'", '')
    .replaceAll('w/o', 'without')
    .replaceAll('tl;dr', 'tldr')
    .replace(TWO_WAY_VERDICT, 'verdict')
    .replace(/\b(de|un)-/g, '$1')
    .replaceAll('\n', ';');
  const tokens = plain.match(TOKEN) ?? [];
  const singles = tokens.map((token, at) =>
    respell(
      lookUp(token) ??
        (at < TYPED_WORDS ? mendTypo(token, at === 0 && tokens.length > 1) : undefined) ??
        plainWord(token),
    ),
  );
  const words: Word[] = [];
  for (let at = 0; at < singles.length; ) {
    const first = singles[at] as Word;
    const following = PHRASE_PARTS.has(first.base) ? singles.slice(at + 1, at + 1 + LONGEST_PHRASE) : [];
    const { phrase, length } = longestPhrase(first, following);
    words.push(respell(phrase));
    at += length;
  }
  return words;
}
