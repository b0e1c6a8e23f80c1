// Looks English words up as verbs and as nouns for work, and mends their typos.

import { distance } from 'fastest-levenshtein';
import { mayEdit, mentions, type Sense, stemOf } from './clause.ts';
import { PRONOUNS } from './words/grammar.ts';
import { SUBJECTS } from './words/topics.ts';
import { VERBS, WORK_NOUNS } from './words/verbs.ts';

export interface Meaning {
  verb: string;
  sense: Sense;
}

/** A verb as it was typed, and the words after it. */
export interface TypedVerb extends Meaning {
  ending: string;
  rest: string[];
}

function byStem(table: Partial<typeof VERBS>): Map<string, Meaning> {
  const rows = Object.entries(table) as [Sense, string[]][];
  return new Map(rows.flatMap(([sense, verbs]) => verbs.map((verb) => [stemOf(verb), { verb, sense }])));
}

const verbs = byStem(VERBS);
const workNouns = byStem(WORK_NOUNS);

export const senseOf = (verb: string): Sense | undefined => verbs.get(stemOf(verb))?.sense;

/** The verb that the words open with. A pronoun may interrupt it: "clean it up". */
export function openingVerb([first = '', ...others]: string[]): TypedVerb | undefined {
  const pronoun = PRONOUNS.includes(others[0] ?? '') ? others.splice(0, 1) : [];
  const meaning = [2, 1, 0].map((more) => verbs.get(stemOf([first, ...others.slice(0, more)].join(' ')))).find(Boolean);
  if (!meaning) return undefined;

  // "Generated", "findings" and "plane" only share a verb's stem.
  const [base, ...particles] = meaning.verb.split(' ');
  const isBase = [first, `${first}e`, first.replace(/se$/, 'ze')].includes(base ?? '');
  const ending = isBase ? '' : /ing$|(?<!ing)s$/.exec(first)?.[0];
  if (ending === undefined) return undefined;
  return { ...meaning, ending, rest: [...pronoun, ...others.slice(particles.length)] };
}

/** The verb behind "reviewer", "verifier" or "auditor". */
export function doerOf(word: string): Meaning | undefined {
  const verb = word.replace(/ier$/, 'y').replace(/[eo]r$/, '');
  return verb === word ? undefined : verbs.get(stemOf(verb));
}

/** The work that a noun names: "audit", "analysis", "refactoring", "writer". */
export function workOf(word: string): Meaning | undefined {
  const listed = word.endsWith('ed') ? undefined : (workNouns.get(stemOf(word)) ?? doerOf(word));
  const verb = openingVerb([word]);
  if (listed || !verb) return listed;

  const isThing = mayEdit(verb.sense) || ['test', 'flag', 'list', 'design'].includes(verb.verb);
  const isWork = verb.ending === 'ing' ? verb.sense !== 'change' : !isThing;
  return isWork && !['vague', 'tell', 'run'].includes(verb.sense) ? verb : undefined;
}

/** Whether two letters were swapped or one doubled, or, in a longer word, one is missing, extra or wrong. */
export function isTypoOf(typed: string, meant: string): boolean {
  if (typed[0] !== meant[0] || distance(typed, meant) > 2) return false;

  const swapped = (at: number) => typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  if ([...typed].some((_, at) => swapped(at) === meant) || typed.replace(/(.)\1/, '$1') === meant) return true;
  return distance(typed, meant) === 1 && meant.length >= (typed.length < meant.length ? 5 : 7);
}

const LISTED = [...Object.values(VERBS), ...Object.values(WORK_NOUNS), ...SUBJECTS, 'reviewer', 'writer'].flat();
const SPELLINGS = LISTED.map((phrase) => phrase.replace(/ .*/, ''));
const knownStems = new Set(SPELLINGS.map(stemOf));

/** Real words that are a slip away from a listed one. */
const LOOKALIKES = ['reactor', 'covert', 'compete', 'crate', 'spit', 'path', 'rise', 'form', 'from', 'revolve', 'mere'];

/** The word, or the listed one that it is a typo for. */
export function respelled(word: string): string {
  const isKnown = knownStems.has(stemOf(word)) || knownStems.has(stemOf(word.replace(/[eo]rs?$/, 'e')));
  if (isKnown || word.endsWith('ed') || mentions([word], LOOKALIKES)) return word;

  const singular = word.replace(/s$/, '').replace(/ise$/, 'ize');
  const meant = SPELLINGS.find((spelling) => isTypoOf(singular, spelling));
  return meant ? meant + word.slice(singular.length) : word;
}
