import { type Check, PURPOSES, type RepoFiles } from './check.ts';
import { dig, tomlManifest } from './manifest.ts';
import { type PythonProject, readPythonProject } from './python-project.ts';

const RUFF_FILES = ['.ruff.toml', 'ruff.toml'];

const RUNNERS = [
  { name: 'uv', file: 'uv.lock' },
  { name: 'poetry', file: 'poetry.lock' },
  { name: 'pdm', file: 'pdm.lock' },
  { name: 'pipenv', file: 'Pipfile' },
];

function runnerPrefix(repo: RepoFiles, { pyproject }: PythonProject): string {
  // `[tool.pdm.build]` and `[tool.pdm.version]` belong to a build backend that any manager can use.
  const configures = (name: string) => dig(pyproject, 'tool', name, ...(name === 'pdm' ? ['dev-dependencies'] : []));
  const runner =
    RUNNERS.find(({ file }) => repo.exists(file)) ??
    RUNNERS.find(({ name }) => configures(name)) ??
    RUNNERS.find(({ file }) => repo.existsAbove(file));
  return runner ? `${runner.name} run ` : '';
}

function ruffCommand(repo: RepoFiles, { pyproject }: PythonProject): string {
  const configs = [dig(pyproject, 'tool', 'ruff'), ...RUFF_FILES.map((file) => tomlManifest(repo.read(file)))];
  return configs.some((config) => dig(config, 'fix')) ? 'ruff check --no-fix .' : 'ruff check .';
}

/** A path on the command line would replace the files that the config picks. */
function mypyCommand({ pyproject, iniSections }: PythonProject): string {
  const picksFiles = ['files', 'packages', 'modules'].some(
    (key) => dig(pyproject, 'tool', 'mypy', key) || iniSections.get('mypy')?.includes(`\n${key}`),
  );
  return picksFiles ? 'mypy' : 'mypy .';
}

export function pythonChecks(repo: RepoFiles): Check[] {
  const project = readPythonProject(repo);
  const { pyproject, dependencies, iniSections } = project;
  const uses = (tool: string, ...files: string[]) =>
    dependencies.has(tool) ||
    dig(pyproject, 'tool', tool) !== undefined ||
    iniSections.has(tool) ||
    iniSections.has(`tool:${tool}`) ||
    files.some((file) => repo.exists(file));

  const usesPytest =
    uses('pytest', 'pytest.ini', '.pytest.ini', 'pytest.toml', 'conftest.py', 'tests/conftest.py') ||
    [...dependencies].some((name) => name.startsWith('pytest-'));

  // Best first within a purpose.
  const candidates: (Check | false)[] = [
    usesPytest && { purpose: 'test', tool: 'pytest', command: 'pytest' },
    uses('django') && repo.exists('manage.py') && { purpose: 'test', tool: 'manage', command: 'python manage.py test' },
    (uses('tox', 'tox.toml') || iniSections.has('testenv')) && { purpose: 'test', tool: 'tox', command: 'tox' },
    uses('ruff', ...RUFF_FILES) && { purpose: 'lint', tool: 'ruff', command: ruffCommand(repo, project) },
    uses('flake8', '.flake8') && { purpose: 'lint', tool: 'flake8', command: 'flake8' },
    uses('mypy') && { purpose: 'types', tool: 'mypy', command: mypyCommand(project) },
    uses('basedpyright') && { purpose: 'types', tool: 'basedpyright', command: 'basedpyright' },
    uses('pyright', 'pyrightconfig.json') && { purpose: 'types', tool: 'pyright', command: 'pyright' },
    uses('ty', 'ty.toml') && { purpose: 'types', tool: 'ty', command: 'ty check' },
  ];
  const found = candidates.filter((check) => check !== false);
  return PURPOSES.flatMap((purpose) => {
    const best = found.find((check) => check.purpose === purpose);
    return best ? { ...best, command: runnerPrefix(repo, project) + best.command } : [];
  });
}
