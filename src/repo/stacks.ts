// What marks a stack, and how its projects are checked where the repo does not say.
import { nodeChecks } from './node.ts';
import { pythonChecks } from './python.ts';
import { childOf, depthOf, dig, parentOf, stringsOf, type Tree } from './tree.ts';

export type StackId =
  | 'node'
  | 'deno'
  | 'python'
  | 'rust'
  | 'go'
  | 'gradle'
  | 'maven'
  | 'sbt'
  | 'ruby'
  | 'dotnet'
  | 'php'
  | 'elixir'
  | 'dart'
  | 'swift'
  | 'haskell'
  | 'zig'
  | 'c'
  | 'terraform'
  | 'helm'
  | 'none';

/** A folder with a manifest. */
export interface Site {
  tree: Tree;
  folder: string;
  manifest: string;
  /** Whether a workspace above takes it in. */
  isMember: boolean;
  /** Whether the repo's own scripts, docs or CI run this tool anywhere. */
  isRun(tool: string): boolean;
}

/** A command, or the steps that lead up to one. False where it does not apply. */
export type Convention = string | string[] | false;

export interface Stack {
  id: StackId;
  language: string;
  /** Those of its source files. */
  extensions: string[];
  /** Whose convention it is. */
  tool: string;
  /** File names, best first. `*.x` is any file that ends so. */
  manifests: string[];
  /** The folders that a manifest takes in, as patterns from its own folder. */
  members?(tree: Tree, manifest: string): string[];
  conventions?(site: Site): Convention[];
}

const EVERY_FOLDER = ['**'];

const TESTS_OPTION = /^(\w{0,24}(BUILD|ENABLE|WITH)_?|[A-Z0-9]{1,24}_)(UNIT_?)?TEST(S|ING)?$/i;

const holds = ({ tree, folder }: Site, ...names: string[]) => tree.find(folder, ...names) !== undefined;
const inherits = ({ tree, folder }: Site, ...names: string[]) => tree.findAbove(folder, ...names) !== undefined;
const mentions = ({ tree, manifest }: Site, pattern: RegExp) => pattern.test(tree.text(manifest));

/** The wrapper pins the tool's version. In a build of many modules it lies at the root. */
function wrapperOr({ tree, folder }: Site, wrapper: string, installed: string): string {
  const path = tree.findAbove(folder, wrapper);
  return path ? `${'../'.repeat(depthOf(folder) - depthOf(parentOf(path))) || './'}${wrapper}` : installed;
}

function cargoChecks(site: Site): Convention[] {
  const manifest = site.tree.toml(site.manifest);
  if (!manifest.package && !manifest.workspace) return [];
  const scope = dig(manifest, 'workspace', 'members') || !manifest.package ? ' --workspace' : '';
  // Clippy is an optional component, and a crate that never met it fails on code that nobody touched.
  const usesClippy =
    mentions(site, /lints\.clippy/) || inherits(site, 'clippy.toml', '.clippy.toml') || site.isRun('cargo clippy');
  // Tests that are built for a browser or a chip do not run here.
  const isForOtherTarget = dig(site.tree.toml(childOf(site.folder, '.cargo/config.toml')), 'build', 'target');
  return [!isForOtherTarget && `cargo test${scope}`, usesClippy && `cargo clippy${scope}`];
}

function goChecks(site: Site): Convention[] {
  if (!mentions(site, /^[ \t]*module[ \t]+\S/m)) return [];
  const configs = ['yml', 'yaml', 'toml', 'json'].map((extension) => `.golangci.${extension}`);
  return ['go test ./...', inherits(site, ...configs) && 'golangci-lint run', 'go vet ./...'];
}

function rubyChecks(site: Site): Convention[] {
  const gem = (program: string) => (holds(site, `bin/${program}`) ? `bin/${program}` : `bundle exec ${program}`);
  const rakefile = site.tree.text(childOf(site.folder, 'Rakefile'));
  return [
    holds(site, '.rspec', 'spec/spec_helper.rb') && gem('rspec'),
    holds(site, 'test') && holds(site, 'bin/rails') && 'bin/rails test',
    /TestTask(\.(new|create)\b(?![ (]*:(?!test\b)))/.test(rakefile) && 'bundle exec rake test',
    holds(site, '.standard.yml') && gem('standardrb'),
    holds(site, '.rubocop.yml') && gem('rubocop'),
  ];
}

function dotnetChecks(site: Site): Convention[] {
  if (site.isMember) return [];
  const { tree, folder, manifest } = site;
  const name = manifest.slice(manifest.lastIndexOf('/') + 1);
  // With two candidates in a folder, dotnet refuses to guess.
  const isAlone = tree.list(folder).files.filter((file) => /\.(slnx?|slnf|\w*proj)$/.test(file)).length === 1;
  const hasTests = mentions(site, /(Test|Spec)[\w.]*\.[cf]sproj|NET\.Test\.Sdk|xunit|NUnit|MSTest|TUnit/i);
  return [`dotnet ${hasTests ? 'test' : 'build'}${isAlone ? '' : ` ${name}`}`];
}

function phpChecks(site: Site): Convention[] {
  const configures = (name: string, extension: string) =>
    holds(site, `${name}.${extension}`, `${name}.${extension}.dist`, `${name}.dist.${extension}`);
  const runner = mentions(site, /"pestphp\/pest"/) ? 'vendor/bin/pest' : 'vendor/bin/phpunit';
  return [
    configures('phpunit', 'xml') && (holds(site, 'artisan') ? 'php artisan test' : runner),
    configures('phpstan', 'neon') && mentions(site, /phpstan|larastan/) && 'vendor/bin/phpstan analyse',
    configures('psalm', 'xml') && mentions(site, /psalm/) && 'vendor/bin/psalm',
    (configures('phpcs', 'xml') || configures('.phpcs', 'xml')) &&
      mentions(site, /sniffer|coding-standard/) &&
      'vendor/bin/phpcs',
    mentions(site, /"laravel\/pint"/) && 'vendor/bin/pint --test',
  ];
}

function dartChecks(site: Site): Convention[] {
  const program = mentions(site, /sdk: *["']?flutter/) ? 'flutter' : 'dart';
  return [holds(site, 'test') && `${program} test`, `${program} analyze`];
}

function haskellChecks(site: Site): Convention[] {
  const { tree, folder } = site;
  const descriptions = tree.list(folder).files.filter((name) => /\.cabal$|^package\.yaml$/.test(name));
  const hasTests = descriptions.some((name) => /^(test-suite|tests:)/im.test(tree.text(childOf(folder, name))));
  const action = hasTests || descriptions.length === 0 ? 'test' : 'build';
  const usesStack = holds(site, 'stack.yaml') && !holds(site, 'cabal.project') && !site.isRun('cabal test');
  return [usesStack ? `stack ${action}` : `cabal ${action} all`];
}

function cmakeChecks(site: Site): Convention[] {
  if (site.isMember || !mentions(site, /^\s*project\s*\(/im)) return [];
  // Beside these, CMake is only a second way to build the same code.
  if (holds(site, 'Package.swift', 'Cargo.toml', 'go.mod', 'build.zig', 'build.gradle')) return [];
  const { tree, folder, manifest } = site;
  const lists = [manifest, tree.find(folder, 'tests/CMakeLists.txt', 'test/CMakeLists.txt')];
  const text = lists.map((file) => tree.text(file)).join('\n');
  if (!/^\s*(enable_testing|include\s*\(\s*CTest)/im.test(text))
    return [['cmake -S . -B build', 'cmake --build build']];
  // Tests are often an option that is off. Where we miss that, ctest must not pass for finding none.
  const options = [...text.matchAll(/^\s*(?:cmake_dependent_)?option\s*\(\s*(\w+)\s+"[^"]*"\s*([^\s)]*)/gim)];
  const [, option, initially = ''] = options.find(([, name = '']) => TESTS_OPTION.test(name)) ?? [];
  const configure = `cmake -S . -B build${option && !/^(ON|TRUE|\$)/i.test(initially) ? ` -D${option}=ON` : ''}`;
  return [[configure, 'cmake --build build', 'ctest --test-dir build --output-on-failure --no-tests=error']];
}

function denoChecks(site: Site): Convention[] {
  const { files, folders } = site.tree.list(site.folder);
  const hasTests = [...files, ...folders].some((name) => /(^|[._])tests?(\.[jt]sx?)?$/.test(name));
  return [hasTests && 'deno test', 'deno lint'];
}

export const STACKS: Stack[] = [
  {
    id: 'rust',
    language: 'Rust',
    extensions: ['rs'],
    tool: 'Cargo',
    manifests: ['Cargo.toml'],
    members(tree, manifest) {
      const { workspace } = tree.toml(manifest);
      const excluded = stringsOf(dig(workspace, 'exclude')).map((pattern) => `!${pattern}`);
      return [...stringsOf(dig(workspace, 'members')), ...excluded];
    },
    conventions: cargoChecks,
  },
  { id: 'go', language: 'Go', extensions: ['go'], tool: 'Go', manifests: ['go.mod'], conventions: goChecks },
  {
    id: 'python',
    language: 'Python',
    extensions: ['py'],
    tool: 'Python',
    manifests: [
      ...['pyproject.toml', 'setup.py', 'Pipfile', 'requirements.txt', 'requirements-dev.txt', 'manage.py'],
      ...['setup.cfg', 'tox.ini', 'pytest.ini', 'ruff.toml'],
    ],
    members: (tree, manifest) =>
      manifest.endsWith('.toml') ? stringsOf(dig(tree.toml(manifest), 'tool', 'uv', 'workspace', 'members')) : [],
    conventions: pythonChecks,
  },
  {
    id: 'ruby',
    language: 'Ruby',
    extensions: ['rb', 'erb'],
    tool: 'Ruby',
    manifests: ['Gemfile', '*.gemspec'],
    conventions: rubyChecks,
  },
  {
    id: 'php',
    language: 'PHP',
    extensions: ['php'],
    tool: 'PHP',
    manifests: ['composer.json'],
    conventions: phpChecks,
  },
  {
    id: 'elixir',
    language: 'Elixir',
    extensions: ['ex', 'exs', 'heex'],
    tool: 'Mix',
    manifests: ['mix.exs'],
    members: (tree, manifest) => (tree.text(manifest).includes('apps_path') ? ['apps/*'] : []),
    conventions: (site) => [
      (holds(site, 'test') || mentions(site, /apps_path/)) && 'mix test',
      mentions(site, /\{:credo\b/) && 'mix credo',
      holds(site, '.formatter.exs') && 'mix format --check-formatted',
    ],
  },
  {
    id: 'gradle',
    language: 'Java',
    extensions: ['java', 'kt'],
    tool: 'Gradle',
    manifests: ['settings.gradle.kts', 'settings.gradle', 'build.gradle.kts', 'build.gradle'],
    members: () => EVERY_FOLDER,
    // `check` runs the tests and whatever linters are applied, and exists where `test` does not (Kotlin Multiplatform).
    conventions: (site) => [`${wrapperOr(site, 'gradlew', 'gradle')} check`],
  },
  {
    id: 'maven',
    language: 'Java',
    extensions: ['java', 'kt'],
    tool: 'Maven',
    manifests: ['pom.xml'],
    members: () => EVERY_FOLDER,
    // A module's siblings are built only from the root.
    conventions: (site) => [
      !site.isMember && mentions(site, /<\/project\s*>/) && `${wrapperOr(site, 'mvnw', 'mvn')} test`,
    ],
  },
  {
    id: 'sbt',
    language: 'Scala',
    extensions: ['scala'],
    tool: 'sbt',
    manifests: ['build.sbt'],
    members: () => EVERY_FOLDER,
    conventions: (site) => [!site.isMember && 'sbt test'],
  },
  {
    id: 'dotnet',
    language: '.NET',
    extensions: ['cs', 'fs'],
    tool: '.NET',
    manifests: ['*.slnx', '*.sln', '*.csproj', '*.fsproj'],
    members: (_tree, manifest) => (/\.slnx?$/.test(manifest) ? EVERY_FOLDER : []),
    conventions: dotnetChecks,
  },
  {
    id: 'dart',
    language: 'Dart',
    extensions: ['dart'],
    tool: 'Dart',
    manifests: ['pubspec.yaml'],
    conventions: dartChecks,
  },
  {
    id: 'swift',
    language: 'Swift',
    extensions: ['swift'],
    tool: 'Swift',
    manifests: ['Package.swift'],
    conventions: (site) => [
      mentions(site, /\.testTarget/) ? 'swift test' : 'swift build',
      holds(site, '.swiftlint.yml') && 'swiftlint',
    ],
  },
  {
    id: 'haskell',
    language: 'Haskell',
    extensions: ['hs'],
    tool: 'Haskell',
    manifests: ['cabal.project', 'stack.yaml', '*.cabal'],
    members: () => EVERY_FOLDER,
    conventions: (site) => (site.isMember ? [] : haskellChecks(site)),
  },
  {
    id: 'zig',
    language: 'Zig',
    extensions: ['zig'],
    tool: 'Zig',
    manifests: ['build.zig'],
    conventions: (site) => [mentions(site, /step\(\s*"test"/) ? 'zig build test' : 'zig build'],
  },
  {
    id: 'deno',
    language: 'Deno',
    extensions: ['ts', 'tsx', 'js'],
    tool: 'Deno',
    manifests: ['deno.json', 'deno.jsonc'],
    members: (tree, manifest) => stringsOf(tree.json(manifest).workspace),
    conventions: (site) => (holds(site, 'package.json') ? [] : denoChecks(site)),
  },
  {
    id: 'node',
    language: 'JavaScript',
    extensions: ['ts', 'tsx', 'js', 'jsx', 'mjs', 'vue', 'svelte', 'html', 'css'],
    tool: 'Node',
    manifests: ['package.json', 'pnpm-workspace.yaml'],
    members(tree, manifest) {
      const folder = parentOf(manifest);
      const { workspaces } = tree.json(tree.find(folder, 'package.json'));
      const lists = [tree.yaml(childOf(folder, 'pnpm-workspace.yaml')), tree.json(tree.find(folder, 'lerna.json'))];
      return [workspaces, ...[workspaces, ...lists].map((list) => dig(list, 'packages'))].flatMap(stringsOf);
    },
    conventions: nodeChecks,
  },
  {
    id: 'c',
    language: 'C/C++',
    extensions: ['c', 'h', 'cc', 'cpp', 'hpp'],
    tool: 'CMake',
    manifests: ['CMakeLists.txt'],
    members: () => EVERY_FOLDER,
    conventions: cmakeChecks,
  },
  {
    id: 'terraform',
    language: 'Terraform',
    extensions: ['tf'],
    tool: 'Terraform',
    manifests: ['*.tf'],
    members: () => EVERY_FOLDER,
    // `validate` works only after `init`, which wants the network and often credentials.
    conventions: (site) => [`${site.isRun('tofu fmt') ? 'tofu' : 'terraform'} fmt -check -recursive`],
  },
  {
    id: 'helm',
    language: 'Helm',
    extensions: [],
    tool: 'Helm',
    manifests: ['Chart.yaml'],
    conventions: () => ['helm lint .'],
  },
];

/** For a folder with no manifest, which may still have a Makefile or scripts. */
export const NO_STACK: Stack = {
  id: 'none',
  language: 'Shell',
  extensions: ['sh', 'bash', 'bats'],
  tool: 'Bats',
  manifests: [],
  conventions: ({ tree, folder }) =>
    ['test', 'tests'].map(
      (name) => tree.list(childOf(folder, name)).files.some((file) => file.endsWith('.bats')) && `bats ${name}`,
    ),
};
