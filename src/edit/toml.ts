import { type KeyPath, parseToml, type TomlTable, valueAt } from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { tomlKey } from '../text/encode.ts';
import { applySplices, keepingShape, type Splice, withEnding } from './lines.ts';
import { nearestPart, outlineToml } from './toml-outline.ts';
import { commentSplices, type NewValue, removeSplices, type Source, setSplices } from './toml-splices.ts';

export type TomlEdit =
  | ({ action: 'set' } & NewValue)
  | { action: 'remove' | 'comment'; path: KeyPath }
  | { action: 'rename'; path: KeyPath; to: string };

function splicesFor(source: Source, edit: TomlEdit): { splices: Splice[]; isPartial?: boolean } {
  if (edit.action === 'set') return { splices: setSplices(source, edit) };
  const parts = source.outline.under(edit.path);
  if (edit.action === 'rename') {
    const pairs = parts.filter((part) => part.type === 'pair');
    return { splices: pairs.map(({ name: [start, end] }) => ({ start, end, text: tomlKey(edit.to) })) };
  }
  const splicesOf = edit.action === 'remove' ? removeSplices : commentSplices;
  // Members of an inline table share their commas, so they go one at a time.
  const [first] = parts;
  if (first?.type === 'pair' && first.holder) return { splices: splicesOf(source, first), isPartial: parts.length > 1 };
  return { splices: parts.flatMap((part) => splicesOf(source, part)) };
}

/** Makes as many edits as can share one parse, and gives back those that must wait for the next. */
function editRound(text: string, ending: string, edits: TomlEdit[]): [string, TomlEdit[]] {
  const source = { text, outline: outlineToml(text) };
  const splices: Splice[] = [];
  const waiting: TomlEdit[] = [];
  const reshaped = new Set<string>();
  for (const edit of edits) {
    const part = nearestPart(source.outline, edit.path);
    const exact = source.outline.at(edit.path);
    // An insertion, or a removal from an inline table, moves the ground under its neighbours in that table.
    const inline = part?.type === 'pair' ? (!exact && part.members ? part : part.holder) : undefined;
    const isInsertion = edit.action === 'set' && !exact;
    const area = JSON.stringify(inline?.path ?? edit.path.slice(0, -1));
    const own = splicesFor(source, edit);
    // Whatever is appended to the file would fall under a header that another edit appends.
    const areas = own.splices.some(({ start }) => start === text.length) ? [area, 'end'] : [area];
    if (areas.some((key) => reshaped.has(key)) || (waiting.length > 0 && isInsertion)) {
      waiting.push(edit);
      continue;
    }
    if (isInsertion || (inline && edit.action !== 'set')) for (const key of areas) reshaped.add(key);
    splices.push(...own.splices.map((splice) => ({ ...splice, text: withEnding(splice.text, ending) })));
    if (own.isPartial) waiting.push(edit);
  }
  return [applySplices(text, splices), waiting];
}

const GONE = Symbol('gone');

/** A table that loses its last key may vanish or stay, depending on its spelling. Either is the same to Codex. */
function canonical(value: unknown): string {
  if (value === GONE) return '';
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== 'object' || value === null) return `${typeof value} ${value}`;
  if (Array.isArray(value)) {
    const kept = value.filter((item) => item !== GONE);
    return kept.length === 0 && value.length > 0 ? '' : `[${kept.map((item) => canonical(item) || '{}').join()}]`;
  }
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const own = canonical(item);
    return own ? `${JSON.stringify(key)}:${own}` : [];
  });
  return entries.length > 0 ? `{${entries.sort().join()}}` : '';
}

function applyToValues(table: TomlTable, edit: TomlEdit, ending: string): void {
  if (edit.action !== 'set' && valueAt(table, ...edit.path) === undefined) return;
  let holder: Record<string | number, unknown> = table;
  for (const key of edit.path.slice(0, -1)) {
    if (typeof holder[key] !== 'object') holder[key] = Object.create(null);
    holder = holder[key] as TomlTable;
  }
  const key = edit.path.at(-1) ?? '';
  if (edit.action === 'rename') holder[edit.to] = holder[key];
  holder[key] = edit.action === 'set' ? parseToml(withEnding(`value = ${edit.value}`, ending), '').value : GONE;
}

/**
 * Edits keys in place and leaves every other byte alone. A full parse then confirms that only those keys differ.
 * No edit's path may lie inside another's.
 */
export function editToml(text: string, edits: TomlEdit[], file: string): string {
  if (edits.length === 0) return text;
  const expected = parseToml(text, file);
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
    let actual: TomlTable | FileProblem = expected;
    while (waiting.length > 0) {
      [edited, waiting] = editRound(edited, ending, waiting);
      actual = attempt(() => parseToml(edited, file));
      if (actual instanceof FileProblem) throw refuse();
    }
    for (const edit of edits) applyToValues(expected, edit, ending);
    if (canonical(actual) !== canonical(expected)) throw refuse();
    return edited;
  });
}
