// What to know about the roles that arrive. A source can have hundreds, so each thing is said once, for all of them.

import type { Setup } from '../codex/setup.ts';
import { tableAt } from '../disk/toml.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { groupBy } from '../text/group.ts';
import { count, listed, someOf } from '../text/words.ts';
import type { Incoming } from './incoming.ts';

/** Claude Code's tools for which Codex has none of that name, and no plain stand-in such as a shell for `Grep`. */
// biome-ignore format: a list
const LACKING_TOOLS = [
  'TodoWrite', 'TodoRead', 'TaskCreate', 'TaskUpdate', 'TaskList', 'AskUserQuestion', 'ExitPlanMode', 'WebFetch',
  'WebSearch', 'NotebookEdit', 'NotebookRead', 'SlashCommand', 'SendMessage', 'Task tool', 'Skill tool',
];
const LACKING = new RegExp(`\\b(?:${LACKING_TOOLS.join('|')})\\b|\\$\\{?CLAUDE_\\w+\\}?|\\$ARGUMENTS`, 'g');
const MCP_SERVER = /\bmcp__((?:(?!__)[\w-])+)/g;

const BYTES_A_TOKEN = 4;
/** About a sixth of the main agent's first request. */
const TOKENS_WORTH_A_WORD = 2000;

const code = (word: string): string => `\`${word}\``;

function leftBehind(roles: Incoming[]): string[] {
  const keys = [...new Set(roles.flatMap(({ leftKeys }) => leftKeys))].map(code);
  const lines = roles
    .filter(({ leftLines }) => leftLines.length > 0)
    .map(({ origin, leftLines }) => `${origin}:${leftLines.join(',')}`);

  return [
    ...(keys.length > 0 ? [`Only what takes effect in a Codex role is taken. Left behind: ${listed(keys)}.`] : []),
    ...(lines.length > 0 ? [`Comments and stray lines are left behind: ${listed(lines)}.`] : []),
  ];
}

function lackedByCodex({ config }: Setup, roles: Incoming[]): string[] {
  const uses = roles.flatMap(({ name, opened, tools = [] }) => {
    const text = [opened.definition.text, ...tools].join('\n');
    const servers = [...text.matchAll(MCP_SERVER)].map(([, server = '']) => server);
    const missing = servers.filter((server) => !(server in tableAt(config, 'mcp_servers')));
    const things = [...(text.match(LACKING) ?? []).map(code), ...missing.map((own) => `MCP server ${code(own)}`)];
    return [...new Set(things)].map((thing) => ({ name, thing }));
  });

  return [...groupBy(uses, ({ thing }) => thing)].map(
    ([thing, own]) => `Codex knows no ${thing} here. It is named by ${someOf(own.map(({ name }) => name))}.`,
  );
}

function costInContext(roles: Incoming[]): string[] {
  const bytes = Buffer.byteLength(roles.map(({ name, description }) => name + description).join());
  const tokens = Math.round(bytes / BYTES_A_TOKEN / 100) * 100;
  if (tokens < TOKENS_WORTH_A_WORD) return [];

  const cost = `about ${tokens.toLocaleString('en-US')} tokens of the main agent's context in every request`;
  return [`The descriptions of ${count(roles.length, 'role')} take ${cost}. Name fewer roles, or shorten them.`];
}

function unsureKinds(roles: Incoming[]): string[] {
  const names = roles.filter(({ isKindUnsure }) => isKindUnsure).map(({ name }) => name);
  if (names.length === 0) return [];

  const remedy = `${command(`edit ${shellWord(names[0] ?? '')} --kind explorer`)} changes that.`;
  return [`Taken as a worker, since neither its tools nor its description tell: ${someOf(names)}. ${remedy}`];
}

export const arrivalNotices = (setup: Setup, roles: Incoming[]): string[] => [
  ...leftBehind(roles),
  ...lackedByCodex(setup, roles),
  ...unsureKinds(roles),
  ...costInContext(roles),
];
