import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { put } from './repos.ts';

const MODULES = join(import.meta.dirname, '..', '..', 'node_modules');
const SCRIPT = join(MODULES, '@openai', 'codex', 'bin', 'codex.js');
const VENDOR = join(MODULES, '@openai', `codex-${process.platform}-${process.arch}`, 'vendor');

/**
 * - `signed in`: npm's Codex, with its cache of models.
 * - `standalone`: the release's own package, whose manifest tells its version.
 * - `older`: npm's, of another version than our snapshot, so it is asked for its models.
 * - `wrapped`: behind a shell script, so it is asked for its version.
 */
export type CodexState = 'none' | 'signed in' | 'standalone' | 'older' | 'wrapped';

/** A home and a PATH, as the variables that lead to them. */
export function makeHome(folder: string, state: CodexState) {
  const [home, bin] = [join(folder, 'home'), join(folder, 'bin')];
  const [codexHome, codex] = [join(home, '.codex'), join(bin, 'codex')];
  put(join(codexHome, 'config.toml'), 'features.plugins = false\nanalytics.enabled = false\n');
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  const env = { HOME: home, CODEX_HOME: codexHome, PATH: [bin, '/usr/bin', '/bin'].join(delimiter), LANG: 'C.UTF-8' };
  if (state === 'standalone') symlinkSync(join(VENDOR, readdirSync(VENDOR)[0] ?? '', 'bin', 'codex'), codex);
  if (state === 'older') symlinkSync(join(MODULES, 'codex-oldest', 'bin', 'codex.js'), codex);
  if (state === 'wrapped') put(codex, `#!/bin/sh\nexec node '${SCRIPT}' "$@"\n`, 0o755);
  if (state === 'signed in') {
    symlinkSync(SCRIPT, codex);
    const catalog = execFileSync(codex, ['debug', 'models', '--bundled'], { env, stdio: 'pipe', maxBuffer: 2 ** 26 });
    put(join(codexHome, 'models_cache.json'), JSON.stringify(JSON.parse(String(catalog)), null, 2));
  }
  return env;
}
