import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cases, checks, pkg, survey } from './support.ts';

const CRATE = '[package]\nname = "a"\n';
const GO = { 'go.mod': 'module example.com/a\n' };
const POM = { 'pom.xml': '<project>\n</project>\n' };

describe('package managers', () => {
  const both = pkg({ test: 'jest', lint: 'eslint .' });
  cases([
    ['npm by default', both, ['npm test', 'npm run lint']],
    ['pnpm', { ...both, 'pnpm-lock.yaml': '', 'package-lock.json': '' }, ['pnpm test', 'pnpm run lint']],
    ['yarn', { ...both, 'yarn.lock': '' }, ['yarn test', 'yarn run lint']],
    ['bun runs the script, not its own runner', { ...both, 'bun.lockb': '' }, ['bun run test', 'bun run lint']],
    [
      'the field beats a lock file',
      { ...pkg({ test: 'jest' }, { packageManager: 'yarn@4.1.0' }), 'package-lock.json': '' },
      ['yarn test'],
    ],
    ['devEngines', pkg({ test: 'jest' }, { devEngines: { packageManager: { name: 'pnpm' } } }), ['pnpm test']],
    ['an unknown manager is not named', pkg({ test: 'jest' }, { packageManager: 'other@1' }), ['npm test']],
    ["a workspace's lock file", { ...pkg({ test: 'jest' }), '../../pnpm-lock.yaml': '' }, ['pnpm test']],
    [
      "a workspace's field",
      { ...pkg({ test: 'jest' }), '../package.json': '{"packageManager":"bun@1.2.0"}' },
      ['bun run test'],
    ],
    [
      'its own lock file first',
      { ...pkg({ test: 'jest' }), 'package-lock.json': '', '../yarn.lock': '' },
      ['npm test'],
    ],
  ]);
});

describe('scripts', () => {
  cases([
    [
      'test, lint and types, without the build',
      pkg({ build: 'vite build', 'type-check': 'tsc', lint: 'biome ci', test: 'vitest run' }),
      ['npm test', 'npm run lint', 'npm run type-check'],
    ],
    ['the build as a last resort', pkg({ build: 'vite build', dev: 'vite' }), ['npm run build']],
    ["npm's placeholder", pkg({ test: 'echo "Error: no test specified" && exit 1' }), []],
    ['other scripts that do nothing', pkg({ test: "echo 'none; sorry'", lint: 'true', build: '' }), []],
    ['`check` is named once', pkg({ check: 'svelte-check' }), ['npm run check']],
    ['a sibling of a watcher', pkg({ test: 'jest --watch', 'test:ci': 'jest' }), ['npm run test:ci']],
    ['a sibling of a fixer', pkg({ lint: 'eslint --fix .', 'lint:check': 'eslint .' }), ['npm run lint:check']],
    ['a sibling of bare vitest', pkg({ test: 'vitest', 'test:run': 'vitest run' }), ['npm run test:run']],
    ['bare vitest', pkg({ test: 'tsc && vitest' }), ['npm run test -- --run']],
    ['bare vitest under pnpm', { ...pkg({ test: 'vitest' }), 'pnpm-lock.yaml': '' }, ['pnpm run test --run']],
    ['a watcher that no flag reaches', pkg({ test: 'vitest && tsc' }), []],
    ['Create React App', pkg({ test: 'react-scripts test' }), ['npm run test -- --watchAll=false']],
    ['Angular', pkg({ test: 'ng test' }), ['npm run test -- --watch=false']],
    ['Vue CLI', pkg({ lint: 'vue-cli-service lint' }), ['npm run lint -- --no-fix']],
    ['a fixer behind another script', pkg({ lint: 'npm run style', style: 'prettier --write .' }), []],
    ['a fixer in a hook', pkg({ test: 'jest', pretest: 'eslint --fix .' }), []],
    ['a fixer behind a pattern', pkg({ lint: 'run-s lint:*', 'lint:a': 'oxlint --fix' }), []],
    [
      'a fixer that the pattern leaves out',
      pkg({ lint: 'run-s lint:*', 'lint:a': 'oxlint', 'lint:a:fix': 'oxlint --fix' }),
      ['npm run lint'],
    ],
    ['scripts that call each other', pkg({ test: 'jest && npm run a', a: 'npm test' }), ['npm test']],
  ]);

  test.each([
    'jest --watchAll',
    'jest -u',
    'node --test --watch',
    'mocha -w',
    'tsc -w',
    'vitest watch',
    'vitest run --update',
    'nodemon --exec mocha',
    'cypress open',
    'biome check --write',
    'prettier -w .',
    'concurrently "eslint --fix" tsc',
    'dprint fmt',
    'oxlint && oxfmt',
    'playwright test --ui',
  ])('%s is no check', async (script) => expect(await checks(pkg({ test: script }))).toEqual([]));

  test.each([
    'jest --watchAll=false',
    'jest --watchman -w 2',
    'eslint --fix-dry-run .',
    'mocha -u tdd',
    'mocha --ui qunit',
    'oxfmt --list-different',
    'CI=true react-scripts test',
    'vitest --run',
    'cargo fmt --check',
    'echo "try --fix" && eslint .',
  ])('%s is a check', async (script) => expect(await checks(pkg({ test: script }))).toEqual(['npm test']));
});

describe('Cargo, Go, Gradle and Maven', () => {
  cases([
    ['a crate', { 'Cargo.toml': CRATE }, ['cargo test']],
    ['a Cargo workspace', { 'Cargo.toml': '[workspace.lints.clippy]\nall = "deny"\n' }, ['cargo test --workspace']],
    ['a Go module', GO, ['go test ./...']],
    ['Gradle', { 'build.gradle': '' }, ['gradle test']],
    ["Gradle's wrapper", { 'settings.gradle.kts': '', gradlew: '' }, ['./gradlew test']],
    ['a Gradle module', { 'build.gradle.kts': '', '../../gradlew': '' }, ['../../gradlew test']],
    ['Maven', POM, ['mvn test']],
    ["Maven's wrapper", { ...POM, mvnw: '' }, ['./mvnw test']],
    ['a wrapper with no build', { gradlew: '', mvnw: '' }, []],
  ]);
});

describe('Python', () => {
  const pyproject = (text) => ({ 'pyproject.toml': text });
  const pytest = pyproject('[tool.pytest.ini_options]\n');
  cases([
    ['no tools', pyproject('[project]\nname = "pytest"\ndependencies = ["ruffle", "mypy-extensions"]\n'), []],
    ['configured tools', pyproject('[tool.pytest]\n[tool.ruff]\n[tool.mypy]\n'), ['pytest']],
    [
      'dependency groups under uv',
      { ...pyproject('[dependency-groups]\ndev = ["pytest>=8", {include-group = "a"}, "Pyright"]\n'), 'uv.lock': '' },
      ['uv run pytest'],
    ],
    ['Poetry', pyproject('[tool.poetry.group.dev.dependencies]\npytest = "^8"\n'), ['poetry run pytest']],
    ["PDM's build backend alone", pyproject('[tool.pdm.build]\n[tool.pytest]\n'), ['pytest']],
    ['Pipenv', { Pipfile: '[dev-packages]\npytest = "*"\n' }, ['pipenv run pytest']],
    [
      'a uv workspace',
      { ...pytest, '../uv.lock': '', '../pyproject.toml': '[tool.uv.workspace]\n' },
      ['uv run pytest'],
    ],
    ['requirements', { 'requirements-dev.txt': '# mypy\npytest-cov==5\nruff\n' }, ['pytest']],
    ['setup.cfg', { 'setup.cfg': '[tool:pytest]\n[flake8]\n[mypy]\nfiles = src\n' }, ['pytest']],
    ['Django', { 'requirements.txt': 'Django>=5\n', 'manage.py': '' }, ['python manage.py test']],
  ]);
});

describe('Make', () => {
  const make = (text) => ({ Makefile: text });
  cases([
    ['targets', make('all:\n\tcc a.c\ntest: all\n\t./t\nlint: ; ./l\n'), ['make test', 'make lint']],
    ['several targets in a rule', make('lint \\\n test:: ## a=b\n\t./run $@\n'), ['make test', 'make lint']],
    ['GNU `check`', { GNUmakefile: 'check:\n\t./t\n', Makefile: 'test:\n\t./t\n' }, ['make check']],
    ['a build that we cannot read', make('all:\n\t./link-dotfiles\n'), []],
    ['variables', make('test := a\nlint ::= b\ncheck: X = 1\nbuild = a:b\n'), []],
    ['mentions', make('.PHONY: test\n# lint:\ndefine A\ncheck:\n\t./t\nendef\nhelp:\n\tbuild: x\n'), []],
    ['a target that only prints', make('test:\n\t@echo none\n'), []],
    ['a target hidden by a folder', { ...make('test:\n\t./t\n'), test: '' }, []],
    ['a phony target beside a folder', { ...make('.PHONY: test\ntest:\n\t./t\n'), test: '' }, ['make test']],
    ['a fixer as a prerequisite', make('lint: fmt\n\t./l\nfmt:\n\tgofmt -w .\n'), []],
    ['a fixer in a sub-make', make('lint:\n\t$(MAKE) fmt\nfmt:\n\t@black .\n'), []],
  ]);
});

describe('mixed repos', () => {
  cases([
    [
      'a target replaces the tool that it wraps',
      { ...GO, ...pkg({ test: 'jest' }), Makefile: 'test:\n\t$(GO) test -race ./...\n' },
      ['make test', 'npm test'],
    ],
    [
      'the tests of each toolchain come first',
      {
        ...GO,
        ...pkg({ test: 'jest', lint: 'eslint', typecheck: 'tsc' }),
        'Cargo.toml': CRATE,
        'pyproject.toml': '[tool.pytest]\n[tool.ruff]\n',
      },
      ['cargo test', 'go test ./...', 'pytest', 'npm test', 'npm run lint', 'npm run typecheck'],
    ],
    ['a broken manifest beside a sound one', { 'package.json': '{', 'Cargo.toml': CRATE }, ['cargo test']],
  ]);
});

describe('bad input', () => {
  const MANIFESTS = ['package.json', 'Cargo.toml', 'pyproject.toml', 'Pipfile', 'go.mod', 'pom.xml', 'Makefile'];

  test('an empty folder has no checks', async () => expect(await checks({})).toEqual([]));

  test.each(['', '{', 'null', '[]', '<project>', '[package', 'tool = 1\nproject = []', '{"scripts":{"test":1}}'])(
    'manifests that hold %j give no command',
    async (text) => expect(await checks(Object.fromEntries(MANIFESTS.map((name) => [name, text])))).toEqual([]),
  );

  test.each([
    ['Makefile', `A = ${'$(A)'.repeat(900)}\nlint:\n${'\t$(A) --fix\n'.repeat(100)}`],
    [
      'CONTRIBUTING.md',
      `~~~sh\npytest${' '.repeat(400_000)}a\n~~~\n${'<!-- create-codex-agents:start\n'.repeat(3000)}`,
    ],
    ['tox.ini', ' \n'.repeat(200_000)],
    ['package.json', JSON.stringify({ scripts: { test: `${'npx '.repeat(100_000)}a --fix` } })],
  ])('a huge %s stops nothing', async (name, text) => {
    expect(await checks({ [name]: text, 'Cargo.toml': CRATE })).toEqual(['cargo test']);
  });

  test('a broken manifest is named, unless it is a fixture', async () => {
    const files = { 'package.json': '{', 'api/Cargo.toml': '[package', 'test/fixtures/a/package.json': '{', ...GO };
    const found = await survey(files);
    await found.checksFor();
    expect(found.unreadable()).toEqual(['api/Cargo.toml', 'package.json']);
  });

  test("none of the repo's odd text reaches a command", async () => {
    const odd = fc
      .tuple(fc.string(), fc.constantFrom('§', '$(a)', '`a`', ';a', '|a', '>a'))
      .map((parts) => parts.join(''));
    const name = fc.tuple(fc.constantFrom('test', 'lint:', 'check-'), odd).map((parts) => parts.join(''));
    await fc.assert(
      fc.asyncProperty(fc.dictionary(name, fc.jsonValue()), name, odd, async (scripts, target, text) => {
        const found = await checks({
          ...pkg({ ...scripts, test: `jest ${text}` }, { packageManager: `pnpm@${text}` }),
          Makefile: `${target}:\n\t${text}\n`,
          'CONTRIBUTING.md': `~~~sh\npytest -${text}\nnpm run ${target}\n~~~\n`,
          'requirements.txt': `pytest ${text}`,
        });
        expect(found).not.toEqual([]);
        for (const command of found) expect(command).toMatch(/^[\w :./=-]+$/);
      }),
      { numRuns: 40 },
    );
  });
});
