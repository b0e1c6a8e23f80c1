import { expect, test } from 'vitest';
import { REASONS } from '../../src/recommend/policy.ts';
import { readPurpose } from '../../src/recommend/purpose/index.ts';
import { recommendPin } from '../../src/recommend/role.ts';
import { roleText } from '../../src/roles/text.ts';
import { shownReasons } from '../../src/ui/report.ts';
import { NO_ANSWERS } from './support.ts';

const FILES = ['apps/web/a.ts', 'packages/api/a.ts', 'db/migrate/1.sql', 'docs/a.md', 'README.md', 'yarn.lock'];
const exists = (path) => FILES.some((file) => `${file}/`.startsWith(`${path}/`));
const read = (purpose) => readPurpose(purpose, { exists });
const textOf = (purpose) => roleText({ ...NO_ANSWERS, purpose, ...read(purpose) }, '.');

test.each([
  ['Fix CSS bugs. Nothing outside apps/web should change.', 'worker', ['apps/web'], []],
  ['Fix bugs; nothing in docs may be changed', 'worker', [], ['docs']],
  ['Fix typos, only in docs and README.md', 'worker', ['docs', 'README.md'], []],
  ["An engineer who isn't allowed to edit packages/api", 'worker', [], ['packages/api']],
  ['Check that tokens are not stored in the browser', 'reviewer', [], []],
  ['Review code; refactoring is not needed', 'reviewer', [], []],
  ['フロントエンド担当', 'worker', [], []],
  ['Responsible for packages/api', 'worker', [], []],
  ['あなたはフロントエンド担当です。差分をレビューします', 'reviewer', [], []],
])('%j is a %s with the paths %j that protects %j', (purpose, kind, paths, protect) => {
  expect(read(purpose)).toMatchObject({ kind, sure: true, paths, protect });
});

test.each(['セキュリティ担当', 'アクセシビリティ担当', 'フロントエンド担当。ファイルは編集しない'])(
  '%j is not taken for a worker',
  (purpose) => expect(read(purpose).sure).toBe(false),
);

test.each([
  "Upgrade packages. Don't edit yarn.lock manually, and never touch db/migrate",
  'Bump libraries. Never hand-edit yarn.lock. Call the API directly, never touch db/migrate',
  '依存を更新する。yarn.lock は手で編集しない。db/migrate は触らない',
])('%j leaves the lock file to its tool', async (purpose) => {
  expect(read(purpose).protect).toEqual(['yarn.lock', 'db/migrate']);
  expect((await textOf(purpose)).instructions).toContain(
    '- Never change `db/migrate`.\n- Never edit `yarn.lock` by hand',
  );
});

test.each([
  ['run `npm run lint` and report', 'lint_runner'],
  ['run `npm test` and report', 'test_runner'],
  ['Fix flaky tests', 'flaky_test_fixer'],
  ['make sure we never leak API keys to the browser', 'api_checker'],
  ['Inspect packages/api for missing auth checks', 'auth_reviewer'],
  ['db/migrate にロックの危険がないか見る', 'migration_reviewer'],
])('%j is named %s', (purpose, name) => {
  expect(read(purpose).names[0]).toBe(name);
});

test('the reason for a model is that of its kind, and a table says it once', () => {
  const purposes = ['Review the locks', 'Fix the build', 'Audit the API for security holes'];
  const pins = purposes.map((purpose) => recommendPin({ models: [] }, 'balanced', read(purpose), {}));
  expect(pins.map(({ reason }) => reason)).toEqual([REASONS.reviewer, REASONS.worker, REASONS.reviewer]);
  expect(shownReasons(pins)).toEqual([REASONS.reviewer, REASONS.worker, '']);
});

test('a role that runs the linter is not told to run the tests', async () => {
  expect((await textOf('Run the linter and report')).instructions).not.toMatch(/every check|failing test/);
  expect((await textOf('Run the tests and report')).instructions).toMatch(/every check/);
});

test('what could cause a failure is not diagnosed', () => {
  expect(read('Warn me when a change could cause downtime').focuses).toEqual([]);
});

test.each(['docs だけを編集してバグを直す', 'Reviews café code in docs', 'écrire des tests'])(
  '%j reads alike with decomposed letters and no-break spaces',
  (purpose) => {
    const { traits, ...reading } = read(purpose);
    const other = read(purpose.normalize('NFD').replaceAll(' ', '\u00a0'));
    expect(other).toMatchObject({ ...reading, traits: { ...traits, summary: expect.any(String) } });
  },
);
