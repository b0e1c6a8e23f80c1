// What the survey knows of each tool, in one row. Whether a command writes is the guard's to say.
import type { StackId } from '../stacks.ts';
import { childOf, dig, type Tree, upFrom } from '../tree.ts';
import { type CheckKind, readName } from './names.ts';

/**
 * A variable without which a tool fails in Codex's default sandbox, where only the project and the temporary folder can
 * be written. It has a fixed `value`, or names a `cache` in the temporary folder. It must open nothing.
 */
export type SandboxNeed = {
  variable: string;
  /** How the tool's output shows that it went without. */
  symptom: RegExp;
} & ({ value: string } | { cache: string });

export interface Tool {
  stack?: StackId;
  /** What it checks: always, or by its subcommand, which is empty where it has none. */
  does?: CheckKind | Record<string, CheckKind>;
  /** It takes any number of tasks. Those that `does` lacks are judged by their names. */
  hasTasks?: true;
  /** The arguments with which it watches, serves or waits for a person. `true` where it always does. */
  waits?: true | string[];
  /** It watches or fixes unless it is given this flag, or one of the words after it, which do as well. */
  needsFlag?: string[];
  /** The files that hold its steps, which we cannot follow. */
  hidesStepsIn?: string[];
  /** It works only after other steps, or builds many environments, so roles are sent to the file that calls it. */
  isNeverQuoted?: true;
  /** It checks a language of its own, and so none of the projects below the folder that it runs in. */
  isForNoStack?: true;
  /** It runs other tools in the project's environment. */
  isEnvironment?: true;
  sandbox?: SandboxNeed;
  /** Whether the project's settings make it rewrite files. */
  isSetToFix?(tree: Tree, folder: string, args: string[]): boolean;
  /** Whether it could not run in the project as that is set up. */
  cannotRun?(tree: Tree, folder: string, args: string[]): boolean;
}

function ruffFixes(tree: Tree, folder: string, args: string[]): boolean {
  const settings = upFrom(folder).flatMap((one) => [
    dig(tree.toml(tree.find(one, 'pyproject.toml')), 'tool', 'ruff'),
    tree.toml(tree.find(one, '.ruff.toml', 'ruff.toml')),
  ]);
  return args[0] !== 'format' && !args.includes('--no-fix') && settings.some((table) => dig(table, 'fix'));
}

/** With no config for ESLint, these start to set one up. Next.js 16 dropped its `lint`. */
function cannotLint(tree: Tree, folder: string, [subcommand]: string[]): boolean {
  const isConfig = (name: string) => /^(\.eslintrc|eslint\.config\.)/.test(name);
  const hasConfig = (one: string) =>
    tree.list(one).files.some(isConfig) || tree.json(childOf(one, 'package.json')).eslintConfig !== undefined;
  const next = dig(tree.json(childOf(folder, 'package.json')), 'dependencies', 'next');
  const isDropped = Number(/\d+/.exec(String(next))?.[0]) >= 16;
  return subcommand === 'lint' && (isDropped || !upFrom(folder).some(hasConfig));
}

/** Go refuses to run without a cache, and wants its path absolute. */
const GO_CACHE: SandboxNeed = {
  variable: 'GOCACHE',
  cache: 'codex-go',
  symptom: /go-build.*(?:read-only|not permitted)|initialize build cache/i,
};

const UV_CACHE: SandboxNeed = {
  variable: 'UV_NO_CACHE',
  value: '1',
  symptom: /(?:Read-only|not permitted).*[\\/]uv\b|initialize cache at/,
};

/** With more processors, MSBuild starts helpers that it reaches over sockets, and then fails without a word. */
const ONE_PROCESSOR: SandboxNeed = {
  variable: 'DOTNET_PROCESSOR_COUNT',
  value: '1',
  symptom: /Build FAILED\.\s+0 Warning\(s\)\s+0 Error\(s\)/,
};

const IN_CI = ['CI=true', 'CI=1'];

/** A row for each of these tools, which differ in nothing that matters here. */
const alike = (names: string[], tool: Tool) => Object.fromEntries(names.map((name) => [name, { ...tool }]));

// biome-ignore format: a table
export const TOOLS: Record<string, Tool> = {
  ...alike(['npm', 'pnpm', 'yarn'], { stack: 'node' }),
  ...alike(['jest', 'tap', 'uvu', 'jasmine', 'rstest'], { stack: 'node', does: 'test' }),
  ...alike(['mocha', 'ava'], { stack: 'node', does: 'test', waits: ['-w'] }),
  ...alike(['node', 'tsx'], { stack: 'node', does: { '--test': 'test' } }),
  ...alike(['eslint', 'oxlint', 'xo', 'standard', 'stylelint'], { stack: 'node', does: 'lint' }),
  ...alike(['tsc', 'tsgo', 'vue-tsc', 'svelte-check'], { stack: 'node', does: 'types', waits: ['-w'] }),
  ...alike(['prettier', 'oxfmt'], { stack: 'node', does: 'format' }),
  ...alike(['webpack', 'rollup', 'tsup', 'tsdown'], { stack: 'node', does: 'build', waits: ['-w', 'serve'] }),
  ...alike(['vite', 'nuxt', 'astro', 'docusaurus', 'vitepress', 'nest', 'react-router'], {
    stack: 'node', does: { build: 'build', check: 'types', typecheck: 'types' }, waits: ['dev', 'preview', 'start'],
  }),
  ...alike(['next', 'expo'], {
    stack: 'node', does: { lint: 'lint', build: 'build' }, waits: ['dev', 'start'], cannotRun: cannotLint,
  }),
  ...alike(['react-scripts', 'craco'], {
    stack: 'node', does: { test: 'test', build: 'build' }, needsFlag: ['--watchAll=false', ...IN_CI],
  }),
  vitest: {
    stack: 'node', does: 'test', waits: ['watch', 'dev', '-w', '--ui'],
    needsFlag: ['--run', 'run', '--no-watch', '--watch=false', ...IN_CI],
  },
  ng: {
    stack: 'node', does: { test: 'test', lint: 'lint', build: 'build' }, waits: ['serve'],
    needsFlag: ['--watch=false', '--no-watch', 'lint'],
  },
  karma: { stack: 'node', does: 'test', needsFlag: ['--single-run', '--singleRun'] },
  'vue-cli-service': {
    stack: 'node', does: { 'test:unit': 'test', lint: 'lint' }, needsFlag: ['--no-fix', 'test:unit'],
  },
  bun: { stack: 'node', does: { test: 'test' } },
  biome: { stack: 'node', does: { check: 'lint', ci: 'lint', lint: 'lint', format: 'format' } },
  playwright: { stack: 'node', does: { test: 'e2e' }, waits: ['--ui', '--debug'] },
  cypress: { stack: 'node', does: { run: 'e2e' }, waits: ['open'] },
  nx: { stack: 'node', hasTasks: true, hidesStepsIn: ['nx.json', 'project.json'] },
  wireit: { stack: 'node', hidesStepsIn: ['package.json'] },
  deno: { stack: 'deno', does: { test: 'test', lint: 'lint', check: 'types', fmt: 'format' } },

  uv: { stack: 'python', isEnvironment: true, sandbox: UV_CACHE },
  ...alike(['poetry', 'pdm', 'pipenv'], { stack: 'python', isEnvironment: true }),
  ...alike(['pytest', 'py.test', 'unittest'], {
    stack: 'python', does: 'test', waits: ['-f', '--looponfail', '--pdb'],
  }),
  ...alike(['flake8', 'pylint'], { stack: 'python', does: 'lint' }),
  ...alike(['mypy', 'pyright', 'basedpyright'], { stack: 'python', does: 'types' }),
  ...alike(['ty', 'pyrefly'], { stack: 'python', does: { check: 'types' } }),
  ...alike(['black', 'isort'], { stack: 'python', does: 'format' }),
  'manage.py': { stack: 'python', does: { test: 'test' }, waits: ['runserver'] },
  ruff: { stack: 'python', does: { check: 'lint', format: 'format' }, isSetToFix: ruffFixes },
  tox: { stack: 'python', does: 'test', isNeverQuoted: true, hidesStepsIn: ['tox.ini', 'tox.toml'] },
  nox: { stack: 'python', does: 'test', isNeverQuoted: true, hidesStepsIn: ['noxfile.py'] },

  cargo: {
    stack: 'rust', waits: ['watch'],
    does: { test: 'test', nextest: 'test', clippy: 'lint', fmt: 'format', build: 'build', check: 'build' },
  },
  go: { stack: 'go', does: { test: 'test', vet: 'lint', build: 'build' }, sandbox: GO_CACHE },
  ...alike(['gotestsum', 'ginkgo'], { stack: 'go', does: 'test', sandbox: GO_CACHE }),
  ...alike(['golangci-lint', 'staticcheck'], { stack: 'go', does: 'lint', sandbox: GO_CACHE }),
  ...alike(['gofmt', 'gofumpt', 'goimports'], { stack: 'go', does: 'format' }),

  gradle: {
    stack: 'gradle', hasTasks: true, waits: ['--continuous', 'bootRun'],
    does: { check: 'test', build: 'test', detekt: 'lint', ktlintCheck: 'lint', spotlessCheck: 'format' },
  },
  mvn: {
    stack: 'maven', hasTasks: true,
    does: { verify: 'test', package: 'test', 'checkstyle:check': 'lint', 'spotless:check': 'format' },
  },
  sbt: { stack: 'sbt', hasTasks: true },
  dotnet: {
    stack: 'dotnet', does: { test: 'test', format: 'format', build: 'build' }, waits: ['watch'],
    sandbox: ONE_PROCESSOR,
  },

  rspec: { stack: 'ruby', does: 'test' },
  rails: { stack: 'ruby', does: { test: 'test', 'test:system': 'e2e' }, waits: ['server'] },
  rake: { stack: 'ruby', hasTasks: true, does: { '': 'test' }, hidesStepsIn: ['Rakefile'] },
  /** Rails' `bin/ci`. */
  ci: { hidesStepsIn: ['config/ci.rb'] },
  ...alike(['rubocop', 'standardrb'], { stack: 'ruby', does: 'lint' }),

  ...alike(['phpunit', 'simple-phpunit', 'pest', 'paratest'], { stack: 'php', does: 'test' }),
  ...alike(['phpstan', 'psalm'], { stack: 'php', does: 'types' }),
  ...alike(['pint', 'php-cs-fixer'], { stack: 'php', does: 'format' }),
  artisan: { stack: 'php', does: { test: 'test' }, waits: ['serve'] },
  phpcs: { stack: 'php', does: 'lint' },

  mix: {
    stack: 'elixir', waits: ['test.watch'],
    does: { test: 'test', credo: 'lint', dialyzer: 'types', format: 'format', compile: 'build' },
  },
  ...alike(['dart', 'flutter'], { stack: 'dart', does: { test: 'test', analyze: 'lint', format: 'format' } }),
  swift: { stack: 'swift', does: { test: 'test', format: 'format', build: 'build' } },
  swiftlint: { stack: 'swift', does: 'lint' },
  xcodebuild: { hasTasks: true, isNeverQuoted: true },
  ...alike(['cabal', 'stack'], { stack: 'haskell', does: { test: 'test', build: 'build' } }),
  zig: { stack: 'zig', does: { 'build test': 'test', fmt: 'format', build: 'build' } },
  ctest: { stack: 'c', does: 'test', isNeverQuoted: true },
  meson: { does: { test: 'test' }, isNeverQuoted: true },
  bazel: { does: { test: 'test', build: 'build' } },
  ...alike(['terraform', 'tofu'], { does: { fmt: 'format' }, isForNoStack: true }),
  helm: { does: { lint: 'lint' }, isForNoStack: true },
  ...alike(['bats', 'shellspec', 'busted'], { does: 'test' }),
  ...alike(['shellcheck', 'luacheck', 'tflint'], { does: 'lint', isForNoStack: true }),
  ...alike(['pre-commit', 'prek'], { does: { run: 'lint' } }),

  ...alike(['nodemon', 'onchange', 'chokidar', 'watchexec', 'watch', 'entr', 'ptw', 'tsc-watch'], { waits: true }),
  ...alike(['uvicorn', 'gunicorn', 'live-server', 'open', 'xdg-open'], { waits: true }),
  // These ask for a password, or need an account.
  ...alike(['sudo', 'ssh', 'aws', 'gcloud', 'az', 'gh', 'op', 'doppler', 'infisical', 'codecov'], { waits: true }),
};

const WRAPPERS: Record<string, string> = { gradlew: 'gradle', mvnw: 'mvn', bazelisk: 'bazel' };

export function toolOf(program = ''): Tool | undefined {
  const name = (Object.hasOwn(WRAPPERS, program) && WRAPPERS[program]) || program;
  return Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
}

export interface ToolUse {
  kind: CheckKind;
  /** The subcommand or task that tells the kind, if it takes one. */
  words: string[];
  /** What the task's name says beyond the kind. */
  qualifier?: string;
}

/** What a known tool checks when it is given these arguments. */
export function usesOf({ does = {}, hasTasks }: Tool, args: string[]): ToolUse[] {
  if (typeof does === 'string') return [{ kind: does, words: [] }];
  const kindOf = (key: string) => (Object.hasOwn(does, key) ? does[key] : undefined);
  // Cargo takes `+nightly` before its subcommand, and Gradle leaves out the task after `-x`.
  const operands = args.filter((word, at) => !/^[-+]/.test(word) && args[at - 1] !== '-x');

  if (hasTasks && operands.length > 0) {
    return operands.flatMap((task) => {
      const name = readName(task);
      const kind = kindOf(task) ?? (name.isOtherJob || /[/=]/.test(task) ? undefined : name.kind);
      return kind ? { kind, words: [task], qualifier: kindOf(task) ? '' : name.qualifier } : [];
    });
  }
  const keys =
    args.includes('--test') && kindOf('--test') ? [['--test']] : [operands.slice(0, 2), operands.slice(0, 1)];
  const uses = keys.flatMap((words) => {
    const kind = kindOf(words.join(' '));
    return kind ? { kind, words } : [];
  });
  return uses.slice(0, 1);
}
