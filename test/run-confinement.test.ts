// `run` and `--draft` are never more open than plain Codex, on the newest release and on the oldest that we support.

import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { withoutNpmScript } from '../src/codex/install.ts';
import { Disk } from '../src/disk/files.ts';
import { callTool } from '../src/live/scripted-model.ts';
import { CODEX, toolOutputs, withModel } from './support/codex.ts';
import { canMountPolicy, withPolicy } from './support/policy.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

/** Each run starts Codex twice, and npm's script would start a Node each time. run.test.ts goes through the script. */
function binaryBehind(script) {
  const file = realpathSync(script);
  const { version } = JSON.parse(readFileSync(join(file, '../../package.json'), 'utf8'));
  return withoutNpmScript(new Disk(), { command: [process.execPath, file], file, version }).command.at(-1);
}

const RELEASES = [
  ['the newest Codex', binaryBehind(CODEX)],
  ['the oldest Codex', binaryBehind(join(import.meta.dirname, '../node_modules/codex-oldest/bin/codex.js'))],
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
    const touchAll = FILES.map((file) => shell(`touch ${file}`));

    test.each([
      [['path: src/**', 'path: ../home', 'protect: src/gen/**'], '', ['src/new'], undefined],
      [['path: src', 'path: .git', 'protect: src/gen'], '', ['src/new'], undefined],
      [['protect: src'], '# create-codex-agents protect: docs/old', ['top', 'docs/new'], undefined],
      [['path: docs/*.md', 'protect: *.lock'], '', ['docs/new', 'docs/old/new'], 'docs/*.md and *.lock'],
    ])('holds a role to %j and %j', async (notes, config, changed, advice) => {
      const box = project({ ...TREE, [ROLE]: noted(...notes), '.codex/config.toml': config });
      const { stderr, exitCode } = await run(box, ['--write'], touchAll);
      expect([exitCode, FILES.filter(box.exists)]).toEqual([0, changed]);
      expect(/hold the role to (.*) here/.exec(stderr)?.[1]).toBe(advice);
    });

    test('is refused where the paths leave nothing to change', () =>
      refuses(project({ ...TREE, [ROLE]: noted('path: src', 'protect: .') }), ['--write'], /nothing to change/));

    test("never lets a role's path open what a profile bans", async () => {
      const config = CHOSEN.replace('secret', 'private');
      const box = project({ [CONFIG]: config, 'private/in/key': 'SECRET', [ROLE]: noted('path: private/in') });
      const { seen, stderr } = await run(box, ['--write'], [shell('cat notes private/in/key')]);
      expect([seen.includes('NOTES'), seen.includes('SECRET')]).toEqual([true, false]);
      expect(stderr).toContain('only advice');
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
