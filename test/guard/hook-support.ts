import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { isChild, NEWEST, OLDEST, patch, spawnAgent, toolOutputs, waitAgent, withModel } from '../support/codex.ts';

export const PERSONAL_CONFIG = '~/.codex/config.toml';
export const HOOKS = '.codex/hooks.json';
export const SCRIPT = '.codex/hooks/subagent-guard.cjs';

/** The newest, then the oldest that we support. */
export const CODEXES = [NEWEST, OLDEST];

export const WRITE = (name) => patch(`*** Begin Patch\n*** Add File: ${name}\n+new\n*** End Patch`);

export async function listHooks(box, codex, cwd = '.') {
  const offline = ['-c', 'features.plugins=false', '-c', 'analytics.enabled=false'];
  const options = { cwd: box.home, env: box.env, extendEnv: false, stderr: 'ignore', buffer: false };
  const server = execa(codex.binary, [...offline, 'app-server'], options);
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method: 'hooks/list', params: { cwds: [box.path(cwd)] } });
  let hooks = [];
  for await (const line of server) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    hooks = result.data[0].hooks;
    server.stdin.end();
  }
  return hooks;
}

/** Approves every hook, as Codex's screen does. Codex 0.145.0 loses its flag for that in a child with a role. */
export async function approve(box, codex, { cwd = '.', state = {} } = {}) {
  const hooks = await listHooks(box, codex, cwd);
  const states = hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash, ...state }]);
  const config = { ...box.toml(PERSONAL_CONFIG), hooks: { state: Object.fromEntries(states) } };
  box.write({ [PERSONAL_CONFIG]: stringify(config) });
}

/** The main agent takes `steps.main`, then has each other role take its steps. Gives what each one's calls returned. */
export async function delegate(box, codex, { main = [], ...roles }, { cwd = '.', env = {} } = {}) {
  const mainSteps = [...main, ...Object.keys(roles).flatMap((role) => [spawnAgent(role, role), waitAgent()])];
  const outputs = {};
  const script = (request) => {
    const role = isChild(request) ? Object.keys(roles).find((name) => request.raw.includes(`Act as ${name}.`)) : 'main';
    outputs[role] = toolOutputs(request);
    const step = (roles[role] ?? mainSteps)[request.step];
    return step && [step];
  };
  const args = ['exec', '--skip-git-repo-check', '-s', 'workspace-write', 'Go.'];
  const options = { cwd: box.path(cwd), env: { ...box.env, ...env }, extendEnv: false, stdin: 'ignore' };
  await withModel(box, script, () => execa(codex.binary, args, options));
  return outputs;
}
