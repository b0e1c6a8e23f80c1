import { type Catalog, listedModels, traitsOf } from '../../codex/catalog.ts';
import { defaultBudget, pinFor } from '../../recommend/models.ts';
import { BUDGETS, type Budget, EFFORTS, POLICY } from '../../recommend/policy.ts';
import type { PurposeReading } from '../../recommend/purpose/index.ts';
import { paint, wrap } from '../layout.ts';
import { innerWidth, pick, show, type } from './prompts.ts';

const OTHER = ' other';

export async function askModel(
  message: string,
  catalog: Catalog,
  current: string | undefined,
): Promise<string | undefined> {
  const slugs = [...new Set([...listedModels(catalog).map(({ slug }) => slug), ...(current ? [current] : [])])];
  const choices = slugs.map((value) => ({ value }));
  const chosen = await pick(message, [...choices, { value: OTHER, label: 'Type another name' }], current);
  return chosen === OTHER ? type("The model's name", { fallback: current }) : chosen;
}

export function askEffort(
  message: string,
  catalog: Catalog,
  model: string | undefined,
  current: string | undefined,
): Promise<string> {
  const known = traitsOf(catalog, model)?.efforts ?? [];
  return pick(
    message,
    (known.length > 0 ? known : EFFORTS).map((value) => ({ value })),
    current,
  );
}

export function askBudget(
  catalog: Catalog,
  roles: Pick<PurposeReading, 'kind' | 'depth'>[],
  isShared: boolean,
  current?: Budget,
): Promise<Budget> {
  const tokens = 'Subagents use more tokens than one agent does.';
  const note = isShared ? `Everyone who clones this repo will need the models that you pin. ${tokens}` : tokens;
  show(wrap(note, innerWidth()).map((line) => paint('dim', line)));
  const modelsOf = (budget: Budget) =>
    budget === 'inherit'
      ? "pins nothing: each role runs on the main agent's model"
      : [...new Set(roles.map(({ kind, depth }) => pinFor(catalog, POLICY[kind][depth][budget]).model))].join(', ');
  const choices = BUDGETS.map((value) => ({ value, label: `${value.padEnd(9)} ${modelsOf(value)}` }));
  return pick('Which budget?', choices, current ?? defaultBudget(catalog));
}
