import { dirname, join } from 'node:path';
import { configFileOf } from '../codex/place.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { isTarget, targetConfig } from '../codex/setup.ts';
import { listIfPossible, readIfPossible } from '../disk/files.ts';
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

/** Deletes role files and the tables that declare them. A file that another role uses, or lies elsewhere, stays. */
export function removeDefinitions({ setup, draft, notices }: Planning, definitions: Definition[]): void {
  const { codexFolder } = setup.place;
  const configFile = configFileOf(setup.place);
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
  const config = targetConfig(setup);
  // A table that Codex passes over today would still point at the deleted file.
  const keys = new Set(definitions.map((definition) => definition.declaredAs ?? intendedName(definition)));
  const heldByOthers = new Set(
    setup.definitions
      .filter((other) => !going.has(other) && isTarget(setup, other.layer))
      .map(({ declaredAs }) => declaredAs),
  );
  const tables = [...keys].filter((key) => isTable(valueAt(config, 'agents', key)) && !heldByOthers.has(key));
  const edits = tables.map((key) => ({ action: 'remove', path: ['agents', key] }) as const);
  if (edits.length > 0) draft.write(configFile, editToml(draft.read(configFile) ?? '', edits, configFile));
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

/** Whether this plan changes the role's file, as new checks for the team do. */
const isRevised = ({ draft }: Planning, role: Definition | undefined): boolean =>
  role?.file !== undefined && (readIfPossible(draft, role.file) ?? '') !== role.text;

/** Writes one role, unless it is there already. `init` keeps a role that holds the name; `add` stops at one. */
export function addRole(planning: Planning, spec: NewRole, ifTaken: 'keep' | 'stop'): RoleSummary[] {
  const { setup, draft, consents, notices } = planning;
  const { name, text, reason } = spec;
  const holders = holdersOf(setup, name);
  const holder = holders.find(({ faults }) => faults.length === 0) ?? holders[0];
  if (holder && withEnding(holder.text, '\n') === text) return [];

  const layer = setup.layers.find((own) => isTarget(setup, own));
  if (holder || (layer && isTable(valueAt(layer.config, 'agents', name)))) {
    const held = `The name ${name} is taken by ${whereHeld(planning, name, holder)}`;
    if (!consents.allows(`${held}. Replace that role?`)) {
      if (ifTaken === 'stop' && !spec.isTwin)
        throw new Failure(`${held}. Choose another name, or replace it with --force.`);
      if (spec.isTwin)
        notices.add(`${name} has this purpose already, and is kept as it is. Give a name to add a second role.`);
      else if (!isRevised(planning, holder)) {
        const dropped = holder?.faults.length ? ` Codex drops it, and ${command('doctor')} says why.` : '';
        notices.add(`${name} exists already (${whereHeld(planning, name, holder)}), and is kept as it is.${dropped}`);
      }
      return [];
    }
    const table = { name, layer, file: undefined, declaredAs: name } as Definition;
    removeDefinitions(planning, holder ? holders : [table]);
  }
  const agents = join(setup.place.codexFolder, 'agents');
  const isReusable = holder?.file?.endsWith('.toml') && isInside(agents, dirname(holder.file)) && !holder.faultsInTable;
  const file =
    isReusable && holder?.file && draft.locate(holder.file).type === 'missing'
      ? holder.file
      : freeRoleFile(planning, name, agents);
  draft.write(file, text);

  const other = setup.roles.find((role) => role.name === name && !isTarget(setup, role.layer));
  if (other)
    notices.add(
      `${showPath(sourceOf(other))} has a role named ${name} too. Codex uses the one nearest to where it starts.`,
    );
  for (const notice of spec.notices) notices.add(notice);
  return [{ ...summarise(spec, setup.place.scope, file), reason }];
}
