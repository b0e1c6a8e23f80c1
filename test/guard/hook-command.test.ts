// The hook's command line: it finds Node and the script, and refuses subagents where it cannot.

import fs from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { guardHookEntry } from '../../src/codex/hooks.ts';
import { shell } from '../support/codex.ts';
import { isWindows } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { approve, CODEXES, delegate, PERSONAL_CONFIG, SCRIPT, WRITE } from './hook-support.ts';
import { guardedRole, guardFiles } from './install.ts';

const ROLES = { '.codex/agents/r.toml': guardedRole('reviewer'), '.codex/agents/w.toml': roleFile('worker') };
const guarded = (files, options) => sandbox({ ...guardFiles(), ...ROLES, ...files }, options);

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => fs.existsSync(file));

/** An environment whose PATH has no Node. A login shell adds one if `inLogin`, amid the chatter of a profile. */
function withoutNode(box, { inLogin }) {
  const bin = join(box.root, 'bin');
  fs.mkdirSync(bin);
  for (const name of ['cat', 'find', 'git', 'grep', 'sleep', 'tail', 'tr'])
    fs.symlinkSync(onPath(name), join(bin, name));
  const path = inLogin ? `${dirname(process.execPath)}:${bin}` : bin;
  box.write({ '~/.profile': `printf 'Welcome\\nback'\nexport PATH='${path}'\n` });
  return { PATH: bin, SHELL: '/bin/sh' };
}

function addWorktree(box) {
  box.git('commit', '--quiet', '--message', 'Start', '--allow-empty');
  box.git('worktree', 'add', '--quiet', '-b', 'side', '../work tree');
  return '../work tree';
}

test.each(['project', 'personal'])(
  'the %s entry explains itself in the lines that the approval screen shows',
  (scope) => {
    const [{ command, commandWindows }] = guardHookEntry(scope).hooks;
    // At 80 columns the screen has room for 66.
    for (const text of [command, commandWindows]) expect(text).toMatch(/^(?:# .{1,64}\n){3}[^#]/);
    expect(command.split("'")).toHaveLength(3);
    expect(commandWindows).not.toContain('"');
    expect(command + commandWindows).not.toMatch(/npx|install/i);
  },
);

describe.skipIf(isWindows).each(CODEXES)('in Codex $version', (codex) => {
  const steps = {
    main: [shell(`echo '"agent_id":"x","tool_input":' > by-main`)],
    reviewer: [WRITE('by-reviewer')],
    worker: [WRITE('by-worker')],
  };
  async function play(box, { cwd = '.', env } = {}) {
    await approve(box, codex, { cwd });
    const outputs = await delegate(box, codex, steps, { cwd, env });
    const writers = Object.keys(steps).filter((name) => box.exists(`${cwd}/by-${name}`));
    return { writers, told: outputs.reviewer[0] };
  }
  const AT_WORK = { writers: ['main', 'worker'], told: expect.stringContaining('read-only') };

  test("Node is only on a login shell's PATH", async () => {
    const box = guarded();
    expect(await play(box, { env: withoutNode(box, { inLogin: true }) })).toEqual(AT_WORK);
  });

  test('there is no Node, which stops only a role with limits', async () => {
    const box = guarded();
    expect(await play(box, { env: withoutNode(box, { inLogin: false }) })).toEqual({
      writers: ['main', 'worker'],
      told: expect.stringMatching(/Node\.js is not on PATH.*tell your parent/),
    });
  });

  test('the script is broken', async () => {
    expect(await play(guarded({ [SCRIPT]: 'const =' }))).toEqual({
      writers: ['main'],
      told: expect.stringMatching(/subagent-guard\.cjs is broken.*The user can restore it/),
    });
  });

  test('Codex starts in a nested repo, under a root marker', async () => {
    const box = guarded({ '.top': '', [PERSONAL_CONFIG]: 'project_root_markers = [".top"]\n' });
    box.git('init', '--quiet', '--template=', 'vendor/lib');
    expect(await play(box, { cwd: 'vendor/lib' })).toEqual(AT_WORK);
  });

  test('Codex starts in a worktree whose branch has the roles and no guard', async () => {
    const box = guarded();
    box.git('add', '.codex/agents');
    expect(await play(box, { cwd: addWorktree(box) })).toEqual(AT_WORK);
  });
});

// Codex runs a command in the user's own shell, and `commandWindows` in PowerShell.
const POWERSHELL = {
  name: isWindows ? 'powershell.exe' : 'pwsh',
  key: 'commandWindows',
  flags: ['-NoProfile', '-Command'],
};
const CONSTRAINED = "$ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'\n";
const SHELLS = [
  ...['sh', 'bash', 'zsh', 'fish'].map((name) => ({ name, key: 'command', flags: ['-c'] })),
  POWERSHELL,
  { ...POWERSHELL, start: CONSTRAINED },
].filter(({ name, key }) => onPath(name) && (!isWindows || key === 'commandWindows'));

describe.each(SHELLS)('in $name (%#)', ({ name, key, flags, start = '' }) => {
  const PATCH = ['apply_patch', { command: '*** Begin Patch\n*** Add File: 例\n+x\n*** End Patch' }];
  const SPAWN = ['collaborationspawn_agent', { task_name: 't', agent_type: 'worker', fork_turns: 'none' }];

  /** Gives the reason for a denial, or 'allowed'. The keys are in Codex's order. */
  async function ask(box, role, [tool_name, tool_input], { scope = 'project', cwd = '.', env, mark = '' } = {}) {
    const agent = role === 'main' ? {} : { agent_id: 'id', agent_type: role };
    const call = { session_id: box.root, turn_id: 't', ...agent, cwd: box.path(cwd), tool_name, tool_input };
    const { exitCode, stdout, stderr } = await execa(
      onPath(name),
      [...flags, start + guardHookEntry(scope).hooks[0][key]],
      {
        cwd: box.path(cwd),
        env: { ...box.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1', POWERSHELL_TELEMETRY_OPTOUT: '1', ...env },
        extendEnv: false,
        input: mark + JSON.stringify(call),
        reject: false,
      },
    );
    if (exitCode === 2) return stderr;
    expect([exitCode, stderr]).toEqual([0, '']);
    return stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason : 'allowed';
  }

  test.each([
    ['project', '.codex'],
    ['personal', '~/.codex'],
  ])("passes on the %s script's verdict, whatever the folder's name", async (scope, layer) => {
    const files = { ...guardFiles(layer), ...ROLES, 'web/.codex/hooks.json': '{}' };
    const box = sandbox(files, { name: isWindows ? "私's [a] $b" : "私's [a] $b {c,d}" });
    expect(await ask(box, 'reviewer', PATCH, { scope, cwd: 'web' })).toMatch(/read-only.*`web\/例`/);
    expect(await ask(box, 'worker', PATCH, { scope, cwd: 'web' })).toBe('allowed');
  });

  test("starts Node for the main agent's spawns, and for nothing else of its", async () => {
    const box = guarded({ [SCRIPT]: "require('fs').appendFileSync('started', 'x'); console.log('ok')" });
    for (const call of [PATCH, ['Bash', { command: 'rg \'"agent_id":\' "spawn_agent", spawn_agent' }]])
      expect(await ask(box, 'main', call)).toBe('allowed');
    expect(box.exists('started')).toBe(false);
    expect(await ask(box, 'main', SPAWN)).toBe('allowed');
    expect(box.read('started')).toBe('x');
  });

  test.each([
    ['empty', () => ''],
    ['cut after its opening comment', (text) => text.slice(0, 150)],
    ['throwing', (text) => `throw new Error('no');\n${text}`],
    ['in a merge conflict', (text) => `<<<<<<< HEAD\n${text}`],
  ])('a script that is %s stops subagents only', async (_, change) => {
    const box = guarded();
    box.edit(SCRIPT, change);
    expect(await ask(box, 'worker', PATCH)).toContain('is broken');
    expect(await ask(box, 'main', SPAWN)).toBe('allowed');
    expect(await ask(box, 'main', ['mcp__crm__find', { agent_id: 'a', agent_type: 'b' }])).toBe('allowed');
  });

  /** Makes each wait of the hook last two seconds. */
  function hurry(box, folder) {
    const file = join(folder, 'sleep');
    fs.mkdirSync(folder, { recursive: true });
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, `#!/bin/sh\n${onPath('sleep')} 2`, { mode: 0o755 });
    box.env.PATH = folder + delimiter + box.env.PATH;
  }

  // A constrained PowerShell has no timer, and leaves that to Codex.
  test.runIf(name === 'sh' || (key === 'commandWindows' && !start))(
    'a script that never ends stops subagents only, before Codex gives up on it',
    async () => {
      const box = guarded({ [SCRIPT]: 'setInterval(() => {}, 1000)' });
      if (name === 'sh') hurry(box, box.path('~/bin'));
      const answers = await Promise.all([ask(box, 'worker', PATCH), ask(box, 'main', SPAWN)]);
      expect(answers).toEqual([expect.stringContaining('is broken'), 'allowed']);
    },
  );

  test('reads a call with a byte order mark in front', async () => {
    const box = guarded();
    expect(await ask(box, 'worker', PATCH, { mark: '\uFEFF' })).toBe('allowed');
    expect(await ask(box, 'reviewer', PATCH, { mark: '\uFEFF' })).toContain('read-only');
  });

  test
    .runIf(name === 'sh')
    .each([
      ['nvm', 'sh', { '~/.nvm/versions/node/v22.1.0/bin/node': { link: process.execPath } }],
      ['.bashrc', 'bash', { '~/.bashrc': `PATH='${dirname(process.execPath)}'` }],
      ...(onPath('zsh') ? [['.zshrc', 'zsh', { '~/.zshrc': `PATH='${dirname(process.execPath)}'` }]] : []),
    ])('finds a Node that only %s knows', async (_, shellName, files) => {
    const box = guarded(files);
    const env = { ...withoutNode(box, { inLogin: false }), SHELL: onPath(shellName) };
    box.write({ '~/.zprofile': box.read('~/.profile') });
    expect(await ask(box, 'reviewer', PATCH, { env })).toContain('read-only');
  });

  test.skipIf(isWindows)("without Node, no subagent may destroy the others' work with git", async () => {
    const box = guarded();
    const env = withoutNode(box, { inLogin: false });
    const run = (role, command) => ask(box, role, ['Bash', { command }], { env });
    for (const command of ['git stash list\ngit -C a reset --hard', 'git restore . && ls', 'git checkout main'])
      expect(await run('worker', command)).toContain('Node.js is not on PATH');
    expect(await run('worker', 'git stash list; git clean -nd; git restore a; git checkout -- a.ts')).toBe('allowed');
    expect(await run('main', 'git stash')).toBe('allowed');
  });

  test.runIf(name === 'sh')('a login profile that hangs counts as no Node', async () => {
    const box = guarded();
    const env = withoutNode(box, { inLogin: true });
    hurry(box, env.PATH);
    // The program that it waits for outlives the shell, and keeps its output open.
    box.edit('~/.profile', (text) => `'${onPath('sleep')}' 20\n${text}`);
    const answers = await Promise.all([ask(box, 'reviewer', PATCH, { env }), ask(box, 'main', SPAWN, { env })]);
    expect(answers).toEqual([expect.stringContaining('Node.js is not on PATH'), 'allowed']);
  });

  test.skipIf(isWindows)('finds the script from a folder that was entered through a link', async () => {
    const box = guarded({ 'web/a': '', '~/short': { link: '../project/web' } });
    const options = { cwd: '~/short', env: { PWD: box.path('~/short') } };
    expect(await ask(box, 'reviewer', ['Bash', { command: 'git commit' }], options)).toContain('read-only');
  });

  test("is not upset by a preload of the user's that prints", async () => {
    const box = guarded({ 'banner.cjs': 'console.log("Loaded")' });
    expect(await ask(box, 'worker', PATCH, { env: { NODE_OPTIONS: '--require ./banner.cjs' } })).toBe('allowed');
  });

  test('a missing script is not replaced by one from above the project', async () => {
    const box = guarded({ [`../${SCRIPT}`]: "console.log('ok')" });
    fs.rmSync(box.path(SCRIPT));
    expect(await ask(box, 'reviewer', PATCH)).toMatch(/is missing.*The user can restore it/);
  });

  test("a worktree runs the main checkout's script, whichever its branch has", async () => {
    const box = guarded();
    box.git('add', '.');
    const tree = addWorktree(box);
    box.write({ [`${tree}/${SCRIPT}`]: '', [`${tree}/web/a`]: '' });
    expect(await ask(box, 'reviewer', PATCH, { cwd: `${tree}/web` })).toContain('read-only');
  });

  const note = (text) => `# create-codex-agents ${text}\n`;
  test.skipIf(isWindows).each([
    ['paths', { '.codex/agents/x/a.toml': note('path: api') + roleFile('c++ api') }, 'c++ api', true],
    ['servers, in the home', { '~/.codex/agents/a.toml': roleFile('a', note('mcp: none')) }, 'a', true],
    ['CRLF and no spaces', { '.codex/agents/a.toml': `${note('protect: x')}name='a'\r\n` }, 'a', true],
    ['no name in its file', { '.codex/roles/a.toml': `${note('guard: read-only')}model = "m"` }, 'a', true],
    ['a config that protects', { '.codex/config.toml': `${note('protect: x')}[p]\nname = "p"` }, 'default', true],
    ["only another role's limits", { '.codex/agents/a.toml': guardedRole('api worker-2') }, 'worker', false],
    ["a name that ends another's", { '.codex/agents/a.toml': guardedRole('api worker') }, 'worker', false],
    ['a name in other letters', { '.codex/agents/a.toml': guardedRole('Worker') }, 'worker', false],
    ["another's limits after a BOM", { '.codex/agents/a.toml': `\uFEFFname = "a"\n${note('path: a')}` }, 'b', false],
    ["another repo's notes", { '~/.codex/worktrees/1/a/.codex/config.toml': note('protect: x') }, 'worker', false],
    ['a linked folder', { '.codex/agents/x': { link: '../../x' }, 'x/a.toml': guardedRole('a') }, 'a', true],
    ['notes that are no limits', { '.codex/agents/a.toml': note('kind: worker') + roleFile('a') }, 'a', false],
  ])('without Node, a role with %s', async (_, files, role, isRefused) => {
    const box = guarded({ ...files, 'web/a': '' });
    const options = { cwd: 'web', env: withoutNode(box, { inLogin: false }) };
    expect(await ask(box, role, PATCH, options)).toMatch(isRefused ? /Node\.js is not on PATH/ : /^allowed$/);
    expect(await ask(box, 'main', SPAWN, options)).toBe('allowed');
  });
});
