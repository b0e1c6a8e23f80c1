import { describe, expect, test } from 'vitest';
import { isLeftOut, readGitIndex } from '../../src/codex/git-index.ts';
import { Disk } from '../../src/disk/files.ts';
import { sandbox } from '../support/sandbox.ts';

const FILES = ['a.txt', `deep/${'x'.repeat(140)}/例.md`, 'deep/例/b', 'kept/both', 'kept/gone'];

describe.each([
  ['2', 'sha1', '--no-sparse-index'],
  ['4', 'sha1', '--no-sparse-index'],
  ['4', 'sha256', '--sparse-index'],
])('an index of version %s, with %s and %s', (version, hash, sparseIndex) => {
  function repo() {
    const box = sandbox(Object.fromEntries(FILES.map((file) => [file, file])), { git: false });
    box.git('init', '--quiet', `--object-format=${hash}`);
    box.git('config', 'index.version', version);
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=first');
    return box;
  }

  test('gives what git lists', () => {
    const box = repo();
    expect(readGitIndex(new Disk(), box.project).tracked).toEqual(FILES);
  });

  test('tells what a sparse checkout leaves out from what is not there at all', () => {
    const box = repo();
    box.git('sparse-checkout', 'set', '--cone', sparseIndex, 'kept');
    const paths = ['deep', 'deep/例/b', 'kept/both', 'kept/other', 'other'];
    expect(paths.filter((path) => isLeftOut(new Disk(), box.project, box.path(path)))).toEqual(['deep', 'deep/例/b']);
  });

  test('gives the versions of each file in conflict', () => {
    const box = repo();
    box.git('checkout', '--quiet', '-b', 'theirs');
    box.write({ 'kept/both': 'theirs' });
    box.git('rm', '--quiet', 'kept/gone');
    box.git('commit', '--quiet', '--all', '--message=theirs');
    box.git('checkout', '--quiet', '-');
    box.write({ 'kept/both': 'ours', 'kept/gone': 'ours' });
    box.git('commit', '--quiet', '--all', '--message=ours');
    expect(() => box.git('merge', 'theirs')).toThrow();
    expect([...readGitIndex(new Disk(), box.project).unmerged]).toEqual([
      [box.path('kept/both'), ['base', 'ours', 'theirs']],
      [box.path('kept/gone'), ['base', 'ours']],
    ]);
  });
});

test('a damaged index is read as none', () => {
  const box = sandbox({ '.git/index': 'DIRC\0\0\0\x02\0\0\0\x09' });
  expect(readGitIndex(new Disk(), box.project).tracked).toEqual([]);
});
