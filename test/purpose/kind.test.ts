import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readPurpose } from '../../src/recommend/purpose/index.ts';
import { VERBS } from '../../src/recommend/purpose/words/verbs.ts';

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
    ['修正する', 'worker', '修正が必要な箇所を探す', 'explorer'],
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
    ['a reviewer that edits code', 'worker', 'a second opinion on code that edits prices', 'reviewer'],
    ['generate queries', 'worker', 'generate queries, never modify the repo', 'explorer'],
    ['調査して修正する', 'worker', '調査して修正はしない', 'explorer'],
    ['レビューの指摘を修正', 'worker', '修正をレビュー', 'reviewer'],
    ['実装とテスト', 'worker', '実装と仕様の差をチェック', 'reviewer'],
    ['他のファイルは触らずに修正', 'worker', 'ファイルは触らずに調査', 'explorer'],
  ])('%s (%s), %s (%s)', (one, oneLabel, other, otherLabel) => {
    expect([labelOf(one), labelOf(other)]).toEqual([oneLabel, otherLabel]);
  });
});

test.each([
  ['apply a fresh pair of eyes', 'apply the review comments'],
  ['reduce a build log to its errors', 'reduce the bundle'],
  ['split an epic up', 'split long functions'],
  ['generate theories', 'generate fixtures'],
  ['make a guess', 'make a settings page'],
])('a verb that may be a figure of speech asks about %j, and edits for %j', (figure, edit) => {
  expect([labelOf(figure), labelOf(edit)]).toEqual(['unclear', 'worker']);
});

describe('a verb that is not the main one never makes a worker', () => {
  test.each([
    'Review code for bugs and for changes that break the API',
    'privacy review: flag anywhere we log or expose user data',
    'find code that creates or deletes users without auth',
    'explain how we build, test, and deploy the app',
    'flag places where we open files and delete them',
    'review PRs that add features and fix bugs',
    'suggest ways to reproduce bugs and fix them',
    'Check the code is easy to read and refactor',
    'Review the diff. Write your findings as a list. Add a severity to each.',
    'Review the PR and add comments',
    'Review create, update and delete handlers',
    'After the worker fixes a bug, verify it',
    'Explain the cleanup job. It deletes old rows.',
    'Check error handling: retry, log, and clean up',
    'Check that each PR does these:\n- add tests\n- update the docs',
    'Sort the failing tests by cause',
    'Merge the findings into one report',
    'fix suggestions only',
    'Release risk assessment',
    'Refactoring candidates',
    'code that was generated should be checked for made-up APIs',
    'changes to the public API should be reviewed',
    'Build times are too long, find out why',
    'build failures: tell me why',
    'Patch notes summary',
    'Merge readiness check',
    'Move slowly and review each hunk',
    'Translate this regex for me',
    'Create a table of all endpoints',
    'Address questions about the codebase',
    'Resolve which module owns a symbol',
    'このエラーを日本語に翻訳して',
    '質問に対応する',
    '仕様を整理して',
    'Write a post-mortem of the outage',
    'Review code. Add code examples to your answer.',
    '変更の影響を調べて表を作る',
    'データを取得して更新する処理をレビューして',
    'ファイルを削除して作り直す処理を調べる',
    '追加、更新、削除のAPIをレビュー',
    '削除して良いか判断する',
    '決済実装 PR の安全性をレビューする',
    '指摘だけして、修正は不要',
    '差分に目を通して、重要度で分けて報告する',
    '脆弱性を見つけて、修正方法を書く',
    '調査して要約を作成する',
    'format and lint checker',
    'refactor safety check',
    'upgrade impact',
    'migrate or not? give me pros and cons',
    'fix or revert - advise',
    'help me write tests by listing edge cases',
    'apply our style guide when reviewing',
    'Review the PR. Fix is up to me.',
    'review the diff and recommend improvements or rewrite suggestions',
    'Audit the API. Focus: create, update, delete.',
    'convert stack traces to likely causes',
    'translate error messages into plain language',
    'develop a plan',
    'update on project status',
    '依存関係の見える化',
    '仕様書を読んでまとめを作成',
  ])('%j', (purpose) => expect(readPurpose(purpose).kind).not.toBe('worker'));

  test('whatever verb of change stands in the subordinate clause', () => {
    const frames = [
      'Review code that would V the data',
      'Flag anywhere we log or V files',
      'Explain how to V the code',
    ];
    const purposes = [...VERBS.mend, ...VERBS.change, ...VERBS.produce].flatMap((verb) =>
      frames.map((frame) => frame.replace('V', verb)),
    );
    expect(purposes.filter((purpose) => !['reviewer', 'explorer'].includes(labelOf(purpose)))).toEqual([]);
  });
});

test.each([
  'find and fix flaky tests',
  'find tests that fail and fix them',
  'Find code that is unused and delete it',
  'When tests fail, fix them',
  'Use eslint to fix style problems',
  'Design and build REST APIs',
  'Support dark mode',
  'can you fix the failing build?',
  'fix issues found by reviewer',
  'リファクタリングお願い',
  'Add question types',
  'Translate the app into French',
  'Upgrade to React 19',
  'dependency bumps',
  '遅いクエリを速くする',
  '型エラーをなくす',
  'Write tests, do not modify code',
  'dont review, just fxi the lint erors',
  '調べて直す',
  'バグを修正して動作を確認する',
  'テストは書かずに実装だけする',
  'APIの実装をお願いします',
  'リファクタリグする',
])('%j is a worker without a question', (purpose) => expect(labelOf(purpose)).toBe('worker'));

test.each([
  'review PRs that add features and fix bugs',
  'Fix the bugs. Never edit files.',
  'upgrade plan',
  'tests',
  'Use when designing or building APIs',
])('%j is left to the user', (purpose) => expect(labelOf(purpose)).toBe('unclear'));

test.each([
  ['swapped letters', 'reveiw the diff', 'reviewer'],
  ['a dropped letter', 'implment the form', 'worker'],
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
  ['an ending that sounds like a word', '少しずつ調査していこう', 'explorer'],
  ['a word one letter from a loan word', '質問のコーナー', 'unclear'],
  ['a noun that ends like a verb', '画面を操作して確認する', 'reviewer'],
  ['a thing described by a change', '削除するファイル', 'unclear'],
  ['an idiom that looks like a change', '故障の目星をつける', 'unclear'],
  ['a colloquial ending', '古い分岐は消しちゃって', 'worker'],
  ['a colloquial ban', '修正はいいから解説して', 'explorer'],
  ['a typo in a British spelling', 'sumarise the meeting', 'explorer'],
])('understands %s', (_, purpose, label) => {
  expect(labelOf(purpose)).toBe(label);
});

test.each([
  ['our conventions', 'reviewer'],
  ['社内の規約', 'reviewer'],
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
