import { expect, test } from 'vitest';
import { SETTING_ROWS } from '../../src/roles/settings.ts';
import { CONFIG, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const scripts = (own) => ({ 'package.json': JSON.stringify({ scripts: own }), 'src/a.test.js': '', 'db/a.sql': '' });
const APP = scripts({ test: 'jest' });
const LINTED = scripts({ test: 'jest', lint: 'eslint .' });
const PURPOSE = ['--purpose', 'review changes for security holes'];
const instructions = (box, name) => box.toml(role(name)).developer_instructions;

const SAMPLES = {
  path: 'src',
  protect: 'db',
  check: 'make all',
  model: 'gpt-6.3-astra',
  effort: 'low',
  language: 'Welsh',
};
const OPTIONAL = SETTING_ROWS.filter(([name]) => !['kind', 'purpose'].includes(name)).map(([, { flag, choices }]) => [
  flag,
  SAMPLES[flag] ?? choices?.at(-1) ?? 'sample',
]);
const EVERY_SETTING = OPTIONAL.flatMap(([flag, value]) => [`--${flag}`, value]);
const CLEAR_ALL = OPTIONAL.flatMap(([flag]) => ['--clear', flag]);

test('every setting gives the same file by edit as by add, and can be cleared', async () => {
  const [added, edited] = [sandbox(APP), sandbox(APP)];
  await must(added, 'add', 'a', ...PURPOSE, ...EVERY_SETTING);
  await must(edited, 'add', 'a', '--purpose', 'review the docs');
  await must(edited, 'edit', 'a', ...PURPOSE, ...EVERY_SETTING);
  expect(edited.snapshot()).toEqual(added.snapshot());
  await must(edited, 'edit', 'a', ...CLEAR_ALL);
  expect(Object.keys(edited.toml(role('a')))).toEqual(['name', 'description', 'developer_instructions']);
  expect(edited.read(role('a'))).not.toMatch(/sample|Welsh|make all/);
  expect(instructions(edited, 'a')).toContain('`npm test`');
});

test.each([
  ['a block', roleFile('a').replace('"Act as a."', '"""\nAct as a. \\\n  Twice.\n\n- Be kind.\n"""')],
  [
    'a literal block with CRLF and a BOM',
    `\uFEFF${roleFile('a').replace('"Act as a."', "'''\nC:\\temp\n'''")}# end`.replaceAll('\n', '\r\n'),
  ],
])('a hand-written role with %s takes every setting by splices, and gives the same bytes back', async (_name, text) => {
  const box = sandbox({ ...APP, [role('a')]: text });
  const { roles } = await must(box, 'edit', 'a', ...EVERY_SETTING, '--purpose', 'count "things"\nin C:\\x');
  expect(roles).toMatchObject([{ kind: null, paths: ['src'], protect: ['db'] }]);
  const lines = box.read(role('a')).replace('\uFEFF', '').split(/\r?\n/);
  for (const line of text.replace('\uFEFF', '').split(/\r?\n/)) expect(lines).toContain(line);
  expect(instructions(box, 'a')).toMatch(/count "things"\r?\nin C:\\x[\s\S]*`src`[\s\S]*`make all`/);
  expect(instructions(box, 'a')).not.toContain('How to work');
  await must(box, 'edit', 'a', ...CLEAR_ALL, '--clear', 'purpose');
  expect(box.read(role('a')).replace(/\s*\[features\]/, '')).toBe(text);
});

test('lines that the user wrote, changed or deleted stay so, and a clash is told', async () => {
  const box = sandbox(APP);
  await must(box, 'add', 'a', ...PURPOSE, '--model', 'gpt-6-luna');
  box.edit(role('a'), (text) =>
    text
      .replace(/^Purpose: .*/m, '$& in billing')
      .replace(/^Unknowns: .*\n/m, '')
      .replace('How to work:\n', '$&- Mine.\n'),
  );
  const { notices } = await must(box, 'edit', 'a', '--purpose', 'review slow queries for performance');
  expect(instructions(box, 'a')).toMatch(/security holes in billing\n[\s\S]*- Mine\.\n[\s\S]*Performance:/);
  expect(instructions(box, 'a')).not.toMatch(/Unknowns|Security:|Purpose: review slow/);
  expect(notices).toEqual([expect.stringMatching(/Your version stays.*Purpose: review slow/)]);
  expect(box.toml(role('a'))).toMatchObject({
    model: 'gpt-6-luna',
    description: expect.stringContaining('slow queries'),
  });
});

test('a new kind moves the role in the roster and frees it from the guard', async () => {
  const box = sandbox(APP);
  await must(box, 'init');
  await must(box, 'edit', 'reviewer', '--kind', 'worker');
  expect(box.read(role('reviewer'))).not.toMatch(/read-only|Change no files/);
  expect(box.read(SKILL)).toContain('Implement: `reviewer`, `worker`');
});

test('a new name reaches the file, the block and the roster, and undo is exact', async () => {
  const box = sandbox({ ...APP, 'AGENTS.md': 'Ask `worker` first.\n' });
  await must(box, 'init');
  const before = box.snapshot();
  await refused(box, ['edit', 'worker', '--name', 'reviewer'], /taken/);
  const { notices } = await must(box, 'edit', 'worker', '--name', 'builder');
  expect([box.exists(role('worker')), box.toml(role('builder')).name]).toEqual([false, 'builder']);
  for (const file of ['AGENTS.md', SKILL]) expect(box.read(file)).toContain('`builder`');
  expect(notices).toEqual([expect.stringContaining('still names worker')]);
  await must(box, 'undo');
  expect(box.snapshot()).toEqual(before);
});

test.each([
  '[agents.a] # mine\ndescription = "d"\nconfig_file = "agents/a.toml"\n',
  '[ "agents" . "a" ]\ndescription = "d"\nconfig_file = "agents/a.toml"\n',
  '[agents]\na = { description = "d", config_file = "agents/a.toml" }\n',
  '[agents]\na.description = "d"\na.config_file = "agents/a.toml"\n',
])('a declared role is renamed in its table: %j', async (config) => {
  const box = sandbox({ [CONFIG]: config, [role('a')]: 'developer_instructions = "Act."\n' });
  await must(box, 'edit', 'a', '--name', 'b');
  expect(box.toml(CONFIG).agents).toEqual({ b: { description: 'd', config_file: 'agents/a.toml' } });
  expect((await box.json(['list'])).roles.map(({ name }) => name)).toEqual(['b']);
});

test('bad edits are refused', async () => {
  const box = sandbox({ [role('a')]: roleFile('a') });
  await refused(box, ['edit', 'b', '--path', 'x'], /no role named "b"/);
  await refused(box, ['edit', 'a'], /Say what to change/, 2);
  await refused(box, ['edit', 'a', '--path', '../x'], /outside the repository/, 2);
  await refused(box, ['edit', 'a', '--clear', 'verbosty'], /Did you mean verbosity/, 2);
  await refused(box, ['edit', 'a', '--model', 'gpt-6-luna', '--effort', 'ultra'], /has no effort/, 2);
});

test('update --allow gives the role that add --allow gives', async () => {
  const [added, updated] = [sandbox(APP), sandbox(APP)];
  await must(added, 'add', 'a', ...PURPOSE, '--allow', 'make docs');
  await must(updated, 'add', 'a', ...PURPOSE);
  await must(updated, 'update', 'a', '--allow', 'make docs');
  expect(updated.snapshot()).toEqual(added.snapshot());
});

test('update carries new checks into roles and the skill, edited or not', async () => {
  const [box, fresh] = [sandbox(APP), sandbox(LINTED)];
  for (const own of [box, fresh]) await must(own, 'init');
  for (const own of [box, fresh]) {
    own.edit(role('worker'), (text) => text.replace(/`npm test`.*\n/, '$&  - `make e2e`, for the UI\n'));
    own.edit(SKILL, (text) => text.replace(/This repository's checks.*\n/, '$&Run them twice.\n'));
  }
  box.write(LINTED);
  expect((await must(box, 'update')).notices.join()).not.toContain('stays');
  const unstamped = (own, file) => own.read(file).replace(/generated: .*/, '');
  for (const file of [role('worker'), role('reviewer'), SKILL])
    expect(unstamped(box, file)).toBe(unstamped(fresh, file));
  expect((await must(box, 'update')).changes).toEqual([]);
});

test('checks that the user chose do not follow the repo, and later roles get those of init', async () => {
  const box = sandbox(APP);
  await must(box, 'init', '--check', 'make all');
  const { checks } = await must(box, 'add', 'a', ...PURPOSE);
  expect(checks).toEqual([{ command: 'make all', folder: '.', source: 'your choice' }]);
  await must(box, 'add', 'b', '--kind', 'worker', '--check', 'none');
  await must(box, 'edit', 'worker', '--clear', 'check');
  // Changed by hand in the note and in the text alike.
  box.edit(role('worker'), (text) => text.replaceAll('npm test', 'npm run unit'));
  box.write(LINTED);
  const { changes } = await must(box, 'update');
  expect(changes.filter(({ path }) => path !== role('worker'))).toEqual([]);
  expect(instructions(box, 'worker').match(/`npm .*/g)).toEqual(['`npm run unit`']);
});

test('a deleted line stays deleted when the role goes to another kind and back', async () => {
  const box = sandbox(APP);
  await must(box, 'init');
  box.edit(role('worker'), (text) => text.replace('- Do not commit.\n', ''));
  const before = box.read(role('worker'));
  await must(box, 'edit', 'worker', '--kind', 'reviewer');
  await must(box, 'update');
  await must(box, 'edit', 'worker', '--kind', 'worker');
  expect(box.read(role('worker'))).toBe(before);
});

test('a role whose stamp was taken out still follows the repo, and gets new keys beside the others', async () => {
  const box = sandbox(APP);
  await must(box, 'init');
  box.edit(role('worker'), (text) => text.replace(/.*generated:.*\n/, ''));
  box.write(LINTED);
  await must(box, 'update');
  await must(box, 'edit', 'worker', '--verbosity', 'low');
  expect(box.read(role('worker'))).toMatch(/"none"\nmodel_verbosity = "low"\ndeveloper[\s\S]*`npm run lint`/);
});

test('init --check reaches the set-up that is there, and a role that comes to need checks', async () => {
  const box = sandbox(APP);
  await must(box, 'init');
  await must(box, 'edit', 'reviewer', '--check', 'make own');
  box.edit(SKILL, (text) => `${text}\nTell the channel.\n`);
  for (const check of ['make a', 'make b']) {
    const { notices } = await must(box, 'init', '--check', check);
    expect(notices.join()).not.toContain('worker exists');
  }
  await must(box, 'edit', 'explorer', '--kind', 'worker');
  expect((await must(box, 'update')).changes).toEqual([]);
  const checksIn = (file) => box.read(file).match(/`(?:make|npm) \w+`/g);
  expect([role('worker'), role('explorer'), SKILL, role('reviewer')].flatMap(checksIn)).toEqual([
    ...Array(3).fill('`make b`'),
    '`make own`',
  ]);
});

test('a declared role without a name or instructions is given neither for good', async () => {
  const text = 'model = "gpt-6-luna"\n';
  const config = '[agents.one]\ndescription = "d"\nconfig_file = "one.toml"\n';
  const box = sandbox({ ...APP, [CONFIG]: config, '.codex/one.toml': text });
  await must(box, 'edit', 'one', '--name', 'uno', '--path', 'src');
  await must(box, 'edit', 'uno', '--clear', 'path');
  expect([box.read('.codex/one.toml'), box.read(CONFIG)]).toEqual([text, config.replace('.one', '.uno')]);
});

test('a new name tells of every file whose own text has the old one, and can leave the block alone', async () => {
  const box = sandbox(APP);
  await must(box, 'init');
  box.edit(SKILL, (text) => `${text}\nAsk \`worker\` twice.\n`);
  const block = box.read('AGENTS.md');
  const { notices } = await must(box, 'edit', 'worker', '--name', 'coder', '--no-agents-md');
  expect(notices).toEqual([`Your own text in ${SKILL} still names worker.`]);
  expect(box.read('AGENTS.md')).toBe(block);
});

test.each([
  'Never:\n- push\n\nAlso:\n- run the tests\n',
  'Also:\n- run the tests\n\nNever:\n- push\n',
  'Also:\n- Reply in French.\n',
])('their heading is not taken for ours: %j', async (own) => {
  const text = roleFile('a').replace('"Act as a."', `"""\n${own}"""`);
  const box = sandbox({ [role('a')]: text });
  await must(box, 'edit', 'a', '--language', 'French');
  expect(instructions(box, 'a')).toBe(own.includes('French') ? own : `${own}\nAlso:\n- Reply in French.\n`);
  await must(box, 'edit', 'a', '--clear', 'language');
  expect(box.read(role('a'))).toBe(text);
});

test('a comment inside a list outlasts a new list', async () => {
  const box = sandbox({ [role('a')]: roleFile('a', 'nickname_candidates = [\n  "Ada", # our first\n  # "Cy",\n]\n') });
  await must(box, 'edit', 'a', '--nickname', 'Bo');
  expect(box.read(role('a'))).toBe(roleFile('a', '# our first\n# "Cy",\nnickname_candidates = ["Bo"]\n'));
});

test.each([[['update']], [['edit', 'worker', '--verbosity', 'low']]])(
  'a role whose effort was changed by hand is still theirs after %j',
  async (args) => {
    const box = sandbox(APP);
    await must(box, 'init');
    box.edit(role('worker'), (text) => text.replace(/(?<=^model_reasoning_effort = ).*/m, '"xhigh"'));
    box.write(LINTED);
    await must(box, ...args);
    await must(box, 'remove', '--all');
    expect([role('worker'), role('reviewer')].map(box.exists)).toEqual([true, false]);
  },
);

test('a line that they reworded is named when its answer is cleared', async () => {
  const box = sandbox(APP);
  await must(box, 'add', 'a', '--kind', 'worker', '--protect', 'db');
  box.edit(role('a'), (text) => text.replace(/^- .*`db`.*/m, '$& Ever.'));
  const { notices } = await must(box, 'edit', 'a', '--clear', 'protect');
  expect(notices).toEqual([expect.stringMatching(/nothing in place of .*`db`/)]);
  expect(instructions(box, 'a')).toContain('Ever.');
});

test.each([
  ['lines', /.* lines: .*\n/],
  ['kind', /.* kind: .*\n/],
])('a role whose `%s` note was taken out keeps its text', async (_key, note) => {
  const box = sandbox(APP);
  await must(box, 'add', 'a', '--kind', 'worker', '--protect', 'db');
  box.edit(role('a'), (text) => text.replace(note, '').replace(/^- .*commit.*\n/m, ''));
  const before = instructions(box, 'a');
  await must(box, 'update');
  expect(instructions(box, 'a')).toBe(before);
  await must(box, 'edit', 'a', '--protect', 'src');
  expect(instructions(box, 'a')).toBe(before.replace('`db`', '`src`'));
});
