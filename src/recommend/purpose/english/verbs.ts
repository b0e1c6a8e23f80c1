import type { Word } from '../clause.ts';
import type { Action } from '../vocabulary/actions.ts';
import { VERBS } from '../vocabulary/english-actions.ts';
import { DETERMINERS, LEAD_INS, PARTICLES, PREPOSITIONS, VERB_MARKERS } from '../vocabulary/english-grammar.ts';
import { ARTEFACTS } from '../vocabulary/objects.ts';
import { KNOWN, stems } from './lexicon.ts';
import { compoundHead } from './nouns.ts';
import { endsPhrase, type Head, objectOf, opensObject } from './phrases.ts';

const isAdverb = ({ text, base }: Word): boolean => text.endsWith('ly') && !VERBS.has(base) && !text.includes('_');

const isLeadIn = (word: Word): boolean => LEAD_INS.has(word.base) || isAdverb(word);

function verbAt(words: readonly Word[], at: number): Head | undefined {
  const word = words[at];
  if (!word || word.form === 'ed' || word.form === 'doer') return undefined;
  // The particle may follow the object: "tear my design apart".
  const particle = words.slice(at + 2, at + 6).find(({ text }, gap) => {
    const next = words[at + 3 + gap];
    return text === 'into' || (PARTICLES.has(text) && (!next || endsPhrase(next)));
  });
  const action = (particle && VERBS.get(`${word.base}_${particle.text}`)) ?? VERBS.get(word.base);
  return action && { action, at, isVerb: true };
}

/** The head of a segment that opens with a listed verb, after any lead-in. */
export function openingHead(words: readonly Word[]): Head | undefined {
  const start = words.findIndex((word) => !isLeadIn(word));
  const verb = verbAt(words, start);
  return verb && (compoundHead(words, start) ?? verb);
}

/** "Fixed" is listed in its own right, so its form does not show that it is a participle. */
function participleAction(word: Word): Action | undefined {
  const verb = [word, ...stems(word.text)].find(({ base, form }) => form === 'ed' && VERBS.has(base));
  return verb && VERBS.get(verb.base);
}

/** A verb further in: "an agent that fixes bugs", "responsible for writing tests", "I want the typos fixed". */
export function markedVerb(words: readonly Word[]): Head | undefined {
  let marker = '';
  for (const [at, word] of words.entries()) {
    const closesWish =
      at === words.length - 1 && words.slice(0, 2).some(({ base }) => base === 'need' || base === 'want');
    const isWish = marker === 'be' || marker === 'it' || (closesWish && !words.some(endsPhrase));
    const wished = isWish && participleAction(word);
    if (wished) return { action: wished, at, isVerb: true };
    const needsGerund = PREPOSITIONS.has(marker) && marker !== 'to';
    if (VERB_MARKERS.has(marker) && !isLeadIn(word) && (!needsGerund || word.form === 'ing')) {
      const head = compoundHead(words, at) ?? verbAt(words, at);
      if (head) return head;
    }
    if (VERB_MARKERS.has(word.base) || !isAdverb(word)) marker = word.base;
  }
  return undefined;
}

/**
 * Verbs of reading and judging are few, and listed. An unlisted one is a verb of change if it is coined like
 * "typescriptify", or done to a piece of code.
 */
export function unlistedVerb(words: readonly Word[]): Head | undefined {
  const at = words.findIndex((word) => !isLeadIn(word));
  const [verb, next] = words.slice(at, at + 2);
  if (!verb || !next || KNOWN.has(verb.base)) return undefined;
  const isCoined = /...(?:i[sz]e|ify)$/.test(verb.text) && opensObject(next);
  const takesObject = (DETERMINERS.has(next.text) && next.text !== 'that') || PARTICLES.has(next.text);
  const changesCode = takesObject && ARTEFACTS.has(objectOf(words, at) ?? '');
  return isCoined || changesCode ? { action: 'editor', at, isVerb: true } : undefined;
}
