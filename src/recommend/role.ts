import { type Catalog, findModel, lacksEffort, listedModels, traitsOf } from '../codex/catalog.ts';
import { UsageError } from '../errors.ts';
import { didYouMean, listed } from '../text/words.ts';
import type { Depth, Kind } from './kinds.ts';
import { effortOf, nearestEffort, type Pin, pinFor } from './models.ts';
import { type Budget, EFFORTS, POLICY, REASONS } from './policy.ts';

export interface Recommendation extends Pin {
  reason: string;
  notices: string[];
}

/** An effort that the model lacks loads without a word, and then fails every spawn. */
export function checkEffort(
  catalog: Catalog,
  model: string | undefined,
  effort: string | undefined,
  flag: string,
): void {
  if (effort === undefined) return;
  const efforts = traitsOf(catalog, model)?.efforts ?? [];
  if (lacksEffort(catalog, model, effort)) {
    throw new UsageError(`${model} has no effort "${effort}". Give ${flag} one of ${listed(efforts, 'or')}.`);
  }
  if (efforts.length === 0 && !EFFORTS.includes(effort)) {
    throw new UsageError(`"${effort}" is not an effort. Give ${flag} one of ${listed(EFFORTS, 'or')}.`);
  }
}

export function unknownModelNotice(catalog: Catalog, model: string | undefined): string[] {
  if (model === undefined || findModel(catalog, model) || catalog.foreignProvider) return [];
  const known = listedModels(catalog).map(({ slug }) => slug);
  return [`"${model}" is not in the model list, and is written as you gave it.${didYouMean(model, known)}`];
}

/** The user's choice wins; what they leave open comes from the policy. */
export function recommendPin(
  catalog: Catalog,
  budget: Budget,
  { kind, depth }: { kind: Kind; depth: Depth },
  chosen: { model?: string; effort?: string },
): Recommendation {
  const choice = POLICY[kind][depth][budget === 'inherit' ? 'balanced' : budget];
  if (chosen.model !== undefined) {
    const effort = chosen.effort ?? nearestEffort(catalog, chosen.model, effortOf(choice));
    return { model: chosen.model, effort, reason: 'your choice', notices: unknownModelNotice(catalog, chosen.model) };
  }
  if (budget === 'inherit') {
    return { model: undefined, effort: chosen.effort, reason: 'follows the main agent', notices: [] };
  }
  const { model, effort, substitution } = pinFor(catalog, choice);
  return {
    model,
    effort: chosen.effort ?? effort,
    reason: chosen.effort === undefined ? REASONS[kind] : 'your choice of effort',
    notices: substitution ? [substitution] : [],
  };
}
