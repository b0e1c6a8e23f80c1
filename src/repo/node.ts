// A JavaScript project's package manager, and what its tools need before they can run at all.
import type { Convention, Site } from './stacks.ts';
import { childOf, dig, parentOf, resolveIn, type Tree, upFrom } from './tree.ts';

const SOURCE_FILE = /\.([cm]?[jt]sx?|vue|svelte)$/;
const TEST_FILE = /[._-](test|spec)\.|(^|\/)(test[._-]|__tests__\/)/;
/** A smaller project may have written its script just before the first test or the config. */
const GROWN_SOURCES = 25;
const MAX_SEARCHED_FOLDERS = 200;

const EXECUTORS: Record<string, string> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };

/** npm comes last: beside another lock file, package-lock.json is usually the stray one. */
const PACKAGE_MANAGERS = [
  { name: 'pnpm', files: ['pnpm-lock.yaml'] },
  { name: 'bun', files: ['bun.lock', 'bun.lockb'] },
  { name: 'yarn', files: ['yarn.lock', '.yarnrc.yml'] },
  { name: 'npm', files: ['package-lock.json', 'npm-shrinkwrap.json'] },
];

/** Those that a manifest or the lock files in this very folder tell, likeliest first. */
export function managersIn(tree: Tree, folder: string): string[] {
  const manifest = tree.json(tree.find(folder, 'package.json'));
  const field = manifest.packageManager ?? dig(manifest, 'devEngines', 'packageManager', 'name');
  const declared = PACKAGE_MANAGERS.find(({ name }) => typeof field === 'string' && field.split('@')[0] === name);
  const managers = declared ? [declared] : PACKAGE_MANAGERS.filter(({ files }) => tree.find(folder, ...files));
  if (managers.length > 0) return managers.map(({ name }) => name);
  return dig(tree.yaml(childOf(folder, 'pnpm-workspace.yaml')), 'packages') ? ['pnpm'] : [];
}

export function packageManager(tree: Tree, folder: string): string {
  return managersIn(tree, folder)[0] ?? (parentOf(folder) === folder ? 'npm' : packageManager(tree, parentOf(folder)));
}

export function dependsOn(tree: Tree, manifest: string | undefined, name: string): boolean {
  return ['devDependencies', 'dependencies'].some((key) => dig(tree.json(manifest), key, name) !== undefined);
}

/** Its source files, as paths from its folder. `isAll` is false where it has too many folders to look in each. */
function sourcesIn(tree: Tree, folder: string): { paths: string[]; isAll: boolean } {
  const paths: string[] = [];
  const places = ['.'];
  for (const place of places) {
    if (places.length > MAX_SEARCHED_FOLDERS) return { paths, isAll: false };
    const { files, folders } = tree.list(resolveIn(folder, place));
    paths.push(...files.filter((name) => SOURCE_FILE.test(name)).map((name) => childOf(place, name)));
    const inner = folders.filter((name) => !/^\.|^(node_modules|dist|public)$/.test(name));
    places.push(...inner.map((name) => childOf(place, name)));
  }
  return { paths, isAll: true };
}

const hasEslintConfig = (tree: Tree, folder: string): boolean =>
  upFrom(folder).some(
    (one) =>
      tree.list(one).files.some((name) => /^(\.eslintrc|eslint\.config\.)/.test(name)) ||
      tree.json(tree.find(one, 'package.json')).eslintConfig !== undefined,
  );

/** With no config, ESLint fails, `expo lint` writes one and `next lint` asks how. Next.js 16 dropped that command. */
export function cannotLint(tree: Tree, folder: string, words: string[]): boolean {
  if (words[0] === 'expo') return !hasEslintConfig(tree, folder);
  const isOfNext = words[0] === 'next' && words[1] === 'lint';
  const manifest = tree.json(tree.find(folder, 'package.json'));
  // A package with no tools of its own may be handed its config.
  if (!isOfNext && !(words[0] === 'eslint' && manifest.devDependencies)) return false;
  if (isOfNext && Number(/\d+/.exec(String(dig(manifest, 'dependencies', 'next')))?.[0]) >= 16) return true;
  const mayFindOne = (word: string) =>
    /^(-c|--config|--no-)/.test(word) ||
    (tree.isFolder(resolveIn(folder, word)) && hasEslintConfig(tree, resolveIn(folder, word)));
  if (hasEslintConfig(tree, folder) || words.slice(1).some(mayFindOne)) return false;
  const { paths, isAll } = sourcesIn(tree, folder);
  return !isAll || paths.length >= GROWN_SOURCES;
}

/** Whether a grown project plainly has no test. A scaffold leaves its `test` script behind. */
export function lacksTests(tree: Tree, folder: string, areE2e: boolean): boolean {
  const isTest = (path: string) => TEST_FILE.test(path) && (areE2e || !/(^|\/)e2e\//.test(path));
  const { paths, isAll } = sourcesIn(tree, folder);
  return isAll && paths.length >= GROWN_SOURCES && !paths.some(isTest);
}

/** Playwright's set-up writes a config and no script. */
export function nodeChecks({ tree, folder, manifest, isRun }: Site): Convention[] {
  const hasConfig = tree.list(folder).files.some((name) => name.startsWith('playwright.config.'));
  const isInstalled = dependsOn(tree, manifest, '@playwright/test');
  if (!hasConfig || !isInstalled || isRun('playwright test')) return [];
  return [`${EXECUTORS[packageManager(tree, folder)]} playwright test`];
}
