import { type Clause, mentions, plainWord, type Word } from '../clause.ts';
import { type Action, changesFiles } from '../vocabulary/actions.ts';
import { QUESTIONS } from '../vocabulary/english-grammar.ts';
import {
  AFTER_OBJECT,
  ASKS,
  COORDINATED,
  DESCRIBES_NOUN,
  finite,
  LIGHT_VERB,
  MAKES_OTHERWISE,
  NEGATED,
  NOT_ONLY,
  nominal,
  UNLISTED_VERB,
} from '../vocabulary/japanese-grammar.ts';
import { ARTEFACTS, FLAWS, REPLIES, SOUNDNESS, VERDICTS } from '../vocabulary/objects.ts';
import { respell } from './respell.ts';
import { japaneseTerms, type Term } from './terms.ts';

/** How an action is used: asked for, forbidden, or only mentioned, as レビュー is in レビューコメントを反映. */
type Use = 'asked' | 'forbidden' | 'mentioned';

const TAIL_LENGTH = 24;

/** `following` is the next action, to which this one may be joined. */
function useOf(term: Term, text: string, following: { start: number; use: Use }): Use {
  const tail = text.slice(term.end, term.end + TAIL_LENGTH);
  const light = term.isStem ? '' : LIGHT_VERB.exec(tail)?.[0];
  const ending = tail.slice(light?.length);
  if (NOT_ONLY.test(ending)) return 'asked';
  if (NEGATED.test(ending)) return 'forbidden';
  if ((light !== undefined && finite().test(ending)) || nominal().test(tail)) return 'asked';
  // The noun may be what a change is done to, as in 削除するファイル, so a change is not taken on trust.
  if (term.action && !changesFiles(term.action) && DESCRIBES_NOUN.test(tail)) return 'asked';
  return COORDINATED.test(tail.slice(0, following.start - term.end)) ? following.use : 'mentioned';
}

/** Reads from the end, where the verb is: in 調査と修正はしない the last action decides for both. */
function usesOf(terms: readonly Term[], text: string): Use[] {
  let following = { start: text.length, use: 'mentioned' as Use };
  const uses = terms.toReversed().map((term) => {
    if (!term.action) return 'mentioned';
    following = { start: term.start, use: useOf(term, text, following) };
    return following.use;
  });
  return uses.reverse();
}

/** A bare question asks for an answer or a verdict, and an unlisted verb done to a piece of code changes it. */
function impliedAction(ending: string, words: readonly Word[]): Action | undefined {
  if (VERDICTS.has(words.at(-1)?.base ?? '')) return 'reviewer';
  if (mentions(words, QUESTIONS)) return 'investigator';
  if (words.at(-1)?.base === 'whether') return 'checker';
  if (ASKS.test(ending)) return mentions(words, SOUNDNESS) || mentions(words, FLAWS) ? 'checker' : undefined;
  if (MAKES_OTHERWISE.test(ending)) return mentions(words, REPLIES) ? 'summarizer' : 'editor';
  return UNLISTED_VERB.test(ending) && mentions(words, ARTEFACTS) ? 'editor' : undefined;
}

function sentenceClauses(text: string, sentence: number): Clause[] {
  const terms = japaneseTerms(text);
  const uses = usesOf(terms, text);
  const clauses: Clause[] = [];
  let words: Word[] = [];
  let previousEnd = 0;
  for (const [at, { action, word, start, end }] of terms.entries()) {
    const use = uses[at];
    if (use === 'mentioned') {
      if (!word) continue;
      // Only words that touch form a compound: 監査ログ, but not テストの抜け.
      if (words.length > 0 && start > previousEnd) words.push(plainWord('of'));
      words.push(word);
      previousEnd = end;
      continue;
    }
    // An object that the glossary lacks still narrows a ban: 本体は触らない.
    if (words.length === 0 && AFTER_OBJECT.test(text.slice(Math.max(0, start - 3), start))) words.push(plainWord('it'));
    clauses.push({ action, verb: word, object: words.at(-1)?.base, words, negated: use === 'forbidden', sentence });
    words = [];
  }
  const action = clauses.every(({ negated }) => negated) ? impliedAction(text.slice(-TAIL_LENGTH), words) : undefined;
  return action || words.length > 0 ? [...clauses, { action, words, negated: false, sentence }] : clauses;
}

/** A word left in kana is a long run of it. Particles and endings are short, or one of a few. */
const mayHideWords = (sentence: string): boolean =>
  /[ぁ-ん]{3}|^[ぁ-ん]{2}|[a-z]$/.test(
    sentence.replace(/して(?:ほしい|ください)?|する|しない|だけ|まわり|について|から/g, '、'),
  );

/** Respelling builds large tables, so a sentence that reads well as typed does without. */
function readSentence(sentence: string, index: number): Clause[] {
  const asTyped = mayHideWords(sentence) ? [] : sentenceClauses(sentence, index);
  return asTyped.at(-1)?.action || sentence === '' ? asTyped : sentenceClauses(respell(sentence), index);
}

export const japaneseClauses = (text: string): Clause[] => text.split(/[。!?\n]+/).flatMap(readSentence);
