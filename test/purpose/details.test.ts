import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KINDS } from '../../src/recommend/kinds.ts';
import { readPurpose } from '../../src/recommend/purpose/index.ts';
import { VERBS } from '../../src/recommend/purpose/words/verbs.ts';

test.each([
  ['find out why the build fails', ['diagnosis']],
  ['テストが落ちる原因を調べる', ['diagnosis']],
  ['explain why we chose this design', []],
  ['summarise the error logs', ['logs']],
  ['look for sql injection', ['security']],
  ['review for performance, not security', ['performance']],
  ['write the readme', ['docs']],
  ['split the giant utils file', ['refactoring']],
  ['split the epic into tasks', []],
  ['review the migrations', ['data']],
  ['アクセシビリティの点検', ['ui']],
  ['maintain the terraform modules', ['infrastructure']],
])('the focuses of %s are %j', (purpose, focuses) => {
  expect(readPurpose(purpose).focuses).toEqual(focuses);
});

test.each([
  ['count the TODOs', 'mechanical'],
  ['変数をリネームする', 'mechanical'],
  ['list the security holes', 'hard'],
  ['hunt for race conditions', 'hard'],
  ['find the root cause across services', 'hard'],
  ['compare screenshots against the mock-ups', 'visual'],
  ['shrink the docker image', 'normal'],
  ['extract a base class', 'normal'],
  ['add pagination', 'normal'],
])('%s is %s work', (purpose, depth) => {
  expect(readPurpose(purpose).depth).toBe(depth);
});

test.each([
  ['review code for secuirty issues', 'security_reviewer'],
  ['write missing unit tests', 'test_writer'],
  ['summarize long logs', 'log_summarizer'],
  ['explore the payment flow', 'payment_explorer'],
  ['find out why the build fails', 'debugger'],
  ['make the tests pass', 'test_worker'],
  ['review the stripe integration', 'code_reviewer'],
  ['ログを要約する', 'log_summarizer'],
  ['テストを書く', 'test_writer'],
  ['', 'code_explorer'],
])('%j is named %s', (purpose, name) => {
  expect(readPurpose(purpose).names[0]).toBe(name);
});

test('names follow the kind that the user chose', () => {
  expect(KINDS.map((kind) => readPurpose('fix the payment bugs', { kind }).names[0])).toEqual([
    'payment_explorer',
    'payment_fixer',
    'payment_reviewer',
  ]);
});

test('any text gets valid names, at most two focuses, and no guessed worker', () => {
  const piece = fc.oneof(
    fc.constantFrom(...Object.values(VERBS).flat(), 'and', 'that', 'tests', 'src/cart', 'never'),
    fc.constantFrom('修正', 'しない', 'を', 'レビュー', '調べて', '。', 'x'.repeat(40)),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom(...KINDS), (pieces, chosen) => {
      const purpose = pieces.join(' ');
      const { kind, sure, focuses, names } = readPurpose(purpose);
      expect(sure || kind !== 'worker').toBe(true);
      expect(focuses.length).toBeLessThanOrEqual(2);
      for (const list of [names, readPurpose(purpose, { kind: chosen }).names]) {
        expect(list).not.toEqual([]);
        expect(new Set(list).size).toBe(list.length);
        for (const name of list) expect(name).toMatch(/^(?=.{1,32}$)[a-z][a-z0-9]*(_[a-z0-9]+)*$/);
      }
    }),
    { seed: 1 },
  );
});
