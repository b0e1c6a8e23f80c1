import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CONFIG, isWindows, must, refused, role } from './support/fixtures.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

const THEIRS = { 'AGENTS.md': '# Ours\n', [CONFIG]: 'model = "gpt-6-sol"\n', [role('mine')]: roleFile('mine') };
const strike = (box, args, how, step) =>
  box.cli([...args, '--yes'], {
    nodeArgs: ['--require', join(import.meta.dirname, 'support/sabotage.cjs')],
    env: { SABOTAGE: `${how} ${step}` },
  });

describe.skipIf(isWindows).each([
  [[], ['init', '--roles', 'worker', '--no-skill', '--no-guard']],
  [
    ['init', '--roles', 'worker', '--no-skill', '--no-guard'],
    ['remove', '--all'],
  ],
  [['init', '--roles', 'worker', '--no-skill', '--no-guard'], ['undo']],
])('after %j, at each step of %j', (first, args) => {
  async function prepare() {
    const box = sandbox(THEIRS);
    if (first.length > 0) await must(box, ...first);
    return box;
  }
  async function eachStep(how, check) {
    const model = await prepare();
    const old = model.snapshot();
    await must(model, ...args);
    for (let step = 1; ; step++) {
      const box = await prepare();
      const result = await strike(box, args, how, step);
      if (!result.stderr.includes('struck')) return expect(step).toBeGreaterThan(8);
      await check(box, old, model.snapshot(), result, step);
    }
  }

  test('a kill leaves each file whole, and the next run or undo recovers', () =>
    eachStep('kill', async (box, old, fresh, _result, step) => {
      const now = box.snapshot();
      for (const file of Object.keys({ ...old, ...now }).filter((name) => !name.endsWith('.tmp'))) {
        expect([old[file], fresh[file]]).toContain(now[file]);
      }
      const isUndoing = step % 2 === 0 && args[0] !== 'undo' && JSON.stringify(now) !== JSON.stringify(old);
      await box.cli([...(isUndoing ? ['undo'] : args), '--yes']);
      expect(box.snapshot()).toEqual(isUndoing ? old : fresh);
    }));

  test('a full disk changes all or nothing, and says which', () =>
    eachStep('ENOSPC', (box, old, fresh, { exitCode, stderr }) => {
      expect(box.snapshot()).toEqual(exitCode === 0 ? fresh : old);
      if (exitCode !== 0) expect(stderr).toMatch(/Cannot write .*the disk is full/);
    }));
});

test.skipIf(isWindows)('Ctrl-C does not land in the middle of a write', async () => {
  const box = sandbox(THEIRS);
  await strike(box, ['init'], 'SIGINT', 12);
  expect((await must(box, 'init')).changes).toEqual([]);
});

test.skipIf(isWindows)("doctor tells of a killed write, and another project's commands leave it be", async () => {
  const box = sandbox({ ...THEIRS, '../other/file': '' });
  await strike(box, ['init'], 'kill', 12);
  const halfWay = box.snapshot();
  await must(box, 'init', '--cwd', '../other');
  expect(box.snapshot()).toEqual(halfWay);
  expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).toContain('write-interrupted');
});

test('commands that run at once all take effect', async () => {
  const box = sandbox(THEIRS);
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  await Promise.all(names.map((name) => must(box, 'add', name, '--kind', 'worker')));
  expect(box.read('AGENTS.md').match(/^Roles: .*/gm)).toEqual([`Roles: \`${[...names, 'mine'].join('`, `')}\`.`]);
});

test.skipIf(isWindows).each([
  ['.codex/agents', 0o555],
  ['AGENTS.md', 0o444],
  [CONFIG, 0o000],
])('without permission for %s, nothing is written', async (path, mode) => {
  const box = sandbox(THEIRS);
  const before = box.snapshot();
  // Root may write anything, so there the product runs as nobody.
  const isRoot = process.getuid() === 0;
  const nodeArgs = isRoot ? ['--import', 'data:text/javascript,process.setuid(65534)'] : [];
  if (isRoot) execFileSync('chown', ['-R', '65534', box.root]);
  const original = fs.statSync(box.path(path)).mode;
  fs.chmodSync(box.path(path), mode);
  const { stderr, exitCode } = await box.cli(['init', '--yes'], { nodeArgs });
  fs.chmodSync(box.path(path), original);
  expect(stderr).toMatch(new RegExp(`^Error: .*${path}.*permission denied[^\n]*$`));
  expect([exitCode, box.snapshot()]).toEqual([1, before]);
});

describe('limits', () => {
  const capped = (box, args) => box.cli(args, { nodeArgs: ['--max-old-space-size=100'], timeout: 30_000 });

  test.each([
    ['a file', { [CONFIG]: '#'.repeat(8 * 1024 * 1024 + 1) }, /over the limit of 8 MB/],
    ['nested lists', { [CONFIG]: `a = ${'['.repeat(1e6)}` }, /config\.toml:1: .*nested/],
    ['tables', { [CONFIG]: '[[x]]\n'.repeat(1.3e6) }, /config\.toml is over the limit of 500,000 tables/],
    ['inline tables', { [CONFIG]: `a = [${'{},'.repeat(2e6)}]` }, /limit of 500,000 tables/],
    ['keys', { [CONFIG]: Array.from({ length: 800_000 }, (_, n) => `k${n}=1\n`).join('') }, /limit of 250,000 keys/],
    ['dotted keys', { [CONFIG]: `${'a.'.repeat(1e5)}a = 1` }, /nested more than 64/],
    ['nested JSON', { '.codex/hooks.json': '['.repeat(1e6) }, /nested more than 64/],
    ['folders', { [role(`${'d/'.repeat(70)}a`)]: '' }, /over 64 deep/],
    [
      'roles',
      { [CONFIG]: Array.from({ length: 10_001 }, (_, n) => `agents.r${n}.description = "d"\n`).join('') },
      /limit of 10,000 roles/,
    ],
  ])('too much of %s is refused', async (_name, files, message) => {
    const { stderr, exitCode } = await capped(sandbox(files), ['init', '--yes']);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test('a config near the size limit is edited, within a modest heap', async () => {
    const text = `developer_instructions = """${'abc def\n'.repeat(500_000)}"""\nnotify = [${'"a", '.repeat(200_000)}]\n`;
    const box = sandbox({ [CONFIG]: text });
    expect((await box.cli(['init', '--yes'], { nodeArgs: ['--max-old-space-size=300'] })).exitCode).toBe(0);
    expect(box.read(CONFIG).startsWith(`${text}\n[agents]`)).toBe(true);
  });

  test('the block stays under 3 kB with 2,000 roles', async () => {
    const box = sandbox(
      Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [role(`r${n}`), roleFile(`役割_${n}`)])),
    );
    await must(box, 'add', 'zz', '--kind', 'worker');
    expect(Buffer.byteLength(box.read('AGENTS.md'))).toBeLessThan(3000);
    expect(box.read('AGENTS.md')).toMatch(/`zz`.*,\sand \d+ more/s);
  });

  test.skipIf(isWindows)('named pipes and link loops hang nothing', async () => {
    const box = sandbox({
      [role('a')]: roleFile('a'),
      '.codex/agents/up': { link: '..' },
      [role('self')]: { link: 'self.toml' },
      '.agents/skills/s/loop': { link: '..' },
    });
    const pipes = [
      role('pipe'),
      'package.json',
      '.gitignore',
      '.agents/skills/s/SKILL.md',
      '~/.codex/models_cache.json',
    ];
    execFileSync('mkfifo', pipes.map(box.path));
    await must(box, 'add', 'b', '--kind', 'worker');
    expect((await box.json(['doctor'])).roles).toHaveLength(2);
    for (const file of ['AGENTS.md', CONFIG]) {
      fs.rmSync(box.path(file));
      execFileSync('mkfifo', [box.path(file)]);
      await refused(box, ['init'], /a pipe or a device/);
    }
  });
});

describe('a file that another program has open', () => {
  const hold = (box, code, times) =>
    box.cli(['init', '--yes'], {
      nodeArgs: ['--require', join(import.meta.dirname, 'support/hold-file.cjs')],
      env: { HOLD: `AGENTS.md ${code} ${times}` },
    });

  test.each(['EPERM', 'EBUSY'])('is written once it is free (%s)', async (code) => {
    const box = sandbox(THEIRS);
    expect((await hold(box, code, 3)).exitCode).toBe(0);
    expect(box.read('AGENTS.md')).toContain('Roles:');
  });

  test.each(['EPERM', 'EBUSY'])('is named with that cause where it stays open (%s)', async (code) => {
    const box = sandbox(THEIRS);
    const before = box.snapshot();
    const { exitCode, stderr } = await hold(box, code, 1000);
    expect(stderr).toMatch(/AGENTS\.md: another program has it open.*Nothing was changed/);
    expect([exitCode, box.snapshot()]).toEqual([1, before]);
  });
});
