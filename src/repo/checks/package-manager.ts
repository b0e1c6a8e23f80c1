import type { RepoFiles } from './check.ts';
import { dig, jsonManifest, type Table } from './manifest.ts';

/** npm comes last: beside another lock file, package-lock.json is usually the stray one. */
const MANAGERS = [
  { name: 'pnpm', files: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'] },
  { name: 'bun', files: ['bun.lock', 'bun.lockb'] },
  { name: 'yarn', files: ['yarn.lock', '.yarnrc.yml'] },
  { name: 'npm', files: ['package-lock.json', 'npm-shrinkwrap.json'] },
] as const;

export type PackageManager = (typeof MANAGERS)[number]['name'];

function declaredIn(manifest: Table) {
  const field = manifest.packageManager ?? dig(manifest, 'devEngines', 'packageManager', 'name');
  return MANAGERS.find(({ name }) => typeof field === 'string' && field.split('@')[0] === name);
}

export function findPackageManager(repo: RepoFiles, manifest: Table): PackageManager {
  const manager =
    declaredIn(manifest) ??
    MANAGERS.find(({ files }) => files.some((file) => repo.exists(file))) ??
    declaredIn(jsonManifest(repo.readAbove('package.json'))) ??
    MANAGERS.find(({ files }) => files.some((file) => repo.existsAbove(file)));
  return manager?.name ?? 'npm';
}

export function scriptCommand(manager: PackageManager, script: string, flag?: string): string {
  if (flag) return `${manager} run ${script}${manager === 'npm' ? ' --' : ''} ${flag}`;
  // `bun test` is Bun's own runner and `yarn check` is Yarn's own command: only `run` is sure to mean the script.
  return script === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${script}`;
}
