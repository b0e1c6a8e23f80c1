import { describe, expect, test } from 'vitest';
import YAML from 'yaml';
import { CONFIG, catalog, fakeCodex, isWindows, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const pins = ({ roles }) => roles.map(({ model, effort }) => `${model} ${effort}`);
const CACHE = '~/.codex/models_cache.json';

test('writes the team, the config, the block, the skill and the guard', async () => {
  const box = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}', 'pnpm-lock.yaml': '' });
  const { roles, changes } = await must(box, 'init');
  expect(roles[0]).toEqual({
    name: 'explorer',
    scope: 'project',
    file: role('explorer'),
    kind: 'explorer',
    model: expect.any(String),
    effort: 'high',
    paths: [],
    area: [],
    protect: [],
    reason: expect.any(String),
  });
  expect(changes.every(({ action, path }) => action === 'create' && box.exists(path))).toBe(true);
  expect(changes).toHaveLength(10);
  expect(box.toml(CONFIG)).toEqual({ agents: { max_concurrent_threads_per_session: 4 } });
  expect(box.read('AGENTS.md')).toContain('`explorer`, `reviewer`, `worker`');
  expect(YAML.parse(box.read(SKILL).split('---')[1]).name).toBe('feature-delivery');
  for (const file of [role('worker'), SKILL]) expect(box.read(file)).toContain('`pnpm test`');
  for (const { path } of changes) expect(box.read(path)).not.toContain(box.root);
});

test('invents no check command, and names only the roles that exist', async () => {
  const box = sandbox();
  await must(box, 'init', '--roles', 'worker');
  expect(box.read(role('worker')) + box.read(SKILL) + box.read('AGENTS.md')).not.toMatch(
    /npm|pytest|make test|explorer|reviewer/,
  );
});

test('every extra has a flag', async () => {
  const box = sandbox({ 'AGENTS.md': '# Ours\n' });
  const flags =
    '--threads 7 --parent-model gpt-6.2-sol --parent-effort high --default-model gpt-6-luna --default-effort low --protect vendor/ --language Japanese --skill-name ship-it --no-guard';
  await must(
    box,
    'init',
    ...flags.split(' '),
    '--role',
    'name=worker,effort=low',
    '--role',
    'audit the login code for security holes',
  );
  expect(box.toml(CONFIG)).toEqual({
    model: 'gpt-6.2-sol',
    model_reasoning_effort: 'high',
    agents: {
      max_concurrent_threads_per_session: 7,
      default_subagent_model: 'gpt-6-luna',
      default_subagent_reasoning_effort: 'low',
    },
  });
  const [theirs, ours] = box.read('AGENTS.md').split(/<!-- create-codex-agents:rule .*\n\n/);
  expect(theirs).toBe('# Ours\n\n## Repo rules\n\n- Never change `vendor/`.\n- Reply in Japanese.\n\n');
  expect(ours).toContain('`ship-it`');
  expect(box.toml(role('worker')).model_reasoning_effort).toBe('low');
  expect(box.exists('.codex/hooks.json')).toBe(false);
  expect((await box.json(['list'])).roles).toHaveLength(4);
  expect(
    (await must(box, 'init', ...flags.split(' '), '--role', 'audit the login code for security holes')).changes,
  ).toEqual([]);
  await must(box, 'init', '--protect', 'dist/', '--language', 'German');
  expect(box.read('AGENTS.md').match(/Reply in .*/g)).toEqual(['Reply in German.']);
  expect(box.read('AGENTS.md').match(/Repo rules|Never change/g)).toHaveLength(3);
});

test('a dry run prints the diff and writes nothing', async () => {
  const box = sandbox({ 'AGENTS.md': 'Be kind.\n' });
  const before = box.snapshot(box.root);
  const { stdout, exitCode } = await box.cli(['init', '--dry-run']);
  expect(stdout).toContain('+++ AGENTS.md\n@@ -1,1 +1,');
  expect(stdout).toContain('+name = "worker"');
  expect([exitCode, box.snapshot(box.root)]).toEqual([0, before]);
});

test('without a terminal it asks for --yes, with the whole command', async () => {
  const box = sandbox();
  const { stderr, exitCode } = await box.cli(['--budget', 'economy']);
  expect(stderr).toContain('create-codex-agents init --budget economy --yes');
  expect([exitCode, box.snapshot()]).toEqual([2, {}]);
});

test('it ends with what to do next, and says what git ignores', async () => {
  const box = sandbox(
    { '.gitignore': '.codex/*\n!.codex/agents/\nAGENTS.md\n', 'AGENTS.md': 'x\n' },
    { trusted: false },
  );
  box.git('add', '--force', 'AGENTS.md');
  const { stdout } = await box.cli(['--yes']);
  expect(stdout).toMatch(/trust the project[\s\S]*\/hooks[\s\S]*change no file\. Ask explorer .* Ask reviewer/);
  expect(stdout).toMatch(/^\d\. Commit these files/m);
  expect(
    /Git ignores (.*), so teammates/
      .exec(stdout)[1]
      .split(/, | and /)
      .sort(),
  ).toEqual(box.git('ls-files', '--others', '--ignored', '--exclude-standard').trim().split('\n').sort());
});

test.each([
  ['.agents', '.agents/cache/a', 'later', 3],
  ['.agents/*', '.agents/cache/a', 'later', 3],
  ['.agents/', '.agents/skills/theirs/SKILL.md', 'before', 3],
  ['scripts/', 'scripts/mine.sh', 'later', 3],
  ['.codex/', '.codex/auth.json', 'later', 6],
])('where git ignores %s, the lines that it prints free our files, and not %s', async (rule, theirs, when, most) => {
  const box = sandbox({ '.gitignore': `${rule}\n`, ...(when === 'before' && { [theirs]: '' }) });
  const { notices } = await must(box, 'init', '--dry-run');
  const { stdout } = await box.cli(['init', '--yes']);
  const [, lines] = /to the end of \.gitignore:\n((?:[!/].*\n)+)/.exec(stdout);
  expect(lines.trim().split('\n').length).toBeLessThanOrEqual(most);
  expect(notices.join('\n')).toContain(`:\n${lines.trim()}`);

  box.write({ '.gitignore': `${rule}\n${lines}`, [theirs]: '' });
  expect(box.git('ls-files', '--others', '--ignored', '--exclude-standard')).toBe(`${theirs}\n`);
});

describe('the target', () => {
  test('is the git root, from any folder below it', async () => {
    const box = sandbox({ 'a/b/file': '' }, { name: '日本語 の repo' });
    await box.cli(['--yes'], { cwd: box.path('a/b') });
    expect([box.exists(role('worker')), box.exists('a/b/.codex')]).toEqual([true, false]);
  });

  test('is one package with --cwd, whose skill and block fit in with the root', async () => {
    const box = sandbox({ 'yarn.lock': '', 'pkg/package.json': '{"scripts":{"test":"jest"}}' });
    await must(box, 'init', '--roles', 'explorer');
    await must(box, 'init', '--roles', 'worker', '--cwd', 'pkg');
    expect(box.read(`pkg/${role('worker')}`)).toContain('In `pkg`: `yarn test`');
    expect(box.read('pkg/AGENTS.md')).toMatch(/`explorer`, `worker`[\s\S]*`feature-delivery-2`/);
    await box.cli(['update', '--yes'], { cwd: box.path('pkg') });
    expect(box.read('AGENTS.md')).not.toContain('`worker`');
  });

  test('is the Codex home with --global, and committed files name no personal role', async () => {
    const box = sandbox();
    await must(box, 'add', 'mine', '--kind', 'explorer', '--global');
    expect(box.snapshot()).toEqual({});
    expect(box.read('~/.codex/AGENTS.md')).toMatch(/`mine`[\s\S]*`personal-feature-delivery`/);
    await refused(box, ['init', '--skill-name', 'personal-feature-delivery'], /injects neither/);
    await must(box, 'init');
    expect(box.read('AGENTS.md') + box.read(SKILL)).not.toContain('`mine`');
  });

  test('is never the home folder by accident', async () => {
    const box = sandbox();
    await refused(box, ['init', '--cwd', box.home], /Use --global/, 2);
  });
});

describe('models', () => {
  test.each([
    ['economy', ['gpt-8-luna medium', 'gpt-8-luna high', 'gpt-8-luna xhigh']],
    ['balanced', ['gpt-8-luna high', 'gpt-8.10-sol medium', 'gpt-8.10-sol high']],
    ['quality', ['gpt-8.10-sol medium', 'gpt-8.10-sol high', 'gpt-8-astra medium']],
    ['inherit', ['null null', 'null null', 'null null']],
  ])("%s takes the newest listed of the account's catalog", async (budget, expected) => {
    const models = [
      'gpt-8.9-sol',
      'gpt-8.10-sol',
      { slug: 'gpt-9-sol', visibility: 'hide' },
      'gpt-8-luna',
      'gpt-8-astra',
    ];
    const result = await must(sandbox({ [CACHE]: catalog(models) }), 'init', '--budget', budget);
    expect([pins(result), result.catalog]).toEqual([expected, 'account']);
  });

  test('a missing family or effort gives the nearest, never ultra, and says so', async () => {
    const result = await must(
      sandbox({ [CACHE]: catalog([{ slug: 'gpt-8-sol', efforts: ['low', 'ultra'] }]) }),
      'init',
    );
    expect(pins(result)).toEqual(Array(3).fill('gpt-8-sol low'));
    expect(result.notices.join()).toContain('has no Luna');
  });

  test('a damaged cache falls back on the snapshot', async () => {
    expect((await must(sandbox({ [CACHE]: '{"models": [null' }), 'init')).catalog).toBe('snapshot');
  });

  test('another provider gets no pins unless Codex has a catalog for it', async () => {
    const provider = 'model_provider = "ollama"\n';
    expect(pins(await must(sandbox({ '~/.codex/config.toml': provider }), 'init'))).toEqual(Array(3).fill('null null'));
    const own = sandbox({
      '~/.codex/config.toml': `${provider}model_catalog_json = "m.json"\n`,
      '~/.codex/m.json': catalog(['local']),
    });
    expect(pins(await must(own, 'init'))[0]).toBe('local high');
  });

  test.skipIf(isWindows)('the installed Codex is asked once, and not at all with a current cache', async () => {
    const box = sandbox();
    const calls = fakeCodex(box, '0.200.0', catalog(['gpt-9-luna']));
    expect(pins(await must(box, 'init'))[0]).toBe('gpt-9-luna high');
    expect(calls().sort()).toEqual(['--version', 'debug models --bundled']);
    box.write({ [CACHE]: catalog(['gpt-9-luna'], { client_version: '0.200.0' }) });
    await must(box, 'list');
    expect(calls()).toHaveLength(2);
  });

  test.skipIf(isWindows)('a Codex before 0.145.0 gets no key that would stop it', async () => {
    const box = sandbox();
    fakeCodex(box, '0.144.6');
    const { notices } = await must(box, 'init', '--default-model', 'gpt-6-luna', '--threads', '2');
    expect(box.toml(CONFIG)).toEqual({ agents: { max_threads: 2 } });
    expect(notices.join()).toMatch(/0\.144\.6 would not start.*0\.145\.0/);
  });

  test.skipIf(isWindows)("a `codex` in the repo's own node_modules is not run", async () => {
    const box = sandbox();
    const calls = fakeCodex(box, '0.200.0', '', box.path('node_modules/.bin'));
    await must(box, 'init');
    expect(calls()).toEqual([]);
  });
});

test('a thread limit in any layer is left alone', async () => {
  const box = sandbox({ '~/.codex/config.toml': 'agents.max_threads = 2\n' });
  await must(box, 'init');
  expect(box.exists(CONFIG)).toBe(false);
});

test("it keeps the user's role, skill and hooks of the same names", async () => {
  const hooks = '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}]}}\n';
  const theirs = {
    [role('x/mine')]: roleFile('worker'),
    [SKILL]: '---\nname: feature-delivery\ndescription: d\n---\n',
  };
  const box = sandbox({ ...theirs, '.codex/hooks.json': hooks });
  expect((await must(box, 'init')).roles.map(({ name }) => name)).toEqual(['explorer', 'reviewer']);
  for (const [file, text] of Object.entries(theirs)) expect(box.read(file)).toBe(text);
  const groups = JSON.parse(box.read('.codex/hooks.json')).hooks.PreToolUse;
  expect([groups.length, groups[0]]).toEqual([2, JSON.parse(hooks).hooks.PreToolUse[0]]);
});

test('where git ignores .agents, add advises the three lines that init does, which share the whole skill', async () => {
  const box = sandbox({ '.gitignore': '.agents/\n' });
  const adviceOf = ({ notices }) =>
    notices
      .find((notice) => notice.startsWith('Git ignores'))
      .split('\n')
      .slice(1);
  const lines = adviceOf(await must(box, 'init'));
  expect(lines).toHaveLength(3);
  expect(adviceOf(await must(box, 'add', '--purpose', 'review the docs'))).toEqual(lines);
});
