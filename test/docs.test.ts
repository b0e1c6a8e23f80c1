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
      { 'package.json': '{"scripts":{"test":"node --test"}}', 'README.md': '', 'packages/api/README.md': '' },
      { codex: true },
    );
    const prelude = `create-codex-agents() { "${process.execPath}" "${inject('cli')}" "$@"; }`;
    const options = { cwd: box.project, env: box.env, extendEnv: false, stdin: 'ignore', reject: false, all: true };
    for (const command of commandsOf(page)) {
      const start = () => execa('bash', ['-c', `${prelude}\n${command}`], options);
      // `doctor` asks no model, and would warn of the scripted one's provider.
      const isDoctor = command.startsWith('create-codex-agents doctor');
      const { exitCode, all } = isDoctor ? await start() : (await withModel(box, () => undefined, start)).result;
      expect(exitCode, `${command}\n${all}`).toBe(0);
    }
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

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...PAGES, 'CHANGELOG.md', 'CONTRIBUTING.md'])('the links of %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README's table has every page", () => {
  const listed = [...read('README.md').matchAll(/^\|.*\]\((.*?)\) \|$/gm)].map(([, page]) => page);
  expect(listed.toSorted()).toEqual(PAGES.slice(1).toSorted());
});

test('the files and npm scripts that CONTRIBUTING.md names exist', () => {
  const guide = read('CONTRIBUTING.md');
  const paths = [...guide.matchAll(/`((?:src|test|scripts|templates)\/[\w./-]+)`/g)].map(([, path]) => path);
  const scripts = [...guide.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name);

  expect(paths.length).toBeGreaterThan(20);
  expect(paths.filter((path) => !fs.existsSync(path))).toEqual([]);
  expect(Object.keys(JSON.parse(read('package.json')).scripts)).toEqual(expect.arrayContaining(scripts));
});

test("CI runs the README's test command", () => {
  for (const file of ['README.md', '.ci/run']) expect(read(file)).toMatch(/^npm ci && npm test\b/m);
});
