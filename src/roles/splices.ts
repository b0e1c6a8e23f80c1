import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { parseToml, stringAt, type TomlTable } from '../disk/toml.ts';
import { applySplices, keepingShape, lineEnd, lineStart, type Splice, withEnding } from '../edit/lines.ts';
import { type Merged, mergeLines } from '../edit/merge.ts';
import { hasStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { outlineToml } from '../edit/toml-outline.ts';
import { attempt, FileProblem } from '../errors.ts';
import { printable, quoted, tomlBlock } from '../text/encode.ts';
import { hiddenSkillTable, tomlValue } from './file.ts';
import { type Note, noteLine, notesIn } from './notes.ts';
import { hiddenSkills } from './read.ts';
import { hasSameValues, SETTING_ROWS, type Settings, valuesOf } from './settings.ts';

// Changes to a role's file that leave every other byte alone.

const without = (values: string[], others: string[]): string[] => values.filter((value) => !others.includes(value));

function appendTables(text: string, tables: string[], file: string): string {
  const added = tables.map((table) => `\n${table}\n`).join('');
  const edited = keepingShape(text, (lines, ending) => lines + withEnding(added, ending));
  if (attempt(() => parseToml(edited, file)) instanceof FileProblem)
    throw new FileProblem(
      file,
      'Its skills are listed inline, and cannot be added to.',
      'Write them as [[skills.config]] tables.',
    );
  return edited;
}

/** Changes the keys of the settings that differ between `old` and `next`. `table` is the text, parsed. */
export function withSettings(text: string, table: TomlTable, old: Settings, next: Settings, file: string): string {
  const edits: TomlEdit[] = [];
  const tables: string[] = [];
  for (const [name, row] of SETTING_ROWS.filter(([own]) => !hasSameValues(old, next, own))) {
    const { home } = row;
    const [before = [], after = []] = [valuesOf(old, name), valuesOf(next, name)];
    if ('key' in home) {
      const path = [home.key];
      edits.push(after.length > 0 ? { action: 'set', path, value: tomlValue(row, after) } : { action: 'remove', path });
    } else if ('switchedOff' in home) {
      for (const key of without(before, after)) edits.push({ action: 'remove', path: [home.switchedOff, key] });
      for (const key of without(after, before))
        edits.push({ action: 'set', path: [home.switchedOff, key], value: 'false' });
    } else if ('hiddenSkills' in home) {
      for (const [index, skill] of hiddenSkills(table).entries()) {
        if (skill !== undefined && !after.includes(skill))
          edits.push({ action: 'remove', path: ['skills', 'config', index] });
      }
      tables.push(...without(after, before).map(hiddenSkillTable));
    }
  }
  const edited = editToml(text, edits, file);
  return tables.length > 0 ? appendTables(edited, tables, file) : edited;
}

/** Gives each of `keys` the notes that `wanted` has for it: where its old ones stood, or below the note before it. */
export function withNotes(text: string, keys: string[], wanted: Note[]): string {
  if (keys.length === 0) return text;
  return keepingShape(text, (lines, ending) => {
    const comments = outlineToml(lines).comments.map(([start, end]) => {
      const comment = lines.slice(start, end).trimEnd();
      const isAlone = lines.slice(lineStart(lines, start), start).trim() === '';
      const range = isAlone
        ? { start: lineStart(lines, start), end: lineEnd(lines, start) }
        : { start, end: start + comment.length };
      return { ...range, comment, isAlone, key: notesIn(comment)[0]?.[0] };
    });
    const splices: Splice[] = comments.flatMap(({ start, end, key = '' }) =>
      keys.includes(key) ? { start, end, text: '' } : [],
    );
    let at =
      comments.findLast(
        ({ comment, start, isAlone }) => isAlone && (hasStamp(comment) || (start === 0 && comment.startsWith('#:'))),
      )?.end ?? 0;
    for (const key of new Set(wanted.map(([own]) => own))) {
      at = comments.findLast((comment) => comment.isAlone && comment.key === key)?.end ?? at;
      const added = wanted.flatMap((note) => (note[0] === key ? noteLine(...note) + ending : []));
      if (keys.includes(key)) splices.push({ start: at, end: at, text: added.join('') });
    }
    return applySplices(lines, splices);
  });
}

const blockBody = (text: string): string => tomlBlock(text).slice(4, -3);

/** Merges within a multi-line string as it is spelled, so that their lines keep their bytes. Gives the new TOML value. */
function mergeValue(spelling: string, value: string, base: string, next: string): Merged {
  const [, quotes, lead = '', body = ''] = /^("""|''')(\n?)([\s\S]*)\1$/.exec(spelling) ?? [];
  const fitsLiteral = quotes === "'''" && printable(next) === next && !next.includes("''");
  if (quotes !== '"""' && !fitsLiteral) {
    const { text, clashes } = mergeLines(base, next, value);
    return { text: text === value ? spelling : tomlBlock(text), clashes };
  }
  const { text, clashes } = fitsLiteral
    ? mergeLines(base, next, body)
    : mergeLines(blockBody(base), blockBody(next), body);
  return { text: quotes + lead + text + quotes, clashes };
}

/** Carries the change of our text from `base` to `next` into the file's instructions. */
export function withInstructions(text: string, base: string, next: string, file: string): Merged {
  if (base === next) return { text, clashes: [] };
  const pair = outlineToml(text).at([INSTRUCTIONS_KEY]);
  const spelling = pair?.type === 'pair' ? withEnding(text.slice(...pair.value), '\n') : quoted('');
  const value = withEnding(stringAt(parseToml(text, file), INSTRUCTIONS_KEY) ?? '', '\n');
  const merged = mergeValue(spelling, value, base, next);
  const edit = { action: 'set', path: [INSTRUCTIONS_KEY], value: merged.text } as const;
  return { text: merged.text === spelling ? text : editToml(text, [edit], file), clashes: merged.clashes };
}
