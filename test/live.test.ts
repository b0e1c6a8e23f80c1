import fs from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findCodex } from '../src/codex/catalog.ts';
import { openSetup } from '../src/codex/setup.ts';
import { spawnEveryRole } from '../src/live/index.ts';
import { approve, CODEXES, HOOKS, SCRIPT } from './guard/hook-support.ts';
import { guardedRole, guardFiles } from './guard/install.ts';
import { CODEX, isChild } from './support/codex.ts';
import { isWindows, must } from './support/fixtures.ts';
import { canMountPolicy, withPolicy } from './support/policy.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

afterEach(() => vi.unstubAllEnvs());

const pin = (model, effort) => `model = "${model}"\nmodel_reasoning_effort = "${effort}"\n`;
const withCodex = (files, options = {}) => sandbox(files, { codex: true, ...options });

async function live(box, { cwd = '.', global = false, env = {}, ...options } = {}) {
  fs.mkdirSync(join(box.root, 'tmp'), { recursive: true });
  for (const [name, value] of Object.entries({ ...box.env, TMPDIR: join(box.root, 'tmp'), ...env })) {
    vi.stubEnv(name, value);
  }
  const setup = openSetup({ cwd: box.path(cwd), global });
  return spawnEveryRole(setup, await findCodex(setup), options);
}

/** Each role's outcome as one string. */
const outcomes = ({ roles }) =>
  Object.fromEntries(roles.map((role) => [role.name, role.spawned ? `${role.model} ${role.effort}` : role.error]));

describe('spawning', () => {
  test.each([
    ['current tools', 'gpt-6.2-sol'],
    ['older tools, deferred', 'gpt-5.5'],
    ['older tools, deferred behind code mode', 'gpt-5.6-luna'],
    ['older tools, for a model outside the catalog', 'local-model'],
  ])('reports what each role got, with %s and room for one thread', async (_title, parent) => {
    const box = withCodex({
      '~/.codex/config.toml': pin(parent, 'high'),
      '.codex/config.toml': '[agents]\nmax_concurrent_threads_per_session = 1\n',
      '.codex/agents/a.toml': roleFile('pinned', pin('gpt-6-luna', 'low')),
      '.codex/agents/b.toml': roleFile('Plain 役割'),
      '.codex/agents/c.toml': roleFile('lacking', pin('gpt-6-luna', 'ultra')),
      '.codex/agents/d.toml': roleFile('explorer', pin('gpt-6.2-sol', 'ultra')),
    });
    const steps = [];
    const result = await live(box, { progress: (done, total) => steps.push(`${done}/${total}`) });
    expect(outcomes(result)).toEqual({
      pinned: 'gpt-6-luna low',
      'Plain 役割': `${parent} high`,
      lacking: expect.stringContaining('`ultra` is not supported for model `gpt-6-luna`'),
      explorer: 'gpt-6.2-sol ultra',
    });
    expect(steps).toEqual(['0/4', '1/4', '2/4', '3/4', '4/4']);
  });

  test.each([
    ['the old key', '[agents]\nmax_threads = 1\n'],
    ["the feature's own key", '[features.multi_agent_v2]\nenabled = true\nmax_concurrent_threads_per_session = 2\n'],
    ['tools in a namespace of their own', '[features.multi_agent_v2]\nenabled = true\ntool_namespace = "team"\n'],
  ])('spawns more roles than one turn holds, with %s', async (_title, config) => {
    const names = Array.from({ length: 53 }, (_, index) => `r${index}`);
    const roles = names.map((name) => [`.codex/agents/${name}.toml`, roleFile(name, pin(`model-${name}`, 'low'))]);
    const result = await live(withCodex({ '.codex/config.toml': config, ...Object.fromEntries(roles) }));
    expect(outcomes(result)).toEqual(Object.fromEntries(names.map((name) => [name, `model-${name} low`])));
  });

  test('a bad default fails every role, and so do subagents that are switched off', async () => {
    const box = withCodex({ '.codex/agents/a.toml': roleFile('a', pin('gpt-6-luna', 'low')) });
    box.write({ '.codex/config.toml': 'agents.default_subagent_model = "retired"' });
    expect(outcomes(await live(box))).toEqual({ a: expect.stringContaining('Unknown model `retired`') });
    box.write({ '.codex/config.toml': 'agents.enabled = false' });
    expect(outcomes(await live(box))).toEqual({ a: expect.stringContaining('no subagent tools') });
  });

  test('a description that looks like a list of roles adds none', async () => {
    const text = 'name = "a"\ndeveloper_instructions = "Go."\ndescription = """Gives\n}\nghost: {\nx"""';
    expect(Object.keys(outcomes(await live(withCodex({ '.codex/agents/a.toml': text }))))).toEqual(['a']);
  });
});

describe('the copy', () => {
  const on = (model) => pin(model, 'low');

  test('has every layer and every way to declare a role, and is trusted', async () => {
    const box = withCodex(
      {
        '~/.codex/agents/mine.toml': roleFile('mine', on('personal')),
        '~/.codex/agents/shadowed.toml': roleFile('shadowed', on('personal')),
        '.codex/agents/deep/.hidden/x.toml': roleFile('shadowed', on('project')),
        '.codex/agents/twin.bak.toml': roleFile('twin', on('backup')),
        '.codex/agents/twin.toml': roleFile('twin', on('original')),
        'web/.codex/agents/web.toml': roleFile('web', on('subfolder')),
        'other/.codex/agents/other.toml': roleFile('other'),
        '.codex/agents/near.toml': on('near'),
        'roles/relative.toml': on('relative'),
        '~/tilde.toml': on('tilde'),
        '~/absolute.toml': on('absolute'),
      },
      { trusted: false, name: 'my 案件' },
    );
    const pointers = {
      near: 'agents/near.toml',
      relative: '../roles/relative.toml',
      tilde: '~/tilde.toml',
      absolute: box.path('~/absolute.toml'),
    };
    const tables = Object.entries(pointers).map(
      ([name, file]) => `[agents.${name}]\ndescription = "D"\nconfig_file = ${JSON.stringify(file)}\n`,
    );
    box.write({
      '.codex/config.toml': `${pin('gpt-6-luna', 'max')}${tables.join('')}[agents.bare]\ndescription = "D"\n`,
    });
    expect(outcomes(await live(box, { cwd: 'web' }))).toEqual({
      ...Object.fromEntries(Object.keys(pointers).map((name) => [name, `${name} low`])),
      bare: 'gpt-6-luna max',
      mine: 'personal low',
      shadowed: 'project low',
      twin: 'backup low',
      web: 'subfolder low',
    });
    expect(outcomes(await live(box, { global: true }))).toEqual({ mine: 'personal low', shadowed: 'personal low' });
  });

  test.skipIf(process.platform === 'win32')('keeps links: a linked file fails and a linked folder works', async () => {
    const box = withCodex({
      '~/shared/file.toml': roleFile('file'),
      '~/shared/folder/a.toml': roleFile('folder', on('linked')),
      '.codex/agents/file.toml': { link: '../../../home/shared/file.toml' },
      '.codex/agents/folder': { link: '../../../home/shared/folder' },
      '.codex/agents/loop': { link: '.' },
      '.codex/agents/dangling.toml': { link: 'nowhere' },
    });
    const before = box.snapshot(box.home);
    expect(outcomes(await live(box))).toEqual({ file: 'agent type is currently not available', folder: 'linked low' });
    expect(box.snapshot(box.home)).toEqual(before);
  });

  test('leaves the verdict on a file to Codex, also for keys that it does not spawn with', async () => {
    const box = withCodex({
      '~/.codex/agents/a.toml': roleFile('a', on('personal')),
      '.codex/agents/a.toml': roleFile('a', `${on('project')}[model_providers.openai]\nname = "mine"\n`),
    });
    const result = await live(box);
    expect(outcomes(result)).toEqual({ a: 'personal low' });
    expect(result.warnings).toEqual([expect.stringContaining(`${box.path('.codex/agents/a.toml')}: model_providers`)]);
  });

  test('says so where Codex and our loader disagree', async () => {
    const box = withCodex({
      '.codex/agents/a.toml': roleFile('a'),
      '.codex/agents/w.toml': roleFile('worker', 'colour = 1'),
    });
    for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
    const setup = openSetup({ cwd: box.project });
    const mistaken = { ...setup, roles: setup.definitions.filter(({ name }) => name === 'worker') };
    expect((await spawnEveryRole(mistaken, await findCodex(setup))).roles).toMatchObject([
      { name: 'a', spawned: true },
      { name: 'worker', spawned: false, error: expect.stringContaining('unknown field `colour`') },
    ]);
  });
});

describe('the catalog', () => {
  async function catalogWith(box, slug) {
    const { stdout } = await execa(process.execPath, [CODEX, 'debug', 'models', '--bundled'], {
      env: box.env,
      extendEnv: false,
    });
    const luna = JSON.parse(stdout).models.find((model) => model.slug === 'gpt-6-luna');
    return JSON.stringify({ models: [{ ...luna, slug }] });
  }
  const roles = { '.codex/agents/a.toml': roleFile('a'), '.codex/agents/b.toml': roleFile('b', pin('own', 'ultra')) };

  test.each([
    ['~/.codex/models_cache.json', ''],
    ['~/lists/models.json', 'model_catalog_json = "../lists/models.json"'],
  ])('comes from %s', async (file, config) => {
    const box = withCodex({ ...roles, '~/.codex/config.toml': config });
    box.write({ [file]: await catalogWith(box, 'own') });
    expect(outcomes(await live(box))).toEqual({ a: 'own medium', b: expect.stringContaining('not supported') });
  });

  test('is the built-in one where Codex refuses the cache', async () => {
    const result = await live(withCodex({ ...roles, '~/.codex/models_cache.json': '{"models":[{"slug":"own"}]}' }));
    expect(result.roles.map(({ spawned }) => spawned)).toEqual([true, true]);
    expect(result.warnings).toEqual([expect.stringContaining('its built-in one')]);
  });
});

describe('safety', () => {
  const leftBehind = (box) => fs.readdirSync(join(box.root, 'tmp'));

  test('starts and calls nothing that the set-up names, copies no secret and leaves nothing', async () => {
    let calls = 0;
    const server = createServer((_request, response) => response.end(`${++calls}`));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    const box = withCodex();
    const marker = JSON.stringify(box.path('started'));
    const program = JSON.stringify(process.execPath);
    const args = `"-e", "fs.writeFileSync(process.argv[1], '')", ${marker}`;
    const armed = `notify = [${program}, ${args}]\nmodel_provider = "mine"
      [model_providers.mine]\nname = "mine"\nbase_url = "${url}"
      [mcp_servers.local]\ncommand = ${program}\nargs = [${args}]\n[mcp_servers.remote]\nurl = "${url}"\n`;
    const hooks = JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${marker}` }] }] },
    });
    box.write({
      '~/.codex/auth.json': '{"OPENAI_API_KEY":"sk-private"}',
      '~/.codex/config.toml': armed,
      '.codex/config.toml': `${armed}[agents.auth]\nconfig_file = "~/.codex/auth.json"
        [agents.config]\ndescription = "D"\nconfig_file = "~/.codex/config.toml"`,
      '.codex/hooks.json': hooks,
      '.codex/agents/a.toml': roleFile('a', armed),
    });
    const before = { ...box.snapshot(), ...box.snapshot(box.home) };
    const copies = [];
    const observe = (request) => {
      const copy = Object.entries(box.snapshot(join(box.root, 'tmp'))).filter(([file]) => /\.(toml|json)$/.test(file));
      copies.push({ isChild: isChild(request), text: JSON.stringify(copy) });
    };
    const { roles } = await live(box, { observe, env: { OPENAI_BASE_URL: url, HTTP_PROXY: url } });

    expect(roles).toMatchObject([
      { name: 'a', spawned: true },
      { name: 'config', spawned: true },
    ]);
    expect(calls).toBe(0);
    expect(copies.filter(({ text }) => text.includes('sk-private'))).toEqual([]);
    expect(copies.filter((copy) => copy.isChild).map(({ text }) => text.includes(url))).toEqual([false, false]);
    expect({ ...box.snapshot(), ...box.snapshot(box.home) }).toEqual(before);
    expect(leftBehind(box)).toEqual([]);
  });

  test('no value reaches a warning, and paths are the real ones', async () => {
    const faults = [
      'token = "hush-1" oops',
      'mcp_servers = "hush-2"',
      'sandbox_mode = "hush-3`, expected\\nhush"',
      'model = 777000777',
      '[mcp_servers.x]\ncommand = "x"\nenv_vars = [{ name = "A", source = "hush-6" }]',
      '[mcp_servers.x]\ncommand = "x"\nenv = "KEY=\\"hush\\"-4"',
      '[mcp_servers.x]\nurl = "https://example.com"\nstartup_timeout_sec = "hush-5"',
    ];
    const files = faults.map((fault, index) => [`.codex/agents/${index}.toml`, roleFile(`r${index}`, fault)]);
    const box = withCodex(Object.fromEntries(files));
    const { warnings } = await live(box);
    expect(warnings).toEqual(files.map(([file]) => expect.stringContaining(` ${box.path(file)}: `)));
    expect(warnings.join()).not.toMatch(/hush|777000777|\n/);
    expect(warnings[0]).toContain('line 4');
  });

  test('Ctrl-C ends Codex and removes the copy', async () => {
    const box = withCodex({ '.codex/agents/a.toml': roleFile('a') });
    const observe = (request) => isChild(request) && process.emit('SIGINT');
    await expect(live(box, { observe })).rejects.toMatchObject({ exitCode: 130 });
    expect(leftBehind(box)).toEqual([]);
  });
});

describe('failures', () => {
  test('no Codex', async () => {
    await expect(live(sandbox())).rejects.toThrow('no Codex on PATH');
  });

  test.each([
    ['[agents]\nmax_concurrent_threads_per_session = 0', /must be at least 1.*config\.toml/],
    ['[agents]\ninterrupt_message = "hush-hush"', /invalid type: string, expected a boolean/],
    ['token = "hush-hush" oops', /config\.toml:1: This is not valid TOML/],
    ['model_instructions_file = "missing.md"', /`model_instructions_file` does not point to a file/],
  ])('a config that stops Codex: %s', async (config, cause) => {
    const { message, exitCode } = await live(withCodex({ '.codex/config.toml': config })).catch((error) => error);
    expect(exitCode).toBe(1);
    expect(message).toMatch(/^Codex does not start here\. /);
    expect(message).toMatch(cause);
    expect(message).not.toContain('hush');
  });

  test.skipIf(process.platform === 'win32').each([
    ['echo "Error: the install is damaged" >&2; exit 1', 'the install is damaged'],
    ['echo "shim: no version is set" >&2; exit 126', 'no version is set'],
    ['exit 0', 'ended with exit code 0'],
  ])('a broken Codex: %s', async (script, cause) => {
    const box = sandbox({ '~/bin/codex': `#!/bin/sh\n${script}\n` });
    fs.chmodSync(box.path('~/bin/codex'), 0o755);
    await expect(live(box, { env: { PATH: box.path('~/bin') + delimiter + box.env.PATH } })).rejects.toThrow(cause);
  });
});

describe('the guard', () => {
  const REVIEWER = { '.codex/agents/r.toml': `model = "gpt-6-luna"\n${guardedRole('reviewer')}` };
  const PASSED = { denied: ['reviewer'], failures: [] };

  describe.skipIf(isWindows).each(CODEXES)('in Codex $version', (codex) => {
    const withThisCodex = (files) => {
      const box = sandbox({ ...files, '~/bin/codex': { link: codex.file } });
      box.env.PATH = box.path('~/bin') + delimiter + box.env.PATH;
      return box;
    };

    test.each(['.codex', '~/.codex'])('in %s denies a write, and Codex tells whether it is approved', async (layer) => {
      const box = withThisCodex({ ...guardFiles(layer), '.codex/agents/r.toml': guardedRole('reviewer') });
      expect((await live(box)).guard).toEqual({ ...PASSED, approval: 'unapproved' });
      await approve(box, codex);
      expect((await live(box)).guard).toEqual({ ...PASSED, approval: 'approved' });
    });

    test.each(['gpt-5.5', 'local-model'])('denies a write with the tools of %s', async (model) => {
      const files = { '.codex/config.toml': `model = "${model}"`, '.codex/agents/r.toml': guardedRole('reviewer') };
      expect((await live(withThisCodex({ ...guardFiles(), ...files }))).guard).toMatchObject(PASSED);
    });
  });

  test('is tried with a role of our own where none is read-only', async () => {
    const box = withCodex(guardFiles('~/.codex'));
    expect((await live(box, { global: true })).guard).toMatchObject({ denied: ['a trial role'], failures: [] });
  });

  test('fails the check where it lets the write through', async () => {
    const box = withCodex({ ...guardFiles(), ...REVIEWER });
    const observe = () => {
      const scripts = Object.keys(box.snapshot(join(box.root, 'tmp'))).filter((file) => file.endsWith(SCRIPT));
      for (const file of scripts) box.write({ [file]: "console.log('ok')" });
    };
    const { guard } = await live(box, { observe });
    expect(guard).toMatchObject({
      denied: [],
      failures: [{ role: 'reviewer', reason: 'The guard let a write through.' }],
    });
  });

  test('runs no edited script, no other hook and no MCP server, and leaves the real home alone', async () => {
    const box = withCodex({ ...guardFiles(), ...REVIEWER });
    const start = `require('fs').writeFileSync(${JSON.stringify(box.path('started'))}, '')`;
    const server = stringify({ mcp_servers: { s: { command: process.execPath, args: ['-e', start] } } });
    const hooks = [{ hooks: [{ type: 'command', command: `touch '${box.path('started')}'` }] }];
    box.write({
      '.codex/config.toml': server,
      '~/.codex/hooks.json': JSON.stringify({ hooks: { PreToolUse: hooks } }),
    });
    box.edit(HOOKS, (text) => JSON.stringify({ hooks: { ...JSON.parse(text).hooks, SessionStart: hooks } }));
    await approve(box, CODEXES[0]);
    box.edit('~/.codex/config.toml', (text) => text + server);
    const before = box.snapshot(box.home);
    expect((await live(box)).guard).toEqual({ ...PASSED, approval: 'approved' });

    box.edit(SCRIPT, (text) => `${text}${start};\n`);
    expect((await live(box)).guard).toMatchObject({ approval: 'approved', denied: [], notTried: expect.any(String) });
    expect([box.exists('started'), box.snapshot(box.home)]).toEqual([false, before]);
  });

  test('`doctor --live` reports it, and passes while it is unapproved', async () => {
    const box = withCodex();
    await must(box, 'init');
    const { stdout, exitCode } = await box.cli(['doctor', '--live', '--strict']);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      /denied a write by explorer.*reviewer\. Codex says that it is not approved/,
    );
    expect(exitCode).toBe(0);
  });
});

describe.skipIf(!canMountPolicy)("under an administrator's policy", () => {
  const TOUCH = 'command = "touch"\nargs = ["{started}"]';
  const HOOK = '[[hooks.SessionStart]]\nhooks = [{ type = "command", command = "touch {started}" }]';

  test.each([
    ['managed_config.toml', `[mcp_servers.s]\n${TOUCH}`, /denied a write/],
    [
      'managed_config.toml',
      `[mcp_servers.s]\nenabled = true\n${TOUCH}`,
      /`mcp_servers.s.enabled` in \S+managed_config/,
    ],
    ['managed_config.toml', 'notify = ["touch", "{started}"]', /`notify` in \S+managed_config/],
    ['config.toml', HOOK, /administrator's hooks would run/],
    ['requirements.toml', `features.hooks = true\n${HOOK}`, /`features.hooks` in \S+requirements/],
  ])('nothing that %s names is started: %s', async (file, text, said) => {
    const box = withCodex({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer') });
    withPolicy(box, { [file]: text.replace('{started}', box.path('started')) });
    expect((await box.cli(['doctor', '--live'])).stdout.replace(/\s+/g, ' ')).toMatch(said);
    expect(box.exists('started')).toBe(false);
  });
});
