import { join } from 'node:path';
import { type Layer, mergeLayers, OLD_THREADS_KEY, THREADS_KEY } from '../codex/layers.ts';
import { parseCatalog } from '../codex/models.ts';
import { configPath } from '../codex/place.ts';
import type { Decision } from '../codex/policy.ts';
import { ROLE_TABLE_KEYS } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isFile, readIfPossible } from '../disk/files.ts';
import {
  isTable,
  mergeTables,
  stringAt,
  stringsAt,
  type TomlTable,
  type TomlValue,
  tableAt,
  valueAt,
} from '../disk/toml.ts';
import { foldersInCopy, ROOT_MARKER } from './copy-files.ts';
import { type Mirror, writeWithFolders } from './mirror.ts';
import { CONFIG_KEYS, keepOnly, toToml } from './safe-keys.ts';

export interface ConfigOptions {
  /** A catalog file for Codex to use in place of its built-in one. */
  catalog: string | undefined;
  /** Set where roles will be spawned: how many at once, whatever the set-up's own limit. */
  threads?: number;
  /** Set where the guard is tried: the `hooks.state` that approves it. Otherwise hooks are off. */
  approvals?: TomlTable;
}

const mapValues = (table: TomlTable, change: (value: TomlValue, key: string) => TomlValue): TomlTable =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));

/** Leaves a path as it is written where that leads to the copy, so that it is Codex who resolves it. */
function repoint(pointer: string, layer: Layer, { place }: Setup, mirror: Mirror): string {
  const target = mirror.targetOf(configPath(pointer, layer.folder, place.home));
  return configPath(pointer, mirror.placeOf(layer.folder), mirror.placeOf(place.home)) === target ? pointer : target;
}

function copyOfLayer(layer: Layer, setup: Setup, mirror: Mirror, threads: number | undefined): TomlTable {
  const config = keepOnly(CONFIG_KEYS, layer.config);
  const catalog = stringAt(config, 'model_catalog_json');
  if (catalog !== undefined) {
    const file = configPath(catalog, layer.folder, setup.place.home);
    const text = readIfPossible(setup.files, file);
    config.model_catalog_json = mirror.targetOf(file);
    // The key can name any file, auth.json included.
    if (text !== undefined) writeWithFolders(config.model_catalog_json, parseCatalog(text) ? text : '{}');
  }
  if (!isTable(config.agents)) return config;
  config.agents = mapValues(config.agents, (value, key) => {
    if (threads && (key === THREADS_KEY || key === OLD_THREADS_KEY)) return BigInt(threads);
    if (!isTable(value)) return value;
    const table = threads ? keepOnly(ROLE_TABLE_KEYS, value) : value;
    const pointer = stringAt(table, 'config_file');
    return pointer === undefined ? table : { ...table, config_file: repoint(pointer, layer, setup, mirror) };
  });
  return config;
}

/** Codex reads an administrator's files where they are, so what those would start is switched off from above. */
export function quietSettings({ layers }: Setup): TomlTable {
  const system = mergeLayers(layers.filter((layer) => layer.scope === 'system'));
  return {
    approval_policy: 'never',
    sandbox_mode: 'read-only',
    cli_auth_credentials_store: 'file',
    notify: [],
    mcp_servers: mapValues(tableAt(system, 'mcp_servers'), () => ({ enabled: false })),
    otel: { exporter: 'none', trace_exporter: 'none', metrics_exporter: 'none' },
    // With unbounded retries, a Codex that outlived a killed check would wait for the scripted model for ever.
    features: {
      apps: false,
      hooks: false,
      memories: false,
      shell_snapshot: false,
      unbounded_connection_retries: false,
    },
  };
}

/** Whether an administrator has hooks here. Codex runs those unasked wherever hooks are on. */
export const hasManagedHooks = ({ files, layers, requirements }: Setup): boolean =>
  requirements.hooks !== undefined ||
  layers.some(
    ({ scope, folder, config }) =>
      scope === 'system' && (config.hooks !== undefined || isFile(files, join(folder, 'hooks.json'))),
  );

/** A key with which an administrator's file would beat the copy's config, and make Codex start or call something. */
export function enforcedNoise(setup: Setup): Decision | undefined {
  for (const { file, config } of setup.layers.filter(({ isEnforced }) => isEnforced)) {
    const features = ['plugins', 'apps', ...(hasManagedHooks(setup) ? ['hooks', 'codex_hooks'] : [])];
    const switches = [
      ['analytics', 'enabled'],
      ...features.map((name) => ['features', name]),
      ...Object.keys(tableAt(config, 'mcp_servers')).map((name) => ['mcp_servers', name, 'enabled']),
    ];
    const exporters = ['exporter', 'trace_exporter', 'metrics_exporter'].map((name) => ['otel', name]);
    const key =
      switches.find((own) => valueAt(config, ...own) === true) ??
      exporters.find((own) => (valueAt(config, ...own) ?? 'none') !== 'none') ??
      (stringsAt(config, 'notify')?.length ? ['notify'] : undefined) ??
      (config.model_provider === undefined ? undefined : ['model_provider']);
    if (key) return { file, key };
  }
  return undefined;
}

function personalSettings(setup: Setup, mirror: Mirror, { catalog, approvals }: ConfigOptions): TomlTable {
  const trusted = foldersInCopy(setup, mirror).map((folder) => [folder, { trust_level: 'trusted' }]);
  const guardSettings: TomlTable = approvals ? { features: { hooks: true }, hooks: { state: approvals } } : {};
  return {
    ...mergeTables(quietSettings(setup), guardSettings),
    ...(catalog !== undefined && { model_catalog_json: catalog }),
    project_root_markers: [ROOT_MARKER],
    projects: Object.fromEntries(trusted),
  };
}

function withThreads(config: TomlTable, threads: number): TomlTable {
  const limit = { [THREADS_KEY]: BigInt(threads) };
  // Codex drops a file's roles if it has both names of the key.
  const hasOldKey = valueAt(config, 'agents', OLD_THREADS_KEY) !== undefined;
  const hasOwnLimit = valueAt(config, 'features', 'multi_agent_v2', THREADS_KEY) !== undefined;
  return mergeTables(config, {
    ...(!hasOldKey && { agents: limit }),
    // This one counts the parent too.
    ...(hasOwnLimit && { features: { multi_agent_v2: { [THREADS_KEY]: BigInt(threads + 1) } } }),
  });
}

/** Writes each layer's config with only what bears on roles. `provider` points Codex at the scripted model. */
export function copyConfigs(setup: Setup, mirror: Mirror, provider: TomlTable, options: ConfigOptions): void {
  const { threads } = options;
  for (const layer of setup.layers.filter(({ scope }) => scope !== 'system')) {
    let config = copyOfLayer(layer, setup, mirror, threads);
    if (layer.scope === 'personal') {
      config = [config, personalSettings(setup, mirror, options), provider].reduce(mergeTables);
    }
    if (threads) config = withThreads(config, threads);
    writeWithFolders(join(mirror.placeOf(layer.folder), 'config.toml'), toToml(config));
  }
}
