// Gathers every command that could be a check, with what it covers and how much its source is to be trusted.
import type { Project } from '../projects.ts';
import { pythonPrefix } from '../python.ts';
import type { Convention } from '../stacks.ts';
import { childOf, isWithin, type Tree } from '../tree.ts';
import { statementsInCi, statementsInSettings } from './ci.ts';
import type { Follower, Outcome, Run } from './follow.ts';
import { launchOf, PYTHON_ENVIRONMENT } from './launch.ts';
import { isSafeName, type Proposal, pathsAmong, proposalsIn } from './plain.ts';
import { packageManager, RUNNERS, scriptCommand } from './runners.ts';
import { MAY_CHECK, type Statement, statementsInDoc } from './statements.ts';
import { findTools, type Purpose } from './tools.ts';

/** Best first. What the repo says of itself beats what we would guess. */
export const TRUST = {
  agents: 0,
  contributing: 1,
  ci: 2,
  task: 3,
  script: 4,
  readme: 5,
  /** What the repo runs on only some of its code. A convention would widen it. */
  narrow: 6,
  convention: 7,
  /** A build, or a check of a special kind. */
  sideline: 8,
};

export interface Cover {
  project: Project;
  purpose: Purpose;
}

export interface Candidate {
  /** The check, after any steps that lead up to it. */
  commands: string[];
  folder: string;
  /** A file, or the name of a convention. */
  source: { file: string } | { convention: string };
  covers: Cover[];
  /** One of `TRUST`, and a fraction by which a plainer command beats another from the same source. */
  rank: number;
  /** It checks only this part of a project, such as `backend`. */
  part?: string;
  /** We know only its name, and that is no good reason to run it. */
  isLastResort?: boolean;
}

const DOCS: [number, RegExp][] = [
  [TRUST.agents, /^(agents|claude)\.md$/i],
  [TRUST.contributing, /^(contributing|development|developing|hacking|testing)\.md$/i],
  [TRUST.readme, /^readme\.md$/i],
];
const SCRIPT_FOLDERS = ['scripts', 'script', 'bin', 'test', 'tests'];
/** With more members than this, a workspace is checked with one command. */
const FEW_MEMBERS = 2;
const MAX_DOCUMENTED_FOLDERS = 24;
const MAX_LAST_RESORTS = 3;

const EVERY_MEMBER: Record<string, (script: string) => string> = {
  npm: (script) => `npm run ${script} --workspaces --if-present`,
  pnpm: (script) => `pnpm -r run ${script}`,
  yarn: (script) => `yarn workspaces foreach -A run ${script}`,
  bun: (script) => `bun run --workspaces --if-present ${script}`,
};

/** A tool that runs at the root of a workspace checks its members too. */
function coversOf(runs: Run[]): Cover[] {
  const purposes = new Map<Project, Set<Purpose>>();
  for (const { project, purpose } of runs) {
    for (const one of [project, ...project.members]) purposes.set(one, (purposes.get(one) ?? new Set()).add(purpose));
  }
  return [...purposes].flatMap(([project, set]) => [...set].map((purpose) => ({ project, purpose })));
}

const keyOf = ({ folder, command }: Proposal) => `${folder} ${command}`;

function rankOf({ name, isUnusual, narrowing }: Proposal, runs: Run[], trust: number): number {
  const purposes = new Set(runs.map(({ purpose }) => purpose));
  const isSideline =
    isUnusual ||
    (narrowing === 'deep' && trust !== TRUST.ci) ||
    name?.isSpecial ||
    name?.purpose === 'build' ||
    (purposes.has('e2e') && purposes.has('test')) ||
    runs.every(({ use, project }) => use && use.tool.stack !== project.stack.id);
  const level = isSideline ? TRUST.sideline + trust / 10 : narrowing ? TRUST.narrow + trust / 10 : trust;
  const extras = (name?.extras ?? 0) + (name?.purpose === 'any' ? 0.5 : 0);
  return level + Math.min(extras, 6) / 100;
}

interface Source {
  statements: Statement[];
  trust: number;
}

class Gatherer {
  readonly candidates: Candidate[] = [];
  private readonly tree: Tree;
  private readonly taken = new Set<string>();
  private readonly outcomes = new Map<string, Outcome>();
  /** There may be dozens of these, and they are followed only where a repo has nothing else. */
  private readonly specialScripts: { proposal: Proposal; file: string }[] = [];
  /** What the forbidden commands run, which no convention may bring back. */
  private readonly forbiddenRuns: Run[] = [];

  constructor(
    private readonly follower: Follower,
    private readonly folders: string[],
  ) {
    this.tree = follower.tree;
  }

  private outcomeOf(proposal: Proposal): Outcome {
    const outcome = this.outcomes.get(keyOf(proposal)) ?? this.follower.follow(proposal.command, proposal.folder);
    this.outcomes.set(keyOf(proposal), outcome);
    return outcome;
  }

  /** The script as it has to be called so that its tool does not watch, if there is such a way. */
  private withFlag({ command, folder }: Proposal, flag: string, runs: Run[]): string | undefined {
    const [, manager, script, args] = /^(npm|pnpm|yarn|bun) (?:run )?([^-\s]\S*)(?: -- | |$)(.*)/.exec(command) ?? [];
    const isScript = manager && script && this.follower.taskFiles.in(folder, 'package')?.tasks.has(script);
    // In a workspace, the flag would also reach tools that do not know it.
    const told = runs.some((run) => run.folder !== folder)
      ? `CI=true ${command}`
      : isScript && scriptCommand(manager, script, args ? [args, flag] : [flag]);
    return told && !this.follower.follow(told, folder).missingFlag ? told : undefined;
  }

  /** A build can do anything, such as migrate a database or write files that are committed. */
  private isPlainBuild(folder: string, { hasUnknown, runs }: Outcome): boolean {
    const output = this.tree.find(folder, 'dist');
    const isOfC = runs.every(({ project }) => project.stack.id === 'c');
    return (isOfC || !hasUnknown) && (output === undefined || this.tree.isIgnored(output, 'folder'));
  }

  /** A script called `check` or `ci` that we cannot read may only look for installed tools, or set the project up. */
  private isDoubtful({ command }: Proposal, runs: Run[], trust: number): boolean {
    const hasProjects = this.follower.projects.all.some(({ manifest, isAside }) => manifest && !isAside);
    const isFile = command.includes('/') && trust !== TRUST.agents;
    return hasProjects && runs.every(({ isVague, project }) => isVague && (isFile || !project.manifest));
  }

  private add(proposal: Proposal, source: Candidate['source'], trust: number, steps: string[] = []): void {
    const { folder, name } = proposal;
    if (this.taken.has(keyOf(proposal)) || (name && (!name.purpose || name.isOtherJob))) return;
    const outcome = this.outcomeOf(proposal);
    const { runs, isUnfit, missingFlag } = outcome;
    const command = missingFlag ? this.withFlag(proposal, missingFlag, runs) : proposal.command;
    if (isUnfit || runs.length === 0 || !command || (name?.purpose === 'build' && !this.isPlainBuild(folder, outcome)))
      return;
    const rank = rankOf(proposal, runs, trust) + (missingFlag ? 0.03 : 0);
    // A better source may still vouch for what the docs gave as an example.
    if (rank < TRUST.sideline || name) this.taken.add(keyOf(proposal));
    // `test:backend` in a package that holds both ends, as against one that goes to the back end's own project.
    const isPartOfOne = runs.every(({ project }) => project.folder === folder && project.stack.id === 'node');
    this.candidates.push({
      commands: [...steps, command],
      folder,
      source,
      covers: coversOf([...runs, ...steps.flatMap((step) => this.follower.follow(step, folder).runs)]),
      rank,
      part: isPartOfOne ? name?.part : undefined,
      isLastResort: runs.every(({ use }) => !use) && (name?.isSpecial || this.isDoubtful(proposal, runs, trust)),
    });
  }

  /** Docs often leave out the `cd`. Then the words around a command tell its folder, or else only one project has its tool. */
  private place({ line, folder, hint }: Statement, trust: number): Proposal[] {
    const { follower } = this;
    const ownIn = (place: string) =>
      proposalsIn(line, place, follower).filter((proposal) =>
        this.outcomeOf(proposal).runs.some(({ project }) => project.folder === place),
      );
    const hinted = hint && this.folders.includes(hint) ? ownIn(hint) : [];
    const written = hinted.length > 0 ? hinted : proposalsIn(line, folder, follower);
    const [use] = findTools(launchOf(line.split(' ')).words);
    if (!use) return written;
    const isOfStack = ({ stack }: Project) => stack.id === use.tool.stack;
    const homes = follower.projects.all.filter((one) => isOfStack(one) && !one.isAside && !one.workspace);
    const isLost = trust !== TRUST.ci && homes.length === 1 && !follower.projects.around(folder).some(isOfStack);
    const found = isLost && homes[0] && !line.includes(homes[0].folder) ? ownIn(homes[0].folder) : written;
    // What we cannot take still shows how the repo runs its tools.
    if (found.length === 0 && use.tool.purpose !== 'test') follower.follow(line, folder);
    return found;
  }

  fromStatements(sources: Source[]): void {
    const placed = sources.flatMap(({ statements, trust }) =>
      statements.flatMap((statement) =>
        this.place(statement, trust).map((proposal) => ({ ...statement, proposal, trust })),
      ),
    );
    // A command that CI also runs without a secret does not need one.
    const inCi = placed.filter(
      ({ trust, isForbidden, isNearSecret }) => trust === TRUST.ci && !isForbidden && !isNearSecret,
    );
    const needsNone = new Set(inCi.map(({ proposal }) => keyOf(proposal)));
    for (const { proposal, trust, isForbidden, isNearSecret } of placed) {
      if ((!isForbidden && !isNearSecret) || (trust === TRUST.ci && needsNone.has(keyOf(proposal)))) continue;
      const { runs } = this.outcomeOf(proposal);
      if (!isForbidden && runs.every(({ purpose }) => purpose !== 'e2e')) continue;
      this.taken.add(keyOf(proposal));
      this.forbiddenRuns.push(...runs);
    }
    for (const { proposal, trust, file, isNearSecret } of placed) {
      const isSpecialScript = proposal.name?.isSpecial && proposal.command.includes('/');
      if (isNearSecret) continue;
      if (!isSpecialScript) this.add(proposal, { file }, trust);
      else if (trust === TRUST.ci) this.specialScripts.push({ proposal, file });
    }
  }

  fromSpecialScripts(): void {
    for (const { proposal, file } of this.specialScripts.splice(0, 2 * MAX_LAST_RESORTS))
      this.add(proposal, { file }, TRUST.ci);
  }

  fromTasks(folder: string): void {
    for (const runner of RUNNERS) {
      const { file, tasks = [] } = this.follower.taskFiles.in(folder, runner.id) ?? {};
      for (const [task, { isHidden }] of tasks) {
        const isFile = runner.id === 'make' && /[./]/.test(task);
        if (!file || isHidden || isFile || !MAY_CHECK.test(task === 'all' ? 'build' : task) || !isSafeName(task))
          continue;
        const name = this.follower.readName(task);
        if (!name.purpose || name.isSpecial) continue;
        this.add({ command: runner.command(task, [], this.tree, folder), folder, name }, { file }, TRUST.task);
      }
    }
  }

  /** A C project's first target builds it, whatever that is called. */
  fromDefaultTarget(project: Project): void {
    const { folder, stack } = project;
    const { first = '', tasks, file } = (stack.id === 'c' && this.follower.taskFiles.in(folder, 'make')) || {};
    const compiles = tasks?.get(first)?.scripts.some((script) => / -o /.test(script));
    if (!file || !compiles || this.follower.follow('make', folder).isUnfit) return;
    const covers: Cover[] = [{ project, purpose: 'build' }];
    this.candidates.push({ commands: ['make'], folder, source: { file }, covers, rank: TRUST.sideline + 1 });
  }

  fromScripts(folder: string): void {
    const { tree, follower } = this;
    const places = SCRIPT_FOLDERS.filter((name) => tree.list(folder).folders.includes(name));
    for (const place of ['.', ...places]) {
      for (const file of tree.list(place === '.' ? folder : childOf(folder, place)).files) {
        const written = childOf(place, file);
        const path = childOf(folder, written);
        if (
          !/^[\w-]+(\.sh)?$/.test(file) ||
          !(place.startsWith('test') ? file.startsWith('run') : MAY_CHECK.test(file))
        )
          continue;
        const name = follower.readScriptName(path);
        if (!name.purpose || name.purpose === 'build' || name.isSpecial || !follower.isShellScript(path)) continue;
        const command = tree.isExecutable(path) ? `./${written}` : `bash ${written}`;
        const { runs } = follower.follow(command, folder);
        // What stands in `bin` may be the product itself.
        if (place === 'bin' && runs.every(({ use }) => !use)) continue;
        const needsEnvironment = runs.some((run) => !run.environment && run.use?.tool.stack === 'python');
        this.add(
          { command: (needsEnvironment ? pythonPrefix(tree, folder) : '') + command, folder, name },
          { file: path },
          TRUST.script,
        );
      }
    }
  }

  fromMembers({ folder, manifest, members, stack }: Project): void {
    if (stack.id !== 'node' || members.length <= FEW_MEMBERS) return;
    const manager = packageManager(this.tree, folder) ?? 'npm';
    // Yarn 1 has no way to pass over a member that lacks the script.
    if (manager === 'yarn' && !this.tree.find(folder, '.yarnrc.yml')) return;
    const counts = new Map<string, number>();
    for (const member of members) {
      for (const task of this.follower.taskFiles.in(member.folder, 'package')?.tasks.keys() ?? [])
        counts.set(task, (counts.get(task) ?? 0) + 1);
    }
    for (const [task, count] of counts) {
      if (this.taken.has(keyOf({ folder, command: scriptCommand(manager, task, []) }))) continue;
      const name = this.follower.readName(task);
      const command =
        count > FEW_MEMBERS &&
        isSafeName(task) &&
        !name.isSpecial &&
        name.purpose !== 'build' &&
        EVERY_MEMBER[manager]?.(task);
      if (command) this.add({ command, folder, name }, { file: manifest }, TRUST.convention);
    }
  }

  /** Where the repo gives a linter certain paths, so do we. Where we cannot read them, we name nothing. */
  private narrowed(command: string, project: Project, seen: Run[]): string | undefined {
    const tool = /\b(mypy|ruff check|flake8|(based)?pyright|ty check)\b/.exec(command);
    const earlier = tool && seen.find((run) => run.project === project && run.use?.tool.name === tool[0]);
    if (!tool || !earlier?.use) return command;
    const paths = pathsAmong(earlier.use.args, this.tree, earlier.folder);
    const prefix = project.folder === earlier.folder ? '' : `${project.folder}/`;
    if (!paths || paths.some((path) => !path.startsWith(prefix) && path !== project.folder)) return undefined;
    const inProject = paths.map((path) => path.slice(prefix.length) || '.');
    return [command.replace(/(?<=mypy) \w+$| \.$/, ''), ...inProject].join(' ');
  }

  fromConventions(project: Project, seen: Run[]): void {
    const { folder, stack, manifest } = project;
    const isRun = (tool: string) => seen.some(({ use }) => use?.tool.name === tool);
    const site = { tree: this.tree, folder, manifest, isMember: project.workspace !== undefined, isRun };
    // A repo may run uv and not commit its lock file.
    const environment = seen.find((run) => run.project === project && run.environment)?.environment;
    const conventions: Convention[] = stack.conventions?.(site) ?? [];
    for (const convention of conventions) {
      const steps = convention ? [convention].flat() : [];
      const last = steps.pop() ?? '';
      const command = this.narrowed(
        environment && !PYTHON_ENVIRONMENT.test(last) && last ? `${environment} ${last}` : last,
        project,
        seen,
      );
      if (!command || !/^[\w ./=:-]+$/.test(command)) continue;
      const isForbidden = this.outcomeOf({ command, folder }).runs.some(({ use }) =>
        this.forbiddenRuns.some((run) => run.project === project && run.use?.tool === use?.tool),
      );
      if (!isForbidden) this.add({ command, folder }, { convention: stack.tool }, TRUST.convention, steps);
    }
  }
}

function docsIn(tree: Tree, folder: string, isMember: boolean) {
  const places = folder === '.' ? ['.', ...['.claude', '.github', 'docs'].filter((name) => tree.has(name))] : [folder];
  return DOCS.flatMap(([trust, pattern]) =>
    places
      .filter((place) => trust !== TRUST.readme || (place === folder && !isMember))
      .flatMap((place) =>
        tree
          .list(place)
          .files.filter((name) => pattern.test(name))
          .map((name) => childOf(place, name)),
      )
      .map((file) => ({ trust, statements: statementsInDoc(tree, file, folder) })),
  );
}

/** The candidates of a repo. Those of each project are gathered when they are first asked for. */
export class Candidates {
  private readonly gatherer: Gatherer;
  private readonly gathered = new Set<string>();

  /** `projects` are those in the target, and `ci` the files of CI, which the tree has read. */
  constructor(
    private readonly follower: Follower,
    private readonly target: string,
    projects: Project[],
    ci: string[],
  ) {
    const { tree } = follower;
    const folders = [...new Set(projects.map(({ folder }) => folder))];
    this.gatherer = new Gatherer(follower, folders);
    const isMember = (folder: string) => follower.projects.in(folder).every(({ workspace }) => workspace);
    const documented = new Set(['.', ...folders.slice(0, MAX_DOCUMENTED_FOLDERS)]);
    const docs = [...documented].flatMap((folder) => docsIn(tree, folder, isMember(folder)));
    const inCi = { trust: TRUST.ci, statements: ci.flatMap((file) => statementsInCi(tree, file)) };
    this.gatherer.fromStatements([...docs, inCi].sort((a, b) => a.trust - b.trust));
  }

  /** Best first. They include those of the projects that were asked for before. */
  of(projects: Project[]): Candidate[] {
    const { follower, gatherer } = this;
    const folders = [...new Set(projects.map(({ folder }) => folder))].filter((folder) => !this.gathered.has(folder));
    for (const folder of folders) {
      this.gathered.add(folder);
      gatherer.fromTasks(folder);
      gatherer.fromScripts(folder);
      for (const { line } of statementsInSettings(follower.tree, folder)) follower.follow(line, folder);
    }
    const seen = [...follower.seen];
    for (const project of folders.flatMap((folder) => follower.projects.in(folder))) {
      gatherer.fromMembers(project);
      gatherer.fromDefaultTarget(project);
      gatherer.fromConventions(project, seen);
    }
    return this.sorted();
  }

  /** The scripts of CI that each check one special thing. */
  lastResorts(): Candidate[] {
    this.gatherer.fromSpecialScripts();
    return this.sorted()
      .filter(({ isLastResort }) => isLastResort)
      .slice(0, MAX_LAST_RESORTS);
  }

  private sorted(): Candidate[] {
    return this.gatherer.candidates
      .filter(({ folder }) => isWithin(this.target, folder))
      .sort((a, b) => a.rank - b.rank);
  }
}
