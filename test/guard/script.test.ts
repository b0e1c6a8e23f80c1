import { execFileSync } from 'node:child_process';
import guardScript from 'virtual:guard-script';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { guardHookEntry } from '../../src/codex/hooks.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { GUARDED, guardedRole, guardFiles } from './install.ts';

const PATCH = { tool_name: 'apply_patch', tool_input: { command: '*** Begin Patch' } };
const SPAWN = { tool_name: 'collaborationspawn_agent', tool_input: {} };
const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const by = (role, call) => ({ agent_id: 'id', agent_type: role, ...call });
const REVIEWER = { '.codex/agents/r.toml': guardedRole('reviewer', 'npm test') };

/** Runs the hook's command line as Codex does. Gives the reason for a denial, or 'allowed'. */
async function ask(box, call, { scope = 'project', cwd = '.', env = {} } = {}) {
  const { stdout, stderr } = await execa(guardHookEntry(scope).hooks[0].command, {
    shell: true,
    cwd: box.path(cwd),
    env: { ...box.env, ...env },
    extendEnv: false,
    input: JSON.stringify(call),
  });
  expect(stderr).toBe('');
  return stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason : 'allowed';
}

test('the script explains itself and needs only Node', () => {
  expect(guardScript).toMatch(/^\/\/ create-codex-agents generated: .*\n\/\/ The subagent guard\./);
  expect(guardScript).toContain('This is not a sandbox');
  expect(guardScript).toContain('// Every role may read');
  expect(guardScript.match(/require\(.*\)/g).sort()).toEqual(['fs', 'os', 'path'].map((id) => `require('node:${id}')`));
  expect(guardScript).not.toContain(import.meta.dirname.replace(/test.guard$/, ''));
});

test('only a guarded role is kept from writing', async () => {
  const box = sandbox({ ...guardFiles(), ...REVIEWER, '.codex/agents/w.toml': roleFile('worker') });
  for (const call of [PATCH, bash('rm a'), bash("'"), { tool_name: 'Bash' }]) {
    expect(await ask(box, call)).toBe('allowed');
    expect(await ask(box, by('worker', call))).toBe('allowed');
    expect(await ask(box, by('default', call))).toBe('allowed');
    expect(await ask(box, by('reviewer', call))).toMatch(/read-only.*You may also run: npm test\..*your parent/);
  }
  expect(await ask(box, by('reviewer', bash('git diff; npm test')))).toBe('allowed');
  expect(await ask(box, by('reviewer', { tool_name: 'mcp__x__spawn_agent' }))).toBe('allowed');
});

describe('spawning', () => {
  const log = (depth) => `{"payload":{"source":{"subagent":{"thread_spawn":{"id":"a","depth":${depth}}}}}}\n`;

  test.each([
    ['no limit', {}, false],
    ['a limit of 1', { '.codex/config.toml': '[agents]\nmax_depth = 1' }, false],
    ['a limit of 2', { '.codex/config.toml': '[agents]\nmax_depth = 2' }, true],
    ['a personal limit', { '~/.codex/config.toml': 'agents.max_depth = 2' }, true],
    ['both', { '~/.codex/config.toml': 'agents.max_depth = 2', '.codex/config.toml': 'agents.max_depth = 1' }, false],
    ['a limit in a comment', { '.codex/config.toml': '[agents]\n# max_depth = 2' }, false],
    ['a child above the limit', { '.codex/config.toml': 'agents.max_depth = 3', log: log(2) }, true],
    ['a child at the limit', { '.codex/config.toml': 'agents.max_depth = 2', log: log(2) }, false],
  ])('with %s', async (_, files, allowed) => {
    const box = sandbox({ ...guardFiles(), ...files });
    expect(await ask(box, SPAWN)).toBe('allowed');
    expect(await ask(box, by('worker', { ...SPAWN, transcript_path: box.path('log') }))).toMatch(
      allowed ? 'allowed' : 'Do the work yourself',
    );
  });
});

describe('finding the script and the role', () => {
  const patchBy = (box, options) => ask(box, by('reviewer', PATCH), options);

  test.each([true, false])('from a subfolder, with spaces and Japanese (git: %s)', async (git) => {
    const files = { ...guardFiles(), ...REVIEWER, 'package.json': '{"type":"module"}', '深い/a b/x': '' };
    expect(await patchBy(sandbox(files, { git, name: "私の it's $x" }), { cwd: '深い/a b' })).toMatch('read-only');
  });

  test("in a monorepo's package", async () => {
    const box = sandbox({ ...guardFiles('web/.codex'), ...REVIEWER });
    expect(await patchBy(box, { cwd: 'web' })).toMatch('read-only');
  });

  test("the personal hook works without CODEX_HOME, and never runs a repository's script", async () => {
    const box = sandbox({ ...guardFiles('~/.codex'), '.codex/hooks/subagent-guard.cjs': 'throw 1', ...REVIEWER });
    expect(await patchBy(box, { scope: 'personal', env: { CODEX_HOME: undefined } })).toMatch('read-only');
  });

  test("in a trusted checkout's worktree", async () => {
    const box = sandbox({ ...guardFiles('~/.codex'), ...REVIEWER });
    box.git('add', '.');
    box.git('commit', '-qm', 'Start');
    box.git('worktree', 'add', '-q', '../tree');
    expect(await patchBy(box, { scope: 'personal', cwd: '../tree' })).toMatch('read-only');
  });

  test.skipIf(process.platform === 'win32')('past pipes, link loops, broken files and 2,000 roles', async () => {
    const box = sandbox({
      ...guardFiles(),
      ...Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`.codex/agents/a${n}.toml`, roleFile(`a${n}`)])),
      '.codex/agents/b/up': { link: '..' },
      '.codex/agents/b/again': { link: '..' },
      '.codex/agents/b/self.toml': { link: 'self.toml' },
      '.codex/agents/b/broken.toml': 'name = "\\UFFFFFFFF" }}} """',
      '.codex/agents/r.toml': `\uFEFF${GUARDED}${roleFile('reviewer')}`.replaceAll('\n', '\r\n'),
    });
    execFileSync('mkfifo', [box.path('.codex/agents/b/pipe.toml'), box.path('.codex/config.toml')]);
    expect(await patchBy(box)).toMatch('read-only');
  });
});
