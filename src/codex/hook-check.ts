import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { type Files, isFile, MAX_DEPTH } from '../disk/files.ts';
import { isTable, type KeyPath, stringAt, type TomlTable, type TomlValue, tableAt, valueAt } from '../disk/toml.ts';
import { nestingOf } from '../edit/json.ts';
import { lineNumber } from '../edit/lines.ts';
import { attempt, FileProblem } from '../errors.ts';
import { didYouMean, someOf } from '../text/words.ts';
import { checkHooksFile, HOOK_EVENTS, type KeyProblem } from './schema.ts';

/** A hook that Codex passes over, or loads and never matches, while it runs the others. `key` starts at `hooks`. */
export interface IdleHook {
  rule: 'event' | 'ungrouped' | 'matcher' | 'unmatched' | 'handler';
  key: KeyPath;
  reason: string;
  remedy: string;
}

export interface HooksFile {
  /** The file's content, in the form that a config's would have. */
  content: TomlTable;
  lineOf(key: KeyPath): number;
}

const OPTIONAL = [
  ...['description', 'matcher', 'timeout', 'onFailure', 'statusMessage', 'additionalContextLimit'],
  ...['commandWindows', 'command_windows'],
];
const EVENTS_WITHOUT_MATCHER = ['Interrupt', 'PostModelRequest', 'PreModelRequest', 'Stop', 'UserPromptSubmit'];
const SESSION_SOURCES = ['startup', 'resume', 'clear', 'compact', 'fork'];
const TOOL_EVENTS = ['PermissionRequest', 'PostToolUse', 'PreToolUse'];
const EVENTS_THAT_CANNOT_BLOCK = ['PostModelRequest', 'PreModelRequest', 'SessionEnd'];

/** Stands for the value of a repeated key. No shape takes it, and Codex too minds only the keys that it knows. */
const REPEATED = Symbol('repeated');

/** As in a config, a whole number is a bigint, since Codex takes 5 where it refuses 5.0. */
function toValue(node: Node, text: string): unknown {
  const { type, value, offset, length, children = [] } = node;
  if (type === 'array') return children.map((child) => toValue(child, text));
  if (type === 'number' && /^-?\d+$/.test(text.slice(offset, offset + length))) return BigInt(Math.min(value, 2 ** 64));
  if (type !== 'object') return value;
  const table: Record<string, unknown> = Object.create(null);
  for (const [key, item] of children.map((property) => property.children as [Node, Node])) {
    if (key.value in table) table[key.value] = REPEATED;
    else table[key.value] = item.type === 'null' && OPTIONAL.includes(key.value) ? undefined : toValue(item, text);
  }
  for (const key of Object.keys(table)) if (table[key] === undefined) delete table[key];
  return table;
}

function explain({ path, problem, expected = '' }: KeyProblem, content: TomlTable): [reason: string, remedy: string] {
  const name = `\`${path.findLast((key) => typeof key === 'string')}\``;
  const wanted = expected.replace(/\ba table/g, 'an object').replace('tables', 'objects');
  if (path.length === 0) return ['It does not hold an object.', 'Start from {"hooks": {}}.'];
  if (problem === 'unknown' && HOOK_EVENTS.includes(String(path[0])))
    return [`${name} stands at the top level, outside \`hooks\`.`, 'Put the events inside {"hooks": {…}}.'];
  if (problem === 'unknown')
    return [`Only \`hooks\` and \`description\` may stand at the top level, and ${name} does.`, 'Remove that key.'];
  if ((valueAt(content, ...path) as unknown) === REPEATED) return [`${name} stands twice.`, 'Merge the two.'];
  return [`${typeof path.at(-1) === 'number' ? `Each item of ${name}` : name} must be ${wanted}.`, 'Correct it.'];
}

/** Reads a hooks.json as Codex does, and throws the reason for which Codex would reject it whole. */
export function parseHooksFile(text: string, file: string): HooksFile {
  if (text.startsWith('\uFEFF')) throw new FileProblem(file, 'It starts with a BOM.', 'Save it without one.', 1);
  if (text.trim() === '') throw new FileProblem(file, 'It is empty.', 'Write {} in it, or remove it.', 1);
  if (nestingOf(text) > MAX_DEPTH)
    throw new FileProblem(file, `It is nested over ${MAX_DEPTH} levels deep.`, 'Flatten it.');
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  if (!tree || errors[0]) {
    const remedy = 'Mend that line. JSON has no comments, and no comma before a closing bracket.';
    throw new FileProblem(file, 'This is not valid JSON.', remedy, lineNumber(text, errors[0]?.offset ?? 0));
  }
  const lineOf = (key: KeyPath) => {
    const node = findNodeAtLocation(tree, [...key]) ?? tree;
    return lineNumber(text, (node.parent?.type === 'property' ? node.parent : node).offset);
  };
  const content = toValue(tree, text) as TomlTable;
  const [problem] = checkHooksFile(content);
  if (problem) throw new FileProblem(file, ...explain(problem, content), lineOf(problem.path));
  return { content, lineOf };
}

/** Nothing where there is no such file. */
export const readHooksFile = (files: Files, file: string): HooksFile | FileProblem | undefined =>
  isFile(files, file) ? attempt(() => parseHooksFile(files.read(file) ?? '', file)) : undefined;

/** Why Codex runs none of the hooks in this hooks.json. */
export function hooksRejection(files: Files, file: string): FileProblem | undefined {
  const found = readHooksFile(files, file);
  return found instanceof FileProblem ? found : undefined;
}

/** Codex's patterns are Rust's, which lack some of JavaScript's syntax and have some of their own. */
function isValidMatcher(pattern: string): boolean {
  if (pattern === '*') return true;
  const plain = pattern
    .replace(/\\(?:[pPxuU]\{[^}]*\}|[^a-zA-Z\d]|[aAbBdDfnpPrsStuUvwWxz])/g, 'x')
    .replace(/\[\^?\]?(?:\[:\w+:\]|[^\]\\])*\](?<!\[\^?\])/g, 'x')
    .replace(/\(\?[imsxuUR-]+\)/g, '')
    .replace(/\(\?(?:P?<\w+>|[imsxuUR-]*:)/g, '(')
    .replace(/(?<!\()(?:[*+?]|\{\d+(?:,\d*)?\})+/g, '*')
    .replace(/[$^]/g, 'x');
  if (/[\\[{]|\(\?/.test(plain)) return false;
  try {
    return Boolean(new RegExp(plain));
  } catch {
    return false;
  }
}

/** What people take for a tool's name: other agents' tools, and the names under which the model sees Codex's shell. */
const NO_TOOLS = [
  ...['bash', 'shell', 'Shell', 'exec_command', 'shell_command', 'local_shell', 'edit', 'write', 'MultiEdit'],
  ...['NotebookEdit', 'Read', 'Grep', 'Glob', 'Task', 'TodoWrite', 'WebFetch', 'EnterPlanMode', 'ExitPlanMode'],
];
/** Other tools' ways to match a call: `Bash(git *)`, or `tool == "Bash"`. */
const ABOUT_A_CALL = /^(?:Bash|Edit|Write|Read)\([^?|)]+\)$|^[\w.]+ (?:==|matches) /;
/** A space or a comma beside a name is taken as part of it. */
const BADLY_LISTED = /^ |\w(?:,|, | | ==.*)\w*$/;

/** Why a matcher that Codex takes fits no tool. A plain word must be the tool's whole name. */
function whyNoTool(matcher: string): [reason: string, remedy: string] | undefined {
  const unwrapped = matcher.replace(/^\^|\$$/g, '').replace(/^\((?:\?:)?(.*)\)$/s, '$1');
  const names = unwrapped.split('|');
  const isServer = (name: string) => /^[\w|]+$/.test(matcher) && /^mcp__(?!.*__.)/.test(name);
  const isDead = (name: string) => NO_TOOLS.includes(name) || isServer(name) || BADLY_LISTED.test(name);
  if (!ABOUT_A_CALL.test(matcher) && !names.every(isDead)) return undefined;

  const remedy = names.some(isServer)
    ? 'For all tools of a server, write `mcp__SERVER__.*`.'
    : 'Name tools alone, with a bare | between them: `Bash` for commands, `apply_patch` for edits.';
  return ["Its `matcher` fits the name of none of Codex's tools.", remedy];
}

function whyUnmatched(event: string, matcher: string, roles?: string[]): [reason: string, remedy: string] | undefined {
  if (TOOL_EVENTS.includes(event)) return whyNoTool(matcher);
  const values = event === 'SessionStart' ? SESSION_SOURCES : event.startsWith('Subagent') ? roles : undefined;
  if (!values || !/^[\w|]+$/.test(matcher) || matcher.split('|').some((word) => values.includes(word)))
    return undefined;
  return [`Its \`matcher\` fits no ${event} event.`, `Remove it, or write one of ${someOf(values, 8)}.`];
}

function whySkipped(event: string, handler: TomlTable): [reason: string, remedy: string] | undefined {
  const { type } = handler;
  if (type === 'prompt' || type === 'agent')
    return [`Codex has no hooks of the type \`${type}\` yet.`, 'Make it a `command` hook, or remove it.'];
  const blank = (type === 'command' ? ['command'] : ['server', 'tool']).find((key) => !stringAt(handler, key)?.trim());
  if (blank) return [`Its \`${blank}\` is blank.`, 'Fill it in, or remove the hook.'];
  if (type === 'mcp_tool' && event === 'SessionEnd')
    return ['A SessionEnd hook cannot call an MCP tool.', 'Make it a `command` hook, or remove it.'];
  const isAsync = type === 'command' && handler.async === true;
  if (handler.onFailure === 'block' && (isAsync || EVENTS_THAT_CANNOT_BLOCK.includes(event)))
    return [`${isAsync ? 'An async' : `A ${event}`} hook cannot block.`, 'Remove its `onFailure`.'];
  return undefined;
}

function* idleInGroup(event: string, group: TomlTable, key: KeyPath, roles?: string[]): Iterable<IdleHook> {
  if (!Array.isArray(group.hooks)) {
    const reason = "This hook stands directly in the event's list, without a `hooks` list around it.";
    if ('command' in group) yield { rule: 'ungrouped', key, reason, remedy: 'Put it in a `hooks` list of its own.' };
    return;
  }
  if (!EVENTS_WITHOUT_MATCHER.includes(event) && !isValidMatcher(stringAt(group, 'matcher') ?? '')) {
    const reason = 'Its `matcher` is not a regular expression that Codex takes.';
    const remedy = 'Correct it. It is not a glob, and cannot look ahead or behind.';
    yield { rule: 'matcher', key: [...key, 'matcher'], reason, remedy };
    return;
  }
  const unmatched = whyUnmatched(event, stringAt(group, 'matcher') ?? '', roles);
  if (unmatched) yield { rule: 'unmatched', key: [...key, 'matcher'], reason: unmatched[0], remedy: unmatched[1] };
  for (const [index, handler] of group.hooks.entries()) {
    const [reason, remedy] = (isTable(handler) && whySkipped(event, handler)) || [];
    if (reason && remedy) yield { rule: 'handler', key: [...key, 'hooks', index], reason, remedy };
  }
}

/** `content` is that of a hooks.json or a config which Codex accepts. `roles` are all that these hooks can meet. */
export function* idleHooks(content: TomlTable, roles?: string[]): Iterable<IdleHook> {
  for (const [event, groups] of Object.entries<TomlValue>(tableAt(content, 'hooks'))) {
    if (!Array.isArray(groups) || groups.length === 0) continue;
    if (!HOOK_EVENTS.includes(event)) {
      const remedy = `Rename or remove it.${didYouMean(event, HOOK_EVENTS)}`;
      yield { rule: 'event', key: ['hooks', event], reason: `Codex has no event \`${event}\`.`, remedy };
      continue;
    }
    for (const [index, group] of groups.entries()) {
      if (isTable(group)) yield* idleInGroup(event, group, ['hooks', event, index], roles);
    }
  }
}

/** Every hook that runs a command, with its place in `content`. */
export function commandHooks(content: TomlTable): { key: KeyPath; handler: TomlTable }[] {
  const tablesAt = (key: KeyPath) => {
    const list = valueAt(content, ...key);
    return Array.isArray(list)
      ? list.flatMap((handler, at) => (isTable(handler) ? { key: [...key, at], handler } : []))
      : [];
  };
  return HOOK_EVENTS.flatMap((event) => tablesAt(['hooks', event]))
    .flatMap(({ key }) => tablesAt([...key, 'hooks']))
    .filter(({ handler }) => handler.type === 'command');
}
