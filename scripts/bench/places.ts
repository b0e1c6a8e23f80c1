import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const CODEX_PACKAGES = join(import.meta.dirname, '..', '..', 'node_modules', '@openai');
const CODEX_SCRIPT = join(CODEX_PACKAGES, 'codex', 'bin', 'codex.js');

export function put(file: string, text: string, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}

/** `cached`: npm's Codex, signed in. `asked`: a Codex that tells its version and models only when started. */
export type CodexState = 'none' | 'cached' | 'asked';

/** A home and a PATH. They are shared by all runs, as a user's are. */
export function makeHome(folder: string, codex: CodexState): Record<string, string> {
  const [home, bin] = [join(folder, 'home'), join(folder, 'bin')];
  const codexHome = join(home, '.codex');
  put(join(codexHome, 'config.toml'), 'features.plugins = false\nanalytics.enabled = false\n');
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  const env = {
    HOME: home,
    CODEX_HOME: codexHome,
    TMPDIR: folder,
    PATH: [bin, '/usr/bin', '/bin'].join(delimiter),
    LANG: 'C.UTF-8',
  };
  if (codex === 'asked') put(join(bin, 'codex'), `#!/bin/sh\nexec node '${CODEX_SCRIPT}' "$@"\n`, 0o755);
  if (codex === 'cached') {
    symlinkSync(CODEX_SCRIPT, join(bin, 'codex'));
    const catalog = execFileSync(join(bin, 'codex'), ['debug', 'models', '--bundled'], {
      env,
      stdio: 'pipe',
      maxBuffer: 2 ** 26,
    });
    put(join(codexHome, 'models_cache.json'), JSON.stringify(JSON.parse(String(catalog)), null, 2));
  }
  return env;
}

export function makeRepo(folder: string): void {
  put(join(folder, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  for (const part of ['objects', 'refs']) mkdirSync(join(folder, '.git', part));
  put(join(folder, '.gitignore'), 'node_modules/\ndist/\n*.log\n');
  put(join(folder, 'package.json'), '{ "scripts": { "test": "vitest run", "lint": "eslint ." } }\n');
  put(join(folder, 'AGENTS.md'), `# Notes\n\n${'Keep functions small and tested.\n'.repeat(60)}`);
}

/** Hand-written roles on an old model, each with a table in the config. Every tenth has a key that Codex refuses. */
export function addOldRoles(folder: string, count: number): void {
  const topics = ['Reviews changes to', 'Implements features in', 'Finds out how things work in'];
  const tables = Array.from({ length: count }, (_, number) => {
    const description = `description = "${topics[number % topics.length]} service ${number}."\n`;
    const instructions = `Work on service ${number}, and report what you find.\n`.repeat(30);
    const settings = `model = "gpt-5.4"\nmodel_reasoning_effort = "high"\nsandbox_mode = "read-only"\n`;
    const fault = number % 10 === 9 ? 'color = "red"\n' : '';
    put(
      join(folder, '.codex', 'agents', `role_${number}.toml`),
      `name = "role_${number}"\n${description}${settings}${fault}developer_instructions = """\n${instructions}"""\n`,
    );
    return `[agents.role_${number}]\n${description}config_file = "agents/role_${number}.toml"\n`;
  });
  put(join(folder, '.codex', 'config.toml'), tables.join('\n'));
}
