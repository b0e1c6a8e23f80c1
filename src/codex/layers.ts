import { dirname, join } from 'node:path';
import { type Files, isFolder } from '../disk/files.ts';
import {
  isTable,
  type KeyPath,
  mergeTables,
  parseToml,
  stringAt,
  type TomlTable,
  tableAt,
  valueAt,
} from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { foldersDown, gitFolders, type Place, type Scope } from './place.ts';
import { PROJECT_IGNORED_KEYS } from './schema.ts';

export const THREADS_KEY = 'max_concurrent_threads_per_session';
export const OLD_THREADS_KEY = 'max_threads';
const SYSTEM_FOLDER = '/etc/codex';

export type Trust = 'trusted' | 'untrusted' | 'unset';

/** One folder with a `config.toml` and an `agents/` of its own. A later layer overrides an earlier one. */
export interface Layer {
  scope: Scope | 'system';
  folder: string;
  file: string;
  /** The file as written. Empty where it is missing or broken. */
  config: TomlTable;
  /** What Codex takes from it: keys under their current names, less those that a project may not set. */
  effective: TomlTable;
  problem?: FileProblem;
}

function effectiveConfig(config: TomlTable, scope: Layer['scope']): TomlTable {
  const effective = { ...config };
  if (scope === 'project') for (const key of PROJECT_IGNORED_KEYS) delete effective[key];
  if (isTable(config.agents) && OLD_THREADS_KEY in config.agents) {
    const { [OLD_THREADS_KEY]: threads, ...agents } = config.agents;
    effective.agents = { [THREADS_KEY]: threads, ...agents } as TomlTable;
  }
  return effective;
}

// A plan reads the layers again after its edits.
const parsed = new Map<string, TomlTable>();

function readLayer(files: Files, scope: Layer['scope'], folder: string): Layer {
  const file = join(folder, 'config.toml');
  const config = attempt(() => {
    const text = files.read(file) ?? '';
    if (!parsed.has(text)) parsed.set(text, parseToml(text, file));
    return parsed.get(text) as TomlTable;
  });
  if (config instanceof FileProblem) return { scope, folder, file, config: {}, effective: {}, problem: config };
  return { scope, folder, file, config, effective: effectiveConfig(config, scope) };
}

/** The layers that Codex reads in `place.here` once the project is trusted, lowest first. */
export function readLayers(files: Files, place: Place): Layer[] {
  const projectFolders = (place.scope === 'project' ? foldersDown(place.root, place.here) : [])
    .map((folder) => join(folder, '.codex'))
    .filter((folder) => isFolder(files, folder) && files.locate(folder).real !== place.codexHome);
  return [
    ...(isFolder(files, SYSTEM_FOLDER) ? [readLayer(files, 'system', SYSTEM_FOLDER)] : []),
    readLayer(files, 'personal', place.codexHome),
    ...projectFolders.map((folder) => readLayer(files, 'project', folder)),
  ];
}

export const mergeLayers = (layers: Layer[]): TomlTable =>
  layers.reduce((merged, layer) => mergeTables(merged, layer.effective), {});

/** The layer whose value for this key wins. */
export const layerOf = (layers: Layer[], ...path: KeyPath): Layer | undefined =>
  layers.findLast((layer) => valueAt(layer.effective, ...path) !== undefined);

/** Whether the user lets Codex load this folder's `.codex`. The nearest entry decides. */
export function trustOf(files: Files, place: Place, layers: Layer[], folder: string): Trust {
  const projects = tableAt(mergeLayers(layers.filter((layer) => layer.scope !== 'project')), 'projects');
  const spelling = (path: string) =>
    process.platform === 'win32' ? path.replace(/^\\\\\?\\/, '').toLowerCase() : path;
  const levels = new Map(
    Object.keys(projects).map((path) => [spelling(path), stringAt(projects, path, 'trust_level')]),
  );
  const mainCheckout = place.gitRoot ? [place.gitRoot, dirname(gitFolders(files, place.gitRoot).common)] : [];
  for (const candidate of [folder, place.root, ...mainCheckout]) {
    const level = levels.get(spelling(candidate));
    if (level === 'trusted' || level === 'untrusted') return level;
  }
  return 'unset';
}
