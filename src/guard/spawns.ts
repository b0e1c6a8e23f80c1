import crypto from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import type { ToolCall } from './decide.ts';
import { quietly, readText } from './disk.ts';
import { filesOfRole, isReadOnly, type Layer, type Role, rolesIn } from './roles.ts';
import { tomlValue } from './toml.ts';

const REFUSALS_PER_TURN = 4;

/** Why a subagent, bound by these role files, may not spawn. */
export function objectionToNesting(call: ToolCall, layers: Layer[], own: Role[]): string | undefined {
  const limit = layers.map(({ config }) => tomlValue(config, 'agents', 'max_depth')).find(Boolean) ?? 1;
  // The first line of a subagent's log gives its depth. With no log, it counts as a child of the main agent.
  const depth = /^.*?"thread_spawn":\{[^{}]*"depth":(\d+)/.exec(readText(call.transcript_path ?? ''))?.[1] ?? 1;
  if (Number(depth) >= Number(limit)) {
    return 'Subagents may not start more agents here. Do the work yourself, or tell your parent what else is needed.';
  }
  const child = filesOfRole(String(call.tool_input?.agent_type), layers, '');
  return own.some(isReadOnly) && !child.some(isReadOnly)
    ? 'A read-only role may start only read-only roles.'
    : undefined;
}

/** Why a spawn is sent back. Unless it says otherwise, it has the parent's model, no limits and the whole history. */
export function objectionToSpawn(call: ToolCall, layers: Layer[]): string | undefined {
  const input = call.tool_input ?? {};
  const said = (key: string) => String(input[key] ?? '').trim();
  // The older tool has no task name, and forks only when asked to.
  const isCurrent = 'task_name' in input;
  const isChosen = said('agent_type') !== '' && (!isCurrent || said('fork_turns') !== '');
  if (isChosen || said('fork_turns').toLowerCase() === 'all' || input.fork_context === true) return undefined;
  if (!mayRefuse(call, isCurrent ? said('task_name') : JSON.stringify(input.message ?? input.items))) return undefined;
  const roles = new Set([...[...rolesIn(layers)].map(({ name }) => name).sort(), 'default']);
  const role = said('agent_type') ? `"${said('agent_type')}"` : `one of "${[...roles].join('", "')}"`;
  const [fresh, fork] = isCurrent ? [' and fork_turns: "none"', 'fork_turns: "all"'] : ['', 'fork_context: true'];
  return (
    `Not started. Call spawn_agent again with agent_type: ${role}${fresh}, and a message that is complete in itself. ` +
    `Only if the task needs this whole conversation, pass ${fork} and no agent_type.`
  );
}

/** A model that cannot comply must not get stuck, so each refusal is first recorded, as an empty file. */
function mayRefuse(call: ToolCall, task: string): boolean {
  if (!call.session_id) return false;
  const hash = (...parts: unknown[]) =>
    crypto.createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
  const folder = `${os.tmpdir()}/subagent-guard-${hash(call.session_id)}`;
  quietly(() => fs.mkdirSync(folder, 0o700));
  const isFirst = (...parts: unknown[]) =>
    quietly(() => fs.writeFileSync(`${folder}/${hash(call.agent_id, ...parts)}`, '', { flag: 'wx' }) ?? true) ?? false;
  return isFirst(task) && [...Array(REFUSALS_PER_TURN).keys()].some((count) => isFirst(call.turn_id, count));
}
