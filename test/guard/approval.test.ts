import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { guardHookEntry, isHookApproved } from '../../src/codex/hooks.ts';
import { CODEX, runCodex, shell, spawnAgent, waitAgent, withModel } from '../support/codex.ts';
import { sandbox } from '../support/sandbox.ts';
import { guardedRole, guardFiles } from './install.ts';

const CONFIG = '~/.codex/config.toml';

async function listHooks(box) {
  const list = async () => {
    const server = execa(process.execPath, [CODEX, 'app-server'], { cwd: box.project, env: box.env, extendEnv: false });
    const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
    let hooks = [];
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === 1) {
        send({ method: 'initialized' });
        send({ id: 2, method: 'hooks/list', params: { cwds: [box.project] } });
      } else if (id === 2) {
        hooks = result.data[0].hooks;
        server.stdin.end();
      }
    }
    await server;
    return hooks;
  };
  return (await withModel(box, () => undefined, list)).result;
}

const approve = (box, { key, currentHash }, rest = {}) =>
  box.edit(CONFIG, (text) => text + stringify({ hooks: { state: { [key]: { trusted_hash: currentHash, ...rest } } } }));

test.each([
  ['project', '.codex/hooks.json', guardHookEntry('project')],
  ['personal', '~/.codex/hooks.json', guardHookEntry('personal')],
  ['hand-edited', '.codex/hooks.json', { hooks: [{ type: 'command', command: 'true', statusMessage: '確認' }] }],
])('agrees with Codex on the approval of a %s entry', async (_, file, entry) => {
  const box = sandbox({}, { name: '私の project' });
  const other = { matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] };
  const expectStatus = async (entries, index, status) => {
    box.write({ [file]: JSON.stringify({ hooks: { PreToolUse: entries } }) });
    const hook = (await listHooks(box))[index];
    expect(hook.trustStatus).toBe(status);
    expect(isHookApproved(box.toml(CONFIG), box.path(file), index, entries[index])).toBe(status === 'trusted');
    return hook;
  };
  approve(box, await expectStatus([other, entry], 1, 'untrusted'));
  await expectStatus([other, entry], 1, 'trusted');
  await expectStatus([entry], 0, 'untrusted');
  await expectStatus([other, { ...entry, matcher: 'x' }], 1, 'modified');
});

test.each([
  ['not approved', undefined, false],
  ['approved', {}, true],
  ['approved and switched off', { enabled: false }, false],
])('the guard works exactly when it counts as approved: %s', async (_, state, works) => {
  const box = sandbox({ ...guardFiles(), '.codex/agents/r.toml': guardedRole('reviewer') });
  if (state) approve(box, (await listHooks(box))[0], state);
  // The approval covers the entry and not the script.
  box.edit('.codex/hooks/subagent-guard.cjs', (text) => `// Changed.\n${text}`);
  const steps = { '/root': [[spawnAgent('reviewer')], [waitAgent()]], '/root/task': [[shell('touch a')]] };
  await runCodex(box, ({ meta, step }) => steps[meta.agent_name][step], { args: ['-s', 'workspace-write'] });
  expect(box.exists('a')).toBe(!works);
  expect(isHookApproved(box.toml(CONFIG), box.path('.codex/hooks.json'), 0, guardHookEntry('project'))).toBe(works);
});

test.each([{}, { hooks: true }, { hooks: { state: 'x' } }])('a config of %j approves nothing', (config) => {
  expect(isHookApproved(config, '/hooks.json', 0, guardHookEntry('project'))).toBe(false);
});
