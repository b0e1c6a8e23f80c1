import { stringAt, type TomlTable } from '../disk/toml.ts';
import { type Catalog, listedModels, traitsOf } from './catalog.ts';
import { EFFORT_KEY, MODEL_KEY } from './keys.ts';
import type { Setup } from './setup.ts';

export type PinOrigin = 'role' | 'agents default' | 'model default' | 'parent' | 'Codex default';

export interface Resolved {
  model: string | undefined;
  effort: string | undefined;
  modelFrom: PinOrigin;
  effortFrom: PinOrigin;
}

export function resolveParent({ config }: Setup, catalog: Catalog): Resolved {
  const chosen = stringAt(config, MODEL_KEY);
  const model = chosen ?? listedModels(catalog)[0]?.slug;
  const effort = stringAt(config, EFFORT_KEY);
  return {
    model,
    modelFrom: chosen === undefined ? 'Codex default' : 'parent',
    effort: effort ?? traitsOf(catalog, model)?.defaultEffort,
    effortFrom: effort === undefined ? 'Codex default' : 'parent',
  };
}

/** What a subagent gets before its role has a say: the `[agents]` defaults, else the parent's. */
export function resolveUnpinned(setup: Setup, catalog: Catalog): Resolved {
  const resolved = resolveParent(setup, catalog);
  const model = stringAt(setup.config, 'agents', 'default_subagent_model');
  const effort = stringAt(setup.config, 'agents', 'default_subagent_reasoning_effort');
  const ownEffort = traitsOf(catalog, model)?.defaultEffort;
  return {
    ...resolved,
    ...(model !== undefined && { model, modelFrom: 'agents default', effort: ownEffort, effortFrom: 'model default' }),
    ...(effort !== undefined && { effort, effortFrom: 'agents default' }),
  };
}

/** A role's own model keeps the effort resolved so far. */
export function resolveRole(settings: TomlTable, unpinned: Resolved): Resolved {
  const model = stringAt(settings, MODEL_KEY);
  const effort = stringAt(settings, EFFORT_KEY);
  return {
    ...unpinned,
    ...(model !== undefined && { model, modelFrom: 'role' }),
    ...(effort !== undefined && { effort, effortFrom: 'role' }),
  };
}
