import type { Word } from '../clause.ts';
import { SENSES } from '../vocabulary/actions.ts';
import { ALSO_NOUNS, CLOSING_VERBS, DEEDS, DOERS, MOSTLY_NOUNS, TOOLS, VERBS } from '../vocabulary/english-actions.ts';
import { DETERMINERS, LEAD_INS, NEGATIONS, OCCASIONS, QUESTIONS, ROLE_WORDS } from '../vocabulary/english-grammar.ts';
import { type Head, opensObject, phraseFrom } from './phrases.ts';

const isDoer = (word: Word): boolean => word.form === 'doer' || DOERS.has(word.base);

const isPerson = (word: Word): boolean => isDoer(word) && !TOOLS.has(word.text) && !word.text.endsWith('ers');

/** "Frontend work" is a job; "my work" and "doesn't work" are not. */
const isJob = (work: Word, before: string): boolean =>
  work.form === 'base' && ![DETERMINERS, LEAD_INS, NEGATIONS].some((list) => list.has(before));

function nounAt(words: readonly Word[], at: number): Head | undefined {
  const word = words[at];
  const before = words[at - 1]?.text ?? '';
  if (!word || word.form === 'ed' || (word.base === 'work' && !isJob(word, before))) return undefined;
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
export function compoundHead(words: readonly Word[], start: number): Head | undefined {
  const [first, ...rest] = phraseFrom(words, start);
  if (!first || first.form === 's' || rest.length === 0 || rest.some(opensObject)) return undefined;
  const head = closingNoun(words, start + 1);
  if (!head || MOSTLY_NOUNS.has(first.text)) return head;
  const [noun, ...trailing] = rest.slice(head.at - start - 1);
  if (!noun || !trailing.every((word) => ROLE_WORDS.has(word.text) || isDoer(word))) return undefined;
  return ALSO_NOUNS.has(first.base) || (CLOSING_VERBS.has(first.base) && isPerson(noun)) ? head : undefined;
}

/** The first noun phrase that names an action: "use when a task needs review of a change". */
export function nounHead(words: readonly Word[]): Head | undefined {
  for (let start = 0; start < words.length; start += phraseFrom(words, start).length) {
    const opener = words[start]?.text ?? '';
    const isAside = OCCASIONS.has(opener) || (QUESTIONS.has(opener) && opener !== 'when');
    const head = isAside ? undefined : closingNoun(words, start);
    if (head) return head;
  }
  return undefined;
}
