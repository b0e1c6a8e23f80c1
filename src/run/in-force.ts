// What is in force in a folder, as Codex itself tells it. It knows of policy that is in no file, and how its release
// settles a conflict. No model is called.

import { type Ask, NoAnswer, withAppServer } from '../codex/app-server.ts';
import type { Install } from '../codex/install.ts';
import type { Setup } from '../codex/setup.ts';
import { mergeTables, type TomlTable, tableAt } from '../disk/toml.ts';
import { processFailure } from './failures.ts';
import { type Overrides, overrideArgs } from './overrides.ts';
import { startOptions } from './preflight.ts';

/** With plugins on, Codex would fetch their catalog as it starts. */
export const OFFLINE: Overrides = { 'features.plugins': false };

/** One layer that Codex has loaded. */
export interface LoadedLayer {
  /** Codex's word for it, such as `user` or `project`. */
  type: string;
  file: string | undefined;
  /** Set for a project's layer. */
  dotCodexFolder: string | undefined;
  config: TomlTable;
}

export interface Loaded {
  config: TomlTable;
  /** Lowest first. */
  layers: LoadedLayer[];
  /** What an administrator has set above our overrides. */
  enforced: TomlTable;
  /** The permission profiles that a thread may have. */
  allowedProfiles: string[];
}

/** What a thread gets. */
export interface Thread {
  model: string;
  reasoningEffort?: string | null;
  sandbox: {
    type: string;
    networkAccess?: boolean;
    writableRoots?: string[];
    excludeSlashTmp?: boolean;
    excludeTmpdirEnvVar?: boolean;
  };
  /** None under the older `sandbox_mode` settings. */
  activePermissionProfile?: { id: string } | null;
  approvalPolicy: unknown;
  approvalsReviewer: string;
}

export interface ThreadRequest {
  overrides: Overrides;
  /** These two stand for `--model` and `--sandbox`, which beat even managed_config.toml. */
  model?: string | undefined;
  sandbox?: 'read-only' | undefined;
}

interface ConfigAnswer {
  config: object;
  layers: { name: Omit<LoadedLayer, 'config'>; config: object; disabledReason?: string | null }[];
}

/** Codex gives every key that it knows, the unset ones as null. */
const asTable = (value: object): TomlTable => JSON.parse(JSON.stringify(value), (_key, own) => own ?? undefined);

async function askLoaded(ask: Ask, cwd: string): Promise<Loaded> {
  const answer = await ask<ConfigAnswer>('config/read', { cwd, includeLayers: true });
  const [{ requirements }, profiles] = await Promise.all([
    ask<{ requirements?: { featureRequirements?: object | null } | null }>('configRequirements/read'),
    ask<{ data: { id: string; allowed: boolean }[] }>('permissionProfile/list', { cwd }),
  ]);
  const layers = answer.layers
    .filter(({ disabledReason }) => !disabledReason)
    .map(({ name, config }) => ({ ...name, config: asTable(config) }))
    .reverse();
  const managed = layers.filter(({ type }) => type.startsWith('legacyManaged')).map(({ config }) => config);
  const required = { features: asTable(requirements?.featureRequirements ?? {}) };
  return {
    config: asTable(answer.config),
    layers,
    enforced: [...managed, required].reduce(mergeTables),
    allowedProfiles: profiles.data.filter(({ allowed }) => allowed).map(({ id }) => id),
  };
}

/** Lets `use` put its questions to a Codex that is started in `setup.place.here`. */
export async function consult<T>(
  setup: Setup,
  { install, signal }: { install: Install; signal: AbortSignal },
  use: (ask: Ask, loaded: Loaded) => Promise<T>,
): Promise<T> {
  const start = { ...startOptions(setup.place), args: overrideArgs(OFFLINE), signal };
  try {
    return await withAppServer(install, start, async (ask) => use(ask, await askLoaded(ask, start.cwd)));
  } catch (error) {
    throw error instanceof NoAnswer ? processFailure(setup, error.ending) : error;
  }
}

/** Starts a thread that takes no turn, leaves no log and starts no MCP server. */
export function askThread(ask: Ask, { config }: Loaded, { overrides, model, sandbox }: ThreadRequest): Promise<Thread> {
  const servers = Object.keys(tableAt(config, 'mcp_servers')).map((name) => [name, { enabled: false }]);
  const quiet = {
    mcp_servers: Object.fromEntries(servers),
    'features.apps': false,
    'features.hooks': false,
    'features.shell_snapshot': false,
  };
  // Given a `cwd`, Codex would save trust for a folder that it may write in. It uses its own without one.
  return ask('thread/start', { ephemeral: true, model, sandbox, config: { ...overrides, ...quiet } });
}
