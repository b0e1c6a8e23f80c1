import { INSTRUCTIONS_KEY, NICKNAMES_KEY } from '../codex/keys.ts';
import type { Place } from '../codex/place.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isTable, type KeyPath, parseToml, stringAt, stringsAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { moveMisplaced } from '../doctor/repairs/misplaced.ts';
import { repairRoleFile } from '../doctor/repairs/role-file.ts';
import { firstSentence } from '../doctor/role-intent.ts';
import { applySplices } from '../edit/lines.ts';
import { keepingStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { FileProblem } from '../errors.ts';
import { intendedName, nameProblem } from '../roles/names.ts';
import { type OpenedRole, openRole } from '../roles/revise.ts';
import { EFFECTIVE_KEYS, SWITCH_KEYS } from '../roles/settings.ts';
import { commentsIn, setKey } from '../roles/splices.ts';
import { quoted } from '../text/encode.ts';
import { isInside } from '../text/paths.ts';

/** A role of a source, as a file that Codex would load on its own. It has not been fitted to this repo yet. */
export interface Incoming {
  name: string;
  description: string;
  /** Its file in the source. */
  origin: string;
  opened: OpenedRole;
  /** The set-up that it is a part of. Nothing for a file on its own. */
  from?: Place | undefined;
  /** Whether its author meant it not to write, in a way that Codex does not enforce. */
  isMeantReadOnly: boolean;
  /** Whether it has no model that Codex could run, so that one is to be recommended. */
  needsModel?: boolean;
  /** They name no role, so that a source with many roles says each thing once. */
  notices: string[];
}

const SECRET_KEY = /^(?:env|args|set|hooks)$|header|token|secret|password|key$/i;
/** An option or header for a credential, a URL with a password or a query, or a long run of letters and digits. */
const SECRET_TEXT =
  /(?:token|secret|passw(?:or)?d|key|auth\w*)["']?\s*[=:]|-(?:token|secret|password|key)\b|bearer |:\/\/[^\s/]*@|\?\w+=|(?=[\w-]{0,40}\d)[\w-]{20}/i;

/** A name that a file can have, on any system. */
export function usableName(name: string): string {
  const plain = name
    .trim()
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')
    .replace(/^[_-]+|_+$/g, '')
    .slice(0, 64);
  return nameProblem(name) ? (nameProblem(plain) ? `${plain || 'imported'}_role`.slice(-64) : plain) : name;
}

function secretsIn(table: TomlTable, path: KeyPath = []): KeyPath[] {
  return Object.entries(table).flatMap(([key, value]): KeyPath[] => {
    if (typeof value !== 'string' && typeof value !== 'object') return [];
    if (SECRET_KEY.test(key)) return [[...path, key]];
    if (isTable(value)) return secretsIn(value, [...path, key]);
    // A list may hold tables, and a top-level string may be their prose.
    const texts = Array.isArray(value) || path.length > 0 ? [value].flat() : [];
    const isSecret = texts.some(isTable) || SECRET_TEXT.test(texts.join());
    return isSecret ? [[...path, key]] : [];
  });
}

/** The keys that do nothing in a role. */
function inertPaths(table: TomlTable): KeyPath[] {
  const isSwitchedOff = (key: string, value: unknown) => value === false && SWITCH_KEYS.includes(`features.${key}`);
  return [
    ...Object.keys(table).flatMap((key) => (EFFECTIVE_KEYS.includes(key) ? [] : [[key]])),
    ...Object.entries(tableAt(table, 'features')).flatMap(([key, value]) =>
      isSwitchedOff(key, value) ? [] : [['features', key]],
    ),
  ];
}

/** The preview hides comments, so the user could not see such a one go into a committed file. */
function withoutSecretComments(text: string): string {
  const secret = commentsIn(text).filter((comment) => comment.key === undefined && SECRET_TEXT.test(comment.text));
  return applySplices(
    text,
    secret.map(({ start, end }) => ({ start, end, text: '' })),
  );
}

/** Turns the keys that do nothing in a role into comments. What may be a secret is not copied, not even as one. */
function withoutInertKeys(text: string, file: string, isPrivate: boolean): string {
  const inert = Object.entries(parseToml(text, file)).filter(([key]) => !EFFECTIVE_KEYS.includes(key));
  // A personal file was never meant to be shared, so none of its tables is.
  const secrets = inert.flatMap(([key, value]) =>
    isPrivate && typeof value === 'object' ? [[key]] : secretsIn({ [key]: value }),
  );
  const edits = (action: 'remove' | 'comment', paths: KeyPath[]) => paths.map((path): TomlEdit => ({ action, path }));
  const removed = editToml(text, edits('remove', secrets), file);
  const safe = isPrivate ? withoutSecretComments(removed) : removed;
  return editToml(safe, edits('comment', inertPaths(parseToml(safe, file))), file);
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
    missing.flatMap(([key, value]) => (value ? setKey(key, value) : [])),
    file,
  );
}

function makeLoadable(setup: Setup, definition: Definition) {
  const file = sourceOf(definition);
  const mend = (text: string, isDeclared: boolean) =>
    repairRoleFile(text, { file, isDeclared, keepsUnknownKeys: isDeclared }) ?? text;
  const [fault] = definition.faults;
  if (fault && definition.text === '') throw new FileProblem(file, fault.reason, '', fault.line);
  const readable = fault?.rule === 'syntax' ? mend(definition.text, true) : definition.text;
  const meant = parseToml(readable, file);
  // A file with a slip of syntax tells its name only now.
  const name = usableName(stringAt(meant, 'name')?.trim() || intendedName(definition));
  // Text under a key such as `prompt` moves to where Codex reads it, before the other keys are set aside.
  const whole = INSTRUCTIONS_KEY in meant ? readable : moveMisplaced(readable, meant, file);
  const inert = inertPaths(parseToml(whole, file)).map((path) => path.join('.'));
  const bare = withoutInertKeys(withLabels(whole, definition, name, file), file, setup.place.scope === 'personal');
  const text = keepingStamp(definition.text, mend(bare, false));
  const role = parseRoleFile(text, false);
  const [left] = role.faults;
  if (left) throw new FileProblem(file, left.reason, '', left.line);
  return { name, loadable: { ...definition, ...role, text, declaredAs: undefined }, inert, meant };
}

/** Throws a `FileProblem` where the role cannot be mended. */
export async function incomingToml(setup: Setup, definition: Definition): Promise<Incoming> {
  const { name, loadable, inert, meant } = makeLoadable(setup, definition);
  const { place } = setup;
  const origin = sourceOf(definition);
  return {
    name,
    description: loadable.description ?? '',
    origin,
    opened: await openRole(setup, loadable),
    from: isInside(place.codexFolder, origin) ? place : undefined,
    isMeantReadOnly: meant.sandbox_mode === 'read-only' || meant.default_permissions === ':read-only',
    notices: inert.map(
      (key) => `Codex ignores \`${key}\` in a role, so it arrives as a comment at most, without what may be secret.`,
    ),
  };
}
