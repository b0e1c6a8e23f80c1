import { join } from 'node:path';
import { configFileOf } from '../codex/place.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { isTarget, type Setup, targetConfig } from '../codex/setup.ts';
import { listIfPossible } from '../disk/files.ts';
import { isTable, valueAt } from '../disk/toml.ts';
import { withEnding } from '../edit/lines.ts';
import { editToml } from '../edit/toml.ts';
import { outlineToml } from '../edit/toml-outline.ts';
import { Failure } from '../errors.ts';
import { holdersOf, intendedName, ownFileOf } from '../roles/names.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { summarise } from '../roles/read.ts';
import type { NewRole } from '../roles/specify.ts';
import { command } from '../text/command.ts';
import { isInside, showPath } from '../text/paths.ts';
import type { Planning } from './plan.ts';

const hasTable = (setup: Setup, name: string): boolean => isTable(valueAt(targetConfig(setup), 'agents', name));

function removeTables({ setup, draft }: Planning, names: string[]): void {
  const file = configFileOf(setup.place);
  const tables = names.filter((name) => hasTable(setup, name));
  const edits = tables.map((name) => ({ action: 'remove', path: ['agents', name] }) as const);
  if (edits.length > 0) draft.write(file, editToml(draft.read(file) ?? '', edits, file));
}

/** Deletes role files and the tables that declare them. A file that another role uses, or lies elsewhere, stays. */
export function removeDefinitions(planning: Planning, definitions: Definition[]): void {
  const { setup, draft, notices } = planning;
  const { codexFolder } = setup.place;
  const going = new Set(definitions);
  const placeOf = (file: string | undefined) => file && setup.files.locate(file).at;
  const inUse = new Set(
    setup.definitions.filter((other) => !going.has(other) && other.declaredAs).map(({ file }) => placeOf(file)),
  );
  for (const definition of definitions) {
    const { file, faultsInTable } = definition;
    if (file === undefined || faultsInTable || inUse.has(placeOf(file))) continue;
    if (ownFileOf(definition) && isInside(codexFolder, file)) draft.remove(file);
    else notices.add(`${showPath(file)} is left, as it may be more than this role's file.`);
  }
  // A table that Codex passes over today would still point at the deleted file.
  const keys = new Set(definitions.map((definition) => definition.declaredAs ?? intendedName(definition)));
  const heldByOthers = new Set(
    setup.definitions
      .filter((other) => !going.has(other) && isTarget(setup, other.layer))
      .map(({ declaredAs }) => declaredAs),
  );
  removeTables(
    planning,
    [...keys].filter((key) => !heldByOthers.has(key)),
  );
}

/** Letter case is ignored, since a teammate's file system may ignore it. */
export function freeRoleFile({ draft }: Planning, name: string, folder: string): string {
  const isThere = (entry: string) => {
    const { type, link } = draft.locate(join(folder, entry));
    return type !== 'missing' || link !== undefined;
  };
  const entries = listIfPossible(draft, folder);
  for (let number = 1; ; number++) {
    const file = `${name}${number > 1 ? `-${number}` : ''}.toml`;
    if (!entries.some((entry) => entry.toLowerCase() === file.toLowerCase() && isThere(entry)))
      return join(folder, file);
  }
}

function whereHeld({ setup }: Planning, name: string, holder: Definition | undefined): string {
  if (holder && holder.declaredAs === undefined) return showPath(sourceOf(holder));
  const file = configFileOf(setup.place);
  const table = outlineToml(setup.files.read(file) ?? '').under(['agents', holder?.declaredAs ?? name])[0];
  return `${showPath(file)}:${table?.line}`;
}

function noteKept(planning: Planning, { name, isTwin }: NewRole, holder: Definition | undefined): void {
  const { draft, notices } = planning;
  // New checks for the team change a role that is otherwise kept.
  const isRevised = draft.touched.includes(holder?.file ?? '');
  if (isTwin) notices.add(`${name} has this purpose already, and is kept as it is. Give a name to add a second role.`);
  else if (!isRevised) {
    const dropped = holder?.faults.length ? ` Codex drops it, and ${command('doctor')} says why.` : '';
    notices.add(`${name} exists already (${whereHeld(planning, name, holder)}), and is kept as it is.${dropped}`);
  }
}

/** Writes one role, unless it is there already. `init` keeps a role that holds the name; `add` stops at one. */
export function addRole(planning: Planning, spec: NewRole, ifTaken: 'keep' | 'stop'): RoleSummary[] {
  const { setup, draft, consents, notices } = planning;
  const { name, text, reason } = spec;
  const holders = holdersOf(setup, name);
  const holder = holders.find(({ faults }) => faults.length === 0) ?? holders[0];
  if (holder && withEnding(holder.text, '\n') === text) return [];

  if (holder || hasTable(setup, name)) {
    const held = `The name ${name} is taken by ${whereHeld(planning, name, holder)}`;
    if (!consents.allows(`${held}. Replace that role?`)) {
      if (ifTaken === 'stop' && !spec.isTwin)
        throw new Failure(`${held}. Choose another name, or replace it with --force.`);
      noteKept(planning, spec, holder);
      return [];
    }
    if (holder) removeDefinitions(planning, holders);
    else removeTables(planning, [name]);
  }

  const agents = join(setup.place.codexFolder, 'agents');
  const old = holder?.file ?? '';
  const takesItsPlace = old.endsWith('.toml') && isInside(agents, old) && draft.touched.includes(old);
  const file = takesItsPlace && draft.locate(old).type === 'missing' ? old : freeRoleFile(planning, name, agents);
  draft.write(file, text);

  const other = setup.roles.find((role) => role.name === name && !isTarget(setup, role.layer));
  if (other)
    notices.add(
      `${showPath(sourceOf(other))} has a role named ${name} too. Codex uses the one nearest to where it starts.`,
    );
  for (const notice of spec.notices) notices.add(notice);
  return [{ ...summarise(spec, setup.place.scope, file), reason }];
}
