import fileTemplate from '../../templates/role/file.toml.hbs';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { sumsOf } from '../edit/line-sums.ts';
import { BLANK_STAMP, ROLE_FORMAT, stamped } from '../edit/stamp.ts';
import { quoted, tomlBlock } from '../text/encode.ts';
import type { RoleValue } from './answers.ts';
import { DESCRIPTION, spellRecord } from './ids.ts';
import { DRAFTED, LINES, type Note, noteLine, notesOf } from './notes.ts';
import { SETTING_ROWS, type Setting, valuesOf } from './settings.ts';
import { roleText } from './text.ts';

export const tomlValue = ({ isList }: Setting, values: string[]): string =>
  isList ? `[${values.map(quoted).join(', ')}]` : quoted(values[0] ?? '');

export const hiddenSkillTable = (name: string): string => `[[skills.config]]\nname = ${quoted(name)}\nenabled = false`;

/** A role's whole file. `readRole` gives the role back from it. */
export async function renderRole(role: RoleValue, target: string): Promise<string> {
  const pairs: string[] = [];
  const tables: string[] = [];
  for (const [name, row] of SETTING_ROWS) {
    const { home } = row;
    const values = valuesOf(role, name) ?? [];
    if (values.length === 0) continue;
    if ('key' in home) pairs.push(`${home.key} = ${tomlValue(row, values)}`);
    if ('switchedOff' in home)
      tables.push([`[${home.switchedOff}]`, ...values.map((key) => `${key} = false`)].join('\n'));
    if ('hiddenSkills' in home) tables.push(...values.map(hiddenSkillTable));
  }

  const { description, instructions, lines } = await roleText(role, target);
  const written = [{ id: DESCRIPTION, text: description }, ...lines];
  const record = new Map(written.map(({ id, text }) => [id, sumsOf(text)]));
  const notes: Note[] = [[LINES, spellRecord(record)], ...notesOf(role), ...(role.drafted ? [DRAFTED] : [])];
  const text = fileTemplate({
    stamp: BLANK_STAMP,
    notes: notes.map((note) => noteLine(...note)),
    name: quoted(role.name),
    description: quoted(description),
    pairs,
    instructions: `${INSTRUCTIONS_KEY} = ${tomlBlock(instructions)}`,
    tables,
  });
  return stamped(text, ROLE_FORMAT);
}
