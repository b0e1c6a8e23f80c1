import type { Shape } from '../../src/codex/schema-shape.ts';
import { SEED_STRINGS } from './seeds.ts';
import { field, keep, offered, quote, type Slot, table, takes } from './slot.ts';

/** The part of a shape that covers one kind of value, with an example of it. */
export type Part = { shape: Shape; example: string | undefined } | undefined;

const LIMIT = Number.MAX_SAFE_INTEGER;
const USUAL_BOUNDS = [-LIMIT, -(2 ** 31), 0, 1, 2, 100, 255, 1000, 2 ** 16 - 1, 2 ** 31 - 1, 2 ** 32 - 1, LIMIT];

/** The last integer that Codex takes on the way from `good` to `bad`. */
async function bound(slot: Slot, good: number, bad: number): Promise<number> {
  let next = good + Math.sign(bad - good);
  while (next !== good && next !== bad) {
    if (await takes(slot, String(next))) good = next;
    else bad = next;
    next = good + Math.trunc((bad - good) / 2);
  }
  return good;
}

export async function learnNumber(slot: Slot): Promise<Part> {
  const taken = await keep(USUAL_BOUNDS, (value) => takes(slot, String(value)));
  const [low, high] = [taken[0], taken.at(-1)];
  if (low === undefined || high === undefined) return undefined;
  const [below, above] = [USUAL_BOUNDS.findLast((value) => value < low), USUAL_BOUNDS.find((value) => value > high)];
  const example = String(taken.find((value) => value > 0) ?? high);
  const [min, max, float] = await Promise.all([
    below === undefined ? undefined : bound(slot, low, below),
    above === undefined ? undefined : bound(slot, high, above),
    takes(slot, `${example}.0`),
  ]);
  const integer = { ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
  return { shape: { integer, ...(float && { float }) }, example };
}

export async function learnChoices(slot: Slot, names: string[]): Promise<Part> {
  const withContent = await keep(names, async (name) => /unit variant/.test((await slot.ask(quote(name))) ?? ''));
  const choices = names.filter((name) => !withContent.includes(name));
  const [first] = await keep(choices, (name) => takes(slot, quote(name)));
  if (first === undefined && withContent.length === 0) return undefined;
  const variants = await Promise.all(
    withContent.map(async (name) => [name, (await slot.learn(field(slot, {}, name))).shape]),
  );
  const asTable = variants.length > 0 || (first !== undefined && (await takes(slot, table({ [first]: '{}' }))));
  return {
    shape: { choices, ...(asTable && { variants: Object.fromEntries(variants) }) },
    example: first && quote(first),
  };
}

/** A string with a syntax of its own, such as a URL, counts as any string. */
export async function learnString(slot: Slot): Promise<Part> {
  const names = offered(await slot.ask('"x"'), 'variant');
  if (names) return learnChoices(slot, names);
  const taken = await keep(['"x"', ...SEED_STRINGS, '""', '" "'], (value) => takes(slot, value));
  if (taken.every((value) => value === '""')) return undefined;
  const string = taken.includes('""') ? 'any' : taken.includes('" "') ? 'non-empty' : 'non-blank';
  return { shape: { string }, example: taken[0] };
}
