import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, inject, test } from 'vitest';
import { COMMANDS } from '../src/cli/command-table.ts';
import { POLICY } from '../src/recommend/policy.ts';
import { withModel } from './support/codex.ts';
import { isWindows } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

const PAGES = ['README.md', ...fs.readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const read = (page) => fs.readFileSync(page, 'utf8');

function commandsOf(page) {
  const blocks = [...read(page).matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, block]) => block);
  return blocks
    .flatMap((block) => block.split(/(?<!\\)\n/))
    .filter((line) => /(?:^|\| )create-codex-agents /.test(line));
}

test.skipIf(isWindows).each(PAGES.filter((page) => commandsOf(page).length > 0))(
  'the commands of %s run, in order',
  async (page) => {
    const box = sandbox(
      { 'package.json': '{"scripts":{"test":"node --test"}}', 'packages/api/README.md': '' },
      { codex: true },
    );
    const prelude = `create-codex-agents() { "${process.execPath}" "${inject('cli')}" "$@"; }`;
    const options = { cwd: box.project, env: box.env, extendEnv: false, stdin: 'ignore', reject: false, all: true };
    await withModel(
      box,
      () => undefined,
      async () => {
        for (const command of commandsOf(page)) {
          const { exitCode, all } = await execa('bash', ['-c', `${prelude}\n${command}`], options);
          expect(exitCode, `${command}\n${all}`).toBe(0);
        }
      },
    );
  },
);

test('every command and option is in the manual', () => {
  const manual = read('docs/commands.md');
  for (const [name, { options }] of Object.entries(COMMANDS)) {
    expect(manual).toContain(`\n## ${name}\n`);
    for (const option of Object.keys(options)) expect(manual).toMatch(new RegExp(`--${option}(?![\\w-])`));
  }
});

test("the manual's table of models is the policy's", () => {
  for (const [kind, depths] of Object.entries(POLICY)) {
    expect(read('docs/models.md').toLowerCase()).toContain(
      `| ${[kind, ...Object.values(depths.normal)].join(' | ')} |`,
    );
  }
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
  expect(targets.filter((target) => !fs.existsSync(target))).toEqual([]);
});
