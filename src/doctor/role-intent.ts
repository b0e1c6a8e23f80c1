// What the author of a file meant, where it follows an old article or another tool and Codex reads it otherwise.

import { basename, dirname } from 'node:path';
import { EFFORT_KEY, INSTRUCTIONS_KEY, MODEL_KEY, NICKNAMES_KEY } from '../codex/keys.ts';
import { type RoleFile, trimmed } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, type KeyPath, type TomlTable, valueAt } from '../disk/toml.ts';
import { oneLine, shorten } from '../text/words.ts';

const LONGEST_DESCRIPTION = 200;
const TEXT_NAME = /^(?:(?:developer|system|custom)[_-]?)?(?:instructions?|prompt)$|^system$/i;
/** The usual names of the text in a table such as `[instructions]`. */
const NAMES_IN_TEXT_TABLE = ['text', 'content', 'body', 'value'];
const FOUR_WORDS = /^\s*(?:\S+\s+){3}\S/;
const ROLE_KEYS = [MODEL_KEY, EFFORT_KEY, NICKNAMES_KEY, 'sandbox_mode', 'description', 'agent', 'agents', 'role'];

/** Tables that people put a role's keys in. */
export const WRAPPERS = [
  ...['agent', 'role', 'subagent', 'model', 'instructions', 'prompt'],
  ...['metadata', 'meta', 'config', 'settings', 'profile'],
];

/** The names that old articles and other tools give a role's keys. */
export const OTHER_NAMES: Record<string, string[]> = {
  name: [],
  description: ['when_to_use', 'summary', 'short_description', 'short-description', 'desc'],
  [MODEL_KEY]: [],
  [EFFORT_KEY]: ['reasoning_effort', 'reasoningEffort', 'effort'],
  sandbox_mode: ['sandbox'],
};

/** A string that is not blank, or a list of lines. */
export function textAt(settings: TomlTable, path: KeyPath): string | undefined {
  const value = valueAt(settings, ...path);
  const isLines = Array.isArray(value) && value.every((line) => typeof line === 'string');
  const text = isLines ? value.join('\n') : typeof value === 'string' ? value : undefined;
  return trimmed(text) && text;
}

/** Every place that holds instructions, in the file's order. All of them are the role's text. */
export function instructionPlaces(table: TomlTable, above: KeyPath = []): KeyPath[] {
  const [outer = '', holder = ''] = [above[0], above.at(-1)].map(String);
  return Object.entries(table).flatMap(([key, value]) => {
    const path = [...above, key];
    if (isTable(value)) return instructionPlaces(value, path);

    const text = textAt(table, [key]);
    const mayHoldText = above.length === 0 || WRAPPERS.includes(outer) || TEXT_NAME.test(outer);
    const isProse = NAMES_IN_TEXT_TABLE.includes(key) || FOUR_WORDS.test(text ?? '');
    const isMeant = mayHoldText && (TEXT_NAME.test(key) || (TEXT_NAME.test(holder) && isProse));
    // No table has a key of this name, so it has landed below a header by mistake.
    const isSunk = key === INSTRUCTIONS_KEY;
    return text && (isMeant || isSunk) ? [path] : [];
  });
}

/** The tables that each hold a whole role, such as `[agent]`, `[agents.NAME]` or `[[agents]]`. */
export function wrappedRoles(table: TomlTable, above: KeyPath = []): KeyPath[] {
  return Object.entries(table).flatMap(([key, value]) => {
    const path = [...above, Array.isArray(table) ? Number(key) : key];
    if (typeof value !== 'object' || path.length > 2 || /^(?:mcp_servers|skills|features|hooks)$/.test(key)) return [];
    const keys = Object.keys(value);
    const isRole = keys.includes('description') && keys.some((own) => TEXT_NAME.test(own));
    return isRole ? [path] : wrappedRoles(value as TomlTable, path);
  });
}

/** Whether this was written as a role, and is not some other TOML file, such as a pyproject.toml. */
function isMeantAsRole(file: string, text: string, { settings, faults }: RoleFile): boolean {
  if (faults.some(({ rule }) => rule === 'syntax'))
    return (
      basename(dirname(file)) === 'agents' ||
      /instructions|^\W*(?:name|description)\b/m.test(text.split(/^\[(?!agent)/m)[0] ?? '')
    );
  if (instructionPlaces(settings).length > 0 || wrappedRoles(settings).length > 0) return true;
  if (/(?:^|\.)config\.toml$/.test(basename(file))) return false;
  const keys = Object.keys(settings);
  return keys.length === 0 || keys.some((key) => ROLE_KEYS.includes(key));
}

export const isUnrelated = (definition: Definition): boolean =>
  definition.declaredAs === undefined &&
  definition.faults.length > 0 &&
  !isMeantAsRole(definition.file ?? '', definition.text, definition);

export const droppedCount = ({ definitions }: Setup): number =>
  definitions.filter((definition) => definition.faults.length > 0 && !isUnrelated(definition)).length;

/** The first sentence of a role's instructions, which is nearly always the one that says what the role is. */
export function firstSentence(instructions: string): string {
  const prose = instructions.slice(0, 5000).replace(/^\s*(?:#|<|---).*/gm, '');
  const [paragraph = ''] = prose.trim().split(/\n\s*(?:\n|[-*] )/);
  return shorten(/^.*?(?:[.!?](?= )|[。！？]|$)/.exec(oneLine(paragraph))?.[0] ?? '', LONGEST_DESCRIPTION);
}
