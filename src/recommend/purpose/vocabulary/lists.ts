/** Vocabulary is written as plain text: entries are separated by white space, and `_` joins the words of a phrase. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);

export const wordSet = (text: string): ReadonlySet<string> => new Set(wordList(text));

/** Turns `{ label: 'some words' }` into a map from each word to its label. */
export function byWord<Label extends string>(table: Partial<Record<Label, string>>): ReadonlyMap<string, Label> {
  const labels = new Map<string, Label>();
  for (const label in table) {
    // This runs at start-up, unoptimised, where forEach is faster than for-of.
    wordList(table[label] ?? '').forEach((word) => {
      labels.set(word, label);
    });
  }
  return labels;
}

/** Puts off building a table until it is first asked for. */
export function lazily<Table>(build: () => Table): () => Table {
  let table: Table | undefined;
  return () => (table ??= build());
}
