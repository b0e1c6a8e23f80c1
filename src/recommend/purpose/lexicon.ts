// Looks English words up as verbs, and as nouns for work.

import { mayChangeFiles, mentions, type Sense, stemOf, stemsOf } from './clause.ts';
import { isTypoOf } from './typos.ts';
import { PRONOUNS } from './words/grammar.ts';
import { ARTEFACTS, FLAWS, REPLIES } from './words/objects.ts';
import { SUBJECTS } from './words/topics.ts';
import { VERBS, WORK_NOUNS } from './words/verbs.ts';

export interface Meaning {
  verb: string;
  sense: Sense;
}

export interface TypedVerb extends Meaning {
  form: 'base' | 's' | 'ing';
  /** The words after it. */
  rest: string[];
}

function byStem(table: Partial<Record<Sense, string[]>>): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const [sense, verbs] of Object.entries(table)) {
    for (const verb of verbs) meanings.set(stemsOf(verb), { verb, sense: sense as Sense });
  }
  return meanings;
}

const verbs = byStem(VERBS);
const workNouns = byStem(WORK_NOUNS);

export const senseOf = (verb: string): Sense | undefined => verbs.get(stemsOf(verb))?.sense;

/** Nothing for a word that only shares the stem: "generated", "findings", "stripe". */
function formOf(word: string, verb: string): TypedVerb['form'] | undefined {
  const [base] = verb.split(' ');
  if (word === base || word.replace(/se$/, 'ze') === base) return 'base';
  if (word.endsWith('ing')) return 'ing';
  return word.endsWith('s') && !word.endsWith('ings') ? 's' : undefined;
}

const LONGEST_VERB = 3;

/** The verb that the words open with. A pronoun may interrupt it: "clean it up". */
export function openingVerb(words: readonly string[]): TypedVerb | undefined {
  const [first = '', ...others] = words;
  const pronoun = PRONOUNS.includes(others[0] ?? '') ? others.splice(0, 1) : [];

  for (let more = LONGEST_VERB - 1; more >= 0; more--) {
    const meaning = verbs.get(stemsOf([first, ...others.slice(0, more)].join(' ')));
    if (!meaning) continue;

    const form = formOf(first, meaning.verb);
    return form && { ...meaning, form, rest: [...pronoun, ...others.slice(more)] };
  }
  return undefined;
}

/** The verb behind "reviewer", "verifier" or "auditor". */
export function doerOf(word: string): Meaning | undefined {
  const verb = word.replace(/ier$/, 'y').replace(/[eo]r$/, '');
  const meaning = verb === word ? undefined : verbs.get(stemOf(verb));
  return meaning?.sense === 'keep' ? undefined : meaning;
}

/** These are things as often as they are work. */
const THINGS = ['test', 'query', 'flag', 'list', 'lint', 'design', 'benchmark', 'rate', 'score', 'count', 'guard'];

/** The work that a noun names: "audit", "analysis", "refactoring", "test writer". */
export function workOf(word: string): Meaning | undefined {
  const listed = word.endsWith('ed') ? undefined : (workNouns.get(stemOf(word)) ?? doerOf(word));
  if (listed) return listed;

  const verb = openingVerb([word]);
  if (!verb || ['keep', 'tell', 'run'].includes(verb.sense)) return undefined;
  if (verb.form === 'ing') return verb.sense === 'change' || verb.sense === 'rearrange' ? undefined : verb;

  const isThing = mayChangeFiles(verb.sense) || THINGS.includes(verb.verb);
  return isThing ? undefined : verb;
}

const NOUNS = [...SUBJECTS.flat(), ...FLAWS, ...ARTEFACTS, ...REPLIES];
const DOERS = ['reviewer', 'explorer', 'writer', 'researcher', 'developer', 'auditor', 'planner'];
const PHRASES = [...Object.values(WORK_NOUNS), ...Object.values(VERBS), DOERS, NOUNS].flat();
const SPELLINGS = [...new Set(PHRASES.map((phrase) => phrase.replace(/ .*/, '')))];
const knownStems = new Set(SPELLINGS.map(stemsOf));

/** Real words that are a slip away from a listed one. */
// biome-ignore format: a word list
const LOOKALIKES = ['reactor', 'covert', 'compete', 'crate', 'spit', 'path', 'rise', 'tack', 'form', 'from', 'stripe',
  'sting', 'lean', 'bust', 'exact', 'tough', 'sore', 'scare', 'sale', 'slit', 'mere', 'sell', 'tree', 'sack', 'pure',
  'boot', 'treat', 'inert', 'parse', 'decode', 'strong', 'rely', 'scheme', 'policy', 'category'];

/** The word, or the listed one that it is a typo for. */
export function respelled(word: string): string {
  if (word.length < 3 || knownStems.has(stemOf(word)) || mentions([word], LOOKALIKES) || doerOf(word)) return word;

  const singular = word.replace(/s$/, '').replace(/ise$/, 'ize');
  const meant = SPELLINGS.find((spelling) => isTypoOf(singular, spelling));
  if (meant) return meant + word.slice(singular.length);
  return SPELLINGS.find((spelling) => isTypoOf(word, spelling)) ?? word;
}
