import { basename, dirname } from 'node:path';
import { BUILT_IN_ROLES, type Definition } from '../codex/roles.ts';
import { isTarget, type Setup, targetDefinitions } from '../codex/setup.ts';
import { tableAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { command } from '../text/command.ts';
import { isInside, showPath } from '../text/paths.ts';
import { didYouMean } from '../text/words.ts';

/** As a literal, its Unicode tables would be built in every run. */
const NAME_IN_ANY_SCRIPT = String.raw`^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$`;

export function nameProblem(name: string): string | undefined {
  if (/[\\/]|\.toml$/i.test(name))
    return `"${name}" is a path. Give a name, such as test_writer; --cwd chooses the folder.`;
  if (/^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(name))
    return `Windows cannot hold a file named "${name}". Choose another name.`;
  if (/^\w[\w-]{0,63}$/.test(name) || new RegExp(NAME_IN_ANY_SCRIPT, 'u').test(name)) return undefined;
  return `"${name}" cannot be a role's name. Use up to 64 letters, digits, _ and -, such as test_writer.`;
}

/** A file that Codex drops before it learns the name is taken to mean the one in its file name. */
export const intendedName = ({ name, file }: Definition): string => name ?? basename(file ?? '', '.toml');

/** A `config_file` can name any file at all, so one that Codex refuses counts only where role files belong. */
export function ownFileOf({ file, faults, faultsInTable, layer }: Definition): string | undefined {
  if (file === undefined || faultsInTable || file === layer.file) return undefined;
  return faults.length === 0 || (file.endsWith('.toml') && isInside(layer.folder, file)) ? file : undefined;
}

export const holdersOf = (setup: Setup, name: string): Definition[] =>
  setup.definitions.filter((definition) => isTarget(setup, definition.layer) && intendedName(definition) === name);

export function takenNames({ definitions, config }: Setup): Set<string> {
  const names = [...definitions.map(intendedName), ...Object.keys(tableAt(config, 'agents')), ...BUILT_IN_ROLES];
  return new Set(names.map((name) => name.toLowerCase()));
}

export function freeName(names: string[], taken: Set<string>): string {
  let name = names.find((candidate) => !taken.has(candidate));
  for (let number = 2; name === undefined || taken.has(name); number++) name = `${names[0]}_${number}`;
  return name;
}

export const noSuchRole = (name: string, known: string[]): Failure =>
  new Failure(`There is no role named "${name}" here.${didYouMean(name, known)} ${command('list')} shows the roles.`);

/** Every definition of these names in the target, so that a forgotten twin does not take over. */
export function namedDefinitions(setup: Setup, names: string[]): Definition[] {
  const own = targetDefinitions(setup);
  const known = new Set(own.map(intendedName));
  for (const name of names.filter((asked) => !known.has(asked))) {
    const elsewhere = setup.roles.find((role) => role.name === name);
    if (!elsewhere) throw noSuchRole(name, [...known]);
    const way = elsewhere.layer.scope === 'project' ? `--cwd ${showPath(dirname(elsewhere.layer.folder))}` : '--global';
    throw new Failure(`${name} belongs to ${elsewhere.layer.folder}. Use ${way} to change it.`);
  }
  const asked = new Set(names);
  return own.filter((definition) => asked.has(intendedName(definition)));
}
