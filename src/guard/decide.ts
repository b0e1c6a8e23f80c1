import { runScript } from './command.ts';
import { areaOf, cannotFollow, change, Denial, deny, denyIfReadOnly, type GuardLimits } from './limits.ts';
import { meaningsOf } from './notes.ts';
import { isPowerShell } from './powershell.ts';
import { judgePatch } from './programs.ts';
import { filesOfRole, type HookSetting, isReadOnly, notesOf, surroundings } from './roles.ts';
import { newShell, type Shell } from './shell.ts';
import { objectionToNesting, objectionToSpawn } from './spawns.ts';
import { fits, wordsIn } from './text.ts';
import { SERVICE_READS, SERVICE_WRITES } from './tools.ts';

/** What Codex tells a PreToolUse hook. Only a subagent's call has `agent_id` and `agent_type`. */
export interface ToolCall {
  tool_name: string;
  tool_input?: Record<string, unknown>;
  /** The command's own folder. */
  cwd?: string;
  session_id?: string;
  turn_id?: string;
  agent_id?: string;
  agent_type?: string;
  transcript_path?: string | null;
}

export const isSubagent = (call: ToolCall): boolean => Boolean(call.agent_id || call.agent_type);

/** What to tell the agent in place of running its call, or nothing if the call may go ahead. */
export function decide(call: ToolCall, place: HookSetting): string | undefined {
  const isSpawn = /^(?!mcp__).*spawn_agent$/.test(call.tool_name);
  if (!isSubagent(call) && !isSpawn) return undefined;

  const { layers, repos } = surroundings(place);
  if (!isSubagent(call)) return objectionToSpawn(call, layers);

  const name = call.agent_type ?? 'default';
  const roles = filesOfRole(name, layers, call.transcript_path ?? '');
  if (isSpawn) return objectionToNesting(call, layers, roles) ?? objectionToSpawn(call, layers);

  const areas = (text: string, base: string, key: string) => notesOf(text, key).map((note) => areaOf(base, note));
  const protectedForAll = layers.flatMap(({ config, base }) => areas(config, base, 'protect'));
  for (const { text, layer } of roles.length > 0 ? roles : [{ text: '', layer: { base: '' } }]) {
    const readOnly = isReadOnly({ text });
    const paths = readOnly ? [] : areas(text, layer.base, 'path');
    const protect = [...areas(text, layer.base, 'protect'), ...protectedForAll];
    const limits = { readOnly, paths, protect, allow: notesOf(text, 'allow').flatMap(meaningsOf), repos };
    try {
      judgeServer(
        call,
        notesOf(text, 'mcp').map((note) => meaningsOf(note).at(-1) ?? note),
      );
      judgeCall(call, newShell(limits, call.cwd ?? place.cwd));
    } catch (error) {
      if (error instanceof Denial) return explain(name, limits, error.message);
      throw error;
    }
  }
  return undefined;
}

function judgeServer({ tool_name: tool, tool_input: input }: ToolCall, servers: string[]): void {
  if (servers.length === 0 || !/^mcp__|_mcp_resource/.test(tool)) return;
  const own = servers.filter((server) => server !== 'none');
  // In a tool's name, Codex spells a server with letters, digits and `_` only.
  const spelled = (name: string) => name.replace(/\W/g, '_');
  const used = tool.startsWith('mcp__') ? tool : `mcp__${input?.server}__`;
  if (own.some((server) => spelled(used).startsWith(`mcp__${spelled(server)}__`))) return;
  deny(own.length > 0 ? `its only MCP servers are ${own.join(', ')}` : 'it may use no MCP server');
}

function judgeCall({ tool_name: tool, tool_input: input = {} }: ToolCall, shell: Shell): void {
  const { command } = input;
  if (tool.startsWith('mcp__')) judgeMcpTool(tool, input, shell);
  else if (/(?:followup_task|send_input)$/.test(tool)) denyIfReadOnly(shell, 'it may not hand work to another agent');
  else if (tool === 'apply_patch') judgePatch(String(command), shell);
  else if (tool === 'Bash' && typeof command === 'string') runScript(command, shell, isPowerShell(command));
  else if (tool === 'Bash') cannotFollow(shell, 'a command that is not text');
}

/** The first verb in the name decides. A merge request is a noun, and closing a browser changes nothing. */
function judgeMcpTool(tool: string, input: Record<string, unknown>, shell: Shell): void {
  const words = wordsIn(tool.replace(/^mcp__.*?__|merge.?request/gi, ''));
  const verb = words.find((word) => fits(word, `${SERVICE_READS} ${SERVICE_WRITES}`));
  if (!fits(verb, SERVICE_WRITES) && !/close.?(?:issue|pull)/i.test(tool)) return;
  denyIfReadOnly(shell, `the name of \`${tool}\` says that it writes`);
  if (words.includes('file') && typeof input.path === 'string') change(shell, [input.path]);
}

function explain(role: string, { readOnly, paths, allow }: GuardLimits, reason: string): string {
  const own = paths.length > 0 ? `may change only ${paths.map(({ text }) => text).join(', ')}` : 'has limits';
  return [
    `The role "${role}" ${readOnly ? 'is read-only' : own}, and ${reason}.`,
    ...(readOnly ? ['You may read, run checks, and write in the temporary folder.'] : []),
    ...(allow.length > 0 ? [`You may also run: ${allow.join('; ')}.`] : []),
    'If more is needed, do not work around this: say so in your reply to your parent.',
  ].join(' ');
}
