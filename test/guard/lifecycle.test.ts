// Installing the guard, moving it over from 0.1.0, taking it out, and what `doctor` says in between.

import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { format } from 'prettier';
import { stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { guardHookEntry } from '../../src/codex/hooks.ts';
import v1 from '../stored/v1.json';
import v2 from '../stored/v2.json';
import { CONFIG, isWindows, must } from '../support/fixtures.ts';
import { canMountPolicy, withPolicy } from '../support/policy.ts';
import { sandbox } from '../support/sandbox.ts';
import { approve, CODEXES, delegate, HOOKS, listHooks, SCRIPT, WRITE } from './hook-support.ts';
import { guardedRole } from './install.ts';

const [NEWEST] = CODEXES;
const ENTRY = guardHookEntry('project');
const [V1_ENTRY] = JSON.parse(v1.files[HOOKS]).hooks.PreToolUse;
const theirs = (command) => ({ matcher: 'Bash', hooks: [{ type: 'command', command }] });
const hooksJson = (...entries) => `${JSON.stringify({ hooks: { PreToolUse: entries } }, null, 2)}\n`;
const entriesIn = (box, file) => (file === HOOKS ? JSON.parse(box.read(file)) : box.toml(file)).hooks.PreToolUse;
const editJson = (box, change) =>
  box.edit(HOOKS, (text) => {
    const content = JSON.parse(text);
    change(content, content.hooks.PreToolUse[0].hooks[0]);
    return JSON.stringify(content, null, 2);
  });

async function installed(files, options) {
  const box = sandbox(files, options);
  await must(box, 'init');
  return box;
}

async function guardFindings(box, options) {
  const { findings } = await box.json(['doctor'], options);
  return findings.filter(({ rule }) => rule.startsWith('guard-'));
}
const guardRules = async (box, options) =>
  (await guardFindings(box, options)).map(({ rule, severity }) => `${rule} ${severity}`);

describe('a guard of 0.1.0', () => {
  const OLD = { [SCRIPT]: v1.files[SCRIPT], '.codex/agents/r.toml': guardedRole('reviewer') };
  const {
    matcher,
    hooks: [{ command }],
  } = V1_ENTRY;
  const theirToml = (name) =>
    `[[hooks.PreToolUse]] # ${name}\nmatcher = "Bash"\nhooks = [{ type = "command", command = "true ${name}" }]\n`;
  const asWeWroteIt = `\n[[hooks.PreToolUse]]\nmatcher = "${matcher}"\nhooks = [{ type = "command", command = ${JSON.stringify(command)}, timeout = 30 }]\n`;

  test.each([
    ['hooks.json', HOOKS, hooksJson(theirs('true a'), V1_ENTRY, theirs('true b'))],
    [
      'hooks.json with tabs and CRLF',
      HOOKS,
      hooksJson(theirs('true a'), V1_ENTRY, theirs('true b')).replaceAll('  ', '\t').replaceAll('\n', '\r\n'),
    ],
    ['the config', CONFIG, theirToml('a') + asWeWroteIt + theirToml('b')],
    [
      'the config, as tables',
      CONFIG,
      `${theirToml('a')}${stringify({ hooks: { PreToolUse: [V1_ENTRY] } })}\n${theirToml('b')}`,
    ],
  ])("is moved over in %s, and the user's hooks stay approved", async (_, file, text) => {
    const box = sandbox({ ...OLD, [file]: text });
    await approve(box, NEWEST);
    expect(await guardRules(box)).toEqual(['guard-outdated info']);
    expect((await must(box, 'update')).notices).toEqual([expect.stringContaining('approval again')]);
    expect(entriesIn(box, file)).toEqual([theirs('true a'), ENTRY, theirs('true b')]);
    expect(box.read(file).includes('\r')).toBe(!/[^\r]\n/.test(box.read(file)));
    expect((await listHooks(box, NEWEST)).map(({ trustStatus }) => trustStatus)).toEqual([
      'trusted',
      'modified',
      'trusted',
    ]);
    expect(await guardFindings(box)).toMatchObject([
      { message: expect.stringContaining('changed since you approved') },
    ]);
    expect(await must(box, 'update')).toMatchObject({ changes: [], notices: [] });

    await approve(box, NEWEST);
    expect((await delegate(box, NEWEST, { reviewer: [WRITE('a')] })).reviewer[0]).toContain('read-only');
    await must(box, 'remove', '--all');
    expect([entriesIn(box, file), box.exists(SCRIPT)]).toEqual([[theirs('true a'), theirs('true b')], false]);
  });

  test('is moved over after a formatter has rewritten its script', async () => {
    const script = fs.readFileSync(join(import.meta.dirname, '../stored/guard-script-v1.txt'), 'utf8');
    const box = sandbox({
      [SCRIPT]: await format(script, { filepath: SCRIPT, semi: false }),
      [HOOKS]: v1.files[HOOKS],
    });
    expect((await must(box, 'update')).notices).toEqual([expect.stringContaining('approval again')]);
  });

  test('keeps a timeout that the user changed', async () => {
    const box = sandbox({ ...OLD, [HOOKS]: v1.files[HOOKS].replace('30', '45') });
    await must(box, 'update');
    expect(entriesIn(box, HOOKS)).toEqual([{ ...ENTRY, hooks: [{ ...ENTRY.hooks[0], timeout: 45 }] }]);
  });

  test("leaves its matcher to a hook of the user's that shares it", async () => {
    const own = theirs('true').hooks;
    const box = sandbox({ ...OLD, [HOOKS]: hooksJson({ matcher, hooks: [...V1_ENTRY.hooks, ...own] }) });
    await must(box, 'update');
    expect(entriesIn(box, HOOKS)).toEqual([{ matcher, hooks: own }, ENTRY]);
  });

  test.each([
    ['script', SCRIPT, (text) => `${text}// Mine.\n`],
    ['command', HOOKS, (text) => text.replace('node -e', 'audit && node -e')],
  ])('with an edited %s keeps its hook until --force', async (_, file, change) => {
    const box = sandbox({ ...OLD, [HOOKS]: v1.files[HOOKS] });
    box.edit(file, change);
    const before = [box.read(file), box.read(HOOKS)];
    expect((await must(box, 'update')).notices).toEqual([expect.stringContaining('update --force')]);
    expect([box.read(file), box.read(HOOKS)]).toEqual(before);
    await must(box, 'update', '--force');
    expect(entriesIn(box, HOOKS)).toEqual([ENTRY]);
  });
});

test('a path that 0.1.0 protected only in words is named, until the guard has it', async () => {
  const rules = '## Repo rules\r\n\r\n- Never change `vendor/`.\r\n- Never change `id` in a schema.\r\n';
  const box = sandbox({ [SCRIPT]: v1.files[SCRIPT], [HOOKS]: v1.files[HOOKS], 'AGENTS.md': rules });
  expect((await must(box, 'update')).notices.join()).toContain('only advice for vendor/:');
  const unprotected = async () => (await guardFindings(box)).filter(({ rule }) => rule === 'guard-unprotected');
  const [{ line, message }] = await unprotected();
  expect(line).toBe(3);
  await must(box, ...message.match(/ (init[^`]*)`/)[1].split(' '));
  expect([await unprotected(), box.read('AGENTS.md')]).toEqual([[], rules]);
});

describe('a guard of 0.2.0', () => {
  const OLD = { [HOOKS]: v2[HOOKS], [SCRIPT]: v1.files[SCRIPT] };

  test('is moved over, with a timeout that the user changed', async () => {
    const box = sandbox({ ...OLD, [HOOKS]: v2[HOOKS].replace('"timeout": 30', '"timeout": 45') });
    expect((await must(box, 'update')).notices).toEqual([expect.stringContaining('approval again')]);
    expect(entriesIn(box, HOOKS)).toEqual([{ ...ENTRY, hooks: [{ ...ENTRY.hooks[0], timeout: 45 }] }]);
    expect(await guardRules(box)).not.toContain('guard-outdated info');
  });

  test('is called outdated, and removed without a question', async () => {
    const box = sandbox(OLD);
    expect(await guardRules(box)).toContain('guard-outdated info');
    expect((await must(box, 'remove', '--all')).notices).toEqual([]);
    expect(box.snapshot()).toEqual({});
  });
});

describe('installing', () => {
  test.each([[{}], [{ [HOOKS]: hooksJson(theirs('./scripts/check-the-command.sh --strict --quiet')) }]])(
    'leaves a hooks.json that Prettier and Biome accept: %#',
    async (files) => {
      const text = (await installed(files)).read(HOOKS);
      expect(await format(text, { filepath: HOOKS })).toBe(text);
      const biome = join(import.meta.dirname, '../../node_modules/@biomejs/biome/bin/biome');
      const args = [biome, 'format', '--stdin-file-path=hooks.json'];
      expect((await execa(process.execPath, args, { input: text, stripFinalNewline: false })).stdout).toBe(text);
    },
  );

  test("starts a hooks.json with tabs where the repo's formatter is Biome", async () => {
    expect((await installed({ 'biome.json': '{}' })).read(HOOKS)).toMatch(/^\{\n\t"hooks"/);
  });

  test('names no folder of this machine', async () => {
    const box = sandbox();
    await must(box, 'init', '--global');
    await must(box, 'init');
    for (const file of [HOOKS, `~/${HOOKS}`]) expect(box.read(file)).not.toContain(box.root);
  });

  test('does not take a hook that only mentions the script for the guard', async () => {
    const lint = theirs(`node --check ${SCRIPT} && shasum ${SCRIPT}`);
    const box = await installed({ [HOOKS]: hooksJson(lint) });
    expect(entriesIn(box, HOOKS)).toEqual([lint, ENTRY]);
    expect((await must(box, 'remove', '--all', '--force')).notices).toEqual([
      expect.stringContaining('still names it'),
    ]);
    expect([entriesIn(box, HOOKS), box.exists(SCRIPT)]).toEqual([[lint], true]);
  });

  test("adds no hook for a script of the user's that has our name", async () => {
    const box = sandbox({ [SCRIPT]: 'console.log("mine")' });
    const { notices, exitCode } = await box.json(['init', '--yes']);
    expect([notices.join(), exitCode]).toEqual([expect.stringContaining('The guard is not installed'), 1]);
    expect([box.exists(HOOKS), box.read(SCRIPT)]).toEqual([false, 'console.log("mine")']);
  });

  test.each([
    ['{"version": 1, "hooks": {}}', '`version`'],
    ['{"Stop": []}', '`Stop`'],
  ])('says that Codex rejects %s', async (text, key) => {
    const box = sandbox({ [HOOKS]: text });
    for (const args of [['--dry-run'], ['--yes'], ['--yes']]) {
      const { notices } = await box.json(['init', ...args]);
      expect(notices.filter((notice) => notice.includes('hooks.json'))).toEqual([expect.stringContaining(key)]);
    }
  });
});

describe('remove --all', () => {
  test.each([
    ['a changed timeout', (_content, handler) => Object.assign(handler, { timeout: 5 })],
    ['a further key', (_content, handler) => Object.assign(handler, { async: false })],
    ['a changed matcher', ({ hooks }) => Object.assign(hooks.PreToolUse[0], { matcher: 'Bash' })],
  ])('keeps the hook and the script after %s, until --force', async (_, change) => {
    const box = await installed();
    editJson(box, change);
    const before = box.read(HOOKS);
    expect((await must(box, 'update')).changes).toEqual([]);
    expect((await must(box, 'remove', '--all')).notices.join()).toContain('edited by hand');
    expect([box.read(HOOKS), box.exists(SCRIPT)]).toEqual([before, true]);
    await must(box, 'remove', '--all', '--force');
    expect(box.snapshot()).toEqual({});
  });

  const runner = { hooks: [{ type: 'command', command: `node ${SCRIPT}` }] };
  test.each([
    ['a trailing comma', (box) => box.edit(HOOKS, (text) => text.replace(/\]\n {2}\}/, '],\n  }'))],
    ['a BOM', (box) => box.edit(HOOKS, (text) => `\uFEFF${text}`)],
    ['UTF-16', (box) => box.edit(HOOKS, (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'))],
    ['a key twice', (box) => box.edit(HOOKS, (text) => text.replace('{', '{"hooks": {},'))],
    ['another event', (box) => editJson(box, ({ hooks }) => Object.assign(hooks, { PostToolUse: [runner] }))],
    ['the config', (box) => box.edit(CONFIG, (text) => text + stringify({ hooks: { Stop: [runner] } }))],
    ['a personal hook', (box) => box.write({ [`~/${HOOKS}`]: hooksJson(theirs(`node ${box.path(SCRIPT)}`)) })],
    [
      "a script of the user's",
      (box) => box.write({ '.codex/hooks/all.sh': 'node "$(dirname "$0")/subagent-guard.cjs"' }),
    ],
  ])('keeps the script while something may point at it: %s', async (_, change) => {
    const box = await installed();
    change(box);
    const { notices } = await box.json(['remove', '--all', '--force', '--yes']);
    expect(notices.join()).toContain('subagent-guard.cjs is kept');
    expect([SCRIPT, '.codex/agents'].map(box.exists)).toEqual([true, false]);
  });

  test.each([
    [
      'reformatted, with its keys sorted',
      (box) =>
        editJson(box, ({ hooks }, handler) =>
          hooks.PreToolUse[0].hooks.splice(0, 1, Object.fromEntries(Object.entries(handler).sort())),
        ),
    ],
    ['there twice after a merge', (box) => box.write({ [HOOKS]: hooksJson(ENTRY, ENTRY) })],
    ['beside a personal guard', (box) => must(box, 'init', '--global')],
  ])('takes out a hook that is %s', async (_, change) => {
    const box = await installed();
    await change(box);
    expect((await must(box, 'remove', '--all')).notices).toEqual([]);
    expect(box.snapshot()).toEqual({});
  });

  test('gives a config that holds hooks back to the byte', async () => {
    const box = sandbox({
      [CONFIG]: `${stringify({ hooks: { PreToolUse: [theirs('true')] } })}`.replaceAll('\n', '\r\n'),
    });
    const before = box.snapshot();
    await must(box, 'init');
    expect((await listHooks(box, NEWEST)).map((hook) => hook.command)).toEqual(['true', ENTRY.hooks[0].command]);
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual(before);
  });
});

describe('doctor', () => {
  async function approved() {
    const box = await installed();
    await approve(box, NEWEST);
    return box;
  }

  test.each([
    ['a missing script', (box) => fs.rmSync(box.path(SCRIPT)), ['guard-broken warning']],
    ['an empty script', (box) => box.write({ [SCRIPT]: '' }), ['guard-broken warning']],
    ['half a script', (box) => box.edit(SCRIPT, (text) => text.slice(0, 5000)), ['guard-broken warning']],
    ['a syntax error', (box) => box.edit(SCRIPT, (text) => `${text}}`), ['guard-broken warning']],
    ["0.1.0's script", (box) => box.write({ [SCRIPT]: v1.files[SCRIPT] }), ['guard-broken warning']],
    ['an edited script', (box) => box.edit(SCRIPT, (text) => `${text}// Mine.\n`), ['guard-edited info']],
    ['a missing hook', (box) => fs.rmSync(box.path(HOOKS)), ['guard-missing warning']],
  ])('finds %s, and its remedy mends that', async (_, damage, rules) => {
    const box = await approved();
    damage(box);
    expect(await guardRules(box)).toEqual(rules);
    const [{ message }] = await guardFindings(box);
    await must(box, ...message.match(/ (update[^`]*)`/)[1].split(' '));
    expect(await guardRules(box)).toEqual([]);
  });

  test('a CRLF checkout is no edit', async () => {
    const box = await approved();
    for (const file of [HOOKS, SCRIPT]) box.edit(file, (text) => text.replaceAll('\n', '\r\n'));
    expect(await guardRules(box)).toEqual([]);
  });

  test('an unapproved guard, or none, fails no run', async () => {
    for (const [args, rule] of [
      [[], 'guard-unapproved info'],
      [['--no-guard'], 'guard-missing info'],
    ]) {
      const box = sandbox();
      await must(box, 'init', ...args);
      expect([await guardRules(box), (await box.cli(['doctor', '--strict'])).exitCode]).toEqual([[rule], 0]);
    }
  });

  test.skipIf(isWindows)('says where Node is not on PATH', async () => {
    expect(await guardRules(await approved(), { env: { PATH: '/nowhere' } })).toEqual(['guard-no-node info']);
  });

  test("in a worktree, goes by the main checkout's guard", async () => {
    const box = sandbox();
    box.git('commit', '--quiet', '--allow-empty', '--message', 'Start');
    box.git('worktree', 'add', '--quiet', '../side');
    const side = { cwd: box.path('../side') };
    await box.cli(['init', '--yes'], side);
    expect(await guardRules(box, side)).toEqual(['guard-not-in-main info']);
    await must(box, 'init');
    await approve(box, NEWEST, { cwd: '../side' });
    expect(await guardRules(box, side)).toEqual([]);
    fs.rmSync(box.path(SCRIPT));
    expect(await guardFindings(box, side)).toMatchObject([
      { message: expect.stringContaining(`--cwd ${box.project}`) },
    ]);
  });

  test.skipIf(!canMountPolicy).each([
    ['requirements.toml', 'allow_managed_hooks_only = true', 'allow_managed_hooks_only'],
    ['requirements.toml', '[features]\nhooks = false', 'features.hooks'],
    ['managed_config.toml', 'features.hooks = false', 'features.hooks'],
  ])('names the policy in %s: %s', async (file, text, key) => {
    const box = withPolicy(sandbox(), { [file]: text });
    expect((await must(box, 'init')).notices).toContainEqual(
      expect.stringMatching(new RegExp(`${file}.*${key}.*administrator`)),
    );
    expect(await guardFindings(box)).toMatchObject([
      { rule: 'guard-off', file: `/etc/codex/${file}`, message: expect.stringContaining(key) },
    ]);
  });
});
