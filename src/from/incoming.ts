import { INSTRUCTIONS_KEY, NICKNAMES_KEY } from '../codex/keys.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, type KeyPath, parseToml, stringAt, stringsAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { moveMisplaced } from '../doctor/repairs/misplaced.ts';
import { repairRoleFile } from '../doctor/repairs/role-file.ts';
import { firstSentence } from '../doctor/role-intent.ts';
import { keepingStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { intendedName, nameProblem } from '../roles/names.ts';
import { type OpenedRole, openRole } from '../roles/revise.ts';
import { EFFECTIVE_KEYS, SWITCH_KEYS } from '../roles/settings.ts';
import { quoted } from '../text/encode.ts';
import { listed } from '../text/words.ts';

/** A role of a source, as a file that Codex would load on its own. It has not been fitted to this repo yet. */
export interface Incoming {
  name: string;
  description: string;
  /** Its file in the source. */
  origin: string;
  opened: OpenedRole;
  /** Whether its author meant it not to write, in a way that Codex does not enforce. */
  isMeantReadOnly: boolean;
  /** Whether it has no model that Codex could run, so that one is to be recommended. */
  needsModel?: boolean;
  notices: string[];
}

const SECRET_KEY = /^(?:env|set)$|header|token|secret|password|key$/i;

/** A name that a file can have, on any system. */
export function usableName(name: string): string {
  const plain = name
    .trim()
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')
    .replace(/^[_-]+|_+$/g, '')
    .slice(0, 64);
  return nameProblem(name) ? (nameProblem(plain) ? `${plain || 'imported'}_role`.slice(-64) : plain) : name;
}

function secretsIn(table: TomlTable, path: KeyPath): KeyPath[] {
  return Object.entries(table).flatMap(([key, value]) => {
    const isSecret = SECRET_KEY.test(key) && typeof value !== 'bigint';
    return isSecret ? [[...path, key]] : isTable(value) ? secretsIn(value, [...path, key]) : [];
  });
}

/** Turns the keys that do nothing in a role into comments. What may be a secret is not copied, not even as one. */
function withoutInertKeys(text: string, file: string, isPrivate: boolean): { text: string; inert: string[] } {
  const table = parseToml(text, file);
  const inertPaths = (settings: TomlTable): KeyPath[] => [
    ...Object.keys(settings).flatMap((key) => (EFFECTIVE_KEYS.includes(key) ? [] : [[key]])),
    ...Object.entries(tableAt(settings, 'features')).flatMap(([key, value]) =>
      value === false && SWITCH_KEYS.includes(`features.${key}`) ? [] : [['features', key]],
    ),
  ];
  const inert = Object.fromEntries(Object.entries(table).filter(([key]) => !EFFECTIVE_KEYS.includes(key)));
  // A personal file was never meant to be shared, and a server's arguments can hold a token too.
  const secrets = Object.entries(inert).flatMap(([key, value]) =>
    isPrivate && typeof value === 'object' ? [[key]] : secretsIn({ [key]: value }, []),
  );
  const safe = editToml(
    text,
    secrets.map((path) => ({ action: 'remove', path })),
    file,
  );
  const edits = inertPaths(parseToml(safe, file)).map((path): TomlEdit => ({ action: 'comment', path }));
  return { text: editToml(safe, edits, file), inert: inertPaths(table).map((path) => path.join('.')) };
}

/** A declared role may leave its labels to its table, which does not come along. */
function withLabels(text: string, definition: Definition, name: string, file: string): string {
  const own = parseToml(text, file);
  const table = tableAt(definition.layer.config, 'agents', definition.declaredAs ?? '');
  const description = definition.description ?? firstSentence(stringAt(own, INSTRUCTIONS_KEY) ?? '');
  const nicknames = stringsAt(table, NICKNAMES_KEY);
  const missing = Object.entries({
    name: stringAt(own, 'name') !== name && quoted(name),
    description: !stringAt(own, 'description')?.trim() && quoted(description || name),
    [NICKNAMES_KEY]: !(NICKNAMES_KEY in own) && nicknames && `[${nicknames.map(quoted).join(', ')}]`,
  });
  return editToml(
    text,
    missing.flatMap(([key, value]) => (value ? { action: 'set', path: [key], value } : [])),
    file,
  );
}

function makeLoadable(setup: Setup, definition: Definition, name: string) {
  const file = sourceOf(definition);
  const mend = (text: string, isDeclared: boolean) =>
    repairRoleFile(text, { file, isDeclared, keepsUnknownKeys: isDeclared }) ?? text;
  const [fault] = definition.faults;
  if (fault && definition.text === '') throw new FileProblem(file, fault.reason, '', fault.line);
  const readable = fault?.rule === 'syntax' ? mend(definition.text, true) : definition.text;
  const meant = parseToml(readable, file);
  // Text under a key such as `prompt` moves to where Codex reads it, before the other keys are set aside.
  const whole = INSTRUCTIONS_KEY in meant ? readable : moveMisplaced(readable, meant, file);
  const { text: bare, inert } = withoutInertKeys(
    withLabels(whole, definition, name, file),
    file,
    setup.place.scope === 'personal',
  );
  const text = keepingStamp(definition.text, mend(bare, false));
  const role = parseRoleFile(text, false);
  const [left] = role.faults;
  if (left) throw new FileProblem(file, left.reason, '', left.line);
  return { loadable: { ...definition, ...role, text, declaredAs: undefined }, inert, meant };
}

export async function incomingToml(setup: Setup, definition: Definition): Promise<Incoming | FileProblem> {
  const name = usableName(intendedName(definition));
  const made = attempt(() => makeLoadable(setup, definition, name));
  if (made instanceof FileProblem) return made;
  const { loadable, inert, meant } = made;
  return {
    name,
    description: loadable.description ?? '',
    origin: sourceOf(definition),
    opened: await openRole(setup, loadable),
    isMeantReadOnly: meant.sandbox_mode === 'read-only' || meant.default_permissions === ':read-only',
    notices:
      inert.length > 0
        ? [
            `Codex ignores ${listed(inert)} in a role, so in ${name} only a comment is left of that, without what may be secret.`,
          ]
        : [],
  };
}
