import type { TomlTable, TomlValue } from '../disk/toml.ts';
import { oneLine } from '../text/words.ts';
import type { Mirror } from './mirror.ts';

const HIDDEN = '…';
const SHORTEST_UNQUOTED = 8;
const NAMES_AND_PATHS = ['name', 'model', 'default_subagent_model', 'config_file', 'model_catalog_json'];
/** Codex lists the choices for these in its messages. */
const CHOICES = ['sandbox_mode', 'approval_policy', 'personality', 'model_reasoning_summary'];

const mayBeShown = (key: string): boolean => [...NAMES_AND_PATHS, ...CHOICES].includes(key) || key.endsWith('effort');

function secretsIn(value: TomlValue): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, own]) => (mayBeShown(key) ? [] : secretsIn(own)));
}

/** A value that is only part of a longer word or path is there by chance, and so is a short one without quotes. */
function hide(text: string, secret: string): string {
  if (secret.length < SHORTEST_UNQUOTED) return text.replaceAll(`\`${secret}\``, HIDDEN);

  return text.replaceAll(secret, (_match, at: number) =>
    /[\w/\\]/.test(text.charAt(at - 1) + text.charAt(at + secret.length)) ? secret : HIDDEN,
  );
}

/** Codex quotes the line that it cannot parse and the value that it refuses, and either can be a token. */
function withoutValues(message: string): string {
  return message
    .replace(/(?:\n *\d* *\|[^\n]*)+/g, ':')
    .replace(/\b(invalid (?:type|value): [a-z ]+?) ["`][\s\S]*["`](?=, expected)/, '$1')
    .replace(/\bunknown variant `[\s\S]*`(?=, (?:expected|there are no))/, 'unknown variant');
}

/** Makes Codex's messages about the copy fit to show: one line, the real paths, and no value from these tables. */
export function messageCleaner(mirror: Mirror, tables: TomlTable[]): (message: string) => string {
  const secrets = [...new Set(tables.flatMap(secretsIn))].sort((a, b) => b.length - a.length);
  return (message) => oneLine(mirror.mapBack(secrets.reduce(hide, withoutValues(message))));
}
