// Which checks go with which paths.
import type { Area } from '../areas.ts';
import { HELPERS, type Project, withoutBraces } from '../projects.ts';
import { childOf, depthOf, isWithin, resolveIn, type Tree, upFrom, wildcard } from '../tree.ts';
import type { Candidate, Candidates, Cover } from './candidates.ts';
import { choose } from './choose.ts';
import { TRUST } from './offers.ts';

/** With more of its members than this, a role is better served by the workspace's commands. */
const MANY_MEMBERS = 3;
const LARGE_WORKSPACE = 12;
/** Far more than eight commands could cover one by one. */
const MAX_PROJECTS = 40;
const PROSE = /\.(mdx?|rst)$|(^|\/)mkdocs\.ya?ml$/;

const extensionOf = (name: string) => name.slice(name.lastIndexOf('.') + 1);
const checksAny = ({ covers }: Candidate, projects: Project[]) =>
  covers.some(({ project }) => projects.includes(project));

/** A package deep in a repo that says how it is checked, with no tests and no word of its own, is no part of that. */
function withoutStrayGuesses(candidates: Candidate[], target: string): Candidate[] {
  if (!candidates.some(({ rank }) => rank < TRUST.readme)) return candidates;
  const isVouched = (one: Candidate) => 'file' in one.source || one.covers.some(({ purpose }) => purpose === 'test');
  const vouched = new Set(
    candidates.filter(isVouched).flatMap(({ covers }) => covers.map(({ project }) => project.folder)),
  );
  return candidates.filter(
    (one) => isVouched(one) || vouched.has(one.folder) || depthOf(one.folder) - depthOf(target) < 2,
  );
}

/** All paths count from the tree's root. */
export class Scopes {
  private readonly otherAreas: Area[];

  constructor(
    private readonly tree: Tree,
    private readonly target: string,
    private readonly projects: Project[],
    private readonly areas: Area[],
    private readonly candidates: Candidates,
  ) {
    this.otherAreas = areas.filter(({ kind }) => kind !== 'code');
  }

  private areaAround(path: string, ...kinds: Area['kind'][]): Area | undefined {
    return this.otherAreas.find(
      ({ folder, kind }) => kinds.includes(kind) && folder !== this.target && isWithin(folder, path),
    );
  }

  /** Those in the nearest folder that has any. The code's checks say nothing of its docs or its infrastructure. */
  private projectsAround(path: string): Project[] {
    const top = this.areaAround(path, 'docs', 'infrastructure')?.folder ?? this.target;
    const around = this.projects.filter(({ folder }) => isWithin(folder, path) && isWithin(top, folder));
    return around.filter(({ folder }) => folder === around.at(-1)?.folder);
  }

  private extensionsAt(path: string): string[] {
    if (!this.tree.isFolder(path)) return /\.\{?([\w,]+)\}?$/.exec(path)?.[1]?.split(',') ?? [];
    const { files, folders } = this.tree.list(path);
    return [...files, ...folders.slice(0, 8).flatMap((name) => this.tree.list(childOf(path, name)).files)].map(
      extensionOf,
    );
  }

  /** The projects that a file, folder or glob takes in, or else the nearest that hold it. */
  private projectsAt(path: string): Project[] {
    const fixed = resolveIn('.', path.replace(/(^|\/)[^/]*[*?{].*/, ''));
    const base = resolveIn('.', path.replace(/(^|\/)\*\*(\/\*[^/]*)?$/, ''));
    const tests = withoutBraces(base).map((pattern) => wildcard(pattern.replaceAll('?', '*')));
    const isGlobOfFiles = /\*[^/]*\.[^/]+$/.test(path) && !path.includes('**');
    const inside = this.projects.filter(
      ({ folder }) => !isGlobOfFiles && upFrom(folder).some((one) => tests.some((test) => test(one))),
    );
    const isInE2e = (one: string) => this.areaAround(one, 'e2e') !== undefined;
    const taken = inside.filter(({ folder }) => isInE2e(fixed) || !isInE2e(folder));
    if (taken.some(({ folder }) => folder === path)) return taken;
    // Where stacks share a folder, the files tell which is meant.
    const extensions = this.extensionsAt(path);
    const fitting = (projects: Project[]) =>
      projects.filter(({ stack }) => stack.extensions.some((one) => extensions.includes(one)));
    const around = this.projectsAround(fixed);
    if (taken.length === 0) return fitting(around).length > 0 ? fitting(around) : around;
    if (!this.tree.isFolder(path)) return fitting(taken).length > 0 ? fitting(taken) : taken;
    // Beside the projects in it, a folder may hold code of the project around it.
    return [...fitting(around).filter((outer) => taken.every(({ stack }) => stack !== outer.stack)), ...taken];
  }

  /** Those that check nothing but these projects, or that one of them offers itself. */
  private ownTo(projects: Project[]): Candidate[] {
    const own = new Set(projects.flatMap((project) => [project, ...project.members]).map(({ folder }) => folder));
    const folders = new Set(projects.map(({ folder }) => folder).filter((folder) => folder !== this.target));
    return this.candidates
      .of(projects)
      .filter(
        ({ covers, folder }) =>
          folders.has(folder) || covers.every(({ project }) => project.isAside || own.has(project.folder)),
      );
  }

  /** Whether a tool at the root of a workspace takes in a member that has no checks of its own. */
  private isCheckedBy(workspace: Project, member: string): boolean {
    const isTested = ({ project, purpose }: Cover) => project.folder === member && purpose !== 'format';
    return this.candidates.of([workspace]).some(({ covers }) => covers.some(isTested));
  }

  forAll(): Candidate[] {
    // The site of the docs, the infrastructure and the repo's own tools have checks that are no part of a change to the code.
    const isTool = ({ folder, workspace }: Project) =>
      !workspace && HELPERS.test(folder.slice(this.target === '.' ? 0 : this.target.length));
    const everyday = this.projects.filter(
      (project) => !this.areaAround(project.folder, 'docs', 'e2e', 'infrastructure') && !isTool(project),
    );
    // The members of a large workspace are checked by its commands, if it has any.
    const outer = everyday.filter(
      ({ workspace }) => !workspace || workspace.members.length <= LARGE_WORKSPACE || !everyday.includes(workspace),
    );
    for (const [asked, scope] of [
      [outer, everyday],
      [everyday, everyday],
      [this.projects, this.projects],
    ] as const) {
      const candidates = this.candidates.of(asked.slice(0, MAX_PROJECTS));
      const chosen = choose(withoutStrayGuesses(candidates, this.target), scope);
      if (chosen.length > 0) return chosen;
    }
    return this.candidates.lastResorts();
  }

  private isOfSqlMigrations(path: string): boolean {
    return this.areaAround(path, 'migrations') !== undefined && this.extensionsAt(path).includes('sql');
  }

  /** No linter of the code reads SQL, and the tests of a page or a mobile app meet no database. */
  private testsServer({ covers }: Candidate): boolean {
    const isClient = ({ folder }: Project) =>
      this.areas.some((area) => area.folder === folder && (area.side === 'frontend' || area.side === 'mobile'));
    return covers.some(({ project, purpose }) => purpose === 'test' && !isClient(project));
  }

  forPaths(paths: string[]): Candidate[] {
    // A README beside the docs, or migrations beside a package, do not make the role one for the project around them.
    const code = paths.filter((path) => !PROSE.test(path));
    const main = code.filter((path) => !this.areaAround(path, 'migrations'));
    const named = [...new Set((main.length > 0 ? main : code).flatMap((path) => this.projectsAt(path)))];
    const own = this.ownTo(named);
    const checked = new Set(own.flatMap(({ covers }) => covers.map(({ project }) => project.folder)));
    const hosts = named.flatMap(({ folder, workspace, stack }) => {
      const isOneOfMany = workspace && named.filter((other) => other.workspace === workspace).length > MANY_MEMBERS;
      if (checked.has(folder) && !isOneOfMany) return [];
      if (workspace) return isOneOfMany || checked.size === 0 || this.isCheckedBy(workspace, folder) ? workspace : [];
      if (this.areaAround(folder, 'docs', 'infrastructure')) return [];
      return this.projectsAround(resolveIn(folder, '..')).filter((host) => host.stack === stack || !host.manifest);
    });
    const scope = [...new Set([...named, ...hosts])];
    const isE2e = (path: string) =>
      this.areas.some(({ kind, paths }) => kind === 'e2e' && paths.some((one) => isWithin(one, path)));
    const chosen = choose(this.ownTo(scope), scope, paths.every(isE2e));
    if (paths.every((path) => this.isOfSqlMigrations(path))) return chosen.filter((one) => this.testsServer(one));
    return chosen.length > 0
      ? chosen
      : choose(
          this.candidates.of(scope).filter((candidate) => checksAny(candidate, scope)),
          scope,
        );
  }
}
