import { wordSet } from './lists.ts';

/** Real words that are a slip away from a word of the vocabulary, and must not be mended into it. */
export const LOOKALIKES = wordSet(`
  text`);
