import type { Clause } from './clause.ts';
import { englishClauses } from './english/clauses.ts';
import { lookUp } from './english/lexicon.ts';
import { japaneseClauses } from './japanese/clauses.ts';
import { japaneseTerms } from './japanese/terms.ts';
import { JAPANESE, MARK, type Sentence, spell } from './sentences.ts';
import { wordFor } from './tools.ts';
import { VERBS } from './vocabulary/english-actions.ts';
import { FUNCTION_WORDS } from './vocabulary/english-grammar.ts';

/** An accent, or one of the commonest short words of the other languages that are written in Latin letters. */
const FOREIGN_WORD =
  /[^a-z]|^(?:de|del|el|l[aeo]s?|un[ae]?|por|para|que|y|en|et|d[ue]s?|dans|pour|der|das|den|die|und|auf|nach|il|di|gli|os|het|een|van|voor|och|dan|yang|untuk|ve)$/;

/** Whether the purpose is in English or Japanese. Developers mix English words into every language. */
export function isReadable(sentences: readonly Sentence[]): boolean {
  const text = sentences
    .map((sentence) => sentence.text.replace(MARK, ' '))
    .join(' ')
    .toLowerCase();
  if (/[ぁ-ヿ]/.test(text)) return true;
  const words = text.match(/\p{sc=Latin}+/gu) ?? [];
  const known = words.flatMap((word) => lookUp(word) ?? []);
  const grammar = known.filter(({ text }) => text.length > 2 && FUNCTION_WORDS.some((list) => list.has(text))).length;
  const opensWithVerb = VERBS.has(lookUp(words[0] ?? '')?.base ?? '') && /^\W*[a-z]/.test(text);
  const english = grammar + (opensWithVerb ? 1 : 0);
  const otherLetters = text.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (otherLetters > english * 6) {
    // Japanese with no kana is a few listed words, 障害調査, which Chinese is not.
    const terms = japaneseTerms(text).filter(({ start }) => JAPANESE.test(text.charAt(start)));
    return terms.reduce((sum, { start, end }) => sum + end - start, 0) >= otherLetters * 0.5 && otherLetters <= 12;
  }
  const foreign = words.filter((word) => FOREIGN_WORD.test(word)).length;
  return foreign <= english && (english > 0 || words.length < 4 || known.length * 3 > words.length);
}

const BANNING_HEADING = /\b(?:not|never|don['’]?t|avoid|forbidden|out of scope)\b|禁止|しない|やらない/i;

function clausesOf(sentence: Sentence): Clause[] {
  const text = spell(sentence, ({ type, text }) => ` ${type === 'path' ? 'path' : wordFor(text)} `)
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replaceAll('—', ' - ')
    .trim();
  if (!JAPANESE.test(text)) return englishClauses(text);
  const clauses = japaneseClauses(text);
  // An English sentence may only quote Japanese: "fix the ログイン page".
  return clauses.some(({ action }) => action) ? clauses : [...englishClauses(text), ...clauses];
}

export function parsePurpose(sentences: readonly Sentence[]): Clause[] {
  return sentences.flatMap((sentence, at) => {
    const isBanned = BANNING_HEADING.test(sentence.heading);
    return clausesOf(sentence).map((clause) => ({ ...clause, sentence: at, negated: clause.negated || isBanned }));
  });
}
