// Python has no one way to check a project, so its conventions come from the tools that it depends on or configures.
import type { Convention, Site } from './stacks.ts';
import {
  childOf,
  dig,
  entriesOf,
  itemsOf,
  keysOf,
  parentOf,
  stringsOf,
  type Table,
  type Tree,
  upFrom,
} from './tree.ts';

const REQUIREMENTS = /^(requirements[\w.-]*|[\w-]+[-_]requirements)\.(txt|in)$/;
/** A folder with one of these runs its tests itself. */
const OWN_TESTS = ['pyproject.toml', 'requirements.txt', 'pytest.ini'];
const RUFF_FILES = ['.ruff.toml', 'ruff.toml'];

const MANAGERS = [
  { name: 'uv', file: 'uv.lock' },
  { name: 'poetry', file: 'poetry.lock' },
  { name: 'pdm', file: 'pdm.lock' },
  { name: 'pipenv', file: 'Pipfile' },
];

const valuesOf = (table: unknown) => entriesOf(table).map(([, value]) => value);
const pyprojectIn = (tree: Tree, folder: string): Table => tree.toml(tree.find(folder, 'pyproject.toml'));

/** Lower-case package names. */
function namesOf(requirements: unknown[]): Set<string> {
  return new Set(requirements.flatMap(stringsOf).flatMap((line) => /^[\w.-]+/.exec(line.trim().toLowerCase()) ?? []));
}

const linesOf = (tree: Tree, path: string) => tree.text(path).match(/^[\w.-]+/gm);

/** What the project needs to run. */
export function pythonDependencies(tree: Tree, folder: string): Set<string> {
  const pyproject = pyprojectIn(tree, folder);
  return namesOf([
    dig(pyproject, 'project', 'dependencies'),
    keysOf(dig(pyproject, 'tool', 'poetry', 'dependencies')),
    keysOf(tree.toml(tree.find(folder, 'Pipfile')).packages),
    ...['requirements.txt', 'requirements/base.txt'].map((name) => linesOf(tree, childOf(folder, name))),
  ]);
}

function allDependencies(tree: Tree, folder: string): Set<string> {
  const pyproject = pyprojectIn(tree, folder);
  const poetry = dig(pyproject, 'tool', 'poetry');
  const pipfile = tree.toml(tree.find(folder, 'Pipfile'));
  const { files, folders } = tree.list(folder);
  const more = folders.includes('requirements') ? tree.list(childOf(folder, 'requirements')).files.slice(0, 10) : [];
  const lists = [...files.filter((name) => REQUIREMENTS.test(name)), ...more.map((name) => `requirements/${name}`)];
  return namesOf([
    [...pythonDependencies(tree, folder)],
    ...valuesOf(dig(pyproject, 'project', 'optional-dependencies')),
    ...valuesOf(pyproject['dependency-groups']),
    dig(pyproject, 'tool', 'uv', 'dev-dependencies'),
    ...valuesOf(dig(pyproject, 'tool', 'pdm', 'dev-dependencies')),
    ...valuesOf(dig(poetry, 'group')).map((group) => keysOf(dig(group, 'dependencies'))),
    ...[dig(poetry, 'dev-dependencies'), pipfile['dev-packages']].map(keysOf),
    ...lists.map((name) => linesOf(tree, childOf(folder, name))),
  ]);
}

/** What runs a tool in the project's environment: `uv run `, or nothing. */
export function pythonPrefix(tree: Tree, folder: string): string {
  const tool = pyprojectIn(tree, folder).tool;
  // `[tool.pdm.build]` and `[tool.pdm.version]` belong to a build backend that any manager can use.
  const configures = (name: string) => dig(tool, name, ...(name === 'pdm' ? ['dev-dependencies'] : []));
  // A project of its own has an environment of its own, unless a workspace takes it in.
  const isInherited = (lock: string | undefined) => {
    const outer = lock ? pyprojectIn(tree, parentOf(lock)) : undefined;
    const isApart = outer?.project && !dig(outer, 'tool', 'uv', 'workspace') && tree.find(folder, 'pyproject.toml');
    return outer && !isApart;
  };
  const manager =
    MANAGERS.find(({ file }) => tree.find(folder, file)) ??
    MANAGERS.find(({ name }) => configures(name)) ??
    MANAGERS.find(({ file }) => isInherited(tree.findAbove(folder, file)));
  return manager ? `${manager.name} run ` : '';
}

export const ruffFixes = (tree: Tree, folder: string): boolean =>
  upFrom(folder)
    .flatMap((one) => [dig(pyprojectIn(tree, one), 'tool', 'ruff'), tree.toml(tree.find(one, ...RUFF_FILES))])
    .some((config) => dig(config, 'fix') || dig(config, 'fix-only'));

/** The text of each section of the shared INI files, by its name. */
function iniSections(tree: Tree, folder: string): Map<string, string> {
  const texts = ['setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini'].map((name) => tree.text(childOf(folder, name)));
  const sections = texts.flatMap((text) => text.split(/^\[/m).slice(1));
  return new Map(sections.map((section) => [section.slice(0, section.indexOf(']')), section]));
}

/** The text of a test module, or nothing where the project has no tests. */
function someTest(tree: Tree, folder: string, depth = 3): string | undefined {
  const { files, folders } = tree.list(folder);
  const file = files.find((name) => /^(test_.*|.*_tests?|tests)\.py$/.test(name) && !/integration|e2e|live/.test(name));
  if (file) return tree.text(childOf(folder, file));
  if (depth === 0) return undefined;
  const inner = folders.filter((name) => !/^[._]|venv|^env$|node_modules/.test(name));
  const likely = new Set([...inner.filter((name) => name.startsWith('test')), ...inner].slice(0, 8));
  for (const name of likely) {
    const child = childOf(folder, name);
    const isOtherProject = !name.startsWith('test') && tree.find(child, ...OWN_TESTS);
    const text = isOtherProject ? undefined : someTest(tree, child, depth - 1);
    if (text !== undefined) return text;
  }
  return undefined;
}

/** Where the code is, for a tool that has to be told. Nothing where it is scattered. */
function sourcesOf(tree: Tree, folder: string): string | undefined {
  const { files, folders } = tree.list(folder);
  const own = folders.filter((name) => /^[a-z]\w*$/i.test(name) && !/^(tests?|docs?|examples?)$/.test(name));
  if (own.includes('src')) return 'src';
  const packages = own.filter((name) => tree.find(childOf(folder, name), '__init__.py'));
  if (packages.length === 1) return packages[0];
  return packages.length > 0 || own.length === 0 || files.some((name) => name.endsWith('.py')) ? '.' : undefined;
}

/** Best first within a purpose. */
export function pythonChecks({ tree, folder }: Site): Convention[] {
  const pyproject = pyprojectIn(tree, folder);
  const dependencies = allDependencies(tree, folder);
  const sections = iniSections(tree, folder);
  const configures = (tool: string, ...files: string[]) =>
    dig(pyproject, 'tool', tool) !== undefined ||
    sections.has(tool) ||
    sections.has(`tool:${tool}`) ||
    tree.find(folder, ...files) !== undefined;
  const uses = (tool: string, ...files: string[]) => dependencies.has(tool) || configures(tool, ...files);

  const test = someTest(tree, folder);
  const isPlainTest = test !== undefined && /^(async )?def test_|^(import|from) pytest/m.test(test);
  const usesPytest =
    configures('pytest', 'pytest.ini', '.pytest.ini', 'pytest.toml', 'conftest.py', 'tests/conftest.py') ||
    (isPlainTest && tree.find(folder, 'tests', 'test') !== undefined) ||
    [...dependencies].some((name) => /^pytest(-|$)/.test(name));
  const areTestsOfInner =
    test === undefined &&
    !configures('pytest', 'pytest.ini') &&
    tree
      .list(folder)
      .folders.some((name) => tree.find(childOf(folder, name), ...OWN_TESTS) && someTest(tree, childOf(folder, name)));
  const isDjango = tree.find(folder, 'manage.py') !== undefined && dependencies.has('django');
  // A path on mypy's command line would replace the files that its config picks.
  const mypyPicksFiles = ['files', 'packages', 'modules'].some(
    (key) => itemsOf(dig(pyproject, 'tool', 'mypy', key)).length > 0 || sections.get('mypy')?.includes(`\n${key}`),
  );
  const prefix = pythonPrefix(tree, folder);
  const unittests = ['tests', 'test'].find((name) => someTest(tree, childOf(folder, name), 0)?.includes('unittest'));
  const sources = mypyPicksFiles ? '' : sourcesOf(tree, folder);
  return [
    isDjango &&
      !dependencies.has('pytest-django') &&
      !configures('pytest', 'pytest.ini') &&
      !isPlainTest &&
      'python manage.py test',
    usesPytest && !areTestsOfInner && 'pytest',
    sections.has('testenv') && 'tox',
    unittests && `python -m unittest discover -s ${unittests}`,
    uses('ruff', ...RUFF_FILES) && `ruff check ${ruffFixes(tree, folder) ? '--no-fix ' : ''}.`,
    uses('flake8', '.flake8') && 'flake8',
    uses('mypy') && sources !== undefined && `mypy ${sources}`.trim(),
    uses('basedpyright') && 'basedpyright',
    uses('pyright', 'pyrightconfig.json') && 'pyright',
    uses('ty', 'ty.toml') && 'ty check',
  ].map((command) => (command ? prefix + command : false));
}
