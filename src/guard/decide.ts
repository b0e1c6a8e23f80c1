import { runScript } from './command.ts';
import { realPath } from './disk.ts';
import { judgePatch } from './files.ts';
import { areaOf, cannotFollow, change, Denial, deny, denyIfReadOnly, type Limits, type Shell } from './limits.ts';

import { isPowerShell } from './powershell.ts';
import { filesOfRole, notesOf, type Place, surroundings } from './roles.ts';
import { maySpawn, objectionToSpawn } from './spawns.ts';
import { among, wordsIn } from './text.ts';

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

const MCP_READS = 'get list search read find query fetch describe view show check lookup preview validate';
const MCP_WRITES = `write create update delete remove edit add set put patch post push merge send insert replace move rename upload
  apply deploy publish commit save append drop reset checkout archive assign approve submit reply cancel fork`;

export const isSubagent = (call: ToolCall): boolean => Boolean(call.agent_id || call.agent_type);
const isReadOnly = (text: string) => notesOf(text, 'guard').includes('read-only');

/** What to tell the agent in place of running its call, or nothing if the call may go ahead. */
export function decide(call: ToolCall, place: Place): string | undefined {
  const isSpawn = /^(?!mcp__).*spawn_agent$/.test(call.tool_name);
  if (!isSubagent(call) && !isSpawn) return undefined;
  const { layers, repos } = surroundings(place);
  if (!isSubagent(call)) return objectionToSpawn(call, layers);
  const name = call.agent_type ?? 'default';
  const files = filesOfRole(name, layers, call.transcript_path ?? '');
  if (isSpawn) {
    const staysReadOnly = () =>
      filesOfRole(String(call.tool_input?.agent_type), layers, '').some(({ text }) => isReadOnly(text));
    if (!maySpawn(call, layers))
      return 'Subagents may not start more agents here. Do the work yourself, or tell your parent what else is needed.';
    if (files.some(({ text }) => isReadOnly(text)) && !staysReadOnly())
      return `The role "${name}" is read-only, and may start only read-only roles.`;
    return objectionToSpawn(call, layers);
  }
  const protectedForAll = layers.flatMap(({ base, config }) =>
    notesOf(config, 'protect').map((note) => areaOf(base, note)),
  );
  for (const { text, layer } of files.length > 0 ? files : [{ text: '', layer: { base: '' } }]) {
    const areas = (key: string) => notesOf(text, key).map((note) => areaOf(layer.base, note));
    const readOnly = isReadOnly(text);
    const protect = [...areas('protect'), ...protectedForAll];
    const limits = { readOnly, paths: readOnly ? [] : areas('path'), protect, allow: notesOf(text, 'allow'), repos };
    const shell = {
      limits,
      cwd: realPath(call.cwd ?? place.cwd),
      variables: new Map(),

      doing: 'this',
    };
    try {
      judgeServer(call, notesOf(text, 'mcp'));
      if (readOnly || limits.paths.length > 0 || protect.length > 0) judgeCall(call, shell);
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
  const isOwn = (server: string) =>
    tool.startsWith('mcp__')
      ? tool.replace(/\W/g, '_').startsWith(`mcp__${server.replace(/\W/g, '_')}__`)
      : input?.server === server;
  if (!own.some(isOwn))
    deny(own.length > 0 ? `its only MCP servers are ${own.join(', ')}` : 'it may use no MCP server');
}

function judgeCall({ tool_name: tool, tool_input: input = {} }: ToolCall, shell: Shell): void {
  const { command } = input;
  if (tool.startsWith('mcp__')) {
    const words = wordsIn(
      tool
        .replace(/^mcp__.*?__/, '')
        .replace(/merge.?request/i, '')
        .replace(/^close.?(?:issue|pull)/i, 'update'),
    );
    if (
      !among(
        words.find((word) => among(word, `${MCP_READS} ${MCP_WRITES}`)),
        MCP_WRITES,
      )
    )
      return;
    denyIfReadOnly(shell, `the name of \`${tool}\` says that it writes`);
    const files = [input.path, input.file_path, input.destination].filter((value) => typeof value === 'string');
    if (words.includes('file')) change(shell, files);
  } else if (/(?:followup_task|send_input)$/.test(tool)) denyIfReadOnly(shell, 'it may not hand work to another agent');
  else if (tool === 'apply_patch') judgePatch(String(command), shell);
  else if (tool !== 'Bash') return;
  else if (typeof command !== 'string') cannotFollow(shell, 'a command that is not text');
  else runScript(command, shell, isPowerShell(command));
}

function explain(role: string, { readOnly, paths, allow }: Limits, reason: string): string {
  const own = paths.length > 0 ? `may change only ${paths.map(({ text }) => text).join(', ')}` : 'has limits';
  return [
    `The role "${role}" ${readOnly ? 'is read-only' : own}, and ${reason}.`,
    ...(readOnly ? ['You may read, run checks, and write in the temporary folder.'] : []),
    ...(allow.length > 0 ? [`You may also run: ${allow.join('; ')}.`] : []),
    'If more is needed, do not work around this: say so in your reply to your parent.',
  ].join(' ');
}
