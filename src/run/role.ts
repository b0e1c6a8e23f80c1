import { dirname } from 'node:path';
import { type Catalog, lacksEffort, traitsOf } from '../codex/catalog.ts';
import { EFFORT_KEY, MODEL_KEY } from '../codex/keys.ts';
import { configPath } from '../codex/place.ts';
import { type Resolved, resolveRole, resolveUnpinned } from '../codex/resolve.ts';
import { BUILT_IN_ROLES, type Role, sourceOf } from '../codex/roles.ts';
import { requireReadableConfigs, type Setup } from '../codex/setup.ts';
import { isTable, stringAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { conflictIn } from '../footprint/unread.ts';
import { intendedName, noSuchRole } from '../roles/names.ts';
import { SETTING_KEYS, SWITCH_KEYS } from '../roles/settings.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { problemAt, showPath } from '../text/paths.ts';
import { listed } from '../text/words.ts';
import type { Overrides, Value } from './overrides.ts';

/** Why Codex drops a definition of this name, if it drops one. */
export function dropNotice({ definitions }: Setup, name: string): string | undefined {
  const dropped = definitions.findLast((definition) => definition.faults[0] && intendedName(definition) === name);
  const fault = dropped?.faults[0];
  if (!fault) return undefined;
  return `Codex drops ${problemAt(showPath(sourceOf(dropped)), fault)}`;
}

export function findRole(setup: Setup, name: string): Role {
  const role = setup.roles.find((own) => own.name === name);
  const conflict = role && conflictIn(setup, sourceOf(role));
  if (conflict) throw conflict;
  if (role) return role;

  const dropped = dropNotice(setup, name);
  if (dropped) throw new Failure(dropped);
  requireReadableConfigs(setup);
  if (BUILT_IN_ROLES.includes(name)) {
    throw new Failure(`${name} is built into Codex, and only custom roles can be run. ${command('add')} makes one.`);
  }
  throw noSuchRole(
    name,
    setup.roles.map((own) => own.name),
  );
}

/** The command that changes what this role pins. */
export const updateCommand = ({ name, layer }: Role, flag: string): string =>
  command(`update ${shellWord(name)}${layer.scope === 'personal' ? ' --global' : ''} ${flag}`);

/** The model and effort that a spawn would get. A spawn fails on an effort that the model lacks, and so does this. */
export function resolveRun(setup: Setup, catalog: Catalog, role: Role): Resolved {
  const resolved = resolveRole(role.settings, resolveUnpinned(setup, catalog));
  const { model, effort, effortFrom } = resolved;
  if (!lacksEffort(catalog, model, effort)) return resolved;
  const efforts = listed(traitsOf(catalog, model)?.efforts ?? [], 'or');
  const verb = effortFrom === 'role' ? 'pins' : 'inherits';
  const problem = `${model} has no effort "${effort}", which ${role.name} ${verb}`;
  throw new Failure(`${problem}. Choose ${efforts} with ${updateCommand(role, '--effort E')}.`);
}

function disabledSkills(role: Role, home: string): Value[] {
  const entries = valueAt(role.settings, 'skills', 'config');
  return (Array.isArray(entries) ? entries : []).flatMap((entry) => {
    if (!isTable(entry) || entry.enabled !== false) return [];
    const [name, path] = [stringAt(entry, 'name'), stringAt(entry, 'path')];
    return {
      ...(name !== undefined && { name }),
      ...(path !== undefined && { path: configPath(path, dirname(sourceOf(role)), home) }),
      enabled: false,
    };
  });
}

/** The settings that a spawn takes from a role, but for its instructions. No other key of the file gets through. */
export function roleOverrides({ place }: Setup, role: Role, resolved: Resolved): Overrides {
  const { settings } = role;
  // Where nobody chose a model, Codex knows its default better than our catalog does.
  const isChosen = resolved.modelFrom !== 'Codex default';
  const skills = disabledSkills(role, place.home);
  return {
    // A list, such as the nicknames, means nothing to a process of its own.
    ...Object.fromEntries(SETTING_KEYS.map((key) => [key, stringAt(settings, key)])),
    [MODEL_KEY]: isChosen ? resolved.model : undefined,
    [EFFORT_KEY]: isChosen || resolved.effortFrom !== 'Codex default' ? resolved.effort : undefined,
    ...Object.fromEntries(
      SWITCH_KEYS.filter((key) => valueAt(settings, ...key.split('.')) === false).map((key) => [key, false]),
    ),
    'skills.config': skills.length > 0 ? skills : undefined,
  };
}
