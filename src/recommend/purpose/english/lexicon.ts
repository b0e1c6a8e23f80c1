import { type Form, plainWord, type Word } from '../clause.ts';
import { DEEDS, DOERS, VERBS } from '../vocabulary/english-actions.ts';
import { FUNCTION_WORDS, SPELLINGS } from '../vocabulary/english-grammar.ts';
import { EMPTY_WORDS, SUBJECTS, VAGUE_SUBJECTS } from '../vocabulary/naming.ts';
import * as objects from '../vocabulary/objects.ts';
import { FAILURES, FOCUS_WORDS, HARD, MECHANICAL, SYSTEMS, VISUAL } from '../vocabulary/topics.ts';

const keysOf = (lists: readonly (ReadonlySet<string> | ReadonlyMap<string, string>)[]): string[] =>
  ([] as string[]).concat(...lists.map((list) => [...list.keys()]));

/** The words that are worth mending a typo for. Actions come first, as they matter most. */
export const TELLING: readonly string[] = [
  ...keysOf([VERBS, DEEDS, FOCUS_WORDS, FAILURES, HARD, VISUAL]),
  ...keysOf([objects.FLAWS, objects.REPLIES, SUBJECTS, VAGUE_SUBJECTS]),
];

/** Every listed word and phrase. */
export const KNOWN: ReadonlySet<string> = new Set(
  TELLING.concat(
    keysOf([DOERS, MECHANICAL, SYSTEMS, EMPTY_WORDS, ...Object.values(objects), ...FUNCTION_WORDS, SPELLINGS]),
  ),
);

/** The words that phrases are made of. */
export const PHRASE_PARTS: ReadonlySet<string> = new Set(
  [...KNOWN]
    .filter((word) => word.includes('_'))
    .join('_')
    .split('_'),
);

/** An ending, what it may have replaced, and the form that it makes. */
const ENDINGS: readonly (readonly [string, readonly string[], Form])[] = [
  ['ies', ['y'], 's'],
  ['s', [''], 's'],
  ['es', [''], 's'],
  ['ing', ['e', ''], 'ing'],
  ['ied', ['y'], 'ed'],
  ['ed', ['e', ''], 'ed'],
  ['ier', ['y'], 'doer'],
  ['er', ['e', ''], 'doer'],
  ['or', ['e', ''], 'doer'],
  ['ers', ['e', ''], 'doer'],
];

const isListed = (base: string): boolean => KNOWN.has(base) || PHRASE_PARTS.has(base);

/** The ways to take an ending off a word, whether or not they leave a real one. */
export function stems(text: string): Word[] {
  const found: Word[] = [];
  for (const [ending, replaced, form] of ENDINGS) {
    if (!text.endsWith(ending) || text.length < ending.length + 2) continue;
    const stem = text.slice(0, -ending.length);
    // "Locales" is no plural of "local".
    if (ending === 'es' && !/[sxzho]$/.test(stem)) continue;
    for (const tail of replaced) found.push({ text, base: stem + tail, form });
    if (form !== 's' && stem.at(-1) === stem.at(-2)) found.push({ text, base: stem.slice(0, -1), form });
  }
  return found;
}

export const americanize = (text: string): string => text.replace(/(?<=...[iy])s(?=e[sdr]?$|ing$|ation$)/, 'z');

/** The listed word that `text` is a form of. */
export function lookUp(text: string): Word | undefined {
  // "Finding" and "building" are listed in their own right, and are verbs as well.
  const gerund = text.endsWith('ing') && stems(text).find(({ base }) => VERBS.has(base));
  if (gerund) return gerund;
  if (KNOWN.has(text)) return plainWord(text);
  const word = stems(text).find(({ base, form }) => (form === 'doer' ? VERBS.has(base) : isListed(base)));
  if (!word && PHRASE_PARTS.has(text)) return plainWord(text);
  if (word) return word;
  const american = americanize(text);
  return american === text ? undefined : lookUp(american);
}
