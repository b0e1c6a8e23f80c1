import { GRAMMAR_WORDS, KUN_READINGS, ON_READINGS } from '../vocabulary/japanese-readings.ts';
import { lazily, wordList } from '../vocabulary/lists.ts';
import { dictionary, isKanji } from './dictionary.ts';

type Readings = ReadonlyMap<string, readonly string[]>;

const KATAKANA_OFFSET = 0x60;
/** Kana that are typed for one another, or that change in a compound: じつ and そう make じっそう. */
const ALIKE = 'っゃゅょぁぃぅぇぉぱぴぷぺぽづ';
const PLAIN = 'つやゆよあいうえおはひふへほず';

function byKanji(table: string): Readings {
  const readings = new Map<string, string[]>();
  for (const entry of wordList(table)) {
    const [sound = '', letters = ''] = entry.split(':');
    for (const kanji of letters) readings.set(kanji, [...(readings.get(kanji) ?? []), sound]);
  }
  return readings;
}

const onReadings = lazily(() => byKanji(ON_READINGS));
const kunReadings = lazily(() => byKanji(KUN_READINGS));

function fold(kana: string): string {
  let folded = '';
  for (const letter of kana) {
    const isKatakana = letter >= 'ァ' && letter <= 'ヶ';
    const hiragana = isKatakana ? String.fromCharCode(letter.charCodeAt(0) - KATAKANA_OFFSET) : letter;
    folded += PLAIN[ALIKE.indexOf(hiragana)] ?? hiragana;
  }
  return folded;
}

/** Every way to say `written`; none if it has a kanji without a reading. */
function soundsOf(written: string, readings: Readings): string[] {
  let sounds = [''];
  for (const letter of written) {
    const endings = isKanji(letter) ? (readings.get(letter) ?? []) : [letter];
    sounds = sounds.flatMap((sound) => endings.map((ending) => sound + ending));
  }
  return sounds.map(fold);
}

/** The listed word of each sound. Where two sound alike the later list wins, so actions come last. */
const wordsBySound = lazily(() => {
  const { glossary, stems, nouns } = dictionary();
  const words = new Map<string, string>();
  for (const word of [...glossary.keys(), ...wordList(GRAMMAR_WORDS), ...stems.keys(), ...nouns.keys()]) {
    // Kanji with an ending of their own, as in 下調べ, are read natively.
    const isCompound = /[一-鿿]{2}(?:$|[^ぁ-ん]|[になすのをが])/.test(word);
    const sounds = [...soundsOf(word, kunReadings()), ...(isCompound ? soundsOf(word, onReadings()) : [])];
    for (const sound of sounds) words.set(sound, word);
  }
  return words;
});

/** The listed word that sounds like `typed`, and the length of that sound in kana. */
export function soundAlike(typed: string): { word: string; beats: number } | undefined {
  for (const sound of [...soundsOf(typed, onReadings()), ...soundsOf(typed, kunReadings())]) {
    const word = wordsBySound().get(sound);
    if (word) return { word, beats: sound.length };
  }
  return undefined;
}
