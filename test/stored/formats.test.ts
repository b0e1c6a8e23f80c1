import { expect, test } from 'vitest';
import { checksum } from '../../src/text/checksum.ts';
import { CONFIG, isWindows, must } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import v1 from './v1.json';

// What a released version stored must open whole in every later one. The fixtures are never regenerated.

test('version 1 of the notes, stamps, markers and guard files is still ours, and unedited', async () => {
  const box = sandbox(v1.files);
  expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).toContain('guard-unapproved');
  const { roles, notices, changes } = await must(box, 'update', '--budget', 'balanced');
  expect(roles).toMatchObject([{ kind: 'reviewer', reason: expect.stringContaining('hard') }]);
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
