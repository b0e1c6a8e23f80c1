import { type Catalog, lacksEffort } from '../codex/catalog.ts';
import { type Resolved, resolveRole } from '../codex/resolve.ts';
import { currentModel, nearestEffort } from '../recommend/models.ts';
import type { Budget } from '../recommend/policy.ts';
import { recommendPin } from '../recommend/role.ts';
import type { OpenedRole } from './revise.ts';

/** What the user asked of a role's model. With nothing in it, the role goes to the newest model of its family. */
export interface PinWish {
  budget?: Budget;
  model?: string;
  effort?: string;
}

export interface MovedPin {
  model: string | undefined;
  effort: string | undefined;
  reason: string;
}

/** A hand-written role has no kind note, so its name and description must tell. */
async function sortOfWork({ role, definition }: OpenedRole) {
  const { kind, depth, name } = role;
  if (kind) return { kind, depth };
  const { readPurpose } = await import('../recommend/purpose/index.ts');
  return readPurpose(`${name.replace(/[_-]/g, ' ')}. ${definition.description?.slice(0, 200) ?? ''}`);
}

/** The model and effort that an existing role moves to. `unpinned` is what a role without a pin gets. */
export async function movePin(
  catalog: Catalog,
  unpinned: Resolved,
  opened: OpenedRole,
  wish: PinWish,
): Promise<MovedPin> {
  if (wish.budget) return recommendPin(catalog, wish.budget, await sortOfWork(opened), wish);
  const { model: pinned, effort: ownEffort } = opened.role;
  // An effort alone is no request for another model.
  const model =
    wish.model ?? (pinned !== undefined && wish.effort === undefined ? currentModel(catalog, pinned) : pinned);
  const resolved = resolveRole(opened.definition.settings, unpinned);
  const needsEffort = model !== pinned || (model !== undefined && lacksEffort(catalog, model, resolved.effort));
  const wanted = ownEffort ?? (needsEffort ? resolved.effort : undefined);
  const effort = wish.effort ?? (wanted && nearestEffort(catalog, model ?? unpinned.model, wanted));
  if ((wish.model ?? wish.effort) !== undefined) return { model, effort: effort ?? ownEffort, reason: 'your choice' };
  // Where the inherited effort works, a role that pinned none goes on inheriting.
  const inherits = ownEffort === undefined && effort === resolved.effort;
  const reason = model === pinned ? `the model lacks ${resolved.effort}` : `was ${pinned}`;
  return { model, effort: inherits ? undefined : effort, reason };
}

/** Whether the role pins a model of which we know no current one, such as another provider's. */
export const hasForeignPin = (catalog: Catalog, { role: { model } }: OpenedRole): boolean =>
  model !== undefined && currentModel(catalog, model) === undefined;
