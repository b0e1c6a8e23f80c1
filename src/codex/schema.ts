import type { TomlTable } from 'smol-toml';
import data from './data/config-schema.json';

export interface KeyProblem {
  path: (string | number)[];
  problem: 'unknown' | 'invalid';
  expected?: string;
  allowed?: string[];
}

export const SCHEMA_VERSION: string = data.codexVersion;
export const PROJECT_IGNORED_KEYS: readonly string[] = data.projectIgnored;
export const FEATURES: readonly string[] = data.features;

const unknownKeys = (keys: string[]): KeyProblem[] =>
  keys.filter((key) => !data.keys.includes(key)).map((key) => ({ path: [key], problem: 'unknown' }));

export function checkRoleKeys(table: TomlTable): KeyProblem[] {
  return unknownKeys(Object.keys(table).filter((key) => !['name', 'description', 'nickname_candidates'].includes(key)));
}

export function checkConfigKeys(table: TomlTable, scope: 'personal' | 'project'): KeyProblem[] {
  return unknownKeys(Object.keys(table).filter((key) => scope === 'personal' || !PROJECT_IGNORED_KEYS.includes(key)));
}
