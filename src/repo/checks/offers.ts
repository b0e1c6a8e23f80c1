// The commands that a project's tasks, scripts and stack offer as checks. None of them has been judged yet.
import { packageManager } from '../node.ts';
import type { Project } from '../projects.ts';
import { pythonPrefix } from '../python.ts';
import { childOf, isWithin, type Tree } from '../tree.ts';
import { isAutomated } from './ci.ts';
import { MAY_CHECK } from './docs.ts';
import type { Follower, Run } from './follow.ts';
import { launchOf, PYTHON_ENVIRONMENT } from './launch.ts';
import { isSafeName, type Proposal, pathsAmong } from './plain.ts';
import { RUNNERS, scriptCommand } from './runners.ts';
import { findTools } from './tools.ts';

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

export interface Offer extends Proposal {
  source: { file: string } | { convention: string };
  trust: number;
  /** The commands that lead up to it. */
  steps?: string[];
}

const SCRIPT_FOLDERS = ['scripts', 'script', 'bin', 'test', 'tests'];
/** With more members than this, a workspace is checked with one command. */
const FEW_MEMBERS = 2;

const EVERY_MEMBER: Record<string, (script: string) => string> = {
  npm: (script) => `npm run ${script} --workspaces --if-present`,
  pnpm: (script) => `pnpm -r run ${script}`,
  yarn: (script) => `yarn workspaces foreach -A run ${script}`,
  bun: (script) => `bun run --workspaces --if-present ${script}`,
};

/** The name of a task, if it is that of a check of the whole or of one part. */
function checkName(follower: Follower, task: string) {
  const name = (task === 'all' || MAY_CHECK.test(task)) && isSafeName(task) ? follower.readName(task) : undefined;
  return name?.purpose && !name.isSpecial ? name : undefined;
}

export function taskOffers(follower: Follower, folder: string): Offer[] {
  return RUNNERS.flatMap((runner) => {
    const { file = '', tasks = [] } = follower.taskFiles.in(folder, runner.id) ?? {};
    return [...tasks].flatMap(([task, { isHidden }]) => {
      const isFile = runner.id === 'make' && /[./]/.test(task);
      const name = !isHidden && !isFile && checkName(follower, task);
      if (!name) return [];
      return {
        command: runner.command(task, [], follower.tree, folder),
        folder,
        name,
        source: { file },
        trust: TRUST.task,
      };
    });
  });
}

/** A C project's first target builds it, whatever that is called. */
export function defaultTargetOffers(follower: Follower, { folder, stack }: Project): Offer[] {
  const makefile = stack.id === 'c' ? follower.taskFiles.in(folder, 'make') : undefined;
  const compiles = makefile?.tasks.get(makefile.first ?? '')?.scripts.some((script) => script.includes(' -o '));
  if (!makefile || !compiles) return [];
  return [
    { command: 'make', folder, name: follower.readName('build'), source: { file: makefile.file }, trust: TRUST.script },
  ];
}

function scriptOffer(follower: Follower, folder: string, written: string): Offer | [] {
  const { tree } = follower;
  const file = childOf(folder, written);
  const name = follower.readScriptName(file);
  if (!name.purpose || name.purpose === 'build' || name.isSpecial || !follower.isShellScript(file)) return [];
  const command = tree.isExecutable(file) ? `./${written}` : `bash ${written}`;
  const { runs } = follower.follow(command, folder);
  // What stands in `bin` may be the product itself.
  if (written.startsWith('bin/') && runs.every(({ use }) => !use)) return [];
  const needsEnvironment = runs.some(({ environment, use }) => !environment && use?.tool.stack === 'python');
  const prefix = needsEnvironment ? pythonPrefix(tree, folder) : '';
  return { command: prefix + command, folder, name, source: { file }, trust: TRUST.script };
}

export function scriptOffers(follower: Follower, folder: string): Offer[] {
  const { files, folders } = follower.tree.list(folder);
  const inFolders = SCRIPT_FOLDERS.filter((place) => folders.includes(place)).flatMap((place) =>
    follower.tree
      .list(childOf(folder, place))
      .files.filter((name) => !place.startsWith('test') || name.startsWith('run'))
      .map((name) => childOf(place, name)),
  );
  return [...files, ...inFolders]
    .filter((path) => /^[\w/-]+(\.sh)?$/.test(path) && MAY_CHECK.test(path))
    .flatMap((path) => scriptOffer(follower, folder, path));
}

/** One command for a script that many members of a workspace have, unless the root `has` its own. */
export function memberOffers(follower: Follower, project: Project, has: (command: string) => boolean): Offer[] {
  const { folder, manifest, members, stack } = project;
  if (stack.id !== 'node' || members.length <= FEW_MEMBERS) return [];
  const manager = packageManager(follower.tree, folder);
  // Yarn 1 has no way to pass over a member that lacks the script.
  if (manager === 'yarn' && !follower.tree.find(folder, '.yarnrc.yml')) return [];
  const counts = new Map<string, number>();
  for (const member of members) {
    const tasks = follower.taskFiles.in(member.folder, 'package')?.tasks.keys() ?? [];
    for (const task of tasks) counts.set(task, (counts.get(task) ?? 0) + 1);
  }
  return [...counts].flatMap(([task, count]) => {
    const name = count > FEW_MEMBERS && checkName(follower, task);
    const command = EVERY_MEMBER[manager]?.(task);
    if (!name || !command || name.purpose === 'build' || has(scriptCommand(manager, task, []))) return [];
    return { command, folder, name, source: { file: manifest }, trust: TRUST.convention };
  });
}

/** Where the repo gives a linter certain paths, so do we. Where we cannot read them, we name nothing. */
function narrowed(command: string, { folder }: Project, runs: Run[], tree: Tree): string | undefined {
  const tool = /\b(mypy|ruff check|flake8|(based)?pyright|ty check)\b/.exec(command)?.[0];
  const uses = runs.filter(({ use }) => tool && use?.tool.name === tool);
  const earlier = uses.find(({ project }) => project.folder === folder) ?? uses[0];
  if (!earlier?.use) return command;
  if (earlier.project.folder !== folder) return undefined;
  const paths = pathsAmong(earlier.use.args, tree, earlier.folder);
  const prefix = folder === earlier.folder ? '' : `${folder}/`;
  if (!paths || paths.some((path) => !path.startsWith(prefix) && path !== folder)) return undefined;
  const withoutOurs = command.replace(/(?<=mypy) \w+$| \.$/, '');
  return [withoutOurs, ...paths.map((path) => path.slice(prefix.length) || '.')].join(' ');
}

/** A linter that the repo lets fail, or runs only on new lines, would fail on code that nobody touched. */
function isOnlyAdvice(command: string, runs: Run[]): boolean {
  const uses = runs.filter(({ use, purpose }) => use && purpose !== 'test' && command.includes(use.tool.name));
  const isAdvice = ({ isExcused, use }: Run) => isExcused || use?.args.some((word) => word.startsWith('--new'));
  return uses.length > 0 && uses.every(isAdvice);
}

/** These come with the language, and need no set-up. */
const BUILT_IN = /^(go vet|(dart|flutter) analyze|mix format)$/;

/** A linter that is installed or configured may be left over. The repo shows that by using another, or by a CI without it. */
function isLeftOver(command: string, runs: Run[], hasCi: boolean, tree: Tree): boolean {
  const tool = findTools(launchOf(command.split(' ')).words)[0]?.tool;
  if (!tool || !/^(lint|types|format)$/.test(tool.purpose) || BUILT_IN.test(tool.name)) return false;
  const program = tool.name.replace(/^(cargo|mix) | .*/g, '');
  if (runs.some(({ use }) => use?.tool.name.split(' ').includes(program)) || isAutomated(tree, program)) return false;
  return hasCi || runs.some(({ purpose }) => purpose === tool.purpose);
}

/** `seen` is all that the repo itself runs, and `inCi` what its CI does. */
export function conventionOffers(tree: Tree, project: Project, seen: Run[], inCi: Run[]): Offer[] {
  const { folder, stack, manifest, workspace } = project;
  const isRun = (tool: string) => seen.some(({ use }) => use?.tool.name === tool);
  const conventions = stack.conventions?.({ tree, folder, manifest, isMember: workspace !== undefined, isRun }) ?? [];
  // A tool goes down into the folders of inner projects too.
  const isOwn = (run: Run) => run.project.stack === stack && isWithin(folder, run.project.folder);
  const own = conventions.length > 0 ? seen.filter(isOwn) : [];
  // A repo may run uv and not commit its lock file.
  const environment = own.find((run) => run.project === project && run.environment)?.environment;
  return conventions.flatMap((convention) => {
    const steps = convention ? [convention].flat() : [];
    const last = steps.pop();
    const prefix = environment && last && !PYTHON_ENVIRONMENT.test(last) ? `${environment} ` : '';
    const command = last && narrowed(prefix + last, project, own, tree);
    // It may hold the name of one of the repo's files.
    if (!command || !/^[\w ./=:-]+$/.test(command) || isOnlyAdvice(command, own)) return [];
    if (isLeftOver(command, own, inCi.some(isOwn), tree)) return [];
    return { command, folder, steps, source: { convention: stack.tool }, trust: TRUST.convention };
  });
}
