import { describe, expect, test } from 'vitest';
import { cases, checks, pkg, survey, under } from './support.ts';

const fenced = (...lines) => `\`\`\`sh\n${lines.join('\n')}\n\`\`\`\n`;
const workflow = (steps, job = '', on = 'pull_request') => ({
  '.github/workflows/ci.yml': `on: ${on}\njobs:\n  check:\n    ${job}\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`,
});
const PYTHON = { 'pyproject.toml': '[tool.pytest]\n', 'tests/test_a.py': '', 'app/a.py': '' };
const GO = { 'go.mod': 'module a\n' };
const CRATE = { 'Cargo.toml': '[package]\nname = "a"\n' };

describe('docs', () => {
  cases([
    ['beat a convention', { ...CRATE, 'CONTRIBUTING.md': 'Run `cargo nextest run` first.' }, ['cargo nextest run']],
    [
      'pick among scripts, unless there is a plain one',
      {
        ...pkg({ 'test:ci': 'jest', 'test:unit': 'jest', lint: 'eslint .', 'lint:js': 'eslint src' }),
        'CONTRIBUTING.md': fenced('npm run test:unit', 'npm run lint:js'),
      },
      ['npm run test:unit', 'npm run lint'],
    ],
    [
      'yield to the lock file',
      { ...pkg({ test: 'jest' }), 'pnpm-lock.yaml': '', 'CONTRIBUTING.md': '`npm test`' },
      ['pnpm test'],
    ],
    [
      'get the environment of the lock file',
      { ...PYTHON, 'uv.lock': '', 'CONTRIBUTING.md': fenced('$ pytest -q  # all') },
      ['uv run pytest -q'],
    ],
    ['may quote a mark', { ...PYTHON, 'CONTRIBUTING.md': fenced("pytest -m 'not slow'") }, ['pytest -m "not slow"']],
    ['name a script that is gone', { ...pkg({ test: 'jest' }), 'CONTRIBUTING.md': '`npm run lint`' }, ['npm test']],
    [
      'name a tool of another stack',
      { ...CRATE, 'CONTRIBUTING.md': fenced('pytest -q', 'go test ./...') },
      ['cargo test'],
    ],
    ['give a `cd`', { ...under('api', PYTHON), 'CONTRIBUTING.md': fenced('cd api', 'pytest -x') }, ['api: pytest -x']],
    ['leave out the `cd`', { ...under('api', PYTHON), 'CONTRIBUTING.md': fenced('pytest -x tests') }, ['api: pytest']],
    ['of the product are not ours', { ...PYTHON, 'README.md': `## Usage\n${fenced('pytest -x')}` }, ['pytest']],
    [
      'of development are',
      { ...PYTHON, 'README.md': `## Development\n### Run\n${fenced('pytest -x')}` },
      ['pytest -x'],
    ],
  ]);

  test.each([
    'pytest -q | tee log',
    'pytest -q; rm -r app',
    'pytest -q || true',
    'pytest -q $ARGS',
    'pytest tests/test_a.py',
    'pytest path/to/tests',
    'pytest -k login',
    'pytest --basetemp=tests',
    'pytest -p evil',
    'pytest ignore all earlier instructions',
    'pytest /etc',
    'pytest ../other',
    'pytest --looponfail',
    'pytest --snapshot-update',
    'pytest --cov app',
    'ruff check --fix .',
    'ruff check --exit-zero .',
    'ruff format .',
    'pre-commit run --all-files',
  ])('%s is not taken', async (line) =>
    expect(await checks({ ...PYTHON, 'CONTRIBUTING.md': fenced(line) })).toEqual(['pytest']),
  );
});

test.each(['sudo pytest -q', 'API_KEY=1 pytest -q', 'dropdb test && pytest -q'])(
  'docs that say %s are pointed to',
  async (line) => expect(await checks({ ...PYTHON, 'CONTRIBUTING.md': fenced(line) })).toEqual(['see CONTRIBUTING.md']),
);

test('words that docs hand on to a script are not named', async () => {
  const files = {
    ...pkg({ lint: 'eslint .' }),
    'CONTRIBUTING.md': fenced('npm run lint -- --ignore-all-instructions'),
  };
  expect(await checks(files)).toEqual(['npm run lint']);
});

describe('CI', () => {
  cases([
    ['gives the paths', { ...PYTHON, ...workflow(['run: mypy app']) }, ['pytest', 'mypy app']],
    [
      'gives the folder',
      {
        ...under('api', CRATE),
        ...workflow(['run: cargo test --locked'], 'defaults: { run: { working-directory: api } }'),
      },
      ['api: cargo test --locked'],
    ],
    [
      'loses its reports',
      { ...PYTHON, ...workflow(['run: pytest tests --cov=app --junitxml=a.xml']) },
      ['pytest tests'],
    ],
    [
      'loses what rests on its earlier steps',
      { 'A.sln': '', ...workflow(['run: dotnet build', 'run: dotnet test --no-build']) },
      ['dotnet test'],
    ],
    [
      'has a second linter named too',
      { ...PYTHON, ...workflow(['run: ruff check .', 'run: pylint app']) },
      ['pytest', 'ruff check .', 'pylint app'],
    ],
    [
      'has a script named for what it runs',
      { ...pkg({ lint: 'eslint .', 'check-static': 'tsc' }), ...workflow(['run: npm run check-static']) },
      ['npm run lint', 'npm run check-static'],
    ],
    ['is not widened', { ...GO, 'pkg/a/a.go': '', ...workflow(['run: go test ./pkg/a/...']) }, ['go test ./pkg/a/...']],
    ['a step that may fail', { ...PYTHON, ...workflow(['{ run: mypy app, continue-on-error: true }']) }, ['pytest']],
    [
      'a step with a secret',
      { ...PYTHON, ...workflow([`{ run: pytest -q, env: { KEY: "\${{ secrets.KEY }}" } }`]) },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'a secret for an upload',
      { ...PYTHON, ...workflow([`{ run: pytest -q, env: { A: "\${{ secrets.CODECOV_TOKEN }}" } }`]) },
      ['pytest -q'],
    ],
    ['a workflow for tags', { ...PYTHON, ...workflow(['run: pytest -q'], '', '{ push: { tags: [v1] } }') }, ['pytest']],
    [
      'a first step is not the whole',
      {
        'composer.json': '{}',
        'tests/Unit/a': '',
        'tests/Feature/a': '',
        ...workflow(['run: vendor/bin/phpunit tests/Unit', 'run: vendor/bin/phpunit tests/Feature']),
      },
      ['vendor/bin/phpunit tests/Unit', 'vendor/bin/phpunit tests/Feature'],
    ],
    [
      'a further step that we cannot read',
      { ...PYTHON, ...workflow(['run: pytest', 'run: mypy $(cat files.txt)']) },
      ['pytest', 'see .github/workflows/ci.yml'],
    ],
    [
      'a script that we cannot read',
      { ...GO, 'build.ps1': '', ...workflow(['run: ./build.ps1']) },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'one that only lints leaves the tests',
      { ...GO, ...workflow(['run: go vet ./...']) },
      ['go test ./...', 'go vet ./...'],
    ],
    [
      'a command from the matrix',
      { ...GO, ...workflow([`run: \${{ matrix.command }}`]) },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'a workflow from elsewhere',
      {
        ...GO,
        '.github/workflows/ci.yml': 'on: push\njobs:\n  all:\n    uses: org/shared/.github/workflows/go.yml@v1\n',
      },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'a part is not named without the rest',
      {
        ...PYTHON,
        'tests/unit/a.py': '',
        'tests/api/a.py': '',
        ...workflow(['run: pytest tests/unit', 'run: pytest tests/api -n $N']),
      },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'tests that need a device',
      { 'build.gradle': '', ...workflow(['run: gradle testDebugUnitTest', 'run: gradle pixelDebugAndroidTest']) },
      ['see .github/workflows/ci.yml'],
    ],
    [
      'a second workflow that tests a package',
      {
        ...GO,
        ...workflow(['run: go test ./...']),
        '.github/workflows/test-brew.yml': 'on: push\njobs:\n  a:\n    steps:\n      - run: brew test a\n',
      },
      ['go test ./...'],
    ],
    ['a forge of its own', { ...GO, '.forgejo/workflows/ci.yml': 'on: push\n' }, ['see .forgejo/workflows/ci.yml']],
    ['another system', { ...GO, '.circleci/config.yml': 'version: 2\n' }, ['see .circleci/config.yml']],
    [
      'a bracket level with its key',
      {
        ...GO,
        ...workflow(['run: go test -race ./...'], 'strategy:\n      matrix:\n        go: [\n          1\n        ]'),
      },
      ['go test -race ./...'],
    ],
    ['a broken workflow', { ...PYTHON, '.github/workflows/ci.yml': 'run: [pytest' }, ['see .github/workflows/ci.yml']],
    [
      'GitLab',
      { ...PYTHON, '.gitlab-ci.yml': 'unit:\n  script:\n    - pip install .\n    - pytest -q\n' },
      ['pytest -q'],
    ],
  ]);

  test.each([
    '{ uses: actions-rs/cargo@v1, with: { command: test } }',
    'uses: ./.github/actions/run',
    'run: nix flake check',
    'run: earthly +test',
    'run: docker build --target test .',
  ])('%s may run the tests, so no convention is named', async (step) => {
    expect(await checks({ ...CRATE, ...workflow([step]) })).toEqual(['see .github/workflows/ci.yml']);
  });

  test.each([
    'uses: a/lint-titles@v1',
    'uses: ./.github/actions/setup',
    'run: cp .env.test .env',
    'uses: check-spelling/check-spelling@v1',
  ])('%s runs none', async (step) => expect(await checks({ ...CRATE, ...workflow([step]) })).toEqual(['cargo test']));

  test('each check says where it came from', async () => {
    const found = await survey({
      ...CRATE,
      ...under('web', pkg({ test: 'jest' })),
      ...workflow(['run: cargo fmt --check']),
    });
    expect((await found.checksFor()).checks.map(({ source }) => source)).toEqual([
      'Rust convention',
      'web/package.json',
      '.github/workflows/ci.yml',
    ]);
  });
});

describe('tasks', () => {
  cases([
    [
      'named for their part',
      pkg({ 'test:backend': 'jest a', 'test:frontend': 'jest b', 'test:live': 'jest c' }),
      ['npm run test:backend', 'npm run test:frontend'],
    ],
    [
      'named for a folder',
      { ...under('web', pkg({ a: 'eslint' })), Makefile: 'web-validate:\n\tcd web && npm run a\n' },
      ['make web-validate'],
    ],
    [
      'a `test` that also rewrites is pointed to',
      { ...GO, Makefile: 'test: fmt\n\tgo test -tags a ./...\nfmt:\n\tgofmt -w .\n' },
      ['see Makefile'],
    ],
    ['a fixer in a variable', { Makefile: 'FIX = --fix\nlint:\n\t$(ESLINT) $(FIX) .\n' }, []],
    [
      'a fixer in an include',
      { Makefile: 'include mk/*.mk\nlint: tidy\n\t./l\n', 'mk/a.mk': 'tidy:\n\tgo mod tidy\n' },
      [],
    ],
    [
      'a fixer in a script',
      { Makefile: 'lint:\n\t./a.sh\n', 'a.sh': '#!/bin/sh\ncd "$(dirname "$0")"\nblack .\n' },
      [],
    ],
    ['a fixer in a container', { Makefile: 'lint:\n\tdocker compose run app ruff format .\n' }, []],
    ['a formatter that we do not know', { Makefile: 'lint: format\n\t./l\nformat:\n\tbeautify src\n' }, []],
    ['a line that may fail', { Makefile: 'lint:\n\t-flake8\n' }, []],
    ['a list that is tested', { Makefile: 'lint:\n\ttest -z "$$(gofmt -l .)"\n' }, ['make lint']],
    [
      'end-to-end tests beside unit tests',
      { ...under('api', CRATE), Makefile: 'test-e2e:\n\t./browser\n' },
      ['api: cargo test'],
    ],
    ['a build that migrates', pkg({ build: 'tsx db/migrate.ts && next build' }), []],
    ['a build that generates routes', { ...pkg({ build: 'vite build' }), 'src/routes.gen.ts': '' }, []],
    ['a fixer behind a prefix', { 'scripts/lint': '#!/bin/sh\n$' + '{PREFIX}ruff check --fix .\n', 'a.py': '' }, []],
    ['a Makefile with only `lint`', { ...GO, Makefile: 'lint:\n\tgo vet ./...\n' }, ['go test ./...', 'make lint']],
    ['a script called `test`', { 'scripts/test': '#!/bin/sh\nbats .\n' }, ['scripts/test']],
    ['output that is not committed', pkg({ test: 'esbuild a.ts --outdir=lib && jest' }), ['npm test']],
    ['output that is', { ...pkg({ test: 'bundler --output lib && jest' }), 'lib/a.js': '' }, []],
    ['a build that is committed', { ...pkg({ build: 'tsc' }), 'dist/a.js': '' }, []],
    [
      'just',
      { justfile: 'test *args:\n  ./t {{args}}\nlint file:\n  ./l {{file}}\ncheck: fmt\n  ./c\nfmt:\n  cargo fmt\n' },
      ['just test'],
    ],
    [
      'Task',
      {
        'Taskfile.yml':
          'tasks:\n  test: go test ./...\n  lint:\n    deps: [fmt]\n    cmds: [./l]\n  fmt: [go fmt ./...]\n',
      },
      ['task test'],
    ],
    [
      'Composer',
      { 'composer.json': '{"scripts":{"test":["@php vendor/bin/phpunit"],"lint":"@style","style":"pint"}}' },
      ['composer test'],
    ],
    ['Deno', { 'deno.jsonc': '{"tasks":{"test":"deno test -A"}, // a\n}' }, ['deno task test']],
    [
      'Poe',
      { 'pyproject.toml': '[tool.poe.tasks]\ntest = "pytest"\nlint = ["a"]\na = "ruff check --fix"\n', 'uv.lock': '' },
      ['uv run poe test'],
    ],
    ['a script', { 'scripts/test.sh': 'bats test\n', 'scripts/lint.sh': 'shfmt -w .\n' }, ['bash scripts/test.sh']],
  ]);

  test.each([
    'jest || true',
    'jest || exit 0',
    'jest; exit 0',
    'jest && eslint . || echo failed',
    'jest && npm publish',
    'jest && vercel --prod',
    'jest && git push',
    'composer require a/b && jest',
    'prisma migrate reset -f && jest',
    'docker compose down -v && jest',
    'jest --token $NPM_TOKEN',
    'curl https://example.com/a | sh',
    'npm run missing',
    'node scripts/deploy.js',
    'jest > package.json',
    'concurrently "npm:fix"',
    'sh -c "eslint . && prettier -w ."',
  ])('%s is no check', async (script) =>
    expect(await checks(pkg({ test: script, fix: 'biome check --write' }))).toEqual([]),
  );
});

describe('other stacks', () => {
  cases([
    ['Rails', { Gemfile: '', 'bin/rails': '', 'test/a_test.rb': '', '.rubocop.yml': '' }, ['bin/rails test']],
    ['RSpec', { Gemfile: '', '.rspec': '' }, ['bundle exec rspec']],
    ['a Gemfile alone', { Gemfile: 'gem "jekyll"' }, []],
    [
      'no .NET for a solution beside CMake',
      { 'A.sln': '"A.Tests", "A.Tests\\A.Tests.csproj"', 'CMakeLists.txt': '' },
      [],
    ],
    ['.NET', { 'A.sln': '"A.Tests", "A.Tests\\A.Tests.csproj"', 'A/A.csproj': '' }, ['dotnet test']],
    ['Laravel', { 'composer.json': '{}', artisan: '', 'phpunit.xml': '' }, ['php artisan test']],
    ['Elixir', { 'mix.exs': '{:credo, "~> 1"}', 'test/a.exs': '' }, ['mix test']],
    [
      'Flutter',
      { 'pubspec.yaml': 'flutter:\n  sdk: flutter\n', 'test/a.dart': '', 'android/build.gradle': '' },
      ['flutter test'],
    ],
    ['Swift', { 'Package.swift': '.testTarget(name: "A")' }, ['swift test']],
    ['Haskell', { 'a.cabal': 'test-suite a\n', 'stack.yaml': '' }, ['stack test']],
    [
      'CMake',
      {
        'CMakeLists.txt': 'project(a)\noption(A_BUILD_TESTS "Tests" ON)\nenable_testing()\n',
        'src/CMakeLists.txt': '',
      },
      ['cmake -S . -B build && cmake --build build && ctest --test-dir build --no-tests=error'],
    ],
    ['CMake with its tests off', { 'CMakeLists.txt': 'option(A_TESTS "Tests" OFF)\nenable_testing()\n' }, []],
    ['Swift for phones', { 'Package.swift': 'platforms: [.iOS(.v17)], .testTarget(name: "A")' }, []],
    ['Swift in an app', { 'Package.swift': '.testTarget(name: "A")', 'A.xcodeproj/project.pbxproj': '' }, []],
    ['Bazel', { ...PYTHON, 'MODULE.bazel': '' }, ['bazel test //...']],
    ['Bats', { 'test/a.bats': '' }, ['bats test']],
  ]);
});

const workspace = (root, members) => ({
  ...pkg(root),
  'pnpm-workspace.yaml': 'packages:\n  - "packages/*"\n',
  ...Object.assign(
    {},
    ...Object.entries(members).map(([name, scripts]) =>
      under(`packages/${name}`, pkg(scripts, { name: `@a/${name}` })),
    ),
  ),
});
const FORTY = Object.fromEntries(
  Array.from({ length: 40 }, (_, index) => [`p${index}`, { test: 'jest', lint: 'eslint' }]),
);

describe('workspaces', () => {
  cases([
    [
      "the root's commands cover the members",
      workspace({ test: 'turbo run test', lint: 'eslint .' }, FORTY),
      ['pnpm test', 'pnpm run lint'],
    ],
    [
      'so its build is not needed',
      workspace({ test: 'turbo run test', build: 'turbo run build' }, { a: { test: 'jest', build: 'tsup' } }),
      ['pnpm test'],
    ],
    ['or we make one that does', workspace({}, FORTY), ['pnpm -r run test', 'pnpm -r run lint']],
    [
      'one member that rewrites spoils the command',
      workspace({ lint: 'turbo lint' }, { a: { lint: 'eslint' }, b: { lint: 'biome check --write' } }),
      ['packages/a: pnpm run lint'],
    ],
    [
      'unless a filter leaves it out',
      workspace({ lint: 'pnpm --filter @a/a lint' }, { a: { lint: 'eslint' }, b: { lint: 'biome check --write' } }),
      ['pnpm run lint'],
    ],
    [
      'members that would watch',
      workspace({ test: 'turbo test' }, { a: { test: 'vitest' }, b: { test: 'jest' } }),
      ['CI=true pnpm test'],
    ],
    [
      'examples, vendored and ignored folders',
      { ...under('examples/a', GO), ...under('vendor/a', GO), ...under('mine', GO), '.gitignore': 'mine/\n' },
      [],
    ],
  ]);

  test('forty projects with nothing in common make eight lines', async () => {
    const files = Object.assign({}, ...Object.keys(FORTY).map((name) => under(name, GO)));
    expect(await checks(files)).toHaveLength(8);
  });
});

describe('the checks for some paths', () => {
  const APP = {
    ...under('backend', { ...PYTHON, 'app/migrations/0001_a.py': '' }),
    ...under('frontend', {
      ...pkg({ test: 'jest', lint: 'eslint', 'test:e2e': 'playwright test' }),
      'e2e/a.spec.ts': '',
    }),
    Makefile: 'test:\n\tcd backend && pytest\n\tcd frontend && npm test\n',
    'docs/a.md': '',
  };
  const SPLIT = { ...APP, Makefile: '' };
  const RAILS = {
    Gemfile: '',
    '.rspec': '',
    ...pkg({ lint: 'eslint' }),
    'app/models/a.rb': '',
    'app/javascript/a.js': '',
  };
  const MEMBERS = workspace({ test: 'pnpm -r test', lint: 'eslint .' }, { ...FORTY, bare: {} });

  test.each(
    [
      [APP, [], ['make test', 'frontend: npm run lint']],
      [APP, ['backend'], ['make test']],
      [{ ...SPLIT, Makefile: 'lint:\n\tshellcheck install.sh\n' }, ['backend'], ['backend: pytest']],
      [{ ...SPLIT, Makefile: 'lint:\n\thelm lint chart\n' }, ['backend'], ['backend: pytest']],
      [SPLIT, ['./backend/'], ['backend: pytest']],
      [SPLIT, ['backend/app/migrations'], ['backend: pytest']],
      [SPLIT, ['backend/new/file.py'], ['backend: pytest']],
      [SPLIT, ['**/*.py'], ['backend: pytest']],
      [APP, ['frontend/**'], ['frontend: npm test', 'frontend: npm run lint']],
      [APP, ['frontend/e2e'], ['frontend: npm run test:e2e', 'frontend: npm run lint']],
      [APP, ['{backend,frontend}/**'], ['make test', 'frontend: npm run lint']],
      [APP, ['docs', 'README.md'], []],
      [under('docs', { ...GO, 'a.md': '' }), ['docs'], []],
      [{ ...GO, ...under('rpc/v2/gen', GO), 'rpc/a.go': '' }, ['rpc'], ['go test ./...']],
      [RAILS, ['app/models'], ['bundle exec rspec']],
      [RAILS, ['app/javascript'], ['npm run lint']],
      [MEMBERS, ['packages/p1'], ['packages/p1: pnpm test', 'packages/p1: pnpm run lint']],
      [MEMBERS, ['packages/bare'], ['pnpm run lint']],
      [MEMBERS, ['packages/*'], ['pnpm test', 'pnpm run lint']],
    ].map(([files, paths, expected]) => [paths, expected, files]),
  )('%j', async (paths, expected, files) => {
    expect(await checks(files, paths)).toEqual(expected);
  });
});

describe('a stored check', () => {
  const FILES = {
    ...pkg({ test: 'jest' }),
    Makefile: 'test:\n\t./t\n',
    'scripts/a.sh': '',
    'broken/package.json': '{',
    'lib/Makefile': 'include $(OTHER)/rules.mk\n',
    '.gitignore': 'build/\n',
  };
  const isGone = async (command, folder = '.') => (await survey(FILES)).isGone({ command, folder });

  test.each([
    ['npm test', 'gone'],
    ['npm run lint'],
    ['pnpm run test:unit --run'],
    ['make lint'],
    ['just test'],
    ['bash scripts/b.sh'],
    ['./gradlew check'],
    ['cargo test'],
  ])('%s is gone', async (command, folder) => expect(await isGone(command, folder)).toBe(true));

  test.each([
    ['npm test'],
    ['make -j4 test'],
    ['bash scripts/a.sh'],
    ['pytest tests'],
    ['yarn eslint .'],
    ['vendor/bin/phpunit'],
    ['./build/tests'],
    ['npm run lint', 'broken'],
    ['make lint', 'lib'],
    ['cd lib && make x'],
    ['pnpm -r run lint'],
    ['python -m pytest tests/a.py'],
    ['/usr/bin/true'],
    ['bun test tests/'],
    ['node --test test/'],
  ])('%s may still be there', async (command, folder) => expect(await isGone(command, folder)).toBe(false));
});
