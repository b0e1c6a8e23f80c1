// Which program runs a JavaScript project's scripts, and which one a Python project's tools.
import { dig, parentOf, type Tree } from './tree.ts';

/** npm comes last: beside another lock file, package-lock.json is usually the stray one. */
const PACKAGE_MANAGERS = [
  { name: 'pnpm', files: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'] },
  { name: 'bun', files: ['bun.lock', 'bun.lockb'] },
  { name: 'yarn', files: ['yarn.lock', '.yarnrc.yml'] },
  { name: 'npm', files: ['package-lock.json', 'npm-shrinkwrap.json'] },
];

const PYTHON_MANAGERS = [
  { name: 'uv', file: 'uv.lock' },
  { name: 'poetry', file: 'poetry.lock' },
  { name: 'pdm', file: 'pdm.lock' },
  { name: 'pipenv', file: 'Pipfile' },
];

/** Those that the manifest or the lock files in this very folder tell, likeliest first. */
export function managersIn(tree: Tree, folder: string): string[] {
  const manifest = tree.json(tree.find(folder, 'package.json'));
  const field = String(manifest.packageManager ?? dig(manifest, 'devEngines', 'packageManager', 'name'));
  const declared = PACKAGE_MANAGERS.find(({ name }) => field.split('@')[0] === name);
  const managers = declared ? [declared] : PACKAGE_MANAGERS.filter(({ files }) => tree.find(folder, ...files));
  return managers.map(({ name }) => name);
}

export function packageManager(tree: Tree, folder: string): string {
  return managersIn(tree, folder)[0] ?? (folder === '.' ? 'npm' : packageManager(tree, parentOf(folder)));
}

/** What runs a tool in the project's environment: `uv run `, or nothing. */
export function pythonPrefix(tree: Tree, folder: string): string {
  const { tool } = tree.toml(tree.find(folder, 'pyproject.toml'));
  const locked = PYTHON_MANAGERS.find(({ file }) => tree.find(folder, file));
  const manager = locked?.name ?? ['uv', 'poetry'].find((name) => dig(tool, name));
  if (manager) return `${manager} run `;

  const outer = tree.findAbove(folder, 'uv.lock')?.replace('uv.lock', 'pyproject.toml');
  return dig(tree.toml(outer), 'tool', 'uv', 'workspace') ? 'uv run ' : '';
}
