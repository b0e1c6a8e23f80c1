import { type Definition, sourceOf } from '../codex/roles.ts';
import { isTable, stringAt, stringsAt, type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import type { StoredRole } from './answers.ts';
import { intendedName } from './names.ts';
import { type Note, notedTraits, notedValues, notesIn, type RoleSummary } from './notes.ts';
import { type Setting, settingsFrom } from './settings.ts';

/** The skill that each `[[skills.config]]` entry hides by name, if it hides one. */
export function hiddenSkills(table: TomlTable): (string | undefined)[] {
  const entries = valueAt(table, 'skills', 'config');
  return (Array.isArray(entries) ? entries : []).map((entry) =>
    isTable(entry) && entry.enabled === false ? stringAt(entry, 'name') : undefined,
  );
}

function valuesIn(table: TomlTable, { home, isList, choices = [] }: Setting): (string | undefined)[] {
  if ('key' in home) return (isList && stringsAt(table, home.key)) || [stringAt(table, home.key)];
  if (!('switchedOff' in home)) return hiddenSkills(table);
  const switches = tableAt(table, home.switchedOff);
  return Object.keys(switches).filter((key) => choices.includes(key) && switches[key] === false);
}

function storedValues(table: TomlTable, notes: Note[], row: Setting): string[] | undefined {
  if ('note' in row.home) return notedValues(notes, row.home.note, row);
  const present = valuesIn(table, row).filter((value) => value !== undefined);
  return present.length > 0 ? present : undefined;
}

/** The answers in a role's file, whoever wrote it. */
export function readRole(definition: Definition): StoredRole {
  const notes = notesIn(definition.text);
  const settings = settingsFrom((row) => storedValues(definition.settings, notes, row));
  return {
    focuses: [],
    area: [],
    paths: [],
    protect: [],
    checks: [],
    ...settings,
    ...notedTraits(notes),
    name: intendedName(definition),
  };
}

export function summarise(role: StoredRole, scope: RoleSummary['scope'], file: string): RoleSummary {
  const { name, kind, model, effort, area, paths, protect } = role;
  return { name, scope, file, kind, model, effort, area, paths, protect };
}

export const summaryOf = (definition: Definition): RoleSummary =>
  summarise(readRole(definition), definition.layer.scope, sourceOf(definition));
