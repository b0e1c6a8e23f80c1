import { dirname, join } from 'node:path';
import { type Files, isFolder, listIfPossible } from '../disk/files.ts';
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
import { pinnedConfig, policyFiles } from './policy.ts';
import { PROJECT_IGNORED_KEYS } from './schema.ts';

export const THREADS_KEY = 'max_concurrent_threads_per_session';
export const OLD_THREADS_KEY = 'max_threads';

export type Trust = 'trusted' | 'untrusted' | 'unset';

/** One config file, with the `agents/` beside it. A later layer overrides an earlier one. */
export interface Layer {
  /** `system` is an administrator's, which we never write. */
  scope: Scope | 'system';
  /** managed_config.toml or requirements.toml: above all that the user can set, and with no `agents/` of its own. */
  isEnforced?: boolean;
  folder: string;
  file: string;
  /** The file as written; of requirements.toml, the values that it pins. Empty where it is missing or broken. */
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

function readLayer(files: Files, scope: Layer['scope'], file: string): Layer {
  const folder = dirname(file);
  const config = attempt(() => parseToml(files.read(file) ?? '', file));
  if (config instanceof FileProblem) return { scope, folder, file, config: {}, effective: {}, problem: config };
  return { scope, folder, file, config, effective: effectiveConfig(config, scope) };
}

/** requirements.toml as written. Empty where it is missing or broken: its layer has the problem. */
export const readRequirements = (files: Files): TomlTable =>
  readLayer(files, 'system', policyFiles().requirements).config;

/** An administrator's layers: those below the user's, and those above. */
function policyLayers(files: Files): { below: Layer[]; above: Layer[] } {
  const { defaults, managed, requirements } = policyFiles();
  if (!isFolder(files, dirname(defaults))) return { below: [], above: [] };
  const enforced = (file: string | undefined): Layer[] =>
    file === undefined || files.locate(file).type === 'missing'
      ? []
      : [{ ...readLayer(files, 'system', file), isEnforced: true }];
  const pinned = enforced(requirements).map((layer) => {
    const config = pinnedConfig(layer.config);
    return { ...layer, config, effective: config };
  });
  return { below: [readLayer(files, 'system', defaults)], above: [...enforced(managed), ...pinned] };
}

/** The layers that Codex reads in `place.here` once the project is trusted, lowest first. */
export function readLayers(files: Files, place: Place): Layer[] {
  const projectFolders = (place.scope === 'project' ? foldersDown(place.root, place.here) : [])
    .map((folder) => join(folder, '.codex'))
    .filter((folder) => isFolder(files, folder) && files.locate(folder).real !== place.codexHome);
  const { below, above } = policyLayers(files);
  return [
    ...below,
    readLayer(files, 'personal', join(place.codexHome, 'config.toml')),
    ...projectFolders.map((folder) => readLayer(files, 'project', join(folder, 'config.toml'))),
    ...above,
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

const PROFILE_SUFFIX = '.config.toml';

/** A profile under which this folder is trusted. Codex applies its file only when started with `--profile NAME`. */
export function trustingProfile(files: Files, place: Place, layers: Layer[], folder: string): string | undefined {
  const trusts = (name: string) => {
    const profile = readLayer(files, 'personal', join(place.codexHome, name));
    const withProfile = layers.flatMap((layer) => (layer.scope === 'personal' ? [layer, profile] : layer));
    return trustOf(files, place, withProfile, folder) === 'trusted';
  };
  return listIfPossible(files, place.codexHome)
    .find((name) => name.endsWith(PROFILE_SUFFIX) && trusts(name))
    ?.slice(0, -PROFILE_SUFFIX.length);
}
