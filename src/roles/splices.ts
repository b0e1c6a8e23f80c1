import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { isToml, parseToml, type TomlTable, tableAt } from '../disk/toml.ts';
import type { LineRecord, OurLine } from '../edit/line-sums.ts';
import { applySplices, keepingShape, lineEnd, lineStart, type Splice, withEnding } from '../edit/lines.ts';
import { AS_IT_IS, type Merged, mergeLines, type Spelling } from '../edit/merge.ts';
import { hasStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { outlineToml, spelledAt } from '../edit/toml-outline.ts';
import { FileProblem, quietly } from '../errors.ts';
import { printable, quoted, tomlBlock } from '../text/encode.ts';
import { hiddenSkillTable, tomlValue } from './file.ts';
import { instructionsOf } from './ids.ts';
import { hasNote, type Note, noteLine, notesIn } from './notes.ts';
import { hiddenSkills } from './read.ts';
import { hasSameValues, SETTING_ROWS, type Settings, valuesOf } from './settings.ts';

// Changes to a role's file that leave every other byte alone.

const without = (values: string[], others: string[]): string[] => values.filter((value) => !others.includes(value));

/** A new key goes beside the others, and not below the long text. */
export const setKey = (key: string, value: string): TomlEdit => ({
  action: 'set',
  path: [key],
  value,
  before: INSTRUCTIONS_KEY,
});

export function withLabels(text: string, labels: Record<string, string | undefined>, file: string): string {
  const edits = Object.entries(labels).flatMap(([key, value]) =>
    value === undefined ? [] : setKey(key, quoted(value)),
  );
  return editToml(text, edits, file);
}

function appendTables(text: string, tables: string[], file: string): string {
  const added = tables.map((table) => `\n${table}\n`).join('');
  const edited = keepingShape(text, (lines, ending) => lines + withEnding(added, ending));
  if (!isToml(edited))
    throw new FileProblem(
      file,
      'Its skills are listed inline, and cannot be added to.',
      'Write them as [[skills.config]] tables.',
    );
  return edited;
}

/** A table goes with its last key. */
function switchEdits(role: TomlTable, table: string, before: string[], after: string[]): TomlEdit[] {
  const staying = without(Object.keys(tableAt(role, table)), before);
  if (staying.length + after.length === 0) return [{ action: 'remove', path: [table] }];
  return [
    ...without(before, after).map((key): TomlEdit => ({ action: 'remove', path: [table, key] })),
    ...without(after, before).map((key): TomlEdit => ({ action: 'set', path: [table, key], value: 'false' })),
  ];
}

/** Changes the keys of the settings that differ between `old` and `next`. `table` is the text, parsed. */
export function withSettings(text: string, table: TomlTable, old: Settings, next: Settings, file: string): string {
  const edits: TomlEdit[] = [];
  const tables: string[] = [];
  for (const [name, row] of SETTING_ROWS.filter(([own]) => !hasSameValues(old, next, own))) {
    const { home } = row;
    const [before = [], after = []] = [valuesOf(old, name), valuesOf(next, name)];
    if ('key' in home) {
      edits.push(after.length > 0 ? setKey(home.key, tomlValue(row, after)) : { action: 'remove', path: [home.key] });
    } else if ('switchedOff' in home) {
      edits.push(...switchEdits(table, home.switchedOff, before, after));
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

export interface Comment {
  text: string;
  /** The key, if it is one of our notes. */
  key: string | undefined;
  isAlone: boolean;
  /** What goes when it is taken out: its whole line, or itself and the space before it. */
  start: number;
  end: number;
}

export function commentsIn(lines: string): Comment[] {
  return outlineToml(lines).comments.map(([start, end]) => {
    const text = lines.slice(start, end).trimEnd();
    const code = lines.slice(lineStart(lines, start), start).trimEnd();
    return {
      text,
      key: notesIn(text)[0]?.[0],
      isAlone: code === '',
      start: lineStart(lines, start) + code.length,
      end: code === '' ? lineEnd(lines, start) : start + text.length,
    };
  });
}

/** Notes go below the stamp, and below a first line such as `#:schema`, which must stay first. */
const isAboveNotes = ({ text, start }: Comment): boolean => hasStamp(text) || (start === 0 && text.startsWith('#:'));

/** Gives each of `keys` the notes that `wanted` has for it: where its old ones stood, or below the note before it. */
export function withNotes(text: string, keys: string[], wanted: Note[]): string {
  if (keys.length === 0) return text;
  return keepingShape(text, (lines, ending) => {
    const comments = commentsIn(lines);
    const ownLines = comments.filter(({ isAlone }) => isAlone);
    const splices: Splice[] = comments
      .filter(({ key }) => key !== undefined && keys.includes(key))
      .map(({ start, end }) => ({ start, end, text: '' }));
    // A note that stays keeps their spelling, and the comment after it.
    const written = (note: Note) => comments.find((own) => hasNote(notesIn(own.text), note))?.text ?? noteLine(...note);

    let at = ownLines.findLast(isAboveNotes)?.end ?? 0;
    for (const key of new Set(wanted.map(([own]) => own))) {
      at = ownLines.findLast((comment) => comment.key === key)?.end ?? at;
      const added = wanted.filter(([own]) => own === key).map((note) => written(note) + ending);
      if (keys.includes(key)) splices.push({ start: at, end: at, text: added.join('') });
    }
    return applySplices(lines, splices);
  });
}

/** The inside of a `"""` string, where a backslash at the end of a line joins it to the next. */
const IN_BASIC_STRING: Spelling = {
  split: (text) => [...`${text}\n`.matchAll(/((?:[^\\\n]|\\\s+|\\\S)*)\n/g)].map(([, line = '']) => line),
  read: (line) => (line.includes('\\') ? String(parseToml(`line = """${line}\n"""`, '').line) : line),
  write: (line) => tomlBlock(`${line}\n`).slice('"""\n'.length, -'\n"""'.length),
};

/** The inside of a `"` string, once its `\n` are line breaks. */
const IN_ONE_LINE: Spelling = { ...IN_BASIC_STRING, write: (line) => quoted(line).slice(1, -1) };

/** It has no escapes, so a line that needs one does not read back the same. */
const IN_LITERAL: Spelling = { ...AS_IT_IS, write: printable };

/** A string's text, changed by `merge` as it is spelled, so that their lines keep their quotes and escapes. */
function respelled(string: string, merge: (body: string, spelling: Spelling) => string): string {
  const [, opening = '', quotes, body = ''] = /^(("""|'''|"|')\n?)([\s\S]*)\2$/.exec(string) ?? [];
  if (quotes !== '"') return opening + merge(body, quotes === '"""' ? IN_BASIC_STRING : IN_LITERAL) + quotes;

  const lines = body.replace(/\\./g, (pair) => (pair === '\\n' ? '\n' : pair));
  return `"${merge(lines, IN_ONE_LINE).replaceAll('\n', '\\n')}"`;
}

/** Makes our lines in the file's instructions the `wanted` ones, as `mergeLines` does. */
export function withInstructions(
  text: string,
  record: LineRecord,
  wanted: OurLine[],
  kept: string[],
  file: string,
): Merged {
  const path = [INSTRUCTIONS_KEY];
  const value = instructionsOf({ settings: parseToml(text, file) });
  const merged = mergeLines(value, record, wanted, { kept });
  if (merged.text === value || (value + merged.text).trim() === '') return { ...merged, text };
  // Only a declared role may have no instructions, and Codex refuses blank ones.
  if (merged.text.trim() === '') return { ...merged, text: editToml(text, [{ action: 'remove', path }], file) };

  const spelled = withEnding(spelledAt(text, path) ?? '', '\n');
  const block = respelled(spelled, (body, spelling) => mergeLines(body, record, wanted, { kept, spelling }).text);

  // That fails where an escape hides a line break, or a literal string cannot hold a new line.
  const settings = quietly(() => parseToml(`${INSTRUCTIONS_KEY} = ${block}`, file));
  const fits = settings && instructionsOf({ settings }) === merged.text;
  const edit: TomlEdit = { action: 'set', path, value: fits ? block : tomlBlock(merged.text) };
  return { ...merged, text: editToml(text, [edit], file) };
}
