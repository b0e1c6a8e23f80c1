import { objectionTo } from './command.ts';
import { readText } from './disk.ts';
import { readNotes } from './notes.ts';
import { configOf, layersOf, type Place, roleText } from './roles.ts';
import { tomlValue } from './toml.ts';

/** What Codex tells a PreToolUse hook. Only a subagent's call has `agent_id` and `agent_type`. */
export interface ToolCall {
  tool_name: string;
  tool_input?: { command?: unknown };
  agent_id?: string;
  agent_type?: string;
  transcript_path?: string | null;
}

/** What to tell a subagent in place of running its call, or nothing if the call may go ahead. */
export function decide(call: ToolCall, place: Place): string | undefined {
  const { tool_name: tool, agent_type: role = 'default' } = call;
  if (/^(?!mcp__).*spawn_agent$/.test(tool)) {
    return maySpawn(call, place)
      ? undefined
      : 'Subagents may not start more agents here. Do the work yourself, or tell your parent what else is needed.';
  }
  if (tool !== 'Bash' && tool !== 'apply_patch') return undefined;
  const objection = (allowed: string[]) =>
    tool === 'Bash'
      ? objectionTo(call.tool_input?.command, allowed, process.platform === 'win32')
      : 'a patch edits files';
  // Every role may read, so most calls need no look at the disk.
  if (!objection([])) return undefined;
  const notes = readNotes(roleText(role, place));
  if (!notes.some(([key, value]) => key === 'guard' && value === 'read-only')) return undefined;
  const allowed = notes.filter(([key]) => key === 'allow').map(([, value]) => value);
  const reason = objection(allowed);
  if (!reason) return undefined;
  return [
    `The role "${role}" is read-only, and ${reason}.`,
    'Read with rg, sed -n, cat, find, jq, git diff and the like.',
    ...(allowed.length > 0 ? [`You may also run: ${allowed.join('; ')}.`] : []),
    'If a file must change or another command must run, do not work around this: say so in your reply to your parent.',
  ].join(' ');
}

function maySpawn(call: ToolCall, place: Place): boolean {
  const limits = layersOf(place).map((layer) => tomlValue(configOf(layer), 'agents', 'max_depth'));
  // The first line of a subagent's log gives its depth. With no log, it counts as a child of the main agent.
  const depth = /"thread_spawn":\{[^{}]*"depth":(\d+)/.exec(readText(call.transcript_path ?? '', 16_384))?.[1];
  return Number(depth ?? 1) < Number(limits.find(Boolean) ?? 1);
}
