// The sandbox in which checks are tried: the one that a worker gets here, less full access and any way to the network.

import { delimiter } from 'node:path';
import type { Ask } from '../codex/app-server.ts';
import type { Install } from '../codex/install.ts';
import { startCodex } from '../codex/process.ts';
import { sandboxProblem } from '../codex/sandbox.ts';
import type { Setup } from '../codex/setup.ts';
import { type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { askThread, consult, type Loaded } from '../run/in-force.ts';
import { overrideArgs } from '../run/overrides.ts';
import { startOptions, withheldFolders } from '../run/preflight.ts';
import { bansReading, isBuiltIn, READ_ONLY, WORKSPACE, WORKSPACE_PATHS, wholeProfile } from '../run/profiles.ts';
import { legacyEntries, ownProfile, profileOf } from '../run/sandbox.ts';
import { IS_WINDOWS, inShell } from './script.ts';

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
  /** To go in front of PATH. */
  path: string;
}

export const PROXY = ['features', 'network_proxy'];
/** Any other key of a network's table may name somewhere to reach. */
export const PROXY_SWITCHES = ['enabled', 'allow_local_binding'];

function hasClosedProxy({ requirements }: Setup, { config, enforced }: Loaded, profile: TomlTable): boolean {
  const keys = [tableAt(config, ...PROXY), tableAt(profile, 'network')].flatMap(Object.keys);
  const isManaged = valueAt(enforced, ...PROXY) !== undefined || 'experimental_network' in requirements;
  return !isManaged && keys.every((key) => PROXY_SWITCHES.includes(key));
}

async function choose(ask: Ask, loaded: Loaded, setup: Setup): Promise<Omit<TrialSandbox, 'install' | 'start'>> {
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

  const active = profileOf(thread);
  const isTheirs = active !== undefined && !isBuiltIn(active);
  const standard = isReadOnly ? READ_ONLY : WORKSPACE;
  const parent = isTheirs ? active : standard;
  const definition = wholeProfile(tableAt(config, 'permissions'), parent) ?? {};

  const isClosed = hasClosedProxy(setup, loaded, definition);
  const hasProxy = valueAt(config, ...PROXY) === true || valueAt(config, ...PROXY, 'enabled') === true;
  const listens = networkAccess === true && !writesAnywhere && hasProxy && isClosed;
  const isNarrowed = writesAnywhere || (networkAccess === true && !listens);

  const narrowing = writesAnywhere ? WORKSPACE_PATHS : {};
  const filesystem = isTheirs ? narrowing : legacyEntries(thread.sandbox);
  const own = ownProfile(parent, filesystem, listens);
  // A policy may allow only the profiles that it names, so ours is for where none of those will do.
  const needsOwn = isNarrowed || listens || Object.keys(filesystem).length > 0;

  const setsPath = valueAt(config, 'shell_environment_policy', 'set', 'PATH') !== undefined;
  // A worker does not have what npx lends.
  const folders = withheldFolders(setup.place).filter((folder) => !folder.includes('node_modules'));
  return {
    args: [
      ...(needsOwn ? [...overrideArgs(own.overrides), '-P', own.profile] : ['-P', parent]),
      '--include-managed-config',
    ],
    profile: namesProfile ? active : undefined,
    isReadOnly,
    bansReading: bansReading(definition),
    listens,
    isNarrowed,
    hasClosedProxy: isClosed,
    path: setsPath ? '' : folders.join(delimiter),
  };
}

/** A policy can overrule every option, so Codex has the last word: it tells each command what network it has. */
async function requireClosed({ install, args, start, listens }: TrialSandbox, signal: AbortSignal): Promise<void> {
  const env = IS_WINDOWS ? '$env:' : '$';
  const echo = inShell(`echo "${env}CODEX_SANDBOX_NETWORK_DISABLED,${env}CODEX_NETWORK_PROXY_ACTIVE"`);
  const options = { ...start, stdin: 'ignore' } as const;
  const { stdout } = await startCodex(install, ['sandbox', ...args, '--', ...echo], options, [signal]);
  signal.throwIfAborted();

  const [isDisabled, isProxied] = stdout.trim().split(',');
  if (isProxied ? listens : isDisabled) return;

  const problem = await sandboxProblem(install, { ...start, args, signal });
  throw new Failure(`Nothing was run. ${problem ?? "A policy for Codex keeps the sandbox's network open here."}`);
}

/** Throws a `Failure` where there is no such sandbox to be had. */
export async function openSandbox(setup: Setup, install: Install, signal: AbortSignal): Promise<TrialSandbox> {
  const place = { ...setup.place, here: setup.place.target };
  const chosen = await consult({ ...setup, place }, { install, signal }, (ask, loaded) => choose(ask, loaded, setup));

  const sandbox = { ...chosen, install, start: startOptions(place) };
  await requireClosed(sandbox, signal);
  return sandbox;
}
