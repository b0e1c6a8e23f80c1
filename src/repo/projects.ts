import { NO_STACK, STACKS, type Stack, type StackId } from './stacks.ts';
import { childOf, depthOf, isWithin, nameOf, parentOf, resolveIn, type Tree, upFrom, wildcard } from './tree.ts';

/** One stack in one folder. */
export interface Project {
  folder: string;
  stack: Stack;
  manifest: string;
  workspace: Project | undefined;
  members: Project[];
  /** An example, a fixture or the like: a workspace's command may reach it, but nobody works in it. */
  isAside: boolean;
}

const MAX_FOLDERS = 700;
const MAX_DEPTH = 3;
/** Below that depth, only the ways to migrations and nested apps are followed. */
const LEADS_ON =
  /^(main|resources|db|database|data|persistence|priv|repo|prisma|alembic|versions|changelog|migrat\w+|e2e|src-tauri)$/i;
const MAX_LED_DEPTH = 7;

const NOT_OURS =
  /^(\.|(node_modules|bower_components|vendor(ed)?|third[-_]?party|3rdparty|extern(al)?|submodules?|deps|_deps|Pods|site-packages|venv|env|__pycache__|target|dist|_?build|out|obj|coverage|tmp|temp)$)/i;
/** Such a name could not stand in a role's instructions or in a path rule. */
const ODD_NAME = /[^ -~\u00a1-\u2000\u2070-\uffff]|[`$"'\\*?{}<>|;&]|^-|.{61}/;
/** These hold content, however deep they go. */
const CONTENT =
  /^(assets|public|static|images?|img|icons|fonts|locales?|i18n|translations|components|styles|logs?|__snapshots__)$/i;
const ASIDE =
  /(^|\/)_*(examples?|samples?|demos?|fixtures?|test[-_]?data|templates?|spikes|experiments?|playgrounds?|sandbox|bench(es|marks?)?|fuzz|archived?|deprecated|old|contrib|evals?|skills|([\w-]+[-_])?tests?|specs?|testing)_*(\/|$)/i;
export const E2E_FOLDER = /^(e2e([-_]?tests?)?|(tests?|[a-z]+)[-_]e2e|end-to-end|cypress|playwright)$/i;
/** Flutter and React Native generate these, and build them themselves. */
const PLATFORM_SHELL = /^(android|ios|macos|linux|windows)(\/|$)/;

export const isAside = (folder: string): boolean => ASIDE.test(folder);

/** The folders worth a look, nearest first: those above the target, then the target and what lies in it. */
export function walk(tree: Tree, target: string): string[] {
  const folders = [target];
  for (const folder of folders) {
    const depth = depthOf(folder) - depthOf(target);
    const listing = tree.list(folder);
    const isLeaf = depth > 0 && (CONTENT.test(nameOf(folder)) || /^migrations$/i.test(nameOf(folder)));
    const isOpen = depth < MAX_DEPTH && !isLeaf && !(depth > 1 && isAside(parentOf(folder)));
    for (const name of listing.folders) {
      const child = childOf(folder, name);
      if (!(isOpen || (depth < MAX_LED_DEPTH && LEADS_ON.test(name))) || NOT_OURS.test(name) || ODD_NAME.test(name))
        continue;
      if (folders.length >= MAX_FOLDERS || tree.isIgnored(child, 'folder')) continue;
      // A submodule or a nested checkout is another repo.
      tree.list(child);
      if (!tree.find(child, '.git')) folders.push(child);
    }
  }
  const above = upFrom(target).slice(1).reverse();
  for (const folder of above) tree.list(folder);
  return [...above, ...folders];
}

const STACK_BY_MANIFEST = new Map(STACKS.flatMap((stack) => stack.manifests.map((name) => [name, stack])));
const SOURCES_WITHOUT_MANIFEST: [RegExp, StackId][] = [
  [/\.py$/, 'python'],
  [/\.(c|cc|cpp)$/, 'c'],
];

const patternOf = (name: string) => `*${name.slice(name.lastIndexOf('.'))}`;

function manifestsIn(tree: Tree, folder: string): [Stack, string][] {
  const found = new Map<string, string>();
  for (const name of tree.list(folder).files) {
    const key = STACK_BY_MANIFEST.has(name) ? name : patternOf(name);
    if (STACK_BY_MANIFEST.has(key) && !found.has(key)) found.set(key, name);
  }
  // In a package, setup.py is a module like any other.
  if (
    found.size === 0 ||
    (tree.list(folder).files.includes('__init__.py') && found.has('setup.py') && found.size === 1)
  )
    return [];
  return STACKS.flatMap((stack): [Stack, string][] => {
    const name = found.get(stack.manifests.find((key) => found.has(key)) ?? '');
    return name ? [[stack, childOf(folder, name)]] : [];
  });
}

/** A small repo may be only sources and tests. */
function stackBySources(tree: Tree, folder: string): Stack {
  const places = ['.', 'src', 'tests', 'test'].map((name) => resolveIn(folder, name));
  const names = places.flatMap((place) => (tree.isFolder(place) ? tree.list(place).files : []));
  const id = SOURCES_WITHOUT_MANIFEST.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
  return STACKS.find((stack) => stack.id === id) ?? NO_STACK;
}

function memberTest(tree: Tree, { stack, manifest, folder }: Project): (path: string) => boolean {
  const patterns = stack.members?.(tree, manifest) ?? [];
  const tests = (negated: boolean) =>
    patterns
      .filter((pattern) => pattern.startsWith('!') === negated)
      .map((pattern) => wildcard(resolveIn(folder, pattern.replace(/^!/, '').replace('**/*', '**'))));
  const [included, excluded] = [tests(false), tests(true)];
  return (path) => included.some((test) => test(path)) && !excluded.some((test) => test(path));
}

/** The projects of a repo, outer ones first. The root and the target each have at least one. */
export class Projects {
  readonly all: Project[] = [];
  private readonly byFolder = new Map<string, Project[]>();

  constructor(tree: Tree, folders: string[], target: string) {
    const takesIn = new Map<Project, (path: string) => boolean>();
    const isMemberOf = (outer: Project, folder: string) => {
      if (!takesIn.has(outer)) takesIn.set(outer, memberTest(tree, outer));
      return takesIn.get(outer)?.(folder);
    };
    for (const folder of folders) {
      const found = manifestsIn(tree, folder);
      if (found.length === 0 && (folder === '.' || folder === target)) found.push([stackBySources(tree, folder), '']);
      if (found.length === 0) continue;
      const outer = this.around(folder);
      for (const [stack, manifest] of found) {
        const workspace = outer.findLast((one) => one.stack === stack && one.manifest && isMemberOf(one, folder));
        // These stacks have a manifest in every folder.
        if (workspace && (stack.id === 'c' || stack.id === 'terraform') && folder !== target) continue;
        const project = { folder, stack, manifest, workspace, members: [], isAside: false };
        project.isAside = !isWithin(folder, target) && isIncidental(project, outer, target);
        workspace?.members.push(project);
        this.all.push(project);
        this.byFolder.set(folder, [...this.in(folder), project]);
      }
    }
  }

  in(folder: string): Project[] {
    return this.byFolder.get(folder) ?? [];
  }

  /** Those that hold this path, nearest first. */
  around(path: string): Project[] {
    return path === parentOf(path) ? this.in(path) : [...this.in(path), ...this.around(parentOf(path))];
  }
}

function isIncidental({ folder, workspace }: Project, outer: Project[], target: string): boolean {
  const from = (base: string) => (base === '.' ? folder : folder.slice(base.length + 1));
  const isShell = outer.some(
    (one) => (one.stack.id === 'dart' || one.stack.id === 'node') && PLATFORM_SHELL.test(from(one.folder)),
  );
  if (isShell) return true;
  if (E2E_FOLDER.test(nameOf(folder))) return false;
  // A workspace may have a package called `templates`.
  return isAside(workspace && from(target).includes('/') ? parentOf(from(target)) : from(target));
}
