import type { Shape, TableForm } from './schema-shape.ts';

/** Larger bounds come from the width of a machine integer, and would only be noise. */
const WORTH_SAYING = 1_000_000;

export const listKeys = (keys: string[]): string => keys.map((key) => `\`${key}\``).join(' and ');

export function describeForms(forms: TableForm[]): string {
  const marks = [...new Set(forms.flatMap((form) => form.required?.slice(0, 1) ?? []))];
  return forms.length > 1 ? `a table with ${marks.map((key) => `a ${key}`).join(' or ')}` : 'a table';
}

function describeNumber({ integer: { min, max } = {}, float }: Shape): string {
  const kind = float ? 'a number' : 'a whole number';
  if (min === undefined || min < -WORTH_SAYING) return kind;
  return max === undefined || max > WORTH_SAYING ? `${kind} of ${min} or more` : `${kind} from ${min} to ${max}`;
}

function describeList(item: Shape): string {
  if (item.string || item.choices) return 'a list of strings';
  return item.tables ? 'a list of tables' : 'a list';
}

/** Completes "It must be …". `item` is the shape of a list's items. */
export function describeShape(shape: Shape, item: Shape | undefined): string {
  const kinds = [
    shape.boolean && 'true or false',
    shape.integer && describeNumber(shape),
    shape.string && (shape.string === 'any' ? 'a string' : `a ${shape.string} string`),
    shape.choices && `one of ${shape.choices.join(', ')}`,
    item && describeList(item),
    shape.tables && describeForms(shape.tables),
  ];
  return kinds.filter(Boolean).join(', or ') || 'left out, as Codex does not take it here';
}
