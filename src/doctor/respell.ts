import type { KeyProblem } from '../codex/schema.ts';
import { type KeyPath, parseToml, type TomlTable, type TomlValue, valueAt } from '../disk/toml.ts';
import type { TomlEdit } from '../edit/toml.ts';
import { quoted } from '../text/encode.ts';
import { sameLetters } from '../text/words.ts';

const startsWith = (path: KeyPath, start: KeyPath): boolean => start.every((key, at) => path[at] === key);

/** The other ways to write this value, as TOML. */
function spellings(value: TomlValue | undefined, key: string, choices: string[]): string[] {
  if (typeof value === 'object' || value === undefined) return [];
  // In quotes, 3.10 would come out as "3.1".
  if (typeof value === 'number') return Number.isSafeInteger(value) ? [String(value)] : [];
  // A number is no model's name, so in quotes it would only fail later.
  if (typeof value !== 'string')
    return /model|effort|instructions|description/.test(key) ? [] : [quoted(String(value))];

  const bare = value.trim().toLowerCase();
  return [
    ...choices.filter((choice) => sameLetters(choice, value)).map(quoted),
    ...(/^(?:true|false|0|[1-9]\d{0,11})$/.test(bare) ? [bare] : []),
    ...(/^[^\s,]+$/.test(value) ? [`[${quoted(value)}]`] : []),
  ];
}

function withValue(holder: TomlValue | undefined, [key, ...rest]: KeyPath, value: TomlValue): TomlValue {
  if (key === undefined) return value;
  const inner = withValue(valueAt(holder as TomlTable, key), rest, value);
  return Array.isArray(holder) ? holder.with(Number(key), inner) : { ...(holder as TomlTable), [key]: inner };
}

/** The edit that gives a value the type or the spelling that Codex wants, and says the same. */
export function respell(
  table: TomlTable,
  path: KeyPath,
  check: (table: TomlTable) => KeyProblem[],
): TomlEdit | undefined {
  // An item of a list has no key by which to edit it.
  if (typeof path.at(-1) === 'number') return undefined;
  const problemIn = (own: TomlTable) => check(own).find((problem) => startsWith(problem.path, path));
  const choices = problemIn(table)?.allowed ?? [];
  const value = spellings(valueAt(table, ...path), String(path.at(-1)), choices).find((text) => {
    const { value } = parseToml(`value = ${text}`, '');
    return !problemIn(withValue(table, path, value as TomlValue) as TomlTable);
  });
  return value === undefined ? undefined : { action: 'set', path, value };
}

/** Drops each edit that lies inside another, or repeats it. */
export function outermost(edits: TomlEdit[]): TomlEdit[] {
  const kept = new Map<string, TomlEdit>();
  for (const edit of edits.toSorted((a, b) => a.path.length - b.path.length)) {
    const around = edit.path.map((_key, index) => JSON.stringify(edit.path.slice(0, index + 1)));
    if (!around.some((path) => kept.has(path))) kept.set(JSON.stringify(edit.path), edit);
  }
  return [...kept.values()];
}
