import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import guardScript from 'virtual:guard-script';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { GUARD_ACK, GUARD_FILE } from '../../src/codex/hooks.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { GUARDED, guardedRole, guardFiles } from './install.ts';
import { notes } from './tables.ts';

const PATCH = { tool_name: 'apply_patch', tool_input: { command: '*** Begin Patch\n*** Add File: a\n' } };
const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const by = (role, call) => ({ agent_id: 'id', agent_type: role, ...call });
const spawn = (input, turn_id = 'turn') => ({
  tool_name: 'task_name' in input ? 'collaborationspawn_agent' : 'spawn_agent',
  tool_input: { message: 'Go.', ...input },
  session_id: 'session',
  turn_id,
});
const SPAWN = spawn({ task_name: 'a', agent_type: 'worker', fork_turns: 'none' });
const REVIEWER = { '.codex/agents/r.toml': guardedRole('reviewer', 'npm run format') };

/** Runs the built script. Gives the reason for a denial, or 'ok'. */
async function ask(box, call, { layer = '.codex', cwd = '.', env = {} } = {}) {
  const { stdout, stderr } = await execa(process.execPath, [box.path(`${layer}/${GUARD_FILE}`), GUARD_ACK], {
    cwd: box.path(cwd),
    env: { ...box.env, TMPDIR: box.root, TEMP: box.root, ...env },
    extendEnv: false,
    input: typeof call === 'string' ? call : JSON.stringify(call),
  });
  expect(stderr).toBe('');
  return stdout === 'ok' ? stdout : JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason;
}

test('the script explains itself and needs only Node', () => {
  expect(guardScript).toMatch(/^\/\/ create-codex-agents generated: .*\n\/\/ The subagent guard\./);
  expect(guardScript).toContain('This is not a sandbox');
  expect(guardScript).toContain('// A fault in the guard');
  const modules = ['crypto', 'fs', 'os', 'path'].map((id) => `require('node:${id}')`);
  expect(guardScript.match(/require\('.*\)/g).sort()).toEqual(modules);
  expect(guardScript).not.toContain(import.meta.dirname.replace(/test.guard$/, ''));
  // One wider character would double the text's size in memory, and slow down a first run.
  expect(Buffer.byteLength(guardScript)).toBe(guardScript.length);
  // The bundler would number a name that two modules share.
  expect(guardScript).not.toMatch(/\w\$\d\b/);
});

test("Biome's defaults find nothing to say or to reformat", async () => {
  const box = sandbox({ [GUARD_FILE]: guardScript });
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const { all } = await execa(process.execPath, [biome, 'ci', '--colors=off', '.'], { cwd: box.project, all: true });
  expect(all.trim()).toMatch(/^Checked 1 file in \w+\. No fixes applied\.$/);
});

test('only a role with limits is kept from writing', async () => {
  const box = sandbox({ ...guardFiles(), ...REVIEWER, '.codex/agents/w.toml': roleFile('worker') });
  for (const call of [PATCH, bash("'")]) {
    expect(await ask(box, call)).toBe('ok');
    expect(await ask(box, by('worker', call))).toBe('ok');
    expect(await ask(box, by('reviewer', call))).toMatch(/read-only.*You may also run: npm run format\..*your parent/);
  }
});

test('a fault in the script stops a subagent and not the main agent', async () => {
  const box = sandbox({ ...guardFiles(), ...REVIEWER });
  box.edit(`.codex/${GUARD_FILE}`, (text) => text.replace('function surroundings(', 'function renamed('));
  expect(await ask(box, by('reviewer', bash('ls')))).toMatch(/guard failed \(ReferenceError.*tell your parent this\.$/);
  expect(await ask(box, '{"agent_id":"id","tool_na')).toContain('guard failed');
  expect(await ask(box, spawn({ task_name: 'a', message: '"agent_id"' }))).toBe('ok');
  expect(await ask(box, '')).toBe('ok');
});

describe('nesting', () => {
  const log = (depth) => `{"payload":{"source":{"subagent":{"thread_spawn":{"id":"a","depth":${depth}}}}}}\n`;

  test.each([
    ['no limit', {}, false],
    ['a limit of 2', { '.codex/config.toml': '[agents]\nmax_depth = 2' }, true],
    ['a personal limit', { '~/.codex/config.toml': 'agents.max_depth = 2' }, true],
    ['both', { '~/.codex/config.toml': 'agents.max_depth = 2', '.codex/config.toml': 'agents.max_depth = 1' }, false],
    ['a limit in a comment', { '.codex/config.toml': '[agents]\n# max_depth = 2' }, false],
    ['a child above the limit', { '.codex/config.toml': 'agents.max_depth = 3', log: log(2) }, true],
    ['a child at the limit', { '.codex/config.toml': 'agents.max_depth = 2', log: log(2) }, false],
  ])('with %s', async (_, files, allowed) => {
    const box = sandbox({ ...guardFiles(), ...files });
    expect(await ask(box, by('worker', { ...SPAWN, transcript_path: box.path('log') }))).toMatch(
      allowed ? /^ok$/ : 'Do the work yourself',
    );
  });

  test('a read-only role starts only read-only roles', async () => {
    const box = sandbox({ ...guardFiles(), ...REVIEWER, '.codex/config.toml': 'agents.max_depth = 2' });
    expect(await ask(box, by('reviewer', SPAWN))).toContain('only read-only roles');
    expect(await ask(box, by('reviewer', spawn({ agent_type: 'reviewer' })))).toBe('ok');
  });
});

describe('sending a spawn back', () => {
  const files = { ...guardFiles(), ...REVIEWER, '~/.codex/agents/m.toml': roleFile('mine') };

  test.each([
    [{ task_name: 'a' }, /one of "mine", "reviewer", "default".*fork_turns: "none"/],
    [{ task_name: 'a', agent_type: ' ', fork_turns: 'none' }, /one of "mine"/],
    [{ task_name: 'a', agent_type: 'reviewer', fork_turns: null }, /agent_type: "reviewer".*fork_turns: "none"/],
    [{ task_name: 'a', agent_type: 'default', fork_turns: 'none' }, /^ok$/],
    [{ task_name: 'a', agent_type: 'reviewer', fork_turns: '3' }, /^ok$/],
    [{ task_name: 'a', fork_turns: 'all' }, /^ok$/],
    [{ fork_context: false }, /^(?!.*fork_turns).*one of "mine".*fork_context: true/],
    [{ agent_type: 'reviewer' }, /^ok$/],
    [{ fork_context: true }, /^ok$/],
  ])('%j', async (input, answer) => expect(await ask(sandbox(files), spawn(input))).toMatch(answer));

  test('never twice for one task, and at most four times a turn, even at once', async () => {
    const box = sandbox(files);
    const tasks = [...'abcdef'];
    const answers = await Promise.all(tasks.map((task_name) => ask(box, spawn({ task_name }))));
    const refused = tasks.filter((_, at) => answers[at] !== 'ok');
    expect(refused).toHaveLength(4);
    expect(await ask(box, spawn({ task_name: refused[0] }, 'next'))).toBe('ok');
    expect(await ask(box, spawn({ task_name: 'g' }, 'next'))).toContain('Not started');
    expect(await ask(box, { ...spawn({ task_name: 'g' }), session_id: 'other' })).toContain('Not started');
  });

  test('not where the refusal cannot be remembered', async () => {
    const box = sandbox({ ...files, file: '' });
    const env = { TMPDIR: box.path('file'), TEMP: box.path('file') };
    expect(await ask(box, spawn({ task_name: 'a' }), { env })).toBe('ok');
  });
});

describe('finding the role', () => {
  const patchBy = (box, options) => ask(box, by('reviewer', PATCH), options);

  test.each([true, false])('from a subfolder, with spaces and Japanese (git: %s)', async (git) => {
    const files = { ...guardFiles(), ...REVIEWER, 'package.json': '{"type":"module"}', '深い/a b/x': '' };
    expect(await patchBy(sandbox(files, { git, name: "私の it's $x" }), { cwd: '深い/a b' })).toMatch('read-only');
  });

  test("in a monorepo's package", async () => {
    const box = sandbox({ ...guardFiles('web/.codex'), ...REVIEWER });
    expect(await patchBy(box, { layer: 'web/.codex', cwd: 'web' })).toMatch('read-only');
  });

  test('above a nested repository only with root markers', async () => {
    const box = sandbox({ ...guardFiles('~/.codex'), ...REVIEWER, 'inner/.git/HEAD': '' });
    expect(await patchBy(box, { layer: '~/.codex', cwd: 'inner' })).toBe('ok');
    box.edit('~/.codex/config.toml', (text) => `project_root_markers = [".root"]\n${text}`);
    expect(await patchBy(box, { layer: '~/.codex', cwd: 'inner' })).toMatch('read-only');
  });

  test.each(['../tree', 'trees/a'])('in the worktree %s, paths start at its own root', async (cwd) => {
    const box = sandbox({ ...guardFiles(), '.codex/agents/w.toml': notes('path: src') + roleFile('w') });
    box.git('add', '.');
    box.git('commit', '-qm', 'Start');
    box.git('worktree', 'add', '-q', cwd);
    expect(await ask(box, by('w', bash('touch src/a && git commit -am x')), { cwd })).toBe('ok');
    expect(await ask(box, by('w', bash(`touch ${box.path('src/a')}`)), { cwd })).toContain('may change only src');
  });

  test("a personal role's paths start at the root of the repository in use", async () => {
    const role = notes('path: src') + roleFile('w');
    const box = sandbox({ ...guardFiles('~/.codex'), '~/.codex/agents/w.toml': role, 'src/a': '' });
    const options = { layer: '~/.codex', cwd: 'src' };
    expect(await ask(box, by('w', bash('touch a')), options)).toBe('ok');
    expect(await ask(box, by('w', bash('touch ../a')), options)).toContain('may change only src');
    expect(await ask(box, by('w', bash('touch ~/src/a')), options)).toContain('may change only src');
  });

  test('with no log to tell two files apart, the one with limits counts', async () => {
    const box = sandbox({ ...guardFiles(), ...REVIEWER, '.codex/agents/a.toml': roleFile('reviewer', 'typo = 1') });
    expect(await patchBy(box)).toMatch('read-only');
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
