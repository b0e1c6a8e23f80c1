import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import render from '../templates/skill/verify-changed-files.sh.hbs';
import { runCodex, shell, toolOutputs } from './support/codex.ts';
import { sandbox } from './support/sandbox.ts';

const FILES = { 'a.txt': 'a\n', 'b.txt': 'b\n', 'src/c.ts': 'c\n', 'src/deep/d.ts': 'd\n', '.gitignore': '*.log\n' };
const onWindows = process.platform === 'win32';

function repo(files = FILES, { commit = true, ...options } = {}) {
  const box = sandbox(files, options);
  const script = join(box.root, 'verify-changed-files.sh');
  const temp = join(box.root, 'temp files');
  fs.writeFileSync(script, render({}));
  fs.mkdirSync(temp);
  box.env.TMPDIR = temp;
  const commitAll = () => {
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=work');
  };
  if (commit) commitAll();

  const run = (args, cwd = '.') =>
    spawnSync('sh', [script, ...args], { cwd: box.path(cwd), env: box.env, encoding: 'utf8' });
  /** Takes a snapshot. Gives a function that checks against it and returns the files that were named. */
  function snapshot(cwd = '.') {
    const taken = run(['snapshot'], cwd);
    expect(taken).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^[A-Za-z0-9]+\n$/) });
    return (...allowed) => {
      const { status, stdout, stderr } = run(['check', taken.stdout.trim(), ...allowed], cwd);
      expect(status, stderr).toBe(stdout ? 1 : 0);
      return stdout.split('\n').filter(Boolean);
    };
  }
  const remove = (file) => fs.rmSync(box.path(file), { recursive: true });
  return { ...box, script, temp, run, commitAll, remove, snapshot, contents: box.snapshot };
}

describe('what counts as a change', () => {
  test('unstaged, staged, untracked and deleted files, but not ignored ones', () => {
    const box = repo();
    const check = box.snapshot();
    expect(check()).toEqual([]);
    box.write({ 'a.txt': 'A\n', 'b.txt': 'B\n', 'new/e.txt': '', 'debug.log': '' });
    box.git('add', 'b.txt');
    box.remove('src/c.ts');
    expect(check()).toEqual(['a.txt', 'b.txt', 'new/e.txt', 'src/c.ts']);
    expect(check('a.txt', 'b.txt', 'new', 'src')).toEqual([]);
  });

  test('both ends of a rename', () => {
    const box = repo();
    const check = box.snapshot();
    box.git('mv', 'a.txt', 'src/a.txt');
    expect(check('src')).toEqual(['a.txt']);
    expect(check('a.txt')).toEqual(['src/a.txt']);
  });

  test('earlier edits are not blamed, even once staged or committed', () => {
    const box = repo();
    box.write({ 'a.txt': 'dirty\n', 'new.txt': 'new\n' });
    box.remove('b.txt');
    const check = box.snapshot();
    box.write({ 'a.txt': 'dirty\n' });
    expect(check()).toEqual([]);
    box.commitAll();
    expect(check()).toEqual([]);
  });

  test('an earlier edit that is changed again, reverted or deleted', () => {
    const box = repo();
    box.write({ 'a.txt': '1\n', 'b.txt': '1\n', 'src/c.ts': '1\n', 'new.txt': '1\n', 'gone.txt': '1\n' });
    const check = box.snapshot();
    box.write({ 'a.txt': '2\n', 'new.txt': '2\n' });
    box.git('checkout', '--', 'b.txt');
    box.remove('gone.txt');
    expect(check()).toEqual(['a.txt', 'b.txt', 'gone.txt', 'new.txt']);
  });

  test('a change that was committed', () => {
    const box = repo();
    const check = box.snapshot();
    box.write({ 'a.txt': 'A\n' });
    box.commitAll();
    expect(check()).toEqual(['a.txt']);
  });

  test('a change in the index alone', () => {
    const box = repo();
    const check = box.snapshot();
    box.write({ 'a.txt': 'A\n' });
    box.git('add', 'a.txt');
    box.write({ 'a.txt': FILES['a.txt'] });
    box.git('rm', '--quiet', '--cached', 'b.txt');
    box.git('update-index', '--chmod=+x', 'src/c.ts');
    expect(check()).toEqual(['a.txt', 'b.txt', 'src/c.ts']);
  });

  test('a file that becomes ignored is still watched, and not blamed', () => {
    const box = repo();
    box.write({ 'kept.txt': '', 'edited.txt': '' });
    const check = box.snapshot();
    box.write({ '.gitignore': '*.txt\n', 'edited.txt': 'x' });
    expect(check('.gitignore')).toEqual(['edited.txt']);
  });

  test.skipIf(onWindows)('modes, links, and files and folders that swap places', () => {
    const box = repo({ ...FILES, link: { link: 'a.txt' } });
    const check = box.snapshot();
    fs.chmodSync(box.path('a.txt'), 0o755);
    for (const file of ['link', 'b.txt', 'src/deep']) box.remove(file);
    box.write({ link: { link: 'nowhere' }, 'b.txt/inner': '', 'src/deep': { link: '..' } });
    expect(check()).toEqual(['a.txt', 'b.txt', 'b.txt/inner', 'link', 'src/deep', 'src/deep/d.ts']);
  });

  test("a nested repository's commit counts as one file", () => {
    const box = repo();
    for (const name of ['empty', 'still', 'moved']) box.git('init', '--quiet', name);
    const commitIn = (name) => box.git('-C', name, 'commit', '--quiet', '--allow-empty', '--message=work');
    commitIn('still');
    commitIn('moved');
    const check = box.snapshot();
    commitIn('moved');
    box.git('init', '--quiet', 'new');
    expect(check()).toEqual(['moved', 'new']);
  });

  test('uncommitted edits inside one are named, at any depth', () => {
    const inner = {
      'lib a/x': '',
      'lib a/gone': '',
      'lib a/dirty': '',
      'lib a/.gitignore': '*.o\n',
      'lib a/deep/y': '',
    };
    const box = repo();
    box.write(inner);
    for (const folder of ['lib a/deep', 'lib a']) {
      box.git('init', '--quiet', folder);
      box.git('-C', folder, 'add', '--no-warn-embedded-repo', '--all');
      box.git('-C', folder, 'commit', '--quiet', '--message=work');
    }
    box.write({ 'lib a/dirty': 'before the snapshot' });
    const check = box.snapshot();
    box.write({ 'lib a/x': 'x', 'lib a/new': '', 'lib a/out.o': '', 'lib a/deep/y': 'y' });
    fs.unlinkSync(box.path('lib a/gone'));
    expect(check()).toEqual(['lib a/deep/y', 'lib a/gone', 'lib a/new', 'lib a/x']);
    expect(check('lib a/deep', 'lib a/x')).toEqual(['lib a/gone', 'lib a/new']);
  });
});

describe('paths', () => {
  const names = ['two words.txt', '日本語/メモ 1.md', "it's.txt", '-rf', 'app/[id]/page.tsx', '$HOME.txt'];
  if (!onWindows) names.push('say "hi".txt', 'back\\slash', ':colon', 'tab\there');

  test.each(names)('%j is named as it is, and can be allowed', (name) => {
    const box = repo({ ...FILES, [name]: 'old' });
    const check = box.snapshot();
    box.write({ [name]: 'new', [`${name}.new`]: '' });
    expect(check()).toEqual([name, `${name}.new`]);
    expect(check(name)).toEqual([`${name}.new`]);
  });

  test.skipIf(onWindows)('control characters are not printed', () => {
    const box = repo();
    const check = box.snapshot();
    box.write({ 'line\nbreak\u001b': '' });
    expect(check()).toEqual(['line?break?']);
  });

  test('folders and globs', () => {
    const box = repo();
    const check = box.snapshot();
    box.write({ 'src/c.ts': '', 'src/deep/d.ts': '', 'src2/e.ts': '' });
    for (const folder of ['src', 'src/', './src', 'src/*', 'src/**', 'src/**/*.ts', box.path('src')]) {
      expect(check(folder), folder).toEqual(['src2/e.ts']);
    }
    expect(check('src/*.ts', 'src?')).toEqual(['src/deep/d.ts']);
    expect(check('**/*.ts')).toEqual([]);
    expect(check('.')).toEqual([]);
  });

  test('brackets are never a wildcard', () => {
    const box = repo();
    const check = box.snapshot();
    box.write({ 'app/[id]/page.tsx': '', 'app/i/page.tsx': '' });
    for (const path of ['app/[id]/page.tsx', 'app/[id]', 'app/[id]/*.tsx']) {
      expect(check(path), path).toEqual(['app/i/page.tsx']);
    }
  });

  test('from a subfolder, paths are relative to it and the whole repository is checked', () => {
    const box = repo({ ...FILES, '[x]/e.ts': 'e' });
    const check = box.snapshot('[x]');
    box.write({ 'a.txt': '', '[x]/e.ts': '', 'new.txt': '' });
    expect(check()).toEqual(['../a.txt', '../new.txt', 'e.ts']);
    expect(check('.')).toEqual(['../a.txt', '../new.txt']);
    expect(check('*.ts', '../a.txt')).toEqual(['../new.txt']);
  });
});

describe('repositories', () => {
  test.each([{}, FILES])('with no commits', (files) => {
    const box = repo(files, { commit: false });
    const check = box.snapshot();
    expect(check()).toEqual([]);
    box.write({ 'a.txt': 'A\n' });
    box.commitAll();
    expect(check()).toEqual(['a.txt']);
  });

  test('a worktree is checked on its own', () => {
    const box = repo();
    box.git('worktree', 'add', '--quiet', '../tree');
    const check = box.snapshot('../tree');
    box.write({ 'a.txt': '', '../tree/b.txt': '' });
    expect(check()).toEqual(['b.txt']);
    const id = box.run(['snapshot']).stdout.trim();
    expect(box.run(['check', id], '../tree')).toMatchObject({ status: 2, stderr: expect.stringContaining('another') });
  });

  test('in a merge conflict', () => {
    const box = repo();
    box.git('branch', 'other');
    box.write({ 'a.txt': 'ours\n' });
    box.commitAll();
    box.git('checkout', '--quiet', 'other');
    box.write({ 'a.txt': 'theirs\n' });
    box.commitAll();
    expect(() => box.git('merge', '-')).toThrow();
    const check = box.snapshot();
    expect(check()).toEqual([]);
    box.write({ 'a.txt': 'both\n' });
    expect(check()).toEqual(['a.txt']);
  });

  test.each([
    ['a plain index', ['status']],
    ['a split index', ['update-index', '--split-index']],
    ['a sparse index', ['sparse-checkout', 'set', '--cone', '--sparse-index', 'docs']],
  ])('with %s, .git stays as it was and no hook runs', (_title, setUp) => {
    const box = repo();
    box.git(...setUp);
    box.write({ '.git/hooks/post-index-change': '#!/bin/sh\necho >hook-ran\n', 'new.txt': 'new' });
    fs.chmodSync(box.path('.git/hooks/post-index-change'), 0o755);
    const before = box.contents(box.path('.git'));
    const check = box.snapshot();
    box.write({ 'a.txt': 'A\n' });
    expect(check()).toEqual(['a.txt']);
    expect(box.contents(box.path('.git'))).toEqual(before);
  });

  test.skipIf(onWindows)("a snapshot is one private folder without any file's contents", () => {
    const box = repo();
    box.write({ 'notes.txt': 'private words' });
    box.snapshot()();
    const [folder, ...others] = fs.readdirSync(box.temp).map((name) => join(box.temp, name));
    expect(others).toEqual([]);
    expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
    expect(Object.values(box.contents(folder)).filter((text) => /private words|^folder$/.test(text))).toEqual([]);
  });
});

describe('exit 2', () => {
  const refusal = (words) => ({ status: 2, stdout: '', stderr: expect.stringContaining(words) });

  test('wrong usage', () => {
    const box = repo();
    const id = box.run(['snapshot']).stdout.trim();
    for (const args of [[], ['other'], ['snapshot', 'a'], ['check'], ['check', 'src/c.ts'], ['check', id, '']]) {
      expect(box.run(args), args.join(' ')).toMatchObject(refusal('Usage:'));
    }
    expect(box.run(['check', id, '../elsewhere'])).toMatchObject(refusal('outside repository'));
  });

  test('an unknown id', () => expect(repo().run(['check', 'abc'])).toMatchObject(refusal('no snapshot abc')));

  test.runIf(process.getuid?.() === 0)("another user's snapshot", () => {
    const box = repo();
    const id = box.run(['snapshot']).stdout.trim();
    fs.chownSync(join(box.temp, `verify-changed-files.${id}`), 1, 1);
    expect(box.run(['check', id])).toMatchObject(refusal('no snapshot'));
  });

  test('outside git', () => {
    expect(repo(FILES, { git: false, commit: false }).run(['snapshot'])).toMatchObject(refusal('git repository'));
  });

  test('no temporary folder', () => {
    const box = repo();
    fs.rmdirSync(box.temp);
    expect(box.run(['snapshot'])).toMatchObject(refusal('TMPDIR'));
  });

  test('a failure of git gives no verdict and leaves nothing behind', () => {
    const box = repo();
    box.write({ '.git/index': 'damaged' });
    expect(box.run(['snapshot'])).toMatchObject(refusal('index'));
    expect(fs.readdirSync(box.temp)).toEqual([]);
  });
});

test.skipIf(onWindows)("works in Codex's sandbox, where .git is read-only", async () => {
  const box = repo();
  box.write({ 'b.txt': 'dirty before\n' });
  const results = (request) => toolOutputs(request).map((text) => JSON.parse(text.slice(text.indexOf('{'))));
  const verify = `sh '${box.script}'`;
  const steps = [
    () => `${verify} snapshot`,
    () => 'echo >>a.txt; echo >>src/c.ts; echo >"新しい file"; touch .git/probe',
    (id) => `${verify} check ${id} src`,
    (id) => `${verify} check ${id} src a.txt "新しい file"`,
  ];
  const { requests } = await runCodex(
    box,
    (request) => steps[request.step] && [shell(steps[request.step](results(request)[0]?.output.trim()))],
    { args: ['--sandbox', 'workspace-write'] },
  );
  const [snapshot, edit, refused, passed] = results(requests.at(-1));
  expect(snapshot).toMatchObject({ exit_code: 0, output: expect.stringMatching(/^\w+\n$/) });
  expect(edit.output).toContain('.git/probe');
  expect(box.exists('.git/probe')).toBe(false);
  expect(refused).toMatchObject({ exit_code: 1, output: expect.stringContaining('a.txt\n新しい file\n') });
  expect(refused.output).not.toContain('b.txt');
  expect(passed.exit_code).toBe(0);
});
