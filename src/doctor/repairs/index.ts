import { basename } from 'node:path';
import { isUnsupported } from '../../codex/install.ts';
import type { Layer } from '../../codex/layers.ts';
import { parseRoleFile } from '../../codex/role-file.ts';
import { isTarget, type Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { attempt, Failure, FileProblem } from '../../errors.ts';
import { mendCutInstructions } from '../../plan/doc-limit.ts';
import { type Planning, soFar } from '../../plan/plan.ts';
import { refreshRegions } from '../../plan/regions.ts';
import { ownFileOf } from '../../roles/names.ts';
import type { RoleSummary } from '../../roles/notes.ts';
import { isInside, showPath } from '../../text/paths.ts';
import { outrunsOurData } from '../finding.ts';
import { oldFlagEdits, oldKeyEdits, pointerEdits, stoppingKeyEdits } from './config.ts';
import { instructionPlaces } from './misplaced.ts';
import { repairRoleFile } from './role-file.ts';

/** `--fix` mends the project's layers, or with `--global` the personal one. */
const isInScope = ({ place }: Setup, layer: Layer): boolean => layer.scope === place.scope;

function repairConfigs(planning: Planning): Setup {
  const { draft, codex } = planning;
  const rounds: ((setup: Setup, layer: Layer) => TomlEdit[])[] = [
    stoppingKeyEdits,
    (_setup, layer) => oldKeyEdits(layer, codex.version),
    (setup, layer) => (isUnsupported(codex.version) ? [] : oldFlagEdits(setup, layer)),
    pointerEdits,
  ];
  let { setup } = planning;
  for (const editsFor of rounds) {
    const edited = setup.layers.filter((layer) => {
      const edits = isInScope(setup, layer) && !layer.problem ? editsFor(setup, layer) : [];
      const text = edits.length > 0 && attempt(() => editToml(draft.read(layer.file) ?? '', edits, layer.file));
      if (typeof text === 'string') draft.write(layer.file, text);
      return typeof text === 'string';
    });
    if (edited.length > 0) setup = soFar(planning);
  }
  return setup;
}

function repairRoles({ draft, codex, notices }: Planning, setup: Setup): void {
  const described = new Set(setup.roles.map(({ name }) => name));
  for (const layer of setup.layers.filter((own) => isInScope(setup, own))) {
    const definitions = setup.definitions.filter((definition) => definition.layer === layer);
    const claimed = new Set(definitions.flatMap(({ name, faults }) => (faults.length === 0 ? [name] : [])));
    const seen = new Set<string>();
    for (const definition of definitions) {
      const { text, faults, declaredAs, description, settings } = definition;
      // Outside Codex's folder, only a file that holds instructions is plainly a role's.
      const isPlainlyRole =
        definition.file && isInside(setup.place.root, definition.file) && instructionPlaces(settings).length > 0;
      const file =
        ownFileOf(definition) ?? (isPlainlyRole && definition.file !== layer.file ? definition.file : undefined);
      if (!file || faults.length === 0 || seen.has(file)) continue;
      seen.add(file);
      const isDeclared = declaredAs !== undefined;
      const context = { file, isDeclared, name: basename(file, '.toml'), keepsUnknownKeys: outrunsOurData(codex) };
      const repaired = repairRoleFile(text, context);
      if (repaired === undefined) continue;
      const role = parseRoleFile(repaired, isDeclared);
      const name = role.name ?? declaredAs;
      if (claimed.has(name))
        notices.add(`${showPath(file)} is left as it is: mended, it would clash with the role ${name}.`);
      else if (role.description ?? description ?? described.has(name ?? '')) {
        claimed.add(name);
        draft.write(file, repaired);
      } else notices.add(`${showPath(file)} is left as it is. Give it a \`description\`, and the rest can be mended.`);
    }
  }
}

export function planRepairs(planning: Planning): RoleSummary[] {
  const { setup, draft, notices } = planning;
  const { files, place } = setup;
  repairRoles(planning, repairConfigs(planning));
  for (const { file, text, scope, fault } of readSkills(files, place)) {
    if (fault?.rule === 'preamble' && scope === place.scope) draft.write(file, text.trimStart());
  }
  if (!setup.layers.some((layer) => isTarget(setup, layer) && layer.problem)) {
    const problem = attempt(() => refreshRegions(planning));
    if (problem instanceof FileProblem) notices.add(problem.message);
    mendCutInstructions(planning);
  }

  const kept = new Set(soFar(planning).roles.map(({ name }) => name));
  const lost = setup.roles.find(({ name }) => !kept.has(name));
  if (lost)
    throw new Failure(
      `The repairs would lose the role ${lost.name}, so none was made. Mend what \`doctor\` finds by hand.`,
    );
  return [];
}
