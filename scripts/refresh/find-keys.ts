import { SEED_FIELDS } from './seeds.ts';
import { type Entries, field, keep, SAMPLES, type Slot, table, takes } from './slot.ts';

const GROUP = 512;
const SPLIT = 8;

const groupsOf = (names: string[], size: number) =>
  Array.from({ length: Math.ceil(names.length / size) }, (_, index) => names.slice(index * size, (index + 1) * size));

/** The keys for which `value` gets another answer than the usual one. Tries hundreds in one file, then narrows down. */
export function keysThatDiffer(slot: Slot, base: Entries, value: string, usual: string | undefined): Promise<string[]> {
  const differs = async (names: string[]) =>
    (await slot.ask(table({ ...Object.fromEntries(names.map((name) => [name, value])), ...base }))) !== usual;
  async function search(names: string[], size: number): Promise<string[]> {
    const hits = await keep(groupsOf(names, size), differs);
    if (size === 1) return hits.flat();
    return (await Promise.all(hits.map((group) => search(group, size / SPLIT)))).flat();
  }
  return search(slot.vocabulary.wide, GROUP);
}

/** For a table that refuses a wrong key and a wrong value in the same words: only a right pair shows a key. */
export function keysThatFit(slot: Slot, base: Entries): Promise<string[]> {
  return keep(slot.vocabulary.narrow, async (name) => {
    const values = [...SAMPLES, ...(SEED_FIELDS.get(name) ?? [])];
    return (await keep(values, (value) => takes(field(slot, base, name), value))).length > 0;
  });
}
