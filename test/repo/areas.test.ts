import { describe, expect, test } from 'vitest';
import { Disk } from '../../src/disk/files.ts';
import { suggestRoles } from '../../src/recommend/suggestions.ts';
import { surveyRepo } from '../../src/repo/survey.ts';
import { pkg, repoOf, survey, under } from './support.ts';

const many = (amount, name) =>
  Object.fromEntries(Array.from({ length: amount }, (_, index) => [name(1000 + index), '']));
const needs = (...names) => pkg({}, { dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });
const FASTAPI = { 'pyproject.toml': '[project]\ndependencies = ["fastapi"]\n' };
const SHOP = {
  ...under('api', FASTAPI),
  ...under('web', {
    ...needs('react-dom', 'stripe', '@playwright/test'),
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

test('the personal scope has an empty survey', async () => {
  const found = await surveyRepo(new Disk(), { ...repoOf({ ...SHOP, ...pkg({ test: 'jest' }) }), scope: 'personal' });
  expect(found).toMatchObject({ areas: [], checks: [], formatter: undefined });
});

describe('suggestions', () => {
  test('at most five, each with its evidence', async () => {
    expect((await suggested(SHOP)).map(({ name, kind, why, paths }) => [name, kind, why, paths])).toEqual([
      ['frontend_worker', 'worker', 'React in web', ['web']],
      ['backend_worker', 'worker', 'FastAPI in api', ['api', 'tests']],
      ['migration_reviewer', 'reviewer', 'api/db/migrate has 140 files', ['api/db/migrate']],
      ['infra_reviewer', 'reviewer', 'Terraform in infra', ['infra']],
      ['e2e_tester', 'worker', 'web/e2e has 3 files', ['web/e2e', 'web/playwright.config.ts']],
    ]);
  });

  test('the names of folders tell the sides where no framework does', async () => {
    const files = {
      ...under('apps/web', pkg({})),
      ...under('apps/api', pkg({})),
      ...under('packages/client', pkg({})),
    };
    expect((await suggested(files)).map(({ paths }) => paths)).toEqual([['apps/web'], ['apps/api']]);
  });

  test('a side that lies at the root gets its own folders, and not the other side', async () => {
    const files = {
      ...needs('vue'),
      'src/a.vue': '',
      'index.html': '',
      'docs/a.md': '',
      'src-tauri/Cargo.toml': '[dependencies]\ntauri = "2"',
    };
    expect((await suggested(files)).map(({ paths }) => paths)).toEqual([
      ['src', '*.html', 'package.json'],
      ['src-tauri'],
    ]);
  });

  test.each([
    ['an empty repo', {}],
    ['a library', { ...needs('lodash'), 'docs/a.md': '', 'test/a.js': '' }],
    ['one app', needs('next')],
    ['a first migration', { 'migrations/0001_initial.py': '' }],
    ['guides to migrating', many(5, (number) => `migrations/${number}.md`)],
    ["a fixture's migrations", many(5, (number) => `test/fixtures/migrations/${number}.sql`)],
  ])('%s suggests none', async (_title, files) => expect(await suggested(files)).toEqual([]));
});

test.each([
  [{}, [undefined, undefined, undefined]],
  [{ 'biome.json': '{}' }, ['biome', '\t', 80]],
  [
    {
      'biome.jsonc':
        '{"formatter":{"indentStyle":"space","lineWidth":120}, /* a */ "json":{"formatter":{"indentWidth":4}}}',
    },
    ['biome', '    ', 120],
  ],
  [{ 'biome.json': '{"formatter":{"enabled":false}}', '.prettierrc': 'useTabs: true\n' }, ['prettier', '\t', 80]],
  [
    { 'prettier.config.js': 'export default { printWidth: 100, overrides: [{ options: { tabWidth: 8 } }] }' },
    ['prettier', '  ', 100],
  ],
  [
    { ...pkg({}, { prettier: {} }), '.editorconfig': '[*]\nindent_size = 4\n[*.md]\nindent_size = 3\n' },
    ['prettier', '    ', 80],
  ],
  [
    { '.editorconfig': '[*]\nindent_style = tab\n[*.{json,yml}]\nindent_style = space\n' },
    [undefined, '  ', undefined],
  ],
])('the formatter of %j', async (files, expected) => {
  const { formatter, indent, lineWidth } = await survey(files);
  expect([formatter, indent, lineWidth]).toEqual(expected);
});
