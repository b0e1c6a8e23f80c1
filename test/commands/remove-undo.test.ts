import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CONFIG, isWindows, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const THEIRS = {
  [CONFIG]: "model = 'gpt-6-sol' # mine\n\n[agents]\nenabled = true\n",
  'AGENTS.md': '# Ours\r\n\r\ntext',
  [role('mine')]: roleFile('mine', 'model = "gpt-5.4"\n'),
  '.codex/hooks.json': '{\n\t"hooks": {\n\t\t"Stop": []\n\t}\n}',
};
const ADD = ['add', 'scribe', '--purpose', 'write docs'];

describe('remove', () => {
  test('takes back an add, to the byte, even one that had to raise the size limit', async () => {
    const box = sandbox(THEIRS);
    await must(box, 'init');
    box.edit('AGENTS.md', (text) => `${'x'.repeat(32_764 - Buffer.byteLength(text))}\r\n${text}`);
    const before = box.snapshot();
    await must(box, ...ADD);
    expect(box.toml(CONFIG).project_doc_max_bytes).toBeGreaterThan(32_768);
    await must(box, 'remove', 'scribe');
    expect(box.snapshot()).toEqual(before);
  });

  test.each([[{}], [THEIRS], [{ [CONFIG]: '', 'AGENTS.md': '' }], [{ 'AGENTS.md': 'x'.repeat(40_000) }]])(
    '--all takes back an init, to the byte: %#',
    async (files) => {
      const box = sandbox(files);
      const before = box.snapshot();
      await must(box, 'init', '--parent-model', 'gpt-6.2-sol', '--default-model', 'gpt-6-luna');
      await must(box, ...ADD);
      await must(box, 'update', 'scribe', 'worker', '--budget', 'quality');
      await must(box, 'update', 'reviewer', '--no-guard');
      await must(box, 'remove', '--all');
      expect(box.snapshot()).toEqual(before);
    },
  );

  test('--all keeps what has been edited, until --force', async () => {
    const box = sandbox();
    await must(box, 'init', '--protect', 'vendor/');
    for (const file of [role('worker'), SKILL]) box.edit(file, (text) => `${text}# mine\n`);
    expect((await must(box, 'remove', '--all')).notices).toHaveLength(2);
    expect([role('worker'), SKILL, role('explorer')].map(box.exists)).toEqual([true, true, false]);
    expect(box.read(SKILL)).not.toContain('`explorer`');
    await must(box, 'remove', '--all', '--force');
    expect(Object.keys(box.snapshot())).toEqual(['AGENTS.md']);
    expect(box.read('AGENTS.md')).toBe('## Repo rules\n\n- Never change `vendor/`.\n');
  });

  test('says which of the named roles held words of their owner, and how to get them back', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    await must(box, 'init');
    box.edit(role('worker'), (text) => `${text}# mine\n`);
    const { stdout } = await box.cli(['remove', 'explorer', 'mine', 'worker', '--yes']);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/by hand in \S+mine\.toml and \S+worker\.toml is deleted.*undo/);
  });

  test('takes a forgotten twin too, but not a file that another role uses', async () => {
    const table = (name) => `[agents.${name}]\ndescription = "d"\nconfig_file = "shared.toml"\n`;
    const box = sandbox({
      [role('a')]: roleFile('a'),
      [role('.bak/a')]: roleFile('a'),
      [CONFIG]: table('b') + table('c'),
      '.codex/shared.toml': '',
    });
    await must(box, 'remove', 'a', 'b');
    expect((await box.json(['list'])).roles.map(({ name }) => name)).toEqual(['c']);
  });

  test("--all keeps a hook of the user's that also runs the guard, and hides its text", async () => {
    const box = sandbox();
    await must(box, 'init');
    box.edit('.codex/hooks.json', (text) => text.replace('/bin/sh -c', 'TOKEN=SECRET audit && /bin/sh -c'));
    expect((await box.cli(['remove', '--all', '--force', '--dry-run'])).stdout).not.toContain('SECRET');
    await must(box, 'remove', '--all');
    expect(['.codex/hooks.json', '.codex/hooks/subagent-guard.cjs'].map(box.exists)).toEqual([true, true]);
  });

  test('leaves what a `config_file` names if that is no role, and so does update', async () => {
    const theirs = { 'Cargo.toml': '[package]\nname = "x"\n', '.codex/auth.json': '{}' };
    const table = (name, file) => `[agents.${name}]\ndescription = "d"\nconfig_file = "${file}"\n`;
    const box = sandbox({ ...theirs, [CONFIG]: table('a', '../Cargo.toml') + table('b', 'auth.json') });
    await must(box, 'update', '--budget', 'economy');
    await box.cli(['doctor', '--fix', '--yes']);
    await must(box, 'remove', 'a', 'b');
    for (const [file, text] of Object.entries(theirs)) expect(box.read(file)).toBe(text);
  });

  test.skipIf(isWindows)("leaves a link's target folder, though it is empty", async () => {
    const box = sandbox({
      '~/dotfiles/agents/a.toml': roleFile('a'),
      '~/.codex/agents': { link: '../dotfiles/agents' },
    });
    await must(box, 'remove', 'a', '--global');
    expect(fs.readdirSync(box.path('~/.codex/agents'))).toEqual([]);
  });

  test('in the home folder, no command takes the personal set-up for a project', async () => {
    const box = sandbox();
    await must(box, 'init', '--global');
    for (const args of [['remove', '--all'], ['update'], ['doctor', '--fix'], ['undo']])
      await refused(box, [...args, '--cwd', box.home], /--global/, 2);
  });

  test('a personal role needs --global', () =>
    refused(sandbox({ [`~/${role('a')}`]: roleFile('a') }), ['remove', 'a'], /--global/));
});

describe('undo', () => {
  test.skipIf(isWindows)('steps back through every command, with bytes, modes and links', async () => {
    const box = sandbox({
      ...THEIRS,
      'l.toml': roleFile('l'),
      [role('l')]: { link: '../../l.toml' },
      [role('team/x')]: roleFile('x', 'color = 1'),
    });
    fs.chmodSync(box.path(role('mine')), 0o640);
    fs.chmodSync(box.path('.codex/agents/team'), 0o700);
    const states = [];
    for (const args of [
      ['init'],
      ADD,
      ['update'],
      ['doctor', '--fix'],
      ['remove', 'mine', 'l', 'x'],
      ['remove', '--all'],
    ]) {
      states.push(box.snapshot());
      expect((await box.json([...args, '--yes'])).changes).not.toEqual([]);
    }
    for (const state of states.reverse()) {
      await must(box, 'undo');
      expect(box.snapshot()).toEqual(state);
    }
    expect(fs.statSync(box.path('.codex/agents/team')).mode & 0o777).toBe(0o700);
    await refused(box, ['undo'], /no change to undo/);
  });

  test('refuses where a file has been edited, and --force keeps a copy of the edits', async () => {
    const box = sandbox();
    await must(box, 'init');
    box.edit('AGENTS.md', (text) => `${text}mine\n`);
    const edited = box.read('AGENTS.md');
    await refused(box, ['undo'], /AGENTS\.md has been edited/);
    const { changes } = await must(box, 'undo', '--force');
    expect([box.snapshot(), fs.readFileSync(changes.at(-1).path, 'utf8')]).toEqual([{}, edited]);
    await refused(box, ['undo'], /no change to undo/);
  });

  test.skipIf(isWindows)('keeps permissions that were tightened since', async () => {
    const box = sandbox(THEIRS);
    await must(box, 'init');
    fs.chmodSync(box.path(CONFIG), 0o600);
    await must(box, 'undo');
    expect(box.snapshot()[CONFIG]).toBe(`100600 ${THEIRS[CONFIG]}`);
  });

  test('its records are outside the repo, private, and few', async () => {
    const box = sandbox({ [role('a')]: roleFile('a') });
    for (let turn = 0; turn < 22; turn++) await must(box, 'update', '--effort', turn % 2 ? 'low' : 'high');
    const folder = join(box.root, 'state', 'create-codex-agents');
    const records = fs.readdirSync(folder).map((name) => join(folder, name));
    expect(records).toHaveLength(20);
    if (!isWindows) for (const path of [folder, ...records]) expect(fs.statSync(path).mode & 0o077).toBe(0);
    fs.writeFileSync(records.at(-1), '{"version": 3}');
    await refused(box, ['undo'], /newer create-codex-agents/);
  });
});

test('no value but names, models, efforts and paths is printed from a config', async () => {
  const secrets =
    '[mcp_servers.s] # SECRET\ncommand = "c"\nargs = [\n  "SECRET", # SECRET\n]\nenv = { A = "SECRET", model = "SECRET" }\n# old = "SECRET"\n';
  const box = sandbox({
    [CONFIG]: `chatgpt_base_url = "https://SECRET"\nweb_search = "SECRET"\n[agents]\ntoken = "SECRET"\n${secrets}`,
    [role('a')]: roleFile('a', `model = "gpt-5.4"\napi_key = """\nSECRET\n"""\n${secrets}`),
    [role('b')]: 'token = "SECRET',
    '.codex/hooks.json': '{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"x SECRET"}]}]}}',
  });
  let output = '';
  for (const args of [
    ['list'],
    ['doctor'],
    ['init', '--parent-effort', 'low'],
    ['doctor', '--fix'],
    ['update'],
    ['remove', 'a', 'b'],
    ['undo'],
    ['remove', '--all'],
  ]) {
    for (const mode of ['list', 'doctor'].includes(args.join())
      ? [[], ['--json']]
      : [['--dry-run'], ['--dry-run', '--json'], ['--yes']]) {
      output += (await box.cli([...args, ...mode], { all: true })).all;
    }
  }
  expect(output).toMatch(/\+# api_key = …[\s\S]*-model = "gpt-5.4"/);
  expect(output).not.toContain('SECRET');
});
