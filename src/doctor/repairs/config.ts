import { basename, dirname, join, relative, resolve } from 'node:path';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import type { Layer } from '../../codex/layers.ts';
import { isSunkenInFeatures } from '../../codex/obstacles.ts';
import type { Definition } from '../../codex/roles.ts';
import { checkConfigKeys } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { type KeyPath, stringAt, type TomlTable, valueAt } from '../../disk/toml.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { intendedName } from '../../roles/names.ts';
import { quoted } from '../../text/encode.ts';
import { isInside, withSlashes } from '../../text/paths.ts';
import { withHeaderMended } from './headers.ts';
import { repairSyntax } from './syntax.ts';
import { outermost, respell } from './values.ts';

const check = (config: TomlTable) => checkConfigKeys(config, 'personal');

/** Top-level keys that can open nothing up and start no program, so a repair may put them in force. */
const HARMLESS = /^(?:model|model_(?:reasoning_\w+|verbosity)|personality|project_doc_\w+|\w+_instructions)$/;

/** Moves a key that has landed below a header to the top level, where that is surely what it is for. */
function liftEdits(text: string, config: TomlTable, path: KeyPath): TomlEdit[] {
  const [table, key] = [String(path[0]), String(path.at(-1))];
  // Below these, a model or instructions may be meant for the subagents, the one project or the one server.
  const isMisplaced = /^(?:agents|projects|model_providers|mcp_servers|memories)$/.test(table)
    ? key.startsWith('project_doc_')
    : table !== 'features' || isSunkenInFeatures(config, key);
  const pair = outlineToml(text).at(path);
  if (!isMisplaced || !HARMLESS.test(key) || key in config || pair?.type !== 'pair') return [];
  const value = text.slice(...pair.value);
  return [
    { action: 'remove', path },
    { action: 'set', path: [key], value },
  ];
}

/** Lifts the first of these keys that can be, since two of them may have one name. */
export function withKeyLifted(text: string, { config, file }: Layer, keys: KeyPath[]): string {
  const edits = keys.map((key) => liftEdits(text, config, key)).find(({ length }) => length > 0);
  return editToml(text, edits ?? [], file);
}

/** Outside `[agents]` nothing is set aside, since it may be a restriction worth keeping. */
function stoppingKeyEdits(text: string, config: TomlTable, path: KeyPath): TomlEdit[] {
  const respelled = respell(config, path, check);
  if (respelled) return [respelled];
  const lifted =
    path.length === 2 && /^(?:agents|features)$/.test(String(path[0])) ? liftEdits(text, config, path) : [];
  return lifted.length === 0 && path[0] === 'agents' && path.length === 2 ? [{ action: 'comment', path }] : lifted;
}

/** One step towards a config that Codex starts with. `keys` are those that stop it. */
export function repairConfig(text: string, { config, file, problem }: Layer, keys: KeyPath[]): string {
  if (problem) return repairSyntax(text) ?? text;
  const reshaped = withHeaderMended(text, config, check(config), file);
  if (reshaped !== text) return reshaped;
  const edits = keys.flatMap((key) =>
    valueAt(config, ...key) === undefined ? [] : stoppingKeyEdits(text, config, key),
  );
  return editToml(text, outermost(edits), file);
}

/** Points each table that has lost its file, or that hides it, at that file. */
export function pointerEdits({ definitions, files, place }: Setup, layer: Layer): TomlEdit[] {
  const own = definitions.filter((definition) => definition.layer === layer);
  const index = (keyOf: (definition: Definition) => string) => {
    const found = new Map<string, Definition | undefined>();
    for (const definition of own.filter(({ declaredAs }) => declaredAs === undefined)) {
      found.set(keyOf(definition), found.has(keyOf(definition)) ? undefined : definition);
    }
    return found;
  };
  const [byFileName, byName] = [index(({ file = '' }) => basename(file).toLowerCase()), index(intendedName)];
  const top = place.scope === 'project' ? place.root : place.home;

  return own.flatMap(({ declaredAs: key, file, faults }): TomlEdit[] => {
    if (key === undefined) return [];
    const pointer = stringAt(layer.config, 'agents', key, 'config_file')?.replaceAll('\\', '/');
    let meant: string | undefined;
    if (pointer !== undefined && faults.some(({ rule }) => rule === 'config-file')) {
      const guesses = [
        resolve(dirname(layer.folder), pointer),
        join(layer.folder, pointer.replace(/^.*\.codex\//, '')),
      ];
      meant =
        guesses.find((guess) => isInside(top, guess) && isFile(files, guess)) ??
        byFileName.get(basename(pointer).toLowerCase())?.file;
      meant ??= byName.get(key)?.file;
    } else if (file === undefined) {
      // The role runs today on an inherited model, and a repair changes no model.
      const hidden = byName.get(key);
      const mayLoad = hidden?.faults.every(
        ({ rule, key: at }) => rule === 'duplicate' || (rule === 'missing-key' && at?.[0] !== INSTRUCTIONS_KEY),
      );
      if (mayLoad && (faults.length > 0 || hidden?.settings.model === undefined)) meant = hidden?.file;
    }
    return meant
      ? [
          {
            action: 'set',
            path: ['agents', key, 'config_file'],
            value: quoted(withSlashes(relative(layer.folder, meant))),
          },
        ]
      : [];
  });
}
