// Many repos run a spell checker over every file in CI, ours among them.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { resolve } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { marked } from '../src/edit/regions.ts';
import { addRules } from '../src/edit/rules.ts';
import { BLANK_STAMP, stamped } from '../src/edit/stamp.ts';
import { FOCUSES, KINDS } from '../src/recommend/kinds.ts';
import { STARTERS } from '../src/recommend/starters.ts';
import { must } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

/** About one sum in sixty would spell a typo if it were in hex. */
const MANY_SUMS = Array.from({ length: 300 }, (_, index) => `Text ${index}\n`)
  .flatMap((text) => [
    stamped(`<!-- ${BLANK_STAMP} -->\n${text}`),
    marked(text),
    addRules('', 'AGENTS.md', [text.trim()], { replaceable: text.trim(), where: 'end' }),
  ])
  .join('\n');

const ROLES = [
  ...STARTERS.map(({ name, kind, purpose }) => `name=${name},kind=${kind},purpose=${purpose}`),
  ...KINDS.flatMap((kind) => FOCUSES.map((focus) => `name=${focus}_${kind}_2,kind=${kind},focus=${focus}`)),
];

/** Each file that a large team and a personal one are made of. */
async function writeEverything() {
  const box = sandbox({ 'package.json': '{ "scripts": { "test": "vitest run" } }', 'vendor/a.js': '' });
  const extras = ['--protect', 'vendor', '--language', 'Japanese', '--parent-effort', 'high'];
  const project = await must(box, 'init', ...extras, ...ROLES.flatMap((role) => ['--role', role]));
  const personal = await must(box, 'init', '--global');

  // The personal config holds the random name of the sandbox.
  const files = [...project.changes, ...personal.changes].map(({ path }) => resolve(box.project, path));
  return { box, files: files.filter((file) => file !== box.path('~/.codex/config.toml')) };
}

test('no sum has a letter in it', async () => {
  const { files } = await writeEverything();
  const text = [MANY_SUMS, ...files.map((file) => fs.readFileSync(file, 'utf8'))].join('\n');

  const sums = [...text.matchAll(/create-codex-agents.* (?:v\d|checks:(?: found)?) (\w{8})\b/g)].map(([, sum]) => sum);
  expect(sums.length).toBeGreaterThan(900 + ROLES.length);
  expect(sums.filter((sum) => /\D/.test(sum))).toEqual([]);
});

describe.each(['typos', 'codespell'])('%s, with its defaults', (tool) => {
  const isInstalled = spawnSync(tool, ['--version']).status === 0;
  const check = (box, files) => execa(tool, files, { cwd: box.project, reject: false, all: true });

  test.runIf(isInstalled)('passes all that we write', async () => {
    const { box, files } = await writeEverything();
    box.write({ 'sums.md': MANY_SUMS, 'wrong.md': 'teh' });
    // These hold the wording that only some repos and purposes get.
    const sources = ['templates', 'src/recommend/suggestions.ts'].map((path) => resolve(path));

    expect(await check(box, ['sums.md', ...files, ...sources])).toMatchObject({ all: '', exitCode: 0 });
    expect((await check(box, ['wrong.md'])).exitCode).not.toBe(0);
  });
});
