import { basename, join } from 'node:path';
import { type Files, isFile, MAX_ROLES } from '../disk/files.ts';
import { isTable, stringAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { NICKNAMES_KEY } from './keys.ts';
import { type Layer, OLD_THREADS_KEY, THREADS_KEY } from './layers.ts';
import { configPath } from './place.ts';
import {
  type Fault,
  labelFaults,
  missingKey,
  parseRoleFile,
  type RoleFile,
  trimmed,
  unreadableFault,
} from './role-file.ts';
import { checkConfigKeys } from './schema.ts';
import { isRoleFileName, tooManyRoles, walkAgents } from './walk.ts';

export const ROLE_TABLE_KEYS = ['description', 'config_file', NICKNAMES_KEY];
export const BUILT_IN_ROLES = ['default', 'explorer', 'worker'];

/** Something that tries to be a role: a file under `agents/`, or an `[agents.NAME]` table with its file. */
export interface Definition {
  name: string | undefined;
  layer: Layer;
  /** The role file. A table may have none. */
  file: string | undefined;
  /** The key of the table that declares it. */
  declaredAs?: string;
  text: string;
  settings: TomlTable;
  description: string | undefined;
  /** Why Codex drops it. Keys are those of the role file, or of the table where `faultsInTable` is set. */
  faults: Fault[];
  faultsInTable?: boolean;
  /** What holds the name instead: a twin in the same layer, or a role in a higher one. */
  losesTo?: Definition;
}

export interface Role extends Definition {
  name: string;
  description: string;
}

export interface LoadedRoles {
  roles: Role[];
  definitions: Definition[];
  /** Files under `agents/` that Codex passes over for their names. */
  strays: string[];
  /** An `agents` folder that cannot be listed stops Codex. */
  folderProblems: FileProblem[];
}

/** The file that a definition is best looked up in. */
export const sourceOf = (definition: Definition): string =>
  (definition.faultsInTable ? undefined : definition.file) ?? definition.layer.file;

// A plan loads the roles again after its edits, and most of the files are unchanged.
const parsed = { declared: new Map<string, RoleFile>(), found: new Map<string, RoleFile>() };

function readRoleFile(files: Files, file: string, declared: boolean): RoleFile & { text: string } {
  const text = attempt(() => files.read(file) ?? '');
  if (text instanceof FileProblem) {
    return { text: '', settings: {}, name: undefined, description: undefined, faults: [unreadableFault(text)] };
  }
  const cache = declared ? parsed.declared : parsed.found;
  const role = cache.get(text) ?? parseRoleFile(text, declared);
  cache.set(text, role);
  return { ...role, text };
}

export function hasBothThreadKeys({ config }: Layer): boolean {
  const agents = tableAt(config, 'agents');
  return THREADS_KEY in agents && OLD_THREADS_KEY in agents;
}

/** Codex reads a layer's `[agents]` as a whole: one bad key there, and none of its tables count. */
const losesItsTables = (layer: Layer): boolean =>
  hasBothThreadKeys(layer) || checkConfigKeys({ agents: tableAt(layer.config, 'agents') }, 'personal').length > 0;

function declare(files: Files, layer: Layer, key: string, table: TomlTable, home: string): Definition {
  const pointer = stringAt(table, 'config_file');
  const file = pointer === undefined ? undefined : configPath(pointer, layer.folder, home);
  const faults = labelFaults(table);
  if (file !== undefined && !isFile(files, file)) {
    const remedy = "Give the path from the config's own folder, such as agents/NAME.toml.";
    faults.push({
      rule: 'config-file',
      key: ['config_file'],
      reason: '`config_file` does not point to a file.',
      remedy,
    });
  }
  const description = trimmed(stringAt(table, 'description'));
  const bare = { name: key, layer, file, declaredAs: key, text: '', settings: {}, description, faults };
  if (file === undefined || faults.length > 0) return { ...bare, faultsInTable: true };
  const own = readRoleFile(files, file, true);
  return { ...bare, ...own, name: own.name ?? key, description: own.description ?? description };
}

function define(files: Files, layer: Layer, home: string, loaded: LoadedRoles): Definition[] {
  const tables = Object.entries(tableAt(layer.config, 'agents')).sort(([a], [b]) => (a < b ? -1 : 1));
  if (tables.length > MAX_ROLES) throw tooManyRoles(layer.file);
  const definitions = (tables.length === 0 || losesItsTables(layer) ? [] : tables).flatMap(([key, table]) =>
    isTable(table) ? [declare(files, layer, key, table, home)] : [],
  );
  if (layer.isEnforced) return definitions;
  // Codex tries a declared file again if it was dropped, but one that is itself at fault fails the same way twice.
  const declaredFiles = new Set(definitions.filter(({ faultsInTable }) => !faultsInTable).map(({ file }) => file));
  const found = attempt(() => walkAgents(files, join(layer.folder, 'agents')));
  if (found instanceof FileProblem) {
    loaded.folderProblems.push(found);
    return definitions;
  }
  for (const file of found) {
    if (declaredFiles.has(file)) continue;
    if (isRoleFileName(basename(file))) definitions.push({ ...readRoleFile(files, file, false), layer, file });
    else loaded.strays.push(file);
  }
  return definitions;
}

const DUPLICATE: Fault = {
  rule: 'duplicate',
  key: ['name'],
  reason: 'Another definition in the same layer has this name, and comes first.',
  remedy: 'Change the `name` of one of the two, or move it out of the agents folder.',
};

/** Loads roles as Codex does, and keeps the ones that it drops, with the reasons. */
export function loadRoles(files: Files, layers: Layer[], home: string): LoadedRoles {
  const loaded: LoadedRoles = { roles: [], definitions: [], strays: [], folderProblems: [] };
  const winners = new Map<string, Role>();
  for (const layer of layers) {
    const claims = new Map<string, Definition>();
    for (const definition of define(files, layer, home, loaded)) {
      loaded.definitions.push(definition);
      const { name } = definition;
      if (definition.faults.length > 0 || name === undefined) continue;
      definition.losesTo = claims.get(name);
      if (definition.losesTo) {
        definition.faults = [DUPLICATE];
        continue;
      }
      claims.set(name, definition);
      const below = winners.get(name);
      const description = definition.description ?? below?.description;
      if (description === undefined) {
        definition.faults = [missingKey('description')];
        continue;
      }
      const role = Object.assign(definition, { name, description });
      if (below) below.losesTo = role;

      // A table with no file keeps the file of the role below it.
      const { file, text, settings } = below && role.file === undefined ? below : role;
      winners.set(name, file === role.file ? role : { ...role, file, text, settings, faultsInTable: false });
    }
  }
  loaded.roles = [...winners.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return loaded;
}
