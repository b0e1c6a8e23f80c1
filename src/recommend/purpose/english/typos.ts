import { distance } from 'fastest-levenshtein';
import { plainWord, type Word } from '../clause.ts';
import { VERBS } from '../vocabulary/english-actions.ts';
import { LOOKALIKES } from '../vocabulary/lookalikes.ts';
import { americanize, KNOWN, lookUp, stems, TELLING } from './lexicon.ts';

const KEY_ROWS = 'qwertyuiop asdfghjkl zxcvbnm';
const VOWELS = 'aeiouy';
/** Shorter words are one edit away from too many others. */
const SHORTEST = 4;
const TWO_SLIPS_LENGTH = 8;

const areNeighbours = (one: string, other: string): boolean =>
  KEY_ROWS.includes(one + other) || KEY_ROWS.includes(other + one);

/** What is left of a word that is spelled by ear: "acessability" and "accessibility" agree. */
const consonants = (word: string): string => word.replace(/[aeiouy]|(.)(?=\1)/g, '');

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

function isMisspelling(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 2) return false;
  const edits = distance(typed, meant);
  if (edits === 1) return isSlip(typed, meant);
  return edits === 2 && meant.length >= TWO_SLIPS_LENGTH && consonants(typed) === consonants(meant);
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
    const meant = candidates.find((candidate) => isMisspelling(americanize(base), candidate));
    if (meant) return { text: meant, base: meant, form };
  }
  return undefined;
}
