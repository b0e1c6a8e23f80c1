import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, inject, test, vi } from 'vitest';
import { canMountPolicy, withPolicy } from '../support/policy.ts';
import { checkFlags, hasSandbox, LISTENING_TEST, localServer, project, results, tryChecks } from './support.ts';

const manifest = (scripts) => JSON.stringify({ name: 'app', scripts });

describe.skipIf(!hasSandbox)('what is run', () => {
  test('nothing without a yes, and with --yes the checks that roles name', async () => {
    const box = project({
      'package.json': manifest({ test: 'node --test' }),
      'a.test.js': "require('node:fs').writeFileSync('ran.log', '')",
      '.gitignore': '*.log\n',
    });
    await box.cli(['init', '--yes']);

    const unasked = await box.cli(['doctor', '--checks']);
    expect(unasked.exitCode).toBe(2);
    expect(unasked.stderr).toMatch(/local database[\s\S]*npm (run )?test[\s\S]*--checks --yes/);
    expect((await box.cli(['doctor', '--checks', '--yes', '--dry-run'])).exitCode).toBe(0);
    await box.cli(['doctor', '--yes']);
    expect(box.exists('ran.log')).toBe(false);

    const { tried, findings, exitCode } = await tryChecks(box);
    expect(tried).toMatchObject([{ command: 'npm test', folder: '.', result: 'passed', cause: null, remedy: null }]);
    expect([findings, exitCode, box.exists('ran.log')]).toEqual([expect.any(Array), 0, true]);

    // Nothing changed, so the last change is still that of `init`.
    expect((await box.json(['undo', '--yes'])).notices).toEqual(['This takes back the last `init`.']);
  });

  test('each result has its cause, and any but a pass is exit 1', async () => {
    const box = project({ 'web/listens.test.js': LISTENING_TEST });
    const checks = {
      'cd web && test -f listens.test.js': 'passed',
      'echo "warning: cache: read-only file system"; echo "expected 2, got 3"; exit 3': 'failed',
      'touch "$HOME/cache"': 'blocked',
      'cd web && node --test': 'blocked',
      'echo "curl: (7) Failed to connect to db port 80: Could not connect to server"; exit 7': 'blocked',
      'no-such-linter .': 'missing',
      'cd gone && true': 'missing',
    };
    const report = await tryChecks(box, ...Object.keys(checks));
    expect(results(report)).toEqual(Object.values(checks));
    expect(report.exitCode).toBe(1);
    expect(report.tried[0].folder).toBe('web');
    expect(report.tried[1].output).toMatch(/expected 2, got 3$/);
    expect(report.tried[3].cause).toContain('listen EPERM');
    expect(box.exists('.codex')).toBe(false);
  });

  const isRunning = (pattern) =>
    fs.readdirSync('/proc').some((pid) => {
      try {
        return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(pattern);
      } catch {
        return false;
      }
    });
  const stubborn = (box) => `trap '' INT TERM; echo new > a.txt; setsid sh -c 'sleep 500; : ${box.root}' & sleep 500`;

  test.skipIf(process.platform !== 'linux')('the time limit ends the whole tree, and the next check runs', async () => {
    const box = project();
    const report = await box.json([...checkFlags(stubborn(box), 'true'), '--yes', '--timeout', '4']);
    expect(results(report)).toEqual(['timeout', 'passed']);
    await vi.waitFor(() => expect(isRunning(box.root)).toBe(false), 5000);
  });

  test.skipIf(process.platform !== 'linux').each([
    ['SIGINT', ['--yes']],
    ['SIGKILL', ['--yes', '--force']],
  ])('after %s, undo still brings a file back', async (signal, flags) => {
    const box = project({ 'a.txt': 'old\n' });
    const before = box.snapshot();
    const check = signal === 'SIGINT' ? stubborn(box) : 'echo new > a.txt; sleep 1';
    const running = box.cli([...checkFlags(check), '--yes']);
    await vi.waitFor(() => expect(box.read('a.txt')).toBe('new\n'), 30_000);
    running.kill(signal);

    const { exitCode, stdout } = await running;
    if (signal === 'SIGINT') expect([exitCode, stdout]).toEqual([130, expect.stringContaining('a.txt')]);
    await vi.waitFor(() => expect(isRunning(box.root)).toBe(false), 10_000);
    expect((await box.cli(['undo', ...flags])).exitCode).toBe(0);
    expect(box.snapshot()).toEqual(before);
  });
});

describe.skipIf(!hasSandbox)('the sandbox', () => {
  const ownProfile = (rest) => `default_permissions = "mine"\n[permissions.mine]\n${rest}\n`;

  test.each([
    'sandbox_mode = "danger-full-access"',
    'default_permissions = ":danger-full-access"',
    'sandbox_mode = "workspace-write"\nsandbox_workspace_write.network_access = true',
    ownProfile('filesystem = { ":root" = "write" }\nnetwork.enabled = true'),
    'sandbox_workspace_write.network_access = true\nfeatures.network_proxy = { enabled = true, domains = { "127.0.0.1" = "allow" } }',
  ])('holds, with no network, under %s', async (config) => {
    const box = project({ '~/.codex/config.toml': config, '.gitignore': 'out\n' });
    const server = await localServer();
    const report = await tryChecks(box, server.check, 'touch "$HOME/file"', 'touch out');
    expect(results(report)).toEqual(['blocked', 'blocked', 'passed']);
    expect([server.requests, fs.readdirSync(box.env.HOME)]).toEqual([[], []]);
  });

  test("keeps the user's bans and environment", async () => {
    const profile = ownProfile('extends = ":workspace"\nfilesystem.":workspace_roots"."secret.txt" = "deny"');
    const config = `${profile}[shell_environment_policy]\nset.STAGE = "test"\nexclude = ["HIDDEN"]\n`;
    const box = project({ '~/.codex/config.toml': config, 'secret.txt': 'swordfish' });
    box.env.HIDDEN = 'yes';
    const report = await tryChecks(box, 'cat secret.txt', 'test "$STAGE$HIDDEN" = test');
    expect(results(report)).toEqual(['blocked', 'passed']);
    expect(JSON.stringify(report)).not.toContain('swordfish');
  });

  test('is read-only where the user says so, and writable in a project that is not trusted yet', async () => {
    const narrow = project({ '~/.codex/config.toml': 'sandbox_mode = "read-only"' });
    expect((await tryChecks(narrow, 'touch out')).tried).toMatchObject([
      { result: 'blocked', remedy: expect.stringContaining('read-only') },
    ]);
    const fresh = project({ '.gitignore': 'out\n' }, { trusted: false });
    expect(results(await tryChecks(fresh, 'touch out'))).toEqual(['passed']);
    expect(fresh.exists('~/.codex/config.toml')).toBe(false);
  });

  test("has the project's writable roots, and an activated environment's programs", async () => {
    const box = project({ '.venv/bin/lint': '#!/bin/sh\ntouch "$HOME/cache"\n' });
    fs.chmodSync(box.path('.venv/bin/lint'), 0o755);
    box.write({ '.codex/config.toml': `sandbox_workspace_write.writable_roots = ["${box.env.HOME}"]` });
    box.env.PATH = `${box.path('.venv/bin')}:${box.env.PATH}`;
    expect(results(await tryChecks(box, 'lint'))).toEqual(['passed']);
  });

  test.skipIf(!canMountPolicy).each([
    { 'managed_config.toml': 'sandbox_mode = "danger-full-access"' },
    {
      'requirements.toml': 'default_permissions = ":workspace"\nallowed_permission_profiles = { ":workspace" = true }',
    },
    {
      'requirements.toml':
        'default_permissions = ":danger-full-access"\nallowed_permission_profiles = { ":danger-full-access" = true }',
    },
  ])('is never left under the policy %j', async (policy) => {
    const box = withPolicy(project(), policy);
    const server = await localServer();
    const report = await tryChecks(box, server.check);
    expect(report.tried ? results(report)[0] : report.error.message).toMatch(/^blocked|^Nothing was run/);
    expect(server.requests).toEqual([]);
  });

  test.skipIf(!canMountPolicy)('that cannot start is a refusal, and not a failed check', async () => {
    const box = project();
    const script = 'echo 0 > /proc/sys/user/max_user_namespaces; exec "$@"';
    const command = [process.execPath, inject('cli'), ...checkFlags('touch ran'), '--yes'];
    const options = { cwd: box.project, env: box.env, extendEnv: false, reject: false };
    const { exitCode, stderr } = await execa('unshare', ['-Ur', 'sh', '-c', script, 'sh', ...command], options);
    expect([exitCode, box.exists('ran')]).toEqual([1, false]);
    expect(stderr).toMatch(/Nothing was run.*sandbox cannot start/);
  });
});

describe.skipIf(!hasSandbox)('a check that rewrites files', () => {
  const stateFiles = (box) => fs.readdirSync(join(box.env.XDG_STATE_HOME, 'create-codex-agents'), { recursive: true });

  test('is named with them, nothing is put back unasked, and undo restores every byte and mode', async () => {
    const box = project({
      '.gitignore': '*.db\n*.gen\n',
      'edited.txt': 'committed\n',
      'old/gone.txt': 'gone\r\n',
      'logo.png': Buffer.from([0x89, 0xff, 0, 1]),
      'large.txt': 'a'.repeat(9 * 1024 * 1024),
      'run.sh': 'true\n',
      'tracked.gen': 'tracked, though ignored\n',
      'same.txt': 'same\n',
      link: { link: 'edited.txt' },
    });
    box.git('add', '--force', '.');
    box.git('commit', '-qm', 'Start');
    box.write({ 'edited.txt': 'not committed\n', 'new 例.txt': 'untracked\n', 'local.db': 'rows' });
    fs.chmodSync(box.path('old/gone.txt'), 0o640);
    const before = box.snapshot();

    const rewrite = 'for f in edited.txt logo.png large.txt tracked.gen new*; do echo x >> "$f"; done';
    const rest = 'rm -r old; chmod +x run.sh; ln -sf run.sh link; touch same.txt; mkdir -p a/b; printf "\\377" > a/b/c';
    const { tried, exitCode } = await tryChecks(box, `${rewrite}; ${rest}; : > .gitignore`, 'true');
    expect([exitCode, ...results({ tried })]).toEqual([1, 'rewrites', 'passed']);
    expect(tried[0].changed.join()).toBe(
      '.gitignore,a/b/c,edited.txt,large.txt,link,logo.png,new 例.txt,old/gone.txt,run.sh,tracked.gen',
    );
    expect(box.read('edited.txt')).toBe('not committed\nx\n');

    expect((await box.cli(['undo', '--dry-run'])).stdout).toMatch(/binary or large file/);
    expect((await box.cli(['undo', '--yes'])).exitCode).toBe(0);
    expect(box.snapshot()).toEqual(before);
    expect(stateFiles(box)).toEqual([]);
  });

  test('is not one that only leaves new files, which are named all the same', async () => {
    const box = project({ 'a.txt': 'old' });
    const before = box.snapshot();
    const report = await tryChecks(box, 'echo 1 > coverage.xml', 'echo 2 > coverage.xml');
    const passed = { result: 'passed', changed: ['coverage.xml'] };
    expect(report).toMatchObject({ exitCode: 0, tried: [passed, passed] });

    await box.cli(['undo', '--yes']);
    expect(box.snapshot()).toEqual(before);
  });

  test('does not cost the edits that were made since', async () => {
    const box = project({ 'logo.png': Buffer.from([0xff, 1]) }, { git: false });
    await tryChecks(box, 'echo >> logo.png; exit 1');
    box.write({ 'logo.png': Buffer.from([0xff, 2]) });
    expect((await box.cli(['undo', '--yes'])).stderr).toContain('logo.png has been edited since');

    await box.cli(['undo', '--yes', '--force']);
    const copy = stateFiles(box).find((name) => name.endsWith('logo.png'));
    expect([...fs.readFileSync(join(box.env.XDG_STATE_HOME, 'create-codex-agents', copy))]).toEqual([0xff, 2]);
    expect([...fs.readFileSync(box.path('logo.png'))]).toEqual([0xff, 1]);
  });

  test("is seen in a nested checkout, and neither a tool's own ignored cache nor our copies count", async () => {
    const box = project({ '.gitignore': '*.txt\n', 'lib/a.txt': 'old' });
    box.git('init', '--quiet', 'lib');
    box.env.XDG_STATE_HOME = box.path('state');
    const report = await tryChecks(box, 'mkdir .cache; echo "*" > .cache/.gitignore; touch .cache/a', 'rm lib/a.txt');
    expect(report.tried.map(({ changed }) => changed)).toEqual([[], ['lib/a.txt']]);
  });

  test('can be undone once a folder that took the place of a file is gone', async () => {
    const box = project({ out: 'a file' });
    await tryChecks(box, 'rm out; mkdir out; touch out/a');
    expect((await box.cli(['undo', '--yes'])).stderr).toContain('out is in the way');
    fs.rmSync(box.path('out'), { recursive: true });
    await box.cli(['undo', '--yes']);
    expect(box.read('out')).toBe('a file');
  });

  test('is not run where no record can be made', async () => {
    const box = project({ 'a.txt': 'old' });
    fs.writeFileSync(box.env.XDG_STATE_HOME, 'a file, not a folder');
    const { error, exitCode } = await tryChecks(box, 'rm a.txt');
    expect([exitCode, box.exists('a.txt')]).toEqual([1, true]);
    expect(error.message).toMatch(/^Nothing was run.*XDG_STATE_HOME/);
  });
});
