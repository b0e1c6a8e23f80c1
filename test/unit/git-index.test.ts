import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isLeftOut, readGitIndex } from '../../src/codex/git-index.ts';
import { findPlace } from '../../src/codex/place.ts';
import { Disk } from '../../src/disk/files.ts';
import { surveyRepo } from '../../src/repo/survey.ts';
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

const PLATFORMS = [...new Set([process.platform, 'win32'])];

test.each(PLATFORMS)('on %s, a script is named by the mode that it has in git', async (platform) => {
  const box = sandbox({ 'scripts/test.sh': '#!/bin/sh\nbats .\n', 'scripts/lint.sh': '#!/bin/sh\nshellcheck a\n' });
  fs.chmodSync(box.path('scripts/test.sh'), 0o755);
  box.git('add', '--chmod=+x', 'scripts/test.sh');
  box.git('add', '--chmod=-x', 'scripts/lint.sh');
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());

  const files = new Disk();
  const survey = await surveyRepo(files, { ...findPlace(files, { cwd: box.project }), home: box.home });
  const { checks } = await survey.checksFor([]);
  expect(checks.map(({ command }) => command)).toEqual(['scripts/test.sh', 'bash scripts/lint.sh']);
});

test('a damaged index is read as none', () => {
  const box = sandbox({ '.git/index': 'DIRC\0\0\0\x02\0\0\0\x09' });
  expect(readGitIndex(new Disk(), box.project).tracked).toEqual([]);
});
