import { checksum } from '../text/checksum.ts';
import { oneLine } from '../text/words.ts';

const STAMP = /create-codex-agents generated: v1 (\w+)/;

/** Templates carry this, and `stamped` fills it in. */
export const BLANK_STAMP = 'create-codex-agents generated: v1 0';

// What our own commands change later on: a role's pins, and a marked region.
const OURS_TO_CHANGE =
  /^(?:model|model_reasoning_effort) = "[^"\n]*"\r?$|^<!-- create-codex-agents:start [\s\S]*?(?:^<!-- create-codex-agents:end -->|$(?![\s\S]))/gm;

const sumOf = (text: string): string => checksum(oneLine(text.replace(STAMP, '').replace(OURS_TO_CHANGE, '')));

/** Marks a whole file as generated, so that it can later be told from one that somebody has edited. */
export const stamped = (text: string): string => text.replace(STAMP, `${BLANK_STAMP.slice(0, -1)}${sumOf(text)}`);

export const hasStamp = (text: string): boolean => STAMP.test(text);

export const isUnedited = (text: string): boolean => STAMP.exec(text)?.[1] === sumOf(text);
