import { setTimeout as delay } from 'node:timers/promises';
import type { SpawnTool } from './offer.ts';
import { callTool, type ModelItem, type ModelRequest, type Script } from './scripted-model.ts';

/** Only for a child that Codex accepts and then never runs. A refused spawn is known at once. */
const PATIENCE_MS = 20_000;
/** A Codex process keeps every child in memory until it ends. */
export const ROLES_PER_TURN = 50;
const TASK = /live_check_(\d+)\b/g;

const taskName = (index: number): string => `live_check_${index}`;

function spawnCall({ namespace, namesTasks }: SpawnTool, role: string, task: string) {
  const input = { agent_type: role, message: task, ...(namesTasks && { task_name: task, fork_turns: 'none' }) };
  return callTool(namespace, 'spawn_agent', input, task);
}

/** A spawn that works answers with a JSON object, and one that fails with a sentence. */
function refusalOf({ body }: ModelRequest, task: string): string | undefined {
  const output = body.input.find((item) => item.call_id === task && 'output' in item)?.output;
  return typeof output === 'string' && !output.startsWith('{') ? output : undefined;
}

export interface Children {
  /** What a role's child says next. Nothing ends it. */
  reply(name: string, request: ModelRequest): ModelItem[] | undefined;
  refused(name: string, reason: string): void;
}

/** A parent that spawns all of these roles in one reply, and stays until each has ended or been refused. */
export function spawnScript(tool: SpawnTool, names: string[], children: Children): Script {
  const pending = new Map(names.map((name, index) => [taskName(index), name]));
  const allSettled = new AbortController();
  const settle = (task: string) => {
    pending.delete(task);
    if (pending.size === 0) allSettled.abort();
  };
  let parent: string | undefined;

  return async (request) => {
    const { meta, body, step } = request;
    parent ??= meta.thread_id;
    if (meta.thread_id !== parent) {
      const task = JSON.stringify(body.input).match(TASK)?.at(-1) ?? '';
      const name = pending.get(task);
      const items = name === undefined ? undefined : children.reply(name, request);
      if (!items) settle(task);
      return items;
    }
    if (step === 0) return [...pending].map(([task, name]) => spawnCall(tool, name, task));

    for (const [task, name] of pending) {
      const refusal = refusalOf(request, task);
      if (!refusal) continue;
      children.refused(name, refusal);
      settle(task);
    }
    await delay(PATIENCE_MS, undefined, { signal: allSettled.signal, ref: false }).catch(() => {});
    return undefined;
  };
}
