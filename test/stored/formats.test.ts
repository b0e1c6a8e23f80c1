import { expect, test } from 'vitest';
import { checksum } from '../../src/text/checksum.ts';
import { CONFIG, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import v1 from './v1.json';
import v2 from './v2.json';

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
