import { setTimeout as delay } from 'node:timers/promises';
import type { SpawnTool } from './offer.ts';
import { callTool, type ModelRequest, type Script } from './scripted-model.ts';

export interface LiveRole {
  name: string;
  spawned: boolean;
  model: string | undefined;
  effort: string | undefined;
  /** Why it did not spawn. */
  error?: string;
}

/** Only for a child that Codex accepts and then never runs. A refused spawn is known at once. */
const PATIENCE_MS = 20_000;
const TASK = /live_check_(\d+)\b/g;

export const notSpawned = (name: string, error: string): LiveRole => ({
  name,
  spawned: false,
  model: undefined,
  effort: undefined,
  error,
});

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

/** A parent that spawns all of these roles in one reply, and stays until each has called the model or been refused. */
export function spawnScript(tool: SpawnTool, names: string[], report: (role: LiveRole) => void): Script {
  const pending = new Map(names.map((name, index) => [taskName(index), name]));
  const allSettled = new AbortController();
  const settle = (task: string, outcome: (name: string) => LiveRole) => {
    const name = pending.get(task);
    if (name === undefined) return;
    pending.delete(task);
    report(outcome(name));
    if (pending.size === 0) allSettled.abort();
  };
  let parent: string | undefined;

  return async (request) => {
    const { meta, body, step } = request;
    parent ??= meta.thread_id;
    if (meta.thread_id !== parent) {
      // The request carries `ultra` as the nearest effort that the API knows; the header has what the role got.
      const got = { model: body.model, effort: meta.reasoning_effort ?? body.reasoning?.effort };
      const task = JSON.stringify(body.input).match(TASK)?.at(-1) ?? '';
      return void settle(task, (name) => ({ name, spawned: true, ...got }));
    }
    if (step === 0) return [...pending].map(([task, name]) => spawnCall(tool, name, task));

    for (const task of pending.keys()) {
      const refusal = refusalOf(request, task);
      if (refusal) settle(task, (name) => notSpawned(name, refusal));
    }
    await delay(PATIENCE_MS, undefined, { signal: allSettled.signal, ref: false }).catch(() => {});
    return undefined;
  };
}
