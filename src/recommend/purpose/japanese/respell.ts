import { distance } from 'fastest-levenshtein';
import { respellings } from '../vocabulary/japanese-readings.ts';
import { dictionary, isHiragana, isKanji, LONGEST_TERM } from './dictionary.ts';
import { soundAlike } from './sounds.ts';
import { termAt } from './terms.ts';

/** Slips belong to typed text. Past this many letters it was pasted, and mending would only cost time. */
const TYPED_LETTERS = 80;
/** A sound this long is a word wherever it stands. A shorter one may be part of an ending. */
const DISTINCT_BEATS = 4;

const BEFORE_WORD = /(?:^|[^ぁ-ん]|[をはのにがともでなてずい]|から|だけ)$/;
const AFTER_NOUN = /^(?:$|[^ぁ-ん]|[をはのにがともでかやだ]|す[るれ]|し[てなたま]|せず|たんとう)/;
const AFTER_ACTION = /^(?:$|[、。係役]|担当|を?(?:す[るれ]|し[てなたま])|は?せず|を?お願い)/;
/** Endings that sound like a listed word: 修正しよう is no 仕様, and していこう no 移行. */
const ENDING =
  /(?<![のを])しよう(?:$|[、か])|(?<=[てで])い[こか]|ほしい|ください|したい|してい|しない|ないで|について/y;

/** Whether `typed`, between `before` and `after`, can stand for a word that sounds the same. */
function standsFor(typed: string, before: string, after: string): string | undefined {
  const { word, beats = 0 } = soundAlike(typed) ?? {};
  if (!word || beats < 2) return undefined;
  const { nouns, stems } = dictionary();
  // Other kanji mostly mean another word. They are a wrong conversion only where an action is due.
  if ([...typed].some((letter) => isKanji(letter) && !word.includes(letter))) {
    const isAction = nouns.has(word) && isKanji(word.charAt(0)) && AFTER_ACTION.test(after);
    return isAction && beats > 2 && typed.length <= word.length + 1 ? word : undefined;
  }
  if (beats >= DISTINCT_BEATS) return word;
  if (!BEFORE_WORD.test(before) || stems.has(before.slice(-1))) return undefined;
  if (stems.has(word))
    return isHiragana(after.charAt(0)) && (beats > 2 || /[をはてにで]$/.test(before)) ? word : undefined;
  // Of the shortest words only loans are safe: ばぐ, ろぐ.
  if (beats === 2) return /^[ァ-ー]+$/.test(word) ? word : undefined;
  return before === '' || AFTER_NOUN.test(after) || !isKanji(word.charAt(0)) ? word : undefined;
}

/** The loan word for an action that `rest` opens with, one letter off: デバグする, リファクタリンク. */
function mistypedLoan(rest: string): { word: string; length: number } | undefined {
  const typed = /^[ァ-ー]{3,}/.exec(rest)?.[0];
  const after = rest.slice(typed?.length);
  if (!typed || !AFTER_ACTION.test(after) || dictionary().glossary.has(typed)) return undefined;
  // A bare noun is more often just another word: コーナー is no コーダー.
  const shortest = after === '' ? DISTINCT_BEATS + 1 : DISTINCT_BEATS;
  const word = [...dictionary().nouns.keys()].find(
    (noun) => noun.length >= shortest && noun[0] === typed[0] && distance(noun, typed) === 1,
  );
  return word && !dictionary().nouns.has(typed) ? { word, length: typed.length } : undefined;
}

/** The word at `start` and where it ends: the longest one, whether it is listed as typed or only by its sound. */
function wordAt(text: string, start: number, before: string): { word: string; end: number } {
  const listedEnd = termAt(text, start)?.end ?? start + 1;
  ENDING.lastIndex = start;
  if (!ENDING.test(text)) {
    for (let end = Math.min(text.length, start + LONGEST_TERM); end > listedEnd; end--) {
      const word = standsFor(text.slice(start, end), before, text.slice(end));
      if (word) return { word, end };
    }
  }
  const loan = mistypedLoan(text.slice(start));
  if (loan && start + loan.length > listedEnd) return { word: loan.word, end: start + loan.length };
  return { word: text.slice(start, listedEnd), end: listedEnd };
}

/** Restores the usual spelling of words that were left in kana or converted wrongly: ちょう査, 週制する. */
export function respell(sentence: string): string {
  if (sentence.length > TYPED_LETTERS) return sentence;
  const text = respellings().reduce((mended, [slip, meant]) => mended.replace(slip, meant), sentence);
  let respelled = '';
  for (let at = 0; at < text.length; ) {
    const { word, end } = wordAt(text, at, respelled);
    respelled += word;
    at = end;
  }
  return respelled;
}
