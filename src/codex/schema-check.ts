import { isTable, type TomlTable, type TomlValue } from '../disk/toml.ts';
import { sameLetters } from '../text/words.ts';
import type { Schema, Shape, ShapeRef, TableForm } from './schema-shape.ts';

export interface KeyProblem {
  /** The offending value, or the table that lacks a required key. */
  path: (string | number)[];
  problem: 'unknown' | 'invalid';
  /** Completes "It must be …". Never holds the user's value, as configs hold tokens. */
  expected?: string;
  allowed?: string[];
  /** It is about a name, of which each release adds and drops some, and not about a type. */
  variesByRelease?: boolean;
}

type Path = KeyProblem['path'];
type Shapes = Schema['shapes'];

const own = <T>(record: Record<string, T> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;
const resolve = (ref: ShapeRef, shapes: Shapes): Shape => (typeof ref === 'string' ? (shapes[ref] ?? {}) : ref);
const invalid = (path: Path, expected: string): KeyProblem => ({ path, problem: 'invalid', expected });

/** Larger bounds come from the width of a machine integer, and would only be noise. */
const WORTH_SAYING = 1_000_000;

const listKeys = (keys: string[]): string => keys.map((key) => `\`${key}\``).join(' and ');

function describeForms(forms: TableForm[]): string {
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
function describeShape(shape: Shape, item: Shape | undefined): string {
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

function fitsScalar(value: TomlValue, { boolean, integer, float, string, choices }: Shape): boolean {
  if (typeof value === 'boolean') return boolean === true;
  if (typeof value === 'bigint' || typeof value === 'number') {
    if (!integer || (typeof value === 'number' && !float)) return false;
    const { min, max } = integer;
    if (min === undefined && max === undefined) return true;
    return value >= (min ?? -Number.MAX_VALUE) && value <= (max ?? Number.MAX_VALUE);
  }
  // Codex reads a date as its text.
  if (value instanceof Date) return string !== undefined;
  if (typeof value !== 'string') return false;
  if (choices) return choices.includes(value);
  if (string === 'non-blank') return value.trim() !== '';
  return string === 'non-empty' ? value !== '' : string !== undefined;
}

function checkForm(table: TomlTable, form: TableForm, path: Path, shapes: Shapes): KeyProblem[] {
  const has = (key: string) => Object.hasOwn(table, key);
  const problems = Object.entries(table).flatMap(([key, value]): KeyProblem[] => {
    const shape = own(form.fields, key) ?? form.rest;
    return shape ? check(value, shape, [...path, key], shapes) : [{ path: [...path, key], problem: 'unknown' }];
  });
  const missing = form.required?.filter((key) => !has(key)) ?? [];
  if (missing.length > 0) problems.push(invalid(path, `a table with ${listKeys(missing)}`));
  for (const [first = '', second = ''] of form.conflicts ?? []) {
    if (has(first) && has(second)) problems.push(invalid([...path, second], `left out where \`${first}\` is set`));
  }
  return problems;
}

/** Of several forms, the first required key tells which one was meant: `command` or `url`, or the value of `type`. */
function checkForms(table: TomlTable, forms: TableForm[], path: Path, shapes: Shapes): KeyProblem[] {
  const markOf = (form: TableForm) => form.required?.[0] ?? '';
  const choicesOf = (form: TableForm) => resolve(own(form.fields, markOf(form)) ?? {}, shapes).choices;
  const marked = forms.filter((form) => Object.hasOwn(table, markOf(form)));
  const isMeant = (form: TableForm) => choicesOf(form)?.some((choice) => choice === table[markOf(form)]) ?? true;
  const meant = forms.length === 1 ? forms[0] : marked.find(isMeant);
  if (meant) return checkForm(table, meant, path, shapes);
  if (!marked[0]) return [invalid(path, describeForms(forms))];
  const choices = marked.flatMap((form) => choicesOf(form) ?? []);
  return [mismatch({ choices }, [...path, markOf(marked[0])], shapes)];
}

function checkVariant(table: TomlTable, shape: Shape, path: Path, shapes: Shapes): KeyProblem[] | undefined {
  const [entry, ...others] = Object.entries(table);
  if (!entry || others.length > 0) return undefined;
  const [name, content] = entry;
  const variant = own(shape.variants, name);
  if (variant) return check(content, variant, [...path, name], shapes);
  return shape.choices?.includes(name) && isTable(content) && Object.keys(content).length === 0 ? [] : undefined;
}

function fitsTuple(values: TomlValue[], { tuple }: Shape, shapes: Shapes): boolean {
  if (!tuple || values.length < tuple.min) return false;
  return values.every((value, index) => check(value, tuple.items[index] ?? {}, [], shapes).length === 0);
}

function mismatch(shape: Shape, path: Path, shapes: Shapes): KeyProblem {
  const expected = describeShape(shape, shape.list ? resolve(shape.list, shapes) : undefined);
  return { ...invalid(path, expected), ...(shape.choices && { allowed: [...shape.choices] }) };
}

/** A list can be wrong a million times over, and the first few say all that there is to say. */
function checkList(items: TomlValue[], shape: ShapeRef, path: Path, shapes: Shapes): KeyProblem[] {
  const problems: KeyProblem[] = [];
  for (let index = 0; index < items.length && problems.length < 20; index++) {
    problems.push(...check(items[index] as TomlValue, shape, [...path, index], shapes).slice(0, 20));
  }
  return problems;
}

export function check(value: TomlValue, ref: ShapeRef, path: Path, shapes: Shapes): KeyProblem[] {
  const shape = resolve(ref, shapes);
  if (shape.any || fitsScalar(value, shape)) return [];
  const { list, tables, variants } = shape;
  if (Array.isArray(value)) {
    if (list) return checkList(value, list, path, shapes);
    if (fitsTuple(value, shape, shapes)) return [];
  } else if (isTable(value)) {
    const problems = tables
      ? checkForms(value, tables, path, shapes)
      : variants && checkVariant(value, shape, path, shapes);
    if (problems) return problems;
  }

  const isNewWord = typeof value === 'string' && shape.choices?.every((choice) => !sameLetters(choice, value));
  return [{ ...mismatch(shape, path, shapes), ...(isNewWord && { variesByRelease: true }) }];
}

/** Checks a whole file, in which only `fields` are known. */
export const checkTable = (table: TomlTable, fields: Record<string, ShapeRef>, shapes: Shapes): KeyProblem[] =>
  checkForm(table, { fields }, [], shapes);

/** Keys inside tables that Codex neither knows nor refuses, and so passes over. */
export function* ignoredKeys(value: TomlValue, ref: ShapeRef, path: Path, shapes: Shapes): Iterable<Path> {
  const { list, tables = [] } = resolve(ref, shapes);
  if (Array.isArray(value) && list && resolve(list, shapes).tables) {
    for (const [index, item] of value.entries()) yield* ignoredKeys(item, list, [...path, index], shapes);
  }
  const [form] = tables;
  if (!isTable(value) || !form) return;
  for (const [key, item] of Object.entries(value)) {
    const field = tables.map(({ fields }) => own(fields, key)).find(Boolean);
    const shape = field ?? form.rest ?? {};
    if (!field && form.fields && resolve(shape, shapes).any) yield [...path, key];
    else yield* ignoredKeys(item, shape, [...path, key], shapes);
  }
}
