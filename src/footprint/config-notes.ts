import { EFFORT_KEY, MODEL_KEY } from '../codex/keys.ts';
import { OLD_THREADS_KEY, THREADS_KEY } from '../codex/layers.ts';
import { parseToml, type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import { applySplices, keepingShape, lineEnd, lineStart } from '../edit/lines.ts';
import { editToml } from '../edit/toml.ts';
import { outlineToml, spelledAt } from '../edit/toml-outline.ts';
import { removeSplices } from '../edit/toml-splices.ts';
import { quoted } from '../text/encode.ts';

/** The config keys that we write, by the names that our comments and flags give them. */
export const CONFIG_KEYS = {
  'parent-model': [MODEL_KEY],
  'parent-effort': [EFFORT_KEY],
  'doc-bytes': ['project_doc_max_bytes'],
  threads: ['agents', THREADS_KEY],
  'default-model': ['agents', 'default_subagent_model'],
  'default-effort': ['agents', 'default_subagent_reasoning_effort'],
} as const;

export type ConfigKey = keyof typeof CONFIG_KEYS;

const FILE_NOTE = '# Started by create-codex-agents.';
const TABLE_NOTE = '# added by create-codex-agents';
const NOTE_START = '# create-codex-agents set ';
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'|[\w.+-]+`;
const NOTE = new RegExp(String.raw`^${NOTE_START}([a-z-]+) to (${VALUE})(?: \(was (${VALUE})\))?\s*$`);

export const NEW_CONFIG = `${FILE_NOTE}\n`;
export const isOurComment = (comment: string): boolean =>
  [FILE_NOTE, TABLE_NOTE].includes(comment.trim()) || NOTE.test(comment);

/** The comment above a key that we set. It is all that `remove --all` needs to put the old state back. */
export interface KeyNote {
  name: ConfigKey;
  value: string;
  was: string | undefined;
  at: number;
}

export const hasKeyNotes = (text: string): boolean => text.includes(NOTE_START);

export function readKeyNotes(text: string): KeyNote[] {
  if (!hasKeyNotes(text)) return [];
  // Only a multi-line string can hold a line that looks like a comment.
  const comments = /"""|'''/.test(text) ? new Set(outlineToml(text).comments.map(([start]) => start)) : undefined;
  return [...text.matchAll(new RegExp(`^[ \t\uFEFF]*(${NOTE_START}.*)`, 'gm'))].flatMap(
    ({ 0: line, 1: comment = '', index }) => {
      const [, name = '', value = '', was] = NOTE.exec(comment) ?? [];
      const at = index + line.length - comment.length;
      const isComment = comments?.has(at) ?? true;
      return isComment && Object.hasOwn(CONFIG_KEYS, name) ? [{ name: name as ConfigKey, value, was, at }] : [];
    },
  );
}

/** The user's own name for the thread limit is kept: Codex chokes on both in one file. */
function pathOf(name: ConfigKey, config: TomlTable, useOldName = false): readonly string[] {
  const agents = tableAt(config, 'agents');
  const isOld = name === 'threads' && !(THREADS_KEY in agents) && (useOldName || OLD_THREADS_KEY in agents);
  return isOld ? ['agents', OLD_THREADS_KEY] : CONFIG_KEYS[name];
}

function encode(value: unknown): string | undefined {
  if (typeof value === 'string') return quoted(value);
  return typeof value === 'object' || value === undefined ? undefined : String(value);
}

function withoutNote(text: string, name: ConfigKey): string {
  return keepingShape(text, (lines) => {
    const notes = readKeyNotes(lines).filter((note) => note.name === name);
    return applySplices(
      lines,
      notes.map(({ at }) => ({ start: lineStart(lines, at), end: lineEnd(lines, at), text: '' })),
    );
  });
}

export const noteFor = (text: string, name: ConfigKey) => readKeyNotes(text).find((note) => note.name === name);

export interface KeyOptions {
  /** For a Codex that knows only `max_threads`. */
  useOldName?: boolean;
  /** Mends the value without claiming a key that is the user's. */
  isRepair?: boolean;
}

export function putConfigKey(
  text: string,
  file: string,
  name: ConfigKey,
  to: string | number,
  options: KeyOptions = {},
): string {
  const config = parseToml(text, file);
  const path = pathOf(name, config, options.useOldName);
  const value = encode(to) ?? '';
  const current = encode(valueAt(config, ...path));
  if (current === value) return text;
  const note = noteFor(text, name);
  const isOurs = note !== undefined && note.value === current;
  if (options.isRepair && !isOurs) return editToml(text, [{ action: 'set', path, value }], file);

  const spelling = (current && spelledAt(text, path)) ?? '';
  const was = isOurs ? note.was : new RegExp(`^(?:${VALUE})$`).test(spelling) ? spelling : current;
  const comment = `${NOTE_START}${name} to ${value}${was ? ` (was ${was})` : ''}`;
  return editToml(withoutNote(text, name), [{ action: 'set', path, value, comment, headerComment: TABLE_NOTE }], file);
}

/** Puts back what was there before `putConfigKey`. A value that the user has changed since is theirs, and stays. */
export function unsetConfigKey(text: string, file: string, name: ConfigKey): string {
  const note = noteFor(text, name);
  if (!note) return text;
  const config = parseToml(text, file);
  const path = pathOf(name, config);
  const bare = withoutNote(text, name);
  if (encode(valueAt(config, ...path)) !== note.value) return bare;
  return editToml(bare, [note.was ? { action: 'set', path, value: note.was } : { action: 'remove', path }], file);
}

function withoutOurHeader(text: string): string {
  return keepingShape(text, (lines) => {
    const header = outlineToml(lines).at(['agents']);
    if (header?.type !== 'header') return lines;
    const end = lines.indexOf(']', header.range[1]) + 1;
    const rest = lines.slice(end, lineEnd(lines, end)).trimEnd();
    if (rest.trim() !== TABLE_NOTE) return lines;
    const text = lines.slice(0, end) + lines.slice(end + rest.length);
    return header.members.length > 0
      ? text
      : applySplices(text, removeSplices({ text, outline: outlineToml(text) }, header));
  });
}

/** The config without anything of ours, or nothing if we started the file and nobody has added to it. */
export function withoutOurKeys(text: string, file: string): string | undefined {
  if (!text.includes('create-codex-agents')) return text;
  const names = new Set(readKeyNotes(text).map(({ name }) => name));
  const unset = [...names].reduce((edited, name) => unsetConfigKey(edited, file, name), text);
  const bare = unset.includes(TABLE_NOTE) ? withoutOurHeader(unset) : unset;
  if (bare.trim() === FILE_NOTE) return undefined;
  return keepingShape(bare, (lines) =>
    lines.slice(0, lineEnd(lines, 0)).trimEnd() === FILE_NOTE ? lines.slice(lineEnd(lines, 0)) : lines,
  );
}
