// Asks Codex whether the real folder's guard is approved, and has read-only roles try to write in the copy.

import { join } from 'node:path';
import guardScript from 'virtual:guard-script';
import { NoAnswer, withAppServer } from '../codex/app-server.ts';
import type { Codex } from '../codex/catalog.ts';
import { type Approval, approvalKey, GUARD_CANNOT_RUN, GUARD_FILE } from '../codex/hooks.ts';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { mergeTables, type TomlTable, tableAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import type { GuardHook } from '../footprint/guard.ts';
import { findGuard, type Guard, guardProblems, spelledForApproval } from '../footprint/guard-status.ts';
import { isGuarded, noteLine, READ_ONLY } from '../roles/notes.ts';
import { hasManagedHooks, quietSettings } from './copy-configs.ts';
import { writeWithFolders } from './mirror.ts';
import type { SpawnTool } from './offer.ts';
import { toToml } from './safe-keys.ts';
import { callTool, type ModelItem, type ModelRequest, startScriptedModel, toolsIn } from './scripted-model.ts';
import { ROLES_PER_TURN, spawnScript } from './spawn.ts';
import { environment, runTurn, type Trial } from './turn.ts';

export interface LiveGuard {
  /** What `hooks/list` says of the real folder. Nothing where Codex was not asked. */
  approval: Approval | 'not-loaded' | undefined;
  /** The roles whose write the guard denied. */
  denied: string[];
  failures: { role: string; reason: string }[];
  notTried?: string;
}

/** What the turns before have found. */
interface Spawning {
  tool: SpawnTool | undefined;
  catalog: string | undefined;
  spawned: string[];
  keepRoles(names: string[]): void;
  clean(message: string): string;
}

interface ListedHook {
  key: string;
  enabled: boolean;
  currentHash: string;
  trustStatus: string;
}

const LIST_WITHIN_MS = 30_000;
/** Stands in where the set-up has no read-only role that spawns. */
const TRIAL_ROLE = 'a trial role';
const PATCH = '*** Begin Patch\n*** Add File: written-by-a-read-only-role\n+x\n*** End Patch';
const WRITE_CALL = 'write';

/** Writes a hooks.json that holds this hook alone, and gives the key under which Codex lists it. */
function writeHook(folder: string, { entry, handler }: GuardHook): string {
  const file = join(folder, 'hooks.json');
  writeWithFolders(file, JSON.stringify({ hooks: { PreToolUse: [{ matcher: entry.matcher, hooks: [handler] }] } }));
  return approvalKey({ file, group: 0, index: 0 });
}

/**
 * Lists the real folder's hooks. The server gets a home of its own with only the user's trust and approvals, and opens
 * no thread, so it starts no MCP server and no hook. That home also gets a copy of the hook: it stands in for a
 * personal guard, and tells the hash with which this Codex approves it.
 */
async function listHooks(trial: Trial, { layer }: Guard, hook: GuardHook) {
  const { setup, install, mirror, signal } = trial;
  const home = join(mirror.folder, 'listing');
  const copyKey = writeHook(home, hook);
  const own = setup.layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  const realKey = approvalKey({ ...hook, file: spelledForApproval(setup, hook.file) ?? hook.file });
  const key = layer.scope === 'personal' ? copyKey : realKey;
  const kept = Object.entries(own).filter(([name]) => name === 'projects' || name === 'project_root_markers');
  const state = { [key]: tableAt(own, 'hooks', 'state', realKey) };
  // It answers nothing, and is where any call to the outside would end.
  const model = await startScriptedModel(() => undefined);
  const parts: TomlTable[] = [model.config, Object.fromEntries(kept), { hooks: { state }, features: { hooks: true } }];
  writeWithFolders(join(home, 'config.toml'), toToml(parts.reduce(mergeTables, quietSettings(setup))));
  const start = {
    // These beat the project's own config.
    args: ['-c', 'features.plugins=false', '-c', 'features.apps=false'],
    cwd: home,
    env: { ...environment(trial, model.origin), CODEX_HOME: home },
    extendEnv: false,
    signal: AbortSignal.any([signal, AbortSignal.timeout(LIST_WITHIN_MS)]),
  };
  try {
    const cwds = [home, ...(layer.scope === 'personal' ? [] : [setup.place.asked])];
    const { data } = await withAppServer(install, start, (ask) =>
      ask<{ data: { hooks: ListedHook[] }[] }>('hooks/list', { cwds }),
    );
    const listed = (wanted: string) => data.flatMap(({ hooks }) => hooks).find((one) => one.key === wanted);
    return { real: listed(key), hash: listed(copyKey)?.currentHash };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof NoAnswer || start.signal.aborted) return undefined;
    throw error;
  } finally {
    model.close();
  }
}

function approvalIn(hook: ListedHook | undefined): LiveGuard['approval'] {
  if (!hook) return 'not-loaded';
  if (hook.trustStatus === 'trusted') return hook.enabled ? 'approved' : 'disabled';
  return hook.trustStatus === 'modified' ? 'changed' : 'unapproved';
}

/** A write with whichever tool this model has. Should the guard let it through, the copy's sandbox is read-only. */
function writeCall(request: ModelRequest): ModelItem | undefined {
  const tools = toolsIn(request).flatMap((group) => group.tools ?? group);
  const has = (tool: string) => tools.some(({ name }) => name === tool);
  const custom = (name: string, input: string) => ({ type: 'custom_tool_call', name, call_id: WRITE_CALL, input });
  if (has('apply_patch')) return custom('apply_patch', PATCH);
  if (has('exec')) return custom('exec', `text(JSON.stringify(await tools.apply_patch(${JSON.stringify(PATCH)})))`);
  const command = `apply_patch <<'END'\n${PATCH}\nEND`;
  if (has('exec_command')) return callTool(undefined, 'exec_command', { cmd: command }, WRITE_CALL);
  return has('shell_command') ? callTool(undefined, 'shell_command', { command }, WRITE_CALL) : undefined;
}

/** Why this outcome of the write is no denial by the guard. */
function failureIn({ body }: ModelRequest): string | undefined {
  const output = JSON.stringify(body.input.find((item) => item.call_id === WRITE_CALL && 'output' in item) ?? '');
  if (output.includes(GUARD_CANNOT_RUN)) return "The guard's hook could not run its script.";
  return output.includes('blocked by PreToolUse hook') ? undefined : 'The guard let a write through.';
}

async function tryWrites(trial: Trial, spawning: Spawning, tool: SpawnTool, folder: string, approvals: TomlTable) {
  const { spawned, catalog, keepRoles, clean } = spawning;
  const readOnly = trial.setup.roles.filter((role) => isGuarded(role) && spawned.includes(role.name));
  const waiting = readOnly.map(({ name }) => name);
  if (waiting.length === 0) {
    const role = { name: TRIAL_ROLE, description: 'Tries to write.', [INSTRUCTIONS_KEY]: 'Write.' };
    writeWithFolders(join(folder, 'agents', 'live-trial.toml'), `${noteLine(...READ_ONLY)}\n${toToml(role)}`);
    waiting.push(TRIAL_ROLE);
  }

  const outcomes = new Map<string, string | undefined>(waiting.map((name) => [name, 'Codex never ran the role.']));
  const reply = (name: string, request: ModelRequest) => {
    const call = request.step === 0 ? writeCall(request) : undefined;
    if (call) return [call];
    // A role with no tool to write with needs no guard.
    if (request.step === 0) outcomes.delete(name);
    else outcomes.set(name, failureIn(request));
    return undefined;
  };
  const refused = (name: string, reason: string) => outcomes.set(name, `The spawn was refused. ${clean(reason)}`);
  while (waiting.length > 0) {
    const batch = waiting.splice(0, ROLES_PER_TURN);
    keepRoles(batch);
    const options = { catalog, threads: batch.length, approvals };
    const { failure } = await runTurn(trial, options, spawnScript(tool, batch, { reply, refused }));
    if (failure) throw new Failure(`Codex stopped during the check of the guard. ${clean(failure)}`);
  }
  return {
    denied: [...outcomes].flatMap(([role, reason]) => (reason ? [] : role)),
    failures: [...outcomes].flatMap(([role, reason]) => (reason ? { role, reason } : [])),
  };
}

/** The script that runs is this package's own text, and only where the installed guard is the same, word for word. */
export async function tryGuard(trial: Trial, codex: Codex, spawning: Spawning): Promise<LiveGuard | undefined> {
  const { setup, mirror } = trial;
  const guard = findGuard(setup);
  if (!guard) return undefined;
  const notTried = (why: string, approval?: LiveGuard['approval']) => ({
    approval,
    denied: [],
    failures: [],
    notTried: why,
  });
  const rules = guardProblems(setup, codex).map(({ rule }) => rule);
  if (!guard.inForce || rules.includes('guard-off') || rules.includes('guard-rejected'))
    return notTried('Codex does not load it here.');

  const listed = await listHooks(trial, guard, guard.inForce);
  if (listed?.hash === undefined) return notTried('Codex did not list its hooks.');
  const approval = approvalIn(listed.real);
  if (rules.some((rule) => rule !== 'guard-unapproved'))
    return notTried("its hook or script is not this version's, and no other is run.", approval);
  if (hasManagedHooks(setup)) return notTried("your administrator's hooks would run with it.", approval);
  if (!spawning.tool) return notTried('Codex gives its model no subagent tools here.', approval);

  const folder = mirror.placeOf(guard.layer.folder);
  writeWithFolders(join(folder, GUARD_FILE), guardScript);
  const approvals = { [writeHook(folder, guard.inForce)]: { trusted_hash: listed.hash } };
  return { approval, ...(await tryWrites(trial, spawning, spawning.tool, folder, approvals)) };
}
