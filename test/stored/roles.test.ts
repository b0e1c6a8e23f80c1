import { expect, onTestFinished, test, vi } from 'vitest';
import { openSetup } from '../../src/codex/setup.ts';
import { keepingStamp } from '../../src/edit/stamp.ts';
import { openNamedRole } from '../../src/plan/edit.ts';
import { reviseRole } from '../../src/roles/revise.ts';
import { must, role, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import team from './v1-team.json';

// What `init` and `add` of 0.1.0 wrote in a repo with one test script.

const MORE_CHECKS = { 'package.json': '{"scripts":{"test":"jest","lint":"eslint ."}}' };
const AUDITOR = [
  '--purpose',
  'review migrations for locking problems',
  '--allow',
  'make schema',
  '--language',
  'Japanese',
];
const instructions = (box, name) => box.toml(role(name)).developer_instructions;

test('version 1 roles and skill that nobody edited become what we would write today', async () => {
  const [old, fresh] = [sandbox({ ...team, ...MORE_CHECKS }), sandbox(MORE_CHECKS)];
  expect((await must(old, 'update')).notices).toEqual([]);
  await must(
    fresh,
    'init',
    '--no-guard',
    ...['explorer', 'worker', 'reviewer'].flatMap((name) => ['--role', `name=${name},clear=personality`]),
  );
  await must(fresh, 'add', 'auditor', ...AUDITOR, '--clear', 'personality');
  for (const file of [...['explorer', 'worker', 'reviewer', 'auditor'].map(role), SKILL])
    expect(old.read(file)).toBe(fresh.read(file));
  expect((await must(old, 'update')).changes).toEqual([]);
});

test('edited ones get the new checks, and keep what was added, changed and deleted', async () => {
  const box = sandbox({ ...team, ...MORE_CHECKS });
  box.edit(role('worker'), (text) =>
    text.replace(/- Edit only the files.*\n/, '').replace('How to work:\n', '$&- Ask Ops first.\n'),
  );
  box.edit(
    role('auditor'),
    (text) => `${text.replace('too large to lock.', 'too large to lock, such as `orders`.')}# mine\n`,
  );
  box.edit(SKILL, (text) => `${text}\nTell the channel.\n`);
  await must(box, 'update');
  for (const file of [role('worker'), role('auditor'), SKILL]) expect(box.read(file)).toContain('`npm run lint`');
  expect(instructions(box, 'worker')).toContain('- Ask Ops first.\n');
  expect(instructions(box, 'worker')).not.toMatch(/commit|stash|assigned to you/i);
  expect(box.read(role('auditor'))).toMatch(/such as `orders`\.\n[\s\S]*# mine\n$/);
  expect(box.read(role('auditor')).match(/allow: .*/g)).toEqual(['allow: make schema']);
  expect(box.read(SKILL)).toMatch(/Tell the channel\.\n$/);
  expect((await must(box, 'update')).changes).toEqual([]);
  expect((await must(box, 'remove', '--all')).roles.map(({ name }) => name)).toEqual(['explorer', 'reviewer']);
});

test('a line of checks that the user changed stays theirs', async () => {
  const box = sandbox({ ...team, ...MORE_CHECKS });
  for (const file of [role('worker'), SKILL]) box.edit(file, (text) => text.replace('`npm test`', '`make test`'));
  const lines = [role('worker'), SKILL].map((file) => /.*`make test`.*/.exec(box.read(file))[0]);
  const { notices } = await must(box, 'update');
  for (const [index, file] of [role('worker'), SKILL].entries()) {
    expect(box.read(file)).toContain(lines[index]);
    expect(notices.join()).toContain(file);
  }
  expect(instructions(box, 'worker')).not.toContain('npm');
});

test('an edited version 1 role takes a new purpose', async () => {
  const box = sandbox(team);
  box.edit(role('auditor'), (text) => text.replace('How to work:\n', '$&- Ask Ops first.\n'));
  await must(box, 'edit', 'auditor', '--purpose', 'review the API for security holes');
  expect(box.read(role('auditor'))).not.toMatch(/migration/i);
  expect(instructions(box, 'auditor')).toMatch(/Ask Ops first[\s\S]*Security:[\s\S]*Japanese/);
});

test('an allowed command that looks like a check stays allowed', async () => {
  const box = sandbox({ ...team, ...MORE_CHECKS });
  box.edit(role('auditor'), (text) => keepingStamp(text, text.replaceAll('make schema', 'cargo test')));
  await must(box, 'update');
  expect(box.read(role('auditor')).match(/allow: .*/g)).toEqual(['allow: cargo test']);
});

test('a check that was added by hand stays, and in its place, where no other role has the old list', async () => {
  const box = sandbox({ [role('worker')]: team[role('worker')], ...MORE_CHECKS });
  box.edit(role('worker'), (text) => text.replace('`npm test`', '`npm test`, `pytest`'));
  await must(box, 'update');
  expect(instructions(box, 'worker')).toMatch(/How to work:\n(?:- .*\n)+- .*`npm test`, `pytest`.*\n(?:- .*\n)*\nStop/);
});

test('a purpose of several lines is read whole from an edited role', async () => {
  const box = sandbox(team);
  box.edit(role('auditor'), (text) => text.replace(/^(Purpose: review migrations) (.*)/m, '$1\n$2\n\nAsk Ops first.'));
  await must(box, 'edit', 'auditor', '--purpose', 'review the API for security holes');
  expect(box.read(role('auditor'))).not.toMatch(/locking/);
  expect(instructions(box, 'auditor')).toContain('security holes\n\nAsk Ops first.\n');
});

test('a version 1 role without its stamp follows the repo too', async () => {
  const box = sandbox({ ...team, ...MORE_CHECKS });
  box.edit(role('worker'), (text) => text.replace(/.*generated:.*\n/, ''));
  await must(box, 'update');
  expect(instructions(box, 'worker').match(/.*npm.*/g)).toEqual(['  - `npm test`, `npm run lint`']);
  expect(box.read(role('worker'))).not.toContain('generated:');
  expect((await must(box, 'update')).changes).toEqual([]);
});

test('a bullet of theirs stays in its section, next to lines that they reworded', async () => {
  const box = sandbox(team);
  box.edit(role('worker'), (text) =>
    text.replace('surrounding code first', 'crate first').replace(/- Edit only the files.*\n/, '$&- Never unwrap.\n'),
  );
  await must(box, 'update');
  await must(box, 'edit', 'worker', '--focus', 'tests');
  expect(instructions(box, 'worker')).toMatch(/How to work:\n(?:- .*\n)*- Read the crate.*\n(?:- .*\n)*- Never unwrap/);
});

test.each([
  ['the skill', SKILL],
  ['another role', role('worker')],
])('a role loses a check that has gone and that %s names, and keeps what it was allowed', async (_what, other) => {
  const files = { [role('auditor')]: team[role('auditor')], [other]: team[other] };
  const box = sandbox({ ...files, 'package.json': '{"scripts":{}}' });
  await must(box, 'update');
  expect(box.read(role('auditor')).match(/npm test|allow: .*/g)).toEqual(['allow: make schema']);
});

test('a version 1 draft outlasts update and edit, until there is a new draft', async () => {
  const box = sandbox({ ...team, ...MORE_CHECKS });
  const withDraft = (text) =>
    text
      .replace(/^description = .*/m, 'description = "Drafted."')
      .replace(/(How to work:\n)(?:- .*\n)+?(?=- When running)/, '$1- Start in db/.\n');
  box.edit(role('auditor'), (text) => keepingStamp(text, withDraft(text)));
  await must(box, 'update');
  expect((await must(box, 'edit', 'auditor', '--protect', 'db')).notices).toEqual([]);
  expect(box.read(role('auditor'))).toMatch(/"Drafted\."[\s\S]*How to work:\n- Start in db\/\.\n[\s\S]*`npm run lint`/);

  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const setup = openSetup({ cwd: box.project });
  const opened = await openNamedRole(setup, 'auditor');
  const drafted = { description: 'Again.', instructions: '- Start in sql/.' };
  const { text } = await reviseRole(opened, { ...opened.role, drafted }, '.', true);
  expect(text.match(/Drafted\.|Again\.|Start in \w+/g)).toEqual(['Again.', 'Start in sql']);
});

test("an effort that was changed by hand stays theirs in a clone, though it is another budget's", async () => {
  const box = sandbox(team);
  box.edit(role('worker'), (text) => text.replace('"medium"', '"high"'));
  await must(box, 'update');
  expect((await must(box, 'remove', '--all')).roles.map(({ name }) => name)).toEqual([
    'auditor',
    'explorer',
    'reviewer',
  ]);
});
