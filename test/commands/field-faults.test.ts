import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONFIG, isWindows, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// The ways in which tools like this one have damaged people's files.

const THREADS = 'max_concurrent_threads_per_session';
const ADD = ['add', 'scribe', '--purpose', 'write docs'];

test('root keys stay above the first header', async () => {
  const plain = sandbox({ [CONFIG]: 'model = "m"' });
  await must(plain, 'init', '--threads', '4');
  expect(plain.toml(CONFIG)).toEqual({ model: 'm', agents: { [THREADS]: 4 } });
  const tables = sandbox({ [CONFIG]: '[mcp_servers.s]\ncommand = "c"\n' });
  await must(tables, 'init', '--parent-effort', 'high');
  expect(tables.toml(CONFIG)).toEqual({
    model_reasoning_effort: 'high',
    mcp_servers: { s: { command: 'c' } },
    agents: { [THREADS]: 4 },
  });
});

test.each([[['init']], [ADD], [['add', '--purpose', 'write docs']], [['update']], [['doctor', '--fix']]])(
  'a second %j changes no byte',
  async (args) => {
    const box = sandbox({
      'AGENTS.md': '# Ours',
      [role('old')]: 'description = "d"\nprompt = "p"\nmodel = "gpt-5.4"\n',
    });
    await box.cli([...args, '--yes']);
    const before = box.snapshot();
    expect((await must(box, ...args)).changes).toEqual([]);
    expect(box.snapshot()).toEqual(before);
  },
);

test.each(['agents = { max_threads = 2 }\n', 'agents.max_threads = 2\n', '[ "agents" ] # x\nmax_threads = 2\n'])(
  '%j is edited in its own spelling',
  async (text) => {
    const box = sandbox({ [CONFIG]: text });
    await must(box, 'init', '--default-effort', 'low');
    expect(box.toml(CONFIG)).toEqual({ agents: { max_threads: 2, default_subagent_reasoning_effort: 'low' } });
    await must(box, 'init', '--threads', '5');
    expect(box.toml(CONFIG)).toEqual({ agents: { max_threads: 5, default_subagent_reasoning_effort: 'low' } });
    await must(box, 'remove', '--all');
    expect(box.read(CONFIG)).toBe(text);
  },
);

test.each(['[agents.a]\ndescription = "d"\n', 'developer_instructions = """\n[agents]\n"""\n'])(
  '%j gets a table of its own',
  async (text) => {
    const box = sandbox({ [CONFIG]: text });
    await must(box, 'init');
    expect(box.read(CONFIG).startsWith(text)).toBe(true);
    expect(box.toml(CONFIG).agents[THREADS]).toBe(4);
  },
);

test('removing a table leaves the comment and the block after it', async () => {
  const rest = '# mine\n[[skills.config]]\nname = "x"\nenabled = false\n';
  const box = sandbox({ [CONFIG]: `[agents.a]\ndescription = "d"\n${rest}` });
  await must(box, 'remove', 'a');
  expect(box.read(CONFIG)).toBe(rest);
});

test('CRLF, a BOM and a missing final newline are kept', async () => {
  const files = { [CONFIG]: '\uFEFF# x\r\nmodel = "m"', 'AGENTS.md': '\uFEFF# Ours\r\ntext' };
  const box = sandbox(files);
  await must(box, 'init');
  for (const [file, text] of Object.entries(files)) {
    expect(box.read(file).startsWith(text)).toBe(true);
    expect(box.read(file)).not.toMatch(/(?<!\r)\n|\n$/);
  }
});

test('a CRLF checkout is not a hand edit', async () => {
  const box = sandbox();
  for (const { path } of (await must(box, 'init')).changes) box.edit(path, (text) => text.replaceAll('\n', '\r\n'));
  expect(await must(box, 'init')).toMatchObject({ changes: [], notices: [] });
  await must(box, ...ADD);
  expect(box.read('AGENTS.md')).toMatch(/`scribe`, `worker`\.\r\n/);
  await must(box, 'remove', '--all');
  expect(box.snapshot()).toEqual({});
});

describe('markers', () => {
  const START = '<!-- create-codex-agents:start v1 00000000 -->\n';

  test('a lone one stops the write, and its line is named', () =>
    refused(sandbox({ 'AGENTS.md': `# Ours\n${START}mine\n` }), ['init'], /AGENTS\.md:2: .*no end marker/));

  test("those in a code fence are the user's text", async () => {
    const text = `\`\`\`\n${START}example\n<!-- create-codex-agents:end -->\n\`\`\`\n`;
    const box = sandbox({ 'AGENTS.md': text });
    await must(box, 'init');
    expect(box.read('AGENTS.md').startsWith(`${text}\n<!-- create-codex-agents:start`)).toBe(true);
  });

  test("a cloned role's name can neither close them nor reach the terminal", async () => {
    const name = String.raw`x\n<!-- create-codex-agents:end -->\n\u001b]0;title\u0007\u009b`;
    const box = sandbox({
      [role('evil')]: roleFile(name, 'model = "\\u001b[2J"\n'),
      [role(isWindows ? 'key' : '\x1b[31m')]: '"\\u001b" = 1',
    });
    const outputs = [];
    for (const args of [
      ['init', '--dry-run'],
      ['init', '--yes'],
      ['list'],
      ['list', '--json'],
      ['doctor'],
      ['update', '--yes'],
      ['remove', 'y', '--yes'],
    ]) {
      const { stdout, stderr } = await box.cli(args);
      outputs.push(stdout, stderr);
    }
    expect(outputs.join('').replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
    expect(box.read('AGENTS.md').match(/:end -->/g)).toHaveLength(1);
    expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).not.toContain('names-missing-role');
  });
});

test("the user's text parses back as typed", async () => {
  const purpose = 'review \\d """ \'\'\' C:\\Users\\例 {{x}} --> <b>& $& #1: "x"\nsecond line\\';
  const box = sandbox();
  const { roles } = await must(box, 'add', '--purpose', purpose);
  expect(box.toml(roles[0].file).developer_instructions).toContain(purpose);
  // The main agent reads the description on every turn, so it has the first line alone.
  expect(box.toml(roles[0].file).description).toContain(purpose.split('\n')[0]);
  await must(box, 'init', '--protect', '$&{{x}}<b>', '--language', '$1 <b>&');
  expect(box.read('AGENTS.md')).toContain('- Never change `$&{{x}}<b>`.\n- Reply in $1 <b>&.\n');
});

describe.skipIf(isWindows)('links', () => {
  test('the target is edited, and the link and the mode stay', async () => {
    const box = sandbox({
      'CLAUDE.md': 'ours\n',
      'AGENTS.md': { link: 'CLAUDE.md' },
      '~/dotfiles/c.toml': '',
      '~/.codex/config.toml': { link: '../dotfiles/c.toml' },
    });
    fs.chmodSync(box.path('~/dotfiles/c.toml'), 0o600);
    fs.chmodSync(box.path('CLAUDE.md'), 0o664);
    await must(box, 'init');
    await must(box, 'init', '--global');
    const after = box.snapshot(box.root);
    expect([after['AGENTS.md'], after['../home/.codex/config.toml']]).toEqual([
      '-> CLAUDE.md',
      '-> ../dotfiles/c.toml',
    ]);
    expect(after['CLAUDE.md']).toMatch(/^100664 ours\n[\s\S]*Delegation/);
    expect(after['../home/dotfiles/c.toml']).toMatch(/^100600 [\s\S]*\[agents\]/);
  });

  test.each([
    [{ '../out.md': 'x\n', 'AGENTS.md': { link: '../out.md' } }],
    [{ 'AGENTS.md': { link: '../dangling.md' } }],
    [{ '../out/x': '', '.codex': { link: '../out' } }],
    [{ '../out/x': '', '.agents/skills': { link: '../../out' } }],
    [{ 'AGENTS.md': { link: '.git/config' } }],
  ])('one that leaves the project needs more than --yes: %j', async (files) => {
    const box = sandbox(files);
    await refused(box, ['init'], /outside the project.*--force/);
    await must(box, 'init', '--force');
  });
});

test('hand edits are kept, until --force', async () => {
  const box = sandbox();
  await must(box, 'init');
  for (const file of [role('worker'), 'AGENTS.md', SKILL])
    box.edit(file, (text) => text.replace(/How to work|## Delegation|- Review/, 'MINE'));
  const before = box.snapshot();
  await must(box, 'init');
  await must(box, 'update');
  expect((await must(box, ...ADD)).notices.join()).toMatch(/AGENTS\.md:1 has been edited/);
  expect(box.snapshot()).toMatchObject(before);
  await must(box, 'init', '--force');
  expect(JSON.stringify(box.snapshot())).not.toContain('MINE');
});

test.each([
  [{ [role('sub/other')]: roleFile(' scribe ') }, /taken by \.codex\/agents\/sub\/other\.toml/],
  [{ [CONFIG]: '\n[agents.scribe]\ndescription = "d"\n' }, /taken by \.codex\/config\.toml:2/],
  [{ [role('scribe')]: 'not toml' }, /taken by \.codex\/agents\/scribe\.toml/],
])('a role is found by name, not by file: %#', (files, message) => refused(sandbox(files), ADD, message));

test('an untrusted project is named as such, and never trusted for the user', async () => {
  const box = sandbox({}, { trusted: false });
  expect((await box.cli(['--yes'])).stdout).toContain('choose to trust the project');
  expect(box.snapshot(box.home)).toEqual({ '../home/.codex': 'folder' });
});

test('a default model that fails every spawn is caught beforehand', async () => {
  await refused(sandbox(), ['init', '--default-model', 'gpt-5.4'], /fails every spawn/, 2);
  const box = sandbox({ [CONFIG]: 'agents.default_subagent_model = "gpt-5.4"\n' });
  expect((await must(box, ...ADD)).notices.join()).toContain('Every spawn will fail');
});

test('no role promises a sandbox', async () => {
  const box = sandbox();
  await must(box, 'init');
  const texts = box.read(role('explorer')) + box.read(role('reviewer'));
  expect(texts.replace('a check that the sandbox blocks', '')).not.toContain('sandbox');
});
