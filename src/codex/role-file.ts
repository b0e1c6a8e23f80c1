import { type KeyPath, parseToml, stringAt, stringsAt, type TomlTable } from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { listed } from '../text/words.ts';
import { INSTRUCTIONS_KEY, NICKNAMES_KEY } from './keys.ts';
import { checkRoleKeys, type KeyProblem } from './schema.ts';

/** One reason for which Codex drops a role. */
export interface Fault {
  rule: 'syntax' | 'unknown-key' | 'invalid-value' | 'missing-key' | 'nicknames' | 'config-file' | 'duplicate';
  reason: string;
  remedy: string;
  key?: KeyPath;
  line?: number;
  variesByRelease?: boolean;
}

export interface RoleFile {
  settings: TomlTable;
  name: string | undefined;
  description: string | undefined;
  faults: Fault[];
}

// Rust's idea of white space, which differs from JavaScript's in U+0085 and U+FEFF.
const NOT_SPACE = /[^\s\x85]|\uFEFF/;

/** Trimmed as Codex trims, and nothing if that leaves nothing. */
export function trimmed(text: string | undefined): string | undefined {
  const start = text?.search(NOT_SPACE) ?? -1;
  if (!text || start < 0) return undefined;
  let end = text.length;
  while (!NOT_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export const missingKey = (key: string): Fault => ({
  rule: 'missing-key',
  key: [key],
  reason: `\`${key}\` is missing or blank.`,
  remedy: `Add a \`${key}\` above the first table.`,
});

export const unreadableFault = ({ reason, remedy, line }: FileProblem): Fault => ({
  rule: 'syntax',
  reason,
  remedy,
  line,
});

export function keyFault({ path, problem, expected, allowed, variesByRelease }: KeyProblem): Fault {
  const key = path.filter((part) => typeof part === 'string').join('.');
  if (problem === 'unknown') {
    return {
      rule: 'unknown-key',
      key: path,
      reason: `\`${key}\` is not a key that Codex knows.`,
      remedy: 'Comment it out.',
      variesByRelease: true,
    };
  }
  const wanted = allowed?.length ? listed(allowed, 'or') : (expected ?? 'of another type');
  const reason = `\`${key}\` must be ${wanted}.`;
  return { rule: 'invalid-value', key: path, reason, remedy: 'Correct it or comment it out.', variesByRelease };
}

export function nicknameProblem(nicknames: string[]): string | undefined {
  const names = nicknames.map(trimmed);
  if (names.length === 0 || names.includes(undefined)) return 'Nicknames cannot be empty.';
  if (new Set(names).size < names.length) return 'Nicknames cannot repeat.';
  if (names.some((name) => !/^[\w -]+$/.test(name ?? ''))) {
    return 'Nicknames may hold only ASCII letters, digits, spaces, hyphens and underscores.';
  }
  return undefined;
}

/** The rules that a role file and an `[agents.NAME]` table share. */
export function labelFaults(table: TomlTable): Fault[] {
  const description = stringAt(table, 'description');
  const faults = description !== undefined && !trimmed(description) ? [missingKey('description')] : [];
  const nicknames = stringsAt(table, NICKNAMES_KEY);
  const reason = nicknames && nicknameProblem(nicknames);
  if (reason) faults.push({ rule: 'nicknames', key: [NICKNAMES_KEY], reason, remedy: 'Correct or remove them.' });
  return faults;
}

/** A file that a config declares may leave out its name and instructions; one that Codex finds by itself may not. */
export function parseRoleFile(text: string, declared: boolean): RoleFile {
  const settings = attempt(() => parseToml(text, ''));
  if (settings instanceof FileProblem) {
    return { settings: {}, name: undefined, description: undefined, faults: [unreadableFault(settings)] };
  }
  const faults = [...checkRoleKeys(settings).map(keyFault), ...labelFaults(settings)];
  const name = trimmed(stringAt(settings, 'name'));
  const instructions = stringAt(settings, INSTRUCTIONS_KEY);
  const lack = (key: string) => faults.some((fault) => fault.key?.[0] === key) || faults.push(missingKey(key));
  if (!trimmed(instructions) && (!declared || instructions !== undefined)) lack(INSTRUCTIONS_KEY);
  if (!name && !declared) lack('name');
  return { settings, name, description: trimmed(stringAt(settings, 'description')), faults };
}
