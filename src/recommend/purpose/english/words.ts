import { distance } from 'fastest-levenshtein';
import { plainWord, type Word, wordSet } from '../clause.ts';
import { VERBS } from '../vocabulary/english-actions.ts';
import { DETERMINERS, PRONOUNS, SPELLINGS } from '../vocabulary/english-grammar.ts';
import { americanize, KNOWN, lookUp, PHRASE_PARTS, stems, TELLING } from './lexicon.ts';

/** Real words that are a slip away from a word of the vocabulary, and must not be mended into it. */
const LOOKALIKES = wordSet(`
  adapter altar apple arise assembly bet boast boot boring cart cash cat category char chat chick city coach compete
  comprise concert core county covert crap crate cup cute date decade deliver difficulty director distribute dose
  dove drip endure entry evolution exit facet fall fell fellow field fine flake flew fond foster free fund fuzzy gave
  grip hand haunt heel hint host identifier inert insect integrity inventor later lean lost lunch male mere mind
  model modifier mountain movie outrage pare path peak peel peer pill pitch plain plane poll pose press prism prone
  pros pulse pure purse rare raster reactor recipe registry rest retry reward rice rise road rusty save scare scheme
  scrap sell serve sever shoe shop shore silver sing skin slam soft sole sport star state stay steer stick stock
  stripe stud suck tack tale talk tall tape thank theater thin three throughout tide till tired toll tone trail treat
  trick truck tube unite unity unlock validity visa warm warp whose witch wonder worn resolver reactive redux react
  nest next rail scala swagger slack stage trigger prompt mode mocha chai remix vite tenant plugin login begin admin
  origin car cli ide jar mac pod sap tab tag tap war win bud sit fit cell chip delivery ease fish held knew left quit
  quite room slip subset week young cheat dice grid mate paint rent routine overseas danger`);

const KEY_ROWS = 'qwertyuiop asdfghjkl zxcvbnm';
const VOWELS = 'aeiouy';
/** Shorter words are one edit away from too many others. */
const SHORTEST = 4;

const areNeighbours = (one: string, other: string): boolean =>
  KEY_ROWS.includes(one + other) || KEY_ROWS.includes(other + one);

/** One edit that fingers make: a letter dropped, a key hit twice, or the key next to it. */
function isSlip(typed: string, meant: string): boolean {
  if (typed.length < meant.length) return true;
  const at = [...typed].findIndex((letter, place) => letter !== meant[place]);
  const stray = typed.charAt(at);
  if (typed.length === meant.length) {
    return areNeighbours(stray, meant.charAt(at)) || (VOWELS.includes(stray) && VOWELS.includes(meant.charAt(at)));
  }
  const beside = [...(typed.charAt(at - 1) + typed.charAt(at + 1))];
  return VOWELS.includes(stray) || beside.some((key) => key === stray || areNeighbours(key, stray));
}

/** Undoes two swapped letters, which Levenshtein distance counts as two edits, or a doubled one, in any listed word. */
function unfumbled(text: string): Word | undefined {
  for (let at = 1; at < text.length; at++) {
    const [one, other] = [text.charAt(at - 1), text.charAt(at)];
    const word = lookUp(text.slice(0, at - 1) + (one === other ? one : other + one) + text.slice(at + 1));
    if (word && word.base.length > 2) return word;
  }
  return undefined;
}

/** "Reviewr" and "fixin". */
function withWholeEnding(text: string): Word | undefined {
  const whole = text.endsWith('r') ? `${text.slice(0, -1)}er` : text.replace(/(?:in|ng|ig)$/, 'ing');
  return text.length > SHORTEST ? lookUp(whole) : undefined;
}

/** The listed word that an unlisted one is a typo for. */
export function mendTypo(text: string, opensPurpose: boolean): Word | undefined {
  if (text.length < 3 || text.length > 20) return undefined;
  const readings = [plainWord(text), ...stems(text)];
  if (readings.some(({ base }) => LOOKALIKES.has(base) || KNOWN.has(base))) return undefined;
  const mended = unfumbled(text) ?? withWholeEnding(text);
  if (mended) return mended;
  // People seldom get the first letter wrong.
  const candidates = TELLING.filter((word) => word[0] === text[0] && word.length >= SHORTEST);
  // Three letters are mostly an acronym, but a purpose mostly opens with a verb: "mke it faster".
  if (text.length < SHORTEST) {
    const verb = opensPurpose && candidates.find((word) => VERBS.has(word) && distance(text, word) === 1);
    return verb ? plainWord(verb) : undefined;
  }
  for (const { base, form } of readings) {
    if (form === 'ed' || (form !== 'base' && base.length <= SHORTEST)) continue;
    const typed = americanize(base);
    const meant = candidates.find((word) => distance(typed, word) === 1 && isSlip(typed, word));
    if (meant) return { text: meant, base: meant, form };
  }
  return undefined;
}

/** A word, which may be a file name; or a mark, where a hyphen or a full stop counts only next to a space. */
const TOKEN = /n\+1|q&a|[a-z0-9\u00df-\u024f]+(?:\.[a-z]{1,4}\b)?|[,;:!?()&+/]|\.(?![a-z0-9])|-(?= )/g;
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
export function englishWords(text: string, mayHaveTypos = true): Word[] {
  const plain = text
    .replaceAll("'", '')
    .replaceAll('ci/cd', 'ci')
    .replaceAll('w/o', 'without')
    .replaceAll('tl;dr', 'tldr')
    .replace(TWO_WAY_VERDICT, 'verdict')
    .replace(/\b(de|un|in(?=-scope))-/g, '$1')
    .replace(/,? (?:except|excluding|other than|apart from)\b/g, ' except');
  const tokens = plain.match(TOKEN) ?? [];
  const singles = tokens.map((token, at) =>
    respell(
      lookUp(token) ??
        (mayHaveTypos && at < TYPED_WORDS ? mendTypo(token, at === 0 && tokens.length > 1) : undefined) ??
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
