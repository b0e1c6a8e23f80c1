import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONFIG, must, refused, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// A file that cannot be read is not an empty one.

const HOOKS = '.codex/hooks.json';
const asUtf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const withLatin1 = (text) => Buffer.concat([Buffer.from(text), Buffer.from('\ncaf\xe9\n', 'latin1')]);
const cutShort = (text) => text.slice(0, -8);
const tooLarge = (text) => text + '\n'.repeat(8 * 1024 * 1024);

async function setUp() {
  const box = sandbox({ 'src/a.txt': '' });
  await must(box, 'init');
  return box;
}

async function failsOver(box, file, command) {
  const { exitCode, notices } = await box.json([...command.split(' '), '--yes']);
  expect([exitCode, notices[0].split(':')[0]]).toEqual([1, file]);
}

function leaveOutAllBut(box, ...folders) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=first');
  box.git('sparse-checkout', 'set', '--cone', ...folders);
}

test.each([
  [role('worker'), cutShort],
  [role('worker'), asUtf16],
  [SKILL, withLatin1],
  ['AGENTS.md', withLatin1],
  ['AGENTS.md', tooLarge],
  [HOOKS, cutShort],
  ['.codex/hooks/subagent-guard.cjs', asUtf16],
])('%s, spoilt: what rests on it stays, and it is named (%#)', async (file, spoil) => {
  const box = await setUp();
  box.edit(file, spoil);
  const before = box.snapshot();
  await failsOver(box, file, 'update');
  expect(box.snapshot()).toEqual(before);
  expect((await box.json(['doctor'])).findings.map((finding) => finding.file)).toContain(file);

  await failsOver(box, file, 'remove --all');
  expect(box.snapshot()[file]).toBe(before[file]);
});

test('a role that cannot be read keeps its place in the block and the roster, until it is removed', async () => {
  const box = sandbox({ [role('other-name')]: roleFile('mine') });
  await must(box, 'init');
  box.edit(role('worker'), cutShort);
  box.edit(role('other-name'), asUtf16);
  await must(box, 'add', 'a', '--kind', 'worker');
  await must(box, 'remove', 'reviewer');
  expect(box.read('AGENTS.md')).toContain('Roles: `a`, `explorer`, `mine`, `worker`.');
  expect(box.read(SKILL)).toContain('- Implement: `a`, `worker`\n');

  await must(box, 'remove', 'worker');
  expect(box.read('AGENTS.md')).toContain('Roles: `a`, `explorer`, `mine`.');
});

test('a skill that cannot be read stays in the block, and gets no twin', async () => {
  const box = await setUp();
  box.edit(SKILL, withLatin1);
  await failsOver(box, SKILL, 'add a --kind worker');
  await failsOver(box, SKILL, 'init');
  expect(box.read('AGENTS.md')).toMatch(/`a`[\s\S]*`feature-delivery` skill/);
  expect(fs.readdirSync(box.path('.agents/skills'))).toEqual(['feature-delivery']);
});

test("files of the user's that cannot be read, and hold nothing of ours, fail no command", async () => {
  const box = await setUp();
  box.write({ [role('theirs')]: 'name = ', '.agents/skills/theirs/SKILL.md': withLatin1('') });
  await must(box, 'update');
  await must(box, 'remove', '--all');
});

test('a personal override that is not UTF-8 still hides AGENTS.md', async () => {
  const box = sandbox({ '~/.codex/AGENTS.override.md': withLatin1('') });
  await refused(box, ['init', '--global'], 'AGENTS.override.md: It is not UTF-8');
});

describe('a sparse checkout', () => {
  test('without .codex is not taken for a repo without roles', async () => {
    const box = await setUp();
    leaveOutAllBut(box, 'src');
    for (const command of ['update', 'init', 'remove --all'])
      await refused(box, command.split(' '), `${CONFIG}: This sparse checkout leaves it out.`);
    expect((await box.cli(['list'])).stdout).toMatch(/^! .*explorer\.toml: This sparse checkout/);
    const { findings } = await box.json(['doctor']);
    expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set(['not-checked']));
  });

  test('without .agents keeps the skill in the block, and writes no new one over it', async () => {
    const box = await setUp();
    leaveOutAllBut(box, '.codex');
    await must(box, 'edit', 'worker', '--verbosity', 'low');
    for (const command of ['update', 'init', 'add a --kind worker']) await failsOver(box, SKILL, command);
    expect(box.read('AGENTS.md')).toMatch(/`a`[\s\S]*`feature-delivery` skill/);
    expect(box.exists('.agents')).toBe(false);
  });
});
