import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { isChild, runCodex, shell, spawnAgent, toolOutputs, waitAgent } from '../support/codex.ts';
import { sandbox } from '../support/sandbox.ts';

/** Codex's sandbox for Windows needs an administrator to set it up. */
export const hasSandbox = process.platform !== 'win32';

export const hasTool = (...probe) => spawnSync(probe[0], probe.slice(1)).status === 0;

/** The sandbox opens the temporary folder, so a home inside it would prove nothing. */
export function project(files = {}, options = {}) {
  const box = sandbox(files, { codex: true, ...options });
  const home = fs.realpathSync(fs.mkdtempSync('/var/tmp/cca-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true }));
  box.env.HOME = home;
  return box;
}

export const checkFlags = (...checks) => ['doctor', '--checks', ...checks.flatMap((check) => ['--check', check])];

export const tryChecks = (box, ...checks) => box.json([...checkFlags(...checks), '--yes']);

export const results = ({ tried }) => tried.map(({ result }) => result);

/** A server of the user's on this machine. Gives a check that passes if it reaches it, and the requests so far. */
export async function localServer() {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const { port } = server.address();
  return { requests, port, check: `node -e "require('http').get('http://127.0.0.1:${port}', (r) => r.resume())"` };
}

export const LISTENING_TEST = `const server = require('node:http').createServer();
require('node:test')('serves', () => new Promise((done) => server.listen(0, '127.0.0.1', () => server.close(done))));
`;

/** Has a real `worker` run these commands, and says of each whether it passed. */
export async function inWorker(box, commands) {
  const steps = { parent: [spawnAgent('worker'), waitAgent()], child: commands.map(shellToEnd) };
  const { requests } = await runCodex(box, (request) => {
    const step = steps[isChild(request) ? 'child' : 'parent'].shift();
    return step && [step];
  });
  return toolOutputs(requests.findLast(isChild)).map((text) => /"exit_code":0\b/.test(text));
}

// A login shell would drop the test's PATH.
const shellToEnd = (cmd) => ({
  ...shell(cmd),
  input: `// @exec: {"yield_time_ms": 45000}
text(JSON.stringify(await tools.exec_command(${JSON.stringify({ cmd, login: false, yield_time_ms: 30_000 })})))`,
});
