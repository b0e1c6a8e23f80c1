import { describe, expect, test } from 'vitest';
import { Disk } from '../../src/disk/files.ts';
import { suggestRoles } from '../../src/recommend/suggestions.ts';
import { formattingOf } from '../../src/repo/survey.ts';
import { surveyOf } from '../../src/roles/checks.ts';
import { pkg, repoOf, survey, under } from './support.ts';

const many = (amount, name) =>
  Object.fromEntries(Array.from({ length: amount }, (_, index) => [name(1000 + index), '']));
const needs = (...names) => pkg({}, { dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });
const FASTAPI = { 'pyproject.toml': '[project]\ndependencies = ["fastapi"]\n' };
const SHOP = {
  ...under('api', FASTAPI),
  ...under('web', {
    ...pkg({ e2e: 'playwright test' }, { dependencies: { 'react-dom': '1', stripe: '1' } }),
    'tsconfig.json': '{}',
    'playwright.config.ts': '',
  }),
  ...many(140, (number) => `api/db/migrate/${number}_a.py`),
  ...many(3, (number) => `web/e2e/${number}.spec.ts`),
  ...many(2, (number) => `infra/prod/${number}.tf`),
  ...many(20, (number) => `docs/${number}.md`),
  'tests/test_a.py': '',
};
const suggested = async (files) => suggestRoles(await survey(files));

test('the areas of an app', async () => {
  const { areas } = await survey({
    ...SHOP,
    'tests/test_a.py': '',
    ...under('examples/a', FASTAPI),
    ...under('odd`name', FASTAPI),
  });
  expect(areas.map(({ folder, kind, stacks }) => [folder, kind, ...stacks].join(' '))).toEqual([
    'api code FastAPI Python',
    'web code React TypeScript',
    'docs docs',
    'infra infrastructure Terraform',
    'web/e2e e2e Playwright',
    'api/db/migrate migrations',
  ]);
});

test('the personal scope has no survey', async () => {
  expect(await surveyOf({ files: new Disk(), place: { ...repoOf(SHOP), scope: 'personal' } })).toBeUndefined();
});

describe('suggestions', () => {
  test('at most five, each with its evidence', async () => {
    expect((await suggested(SHOP)).map(({ name, kind, why, area, paths }) => [name, kind, why, area, paths])).toEqual([
      ['frontend_worker', 'worker', 'React in web', ['web'], []],
      ['backend_worker', 'worker', 'FastAPI in api', ['api'], []],
      ['migration_reviewer', 'reviewer', 'api/db/migrate has 140 migrations', [], ['api/db/migrate']],
      ['infra_reviewer', 'reviewer', 'Terraform in infra', [], ['infra']],
      ['e2e_tester', 'worker', 'web/e2e has 3 files', ['web/e2e'], []],
    ]);
  });

  test('the names of folders tell the sides where no framework does', async () => {
    const files = {
      ...under('apps/web', pkg({})),
      ...under('apps/api', pkg({})),
      ...under('packages/client', pkg({})),
    };
    expect((await suggested(files)).map(({ area }) => area)).toEqual([['apps/web'], ['apps/api']]);
  });

  test('a side that lies at the root gets its own folders, and not the other side', async () => {
    const files = {
      ...needs('vue'),
      'src/a.vue': '',
      'index.html': '',
      'docs/a.md': '',
      'src-tauri/Cargo.toml': '[dependencies]\ntauri = "2"',
    };
    expect((await suggested(files)).map(({ area }) => area)).toEqual([['src'], ['src-tauri']]);
  });

  test.each([
    ['an empty repo', {}],
    ['a library', { ...needs('lodash'), 'docs/a.md': '', 'test/a.js': '' }],
    ['one app', needs('next')],
    ['a first migration', { 'migrations/0001_initial.py': '' }],
    ['guides to migrating', many(5, (number) => `migrations/${number}.md`)],
    ['migrations of settings', many(5, (number) => `internal/config/migrations/${number}.go`)],
    ["a test app's migrations", many(5, (number) => `django_test_app/main/migrations/${number}.py`)],
    ["a fixture's migrations", many(5, (number) => `test/fixtures/migrations/${number}.sql`)],
  ])('%s suggests none', async (_title, files) => expect(await suggested(files)).toEqual([]));
});

test.each([
  [{}, [undefined, undefined]],
  [{ 'biome.json': '{}' }, ['biome', '\t']],
  [
    {
      'biome.jsonc':
        '{"formatter":{"indentStyle":"space","lineWidth":120}, /* a */ "json":{"formatter":{"indentWidth":4}}}',
    },
    ['biome', '    '],
  ],
  [{ 'biome.json': '{"formatter":{"enabled":false}}', '.prettierrc': 'useTabs: true\n' }, ['prettier', '\t']],
  [
    { 'prettier.config.js': 'export default { printWidth: 100, overrides: [{ options: { tabWidth: 8 } }] }' },
    ['prettier', '  '],
  ],
  [
    { ...pkg({}, { prettier: {} }), '.editorconfig': '[*]\nindent_size = 4\n[*.md]\nindent_size = 3\n' },
    ['prettier', '    '],
  ],
  [{ '.editorconfig': '[*]\nindent_style = tab\n[*.{json,yml}]\nindent_style = space\n' }, [undefined, '  ']],
])('the formatter of %j', (files, expected) => {
  const { formatter, indent } = formattingOf({ files: new Disk(), place: repoOf(files) });
  expect([formatter, indent]).toEqual(expected);
});
