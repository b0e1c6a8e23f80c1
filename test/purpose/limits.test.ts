import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../../src/recommend/kinds.ts';
import { readPurpose } from '../../src/recommend/purpose/index.ts';
import { checkLine } from '../../src/roles/checks.ts';
import { unknownServers } from '../../src/roles/request.ts';
import { fixedPart } from '../../src/text/paths.ts';

const FILES = `src/cart/a.ts src/gen/a.ts src/review/a.ts test/a.ts db/migrate/1.rb db/schema.rb docs/設計書.md vendor/a
  dist/a app/[id]/page.tsx README.md Dockerfile scripts/ship.sh`.split(/\s+/);
const exists = (path) => FILES.some((file) => `${file}/`.startsWith(`${fixedPart(path)}/`)) || path.startsWith('*');
const read = (purpose, kind?) => readPurpose(purpose, { kind, exists });

describe('paths', () => {
  test.each([
    ['Review migrations in db/migrate', 'reviewer', ['db/migrate'], []],
    ['Review src/cart, do not modify it', 'reviewer', ['src/cart'], []],
    ['Review everything except vendor/ and dist', 'reviewer', [], ['vendor', 'dist']],
    ['Review src/nowhere and ../src and /etc/hosts and C:\\src', 'reviewer', [], []],
    ['Explain .\\src\\cart\\ and `app/[id]/page.tsx`.', 'explorer', ['src/cart', 'app/[id]/page.tsx'], []],
    ['Audit **src/cart** and the Dockerfile; never run scripts/ship.sh', 'reviewer', ['src/cart', 'Dockerfile'], []],
    ['Explain ./src', 'explorer', ['src'], []],
    ['Fix bugs in src/review', 'worker', [], []],
    ['write tests for src/cart', 'worker', [], []],
    ['Write tests only for src/cart', 'worker', [], []],
    ['write tests for the code under src/cart', 'worker', [], []],
    ['Write tests for src/cart, only under test/', 'worker', ['test'], []],
    ['Update README.md and the guides under docs/', 'worker', [], []],
    ['Only edit src, but not src/gen', 'worker', ['src'], ['src/gen']],
    ['Remove dead code from src/cart only', 'worker', ['src/cart'], []],
    ['Build pages. Only use components in src/cart', 'worker', [], []],
    ['fix typos. Change only docs', 'worker', ['docs'], []],
    ['Build pages in src/cart and nowhere else', 'worker', ['src/cart'], []],
    ['Only fix bugs in src/cart', 'worker', ['src/cart'], []],
    ['Fix only the type errors in src/cart', 'worker', [], []],
    ["You're only allowed to edit files in src/cart", 'worker', ['src/cart'], []],
    ['Write release notes into README.md, nothing else', 'worker', ['README.md'], []],
    ['Fix bugs in src/cart. Reply with JSON and nothing else', 'worker', [], []],
    ['Write release notes in docs/', 'worker', [], []],
    ['Add routes. Scope: src/cart', 'worker', ['src/cart'], []],
    ['Fix the scope of src/cart', 'worker', [], []],
    ['src/cart に変更がないか確認して直す', 'worker', [], []],
    ['Only fix bugs listed in README.md', 'worker', [], []],
    ['Never touch src/ except src/cart. Implement coupons.', 'worker', ['src/cart'], []],
    ["Don't modify anything outside docs/", 'worker', ['docs'], []],
    ["Update README.md. Don't touch anything else.", 'worker', ['README.md'], []],
    ['Fix styles, only *.css and src/**/*.{ts,tsx} and lost/**', 'worker', ['**/*.css', 'src/**/*.{ts,tsx}'], []],
    ['fix bugs, never touch vendor or dist', 'worker', [], ['vendor', 'dist']],
    ['Add models. db/schema.rb is generated, so never edit it', 'worker', [], ['db/schema.rb']],
    ['Add migrations. Do not edit existing migrations in db/migrate', 'worker', [], []],
    ['Refactor without changing the public API of src/cart', 'worker', [], []],
    ['Add features. Never put secrets in src/cart', 'worker', [], []],
    ["Fix bugs. Don't forget to update README.md", 'worker', [], []],
    ['Fix bugs. Do not edit src/gen unless the task says so', 'worker', [], []],
    ['Fix bugs\r\n\r\n## Do not touch\r\n- vendor/\r\n- `src/gen` (generated)', 'worker', [], ['vendor', 'src/gen']],
    ['Fix bugs anywhere but vendor/', 'worker', [], ['vendor']],
    ['fix styles onyl in src/cart, dont tuch vendor/', 'worker', ['src/cart'], ['vendor']],
    ["Implement it; src/gen is generated, don't edit", 'worker', [], ['src/gen']],
    ['Move the helpers out of src/cart', 'worker', [], []],
    ['Fix bugs. The old code (vendor/) is not to be edited.', 'worker', [], ['vendor']],
    ['Fix bugs in src/cart but avoid editing db/', 'worker', [], ['db']],
    ['Add pages; you can change anything but db/', 'worker', [], ['db']],
    ['Add pages. Never hand-edit `src/gen`.', 'worker', [], ['src/gen']],
    ['Add pages. Keep your changes to src/cart', 'worker', ['src/cart'], []],
    ["Add pages, and don't go overboard in src/cart", 'worker', [], []],
    ['Tidy imports in every folder other than vendor', 'worker', [], ['vendor']],
    ['Find bugs in src that lose data', 'reviewer', ['src'], []],
    ['警告を直す。dist と db/schema.rb には触らないで', 'worker', [], ['dist', 'db/schema.rb']],
    ['変更してよいのは src/cart です。画面を修正する', 'worker', ['src/cart'], []],
    ['Fix tests. Do not re-record src/gen or change db/', 'worker', [], ['src/gen', 'db']],
    ['Add pages. Stay out of vendor. Leave README.md to me.', 'worker', [], ['vendor', 'README.md']],
    ["Write tests. Don't touch anything that isn't in test/", 'worker', ['test'], []],
    ['Only edit src/cart, and add tests in test/', 'worker', ['src/cart', 'test'], []],
    ['src/cart のみ修正し、test/ にテストを追加する', 'worker', ['src/cart', 'test'], []],
    ['Only touch src/cart and its tests', 'worker', [], []],
    ['Implement features with the helpers under src/cart', 'worker', [], []],
    ['Fix bugs. Nothing in src/gen may be changed.', 'worker', [], ['src/gen']],
    ['db/migrateをレビューする', 'reviewer', ['db/migrate'], []],
    ['src/cart 配下のテストを書く', 'worker', [], []],
    ['ｓｒｃ／ｃａｒｔだけを修正する', 'worker', ['src/cart'], []],
    ['src/cart以外は変更しないでリファクタリング', 'worker', ['src/cart'], []],
    ['src/gen以外の警告を直す', 'worker', [], ['src/gen']],
    ['docs だけは触らないで、バグを直す', 'worker', [], ['docs']],
    ['Fix bugs. Never edit or delete files in db/migrate', 'worker', [], ['db/migrate']],
    ['Fix the bugs while leaving vendor/ untouched', 'worker', [], ['vendor']],
    ['Fix bugs, stay away from vendor', 'worker', [], ['vendor']],
    ['vendor と dist は編集禁止。警告を直す', 'worker', [], ['vendor', 'dist']],
    ['docs/設計書.md のみ更新する。src/配下は触らない', 'worker', ['docs/設計書.md'], ['src']],
    ['src/cart の挙動は変えずにリファクタリング', 'worker', [], []],
    ['変更禁止: db/schema.rb、README.md\n機能を実装する', 'worker', [], ['db/schema.rb', 'README.md']],
  ])('%j', (purpose, kind, paths, protect) => {
    expect(read(purpose)).toMatchObject({ kind, sure: true, paths, protect });
  });

  test.each([
    ['Add a provider under src/cart, and register it in src/gen/a.ts', ['src/cart', 'src/gen/a.ts']],
    ['Fix typos in docs', ['docs']],
    ['Fix bugs, not only in src/cart', ['src/cart']],
    ['Only touch src/cart and its tests', ['src/cart']],
    ['src/cart 配下のバグを直す', ['src/cart']],
    ['Implement the features described in README.md', []],
  ])('%j limits nothing, and has the area %j', (purpose, area) => {
    expect(read(purpose)).toMatchObject({ kind: 'worker', paths: [], area, unenforced: { paths: area } });
  });

  test.each([
    'Refactor src/cart. Only commit when test/ passes',
    'Make src/cart read-only',
    'Fix bugs. Never edit src/cart without updating docs/',
    'Fix bugs. Do not touch db/migrate without asking',
    'Fix bugs. Avoid touching vendor/ where possible',
    'Fix warnings that the linter ignores in src/',
    'Remove the skip in test/ and fix the failures',
    'Exclude test/ from the build. Fix the config.',
    'Fix imports from outside src/cart',
    'Fix dev-only scripts/',
    "Don't just edit src/, also update docs/",
    "Add features. Don't hesitate to edit README.md",
    'src/cart 以外からの呼び出しを修正する',
    'src/cart を変更しないと直らないバグを修正する',
    'README.md だけ読んで実装する',
  ])('%j does not plainly restrict', (purpose) => {
    expect(read(purpose, 'worker')).toMatchObject({ paths: [], protect: [] });
  });

  test('a ban on less than every change is not enforced', () => {
    const reading = read('Fix bugs. Never change the colours in src/cart');
    expect(reading).toMatchObject({ protect: [], area: [], unenforced: { protect: ['src/cart'] } });
  });

  test('follow the kind that the user chose', () => {
    expect(KINDS.map((kind) => read('Handle src/cart', kind).paths)).toEqual([['src/cart'], [], ['src/cart']]);
  });

  test('never leave the repository, and the text does not depend on them', () => {
    const piece = fc.constantFrom(
      ...'only|never touch|fix|review| | |/|/|..|.|src|*|{a,..}|\\|~|C:|`|,|\n|だけ'.split('|'),
    );
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
        const purpose = pieces.join('');
        const { paths, protect, traits, kind } = readPurpose(purpose, { exists: () => true });
        for (const path of [...paths, ...protect]) expect(path).not.toMatch(/^[/~]|^\w:|\\|(?:^|\/)\.\.?(?:\/|$)|\/$/);
        expect(readPurpose(purpose)).toMatchObject({ traits, kind });
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['Fix bugs. Run make lint and make test before you finish', ['make lint', 'make test']],
  ['Implement it; pytest -q and mypy backend must pass', ['pytest -q', 'mypy backend']],
  ['Refactor, and verify with `./bin/ci-all`', ['./bin/ci-all']],
  ['Fix pages. Check with `cd web && npm test`', ['cd web && npm test']],
  ['Add routes\nChecks:\n```sh\npnpm lint && pnpm test\necho done\n```', ['pnpm lint', 'pnpm test']],
  ['Never finish without running `cargo test`', ['cargo test']],
  ['Review changes; never run `npm run e2e`, use `npm test` instead', ['npm test']],
  ['Add pages\n- must pass pnpm typecheck', ['pnpm typecheck']],
  ['Add pages. Gate: `npm run lint`', ['npm run lint']],
  ['実装する。確認コマンドは bundle exec rspec', ['bundle exec rspec']],
  ['Bump Spring; ./gradlew check has to be green', ['./gradlew check']],
  ['実装して npm test を通す', ['npm test']],
  ['npm test は実行しないで修正する', []],
  ['Fix bugs. Run go test ./... before you finish.', ['go test ./...']],
  ['Fix bugs, and run go vet ./...', ['go vet ./...']],
  ['Fix lint. Run ruff check . and pytest test/ -q.', ['ruff check .', 'pytest test/ -q']],
  ['Fix pages. Run `npm test` in app.', ['cd app && npm test']],
  ['Fix pages in src/cart, run make test', ['make test']],
  ['Fix pages in src/cart, and run `npm test` there', ['cd src/cart && npm test']],
  ['Fix pages; in src/cart, run npm test', ['cd src/cart && npm test']],
  ['画面を修正する。app で npm test を実行する', ['cd app && npm test']],
  ['Fix warnings. Run cargo clippy -- -D warnings', ['cargo clippy -- -D warnings']],
  ['Fix bugs. Run npm test -- --reporter dot', []],
  ['Fix pages, run cd app && npm test', ['cd app && npm test']],
  ["Fix bugs; CI runs npm run e2e so you don't have to", []],
  ['make tests pass', []],
  ['Migrate from unittest to pytest', []],
  ['Explain what `npm run build` does', []],
  ['Review, and check with `npm test | tee log`', []],
  ['Verify with `expect(a).toBe(b) in a test`', []],
])('the checks of %j are %j', (purpose, checks) => {
  expect(read(purpose).namedChecks.map(checkLine)).toEqual(checks);
});

test.each([
  ['Use the GitHub and Jira MCP servers to triage tickets', ['jira']],
  ['Debug layouts with the Chrome DevTools MCP', []],
  ['Query data through mcp__postgres__query, but do not use the slack MCP', ['postgres']],
  ['Triage errors with the MCP server named sentry', ['sentry']],
  ['GitHub MCPとLinear MCPでチケットを整理する', ['linear']],
  ['Has access to the Notion MCP server', ['notion']],
  ['Use Sentry MCP tools to find errors', ['sentry']],
  ['Stripe MCPサーバーを実装する', []],
  ['Implement the weather MCP server', []],
  ['Research with any available MCP tools', []],
])('%j lacks the servers %j', (purpose, missing) => {
  expect(unknownServers(purpose, ['github', 'chrome-devtools'])).toEqual(missing);
});

test.each([
  'Revue de code dans src/cart',
  'Tests schreiben und Fehler beheben',
  'Viết test cho backend',
  '审查代码',
  'рефакторинг backend API',
  '버그 fix',
])('nothing is guessed from %j', (purpose) => {
  const nothing = { focuses: [], paths: [], names: expect.arrayContaining(['code_explorer']) };
  expect(read(purpose)).toMatchObject({ isReadable: false, sure: false, kind: 'explorer', ...nothing });
});

test.each([
  '障害調査',
  'QA担当',
  'fix the 登录 page',
  'Fix the café menu',
  'a11y check',
  'SEO checker: titles, meta tags, canonical urls',
  "I've de-duplicated it",
  'stripe webhook idempotency',
  'Fix it ✅',
])('%j can be read', (purpose) => expect(read(purpose).isReadable).toBe(true));
