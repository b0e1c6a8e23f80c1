import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isWindows } from '../support/fixtures.ts';
import { guardedRepo, table } from './tables.ts';

const ALLOWED = ['npm run format', 'cd web && pnpm install', 'APP=test "./my seed.sh"', '', "'", 'X=1', 'touch'];
const { call, run } = guardedRepo(
  {
    reviewer: ['guard: read-only'],
    careful: ['protect: a.txt'],
    trusted: ['guard: read-only', 'protect: a.txt', ...ALLOWED.map((line) => `allow: ${line}`)],
  },
  {
    'a.txt': '',
    'src/a.ts': '',
    'deploy/a': '',
    'package.json': '{ "scripts": { "tidy-up": "biome check --write" } }',
  },
);

// On Windows, most of these lines are read as PowerShell.
describe.skipIf(isWindows)('a read-only role', () => {
  test.each([...table('reads'), ...table('checks')])('may run %j', (command) => {
    expect(run('reviewer', command)).toBeUndefined();
  });
  test.each(table('writes'))('may not run %j', (command) => expect(run('reviewer', command)).toContain('is read-only'));
});

function runOn(platform, role, command) {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  return run(role, command);
}

describe.each(['win32', 'linux'])('a read-only role in PowerShell on %s', (platform) => {
  const runThere = (command) => runOn(platform, 'reviewer', command);
  test.each(table('powershell-reads'))('may run %j', (command) => expect(runThere(command)).toBeUndefined());
  // Elsewhere, a script counts as PowerShell only if it looks like it.
  const writes = table('powershell-writes').filter((line) => platform === 'win32' || !/^(?:del|sc|echo) /.test(line));
  test.each(writes)('may not run %j', (command) => expect(runThere(command)).toContain('is read-only'));
});

describe('on Windows', () => {
  const runThere = (command) => runOn('win32', 'careful', command);
  test.each([
    (file) => `apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: ${file}\n+it's Get-Date\n*** End Patch\nEOF`,
    (file) => `for f in ${file}; do rm $f; done`,
    (file) => `if true\nthen rm ${file}\nfi`,
    (file) => `CI=1 rm ${file}`,
    (file) => `rg '<<<<<<< HEAD' src; del ${file}`,
    (file) => `@'\nit's 1 << 2\n'@ | sc ${file}`,
    (file) => `$all = @{\na=1\n}\ndel ${file}`,
  ])('a command is read as the shell that it is for (%#)', (commandFor) => {
    expect(runThere(commandFor('a.txt'))).toContain('which is protected');
    expect(runThere(commandFor('src/a.ts'))).toBeUndefined();
  });
});

describe("the user's exceptions", () => {
  test.each([
    'npm run format',
    'CI=1 timeout 60 npm  run "format" -- src 2>&1 | tail',
    "bash -lc 'cd web && pnpm install'",
    'APP=test "./my seed.sh"',
    'touch b.txt',
  ])('permit %j', (command) => {
    expect(run('reviewer', command)).toBeDefined();
    expect(run('trusted', command)).toBeUndefined();
  });

  test.each([
    'npm run format:all',
    'X=1 rm a',
    'npm run format -- --fix',
    'npm run format > log',
    'npm run format; rm a',
    'npm run format $(rm a)',
    'touch a.txt',
  ])('do not permit %j', (command) => expect(run('trusted', command)).toContain('You may also run: npm run format'));
});

test.each([
  ['ls && rm src/a.ts', '`rm src/a.ts` would change `src/a.ts`'],
  ['git diff > $out', 'cannot follow which file'],
  ['Set-Content a.txt x', '`Set-Content a.txt x` would change'],
  ['npm ci', '`npm ci` would change files'],
  ['git commit', '`git commit` would change'],
  ['git push', '`git push` changes something elsewhere'],
  ['python', '`python` with no script'],
  ["echo 'a", "near `echo 'a`"],
  ['$('.repeat(20_000), 'cannot follow'],
  [['ls'], 'cannot follow'],
  [undefined, 'cannot follow'],
])('a denial says what is wrong (%#)', (command, reason) => {
  expect(call('reviewer', 'Bash', { command })).toContain(reason);
});
