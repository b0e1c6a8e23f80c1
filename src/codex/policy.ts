// What an administrator has set for every user of this machine. Policy that comes from a device profile or from the
// account is in no file, so only Codex itself can tell it.

import { win32 } from 'node:path';
import { isTable, type KeyPath, type TomlTable, valueAt } from '../disk/toml.ts';

export interface PolicyFiles {
  /** Defaults, below the user's own config. */
  defaults: string;
  /** A config above every other, and above `-c`. Codex on Windows no longer reads one. */
  managed: string | undefined;
  /** Limits that nothing overrides. */
  requirements: string;
}

export function policyFiles(platform: string = process.platform): PolicyFiles {
  if (platform !== 'win32') {
    return {
      defaults: '/etc/codex/config.toml',
      managed: '/etc/codex/managed_config.toml',
      requirements: '/etc/codex/requirements.toml',
    };
  }
  const folder = win32.join(process.env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex');
  return {
    defaults: win32.join(folder, 'config.toml'),
    managed: undefined,
    requirements: win32.join(folder, 'requirements.toml'),
  };
}

/** Keys of requirements.toml that give the config key of the same name its value. */
const PINNED_KEYS = ['model_provider', 'model_catalog_json'];

/** The part of requirements.toml that reads as a config. The rest only limits what a config may say. */
export function pinnedConfig(requirements: TomlTable): TomlTable {
  const features = requirements.features ?? requirements.feature_requirements;
  return {
    ...Object.fromEntries(Object.entries(requirements).filter(([key]) => PINNED_KEYS.includes(key))),
    ...(isTable(features) && { features }),
  };
}

/** A key, and the file in which it has the value that counts. */
export interface Decision {
  file: string;
  key: KeyPath;
}

/** The requirement that keeps every hook but the administrator's own from running, approved or not. */
export function managedHooksOnly(requirements: TomlTable): Decision | undefined {
  const key = ['allow_managed_hooks_only'];
  return valueAt(requirements, ...key) === true ? { file: policyFiles().requirements, key } : undefined;
}
