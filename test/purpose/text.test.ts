import { describe, expect, test } from 'vitest';
import { readPurpose } from '../../src/recommend/purpose/index.ts';
import { STARTERS } from '../../src/recommend/starters.ts';
import { roleText, runsChecks } from '../../src/roles/text.ts';
import { NO_ANSWERS } from './support.ts';

/** A role's generated text, without the purpose itself. */
async function textOf(purpose, answers = {}) {
  const { kind, depth, focuses } = readPurpose(purpose, answers);
  const role = { ...NO_ANSWERS, purpose, kind, depth, focuses, ...answers };
  if (!answers.checks && (await runsChecks(role))) role.checks = ['npm test'];
  const { description, instructions } = await roleText(role, '.');
  return { description, method: instructions.replace(`Purpose: ${purpose}\n`, '') };
}

describe('a line is left out where the purpose says otherwise', () => {
  test.each([
    ['Fix the cause', 'Add logging and fix bugs', 'Add logging, do not fix bugs'],
    ['Fix the cause', 'ログを追加してバグを修正する', 'ログを追加する。バグは修正しない'],
    ['Fix the cause', 'Fix failing tests', 'Fix failing tests, but never fix the app'],
    ['Do not commit', 'Fix the bug', 'Fix the bug, commit and open the PR'],
    ['Do not commit', '実装する。コミットはしない', '実装してコミットする'],
    ['Verdict:', 'Check that every endpoint returns JSON', 'Review the code. Return JSON.'],
    ['Verdict:', 'List the bugs in the diff', 'Review the diff and list the bugs in a table'],
    ['Verdict:', '差分をレビューする', '差分をレビューして箇条書きで返す'],
    ['npm test', 'Add features', 'Add features\nNever:\n- run the tests'],
    ['Never deploy', 'Maintain the terraform modules', 'Maintain the terraform modules and deploy them'],
    ['new dependency', 'Add analytics', 'Add analytics and install what it needs'],
    ['follow its conventions', 'Rewrite the parser', 'Rewrite the parser, ignore the old conventions'],
    ['Refactoring:', 'Review what was renamed', 'Review changes that add, rename or drop columns'],
    ['Tests:', 'Tidy up the tests', 'Refactor the parser while keeping its tests'],
    ['entry point', 'Trace a request', 'Estimate how long a change takes'],
    ['assumptions', 'Review the implementation plan', 'Review terraform plans'],
    ['Do not commit', 'Resolve merge conflicts in the PR', 'Fix the bug and open a PR'],
    ['Two attempts', 'Fix the build', 'Fix the build, and keep going until it works'],
    ['Leave the code under test', 'Write tests', 'Write tests and fix the bugs that they find'],
    ['no real network', 'Write unit tests', 'Write integration tests'],
    ['instead of fixing them', 'Refactor the parser', 'Refactor the parser and fix its bugs'],
    ['security holes', 'Review pull requests', 'Review pull requests, ignore security'],
    ['Security:', 'Review for speed and security', 'Review for speed, ignore style and security'],
    ['Security:', '命名とセキュリティをレビュー', 'セキュリティは対象外で、命名をレビュー'],
    ['Security:', 'Look for injection', 'Review dependency injection'],
    ['Logs and triage', 'Summarise the log', 'Summarise the git log'],
    ['Logs and triage', 'Read the audit log', 'Implement the audit log'],
    ['Performance:', 'Profile the page', 'Build the profile page'],
    ['Data and migrations', 'Review the migrations', 'Review the migration to TypeScript'],
    ['Tests:', 'Add tests', 'Add features, then run the tests'],
    ['Tests:', 'Simplify code and add tests', 'Simplify code; tests must not be changed'],
    ['each new test', 'Add tests', 'Make the failing tests pass'],
    ['Security:', 'Review speed, security', 'Review speed, security is for another team'],
    ['Performance:', 'Improve performance', 'Add a performance dashboard'],
    ['Performance:', 'Review for speed', "Reviewer that doesn't care about speed"],
    ['keyboard', 'Review React code', 'Review React code. Accessibility is out of scope.'],
    ['Docs:', 'Review the docs', 'Review the code against the docs'],
    ['Refactoring:', 'Review for duplicates', 'Triage tickets, duplicates first'],
    ['each new test', 'Rename things and add tests', 'Rename things, must pass `npm test`'],
    ['each new test', 'Add tests', 'Get the red tests green'],
    ['Tests:', 'Fix end to end tests', 'Ship features end to end'],
    ['List the behaviours', 'Write a failing test', 'Write a failing test, then fix the bug'],
    ['new migration', 'migrations を修正する', 'migrations 以外の警告を直す'],
    ['Status:', 'Add sessions in a table', 'Add sessions. Reply with a table'],
    ['Answer:', '仕組みを調べて返す', '仕組みを調べて3行で返す'],
    ['rollout', 'Review SQL migrations', 'Review SQL queries'],
    ['Reproduce the failure', 'Fix crashes', 'Fix rubocop offenses'],
    ['git diff HEAD', 'Review changes for dead links', 'Audit the site for dead links'],
    ['new dependency', 'Write a parser', 'Write the release notes'],
    ['npm test', 'Rename things', 'Rename things. Skip the tests.'],
    ['npm test', 'CSS を調整する', 'CSS を調整する。テストや lint は走らせないで'],
    ['Tests:', 'Review the tests', 'Our tests are slow. Review the logging.'],
    ['npm test', "Add tests, don't run the e2e tests", 'Add tests but do not run them'],
    ['Answer:', 'Suggest a commit message', 'Suggest a commit message. Output just the message.'],
    ['Verdict:', 'Report bugs such as leaks', 'Review code. Format findings as GitHub comments'],
    ['Verdict:', 'レビューする', 'レビューする。JSON で。'],
  ])('%s: in %j, not in %j', async (line, having, lacking) => {
    expect((await textOf(having)).method).toContain(line);
    expect((await textOf(lacking)).method).not.toContain(line);
  });

  test('a role that writes no files is not said to edit them, even as a worker', async () => {
    const purpose = 'Draft release notes, do not write files';
    expect(readPurpose(purpose)).toMatchObject({ kind: 'explorer', sure: true });
    const { description, method } = await textOf(purpose, { kind: 'worker' });
    expect(description + method).not.toMatch(/Assign it|Edit only|changed files|Changed:/);
  });
});

test.each([
  ['review migrations', 'Use to review migrations. It'],
  ['Reviews migrations.', 'Reviews migrations. It'],
  ['Use when a migration needs review', 'Use when a migration needs review. It'],
  ['security audit', 'Security audit. It'],
  ['I want an agent that fixes flaky tests', 'Fixes flaky tests. Give'],
  [
    'You are a careful reviewer. You check each migration. You never edit.',
    'Careful reviewer. Check each migration. It',
  ],
  ['You are a DBA. Review the indexes.', 'Use to review the indexes. It'],
  ['Fix what go vet ./... reports in ./cmd/...', 'Use to fix what go vet ./... reports in ./cmd/... Give'],
  ['Review ＡＰＩ  changes in src/', 'Use to review ＡＰＩ changes in `src/`. It'],
  ['Find the cause. Fix it. Never commit.', 'Use to find the cause. Fix it. Give'],
  ['api reviewer', 'api reviewer. It'],
  ['Add routes. Scope: src/api.', 'Use to add routes. Give'],
  ['Is each input validated? Flag those that are not.', 'Is each input validated? Flag those'],
  ['Our app is old. Review the views. Flag slow ones. Return JSON.', 'Use to review the views. Flag slow ones. It'],
  ['Review PRs for:\n- data loss\n- long locks', 'Use to review PRs for: data loss, long locks. It'],
  ['あなたはレビュアーです。N+1を指摘してください。', 'レビュアーです。N+1を指摘してください。'],
  [`Review ${'the very long '.repeat(30)}diff`, '… It'],
])('the description for %j has %j', async (purpose, opening) => {
  const { description } = await textOf(purpose);
  expect(description).toContain(opening);
  expect(description.length).toBeLessThan(330);
});

test('limits and checks have a line each, and a worker is told of no file outside its paths', async () => {
  const limits = {
    paths: ['api', 'web'],
    protect: ['api/gen'],
    servers: [],
    checks: ['make test', 'cd web && npm test'],
  };
  const { description, method } = await textOf('Add features', limits);
  expect(description).toContain('It may change only `api` and `web`.');
  expect(method).not.toContain('assigned to you');
  expect(method).toContain(`
- You may change only \`api\` and \`web\`.
- Never change \`api/gen\`.
- Use no MCP tools.
- Before you reply, check your own change as narrowly as these allow. The main agent runs the whole:
  - \`make test\`
  - In \`web\`: \`npm test\`
- Never weaken a check to make it pass.
`);
});

test('folders with the same checks share a line', async () => {
  const checks = ['go test', 'cd a && go test', 'cd b && make', 'cd c && go test'];
  expect((await textOf('Add features', { checks })).method).toContain(
    '  - `go test`\n  - In `a` and `c`: `go test`\n  - In `b`: `make`\n',
  );
});

test('a runner of linters is told nothing of flaky tests', async () => {
  expect((await textOf('Run the checks', { checks: ['npm test'] })).method).toContain('flaky');
  expect((await textOf('Run the checks', { checks: ['go vet'] })).method).not.toContain('flaky');
});

const TYPED = {
  planner: ['break features down into tasks', '実装計画を立てる'],
  test_writer: ['add missing unit tests', 'テストを書く'],
  test_runner: ['run `make test` and say what failed', 'テストを実行して結果を報告'],
  docs_researcher: ['look up API docs', '公式ドキュメントを調べる'],
  docs_writer: ['keep the README up to date', 'ドキュメントを書く'],
  security_reviewer: ['security audit', '脆弱性をチェックする'],
  debugger: ['find out why it crashes', '不具合の原因を調べる'],
  verifier: ['check that the work matches the spec', '完了条件を満たすか検証する'],
  browser_qa: ['QA the checkout in a real browser', 'ブラウザで画面を確認する'],
  release_notes: ['update CHANGELOG.md', 'リリースノートを書く'],
};

describe('the starting points', () => {
  test.each(STARTERS)('$name is read as its kind, and a typed purpose gets its job', ({ name, purpose, kind }) => {
    const reading = readPurpose(purpose);
    expect([reading.kind, reading.sure, reading.names[0]]).toEqual([kind, true, name]);
    expect(reading.traits.job).toBeDefined();
    for (const typed of TYPED[name]) expect(readPurpose(typed).traits.job, typed).toBe(reading.traits.job);
  });

  test('each has a reply form of its own, and a reviewer keeps the form that run reads', async () => {
    const forms = await Promise.all(
      STARTERS.map(async ({ purpose }) => (await textOf(purpose)).method.split('\nReply ')[1]),
    );
    expect(new Set(forms).size).toBe(STARTERS.length);
    for (const form of forms.filter((_, at) => STARTERS[at].kind === 'reviewer'))
      expect(form).toMatch(/^Verdict: accept, or changes needed\.\nFindings: .*\(blocker, major, minor\)/m);
  });
});

test.each([
  ['make sure we never log PII', 'pii_checker'],
  ['Review db/migrate for long locks', 'migration_reviewer'],
  ['Fix the bug, commit and open the PR', 'bug_fixer'],
  ['Review the code. Return JSON.', 'code_reviewer'],
  ['src/cart をリファクタリング', 'code_refactorer'],
  ['Explain source-backed claims', 'code_explainer'],
  ['bump deps', 'dependency_worker'],
  ['Review diffs for correctness, tests and security', 'correctness_reviewer'],
  ['Implement background jobs', 'code_worker'],
  ['Fix bugs from the issue tracker', 'bug_fixer'],
  ['Check the licences, and flag any GPL', 'license_checker'],
  ['Review the PR, findings in YAML please', 'pr_reviewer'],
  ['Answer questions about src/cart, one paragraph max', 'code_explorer'],
  ['Implement features from tickets', 'feature_worker'],
  ['src/cart のエラーハンドリングをレビュー', 'error_handling_reviewer'],
])('%j is named %s', (purpose, name) => {
  expect(readPurpose(purpose).names[0]).toBe(name);
});
