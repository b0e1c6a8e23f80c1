import crypto from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import type { ToolCall } from './decide.ts';
import { attempt, readText } from './disk.ts';
import { type Layer, rolesIn } from './roles.ts';
import { tomlValue } from './toml.ts';

const REFUSALS_PER_TURN = 4;

export function maySpawn(call: ToolCall, layers: Layer[]): boolean {
  const limit = layers.map(({ config }) => tomlValue(config, 'agents', 'max_depth')).find(Boolean) ?? 1;
  // The first line of a subagent's log gives its depth. With no log, it counts as a child of the main agent.
  const depth = /^.*?"thread_spawn":\{[^{}]*"depth":(\d+)/.exec(readText(call.transcript_path ?? ''))?.[1] ?? 1;
  return Number(depth) < Number(limit);
}

/** Why a spawn is sent back. With no role it would run unguarded on the parent's model, and copy the whole conversation. */
export function objectionToSpawn(call: ToolCall, layers: Layer[]): string | undefined {
  const input = call.tool_input ?? {};
  const said = (key: string) => String(input[key] ?? '').trim();
  // The older tool has no task name, and forks only when asked to.
  const isCurrent = 'task_name' in input;
  const isChosen = said('agent_type') !== '' && (!isCurrent || said('fork_turns') !== '');
  if (isChosen || said('fork_turns').toLowerCase() === 'all' || input.fork_context === true) return undefined;
  if (!mayRefuse(call, isCurrent ? said('task_name') : JSON.stringify(input.message ?? input.items))) return undefined;
  const roles = new Set([...rolesIn(layers)].map(({ name }) => `"${name}"`).sort());
  roles.delete('"default"');
  const choice = [...roles, '"default" for no special role'].join(', ');
  return [
    `Not started: say which role it takes${isCurrent ? ' and how much history it gets' : ''}, and call spawn_agent again.`,
    `Pass agent_type: ${said('agent_type') ? `"${said('agent_type')}"` : `one of ${choice}`}.`,
    isCurrent
      ? 'Pass fork_turns: "none", with a message that is complete in itself.'
      : 'Write a message that is complete in itself.',
    `Only if it needs this whole conversation, pass ${isCurrent ? 'fork_turns: "all"' : 'fork_context: true and no agent_type'}.`,
  ].join(' ');
}

/** A model that cannot comply must not get stuck, so each refusal is first recorded, as an empty file. */
function mayRefuse(call: ToolCall, task: string): boolean {
  if (!call.session_id) return false;
  const hash = (...parts: unknown[]) =>
    crypto.createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
  const folder = `${os.tmpdir()}/subagent-guard-${hash(call.session_id)}`;
  attempt(() => fs.mkdirSync(folder, 0o700));
  const isFirst = (...parts: unknown[]) =>
    attempt(() => fs.writeFileSync(`${folder}/${hash(call.agent_id, ...parts)}`, '', { flag: 'wx' }) ?? true) ?? false;
  return isFirst(task) && [...Array(REFUSALS_PER_TURN).keys()].some((count) => isFirst(call.turn_id, count));
}
