import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeLogs } from '../scripts/bench/logs.ts';
import { LineSplitter, LONGEST_LINE } from '../src/history/lines.ts';
import { parseSince } from '../src/history/read.ts';
import { callTool, say } from '../src/live/scripted-model.ts';
import { CODEX, isChild, runCodex, spawnAgent, toolOutputs, waitAgent, withModel } from './support/codex.ts';
import { roleFile, sandbox } from './support/sandbox.ts';
import { terminal } from './support/terminal.ts';

const RESPONSE = 110;
const SCOUT = {
  '.codex/agents/scout.toml': roleFile('scout', 'model = "gpt-6-luna"\nmodel_reasoning_effort = "high"\n'),
};
const parent = (model) => ({ '~/.codex/config.toml': `model = "${model}"\nmodel_reasoning_effort = "medium"\n` });

const threads = async (box, args = [], options = {}) =>
  (await box.json(['history', ...args], options)).threads.map(({ role, model, effort, tokens }) => [
    role,
    model,
    effort,
    tokens,
  ]);

describe('with the logs of the real Codex', () => {
  const spawnScout = (request) => (isChild(request) ? undefined : [[spawnAgent('scout')], [waitAgent()]][request.step]);

  test('a fork and its own fork are charged their own responses, on their own models', async () => {
    const box = sandbox({ ...SCOUT, ...parent('gpt-6.2-sol') });
    const steps = {
      '/root': [[spawnAgent(undefined, 'child', { fork_turns: 'all', message: 'Private words.' })], [waitAgent()]],
      '/root/child': [
        [spawnAgent('scout', 'grandchild', { fork_turns: 'all' })],
        [waitAgent()],
        [say('Private words.')],
      ],
    };
    await runCodex(box, undefined, { prompt: 'Private words.' });
    await runCodex(box, ({ meta, step }) => steps[meta.agent_name]?.[step], { args: ['resume', '--last'] });

    expect(await threads(box)).toEqual([
      [null, 'gpt-6.2-sol', 'medium', 3 * RESPONSE],
      ['scout', 'gpt-6-luna', 'high', RESPONSE],
    ]);
    const { stdout } = await box.cli(['history']);
    expect(stdout).toMatch(/^scout +gpt-6-luna +high +1 +110 /m);
    expect(stdout).toContain('1 subagent started without a role');
    expect(stdout + (await box.cli(['history', '--json'])).stdout).not.toContain('Private');
  });

  test('a removed worktree still counts, by its commit or else its remote, and a removed stranger does not', async () => {
    const box = sandbox({ ...SCOUT, 'web/file': '', ...parent('gpt-6.2-sol') });
    box.git('add', '.');
    box.git('commit', '--quiet', '-m', 'Start');
    const inWorktree = async (name, prepare, below = '') => {
      box.git('worktree', 'add', '--quiet', '--detach', `../${name}`);
      prepare();
      await runCodex(box, spawnScout, { cwd: `../${name}${below}` });
      box.git('worktree', 'remove', `../${name}`);
    };
    await inWorktree('one', () => {}, '/web');
    await inWorktree('two', () => {
      box.git('remote', 'add', 'origin', 'https://me:password@example.com/team/repo.git');
      box.git('-C', '../two', 'commit', '--quiet', '--allow-empty', '-m', 'Dropped');
    });
    box.git('remote', 'set-url', 'origin', 'git@example.com:team/repo');
    box.git('gc', '--quiet', '--prune=now');

    box.git('init', '--quiet', '../other');
    box.git('-C', '../other', 'commit', '--quiet', '--allow-empty', '-m', 'Other');
    await runCodex(box, undefined, { cwd: '../other' });
    fs.rmSync(box.path('../other'), { recursive: true });

    const folders = async (...args) => (await box.json(['history', ...args])).sessions.map(({ folder }) => folder);
    expect(await folders()).toEqual([box.path('../one/web'), box.path('../two')]);
    expect(await threads(box)).toHaveLength(2);
    expect(await folders('--cwd', 'web')).toEqual([box.path('../one/web')]);
  });

  test('a long name costs the table columns, and no row runs past 80', async () => {
    const name = 'database_migration_reviewer';
    const box = sandbox({ [`.codex/agents/${name}.toml`]: roleFile(name), ...parent('gpt-6.2-sol') });
    await runCodex(box, (request) =>
      isChild(request) ? undefined : [[spawnAgent(name)], [waitAgent()]][request.step],
    );
    const screen = terminal(box, ['history']);
    await screen.exit();
    expect(screen.text()).toMatch(new RegExp(`^${name} +gpt-6.2-sol +medium +1 +110 .* 25%$`, 'm'));
    expect(screen.text()).not.toMatch(/.{81}/);
  });

  test("the main agent's share, and input, cached and output tokens, for each role and each session", async () => {
    const box = sandbox({ ...SCOUT, ...parent('gpt-6.2-sol') });
    const [first, second] = [await runCodex(box, spawnScout), await runCodex(box)];
    const spent = (responses) => ({
      tokens: responses * RESPONSE,
      inputTokens: responses * 100,
      cachedTokens: 0,
      outputTokens: responses * 10,
    });
    const id = first.requests[0].meta.thread_id;
    expect(await box.json(['history'])).toMatchObject({
      ...spent(5),
      main: { ...spent(4), share: 0.8 },
      roles: [{ role: 'scout', runs: 1, ...spent(1), share: 0.2 }],
      sessions: [
        { id, ...spent(4), main: { ...spent(3), share: 0.75 }, roles: [{ role: 'scout', ...spent(1) }] },
        { id: second.requests[0].meta.thread_id, ...spent(1), main: { share: 1 }, roles: [] },
      ],
      threads: [{ role: 'scout', session: id, ...spent(1) }],
    });
    const { stdout } = await box.cli(['history']);
    expect(stdout).toMatch(/^\(main agent\) +gpt-6.2-sol +medium +2 +440 +400 +0 +40 +80% /m);
    expect(stdout).toMatch(/ 0 +110 +100 +0 +10 +100%\n.* 1 +440 +400 +0 +40 +75%$/m);
  });

  test('a follow-up after the session is resumed adds to the same run', async () => {
    const box = sandbox({ ...SCOUT, ...parent('gpt-6.2-sol') });
    await runCodex(box, spawnScout);
    const followUp = [
      [callTool('collaboration', 'followup_task', { target: 'task', message: 'More.' })],
      [waitAgent()],
    ];
    await runCodex(box, (request) => (isChild(request) ? undefined : followUp[request.step]), {
      args: ['resume', '--last'],
    });
    expect(await threads(box)).toEqual([['scout', 'gpt-6-luna', 'high', 2 * RESPONSE]]);
  });

  test.each([
    [{ agent_type: 'scout' }, ['scout', 'gpt-6-luna', 'high', RESPONSE]],
    [{ fork_context: true }, [null, 'gpt-5.5', 'medium', RESPONSE]],
  ])('a child of the older tools, spawned with %j', async (input, expected) => {
    const box = sandbox({ ...SCOUT, ...parent('gpt-5.5') });
    await runCodex(box, (request) => {
      if (isChild(request) || request.step > 1) return undefined;
      if (request.step === 0) return [callTool('multi_agent_v1', 'spawn_agent', { message: 'Go.', ...input })];
      return [callTool('multi_agent_v1', 'wait_agent', { targets: [JSON.parse(toolOutputs(request)[0]).agent_id] })];
    });
    expect(await threads(box)).toEqual([expected]);
  });

  test('an archived session that was started in a subfolder, by way of a link', async () => {
    const box = sandbox({
      '~/.codex/agents/scout.toml': roleFile('scout'),
      'sub/file': '',
      '~/shortcut': { link: '../project/sub' },
    });
    const { requests } = await runCodex(box, spawnScout, { args: ['-C', box.path('~/shortcut')] });
    const options = { env: box.env, extendEnv: false, stdin: 'ignore' };
    await withModel(box, spawnScout, () =>
      execa(process.execPath, [CODEX, 'archive', requests[0].meta.thread_id], options),
    );
    expect(fs.readdirSync(box.path('~/.codex/archived_sessions'))).toHaveLength(2);
    expect((await box.json(['history'])).threads).toMatchObject([{ folder: box.path('~/shortcut'), tokens: RESPONSE }]);
  });

  test.each(['scout', '調査 "x"'])('a `run` of %s is charged to that role', async (name) => {
    const box = sandbox(
      { '.codex/agents/a.toml': roleFile('scout').replace('"scout"', JSON.stringify(name)) },
      { codex: true },
    );
    const { result } = await withModel(
      box,
      () => undefined,
      () => box.json(['run', name, 'Go.']),
    );
    const { roles, main, sessions } = await box.json(['history']);
    expect(roles).toMatchObject([{ role: name, runs: 1, tokens: result.tokens }]);
    expect([main.tokens, sessions.map(({ id }) => id)]).toEqual([0, [result.thread]]);
  });

  test("Codex's own review thread is no subagent", async () => {
    const box = sandbox(SCOUT);
    await runCodex(box, undefined, { args: ['review'] });
    expect((await box.cli(['history'])).stdout).toContain('No subagent ran in 1 Codex session in this project.');
  });
});

const id = (order) => `01a2d5ba-${String(order).padStart(4, '0')}-7000-8000-000000000000`;
const line = (type, payload, timestamp = '2026-03-10T12:00:00.000Z') =>
  `${JSON.stringify({ timestamp, type, payload })}\n`;
const start = (cwd, role, rest = {}) =>
  line('session_meta', {
    id: id(5),
    cwd,
    source: { subagent: { thread_spawn: { agent_role: role } } },
    ...rest,
    base_instructions: { text: 'Be helpful.' },
  });
const turn = (model, order = 6, timestamp = undefined) =>
  line('turn_context', { turn_id: id(order), model, effort: 'high' }, timestamp);
const counted = (last, total = last) =>
  line('event_msg', {
    type: 'token_count',
    info: { total_token_usage: { total_tokens: total }, last_token_usage: { total_tokens: last } },
  });
const log = (cwd, role, model = 'gpt-6-luna') => start(cwd, role) + turn(model) + counted(10);
const logPath = (name) => `~/.codex/sessions/2026/03/10/rollout-${name}.jsonl`;
const writeNamed = (box, logs) =>
  box.write(Object.fromEntries(Object.entries(logs).map(([name, text]) => [logPath(name), text])));
const rolesOf = async (...call) => (await threads(...call)).map(([role]) => role).sort();

describe('whose logs', () => {
  test('this repo with its worktrees and deleted folders, but no neighbour and no repo inside it', async () => {
    const box = sandbox({ 'web/file': '', 'vendor/lib/.git/HEAD': '' });
    box.git('commit', '--quiet', '--allow-empty', '-m', 'Start');
    box.git('worktree', 'add', '--quiet', '--detach', join(box.root, 'tree'));
    fs.mkdirSync(`${box.project}-two`);
    const folders = {
      top: box.project,
      web: box.path('web'),
      gone: box.path('gone/deeper'),
      worktree: join(box.root, 'tree'),
      neighbour: `${box.project}-two`,
      lost: `${box.project}-three`,
      inner: box.path('vendor/lib'),
      relative: '.',
    };
    writeNamed(box, Object.fromEntries(Object.entries(folders).map(([role, cwd]) => [role, log(cwd, role)])));
    expect(await rolesOf(box, [], { cwd: box.path('web') })).toEqual(['gone', 'top', 'web', 'worktree']);
    expect(await rolesOf(box, ['--cwd', 'web'])).toEqual(['web']);
    expect(await rolesOf(box, ['--global'])).toEqual(Object.keys(folders).sort());
  });

  test('outside git, the folder and what is below it', async () => {
    const box = sandbox({ 'sub/file': '' }, { git: false });
    writeNamed(box, { a: log(box.path('sub'), 'below'), b: log(box.root, 'above') });
    expect(await rolesOf(box)).toEqual(['below']);
  });

  test('a log that is there twice counts once', async () => {
    const box = sandbox();
    const text = log(box.project, 'scout');
    box.write({
      [logPath('a')]: text,
      [`${logPath('a')}.zst`]: '',
      '~/.codex/archived_sessions/rollout-a.jsonl': text,
    });
    expect(await box.json(['history'])).toMatchObject({ threads: [{ tokens: 10 }], notices: [] });
  });

  test('a compressed log is read, and a damaged one is counted', async () => {
    const box = sandbox();
    // A zstd frame with a 128 kB window and one last block that is stored as it is.
    const pack = (text) => {
      const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
      head.writeUIntLE(text.length * 8 + 1, 6, 3);
      return Buffer.concat([head, Buffer.from(text)]);
    };
    box.write({
      [`${logPath('a')}.zst`]: pack(start(box.project, 'scout') + 'filler\n'.repeat(1e4) + turn('m') + counted(10)),
      [`${logPath('b')}.zst`]: pack(log(box.root, 'other')),
      [`${logPath('c')}.zst`]: 'damaged',
    });
    expect(await box.json(['history'])).toMatchObject({
      threads: [{ role: 'scout', tokens: 10 }],
      notices: [expect.stringContaining('1 log in')],
    });
  });

  test("the benchmark's logs add up", async () => {
    const box = sandbox();
    const { subagents, tokens } = writeLogs(box.codexHome, box.project, 8e6);
    const found = await threads(box);
    expect(subagents).toBeGreaterThan(3);
    expect([found.length, found.reduce((sum, own) => sum + own[3], 0)]).toEqual([subagents, tokens]);
  });
});

describe('tokens', () => {
  const used = (input, cached, output, total) => {
    const last = { input_tokens: input, cached_input_tokens: cached, output_tokens: output };
    const info = {
      total_token_usage: { total_tokens: total },
      last_token_usage: { ...last, total_tokens: input + output || 777 },
    };
    return line('event_msg', { type: 'token_count', info });
  };

  test("an estimate of the context's size is not spent, and a grandchild belongs to the session", async () => {
    const box = sandbox();
    const below = (own, above) => ({
      id: id(own),
      source: { subagent: { thread_spawn: { parent_thread_id: id(above), agent_role: 'scout' } } },
    });
    writeNamed(box, {
      a: start(box.project, '', { id: id(1), source: 'cli' }) + turn('m') + used(0, 0, 0, 0) + used(50, 40, 10, 60),
      b: start(box.project, '', below(2, 1)) + turn('m') + used(20, 5, 5, 25),
      c: start(box.project, '', below(3, 2)) + turn('m') + used(10, 1, 5, 15),
    });
    expect((await box.json(['history'])).sessions).toMatchObject([
      {
        id: id(1),
        main: { tokens: 60, cachedTokens: 40, share: 0.6 },
        roles: [{ runs: 2, inputTokens: 30, cachedTokens: 6, outputTokens: 10 }],
      },
    ]);
  });

  test("an older fork repeats its parent's counts and goes on from their total", async () => {
    const box = sandbox();
    const inherited = start(box.project, 'boss', { id: id(1) }) + turn('parent-model', 2) + counted(900);
    const fork = (role, rest) => start(box.project, role, { forked_from_id: id(1), ...rest }) + inherited;
    const own = turn('own-model') + counted(900) + counted(10, 910) + counted(10, 910) + counted(5, 915);
    writeNamed(box, {
      a: fork('legacy') + own,
      b: fork('migrated', { subagent_history_start_ordinal: 99 }) + own,
      c: fork('unstarted'),
    });
    expect((await threads(box)).sort()).toEqual([
      ['legacy', 'own-model', 'high', 15],
      ['migrated', 'own-model', 'high', 15],
      ['unstarted', null, null, 0],
    ]);
  });

  test('a thread that changed its model has a run on each, and --since goes by turn', async () => {
    const box = sandbox();
    writeNamed(box, {
      a: log(box.project, 'scout', 'first') + turn('second', 7, '2026-03-20T12:00:00Z') + counted(7, 17),
    });
    const second = ['scout', 'second', 'high', 7];
    expect(await threads(box)).toEqual([['scout', 'first', 'high', 10], second]);
    expect((await box.cli(['history'])).stdout).toContain('1 subagent in this project used 17 tokens.');
    expect(await threads(box, ['--since', '2026-03-15'])).toEqual([second]);
    expect(await threads(box, ['--since', '2026-03-25'])).toEqual([]);
  });
});

describe('bad logs', () => {
  test('damaged, half-written, mistyped and huge lines are skipped', async () => {
    const box = sandbox();
    const noise = [
      '\0\0\0\n\nnull\n{"type":"turn_context","payload":\n',
      line('event_msg', { type: 'token_count', info: null }),
      counted('many', -1),
      line('response_item', { type: 'message', text: counted(1000) }),
      line('response_item', { type: 'token_count', info: { last_token_usage: { total_tokens: 1000 } } }),
      line('turn_context', { model: 'x'.repeat(3 * LONGEST_LINE) }),
    ].join('');
    writeNamed(box, {
      a: log(box.project, 'scout') + noise + counted(5, 15) + counted(100, 115).slice(0, -9),
      empty: '',
      binary: Buffer.from([0xff, 0xfe, 10, 0x80]),
      headless: `{"timest\n${log(box.project, 'parent')}`,
    });
    expect(await threads(box)).toEqual([['scout', 'gpt-6-luna', 'high', 15]]);
  });

  test('spaces, CRLF and a missing last line break change nothing', async () => {
    const box = sandbox();
    writeNamed(box, { a: log(box.project, 'scout').replaceAll('":', '": ').trimEnd().replaceAll('\n', '\r\n') });
    expect(await threads(box)).toEqual([['scout', 'gpt-6-luna', 'high', 10]]);
  });

  test.skipIf(process.platform === 'win32')('pipes and link loops hang nothing', async () => {
    const box = sandbox({
      '~/.codex/sessions/loop': { link: '.' },
      '~/.codex/archived_sessions': { link: 'archived_sessions' },
    });
    writeNamed(box, { a: log(box.project, 'scout'), dangling: { link: 'nowhere' } });
    execFileSync('mkfifo', [box.path(logPath('pipe')), box.path('~/.codex/sessions/pipe')]);
    expect(await rolesOf(box)).toEqual(['scout']);
  });

  test('names from a log cannot act on the terminal', async () => {
    const box = sandbox();
    writeNamed(box, { a: log(box.project, 'a\x1b[2Jb', `m\x07\n${'x'.repeat(5000)}`) });
    const { stdout } = await box.cli(['history']);
    expect(stdout).toContain('a\\u001b[2Jb');
    expect(stdout).toMatch(/^(?:[ -~…]{0,160}(?:\n|$)){6}$/);
  });

  test('lines come out the same however the bytes are cut', () => {
    const lines = fc.array(fc.stringMatching(/^[aé役 ]{1,9}$/));
    fc.assert(
      fc.property(lines, fc.integer({ min: 1, max: 20 }), (expected, size) => {
        const found = [];
        const splitter = new LineSplitter((bytes, from, to) => found.push(bytes.toString('utf8', from, to)));
        const bytes = Buffer.from(expected.join('\n'));
        for (let at = 0; at < bytes.length; at += size) splitter.push(bytes.subarray(at, at + size));
        splitter.flush();
        expect(found).toEqual(expected);
      }),
    );
  });
});

describe('what it points out', () => {
  test('a role that ran on another model than the file of its own folder says', async () => {
    const box = sandbox({ ...SCOUT, 'web/.codex/agents/scout.toml': roleFile('scout', 'model = "web-model"\n') });
    writeNamed(box, {
      a: log(box.project, 'scout'),
      b: log(box.path('web'), 'scout', 'web-model'),
      c: log(box.project, 'scout', 'gpt-6.2-sol'),
      d: log(box.project, 'worker', 'gpt-6.2-sol'),
    });
    const notice = 'scout ran 1 time on gpt-6.2-sol, but .codex/agents/scout.toml says gpt-6-luna.';
    expect((await box.json(['history'])).notices).toEqual([`${notice} The file has changed since.`]);
    fs.utimesSync(box.path('.codex/agents/scout.toml'), 0, 0);
    expect((await box.cli(['history'])).stdout).toMatch(/says gpt-6-luna\. `.*doctor --live`/);
  });

  test('a subagent without a role, but not in a log that is too old to name one', async () => {
    const box = sandbox();
    writeNamed(box, { a: start(box.project, undefined, { cli_version: '0.104.0' }) + turn('m') + counted(10) });
    expect(await box.json(['history'])).toMatchObject({ threads: [{ role: null, isRoleUnknown: true }], notices: [] });
    expect((await box.cli(['history'])).stdout).toContain('(not recorded)');
    writeNamed(box, { b: start(box.project, null, { id: id(4), cli_version: '0.144.0' }) + turn('m') + counted(10) });
    expect((await box.json(['history'])).notices).toEqual([expect.stringMatching(/^1 subagent started without/)]);
  });

  test('why there is nothing to show', async () => {
    const box = sandbox();
    expect(await box.cli(['history'])).toMatchObject({
      exitCode: 0,
      stdout: 'Codex has no logs in ~/.codex/sessions yet.',
    });
    writeNamed(box, { a: log(box.root, 'scout') });
    expect((await box.cli(['history'])).stdout).toBe(
      'No Codex session ran in this project. --global covers every repo.',
    );
  });
});

describe('--since', () => {
  const now = Date.UTC(2027, 0, 31);
  test.each([
    ['12h', Date.UTC(2027, 0, 30, 12)],
    ['7d', Date.UTC(2027, 0, 24)],
    ['7', Date.UTC(2027, 0, 24)],
    ['2W', Date.UTC(2027, 0, 17)],
    ['1.5d', Date.UTC(2027, 0, 29, 12)],
    ['2027-01-05', new Date(2027, 0, 5).getTime()],
    ['2027-01-05 09:30', new Date(2027, 0, 5, 9, 30).getTime()],
    ['2027-01-05T09:30:00+09:00', Date.UTC(2027, 0, 5, 0, 30)],
  ])('takes %s', (text, expected) => expect(parseSince(text, now)).toBe(expected));

  test.each(['', 'yesterday', '3m', '-1', '2027-02-30', '2027-13-01', '20270105', '2027-01-05T25:00'])(
    'refuses %j',
    (text) => expect(() => parseSince(text, now)).toThrow('Give a date such as'),
  );

  test('a wrong value is wrong usage', async () => {
    expect(await sandbox().json(['history', '--since', 'soon'])).toMatchObject({ exitCode: 2, error: {} });
  });
});
