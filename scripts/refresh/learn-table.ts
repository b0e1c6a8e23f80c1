import { isDeepStrictEqual } from 'node:util';
import type { Shape, TableForm } from '../../src/codex/schema-shape.ts';
import { keysThatDiffer, keysThatFit } from './find-keys.ts';
import type { Part } from './learn-scalar.ts';
import { SEED_STRINGS, SEED_TABLES } from './seeds.ts';
import {
  type Entries,
  field,
  keep,
  type Learnt,
  ODD,
  offered,
  POISON,
  quote,
  SAMPLES,
  type Slot,
  STRAY_KEY,
  table,
  takes,
} from './slot.ts';

/** Longer lists hardly ever hold the right types in the right order. */
const LONGEST_TUPLE = 4;

const missingKey = (refusal: string | undefined) => refusal?.match(/^missing field `(.*?)`/)?.[1];

/** Adds the keys that Codex says are missing until it takes the table. `tagged` follows every choice of the first. */
async function complete(slot: Slot, base: Entries, tagged: boolean): Promise<Entries[]> {
  const refusal = await slot.ask(table(base));
  if (refusal === undefined) return [base];
  const key = missingKey(refusal);
  if (key === undefined || key in base) return [];
  const choices = offered(await field(slot, base, key).ask('"x"'), 'variant')?.map(quote);
  const values = choices ?? [...SAMPLES, ...SEED_STRINGS];
  const found = await Promise.all(values.map((value) => complete(slot, { ...base, [key]: value }, false)));
  return tagged ? found.flat() : found.flat().slice(0, 1);
}

/** The keys that have a type of their own, and what any other key may hold. */
async function findKeys(slot: Slot, base: Entries): Promise<{ keys: string[]; rest?: Shape }> {
  const stray = field(slot, base, STRAY_KEY);
  const refusal = await stray.ask(POISON);
  if (refusal === undefined) return { keys: await keysThatDiffer(slot, base, POISON, undefined), rest: { any: true } };
  const listed = offered(refusal, 'field');
  if (listed) return { keys: listed };
  const rest = await slot.learn(stray);
  if (rest.example === undefined) {
    const keys = await keysThatFit(slot, base);
    return keys.length > 0 ? { keys } : { keys, rest: { any: true } };
  }
  const keys = await Promise.all([
    keysThatDiffer(slot, base, rest.example, undefined),
    keysThatDiffer(slot, base, ODD, rest.signature),
  ]);
  return { keys: keys.flat(), rest: rest.shape };
}

async function findConflicts(slot: Slot, base: Entries, fields: Map<string, Learnt>): Promise<string[][]> {
  const examples = [...fields].flatMap(([key, { example }]) =>
    example && !(key in base) ? [[key, example] as const] : [],
  );
  const clash = async (entries: typeof examples) =>
    !(await takes(slot, table({ ...base, ...Object.fromEntries(entries) })));
  if (!(await clash(examples))) return [];
  const couples = examples.flatMap((first, index) => examples.slice(index + 1).map((second) => [first, second]));
  return (await keep(couples, clash)).map((couple) => couple.map(([key]) => key));
}

export async function learnFields(slot: Slot, base: Entries, keys: string[]): Promise<Map<string, Learnt>> {
  const sorted = [...new Set([...Object.keys(base), ...keys])].sort();
  return new Map(
    await Promise.all(sorted.map(async (key) => [key, await slot.learn(field(slot, base, key))] as const)),
  );
}

async function learnForm(slot: Slot, base: Entries, tagged: boolean, hasRivals: boolean) {
  const { keys, rest } = await findKeys(slot, base);
  const fields = await learnFields(slot, base, keys);
  // A key that took nothing is forbidden only where there is a reason, such as belonging to another form or being
  // a reserved name. Elsewhere the samples missed, and to let it pass is the smaller mistake.
  const mayForbid = hasRivals || slot.restricted || (rest !== undefined && !rest.any);
  const shapes: Record<string, Shape> = {};
  for (const [key, { shape, example }] of fields) {
    const kept = example !== undefined || mayForbid ? shape : { any: true };
    if (!isDeepStrictEqual(kept, rest)) shapes[key] = kept;
  }
  const [tag] = Object.entries(base);
  if (tagged && tag) shapes[tag[0]] = { choices: [JSON.parse(tag[1])] };
  const conflicts = await findConflicts(slot, base, fields);
  const form: TableForm = {
    ...(tag && { required: Object.keys(base) }),
    ...(Object.keys(shapes).length > 0 && { fields: shapes }),
    ...(conflicts.length > 0 && { conflicts }),
    ...(rest && { rest }),
  };
  return { form, fields: [...fields.values()] };
}

/** Each position has the type of one of the fields, and Codex's refusal there tells which. */
async function learnTuple(slot: Slot, fields: Learnt[]): Promise<Shape['tuple']> {
  const items: Learnt[] = [];
  let min: number | undefined;
  for (;;) {
    const values = items.map(({ example }) => example);
    if (await takes(slot, `[${values}]`)) min ??= items.length;
    const signature = await slot.ask(`[${[...values, ODD]}]`);
    const next = fields.find((learnt) => learnt.example && learnt.signature === signature);
    if (!next || items.length === Math.min(LONGEST_TUPLE, fields.length)) break;
    items.push(next);
  }
  return min === undefined ? undefined : { min, items: items.map(({ shape }) => shape) };
}

export async function learnTable(slot: Slot, signature: string | undefined): Promise<Part> {
  const tagged = /ly tagged enum/.test(signature ?? '');
  const bases = (
    await Promise.all((SEED_TABLES[slot.path] ?? [{}]).map((seed) => complete(slot, seed, tagged)))
  ).flat();
  const forms = await Promise.all(bases.map((base) => learnForm(slot, base, tagged, bases.length > 1)));
  if (!bases[0] || !forms[0]) return undefined;
  const struct = signature?.match(/expected struct (\w+)/)?.[1];
  const [found, count = 0] = [forms[0].fields.length, slot.vocabulary.fieldCounts.get(struct ?? '')];
  if (found < count) console.warn(`${slot.path}: found ${found} of ${count} keys. Add the others to seeds.ts.`);
  const tuple = await learnTuple(slot, struct ? forms[0].fields : []);
  return { shape: { tables: forms.map(({ form }) => form), ...(tuple && { tuple }) }, example: table(bases[0]) };
}
