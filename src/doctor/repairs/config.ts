import { basename, dirname, join, relative, resolve } from 'node:path';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import type { Layer } from '../../codex/layers.ts';
import { isSunkenInFeatures } from '../../codex/obstacles.ts';
import type { Fault } from '../../codex/role-file.ts';
import type { Definition } from '../../codex/roles.ts';
import { checkConfigKeys } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { type KeyPath, parseToml, stringAt, type TomlTable } from '../../disk/toml.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { spelledAt } from '../../edit/toml-outline.ts';
import { intendedName } from '../../roles/names.ts';
import { quoted } from '../../text/encode.ts';
import { isInside, withSlashes } from '../../text/paths.ts';
import { withHeaderMended } from './headers.ts';
import { repairSyntax } from './syntax.ts';
import { outermost, respell } from './values.ts';

const check = (config: TomlTable) => checkConfigKeys(config, 'personal');

/** Top-level keys that can open nothing up and start no program, so a repair may put them in force. */
const HARMLESS = [/^model(?:_reasoning_\w+|_verbosity)?$/, /^personality$/, /^project_doc_/, /_instructions$/];
/** Below these, a model or instructions may be meant for the subagents, the one project or the one server. */
const TABLES_FOR_OTHERS = ['agents', 'projects', 'model_providers', 'mcp_servers', 'memories'];

/** Moves a key that has landed below a header to the top level, where that is surely what it is for. */
function liftEdits(text: string, config: TomlTable, path: KeyPath): TomlEdit[] {
  const [table, key] = [String(path[0]), String(path.at(-1))];
  const isHarmless = HARMLESS.some((pattern) => pattern.test(key));
  const isForTopLevel = TABLES_FOR_OTHERS.includes(table) ? key.startsWith('project_doc_') : isHarmless;
  const isFeature = table === 'features' && !isSunkenInFeatures(config, key);
  const value = spelledAt(text, path);
  if (!isForTopLevel || isFeature || key in config || !value) return [];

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

function withSyntaxMended(text: string, file: string): string {
  const mended = repairSyntax(text);
  if (!mended?.isGuess) return mended?.text ?? text;

  const stillStops = check(parseToml(mended.text, file)).some(({ problem }) => problem === 'invalid');
  return stillStops ? text : mended.text;
}

/** One step towards a config that Codex starts with. `keys` stop it, and are never set aside: somebody meant them. */
export function repairConfig(text: string, layer: Layer, keys: KeyPath[]): string {
  const { config, file, problem } = layer;
  if (problem) return withSyntaxMended(text, file);

  const reshaped = withHeaderMended(text, config, check(config), file);
  if (reshaped !== text) return reshaped;

  const respelled = keys.flatMap((key) => respell(config, key, check) ?? []);
  if (respelled.length > 0) return editToml(text, outermost(respelled), file);

  const strays = keys.filter((key) => key.length === 2 && ['agents', 'features'].includes(String(key[0])));
  return withKeyLifted(text, layer, strays);
}

/** The files that no table declares. */
function filesBy(definitions: Definition[], keyOf: (definition: Definition) => string) {
  const found = new Map<string, Definition | undefined>();
  for (const definition of definitions.filter(({ declaredAs }) => declaredAs === undefined)) {
    // Of two with one key, neither is surely the one that is meant.
    found.set(keyOf(definition), found.has(keyOf(definition)) ? undefined : definition);
  }
  return found;
}

/** Whether a file that a table hides would load through that table, and change no model by that. */
function mayBeDeclared(hidden: Definition, table: Definition): boolean {
  const isMendedByTable = ({ rule, key }: Fault) =>
    rule === 'duplicate' || (rule === 'missing-key' && key?.[0] !== INSTRUCTIONS_KEY);
  const changesModel = table.faults.length === 0 && hidden.settings.model !== undefined;
  return hidden.faults.every(isMendedByTable) && !changesModel;
}

/** Points each table that has lost its file, or that hides it, at that file. */
export function pointerEdits({ definitions, files, place }: Setup, layer: Layer): TomlEdit[] {
  const own = definitions.filter((definition) => definition.layer === layer);
  const byFileName = filesBy(own, ({ file = '' }) => basename(file).toLowerCase());
  const byName = filesBy(own, intendedName);
  const top = place.scope === 'project' ? place.root : place.home;

  function meantFile(table: Definition, name: string): string | undefined {
    const namesake = byName.get(name);
    const pointer = stringAt(layer.config, 'agents', name, 'config_file')?.replaceAll('\\', '/');
    if (pointer === undefined) return namesake && mayBeDeclared(namesake, table) ? namesake.file : undefined;
    if (!table.faults.some(({ rule }) => rule === 'config-file')) return undefined;

    const fromRoot = resolve(dirname(layer.folder), pointer);
    const fromCodexFolder = join(layer.folder, pointer.replace(/^.*\.codex\//, ''));
    const present = [fromRoot, fromCodexFolder].find((file) => isInside(top, file) && isFile(files, file));
    return present ?? byFileName.get(basename(pointer).toLowerCase())?.file ?? namesake?.file;
  }

  return own.flatMap((table): TomlEdit[] => {
    const { declaredAs: name } = table;
    const file = name && meantFile(table, name);
    if (!file) return [];

    const value = quoted(withSlashes(relative(layer.folder, file)));
    return [{ action: 'set', path: ['agents', name, 'config_file'], value }];
  });
}
