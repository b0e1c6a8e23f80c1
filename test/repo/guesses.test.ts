import { describe, expect, test } from 'vitest';
import { suggestRoles } from '../../src/recommend/suggestions.ts';
import { cases, checks, pkg, survey, under } from './support.ts';

const workflow = (name, ...steps) => ({
  [`.github/workflows/${name}.yml`]: `on: push\njobs:\n  a:\n    steps:\n${steps.map((one) => `      - ${one}\n`).join('')}`,
});
const see = (name) => `see .github/workflows/${name}.yml`;
const CRATE = { 'Cargo.toml': '[package]\nname = "a"\n' };
const GO = { 'go.mod': 'module a\n' };
const UNQUOTABLE = 'run: cargo test $FLAGS';

describe("a stack's convention", () => {
  cases([
    [
      'gives way to tests that CI starts above it',
      { ...CRATE, ...under('bindings', CRATE), ...workflow('ci', UNQUOTABLE) },
      [see('ci')],
    ],
    [
      'stays where CI only tests a folder beside it',
      { ...GO, ...under('engine', CRATE), ...workflow('ci', `{ ${UNQUOTABLE}, working-directory: engine }`) },
      ['go test ./...', see('ci')],
    ],
    [
      'is not for a tool far down, where CI tests the rest',
      { ...GO, ...under('editors/plugin', CRATE), ...workflow('ci', 'run: go test ./...') },
      ['go test ./...'],
    ],
    [
      'is not for a second build beside instructed tests',
      { 'CMakeLists.txt': '', 'MODULE.bazel': '', 'AGENTS.md': '`ctest --preset dev`' },
      ['see AGENTS.md'],
    ],
    ['is not for an extension', { 'Cargo.toml': '[package]\n[dependencies]\npyo3 = "1"\n' }, []],
    [
      'stays where CI builds without the tests',
      { 'build.gradle': '', gradlew: '', ...workflow('ci', 'run: ./gradlew build -x test') },
      ['./gradlew test'],
    ],
    ["gives way to Pixi's task", { 'pytest.ini': '', 'pixi.toml': '[tasks]\ntest = "pytest"\n' }, ['see pixi.toml']],
    ['stays where Pixi has no such task', { ...CRATE, 'pixi.toml': '[tasks]\nstart = "a"\n' }, ['cargo test']],
  ]);
});

describe("a package's build", () => {
  const web = under('web', pkg({ build: 'vite build' }));
  cases([
    ['is left out beside other checks', { ...GO, ...web }, ['go test ./...']],
    ['is named where there is none', web, ['web: npm run build']],
  ]);
});

describe('a target', () => {
  const fetching = (tool) => ({
    ...GO,
    Makefile: `TOOL = linter\nlint: ${tool}\n\tgo vet ./...\n${tool}:\n\tunzip a.zip\n`,
  });
  cases([
    ['may fetch its tool', fetching('bin/linter'), ['go test ./...', 'make lint']],
    ['may fetch it by a variable', fetching('$(TOOL)'), ['go test ./...', 'make lint']],
    ['called `check` may be about a release', { Makefile: 'check:\n\tnotary log\n' }, []],
    [
      'is not named for special ones that CI calls together',
      { Makefile: 'test_a test_b:\n\tbats $@\n', ...workflow('ci', 'run: make test_a test_b') },
      [see('ci')],
    ],
    ['that needs a terminal is no test', { Makefile: 'test:\n\tdocker run -it app\n' }, []],
  ]);
});

describe('the workflow that a role is sent to', () => {
  const tested = (...names) => Object.assign({ ...CRATE }, ...names.map((name) => workflow(name, UNQUOTABLE)));
  cases([
    ['does not only check a pull request', { ...GO, ...workflow('pr', 'uses: a/check-body@v1') }, ['go test ./...']],
    ['is not about the changelog', { ...GO, ...workflow('changelog', 'run: notes check main') }, ['go test ./...']],
    ['is for Linux where there is one', tested('windows-ci', 'ubuntu'), [see('ubuntu')]],
    [
      'is not one that runs a single file',
      {
        ...GO,
        'a/a.go': '',
        ...workflow('abi', 'run: go test ./a -tags abi'),
        ...workflow('go', 'uses: ./.github/actions/all'),
      },
      [see('go')],
    ],
    [
      'may lint with a program that we do not know',
      { ...GO, ...workflow('ci', 'run: gulp lint') },
      ['go test ./...', see('ci')],
    ],
    ['is not one for a special linter', { ...GO, ...workflow('lint-openapi', 'run: redocly lint') }, ['go test ./...']],
    [
      "is not for the tools' package.json",
      {
        ...GO,
        ...pkg({}),
        Makefile: 'lint:\n\tgolangci-lint run\n',
        ...workflow('ci', 'uses: golangci/golangci-lint-action@v6'),
      },
      ['go test ./...', 'make lint'],
    ],
    [
      'is not needed for a report to GitHub',
      { Gemfile: '', ...workflow('ci', 'run: bundle exec rubocop -f github') },
      ['bundle exec rubocop'],
    ],
    ['is for Windows where there is no other', tested('windows-ci'), [see('windows-ci')]],
    [
      'may be that of another job',
      { ...tested('ci'), ...workflow('ci-lint', 'run: cargo clippy $FLAGS') },
      [see('ci'), see('ci-lint')],
    ],
  ]);

  test("is not the app's for a docs role", async () => {
    const files = {
      Makefile: 'test:\n\t./server --selftest\n',
      ...under('docs', { ...pkg({ build: 'vitepress build' }), 'a.md': '' }),
      ...workflow('web', '{ run: make test, env: { DB: a } }'),
      server: '#!/usr/bin/env ruby\n',
    };
    expect(await checks(files, ['docs'])).toEqual(['docs: npm run build']);
  });
});

describe('of what a repo states', () => {
  const readme = { ...GO, 'README.md': '## Linting\n\nRun `go vet ./...`.\n' };
  const rule = (name, text) => ({ [`.github/instructions/${name}.md`]: text });
  cases([
    [
      '`test` comes before `test-all`',
      { Makefile: 'test:\n\tbats a\ntest-all: test\n\tbats b\n', 'CONTRIBUTING.md': 'Run `make test-all`.\n' },
      ['make test'],
    ],
    ["a package's README is for its users", under('packages/a', readme), ['packages/a: go test ./...']],
    ["a back end's README counts", under('api', readme), ['api: go test ./...', 'api: go vet ./...']],
    [
      'rules for the whole repo come first',
      {
        ...GO,
        ...rule('a', '---\napplyTo: a/**\n---\nRun `go test ./a`.\n'),
        ...rule('b', '---\napplyTo: b/**\n---\nRun `go test ./b`.\n'),
        ...rule('whole', 'Run `go test ./...`.\n'),
      },
      ['see .github/instructions/whole.md'],
    ],
  ]);
});

test("the infrastructure reviewer's purpose names no tool", async () => {
  const [role] = await suggestRoles(await survey(under('deploy', { 'ansible.cfg': '', 'a.yml': '', 'b.yml': '' })));
  expect(role.purpose).toMatch(/^Review changes to the infrastructure /);
});
