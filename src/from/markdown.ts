import { basename } from 'node:path';
import { INSTRUCTIONS_KEY, MODEL_KEY } from '../codex/keys.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { firstSentence } from '../doctor/role-intent.ts';
import { withEnding, withLineFeeds } from '../edit/lines.ts';
import { FileProblem, quietly } from '../errors.ts';
import type { Kind } from '../recommend/kinds.ts';
import { readPurpose } from '../recommend/purpose/index.ts';
import { noteLine } from '../roles/notes.ts';
import { openRole } from '../roles/revise.ts';
import { SETTINGS } from '../roles/settings.ts';
import { printable, quoted, tomlBlock } from '../text/encode.ts';
import { oneLine } from '../text/words.ts';
import { type Incoming, usableName } from './incoming.ts';

// Agents in Markdown with a YAML header, as Claude Code keeps them in `.claude/agents`.

type Header = Record<string, unknown>;

const FILE = /^\s*---[ \t]*\n([\s\S]*?\n)?---[ \t]*(?:\n|$)([\s\S]*)/;
const EDITING_TOOL = /^(?:\*|all|(?:multi|notebook)?edit|write)/i;
/** These start programs, and may hold tokens. */
const NOT_TAKEN = ['hooks', 'mcpServers', 'mcp-servers'];
const KEY_LINE = /^(name|description|tools|disallowedTools|model|color|permissionMode|skills|hooks|mcpServers):[ \t]*/m;

/** Claude Code writes descriptions with bare colons, which are not YAML. Such a header is split at the keys that it knows. */
async function readHeader(text: string): Promise<Header> {
  const { load } = await import('js-yaml');
  const parsed = quietly(() => load(text));
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return parsed as Header;
  const [, ...parts] = text.split(KEY_LINE);
  return Object.fromEntries(
    parts.flatMap((key, index) =>
      index % 2 === 0 ? [[key, parts[index + 1]?.trim().replace(/^(["'])(.*)\1$/s, '$2')]] : [],
    ),
  );
}

const textOf = (value: unknown): string | undefined =>
  (['string', 'number'].includes(typeof value) && String(value).trim()) || undefined;

function toolsIn(value: unknown): string[] | undefined {
  if (value === undefined || value === null) return undefined;
  const isSwitchTable = typeof value === 'object' && !Array.isArray(value);
  const names = isSwitchTable ? Object.entries(value).flatMap(([tool, isOn]) => (isOn ? tool : [])) : [value].flat();
  return (
    names
      .join()
      .replace(/\([^)]*\)/g, '')
      .match(/[\w*-]*[\w*]/g) ?? []
  );
}

/** Nothing where the header leaves the agent every tool. */
function mayEdit({ tools, disallowedTools, permissionMode }: Header): boolean | undefined {
  const denied = toolsIn(disallowedTools)?.map((tool) => tool.toLowerCase()) ?? [];
  if (permissionMode === 'plan' || (denied.includes('edit') && denied.includes('write'))) return false;
  return toolsIn(tools)?.some((tool) => EDITING_TOOL.test(tool) && !denied.includes(tool.toLowerCase()));
}

function kindFrom(edits: boolean | undefined, name: string, description: string): Kind {
  if (edits) return 'worker';
  const title = name.replace(/[_-]/g, ' ');
  const [named, described] = [readPurpose(title), readPurpose(`${title}. ${description.slice(0, 200)}`)];
  const { kind } = described.sure ? described : named;
  if (edits === false) return kind === 'worker' ? 'explorer' : kind;
  // It has every tool. Descriptions of such agents list all that they know, so one alone does not make an explorer.
  const isSure = named.sure ? named.kind === kind : described.sure && kind === 'reviewer';
  return isSure ? kind : 'worker';
}

/** `isExpected` says that the file was meant to be an agent. Elsewhere, one without a name and a description is passed over. */
export async function incomingMarkdown(
  setup: Setup,
  file: string,
  original: string,
  isExpected: boolean,
): Promise<Incoming | undefined> {
  const [matched, headerText = '', body = ''] = FILE.exec(withEnding(withLineFeeds(original), '\n')) ?? [];
  const header = matched ? await readHeader(headerText) : {};
  if (!isExpected && !(textOf(header.name) && textOf(header.description))) return undefined;
  if (!matched) throw new FileProblem(file, 'It has no YAML header between `---` lines, so it is no agent.', '');
  const name = usableName(textOf(header.name) ?? basename(file).replace(/(?:\.agent)?\.md$/i, ''));
  const instructions = `${body.replace(/^\s*\n/, '').trimEnd()}\n`;
  if (instructions.trim() === '') throw new FileProblem(file, 'It has no instructions below its header.', '');
  const description = textOf(header.description) ?? (firstSentence(instructions) || name);
  const edits = mayEdit(header);
  const model = /^(?:gpt-|o\d)/.test(textOf(header.model) ?? '') ? textOf(header.model) : undefined;
  const taken = ['name', 'description', ...(model ? ['model'] : []), ...NOT_TAKEN];
  // An alias in YAML can stand for a huge value, so only flat ones are written out.
  const flat = (value: unknown) =>
    [value]
      .flat()
      .flatMap((item) => (typeof item === 'object' ? [] : String(item)))
      .join(', ');
  const comments = Object.entries(header).flatMap(([key, value]) =>
    taken.includes(key) || !flat(value) ? [] : `# ${printable(oneLine(`${key} = ${quoted(flat(value))}`))}`,
  );
  const text = [
    noteLine(SETTINGS.kind.home.note, kindFrom(edits, name, description)),
    `name = ${quoted(name)}`,
    `description = ${quoted(description)}`,
    ...(model ? [`${MODEL_KEY} = ${quoted(model)}`] : []),
    '',
    ...(comments.length > 0
      ? [
          '# From its Markdown header, with no effect in Codex:',
          ...comments.map((line) => line.replace(/^# create-codex-agents/, '#')),
          '',
        ]
      : []),
  ];
  const toml = [...text, `${INSTRUCTIONS_KEY} = ${tomlBlock(instructions)}`, ''].join('\n');
  const left = NOT_TAKEN.filter((key) => key in header);
  const definition = { ...parseRoleFile(toml, false), text: toml, file, layer: setup.layers[0] } as Definition;
  return {
    name,
    description,
    origin: file,
    opened: await openRole(setup, definition),
    isMeantReadOnly: edits === false,
    needsModel: model === undefined,
    notices: left.map((key) => `Only roles are taken, so \`${key}\` in an agent's header stays behind.`),
  };
}
