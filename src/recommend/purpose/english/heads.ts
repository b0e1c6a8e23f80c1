import { type Action, mentions, SENSES, type Word } from '../clause.ts';
import { ALSO_NOUNS, CLOSING_VERBS, DEEDS, DOERS, MOSTLY_NOUNS, TOOLS, VERBS } from '../vocabulary/english-actions.ts';
import * as grammar from '../vocabulary/english-grammar.ts';
import { CHORES, END_STATES, FLAWS, SOUNDNESS } from '../vocabulary/objects.ts';

/** The word that says what a segment asks for. */
export interface Head {
  action: Action;
  /** Its place in the segment; -1 where the action is implied, as in a question. */
  at: number;
  isVerb: boolean;
}

/** No real noun phrase is longer, and the bound keeps parsing linear. */
const LONGEST_NOUN_PHRASE = 12;

const endsPhrase = ({ text }: Word): boolean =>
  grammar.PREPOSITIONS.has(text) || grammar.SUBORDINATORS.has(text) || grammar.OCCASIONS.has(text);

/** Whether the word before this one is plainly a verb: "fix it", "build the page". */
export const opensObject = (word: Word | undefined): boolean =>
  word !== undefined &&
  (grammar.DETERMINERS.has(word.text) || grammar.PRONOUNS.has(word.text) || grammar.QUESTIONS.has(word.text));

/** The words from `start` up to the next preposition or inner clause. */
function phraseFrom(words: readonly Word[], start: number): Word[] {
  const phrase = words.slice(start, start + LONGEST_NOUN_PHRASE);
  const end = phrase.findIndex((word, at) => at > 0 && endsPhrase(word));
  return end < 0 ? phrase : phrase.slice(0, end);
}

/** The head noun of the direct object of the verb at `at`. */
export const objectOf = (words: readonly Word[], at: number): string | undefined =>
  phraseFrom(words, at).findLast(({ form }, place) => place > 0 && form !== 'ed')?.base;

const isDoer = (word: Word): boolean => word.form === 'doer' || DOERS.has(word.base);

const isPerson = (word: Word): boolean => isDoer(word) && !TOOLS.has(word.text) && !word.text.endsWith('ers');

/** "Frontend work" is a job; "my work" and "doesn't work" are not. */
const isJob = (work: Word, before: string): boolean =>
  work.form === 'base' && ![grammar.DETERMINERS, grammar.LEAD_INS, grammar.NEGATIONS].some((list) => list.has(before));

function nounAt(words: readonly Word[], at: number): Head | undefined {
  const word = words[at];
  const before = words[at - 1]?.text ?? '';
  if (!word || word.form === 'ed' || word.text === 'implementations' || (word.base === 'work' && !isJob(word, before)))
    return undefined;
  // In "babysit the parser" the doer is an object, not a name for the role.
  if (at > 1 && before === 'the' && isDoer(word)) return undefined;
  const fromVerb = word.form === 'doer' || word.form === 'ing' || CLOSING_VERBS.has(word.base);
  const action = DOERS.get(word.base) ?? DEEDS.get(word.base) ?? (fromVerb ? VERBS.get(word.base) : undefined);
  return action && { action, at, isVerb: false };
}

/** The last action of a noun phrase: "audit log cleanup", "code review helper". */
function closingNoun(words: readonly Word[], start: number): Head | undefined {
  const phrase = phraseFrom(words, start);
  const end = start + phrase.length - 1;
  // Whatever follows a person describes them: "reviewer covering schema changes".
  const person = phrase.findLastIndex(isPerson);
  let vague: Head | undefined;
  for (let at = person < 0 ? end : start + person; at >= start; at--) {
    // So does a gerund with an object: "review covering the schema".
    const describes = at > start && at < end && words[at]?.form === 'ing' && nounAt(words, at - 1);
    const head = describes ? undefined : nounAt(words, at);
    // "QA engineer" and "research engineer" are named by their first word.
    if (head?.action === 'helper' || words[at]?.base === 'engineer') vague ??= head;
    else if (head && (!vague || vague.action === 'helper' || SENSES[head.action] !== 'edit')) return head;
  }
  return vague;
}

/** "Test writer" and "build failure analysis" only look as if they opened with a verb. "Build search page" does. */
function compoundHead(words: readonly Word[], start: number): Head | undefined {
  const [first, ...rest] = phraseFrom(words, start);
  if (!first || first.form === 's' || rest.length === 0 || rest.some(opensObject)) return undefined;
  const head = closingNoun(words, start + 1);
  if (!head || MOSTLY_NOUNS.has(first.text)) return head;
  const [noun, ...trailing] = rest.slice(head.at - start - 1);
  if (!noun || !trailing.every((word) => grammar.ROLE_WORDS.has(word.text) || isDoer(word))) return undefined;
  return ALSO_NOUNS.has(first.base) || (CLOSING_VERBS.has(first.base) && isPerson(noun)) ? head : undefined;
}

/** The first noun phrase that names an action: "use when a task needs review of a change". */
function nounHead(words: readonly Word[]): Head | undefined {
  for (let start = 0; start < words.length; start += phraseFrom(words, start).length) {
    const opener = words[start]?.text ?? '';
    const isAside = grammar.OCCASIONS.has(opener) || (grammar.QUESTIONS.has(opener) && opener !== 'when');
    const head = isAside ? undefined : closingNoun(words, start);
    if (head) return head;
  }
  return undefined;
}

const isAdverb = ({ text, base }: Word): boolean => text.endsWith('ly') && !VERBS.has(base) && !text.includes('_');

const isLeadIn = (word: Word): boolean => grammar.LEAD_INS.has(word.base) || isAdverb(word);

function verbAt(words: readonly Word[], at: number): Head | undefined {
  const word = words[at];
  if (!word || word.form === 'ed' || word.form === 'doer') return undefined;
  // The particle may follow the object: "tear my design apart".
  const particle = words.slice(at + 2, at + 6).find(({ text }, gap) => {
    const next = words[at + 3 + gap];
    return text === 'into' || (grammar.PARTICLES.has(text) && (!next || endsPhrase(next)));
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

/** A verb further in: "an agent that fixes bugs", "responsible for writing tests". */
function markedVerb(words: readonly Word[]): Head | undefined {
  let marker = '';
  for (const [at, word] of words.entries()) {
    const needsGerund = grammar.PREPOSITIONS.has(marker) && marker !== 'to';
    if (grammar.VERB_MARKERS.has(marker) && !isLeadIn(word) && (!needsGerund || word.form === 'ing')) {
      const head = compoundHead(words, at) ?? verbAt(words, at);
      if (head) return head;
    }
    if (grammar.VERB_MARKERS.has(word.base) || !isAdverb(word)) marker = word.base;
  }
  return undefined;
}

const implied = (action: Action): Head => ({ action, at: -1, isVerb: false });

/** "Where is it set?" and "is there a helper?" ask for facts; "is this safe?" asks for a verdict. */
function question(words: readonly Word[]): Head | undefined {
  const [opener = '', subject = ''] = words.slice(0, 2).map(({ text }) => text);
  if (grammar.QUESTIONS.has(opener) && opener !== 'when') return implied('investigator');
  if (!grammar.YES_NO_OPENERS.has(opener)) return undefined;
  if (subject === 'there' || subject === 'we') return implied('finder');
  const asksVerdict = ['this', 'it', 'my'].includes(subject) || mentions(words, SOUNDNESS) || mentions(words, FLAWS);
  return asksVerdict ? implied('checker') : undefined;
}

/** "Do a security review" says more in its object than in its verb. "Get the tests green" does not. */
function defersToObject(words: readonly Word[], { action, at }: Head): boolean {
  const isChore = words[at]?.base === 'handle' && CHORES.has(objectOf(words, at) ?? '');
  return action === 'helper' && !isChore && !mentions(words, END_STATES);
}

/** The head of a segment that stands on its own. */
export function findHead(words: readonly Word[]): Head | undefined {
  const opening = question(words) ?? openingHead(words);
  if (opening && !defersToObject(words, opening)) return opening;
  const [verb, noun] = [markedVerb(words), nounHead(words)];
  if (!verb || !noun) return verb ?? noun ?? opening;
  // "A reviewer who fixes things" edits; "an engineer who reviews" and "a reviewer for building plans" do not.
  // Nor does "a review of code that changes money".
  const pronoun = words[verb.at - 1]?.text;
  const isRelative =
    pronoun === 'who' || (pronoun === 'that' && !mentions(words.slice(noun.at, verb.at), grammar.PREPOSITIONS));
  const verbDecides =
    isRelative &&
    ((SENSES[verb.action] === 'edit' && !ALSO_NOUNS.has(words[verb.at]?.base ?? '')) ||
      ['developer', 'designer'].includes(noun.action));
  return noun.at < verb.at && noun.action !== 'helper' && !verbDecides ? noun : verb;
}
