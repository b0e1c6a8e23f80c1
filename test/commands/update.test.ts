import { expect, test } from 'vitest';
import { CONFIG, catalog, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const MODELS = {
  '~/.codex/models_cache.json': catalog([
    'gpt-7-astra',
    'gpt-7-sol',
    { slug: 'gpt-7-luna', efforts: ['low', 'medium', 'high'] },
    'gpt-6-sol',
    { slug: 'gpt-5.6-terra', upgrade: { model: 'gpt-6-sol' } },
  ]),
};
const pinned = (model, effort) =>
  `# mine\r\n${roleFile('a').replaceAll('\n', '\r\n')}model  =  "${model}"  # why\r\nmodel_reasoning_effort = "${effort}"`;

test.each([
  ['gpt-6-sol high', 'gpt-7-sol high'],
  ['gpt-5.6-terra low', 'gpt-7-sol low'],
  ['gpt-5.4 xhigh', 'gpt-7-sol xhigh'],
  ['gpt-5.3-codex high', 'gpt-7-sol high'],
  ['gpt-5.4-mini xhigh', 'gpt-7-luna high'],
  ['gpt-5.3-codex-spark minimal', 'gpt-7-luna low'],
  ['gpt-7-sol Extra-High', 'gpt-7-sol xhigh'],
  ['gpt-7-luna ultra', 'gpt-7-luna high'],
])('%s becomes %s, and no other byte changes', async (from, to) => {
  const box = sandbox({ ...MODELS, [role('a')]: pinned(...from.split(' ')) });
  await must(box, 'update');
  expect(box.read(role('a'))).toBe(pinned(...to.split(' ')));
});

test.each(['claude-opus-5', 'gpt-oss-120b', 'openai/gpt-5.4', 'gpt-9-sol', `gpt-5${'-'.repeat(80)}x`])(
  '%s is left and named',
  async (model) => {
    const box = sandbox({ ...MODELS, [role('a')]: pinned(model, 'high') });
    for (const flags of [[], ['--budget', 'economy']]) {
      expect(await must(box, 'update', ...flags)).toMatchObject({
        changes: [],
        notices: [expect.stringContaining(`a (${model})`)],
      });
    }
  },
);

test("another budget gives what init would have, and keeps a role's depth", async () => {
  const [moved, fresh] = [sandbox(), sandbox()];
  await must(moved, 'init', '--role', 'audit for security holes');
  await must(moved, 'update', '--budget', 'quality');
  await must(fresh, 'init', '--role', 'audit for security holes', '--budget', 'quality');
  expect(moved.snapshot()).toEqual(fresh.snapshot());
  await must(moved, 'update', 'worker', '--budget', 'inherit');
  expect(Object.keys(moved.toml(role('worker')))).toEqual([
    'name',
    'description',
    'personality',
    'developer_instructions',
  ]);
});

test('a model of your choice comes with an effort that it has', async () => {
  const box = sandbox({
    ...MODELS,
    [CONFIG]: 'model_reasoning_effort = "xhigh"\n',
    [role('a')]: roleFile('a'),
    [role('b')]: roleFile('b'),
  });
  expect((await must(box, 'update', 'a', '--model', 'gpt-7-luna')).roles).toMatchObject([
    { name: 'a', model: 'gpt-7-luna', effort: 'high' },
  ]);
  await refused(box, ['update', 'a', '--effort', 'xhigh'], /has no effort "xhigh"/, 2);
  await refused(box, ['update', 'c'], /no role named "c"/);
});

test("a stale default is mended, and stays the user's key", async () => {
  const text = (model, effort) =>
    `[agents]\ndefault_subagent_model = "${model}"\ndefault_subagent_reasoning_effort = "${effort}"\n`;
  const box = sandbox({ ...MODELS, [CONFIG]: text('gpt-5.4-mini', 'xhigh') });
  await must(box, 'update');
  expect(box.read(CONFIG)).toBe(text('gpt-7-luna', 'high'));
});

test('--guard puts a hand-written role under the guard, and --no-guard takes it out', async () => {
  const text = roleFile('a', 'model = "gpt-5.4"\nsandbox_mode = "read-only"\n');
  const box = sandbox({ [role('a')]: text, 'go.mod': 'module x\n' });
  await must(box, 'update', 'a', '--guard', '--allow', 'make lint');
  expect(box.read(role('a'))).toMatch(
    /^# create-codex-agents guard: read-only\n# create-codex-agents allow: make lint\n/,
  );
  expect([box.read(role('a')).endsWith(text), box.exists('.codex/hooks.json')]).toEqual([true, true]);
  expect((await must(box, 'update', 'a', '--guard')).changes).toEqual([]);
  expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).not.toContain('inert-key');
  await must(box, 'update', 'a', '--no-guard');
  expect(box.read(role('a'))).not.toContain('guard:');
});

test('a file outside the project is not edited because a config points at it', async () => {
  const box = sandbox({
    [CONFIG]: '[agents.a]\ndescription = "d"\nconfig_file = "~/a.toml"\n',
    '~/a.toml': 'model = "gpt-5.4"\n',
  });
  await refused(box, ['update'], /outside the project/);
  await must(box, 'remove', 'a');
  expect(box.exists('~/a.toml')).toBe(true);
});

test("an edited skill with today's wording follows the checks in silence, and outlasts --force", async () => {
  const box = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}' });
  await must(box, 'init');
  box.edit(SKILL, (text) => `${text}\nTell the channel.\n`);
  box.write({ 'package.json': '{"scripts":{"test":"jest","lint":"eslint ."}}' });
  for (const flags of [[], ['--force']]) expect((await must(box, 'update', ...flags)).notices).toEqual([]);
  expect(box.read(SKILL)).toMatch(/`npm run lint`[\s\S]*Tell the channel\.\n$/);
});
