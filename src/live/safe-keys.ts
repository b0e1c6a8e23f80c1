import { isTable, type TomlTable, tableAt } from '../disk/toml.ts';

// Allow-lists, so that a key of a later Codex which starts a program or names a server stays out by itself.

const SHARED_KEYS = [
  'model',
  'model_reasoning_effort',
  'model_reasoning_summary',
  'model_verbosity',
  'model_context_window',
  'personality',
  'service_tier',
  'developer_instructions',
  'features',
  'skills',
];

export const ROLE_KEYS = [...SHARED_KEYS, 'name', 'description', 'nickname_candidates'];
export const CONFIG_KEYS = [
  ...SHARED_KEYS,
  'agents',
  'model_catalog_json',
  'project_doc_max_bytes',
  'project_doc_fallback_filenames',
];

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
