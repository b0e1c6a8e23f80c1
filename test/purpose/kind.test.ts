import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPurpose } from '../../src/recommend/purpose/index.ts';

const labelled: Record<string, string[]> = parse(readFileSync(new URL('purposes.yaml', import.meta.url), 'utf8'));

function labelOf(purpose: string) {
  const { kind, sure } = readPurpose(purpose);
  return sure ? kind : 'unclear';
}

test.each(Object.entries(labelled))('the labelled %s purposes are read as such', (label, purposes) => {
  expect(purposes.filter((purpose) => labelOf(purpose) !== label)).toEqual([]);
});

describe('small differences decide the kind', () => {
  test.each([
    ['find the leak and fix it', 'worker', "find the leak but don't fix it", 'explorer'],
    ["i'll need someone to fix it", 'worker', "find the cause, i'll fix it", 'explorer'],
    ['修正が必要', 'worker', '修正が必要な箇所を探す', 'explorer'],
    ['review the diff, modify the code', 'worker', 'review the diff, modify nothing', 'reviewer'],
    ['edit files, just list flaky tests', 'worker', 'edit no files, just list flaky tests', 'explorer'],
    ['write nothing but tests', 'worker', 'write no code, only explain the design', 'explorer'],
    ['find bugs', 'reviewer', 'find the bug', 'explorer'],
    ['write tests', 'worker', 'write a test plan', 'explorer'],
    ['build search page', 'worker', 'build log analysis', 'explorer'],
    ['review the code and fix bugs', 'worker', 'review bug reports and fixes', 'reviewer'],
    ['build and test the app', 'worker', 'explain how to build and test the app', 'explorer'],
    ['run the formatter', 'worker', 'run the tests', 'reviewer'],
    ['add a read-only mode', 'worker', 'read-only. drafts patches', 'unclear'],
    ["don't edit, review the diff", 'reviewer', 'never edits, commits or reviews', 'unclear'],
    ['split the module into files', 'worker', 'split the feature into tasks', 'explorer'],
    ['frobnicate the old endpoints', 'worker', 'frobnicate the weather', 'unclear'],
    ['調査して修正する', 'worker', '調査して修正はしない', 'explorer'],
    ['レビューの指摘を修正', 'worker', '修正をレビュー', 'reviewer'],
    ['実装とテスト', 'worker', '実装と仕様の差をチェック', 'reviewer'],
    ['他のファイルは触らずに修正', 'worker', 'ファイルは触らずに調査', 'explorer'],
  ])('%s (%s), %s (%s)', (one, oneLabel, other, otherLabel) => {
    expect([labelOf(one), labelOf(other)]).toEqual([oneLabel, otherLabel]);
  });
});

test.each([
  ['swapped letters', 'reveiw the diff', 'reviewer'],
  ['a dropped letter', 'implment the form', 'worker'],
  ['a dropped letter in a short verb', 'mke it faster', 'worker'],
  ['a doubled letter', 'figgure out the routing', 'explorer'],
  ['the next key', 'ecplain the routing', 'explorer'],
  ['a broken ending', 'code reviewr', 'reviewer'],
  ['full-width letters', 'ＦＩＸ ｔｈｅ ｂｕｇ', 'worker'],
  ['half-width kana', 'ｺｰﾄﾞﾚﾋﾞｭｰ', 'reviewer'],
  ['a curly apostrophe', 'find the crash, don’t fix it', 'explorer'],
  ['quoted Japanese', 'fix the ログイン page', 'worker'],
])('copes with %s', (_, purpose, label) => {
  expect(labelOf(purpose)).toBe(label);
});

test.each(['', ' \n', 'stripe', 'model', 'path', 'record', 'bigger', 'constructor', '__proto__'])(
  'takes no action from %j',
  (purpose) => expect(labelOf(purpose)).toBe('unclear'),
);

test('reads a 100 kB purpose to its end', () => {
  expect(labelOf(`${'Read the billing code. '.repeat(4500)}Then fix the rounding.`)).toBe('worker');
  expect(labelOf(`${'コードを読んで、'.repeat(4500)}修正する`)).toBe('worker');
});
