import { type Catalog, findModel, lacksEffort } from '../codex/catalog.ts';
import { layerOf } from '../codex/layers.ts';
import { type Resolved, resolveRole, resolveUnpinned } from '../codex/resolve.ts';
import type { Definition } from '../codex/roles.ts';
import { isTarget } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { keepingStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { currentModel, nearestEffort } from '../recommend/models.ts';
import { readPurpose } from '../recommend/purpose/index.ts';
import { checkEffort, recommendPin, unknownModelNotice } from '../recommend/role.ts';
import type { Update } from '../roles/answers.ts';
import { intendedName } from '../roles/names.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { readRole, summaryOf } from '../roles/read.ts';
import { quoted } from '../text/encode.ts';
import { someOf } from '../text/words.ts';
import { setSetting } from './config.ts';
import { type Planning, soFar } from './plan.ts';

interface Move {
  model: string | undefined;
  effort: string | undefined;
  reason: string;
}

/** A hand-written role has no kind note, so its name and description must tell. */
function kindAndDepth(role: Definition) {
  const { kind, depth } = readRole(role);
  if (kind) return { kind, depth };
  return readPurpose(`${intendedName(role).replace(/[_-]/g, ' ')}. ${role.description?.slice(0, 200) ?? ''}`);
}

/** Nothing where the role's model cannot be placed and no other was asked for. */
function chooseMove(catalog: Catalog, unpinned: Resolved, role: Definition, update: Update): Move | undefined {
  const { model: pinned, effort: ownEffort } = summaryOf(role);
  const current = pinned === undefined ? undefined : currentModel(catalog, pinned);
  const isForeign = pinned !== undefined && current === undefined;
  const isAskedByName = update.names.length > 0 && (update.budget ?? update.effort) !== undefined;
  if (isForeign && update.model === undefined && !isAskedByName) return undefined;
  if (update.budget) return recommendPin(catalog, update.budget, kindAndDepth(role), update);

  // An effort alone is no request for another model.
  const model = update.model ?? (update.effort === undefined ? current : pinned);
  const resolved = resolveRole(role.settings, unpinned);
  const needsEffort = model !== pinned || (model !== undefined && lacksEffort(catalog, model, resolved.effort));
  const wanted = ownEffort ?? (needsEffort ? resolved.effort : undefined);
  const effort = update.effort ?? (wanted && nearestEffort(catalog, model ?? unpinned.model, wanted));
  if ((update.model ?? update.effort) !== undefined)
    return { model, effort: effort ?? ownEffort, reason: 'your choice' };
  // Where the inherited effort works, a role that pinned none goes on inheriting.
  const inherits = ownEffort === undefined && effort === resolved.effort;
  const reason = model === pinned ? `the model lacks ${resolved.effort}` : `was ${pinned}`;
  return { model, effort: inherits ? undefined : effort, reason };
}

function pinEdits(role: Definition, { model, effort }: Move): TomlEdit[] {
  return Object.entries({ model, model_reasoning_effort: effort }).flatMap(([key, value]): TomlEdit[] => {
    if (value === stringAt(role.settings, key)) return [];
    return [
      value === undefined ? { action: 'remove', path: [key] } : { action: 'set', path: [key], value: quoted(value) },
    ];
  });
}

export function mendDefaults(planning: Planning): void {
  const { setup, codex, notices } = planning;
  const { model, modelFrom, effort, effortFrom } = resolveUnpinned(setup, codex.catalog);
  const isOwn = (key: string) =>
    setup.layers.some((layer) => isTarget(setup, layer) && layer === layerOf(setup.layers, 'agents', key));
  let moved = model;
  if (model !== undefined && modelFrom === 'agents default' && isOwn('default_subagent_model')) {
    moved = currentModel(codex.catalog, model);
    if (moved) setSetting(planning, 'default-model', moved, { isRepair: true });
    else
      notices.add(
        `\`default_subagent_model\` is "${model}", which cannot be placed and is left. A default that Codex does not know fails every spawn.`,
      );
  }
  if (effort !== undefined && effortFrom === 'agents default' && isOwn('default_subagent_reasoning_effort')) {
    setSetting(planning, 'default-effort', nearestEffort(codex.catalog, moved, effort), { isRepair: true });
  }
}

export function planMoves(planning: Planning, roles: Definition[], update: Update): RoleSummary[] {
  const { codex, draft, notices } = planning;
  const { catalog } = codex;
  const unpinned = resolveUnpinned(soFar(planning), catalog);
  const left: string[] = [];
  const moved = roles.flatMap((role) => {
    const summary = summaryOf(role);
    const move = chooseMove(catalog, unpinned, role, update);
    if (!move) left.push(`${summary.name} (${summary.model})`);
    const edits = move ? pinEdits(role, move) : [];
    if (!move || edits.length === 0) return [];
    checkEffort(catalog, move.model ?? unpinned.model, update.effort, '--effort');
    draft.write(summary.file, keepingStamp(role.text, editToml(role.text, edits, summary.file)));
    return [{ ...summary, model: move.model, effort: move.effort, reason: move.reason }];
  });
  if (left.length > 0)
    notices.add(
      `Left as they are, since their models cannot be placed: ${someOf(left, 12)}. Use \`update NAME --model M\`.`,
    );
  for (const notice of unknownModelNotice(catalog, update.model)) notices.add(notice);
  if (catalog.foreignProvider && moved.some(({ model }) => findModel(catalog, model))) {
    notices.add(`These are OpenAI's model names. Check that your provider, "${catalog.foreignProvider}", serves them.`);
  }
  return moved;
}
