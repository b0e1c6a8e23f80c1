// Agents in Markdown with a YAML header, as Claude Code keeps them in `.claude/agents`.

import { basename } from 'node:path';
import { EFFORT_KEY, INSTRUCTIONS_KEY, MODEL_KEY } from '../codex/keys.ts';
import type { Definition } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable } from '../disk/toml.ts';
import { lineNumber, withEnding } from '../edit/lines.ts';
import { FileProblem } from '../errors.ts';
import type { Kind } from '../recommend/kinds.ts';
import { EFFORTS } from '../recommend/policy.ts';
import { readPurpose } from '../recommend/purpose/index.ts';
import { noteLine } from '../roles/notes.ts';
import { SETTINGS } from '../roles/settings.ts';
import { withLineFeeds } from '../text/fences.ts';
import { frontMatterOf } from '../text/front-matter.ts';
import { isLicenceLine } from '../text/licence.ts';
import { oneLine } from '../text/words.ts';
import { type AgentHeader, readHeader } from './header.ts';
import { type Incoming, openTaken, withLabels } from './incoming.ts';
import { roleFileOf } from './taken.ts';

/** What an agent's tools let it do: edit, only read, run things that may do either, all but edit, or all. */
type ToolAccess = 'edits' | 'reads' | 'runs' | 'no-edits' | 'all';

const EDITING_TOOL = /^(?:(?:multi|notebook)?edit|write)/;
const READING_TOOLS = [
  ...['read', 'grep', 'glob', 'ls', 'lsp', 'search', 'notebookread', 'webfetch', 'websearch'],
  ...['todoread', 'todowrite', 'askuserquestion', 'bashoutput'],
];

const textOf = (value: unknown): string | undefined =>
  (['string', 'number'].includes(typeof value) && String(value).trim()) || undefined;

/** From a list, words with commas, or a table of switches. What follows a tool in brackets is left out. */
function toolsIn(value: unknown): string[] {
  const items = isTable(value) ? Object.keys(value).filter((tool) => value[tool]) : [value].flat();
  const written = items.flatMap((item) => textOf(item) ?? []).join();
  return written.replace(/\([^)]*\)/g, '').match(/[\w*-]*[\w*]/g) ?? [];
}

function accessOf({ tools, disallowedTools, permissionMode, readonly }: AgentHeader): ToolAccess {
  if (permissionMode === 'plan' || readonly === true) return 'reads';

  const lowerCase = (value: unknown) => toolsIn(value).map((tool) => tool.toLowerCase());
  // A table of switches changes only the tools that it names.
  const switchedOff = isTable(tools) ? Object.keys(tools).filter((tool) => tools[tool] === false) : [];
  const denied = [...lowerCase(disallowedTools), ...lowerCase(switchedOff)];
  const listed = lowerCase(tools);
  const isUnlisted = !tools || (isTable(tools) && listed.length === 0);
  const hasEveryTool = isUnlisted || listed.includes('*') || listed.includes('all');
  const mayNotEdit = denied.includes('edit') && denied.includes('write');
  if (hasEveryTool && !mayNotEdit) return 'all';

  const allowed = (hasEveryTool ? ['bash'] : listed).filter((tool) => !denied.includes(tool));
  if (allowed.some((tool) => EDITING_TOOL.test(tool))) return 'edits';
  if (allowed.length > 0 && allowed.every((tool) => READING_TOOLS.includes(tool))) return 'reads';
  return mayNotEdit ? 'no-edits' : 'runs';
}

/** Nothing where neither its tools nor its words tell. */
function kindOf(access: ToolAccess, name: string, description: string): Kind | undefined {
  if (access === 'edits') return 'worker';

  const title = name.replace(/[_-]/g, ' ');
  const [named, described] = [readPurpose(title), readPurpose(`${title}. ${description.slice(0, 200)}`)];
  const { kind, sure } = described.sure ? described : named;
  if (access === 'reads') return kind === 'worker' ? 'explorer' : kind;
  if (access === 'no-edits') return sure ? kind : 'explorer';
  if (access === 'runs') return sure ? kind : undefined;

  // The description of an agent with every tool lists all that it knows, so that alone does not make an explorer.
  const isSure = named.sure ? named.kind === kind : described.sure && kind === 'reviewer';
  return isSure ? kind : 'worker';
}

/** A file that `isExpected` was meant to be an agent. Any other must have a name and a description to count. */
export async function incomingMarkdown(
  setup: Setup,
  file: string,
  original: string,
  isExpected: boolean,
): Promise<Incoming | undefined> {
  const whole = withEnding(withLineFeeds(original), '\n');
  const text = whole.trimStart();
  const linesAbove = lineNumber(whole, whole.length - text.length) - 1;
  const frontMatter = frontMatterOf(text);
  const { header, strays } = readHeader(frontMatter ?? { lines: [], end: 0 });
  if (!isExpected && !(textOf(header.name) && textOf(header.description))) return undefined;
  if (!frontMatter) throw new FileProblem(file, 'It has no YAML header between `---` lines, so it is no agent.', '');

  const body = text.slice(frontMatter.end).replace(/^\s*\n/, '');
  if (body.trim() === '') throw new FileProblem(file, 'It has no instructions below its header.', '');

  const licence = `# License: ${oneLine(textOf(header.license) ?? '')}`;
  const taken = {
    name: textOf(header.name) ?? basename(file).replace(/(?:\.agent)?\.md$/i, ''),
    description: textOf(header.description),
    model: textOf(header.model)?.match(/^(?:gpt-|o\d)[\w.-]*$/)?.[0],
    effort: EFFORTS.find((effort) => effort === textOf(header.effort)?.toLowerCase()),
    license: isLicenceLine(licence) ? licence : undefined,
  };
  const values = withLabels(taken.name, taken.description, {
    [INSTRUCTIONS_KEY]: `${body.trimEnd()}\n`,
    ...(taken.model && { [MODEL_KEY]: taken.model }),
    ...(taken.effort && { [EFFORT_KEY]: taken.effort }),
  });

  const access = accessOf(header);
  const kind = kindOf(access, values.name, values.description);
  const licences = [taken.license ?? [], strays.map((stray) => stray.text).filter(isLicenceLine)].flat();
  const toml = roleFileOf([...licences, noteLine(SETTINGS.kind.home.note, kind ?? 'worker')], values);

  return {
    ...(await openTaken(setup, { file, layer: setup.layers[0] } as Definition, toml)),
    isMeantReadOnly: access !== 'all' && (kind ?? 'worker') !== 'worker',
    isKindUnsure: kind === undefined,
    needsModel: taken.model === undefined,
    tools: toolsIn(header.tools),
    leftKeys: Object.keys(header).filter((key) => !Object.entries(taken).some(([own, value]) => own === key && value)),
    leftLines: strays.filter((stray) => !isLicenceLine(stray.text)).map(({ line }) => line + linesAbove),
  };
}
