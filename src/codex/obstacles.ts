import { isFile, readIfPossible } from '../disk/files.ts';
import { integerAt, type KeyPath, stringAt, type TomlTable, valueAt } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { type Catalog, type Codex, findModel, isPastSnapshot, lacksEffort, traitsOf } from './catalog.ts';
import { type Layer, layerOf, OLD_THREADS_KEY, THREADS_KEY } from './layers.ts';
import { configPath } from './place.ts';
import { resolveParent, resolveUnpinned } from './resolve.ts';
import { keyFault } from './role-file.ts';
import { checkConfigKeys, type KeyProblem, SCHEMA_VERSION, TOP_LEVEL_KEYS } from './schema.ts';
import type { Setup } from './setup.ts';

/** Something in a config that keeps every role from running. */
export interface Obstacle {
  file: string;
  key?: KeyPath;
  line?: number;
  reason: string;
  remedy: string;
  /** Another release than that of our data may take it. */
  variesByRelease?: boolean;
}

/** Where a key of the merged config is written, and under which name. */
function written(layers: Layer[], key: KeyPath): Pick<Obstacle, 'file' | 'key'> {
  const layer = layerOf(layers, ...key) ?? (layers.at(-1) as Layer);
  const isAlias = key[1] === THREADS_KEY && valueAt(layer.config, ...key) === undefined;
  return { file: layer.file, key: isAlias ? ['agents', OLD_THREADS_KEY] : key };
}

/** A top-level key that was appended to a file which ends in `[features]`, where every value must be true or false. */
const isSunkenInFeatures = (config: TomlTable, key: string): boolean =>
  TOP_LEVEL_KEYS.includes(key) && !['boolean', 'undefined'].includes(typeof valueAt(config, 'features', key));

/** The remedy for something in this file, which only an administrator may be able to change. */
export function remedyIn(layers: Layer[], file: string, remedy: string): string {
  const isAdministrators = layers.some((layer) => layer.file === file && layer.scope === 'system');
  return isAdministrators ? `This file is your administrator's, so ask them. ${remedy}` : remedy;
}

const lacksModels = (catalog: string | undefined): boolean =>
  catalog !== undefined && !quietly(() => JSON.parse(catalog).models[0]);

function keyObstacle({ layers, config }: Setup, problem: KeyProblem): Obstacle {
  const { file, key = [] } = written(layers, problem.path);
  const [table, name] = key;
  if (table === 'agents' && key.length === 1 && Array.isArray(config.agents))
    return { file, key, reason: '`agents` is a list.', remedy: 'Write each [[agents]] header as [agents.NAME].' };

  const isStrayInFeatures = table === 'features' && isSunkenInFeatures(config, String(name));
  const isStrayInAgents = table === 'agents' && problem.expected?.startsWith('a table');
  if (key.length === 2 && (isStrayInFeatures || isStrayInAgents)) {
    const isTopLevel = TOP_LEVEL_KEYS.includes(String(name));
    const reason = `\`${name}\` is not a key of [${table}], and stands below that header.`;
    const remedy = isTopLevel
      ? "If it is meant for the main agent, move it above the file's first header. Otherwise remove it."
      : 'Check its spelling, and whether a header is missing above it.';
    return { file, key, reason, remedy, variesByRelease: !isTopLevel };
  }

  const { reason, remedy, variesByRelease } = keyFault({ ...problem, path: [...key] });
  return { file, key, reason, remedy, variesByRelease };
}

/** Whether our data can speak for this Codex. Where none is installed, it is all that there is to go by. */
export const isCertain = ({ variesByRelease }: Obstacle, { version = SCHEMA_VERSION }: Codex): boolean =>
  !variesByRelease || version === SCHEMA_VERSION;

/** The first thing that surely stops this Codex from starting. */
export const startStopper = (setup: Setup, codex: Codex): Obstacle | undefined =>
  startObstacles(setup).find((obstacle) => isCertain(obstacle, codex));

/** What stops Codex from starting. It judges the merged config, so a higher layer can cover a lower one's mistake. */
export function startObstacles(setup: Setup): Obstacle[] {
  const { layers, config, folderProblems, files, place } = setup;
  const unreadable = [...layers.flatMap((layer) => layer.problem ?? []), ...folderProblems];
  const invalid = checkConfigKeys(config, 'personal').filter(({ problem }) => problem === 'invalid');
  const obstacles: Obstacle[] = [
    ...unreadable.map(({ file, line, reason, remedy }) => ({ file, line, reason, remedy })),
    ...invalid.map((problem) => keyObstacle(setup, problem)),
  ];

  if (integerAt(config, 'agents', THREADS_KEY) === 0) {
    const remedy = 'Set 1 or more; `enabled = false` is what switches subagents off.';
    obstacles.push({ ...written(layers, ['agents', THREADS_KEY]), reason: 'The thread limit is 0.', remedy });
  }
  if (stringAt(config, 'profile') !== undefined) {
    const remedy =
      'Remove the key. Move the profile to NAME.config.toml beside your config, and start Codex with --profile NAME.';
    const reason = '`profile` is no longer supported.';
    obstacles.push({ ...written(layers, ['profile']), reason, remedy, variesByRelease: true });
  }
  for (const key of ['model_instructions_file', 'model_catalog_json', 'experimental_compact_prompt_file']) {
    const path = stringAt(config, key);
    const layer = layerOf(layers, key);
    if (path === undefined || !layer) continue;
    const named = configPath(path, layer.folder, place.home);
    const at = { file: layer.file, key: [key] };
    if (!isFile(files, named)) {
      const remedy = "Give the path from the config's own folder.";
      obstacles.push({ ...at, reason: `\`${key}\` does not point to a file.`, remedy });
    } else if (key === 'model_catalog_json' && lacksModels(readIfPossible(files, named))) {
      const remedy = 'Remove the key, or start again from what `codex debug models --bundled` prints.';
      obstacles.push({ ...at, reason: `The file of \`${key}\` is not JSON with a list of \`models\`.`, remedy });
    }
  }
  return obstacles;
}

const forcesCurrentTools = ({ config }: Setup): boolean =>
  valueAt(config, 'features', 'multi_agent_v2') === true ||
  valueAt(config, 'features', 'multi_agent_v2', 'enabled') === true;

export const usesCurrentTools = (setup: Setup, catalog: Catalog): boolean =>
  forcesCurrentTools(setup) || traitsOf(catalog, resolveParent(setup, catalog).model)?.currentTools === true;

/** The key that takes the subagent tools away from the parent's model, if one does. */
export function switchedOff(setup: Setup, catalog: Catalog): Obstacle | undefined {
  const { config, layers } = setup;
  const off = (key: KeyPath, remedy = 'Remove it to get them back.') => ({
    ...written(layers, key),
    reason: `\`${key.join('.')}\` switches subagents off.`,
    remedy,
  });
  const enabled = valueAt(config, 'agents', 'enabled');
  if (enabled === false && !forcesCurrentTools(setup)) return off(['agents', 'enabled']);
  if (usesCurrentTools(setup, catalog)) {
    const limit = ['features', 'multi_agent_v2', THREADS_KEY];
    const remedy = 'This limit counts the main agent too, so set 2 or more.';
    return integerAt(config, ...limit) === 1 ? off(limit, remedy) : undefined;
  }

  if ((integerAt(config, 'agents', 'max_depth') ?? 1) < 1) return off(['agents', 'max_depth']);
  const flag = ['features', valueAt(config, 'features', 'multi_agent') === undefined ? 'collab' : 'multi_agent'];
  const rank = (key: KeyPath) => layers.indexOf(layerOf(layers, ...key) as Layer);
  const isOverruled = enabled === true && rank(['agents', 'enabled']) > rank(flag);
  return valueAt(config, ...flag) === false && !isOverruled ? off(flag) : undefined;
}

/** A bad `[agents]` default fails every spawn, even of roles that pin their own model. */
export function brokenDefault(setup: Setup, catalog: Catalog): Obstacle | undefined {
  const { model, effort, modelFrom, effortFrom } = resolveUnpinned(setup, catalog);
  if (isPastSnapshot(catalog, model)) return undefined;

  if (modelFrom === 'agents default' && !findModel(catalog, model)) {
    return {
      ...written(setup.layers, ['agents', 'default_subagent_model']),
      reason: `\`default_subagent_model\` is "${model}", which is not in Codex's catalog.`,
      remedy: 'Name a model that is, or remove the key.',
    };
  }
  if (effortFrom !== 'agents default') return undefined;
  const at = written(setup.layers, ['agents', 'default_subagent_reasoning_effort']);
  if (!traitsOf(catalog, model)) {
    const reason = `\`default_subagent_reasoning_effort\` is set, but Codex knows no efforts of "${model}".`;
    return { ...at, reason, remedy: 'Remove the key, and pin the effort in each role.' };
  }
  if (!lacksEffort(catalog, model, effort)) return undefined;
  return {
    ...at,
    reason: `\`default_subagent_reasoning_effort\` is "${effort}", which ${model} lacks.`,
    remedy: `Use one of ${traitsOf(catalog, model)?.efforts.join(', ')}.`,
  };
}
