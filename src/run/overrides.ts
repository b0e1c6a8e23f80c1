import { isTable, type TomlTable } from '../disk/toml.ts';
import { quoted } from '../text/encode.ts';

export type Value = string | boolean | Value[] | { [key: string]: Value };

/** Config values for one start of Codex, by dotted key. They beat every config file. */
export type Overrides = Record<string, Value | undefined>;

/** A `codex.cmd` passes its arguments through cmd.exe twice, so what means something there is written as its code. */
function tomlString(text: string): string {
  const escaped = quoted(text).slice(1, -1);
  const byCode = (mark: string) => `\\u00${mark.charCodeAt(0).toString(16)}`;
  return `"${escaped.replaceAll('\\"', byCode('"')).replace(/[&|<>^%!]/g, byCode)}"`;
}

function toml(value: Value): string {
  if (typeof value === 'string') return tomlString(value);
  if (typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return `[${value.map(toml).join(',')}]`;
  const pairs = Object.entries(value).map(([key, own]) => `${tomlString(key)}=${toml(own)}`);
  return `{${pairs.join(',')}}`;
}

export const overrideArgs = (overrides: Overrides): string[] =>
  Object.entries(overrides).flatMap(([key, value]) => (value === undefined ? [] : ['-c', `${key}=${toml(value)}`]));

/** Linux takes 128 kB in one argument, Windows 32 kB in all of them, and cmd.exe 8 kB. The others need room too. */
export function fitsInArgument(text: string, program: string, platform: string = process.platform): boolean {
  const mostOnWindows = /\.cmd$/i.test(program) ? 3000 : 24_000;
  const most = platform === 'win32' ? mostOnWindows : 120_000;
  return text.length <= most && Buffer.byteLength(toml(text)) <= most;
}

/** Overrides for those values of a table, at any depth, for which `replacementOf` gives another. */
export function replacedIn(table: TomlTable, replacementOf: (value: unknown, key: string) => string | false) {
  const replaced: Record<string, Value> = {};
  for (const [key, value] of Object.entries(table)) {
    const own = isTable(value) ? replacedIn(value, replacementOf) : replacementOf(value, key);
    if (own && Object.keys(own).length > 0) replaced[key] = own;
  }
  return replaced;
}
