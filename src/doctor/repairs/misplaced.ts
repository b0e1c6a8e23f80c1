import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import { trimmed } from '../../codex/role-file.ts';
import { type KeyPath, type TomlTable, valueAt } from '../../disk/toml.ts';
import { withEnding } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { quoted, tomlBlock } from '../../text/encode.ts';
import { instructionPlaces, OTHER_NAMES, textAt, WRAPPERS } from '../role-intent.ts';
import { outermost } from './values.ts';

interface Move {
  key: string;
  from: KeyPath[];
}

function findMoves(settings: TomlTable): Move[] {
  const isMissing = (key: string) => typeof settings[key] !== 'string' || !trimmed(settings[key]);
  const moves = Object.entries(OTHER_NAMES).flatMap(([key, others]) => {
    const names = [key, ...others];
    const wrapped = WRAPPERS.flatMap((table) => names.map((name) => [table, name])).filter(
      (path) => path.join() !== 'model,name',
    );
    const places = [...names.map((name) => [name]), ...wrapped, ...(key === 'model' ? [['model', 'name']] : [])];
    const isListOfModels = key === 'model' && Array.isArray(settings.model);
    const from = isMissing(key) && !isListOfModels ? places.find((path) => textAt(settings, path)) : undefined;
    return from ? [{ key, from: [from] }] : [];
  });
  const taken = new Set(moves.map(({ from }) => from.join()));
  const from = isMissing(INSTRUCTIONS_KEY) ? instructionPlaces(settings).filter((path) => !taken.has(path.join())) : [];
  return from.length > 0 ? [...moves, { key: INSTRUCTIONS_KEY, from }] : moves;
}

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
  const setting = moves.map(({ key, from }): TomlEdit => {
    const value = withEnding(from.map((path) => textAt(settings, path)).join('\n\n'), '\n');
    return { action: 'set', path: [key], value: value.includes('\n') ? tomlBlock(value) : quoted(value) };
  });
  return editToml(editToml(text, outermost(clearing), file), setting, file);
}
