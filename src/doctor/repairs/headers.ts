// Tables under the wrong kind of header: `[[agents]]` for `[agents.NAME]`, one bracket for two, and the like.

import type { KeyProblem } from '../../codex/schema.ts';
import { isTable, type KeyPath, stringAt, type TomlTable, type TomlValue, valueAt } from '../../disk/toml.ts';
import { applySplices, type Splice } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { type Header, outlineToml } from '../../edit/toml-outline.ts';
import { tomlKey } from '../../text/encode.ts';

/** The tables whose members Codex tells apart by their keys. */
const BY_NAME = ['agents', 'mcp_servers'];

/** A path that ends in a number is an item of a list, and gets two brackets. */
function headerSplice(text: string, { range: [start, keyEnd] }: Header, path: KeyPath): Splice {
  const keys = path.flatMap((key) => (typeof key === 'string' ? tomlKey(key) : [])).join('.');
  const end = keyEnd + (/^[ \t]*\]+/.exec(text.slice(keyEnd, keyEnd + 200))?.[0].length ?? 0);
  return { start, end, text: typeof path.at(-1) === 'number' ? `[[${keys}]]` : `[${keys}]` };
}

/** Gives new headers to tables, and to those inside them. */
export function moveTables(text: string, moves: { from: KeyPath; to: KeyPath }[]): string {
  const outline = outlineToml(text);
  const splices = moves.flatMap(({ from, to }) =>
    outline
      .under(from)
      .flatMap((part) =>
        part.type === 'header' ? headerSplice(text, part, [...to, ...part.path.slice(from.length)]) : [],
      ),
  );
  return applySplices(text, splices);
}

/** Makes each `[[agents]]` with a `name` into `[agents.NAME]`. */
function withTablesNamed(text: string, list: TomlValue[], path: KeyPath, file: string): string {
  const names = list.flatMap((table) => (isTable(table) && stringAt(table, 'name')) || []);
  if (!BY_NAME.includes(path.join('.')) || new Set(names).size < list.length) return text;

  const labels = names.map((_name, at): TomlEdit => ({ action: 'comment', path: [...path, at, 'name'] }));
  const moves = names.map((name, at) => ({ from: [...path, at], to: [...path, name] }));
  return moveTables(editToml(text, labels, file), moves);
}

/** Mends the first of the problems that lies in a header alone. */
export function withHeaderMended(text: string, config: TomlTable, problems: KeyProblem[], file: string): string {
  const isHeader = (path: KeyPath) => outlineToml(text).at(path)?.type === 'header';

  for (const { path, expected } of problems) {
    const value = valueAt(config, ...path);
    const firstItem = [...path, 0];
    if (expected === 'a list of tables' && isHeader(path)) return moveTables(text, [{ from: path, to: firstItem }]);
    if (!Array.isArray(value) || !expected?.includes('a table') || !isHeader(firstItem)) continue;

    const named = withTablesNamed(text, value, path, file);
    if (named !== text) return named;
    // At the top level, the keys of such a list would mean nothing in the table, and Codex would pass over them.
    if (value.length === 1 && path.length > 1) return moveTables(text, [{ from: firstItem, to: path }]);
  }
  return text;
}
