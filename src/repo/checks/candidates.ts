// Gathers every command that could be a check, with what it covers and how much its source is to be trusted.
import type { Project } from '../projects.ts';
import { pythonPrefix } from '../python.ts';
import type { Convention } from '../stacks.ts';
import { childOf, isWithin, nameOf, type Tree } from '../tree.ts';
import type { Follower, Outcome, Run } from './follow.ts';
import { isSafeName, type Proposal, pathsAmong, proposalsIn } from './plain.ts';
import { packageManager, RUNNERS } from './runners.ts';
import { type Statement, statementsInCi, statementsInDoc, statementsInSettings } from './statements.ts';
import type { Purpose } from './tools.ts';

/** Best first. What the repo says of itself beats what we would guess. */
export const TRUST = { agents: 0, contributing: 1, ci: 2, task: 3, script: 4, readme: 5, convention: 6, sideline: 7 };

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
  /** We know only its name, and that says that it checks one special thing. */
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

class Gatherer {
  readonly candidates: Candidate[] = [];
  private readonly tree: Tree;
  private readonly taken = new Set<string>();
  private readonly forbidden = new Set<string>();

  constructor(private readonly follower: Follower) {
    this.tree = follower.tree;
  }

  /** The command as it is fit to be a check, if need be with the flag that keeps its tool from watching. */
  private fitted({ command, folder }: Proposal): (Outcome & { command: string }) | undefined {
    const outcome = this.follower.follow(command, folder);
    if (outcome.isUnfit || outcome.runs.length === 0) return undefined;
    if (!outcome.missingFlag) return { ...outcome, command };
    // A flag that we add reaches one script's last command, and would break any other tool.
    if (
      !/^(npm|pnpm|yarn|bun|npx) /.test(command) ||
      outcome.runs.some((run) => run.folder !== folder) ||
      /-r |workspaces|--filter/.test(command)
    )
      return undefined;
    const script = command.replace(/^(npm|pnpm|yarn) test/, '$1 run test');
    const told = `${script}${script.startsWith('npm run') && !script.includes(' -- ') ? ' --' : ''} ${outcome.missingFlag}`;
    const second = this.follower.follow(told, folder);
    return second.missingFlag ? undefined : { ...second, command: told };
  }

  private add(proposal: Proposal, source: Candidate['source'], trust: number, steps: string[] = []): void {
    const { folder, name, isUnusual } = proposal;
    const key = `${folder} ${proposal.command}`;
    if (this.taken.has(key) || this.forbidden.has(key) || (name && (!name.purpose || name.isOtherJob))) return;
    this.taken.add(key);
    const outcome = this.fitted(proposal);
    if (!outcome || (name?.purpose === 'build' && this.commitsBuild(folder))) return;
    const { runs } = outcome;
    const purposes = new Set(runs.map(({ purpose }) => purpose));
    const isSideline =
      isUnusual ||
      name?.isSpecial ||
      name?.purpose === 'build' ||
      (purposes.has('e2e') && purposes.has('test')) ||
      runs.every(({ use, project }) => use && use.tool.stack !== project.stack.id);
    const extras =
      (name?.extras ?? 0) + (name?.purpose === 'any' ? 0.5 : 0) + (outcome.command === proposal.command ? 0 : 2);
    const isWhole = runs.some(
      (run) => run.project.folder !== folder || (run.use && nameOf(run.use.tool.stack) !== 'node'),
    );
    this.candidates.push({
      commands: [...steps, outcome.command],
      folder,
      source,
      covers: coversOf([...runs, ...steps.flatMap((step) => this.follower.follow(step, folder).runs)]),
      rank: (isSideline ? TRUST.sideline + trust / 10 : trust) + Math.min(extras, 9) / 100,
      part: isWhole ? undefined : name?.part,
      isLastResort: name?.isSpecial && runs.every(({ use }) => !use),
    });
  }

  private commitsBuild(folder: string): boolean {
    const output = this.tree.find(folder, 'dist');
    return output !== undefined && !this.tree.isIgnored(output, 'folder');
  }

  fromStatements(groups: { statements: Statement[]; trust: number }[]): void {
    const known = new Map<string, Proposal[]>();
    const proposalsOf = ({ line, folder }: Statement) => {
      const key = `${folder} ${line}`;
      const proposals = known.get(key) ?? proposalsIn(line, folder, this.follower);
      // What we cannot take still shows how the repo runs its tools.
      if (!known.has(key) && proposals.length === 0 && /mypy|ruff|flake8|pyright|clippy|cabal|tofu/.test(line))
        this.follower.follow(line, folder);
      known.set(key, proposals);
      return proposals;
    };
    const keysOf = (statement: Statement) =>
      proposalsOf(statement).map(({ folder, command }) => `${folder} ${command}`);
    for (const { statements, trust } of groups) {
      // A command that CI also runs without a secret does not need one.
      const allowed = new Set(statements.filter((one) => !one.isForbidden && trust === TRUST.ci).flatMap(keysOf));
      for (const key of statements.filter((one) => one.isForbidden).flatMap(keysOf)) {
        if (!allowed.has(key)) this.forbidden.add(key);
      }
    }
    for (const { statements, trust } of groups) {
      for (const statement of statements) {
        for (const proposal of proposalsOf(statement)) {
          // Only CI vouches for a script that checks one special thing.
          const isMention = proposal.name?.isSpecial && trust !== TRUST.ci && /\//.test(proposal.command);
          if (!isMention) this.add(proposal, { file: statement.file }, trust);
        }
      }
    }
  }

  fromTasks(folder: string): void {
    for (const runner of RUNNERS) {
      const file = this.follower.taskFiles.in(folder, runner.id);
      if (!file) continue;
      for (const [task, { isHidden }] of file.tasks) {
        const name =
          isHidden || !isSafeName(task) || /[./]\w*$/.test(runner.id === 'make' ? task : '')
            ? undefined
            : this.follower.nameOf(task);
        if (!name?.purpose || name.isSpecial) continue;
        this.add(
          { command: runner.command(task, [], this.tree, folder), folder, name },
          { file: file.file },
          TRUST.task,
        );
      }
      if (runner.id === 'make' && this.follower.projects.in(folder).some(({ stack }) => stack.id === 'c')) {
        this.candidates.push(...this.defaultBuild(file.file, folder));
      }
    }
  }

  /** A C project's first target builds it, whatever that is called. */
  private defaultBuild(file: string, folder: string): Candidate[] {
    const { first = '', tasks } = this.follower.taskFiles.in(folder, 'make') ?? {};
    const compiles = tasks?.get(first)?.scripts.some((script) => / -o /.test(script));
    if (!compiles || this.follower.follow('make', folder).isUnfit) return [];
    const covers = this.follower.projects.in(folder).map((project): Cover => ({ project, purpose: 'build' }));
    return [{ commands: ['make'], folder, source: { file }, covers, rank: TRUST.sideline + 0.9 }];
  }

  fromScripts(folder: string): void {
    const { tree, follower } = this;
    const places = SCRIPT_FOLDERS.filter((name) => tree.list(folder).folders.includes(name));
    for (const place of ['.', ...places]) {
      for (const file of tree.list(place === '.' ? folder : childOf(folder, place)).files) {
        const written = childOf(place, file);
        const path = childOf(folder, written);
        if (!/^[\w-]+(\.sh)?$/.test(file) || (place.startsWith('test') && !file.startsWith('run'))) continue;
        const name = follower.nameOfScript(path);
        if (!name.purpose || name.purpose === 'build' || name.isSpecial || !follower.isShellScript(path)) continue;
        const command = tree.isExecutable(path) ? `./${written}` : `bash ${written}`;
        const { runs } = follower.follow(command, folder);
        // What stands in `bin` may be the product itself.
        if (place === 'bin' && runs.every(({ use }) => !use)) continue;
        const needsEnvironment = runs.some((run) => run.isBare && run.use?.tool.stack === 'python');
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
      const name = this.follower.nameOf(task);
      const command = count > FEW_MEMBERS && isSafeName(task) && !name.isSpecial && EVERY_MEMBER[manager]?.(task);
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
    return [command.replace(/ (\.|src)$/, ''), ...inProject].join(' ');
  }

  fromConventions(project: Project, seen: Run[]): void {
    const { folder, stack, manifest } = project;
    const isRun = (tool: string) => seen.some(({ use }) => use?.tool.name === tool);
    const site = { tree: this.tree, folder, manifest, isMember: project.workspace !== undefined, isRun };
    const conventions: Convention[] = stack.conventions?.(site) ?? [];
    for (const convention of conventions) {
      const steps = convention ? [convention].flat() : [];
      const command = this.narrowed(steps.pop() ?? '', project, seen);
      const tool =
        stack.id === 'jvm' ? (/gradle/.test(manifest) ? 'Gradle' : /pom/.test(manifest) ? 'Maven' : 'sbt') : stack.tool;
      if (command && /^[\w ./=:-]+$/.test(command))
        this.add({ command, folder }, { convention: tool }, TRUST.convention, steps);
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

/** Best first. `ci` are the files of CI, which the tree has read. */
export function gatherCandidates(follower: Follower, target: string, ci: string[]): Candidate[] {
  const { tree, projects } = follower;
  const gatherer = new Gatherer(follower);
  const wanted = projects.all.filter(({ folder, isAside }) => !isAside && isWithin(target, folder));
  const folders = [...new Set(wanted.map(({ folder }) => folder))];
  const isMember = (folder: string) => projects.in(folder).every(({ workspace }) => workspace);

  const docs = [...new Set(['.', ...folders])].flatMap((folder) => docsIn(tree, folder, isMember(folder)));
  const inCi = { trust: TRUST.ci, statements: ci.flatMap((file) => statementsInCi(tree, file)) };
  gatherer.fromStatements([...docs, inCi].sort((a, b) => a.trust - b.trust));
  for (const project of wanted) gatherer.fromMembers(project);
  for (const folder of folders) {
    gatherer.fromTasks(folder);
    gatherer.fromScripts(folder);
    for (const { line } of statementsInSettings(tree, folder)) follower.follow(line, folder);
  }
  const seen = [...follower.seen];
  for (const project of wanted) gatherer.fromConventions(project, seen);
  return gatherer.candidates.filter(({ folder }) => isWithin(target, folder)).sort((a, b) => a.rank - b.rank);
}
