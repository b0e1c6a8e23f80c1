// The sandbox in which checks are tried: the one that a worker gets here, less full access and any way to the network.

import { randomUUID } from 'node:crypto';
import { type Ask, NoAnswer, withAppServer } from '../codex/app-server.ts';
import type { Install } from '../codex/install.ts';
import { startCodex } from '../codex/process.ts';
import { sandboxProblem } from '../codex/sandbox.ts';
import type { Setup } from '../codex/setup.ts';
import { type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { processFailure } from '../run/failures.ts';
import { askLoaded, askThread, type Loaded, type Thread } from '../run/in-force.ts';
import { overrideArgs, type Value } from '../run/overrides.ts';
import { startOptions } from '../run/preflight.ts';
import { bansReading, isBuiltIn, READ_ONLY, WORKSPACE, wholeProfile } from '../run/profiles.ts';
import { echoCommand, IS_WINDOWS } from './script.ts';

export interface TrialSandbox {
  install: Install;
  /** The options of `codex sandbox`. */
  args: string[];
  start: ReturnType<typeof startOptions>;
  /** The permission profile that the user's config names. */
  profile: string | undefined;
  isReadOnly: boolean;
  bansReading: boolean;
  /** Whether a command may listen, on a network that leads nowhere. */
  listens: boolean;
  /** Whether the user's config gives a worker more than the trial has. */
  isNarrowed: boolean;
  /** Whether Codex's proxy, once switched on here, would let nothing through. */
  hasClosedProxy: boolean;
  setsPath: boolean;
}

const PROXY = ['features', 'network_proxy'];
/** Any other key of a network's table may name somewhere to reach. */
const HARMLESS_NETWORK_KEYS = ['enabled', 'allow_local_binding'];
const WORKSPACE_ONLY = {
  ':root': 'read',
  ':workspace_roots': { '.': 'write' },
  ':slash_tmp': 'write',
  ':tmpdir': 'write',
};

/** What the older `sandbox_workspace_write` settings add to the workspace profile, or take from it. */
function legacyEntries({ sandbox }: Thread): Record<string, Value> {
  return {
    ...Object.fromEntries((sandbox.writableRoots ?? []).map((root) => [root, 'write'])),
    ...(sandbox.excludeSlashTmp && { ':slash_tmp': 'read' }),
    ...(sandbox.excludeTmpdirEnvVar && { ':tmpdir': 'read' }),
  };
}

function hasClosedProxy({ requirements }: Setup, { config, enforced }: Loaded, profile: TomlTable): boolean {
  const keys = [tableAt(config, ...PROXY), tableAt(profile, 'network')].flatMap(Object.keys);
  const isManaged = valueAt(enforced, ...PROXY) !== undefined || 'experimental_network' in requirements;
  return !isManaged && keys.every((key) => HARMLESS_NETWORK_KEYS.includes(key));
}

async function choose(ask: Ask, setup: Setup): Promise<Omit<TrialSandbox, 'install' | 'start'>> {
  const loaded = await askLoaded(ask, setup.place.target);
  const { config } = loaded;
  if (IS_WINDOWS && valueAt(config, 'windows', 'sandbox') !== 'elevated') {
    throw new Failure('Nothing was run. On Windows, only `windows.sandbox = "elevated"` closes the network.');
  }

  // Codex is read-only until the project is trusted, and by then there is no worker.
  const namesProfile = 'default_permissions' in config;
  const overrides = namesProfile || 'sandbox_mode' in config ? {} : { sandbox_mode: 'workspace-write' };
  const thread = await askThread(ask, loaded, { overrides });
  const { type, networkAccess } = thread.sandbox;
  const isReadOnly = type === 'readOnly';
  const writesAnywhere = !isReadOnly && type !== 'workspaceWrite';

  const active = thread.activePermissionProfile?.id;
  const isTheirs = active !== undefined && !isBuiltIn(active);
  const standard = isReadOnly ? READ_ONLY : WORKSPACE;
  const parent = isTheirs ? active : standard;
  const definition = wholeProfile(tableAt(config, 'permissions'), parent) ?? {};

  const isClosed = hasClosedProxy(setup, loaded, definition);
  const hasProxy = valueAt(config, ...PROXY) === true || valueAt(config, ...PROXY, 'enabled') === true;
  const listens = networkAccess === true && !writesAnywhere && hasProxy && isClosed;
  const isNarrowed = writesAnywhere || (networkAccess === true && !listens);

  // Tables of one name are merged, so no config may be able to guess the name.
  const own = `trial-${randomUUID()}`;
  const narrowing = writesAnywhere ? WORKSPACE_ONLY : {};
  const filesystem = isTheirs ? narrowing : legacyEntries(thread);
  const ownProfile = { [`permissions.${own}`]: { extends: parent, filesystem, network: { enabled: listens } } };
  // A policy may allow only the profiles that it names, so ours is for where none of those will do.
  const needsOwn = isNarrowed || listens || Object.keys(filesystem).length > 0;
  return {
    args: [...(needsOwn ? [...overrideArgs(ownProfile), '-P', own] : ['-P', parent]), '--include-managed-config'],
    profile: namesProfile ? active : undefined,
    isReadOnly,
    bansReading: bansReading(definition),
    listens,
    isNarrowed,
    hasClosedProxy: isClosed,
    setsPath: valueAt(config, 'shell_environment_policy', 'set', 'PATH') !== undefined,
  };
}

/** A policy can overrule every option, so Codex has the last word: it tells each command what network it has. */
async function requireClosed({ install, args, start, listens }: TrialSandbox, signal: AbortSignal): Promise<void> {
  const problem = await sandboxProblem(install, { ...start, args, signal });
  if (problem) throw new Failure(`Nothing was run. ${problem}`);

  const echo = echoCommand(['CODEX_SANDBOX_NETWORK_DISABLED', 'CODEX_NETWORK_PROXY_ACTIVE']);
  const options = { ...start, stdin: 'ignore' } as const;
  const { stdout } = await startCodex(install, ['sandbox', ...args, '--', ...echo], options, [signal]);
  signal.throwIfAborted();

  const [isDisabled, isProxied] = stdout.trim().split(',');
  if (isProxied ? listens : isDisabled) return;
  throw new Failure("Nothing was run, since a policy for Codex keeps the sandbox's network open here.");
}

/** Throws a `Failure` where there is no such sandbox to be had. */
export async function openSandbox(setup: Setup, install: Install, signal: AbortSignal): Promise<TrialSandbox> {
  const start = { ...startOptions(setup.place), cwd: setup.place.target };
  // With plugins on, the server would fetch their catalog as it starts.
  const args = overrideArgs({ 'features.plugins': false });
  const chosen = await withAppServer(install, { ...start, args, signal }, (ask) => choose(ask, setup)).catch(
    (error) => {
      throw error instanceof NoAnswer ? processFailure(setup, error.ending) : error;
    },
  );

  const sandbox = { ...chosen, install, start };
  await requireClosed(sandbox, signal);
  return sandbox;
}
