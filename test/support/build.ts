import { chmodSync, cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../scripts/build/bundle.ts';

/** Tests run a fresh bundle outside the checkout, where no node_modules can hide a missing dependency. */
export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'cca-build-'));
  chmodSync(folder, 0o755);
  cpSync('bin', join(folder, 'bin'), { recursive: true });
  await bundle(join(folder, 'dist'));
  symlinkSync('create-codex-agents.cjs', join(folder, 'bin', 'create-codex-agents'));
  project.provide('cli', join(folder, 'bin', 'create-codex-agents.cjs'));
  return () => rmSync(folder, { recursive: true, force: true });
}
