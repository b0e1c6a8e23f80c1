import { matching, type PathTest } from '../text/glob.ts';
import { STACK_IDS, STACKS, type StackId } from './stacks.ts';
import { cached, childOf, depthOf, isWithin, nameOf, parentOf, resolveIn, type Tree, upFrom } from './tree.ts';

/** One stack in one folder. */
export interface Project {
  folder: string;
  stack: StackId;
  /** Empty where it has none. */
  manifest: string;
  workspace: Project | undefined;
  /** An example, a fixture or the like: a workspace's command may reach it, but nobody works in it. */
  isAside: boolean;
}

const MAX_FOLDERS = 700;
const MAX_DEPTH = 3;
/** Among more than these, a folder is a package or data, and what lies deeper in it can wait. */
const MANY_SIBLINGS = 100;
const MAX_LED_DEPTH = 7;

const anyName = (...patterns: string[]) => new RegExp(`^_*(${patterns.join('|')})_*$`, 'i');

/** Below the usual depth, only the ways to migrations and nested apps are followed. */
const LEADS_ON = anyName(
  'main|resources|db|database|data|persistence|priv|repo',
  'prisma|alembic|versions|changelog|migrat\\w+|e2e|src-tauri',
);
const NOT_OURS = anyName(
  '\\..*|node_modules|bower_components|Pods|site-packages|venv|env|pycache',
  'vendor(ed)?|third[-_]?party|3rdparty|extern(al)?|submodules?|dependencies|deps',
  'target|dist|build|out|obj|coverage|tmp|temp',
);
/** These hold content, however deep they go. */
const CONTENT = anyName(
  'assets|public|static|images?|img|icons|fonts|styles|components',
  'locales?|i18n|translations|logs?|snapshots|migrations',
);
const ASIDE = anyName(
  'examples?|samples?|demos?|(\\w+_)?templates?|tutorials?|spikes|experiments?|playgrounds?|sandbox',
  'fixtures?|test[-_]?data|((?!e2e)[\\w-]+[-_])?tests?|specs?|testing|evals?',
  '(\\w+[-_])?test[-_]?(app|project)s?',
  'bench(es|marks?)?|fuzz|archived?|deprecated|old|contrib|skills',
);
export const HELPER_FOLDER = anyName(
  'scripts?|dev|support|tools?|tooling|utils?|hack|packaging|docker|ci|config|misc|resources|extras?',
  '(\\w+-)?docs?|(web)?site',
);
export const E2E_FOLDER = anyName('e2e([-_]\\w+|tests?)?|[a-z]+[-_]e2e|end-to-end|cypress|playwright');
/** Such a name could not stand in a role's instructions or in a path rule. */
const ODD_NAME = /[^ -~\u00a1-\u2000\u2070-\uffff]|[`$"'\\*?{}<>|;&]|^-|.{61}/;
/** Flutter and React Native generate these, and build them themselves. */
const PLATFORM_SHELL = /^(android|ios|macos|linux|windows)(\/|$)/;

export const isAside = (path: string): boolean => path.split('/').some((name) => ASIDE.test(name));
export const below = (base: string, path: string): string => (base === '.' ? path : path.slice(base.length + 1));

/** The folders worth a look, nearest first: those above the target, then the target and what lies in it. */
export function walk(tree: Tree, target: string): string[] {
  const folders = [target];
  for (const folder of folders) {
    const depth = depthOf(folder) - depthOf(target);
    const isContent = depth > 0 && CONTENT.test(nameOf(folder));
    const isOneOfMany = depth > 0 && tree.list(parentOf(folder)).folders.length > MANY_SIBLINGS;
    const isInAside = depth > 1 && isAside(below(target, parentOf(folder)));
    const isOpen = depth < MAX_DEPTH && !isContent && !isOneOfMany && !isInAside;

    for (const name of tree.list(folder).folders) {
      const child = childOf(folder, name);
      const isWanted = isOpen || (depth < MAX_LED_DEPTH && LEADS_ON.test(name));
      if (!isWanted || NOT_OURS.test(name) || ODD_NAME.test(name)) continue;
      if (folders.length >= MAX_FOLDERS || tree.isIgnored(child, 'folder')) continue;
      // A submodule or a nested checkout is another repo.
      tree.list(child);
      if (!tree.find(child, '.git')) folders.push(child);
    }
  }
  return [...upFrom(target).slice(1).reverse(), ...folders];
}

const MANIFESTS = new Set(STACK_IDS.flatMap((id) => STACKS[id].manifests));
const manifestKey = (name: string) => (MANIFESTS.has(name) ? name : `*${name.slice(name.lastIndexOf('.'))}`);
export const isManifest = (name: string): boolean => MANIFESTS.has(manifestKey(name));

function manifestsIn(tree: Tree, folder: string): [StackId, string][] {
  const { files } = tree.list(folder);
  // In a package, setup.py is a module like any other, and a solution beside CMake is for C++.
  const isStray = (name: string) =>
    name === 'setup.py' ? files.includes('__init__.py') : name.endsWith('.sln') && files.includes('CMakeLists.txt');
  const names = files.filter((name) => isManifest(name) && !isStray(name));
  if (names.length === 0) return [];
  return STACK_IDS.flatMap((id): [StackId, string][] => {
    const [name] = STACKS[id].manifests.flatMap((key) => names.filter((one) => manifestKey(one) === key));
    return name ? [[id, childOf(folder, name)]] : [];
  });
}

/** The projects of a repo. The root always has one. */
export class Projects {
  /** Those in the walked folders, outer ones first. */
  readonly all: Project[];
  private readonly byFolder = new Map<string, Project[]>();
  private readonly memberTests = new Map<string, [PathTest, PathTest]>();

  constructor(
    private readonly tree: Tree,
    readonly folders: string[],
    readonly target: string,
  ) {
    this.all = folders.flatMap((folder) => this.in(folder));
  }

  in(folder: string): Project[] {
    return cached(this.byFolder, folder, () => this.find(folder));
  }

  /** Those that hold this path, nearest first. */
  around(path: string): Project[] {
    return isWithin('..', path) ? [] : upFrom(path).flatMap((folder) => this.in(folder));
  }

  private globsOf({ stack, manifest, folder }: Project, areExcluded: boolean): string[] {
    const written = manifest ? (STACKS[stack].members?.(this.tree, manifest) ?? []) : [];
    return written
      .filter((glob) => glob.startsWith('!') === areExcluded)
      .map((glob) => resolveIn(folder, glob.replace(/^!/, '').replace('**/*', '**')));
  }

  private takesIn(workspace: Project, folder: string): boolean {
    const [isIncluded, isExcluded] = cached(this.memberTests, workspace.manifest, (): [PathTest, PathTest] => [
      matching(this.globsOf(workspace, false)),
      matching(this.globsOf(workspace, true)),
    ]);
    return isIncluded(folder) && !isExcluded(folder);
  }

  /** A small repo may be only sources and tests, and a folder may have only a Makefile to check it. */
  private stackWithoutManifest(folder: string): StackId | undefined {
    const { tree } = this;
    if (folder !== '.') return /^(test|lint):/m.test(tree.text(tree.find(folder, 'Makefile'))) ? 'none' : undefined;
    const names = ['.', 'src', 'tests', 'test'].flatMap((place) => tree.list(place).files);
    return names.some((name) => name.endsWith('.py')) ? 'python' : 'none';
  }

  private find(folder: string): Project[] {
    if (!this.tree.isFolder(folder)) return [];
    const found = manifestsIn(this.tree, folder);
    const bare = found.length === 0 && this.stackWithoutManifest(folder);
    if (bare) found.push([bare, '']);
    if (found.length === 0) return [];

    const outer = folder === '.' ? [] : this.around(parentOf(folder));
    return found.flatMap(([stack, manifest]) => {
      const workspace = outer.findLast((one) => one.stack === stack && this.takesIn(one, folder));
      // CMake has a manifest in every folder.
      if (workspace && stack === 'c') return [];
      // Django's script alone is part of the project around it.
      if (manifest.endsWith('manage.py') && outer.some((one) => one.stack === stack && one.manifest)) return [];
      return { folder, stack, manifest, workspace, isAside: this.isIncidental(folder, workspace, outer) };
    });
  }

  private isIncidental(folder: string, workspace: Project | undefined, outer: Project[]): boolean {
    if (isWithin(folder, this.target) || E2E_FOLDER.test(nameOf(folder))) return false;
    const apps = outer.filter(({ stack }) => stack === 'dart' || stack === 'node');
    if (apps.some((app) => PLATFORM_SHELL.test(below(app.folder, folder)))) return true;

    // A workspace may have a package called `templates`, but the `demo` within a package is just that.
    const isPackage = workspace && !outer.some((one) => one.workspace === workspace);
    const path = isWithin(this.target, folder) ? below(this.target, folder) : folder;
    return isAside(isPackage && path.includes('/') ? parentOf(path) : path);
  }
}
