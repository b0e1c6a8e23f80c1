import { isTable, type KeyPath, type TomlTable, type TomlValue } from '../disk/toml.ts';
import json from './data/config-schema.json';
import { NICKNAMES_KEY } from './keys.ts';
import { check, checkTable, ignoredKeys, type KeyProblem } from './schema-check.ts';
import type { Schema, Shape } from './schema-shape.ts';
import { startupProblems } from './schema-startup.ts';

export type { KeyProblem };

// The refresh script writes it from a Schema. TypeScript infers too narrow a type for lists of unlike objects.
const schema = json as unknown as Schema;

/** The Codex release that the data describes. `npm run refresh` moves it on. */
export const SCHEMA_VERSION: string = schema.codexVersion;
/** Top-level keys that Codex ignores in a project's config. */
export const PROJECT_IGNORED_KEYS: readonly string[] = schema.projectIgnored;
/** The top-level keys of a config, and the further ones of a role file. */
export const TOP_LEVEL_KEYS: readonly string[] = Object.keys({ ...schema.config, ...schema.role });
/** The keys of `[features]`, without their old names. */
export const FEATURES: readonly string[] = schema.features;

const { state: _approvals, ...hookEvents } = (schema.config.hooks as Shape).tables?.[0]?.fields ?? {};
export const HOOK_EVENTS: readonly string[] = Object.keys(hookEvents);

/** In a config, though not in a role, the current name silently wins over the old one. */
const RENAMED_KEYS = [
  ['agents', 'max_threads', 'max_concurrent_threads_per_session'],
  ['memories', 'no_memories_if_mcp_or_web_search', 'disable_on_external_context'],
] as const;

let roleFields: Schema['role'] | undefined;

/** Each problem makes Codex drop the role. */
export function checkRoleKeys(table: TomlTable): KeyProblem[] {
  roleFields ??= { ...schema.config, ...schema.role };
  return checkTable(table, roleFields, schema.shapes);
}

/**
 * `invalid` stops Codex from starting; `unknown` is a top-level key that it ignores.
 * Codex judges the merged layers, so pass those as `personal` to predict a start.
 */
export function checkConfigKeys(table: TomlTable, scope: 'personal' | 'project'): KeyProblem[] {
  const entries = Object.entries(table).filter(([key]) => scope === 'personal' || !PROJECT_IGNORED_KEYS.includes(key));
  const config = Object.fromEntries(entries);
  for (const [section, old, current] of RENAMED_KEYS) {
    const values = config[section];
    if (!isTable(values) || !(current in values)) continue;
    const { [old]: _, ...kept } = values;
    config[section] = kept;
  }
  const problems = checkTable(config, schema.config, schema.shapes).map(asConfigProblem);
  return problems.some(({ problem }) => problem === 'invalid')
    ? problems
    : [...problems, ...startupProblems(config, schema.providers)];
}

/** Below the top level, a key that Codex refuses is as fatal as a wrong value. */
const asConfigProblem = (found: KeyProblem): KeyProblem =>
  found.problem === 'unknown' && found.path.length > 1
    ? { ...found, variesByRelease: true, problem: 'invalid', expected: 'left out, as Codex does not know it' }
    : found;

/** Each problem makes Codex reject a hooks.json. Its events are those of a config's `[hooks]`. */
export function checkHooksFile(content: TomlValue): KeyProblem[] {
  const hooks = { tables: [{ fields: hookEvents, rest: 'any' }], tuple: { min: 0, items: [] } };
  const file = { tables: [{ fields: { description: 'string', hooks } }], tuple: { min: 0, items: ['string', hooks] } };
  return check(content, file, [], schema.shapes);
}

/** Top-level keys that stand below a header by mistake, in a table where Codex passes over them. */
export const sunkenKeys = (table: TomlTable): KeyPath[] =>
  [...ignoredKeys(table, { tables: [{ fields: schema.config }] }, [], schema.shapes)].filter((path) => {
    const key = String(path.at(-1));
    // Several tables have a `name` or a `description` by habit, and a profile's table may set anything.
    return (Object.hasOwn(schema.config, key) || key === NICKNAMES_KEY) && path[0] !== 'profiles';
  });
