import { type Action, byMeaning, byWord, lazily, plainWord, type Word } from '../clause.ts';
import { englishWords } from '../english/words.ts';
import { DEEDS, DOERS, VERBS } from '../vocabulary/english-actions.ts';
import { ACTION_TOPICS, GLOSSARY, VERB_STEMS, VERBAL_NOUNS } from '../vocabulary/japanese.ts';

/** Built on first use, so that an English purpose does not pay for it. */
export const dictionary = lazily(() => ({
  nouns: byWord(VERBAL_NOUNS),
  stems: byWord(VERB_STEMS),
  glossary: byMeaning(GLOSSARY),
  topics: byMeaning(ACTION_TOPICS),
}));

const LONGEST_TERM = 12;

const isHiragana = (letter: string): boolean => letter >= 'ぁ' && letter <= 'ん';
export const isKanji = (letter: string): boolean => letter >= '一' && letter <= '鿿';

/** A listed word found in Japanese text. */
export interface Term {
  start: number;
  end: number;
  action?: Action;
  /** A native verb, which inflects without する. */
  isStem?: boolean;
  word?: Word;
}

/** Verbs that only carry a criticism: ツッコミを入れる, 苦言を呈する. */
const CARRIER_VERB = /^を?(?:入れ|いれ|[付つ]け|投げ|ぶつけ|呈)/;

const LATIN = /[a-z0-9][a-z0-9 +'_-]*/y;

/** The longest listed word at `start`. */
function termAt(text: string, start: number): Term | undefined {
  const { nouns, stems, glossary, topics } = dictionary();
  for (let end = Math.min(text.length, start + LONGEST_TERM); end > start; end--) {
    const written = text.slice(start, end);
    const english = glossary.get(written) ?? topics.get(written);
    const action = nouns.get(written);
    const stem = stems.get(written);
    // 置き換え is a noun in 置き換えを and a verb in 置き換える.
    if (action && /[えしけ]$/.test(written) && 'るてたずま'.includes(text.charAt(end) || ' '))
      return { start, end, action, isStem: true };
    const carrier = action === 'critic' && CARRIER_VERB.exec(text.slice(end, end + LONGEST_TERM));
    if (carrier) return { start, end: end + carrier[0].length, action, isStem: true };
    if (english || action) return { start, end, action, word: english ? plainWord(english) : undefined };
    // 作 never inflects with し, so in 操作して it ends a word that is not listed.
    if (!stem || /^[作書組置読見知][しす]/.test(text.slice(start, start + 2))) continue;
    // A stem needs its ending (直す, not 直前), and one in kana needs a particle before it to be a word at all.
    const inflects = isHiragana(text.charAt(end)) || (written.length > 1 && !isKanji(text.charAt(end - 1)));
    const before = text.charAt(start - 1);
    const standsAlone =
      isKanji(written.charAt(0)) || written.length > 2 || 'をはも'.includes(before) || !isHiragana(before);
    if (inflects && standsAlone) return { start, end, action: stem, isStem: true };
  }
  return undefined;
}

/** English inside Japanese. Its last word may be the action: "PRをreviewして". */
function latinTerms(run: string, start: number): Term[] {
  const end = start + run.trimEnd().length;
  return englishWords(run).map((word, at, { length }) => {
    const action = DOERS.get(word.base) ?? DEEDS.get(word.base) ?? VERBS.get(word.base);
    // In Japanese an issue is always a ticket.
    return {
      start,
      end,
      word: word.base === 'issue' ? plainWord('ticket') : word,
      action: at === length - 1 ? action : undefined,
    };
  });
}

/** Finds the listed words by longest match, as Japanese has no spaces to split on. */
export function japaneseTerms(text: string): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < text.length; ) {
    LATIN.lastIndex = at;
    const run = LATIN.exec(text)?.[0];
    const term = run ? undefined : termAt(text, at);
    if (run) for (const latin of latinTerms(run, at)) terms.push(latin);
    if (term) terms.push(term);
    at = term?.end ?? at + (run?.length ?? 1);
  }
  return terms;
}
