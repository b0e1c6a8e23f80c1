import { isDeepStrictEqual } from 'node:util';
import { INSTRUCTIONS_KEY, NICKNAMES_KEY } from '../codex/keys.ts';
import type { Place } from '../codex/place.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { parseToml, stringAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { firstSentence } from '../doctor/misplaced.ts';
import { wrappedRoles } from '../doctor/role-intent.ts';
import { keepingStamp } from '../edit/stamp.ts';
import { FileProblem } from '../errors.ts';
import { intendedName, nameProblem } from '../roles/names.ts';
import { type OpenedRole, openRole } from '../roles/revise.ts';
import { isInside } from '../text/paths.ts';
import { sameLetters } from '../text/words.ts';
import { roleFileOf, takenComments, takenValues } from './taken.ts';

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
  /** Whether it is a worker only because nothing says what it is. */
  isKindUnsure?: boolean;
  /** Those that its header lists for another program. */
  tools?: string[];
  /** What stays behind, by name and by line. Any value of it may be a secret. */
  leftKeys: string[];
  leftLines: number[];
}

/** A name that a file can have, on any system. */
function usableName(name: string): string {
  if (!nameProblem(name)) return name;

  const plain = name
    .trim()
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')
    .replace(/^[_-]+|_+$/g, '')
    .slice(0, 64);
  return nameProblem(plain) ? `${plain || 'imported'}_role`.slice(-64) : plain;
}

/** A role needs both labels. The first sentence of its instructions stands in for a description. */
export const withLabels = (name: string, description: string | undefined, values: TomlTable) => ({
  ...values,
  name: usableName(name),
  description: description || firstSentence(stringAt(values, INSTRUCTIONS_KEY) ?? '') || name,
});

/** Opens `text` in the place of the definition's own. */
export async function openTaken(setup: Setup, definition: Definition, text: string) {
  const origin = sourceOf(definition);
  const role = parseRoleFile(text, false);
  const [fault] = role.faults;
  if (fault) throw new FileProblem(origin, fault.reason, '');

  const opened = await openRole(setup, { ...definition, ...role, text, declaredAs: undefined });
  return { name: role.name ?? '', description: role.description ?? '', origin, opened };
}

/** The keys of a role that stands in a table such as `[agents.NAME]`, as if they stood at the top. */
function unwrapped(written: TomlTable, file: string): TomlTable {
  const [wrapper, another] = typeof written[INSTRUCTIONS_KEY] === 'string' ? [] : wrappedRoles(written);
  if (another) throw new FileProblem(file, 'It holds several roles. Give each a file of its own.', '');
  if (!wrapper) return written;

  const [table = '', name] = wrapper;
  const { [table]: _wrapper, ...rest } = written;
  return { ...(typeof name === 'string' && { name }), ...rest, ...tableAt(written, ...wrapper) };
}

/** Throws a `FileProblem` where no role can be made of it. */
export async function incomingToml(setup: Setup, definition: Definition): Promise<Incoming> {
  const file = sourceOf(definition);
  const [fault] = definition.faults;
  if (fault && definition.text === '') throw new FileProblem(file, fault.reason, '', fault.line);

  const { text } = definition;
  const written = parseToml(text, file);
  const role = unwrapped(written, file);
  const { values, left: leftKeys } = takenValues(role);
  const { comments, left: leftLines } = takenComments(text);

  // A declared role may leave its labels to its table, which does not come along.
  const table = tableAt(definition.layer.config, 'agents', definition.declaredAs ?? '');
  const nicknames = takenValues(table).values[NICKNAMES_KEY];
  const name = stringAt(values, 'name')?.trim() || intendedName(definition);
  const description = stringAt(values, 'description') ?? definition.description;
  const labelled = withLabels(name, description, { ...(nicknames && { [NICKNAMES_KEY]: nicknames }), ...values });

  const fresh = keepingStamp(text, roleFileOf(comments, labelled));
  const isTakenWhole = leftLines.length === 0 && isDeepStrictEqual(parseToml(fresh, file), written);
  const sandbox = stringAt(role, 'sandbox_mode') ?? stringAt(role, 'default_permissions') ?? '';
  return {
    ...(await openTaken(setup, definition, isTakenWhole ? text : fresh)),
    from: isInside(setup.place.codexFolder, file) ? setup.place : undefined,
    isMeantReadOnly: sameLetters(sandbox, 'read-only'),
    leftKeys,
    leftLines,
  };
}
