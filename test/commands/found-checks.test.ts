import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { denialFor } from '../../src/guard/ask.ts';
import { sandbox } from '../support/sandbox.ts';

const scripts = (table, rest = {}) => JSON.stringify({ scripts: table, ...rest });
const NODE = scripts({ test: 'jest', lint: 'eslint .' }, { dependencies: { 'react-dom': '19' } });
const APP = { 'web/package.json': NODE, 'api/pyproject.toml': '[project]\ndependencies = ["fastapi", "pytest"]\n' };
const file = (name) => `.codex/agents/${name}.toml`;
const textOf = (box, name) => box.toml(file(name)).developer_instructions;
const notesOf = (box, name, key) =>
  [...box.read(file(name)).matchAll(new RegExp(`^# create-codex-agents ${key}: (.*)`, 'gm'))].map(([, value]) => value);
const findings = async (box) => (await box.json(['doctor'])).findings;

describe("with checks in the agents' instructions", () => {
  const FILES = {
    'package.json': scripts({ test: 'jest', lint: 'eslint --fix .' }),
    'AGENTS.md': 'Run `npm test` only when asked. Run `npm run lint` last.\n',
  };

  test('roles and the skill are sent there, and a reviewer is kept from the one that rewrites', async () => {
    const box = sandbox(FILES);
    expect(await box.json(['init', '--yes'])).toMatchObject({ checks: [], checksIn: ['AGENTS.md'] });
    expect(textOf(box, 'worker')).toContain('Those in `AGENTS.md`');
    expect(textOf(box, 'worker')).not.toContain('npm');
    expect(textOf(box, 'reviewer')).toContain('Do not run `npm run lint`');
    expect(box.read('.agents/skills/feature-delivery/SKILL.md')).toContain('checks from `AGENTS.md`');
    expect((await box.json(['update', '--yes'])).changes).toEqual([]);
  });

  test('chosen checks beat them, until they are cleared', async () => {
    const box = sandbox(FILES);
    await box.json(['init', '--yes']);
    await box.json(['edit', 'worker', '--check', 'make quick', '--yes']);
    await box.json(['update', '--yes']);
    expect([notesOf(box, 'worker', 'check'), notesOf(box, 'worker', 'checks-in')]).toEqual([['make quick'], []]);

    await box.json(['edit', 'worker', '--clear', 'check', '--yes']);
    expect([notesOf(box, 'worker', 'check'), notesOf(box, 'worker', 'checks-in')]).toEqual([[], ['AGENTS.md']]);
  });

  test('update follows them when they come', async () => {
    const box = sandbox({ 'package.json': NODE });
    await box.json(['init', '--yes']);
    box.edit('AGENTS.md', (text) => `${FILES['AGENTS.md']}\n${text}`);
    await box.json(['update', '--yes']);
    expect([notesOf(box, 'worker', 'check'), notesOf(box, 'worker', 'checks-in')]).toEqual([[], ['AGENTS.md']]);
  });
});

test('a suggested worker has an area, no limit, and every line of the plain worker', async () => {
  const box = sandbox({ ...APP, 'web/AGENTS.md': 'Use tabs.\n' });
  const { roles } = await box.json(['init', '--suggested', '--yes']);
  expect(roles.find(({ name }) => name === 'frontend_worker')).toMatchObject({ area: ['web'], paths: [] });

  const text = textOf(box, 'frontend_worker');
  const plainLines = textOf(box, 'worker').match(/^- .*/gm);
  expect(plainLines.filter((line) => !text.includes(line))).toEqual([]);
  expect(text).toContain('You work mainly in `web`.\n- Read `web/AGENTS.md` before you start.');
  expect(text).not.toContain('pytest');
});

test.each([
  [{ 'package.json': scripts({ test: 'jest', lint: 'eslint .', format: 'prettier --check .' }) }],
  [{ Makefile: 'test:\n\tgo test ./...\nfmt:\n\ttest -z "$$(gofmt -l .)"\n', 'go.mod': 'module a\n' }],
  [{ Gemfile: '', '.rspec': '', 'CONTRIBUTING.md': '`bundle exec standardrb -a`' }],
])('no role is offered a check that its guard would deny: %j', async (files) => {
  const box = sandbox(files);
  await box.json(['init', '--yes']);
  const offered = notesOf(box, 'reviewer', 'check');
  expect(offered).not.toEqual([]);
  expect(offered.filter((line) => denialFor({ isReadOnly: true }, line, box.project))).toEqual([]);
});

test('a chosen check is offered only to the roles whose guard lets it run', async () => {
  const box = sandbox({
    'package.json': scripts({ test: 'jest', lint: 'eslint --fix .' }),
    'api/a.js': '',
    'b.js': '',
  });
  const { notices } = await box.json(['init', '--check', 'npm test', '--check', 'npm run lint', '--yes']);
  expect(notices.join()).toContain('The guard denies `npm run lint` to reviewer');
  await box.json(['add', 'api', '--kind', 'worker', '--path', 'api', '--yes']);
  const isOffered = (name) => /^ +- .*`npm run lint`/m.test(textOf(box, name));
  expect(['worker', 'reviewer', 'api'].map(isOffered)).toEqual([true, false, false]);
  expect(notesOf(box, 'reviewer', 'check')).toEqual(['npm test']);
  expect((await box.json(['update', '--yes'])).changes).toEqual([]);

  await box.json(['edit', 'api', '--clear', 'path', '--yes']);
  expect(isOffered('api')).toBe(true);

  const own = await box.json(['edit', 'reviewer', '--check', 'gofmt -w .', '--yes']);
  expect([own.notices.join(), notesOf(box, 'reviewer', 'check')]).toEqual([expect.stringContaining('--allow'), []]);
  await box.json(['edit', 'reviewer', '--allow', 'gofmt -w .', '--yes']);
  expect(notesOf(box, 'reviewer', 'check')).toEqual(['gofmt -w .']);
});

describe('what cannot be read', () => {
  const conflicted = (text) => `<<<<<<< HEAD\n${text}\n=======\n${text}\n>>>>>>> other\n`;
  const CI = '.github/workflows/ci.yml';

  test.each([
    ['package.json', NODE, conflicted],
    ['package.json', NODE, (text) => text.slice(0, -1)],
    ['Makefile', 'test:\n\tbats .\n', conflicted],
    ['CLAUDE.md', 'Run `pytest -x`.', conflicted],
    ['CONTRIBUTING.md', 'Run `pytest -x`.', (text) => Buffer.from(text, 'utf16le')],
    [CI, 'on: push\njobs:\n  a:\n    steps:\n      - run: pytest -q\n', (text) => `${text}  b: [\n`],
  ])('%s keeps its checks, and is named', async (name, text, spoil) => {
    const box = sandbox({ [name]: text, 'a.py': '' });
    await box.json(['init', '--yes']);
    const checks = () => ['check', 'checks-in'].flatMap((key) => notesOf(box, 'worker', key));
    const before = checks();
    expect(before).not.toEqual([]);
    box.edit(name, spoil);

    const updated = await box.json(['update', '--yes']);
    expect(updated.changes).toEqual([]);
    expect(updated.notices.join()).toContain(name);
    const edited = await box.json(['edit', 'worker', '--focus', 'tests', '--yes']);
    expect(edited.notices.join()).toContain(name);
    expect(checks()).toEqual(before);
    expect((await findings(box)).filter(({ rule }) => rule.startsWith('check'))).toMatchObject([{ file: name }]);
  });

  test('the other projects still follow the repo', async () => {
    const box = sandbox({ 'web/package.json': NODE, 'api/package.json': scripts({ test: 'jest' }) });
    await box.json(['init', '--yes']);
    box.write({ 'web/package.json': '{', 'api/package.json': scripts({ lint: 'eslint .' }) });
    await box.json(['update', '--yes']);
    expect(notesOf(box, 'worker', 'check')).toEqual([
      'cd web && npm test',
      'cd web && npm run lint',
      'cd api && npm run lint',
    ]);
  });

  test.each([[[]], [['--sparse-index']]])('a sparse checkout %j keeps them too', async (options) => {
    const box = sandbox(APP);
    await box.json(['init', '--suggested', '--yes']);
    box.git('init', '-q');
    box.git('add', '-A');
    box.git('commit', '-qm', 'a');
    box.git('sparse-checkout', 'set', ...options, 'api', '.codex', '.agents');

    const { changes, notices } = await box.json(['update', '--yes']);
    expect(changes).toEqual([]);
    expect(notices.join()).toContain('web');
    expect((await findings(box)).filter(({ rule }) => rule.endsWith('-gone'))).toEqual([]);
  });
});

test.each(['path', 'area'])("after a role's %s has moved, its checks stay until it is told", async (option) => {
  const box = sandbox(APP);
  await box.json(['add', 'ui', '--kind', 'worker', `--${option}`, 'web', '--yes']);
  fs.renameSync(box.path('web'), box.path('client'));

  const stale = (await findings(box)).filter(({ rule }) => rule.endsWith('-gone'));
  expect(stale.map(({ message }) => message)).toEqual([expect.stringContaining(`edit ui --${option} PATH`)]);
  await box.json(['update', '--yes']);
  expect(notesOf(box, 'ui', 'check')).toContain('cd web && npm test');

  await box.json(['edit', 'ui', `--${option}`, 'client', '--yes']);
  expect(notesOf(box, 'ui', 'check')).toEqual(['cd client && npm test', 'cd client && npm run lint']);
});
