// Tells a role that follows an old article or another tool from a TOML file that is about something else.

import { basename, dirname } from 'node:path';
import { EFFORT_KEY, INSTRUCTIONS_KEY, MODEL_KEY, NICKNAMES_KEY } from '../codex/keys.ts';
import { trimmed } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, type KeyPath, type TomlTable } from '../disk/toml.ts';

export const TEXT_NAME = /^(?:(?:developer|system|custom)[_-]?)?(?:instructions?|prompt)$/i;
/** The usual names of the text in a table such as `[instructions]`. */
const NAMES_IN_TEXT_TABLE = ['text', 'content', 'body', 'system'];
const ROLE_KEYS = [MODEL_KEY, EFFORT_KEY, NICKNAMES_KEY, 'sandbox_mode', 'description', 'agent', 'agents', 'role'];

/** Every place whose name says that it holds instructions, in the file's order. */
export function instructionPlaces(table: TomlTable, above: KeyPath = []): KeyPath[] {
  const isInTextTable = above.length === 1 && TEXT_NAME.test(String(above[0]));
  const namesText = (key: string) =>
    key === INSTRUCTIONS_KEY ||
    (above.length === 0 && TEXT_NAME.test(key)) ||
    (isInTextTable && (TEXT_NAME.test(key) || NAMES_IN_TEXT_TABLE.includes(key)));

  return Object.entries(table).flatMap(([key, value]) => {
    if (isTable(value)) return instructionPlaces(value, [...above, key]);
    return typeof value === 'string' && trimmed(value) && namesText(key) ? [[...above, key]] : [];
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

function isMeantAsRole({ file = '', text, settings, faults }: Definition): boolean {
  if (faults.some(({ rule }) => rule === 'syntax'))
    return basename(dirname(file)) === 'agents' || text.includes('instructions');
  if (instructionPlaces(settings).length > 0 || wrappedRoles(settings).length > 0) return true;
  if (/(?:^|\.)config\.toml$/.test(basename(file))) return false;

  const keys = Object.keys(settings);
  return keys.length === 0 || keys.some((key) => ROLE_KEYS.includes(key));
}

/** Whether Codex takes for a role a file that is none, such as a pyproject.toml. */
export const isUnrelated = (definition: Definition): boolean =>
  definition.declaredAs === undefined && definition.faults.length > 0 && !isMeantAsRole(definition);

export const droppedCount = ({ definitions }: Setup): number =>
  definitions.filter((definition) => definition.faults.length > 0 && !isUnrelated(definition)).length;
