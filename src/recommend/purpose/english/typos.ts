import { distance } from 'fastest-levenshtein';
import type { Word } from '../clause.ts';
import { LOOKALIKES } from '../vocabulary/lookalikes.ts';
import { KNOWN, lookUp, PHRASE_OPENERS, stems } from './lexicon.ts';

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const SOUND_ALIKES = ['aeiouy', 'scz', 'ck'];
/** From this length on, a word one edit away from a listed one is rarely another word. */
const DISTINCTIVE_LENGTH = 6;
const TWO_SLIPS_LENGTH = 9;

let spelledOut: string | undefined;

/** The listed words with the same first letter, which people seldom get wrong. */
function candidates(initial: string): string[] {
  spelledOut ??= ` ${[...KNOWN, ...PHRASE_OPENERS].join(' ')} `;
  return spelledOut.match(new RegExp(`(?<= )${initial}[a-z]{2,}(?= )`, 'g')) ?? [];
}

function swaps(text: string): string[] {
  return Array.from(text.slice(1), (letter, at) => text.slice(0, at) + letter + text.charAt(at) + text.slice(at + 2));
}

function isLikelySlip(typed: string, meant: string): boolean {
  if (typed.length < meant.length || meant.length >= DISTINCTIVE_LENGTH) return true;
  const at = [...typed].findIndex((letter, place) => letter !== meant[place]);
  const stray = typed.charAt(at);
  const near = (key: string) => KEY_ROWS.some((row) => row.includes(stray + key) || row.includes(key + stray));
  if (typed.length > meant.length) return stray === typed[at - 1] || stray === 'e' || near(typed.charAt(at - 1));
  const key = meant.charAt(at);
  return near(key) || SOUND_ALIKES.some((group) => group.includes(stray) && group.includes(key));
}

function nearest(typed: string, listed: readonly string[], edits: number): string | undefined {
  return listed.find(
    (meant) =>
      Math.abs(meant.length - typed.length) <= edits && distance(typed, meant) <= edits && isLikelySlip(typed, meant),
  );
}

/** The listed word that an unlisted one is a slip of the fingers for. */
export function mendTypo(text: string): Word | undefined {
  if (!/^[a-z]{3,20}$/.test(text)) return undefined;
  const readings: Word[] = [{ text, base: text, form: 'base' }, ...stems(text)];
  if (readings.some(({ base }) => LOOKALIKES.has(base) || KNOWN.has(base))) return undefined;
  for (const swapped of swaps(text)) {
    const word = lookUp(swapped);
    if (word) return word;
  }
  const listed = candidates(text.charAt(0));
  for (const edits of [1, 2]) {
    for (const { base, form } of readings) {
      if (base.length < (edits === 2 ? TWO_SLIPS_LENGTH : form === 'base' ? 4 : 5)) continue;
      const meant = nearest(base, listed, edits);
      if (meant) return { text: meant, base: meant, form };
    }
  }
  return undefined;
}
