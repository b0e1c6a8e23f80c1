import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse, stringify } from 'smol-toml';
import { withoutNpmScript } from '../../src/codex/install.ts';
import { Disk } from '../../src/disk/files.ts';
import { callTool, startScriptedModel } from '../../src/live/scripted-model.ts';

export const CODEX = join(import.meta.dirname, '../../node_modules/@openai/codex/bin/codex.js');

/** npm's script starts a Node for each Codex, so it is passed over where it is not part of what is tested. */
function release(name) {
  const file = fs.realpathSync(join(import.meta.dirname, '../../node_modules', name, 'bin/codex.js'));
  const { version } = JSON.parse(fs.readFileSync(join(file, '../../package.json'), 'utf8'));
  const [binary] = withoutNpmScript(new Disk(), { command: [process.execPath, file], file, version }).command;
  return { file, version, binary };
}

export const NEWEST = release('@openai/codex');
export const OLDEST = release('codex-oldest');

export const spawnAgent = (role, task = 'task', rest = {}) =>
  callTool('collaboration', 'spawn_agent', {
    task_name: task,
    message: 'Go.',
    agent_type: role,
    fork_turns: 'none',
    ...rest,
  });
export const waitAgent = () => callTool('collaboration', 'wait_agent', { timeout_ms: 30_000 });

const runScript = (input) => ({ type: 'custom_tool_call', name: 'exec', call_id: crypto.randomUUID(), input });
export const shell = (cmd) => runScript(`text(JSON.stringify(await tools.exec_command(${JSON.stringify({ cmd })})))`);
export const patch = (body) => runScript(`text(JSON.stringify(await tools.apply_patch(${JSON.stringify(body)})))`);

export const isChild = (request) => request.meta.thread_source === 'subagent';

/** What each tool call of the thread returned so far, as text. */
export const toolOutputs = (request) =>
  request.body.input
    .filter((item) => item.type?.endsWith('call_output'))
    .map(({ output }) => (typeof output === 'string' ? output : output.map((part) => part.text).join('\n')));

/** Points the sandbox's personal config at a scripted model while `use` runs. Gives its result and the requests. */
export async function withModel(box, script, use) {
  const requests = [];
  const model = await startScriptedModel((request) => {
    requests.push(request);
    return script(request);
  });
  const file = box.path('~/.codex/config.toml');
  const original = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const own = parse(original);
  fs.writeFileSync(
    file,
    stringify({ ...own, ...model.config, features: { ...own.features, ...model.config.features } }),
  );
  try {
    return { result: await use(), requests };
  } finally {
    model.close();
    fs.writeFileSync(file, original);
  }
}

/** One `codex exec` turn of the real Codex in the sandbox. */
export async function runCodex(box, script = () => undefined, { args = [], cwd = '.', prompt = 'Go.' } = {}) {
  const { result, requests } = await withModel(box, script, () =>
    execa(NEWEST.binary, ['exec', '--json', '--skip-git-repo-check', ...args, prompt], {
      cwd: box.path(cwd),
      env: box.env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      timeout: 50_000,
    }),
  );
  const events = result.stdout.split('\n').filter(Boolean).map(JSON.parse);
  const warnings = events.filter((event) => event.item?.type === 'error').map((event) => event.item.message);
  return { requests, warnings, exitCode: result.exitCode, stderr: result.stderr };
}
