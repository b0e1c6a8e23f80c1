import type { Codex } from '../../codex/catalog.ts';
import { findPlace } from '../../codex/place.ts';
import { parseRoleFile } from '../../codex/role-file.ts';
import { readSetup, type Setup } from '../../codex/setup.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { Failure, FileProblem, unlessProblem } from '../../errors.ts';
import { mendCutInstructions } from '../../plan/doc-limit-repair.ts';
import { restoreGuardScript } from '../../plan/guard-upkeep.ts';
import { Consents, finishPlan, type Plan, type Planning, soFar, startPlanning } from '../../plan/plan.ts';
import { refreshRegions } from '../../plan/regions.ts';
import { planSkill } from '../../plan/skill.ts';
import { ownFileOf } from '../../roles/names.ts';
import { groupBy } from '../../text/group.ts';
import { showPath } from '../../text/paths.ts';
import { applyRules, scopeOfFile } from '../examine.ts';
import { type Finding, type Fixes, outrunsOurData, type RepairName } from '../finding.ts';
import { outermost } from '../respell.ts';
import { instructionPlaces } from '../role-intent.ts';
import { repairRoleFile } from './role-file.ts';
import { repairSyntax } from './syntax.ts';

/** One repair can bring the next fault to light, as when a config parses at last. */
const MOST_ROUNDS = 40;
/** Until a config can be read, nobody knows which roles it declares, or which limits it sets. */
const NEED_THE_CONFIG = ['role', 'generated', 'doc-limit'];

/** `planning.setup` is the set-up as it was, and `setup` as the repairs so far leave it. */
type Repair = (findings: Finding[], setup: Setup, planning: Planning) => Promise<void>;

/** A repair that works on the text of one file at a time. */
const rewriting =
  (mend: (text: string, file: string, findings: Finding[]) => string | undefined): Repair =>
  async (findings, _setup, { draft }) => {
    for (const [file, own] of groupBy(findings, (finding) => finding.file)) {
      const text = unlessProblem(() => draft.read(file)) ?? '';
      const mended = unlessProblem(() => mend(text, file, own)) ?? text;
      if (mended !== text) draft.write(file, mended);
    }
  };

const repairRoles: Repair = async (findings, setup, { draft, codex, notices }) => {
  const faulty = new Set(findings.map(({ file }) => file));
  const described = new Set(setup.roles.map(({ name }) => name));
  for (const layer of setup.layers) {
    const definitions = setup.definitions.filter((definition) => definition.layer === layer);
    const claimed = new Set(definitions.flatMap(({ name, faults }) => (faults.length === 0 ? [name] : [])));
    for (const definition of definitions) {
      const { file, text, declaredAs, description, settings } = definition;
      // A `config_file` can name any file, so outside Codex's folder only one that holds instructions is a role's.
      const isRole =
        ownFileOf(definition) !== undefined || (file !== layer.file && instructionPlaces(settings).length > 0);
      if (file === undefined || !isRole || !faulty.delete(file)) continue;
      const isDeclared = declaredAs !== undefined;
      const needsDescription = !(isDeclared && description) && !described.has(definition.name ?? '');
      const isCodexNewer = outrunsOurData(codex);
      const repaired = unlessProblem(() => repairRoleFile(text, { file, isDeclared, needsDescription, isCodexNewer }));
      if (repaired === undefined) continue;

      const name = parseRoleFile(repaired, isDeclared).name ?? declaredAs;
      if (claimed.has(name))
        notices.add(`${showPath(file)} is left as it is: mended, it would clash with the role ${name}.`);
      else draft.write(file, repaired);
      claimed.add(name);
    }
  }
};

/** In the order in which they are tried. Generated text comes late, since it names the roles that load. */
const REPAIRS: Record<RepairName | 'edit', Repair> = {
  syntax: rewriting((text) => repairSyntax(text)),
  edit: rewriting((text, file, findings) =>
    editToml(text, outermost(findings.map(({ repair }) => repair as TomlEdit)), file),
  ),
  role: repairRoles,
  // It writes only the files that are missing, and SKILL.md, which names the checks, is there.
  'skill-files': (_findings, _setup, planning) => planSkill(planning, undefined, ''),
  'guard-script': async (_findings, _setup, planning) => restoreGuardScript(planning),
  generated: async (_findings, _setup, planning) => refreshRegions(planning),
  'doc-limit': async (_findings, _setup, planning) => mendCutInstructions(planning),
};

const repairName = ({ repair }: Finding) => (typeof repair === 'object' ? 'edit' : repair);

/** Makes the first of the repairs called for that changes anything, and says whether one did. */
async function repairOnce(planning: Planning, findings: Finding[]): Promise<boolean> {
  const { draft, notices } = planning;
  const setup = soFar(planning);
  const isConfigUnreadable = setup.layers.some(({ scope, problem }) => scope === setup.place.scope && problem);
  const written = draft.touched.length;
  for (const [name, repair] of Object.entries(REPAIRS)) {
    const own = findings.filter((finding) => repairName(finding) === name);
    if (own.length === 0 || (isConfigUnreadable && NEED_THE_CONFIG.includes(name))) continue;
    try {
      await repair(own, setup, planning);
    } catch (error) {
      if (!(error instanceof FileProblem)) throw error;
      notices.add(error.message);
    }
    if (draft.touched.length > written) return true;
  }
  return false;
}

/** The findings in the files that this set-up's `--fix` may change. */
const findingsInScope = (setup: Setup, codex: Codex): Finding[] =>
  applyRules(setup, codex).filter(({ file }) => scopeOfFile(setup.place, file) === setup.place.scope);

/** `left` is what the repairs do not mend. */
export async function planRepairs(setup: Setup, codex: Codex, consents: Consents): Promise<Plan & { left: Finding[] }> {
  const planning = await startPlanning(setup, codex, consents);
  let left = findingsInScope(soFar(planning), codex);
  for (let round = 0; round < MOST_ROUNDS && (await repairOnce(planning, left)); round++)
    left = findingsInScope(soFar(planning), codex);
  const kept = new Set(soFar(planning).roles.map(({ name }) => name));
  const lost = setup.roles.find(({ name }) => !kept.has(name));
  if (lost) throw new Failure(`The repairs would lose the role ${lost.name}, so none was made. Mend each by hand.`);
  return { ...finishPlan(planning, []), left };
}

const identity = ({ rule, file, key, message, detail }: Finding) => JSON.stringify([rule, file, key, message, detail]);

/** Of these findings, those that a `--fix` of this set-up would clear. */
async function clearedByFix(setup: Setup, codex: Codex, findings: Finding[]): Promise<Finding[]> {
  const plan = await planRepairs(setup, codex, new Consents(false)).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
  });
  if (!plan || plan.changes.length === 0) return [];
  const left = new Set(plan.left.map(identity));
  return findings.filter((finding) => !left.has(identity(finding)));
}

/** Of the findings made in a project, those that a `--fix --global` would see too, and clear. */
function clearedByPersonalFix({ files, place }: Setup, codex: Codex, findings: Finding[]): Promise<Finding[]> {
  const personal = readSetup(files, findPlace(files, { cwd: place.here, global: true }));
  const seen = new Set(applyRules(personal, codex).map(identity));
  const shared = findings.filter((finding) => seen.has(identity(finding)));
  return clearedByFix(personal, codex, shared);
}

/** Runs `--fix` on a draft, to offer it for exactly the findings that it mends. */
export async function tryRepairs(setup: Setup, codex: Codex, findings: Finding[]): Promise<Fixes> {
  const { place } = setup;
  const fixes: Fixes = new Map();
  for (const scope of new Set([place.scope, 'personal'] as const)) {
    const own = findings.filter(({ repair, file }) => repair && scopeOfFile(place, file) === scope);
    if (own.length === 0) continue;
    const cleared = scope === place.scope ? clearedByFix : clearedByPersonalFix;
    for (const finding of await cleared(setup, codex, own)) fixes.set(finding, scope);
  }
  return fixes;
}
