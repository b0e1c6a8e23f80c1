import { describe, expect, test } from 'vitest';
import { approvalOf, guardHookEntry } from '../../src/codex/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { approve, CODEXES, delegate, listHooks, PERSONAL_CONFIG, WRITE } from './hook-support.ts';
import { guardedRole, guardFiles } from './install.ts';

const AS_CODEX_SAYS = { approved: 'trusted', unapproved: 'untrusted', changed: 'modified' };

describe.each(CODEXES)('Codex $version', (codex) => {
  test.each([
    ['project', '.codex/hooks.json', guardHookEntry('project')],
    ['personal', '~/.codex/hooks.json', guardHookEntry('personal')],
    ['hand-edited', '.codex/hooks.json', { hooks: [{ type: 'command', command: 'true', statusMessage: '確認' }] }],
  ])('agrees with us on the approval of a %s entry', async (_, file, entry) => {
    const box = sandbox({}, { name: '私の project' });
    const other = { matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] };
    const expectApproval = async (entries, group, approval) => {
      box.write({ [file]: JSON.stringify({ hooks: { PreToolUse: entries } }) });
      expect((await listHooks(box, codex))[group].trustStatus).toBe(AS_CODEX_SAYS[approval]);
      const place = { file: box.path(file), group, index: 0 };
      expect(approvalOf(box.toml(PERSONAL_CONFIG), place, entries[group], codex.version)).toBe(approval);
    };
    await expectApproval([other, entry], 1, 'unapproved');
    await approve(box, codex);
    await expectApproval([other, entry], 1, 'approved');
    await expectApproval([other, other, entry], 2, 'unapproved');
    await expectApproval([other, { ...entry, matcher: 'x' }], 1, 'changed');
  });
});

test('an approval from a Codex without `onFailure` does not hold in one with it', async () => {
  const [newest, oldest] = CODEXES;
  const box = sandbox(guardFiles());
  await approve(box, oldest);
  const place = { file: box.path('.codex/hooks.json'), group: 0, index: 0 };
  expect((await listHooks(box, newest))[0].trustStatus).toBe('modified');
  expect(approvalOf(box.toml(PERSONAL_CONFIG), place, guardHookEntry('project'), newest.version)).toBe('changed');
});

test.each([
  ['unapproved', undefined],
  ['approved', {}],
  ['disabled', { enabled: false }],
])('the guard works only when it counts as approved: %s', async (approval, state) => {
  const [codex] = CODEXES;
  const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer') });
  if (state) await approve(box, codex, { state });
  // The approval covers the entry and not the script.
  box.edit('.codex/hooks/subagent-guard.cjs', (text) => `// Changed.\n${text}`);
  await delegate(box, codex, { reviewer: [WRITE('a')] });
  expect(box.exists('a')).toBe(approval !== 'approved');
  const place = { file: box.path('.codex/hooks.json'), group: 0, index: 0 };
  expect(approvalOf(box.toml(PERSONAL_CONFIG), place, guardHookEntry('project'))).toBe(approval);
});

test.each([{}, { hooks: true }, { hooks: { state: 'x' } }])('a config of %j approves nothing', (config) => {
  expect(approvalOf(config, { file: '/hooks.json', group: 0, index: 0 }, guardHookEntry('project'))).toBe('unapproved');
});
