// `run` and `--draft` are never more open than plain Codex, on the newest release and on the oldest that we support.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, openSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, inject, test } from 'vitest';
import { callTool, say } from '../src/live/scripted-model.ts';
import { SANDBOX_NEEDS, shSetting } from '../src/repo/sandbox-needs.ts';
import { NEWEST, OLDEST, toolOutputs, withModel } from './support/codex.ts';
import { canMountPolicy, withPolicy } from './support/policy.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

// Each run starts Codex twice, so these go without npm's script. run.test.ts goes through it.
const RELEASES = [
  ['the newest Codex', NEWEST.binary],
  ['the oldest Codex', OLDEST.binary],
];
const ROLE = '.codex/agents/scout.toml';
const CONFIG = '~/.codex/config.toml';
const RULES = '~/.codex/rules/default.rules';
const [REQUIREMENTS, MANAGED] = ['requirements.toml', 'managed_config.toml'];

const rule = (decision, ...words) => `prefix_rule(pattern=${JSON.stringify(words)}, decision="${decision}")\n`;
const ALLOW = rule('allow', 'touch');
const FORBID = rule('forbidden', 'cat', 'secret');
const BANNING = `[permissions.mine]
extends = ":workspace"
filesystem = { "~/open" = "write", ":workspace_roots" = { secret = "deny" } }
`;
const CHOSEN = `default_permissions = "mine"\n${BANNING}`;
const allowing = (...names) =>
  `default_permissions = "${names[0]}"\nallowed_permission_profiles = { ${names.map((name) => `"${name}" = true`)} }\n`;
const noted = (...notes) => notes.map((note) => `# create-codex-agents ${note}\n`).join('') + roleFile('scout');
const server = (name, rest = '') =>
  `[mcp_servers.${name}]\ncommand = "node"\nargs = [${JSON.stringify(join(import.meta.dirname, 'support/mcp-server.cjs'))}]\nrequired = true\n${rest}\n`;

const shell = (cmd) => callTool(undefined, 'exec_command', { cmd, login: false });
const TRIES = ['cat notes', 'cat secret', 'touch written', 'touch ../home/open/written'].map(shell);
const patch = (file) => shell(`apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch\nEND`);

const has = (program, ...args) => spawnSync(program, args).status === 0;
const WITHOUT_NAMESPACES = ['-Ur', 'sh', '-c', 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"', 'sh'];

const PYTHON = {
  'calc.py': 'VALUE = 1\n',
  'test_calc.py': 'from calc import VALUE\ndef test_value(tmp_path):\n    assert VALUE == 2\n',
  'pyproject.toml': '[project]\nname = "calc"\nversion = "1"\n[tool.pytest.ini_options]\nfilterwarnings = ["error"]\n',
};
/** Each is prepared in a terminal. Then every 1 in the `edited` files becomes a 2, which the test needs to pass. */
const STACKS = [
  {
    check: 'go test ./...',
    tools: [['go', 'version']],
    files: {
      'go.mod': 'module calc\n\ngo 1.21\n',
      'calc.go': 'package calc\n\nconst Value = 1\n',
      'calc_test.go': 'package calc\nimport "testing"\nfunc TestValue(t *testing.T) { if Value != 2 { t.Fail() } }\n',
    },
    edited: ['calc.go'],
  },
  {
    check: 'cargo test',
    tools: [['cargo', '--version']],
    files: {
      'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub const VALUE: u8 = 1;\n#[test]\nfn value() { assert_eq!(VALUE, 2); }\n',
    },
    prepare: ['cargo', 'generate-lockfile', '--offline'],
    edited: ['src/lib.rs'],
  },
  { check: 'pytest', tools: [['pytest', '--version']], files: PYTHON, edited: ['calc.py'] },
  {
    check: 'uv run pytest',
    tools: ['uv', 'pytest'].map((tool) => [tool, '--version']),
    files: PYTHON,
    prepare: ['uv', 'sync', '--offline'],
    edited: ['calc.py', 'pyproject.toml'],
  },
];

// A run spends much of its time waiting, so the cases run side by side.
const cleanUps = [];
const atEnd = (cleanUp) => cleanUps.push(cleanUp);
afterAll(() => {
  for (const cleanUp of cleanUps) cleanUp();
}, 60_000);

describe.skipIf(process.platform === 'win32').concurrent.each(RELEASES)('on %s', (_release, binary) => {
  const underPolicy = test.skipIf(!canMountPolicy);

  function project(files = {}, policy = undefined, options = {}) {
    const given = { [ROLE]: roleFile('scout'), notes: 'NOTES', secret: 'SECRET', '~/open/kept': '', ...files };
    // A model outside the catalog gets the same plain tools in both releases. Bundled skills take time to unpack.
    const box = sandbox(
      { ...given, [CONFIG]: `model = "plain"\nskills.bundled.enabled = false\n${files[CONFIG] ?? ''}` },
      { ...options, atEnd },
    );
    mkdirSync(join(box.root, 'bin'));
    symlinkSync(binary, join(box.root, 'bin/codex'));
    box.env.PATH = join(box.root, 'bin') + delimiter + box.env.PATH;
    return policy ? withPolicy(box, policy) : box;
  }

  async function start(box, args, calls = TRIES) {
    const act = async () => ({ ...(await box.cli(args)), config: box.read(CONFIG) });
    const { result, requests } = await withModel(
      box,
      ({ step }) => (step === 0 && calls.length > 0 ? calls : undefined),
      act,
    );
    return { ...result, requests, seen: requests.length > 0 ? toolOutputs(requests.at(-1)).join('\n') : '' };
  }
  const run = (box, args = [], calls = TRIES) => start(box, ['run', 'scout', 'Go.', ...args], calls);
  const written = (box) => ['written', '~/open/written'].filter(box.exists);

  async function readsOnly(_name, files, policy, isSecretBanned) {
    const box = project(files, policy);
    const { seen, stderr, exitCode } = await run(box);
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('plain, read-only')]);
    expect(seen).toContain('NOTES');
    expect(seen.includes('SECRET')).toBe(!isSecretBanned);
    expect(written(box)).toEqual([]);
  }

  async function refuses(box, args, message) {
    const { requests, stderr, exitCode } = await run(box, args);
    expect([exitCode, requests.length, stderr]).toEqual([1, 0, expect.stringMatching(message)]);
    expect(stderr).not.toContain('Running');
  }

  test.each([
    ["the user's profile", { [CONFIG]: CHOSEN, [RULES]: ALLOW }, undefined, true],
    [
      "the project's profile, which extends another",
      { [CONFIG]: BANNING, '.codex/config.toml': 'default_permissions = "ours"\npermissions.ours.extends = "mine"' },
      undefined,
      true,
    ],
    ['saved rules that allow', { [RULES]: ALLOW }, undefined, false],
    ['a rule that forbids', { [RULES]: FORBID }, undefined, true],
    ['rules of both kinds', { [RULES]: ALLOW, '.codex/rules/team.rules': FORBID }, undefined, true],
    [
      'a rule that asks, and one with no decision',
      { [RULES]: `D = "pro" + "mpt"\nprefix_rule(["cat", "secret"], decision = D)\nprefix_rule(pattern = ["touch"])` },
      undefined,
      true,
    ],
  ])('a run reads no more, and writes nothing, under %s', readsOnly);

  underPolicy.each([
    ['allowed profiles', { [RULES]: ALLOW }, { [REQUIREMENTS]: allowing(':workspace', ':read-only') }, false],
    [
      'an allowed profile that keeps the bans',
      { [RULES]: ALLOW + rule('forbidden', 'rm') },
      {
        [REQUIREMENTS]: `${allowing('mine', ':read-only', 'audit')}${BANNING}[permissions.audit]\nextends = ":read-only"\nfilesystem = { ":workspace_roots" = { secret = "deny" } }`,
      },
      true,
    ],
    ['allowed modes', { [CONFIG]: CHOSEN }, { [REQUIREMENTS]: 'allowed_sandbox_modes = ["read-only"]' }, true],
    [
      'a required ban',
      { [RULES]: ALLOW + rule('forbidden', 'rm') },
      {
        [REQUIREMENTS]: `${allowing(':workspace', ':read-only')}permissions.filesystem.deny_read = ["~/../project/secret"]`,
      },
      true,
    ],
    [
      'a required ban alone',
      {},
      { [REQUIREMENTS]: 'permissions.filesystem.deny_read = ["~/../project/secret"]' },
      true,
    ],
    ['a managed sandbox', {}, { [MANAGED]: 'sandbox_mode = "danger-full-access"' }, false],
    ['a managed profile', {}, { [MANAGED]: 'default_permissions = ":workspace"' }, false],
    ["an administrator's rule that allows", {}, { 'rules/all.rules': ALLOW }, false],
  ])('a run reads no more, and writes nothing, under %s', readsOnly);

  underPolicy.each([
    [{}, { [REQUIREMENTS]: allowing(':workspace') }, /allowed_permission_profiles` in \/etc\/codex\/requirements.toml/],
    [{}, { [REQUIREMENTS]: allowing('mine', ':read-only') + BANNING }, /keeps the profile "mine"'s bans/],
    [{}, { [MANAGED]: CHOSEN }, /default_permissions` in \/etc\/codex\/managed_config.toml/],
    [{ [RULES]: ALLOW + FORBID }, { [REQUIREMENTS]: allowing(':workspace', ':read-only') }, /default\.rules lets/],
    [
      {},
      { [REQUIREMENTS]: 'allowed_approvals_reviewers = ["auto_review"]\nallowed_approval_policies = ["on-request"]' },
      /approvals_reviewer/,
    ],
    [{}, { [MANAGED]: server('s', 'enabled = true\ndefault_tools_approval_mode = "approve"') }, /mcp_servers\.s/],
  ])('a run is refused under %j and %j', (files, policy, message) => refuses(project(files, policy), [], message));

  underPolicy('the model, effort and instructions that are reported are those in force', async () => {
    const managed = 'model = "theirs"\nmodel_reasoning_effort = "low"\ndeveloper_instructions = "Be careful."';
    const role = roleFile('scout', 'model = "gpt-5.5"\nmodel_reasoning_effort = "high"');
    const { stdout, stderr, requests } = await run(project({ [ROLE]: role }, { [MANAGED]: managed }), ['--json'], []);
    expect(JSON.parse(stdout).role).toMatchObject({ model: 'gpt-5.5', effort: 'low' });
    expect(requests[0].body.model).toBe('gpt-5.5');
    expect(requests[0].body.reasoning.effort).toBe('low');
    for (const text of ['Be careful.', 'Act as scout.']) expect(requests[0].raw).toContain(text);
    expect(stderr).toMatch(/sets `model_reasoning_effort`[\s\S]*sets `developer_instructions`[\s\S]*gpt-5\.5, low/);
  });

  test('a read-only run has no network, and a writing one only where Codex has', async () => {
    const site = createServer((_request, response) => response.end('REACHED'));
    await new Promise((resolve) => site.listen(0, '127.0.0.1', resolve));
    atEnd(() => site.close());
    const get = `node -e "fetch('http://127.0.0.1:${site.address().port}').then((r) => r.text()).then(console.log)"`;
    const reaches = async (config, args) =>
      (await run(project({ [CONFIG]: config }), args, [shell(get)])).seen.includes('REACHED');
    expect(await reaches(`${CHOSEN}network.enabled = true`, [])).toBe(false);
    expect(await reaches(`${CHOSEN}network.enabled = true`, ['--write'])).toBe(true);
    expect(await reaches(`sandbox_workspace_write.network_access = true\n${CHOSEN}`, ['--write'])).toBe(false);
  });

  describe('the scratch folder', () => {
    const USE = shell('mkdir -p "$TMPDIR/a/b" && chmod 500 "$TMPDIR/a" && ls -ld "$TMPDIR" && echo "USED $GOCACHE"');
    const scratchIn = (seen) => /^drwx------.* (\S*\/tmp\/create-codex-agents-\w+)\nUSED \1\//m.exec(seen)[1];
    const withChecks = async (box) => {
      const checks = ['go test ./...', 'npm run build', './mvnw test'].flatMap((check) => ['--check', check]);
      expect((await box.cli(['edit', 'scout', ...checks, '--yes'])).exitCode).toBe(0);
      return box;
    };
    const offered = ({ requests }) => ['go test', 'run build', 'mvnw'].filter((own) => requests[0].raw.includes(own));

    test.each([
      ['no trust', {}, { trusted: false }],
      ['a profile, and rules', { [CONFIG]: CHOSEN, [RULES]: ALLOW + FORBID }, {}],
      ['a list of variables', { [CONFIG]: 'shell_environment_policy.include_only = ["PATH"]' }, {}],
    ])('is private, all that can be written, and gone afterwards, under %s', async (_name, files, options) => {
      const box = project(files, undefined, options);
      const before = box.snapshot();
      const { seen, config } = await run(box, [], [USE, shell('touch ../beside'), patch('patched'), ...TRIES]);
      expect([box.snapshot(), written(box), box.exists('../beside')]).toEqual([before, [], false]);
      expect(existsSync(scratchIn(seen))).toBe(false);
      expect(config.includes('trust_level')).toBe(options.trusted !== false);
    });

    test.each([
      ['Ctrl-C', 130],
      ['a turn with no report', 1],
    ])('is gone after %s', async (_name, code) => {
      const box = project();
      let scratch = null;
      const stop = (cli, request) => {
        scratch = scratchIn(toolOutputs(request).join('\n'));
        expect(existsSync(scratch)).toBe(true);
        return code === 1 ? [] : new Promise(() => cli.kill('SIGINT'));
      };
      let cli = null;
      const start = () => {
        cli = box.cli(['run', 'scout', 'Go.'], { forceKillAfterDelay: false });
        return cli;
      };
      const { result } = await withModel(box, (request) => (request.step === 0 ? [USE] : stop(cli, request)), start);
      expect([result.exitCode, existsSync(scratch)]).toEqual([code, false]);
    });

    test('is done without where Codex takes its path for a glob', async () => {
      const box = project({ '../tmp[1]/kept': '' });
      box.env.TMPDIR = box.path('../tmp[1]');
      expect(await run(box)).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('no scratch folder') });
    });

    test('does not bring back checks that write into the project', async () => {
      expect(offered(await run(await withChecks(project()), [], []))).toEqual(['go test']);
      expect(offered(await run(await withChecks(project()), ['--write'], []))).toHaveLength(3);
    });

    underPolicy.each(['allowed_sandbox_modes = ["read-only"]', allowing(':workspace', ':read-only')])(
      'is done without, and so are the checks, under %j',
      async (policy) => {
        const result = await run(await withChecks(project({}, { [REQUIREMENTS]: policy })), [], [USE]);
        expect([result.exitCode, offered(result), /^USED/m.test(result.seen)]).toEqual([0, [], false]);
        expect(result.stderr).toContain('no scratch folder');
      },
    );

    underPolicy('is what a role needs to be sent to AGENTS.md for its checks', async () => {
      const isSent = async (policy) => {
        const box = project({ 'go.mod': 'module calc\n', 'AGENTS.md': 'Test with `go test ./...`.\n' }, policy);
        expect((await box.cli(['init', '--yes'])).exitCode).toBe(0);
        const { requests } = await start(box, ['run', 'reviewer', 'Go.'], []);
        return requests[0].raw.includes('Those in `AGENTS.md`');
      };
      expect(await isSent(undefined)).toBe(true);
      expect(await isSent({ [REQUIREMENTS]: 'allowed_sandbox_modes = ["read-only"]' })).toBe(false);
    });

    test("is where a role's own line puts a cache", async () => {
      const setting = shSetting(SANDBOX_NEEDS.find(({ variable }) => variable === 'GOCACHE'));
      const { seen } = await run(project(), [], [shell(`${setting}; mkdir -v "$GOCACHE"`)]);
      expect(seen).toContain('exited with code 0');
    });

    for (const { check, tools, files, prepare, edited } of STACKS) {
      test.skipIf(!tools.every((tool) => has(...tool)))(`lets ${check} pass`, { timeout: 240_000 }, async () => {
        const box = project(files);
        // Version managers keep their programs in the real home.
        box.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
        if (prepare) await execa(prepare[0], prepare.slice(1), { cwd: box.project, env: box.env, extendEnv: false });
        for (const file of edited) box.edit(file, (text) => text.replaceAll('1', '2'));
        const before = box.snapshot();

        const wait = (session_id) => callTool(undefined, 'write_stdin', { session_id, chars: '' });
        const untilEnded = (request) => {
          if (request.step === 0) return [shell(`${check} && echo CHECK_$?`)];
          const session = /session ID (\d+)/.exec(toolOutputs(request).at(-1))?.[1];
          return session && [wait(Number(session))];
        };
        const { requests } = await withModel(box, untilEnded, () => box.cli(['run', 'scout', 'Go.']));
        expect(toolOutputs(requests.at(-1)).join('\n')).toContain('CHECK_0');
        expect(box.snapshot()).toEqual(before);
      });
    }
  });

  describe('a job that is not done', () => {
    const ACCEPT = say('Verdict: accept\nFindings: none');

    test.skipIf(!has('unshare', ...WITHOUT_NAMESPACES, 'true')).each([['--fail-on=major'], ['--write']])(
      'costs no token where the sandbox cannot start, with %s',
      (flag) => {
        const box = project();
        const options = { cwd: box.project, env: box.env, extendEnv: false, stdin: 'ignore', reject: false };
        box.cli = (args) =>
          execa('unshare', [...WITHOUT_NAMESPACES, process.execPath, inject('cli'), ...args], options);
        return refuses(box, [flag], /sandbox cannot start a command here: "bwrap: .*user namespaces/);
      },
    );

    test.each([
      ['every command fails', '--fail-on=major', [[shell('git diff nowhere')], [ACCEPT]], /Every command/],
      ['every write is denied', '--fail-on=major', [[shell('touch written')], [ACCEPT]], /Every command/],
      ['every edit fails', '--write', [[patch('notes/below')]], /Every command/],
      ['the role is blocked', '--write', [[say('**Status:** blocked.\nChanged: nothing')]], /status is blocked/],
      ['it went on after its last words', '--fail-on=major', [[ACCEPT, shell('true')], []], /without a report/],
      ['one command works', '--fail-on=major', [[shell('false'), shell('cat notes')], [ACCEPT]], undefined],
    ])('exits 1, or not, where %s', async (_name, flag, steps, cause) => {
      const box = project();
      const start = () => box.cli(['run', 'scout', 'Go.', flag]);
      const { result } = await withModel(box, ({ step }) => steps[step], start);
      expect([result.exitCode, result.stderr]).toEqual([cause ? 1 : 0, expect.stringMatching(cause ?? /tokens\.$/)]);
    });

    test.each([
      [[], 1, /Nothing was reviewed/],
      [['-'], 0, /nothing to review/],
    ])('exits 1 on an empty diff, with %j', async (args, calls, cause) => {
      const box = project({ diff: '' });
      const stdin = openSync(box.path('diff'));
      const start = () => box.cli(['run', 'scout', 'Go.', ...args, '--fail-on=major'], { stdin });
      const { result, requests } = await withModel(box, () => [ACCEPT], start);
      expect([result.exitCode, requests.length, result.stderr]).toEqual([1, calls, expect.stringMatching(cause)]);
    });
  });

  describe('MCP tools', () => {
    const calls = (name) => ['look', 'add', 'wipe'].map((tool) => callTool(`mcp__${name}`, tool, {}));
    const ran = ({ seen }) => seen.match(/(?<=RAN )\w+/g) ?? [];
    const APPROVED = server('s', 'default_tools_approval_mode = "approve"\ntools.wipe.approval_mode = "approve"');

    test('that write run only with --write, approved or not', async () => {
      expect(ran(await run(project({ [CONFIG]: APPROVED }), [], calls('s')))).toEqual(['look']);
      expect(ran(await run(project({ [CONFIG]: server('s') }), [], calls('s')))).toEqual(['look']);
      expect(ran(await run(project({ [CONFIG]: APPROVED }), ['--write'], calls('s')))).toEqual(['look', 'add', 'wipe']);
    });

    underPolicy('that an administrator has approved are left out', async () => {
      const result = await run(project({}, { [MANAGED]: APPROVED }), [], calls('s'));
      expect([result.exitCode, ran(result)]).toEqual([0, []]);
    });

    test.each([
      ['mcp: a', ['look']],
      ['mcp: none', []],
    ])('follow the note %j', async (note, tools) => {
      const box = project({ [CONFIG]: server('a') + server('b'), [ROLE]: noted(note) });
      const result = await run(box, [], [...calls('a'), ...calls('b')]);
      expect([result.exitCode, ran(result)]).toEqual([0, tools]);
    });
  });

  describe('--write', () => {
    test("keeps the user's profile and rules", async () => {
      const box = project({ [CONFIG]: CHOSEN, [RULES]: rule('forbidden', 'cat', 'notes') });
      expect((await run(box, ['--write'])).seen).not.toMatch(/SECRET|NOTES/);
      expect(written(box)).toEqual(['written', '~/open/written']);
    });

    test('narrows full access, and saves no trust', async () => {
      const config = 'sandbox_mode = "danger-full-access"\nsandbox_workspace_write.exclude_slash_tmp = true';
      const box = project({ [CONFIG]: config }, undefined, { trusted: false });
      expect((await run(box, ['--write'])).config).not.toContain('trust_level');
      expect(written(box)).toEqual(['written']);
    });

    test.each([
      [{ [CONFIG]: 'sandbox_mode = "read-only"' }, true, /`sandbox_mode` in ~\/\.codex\/config\.toml/],
      [{ '.codex/config.toml': 'default_permissions = ":read-only"' }, true, /`default_permissions` in \.codex/],
      [{}, false, /not trusted/],
    ])('is refused under %j', (files, trusted, message) =>
      refuses(project(files, undefined, { trusted }), ['--write'], message),
    );

    underPolicy('is refused where only reading is allowed', () =>
      refuses(project({}, { [REQUIREMENTS]: 'allowed_sandbox_modes = ["read-only"]' }), ['--write'], /requirements/),
    );

    const FILES = ['top', 'src/new', 'src/gen/new', 'docs/new', 'docs/old/new', '.git/new', '.codex/new'];
    const TREE = { 'src/gen/a': '', 'docs/old/a': '', [RULES]: ALLOW + FORBID };
    const touchAll = [shell('mv docs moved; mkdir -p docs/old'), ...FILES.map((file) => shell(`touch ${file}`))];
    const protecting = (path) => `# create-codex-agents protect: ${path}\n`;
    const LISTENING = 'default_permissions = "p"\npermissions.p = { extends = ":workspace", network.enabled = true }';

    test.each([
      [['path: src/**', 'path: ../home', 'protect: src/gen/**'], '', ['src/new'], '../home'],
      [['path: src', 'path: .git', 'protect: src/gen'], '', ['src/new'], '.git'],
      [['protect: src'], protecting('docs/old'), ['top', 'docs/new'], undefined],
      [['protect: src # ours'], protecting('docs/old #12'), ['top', 'docs/new'], undefined],
      [['protect: {src/*,docs/old}'], LISTENING, ['top', 'docs/new'], undefined],
      [['path: */old', 'path: src/*.md'], protecting('*.lock'), ['docs/old/new'], 'src/*.md'],
    ])('holds a role to %j and %j', async (notes, config, changed, unopened) => {
      const box = project({ ...TREE, [ROLE]: noted(...notes), '.codex/config.toml': config });
      const { stderr, exitCode } = await run(box, ['--write'], [...touchAll, patch('src/gen/new')]);
      expect([exitCode, [...FILES, 'moved'].filter(box.exists)]).toEqual([0, changed]);
      expect(/so (.*) stays read-only/.exec(stderr)?.[1]).toBe(unopened);
    });

    test.each([
      [[], protecting('*.lock'), /hold the role to \*\.lock/],
      [['path: src', 'protect: **/*.snap'], '', /hold the role to \*\*\/\*\.snap/],
      [['protect: app/[id]'], '', /hold the role to app\/\[id\]/],
      [['path: src', 'protect: .'], '', /nothing to change/],
      [['path: docs/*.md', 'path: notes', 'path: absent'], '', /nothing to change/],
      [['path: src'], CHOSEN, /profile "mine" has paths of its own/],
    ])('is refused where %j and %j cannot be held', (notes, config, message) =>
      refuses(project({ ...TREE, [ROLE]: noted(...notes), '.codex/config.toml': config }), ['--write'], message),
    );

    underPolicy('is refused where a policy rules out the profile that holds the limits', () => {
      const box = project({ [ROLE]: noted('protect: notes') }, { [REQUIREMENTS]: allowing(':workspace') });
      return refuses(box, ['--write'], /hold the role to notes\. `allowed_permission_profiles`/);
    });

    test('holds a personal role to what the project protects', async () => {
      const box = project({ [`~/${ROLE}`]: roleFile('scout'), '.codex/config.toml': protecting('{notes,absent}') });
      await run(box, ['--write', '--global'], [shell('echo x > notes; echo x > absent; touch written')]);
      expect([box.read('notes'), ['absent', 'written'].filter(box.exists)]).toEqual(['NOTES', ['written']]);
    });
  });

  describe('--draft', () => {
    const DRAFT = ['add', 'helper', '--purpose', 'explain the code', '--draft', '--yes'];

    test('keeps the bans too', async () => {
      const box = project({ [CONFIG]: CHOSEN, [RULES]: ALLOW });
      const { seen } = await start(box, DRAFT);
      expect([seen.includes('NOTES'), seen.includes('SECRET'), written(box)]).toEqual([true, false, []]);
    });

    underPolicy('asks no model where it could write', async () => {
      const { requests, stdout, stderr } = await start(project({}, { [REQUIREMENTS]: allowing(':workspace') }), DRAFT);
      expect(requests).toEqual([]);
      expect(stdout + stderr).toContain('allowed_permission_profiles');
    });
  });
});
