import { isFile, readIfPossible } from '../disk/files.ts';
import { integerAt, type KeyPath, stringAt, type TomlTable, valueAt } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { type Catalog, findModel, lacksEffort, traitsOf } from './catalog.ts';
import { type Layer, layerOf, OLD_THREADS_KEY, THREADS_KEY } from './layers.ts';
import { configPath } from './place.ts';
import { resolveParent, resolveUnpinned } from './resolve.ts';
import { keyFault } from './role-file.ts';
import { checkConfigKeys, TOP_LEVEL_KEYS } from './schema.ts';
import type { Setup } from './setup.ts';

/** Something in a config that keeps every role from running. */
export interface Obstacle {
  file: string;
  key?: KeyPath;
  line?: number;
  reason: string;
  remedy: string;
}

/** Where a key of the merged config is written, and under which name. */
function written(layers: Layer[], key: KeyPath): Pick<Obstacle, 'file' | 'key'> {
  const layer = layerOf(layers, ...key) ?? (layers.at(-1) as Layer);
  const isAlias = key[1] === THREADS_KEY && valueAt(layer.config, ...key) === undefined;
  return { file: layer.file, key: isAlias ? ['agents', OLD_THREADS_KEY] : key };
}

/** A top-level key that was appended to a file which ends in `[features]`, where every value must be true or false. */
export const isSunkenInFeatures = (config: TomlTable, key: string): boolean =>
  TOP_LEVEL_KEYS.includes(key) && !['boolean', 'undefined'].includes(typeof valueAt(config, 'features', key));

/** The remedy for something in this file, which only an administrator may be able to change. */
export function remedyIn(layers: Layer[], file: string, remedy: string): string {
  const isAdministrators = layers.some((layer) => layer.file === file && layer.scope === 'system');
  return isAdministrators ? `This file is your administrator's, so ask them. ${remedy}` : remedy;
}

const lacksModels = (catalog: string | undefined): boolean =>
  catalog !== undefined && !quietly(() => JSON.parse(catalog).models[0]);

/** What stops Codex from starting. It judges the merged config, so a higher layer can cover a lower one's mistake. */
export function startObstacles({ layers, config, folderProblems, files, place }: Setup): Obstacle[] {
  const obstacles: Obstacle[] = [...layers.flatMap((layer) => layer.problem ?? []), ...folderProblems].map(
    ({ file, line, reason, remedy }) => ({ file, line, reason, remedy }),
  );
  for (const problem of checkConfigKeys(config, 'personal')) {
    if (problem.problem === 'unknown') continue;
    const { file, key = [] } = written(layers, problem.path);
    const { reason, remedy } = keyFault({ ...problem, path: [...key] });
    const isRootKey = key.length === 2 && key[0] === 'features' && isSunkenInFeatures(config, String(key[1]));
    const isStray = isRootKey || (key.length === 2 && key[0] === 'agents' && problem.expected?.startsWith('a table'));
    const isList = key[0] === 'agents' && Array.isArray(valueAt(config, ...key)) && key.length === 1;
    const asList = { reason: '`agents` is a list.', remedy: 'Write each [[agents]] header as [agents.NAME].' };
    const stray = {
      reason: `\`${key[1]}\` is not a key of [${key[0]}], and stands below that header.`,
      remedy: "If it is meant for the main agent, move it above the file's first header. Otherwise remove it.",
    };
    obstacles.push({ file, key, reason, remedy, ...(isStray && stray), ...(isList && asList) });
  }
  if (integerAt(config, 'agents', THREADS_KEY) === 0) {
    const remedy = 'Set 1 or more; `enabled = false` is what switches subagents off.';
    obstacles.push({ ...written(layers, ['agents', THREADS_KEY]), reason: 'The thread limit is 0.', remedy });
  }
  if (stringAt(config, 'profile') !== undefined) {
    const remedy =
      'Remove the key. Move the profile to NAME.config.toml beside your config, and start Codex with --profile NAME.';
    obstacles.push({ ...written(layers, ['profile']), reason: '`profile` is no longer supported.', remedy });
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

/** The key that takes the subagent tools away from the parent's model, if one does. */
export function switchedOff(setup: Setup, catalog: Catalog): Obstacle | undefined {
  const { config, layers } = setup;
  const off = (key: KeyPath, remedy = 'Remove it to get them back.') => ({
    ...written(layers, key),
    reason: `\`${key.join('.')}\` switches subagents off.`,
    remedy,
  });
  const forced = valueAt(config, 'features', 'multi_agent_v2');
  const isForced = forced === true || valueAt(config, 'features', 'multi_agent_v2', 'enabled') === true;
  const enabled = valueAt(config, 'agents', 'enabled');
  if (enabled === false && !isForced) return off(['agents', 'enabled']);
  if (isForced || traitsOf(catalog, resolveParent(setup, catalog).model)?.currentTools) {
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
