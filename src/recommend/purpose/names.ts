import type { Focus, Kind } from '../kinds.ts';
import type { Clause, Word } from './clause.ts';
import * as grammar from './vocabulary/english-grammar.ts';
import {
  ANGLES,
  EMPTY_WORDS,
  FOCUS_SUBJECTS,
  KIND_DOERS,
  PLURAL_SUBJECTS,
  VAGUE_SUBJECTS,
} from './vocabulary/subjects.ts';
import { voteOf } from './votes.ts';

const LONGEST_NAME = 32;
const MOST_NAMES = 5;
const { SPELLINGS: _, ...FUNCTION_WORDS } = grammar;

function isSubject({ text, base, form }: Word): boolean {
  if (!/^[a-z][a-z0-9_.]+$/.test(text) || EMPTY_WORDS.has(base) || form === 'ed') return false;
  return !text.endsWith('ly') && !Object.values(FUNCTION_WORDS).some((list) => list.has(text));
}

function singular({ text, base, form }: Word): string {
  const noun = form === 's' ? base : text.replace(/\..*/, '');
  return PLURAL_SUBJECTS.has(noun) ? noun : noun.replace(/(?<=..)ies$/, 'y').replace(/(?<=..[^sui])s$/, '');
}

/** The first run of telling words: `unit test` in "write missing unit tests for the parser". */
function firstPhrase(words: readonly Word[], accepts: (word: Word) => boolean): string[] {
  const start = words.findIndex(accepts);
  if (start < 0) return [];
  const run = words.slice(start, start + 3);
  const end = run.findIndex(
    (word, at) => at > 0 && (!accepts(word) || run[at - 1]?.form === 's' || word.form === 'ing'),
  );
  return run.slice(0, end < 0 ? undefined : end).map(singular);
}

function subjects(words: readonly Word[], kind: Kind, focuses: readonly Focus[]): string[] {
  const angle = kind === 'reviewer' ? words.map(({ base }) => ANGLES.get(base)).find(Boolean) : undefined;
  const phrase = firstPhrase(words, (word) => isSubject(word) && !VAGUE_SUBJECTS.has(word.base));
  const vague = firstPhrase(words, isSubject);
  const found = [angle, phrase.at(-1), phrase.slice(-2).join('_'), vague.at(-1)];
  return [...found, ...focuses.map((focus) => FOCUS_SUBJECTS[focus]), 'code'].filter(
    (subject): subject is string => !!subject,
  );
}

/** Names for a role of `kind`, best first. `clauses` are the ones that are asked for. */
export function nameRole(
  clauses: readonly Clause[],
  kind: Kind,
  focuses: readonly Focus[],
  decided?: Clause,
): string[] {
  const fits = (clause: Clause) => voteOf(clause)?.kind === kind;
  const lead = decided && fits(decided) ? decided : clauses.find(fits);
  const own = kind === 'explorer' && focuses[0] === 'diagnosis' ? 'diagnoser' : lead?.action;
  const [usual, spare] = KIND_DOERS[kind];
  const doer = own === undefined ? usual : own === 'helper' ? 'maintainer' : own;
  const words = [...(lead?.words ?? []), ...clauses.flatMap((clause) => clause.words)];
  const about = subjects(words, kind, focuses);
  const names = [doer, usual, spare].flatMap((end) => about.slice(0, 3).map((subject) => `${subject}_${end}`));
  return [...new Set([...names.filter((name) => name.length <= LONGEST_NAME), `code_${usual}`])].slice(0, MOST_NAMES);
}
