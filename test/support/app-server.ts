import { execa } from 'execa';
import { NEWEST } from './codex.ts';
import { sandbox } from './sandbox.ts';

/** Asks the real Codex for `hooks/list` or `skills/list` in each of these folders of a sandbox. No hook is run. */
export async function listIn(box, method, folders = ['.']) {
  const offline = ['-c', 'features.plugins=false', '-c', 'analytics.enabled=false'];
  const options = { cwd: box.home, env: box.env, extendEnv: false, stderr: 'ignore', buffer: false };
  const server = execa(NEWEST.binary, [...offline, 'app-server'], options);
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method, params: { cwds: folders.map((folder) => box.path(folder)) } });
  let answer = {};
  for await (const line of server) {
    const message = JSON.parse(line);
    if (message.id !== 2) continue;
    answer = message;
    server.stdin.end();
  }
  if (answer.error) throw new Error(answer.error.message);
  return answer.result.data;
}

/** What Codex makes of each text as a project's hooks.json. */
export function listHooksOf(texts) {
  const box = sandbox(Object.fromEntries(texts.map((text, index) => [`p${index}/.codex/hooks.json`, text])));
  const folders = texts.map((_text, index) => `p${index}`);
  return listIn(box, 'hooks/list', folders);
}
