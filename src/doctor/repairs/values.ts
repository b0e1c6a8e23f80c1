import { type KeyPath, type TomlTable, valueAt } from '../../disk/toml.ts';
import type { TomlEdit } from '../../edit/toml.ts';
import { quoted } from '../../text/encode.ts';

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** The allowed value that differs from the written one only in letter case or punctuation. */
export function respell(table: TomlTable, path: KeyPath, allowed: string[] | undefined): TomlEdit | undefined {
  const written = valueAt(table, ...path);
  const meant = typeof written === 'string' ? allowed?.find((value) => letters(value) === letters(written)) : undefined;
  return meant === undefined ? undefined : { action: 'set', path, value: quoted(meant) };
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
