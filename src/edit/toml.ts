import { isTable, type KeyPath, parseToml, type TomlTable, valueAt } from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { tomlKey } from '../text/encode.ts';
import { applySplices, keepingShape, type Splice, withEnding } from './lines.ts';
import { nearestPart, outlineToml, type Pair, type Part } from './toml-outline.ts';
import {
  commentSplices,
  inlineSplices,
  type NewValue,
  removeSplices,
  setSplices,
  type TomlSource,
} from './toml-splices.ts';

export type TomlEdit =
  | ({ action: 'set' } & NewValue)
  | { action: 'remove' | 'comment'; path: KeyPath }
  | { action: 'rename'; path: KeyPath; to: string };

function splicesFor(source: TomlSource, edit: TomlEdit): Splice[] {
  if (edit.action === 'set') return setSplices(source, edit);
  const parts = source.outline.under(edit.path);
  if (edit.action === 'rename') {
    const pairs = parts.filter((part) => part.type === 'pair');
    return pairs.map(({ name: [start, end] }) => ({ start, end, text: tomlKey(edit.to) }));
  }
  const splicesOf = edit.action === 'remove' ? removeSplices : commentSplices;
  return parts.flatMap((part) => splicesOf(source, part));
}

/** Takes every member that leaves an inline table out in one go, and gives back the other edits. */
function inlineRound(source: TomlSource, edits: TomlEdit[]): [Splice[], TomlEdit[]] {
  const leaving = new Map<Part, 'remove' | 'comment'>();
  const tables = new Set<Pair>();
  const others = edits.filter(({ action, path }) => {
    if (action !== 'remove' && action !== 'comment') return true;
    const parts = source.outline.under(path);
    const [first] = parts;
    if (first?.type !== 'pair' || !first.holder) return true;
    tables.add(first.holder);
    for (const part of parts) leaving.set(part, action);
    return false;
  });
  return [[...tables].flatMap((table) => inlineSplices(source, table, leaving)), others];
}

/** Makes as many edits as can share one parse, and gives back those that must wait for the next. */
function editRound(source: TomlSource, edits: TomlEdit[]): [Splice[], TomlEdit[]] {
  const [inline, others] = inlineRound(source, edits);
  if (others.length < edits.length) return [inline, others];
  const splices: Splice[][] = [];
  const waiting: TomlEdit[] = [];
  const reshaped = new Set<string>();
  for (const edit of edits) {
    const part = nearestPart(source.outline, edit.path);
    const exact = source.outline.at(edit.path);
    // An insertion moves the ground under its neighbours in that table.
    const table = part?.type === 'pair' ? (!exact && part.members ? part : part.holder) : undefined;
    const isInsertion = edit.action === 'set' && !exact;
    const area = JSON.stringify(table?.path ?? edit.path.slice(0, -1));
    const own = splicesFor(source, edit);
    // Whatever is appended to the file would fall under a header that another edit appends.
    const areas = own.some(({ start }) => start === source.text.length) ? [area, 'end'] : [area];
    if (areas.some((key) => reshaped.has(key)) || (waiting.length > 0 && isInsertion)) {
      waiting.push(edit);
      continue;
    }
    if (isInsertion) for (const key of areas) reshaped.add(key);
    splices.push(own);
  }
  return [splices.flat(), waiting];
}

const GONE = Symbol('gone');

/** A table that loses its last key may vanish or stay, depending on its spelling. Either is the same to Codex. */
function isNothing(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every((item) => item === GONE);
  return value === undefined || value === GONE || (isTable(value) && Object.values(value).every(isNothing));
}

function isSameValue(actual: unknown, expected: unknown): boolean {
  if (isTable(actual) && isTable(expected)) {
    for (const key in expected) if (!isSameValue(ownValue(actual, key), expected[key])) return false;
    for (const key in actual) if (!Object.hasOwn(expected, key) && !isNothing(actual[key])) return false;
    return true;
  }
  if (Array.isArray(actual) && Array.isArray(expected)) {
    const kept = expected.filter((item) => item !== GONE);
    return actual.length === kept.length && actual.every((item, index) => isSameValue(item, kept[index]));
  }
  if (actual instanceof Date && expected instanceof Date) return actual.toISOString() === expected.toISOString();
  return Object.is(actual, expected) || (isNothing(actual) && isNothing(expected));
}

const ownValue = (table: TomlTable, key: string): unknown => (Object.hasOwn(table, key) ? table[key] : undefined);

type Holder = Record<string | number, unknown>;

/** The values as the edits should leave them. Only the tables on the way to an edit are copied. */
function valuesAfter(original: TomlTable, edits: TomlEdit[], ending: string): Holder {
  const copies = new Set<unknown>();
  const ownCopy = (value: unknown): Holder => {
    if (copies.has(value)) return value as Holder;
    const copy = Array.isArray(value) ? [...value] : Object.assign(Object.create(null), isTable(value) ? value : {});
    copies.add(copy);
    return copy;
  };
  const values = ownCopy(original);
  for (const edit of edits) {
    if (edit.action !== 'set' && valueAt(values as TomlTable, ...edit.path) === undefined) continue;
    let holder = values;
    for (const key of edit.path.slice(0, -1)) {
      holder[key] = ownCopy(holder[key]);
      holder = holder[key] as Holder;
    }
    const key = edit.path.at(-1) ?? '';
    if (edit.action === 'rename') holder[edit.to] = holder[key];
    holder[key] = edit.action === 'set' ? parseToml(withEnding(`value = ${edit.value}`, ending), '').value : GONE;
  }
  return values;
}

/**
 * Edits keys in place and leaves every other byte alone. A full parse then confirms that only those keys differ.
 * No edit's path may lie inside another's.
 */
export function editToml(text: string, edits: TomlEdit[], file: string): string {
  if (edits.length === 0) return text;
  const original = parseToml(text, file);
  const refuse = () => {
    const keys = edits.slice(0, 3).map((edit) => `\`${edit.path.join('.')}\``);
    const line = nearestPart(outlineToml(text), edits[0]?.path ?? [])?.line;
    return new FileProblem(
      file,
      `${keys.join(', ')} cannot be edited safely as it is written here.`,
      'Write its table in the plain [table] form.',
      line,
    );
  };
  return keepingShape(text, (lines, ending) => {
    let [edited, waiting] = [lines, edits];
    let actual: TomlTable | FileProblem = original;
    while (waiting.length > 0) {
      const [splices, rest] = editRound({ text: edited, outline: outlineToml(edited) }, waiting);
      edited = applySplices(
        edited,
        splices.map((splice) => ({ ...splice, text: withEnding(splice.text, ending) })),
      );
      waiting = rest;
      actual = attempt(() => parseToml(edited, file));
      if (actual instanceof FileProblem) throw refuse();
    }
    if (!isSameValue(actual, valuesAfter(original, edits, ending))) throw refuse();
    return edited;
  });
}
