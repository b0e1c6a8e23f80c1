import { findNodeAtLocation, type Node, parseTree, visit } from 'jsonc-parser';
import { idleHooks, parseHooksFile } from '../../codex/hook-check.ts';
import { isTable, type TomlTable, valueAt } from '../../disk/toml.ts';
import { removeJson, replaceJson } from '../../edit/json.ts';
import { applySplices, indentAt, lineEnd, lineEnding, lineStart, type Splice } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem, quietly } from '../../errors.ts';
import { intendedEvent, moveTables } from './headers.ts';

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => isTable(value);
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

function mendHandler(written: unknown): unknown {
  const handler = typeof written === 'string' ? { command: written } : written;
  if (!isObject(handler)) return handler;
  const typed = 'command' in handler && !('type' in handler) ? { type: 'command', ...handler } : handler;
  return /^\d+$/.test(String(typed.timeout)) ? { ...typed, timeout: Number(typed.timeout) } : typed;
}

function mendGroup(group: unknown): unknown {
  if (typeof group === 'string') return { hooks: [mendHandler(group)] };
  if (!isObject(group)) return group;
  if ('hooks' in group) return { ...group, hooks: asList(group.hooks).map(mendHandler) };
  const { matcher, ...handler } = group;
  return 'command' in handler ? { matcher, hooks: [mendHandler(handler)] } : group;
}

/** Drops a BOM, and the fence that comes along when an example is pasted. */
const withoutWrapping = (text: string): string =>
  text.replace(/^\uFEFF/, '').replace(/^```\w*\r?\n(.*\n)```\s*$/s, '$1');

/** Takes out comments and trailing commas, writes 5.0 as 5, and gives the comments' text. */
function asStrictJson(text: string): { json: string; comments: string[] } {
  const comments: string[] = [];
  const splices: Splice[] = [];
  let comma: number | undefined;
  const onClose = () => {
    if (comma !== undefined) splices.push({ start: comma, end: comma + 1, text: '' });
    comma = undefined;
  };
  const onValue = () => {
    comma = undefined;
  };
  visit(
    text,
    {
      onComment(start, length) {
        comments.push(text.slice(start, start + length));
        const line = { start: lineStart(text, start), end: lineEnd(text, start + length) };
        const isAlone = text.slice(line.start, line.end).trim() === comments.at(-1)?.trim();
        splices.push({ ...(isAlone ? line : { start, end: start + length }), text: '' });
      },
      onSeparator(mark, offset) {
        comma = mark === ',' ? offset : undefined;
      },
      onLiteralValue(value, start, length) {
        if (Number.isSafeInteger(value)) splices.push({ start, end: start + length, text: String(value) });
        onValue();
      },
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onObjectEnd: onClose,
      onArrayEnd: onClose,
    },
    { allowTrailingComma: true },
  );
  return { json: applySplices(text, splices), comments };
}

/** `JSON.parse` would keep only the last of two such keys. */
function repeatsKey({ type, children = [] }: Node): boolean {
  const keys = new Set(children.map((child) => child.children?.[0]?.value));
  return (type === 'object' && keys.size < children.length) || children.some(repeatsKey);
}

/** Sets, adds or removes one key of an object, and leaves the text of the others as it is. */
function setJson(text: string, file: string, path: string[], value: unknown): string {
  const present = valueAt(JSON.parse(text), ...path);
  if (JSON.stringify(present) === JSON.stringify(value)) return text;
  if (value === undefined) return removeJson(text, file, path) ?? '{}';
  if (present !== undefined) return replaceJson(text, file, path, value);
  const holder = findNodeAtLocation(parseTree(text) as Node, path.slice(0, -1)) as Node;
  const last = holder.children?.at(-1);
  const at = last ? last.offset + last.length : holder.offset + 1;
  const gap = last ? `,${lineEnding(text)}${indentAt(text, last.offset)}` : '';
  const withKey = `${text.slice(0, at)}${gap}${JSON.stringify(path.at(-1))}: null${text.slice(at)}`;
  return replaceJson(withKey, file, path, value);
}

/** Each event with its groups, wherever the file has them. Those under `hooks` come first, to keep their approvals. */
function gatherEvents({ hooks = {}, ...top }: Json): Json | undefined {
  const isListed = (item: unknown): item is Json => isObject(item) && intendedEvent(String(item.event)) !== undefined;
  if (Array.isArray(hooks) ? !hooks.every(isListed) : !isObject(hooks)) return undefined;
  const inside = Array.isArray(hooks)
    ? hooks.map(({ event, ...group }): [string, unknown] => [event, group])
    : Object.entries(hooks as Json);
  const events: Json = {};
  for (const [name, groups] of [...inside, ...Object.entries(top).filter(([key]) => intendedEvent(key))]) {
    const event = intendedEvent(name);
    if (event) events[event] = [...asList(events[event] ?? []), ...asList(groups ?? []).map(mendGroup)];
    else events[name] = groups;
  }
  return events;
}

/** The file as Codex would take it, or nothing where that takes a guess. What has no place in it goes into `description`. */
export function repairHooksFile(original: string, file: string): string | undefined {
  const { json, comments } = quietly(() => asStrictJson(withoutWrapping(original))) ?? {
    json: '?',
    comments: [],
  };
  let text = json.trim() === '' ? `{}${lineEnding(original)}` : json;
  const content: unknown = quietly(() => JSON.parse(text));
  const events = isObject(content) && !repeatsKey(parseTree(text) as Node) && gatherEvents(content);
  if (!events) return undefined;

  const set = (path: string[], value: unknown) => {
    text = setJson(text, file, path, value);
  };
  if (isObject(content.hooks)) {
    for (const name of Object.keys({ ...events, ...content.hooks })) set(['hooks', name], events[name]);
  } else if (Object.keys(events).length > 0) set(['hooks'], events);
  const strangers = Object.keys(content).filter((key) => key !== 'hooks' && key !== 'description');
  const kept = strangers.filter((key) => !intendedEvent(key)).map((key) => `${key}: ${JSON.stringify(content[key])}`);
  const notes = [...comments, ...kept];
  if (notes.length > 0) set(['description'], [...asList(content.description ?? []), ...notes].join('\n'));
  for (const key of strangers) set([key], undefined);
  return attempt(() => parseHooksFile(text, file)) instanceof FileProblem ? undefined : text;
}

/** Mends the first event that is misspelt, or else every hook that lacks its `hooks` list. */
export function repairConfigHooks(text: string, config: TomlTable, file: string): string {
  const outline = outlineToml(text);
  const edits: TomlEdit[] = [];
  for (const { rule, key } of idleHooks(config)) {
    const event = rule === 'event' && intendedEvent(String(key[1]));
    if (event) return moveTables(text, [[key, ['hooks', event]]]);
    const group = rule === 'ungrouped' ? outline.at(key) : undefined;
    const pairs = group?.members?.filter(({ path }) => path.at(-1) !== 'matcher') ?? [];
    if (pairs.length === 0) continue;
    const type = valueAt(config, ...key, 'type') === undefined ? ['type = "command"'] : [];
    const handler = [...type, ...pairs.map(({ range }) => text.slice(...range))].join(', ');
    edits.push(...pairs.map(({ path }) => ({ action: 'remove', path }) as const));
    edits.push({ action: 'set', path: [...key, 'hooks'], value: `[{ ${handler} }]` });
  }
  const only = (action: string) => edits.filter((edit) => edit.action === action);
  return editToml(editToml(text, only('set'), file), only('remove'), file);
}
