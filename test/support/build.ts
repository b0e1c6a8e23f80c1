import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { bundle } from '../../scripts/build/bundle.ts';

/**
 * A folder for PATH with the newest Codex, laid out as a global install. `node_modules/.bin` will not do:
 * `codex-oldest` has a `codex` too, and npm links whichever it installed last.
 */
function installCodex(folder) {
  const codex = join(folder, 'node_modules/@openai/codex');
  mkdirSync(join(codex, '..'), { recursive: true });
  symlinkSync(resolve('node_modules/@openai/codex'), codex, 'junction');
  const script = join(codex, 'bin/codex.js');
  if (process.platform === 'win32') writeFileSync(join(folder, 'codex.cmd'), `@node "${script}" %*\r\n`);
  else symlinkSync(script, join(folder, 'codex'));
  return folder;
}

/** Gives the arguments with which Node starts the bundle from compiled code. */
function precompile(folder) {
  if (Module.enableCompileCache) return [];

  const script = join(folder, 'code-cache.cjs');
  cpSync('test/support/code-cache.cjs', script);
  execFileSync(process.execPath, [script, '--write', join(folder, 'dist')]);
  return [script];
}

/** Tests run a fresh bundle outside the checkout, where no node_modules can hide a missing dependency. */
export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'cca-build-'));
  chmodSync(folder, 0o755);
  cpSync('bin', join(folder, 'bin'), { recursive: true });
  await bundle(join(folder, 'dist'));
  // Windows lets only some users link to a file.
  const put = process.platform === 'win32' ? cpSync : symlinkSync;
  put(join(folder, 'bin', 'create-codex-agents.cjs'), join(folder, 'bin', 'create-codex-agents'));
  // Folders that hold a `codex` are kept off the tests' PATH, and after `npm install -g` Node's own is one of them.
  put(process.execPath, join(folder, 'bin', basename(process.execPath)));
  project.provide('cli', join(folder, 'bin', 'create-codex-agents.cjs'));
  project.provide('cacheArgs', precompile(folder));
  project.provide('codexFolder', installCodex(join(folder, 'codex')));
  return () => rmSync(folder, { recursive: true, force: true });
}
