import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { lint } from 'markdownlint/sync';
import * as prettier from 'prettier';
import { describe, expect, test } from 'vitest';
import v1Team from '../stored/v1-team.json';
import { runCodex } from '../support/codex.ts';
import { isWindows, must, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

// What formatters and other people's checkouts do to our files.

const add = (box, name, kind = 'worker') => must(box, 'add', name, '--kind', kind);

function commit(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--allow-empty', '--message=work');
}

test('text that equals what we would generate is no hand edit, and a doubled block is undoubled', async () => {
  const box = sandbox({ 'AGENTS.md': '# Ours\n' });
  await must(box, 'init');
  for (const file of ['AGENTS.md', SKILL]) box.edit(file, (text) => text.replace(/start v2 \w+/, 'start v2 00000000'));
  expect((await add(box, 'a')).notices.join()).not.toContain('edited');
  const once = box.read('AGENTS.md');
  box.write({ 'AGENTS.md': once + once.slice('# Ours\n'.length) });
  await must(box, 'update');
  expect([box.read('AGENTS.md'), once.includes('`a`'), box.read(SKILL).includes('`a`')]).toEqual([once, true, true]);
});

describe('formatters and linters', () => {
  const BIOME = join(import.meta.dirname, '../../node_modules/@biomejs/biome/bin/biome');
  const MANY = [
    '--role',
    'name=accessibility_reviewer,kind=reviewer',
    '--role',
    'name=database_migration_reviewer,kind=reviewer',
  ];
  const written = async (box, ...flags) => (await must(box, 'init', ...flags)).changes.map(({ path }) => path);
  const markdownFaults = (box, files) => {
    const strings = Object.fromEntries(
      files.filter((file) => file.endsWith('.md')).map((file) => [file, box.read(file)]),
    );
    return Object.entries(lint({ strings })).flatMap(([file, faults]) =>
      faults.map(({ ruleNames }) => `${file} ${ruleNames[1]}`),
    );
  };
  const formatted = (box, file, options = {}) => prettier.format(box.read(file), { filepath: file, ...options });
  const isForPrettier = (file) => /\.(?:md|json|cjs)$/.test(file);

  test.each([
    [{}, []],
    [{ 'AGENTS.md': '', 'CLAUDE.md': 'x\n' }, []],
    [{ 'CLAUDE.md': 'x\n' }, [...MANY, '--language', 'French', '--protect', 'vendor/']],
    [{ 'AGENTS.md': '# Ours\n\n## Delegation\n\n- one\n' }, ['--language', 'French']],
    [{ 'AGENTS.md': `# Ours\n${'\nA short line.\n'.repeat(2500)}` }, []],
  ])('Prettier and markdownlint pass what init writes: %#', async (files, flags) => {
    const box = sandbox({ ...files, 'package.json': '{"devDependencies":{"prettier":"3"},"scripts":{"test":"jest"}}' });
    const paths = await written(box, ...flags);
    expect(markdownFaults(box, paths)).toEqual([]);
    for (const file of paths.filter(isForPrettier)) expect(box.read(file)).toBe(await formatted(box, file));
  });

  test.each(['Ours\n====\n\n```text\n- no\n```\n\n* one\n', '# Ours #\n\n+ one\n'])(
    'the block takes the list markers and headings of %j',
    async (text) => {
      const box = sandbox({ 'AGENTS.md': text });
      await must(box, 'init', '--language', 'French');
      await add(box, 'a');
      expect(markdownFaults(box, ['AGENTS.md'])).toEqual([]);
    },
  );

  test('Biome passes what init writes', async () => {
    const box = sandbox({ 'biome.json': '{}\n' });
    await must(box, 'init');
    const { status, stderr } = spawnSync(process.execPath, [BIOME, 'ci', '--colors=off', '--error-on-warnings'], {
      cwd: box.project,
    });
    expect(status, String(stderr)).toBe(0);
    expect(markdownFaults(box, [SKILL])).toEqual([]);
    expect((await runCodex(box, undefined, { prompt: '$feature-delivery' })).requests[0].raw).toContain('Input gate');
  });

  test('running Prettier over a skill of 0.1.0 is no hand edit', async () => {
    const files = Object.entries(v1Team).filter(([file]) => file.startsWith('.agents/') && isForPrettier(file));
    const box = sandbox(Object.fromEntries(files));
    for (const [file] of files) box.write({ [file]: await formatted(box, file) });
    expect(files.some(([file, text]) => box.read(file) !== text)).toBe(true);
    await must(box, 'remove', '--skill');
    expect(files.filter(([file]) => box.exists(file))).toEqual([]);
  });

  test('running Prettier with other settings is no hand edit', async () => {
    const box = sandbox();
    const options = { proseWrap: 'always', printWidth: 50, singleQuote: true, tabWidth: 4, semi: false };
    for (const file of (await written(box, ...MANY)).filter(isForPrettier))
      box.write({ [file]: await formatted(box, file, options) });
    expect((await must(box, 'update')).changes).toEqual([]);
    expect((await add(box, 'a')).notices.join()).not.toContain('edited');
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual({});
  });
});

test.skipIf(isWindows)("the skill's script runs in a checkout made with autocrlf=true", async () => {
  const box = sandbox({ 'a.txt': 'a\n' });
  const script = SKILL.replace('SKILL.md', 'scripts/verify-changed-files.sh');
  await must(box, 'init');
  commit(box);
  box.git('config', 'core.autocrlf', 'true');
  fs.unlinkSync(box.path(script));
  box.git('checkout', '--', script);
  expect(box.read(script)).toContain('\r\n');
  const run = (...args) =>
    spawnSync('sh', [script, ...args], { cwd: box.project, env: { ...box.env, TMPDIR: box.root }, encoding: 'utf8' });
  const id = run('snapshot').stdout.trim();
  box.write({ 'a.txt': 'b\n', 'my file': '' });
  expect(run('check', id, 'my file')).toMatchObject({ status: 1, stdout: 'a.txt\n' });
});
