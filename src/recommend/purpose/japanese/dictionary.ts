import { VERB_STEMS, VERBAL_NOUNS } from '../vocabulary/japanese-actions.ts';
import { ACTION_TOPICS, GLOSSARY } from '../vocabulary/japanese-glossary.ts';
import { byWord, lazily } from '../vocabulary/lists.ts';

/** Built on first use, so that an English purpose does not pay for it. */
export const dictionary = lazily(() => ({
  nouns: byWord(VERBAL_NOUNS),
  stems: byWord(VERB_STEMS),
  glossary: byWord(GLOSSARY),
  topics: byWord(ACTION_TOPICS),
}));

export const LONGEST_TERM = 12;

export const isHiragana = (letter: string): boolean => letter >= 'ぁ' && letter <= 'ん';
export const isKanji = (letter: string): boolean => letter >= '一' && letter <= '鿿';
