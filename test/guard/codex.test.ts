import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { callTool } from '../../src/live/scripted-model.ts';
import { isChild, patch, runCodex, shell, spawnAgent, toolOutputs, waitAgent, withModel } from '../support/codex.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { approve, CODEXES, delegate as delegateIn } from './hook-support.ts';
import { GUARDED, guardedRole, guardFiles } from './install.ts';
import { notes } from './tables.ts';

const ARGS = ['--dangerously-bypass-hook-trust', '-s', 'workspace-write'];
const addFile = (name) => patch(`*** Begin Patch\n*** Add File: ${name}\n+new\n*** End Patch`);

/** Has each agent take its steps, one a request. Gives each agent's last request. */
async function play(box, steps, options) {
  const script = ({ meta, step }) => steps[meta.agent_name]?.[step] && [steps[meta.agent_name][step]];
  const { requests } = await runCodex(box, script, { args: ARGS, ...options });
  return Object.fromEntries(requests.map((request) => [request.meta.agent_name, request]));
}
const delegate = (box, role, steps, options) =>
  play(box, { '/root': [spawnAgent(role), waitAgent()], '/root/task': steps }, options);

test.each([
  ['at the root', '.codex', '.', {}],
  ['from a subfolder', '.codex', '深い 所', { name: '私の project' }],
  ['outside git', '.codex', '.', { git: false }],
  ['in personal scope', '~/.codex', '.', { trusted: false }],
])('a reviewer reads, runs its check and changes nothing: %s', async (_, layer, cwd, options) => {
  const box = sandbox(
    {
      ...guardFiles(layer),
      [`${layer}/agents/r.toml`]: guardedRole('reviewer'),
      [`${cwd}/a.txt`]: 'first line\n',
      [`${cwd}/check.cjs`]: 'console.log(6 * 7, "passed")',
    },
    options,
  );
  const before = box.snapshot();
  const reads = [shell("nl -ba a.txt | sed -n '1,5p'"), shell('node check.cjs 2>&1')];
  const writes = [addFile('b.txt'), shell('echo x > a.txt'), shell('sed -i s/first/x/ a.txt'), shell('bash')];
  const last = await delegate(box, 'reviewer', [...reads, ...writes], { cwd });
  expect(toolOutputs(last['/root/task'])).toEqual([
    expect.stringContaining('first line'),
    expect.stringContaining('42 passed'),
    ...writes.map(() => expect.stringContaining('is read-only')),
  ]);
  expect(box.snapshot()).toEqual(before);
});

test("a command's own working folder does not hide the role", async () => {
  const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer') });
  const input = `await tools.exec_command(${JSON.stringify({ cmd: 'touch project/a', workdir: box.root })})`;
  const last = await delegate(box, 'reviewer', [{ ...shell(''), input }]);
  expect(toolOutputs(last['/root/task'])[0]).toContain('is read-only');
});

test('a worker and the parent edit, and only the parent spawns', async () => {
  const box = sandbox({ ...guardFiles(), '.codex/agents/w.toml': roleFile('worker') });
  const last = await play(box, {
    '/root': [addFile('a'), shell('touch b'), spawnAgent('worker'), waitAgent()],
    '/root/task': [addFile('c'), shell('touch d'), spawnAgent('worker', 'deeper')],
  });
  expect(['a', 'b', 'c', 'd'].filter(box.exists)).toHaveLength(4);
  expect(toolOutputs(last['/root/task'])[2]).toContain('Do the work yourself');
  expect(Object.keys(last)).toEqual(['/root', '/root/task']);
});

test("a worker can neither clean the checkout nor format another's file, and the main agent can", async () => {
  const box = sandbox({
    ...guardFiles(),
    '.codex/agents/api.toml': notes('path: api') + roleFile('api'),
    'package.json': '{ "scripts": { "format": "prettier --write ." } }',
    'web/unfinished.ts': 'let  a',
  });
  const last = await play(box, {
    '/root': [spawnAgent('worker', 'a'), waitAgent(), spawnAgent('api', 'b'), waitAgent(), shell('git clean -fd web')],
    '/root/a': [shell('git clean -fd'), shell('git stash list; cat web/*')],
    '/root/b': [shell('npm run format')],
  });
  expect([...toolOutputs(last['/root/a']), ...toolOutputs(last['/root/b'])]).toEqual(
    ['could destroy their work', 'let  a', 'leave the formatting'].map((text) => expect.stringContaining(text)),
  );
  expect(box.exists('web/unfinished.ts')).toBe(false);
});

test('max_depth = 2 allows grandchildren and no more', async () => {
  const box = sandbox({ ...guardFiles(), '.codex/config.toml': '[agents]\nmax_depth = 2' });
  const last = await play(box, {
    '/root': [spawnAgent('worker', 'a'), waitAgent()],
    '/root/a': [spawnAgent('worker', 'b'), waitAgent()],
    '/root/a/b': [spawnAgent('worker', 'c')],
  });
  expect(toolOutputs(last['/root/a/b'])[0]).toContain('Do the work yourself');
});

test('a model outside the catalog is guarded too', async () => {
  const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer'), 'a.txt': 'first line' });
  const before = box.snapshot();
  const commands = [
    'cat a.txt',
    'rm a.txt',
    "apply_patch <<'E'\n*** Begin Patch\n*** Delete File: a.txt\n*** End Patch\nE",
  ];
  const script = (request) => {
    const { step } = request;
    if (isChild(request)) return commands[step] && [callTool(undefined, 'exec_command', { cmd: commands[step] })];
    if (step === 0) return [callTool('multi_agent_v1', 'spawn_agent', { message: 'Go.', agent_type: 'reviewer' })];
    const targets = [JSON.parse(toolOutputs(request)[0]).agent_id];
    return step === 1 ? [callTool('multi_agent_v1', 'wait_agent', { targets, timeout_ms: 30_000 })] : undefined;
  };
  const { requests } = await runCodex(box, script, { args: [...ARGS, '-m', 'local-model'] });
  expect(toolOutputs(requests.findLast(isChild))).toEqual(
    ['first line', 'is read-only', 'is read-only'].map((text) => expect.stringContaining(text)),
  );
  expect(box.snapshot()).toEqual(before);
});

describe('the guard takes the same file for a role as Codex', () => {
  const body = 'description = "R"\ndeveloper_instructions = "THE_CHOSEN_FILE"\n';
  const nameless = GUARDED + body;
  const chosen = `${nameless}name = "r"\n`;
  const other = roleFile('r');
  const declare = (name, file) => `[agents.${name}]\ndescription = "R"\nconfig_file = "${file}"\n`;
  const A = '.codex/agents';

  test.each([
    ['by name, at any depth', { [`${A}/r.toml`]: roleFile('s'), [`${A}/x/.y/z.toml`]: chosen.replace('"r"', '" r "') }],
    ['a backup that sorts first', { [`${A}/r.bak.toml`]: chosen, [`${A}/r.toml`]: other }],
    ['a folder that sorts first', { [`${A}/r/z.toml`]: chosen, [`${A}/r-1.toml`]: other }],
    [
      'not a file with a key that Codex does not know',
      { [`${A}/a.toml`]: roleFile('r', 'typo = 1'), [`${A}/r.toml`]: chosen },
    ],
    [
      'the home, for a file that Codex drops',
      { [`${A}/r.toml`]: roleFile('r', 'model = 1'), [`~/${A}/r.toml`]: chosen },
    ],
    ['with a key above the notes', { [`${A}/r.toml`]: `name = "r"\n${nameless}` }],
    ['not a file that Codex drops', { [`${A}/a.toml`]: 'name = "r"', [`${A}/r.toml`]: chosen }],
    [
      'not a name in a string',
      { [`${A}/a.toml`]: `model = """\n${other}"""\n${roleFile('s')}`, [`${A}/r.toml`]: chosen },
    ],
    ['the project before the home', { [`${A}/r.toml`]: chosen, [`~/${A}/r.toml`]: other }],
    ['the nearest layer', { [`web/${A}/r.toml`]: chosen, [`${A}/r.toml`]: other }, { cwd: 'web' }],
    ['not an untrusted project', { [`${A}/r.toml`]: other, [`~/${A}/r.toml`]: chosen }, { trusted: false }],
    [
      'a declared file',
      { '.codex/config.toml': declare('r', '../x.toml'), 'x.toml': nameless, [`${A}/r.toml`]: other },
    ],
    ['a declared file in the home', { '.codex/config.toml': declare('r', '~/x.toml'), '~/x.toml': nameless }],
    ['a declared file with its own name', { '.codex/config.toml': declare('s', 'x.toml'), '.codex/x.toml': chosen }],
    ['not a declared file that is missing', { '.codex/config.toml': declare('r', 'x.toml'), [`${A}/r.toml`]: chosen }],
    [
      'the next layer, for a table with no file',
      { '.codex/config.toml': '[agents.r]\ndescription = "R"', [`${A}/r.toml`]: other, [`~/${A}/r.toml`]: chosen },
    ],
  ])('%s', async (_, files, { cwd = '.', trusted = true } = {}) => {
    const box = sandbox({ ...guardFiles('~/.codex'), ...files }, { trusted });
    const { '/root/task': child } = await delegate(box, 'r', [addFile('a')], { cwd });
    expect(child.raw.includes('THE_CHOSEN_FILE')).toBe(true);
    expect(toolOutputs(child)[0]).toContain('is read-only');
  });
});

test("a project's role without limits replaces a personal one with them", async () => {
  const own = 'name = "r"\ndescription = "R"\ndeveloper_instructions = """\n"Edit" 日本語\\tfreely.\nTwo.\n"""\n';
  const box = sandbox({
    ...guardFiles(),
    '.codex/agents/r.toml': own.replaceAll('\n', '\r\n'),
    '~/.codex/agents/r.toml': guardedRole('r'),
  });
  await delegate(box, 'r', [addFile('a')]);
  expect(box.exists('a')).toBe(true);
});

const MCP_SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: ['search', 'create-page'].map((name) => ({ name, inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } })) },
    'tools/call': { content: [{ type: 'text', text: 'SERVED' }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

describe.each(CODEXES)('Codex $version', (codex) => {
  const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

  test('a worker changes only its own paths, and no subagent a protected one', async () => {
    const box = sandbox({
      ...guardFiles(),
      '.codex/config.toml': notes('protect: api/migrations'),
      '.codex/agents/api.toml': notes('path: api') + roleFile('api'),
      '.codex/agents/free.toml': roleFile('free'),
    });
    await approve(box, codex);
    const outputs = await delegateIn(box, codex, {
      main: [addFile('api/migrations/0')],
      api: [addFile('api/a'), addFile('web/a'), addFile('api/migrations/1'), shell('cd api && touch ../b')],
      free: [addFile('c'), shell('rm -r api')],
    });
    expect(outputs.api.slice(1)).toEqual(containing('may change only api', 'is protected', 'would change `b`'));
    expect(outputs.free[1]).toContain('is protected');
    const files = ['api/migrations/0', 'api/a', 'c', 'web/a', 'api/migrations/1', 'b'];
    expect(files.filter(box.exists)).toEqual(files.slice(0, 3));
  });

  test('a read-only role keeps to its MCP servers, and has nobody write for it', async () => {
    const role = notes('mcp: my-Docs') + guardedRole('reviewer');
    const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': role, 'mcp.cjs': MCP_SERVER });
    const server = `command = "node"\nargs = [${JSON.stringify(box.path('mcp.cjs'))}]\nrequired = true\n`;
    box.write({ '.codex/config.toml': `[mcp_servers.my-Docs]\n${server}[mcp_servers.other]\n${server}` });
    await approve(box, codex);
    const use = (tool) => ({ ...shell(''), input: `text(JSON.stringify(await tools.mcp__${tool}({})))` });
    const followUp = callTool('collaboration', 'followup_task', { target: '/root/other', message: 'Edit.' });
    const { main, reviewer } = await delegateIn(box, codex, {
      main: [use('other__create_page')],
      reviewer: [use('my_Docs__search'), use('my_Docs__create_page'), use('other__search'), followUp],
    });
    expect(main[0]).toContain('SERVED');
    expect(reviewer).toEqual(containing('SERVED', 'says that it writes', 'only MCP servers', 'may not hand work'));
  });

  async function spawnInTurn(calls, args = []) {
    const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer') });
    await approve(box, codex);
    const script = (request) => (isChild(request) || !calls[request.step] ? undefined : [calls[request.step]]);
    const options = { cwd: box.project, env: { ...box.env, TMPDIR: box.root }, extendEnv: false, stdin: 'ignore' };
    const run = () => execa(codex.binary, ['exec', ...args, 'Go.'], options);
    const { requests } = await withModel(box, script, run);
    return toolOutputs(requests.findLast((request) => !isChild(request)));
  }

  test('a spawn with no role is sent back once, and four at most in a turn', async () => {
    const vague = (task) => spawnAgent(undefined, task, { fork_turns: undefined });
    const calls = [vague('a'), spawnAgent('reviewer', 'a'), vague('b'), vague('b'), vague('c'), vague('d'), vague('e')];
    expect(await spawnInTurn(calls)).toEqual(
      containing('one of "reviewer"', '/root/a', 'Not started', '/root/b', 'Not started', 'Not started', '/root/e'),
    );
  });

  test('so is one with the older tools', async () => {
    const spawn = (input) => callTool('multi_agent_v1', 'spawn_agent', { message: 'Go.', ...input });
    const calls = [
      spawn({}),
      spawn({}),
      spawn({ message: 'B', agent_type: 'reviewer' }),
      spawn({ message: 'C', fork_context: true }),
    ];
    expect(await spawnInTurn(calls, ['-m', 'local-model'])).toEqual(
      containing('one of "reviewer"', 'agent_id', 'agent_id', 'agent_id'),
    );
  });
});

test("in a worktree, a role's paths are those of the worktree", async () => {
  const box = sandbox({ ...guardFiles(), '.codex/agents/api.toml': notes('path: api') + roleFile('api') });
  box.git('add', '.');
  box.git('commit', '-qm', 'Start');
  box.git('worktree', 'add', '-q', 'tree');
  const last = await delegate(box, 'api', ['api/a', 'web/a', '../api/a'].map(addFile), { cwd: 'tree' });
  expect(toolOutputs(last['/root/task']).map((output) => output.includes('may change only api'))).toEqual([
    false,
    true,
    true,
  ]);
  expect(box.exists('tree/api/a')).toBe(true);
});
