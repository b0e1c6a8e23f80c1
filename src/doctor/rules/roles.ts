import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Codex } from '../../codex/catalog.ts';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import type { Fault } from '../../codex/role-file.ts';
import { type Definition, sourceOf } from '../../codex/roles.ts';
import { SCHEMA_VERSION, TOP_LEVEL_KEYS } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { textLinkAt } from '../../disk/text-links.ts';
import { stringAt } from '../../disk/toml.ts';
import type { TomlEdit } from '../../edit/toml.ts';
import { command } from '../../text/command.ts';
import { quoted } from '../../text/encode.ts';
import { groupBy } from '../../text/group.ts';
import { isInside, showPath, withSlashes } from '../../text/paths.ts';
import { didYouMean, sameLetters, someOf } from '../../text/words.ts';
import { type Finding, outrunsOurData, type Rules } from '../finding.ts';
import { findMoves } from '../misplaced.ts';
import { instructionPlaces, isUnrelated, wrappedRoles } from '../role-intent.ts';

/** The names of folders and endings, as in `_archive/a.toml` and `a.bak.toml`, with which people put a role away. */
const SHELVES = ['archive', 'archived', 'backup', 'backups', 'bak', 'deprecated', 'disabled', 'old', 'off', 'unused'];

/** Codex loads such a role all the same. */
function isShelved({ declaredAs, layer, file = '' }: Definition): boolean {
  const folders = relative(layer.folder, dirname(file)).split(sep);
  const names = [...folders, ...basename(file).split('.').slice(1)];
  return declaredAs === undefined && names.some((name) => SHELVES.includes(name.replace(/^[._]+/, '').toLowerCase()));
}

/** Where a definition's name is written. */
function nameAt({ declaredAs, layer, file }: Definition): Pick<Finding, 'file' | 'key'> {
  return declaredAs === undefined && file
    ? { file, key: ['name'] }
    : { file: layer.file, key: ['agents', declaredAs ?? ''] };
}

/** Where a role's keys stand in the wrong place, that is one mistake, however many faults Codex makes of it. */
function withOneCause({ files }: Setup, { faults, settings, file, text }: Definition): Fault[] {
  if (text.trim() === '' && faults[0]?.key?.[0] === INSTRUCTIONS_KEY) {
    const remedy = `Remove it, or give it a \`name\`, a \`description\` and \`${INSTRUCTIONS_KEY}\`.`;
    return [{ rule: 'missing-key', reason: 'The file is empty.', remedy, line: 1 }];
  }
  if (file && textLinkAt(files, file) !== undefined) {
    const reason = 'This is a link that git has checked out as text.';
    return [{ rule: 'syntax', reason, remedy: 'Replace it with a copy of the file that it names.', line: 1 }];
  }
  if (!faults.some(({ key }) => key?.[0] === INSTRUCTIONS_KEY)) return faults;
  const [wrapper, ...others] = wrappedRoles(settings);
  if (wrapper) {
    const [reason, remedy] =
      others.length > 0
        ? ['This file holds several roles, each in a table.', 'Give each a file of its own, with its keys at the top.']
        : ["The role's keys stand in a table, and not at the top of the file.", "Remove that table's header."];
    return [{ rule: 'missing-key', key: wrapper, reason, remedy }];
  }
  const [key] = instructionPlaces(settings);
  if (!key) return faults;
  const reason = `The text is under \`${key.join('.')}\`, but a role needs a top-level \`${INSTRUCTIONS_KEY}\`.`;
  const rest = faults.filter((fault) => fault.key?.[0] !== INSTRUCTIONS_KEY && fault.key?.[0] !== key[0]);
  return [{ rule: 'missing-key', key: key.slice(0, 1), reason, remedy: 'Move it there, as one string.' }, ...rest];
}

/** Points a table at its file, where the path counts from the project's root or from somebody else's checkout. */
function pointerEdit({ files, place }: Setup, { layer, declaredAs = '' }: Definition): TomlEdit | undefined {
  const path = ['agents', declaredAs, 'config_file'];
  const pointer = stringAt(layer.config, ...path)?.replaceAll('\\', '/') ?? '';
  const top = layer.scope === 'project' ? place.root : place.home;
  const places = [resolve(dirname(layer.folder), pointer), join(layer.folder, pointer.replace(/^.*\.codex\//, ''))];
  if (sameLetters(basename(pointer, '.toml'), declaredAs)) places.push(join(layer.folder, 'agents', basename(pointer)));

  const file = places.find((own) => isInside(top, own) && isFile(files, own));
  return file ? { action: 'set', path, value: quoted(withSlashes(relative(layer.folder, file))) } : undefined;
}

function dropped(setup: Setup, definition: Definition, fault: Fault, codex: Codex): Finding {
  const { rule, reason, remedy, key, line } = fault;
  const { faultsInTable, declaredAs, losesTo } = definition;
  const finding: Finding = {
    rule: `role-${rule}`,
    severity: 'error',
    file: sourceOf(definition),
    key: key && faultsInTable ? ['agents', declaredAs ?? '', ...key] : key,
    line,
    message: `${reason} Codex drops the role.`,
    remedy,
  };
  if (rule === 'duplicate' && losesTo) {
    const detail = `${definition.name}: ${showPath(nameAt(losesTo).file)} wins`;
    const twin = { ...finding, ...nameAt(definition), detail };
    if (losesTo.declaredAs === undefined || declaredAs !== undefined) return twin;
    return { ...twin, remedy: "Point the table's `config_file` at this file, or remove the table." };
  }
  if (rule === 'config-file') return { ...finding, repair: pointerEdit(setup, definition) };
  if (faultsInTable)
    return rule === 'missing-key' ? { ...finding, remedy: 'Give this table a `description`.' } : finding;

  // Mended, the role would load, which is the opposite of what its author asked for.
  if (definition.settings.enabled === false || definition.settings.disabled === true || isShelved(definition)) {
    const remedy = 'A role has no switch. To keep this one off, move the file out of the agents folder.';
    return { ...finding, remedy };
  }

  const move = findMoves(definition.settings).find(({ from }) => String(from) === String(key));
  if (move && rule === 'unknown-key') return { ...finding, remedy: `Rename it to \`${move.key}\`.`, repair: 'role' };

  if (fault.variesByRelease && outrunsOurData(codex)) {
    const message = `${reason} Codex ${SCHEMA_VERSION} drops the role. Yours is newer, and may take it.`;
    const ask = `${command('doctor --live')} asks your Codex.`;
    return { ...finding, severity: 'warning', message, remedy: ask };
  }
  const hint = rule === 'unknown-key' ? didYouMean(String(key?.at(-1)), TOP_LEVEL_KEYS) : '';
  return { ...finding, remedy: remedy + hint, repair: 'role' };
}

/** A table's role may do without instructions, so Codex says nothing where they are in a file that it never opens. */
function* unreadInstructions({ files }: Setup, { file, settings, name }: Definition): Iterable<Finding> {
  if (!file || INSTRUCTIONS_KEY in settings) return;
  const ownFolder = basename(dirname(file)) === name ? [join(dirname(file), 'AGENTS.md')] : [];
  const text = [file.replace(/(?:\.toml)?$/, '.md'), ...ownFolder].find((own) => isFile(files, own));
  if (!text) return;
  const message = 'Codex does not read this file, so the role beside it runs without instructions.';
  const remedy = `Move the text to \`${INSTRUCTIONS_KEY}\`, at the top of the role's TOML file.`;
  yield { rule: 'never-read', severity: 'warning', file: text, message, remedy };
}

function* loadedRoleRules(setup: Setup, definition: Definition): Iterable<Finding> {
  const { files } = setup;
  const { file, losesTo, name } = definition;
  yield* unreadInstructions(setup, definition);
  // Where it has ousted its original, that one's finding names it.
  if (file && isShelved(definition) && !setup.definitions.some((own) => own.losesTo === definition)) {
    const message = 'This role looks put away, but Codex loads every .toml file below an agents folder.';
    yield { rule: 'role-shelved', severity: 'warning', file, message, remedy: 'Move it out of the agents folder.' };
  }
  if (losesTo?.file !== undefined) {
    yield {
      ...nameAt(definition),
      rule: 'role-shadowed',
      severity: 'info',
      message: 'A role nearer to the working folder has this name, and replaces this one whole.',
      detail: `${name}: ${showPath(sourceOf(losesTo))} wins`,
      remedy: 'Change the `name` of one of them if you want both.',
    };
  } else if (file && files.locate(file).link !== undefined) {
    const message = 'This role file is a link. Codex offers the role, and then fails to spawn it.';
    const remedy = 'Replace the link with a copy, or link the folder instead.';
    yield { rule: 'role-linked', severity: 'error', file, line: 1, message, remedy };
  }
}

/** A checkout or a tool's files under the agents folder are one cause, however many files there are. */
function notRoles(folder: string, files: string[]): Finding {
  const names = files.map((file) => withSlashes(relative(folder, file)));
  const [top = ''] = names[0]?.split('/') ?? [];
  const isOnePlace = names.every((name) => name.split('/')[0] === top);
  return {
    rule: 'not-roles',
    severity: 'warning',
    file: isOnePlace ? join(folder, top) : folder,
    message: 'Codex takes every .toml file below an agents folder for a role, and warns of these at every start.',
    detail: someOf(names, 4),
    remedy: 'Move them out of the agents folder.',
  };
}

export const roleRules: Rules = function* (setup, codex) {
  const unrelated = new Set(setup.definitions.filter(isUnrelated));
  for (const definition of setup.definitions.filter((own) => !unrelated.has(own))) {
    if (definition.faults.length === 0) yield* loadedRoleRules(setup, definition);
    else yield* withOneCause(setup, definition).map((fault) => dropped(setup, definition, fault, codex));
  }

  for (const [folder, own] of groupBy(unrelated, ({ layer }) => join(layer.folder, 'agents')))
    yield notRoles(folder, own.map(sourceOf));
};
