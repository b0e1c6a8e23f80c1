import { describe, expect, test } from 'vitest';
import { doctorIn } from '../support/doctor.ts';
import { CONFIG, fakeCodex, isWindows, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const ASKS = { 'AGENTS.md': 'Delegate to subagents.\n' };
const a = (rest) => ({ [role('a')]: roleFile('a', rest) });
const skill = (folder, text) => ({ [`${folder}/SKILL.md`]: text });
const HEADER = '---\nname: s\ndescription: d\n---\n';

test('our own output is clean, also for --strict without trust', async () => {
  const box = sandbox({}, { trusted: false });
  await must(box, 'init', '--role', 'find out why the build fails');
  const { findings, roles, exitCode } = await box.json(['doctor', '--strict']);
  expect(findings.map(({ rule, severity }) => `${severity} ${rule}`)).toEqual([
    'warning trust-missing',
    'info guard-unapproved',
    'info not-committed',
  ]);
  expect([roles.length, exitCode]).toEqual([4, 0]);
});

test.each([
  ['error role-unknown-key', `${role('a')}:4`, a('color = "red"')],
  ['error role-invalid-value', `${role('a')}:5`, a('\nmodel = 5')],
  ['error role-syntax', `${role('a')}:4`, a('oops')],
  ['error role-missing-key', `${role('a')}:1`, { [role('a')]: 'name = "a"\ndeveloper_instructions = "x"' }],
  [
    'error role-missing-key',
    `${role('a')}:3`,
    { [role('a')]: 'name = "a"\ndescription = "d"\n[instructions]\ntext = "x"' },
  ],
  ['error role-nicknames', `${role('a')}:4`, a('nickname_candidates = []')],
  ['error role-duplicate', `${role('a')}:1`, { ...a(), [role('a.bak')]: roleFile('a') }],
  ['error role-config-file', `${CONFIG}:2`, { [CONFIG]: '[agents.t]\nconfig_file = "nope.toml"' }],
  ['info role-shadowed', `${role('a')}:1`, { ...a(), [`~/${role('a')}`]: roleFile('a') }],
  ['warning role-extension', '.codex/agents/a.TOML:1', { '.codex/agents/a.TOML': roleFile('a') }],
  ['warning inert-key', `${role('a')}:4`, a('sandbox_mode = "read-only"')],
  ['warning inert-key', `${role('a')}:5`, a('[features]\nshell_tool = true')],
  ['warning old-key', `${CONFIG}:2`, { [CONFIG]: '[features]\nmulti_agent = true' }],
  ['warning ignored-key', `${CONFIG}:3`, { [CONFIG]: '[agents.t]\ndescription = "d"\nmodel = "m"' }],
  ['warning ignored-key', `${CONFIG}:1`, { [CONFIG]: 'model_provider = "x"' }],
  [
    'warning threads-twice',
    `${CONFIG}:2`,
    { [CONFIG]: '[agents]\nmax_threads = 1\nmax_concurrent_threads_per_session = 2' },
  ],
  ['error config-stops-codex', `${CONFIG}:2`, { [CONFIG]: '[agents]\nmax_concurrent_threads_per_session = 0' }],
  ['error config-stops-codex', `${CONFIG}:2`, { [CONFIG]: '[agents]\nmodel = "x"' }],
  ['error config-stops-codex', `${CONFIG}:2`, { [CONFIG]: '[agents]\n[agents]' }],
  ['error subagents-off', `${CONFIG}:1`, { [CONFIG]: 'agents.enabled = false' }],
  ['warning model-unknown', `${role('a')}:4`, a('model = "gpt-5.4"')],
  ['warning model-superseded', `${role('a')}:4`, a('model = "gpt-5.6-sol"')],
  ['error effort-fails', `${role('a')}:5`, a('model = "gpt-6-luna"\nmodel_reasoning_effort = "ultra"')],
  [
    'error effort-fails',
    `${role('a')}:4`,
    { ...a('model = "gpt-6-luna"'), [CONFIG]: 'model_reasoning_effort = "ultra"' },
  ],
  ['error default-fails', `${CONFIG}:1`, { [CONFIG]: 'agents.default_subagent_model = "gpt-5.4"' }],
  [
    'error default-fails',
    `${CONFIG}:1`,
    {
      [CONFIG]: 'agents.default_subagent_reasoning_effort = "low"',
      '~/.codex/config.toml': 'model_provider = "ollama"\nmodel = "local"\n',
    },
  ],
  ['warning instructions-hidden', 'AGENTS.md:1', { 'AGENTS.override.md': '' }],
  ['warning instructions-cut', 'AGENTS.md:3277', { 'AGENTS.md': '123456789\n'.repeat(3300) }],
  ['warning markers-broken', 'AGENTS.md:1', { 'AGENTS.md': '<!-- create-codex-agents:end -->\n' }],
  ['warning no-delegation', 'AGENTS.md:1', { ...a(), 'AGENTS.md': 'Be kind.\n' }],
  ['error skill-broken', 's/SKILL.md:1', skill('.agents/skills/s', `\uFEFF${HEADER}`)],
  ['error skill-broken', 's/SKILL.md:1', skill('.codex/skills/s', '---\nname: s\n---\n')],
  ['warning skill-broken', 's/SKILL.md:3', skill('.agents/skills/s', HEADER.replace(': d', ': for C #1'))],
  [
    'warning skill-clash',
    's/SKILL.md:2',
    { ...skill('.agents/skills/s', HEADER), ...skill('~/.agents/skills/t', HEADER) },
  ],
  ...(isWindows
    ? []
    : [['error role-linked', `${role('a')}:1`, { 'a.toml': roleFile('a'), [role('a')]: { link: '../../a.toml' } }]]),
])('%s at %s', async (expected, place, files) => {
  const box = sandbox({ ...ASKS, ...files });
  const { findings, exitCode } = await doctorIn(box);
  const named = findings.map(({ severity, rule }) => `${severity} ${rule}`);
  expect(named.filter((own) => !['info model-unknown', 'info not-committed'].includes(own))).toEqual([expected]);
  expect(`${findings[0].file}:${findings[0].line}`.replaceAll('\\', '/').slice(-place.length)).toBe(place);
  expect(exitCode).toBe(expected.startsWith('error') ? 1 : 0);
});

test('--strict fails on a warning', async () => {
  expect((await sandbox({ ...ASKS, ...a('model = "gpt-5.4"') }).cli(['doctor', '--strict'])).exitCode).toBe(1);
});

test('a block that names a deleted role is found, and refreshed', async () => {
  const box = sandbox();
  await must(box, 'init', '--no-guard');
  box.edit(role('worker'), () => roleFile('builder'));
  const missing = async () => (await box.json(['doctor'])).findings.filter(({ rule }) => rule === 'names-missing-role');
  expect((await missing()).map(({ message }) => /\((\w+)\)/.exec(message)[1])).toEqual(['worker', 'worker']);
  await must(box, 'doctor', '--fix');
  expect(await missing()).toEqual([]);
});

test('in a worktree, a guard that the main checkout lacks is said to be idle', async () => {
  const box = sandbox();
  box.git('commit', '--quiet', '--allow-empty', '--message', 'start');
  box.git('worktree', 'add', '--quiet', '../tree');
  await must(box, 'init', '--cwd', '../tree');
  expect((await box.json(['doctor', '--cwd', '../tree'])).findings).toMatchObject([
    { rule: 'guard-not-in-main' },
    { rule: 'not-committed' },
  ]);
});

test('a trust entry that nearly matches is pointed out', async () => {
  const box = sandbox({ ...ASKS, ...a() }, { trusted: false });
  box.write({ '~/.codex/config.toml': `[projects.${JSON.stringify(box.root)}]\ntrust_level = "trusted"\n` });
  expect((await box.json(['doctor'])).findings).toMatchObject([
    { rule: 'trust-missing', line: 1, message: expect.stringContaining('does not count') },
    { rule: 'not-committed' },
  ]);
});

test('170 roles with one fault are one paragraph', async () => {
  const roles = Array.from({ length: 170 }, (_, n) => [role(`r${n}`), roleFile(`r${n}`, 'color = "red"')]);
  const { stdout } = await sandbox(Object.fromEntries(roles)).cli(['doctor']);
  expect(stdout).toContain('role-unknown-key ×170');
  expect(stdout.split('\n').length).toBeLessThan(15);
});

test('list resolves each model and effort, and says from where', async () => {
  const box = sandbox({
    '~/.codex/config.toml': 'model_reasoning_effort = "xhigh"\n',
    [`~/${role('b')}`]: roleFile('b'),
    ...a('model = "gpt-6-luna"'),
  });
  const rows = async () =>
    (await box.json(['list'])).roles.map((own) =>
      [own.scope, own.model, own.modelFrom, own.effort, own.effortFrom].join(),
    );
  expect(await rows()).toEqual([
    'project,gpt-6-luna,role,xhigh,parent',
    expect.stringMatching(/^personal,.*,Codex default,xhigh,parent$/),
  ]);
  box.write({ [CONFIG]: 'agents.default_subagent_model = "gpt-6-sol"\n' });
  expect(await rows()).toEqual([
    'project,gpt-6-luna,role,medium,model default',
    'personal,gpt-6-sol,agents default,medium,model default',
  ]);
  expect((await box.cli(['list'])).stdout).toMatch(/a +project +- +gpt-6-luna +medium +role file \/ model's default/);
});

describe('--fix', () => {
  const HEAD = 'name = "a"\ndescription = "d"\n';
  const TEXT = 'Line one\nC:\\dir "quoted"\n';

  test.each([
    `${HEAD}[instructions]\ntext = '''\n${TEXT}'''\n`,
    `${HEAD}instructions = '''\n${TEXT}'''\n`,
    `${HEAD}prompt = '''\n${TEXT}'''\ntools = [\n  "Read",\n]\ncolor = "red"\n`,
    `${HEAD}[developer_instructions]\ntext = '''\n${TEXT}'''\n`,
    `${HEAD}[features]\nshell_tool = false\ndeveloper_instructions = '''\n${TEXT}'''\n`,
    `${HEAD}system_prompt = '''\n${TEXT}'''\n[metadata]\nby = "x"\n`,
    `description = "d"\ndeveloper_instructions = '''\n${TEXT}'''\n[[skills.config]]\nname = "x"\n[mcp_servers.m]\nargs = []\n`,
    `${HEAD}nickname_candidates = ["Zoë"]\ndeveloper_instructions = '''\n${TEXT}'''\n`,
  ])('mends %j with its text whole, CRLF or not', async (text) => {
    for (const ending of ['\n', '\r\n']) {
      const box = sandbox({ ...ASKS, [role('a')]: `# mine\n${text}`.replaceAll('\n', ending) });
      expect((await must(box, 'doctor', '--fix')).roles).toMatchObject([{ name: 'a' }]);
      expect(box.toml(role('a')).developer_instructions.replaceAll(ending, '\n')).toBe(TEXT);
      for (const kept of text.match(/"Read"|"red"|by = "x"|Zoë|args = \[\]/g) ?? [])
        expect(box.read(role('a'))).toContain(kept);
      expect(box.read(role('a'))).toContain(`# mine${ending}`);
    }
  });

  test('joins every piece of the text, and keeps every comment', async () => {
    const text = `${HEAD}effort = "high" # one\nprompt = "First." # two\n[instructions] # three\ntext = "Second." # four\n`;
    const box = sandbox({ ...ASKS, [role('a')]: text });
    await must(box, 'doctor', '--fix');
    expect(box.toml(role('a'))).toMatchObject({
      model_reasoning_effort: 'high',
      developer_instructions: 'First.\n\nSecond.',
    });
    expect(box.read(role('a')).match(/# \w+/g)).toEqual(['# one', '# two', '# three', '# four']);
  });

  test.each([
    '[agents]\nmodel = "gpt-6-luna"\nsandbox_mode = "read-only"\n',
    '[agents]\nmax_concurrent_threads_per_session = 0\n',
    '[agents]\nenabled = no\n',
    '[agents]\nenabled = true\ncommand = "c"\n',
    '[agents]\nenabled = "false\nargs = []\n',
    '[[hooks]]\nevent = "Stop"\ncommand = "c"\n',
  ])('names what stops Codex in %j, and sets none of it aside', async (text) => {
    const { changes, findings } = await sandbox({ [CONFIG]: text }).json(['doctor', '--fix', '--yes']);
    expect([changes, findings[0].rule]).toEqual([[], 'config-stops-codex']);
  });

  test('splits two lines that ran together, and keeps the server', async () => {
    const box = sandbox({ [CONFIG]: '[agents]\nmax_threads = 2[mcp_servers.d]\ncommand = "c"\n' });
    await must(box, 'doctor', '--fix');
    expect(box.read(CONFIG)).toBe('[agents]\nmax_concurrent_threads_per_session = 2\n[mcp_servers.d]\ncommand = "c"\n');
  });

  test.each([
    `${HEAD}developer_instructions = "Review it, and report\nseverity = "high"\n`,
    `${roleFile('a')}[features]\nshell_tool = "no"\n`,
    `${roleFile('a')}[[skills.config]]\nname = "x"\nenabled = "off"\n`,
    `${HEAD}[instructions]\ntext = "Review."\nrules = "Never push."\n`,
    `${roleFile('a')}[model]\nname = "gpt-6-luna"\n`,
    `${roleFile('a')}[settings]\nmodel = "gpt-6-luna"\n`,
    'name = "a"\ndescripton = "d"\ndeveloper_instructions = "Review."\n',
    `${HEAD}model_instructions_file = "../../AGENTS.md"\n`,
  ])('leaves the role %j, which would load as something else', async (text) => {
    const box = sandbox({ ...ASKS, [role('a')]: text });
    expect(await box.json(['doctor', '--fix', '--yes'])).toMatchObject({ changes: [], exitCode: 1 });
  });

  test('mends a config that stops Codex, and pointers that lead nowhere', async () => {
    const box = sandbox({
      ...ASKS,
      [CONFIG]:
        '[features]\nmulti_agent = true\n[agents]\nmax_threads = "6"\n[agents.a]\ndescription = "d"\nconfig_file = ".codex/agents/a.toml"\n[agents.b]\ndescription = "d"\nconfig_file = "/home/someone/repo/.codex/roles/b.toml"\n',
      [role('a')]: 'model = "gpt-6-luna"\n',
      '.codex/roles/b.toml': 'sandbox_mode = "readonly"\n',
    });
    expect((await must(box, 'doctor', '--fix')).roles).toMatchObject([
      { name: 'a', model: 'gpt-6-luna' },
      { name: 'b' },
    ]);
    expect(box.toml(CONFIG)).toMatchObject({
      agents: { max_concurrent_threads_per_session: 6, a: { config_file: 'agents/a.toml' } },
    });
    expect(box.read(CONFIG)).toContain('# multi_agent = true');
    expect(box.read('.codex/roles/b.toml')).toBe('sandbox_mode = "read-only"\n');
  });

  test('leaves alone what takes a guess, a model, the sandbox key, trust and personal files', async () => {
    const box = sandbox(
      {
        ...a('model = "gpt-5.4"\nsandbox_mode = "read-only"\n'),
        [role('a.bak')]: roleFile('a', 'color = 1\n'),
        [role('data')]: '[tool]\nx = 1\n',
        [role('path')]: 'name = "p"\ndescription = "d"\ndeveloper_instructions = "Match \\d.\\nStop."\n',
        [`~/${role('mine')}`]: roleFile('mine', 'color = 1\n'),
      },
      { trusted: false },
    );
    const before = box.snapshot(box.root);
    expect(await box.json(['doctor', '--fix', '--yes'])).toMatchObject({ changes: [], exitCode: 1 });
    expect(box.snapshot(box.root)).toEqual(before);
  });

  test.skipIf(isWindows)('under a newer Codex an unknown key is a warning, and stays', async () => {
    const box = sandbox({ ...ASKS, ...a('brand_new = true\n') });
    fakeCodex(box, '9.0.0');
    expect(await must(box, 'doctor', '--fix')).toMatchObject({
      changes: [],
      findings: [{ rule: 'role-unknown-key', severity: 'warning' }],
    });
  });
});
