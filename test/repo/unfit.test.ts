import { describe, expect, test } from 'vitest';
import { suggestRoles } from '../../src/recommend/suggestions.ts';
import { cases, checks, pkg, shown, survey, under } from './support.ts';

const make = (target, line) => ({ Makefile: `${target}:\n\t${line}\n` });
const workflow = (step) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  check:\n    steps:\n      - ${step}\n`,
});
const many = (amount, name) => Object.fromEntries(Array.from({ length: amount }, (_, index) => [name(index), '']));
const needs = (name, scripts = {}) => pkg(scripts, { dependencies: { [name]: '1' } });
const GROWN = many(25, (index) => `src/${index}.ts`);
const LINTED = pkg({ lint: 'eslint .' });
const FIXED = pkg({ lint: 'eslint --fix .' });

describe('a program that we do not know', () => {
  test.each([
    'docker compose exec app ./vendor/bin/pint',
    './vendor/bin/sail pint',
    'go run mvdan.cc/gofumpt@latest -w .',
    'dotnet csharpier .',
    'hatch run lint:fmt',
    'sqlfluff fix',
    'graphql-codegen && sqlfluff lint',
    'php artisan db:wipe && sqlfluff lint',
    'alembic downgrade base && sqlfluff lint',
    'tsx scripts/seed.ts && sqlfluff lint',
    'psql -c "TRUNCATE users" && sqlfluff lint',
  ])('is left out: %s', async (line) => {
    expect(await checks(make('lint', line))).toEqual([]);
  });

  test.each([
    'docker compose exec app ./vendor/bin/pint --test',
    'sqlfluff lint --format json',
    'sqlfluff lint db/seed',
  ])('is named: %s', async (line) => {
    expect(await checks({ ...make('lint', line), 'a.py': '' })).not.toEqual([]);
  });
});

describe('what a check reaches', () => {
  const runner = (other) => ({
    ...pkg({ check: 'node scripts/all.js "first:npm run a" "second:npm run b"', a: 'tsc', b: other }),
    'scripts/all.js': '',
  });
  cases([
    ['commands handed to a script', runner('eslint .'), ['npm run check']],
    ['a fixer handed to a script', runner('eslint --fix .'), []],
    [
      'a formatter that a script starts',
      { ...pkg({ lint: 'python lint.py' }), 'lint.py': 'subprocess.run(["black", "."])\n' },
      [],
    ],
    ['a script too large to read', { ...pkg({ lint: 'tsc && sh a.sh' }), 'a.sh': '#'.repeat(600_000) }, []],
    ['a fixer behind Wireit', pkg({ lint: 'wireit' }, { wireit: { lint: { command: 'eslint --fix' } } }), []],
    ['the removal of kept files', { ...pkg({ lint: 'rm -rf data && eslint .' }), 'data/a.json': '' }, []],
    [
      "a member's update behind Bun's filter",
      { ...pkg({ test: "bun --filter '*' test" }, { workspaces: ['a'] }), ...under('a', pkg({ test: 'jest -u' })) },
      [],
    ],
    ['a writer of types', pkg({ types: 'wrangler types' }), []],
    ['a vague name that nothing vouches for', pkg({ test: 'jest', validate: 'doctor' }), ['npm test']],
    ['the settings of production', pkg({ test: 'dotenv -e .env.production -- jest' }), []],
  ]);
});

test.each([
  ['packages/**', 'packages/a/b'],
  ['tools/{a,b}', 'tools/b'],
])('the members in %s are followed', async (pattern, folder) => {
  const workspace = (member) => ({
    ...pkg({ lint: 'npm run lint --workspaces' }, { workspaces: ['apps/*', pattern] }),
    ...under('apps/web', LINTED),
    ...under(folder, member),
  });
  expect(await checks(workspace(LINTED))).toEqual(['npm run lint']);
  expect(await checks(workspace(FIXED))).not.toContain('npm run lint');
});

describe('the package manager, with no lock file of its own', () => {
  const APART = { ...pkg({}), 'pnpm-lock.yaml': '', ...under('plugin', LINTED) };
  cases([
    ['is the one that CI runs', { ...APART, ...workflow('run: cd plugin && npm run lint') }, ['plugin: npm run lint']],
    ['is the one that the docs run', { ...LINTED, 'CONTRIBUTING.md': '`bun run lint`' }, ['bun run lint']],
    [
      'or with two',
      { ...LINTED, 'yarn.lock': '', 'package-lock.json': '', ...workflow('run: npm run lint') },
      ['npm run lint'],
    ],
    ['is otherwise the one above', APART, ['plugin: pnpm run lint']],
  ]);
});

describe('a check that cannot pass', () => {
  const MYPY = { 'pyproject.toml': '[tool.mypy]\n', 'src/a.py': '' };
  const CREDO = { 'mix.exs': '{:credo, "1"}' };
  cases([
    ['`next lint` with no config', { ...pkg({ lint: 'next lint' }), ...GROWN }, []],
    ['`next lint` with one', { ...pkg({ lint: 'next lint' }), ...GROWN, '.eslintrc.json': '{}' }, ['npm run lint']],
    [
      "a member's tool in the root's docs",
      {
        ...pkg({}, { workspaces: ['app'] }),
        ...under('app', needs('jest', { test: 'jest' })),
        'CONTRIBUTING.md': '`npx jest --ci`',
      },
      ['app: npm test'],
    ],
    [
      "another project's environment",
      { 'pyproject.toml': '[project]\n', 'uv.lock': '', 'api/pyproject.toml': '[tool.pytest]\n' },
      ['api: pytest'],
    ],
    ['`tsc` with nothing to check', { ...pkg({}), 'CONTRIBUTING.md': '`npx tsc --noEmit`' }, []],
    [
      '`next lint` after Next.js dropped it',
      { ...pkg({ lint: 'next lint' }, { dependencies: { next: '^16.1.0' } }), '.eslintrc.json': '{}' },
      [],
    ],
    [
      'tests built for a chip',
      { 'Cargo.toml': '[package]\n', '.cargo/config.toml': '[build]\ntarget = "thumbv7"\n' },
      [],
    ],
    ['a linter that CI mutes', { ...CREDO, ...workflow('run: mix credo --mute-exit-status') }, []],
    ['a linter that CI lets fail', { ...MYPY, ...workflow('{ run: mypy src, continue-on-error: true }') }, []],
  ]);
});

describe('what is no part of the everyday checks', () => {
  const FLUTTER = { 'pubspec.yaml': 'sdk: flutter', 'CONTRIBUTING.md': '`flutter analyze`' };
  cases([
    [
      'a copied dependency',
      { ...FLUTTER, 'dependencies/a/pubspec.yaml': '', 'dependencies/a/test/a': '' },
      ['flutter analyze'],
    ],
    ['a guess for a package far down', { ...FLUTTER, 'supabase/functions/deno.json': '{}' }, ['flutter analyze']],
    [
      'end-to-end tests of any tool',
      { ...pkg({ test: 'jest' }), ...under('e2e-web', { ...pkg({ test: 'cucumber-js' }), 'a.js': '' }) },
      ['npm test'],
    ],
  ]);
});

describe('suggested roles', () => {
  const roles = async (files) => {
    const found = await survey(files);
    const described = async ({ name, area, paths: limits }, paths = [...area, ...limits]) => [
      name,
      { paths, checks: shown((await found.checksFor(paths)).checks) },
    ];
    return Object.fromEntries(await Promise.all((await suggestRoles(found)).map((role) => described(role))));
  };
  const SQL = many(3, (index) => `db/migrations/00${index}_a.sql`);
  const API = under('api', needs('express', { test: 'jest', lint: 'eslint .' }));
  const WEB = under('web', needs('next', { test: 'vitest run' }));
  const SPECS = many(2, (index) => `e2e/${index}.spec.ts`);

  test.each(['migrations/postgres', 'sql'])('migrations in %s', async (folder) => {
    expect((await roles(many(3, (index) => `${folder}/00${index}_a.sql`))).migration_reviewer.paths).toEqual([folder]);
  });

  test("a dialect's migrations may be in any language", async () => {
    const found = await roles(many(3, (index) => `migration/sqlite/00${index}-a.ts`));
    expect(found.migration_reviewer.paths).toEqual(['migration/sqlite']);
  });

  test("none doubles a role of the repo's own", async () => {
    const found = await survey({ ...API, ...WEB, ...SQL, ...many(15, (index) => `docs/${index}.md`) });
    const names = async (...taken) => (await suggestRoles(found, taken)).map(({ name }) => name);
    expect(await names('Frontend-Dev', 'db-migrations-auditor', 'documentation')).toEqual(['backend_worker']);
    expect(await names('frontend_reviewer', 'backend_worker', 'docs')).toEqual([
      'frontend_worker',
      'migration_reviewer',
    ]);
  });

  test('a server among the crates of a desktop app does not rename it', async () => {
    const crates = {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n[dependencies]\ntauri = "2"\n',
      'crates/serve/Cargo.toml': '[dependencies]\naxum = "1"\n',
    };
    const [, { why }] = await suggestRoles(await survey({ ...WEB, ...under('src-tauri', crates) }));
    expect(why).toBe('Tauri in src-tauri');
  });

  test('a side with no checks gets none of another stack', async () => {
    const files = { 'Cargo.toml': '[package]\nname = "a"\n', ...WEB, ...under('api', needs('express')) };
    expect((await roles(files)).backend_worker.checks).toEqual([]);
  });

  test('a server that renders mails is a back end, and a worker with a health check is not', async () => {
    const server = under('apps/server', pkg({}, { dependencies: { '@nestjs/core': '1', react: '1' } }));
    const found = await roles({ ...WEB, ...server, ...under('apps/jobs', needs('hono')) });
    expect(found.backend_worker.paths).toEqual(['apps/server']);
  });

  test("an operator's manifests are no infrastructure", async () => {
    expect(await roles({ 'config/crd/kustomization.yaml': '', 'config/crd/a.yaml': '' })).toEqual({});
  });

  test('a library with a website has no sides', async () => {
    expect(await roles({ ...under('website', needs('astro')), ...under('packages/server', pkg({})) })).toEqual({});
  });

  test('queries are no migrations, and plans are no docs', async () => {
    expect(await roles(many(3, (index) => `sql/query${index}.sql`))).toEqual({});
    expect(await roles({ ...many(20, (index) => `docs/plans/${index}.md`), 'docs/a.md': '' })).toEqual({});
  });

  test('an end-to-end tester needs a way to run its tests', async () => {
    expect(await roles({ ...pkg({ test: 'jest' }), ...SPECS })).toEqual({});
    const files = { ...pkg({ e2e: 'playwright test' }), 'playwright.config.ts': '', 'pnpm-lock.yaml': '', ...SPECS };
    expect((await roles(files)).e2e_tester.checks).toEqual(['pnpm run e2e']);
    expect(await checks(files)).toEqual([]);
  });

  test('tools, docs and a desktop client are no part of a side', async () => {
    const others = {
      ...under('utils/mock', needs('next')),
      ...under('packages/docs-site', needs('astro')),
      'desktop/src-tauri/Cargo.toml': '[dependencies]\ntauri = "2"\n',
    };
    const found = await roles({ ...API, ...WEB, ...others });
    expect([found.backend_worker.paths, found.frontend_worker.paths]).toEqual([['api'], ['web']]);
  });

  test("a package with no checks does not bring in the other side's", async () => {
    const root = pkg({ test: 'turbo run test' }, { workspaces: ['api', 'web', 'ui'] });
    const { frontend_worker } = await roles({ ...root, ...API, ...WEB, ...under('ui', pkg({})) });
    expect(frontend_worker).toEqual({ paths: ['web'], checks: ['web: npm test'] });
  });
});

test.each(['go test -coverprofile=cover.out ./...', 'pytest --junitxml report.xml'])(
  'a report does not make a task one that rewrites: %s',
  async (line) => expect(await checks(make('test', line))).toEqual(['make test']),
);
