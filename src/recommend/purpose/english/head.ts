import { mentions, type Word } from '../clause.ts';
import { type Action, SENSES } from '../vocabulary/actions.ts';
import { ALSO_NOUNS, BARE_TOPICS, CLOSING_VERBS, DEEDS, DOERS, TOOLS, VERBS } from '../vocabulary/english-actions.ts';
import {
  DETERMINERS,
  LEAD_INS,
  NEGATIONS,
  OCCASIONS,
  PARTICLES,
  PREPOSITIONS,
  PRONOUNS,
  QUESTIONS,
  ROLE_WORDS,
  SUBORDINATORS,
  VERB_MARKERS,
  YES_NO_OPENERS,
} from '../vocabulary/english-grammar.ts';
import { ARTEFACTS, CHORES, END_STATES, FLAWS, SOUNDNESS } from '../vocabulary/objects.ts';
import { KNOWN } from './lexicon.ts';

/** The word that says what a segment asks for. */
export interface Head {
  action: Action;
  /** Its place in the segment; -1 where the action is implied, as in a question. */
  at: number;
  isVerb: boolean;
}

const isLeadIn = ({ text, base }: Word): boolean =>
  LEAD_INS.has(base) || (text.endsWith('ly') && !VERBS.has(base) && !text.includes('_'));

const endsPhrase = ({ text }: Word): boolean =>
  PREPOSITIONS.has(text) || SUBORDINATORS.has(text) || OCCASIONS.has(text);

export const opensObject = (word: Word | undefined): boolean =>
  word !== undefined && (DETERMINERS.has(word.text) || PRONOUNS.has(word.text) || QUESTIONS.has(word.text));

/** The place of the last word of the noun phrase that opens at `start`. */
export function phraseEnd(words: readonly Word[], start: number): number {
  let end = start;
  while (end + 1 < words.length && !endsPhrase(words[end + 1] as Word)) end++;
  return end;
}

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

const isDoer = (word: Word): boolean => word.form === 'doer' || DOERS.has(word.base);

const isPerson = (word: Word): boolean => isDoer(word) && !TOOLS.has(word.text) && !word.text.endsWith('ers');

function nounAt(words: readonly Word[], at: number): Head | undefined {
  const word = words[at];
  // In "cover the parser" the noun is an object, not a name for the role.
  if (!word || word.form === 'ed' || (at > 1 && words[at - 1]?.text === 'the' && isDoer(word))) return undefined;
  const before = words[at - 1]?.text ?? '';
  // "Frontend work" is a job; "my work" and "doesn't work" are not.
  if (
    word.base === 'work' &&
    (word.form !== 'base' || [DETERMINERS, LEAD_INS, NEGATIONS].some((list) => list.has(before)))
  )
    return undefined;
  const fromVerb = word.form === 'doer' || word.form === 'ing' || CLOSING_VERBS.has(word.base);
  const action = DOERS.get(word.base) ?? DEEDS.get(word.base) ?? (fromVerb ? VERBS.get(word.base) : undefined);
  return action && { action, at, isVerb: false };
}

/** The last action of a noun phrase: "audit log cleanup", "code review helper". */
function closingNoun(words: readonly Word[], start: number): Head | undefined {
  let vague: Head | undefined;
  const phrase = words.slice(start, phraseEnd(words, start) + 1);
  // Whatever follows a person describes them: "reviewer covering schema changes".
  const person = phrase.findLastIndex((word) => isPerson(word));
  for (let at = start + (person < 0 ? phrase.length - 1 : person); at >= start; at--) {
    // A gerund with an object describes what came before it: "review covering the schema".
    const describes =
      at > start && words[at]?.form === 'ing' && at < start + phrase.length - 1 && nounAt(words, at - 1);
    const head = describes ? undefined : nounAt(words, at);
    // "QA engineer" and "research engineer" are named by their first word.
    const isVague = head?.action === 'helper' || words[at]?.base === 'engineer';
    if (isVague) vague ??= head;
    else if (head && (!vague || vague.action === 'helper' || SENSES[head.action] !== 'edit')) return head;
  }
  return vague;
}

/** "Test writer" and "build failure analysis" only look as if they opened with a verb. */
function compoundHead(words: readonly Word[], start: number): Head | undefined {
  const first = words[start] as Word;
  const end = phraseEnd(words, start);
  if (end === start || words.slice(start + 1, end + 1).some(opensObject)) return undefined;
  const head = closingNoun(words, start + 1);
  const noun = head && words[head.at];
  if (!noun || first.form === 's') return undefined;
  if (!words.slice(head.at + 1, end + 1).every((word) => ROLE_WORDS.has(word.text) || isDoer(word))) return undefined;
  if (ALSO_NOUNS.has(first.base)) return head;
  return isPerson(noun) && CLOSING_VERBS.has(first.base) ? head : undefined;
}

/** A verb further in: "an agent that fixes bugs", "responsible for writing tests". */
function markedVerb(words: readonly Word[]): Head | undefined {
  for (let at = 1; at < words.length; at++) {
    let before = at - 1;
    while (before > 0 && at - before < 3 && words[before]?.text.endsWith('ly')) before--;
    const marker = (words[before] as Word).base;
    const word = words[at] as Word;
    // A wish in the passive: "needs to be updated", "want it checked".
    const wished = word.form === 'ed' && (marker === 'be' || marker === 'it') ? VERBS.get(word.base) : undefined;
    if (wished) return { action: wished, at, isVerb: true };
    if (!VERB_MARKERS.has(marker) || isLeadIn(word)) continue;
    const needsGerund = PREPOSITIONS.has(marker) && marker !== 'to';
    const head = needsGerund && word.form !== 'ing' ? undefined : (compoundHead(words, at) ?? verbAt(words, at));
    if (head) return head;
  }
  return undefined;
}

/** The head of a segment that opens with its verb, after any lead-in. */
export function openingHead(words: readonly Word[]): Head | undefined {
  const start = words.findIndex((word) => !isLeadIn(word));

  const verb = verbAt(words, start);
  if (verb) return compoundHead(words, start) ?? verb;
  // Coined verbs of change: "dockerize", "typescriptify".
  const isCoined = /^.{3,}(?:i[sz]e|ify)$/.test(words[start]?.text ?? '') && opensObject(words[start + 1]);
  return isCoined ? { action: 'converter', at: start, isVerb: true } : undefined;
}

/** Verbs of reading and judging are few and listed. An unlisted one that is done to a piece of code changes it. */
function unlistedVerb(words: readonly Word[]): Head | undefined {
  const at = words.findIndex((word) => !isLeadIn(word));
  const [verb, next] = words.slice(at, at + 2);
  if (!verb || KNOWN.has(verb.base) || !['the', 'all', 'our', 'my', 'out', 'up'].includes(next?.text ?? ''))
    return undefined;
  return ARTEFACTS.has(words[phraseEnd(words, at)]?.base ?? '') ? { action: 'editor', at, isVerb: true } : undefined;
}

function question(words: readonly Word[]): Head | undefined {
  const [opener = '', subject = ''] = words.slice(0, 2).map(({ text }) => text);
  const implied = (action: Action): Head => ({ action, at: -1, isVerb: false });
  if (QUESTIONS.has(opener) && opener !== 'when') return implied('investigator');
  if (!YES_NO_OPENERS.has(opener)) return undefined;
  if (subject === 'there' || subject === 'we') return implied('finder');
  const asksVerdict = ['this', 'it', 'my'].includes(subject) || mentions(words, SOUNDNESS) || mentions(words, FLAWS);
  return asksVerdict ? implied('checker') : undefined;
}

/** The first noun phrase that names an action: "use when a task needs review of a change". */
function nounHead(words: readonly Word[]): Head | undefined {
  for (let start = 0; start < words.length; start = phraseEnd(words, start) + 1) {
    const opener = words[start]?.text ?? '';
    const isAside = OCCASIONS.has(opener) || (QUESTIONS.has(opener) && opener !== 'when');
    const head = isAside ? undefined : closingNoun(words, start);
    if (head) return head;
  }
  return undefined;
}

const isChore = (words: readonly Word[], { at }: Head): boolean =>
  words[at]?.base === 'handle' && CHORES.has(words[phraseEnd(words, at)]?.base ?? '');

/** The head of a segment that stands on its own. */
export function findHead(words: readonly Word[]): Head | undefined {
  if (words.length === 1 && BARE_TOPICS.has(words[0]?.text ?? '')) return undefined;
  const opening = question(words) ?? openingHead(words);
  // "Do a security review" says more in its object than in its verb.
  if (opening && (opening.action !== 'helper' || mentions(words, END_STATES) || isChore(words, opening)))
    return opening;
  const [verb, noun] = [markedVerb(words), nounHead(words)];
  if (!verb || !noun) return verb ?? (opening ? undefined : unlistedVerb(words)) ?? noun ?? opening;
  // "A reviewer who fixes things" edits; "a reviewer for building plans" does not.
  const isRelative = ['that', 'who'].includes(words[verb.at - 1]?.text ?? '') && SENSES[verb.action] === 'edit';
  return noun.at < verb.at && noun.action !== 'helper' && !isRelative ? noun : verb;
}
