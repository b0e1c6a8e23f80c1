import { posix, relative } from 'node:path';
import type { Place } from '../codex/place.ts';
import type { Files } from '../disk/files.ts';
import { isInside, withSlashes } from '../text/paths.ts';
import { type Area, findOtherAreas } from './areas.ts';
import { type Candidate, Candidates } from './checks/candidates.ts';
import { ciFiles } from './checks/ci.ts';
import { Follower } from './checks/follow.ts';
import { isGone } from './checks/gone.ts';
import { TASKFILES } from './checks/runners.ts';
import { Scopes } from './checks/scope.ts';
import { findCodeAreas } from './code-areas.ts';
import { type Formatting, findFormatting } from './formatter.ts';
import { IgnoreRules } from './ignored.ts';
import { isAside, Projects, walk } from './projects.ts';
import { isWithin, resolveIn, Tree } from './tree.ts';

export type { Area, AreaKind } from './areas.ts';

export interface Check {
  command: string;
  /** Where to run it, relative to the target; `.` for the target itself. */
  folder: string;
  /** Where it came from: `package.json`, `.github/workflows/ci.yml`, `Cargo convention`. */
  source: string;
}

export interface Survey extends Formatting {
  areas: Area[];
  /** The few that a role for the whole repo should name, in the order in which to run them. */
  checks: Check[];
  /** Manifests that could not be parsed, relative to the target. */
  unreadable: string[];
  /** What `checksFor` chooses from. */
  scopes?: Scopes;
  /** From the root of the repo, as `scopes` counts paths. */
  target?: string;
}

const EMPTY: Survey = {
  areas: [],
  checks: [],
  unreadable: [],
  formatter: undefined,
  indent: undefined,
  lineWidth: undefined,
};

function openTree(files: Files, place: Place): { tree: Tree; target: string } {
  const root = isInside(place.root, place.target) ? place.root : place.target;
  const rules = new IgnoreRules(files, place.gitRoot ?? root, place.home);
  // Someone who works in an ignored folder still wants it surveyed.
  const tree = new Tree(files, root, rules.excludes(place.target, 'folder') ? undefined : rules);
  return { tree, target: withSlashes(relative(root, place.target)) || '.' };
}

const fromTarget = (target: string, path: string): string =>
  target === '.' ? path : posix.relative(`/${target}`, `/${path}`) || '.';

const asChecks = (chosen: Candidate[], target: string): Check[] =>
  chosen.flatMap(({ commands, folder, source }) =>
    commands.map((command) => ({
      command,
      folder: fromTarget(target, folder),
      source: 'file' in source ? fromTarget(target, source.file) : `${source.convention} convention`,
    })),
  );

/** Reads the repo, and runs nothing of it. A personal role goes to every repo, so its survey is empty. */
export async function surveyRepo(files: Files, place: Place): Promise<Survey> {
  if (place.scope === 'personal') return EMPTY;
  const { tree, target } = openTree(files, place);
  const folders = walk(tree, target);
  const ci = ciFiles(tree);
  const inYaml = folders
    .filter((folder) => !isAside(fromTarget(target, folder)))
    .flatMap((folder) => [tree.find(folder, 'pnpm-workspace.yaml'), tree.find(folder, ...TASKFILES)]);
  await tree.readYaml([...ci, ...inYaml.filter((path) => path !== undefined)]);

  const projects = new Projects(tree, folders, target);
  const inTarget = folders.filter((folder) => isWithin(target, folder));
  const others = findOtherAreas(tree, inTarget, target);
  const areas = [...findCodeAreas(tree, projects, inTarget, target, others), ...others];
  const scopesOf = (top: string, all: Projects) => {
    const own = all.all.filter((project) => !project.isAside && isWithin(top, project.folder));
    return new Scopes(tree, top, own, areas, new Candidates(new Follower(tree, all), top, own, ci));
  };
  let scopes = scopesOf(target, projects);
  let chosen = scopes.forAll();
  // A plain folder is checked as a part of the project around it.
  const isPlain = !projects.all.some(({ folder, manifest }) => manifest && isWithin(target, folder));
  if (isPlain && target !== '.' && chosen.every(({ source }) => 'convention' in source)) {
    const outer = scopesOf('.', new Projects(tree, [...new Set([...walk(tree, '.'), ...folders])], '.'));
    const inherited = outer.forPaths([target]);
    if (inherited.length > 0) [scopes, chosen] = [outer, inherited];
  }
  const formatting = findFormatting(tree, target);
  const isManifest = (path: string) =>
    isWithin(target, path) && !ci.includes(path) && !isAside(fromTarget(target, path));
  const shown = (path: string) => fromTarget(target, path);
  return {
    areas: areas.map((area) => ({ ...area, folder: shown(area.folder), paths: area.paths.map(shown) })),
    checks: asChecks(chosen, target),
    unreadable: [...tree.unreadable].filter(isManifest).map(shown).sort(),
    ...formatting,
    scopes,
    target,
  };
}

const EVERYTHING = /^(\.\/?|(\.\/)?\*\*(\/\*)?)$/;

/** The checks that a role with these paths should name; with no paths, those of a role for the whole repo. */
export function checksFor({ checks, scopes, target = '.' }: Survey, paths: string[]): Check[] {
  if (!scopes || paths.length === 0 || paths.some((path) => EVERYTHING.test(path))) return checks;
  return asChecks(scopes.forPaths(paths.map((path) => resolveIn(target, path))), target);
}

/** Whether the checks of these paths include end-to-end tests. */
export function canRunEndToEnd({ scopes, target = '.' }: Survey, paths: string[]): boolean {
  const chosen = scopes?.forPaths(paths.map((path) => resolveIn(target, path))) ?? [];
  return chosen.some(({ covers }) => covers.some(({ purpose }) => purpose === 'e2e'));
}

/** True only where a stored check plainly no longer exists: its folder, script, target or manifest is gone. */
export function isCheckGone(files: Files, place: Place, check: Pick<Check, 'command' | 'folder'>): boolean {
  if (place.scope === 'personal') return false;
  const { tree, target } = openTree(files, place);
  return isGone(tree, check.command, resolveIn(target, check.folder));
}
