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
const MAX_MEMBER_FOLDERS = 3000;
const MAX_DEPTH = 3;
/** Among more than these, a folder is a package or data, and what lies deeper in it can wait. */
const MANY_SIBLINGS = 100;
/** Below that depth, only the ways to migrations and nested apps are followed. */
const LEADS_ON =
  /^(main|resources|db|database|data|persistence|priv|repo|prisma|alembic|versions|changelog|migrat\w+|e2e|src-tauri)$/i;
const MAX_LED_DEPTH = 7;

const NOT_OURS =
  /^(\.|(node_modules|bower_components|vendor(ed)?|third[-_]?party|3rdparty|extern(al)?|submodules?|dependencies|deps|_deps|Pods|site-packages|venv|env|__pycache__|target|dist|_?build|out|obj|coverage|tmp|temp)$)/i;
/** Such a name could not stand in a role's instructions or in a path rule. */
const ODD_NAME = /[^ -~\u00a1-\u2000\u2070-\uffff]|[`$"'\\*?{}<>|;&]|^-|.{61}/;
/** These hold content, however deep they go. */
const CONTENT =
  /^(assets|public|static|images?|img|icons|fonts|locales?|i18n|translations|components|styles|logs?|__snapshots__)$/i;
const ASIDE =
  /(^|\/)_*(examples?|samples?|demos?|fixtures?|test[-_]?data|templates?|spikes|experiments?|playgrounds?|sandbox|bench(es|marks?)?|fuzz|archived?|deprecated|old|contrib|evals?|skills|([\w-]+[-_])?tests?|specs?|testing)_*(\/|$)/i;
/** The repo's own tools live here. */
export const HELPERS = /(^|\/)(scripts?|support|tools?|utils?|hack|packaging|docker|ci|misc|resources)(\/|$)/i;
export const E2E_FOLDER = /^(e2e([-_]?tests?)?|(tests?|[a-z]+)[-_]e2e|end-to-end|cypress|playwright)$/i;
/** Flutter and React Native generate these, and build them themselves. */
const PLATFORM_SHELL = /^(android|ios|macos|linux|windows)(\/|$)/;

export const isAside = (folder: string): boolean => ASIDE.test(folder.replace(/e2e[-_]tests?/i, 'e2e'));

/** The folders worth a look, nearest first: those above the target, then the target and what lies in it. */
export function walk(tree: Tree, target: string): string[] {
  const folders = [target];
  for (const folder of folders) {
    const depth = depthOf(folder) - depthOf(target);
    const listing = tree.list(folder);
    const isLeaf = depth > 0 && (CONTENT.test(nameOf(folder)) || /^migrations$/i.test(nameOf(folder)));
    const isOneOfMany = depth > 0 && tree.list(parentOf(folder)).folders.length > MANY_SIBLINGS;
    const isOpen = depth < MAX_DEPTH && !isLeaf && !isOneOfMany && !(depth > 1 && isAside(parentOf(folder)));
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

/** `a/{b,c}` is `a/b` and `a/c`. */
export function withoutBraces(pattern: string): string[] {
  const choices = /\{(.*?)\}/.exec(pattern)?.[1]?.split(',') ?? [''];
  return choices.map((choice) => pattern.replace(/\{.*?\}/, choice));
}

/** The patterns, from the root, of the folders that a workspace takes in and of those that it leaves out. */
function memberPatterns(tree: Tree, { stack, manifest, folder }: Project): { included: string[]; excluded: string[] } {
  const written = (stack.members?.(tree, manifest) ?? []).flatMap(withoutBraces);
  const patterns = (negated: boolean) =>
    written
      .filter((pattern) => pattern.startsWith('!') === negated)
      .map((pattern) => resolveIn(folder, pattern.replace(/^!/, '').replace('**/*', '**')));
  return { included: patterns(false), excluded: patterns(true) };
}

function anyOf(patterns: string[]): (path: string) => boolean {
  const tests = patterns.map((pattern) => wildcard(pattern));
  return (path) => tests.some((test) => test(path));
}

function memberTest(tree: Tree, project: Project): (path: string) => boolean {
  const { included, excluded } = memberPatterns(tree, project);
  const [isIncluded, isExcluded] = [anyOf(included), anyOf(excluded)];
  return (path) => isIncluded(path) && !isExcluded(path);
}

/** The folders that may match a pattern. `**` is not followed far into a package, where only its sources lie. */
function foldersAlong(tree: Tree, pattern: string): string[] {
  const inner = (folder: string) =>
    tree
      .list(folder)
      .folders.filter((name) => name !== 'node_modules' && !name.startsWith('.'))
      .map((name) => childOf(folder, name));
  let folders = ['.'];
  for (const part of pattern.split('/')) {
    if (part === '**') {
      const isSources = (folder: string) =>
        /^(src|lib|tests?)$/.test(nameOf(folder)) || tree.isIgnored(folder, 'folder');
      for (const folder of folders)
        if (folders.length < MAX_MEMBER_FOLDERS && !isSources(folder)) folders.push(...inner(folder));
      return folders;
    }
    folders = folders.flatMap(part.includes('*') ? inner : (folder) => childOf(folder, part));
  }
  return folders;
}

/** The projects of a repo, outer ones first. The root and the target each have at least one. */
export class Projects {
  readonly all: Project[] = [];
  private readonly byFolder = new Map<string, Project[]>();
  private readonly packages = new Map<Project, string[]>();

  constructor(
    private readonly tree: Tree,
    readonly folders: string[],
    target: string,
  ) {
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
        project.isAside = !isWithin(folder, target) && isIncidental(tree, project, outer, target);
        workspace?.members.push(project);
        this.all.push(project);
        this.byFolder.set(folder, [...this.in(folder), project]);
      }
    }
  }

  in(folder: string): Project[] {
    return this.byFolder.get(folder) ?? [];
  }

  /** The folders in which a workspace's command runs, whether the walk came to them or not. */
  packagesOf(workspace: Project): string[] {
    let folders = this.packages.get(workspace);
    if (!folders) {
      const { tree } = this;
      const all = memberPatterns(tree, workspace).included.flatMap((pattern) => foldersAlong(tree, pattern));
      folders = [...new Set(all)].filter(memberTest(tree, workspace)).filter((one) => one !== workspace.folder);
      this.packages.set(workspace, folders);
    }
    return folders;
  }

  /** Those that hold this path, nearest first. */
  around(path: string): Project[] {
    return path === parentOf(path) ? this.in(path) : [...this.in(path), ...this.around(parentOf(path))];
  }
}

function isIncidental(tree: Tree, { folder, workspace }: Project, outer: Project[], target: string): boolean {
  const from = (base: string) => (base === '.' ? folder : folder.slice(base.length + 1));
  const isShell = outer.some(
    (one) => (one.stack.id === 'dart' || one.stack.id === 'node') && PLATFORM_SHELL.test(from(one.folder)),
  );
  if (isShell) return true;
  const isOfPlaywright =
    /^tests?$/.test(from(target)) && tree.find(folder, 'playwright.config.ts', 'playwright.config.js');
  if (E2E_FOLDER.test(nameOf(folder)) || isOfPlaywright) return false;
  // A workspace may have a package called `templates`, but the `demo` within a package is just that.
  const isPackage = workspace && !outer.some((one) => one.workspace === workspace);
  return isAside(isPackage && from(target).includes('/') ? parentOf(from(target)) : from(target));
}
