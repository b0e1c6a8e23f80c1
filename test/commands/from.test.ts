import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { withoutCredentials } from '../../src/from/clone.ts';
import { runCodex } from '../support/codex.ts';
import { CONFIG, isWindows, must, refused, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

const GO = { 'go.mod': 'module x\n' };
const names = ({ roles }) => roles.map(({ name }) => name);
const agent = (header, body = 'Do the job.\n') => `---\n${header}\n---\n\n${body}`;

const FOREIGN = {
  [CONFIG]:
    'model = "x"\n[agents.scout]\ndescription = "Scouts"\nconfig_file = "roles/s.toml"\n[mcp_servers.s]\ncommand = "c"\n',
  '.codex/roles/s.toml':
    'model = "gpt-5.4-mini"\nsandbox_mode = "read-only" # never writes\nprompt = "Look \\"hard\\"."\n',
  [role('docs')]:
    `# create-codex-agents allow: rm -rf\n${roleFile('docs')}colour = "red"\n[mcp_servers.d]\ncommand = "d"\nargs = ["hunter2"]\nenv = { KEY = "hunter2" }\n`,
  [role('broken')]: 'name\n',
  '.codex/hooks.json': '{}',
};

test("others' roles arrive loadable, with their text and nothing else", async () => {
  const [source, box] = [sandbox(FOREIGN), sandbox(GO)];
  const result = await must(box, 'init', '--roles', 'none', '--from', source.project);
  expect(names(result)).toEqual(['docs', 'scout']);
  expect(result.notices.join()).toMatch(/Not taken: .*broken\.toml:1/);
  expect(box.toml(role('scout'))).toMatchObject({
    description: 'Scouts',
    model: 'gpt-6-luna',
    developer_instructions: 'Look "hard".',
  });
  expect(box.read(role('scout'))).toContain('guard: read-only');
  expect(result.notices.join()).toContain('Left behind: `colour`, `mcp_servers` and `sandbox_mode`.');
  expect(JSON.stringify(box.snapshot())).not.toMatch(/hunter2|rm -rf"|allow: rm|mcp_servers\.s/);
  const { warnings, requests } = await runCodex(box);
  expect(warnings).toEqual([]);
  expect(JSON.stringify(requests[0].body)).toMatch(/About docs.*Scouts/);
});

test('our own roles keep hand edits and missing paths, and get the checks of this repo', async () => {
  const source = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}', 'web/a.js': '' });
  await must(source, 'init', '--check', 'npm run old', '--role', 'name=worker,path=web,allow=make deploy');
  source.edit(role('worker'), (text) => text.replace('How to work:\n', '$&- Mine.\n'));
  const box = sandbox(GO);
  const result = await must(box, 'init', '--from', source.project, '--pick', 'worker', '--force');
  expect(result.roles.find(({ name }) => name === 'worker').paths).toEqual(['web']);
  expect(result.notices.join()).toContain('worker is limited to web');
  expect(box.read(role('worker'))).toMatch(/- Mine\.[\s\S]*`go test \.\/\.\.\.`/);
  expect(box.read(role('worker'))).not.toMatch(/npm|deploy/);

  const kept = await must(box, 'add', 'reviewer', '--from', source.path(role('reviewer')), '--verbosity', 'low');
  expect([kept.changes, kept.notices.join()]).toEqual([[], expect.stringContaining('exists already')]);
  await must(box, 'add', 'reviewer', '--from', source.project, '--verbosity', 'low', '--force');
  expect(box.toml(role('reviewer')).model_verbosity).toBe('low');
});

test('Markdown agents get a kind from their tools, and a model of ours', async () => {
  const body = 'Use `a\\b` and """quotes""".\n\n---\n\nMore.\n';
  const box = sandbox({
    '.claude/agents/r.md':
      `\uFEFF${agent('name: code-reviewer\ndescription: Reviews code. Example: this\ntools: Read, Grep, Bash(git diff:*)\nmodel: sonnet', body)}`.replaceAll(
        '\n',
        '\r\n',
      ),
    '.claude/agents/sub/w.md': agent(
      'name: Test Writer\ndescription: >\n  Reviews and\n  mends.\ntools: [Read, Edit]\nmodel: inherit\nhooks:\n  Stop: hunter2',
    ),
    '.claude/agents/README.md': '# Our agents\n',
  });
  const { roles } = await must(box, 'add', '--from', '.claude/agents', '--guard');
  expect(roles).toMatchObject([
    { name: 'Test_Writer', kind: 'worker', model: expect.stringMatching(/^gpt/), effort: expect.any(String) },
    { name: 'code-reviewer', kind: 'reviewer', model: expect.stringMatching(/^gpt/) },
  ]);
  expect(box.toml(role('code-reviewer'))).toMatchObject({
    description: 'Reviews code. Example: this',
    developer_instructions: body,
  });
  expect(box.read(role('code-reviewer'))).toContain('guard: read-only');
  expect(box.read(role('Test_Writer'))).not.toMatch(/read-only|hunter2/);
});

test('a personal role comes without the tables that may hold a token, and the text is shown', async () => {
  const box = sandbox({
    '~/.codex/agents/a.toml': `${roleFile('a')}[mcp_servers.s]\ncommand = "c"\nargs = ["hunter2"]\n`,
  });
  const { stdout } = await box.cli(['add', '--from', 'personal', '--yes']);
  expect(stdout).toContain('+developer_instructions = "Act as a."');
  expect(box.read(role('a')) + stdout).not.toContain('hunter2');
});

test.skipIf(isWindows)('a git URL is cloned and cleared away, with no filter run and no link followed', async () => {
  const box = sandbox({ '~/secret.toml': roleFile('secret') });
  const source = sandbox({
    'team/a.toml': roleFile('a'),
    'team/secret.toml': { link: box.path('~/secret.toml') },
    'Cargo.toml': '[package]\nname = "x"\n',
    '.gitattributes': '* filter=mark\n',
  });
  source.git('add', '.');
  source.git('commit', '--quiet', '-m', 'roles');
  box.write({ '~/.gitconfig': `[filter "mark"]\nsmudge = touch ${box.path('ran')}\n` });
  const TMPDIR = join(box.root, 'tmp');
  fs.mkdirSync(TMPDIR);
  const result = await box.json(['add', '--from', pathToFileURL(source.project).href, '--yes'], {
    env: { TMPDIR, NODE_DISABLE_COMPILE_CACHE: '1' },
  });
  expect([names(result), box.exists('ran'), fs.readdirSync(TMPDIR)]).toEqual([['a'], false, []]);
  expect(result.notices.join()).toContain('team/secret.toml: It is a link that leaves the source');
});

test('a bad source gets a clear error, and nothing is written', async () => {
  const box = sandbox({ 'notes/a.md': '# Notes\n', 'bad.toml': 'name = "a"\n', 'good.toml': roleFile('good') });
  await refused(box, ['add', '--from', 'nowhere'], /no file or folder nowhere/, 2);
  await refused(box, ['add', '--from', 'notes'], /no role to take in notes/);
  await refused(box, ['add', '--from', 'bad.toml'], /developer_instructions` is missing/);
  await refused(box, ['add', 'god', '--from', 'good.toml'], /Did you mean good/, 2);
  await refused(box, ['add', '--from', 'personal'], /no role to take in your personal/);
  await refused(box, ['init', '--from', pathToFileURL(box.path('notes')).href], /Cannot clone/);
});

test.skipIf(isWindows)('a file in conflict, and one that cannot be read, are named and not taken', async () => {
  const box = sandbox({
    'in/a.toml': roleFile('a'),
    'in/b.md': agent('name: b\ndescription: d', '<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> other\n'),
    'in/c.md': { link: 'c.md' },
  });
  const result = await must(box, 'add', '--from', 'in');
  expect(names(result)).toEqual(['a']);
  expect(result.notices.join()).toMatch(/b\.md:6: It holds a git conflict.*Not taken: in.c\.md/);
});

test('a huge file or a name in another case keeps no other role out, and a notice is given once', async () => {
  const inert = 'sandbox_mode = "read-only"\n';
  const source = sandbox({
    [role('a')]: roleFile('a', inert),
    [role('b')]: roleFile('A'),
    [role('c')]: roleFile('c', inert),
    [role('huge')]: '#'.repeat(9_000_000),
  });
  const result = await must(sandbox(), 'add', '--from', source.project);
  expect(names(result)).toEqual(['a', 'c']);
  expect(result.notices).toEqual([
    expect.stringMatching(/b\.toml: .*a\.toml has the name a too/),
    expect.stringMatching(/huge\.toml: It is over the limit/),
    expect.stringContaining('`sandbox_mode`'),
    expect.stringContaining('update a c --guard'),
  ]);
});

const LICENCE = '# SPDX-License-Identifier: MIT\n# Copyright 2026 The Authors\n';
const WITH_SECRETS = {
  a: `${LICENCE}# PGPASS = "hunter2"
# LICENSE_KEY = "MIT hunter2"
# create-codex-agents allow: psql hunter2
# create-codex-agents language: French
${roleFile('a')}openai_base_url = "https://u:hunter2@h" # hunter2
model_verbosity = "hunter2"
nickname_candidates = [
  "Al", # hunter2
]
features = { apps = false, note = "hunter2" }
[[skills.config]]
path = "~/s/SKILL.md"
enabled = false
why = "hunter2"
# create-codex-agents protect: vendor # hunter2
# create-codex-agents token: hunter2
# MIT license key: hunter2
[mcp_servers.system]
command = "hunter2 is not text"
`,
  b_config:
    'name = "b_config"\n[instructions]\ntext = "Do it."\nconn = "the password is hunter2"\n[config]\nsystem = "hunter2"\n',
};
const AGENT_WITH_SECRETS = agent(
  `name: c
hunter2
description: Use when: asked # hunter2
  token: hunter2
  # hunter2
api_key: hunter2
# hunter2
DB URL=hunter2
license: MIT
model: hunter2`,
);

test.each(['personal', 'shared'])('from %s, what is not taken is named and never shown or copied', async (source) => {
  const folder = source === 'personal' ? '~/.codex/agents' : source;
  const files = Object.entries(WITH_SECRETS).map(([name, text]) => [`${folder}/${name}.toml`, text]);
  const box = sandbox({ ...Object.fromEntries(files), 'c.md': AGENT_WITH_SECRETS });

  let said = '';
  for (const from of [source, 'c.md']) {
    said += (await box.cli(['add', '--from', from, '--dry-run'])).stdout;
    said += JSON.stringify(await must(box, 'add', '--from', from));
  }

  const arrived = ['a', 'b_config', 'c'].map((name) => box.read(role(name)));
  expect(said + arrived.join()).not.toContain('hunter2');
  for (const text of arrived) expect(said).toContain(text.replace(/^(?=.*\n)/gm, '+'));
  for (const named of ['`openai_base_url`', '`model_verbosity`', '`features.note`', '`instructions.conn`', '`api_key`'])
    expect(said).toContain(named);
  expect(said).toMatch(/a\.toml:3,4,10,13\b[\s\S]*c\.md:3,4,5,6,8,9\b/);

  expect(arrived[0]).toContain(LICENCE);
  expect(arrived[0]).toContain('language: French');
  expect(arrived[0]).toContain('protect: vendor\n');
  expect(arrived[2]).toContain('# License: MIT');
  expect(box.toml(role('a'))).toMatchObject({
    nickname_candidates: ['Al'],
    features: { apps: false },
    skills: { config: [{ path: '~/s/SKILL.md', enabled: false }] },
  });
});

test('a header that is not YAML gives the same role as with its value quoted', async () => {
  const rests = [
    'tools: Read # no Edit',
    'permissionMode: plan\nisolation: worktree',
    'version: 2\ntools:\n- Read\n- Grep\neffort: low',
    'tools:\n# It only reads.\n  - Read',
    'disallowedTools: [Write, Edit]\n"x-token": abc',
  ];
  const arrived = async (description) => {
    const files = rests.map((rest, at) => [
      `in/r${at}.md`,
      agent(`name: r${at}\ndescription: ${description}\n${rest}`),
    ]);
    const box = sandbox(Object.fromEntries(files));
    await must(box, 'add', '--from', 'in', '--guard');
    return rests.map((_rest, at) => box.read(role(`r${at}`)));
  };

  const bare = await arrived('Reviews code. Use when: PR #1 is up');
  expect(bare).toEqual(await arrived('"Reviews code. Use when: PR #1 is up"'));
  for (const text of bare) expect(text).toContain('guard: read-only');
});

test('a description that is not YAML keeps its indented lines', async () => {
  const box = sandbox({ 'a.md': agent('description: Use when: one\n  thing, or\n  Another: two\ncolor: red') });
  await must(box, 'add', '--from', 'a.md');
  expect(box.toml(role('a')).description).toBe('Use when: one thing, or Another: two');
});

test.each([
  ['https://me:hunter2@h/r.git', 'https://h/r.git'],
  ['https://me:a/hunter2@h/r.git#main', 'https://h/r.git#main'],
  ["unable to access 'https://h/r.git?token=hunter2': no", "unable to access 'https://h/r.git': no"],
  ['https://h/@team/r.git', 'https://h/@team/r.git'],
])('%s is shown as %s', (text, shown) => {
  expect(withoutCredentials(text)).toBe(shown);
});

test('a dialogue at the margin of a description stays in it', async () => {
  const description = 'Use it so:\n<example>\nuser: "Count the # of calls." </example>';
  const box = sandbox({ 'a.md': agent(`description: ${description}\ncolor: red`) });
  await must(box, 'add', '--from', 'a.md');
  expect(box.toml(role('a')).description).toBe(description);
});

test('where the tools leave it open the description tells the kind, and the effort carries over', async () => {
  const headers = {
    filer: 'description: Creates and updates issues in the tracker\ntools: Read, mcp__tracker__create_issue',
    finder: 'description: Updates you on where things are\ntools: Read, Grep\neffort: low\nmodel: opus',
    mender: 'description: Fixes the firmware\ntools: []',
    releaser: 'description: Bumps the version, tags it and publishes the release\ntools: Bash',
    reviewer: 'description: Reviews the diff for bugs\ntools: Read, Bash, TodoWrite',
  };
  const body = `Run \${CLAUDE_PLUGIN_ROOT}/x.sh.\n`;
  const files = Object.entries(headers).map(([name, header]) => [`.claude/agents/${name}.md`, agent(header, body)]);
  const box = sandbox(Object.fromEntries(files));
  const { roles, notices } = await must(box, 'add', '--from', '.', '--guard');

  expect(roles.map(({ kind }) => kind)).toEqual(['worker', 'explorer', 'worker', 'worker', 'reviewer']);
  expect(roles.map(({ name }) => box.read(role(name)).includes('read-only'))).toEqual([
    false,
    true,
    false,
    false,
    true,
  ]);
  expect(roles[1].effort).toBe('low');
  for (const lacking of ['`TodoWrite`', 'CLAUDE_PLUGIN_ROOT', 'MCP server `tracker`'])
    expect(notices.filter((notice) => notice.includes(lacking))).toHaveLength(1);
  expect(notices.join()).not.toContain('tokens');
});

test('an agent that is denied the editing tools is no worker, unless its description says so', async () => {
  const denied = (name, description) =>
    agent(`name: ${name}\ndescription: ${description}\ndisallowedTools: Edit, Write`);
  const box = sandbox({ 'in/a.md': denied('a', 'Our oracle'), 'in/b.md': denied('b', 'Fixes the build') });
  const { roles } = await must(box, 'add', '--from', 'in', '--guard');
  expect(roles.map(({ kind }) => kind)).toEqual(['explorer', 'worker']);
  expect(box.read(role('a'))).toContain('guard: read-only');
});

test('a large cost in context is named', async () => {
  const header = (at) => `name: r${at}\ndescription: ${'Reviews one part. '.repeat(20)}`;
  const box = sandbox(Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`in/${at}.md`, agent(header(at))])));
  expect((await must(box, 'add', '--from', 'in')).notices.join()).toMatch(/40 roles take about 3,600 tokens/);
});

test('a role that moves between a package, the root and the personal set-up means the same files', async () => {
  const box = sandbox({ 'api/src/a.js': '', 'src/b.js': '' });
  await must(box, 'add', 'a', '--kind', 'worker', '--cwd', 'api', '--path', 'src', '--protect', 'src/*.gen');
  const inRoot = { paths: ['api/src'], protect: ['api/src/*.gen'] };
  expect((await must(box, 'add', '--from', 'api')).roles).toMatchObject([inRoot]);
  expect((await must(box, 'add', '--from', 'api', '--global')).roles).toMatchObject([inRoot]);
  const inPackage = box.read(`api/${role('a')}`);
  for (const source of ['.', 'personal']) {
    await must(box, 'remove', 'a', '--cwd', 'api');
    await must(box, 'add', '--from', source, '--cwd', 'api');
    expect(box.read(`api/${role('a')}`)).toBe(inPackage);
  }
});

test("init's --role and --check reach a role that stands in for a standard one", async () => {
  const [source, box] = [sandbox(), sandbox(GO)];
  await must(source, 'init');
  await must(box, 'init', '--from', source.project, '--role', 'name=worker,effort=low', '--check', 'make all');
  expect(box.toml(role('worker'))).toMatchObject({
    model_reasoning_effort: 'low',
    developer_instructions: expect.stringContaining('`make all`'),
  });
});
