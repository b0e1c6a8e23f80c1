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
    ['add a read-only mode', 'worker', 'read-only. drafts patches', 'explorer'],
    ["don't edit, review the diff", 'reviewer', 'never edits, commits or reviews', 'unclear'],
    ['split the module into files', 'worker', 'split the feature into tasks', 'explorer'],
    ['fix the query. the db is read-only', 'worker', 'fix the query. you are read-only', 'unclear'],
    ['You are a Go developer. Review your work.', 'worker', 'You are a Go developer. Review the code.', 'reviewer'],
    ['a reviewer that edits code', 'worker', 'a second opinion on code that edits prices', 'reviewer'],
    ['reproduce the bug as a test', 'worker', 'reproduce the bug', 'explorer'],
    ['generate queries', 'worker', 'generate queries, never modify the repo', 'explorer'],
    ['あなたはエンジニアです。', 'worker', 'あなたはエンジニアです。PR をレビューして。', 'reviewer'],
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

test.each([
  ['hiragana alone', 'せっていがめんをしゅうせいする', 'worker'],
  ['a loan word in hiragana', 'ぱっちをちぇっくして', 'reviewer'],
  ['a short verb in hiragana', 'ふるいふらぐをけす', 'worker'],
  ['a ban in hiragana', 'へんこうはせずにかいせきする', 'explorer'],
  ['a half-converted word', '入力欄を追かする', 'worker'],
  ['a half-converted verb', '地図SDKを組みこむ', 'worker'],
  ['a wrong conversion', '納品物を天検する', 'reviewer'],
  ['an ending that sounds like a word', '少しずつ調査していこう', 'explorer'],
  ['a mistyped loan word', '起動処理をデバグする', 'explorer'],
  ['a word one letter from a loan word', '質問のコーナー', 'unclear'],
  ['a stranded consonant', '古い画像を削除すr', 'worker'],
  ['a stranded consonant after kanji', '崩れた表を直s', 'worker'],
  ['a noun that ends like a verb', '画面を操作して確認する', 'reviewer'],
  ['a job title', 'インデント警察', 'reviewer'],
  ['a job title made from an action', '警告駆除部隊', 'worker'],
  ['a role described by a verb', '古文書を読み解く賢者', 'explorer'],
  ['a thing described by a change', '削除するファイル', 'unclear'],
  ['an idiom for judging', '企画書に赤を入れる', 'reviewer'],
  ['a verb that only carries a criticism', '命名に苦言を呈する', 'reviewer'],
  ['an idiom that looks like a change', '故障の目星をつける', 'explorer'],
  ['a colloquial ending', '古い分岐は消しちゃって', 'worker'],
  ['a colloquial ban', '修正はいいから解説して', 'explorer'],
  ['making a thing something else', '見出しを太字にする', 'worker'],
  ['a two-way verdict', 'give each build a pass/fail', 'reviewer'],
  ['a typo in a British spelling', 'sumarise the meeting', 'explorer'],
])('understands %s', (_, purpose, label) => {
  expect(labelOf(purpose)).toBe(label);
});

test.each([
  ['our conventions', 'reviewer'],
  ['社内の規約', 'reviewer'],
  ['バグの原因', 'explorer'],
])('guesses from the topic of %s', (purpose, kind) => {
  expect(readPurpose(purpose)).toMatchObject({ kind, sure: false });
});

test.each(['', ' \n', 'stripe', 'model', 'path', 'record', 'bigger', 'constructor', '__proto__'])(
  'takes no action from %j',
  (purpose) => expect(labelOf(purpose)).toBe('unclear'),
);

test('reads a 100 kB purpose to its end', () => {
  expect(labelOf(`${'Read the billing code. '.repeat(4500)}Then fix the rounding.`)).toBe('worker');
  expect(labelOf(`${'コードを読んで、'.repeat(4500)}修正する`)).toBe('worker');
});
