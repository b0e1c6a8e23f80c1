// Follows docs/walkthrough.md and compares its output with the real one. `npm run walkthrough` rewrites the output.

import fs from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import pty from '@lydell/node-pty';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import wrapAnsi from 'wrap-ansi';
import { approve, CODEXES, PERSONAL_CONFIG } from './guard/hook-support.ts';
import { isChild, patch, runCodex, spawnAgent, toolOutputs, waitAgent } from './support/codex.ts';
import { isWindows } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

const PAGE = '../docs/walkthrough.md';
const page = fs.readFileSync(new URL(PAGE, import.meta.url), 'utf8');

const CART = 'api/src/cart.ts';
const SHOP = {
  'AGENTS.md': '# Shop\n\nPrices are whole cents.\n',
  'package.json': JSON.stringify({ workspaces: ['api', 'web'], scripts: { test: 'vitest run', lint: 'eslint .' } }),
  'api/package.json': JSON.stringify({ dependencies: { express: '^5' } }),
  'api/migrations/001_carts.sql': '',
  'api/migrations/002_orders.sql': '',
  'api/migrations/003_coupons.sql': '',
  [CART]: 'return total / items.length;\n',
  'api/test/cart.test.ts': '',
  'web/package.json': JSON.stringify({ dependencies: { 'react-dom': '^19' } }),
  'web/src/Cart.tsx': '',
};

/** What a command prints in a terminal of 80 columns. */
async function outputOf(box, command) {
  const child = pty.spawn('bash', ['-c', command], { cols: 80, cwd: box.project, env: box.env });
  let output = '';
  child.onData((data) => (output += data));
  const { exitCode } = await new Promise((resolve) => child.onExit(resolve));
  expect(exitCode, `${command}\n${output}`).toBe(0);
  return `${stripVTControlCharacters(output).replaceAll('\r', '').trimEnd()}\n`;
}

function commitAll(box, message) {
  box.git('add', '.');
  box.git('commit', '--quiet', '-m', message);
}

/** Leaves what Codex's two screens leave. */
async function trustAndApprove(box) {
  box.write({ [PERSONAL_CONFIG]: stringify({ projects: { [box.project]: { trust_level: 'trusted' } } }) });
  await approve(box, CODEXES[0]);
}

/** Has the real Codex spawn both roles, and the reviewer try an edit. Gives what the reviewer is told. */
async function delegate(box, prompt) {
  const edit = patch(`*** Begin Patch\n*** Update File: ${CART}\n@@\n-${SHOP[CART]}+return 0;\n*** End Patch`);
  const main = ['explorer', 'reviewer'].flatMap((role) => [spawnAgent(role, role), waitAgent()]);
  const isReviewer = (request) => request.meta.agent_name === '/root/reviewer';
  const script = (request) => {
    const step = (isReviewer(request) ? [edit] : isChild(request) ? [] : main)[request.step];
    return step && [step];
  };
  const { requests } = await runCodex(box, script, { prompt, args: ['-s', 'workspace-write'] });
  expect(box.read(CART)).toBe(SHOP[CART]);
  const [, reason] = toolOutputs(requests.findLast(isReviewer))[0].split('blocked by PreToolUse hook: ');
  return wrapAnsi(reason, 80);
}

/** Takes out what changes by the day, or with each release of Codex. */
const timeless = (text) => text.replace(/Codex \d+\.\d+\.\d+\. |\d{4}-\d\d-\d\d \d\d:\d\d/g, '');

test.skipIf(isWindows)('the walk-through shows the real output', async () => {
  const box = sandbox(SHOP, { codex: true, trusted: false, name: 'shop' });
  commitAll(box, 'Add the cart');

  let fresh = '';
  let prompt = '';
  for (const part of page.split(/^(?=## |```(?:console|text ))/m)) {
    if (part.startsWith('## 3. ')) {
      await trustAndApprove(box);
      commitAll(box, 'Set up subagents');
    }

    const [, head, rest] = /^(```console\n\$ .*\n|```text \w+\n)[\s\S]*?^(```\n[\s\S]*)/m.exec(part) ?? [];
    if (!head) fresh += part;
    else if (head.includes('$ ')) fresh += head + (await outputOf(box, /\$ (.*)/.exec(head)[1])) + rest;
    else if (head.includes('prompt')) {
      prompt = /Use subagents.*(\n {3}.*)*/.exec(fresh)[0].replace(/\n +/g, ' ');
      fresh += `${head}${prompt}\n${rest}`;
    } else fresh += `${head}${await delegate(box, prompt)}\n${rest}`;
  }
  await expect(timeless(fresh) === timeless(page) ? page : fresh).toMatchFileSnapshot(PAGE);
});

test.each(['role', 'block', 'guard', 'check', 'budget', 'kind', 'pin'])(
  'the walk-through does not say "%s" before it explains it, in bold',
  (word) => {
    const [before] = page.split(new RegExp(`\\*\\*${word}\\*\\*`, 'i'));
    expect(before).not.toMatch(new RegExp(`\\b${word}(?:s|ed|ned)?\\b`, 'i'));
  },
);
