// What programs do, as rows of data: which check a project, and which must never be part of a check.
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
      react-scripts test, craco test, react-app-rewired test, ng test, vp test, vue-cli-service test:unit`,
    lint: `eslint, oxlint, biome check, biome ci, biome lint, xo, standard, next lint, ng lint, expo lint, vp lint,
      vue-cli-service lint, ultracite check, tslint, jshint`,
    types: 'tsc, tsgo, vue-tsc, svelte-check, astro check, nuxt typecheck, nuxi typecheck, flow check',
    format: 'prettier, oxfmt, biome format, dprint check',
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
  c: { test: 'ctest, meson test', build: 'cmake --build' },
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

/** What may stand before a program, and only finds it or sets its environment. */
const LAUNCHER = new RegExp(
  `^(?:${[
    '(?:npx|bunx|pnpx|npm exec|pnpm exec|pnpm dlx|yarn exec|yarn dlx|bun x)(?: (?:-y|--yes|--no-install|--no|--bun|--))*',
    '(?:uv|poetry|pdm|pipenv|rye) run(?: (?:--(?:extra|group|with|python|only-group|directory|project|package)[ =]\\S+|--(?:frozen|locked|dev|no-sync|all-extras|all-groups|active)|-q|--))*',
    'uvx|bundle exec|fvm|go tool|cross-env|env|xvfb-run(?: -a)?|timeout \\d+\\w?|c8|nyc|@?php(?: -d ?\\S+)*',
    'xargs(?: -[nPI] \\S+| -\\S+)*|dotenvx? (?:.* )?--|mise (?:exec|x) --',
    '(?:python[\\d.]*|py|coverage run)(?: -[WX] ?\\S+| -[Bbu]| --\\S+)* -m|coverage run|python[\\d.]*(?= (?:\\S*/)?manage\\.py)',
  ].join('|')}) (?=\\S)`,
);

/** Where package managers put the programs that they install. */
export const INSTALLED = /^(\.\/)?(vendor|node_modules|\.?venv)\//;

export interface Launch {
  /** `NAME=value` before the program. */
  settings: string[];
  launchers: string[];
  /** The program as written, with its path. */
  path: string;
  /** The program's bare name, and its arguments. */
  words: string[];
}

const bareName = (path: string) => path.replace(/^.*\/|^\$\{\w+\}(?=\w)/, '').replace(/(?<=\w)@.*|\.phar$/, '');

export function launchOf(command: string[]): Launch {
  const settings: string[] = [];
  const launchers: string[] = [];
  let words = command;
  for (;;) {
    const [path = '', ...args] = words;
    const launcher = LAUNCHER.exec([bareName(path), ...args.slice(0, 12)].join(' '))?.[0].trim();
    if (/^[A-Za-z_]\w*=/.test(path)) {
      settings.push(path);
      words = args;
    } else if (launcher) {
      launchers.push(launcher);
      words = words.slice(launcher.split(' ').length);
    } else {
      return { settings, launchers, path, words: [bareName(path), ...args] };
    }
  }
}

/** These cannot check anything, and do no harm. */
const IDLE =
  /^(|echo|printf|exit|return|true|false|:|set|unset|export|local|readonly|declare|shift|trap|test|\[\[?|fi|done|esac|\}|for|case|function|command|which|type|hash|mkdir|mktemp|rm|rimraf|del|del-cli|shx|cp|mv|ln|chmod|touch|cat|ls|pwd|dirname|basename|realpath|readlink|date|uname|sleep|wait|clear|grep|awk|sed|tr|cut|sort|head|tail|tee|wc|find|git|popd|break|continue|source|\.)$/;

const INSTALLS =
  /^((npm|pnpm|yarn|bun|pip3?|uv|poetry|pdm|go|cargo|bundle|composer|gem|rustup|playwright) (\w+ )?(install|ci|i|sync|download|add)|mix deps.get|dotnet restore|prisma generate|svelte-kit sync|\S+ typegen|nux[ti] prepare|(dart|flutter) pub get)( |$)| --(version|help)$/;

export const isIdle = (words: string[]): boolean => IDLE.test(words[0] ?? '') || INSTALLS.test(words.join(' '));

const UNFIT = [
  // Watches, serves or waits for a person.
  / --(watch(All|-all|-path)?|looponfail|continuous|interactive|headed|inspect-brk|pdb)(?![\w-]|[= ]false)/,
  /^(nodemon|onchange|chokidar|watchexec|watch|entr|ptw|pytest-watch\w*|tsc-watch|bacon|air|guard|open|xdg-open|read -\w*p|uvicorn|gunicorn|live-server)( |$)/,
  /^(vitest (watch|dev)|cypress open|(cargo|dotnet) watch|mix test\.watch|vite$|(vite|next|nuxt|astro|ng|mkdocs|hugo) (dev|serve|server|start|preview))( |$)/,
  // Rewrites files.
  / --(fix(-only|-unsafely|-layout)?|write|apply(-unsafe)?|in-place|auto-?correct(-all)?|auto-gen-config|update(Snapshot|-snapshots?|-goldens?)?|snapshot-update|generate-baseline|bless|unsafe-fixes|alter)(?![\w-]|[= ]false)/,
  /^(pre-commit|prek|lefthook|lint-staged|phpcbf|autopep8|autoflake|pyupgrade|ultracite fix|cargo (fix|insta (accept|review))|go (fmt|fix|generate)|dart fix|swiftlint autocorrect|mix deps.unlock --unused|changeset (version|publish))( |$)/,
  /^(gradlew?|mvnw?|sbt) (.* )?\S*(Apply|:apply|[fF]ormat|scalafmt(All)?|publish\w*|deploy|release\S*|bootRun|:run)( |$)/,
  /^git (push|commit|add|checkout|switch|reset|clean|stash|tag|restore|rebase|merge|pull|apply)( |$)/,
  /^rm .* (~|\$HOME|\/(?!tmp|var))/,
  // Deploys, or reaches beyond this machine.
  /^(sudo|ssh|scp|rsync|aws|gcloud|gsutil|az|vercel|netlify|fly|flyctl|heroku|twine|gh|gh-pages|goreleaser|semantic-release|ansible-playbook|codecov|coveralls|goveralls|apt|apt-get|brew|op|doppler|infisical|aws-vault|(ba|z)?sh$|(ba)?sh -s)( |$)/,
  /^(npm|pnpm|yarn|bun|cargo|poetry|uv|gem|docker|wrangler|firebase|serverless|sls|sam|cdk|pulumi|kubectl|helm|terraform|tofu|supabase|prisma|drizzle-kit|convex) (\S+ ){0,2}(publish|push|deploy|login|apply|destroy|upgrade|plan)( |$)/,
  // Empties a database.
  /\b(db:(reset|drop|setup|schema:load)|migrate(:| )(reset|fresh|refresh|rollback|undo)|ecto\.(reset|drop)|db reset|dropdb|(DROP|drop) (DATABASE|SCHEMA|database|schema)|manage\.py flush)\b|^docker.* down .*(-v|--volumes)/,
  // Needs a secret.
  /\$\{?\w*(TOKEN|SECRET|API_?KEY|ACCESS_KEY)\b/,
];

/** These mean something else to other tools: `-w` is a workspace to npm, and `--ui` a test style to Mocha. */
const UNFIT_FLAGS = [
  {
    tool: /^(tsc|mocha|ava|vitest|rollup|webpack|prettier|go(fmt|fumpt|imports|lines)|shfmt|codespell|typos) /,
    flag: / -l?s?wl?( |$)/,
  },
  { tool: /^(jest|vitest|ava|playwright) /, flag: / -u( |$)/ },
  { tool: /^(vitest|playwright) /, flag: / --(ui|debug)( |$)/ },
  { tool: /^(rubocop|standardrb|erb_?lint) /, flag: / -[aAx]( |$)/ },
  { tool: /^(sed|perl|clang-format\S*|yapf|swift-format|swift format|ormolu|fourmolu) /, flag: / -p?i|inplace/ },
  { tool: /^ktlint /, flag: / (-F|--format)( |$)/ },
  { tool: /^go test /, flag: / -update( |$)/ },
  { tool: /^find /, flag: / -exec .*(sed -i|(fmt|imports) .*-w|format -i)/ },
];

/** These rewrite, or cannot fail, unless told only to report. */
const FORMATTER =
  /^((cargo( \+\S+)?|deno|dprint|terraform|tofu|zig|taplo|golangci-lint) fmt|(ruff|dotnet|mix|dart|flutter|taplo|buf) format|rustfmt|black|isort|oxfmt|prettier|pint|php-cs-fixer fix|rector|swiftformat|stylua|shfmt|go mod tidy)( |$)/;
const ONLY_REPORTS =
  / (--?check[\w-]*|--?diff|--list-different|--verify-no-changes|--dry-run|--test|--lint|(--output|-o)[= ]none)( |$)|^(prettier|isort) (.* )?-[cl]( |$)|^shfmt (.* )?-d( |$)/;

/** Whether a command rewrites files, deploys, watches, empties a database or needs a secret. */
export function isUnfit({ words, settings }: Launch): boolean {
  if (/^(echo|printf|test|\[\[?|command|which|case|for|grep)$/.test(words[0] ?? '')) return false;
  const command = words.join(' ');
  return (
    settings.some((setting) => /^(\w*UPDATE\w*|BLESS|\w*(TOKEN|API_KEY))=/.test(setting)) ||
    UNFIT.some((pattern) => pattern.test(command)) ||
    (command.includes(' -') && UNFIT_FLAGS.some(({ tool, flag }) => tool.test(command) && flag.test(command))) ||
    (FORMATTER.test(command) && !ONLY_REPORTS.test(command) && !INSTALLS.test(command))
  );
}

const CANNOT_FAIL =
  / (--exit-zero|--issues-exit-code[= ]0|-DskipTests|-Dmaven.test.skip|-x test|--no-run|--collect-only|--list(Tests)?|--init|--showConfig)\b(?!-)/;
/** These list what is badly formatted, and succeed. */
const ONLY_PRINTS = /^go(fmt|fumpt|imports)$/;

export const cannotFail = (words: string[], isRead: boolean): boolean =>
  CANNOT_FAIL.test(words.join(' ')) ||
  (ONLY_PRINTS.test(words[0] ?? '') && !isRead) ||
  (words.join(' ').startsWith('dart format') && !words.includes('--set-exit-if-changed'));

/** Tools that watch or fix unless told not to, and the flag that tells them. */
const NEEDS_FLAG = [
  { tool: /^vitest$/, told: / (run|--run|--no-watch|--watch[= ]false)( |$)|\bCI=(true|1)/, flag: '--run' },
  {
    tool: /^(react-scripts|craco|react-app-rewired) test$/,
    told: /--watchAll|\bCI=(true|1)/,
    flag: '--watchAll=false',
  },
  { tool: /^ng test$/, told: /--no-watch|--watch/, flag: '--watch=false' },
  { tool: /^karma start$/, told: /--single-?run/i, flag: '--single-run' },
  { tool: /^vue-cli-service lint$/, told: /--no-fix/, flag: '--no-fix' },
];

export const missingFlag = ({ name }: Tool, line: string): string | undefined =>
  NEEDS_FLAG.find(({ tool, told }) => tool.test(name) && !told.test(line))?.flag;
