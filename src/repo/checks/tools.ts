// The programs that check a project, as rows of data: what each checks, and in which stack.
import type { StackId } from '../stacks.ts';

/** In the order in which a role names them. */
export const PURPOSES = ['test', 'lint', 'types', 'format', 'build', 'e2e'] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Tool {
  /** The program and its subcommand. */
  name: string;
  purpose: Purpose;
  stack: StackId;
}

const ROWS: Partial<Record<StackId, Partial<Record<Purpose, string>>>> = {
  node: {
    test: `jest, vitest, vitest run, mocha, ava, tap, uvu, jasmine, node --test, tsx --test, bun test, karma start,
      react-scripts test, craco test, react-app-rewired test, ng test, vp test, rstest, vue-cli-service test:unit`,
    lint: `eslint, oxlint, biome check, biome ci, biome lint, xo, standard, next lint, ng lint, expo lint, vp lint,
      vue-cli-service lint, ultracite check, tslint, jshint`,
    types: 'tsc, tsgo, vue-tsc, svelte-check, svelte-check-rs, astro check, nuxt typecheck, nuxi typecheck, flow check',
    format: 'prettier, oxfmt, biome format, dprint check, vp fmt',
    build: `vite build, next build, nuxt build, astro build, ng build, nest build, react-scripts build, webpack, rollup,
      tsup, tsdown, react-router build, remix vite:build, docusaurus build, vitepress build, gatsby build, eleventy,
      vue-cli-service build, electron-vite build, parcel build, wxt build`,
    e2e: 'playwright test, cypress run, wdio run',
  },
  deno: { test: 'deno test', lint: 'deno lint', types: 'deno check', format: 'deno fmt' },
  python: {
    test: 'pytest, py.test, unittest, unittest discover, manage.py test, django test, tox, hatch test, nose2',
    lint: 'ruff check, flake8, pylint',
    types: 'mypy, pyright, basedpyright, ty check, pyrefly check',
    format: 'ruff format, black, isort',
  },
  rust: {
    test: 'cargo test, cargo nextest run',
    lint: 'cargo clippy',
    format: 'cargo fmt',
    build: 'cargo build, cargo check',
  },
  go: {
    test: 'go test, gotestsum, ginkgo',
    lint: 'golangci-lint run, go vet, staticcheck',
    format: 'gofmt, gofumpt, goimports',
    build: 'go build',
  },
  gradle: {
    test: 'gradle test, gradle check, gradle build, gradle testDebugUnitTest, gradle allTests, gradle jvmTest',
    lint: 'gradle lint, gradle lintDebug, gradle detekt, gradle ktlintCheck, gradle checkstyleMain',
    format: 'gradle spotlessCheck',
    build: 'gradle assembleDebug',
  },
  maven: {
    test: 'mvn test, mvn verify, mvn package',
    lint: 'mvn checkstyle:check',
    format: 'mvn spotless:check',
    build: 'mvn compile',
  },
  sbt: { test: 'sbt test', format: 'sbt scalafmtCheckAll' },
  ruby: {
    test: 'rspec, rails test, rake test, rake spec, rake',
    lint: 'rubocop, standardrb, rake rubocop',
    types: 'srb tc, steep check',
    e2e: 'rails test:system',
  },
  dotnet: { test: 'dotnet test', format: 'dotnet format', build: 'dotnet build' },
  php: {
    test: 'phpunit, simple-phpunit, pest, paratest, artisan test',
    lint: 'phpcs',
    types: 'phpstan, phpstan analyse, phpstan analyze, psalm',
    format: 'pint, php-cs-fixer fix, php-cs-fixer check',
  },
  elixir: { test: 'mix test', lint: 'mix credo', types: 'mix dialyzer', format: 'mix format', build: 'mix compile' },
  dart: { test: 'dart test, flutter test', lint: 'dart analyze, flutter analyze', format: 'dart format' },
  swift: {
    test: 'swift test',
    lint: 'swiftlint, swiftlint lint',
    format: 'swiftformat, swift-format lint, swift format lint',
    build: 'swift build',
  },
  haskell: { test: 'cabal test, stack test', lint: 'hlint', build: 'cabal build, stack build' },
  zig: { test: 'zig build test', format: 'zig fmt', build: 'zig build' },
  c: { test: 'ctest, meson test', build: 'cmake --build, cc, gcc, g++, clang, clang++, cxx' },
  terraform: { lint: 'tflint, terraform validate', format: 'terraform fmt, tofu fmt' },
  helm: { lint: 'helm lint' },
  none: { test: 'bats, shellspec, busted', lint: 'shellcheck, luacheck', format: 'shfmt, stylua' },
};

const TOOLS = new Map<string, Tool>();
for (const [stack, row] of Object.entries(ROWS)) {
  for (const [purpose, names] of Object.entries(row)) {
    for (const name of names.split(/,\s+/)) TOOLS.set(name, { name, purpose, stack } as Tool);
  }
}

/** These take their tasks among their options, in any order. */
const BUILD_TOOLS = new Map([
  ['gradlew', 'gradle'],
  ['gradle', 'gradle'],
  ['mvnw', 'mvn'],
  ['mvn', 'mvn'],
]);

export interface ToolUse {
  tool: Tool;
  /** What follows the tool's name. */
  args: string[];
}

/** `words` start with the program's bare name. */
export function findTools([program = '', ...rest]: string[]): ToolUse[] {
  const buildTool = BUILD_TOOLS.get(program);
  if (buildTool) {
    const toolOf = (word: string) => TOOLS.get(`${buildTool} ${word}`);
    const args = rest.filter((word) => word !== 'clean' && !toolOf(word));
    return rest.flatMap((word) => toolOf(word) ?? []).map((tool) => ({ tool, args }));
  }
  // Cargo takes a toolchain before its subcommand, and Node takes `--test` among its other options.
  if (/^(node|tsx)$/.test(program) && rest.includes('--test'))
    rest = ['--test', ...rest.filter((one) => one !== '--test')];
  const words = [program, ...rest.slice(rest[0]?.startsWith('+') ? 1 : 0)];
  for (let length = Math.min(3, words.length); length > 0; length--) {
    const tool = TOOLS.get(words.slice(0, length).join(' '));
    // `rake db:seed` is not `rake`.
    if (tool && (tool.name !== 'rake' || words.length === 1)) return [{ tool, args: words.slice(length) }];
  }
  return [];
}
