import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { publint } from 'publint';
import { expect, test } from 'vitest';
import { isWindows, role } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

const words = (text) => text.replace(/\W+/g, ' ').trim();

test('the packed package is one package under 2 MB, with its licences, and does its job', async () => {
  const box = sandbox();
  const prefix = join(box.root, 'prefix');
  await execa('npm', ['pack', '--pack-destination', box.root]);
  const tarball = join(
    box.root,
    fs.readdirSync(box.root).find((name) => name.endsWith('.tgz')),
  );
  await execa('npm', ['install', '--global', '--offline', '--prefix', prefix, tarball]);

  const installed = join(prefix, isWindows ? '.' : 'lib', 'node_modules/create-codex-agents');
  const files = fs.readdirSync(installed, { recursive: true });
  expect(files).not.toContain('node_modules');
  expect(files.reduce((bytes, file) => bytes + fs.statSync(join(installed, file)).size, 0)).toBeLessThan(2e6);
  const licences = fs.readFileSync(join(installed, 'dist/THIRD-PARTY-LICENSES.md'), 'utf8');
  for (const name of ['@clack/prompts', 'smol-toml', 'handlebars', 'execa']) {
    const section = licences.split('\n---\n').find((text) => text.includes(`## ${name} `));
    const file = fs.readdirSync(join('node_modules', name)).find((entry) => /^licen[cs]e/i.test(entry));
    for (const paragraph of fs.readFileSync(join('node_modules', name, file), 'utf8').split(/\n\s*\n/))
      expect(words(section)).toContain(words(paragraph));
  }
  expect((await publint({ pkgDir: installed, pack: false, level: 'warning' })).messages).toEqual([]);

  // Wine cannot run the batch file that npm makes on Windows.
  const command = join(prefix, isWindows ? 'create-codex-agents.cmd' : 'bin/create-codex-agents');
  const [program, ...args] = isWindows ? [process.execPath, join(installed, 'bin/create-codex-agents.cjs')] : [command];
  expect(fs.existsSync(command)).toBe(true);
  await execa(program, [...args, '--yes'], { cwd: box.project, env: box.env, extendEnv: false });
  expect(box.toml(role('worker')).name).toBe('worker');
}, 120_000);
