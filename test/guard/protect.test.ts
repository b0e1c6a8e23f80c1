import { describe, expect, test } from 'vitest';
import { protectedPaths } from '../../src/footprint/guard.ts';
import { CONFIG, must, refused } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { approve, CODEXES, delegate, WRITE } from './hook-support.ts';

const protect = (...paths) => paths.flatMap((path) => ['--protect', path]);
const protectedIn = (box) => protectedPaths(box.read(CONFIG));

describe.each(CODEXES)('in Codex $version', (codex) => {
  test('a protected path binds a hand-written role and not the main agent, until a flag frees it', async () => {
    const box = sandbox({ '.codex/agents/mine.toml': roleFile('mine') });
    await must(box, 'init', '--roles', 'none', ...protect('vendor/'));
    await approve(box, codex);
    const steps = { main: [WRITE('vendor/main')], mine: [WRITE('vendor/mine'), WRITE('src/mine')] };
    await delegate(box, codex, steps);
    expect(['vendor/main', 'vendor/mine', 'src/mine'].map(box.exists)).toEqual([true, false, true]);
    await must(box, 'init', '--roles', 'none', '--unprotect', 'vendor');
    await delegate(box, codex, steps);
    expect(box.exists('vendor/mine')).toBe(true);
  });
});

test('paths are added once, in one spelling, and taken away one by one or all at once', async () => {
  const box = sandbox();
  await must(box, 'init', ...protect('./vendor/', 'db\\schema.sql', '"odd" #name'));
  await must(box, 'init', ...protect('vendor', '**/*.{lock,snap}'));
  expect(protectedIn(box)).toEqual(['vendor', 'db/schema.sql', '"odd" #name', '**/*.{lock,snap}']);
  const { notices } = await must(box, 'init', '--unprotect', 'vendor/', '--unprotect', 'db/schema.sq');
  expect(notices).toEqual([expect.stringContaining('db/schema.sql'), expect.stringContaining('AGENTS.md still says')]);
  expect(protectedIn(box)).toHaveLength(3);
  await refused(box, ['init', '--protect', 'a', '--unprotect', 'a/'], /not to both/, 2);
  await must(box, 'init', ...protect('none', 'docs'));
  expect(protectedIn(box)).toEqual(['docs']);
  await must(box, 'init', ...protect('none'));
  expect(protectedIn(box)).toEqual([]);
  expect(box.read('AGENTS.md')).not.toContain('`none`');
});

test('a path is stored as git spells it', async () => {
  const box = sandbox({ 'src/Api/a.ts': '', 'vendor/a': '' });
  await must(box, 'init', ...protect('Vendor\\'));
  expect([protectedIn(box), box.read('AGENTS.md')]).toEqual([['vendor'], expect.stringContaining('change `vendor`.')]);
  const { roles } = await must(box, 'add', 'api', '--kind', 'worker', '--path', '.\\SRC\\api\\New\\*.ts');
  expect(roles[0].paths).toEqual(['src/Api/New/*.ts']);
});

test('a note with a comment after its path counts, and can be taken out', async () => {
  const box = sandbox({ [CONFIG]: '# create-codex-agents protect: vendor # legal\n' });
  await must(box, 'init', ...protect('vendor'));
  expect(box.read(CONFIG).match(/protect: .*/g)).toEqual(['protect: vendor # legal']);
  expect(JSON.stringify(await box.json(['doctor']))).not.toContain('guard-unprotected');

  await must(box, 'init', '--unprotect', 'vendor');
  expect(protectedIn(box)).toEqual([]);
});

test.each([
  undefined,
  '',
  '\uFEFF#:schema ./schema.json\r\nmodel = "gpt-6-luna" # mine',
  'developer_instructions = """\n# create-codex-agents protect: text\n"""\n',
])('remove --all gives back a config of %j', async (config) => {
  const box = sandbox(config === undefined ? {} : { [CONFIG]: config });
  await must(box, 'init', ...protect('a', 'b'));
  expect(protectedIn(box)).toEqual(['a', 'b']);
  await must(box, 'remove', '--all');
  expect(box.exists(CONFIG) ? box.read(CONFIG) : undefined).toBe(config);
});

test('a sentence in AGENTS.md protects nothing', async () => {
  const box = sandbox({ 'AGENTS.md': '## Repo rules\n\n- Never change `vendor/`.\n' });
  await must(box, 'init');
  await must(box, 'update');
  expect(protectedIn(box)).toEqual([]);
});

test.each([
  [['--no-guard', '--protect', 'vendor'], 'Without the guard'],
  [['--protect', '../other'], 'only paths in the repo'],
])('says where %j is only advice', async (args, words) => {
  expect((await must(sandbox(), 'init', ...args)).notices).toEqual([expect.stringContaining(words)]);
});
