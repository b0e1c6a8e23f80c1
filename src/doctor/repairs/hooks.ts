// A hooks.json in a shape near Codex's own. No word of it is dropped, so one with a comment or a strange key is left.

import { isDeepStrictEqual } from 'node:util';
import { applyEdits, createScanner, modify } from 'jsonc-parser';
import { parseHooksFile } from '../../codex/hook-check.ts';
import { HOOK_EVENTS } from '../../codex/schema.ts';
import { isTable, type TomlTable } from '../../disk/toml.ts';
import { appendJson, parseJson, removeJson, replaceJson } from '../../edit/json.ts';
import { applySplices, type Splice } from '../../edit/lines.ts';
import { quietly } from '../../errors.ts';
import { sameLetters } from '../../text/words.ts';

/** Top-level keys that only label the file. Codex has room for such words in `description`. */
const LABELS = ['$schema', 'version', '//', 'comment', '_comment'];

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

const withType = (handler: unknown): unknown =>
  isTable(handler) && 'command' in handler && !('type' in handler) ? { type: 'command', ...handler } : handler;

function asGroup(group: unknown): unknown {
  if (!isTable(group)) return group;
  if ('hooks' in group) return { ...group, hooks: asList(group.hooks).map(withType) };

  const { matcher, ...handler } = group;
  return 'command' in handler ? { matcher, hooks: [withType(handler)] } : group;
}

function withoutTrailingCommas(text: string): string {
  const scanner = createScanner(text, true);
  const splices: Splice[] = [];
  let comma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const isClosing = text[start] === '}' || text[start] === ']';
    if (isClosing && comma !== undefined) splices.push({ start: comma, end: comma + 1, text: '' });
    comma = text[start] === ',' ? start : undefined;
  }
  return applySplices(text, splices);
}

function reshape(original: string, file: string): string {
  let text = withoutTrailingCommas(original.replace(/^\uFEFF/, ''));
  // This refuses a key that stands twice, of which `JSON.parse` would keep only the last.
  parseJson(text, file);
  const { hooks = {}, ...top }: Record<string, TomlTable> = JSON.parse(text);
  const entries = [
    ...Object.entries(hooks).map(([name, value]) => ({ name, value, path: ['hooks', name] })),
    ...Object.entries(top).map(([name, value]) => ({ name, value, path: [name] })),
  ];

  for (const event of HOOK_EVENTS) {
    for (const [at, group] of asList(hooks[event] ?? []).entries()) {
      const path = Array.isArray(hooks[event]) ? ['hooks', event, at] : ['hooks', event];
      const mended = Array.isArray(hooks[event]) ? asGroup(group) : [asGroup(group)];
      if (!isDeepStrictEqual(mended, group)) text = replaceJson(text, file, path, mended);
    }

    // An approval goes by a hook's place in the list, so those that move go to its end.
    for (const { value, path } of entries.filter(({ name, path }) => sameLetters(name, event) && path[1] !== event)) {
      for (const group of asList(value)) text = appendJson(text, file, ['hooks', event], asGroup(group));
      text = removeJson(text, file, path) ?? text;
    }
  }

  const labels = LABELS.filter((key) => key in top);
  const words = [...asList(top.description ?? []), ...labels.map((key) => `${key}: ${JSON.stringify(top[key])}`)];
  if (labels.length > 0) text = applyEdits(text, modify(text, ['description'], words.join('\n'), {}));
  for (const key of labels) text = removeJson(text, file, [key]) ?? text;

  parseHooksFile(text, file);
  return text;
}

/** The file as Codex would take it, or nothing. */
export const repairHooksFile = (text: string, file: string): string | undefined => quietly(() => reshape(text, file));
