import { learnChoices, learnNumber, learnString, type Part } from './learn-scalar.ts';
import { learnFields, learnTable } from './learn-table.ts';
import type { Ask } from './oracle.ts';
import { field, inside, keep, type Learnt, ODD, POISON, quote, type Slot, takes } from './slot.ts';
import type { Vocabulary } from './vocabulary.ts';

async function learnList(slot: Slot): Promise<Part> {
  const [example] = await keep(['[]', '["x"]', '[1]'], (value) => takes(slot, value));
  if (example === undefined) return undefined;
  const item = await slot.learn(inside(slot, '*', (value) => `[${value}]`));
  return { shape: { list: item.example === undefined ? { any: true } : item.shape }, example };
}

/** For a choice whose refusal lists nothing. A lone hit means that others were missed. */
async function guessChoices(slot: Slot): Promise<Part> {
  const names = await keep(slot.vocabulary.choices, (name) => takes(slot, quote(name)));
  if (names.length > 1) return learnChoices(slot, names);
  return names[0] === undefined ? undefined : { shape: { string: 'any' }, example: quote(names[0]) };
}

async function learnAfresh(slot: Slot, signature: string | undefined): Promise<Learnt> {
  if (await takes(slot, POISON)) return { shape: { any: true }, example: 'true', signature };
  const [boolean, number, string, table] = await Promise.all([
    takes(slot, 'true'),
    learnNumber(slot),
    learnString(slot),
    learnTable(slot, signature),
  ]);
  const parts = [
    boolean ? { shape: { boolean }, example: 'true' } : undefined,
    number,
    string,
    table ?? (await learnList(slot)),
  ];

  // Where Codex takes one of several types, its refusal names none, so a word beside a table must be found by trial.
  const isRefusalMute = /untagged/.test(signature ?? '');
  const takesScalar = boolean || number || string;
  if (isRefusalMute && !takesScalar) parts.push(await guessChoices(slot));

  const example = parts.find((part) => part?.example)?.example;
  return { shape: Object.assign({}, ...parts.map((part) => part?.shape)), example, signature };
}

/** Finds every top-level key of a role file and what it takes, by asking Codex about one value after another. */
export async function learnRoleFile(ask: Ask, vocabulary: Vocabulary): Promise<Map<string, Learnt>> {
  const structs = new Map<string, Promise<Learnt>>();
  async function learn(slot: Slot): Promise<Learnt> {
    const signature = await slot.ask(ODD);
    if (!signature?.match(/expected struct [A-Z]/)) return learnAfresh(slot, signature);
    const known = structs.get(signature);
    if (!known) {
      const learnt = learnAfresh(slot, signature);
      structs.set(signature, learnt);
      return learnt;
    }
    // A struct is the same everywhere, unless its owner forbids it.
    const { example } = await known;
    if (example === undefined) return learnAfresh(slot, signature);
    return (await takes(slot, example)) ? known : learnAfresh({ ...slot, restricted: true }, signature);
  }
  // Each question has one top-level key, so the file is the inline table without its braces.
  const root: Slot = { path: '', ask: (value) => ask(value.slice(1, -1)), vocabulary, learn };
  const isKey = async (name: string) =>
    !(await field(root, {}, name).ask(POISON))?.startsWith(`unknown field \`${name}\``);
  return learnFields(root, {}, await keep(vocabulary.wide, isKey));
}
