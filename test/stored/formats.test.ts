import { expect, test } from 'vitest';
import { checksum } from '../../src/text/checksum.ts';
import { CONFIG, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import v1 from './v1.json';
import v2 from './v2.json';
import v3 from './v3.json';

// What a released version stored must open whole in every later one. The fixtures are never regenerated.

test('version 1 of the notes, stamps, markers and guard files is still ours, and unedited', async () => {
  const box = sandbox(v1.files);
  expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).toContain('guard-unapproved');
  const { roles, notices, changes } = await must(box, 'update', '--budget', 'balanced');
  expect(roles).toMatchObject([{ kind: 'reviewer' }]);
  expect(box.read(role('auditor'))).toContain('depth: hard');
  expect([notices, changes.length]).toEqual([[expect.stringContaining('approval again')], 5]);
  await must(box, 'remove', '--all');
  expect([box.read('AGENTS.md'), box.read(CONFIG), Object.keys(box.snapshot()).length]).toEqual([
    '# Mine\n',
    "model = 'mine'\n",
    3,
  ]);
});

test.skipIf(isWindows)('a version 1 undo record is still undone', async () => {
  const box = sandbox({ 'AGENTS.md': 'new\n', 'made/file': 'x' });
  const name = `undo-0000000001-${checksum(box.path('.codex'))}.json`;
  box.write({
    [`../state/create-codex-agents/${name}`]: JSON.stringify(v1.undoRecord).replaceAll('{project}', box.project),
  });
  await must(box, 'undo');
  expect(box.snapshot()).toEqual({ 'AGENTS.md': '100644 old\n', gone: 'folder', 'gone/link': '-> ../AGENTS.md' });
});

test('version 2 of the notes, stamps, markers and hook is still ours, and unedited', async () => {
  const box = sandbox(v2);
  const { roles, notices } = await must(box, 'edit', 'builder', '--verbosity', 'low');
  expect([roles, notices]).toMatchObject([[{ kind: 'worker', paths: ['src'], protect: ['src/gen/**'] }], []]);
  expect(box.toml(role('builder')).developer_instructions).toMatch(
    /Fix bugs\.\nNever edit "generated"[\s\S]*make all[\s\S]*Welsh/,
  );
  box.write({ 'package.json': '{"scripts":{"test":"jest","lint":"eslint ."}}' });
  await must(box, 'update');
  const hasNewCheck = (file) => box.read(file).includes('npm run lint');
  expect([role('reviewer'), SKILL, role('builder')].map(hasNewCheck)).toEqual([true, true, false]);
  await must(box, 'remove', '--all');
  expect(Object.keys(box.snapshot()).sort()).toEqual(['AGENTS.md', 'package.json', 'src', 'src/a.js']);
  expect(box.read('AGENTS.md')).not.toContain('create-codex-agents');
});

test("version 3 tells our lines from their owner's, and its unedited files are still ours", async () => {
  const box = sandbox(v3.files);
  await must(box, 'edit', 'worker', '--language', 'Irish');
  await must(box, 'edit', 'mine', '--clear', 'language');
  await must(box, 'update');

  const textOf = (name) => box.toml(role(name)).developer_instructions;
  expect(textOf('worker')).toMatch(/- My own rule\.[\s\S]*Irish/);
  expect(textOf('worker')).not.toContain('commit');
  expect(textOf('mine')).toBe('Act as mine.\n');
  expect(textOf('builder')).toMatch(/api\/AGENTS\.md[\s\S]*GOCACHE/);
  expect((await box.json(['list'])).roles).toContainEqual(
    expect.objectContaining({ name: 'builder', area: ['api'], protect: ['api/gen'] }),
  );

  await must(box, 'remove', '--all');
  const left = [role('worker'), role('mine'), role('builder'), role('reviewer'), SKILL].map(box.exists);
  expect(left).toEqual([true, true, false, false, false]);
  expect(box.read('AGENTS.md')).toBe('# Mine\n\n## Repo rules\n\n- Reply in Welsh.\n');
});

test.skipIf(isWindows)('a version 2 undo record, which keeps copies of files, is still undone', async () => {
  const box = sandbox({ 'src/a.js': 'new' });
  const record = `../state/create-codex-agents/undo-0000000001-${checksum(box.path('.codex'))}.json`;
  const text = JSON.stringify(v3.undoRecord).replaceAll('{project}', box.project);
  box.write({ [record]: text.replaceAll('{record}', box.path(record)), [`${record}.files/13`]: 'old' });
  await must(box, 'undo');
  expect(box.read('src/a.js')).toBe('old');
});
