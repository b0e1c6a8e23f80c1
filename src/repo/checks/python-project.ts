import type { RepoFiles } from './check.ts';
import { dig, isTable, plainText, type Table, tomlManifest } from './manifest.ts';

export interface PythonProject {
  pyproject: Table;
  /** Lower-case package names. */
  dependencies: Set<string>;
  /** The text of each section of the shared INI files, by its name. */
  iniSections: Map<string, string>;
}

const REQUIREMENTS_FILES = [
  'requirements.txt',
  ...['dev', 'test', 'lint'].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `requirements/${use}.txt`,
    `${use}-requirements.txt`,
  ]),
];

const valuesOf = (table: unknown) => (isTable(table) ? Object.values(table) : []);
const keysOf = (table: unknown) => (isTable(table) ? Object.keys(table) : []);

function readDependencies(repo: RepoFiles, pyproject: Table): Set<string> {
  const poetry = dig(pyproject, 'tool', 'poetry');
  const pipfile = tomlManifest(repo.read('Pipfile'));
  const requirements = [
    dig(pyproject, 'project', 'dependencies'),
    ...valuesOf(dig(pyproject, 'project', 'optional-dependencies')),
    ...valuesOf(pyproject['dependency-groups']),
    dig(pyproject, 'tool', 'uv', 'dev-dependencies'),
    ...valuesOf(dig(pyproject, 'tool', 'pdm', 'dev-dependencies')),
    ...[poetry, ...valuesOf(dig(poetry, 'group'))].map((group) => keysOf(dig(group, 'dependencies'))),
    ...[dig(poetry, 'dev-dependencies'), pipfile.packages, pipfile['dev-packages']].map(keysOf),
    ...REQUIREMENTS_FILES.map((file) => plainText(repo.read(file)).split('\n')),
  ].flat();
  return new Set(
    requirements.flatMap((line) => (typeof line === 'string' && /^[\w.-]+/.exec(line.trim().toLowerCase())?.[0]) || []),
  );
}

function readIniSections(repo: RepoFiles): Map<string, string> {
  const text = ['tox.ini', 'setup.cfg', '.mypy.ini', 'mypy.ini'].map((file) => plainText(repo.read(file))).join('\n');
  const [, ...sections] = text.split(/^\[/m);
  return new Map(sections.map((section) => [section.slice(0, section.indexOf(']')), section]));
}

export function readPythonProject(repo: RepoFiles): PythonProject {
  const pyproject = tomlManifest(repo.read('pyproject.toml'));
  return { pyproject, dependencies: readDependencies(repo, pyproject), iniSections: readIniSections(repo) };
}
