import { type Catalog, listedModels, traitsOf } from '../../codex/catalog.ts';
import { defaultBudget, pinFor } from '../../recommend/models.ts';
import { BUDGETS, type Budget, EFFORTS, POLICY } from '../../recommend/policy.ts';
import type { PurposeReading } from '../../recommend/purpose/index.ts';
import { askThen } from './dialogue.ts';
import { aside, type Choice, pick } from './prompts.ts';
import { lineOrNothing, type } from './text-prompt.ts';

/** No value starts with a space, so these cannot be taken for one. */
const OTHER = ' other';
const UNSET = ' unset';

/** Picks a value, or nothing where there is a label for that. */
export async function pickOrUnset(
  question: string,
  choices: Choice[],
  current: string | undefined,
  unsetLabel?: string,
) {
  const unset = unsetLabel ? [{ value: UNSET, label: unsetLabel }] : [];
  const chosen = await pick(question, [...choices, ...unset], current ?? UNSET);
  return chosen === UNSET ? undefined : chosen;
}

export function askModel(question: string, catalog: Catalog, current: string | undefined, unsetLabel?: string) {
  const slugs = [...new Set([...listedModels(catalog).map(({ slug }) => slug), ...(current ? [current] : [])])];
  const choices = [...slugs.map((value) => ({ value })), { value: OTHER, label: 'Type another name' }];
  return askThen<string | undefined, string | undefined>(
    (previous = current) => pickOrUnset(question, choices, previous, unsetLabel),
    async (chosen) =>
      chosen === OTHER ? (await type("The model's name", { problem: lineOrNothing })) || current : chosen,
  );
}

export function effortChoices(catalog: Catalog, model: string | undefined): Choice[] {
  const known = traitsOf(catalog, model)?.efforts ?? [];
  return (known.length > 0 ? known : EFFORTS).map((value) => ({ value }));
}

export function askBudget(
  catalog: Catalog,
  roles: Pick<PurposeReading, 'kind' | 'depth'>[],
  isShared: boolean,
  current?: Budget,
): Promise<Budget> {
  const tokens = 'Subagents use more tokens than one agent does.';
  const note = isShared ? `Everyone who clones this repo will need the models that you pin. ${tokens}` : tokens;
  const modelsOf = (budget: Budget) =>
    budget === 'inherit'
      ? "pins nothing: each role runs on the main agent's model"
      : [...new Set(roles.map(({ kind, depth }) => pinFor(catalog, POLICY[kind][depth][budget]).model))].join(', ');
  const choices = BUDGETS.map((value) => ({ value, hint: modelsOf(value) }));
  return pick('Which budget?', choices, current ?? defaultBudget(catalog), { above: aside(note) });
}
