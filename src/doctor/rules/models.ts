import { type Catalog, findModel, lacksEffort, listedModels, traitsOf } from '../../codex/catalog.ts';
import { layerOf } from '../../codex/layers.ts';
import { brokenDefault } from '../../codex/obstacles.ts';
import { resolveRole, resolveUnpinned } from '../../codex/resolve.ts';
import { sourceOf } from '../../codex/roles.ts';
import { stringAt } from '../../disk/toml.ts';
import { currentModel } from '../../recommend/models.ts';
import { didYouMean } from '../../text/words.ts';
import type { Finding, Rules } from '../finding.ts';

type Verdict = Omit<Finding, 'file'> | undefined;

function judgeModel(catalog: Catalog, model: string, isUpdatable: boolean): Verdict {
  if (model.trim() === '') {
    return {
      rule: 'model-unknown',
      severity: 'error',
      message: 'The model is blank, so the spawn fails.',
      remedy: 'Name one, or remove the key.',
    };
  }
  const current = currentModel(catalog, model);
  const move = isUpdatable ? `\`update\` moves it to ${current}.` : `Change it to ${current}.`;
  const known = findModel(catalog, model);
  if (!known) {
    const slugs = listedModels(catalog).map(({ slug }) => slug);
    return {
      rule: 'model-unknown',
      severity: catalog.foreignProvider && !current ? 'info' : 'warning',
      message: `"${model}" is not in Codex's catalog. Codex sends it on without a word, and the request fails unless the provider serves it.`,
      remedy: current ? move : `Check the name, or remove the key to inherit a model.${didYouMean(model, slugs)}`,
    };
  }
  if (current === model) return undefined;
  const message = known.successor
    ? `${model} is superseded, and will stop working when it is retired.`
    : `${model} works, but is not the newest of its family.`;
  return { rule: 'model-superseded', severity: known.successor ? 'warning' : 'info', message, remedy: move };
}

export const modelRules: Rules = function* (setup, { catalog }) {
  const broken = brokenDefault(setup, catalog);
  if (broken) {
    yield {
      ...broken,
      rule: 'default-fails',
      severity: 'error',
      message: `${broken.reason} Every spawn fails, even of a role that pins its own.`,
    };
  }
  for (const key of [['model'], ...(broken ? [] : [['agents', 'default_subagent_model']])]) {
    const model = stringAt(setup.config, ...key);
    const layer = layerOf(setup.layers, ...key);
    const verdict = model === undefined ? undefined : judgeModel(catalog, model, key.length > 1);
    if (verdict && layer) yield { ...verdict, file: layer.file, key };
  }

  const unpinned = resolveUnpinned(setup, catalog);
  const verdicts = new Map<string, Verdict>();
  for (const role of setup.roles) {
    const file = sourceOf(role);
    const { model, effort, modelFrom, effortFrom } = resolveRole(role.settings, unpinned);
    if (model !== undefined && modelFrom === 'role') {
      if (!verdicts.has(model)) verdicts.set(model, judgeModel(catalog, model, true));
      const verdict = verdicts.get(model);
      if (verdict) yield { ...verdict, file, key: ['model'] };
    }
    // Codex checks the pair only where the role has a say in it.
    if ((modelFrom === 'role' || effortFrom === 'role') && lacksEffort(catalog, model, effort)) {
      const isOwn = effortFrom === 'role';
      yield {
        rule: 'effort-fails',
        severity: 'error',
        file,
        key: [isOwn ? 'model_reasoning_effort' : 'model'],
        message: `${model} has no effort "${effort}"${isOwn ? '' : ', which the role inherits'}. The role loads, and then fails at spawn.`,
        remedy: `Pin one of ${traitsOf(catalog, model)?.efforts.join(', ')}. \`update\` takes the nearest.`,
      };
    }
  }
};
