import type { Focus, Kind } from '../kinds.ts';
import type { Word } from './clause.ts';
import { KNOWN } from './english/lexicon.ts';
import { ALSO_NOUNS, DOERS, TOOLS, VERBS } from './vocabulary/english-actions.ts';
import { FUNCTION_WORDS } from './vocabulary/english-grammar.ts';
import { ANGLES, EMPTY_WORDS, FOCUS_SUBJECTS, PLURAL_SUBJECTS, SUBJECTS, VAGUE_SUBJECTS } from './vocabulary/naming.ts';
import { OUTCOMES, REPLIES, SOUNDNESS, VERDICTS } from './vocabulary/objects.ts';
import { FOCUS_WORDS } from './vocabulary/topics.ts';

const LONGEST_PHRASE = 3;
const ADJECTIVE = /...(?:ly|ful|ous|less|[ai]ble)$/;
const NO_SUBJECTS = [EMPTY_WORDS, SOUNDNESS, OUTCOMES, ...FUNCTION_WORDS];

function isNoun({ text, base, form }: Word): boolean {
  if (!/^[a-z][a-z0-9_.]+$/.test(text) || (ADJECTIVE.test(text) && !KNOWN.has(text)) || form === 'ed') return false;
  if (NO_SUBJECTS.some((list) => list.has(base) || list.has(text))) return false;
  if (form === 'doer') return TOOLS.has(text);
  if (VERBS.has(base)) return form === 'base' || form === 's' ? ALSO_NOUNS.has(base) : SUBJECTS.has(text);
  return !DOERS.has(base) && (text.length > 2 || KNOWN.has(text));
}

const isSpecific = (word: Word): boolean =>
  isNoun(word) && ![VAGUE_SUBJECTS, REPLIES, VERDICTS].some((list) => list.has(word.base));

function singular({ text, base, form }: Word): string {
  const noun = form === 's' ? base : text.replace(/\..*/, '');
  if (PLURAL_SUBJECTS.has(noun) || KNOWN.has(noun)) return noun;
  return noun.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|[cs]h)es$|(?<=..[^sui])s$/, '');
}

/** The first run of accepted words: `unit test` in "write missing unit tests for the parser". */
function firstRun(phrases: readonly Word[][], accepts: (word: Word) => boolean): Word[] {
  const words = phrases.find((phrase) => phrase.some(accepts)) ?? [];
  const start = words.findIndex(accepts);
  const run = words.slice(start, start + LONGEST_PHRASE);
  // A plural ends a compound.
  const end = run.findIndex((word, at) => !accepts(word) || run[at - 1]?.form === 's');
  return end < 0 ? run : run.slice(0, end);
}

/** What a role is about, as words for its name, best first. */
export function subjectsOf(phrases: readonly Word[][], kind: Kind, focuses: readonly Focus[]): string[] {
  const angle = kind === 'reviewer' ? phrases.flat().find(({ base }) => ANGLES.has(base)) : undefined;
  const run = firstRun(phrases, isSpecific);
  const head = run.findLast(({ base }) => SUBJECTS.has(base) || FOCUS_WORDS.has(base)) ?? run.at(-1);
  const vague = firstRun(phrases, (word) => isNoun(word) && !VERDICTS.has(word.base)).at(-1);
  const subjects = [
    angle && ANGLES.get(angle.base),
    head && singular(head),
    [...new Set(run.slice(-2).map(singular))].join('_'),
    vague && singular(vague),
    ...focuses.map((focus) => FOCUS_SUBJECTS[focus]),
  ];
  return [...new Set(subjects)].filter((subject): subject is string => Boolean(subject));
}
