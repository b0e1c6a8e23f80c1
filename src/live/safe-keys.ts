// What may go into the copy. These are allow-lists, so that a key of a later Codex which starts a program or names a
// server stays out by itself.

import { stringify } from 'smol-toml';
import { NICKNAMES_KEY } from '../codex/keys.ts';
import { isTable, type TomlTable, tableAt } from '../disk/toml.ts';
import { EFFECTIVE_KEYS } from '../roles/settings.ts';

const ONLY_IN_ROLES = ['name', 'description', NICKNAMES_KEY];

/** The last two start nothing, and bear on a request. */
export const ROLE_KEYS = [...EFFECTIVE_KEYS, 'model_context_window', 'service_tier'];

export const CONFIG_KEYS = [...ROLE_KEYS.filter((key) => !ONLY_IN_ROLES.includes(key)), 'agents', 'model_catalog_json'];

/** Switching a feature off is always safe. Of the rest, these decide which subagent tools the parent gets. */
const isSafeFeature = ([name, value]: [string, unknown]): boolean =>
  value === false || ['multi_agent', 'multi_agent_v2', 'collab'].includes(name);

export function keepOnly(keys: string[], table: TomlTable): TomlTable {
  const kept = Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
  if (isTable(kept.features)) {
    kept.features = Object.fromEntries(Object.entries(tableAt(table, 'features')).filter(isSafeFeature));
  }
  return kept;
}

export const toToml = (table: TomlTable): string => stringify(table, { numbersAsFloat: true });
