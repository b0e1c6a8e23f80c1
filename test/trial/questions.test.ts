import { describe, expect, test } from 'vitest';
import { terminal } from '../support/terminal.ts';
import { hasSandbox, inWorker, LISTENING_TEST, localServer, project, results, tryChecks } from './support.ts';

const FILES = {
  'package.json': JSON.stringify({ name: 'app', scripts: { test: 'node --test' } }),
  'listens.test.js': LISTENING_TEST,
};
const CONFIG = '.codex/config.toml';
const OPEN = 'Let commands listen';

async function setUp(files = {}) {
  const box = project({ ...FILES, ...files });
  await box.cli(['init', '--yes']);
  return box;
}

describe.skipIf(!hasSandbox)('in a terminal', () => {
  test('the wizard ends with the offer, and Enter declines it', async () => {
    const box = project(FILES);
    const wizard = terminal(box, ['init']);
    while (!(await wizard.asks('')).includes('Try the checks')) await wizard.answer('');
    expect(wizard.screen()).toMatch(/npm test[\s\S]*local[\s│]+database/);
    await wizard.answer('Try the checks');
    expect(await wizard.exit()).toBe(0);
    expect(wizard.text()).toMatch(/Done: [\s\S]*Nothing was run/);
  });

  test('commands from AGENTS.md run only when ticked, and one that rewrites or deploys is not offered', async () => {
    const scripts = { test: 'node --test', lint: 'eslint --fix .', deploy: 'vercel deploy --prod' };
    const box = await setUp({
      'package.json': JSON.stringify({ name: 'app', scripts }),
      'listens.test.js': "require('node:fs').writeFileSync('ran.log', '')",
      '.gitignore': '*.log\n',
      'AGENTS.md': 'Run `npm test` only if asked. Lint with `npm run lint`.\nShip with `npm run deploy`.\n',
    });
    expect(await tryChecks(box)).toMatchObject({ tried: [], exitCode: 1 });

    const declined = terminal(box, ['doctor', '--checks']);
    const list = await declined.asks('Which checks');
    expect(list).toMatch(/◻ npm test +AGENTS.md: Run `npm test` only if asked/);
    expect(list).not.toMatch(/[◻◼] npm run/);
    await declined.answer('Which checks');
    expect([await declined.exit(), box.exists('ran.log')]).toEqual([1, false]);

    const ticked = terminal(box, ['doctor', '--checks']);
    await ticked.toggle('Which checks', 'npm test');
    expect([await ticked.exit(), box.exists('ran.log')]).toEqual([0, true]);
  });

  test('no flag opens the sandbox, and neither does Enter', async () => {
    const box = await setUp();
    const before = box.snapshot();
    const { tried } = await box.json(['doctor', '--checks', '--yes', '--force']);
    expect(tried[0].remedy).toMatch(/network_proxy.*whole network is open/);

    const doctor = terminal(box, ['doctor', '--checks', '--force']);
    await doctor.choose('Try the checks', 'Yes');
    await doctor.answer(OPEN);
    expect(await doctor.exit()).toBe(1);
    expect(doctor.overflow()).toEqual([]);
    expect(box.snapshot()).toEqual(before);
  });

  test.skipIf(process.platform !== 'linux')('a yes lets a worker listen, and opens nothing else', async () => {
    const box = await setUp({ [CONFIG]: '# mine\r\n[features]\r\nnetwork_proxy = false\r\n' });
    const before = box.read(CONFIG);
    const doctor = terminal(box, ['doctor', '--checks']);
    await doctor.choose('Try the checks', 'Yes');
    await doctor.choose(OPEN, 'Yes');
    await doctor.exit();
    expect((await box.cli(['doctor', '--strict'])).exitCode).toBe(0);

    const { check, port, requests } = await localServer();
    const throughProxy = `curl --fail --silent --noproxy '' --proxy "$HTTP_PROXY" http://127.0.0.1:${port}`;
    const commands = ['npm test', check, throughProxy, 'touch "$HOME/file"', 'touch .git/file'];
    expect(await inWorker(box, commands)).toEqual([true, false, false, false, false]);
    expect(results(await tryChecks(box, 'npm test', check))).toEqual(['passed', 'failed']);
    expect(requests).toEqual([]);

    await box.cli(['undo', '--yes']);
    expect(box.read(CONFIG)).toBe(before);
  });

  test('listening is not offered where that would open hosts too', async () => {
    const box = await setUp({ '~/.codex/config.toml': 'features.network_proxy.domains."example.com" = "allow"' });
    const doctor = terminal(box, ['doctor', '--checks']);
    await doctor.choose('Try the checks', 'Yes');
    expect(await doctor.exit()).toBe(1);
    expect(doctor.text()).toMatch(/would\s+also\s+open/);
  });
});
