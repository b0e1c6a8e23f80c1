// What stands in for a key that a role lacks: the same text under another tool's name for it.

import { EFFORT_KEY, INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { trimmed } from '../codex/role-file.ts';
import { type KeyPath, stringAt, type TomlTable } from '../disk/toml.ts';
import { withEnding } from '../edit/lines.ts';
import { quoted, tomlBlock } from '../text/encode.ts';
import { oneLine, shorten } from '../text/words.ts';
import { instructionPlaces } from './role-intent.ts';

const LONGEST_DESCRIPTION = 200;
const OTHER_NAMES = {
  description: ['when_to_use', 'summary', 'short_description', 'short-description'],
  [EFFORT_KEY]: ['reasoning_effort', 'reasoningEffort', 'effort'],
};

export interface Move {
  /** The key that Codex reads. */
  key: string;
  from: KeyPath[];
  text: string;
}

export function findMoves(settings: TomlTable): Move[] {
  const has = (key: string) => trimmed(stringAt(settings, key)) !== undefined;
  const renamed = Object.entries(OTHER_NAMES).map(([key, names]) => {
    const name = names.find(has);
    return { key, from: name ? [[name]] : [] };
  });

  return [...renamed, { key: INSTRUCTIONS_KEY, from: instructionPlaces(settings) }]
    .filter(({ key, from }) => from.length > 0 && !has(key))
    .map(({ key, from }) => {
      const parts = from.map((path) => stringAt(settings, ...path));
      return { key, from, text: withEnding(parts.join('\n\n'), '\n') };
    });
}

export const tomlText = (text: string): string => (text.includes('\n') ? tomlBlock(text) : quoted(text));

/** Stands in for a description, since it is nearly always the sentence that says what the role is. */
export function firstSentence(instructions: string): string {
  const prose = instructions.slice(0, 5000).replace(/^\s*(?:#|<|---).*/gm, '');
  const [paragraph = ''] = prose.trim().split(/\n\s*(?:\n|[-*] )/);
  return shorten(/^.*?(?:[.!?](?= )|[。！？]|$)/.exec(oneLine(paragraph))?.[0] ?? '', LONGEST_DESCRIPTION);
}
