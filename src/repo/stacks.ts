// What marks a stack, and how its projects are tested where the repo does not say.
import { pythonPrefix } from './managers.ts';
import { childOf, depthOf, dig, nameOf, parentOf, stringsOf, type Tree, upFrom } from './tree.ts';

/** A folder with a manifest. */
interface Site {
  tree: Tree;
  folder: string;
  manifest: string;
  /** Whether a workspace above takes it in. */
  isMember: boolean;
}

export interface Stack {
  language: string;
  /** Those of its source files. */
  extensions: string[];
  /** File names, best first. `*.x` is any file that ends so. */
  manifests: string[];
  /** The program that builds it, by its name in the table of tools. */
  program?: string;
  /** The folders that a manifest takes in, as globs from its own folder. */
  members?(tree: Tree, manifest: string): string[];
  /** Nothing where it has no tests, or where we cannot be sure how they run. */
  testCommand?(site: Site): string | false | undefined;
}

const everyFolder = () => ['**'];
const holds = ({ tree, folder }: Site, ...names: string[]) => tree.find(folder, ...names) !== undefined;
const mentions = ({ tree, manifest }: Site, pattern: RegExp) => pattern.test(tree.text(manifest));

/** The wrapper pins the tool's version. In a build of many modules it lies at the root. */
function wrapperOr({ tree, folder }: Site, wrapper: string, installed: string): string {
  const path = tree.findAbove(folder, wrapper);
  return path ? `${'../'.repeat(depthOf(folder) - depthOf(parentOf(path))) || './'}${wrapper}` : installed;
}

function cargoTests({ tree, folder, manifest }: Site) {
  const { package: crate, workspace, dependencies } = tree.toml(manifest);
  // Tests that are built for a browser or a chip do not run here.
  const otherTarget = dig(tree.toml(childOf(folder, '.cargo/config.toml')), 'build', 'target');
  // An extension for Python or Node is tested from there.
  const isExtension = ['pyo3', 'napi'].some((name) => dig(dependencies, name));
  if (otherTarget || isExtension || !(crate || workspace)) return undefined;
  return dig(workspace, 'members') || !crate ? 'cargo test --workspace' : 'cargo test';
}

const PYTHON_SETTINGS = /^(pyproject\.toml|Pipfile|setup\.(cfg|py)|tox\.ini|.*requirements.*\.txt)$/;

function pythonTests(site: Site) {
  const { tree, folder } = site;
  const { files, folders } = tree.list(folder);
  const textOf = (name: string) => tree.text(childOf(folder, name));
  const settings = files.filter((name) => PYTHON_SETTINGS.test(name)).map(textOf);
  const prefix = pythonPrefix(tree, folder);

  const testsFolder = ['tests', 'test'].find((name) => holds(site, name)) ?? '.';
  const module = tree.list(childOf(folder, testsFolder)).files.find((name) => /^test_.*\.py$/.test(name));
  const sample = module ? textOf(`${testsFolder}/${module}`) : '';
  const hasPlainTests = /^(async )?def test_|^(import|from) pytest/m.test(sample);
  const configuresPytest = holds(site, 'pytest.ini', 'conftest.py', 'tests/conftest.py');
  const isInnerProject = (name: string) => tree.find(childOf(folder, name), 'pyproject.toml', 'pytest.ini');
  const areTestsInner = testsFolder === '.' && !module && folders.some(isInnerProject);
  const namesPytest = !areTestsInner && settings.some((text) => /^(?!#|name).*\bpytest\b/m.test(text));
  if (configuresPytest || hasPlainTests || namesPytest) return `${prefix}pytest`;
  if (holds(site, 'manage.py')) return `${prefix}python manage.py test`;
  return sample.includes('unittest') && `${prefix}python -m unittest discover -s ${testsFolder}`;
}

function rubyTests(site: Site) {
  if (holds(site, '.rspec', 'spec/spec_helper.rb')) return holds(site, 'bin/rspec') ? 'bin/rspec' : 'bundle exec rspec';
  if (holds(site, 'test') && holds(site, 'bin/rails')) return 'bin/rails test';
  const rakefile = site.tree.text(childOf(site.folder, 'Rakefile'));
  return /TestTask\.(new|create)\b(?![ (]*:(?!test\b))/.test(rakefile) && 'bundle exec rake test';
}

function phpTests(site: Site) {
  if (!holds(site, 'phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml')) return undefined;
  if (holds(site, 'artisan')) return 'php artisan test';
  return mentions(site, /"pestphp\/pest"/) ? 'vendor/bin/pest' : 'vendor/bin/phpunit';
}

function gradleTests(site: Site) {
  // Kotlin Multiplatform has a task for each platform, and no `test`.
  const build = site.tree.text(site.tree.find(site.folder, 'build.gradle.kts', 'build.gradle'));
  return `${wrapperOr(site, 'gradlew', 'gradle')} ${/multiplatform/i.test(build) ? 'check' : 'test'}`;
}

function dotnetTests(site: Site) {
  if (site.isMember || !mentions(site, /(Test|Spec)[\w.]*\.[cf]sproj|NET\.Test\.Sdk|xunit|NUnit/i)) return undefined;
  // With two candidates in a folder, dotnet refuses to guess.
  const candidates = site.tree.list(site.folder).files.filter((file) => /\.(sln[xf]?|\w*proj)$/.test(file));
  const name = nameOf(site.manifest);
  return candidates.length === 1 ? 'dotnet test' : /^[\w.-]+$/.test(name) && `dotnet test ${name}`;
}

function dartTests(site: Site) {
  const program = mentions(site, /sdk: *["']?flutter/) ? 'flutter' : 'dart';
  const launcher = site.tree.findAbove(site.folder, '.fvmrc', '.fvm') ? 'fvm ' : '';
  return holds(site, 'test') && `${launcher}${program} test`;
}

function swiftTests(site: Site) {
  // An app's package, or one for phones alone, is tested with Xcode and a simulator.
  const isOfApp = upFrom(site.folder).some((one) => site.tree.list(one).folders.join().includes('.xcodeproj'));
  const isForPhones = mentions(site, /\.iOS\(/) && !mentions(site, /\.macOS\(/);
  return mentions(site, /\.testTarget/) && !isForPhones && !isOfApp && 'swift test';
}

function cmakeTests(site: Site) {
  // Beside these, CMake is only a second way to build the same code.
  const isSecondBuild = holds(site, 'Package.swift', 'Cargo.toml', 'go.mod', 'build.zig', 'pyproject.toml');
  const hasTests = mentions(site, /^\s*(enable_testing|include\s*\(\s*CTest)/im);
  const mayBeOff = mentions(site, /option\s*\(\s*\w*TEST\w*\s+"[^"]*"\s*(?!\s|ON)/i);
  if (site.isMember || isSecondBuild || !hasTests || mayBeOff) return undefined;
  return 'cmake -S . -B build && cmake --build build && ctest --test-dir build --no-tests=error';
}

function cargoMembers(tree: Tree, manifest: string): string[] {
  const { workspace } = tree.toml(manifest);
  const excluded = stringsOf(dig(workspace, 'exclude')).map((pattern) => `!${pattern}`);
  return [...stringsOf(dig(workspace, 'members')), ...excluded];
}

function nodeMembers(tree: Tree, manifest: string): string[] {
  const folder = parentOf(manifest);
  const { workspaces } = tree.json(tree.find(folder, 'package.json'));
  const lists = [tree.yaml(childOf(folder, 'pnpm-workspace.yaml')), tree.json(tree.find(folder, 'lerna.json'))];
  return [workspaces, ...[workspaces, ...lists].map((list) => dig(list, 'packages'))].flatMap(stringsOf);
}

const uvMembers = (tree: Tree, manifest: string): string[] =>
  manifest.endsWith('.toml') ? stringsOf(dig(tree.toml(manifest), 'tool', 'uv', 'workspace', 'members')) : [];

// biome-ignore format: a table
const ROWS = {
  rust: {
    language: 'Rust', extensions: ['rs'], manifests: ['Cargo.toml'], program: 'cargo',
    members: cargoMembers, testCommand: cargoTests,
  },
  go: {
    language: 'Go', extensions: ['go'], manifests: ['go.mod'], program: 'go',
    testCommand: (site) => mentions(site, /^[ \t]*module[ \t]+\S/m) && 'go test ./...',
  },
  python: {
    language: 'Python', extensions: ['py'], members: uvMembers, testCommand: pythonTests,
    manifests: [
      'pyproject.toml', 'setup.py', 'Pipfile', 'requirements.txt', 'requirements-dev.txt', 'manage.py', 'setup.cfg',
      'pytest.ini',
    ],
  },
  ruby: { language: 'Ruby', extensions: ['rb', 'erb'], manifests: ['Gemfile', '*.gemspec'], testCommand: rubyTests },
  php: { language: 'PHP', extensions: ['php'], manifests: ['composer.json'], testCommand: phpTests },
  elixir: {
    language: 'Elixir', extensions: ['ex', 'exs', 'heex'], manifests: ['mix.exs'], program: 'mix',
    members: (tree, manifest) => (tree.text(manifest).includes('apps_path') ? ['apps/*'] : []),
    testCommand: (site) => (holds(site, 'test') || mentions(site, /apps_path/)) && 'mix test',
  },
  gradle: {
    language: 'Java', extensions: ['java', 'kt'], program: 'gradle', members: everyFolder, testCommand: gradleTests,
    manifests: ['settings.gradle.kts', 'settings.gradle', 'build.gradle.kts', 'build.gradle'],
  },
  maven: {
    language: 'Java', extensions: ['java', 'kt'], manifests: ['pom.xml'], program: 'mvn', members: everyFolder,
    // A module's siblings are built only from the root.
    testCommand: (site) => !site.isMember && mentions(site, /<\/project/) && `${wrapperOr(site, 'mvnw', 'mvn')} test`,
  },
  sbt: {
    language: 'Scala', extensions: ['scala'], manifests: ['build.sbt'], program: 'sbt', members: everyFolder,
    testCommand: (site) => !site.isMember && 'sbt test',
  },
  dotnet: {
    language: '.NET', extensions: ['cs', 'fs'], manifests: ['*.slnx', '*.sln', '*.csproj', '*.fsproj'],
    members: (_tree, manifest) => (/\.slnx?$/.test(manifest) ? everyFolder() : []),
    program: 'dotnet', testCommand: dotnetTests,
  },
  dart: { language: 'Dart', extensions: ['dart'], manifests: ['pubspec.yaml'], testCommand: dartTests },
  swift: { language: 'Swift', extensions: ['swift'], manifests: ['Package.swift'], testCommand: swiftTests },
  haskell: {
    language: 'Haskell', extensions: ['hs'], manifests: ['cabal.project', 'stack.yaml', '*.cabal'],
    members: everyFolder,
    testCommand: (site) => !site.isMember && (site.manifest.endsWith('.yaml') ? 'stack test' : 'cabal test all'),
  },
  zig: {
    language: 'Zig', extensions: ['zig'], manifests: ['build.zig'], program: 'zig',
    testCommand: (site) => mentions(site, /step\(\s*"test"/) && 'zig build test',
  },
  deno: {
    language: 'Deno', extensions: ['ts', 'tsx', 'js'], manifests: ['deno.json', 'deno.jsonc'], program: 'deno',
    members: (tree, manifest) => stringsOf(tree.json(manifest).workspace),
    testCommand: (site) =>
      !holds(site, 'package.json') && site.tree.list(site.folder).files.some((name) => /[._]test\./.test(name))
      && 'deno test',
  },
  node: {
    language: 'JavaScript', extensions: ['ts', 'tsx', 'js', 'jsx', 'mjs', 'vue', 'svelte', 'html', 'css'],
    manifests: ['package.json', 'pnpm-workspace.yaml'], members: nodeMembers,
  },
  c: {
    language: 'C/C++', extensions: ['c', 'h', 'cc', 'cpp', 'hpp'], manifests: ['CMakeLists.txt'],
    members: everyFolder, testCommand: cmakeTests,
  },
  bazel: {
    language: 'Bazel', extensions: [], manifests: ['MODULE.bazel', 'WORKSPACE', 'WORKSPACE.bazel'], program: 'bazel',
    testCommand: () => 'bazel test //...',
  },
  /** A folder with no manifest may still have tasks or scripts. */
  none: {
    language: 'Shell', extensions: ['sh', 'bash', 'bats'], manifests: [],
    testCommand: ({ tree, folder }) =>
      tree.list(childOf(folder, 'test')).files.some((file) => file.endsWith('.bats')) && 'bats test',
  },
} satisfies Record<string, Stack>;

export type StackId = keyof typeof ROWS;
export const STACKS: Record<StackId, Stack> = ROWS;
export const STACK_IDS = Object.keys(ROWS) as StackId[];
