import {
  CATALOG_SOURCES,
  type Catalog,
  findModel,
  isPastSnapshot,
  lacksEffort,
  listedModels,
  traitsOf,
} from '../../codex/catalog.ts';
import { EFFORT_KEY, MODEL_KEY } from '../../codex/keys.ts';
import { type Layer, layerOf } from '../../codex/layers.ts';
import { brokenDefault, switchedOff, usesCurrentTools } from '../../codex/obstacles.ts';
import { resolveRole, resolveUnpinned } from '../../codex/resolve.ts';
import { sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { type KeyPath, stringAt, tableAt } from '../../disk/toml.ts';
import type { TomlEdit } from '../../edit/toml.ts';
import { currentModel } from '../../recommend/models.ts';
import { command } from '../../text/command.ts';
import { quoted } from '../../text/encode.ts';
import { didYouMean, sameLetters } from '../../text/words.ts';
import { type Finding, placeFlags, type Rules } from '../finding.ts';

type ModelVerdict = Omit<Finding, 'file'> | undefined;

const DEFAULT_MODEL = ['agents', 'default_subagent_model'];
/** Other tools' ways to say that a role has no model of its own. */
const NO_MODEL = /^\s*(?:inherit)?\s*$/i;
const OPENAI_ADDRESS = /^https:\/\/(?:[\w-]+\.)*(?:openai|chatgpt)\.com(?:\/|$)/;

/** The `update` that reaches this layer. An administrator's is out of its reach. */
const updateOf = (setup: Setup, layer: Layer): string | undefined =>
  layer.scope === 'system' ? undefined : command(`update${placeFlags(setup, layer)}`);

function judgeModel(catalog: Catalog, key: KeyPath, model: string, update: string | undefined): ModelVerdict {
  if (NO_MODEL.test(model)) {
    return {
      rule: 'model-unknown',
      severity: 'error',
      message: `"${model}" is no model, so the request fails.`,
      remedy: 'Name one, or remove the key to inherit one.',
      repair: { action: 'comment', path: key },
    };
  }
  const current = currentModel(catalog, model);
  const move = update ? `${update} moves it to ${current}.` : `Change it to ${current}.`;
  const known = findModel(catalog, model);
  if (!known) {
    if (isPastSnapshot(catalog, model)) {
      const message = `"${model}" is not in ${CATALOG_SOURCES.snapshot}, and may be newer than that.`;
      return { rule: 'model-unknown', severity: 'info', message, remedy: 'Run this where Codex is installed.' };
    }

    const slugs = listedModels(catalog).map(({ slug }) => slug);
    return {
      rule: 'model-unknown',
      severity: catalog.foreignProvider && !current ? 'info' : 'warning',
      message: `"${model}" is not in Codex's catalog, so the request fails unless the provider serves it.`,
      remedy: current ? move : `Check the name, or remove the key to inherit a model.${didYouMean(model, slugs)}`,
    };
  }
  if (current === model) return undefined;
  const message = known.successor
    ? `${model} is superseded, and will stop working when it is retired.`
    : `${model} works, but is not the newest of its family.`;
  return { rule: 'model-superseded', severity: known.successor ? 'warning' : 'info', message, remedy: move };
}

function respellEffort(catalog: Catalog, path: KeyPath, model?: string, effort = ''): TomlEdit | undefined {
  const meant = traitsOf(catalog, model)?.efforts.find((own) => sameLetters(own, effort));
  return meant === undefined ? undefined : { action: 'set', path, value: quoted(meant) };
}

function* defaultRules(setup: Setup, catalog: Catalog): Iterable<Finding> {
  const broken = brokenDefault(setup, catalog);
  if (broken) {
    const { model = '', effort } = resolveUnpinned(setup, catalog);
    const { key: path = [], reason, remedy } = broken;
    const layer = layerOf(setup.layers, ...path);
    const isModel = path[1] === DEFAULT_MODEL[1];
    const update = isModel && layer && currentModel(catalog, model) && updateOf(setup, layer);
    const unset = NO_MODEL.test(model) ? ({ action: 'comment', path } as const) : undefined;
    yield {
      ...broken,
      rule: 'default-fails',
      severity: 'error',
      message: `${reason} Every spawn fails, even of a role that pins its own.`,
      remedy: update ? `${update} moves it to ${currentModel(catalog, model)}.` : remedy,
      repair: isModel ? unset : respellEffort(catalog, path, model, effort),
    };
  }
  for (const key of broken ? [[MODEL_KEY]] : [[MODEL_KEY], DEFAULT_MODEL]) {
    const model = stringAt(setup.config, ...key);
    const layer = layerOf(setup.layers, ...key);
    if (model === undefined || !layer) continue;
    const verdict = judgeModel(catalog, key, model, key === DEFAULT_MODEL ? updateOf(setup, layer) : undefined);
    if (verdict) yield { ...verdict, file: layer.file, key };
  }
}

/** The current subagent tools send a task only as `encrypted_content`, which OpenAI's own servers alone can read. */
function* providerRules(setup: Setup, catalog: Catalog): Iterable<Finding> {
  const key = ['model_provider'];
  const provider = stringAt(setup.config, ...key) ?? 'openai';
  const table = tableAt(setup.config, 'model_providers', provider);
  const isOpenAi = provider === 'openai' || OPENAI_ADDRESS.test(stringAt(table, 'base_url') ?? '');
  const layer = layerOf(setup.layers, ...key);
  if (isOpenAi || !layer || !usesCurrentTools(setup, catalog) || switchedOff(setup, catalog)) return;

  // A provider that is sent the user's OpenAI sign-in is most likely a proxy in front of OpenAI.
  const mayBeProxy = table.requires_openai_auth === true;
  yield {
    rule: 'task-encrypted',
    severity: mayBeProxy ? 'info' : 'warning',
    file: layer.file,
    key,
    message:
      'With the current subagent tools a task travels only as `encrypted_content`. ' +
      'Unless this provider passes that on to OpenAI, a subagent starts without its task.',
    remedy:
      'If it does not, leave `features.multi_agent_v2` off, and use a main model with the older tools. ' +
      `${command('run NAME')} works with any provider.`,
  };
}

export const modelRules: Rules = function* (setup, { catalog }) {
  yield* defaultRules(setup, catalog);
  yield* providerRules(setup, catalog);
  const unpinned = resolveUnpinned(setup, catalog);
  const verdicts = new Map<string, ModelVerdict>();
  for (const role of setup.roles) {
    const file = sourceOf(role);
    const { model, effort, modelFrom, effortFrom } = resolveRole(role.settings, unpinned);
    if (model !== undefined && modelFrom === 'role') {
      const pin = `${model} ${role.layer.file}`;
      if (!verdicts.has(pin)) verdicts.set(pin, judgeModel(catalog, [MODEL_KEY], model, updateOf(setup, role.layer)));
      const verdict = verdicts.get(pin);
      if (verdict) yield { ...verdict, file, key: [MODEL_KEY] };
    }
    // Codex checks the pair only where the role has a say in it.
    if ((modelFrom === 'role' || effortFrom === 'role') && lacksEffort(catalog, model, effort)) {
      const isOwn = effortFrom === 'role';
      const update = updateOf(setup, role.layer);
      const inherited = isOwn ? '' : ', which the role inherits';
      const efforts = traitsOf(catalog, model)?.efforts.join(', ');
      yield {
        rule: 'effort-fails',
        severity: 'error',
        file,
        key: [isOwn ? EFFORT_KEY : MODEL_KEY],
        message: `${model} has no effort "${effort}"${inherited}. The role loads, and then fails at spawn.`,
        remedy: `Pin one of ${efforts}.${update ? ` ${update} takes the nearest.` : ''}`,
        repair: isOwn ? respellEffort(catalog, [EFFORT_KEY], model, effort) : undefined,
      };
    }
  }
};
