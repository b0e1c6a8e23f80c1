import { INSTRUCTIONS_KEY, MODEL_KEY } from '../../codex/keys.ts';
import { trimmed } from '../../codex/role-file.ts';
import { type KeyPath, stringAt, type TomlTable, valueAt } from '../../disk/toml.ts';
import { withEnding } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { quoted, tomlBlock } from '../../text/encode.ts';
import { instructionPlaces, OTHER_NAMES, textAt, WRAPPERS } from '../role-intent.ts';
import { outermost } from './values.ts';

/** A key that Codex reads, and the places that hold its text. */
export interface Move {
  key: string;
  from: KeyPath[];
}

/** `[model]` with a `name` names the model, and not the role. */
const MODEL_NAME = [MODEL_KEY, 'name'];

function placesOf(key: string): KeyPath[] {
  const names = [key, ...(OTHER_NAMES[key] ?? [])];
  const wrapped = WRAPPERS.flatMap((table) => names.map((name) => [table, name]));
  const places = [...names.map((name) => [name]), ...wrapped.filter((path) => String(path) !== String(MODEL_NAME))];
  return key === MODEL_KEY ? [...places, MODEL_NAME] : places;
}

export function findMoves(settings: TomlTable): Move[] {
  const isMissing = (key: string) => !trimmed(stringAt(settings, key));
  const isListOfModels = (key: string) => key === MODEL_KEY && Array.isArray(settings[key]);
  const missing = Object.keys(OTHER_NAMES).filter((key) => isMissing(key) && !isListOfModels(key));
  const moves = missing.flatMap((key) => {
    const from = placesOf(key).find((path) => textAt(settings, path));
    return from ? [{ key, from: [from] }] : [];
  });
  if (!isMissing(INSTRUCTIONS_KEY)) return moves;

  const taken = new Set(moves.map(({ from }) => String(from)));
  const from = instructionPlaces(settings).filter((path) => !taken.has(String(path)));
  return from.length > 0 ? [...moves, { key: INSTRUCTIONS_KEY, from }] : moves;
}

export const movedText = (settings: TomlTable, { from }: Move): string =>
  withEnding(from.map((path) => textAt(settings, path)).join('\n\n'), '\n');

export const tomlText = (text: string): string => (text.includes('\n') ? tomlBlock(text) : quoted(text));

/** Moves text to the key that Codex reads it from. */
export function moveMisplaced(text: string, settings: TomlTable, file: string): string {
  const moves = findMoves(settings);
  const moved = new Set(moves.flatMap(({ from }) => from.map(String)));
  const isEmptied = (table: KeyPath) =>
    Object.keys(valueAt(settings, ...table) ?? {}).every((key) => moved.has(String([...table, key])));
  const clearing = moves.flatMap(({ key, from }): TomlEdit[] => {
    const removals = from.map((path) => (path.length > 1 && isEmptied(path.slice(0, -1)) ? path.slice(0, -1) : path));
    // Whatever else stands under the key's own name must make way, and is kept as a comment.
    const isInTheWay =
      typeof settings[key] !== 'string' && key in settings && !removals.some((path) => String(path) === key);
    return [
      ...(isInTheWay ? [{ action: 'comment', path: [key] } as const] : []),
      ...removals.map((path) => ({ action: 'remove', path }) as const),
    ];
  });
  const setting = moves.map(
    (move): TomlEdit => ({ action: 'set', path: [move.key], value: tomlText(movedText(settings, move)) }),
  );
  return editToml(editToml(text, outermost(clearing), file), setting, file);
}
