import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPlace } from '../../src/codex/place.ts';
import { Disk } from '../../src/disk/files.ts';
import { ignoredByGit, linesToUnignore } from '../../src/repo/ignored.ts';
import { withSlashes } from '../../src/text/paths.ts';
import { sandbox } from '../support/sandbox.ts';

const OURS = ['.codex/agents/a.toml', '.codex/config.toml', 'app/[id]/.codex/agents/b.toml', 'AGENTS.md'];
const THEIRS = ['.codex/auth.json', '.codex/agents/private.toml', 'app/[id]/notes.md'];
const ALL = [...OURS, ...THEIRS];

const repo = () => sandbox(Object.fromEntries(ALL.map((path) => [path, ''])));

function ask(box, question, paths) {
  const files = new Disk();
  return question(files, { ...findPlace(files, { cwd: box.project }), home: box.home }, paths.map(box.path));
}

const ours = (box) => ask(box, ignoredByGit, ALL).map((path) => withSlashes(relative(box.project, path)));

function gits(box) {
  const { stdout } = spawnSync('git', ['check-ignore', '--', ...ALL], { cwd: box.project, env: box.env });
  return ALL.filter((path) => String(stdout).split('\n').includes(path));
}

function agreesWithGit(box, rules) {
  box.write(rules);
  const before = gits(box);
  expect(ours(box)).toEqual(before);
  for (const { file, lines } of ask(box, linesToUnignore, OURS)) fs.appendFileSync(file, `\n${lines.join('\n')}\n`);
  return { before, after: gits(box) };
}

test.each([
  ['a folder that a nested file takes back', { '.gitignore': 'agents/\n', '.codex/.gitignore': '!agents/\n' }],
  ['a whole folder', { '.gitignore': '.codex\n' }],
  ['a nested file that ignores everything', { '.codex/.gitignore': '*\n' }],
  ['both', { '.gitignore': '.*\n', '.codex/.gitignore': '*\n' }],
  ['a comment in Latin-1', { '.gitignore': Buffer.from('# caf\xe9\n.codex\n', 'latin1') }],
  ['a BOM and CRLF', { '.gitignore': '\uFEFF*.toml\r\n', 'app/[id]/.gitignore': '\uFEFF!b.toml\r\n*.md' }],
  ["the checkout's own excludes", { '.git/info/exclude': 'AGENTS.md\n.codex/\n' }],
])('%s: our lines free our files and no others', (_title, rules) => {
  const { before, after } = agreesWithGit(repo(), rules);
  expect(before).not.toEqual([]);
  expect(after).toEqual(before.filter((path) => THEIRS.includes(path)));
});

test('any mix of rules is read as git reads it', () => {
  const box = repo();
  const pattern = fc.constantFrom(
    ...['*', '*/', 'agents', 'agents/', '/agents/', 'agents/*', '.codex', '.codex/*', '/.codex/agents', '**/agents/'],
    ...['*.toml', '/*.toml', 'a.toml', 'agents/a.toml', '*.md', 'app/**', '/*'],
  );
  const rule = fc.tuple(fc.constantFrom('', '', '!'), pattern).map((parts) => parts.join(''));
  const text = fc.array(rule, { maxLength: 3 }).map((rules) => rules.join('\n'));
  const rules = fc.record({ '.gitignore': text, '.codex/.gitignore': text, 'app/[id]/.gitignore': text });
  fc.assert(
    fc.property(rules, (files) => {
      expect(agreesWithGit(box, files).after.filter((path) => OURS.includes(path))).toEqual([]);
    }),
    { numRuns: 40 },
  );
});
