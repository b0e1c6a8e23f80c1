import { describe, expect, test } from 'vitest';
import { repoChecks } from '../../src/roles/checks.ts';
import { cases, checks, pkg, survey, under } from './support.ts';

const ci = (...lines) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  test:\n    steps:\n${lines.map((line) => `      - ${line}\n`).join('')}`,
});
const SEE_CI = 'see .github/workflows/ci.yml';
const says = (command) => ({ 'CONTRIBUTING.md': `Run \`${command}\`.\n` });
const python = (tables = '') => ({ 'pyproject.toml': `[project]\nname = "a"\n${tables}`, 'src/a.py': '' });
const tests = { 'tests/test_a.py': 'def test_a(): pass\n' };

describe('a linter that is only configured', () => {
  const ruff = { ...python('[tool.ruff]\n'), ...tests };
  cases([
    ['is not named', { ...ruff, ...ci('run: pytest') }, ['pytest']],
    [
      'is pointed to where an action runs it',
      { ...ruff, ...ci('run: pytest', 'uses: astral-sh/ruff-action@v3') },
      ['pytest', SEE_CI],
    ],
  ]);
});

describe('what only looks like a check, or like a ban', () => {
  const expo = pkg({ lint: 'expo lint' });
  cases([
    [
      'a report named after the matrix does not hide the tests of CI',
      { ...python(), ...tests, '.flake8': '', ...ci(`run: pytest -q --junitxml=r-\${{ matrix.python }}.xml`) },
      ['pytest -q'],
    ],
    [
      "filling Dialyzer's cache checks nothing",
      { 'mix.exs': '', ...ci('run: mix dialyzer --plt', 'run: mix dialyzer') },
      ['mix dialyzer'],
    ],
    ['expo lint would write its config', expo, []],
    ['expo lint has its config', { ...expo, 'eslint.config.js': '' }, ['npm run lint']],
  ]);
});

describe('checks of little value', () => {
  cases([
    [
      "Django's script is no second project",
      { ...python('[tool.pytest]\n'), 'src/manage.py': '', ...says('pytest -q') },
      ['pytest -q'],
    ],
    [
      'a script for one special job is not the tests',
      {
        'a.py': '',
        'scripts/test.sh': 'pytest\n',
        'scripts/test-html.sh': 'pytest\n',
        ...says('bash scripts/test-html.sh'),
      },
      ['bash scripts/test.sh'],
    ],
    [
      'tests run only in the folder that configures them',
      { ...python('dependencies = ["pytest"]\n'), ...under('backend', { 'pytest.ini': '', ...tests }) },
      ['backend: pytest'],
    ],
    [
      'integration tests are left out, whatever their task is called',
      {
        Makefile: 'api-test:\n\tcd tests && pytest integration/ -v\n',
        'tests/integration/test_a.py': '',
        'tests/conftest.txt': '',
        ...under('backend', { ...python(), ...tests }),
        'seed.py': '',
      },
      ['backend: pytest'],
    ],
    [
      'tests that the repo runs in a container are not also guessed outside it',
      { Makefile: 'test:\n\tdocker compose run --rm api pytest\n', ...under('backend', { ...python(), ...tests }) },
      ['make test'],
    ],
  ]);

  test('manifests in the docs are no infrastructure', async () => {
    const { areas } = await survey({ 'docs/install/k8s/a.yaml': '', 'k8s/a.yaml': '' });
    expect(areas.filter(({ kind }) => kind === 'infrastructure').map(({ folder }) => folder)).toEqual(['k8s']);
  });

  test("a package's demo is no area", async () => {
    const { areas } = await survey({
      ...pkg({}, { workspaces: ['packages/**'] }),
      ...under('packages/parser', { ...pkg({}), 'a.ts': '' }),
      ...under('packages/parser/demo', { ...pkg({}, { dependencies: { astro: '5' } }), 'a.ts': '' }),
    });
    expect(areas.map(({ folder }) => folder)).toContain('packages/parser');
    expect(areas.map(({ folder }) => folder)).not.toContain('packages/parser/demo');
  });
});

describe('a task of Rake', () => {
  const rake = (text, command = 'bundle exec rake') => ({ Gemfile: '', Rakefile: text, ...says(command) });
  cases([
    ['is left out where it needs a fixer', rake('task :default => [:spec, "standard:fix"]\n'), ['see CONTRIBUTING.md']],
    [
      'is left out where it starts a fixer',
      rake('task :test do\n  sh "rubocop", "-A"\nend\n', 'bundle exec rake test'),
      ['see CONTRIBUTING.md'],
    ],
    [
      'is left out where RuboCop is set to correct',
      rake('RuboCop::RakeTask.new do |t|\n  t.options = %w[-a]\nend\ntask default: [:rubocop]\n'),
      ['see CONTRIBUTING.md'],
    ],
    ['ends where tasks need each other', rake('task default: :a\ntask a: :default\n'), ['bundle exec rake']],
  ]);
});

describe('bin/ci', () => {
  const steps = (...commands) => ({
    Gemfile: '',
    'bin/ci': '#!/usr/bin/env ruby\nrequire_relative "../config/ci.rb"\n',
    'config/ci.rb': `CI.run do\n${commands.map((command) => `  step "A", "${command}"\n`).join('')}  # step "B", "gh signoff"\nend\n`,
    ...says('bin/ci'),
  });
  cases([
    ['is named where its steps only check', steps('bin/rubocop', 'bin/rails test'), ['bin/ci']],
    ['is left out where a step rewrites', steps('bin/rubocop -a'), []],
    ['is left out where a step signs off', steps('bin/rails test', 'gh signoff'), []],
  ]);
});

describe('tox', () => {
  const tox = (command) => ({ ...python(), 'tox.ini': `[testenv]\ncommands = ${command}\n` });
  const target = { Makefile: 'test:\n\ttox\n' };
  cases([
    ['is left to its workflow', { ...tox('pytest'), ...ci('run: tox') }, [SEE_CI]],
    ['may stand behind a target', { ...tox('pytest'), ...target }, ['make test']],
    ['unless it may format', { ...tox('black .'), ...target }, ['see Makefile']],
  ]);
});

describe('a target of Nx', () => {
  const nx = (script, targets) => ({
    ...pkg({ lint: script }),
    'nx.json': '{}',
    'apps/web/project.json': JSON.stringify({ targets }),
  });
  const deploy = { options: { commands: [{ command: 'wrangler deploy' }] } };
  cases([
    [
      'is named beside one that deploys',
      nx('nx run-many -t lint', { lint: { command: 'eslint .' }, deploy }),
      ['npm run lint'],
    ],
    ['is left out where it is set to fix', nx('nx affected --target=lint', { lint: { options: { fix: true } } }), []],
    ['is left out where its command rewrites', nx('nx run web:lint', { lint: { command: 'eslint --fix .' } }), []],
  ]);
});

describe('a plain folder', () => {
  const files = { '../../package.json': pkg({ test: 'jest' })['package.json'], 'cart/a.ts': '' };
  cases([
    ['gets the checks of the project around it', files, ['../..: npm test']],
    ['gets those of the nearest', { ...files, '../go.mod': 'module a\n' }, ['..: go test ./...']],
    [
      'prefers them to a guess',
      { ...under('../..', { ...python(), ...says('pytest -q') }), ...tests },
      ['../..: pytest -q'],
    ],
    [
      'gets none of a project beside it',
      { ...files, ...under('../..', { ...under('ui', pkg({ lint: 'ng lint' })), ...says('cd ui && npm run lint') }) },
      ['../..: npm test'],
    ],
    ['keeps checks of its own', { ...files, Makefile: 'test:\n\tbats .\n' }, ['make test']],
  ]);

  test('keeps them for a role with paths where the user confirmed them', async () => {
    expect(
      (await repoChecks({}, { area: [], paths: ['cart'] }, ['cd ../.. && npm test', 'cd other && make'])).checks,
    ).toEqual(['cd ../.. && npm test']);
  });

  test('gives them to a role with paths too', async () => {
    expect(await checks(files, ['cart'])).toEqual(['../..: npm test']);
  });
});
