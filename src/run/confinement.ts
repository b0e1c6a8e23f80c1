// Settles with Codex, before the model acts, how a run is started and what is then in force.

import { type Ask, NoAnswer, withAppServer } from '../codex/app-server.ts';
import { type Install, isOlder } from '../codex/install.ts';
import { INSTRUCTIONS_KEY, MODEL_KEY } from '../codex/keys.ts';
import { trustOf } from '../codex/layers.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, stringsAt, type TomlValue, tableAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { listed } from '../text/words.ts';
import { processFailure } from './failures.ts';
import { askLoaded, askThread, type Loaded, type Thread } from './in-force.ts';
import { type Limits, NO_LIMITS } from './limits.ts';
import { mcpOverrides } from './mcp.ts';
import { type Overrides, overrideArgs, type Value } from './overrides.ts';
import { INSIDE_RUN, requireSignIn, startOptions } from './preflight.ts';
import { profileOf, readOnlyWays, type Sandbox, type Way, writingWays } from './sandbox.ts';

const FIRST_TO_LEAVE_TRUST = '0.169.0';
const ENVIRONMENT = 'shell_environment_policy';
const SANDBOX_TYPES: Record<Sandbox, string> = { 'read-only': 'readOnly', 'workspace-write': 'workspaceWrite' };

export interface Wanted {
  install: Install;
  version: string | undefined;
  sandbox: Sandbox;
  /** The role's settings, but for its instructions. */
  settings?: Overrides;
  limits?: Limits;
  signal: AbortSignal;
}

export interface Confinement {
  install: Install;
  /** For `codex exec`. */
  args: string[];
  sandbox: Sandbox;
  model: string;
  /** None where the model's own default applies. */
  effort: string | undefined;
  /** Whether `developer_instructions` are ours to set. */
  takesInstructions: boolean;
  /** The entry that keeps an older Codex from saving trust also keeps it from loading AGENTS.md. */
  hidesAgentsMd: boolean;
  /** What was asked for and is not in force. */
  notices: string[];
}

/** A list of variables to include drops all others, even those that `set` gives. It has an old and a new form. */
function keepMarker({ config, layers }: Loaded): Overrides {
  const policy = tableAt(config, ENVIRONMENT);
  const form = layers
    .flatMap((layer) => Object.keys(tableAt(layer.config, ENVIRONMENT)))
    .findLast((key) => ['filters', 'include_only', 'exclude'].includes(key));
  const included = (form !== 'filters' && stringsAt(policy, 'include_only')) || [];
  const isFiltered = form === 'filters' && Object.values(tableAt(policy, 'filters')).includes('include');
  return {
    [`${ENVIRONMENT}.set.${INSIDE_RUN}`]: '1',
    [`${ENVIRONMENT}.include_only`]: included.length > 0 ? [...included, INSIDE_RUN] : undefined,
    [`${ENVIRONMENT}.filters.${INSIDE_RUN}`]: isFiltered ? 'include' : undefined,
  };
}

/** An older Codex that may write saves trust for a project that has no entry, and starts its MCP servers. */
function wouldSaveTrust({ files, place, layers }: Setup, { version, sandbox }: Wanted): boolean {
  if (sandbox === 'read-only' || (version !== undefined && !isOlder(version, FIRST_TO_LEAVE_TRUST))) return false;
  // Those releases take no trust from managed_config.toml.
  const ownLayers = layers.filter(({ isEnforced }) => !isEnforced);
  return trustOf(files, place, ownLayers, place.here) === 'unset';
}

/** The keys at or below `key` to which an administrator gives another value than ours. */
function overruled(key: string, ours: Value | undefined, theirs: TomlValue | undefined): string[] {
  if (ours === undefined || theirs === undefined || ours === theirs) return [];
  if (!isTable(ours) || !isTable(theirs)) return [key];
  return Object.entries(ours).flatMap(([name, own]) => overruled(`${key}.${name}`, own as Value, theirs[name]));
}

function overruledNotice({ enforced }: Loaded, overrides: Overrides): string | false {
  const keys = Object.entries(overrides)
    .flatMap(([key, value]) => overruled(key, value, valueAt(enforced, ...key.split('.'))))
    // A server whose approvals stay is switched off.
    .filter((key) => !key.endsWith('approval_mode'));
  const names = listed(keys.map((key) => `\`${key}\``));
  return keys.length > 0 && `An administrator's policy sets ${names}, so the run's own setting does not apply.`;
}

/** A reviewing model can grant a request to leave the sandbox. `codex exec` itself refuses every one. */
const mayBeApproved = ({ approvalPolicy, approvalsReviewer }: Thread): boolean =>
  approvalPolicy !== 'never' && approvalsReviewer !== 'user';

function holds(way: Way, sandbox: Sandbox, thread: Thread, plain: Thread): boolean {
  const hasNetwork = (own: Thread) => own.sandbox.type === 'dangerFullAccess' || own.sandbox.networkAccess === true;
  const isAsAsked = thread.sandbox.type === SANDBOX_TYPES[sandbox] && profileOf(thread) === way.profile;
  return isAsAsked && (hasNetwork(plain) || !hasNetwork(thread));
}

async function settle(ask: Ask, setup: Setup, wanted: Wanted): Promise<Confinement> {
  const { install, sandbox, limits = NO_LIMITS } = wanted;
  const isReadOnly = sandbox === 'read-only';
  const loaded = await askLoaded(ask, setup.place.here);
  await requireSignIn(setup.place, loaded.config, install, wanted.signal);
  const plain = { setup, loaded, thread: await askThread(ask, loaded, { overrides: {} }) };
  const { ways, refusal } = isReadOnly ? readOnlyWays(plain) : writingWays(plain, limits);

  const { [MODEL_KEY]: model, ...settings } = wanted.settings ?? {};
  const hidesAgentsMd = wouldSaveTrust(setup, wanted);
  const narrowing: Overrides = {
    ...settings,
    ...mcpOverrides(loaded, isReadOnly, limits.servers),
    'agents.enabled': false,
    'features.multi_agent_v2': false,
  };
  const shared: Overrides = {
    ...narrowing,
    approval_policy: 'never',
    approvals_reviewer: 'user',
    projects: hidesAgentsMd ? { [setup.place.here]: { trust_level: 'untrusted' } } : undefined,
    ...keepMarker(loaded),
  };

  for (const way of ways) {
    const overrides = { ...shared, ...way.overrides };
    const thread = await askThread(ask, loaded, { ...way, overrides, model: model as string | undefined });
    if (!holds(way, sandbox, thread, plain.thread)) continue;
    if (isReadOnly && mayBeApproved(thread)) {
      throw new Failure(
        "Nothing was run, since it could not be kept read-only. An administrator's policy has a model review requests to leave the sandbox (`approvals_reviewer`), and that model may grant them.",
      );
    }
    const advice = (mayBeApproved(thread) ? [...limits.paths, ...limits.protect] : way.advice) ?? [];
    const notices = [
      overruledNotice(loaded, narrowing),
      advice.length > 0 &&
        `Codex's sandbox cannot hold the role to ${listed(advice.map(({ text }) => text))} here, so that is only advice.`,
    ];
    return {
      install,
      args: [
        `--model=${thread.model}`,
        ...(way.sandbox ? [`--sandbox=${way.sandbox}`] : []),
        ...(way.ignoresRules ? ['--ignore-rules'] : []),
        ...overrideArgs(overrides),
      ],
      sandbox,
      model: thread.model,
      effort: thread.reasoningEffort ?? undefined,
      takesInstructions: !(INSTRUCTIONS_KEY in loaded.enforced),
      hidesAgentsMd,
      notices: notices.filter((notice) => notice !== false),
    };
  }
  throw refusal;
}

/** Throws a `Failure` where the run cannot have that sandbox, or would be more open than plain Codex is there. */
export async function confine(setup: Setup, wanted: Wanted): Promise<Confinement> {
  // With plugins on, the server would fetch their catalog as it starts.
  const args = overrideArgs({ 'features.plugins': false });
  const start = { ...startOptions(setup.place), args, signal: wanted.signal };
  try {
    return await withAppServer(wanted.install, start, (ask) => settle(ask, setup, wanted));
  } catch (error) {
    throw error instanceof NoAnswer ? processFailure(setup, error.ending) : error;
  }
}
