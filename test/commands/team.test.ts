import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { lint } from 'markdownlint/sync';
import * as prettier from 'prettier';
import { describe, expect, test } from 'vitest';
import v1Team from '../stored/v1-team.json';
import { runCodex } from '../support/codex.ts';
import { CONFIG, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

// What merges, formatters and other people's checkouts do to our files.

const CONFLICT = /^(?:<{7}|={7}|>{7}|\|{7})/m;
const add = (box, name, kind = 'worker') => must(box, 'add', name, '--kind', kind);

function commit(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--allow-empty', '--message=work');
}

/** Runs each piece of work on a branch of its own, and merges the two. Gives the files in conflict. */
async function merge(box, style, ours, theirs) {
  commit(box);
  box.git('branch', 'theirs');
  await ours();
  commit(box);
  box.git('checkout', '--quiet', 'theirs');
  await theirs();
  commit(box);
  box.git('checkout', '--quiet', '-');
  try {
    box.git('-c', `merge.conflictStyle=${style}`, 'merge', '--quiet', '--no-edit', 'theirs');
  } catch {
    // Git exits 1 on a conflict.
  }
  return box.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
}

describe.each(['merge', 'diff3', 'zdiff3'])('a conflict in the %s style', (style) => {
  test.each([
    ['# Ours\n', ['update']],
    [`# Ours\r\n\r\n${'0123456789\r\n'.repeat(4000)}`, ['doctor', '--fix']],
  ])('ends as if both roles had been added in turn: %#', async (text, mend) => {
    const [box, inTurn] = [sandbox({ 'AGENTS.md': text }), sandbox({ 'AGENTS.md': text })];
    const files = { [CONFIG]: 'project_doc_max_bytes = 8192\n' };
    const ours = async (own) => [await add(own, 'scout', 'explorer'), await add(own, 'critic', 'reviewer')];
    const theirs = (own) => add(own, 'security_auditor', 'reviewer');
    for (const own of [box, inTurn]) {
      own.write(files);
      await must(own, 'init');
    }
    await ours(inTurn);
    await theirs(inTurn);
    const conflicts = await merge(
      box,
      style,
      () => ours(box),
      () => theirs(box),
    );
    expect(conflicts).toEqual([SKILL, ...(mend.length > 1 ? [CONFIG] : []), 'AGENTS.md']);
    await box.cli([...mend, '--yes']);
    for (const file of [SKILL, 'AGENTS.md', CONFIG]) expect(box.read(file)).toBe(inTurn.read(file));
  });

  test.each([[{}], [{ 'AGENTS.md': '# Ours\n' }]])('is settled where both branches ran init: %j', async (files) => {
    const box = sandbox(files);
    const theirs = async () => {
      await must(box, 'init', '--roles', 'reviewer', '--threads', '8', '--check', 'make test');
      box.edit('AGENTS.md', (text) => `${text}\nTHEIR LINE\n`);
    };
    await merge(box, style, () => must(box, 'init', '--roles', 'worker'), theirs);
    await must(box, 'update');
    expect(Object.keys(box.snapshot()).filter((file) => CONFLICT.test(box.snapshot()[file]))).toEqual([]);
    expect(box.read('AGENTS.md')).toMatch(/Roles: `reviewer`, `worker`\.[\s\S]*:end -->\n\nTHEIR LINE\n$/);
    expect(box.toml(CONFIG).agents).toEqual({ max_concurrent_threads_per_session: 8 });
    await must(box, 'remove', '--all');
    expect(box.read('AGENTS.md')).toBe(files['AGENTS.md'] ? '# Ours\n\nTHEIR LINE\n' : 'THEIR LINE\n');
  });

  test('is settled where each branch protected a path', async () => {
    const box = sandbox({ [CONFIG]: '# Ours\n' });
    const protect = (path, threads) => () => must(box, 'init', '--protect', path, '--threads', threads);
    expect(await merge(box, style, protect('a', '4'), protect('b', '5'))).toContain(CONFIG);
    await must(box, 'update');
    expect(box.read(CONFIG).match(/(?<=protect: ).*|^# Ours/gm)).toEqual(['a', 'b', '# Ours']);
    expect(box.toml(CONFIG).agents).toEqual({ max_concurrent_threads_per_session: 5 });
  });

  describe('in a role that both branches changed', () => {
    const WORKER = role('worker');
    async function afterMerging(ours, theirs) {
      const box = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}' });
      await must(box, 'init', '--roles', 'worker');
      const work =
        ([files, ...args]) =>
        async () => [box.write(files), await must(box, ...args)];
      expect(await merge(box, style, work(ours), work(theirs))).toContain(WORKER);
      await must(box, 'update');
      return box;
    }
    const edit = (...flags) => [{}, 'edit', 'worker', ...flags];

    test('is settled where they changed different answers', async () => {
      const box = await afterMerging(edit('--verbosity', 'low'), edit('--language', 'French'));
      expect(box.toml(WORKER)).toMatchObject({
        model_verbosity: 'low',
        developer_instructions: expect.stringContaining('French'),
      });
      await must(box, 'remove', '--all');
      expect(box.exists(WORKER)).toBe(false);
    });

    test('is settled where each found another check', async () => {
      const box = await afterMerging(
        [{ 'package.json': '{"scripts":{"test":"jest","lint":"eslint ."}}' }, 'update'],
        [{ 'go.mod': 'module m\n', 'm.go': 'package m\n' }, 'update'],
      );
      for (const check of ['npm run lint', 'go test']) expect(box.toml(WORKER).developer_instructions).toContain(check);
      expect((await must(box, 'update')).changes).toEqual([]);
    });

    test('stays where each chose another check', async () => {
      const box = await afterMerging(edit('--check', 'make a'), edit('--check', 'make b'));
      expect(box.read(WORKER)).toMatch(/<{7}[\s\S]*make a[\s\S]*={7}[\s\S]*make b/);
    });
  });

  test("keeps every line of the user's, in the block and beside it", async () => {
    const box = sandbox({ 'AGENTS.md': '# Ours\n' });
    await must(box, 'init');
    const work = (name, inBlock) => async () => {
      await add(box, name);
      const withLines = (text) =>
        text.replace('<!-- create', `${name} above\n$&`).replace(/^Roles: .*\n/m, `$&${inBlock}`);
      box.edit('AGENTS.md', withLines);
    };
    await merge(box, style, work('a', 'Ask `a` first.\n'), work('b', ''));
    expect((await must(box, 'update')).notices.join()).toContain('still has a git conflict');
    const text = box.read('AGENTS.md');
    expect(text).toMatch(/^# Ours\n\n<{7}.*\na above\n={7}\nb above\n>{7}.*\n<!-- create/);
    expect(text).toContain('Roles: `a`, `b`, `explorer`, `reviewer`, `worker`.\nAsk `a` first.\n');
    expect((await must(box, 'update')).changes).toEqual([]);
  });

  test("keeps the block and the user's text where each branch appended one", async () => {
    const box = sandbox({ 'AGENTS.md': '# Ours\n', [CONFIG]: '# Ours\n' });
    const theirs = () =>
      box.write({ 'AGENTS.md': '# Ours\n\nMore.\n', [CONFIG]: '# Ours\n\n[features]\napps = false\n' });
    await merge(box, style, () => must(box, 'init'), theirs);
    await must(box, 'update');
    expect(box.read('AGENTS.md')).toMatch(/^# Ours\n\nMore\.\n\n<!-- create[^=]*:end -->\n$/);
    expect(Object.keys(box.toml(CONFIG))).toEqual(['features', 'agents']);
  });
});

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
