import { mentions, type Word } from '../clause.ts';
import { type Action, SENSES } from '../vocabulary/actions.ts';

import { QUESTIONS, YES_NO_OPENERS } from '../vocabulary/english-grammar.ts';
import { CHORES, END_STATES, FLAWS, SOUNDNESS } from '../vocabulary/objects.ts';
import { nounHead } from './nouns.ts';
import { type Head, objectOf } from './phrases.ts';
import { markedVerb, openingHead, unlistedVerb } from './verbs.ts';

const implied = (action: Action): Head => ({ action, at: -1, isVerb: false });

/** "Where is it set?" and "is there a helper?" ask for facts; "is this safe?" asks for a verdict. */
function question(words: readonly Word[]): Head | undefined {
  const [opener = '', subject = ''] = words.slice(0, 2).map(({ text }) => text);
  if (QUESTIONS.has(opener) && opener !== 'when') return implied('investigator');
  if (!YES_NO_OPENERS.has(opener)) return undefined;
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
  if (!verb || !noun) return verb ?? unlistedVerb(words) ?? noun ?? opening;
  // "A reviewer who fixes things" edits; "an engineer who reviews" and "a reviewer for building plans" do not.
  const isRelative = ['that', 'who'].includes(words[verb.at - 1]?.text ?? '');
  const verbDecides = isRelative && (SENSES[verb.action] === 'edit' || noun.action === 'developer');
  return noun.at < verb.at && noun.action !== 'helper' && !verbDecides ? noun : verb;
}
