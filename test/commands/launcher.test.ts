import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, inject, test } from 'vitest';
import { command } from '../../src/text/command.ts';
import { wrap } from '../../src/ui/layout.ts';
import { isWindows } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

/** A project that has this program as a dependency, so that the real npm can start it offline. */
function withNpm() {
  const manifest = { name: 'create-codex-agents', version: '1.0.0', bin: { 'create-codex-agents': 'x' } };
  const box = sandbox({
    'package.json': '{}',
    'node_modules/create-codex-agents/package.json': JSON.stringify(manifest),
    'node_modules/.bin/create-codex-agents': { link: inject('cli') },
  });
  const env = { ...box.env, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
  const options = { cwd: box.project, env, extendEnv: false, reject: false, stdin: 'ignore' };
  return { box, npm: (...args) => execa('npm', args, options) };
}

test.skipIf(isWindows).each([
  [['--dry-run'], 'init --dry-run --yes'],
  [['--dryrun'], 'init --dry-run --yes'],
  [['--dryRun'], 'init --dry-run --yes'],
  [['--protect=a', '--protect=b'], 'init --protect a --protect b --yes'],
  [['--no-guard'], 'init --no-guard --yes'],
  [['--budget=economy'], 'init --budget economy --yes'],
])('%j, which npm keeps for itself, stops the run and is shown where it belongs', async (flags, meant) => {
  const { box, npm } = withNpm();
  const { exitCode, stderr } = await npm('create', 'codex-agents', 'init', ...flags, '--', '--yes');
  expect(stderr).toContain(`create-codex-agents ${meant}`);
  expect([exitCode === 0, box.exists('.codex')]).toEqual([false, false]);
});

test.skipIf(isWindows)('options after -- reach us, and --global before it writes nothing', async () => {
  const { box, npm } = withNpm();
  for (const left of [{ npm_config_global: 'true' }, { npm_config_location: 'global' }]) {
    const kept = await box.cli(['init', '--yes'], { env: { npm_command: 'init', ...left } });
    expect([kept.exitCode, box.exists('.codex')]).toEqual([2, false]);
  }
  expect((await npm('create', 'codex-agents', '--', 'init', '--yes')).exitCode).toBe(0);
  expect(box.exists('.codex')).toBe(true);
});

test.each([
  ['_npx/0a1b', 'npm/11', 'npx create-codex-agents'],
  ['_npx/from0git', 'npm/11', 'npx github:someone/create-codex-agents'],
  ['pnpm/dlx/0a1b', 'pnpm/10', 'pnpm dlx create-codex-agents'],
  ['pnpm/dlx/0a1b/2c', 'pnpm/12', 'pnpm dlx github:someone/create-codex-agents'],
  ['xfs-1/dlx-2', 'yarn/4', 'yarn dlx create-codex-agents'],
  ['bunx-0-create-codex-agents@latest', 'bun/1', 'bunx create-codex-agents'],
])('started from %s, it prints commands that can be pasted', async (folder, agent, start) => {
  const box = sandbox({ 'api/a': '' });
  const installed = join(box.root, folder, 'node_modules/create-codex-agents');
  fs.cpSync(dirname(dirname(inject('cli'))), installed, { recursive: true });
  const source = start.split(' ').at(-1);
  const dependencies = { 'create-codex-agents': source.includes(':') ? source : '^1.0.0' };
  const manifest = agent.startsWith('npm') ? { _npx: { packages: [source] } } : { dependencies };
  fs.writeFileSync(join(box.root, folder, 'package.json'), JSON.stringify(manifest));
  const run = (...args) =>
    execa(process.execPath, [join(installed, 'bin/create-codex-agents.cjs'), ...args, '--cwd', 'api'], {
      cwd: box.project,
      env: { ...box.env, npm_config_user_agent: agent },
      extendEnv: false,
      reject: false,
    });
  expect((await run('init')).stderr).toContain(`\n${start} init --cwd api --yes`);
  expect((await run('edit')).stderr).toContain(`\`${start} list --cwd api\``);
  expect((await run('remove', 'x')).stderr).toContain(`\`${start} list --cwd api\``);
  expect((await run('list')).stdout).toContain(`\`${start} init --cwd api\``);
});

test.each([20, 40, 80])('no command of ours is broken across lines %i columns wide', (width) => {
  const commands = ['update', `update ${'reviewer '.repeat(9)}--guard`].map(command);
  const lines = wrap(`It is stale. Mend it with ${commands[0]}, or else (${commands[1]}).`, width, '! ');
  for (const own of commands) expect(lines.join('\n')).toContain(own);
  expect(lines.length).toBeGreaterThan(1);
});

test('the -- that only npm needs does no harm where another launcher passes it on', async () => {
  const box = sandbox();
  expect((await box.cli(['--', 'init', '--yes'])).exitCode).toBe(0);
  expect(box.exists('.codex')).toBe(true);
});

test('an unexpected error prints a stack with our functions, and the versions', async () => {
  const box = sandbox({ 'fault.cjs': "require('node:os').homedir = () => null.home;" });
  const { stderr, exitCode } = await box.cli(['list'], { nodeArgs: ['--require', box.path('fault.cjs')] });
  expect(stderr).toMatch(/TypeError[\s\S]*at \S*findPlace [\s\S]*create-codex-agents \d+\.\d+\.\d+, Node \d+/);
  expect(exitCode).toBe(1);
});
