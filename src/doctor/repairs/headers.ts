// Tables under the wrong kind of header: `[[agents]]` for `[agents.NAME]`, one bracket for two, and the like.

import { HOOK_EVENTS, type KeyProblem } from '../../codex/schema.ts';
import { isTable, type KeyPath, parseToml, stringAt, type TomlTable, valueAt } from '../../disk/toml.ts';
import { applySplices, type Splice } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { type Header, outlineToml } from '../../edit/toml-outline.ts';
import { tomlKey } from '../../text/encode.ts';
import { sameLetters } from '../../text/words.ts';

/** The tables whose members Codex tells apart by their keys. */
const BY_NAME = ['agents', 'mcp_servers'];

/** A path that ends in a number is an item of a list, and gets two brackets. */
function headerSplice(text: string, { range: [start, keyEnd] }: Header, path: KeyPath): Splice {
  const keys = path.flatMap((key) => (typeof key === 'string' ? tomlKey(key) : [])).join('.');
  const end = keyEnd + (/^[ \t]*\]+/.exec(text.slice(keyEnd, keyEnd + 200))?.[0].length ?? 0);
  return { start, end, text: typeof path.at(-1) === 'number' ? `[[${keys}]]` : `[${keys}]` };
}

/** Gives new headers to tables, and to those inside them. */
export function moveTables(text: string, moves: [from: KeyPath, to: KeyPath][]): string {
  const outline = outlineToml(text);
  const splices = moves.flatMap(([from, to]) =>
    outline
      .under(from)
      .flatMap((part) =>
        part.type === 'header' ? headerSplice(text, part, [...to, ...part.path.slice(from.length)]) : [],
      ),
  );
  return applySplices(text, splices);
}

export const intendedEvent = (written: string): string | undefined =>
  HOOK_EVENTS.find((event) => sameLetters(event, written));

/** The path that each table of a list asks for in one of its keys, such as its `name`. */
function askedPaths(tables: TomlTable[], [top]: KeyPath): { key: string; paths: KeyPath[] } | undefined {
  const isHooks = top === 'hooks';
  const key = isHooks ? 'event' : 'name';
  const names = tables.flatMap((table) => {
    const name = stringAt(table, key) ?? '';
    return (isHooks ? intendedEvent(name) : name) || [];
  });
  if (names.length < tables.length) return undefined;
  if (isHooks) return { key, paths: names.map((event) => ['hooks', event, 0]) };
  const isByName = BY_NAME.includes(String(top)) && new Set(names).size === names.length;
  return isByName ? { key, paths: names.map((name) => [String(top), name]) } : undefined;
}

/** Makes `[[agents]]` with a `name` into `[agents.NAME]`, and likewise a hook with an `event`. */
export function withTablesNamed(text: string, path: KeyPath, file: string): string {
  const list = valueAt(parseToml(text, file), ...path);
  const hasHeaders = outlineToml(text).at([...path, 0])?.type === 'header';
  const asked = hasHeaders && Array.isArray(list) && list.every(isTable) && askedPaths(list, path);
  if (!asked) return text;
  const labels = asked.paths.map((_to, at): TomlEdit => ({ action: 'comment', path: [...path, at, asked.key] }));
  const moves = asked.paths.map((to, at): [KeyPath, KeyPath] => [[...path, at], to]);
  return moveTables(editToml(text, labels, file), moves);
}

/** Mends the first of the problems that lies in a header alone. */
export function withHeaderMended(text: string, config: TomlTable, problems: KeyProblem[], file: string): string {
  for (const { path, expected } of problems) {
    const value = valueAt(config, ...path);
    let mended = text;
    if (Array.isArray(value) && expected?.includes('a table')) {
      mended = withTablesNamed(text, path, file);
      if (mended === text && value.length === 1) mended = moveTables(text, [[[...path, 0], path]]);
    } else if (expected === 'a list of tables' && outlineToml(text).at(path)?.type === 'header') {
      mended = moveTables(text, [[path, [...path, 0]]]);
    }
    if (mended !== text) return mended;
  }
  return text;
}
