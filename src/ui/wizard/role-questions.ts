import type { Catalog } from '../../codex/catalog.ts';
import { resolveUnpinned } from '../../codex/resolve.ts';
import type { Setup } from '../../codex/setup.ts';
import { FOCUSES, type Focus, KINDS, type Kind } from '../../recommend/kinds.ts';
import { nearestEffort } from '../../recommend/models.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { holdersOf, nameProblem } from '../../roles/names.ts';
import { readRequest } from '../../roles/request.ts';
import type { RoleSpec } from '../../roles/specify.ts';
import { shorten } from '../../text/words.ts';
import { KIND_HINTS } from './first-questions.ts';
import { askEffort, askModel } from './model-questions.ts';
import { type Choice, pick, tick, type } from './prompts.ts';

const FIELDS = ['name', 'kind', 'focus', 'model', 'effort'] as const;
export type Field = (typeof FIELDS)[number];

const FOCUS_LABELS: Partial<Record<Focus, string>> = {
  diagnosis: 'error diagnosis',
  logs: 'logs and triage',
  docs: 'docs and research',
  data: 'data and migrations',
  ui: 'UI and accessibility',
  infrastructure: 'CI and infrastructure',
};

export function valueOfField(spec: RoleSpec, field: Field): string {
  if (field === 'focus') return spec.focuses.map((focus) => FOCUS_LABELS[focus] ?? focus).join(', ') || 'none';
  return spec[field] ?? 'inherited';
}

export const fieldChoices = (spec: RoleSpec): Choice<Field>[] =>
  FIELDS.map((field) => ({ value: field, label: `Change the ${field}`, hint: valueOfField(spec, field) }));

const askKind = (message: string, current: Kind): Promise<Kind> =>
  pick(
    message,
    KINDS.map((value) => ({ value, label: `${value.padEnd(9)} ${KIND_HINTS[value]}` })),
    current,
  );

export async function settleKind(setup: Setup, request: RoleRequest): Promise<RoleRequest> {
  const { sure, kind } = await readRequest(setup, request);
  return sure
    ? request
    : { ...request, kind: await askKind(`Which kind of role is "${shorten(request.purpose ?? '', 24)}"?`, kind) };
}

interface Context {
  setup: Setup;
  catalog: Catalog;
  /** The names of the other new roles. */
  siblings: string[];
}

/** Asks about one field, and gives the request with the answer in it. */
export async function changeField(
  field: Field,
  request: RoleRequest,
  spec: RoleSpec,
  { setup, catalog, siblings }: Context,
): Promise<RoleRequest> {
  switch (field) {
    case 'name': {
      const isTaken = (name: string) =>
        holdersOf(setup, name).length > 0 || siblings.some((own) => own.toLowerCase() === name.toLowerCase());
      const problem = (name: string) => nameProblem(name) ?? (isTaken(name) ? `The name ${name} is taken.` : undefined);
      const name = await type('Its name', { fallback: spec.name, problem });
      // A standard role's name was all that told its kind.
      return { ...request, name, kind: request.purpose === undefined ? spec.kind : request.kind };
    }
    case 'kind':
      return { ...request, kind: await askKind('Its kind', spec.kind) };
    case 'focus': {
      const choices = FOCUSES.map((value) => ({ value, label: FOCUS_LABELS[value] }));
      return { ...request, focuses: await tick('Its focus. Each adds a checklist', choices, spec.focuses) };
    }
    case 'model': {
      const model = await askModel('Its model', catalog, spec.model);
      return { ...request, model, effort: request.effort && nearestEffort(catalog, model, request.effort) };
    }
    case 'effort': {
      const model = spec.model ?? resolveUnpinned(setup, catalog).model;
      // The effort is chosen for this model, so a later change of kind or budget must not swap the model under it.
      return { ...request, model: spec.model, effort: await askEffort('Its effort', catalog, model, spec.effort) };
    }
  }
}
