import { Disk, type Files } from '../disk/files.ts';
import type { TomlTable } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import { type Layer, mergeLayers, readLayers, readRequirements, type Trust, trustOf } from './layers.ts';
import { findPlace, type Place, realPathOf } from './place.ts';
import { type Definition, type LoadedRoles, loadRoles } from './roles.ts';

/** What Codex finds in one place, supposing that the project is trusted. */
export interface Setup extends LoadedRoles {
  place: Place;
  files: Files;
  layers: Layer[];
  /** Every layer's config, merged. */
  config: TomlTable;
  /** An administrator's requirements.toml, or empty. What it pins is in `layers` and `config` too. */
  requirements: TomlTable;
  trust: Trust;
}

export function readSetup(files: Files, place: Place): Setup {
  const layers = readLayers(files, place);
  const trust = place.scope === 'personal' ? 'trusted' : trustOf(files, place, layers, place.target);
  const [config, requirements] = [mergeLayers(layers), readRequirements(files)];
  return { place, files, layers, config, requirements, trust, ...loadRoles(files, layers, place.home) };
}

export function openSetup(options: { cwd?: string; global?: boolean }): Setup {
  const disk = new Disk();
  return readSetup(disk, findPlace(disk, options));
}

/** Whether this is the layer that the command writes to. */
export const isTarget = ({ place }: Setup, layer: Layer): boolean => layer.folder === place.codexFolder;

/** The config of the layer that the command writes to. Empty where there is none yet. */
export const targetConfig = (setup: Setup): TomlTable =>
  setup.layers.find((layer) => isTarget(setup, layer))?.config ?? {};

export const targetDefinitions = (setup: Setup): Definition[] =>
  setup.definitions.filter(({ layer }) => isTarget(setup, layer));

export function requireProject({ scope, codexFolder, codexHome }: Place): void {
  if (scope === 'project' && realPathOf(codexFolder) === codexHome) {
    throw new UsageError(
      "This folder's .codex is Codex's own home. Use --global for personal roles, or go to a project.",
    );
  }
}

/** An edit on top of a config that Codex cannot read would only bury the problem. */
export function requireReadableConfigs({ layers, folderProblems }: Setup): void {
  const problem = layers.find((layer) => layer.problem)?.problem ?? folderProblems[0];
  if (problem) throw problem;
}
