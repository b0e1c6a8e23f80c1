import { readFileSync } from 'node:fs';
import { SEED_FIELDS, SEED_NAMES } from './seeds.ts';

/** Guesses at Codex's key names. Most are nonsense; Codex confirms each one that is kept. */
export interface Vocabulary {
  /** For tables where many names can be tried in one file. */
  wide: string[];
  /** For the tables under `features`, where each name costs several files. */
  narrow: string[];
  /** For choices that Codex does not list. */
  choices: string[];
  /** How many fields each of Codex's structs has, to tell when one was missed. */
  fieldCounts: Map<string, number>;
}

const CONFIG_TEXT = /struct \w+(?:Toml|Config)\b|max_concurrent_threads_per_session/;
const FEATURE_TEXT = /usage_hint_enabled/;
const LONGEST_WORD = 16;
const LONGEST_NAME = 60;

/** Rust stores its strings with nothing between them, so names are cut out wherever known words begin and end. */
function* namesIn(text: string, isWord: (word: string) => boolean) {
  for (const [run] of text.matchAll(/[a-z0-9_]+/g)) {
    for (let start = 0; start < run.length; start++) {
      if (run[start - 1] === '_') continue;
      let word = start;
      for (let end = start + 1; end <= run.length && end - word <= LONGEST_WORD; end++) {
        if (!isWord(run.slice(word, end))) continue;
        if (run[end] === '_') word = end + 1;
        else yield run.slice(start, end);
      }
    }
  }
}

const tokensIn = (text: string) =>
  text.split(/\s+/).filter((token) => /^[\w.-]+$/.test(token) && token.length <= LONGEST_NAME);
const affixes = (token: string) => [...token].flatMap((_, cut) => [token.slice(0, cut + 1), token.slice(cut)]);
const distinct = (...lists: Iterable<string>[]) => [...new Set(lists.flatMap((list) => [...list]))].sort();

export function readVocabulary(binary: string, known: { keys: string[]; choices: string[] }): Vocabulary {
  const texts = readFileSync(binary, 'latin1').match(/[\n -~]{24,}/g) ?? [];
  const uses = new Map<string, number>();
  for (const [word] of texts.join('.').matchAll(/(?<=[_ "`])[a-z][a-z0-9]+(?=[_ "`\n])/g)) {
    uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const [config, features] = [CONFIG_TEXT, FEATURE_TEXT].map((mark) =>
    texts.filter((text) => mark.test(text)).join(' '),
  );
  if (!config || !features) throw new Error(`${binary} holds no config keys. Name the native program, not a wrapper.`);
  const isCommon = (word: string) => (uses.get(word) ?? 0) >= (word.length < 3 ? 20 : 3);
  const narrow = distinct(SEED_NAMES, SEED_FIELDS.keys(), namesIn(features, isCommon), tokensIn(features));
  const wide = distinct(
    known.keys,
    narrow,
    namesIn(texts.join(' '), isCommon),
    namesIn(config, (word) => uses.has(word)),
    tokensIn(features).flatMap(affixes),
  );
  const counts = [...config.matchAll(/struct (\w+) with (\d+) element/g)];
  const fieldCounts = new Map(counts.map(([, name, count]) => [String(name), Number(count)]));
  return { wide, narrow, choices: distinct(known.choices, narrow), fieldCounts };
}
