import { expect, test } from 'vitest';
import { CONFIG, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

async function add(box, purpose, ...rest) {
  const result = await must(box, 'add', '--purpose', purpose, ...rest);
  return { ...result, ...result.roles[0], toml: box.toml(result.roles[0].file) };
}

test('the purpose shapes the kind, the model, the description and the instructions', async () => {
  const box = sandbox({ 'Cargo.toml': '[package]\nname = "x"\n' });
  const diagnoser = await add(box, 'find out why the build fails');
  const auditor = await add(box, '認証まわりのセキュリティレビュー');
  const tester = await add(box, 'write the missing unit tests');
  expect([diagnoser, auditor, tester].map(({ kind }) => kind)).toEqual(['explorer', 'reviewer', 'worker']);
  expect(diagnoser.toml.developer_instructions).toMatch(/Purpose: find out why the build fails\n[\s\S]*at most three/);
  expect(diagnoser.toml.description).toContain('error output');
  expect(auditor.toml.developer_instructions).toContain('untrusted input');
  expect(auditor.model).toContain('astra');
  expect(tester.toml.developer_instructions).toMatch(/`cargo test`[\s\S]*each new test can fail/);
});

test('two purposes of one kind differ by more than their own sentence', async () => {
  const box = sandbox();
  const lines = async (purpose) => (await add(box, purpose)).toml.developer_instructions.split('\n');
  const [first, second] = [
    await lines('list every caller of a function'),
    await lines('plan a feature before anyone codes'),
  ];
  expect(first.filter((line) => !second.includes(line)).length).toBeGreaterThanOrEqual(3);
});

test('an unclear purpose gets a kind that does not edit, and a word about it', async () => {
  const { kind, notices } = await add(sandbox(), 'stuff');
  expect(kind).not.toBe('worker');
  expect(notices.join()).toMatch(/unclear.*--kind/);
});

test('every further setting is written under a key that takes effect', async () => {
  const flags =
    '--kind reviewer --focus ui --model gpt-6-luna --verbosity low --summary concise --personality none --nickname Ada --nickname Bo --disable apps --disable-skill x --language Français --allow tsc';
  const box = sandbox();
  const { toml, file } = await add(box, 'pages', ...flags.split(' '));
  expect(toml).toEqual({
    name: expect.any(String),
    description: expect.any(String),
    developer_instructions: expect.stringMatching(/keyboard[\s\S]*Reply in Français/),
    model: 'gpt-6-luna',
    model_reasoning_effort: 'high',
    model_verbosity: 'low',
    model_reasoning_summary: 'concise',
    personality: 'none',
    nickname_candidates: ['Ada', 'Bo'],
    features: { apps: false },
    skills: { config: [{ name: 'x', enabled: false }] },
  });
  expect(box.read(file)).toContain('# create-codex-agents allow: tsc\n');
});

test('a suggested name is free in every layer, and no file is overwritten', async () => {
  const { name } = await add(sandbox(), 'write tests');
  const box = sandbox({ [`~/${role('a')}`]: roleFile(name.toUpperCase()), [role('Helper')]: roleFile('other') });
  expect((await add(box, 'write tests')).name).not.toBe(name);
  expect((await add(box, 'write docs', 'helper')).file).toBe(role('helper-2'));
});

test('it joins a hand-written set-up in any layout, past a role that Codex drops', async () => {
  const box = sandbox({
    [CONFIG]: '[agents.declared]\ndescription = "d"\nconfig_file = "roles/x.toml"\n[agents.bare]\ndescription = "d"\n',
    '.codex/roles/x.toml': 'model = "gpt-6-luna"\n',
    [role('deep/er')]: roleFile('nested'),
    [role('broken')]: 'name = "oops',
  });
  const { notices } = await add(box, 'write docs', 'scribe');
  expect(box.read('AGENTS.md')).toContain('Roles: `bare`, `declared`, `nested`, `scribe`.');
  expect(box.read(SKILL)).toMatch(/Implement: `scribe`\n.*`bare`, `declared`, `nested`/);
  expect(notices.join()).toContain('Codex drops 1 role');
  expect(box.exists('.codex/hooks.json')).toBe(false);
});

test('what the user declined stays out, and init puts it back', async () => {
  const box = sandbox();
  await must(box, 'init', '--no-skill', '--no-agents-md');
  expect((await add(box, 'write docs')).changes).toHaveLength(1);
  await must(box, 'init');
  expect([box.exists('AGENTS.md'), box.exists(SKILL)]).toEqual([true, true]);
});

test('--force replaces the holder of a name, wherever it is', async () => {
  const box = sandbox({ [role('sub/other')]: roleFile('a'), [CONFIG]: '[agents.b]\ndescription = "d"\n' });
  expect((await add(box, 'write docs', 'a', '--force')).file).toBe(role('sub/other'));
  await add(box, 'write tests', 'b', '--force');
  expect((await box.json(['doctor'])).roles.map(({ kind }) => kind)).toEqual(['worker', 'worker']);
  expect(box.toml(CONFIG).agents.b).toBeUndefined();
});

test('an unknown model is accepted, with a did-you-mean', async () => {
  const { model, notices } = await add(sandbox(), 'write docs', '--model', 'gpt-6-lnua');
  expect([model, notices.join()]).toEqual(['gpt-6-lnua', expect.stringContaining('Did you mean gpt-6-luna?')]);
});

test.each([
  [['add', '../x', '--kind', 'worker'], /is a path/],
  [['add', 'a.toml', '--kind', 'worker'], /is a path/],
  [['add', 'two words', '--kind', 'worker'], /cannot be a role's name/],
  [['add', 'nul', '--kind', 'worker'], /Windows/],
  [['add'], /--purpose/],
  [['add', '--purpose', ' '], /purpose is empty/],
  [['add', '--purpose'], /--purpose needs a value/],
  [['add', '--kind', 'wroker'], /Did you mean worker/],
  [
    ['add', '--kind', 'worker', '--model', 'gpt-6-luna', '--effort', 'ultra'],
    /gpt-6-luna has no effort "ultra".*low, medium/,
  ],
  [['add', '--kind', 'worker', '--nickname', 'Zoë'], /ASCII/],
  [['add', '--kind', 'worker', '--disable', 'web_search'], /shell_tool/],
  [['add', '--kind', 'reviewer', '--allow', 'a\nmodel = "x"'], /one line/],
  [['init', '--threads', '0'], /whole number from 1/],
  [['init', '--buget', 'economy'], /Did you mean --budget/],
  [['init', '--parent-model', 'gpt-6-luna', '--parent-effort', 'ultra'], /--parent-effort/],
  [['init', '--skill-name', '../x'], /skill's name/],
  [['init', '--cwd', 'nowhere'], /not a folder/],
  [['docter'], /Did you mean doctor/],
  [['remove'], /--all/],
])('wrong usage: %j', (args, message) => refused(sandbox(), args, message, 2));

test.each([
  [
    { [CONFIG]: 'a = 1\ntoken = "s3cret\n' },
    /^Error: \.codex\/config\.toml:2: This is not valid TOML(?!.*s3cret).*Mend/,
  ],
  [{ '~/.codex/config.toml': '[a' }, /~\/\.codex\/config\.toml:1: /],
  [{ [CONFIG]: 'agents = 5\n' }, /config\.toml:1: /],
  [{ [CONFIG]: Buffer.from('\uFEFFa = 1', 'utf16le') }, /config\.toml: It is not UTF-8/],
  [{ '.codex': '' }, /\.codex: This is a file, where a folder is expected/],
  [{ '.codex/agents': '' }, /agents: This is a file/],
  [{ 'AGENTS.md/x': '' }, /AGENTS\.md: This is a folder/],
  [{ 'AGENTS.md': Buffer.from('caf\xe9\n', 'latin1') }, /AGENTS\.md: It is not UTF-8/],
  [{ '.codex/hooks.json': '{\n"hooks": {,}}' }, /hooks\.json:2: This is not valid JSON/],
  [{ '.codex/hooks.json': '{"hooks": []}' }, /`hooks` must hold an object/],
])('bad files: %#', (files, message) => refused(sandbox(files), ['init'], message));

test('an AGENTS.md that is not UTF-8 is left alone, and does not stop add', async () => {
  const box = sandbox({ 'AGENTS.md': Buffer.from('caf\xe9\n', 'latin1') });
  const before = box.snapshot()['AGENTS.md'];
  expect((await add(box, 'write docs')).notices.join()).toContain('not UTF-8');
  expect(box.snapshot()['AGENTS.md']).toBe(before);
});

test('--json prints one object on failure too', async () => {
  expect(await sandbox().json(['add', '--nope'])).toEqual({
    error: { message: expect.stringContaining('--nope') },
    exitCode: 2,
  });
});

test('a check that the purpose names runs in the one folder that has its tool', async () => {
  const box = sandbox({ 'pay/go.mod': 'module pay\n', 'pay/a_test.go': '', Makefile: 'lint:\n\ttrue\n' });
  const { toml } = await add(box, 'pay/ のバグを直して、最後に `go test ./...` を実行');
  expect(toml.developer_instructions).toContain('  - In `pay`: `go test ./...`\n');
});
