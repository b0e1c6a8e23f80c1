// What of a role is taken. Its new file is written from that alone, so that no secret can come along unseen.

import { stringify } from 'smol-toml';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { labelFaults } from '../codex/role-file.ts';
import { checkRoleKeys } from '../codex/schema.ts';
import { type KeyPath, mergeTables, stringAt, type TomlTable, type TomlValue, valueAt } from '../disk/toml.ts';
import { findMoves, tomlText } from '../doctor/misplaced.ts';
import { lineNumber, withEnding } from '../edit/lines.ts';
import { NOTE_KEYS, noteLine, notesIn } from '../roles/notes.ts';
import { SETTING_KEYS, SWITCH_KEYS, TEXT_KEYS } from '../roles/settings.ts';
import { commentsIn } from '../roles/splices.ts';
import { printable, quoted } from '../text/encode.ts';
import { isLicenceLine } from '../text/licence.ts';

const PLAIN_KEYS = [...TEXT_KEYS, ...SETTING_KEYS];

/** A part of the new role, and the places that it comes from. */
interface Taking {
  values: TomlTable;
  from: KeyPath[];
}

const nested = (path: KeyPath, value: TomlValue): TomlTable =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value) as TomlTable;

function hiddenSkills(role: TomlTable): Taking[] {
  const list = valueAt(role, 'skills', 'config');
  const entries = [...(Array.isArray(list) ? list.keys() : [])].flatMap((index) => {
    const entry = ['skills', 'config', index];
    const key = stringAt(role, ...entry, 'name') === undefined ? 'path' : 'name';
    const skill = stringAt(role, ...entry, key);
    if (skill === undefined || valueAt(role, ...entry, 'enabled') !== false) return [];
    return { value: { [key]: skill, enabled: false }, from: [key, 'enabled'].map((own) => [...entry, own]) };
  });

  const config = entries.map(({ value }) => value);
  return config.length > 0 ? [{ values: { skills: { config } }, from: entries.flatMap(({ from }) => from) }] : [];
}

/** The outermost keys below `path` of which nothing is taken. */
function keysLeft(value: unknown, path: KeyPath, taken: KeyPath[]): KeyPath[] {
  const below = taken.filter((own) => path.every((key, at) => String(own[at]) === String(key)));
  if (below.length === 0 && path.length > 0) return [path];
  if (below.some((own) => own.length === path.length)) return [];

  return Object.entries(value as TomlTable).flatMap(([key, inner]) => keysLeft(inner, [...path, key], below));
}

/** The text and the keys that take effect in a role, from wherever its author put them, and the names of the rest. */
export function takenValues(role: TomlTable): { values: TomlTable; left: string[] } {
  const plain = PLAIN_KEYS.filter((key) => key in role).map((key) => [key]);
  const switches = SWITCH_KEYS.map((key) => key.split('.')).filter((path) => valueAt(role, ...path) === false);

  const takings: Taking[] = [
    ...[...plain, ...switches].map((path) => ({ values: nested(path, valueAt(role, ...path) ?? ''), from: [path] })),
    ...findMoves(role).map(({ key, text, from }) => ({ values: { [key]: text }, from })),
    ...hiddenSkills(role),
  ].filter(({ values }) => checkRoleKeys(values).length + labelFaults(values).length === 0);

  const places = takings.flatMap(({ from }) => from);
  return {
    values: takings.map(({ values }) => values).reduce(mergeTables, {}),
    left: keysLeft(role, [], places).map((path) => path.join('.')),
  };
}

/** A note is written anew from its value, since a comment after it is no part of it. */
function takenOf(comment: string): string | undefined {
  const [note] = notesIn(comment);
  if (note) return NOTE_KEYS.includes(note[0]) ? noteLine(...note) : undefined;
  return isLicenceLine(comment) ? comment : undefined;
}

/** Our notes, the stamp among them, and the licence lines. `left` has the line numbers of the rest. */
export function takenComments(text: string): { comments: string[]; left: number[] } {
  const all = commentsIn(text);
  return {
    comments: all.flatMap((comment) => takenOf(comment.text) ?? []),
    left: all.filter((comment) => takenOf(comment.text) !== comment.text).map(({ start }) => lineNumber(text, start)),
  };
}

/** Laid out as a generated role is. */
export function roleFileOf(comments: string[], values: TomlTable): string {
  const pair = (key: string) => {
    const value = values[key] as string | string[] | undefined;
    if (value === undefined) return [];
    return `${key} = ${Array.isArray(value) ? `[${value.map(quoted).join(', ')}]` : tomlText(withEnding(value, '\n'))}`;
  };
  const head = [...comments, ...PLAIN_KEYS.filter((key) => key !== INSTRUCTIONS_KEY).flatMap(pair)];
  const tables = stringify({ features: values.features, skills: values.skills }).trim();

  const parts = [head.join('\n'), pair(INSTRUCTIONS_KEY), tables || []].flat();
  return printable(`${parts.join('\n\n')}\n`);
}
