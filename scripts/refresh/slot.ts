import type { Shape } from '../../src/codex/schema-shape.ts';
import type { Ask } from './oracle.ts';
import type { Vocabulary } from './vocabulary.ts';

/** One place in a role file. Values are TOML text throughout. */
export interface Slot {
  /** Dotted, with `*` for any key or position. */
  path: string;
  /** Why Codex refuses this value here, or nothing. */
  ask: Ask;
  vocabulary: Vocabulary;
  /** Holds a struct that takes less here than it does elsewhere. */
  restricted?: boolean;
  /** Learns a slot inside this one. */
  learn: (slot: Slot) => Promise<Learnt>;
}

export interface Learnt {
  shape: Shape;
  /** A value that Codex takes. Absent if none was found. */
  example: string | undefined;
  /** Codex's answer to `ODD`, which names the type. */
  signature: string | undefined;
}

export type Entries = Record<string, string>;

export const ODD = '-1.5';
/** Fits no type but "anything". */
export const POISON = `[[[[[[${ODD}]]]]]]`;
export const STRAY_KEY = 'zqzq';
export const SAMPLES = ['true', '1', '1000', '"x"', '[]', '{}'];

export const quote = (text: string) => JSON.stringify(text);
const pairs = (entries: Entries) => Object.entries(entries).map(([key, value]) => `${quote(key)} = ${value}`);
export const table = (entries: Entries) => `{ ${pairs(entries).join(', ')} }`;

export const inside = (slot: Slot, key: string, wrap: (value: string) => string): Slot => ({
  ...slot,
  restricted: false,
  path: slot.path ? `${slot.path}.${key}` : key,
  ask: (value) => slot.ask(wrap(value)),
});

export const field = (slot: Slot, base: Entries, key: string): Slot =>
  inside(slot, key === STRAY_KEY ? '*' : key, (value) => table({ ...base, [key]: value }));

export const takes = async (slot: Slot, value: string) => (await slot.ask(value)) === undefined;

export async function keep<T>(items: T[], test: (item: T) => Promise<boolean>): Promise<T[]> {
  const results = await Promise.all(items.map(test));
  return items.filter((_, index) => results[index]);
}

/** The names that Codex offers in "unknown field `x`, expected one of `a`, `b`". */
export function offered(refusal: string | undefined, what: 'field' | 'variant'): string[] | undefined {
  const list = refusal?.match(new RegExp(`^unknown ${what} \`.*?\`, (?:expected|there are no)(.*)`))?.[1];
  return list === undefined ? undefined : [...list.matchAll(/`(.*?)`/g)].map((match) => String(match[1]));
}
