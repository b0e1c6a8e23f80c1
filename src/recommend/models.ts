import { type Catalog, findModel, generationOf, listedModels, traitsOf } from '../codex/catalog.ts';
import { isOlder } from '../codex/install.ts';
import type { Model } from '../codex/models.ts';
import { type Budget, EFFORTS, FAMILIES, type Family, type ModelChoice, NEVER_RECOMMENDED, RETIRED } from './policy.ts';

export interface Pin {
  model: string | undefined;
  effort: string | undefined;
  /** Set where the catalog lacks the family that the policy asks for. */
  substitution?: string;
}

const familyOf = (slug: string): Family | undefined =>
  slug.split('-').find((part): part is Family => Object.hasOwn(FAMILIES, part));

function newestOf(catalog: Catalog, family: Family): Model | undefined {
  return listedModels(catalog)
    .filter((model) => familyOf(model.slug) === family)
    .reduce<Model | undefined>(
      (best, model) => (!best || isOlder(generationOf(best.slug), generationOf(model.slug)) ? model : best),
      undefined,
    );
}

const nearestOf = (catalog: Catalog, family: Family): Model | undefined =>
  newestOf(catalog, family) ?? FAMILIES[family].map((other) => newestOf(catalog, other)).find(Boolean);

/** The supported effort closest to the wanted one; the lighter of two that are as close. */
export function nearestEffort(catalog: Catalog, slug: string | undefined, wanted: string): string {
  const efforts = traitsOf(catalog, slug)?.efforts ?? [];
  if (efforts.includes(wanted)) return wanted;
  const letters = wanted.toLowerCase().replace(/[^a-z]/g, '');
  const meant = /^(?:extra|very)high$/.test(letters)
    ? 'xhigh'
    : (EFFORTS.find((effort) => letters.startsWith(effort.slice(0, 3))) ?? letters);
  const rank = (effort: string) => EFFORTS.indexOf(EFFORTS.includes(effort) ? effort : 'medium');
  const gap = (effort: string) => Math.abs(rank(effort) - rank(meant) + 0.1);
  const usable = efforts.filter((effort) => !NEVER_RECOMMENDED.includes(effort));
  return usable.sort((a, b) => gap(a) - gap(b))[0] ?? wanted;
}

export const effortOf = (choice: ModelChoice): string => choice.slice(choice.indexOf(' ') + 1);

export function pinFor(catalog: Catalog, choice: ModelChoice): Pin {
  const family = choice.slice(0, choice.indexOf(' ')) as Family;
  const model = (nearestOf(catalog, family) ?? listedModels(catalog)[0])?.slug;
  if (model === undefined)
    return { model, effort: undefined, substitution: 'The model list is empty, so no model is pinned.' };
  const title = family.charAt(0).toUpperCase() + family.slice(1);
  const substitution =
    familyOf(model) === family ? undefined : `Your model list has no ${title}, so ${model} stands in for it.`;
  return { model, effort: nearestEffort(catalog, model, effortOf(choice)), substitution };
}

export const defaultBudget = (catalog: Catalog): Budget => (catalog.foreignProvider ? 'inherit' : 'balanced');

/** Today's model for a pinned one, which may be itself. Nothing for a name that cannot be placed. */
export function currentModel(catalog: Catalog, slug: string): string | undefined {
  const known = findModel(catalog, slug);
  const successor = findModel(catalog, known?.successor)?.slug;
  if (known && !successor && !(known.listed && familyOf(slug))) return slug;
  const from = successor ?? slug;
  const ownFamily = /^gpt-[\d.]+-[a-z]+$/.test(from) || known ? familyOf(from) : undefined;
  const family = ownFamily ?? RETIRED.find(([name]) => name.test(from))?.[1];
  const newest = family && nearestOf(catalog, family)?.slug;
  // A name from a later generation means that the catalog is behind, not the role.
  if (!newest || isOlder(generationOf(newest), generationOf(from))) return successor ?? known?.slug;
  return newest;
}
