// A stamp of version 1 does not cover a role's model and effort, so whose they are must be told in other ways.

import { changesTo } from '../apply/records.ts';
import { EFFORT_KEY, MODEL_KEY } from '../codex/keys.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { targetDefinitions } from '../codex/setup.ts';
import { textOf } from '../disk/draft.ts';
import { parseToml, stringAt } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { currentModel } from '../recommend/models.ts';
import { BUDGETS, type Budget } from '../recommend/policy.ts';
import { recommendPin } from '../recommend/role.ts';
import { kindOf, notedTraits, notesIn } from '../roles/notes.ts';
import type { Planning } from './plan.ts';

/** A model and an effort. With `isMoving`, a model counts as the one that it moves to. */
function spellPin({ codex }: Planning, isMoving: boolean, model?: string, effort?: string): string {
  return [(isMoving && model && currentModel(codex.catalog, model)) || model, effort].join();
}

function pinIn(planning: Planning, text: string | undefined, isMoving: boolean): string | undefined {
  const settings = text === undefined ? undefined : quietly(() => parseToml(text, ''));
  return settings && spellPin(planning, isMoving, stringAt(settings, MODEL_KEY), stringAt(settings, EFFORT_KEY));
}

function isRecommended(planning: Planning, role: Definition, budget: Budget, isMoving: boolean): boolean {
  const kind = kindOf(role);
  if (!kind) return false;
  const { depth } = notedTraits(notesIn(role.text));
  const { model, effort } = recommendPin(planning.codex.catalog, budget, { kind, depth }, {});
  return spellPin(planning, isMoving, model, effort) === pinIn(planning, role.text, isMoving);
}

/** So many roles are enough to tell the team's budget. */
const SAMPLE = 10;

/** The one that most of the roles fit. A role that fits only another may have been changed by hand. */
function teamBudget(planning: Planning): Budget {
  const roles = targetDefinitions(planning.setup).filter(kindOf).slice(0, SAMPLE);
  const fitting = (budget: Budget) => roles.filter((role) => isRecommended(planning, role, budget, true)).length;
  return BUDGETS.reduce((best, budget) => (fitting(budget) > fitting(best) ? budget : best), 'balanced');
}

/** Whether we chose the role's model and effort: by the undo records where there are any, and else by the budget. */
export function hasOurPin(planning: Planning, role: Definition, isMoving = false): boolean {
  const { files, place } = planning.setup;
  const pinOf = (text: string | undefined) => pinIn(planning, text, isMoving);
  const changes = changesTo(place.codexFolder, files.locate(sourceOf(role)).real);
  const pinned = changes.find(({ before, after }) => after && pinOf(textOf(before)) !== pinOf(textOf(after)));
  if (pinned) return pinOf(textOf(pinned.after)) === pinOf(role.text);
  return isRecommended(planning, role, teamBudget(planning), isMoving);
}
