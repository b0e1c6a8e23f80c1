import { findModel, listedModels, traitsOf } from '../codex/catalog.ts';
import { isUnsupported, OLDEST_SUPPORTED } from '../codex/install.ts';
import { layerOf, THREADS_KEY } from '../codex/layers.ts';
import { configFileOf } from '../codex/place.ts';
import { resolveParent, resolveUnpinned } from '../codex/resolve.ts';
import { isTarget } from '../codex/setup.ts';
import { integerAt, valueAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import {
  CONFIG_KEYS,
  type ConfigKey,
  type KeyOptions,
  NEW_CONFIG,
  putConfigKey,
  readKeyNotes,
  unsetConfigKey,
} from '../footprint/config-notes.ts';
import { checkEffort, unknownModelNotice } from '../recommend/role.ts';
import { type Answers, DEFAULT_THREADS } from '../roles/answers.ts';
import { command } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { didYouMean } from '../text/words.ts';
import { type Planning, soFar } from './plan.ts';

/** Where it is set, Codex goes by this and not by the limit under `[agents]`. */
const WINNING_THREADS_KEY = ['features', 'multi_agent_v2', THREADS_KEY];

export function setConfigKey(planning: Planning, name: ConfigKey, value: string | number, options?: KeyOptions): void {
  const file = configFileOf(planning.setup.place);
  planning.draft.write(file, putConfigKey(planning.draft.read(file) ?? NEW_CONFIG, file, name, value, options));
}

/** With the older subagent tools Codex's own limit is higher than ours, and a finished agent keeps its slot. */
function hasCurrentTools(planning: Planning): boolean {
  const setup = soFar(planning);
  const { catalog } = planning.codex;
  const flag = valueAt(setup.config, 'features', 'multi_agent_v2');
  if (flag === true || valueAt(setup.config, 'features', 'multi_agent_v2', 'enabled') === true) return true;
  return traitsOf(catalog, resolveParent(setup, catalog).model)?.currentTools ?? false;
}

function dropDefaultThreads({ setup, draft, notices }: Planning): void {
  const file = configFileOf(setup.place);
  const config = draft.read(file) ?? '';
  const note = readKeyNotes(config).find(({ name }) => name === 'threads');
  const values = [Number(note?.value), integerAt(setup.config, ...CONFIG_KEYS.threads)];
  if (note?.was !== undefined || values.some((value) => value !== DEFAULT_THREADS)) return;
  draft.write(file, unsetConfigKey(config, file, 'threads'));
  const fact = `Codex's own limit for this model is higher than ${DEFAULT_THREADS} subagents`;
  notices.add(`${fact}, so ours is taken out. --threads sets one.`);
}

/** Names the key that Codex takes in place of one that the user has just asked for. */
function noteOverride(planning: Planning, name: ConfigKey): void {
  const setup = soFar(planning);
  const rivals = name === 'threads' ? [WINNING_THREADS_KEY, CONFIG_KEYS.threads] : [CONFIG_KEYS[name]];
  for (const key of rivals) {
    const layer = layerOf(setup.layers, ...key);
    if (!layer) continue;
    const asked = valueAt(setup.layers.find((own) => isTarget(setup, own))?.effective ?? {}, ...CONFIG_KEYS[name]);
    if (asked === undefined || valueAt(layer.effective, ...key) === asked) return;
    const remedy = layer.isEnforced ? 'Only your administrator can change it.' : 'Change or remove that key.';
    planning.notices.add(`\`${key.join('.')}\` in ${showPath(layer.file)} overrides --${name}. ${remedy}`);
    return;
  }
}

function planAgentsTable(planning: Planning, answers: Answers): void {
  const { threads, parentModel, defaultModel, defaultEffort } = answers;
  const { setup, codex, notices, consents } = planning;
  if (isUnsupported(codex.version)) {
    const fact = `Codex ${codex.version} would not start with today's [agents] keys, so they are left out.`;
    notices.add(`${fact} Update Codex to ${OLDEST_SUPPORTED} or later, then run ${command('init')} again.`);
    if (threads !== undefined) setConfigKey(planning, 'threads', threads, { useOldName: true });
    return;
  }
  const hasLimit = [CONFIG_KEYS.threads, WINNING_THREADS_KEY].some(
    (key) => valueAt(setup.config, ...key) !== undefined,
  );
  if (threads !== undefined) setConfigKey(planning, 'threads', threads);
  else if (!hasLimit && hasCurrentTools(planning)) setConfigKey(planning, 'threads', DEFAULT_THREADS);
  else if (parentModel !== undefined && !hasCurrentTools(planning)) dropDefaultThreads(planning);

  if (defaultModel !== undefined) {
    const fact = `"${defaultModel}" is not in the model list`;
    const risk = `${fact}, and a default that Codex does not know fails every spawn.`;
    if (!findModel(codex.catalog, defaultModel) && !consents.allows(`${risk} Write it anyway?`)) {
      const known = listedModels(codex.catalog).map(({ slug }) => slug);
      throw new UsageError(`${risk}${didYouMean(defaultModel, known)} Choose a listed model, or insist with --force.`);
    }
    setConfigKey(planning, 'default-model', defaultModel);
  }
  if (defaultEffort !== undefined) setConfigKey(planning, 'default-effort', defaultEffort);
}

export function planConfig(planning: Planning, answers: Answers): void {
  const { parentModel, parentEffort, defaultModel, defaultEffort } = answers;
  const { catalog } = planning.codex;
  if (parentModel !== undefined) setConfigKey(planning, 'parent-model', parentModel);
  if (parentEffort !== undefined) setConfigKey(planning, 'parent-effort', parentEffort);
  for (const notice of unknownModelNotice(catalog, parentModel)) planning.notices.add(notice);
  planAgentsTable(planning, answers);
  const asked = {
    threads: answers.threads,
    'parent-model': parentModel,
    'parent-effort': parentEffort,
    'default-model': defaultModel,
    'default-effort': defaultEffort,
  };
  for (const [name, value] of Object.entries(asked)) if (value !== undefined) noteOverride(planning, name as ConfigKey);

  // A new model can also be at odds with an effort that was there before.
  if ((parentModel ?? parentEffort) !== undefined) {
    const { model, effort } = resolveParent(soFar(planning), catalog);
    checkEffort(catalog, model, effort, '--parent-effort');
  }
  if ((defaultModel ?? defaultEffort) !== undefined) {
    const { model, effort } = resolveUnpinned(soFar(planning), catalog);
    checkEffort(catalog, model, effort, '--default-effort');
  }
}
