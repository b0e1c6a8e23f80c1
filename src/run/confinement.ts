// Settles with Codex, before the model acts, how a run is started and what is then in force.

import type { Ask } from '../codex/app-server.ts';
import { type Install, isOlder } from '../codex/install.ts';
import { INSTRUCTIONS_KEY, MODEL_KEY } from '../codex/keys.ts';
import { trustOf } from '../codex/layers.ts';
import { sandboxProblem } from '../codex/sandbox.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, stringsAt, type TomlValue, tableAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { listed } from '../text/words.ts';
import { askThread, consult, type Loaded, OFFLINE, type Thread } from './in-force.ts';
import { NO_LIMITS, type RunLimits } from './limits.ts';
import { mcpOverrides } from './mcp.ts';
import { type Overrides, overrideArgs, type Value } from './overrides.ts';
import { INSIDE_RUN, requireSignIn, startOptions } from './preflight.ts';
import { profileOf, readOnlyWays, type Sandbox, type Way, withWritable, writingWays } from './sandbox.ts';
import { scratchVariables } from './scratch.ts';

const FIRST_TO_LEAVE_TRUST = '0.169.0';
const ENVIRONMENT = 'shell_environment_policy';
const SANDBOX_TYPES: Record<Sandbox, string> = { 'read-only': 'readOnly', 'workspace-write': 'workspaceWrite' };
const MAY_LEAVE_SANDBOX =
  'Nothing was run, since it could not be kept in its sandbox. ' +
  "An administrator's policy has a model review requests to leave it (`approvals_reviewer`), which may grant them.";

export interface Wanted {
  install: Install;
  version: string | undefined;
  sandbox: Sandbox;
  /** The role's settings, but for its instructions. */
  settings?: Overrides;
  limits?: RunLimits;
  /** A private folder, to open where the top of the project is read-only. */
  scratch?: string;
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
  hasScratch: boolean;
  /** The role's paths that it cannot change in this run. */
  unopened: string[];
  /** What was asked for and is not in force. */
  notices: string[];
}

/** Sets variables for the role's commands alone. */
function commandVariables({ config, layers }: Loaded, variables: Record<string, string>): Overrides {
  const policy = tableAt(config, ENVIRONMENT);
  const names = Object.keys(variables);
  const overrides: Overrides = { [`${ENVIRONMENT}.set`]: variables };

  // A list of variables to include drops all others, even those that `set` gives. It has an old and a new form.
  const form = layers
    .flatMap((layer) => Object.keys(tableAt(layer.config, ENVIRONMENT)))
    .findLast((key) => ['filters', 'include_only', 'exclude'].includes(key));
  const included = stringsAt(policy, 'include_only') ?? [];
  if (form !== 'filters' && included.length > 0) overrides[`${ENVIRONMENT}.include_only`] = [...included, ...names];
  if (form === 'filters' && Object.values(tableAt(policy, 'filters')).includes('include')) {
    overrides[`${ENVIRONMENT}.filters`] = Object.fromEntries(names.map((name) => [name, 'include']));
  }
  return overrides;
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

function overruledNotices({ enforced }: Loaded, overrides: Overrides): string[] {
  const keys = Object.entries(overrides)
    .flatMap(([key, value]) => overruled(key, value, valueAt(enforced, ...key.split('.'))))
    // A server whose approvals stay is switched off.
    .filter((key) => !key.endsWith('approval_mode'));
  const names = listed(keys.map((key) => `\`${key}\``));
  return keys.length > 0 ? [`An administrator's policy sets ${names}, so the run's own setting does not apply.`] : [];
}

/** A reviewing model can grant a request to leave the sandbox. `codex exec` itself refuses every one. */
const mayBeApproved = ({ approvalPolicy, approvalsReviewer }: Thread): boolean =>
  approvalPolicy !== 'never' && approvalsReviewer !== 'user';

const hasNetwork = ({ sandbox }: Thread): boolean =>
  sandbox.type === 'dangerFullAccess' || sandbox.networkAccess === true;

function holds(way: Way, sandbox: Sandbox, thread: Thread, before: Thread): boolean {
  const isAsAsked = thread.sandbox.type === SANDBOX_TYPES[sandbox] && profileOf(thread) === way.profile;
  return isAsAsked && (hasNetwork(before) || !hasNetwork(thread));
}

async function settle(ask: Ask, loaded: Loaded, setup: Setup, wanted: Wanted): Promise<Confinement> {
  const { install, sandbox, limits = NO_LIMITS, scratch, signal } = wanted;
  const isReadOnly = sandbox === 'read-only';
  await requireSignIn(setup.place, loaded.config, install, signal);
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
  };

  const threadOf = (way: Way) =>
    askThread(ask, loaded, { ...way, overrides: { ...shared, ...way.overrides }, model: model as string | undefined });
  const problemOf = ({ overrides }: Way) =>
    sandboxProblem(install, { ...startOptions(setup.place), args: overrideArgs({ ...OFFLINE, ...overrides }), signal });

  /** Nothing where a policy forbids the folder. Codex calls any sandbox with a writable folder `workspace-write`. */
  async function withScratch(way: Way, thread: Thread): Promise<Way | undefined> {
    if (!scratch || !(isReadOnly || way.isNarrowed)) return undefined;
    const wider = withWritable(way, scratch, hasNetwork(thread));
    // The sandbox is tried first, since a profile that Codex cannot load is an error to a thread.
    if (await problemOf(wider)) return undefined;
    return holds(wider, 'workspace-write', await threadOf(wider), thread) ? wider : undefined;
  }

  for (const way of ways) {
    const thread = await threadOf(way);
    if (!holds(way, sandbox, thread, plain.thread)) continue;
    const hasLimits = isReadOnly || limits.paths.length > 0 || limits.protect.length > 0;
    if (hasLimits && mayBeApproved(thread)) throw new Failure(MAY_LEAVE_SANDBOX);

    const wider = await withScratch(way, thread);
    const problem = wider ? undefined : await problemOf(way);
    if (problem) throw new Failure(`Nothing was run. ${problem}`);

    const chosen = wider ?? way;
    const variables = { [INSIDE_RUN]: '1', ...(wider && scratch && scratchVariables(scratch)) };
    return {
      install,
      args: [
        `--model=${thread.model}`,
        ...(chosen.sandbox ? [`--sandbox=${chosen.sandbox}`] : []),
        ...(chosen.ignoresRules ? ['--ignore-rules'] : []),
        ...overrideArgs({ ...shared, ...commandVariables(loaded, variables), ...chosen.overrides }),
      ],
      sandbox,
      model: thread.model,
      effort: thread.reasoningEffort ?? undefined,
      takesInstructions: !(INSTRUCTIONS_KEY in loaded.enforced),
      hidesAgentsMd,
      hasScratch: wider !== undefined,
      unopened: way.unopened ?? [],
      notices: overruledNotices(loaded, narrowing),
    };
  }
  throw refusal;
}

/** Throws a `Failure` where the run cannot have that sandbox, or would be more open than plain Codex is there. */
export const confine = (setup: Setup, wanted: Wanted): Promise<Confinement> =>
  consult(setup, wanted, (ask, loaded) => settle(ask, loaded, setup, wanted));
