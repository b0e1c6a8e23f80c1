import type { Shape, ShapeRef, TableForm } from '../../src/codex/schema-shape.ts';

type Fields = Record<string, ShapeRef>;
type Visit = (shape: ShapeRef, key: string) => ShapeRef;

const mapFields = (fields: Fields, visit: Visit): Fields =>
  Object.fromEntries(Object.entries(fields).map(([key, shape]) => [key, visit(shape, key)]));

/** A copy with `visit` applied to each shape directly inside. */
function mapInner(shape: Shape, visit: Visit): Shape {
  const mapForm = (form: TableForm): TableForm => ({
    ...form,
    ...(form.fields && { fields: mapFields(form.fields, visit) }),
    ...(form.rest && { rest: visit(form.rest, '*') }),
  });
  return {
    ...shape,
    ...(shape.variants && { variants: mapFields(shape.variants, visit) }),
    ...(shape.list && { list: visit(shape.list, '*') }),
    ...(shape.tables && { tables: shape.tables.map(mapForm) }),
    ...(shape.tuple && { tuple: { ...shape.tuple, items: shape.tuple.items.map((item) => visit(item, '*')) } }),
  };
}

/** Such as `boolean`, `non-empty string`, `list of any string` or `integer 0..`. Tables have none. */
function plainName(shape: ShapeRef): string | undefined {
  if (typeof shape === 'string') return shape;
  if (shape.tables || shape.choices) return undefined;
  const { any, boolean, string, integer, float, list } = shape;
  const item = list && plainName(list);
  if (list && !item) return undefined;
  const kinds = [
    any && 'any',
    boolean && 'boolean',
    string && (string === 'any' ? 'string' : `${string} string`),
    integer && `${float ? 'number' : 'integer'} ${integer.min ?? ''}..${integer.max ?? ''}`,
    item && `list of (${item})`,
  ];
  return kinds.filter(Boolean).join(' or ') || 'never';
}

/** Stores each plain or repeated shape once, under a name: its kind, or the path where it is first met. */
export function shareShapes(fields: Fields): { fields: Fields; shapes: Record<string, Shape> } {
  const uses = new Map<string, number>();
  const count: Visit = (shape) => {
    const text = JSON.stringify(shape);
    uses.set(text, (uses.get(text) ?? 0) + 1);
    return uses.get(text) === 1 && typeof shape !== 'string' ? mapInner(shape, count) : shape;
  };
  mapFields(fields, count);

  const names = new Map<string, string>();
  const shapes: Record<string, Shape> = {};
  function share(shape: ShapeRef, path: string): ShapeRef {
    if (typeof shape === 'string') return shape;
    const text = JSON.stringify(shape);
    const known = names.get(text);
    if (known) return known;
    const shared = mapInner(shape, (inner, key) => share(inner, `${path}.${key}`));
    let name = plainName(shape) ?? (uses.get(text) === 1 ? undefined : path);
    if (name === undefined) return shared;
    while (Object.hasOwn(shapes, name)) name += "'";
    names.set(text, name);
    shapes[name] = shared;
    return name;
  }
  return { fields: mapFields(fields, share), shapes };
}
