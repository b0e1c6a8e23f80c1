import type { Form, Word } from '../clause.ts';
import { DEEDS, DOERS, VERBS } from '../vocabulary/english-actions.ts';
import * as grammar from '../vocabulary/english-grammar.ts';
import * as objects from '../vocabulary/objects.ts';
import { EMPTY_WORDS, SUBJECTS, VAGUE_SUBJECTS } from '../vocabulary/subjects.ts';
import { FAILURES, FOCUS_HINTS, FOCUS_WORDS, HARD, MECHANICAL, SYSTEMS, VISUAL } from '../vocabulary/topics.ts';

/** Every listed word and phrase. Actions come first, so that a typo is taken for one before anything else. */
export const KNOWN: ReadonlySet<string> = new Set(
  [
    VERBS,
    DEEDS,
    DOERS,
    FOCUS_WORDS,
    FOCUS_HINTS,
    FAILURES,
    HARD,
    MECHANICAL,
    SYSTEMS,
    VISUAL,
    SUBJECTS,
    VAGUE_SUBJECTS,
    EMPTY_WORDS,
    ...Object.values(objects),
    ...Object.values(grammar),
  ].flatMap((list) => [...list.keys()]),
);

export const PHRASE_OPENERS: ReadonlySet<string> = new Set([...KNOWN].join(' ').match(/(?<= )[^ _]+(?=_)/g));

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

const isListed = (base: string): boolean => KNOWN.has(base) || PHRASE_OPENERS.has(base);

/** The ways to take an ending off a word, whether or not they leave a real one. */
export function stems(text: string): Word[] {
  const found: Word[] = [];
  for (const [ending, replaced, form] of ENDINGS) {
    if (!text.endsWith(ending) || text.length < ending.length + 2) continue;
    const stem = text.slice(0, -ending.length);
    for (const tail of replaced) found.push({ text, base: stem + tail, form });
    if (form !== 's' && stem.at(-1) === stem.at(-2)) found.push({ text, base: stem.slice(0, -1), form });
  }
  return found;
}

/** The listed word that `text` is a form of. */
export function lookUp(text: string): Word | undefined {
  if (isListed(text)) return { text, base: text, form: 'base' };
  const word = stems(text).find(({ base, form }) => (form === 'doer' ? VERBS.has(base) : isListed(base)));
  if (word) return word;
  const american = text.replace(/(?<=...[iy])s(?=e[sdr]?$|ing$|ation$)/, 'z');
  return american === text ? undefined : lookUp(american);
}
