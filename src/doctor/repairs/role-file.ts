import { type Fault, parseRoleFile, trimmed } from '../../codex/role-file.ts';
import { isTable, type KeyPath, type TomlTable, valueAt } from '../../codex/toml.ts';
import { withEnding } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { quoted, tomlBlock } from '../../text/encode.ts';
import { outermost, respell } from './values.ts';

/** The names under which old articles and other tools put each key. */
const OTHER_NAMES: Record<string, string[]> = {
  name: [],
  description: ['when_to_use', 'summary'],
  model: [],
  model_reasoning_effort: ['reasoning_effort', 'effort'],
  sandbox_mode: ['sandbox'],
  developer_instructions: ['instructions', 'prompt', 'system_prompt', 'developer_instruction', 'system'],
};
const TEXT_KEYS = ['text', 'content', 'body', 'system', 'prompt', 'value'];
const WRAPPERS = ['agent', 'role', 'subagent', 'instructions', 'prompt'];
const REQUIRED = ['name', 'description', 'developer_instructions'];
const MOST_ROUNDS = 6;

function textAt(settings: TomlTable, path: KeyPath): string | undefined {
  const value = valueAt(settings, ...path);
  const isLines = Array.isArray(value) && value.every((line) => typeof line === 'string');
  const text = isLines ? value.join('\n') : typeof value === 'string' ? value : undefined;
  return trimmed(text) && text;
}

function placesToLook(settings: TomlTable, key: string): KeyPath[] {
  const names = [key, ...(OTHER_NAMES[key] ?? [])];
  const direct = [...names.map((name) => [name]), ...WRAPPERS.flatMap((table) => names.map((name) => [table, name]))];
  if (key === 'model') return [...direct.slice(1), ['model', 'name']];
  if (key !== 'developer_instructions') return direct;
  // Written below some table's header by mistake. No table has a key of this name.
  const sunk = (table: TomlTable, above: KeyPath): KeyPath[] =>
    Object.entries(table).flatMap(([own, value]) =>
      isTable(value) ? [[...above, own, key], ...sunk(value, [...above, own])] : [],
    );
  return [...direct.flatMap((path) => [path, ...TEXT_KEYS.map((inner) => [...path, inner])]), ...sunk(settings, [])];
}

/** Moves text to the key that Codex reads it from. */
function rescue(text: string, settings: TomlTable, file: string): string {
  const moves = Object.keys(OTHER_NAMES).flatMap((key) => {
    if (typeof settings[key] === 'string') return [];
    const from = placesToLook(settings, key).find((path) => textAt(settings, path));
    return from ? [{ key, from, value: withEnding(textAt(settings, from) ?? '', '\n') }] : [];
  });
  if (moves.length === 0) return text;
  const clearing = moves.map(({ key, from }): TomlEdit => {
    const holder = valueAt(settings, ...from.slice(0, -1));
    const isEmptied =
      from.length > 1 &&
      Object.keys(holder ?? {}).every((own) =>
        moves.some((move) => move.from.join() === [...from.slice(0, -1), own].join()),
      );
    if (isEmptied) return { action: 'remove', path: from.slice(0, -1) };
    // Whatever else stands under the key's own name must make way, and is kept as a comment.
    return from[0] === key && from.length > 1 ? { action: 'comment', path: [key] } : { action: 'remove', path: from };
  });
  const setting = moves.map(
    ({ key, value }): TomlEdit => ({
      action: 'set',
      path: [key],
      value: value.includes('\n') ? tomlBlock(value) : quoted(value),
    }),
  );
  return editToml(editToml(text, outermost(clearing), file), setting, file);
}

/** A backslash that starts no escape was meant as itself. Beside a `\n` or `\t` on its line, nobody can tell. */
function keepBackslashes(text: string, line: number): string {
  const lines = text.split('\n');
  const own = lines[line - 1];
  if (own === undefined || /\\[btnfre]/.test(own.replaceAll('\\\\', ''))) return text;
  lines[line - 1] = own.replace(/\\(?:[\\"]|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\s*$)|(\\)/g, (whole, lone) =>
    lone ? '\\\\' : whole,
  );
  return lines.join('\n');
}

function setAside(text: string, settings: TomlTable, faults: Fault[], file: string): string {
  const outline = outlineToml(text);
  const spelledOut = (path: KeyPath): KeyPath =>
    path.length === 1 || outline.under(path).length > 0 ? path : spelledOut(path.slice(0, -1));
  const edits = faults.flatMap(({ key, allowed }): TomlEdit[] =>
    key && !REQUIRED.includes(String(key[0]))
      ? [respell(settings, key, allowed) ?? { action: 'comment', path: spelledOut(key) }]
      : [],
  );
  return editToml(text, outermost(edits), file);
}

export interface RepairContext {
  file: string;
  isDeclared: boolean;
  /** The name to give it if it has none. */
  name: string;
  keepsUnknownKeys: boolean;
}

/** The file as Codex would load it, or nothing where that takes a guess. */
export function repairRoleFile(
  original: string,
  { file, isDeclared, name, keepsUnknownKeys }: RepairContext,
): string | undefined {
  const step = (text: string, settings: TomlTable, faults: Fault[]): string => {
    const rescued = rescue(text, settings, file);
    if (rescued !== text) return rescued;
    const lacksName = faults.some(({ rule, key }) => rule === 'missing-key' && key?.[0] === 'name');
    if (lacksName) return editToml(text, [{ action: 'set', path: ['name'], value: quoted(name) }], file);
    return setAside(text, settings, faults, file);
  };
  let text = original;
  for (let round = 0, escapes = 0; round < MOST_ROUNDS && escapes < 200; ) {
    const role = parseRoleFile(text, isDeclared);
    const faults = role.faults.filter(({ rule }) => !(keepsUnknownKeys && rule === 'unknown-key'));
    const [first] = faults;
    if (!first) return text === original ? undefined : text;
    const isSyntax = first.rule === 'syntax';
    const next = isSyntax
      ? keepBackslashes(text, /escape/.test(first.reason) ? (first.line ?? 0) : 0)
      : attempt(() => step(text, role.settings, faults));
    if (next === text || next instanceof FileProblem) return undefined;
    text = next;
    if (isSyntax) escapes++;
    else round++;
  }
  return undefined;
}
