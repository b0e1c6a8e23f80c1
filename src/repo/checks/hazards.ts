// What must never be part of a check, and what makes a check worthless, as rows of data.
import { type Launch, launchOf } from './launch.ts';
import type { Tool } from './tools.ts';

const MAX_WRAPPER_WORDS = 30;

const rows = (text: string) => new Set(text.split(/,\s+/));

/** Whether the command starts with one of these programs, or with a program and its subcommand. */
const startsWithAny = (words: string[], heads: Set<string>) =>
  [1, 2, 3].some((length) => length <= words.length && heads.has(words.slice(0, length).join(' ')));

/** These only look at their arguments, which may be anything. */
const INERT = rows('echo, printf, test, [, [[, command, which, type, hash, case, for, grep');

/** These cannot check anything. */
const IDLE = rows(`exit, return, true, false, :, set, unset, export, local, readonly, declare, shift, trap, fi, done,
  esac, }, function, mkdir, mktemp, rm, rimraf, del, del-cli, shx, cp, mv, ln, chmod, touch, cat, ls, pwd, dirname,
  basename, realpath, readlink, date, uname, sleep, wait, clear, awk, sed, tr, cut, sort, head, tail, tee, wc, find, git,
  break, continue, source, ., npm ci, npm i, npm install, pnpm i, pnpm install, yarn install, bun install, pip, pip3,
  uv pip, uv sync, uv venv, poetry install, pdm install, go install, go mod download, cargo install, rustup,
  bundle install, composer install, playwright install, mix deps.get, dotnet restore, dart pub, flutter pub,
  prisma generate, svelte-kit sync, next typegen, react-router typegen, nuxt prepare, nuxi prepare`);

const onlyTells = (words: string[]) => words.at(-1) === '--version' || words.at(-1) === '--help';

export const isIdle = (words: string[]): boolean =>
  !words[0] || INERT.has(words[0]) || startsWithAny(words, IDLE) || onlyTells(words);

const WATCHES_OR_SERVES = `nodemon, onchange, chokidar, watchexec, watch, entr, ptw, pytest-watch, pytest-watcher,
  tsc-watch, bacon, air, guard, open, xdg-open, uvicorn, gunicorn, live-server, vitest watch, vitest dev, cypress open,
  cargo watch, dotnet watch, mix test.watch, vite dev, vite preview, next dev, next start, nuxt dev, astro dev, ng serve,
  mkdocs serve, hugo server, expo start, read -p, read -rp`;
const REWRITES = `pre-commit, prek, lefthook, lint-staged, phpcbf, autopep8, autoflake, pyupgrade, fixpack,
  openapi-typescript, orval, dart run build_runner, cargo fix, cargo insta accept, cargo insta review, go fmt, go fix, go generate, dart fix,
  swiftlint autocorrect, mix deps.unlock --unused, changeset version, composer require, composer update, npm update,
  yarn add, pnpm add, bun add, go get, cargo add, cargo update, uv add, poetry add, git add, git apply, git checkout, git clean,
  git commit, git merge, git pull, git rebase, git reset, git restore, git stash, git switch, git tag`;
const REACHES_OUT = `sudo, ssh, scp, rsync, aws, gcloud, gsutil, az, vercel, netlify, fly, flyctl, heroku, twine, gh,
  gh-pages, goreleaser, semantic-release, changeset publish, ansible-playbook, codecov, coveralls, goveralls, apt,
  apt-get, brew, playwright install-deps, git push, sh -s, bash -s, op, doppler, infisical, aws-vault, dropdb`;
const UNFIT = rows([WATCHES_OR_SERVES, REWRITES, REACHES_OUT].join(', '));
/** With no argument, a shell runs what is piped into it, and Vite serves. */
const UNFIT_ALONE = rows('sh, bash, zsh, vite');

const DEPLOYERS = rows(`npm, pnpm, yarn, bun, cargo, poetry, uv, gem, docker, wrangler, firebase, serverless, sls, sam,
  cdk, pulumi, kubectl, helm, terraform, tofu, supabase, prisma, drizzle-kit, convex`);
const DEPLOYS = rows('publish, push, deploy, login, apply, destroy, upgrade, plan');

const UNFIT_FLAGS = rows(`--watch, --watchAll, --watch-all, --watch-path, --looponfail, --continuous, --interactive,
  --headed, --inspect-brk, --pdb, --fix, --fix-only, --fix-unsafely, --fix-layout, --fix-suggestions,
  --fix-dangerously, --suppress-all, --prune-suppressions, --reformat, --remote, --with-deps, --write, --apply, --apply-unsafe,
  --in-place, --autocorrect, --autocorrect-all, --auto-correct, --auto-correct-all, --auto-gen-config, --update,
  --updateSnapshot, --update-snapshot, --update-snapshots, --update-golden, --update-goldens, --snapshot-update,
  --test-update-snapshots, --generate-baseline, --bless, --unsafe-fixes, --alter, --write-changes`);

/** These mean something else to other tools: `-w` is a workspace to npm, and `--ui` a test style to Mocha. */
const UNFIT_ARGUMENTS: [programs: Set<string>, argument: RegExp][] = [
  [rows('tsc, mocha, ava, vitest, rollup, webpack, prettier, codespell, typos'), /^-w$/],
  [rows('gofmt, gofumpt, goimports, golines, shfmt'), /^-[ls]*w[ls]*$/],
  [rows('jest, vitest, ava, playwright'), /^-u$/],
  [rows('vitest, playwright'), /^--(ui|debug)$/],
  [rows('rubocop, standardrb, erb_lint, erblint'), /^-[aAx]$/],
  [rows('sed, perl, clang-format, yapf, swift-format, swift, ormolu, fourmolu'), /^-p?i(\W|$)|^inplace$/],
  [rows('ktlint'), /^(-F|--format)$/],
  [rows('go'), /^-update$/],
  [rows('rake, tox'), /auto_?correct|\b(fix|format|fmt)$/],
  [rows('pytest'), /^-f$|^--(inline-snapshot|record-mode)=(?!none|disable|report)/],
  [rows('curl'), /^(POST|PUT|DELETE|-d|--data)$/],
  [rows('find'), /^-[iw]$/],
  [
    rows('gradle, gradlew, mvn, mvnw, sbt'),
    /(Apply|:apply|[fF]ormat|scalafmt(All)?|deploy|bootRun|:run)$|^(publish|release)/,
  ],
  [rows('rm'), /^(~|\$HOME|\/(?!tmp|var))/],
];

const EMPTIES_DATABASE =
  /db[: ](reset|drop|setup|schema:load)|migrate[: ](reset|fresh|refresh|rollback|undo|dev)|ecto\.(reset|drop)|drop (database|schema)|manage\.py flush| down .*(-v|--volumes)/i;
const SECRET = /^\w*(TOKEN|API_KEY)=|\$\{?\w*(TOKEN|SECRET|API_?KEY|ACCESS_KEY)\b/;
const PRODUCTION_SETTINGS = /\.env\.prod(uction)?\b/;
const UPDATES_SNAPSHOTS = /^(\w*UPDATE\w*|BLESS)=/;

/** These rewrite, or cannot fail, unless told only to report. */
const FORMATTERS = rows(`cargo fmt, deno fmt, dprint fmt, terraform fmt, tofu fmt, zig fmt, taplo fmt, taplo format,
  golangci-lint fmt, ruff format, dotnet format, mix format, dart format, flutter format, buf format, vp fmt, rustfmt,
  black, isort, oxfmt, prettier, pint, php-cs-fixer fix, rector, swiftformat, stylua, shfmt, go mod tidy,
  csharpier, treefmt, yamlfmt, mdformat, sort-package-json`);
const ONLY_REPORTS =
  / (-{0,2}check[\w-]*|--?diff|-lint|--list-different|--verify-no-changes|--dry-run|--test|--lint|(--output|-o)[= ]none)( |$)|^(prettier|isort) (.* )?-[cl]( |$)|^shfmt (.* )?-d( |$)/;

function hasUnfitFlag(words: string[]): boolean {
  return words.some((word, index) => {
    const [flag = '', value = words[index + 1]] = word.split('=');
    return UNFIT_FLAGS.has(flag) && value !== 'false';
  });
}

/** Whether a command rewrites files, deploys, watches, empties a database or needs a secret. */
export function isUnfit({ words: all, settings, launchers }: Launch): boolean {
  // Cargo takes a toolchain before its subcommand.
  const words = all.filter((word, index) => index !== 1 || !word.startsWith('+'));
  const [program = '', ...args] = words;
  if (INERT.has(program) || onlyTells(words)) return false;
  const command = words.join(' ');
  return (
    startsWithAny(words, UNFIT) ||
    (args.length === 0 && UNFIT_ALONE.has(program)) ||
    (DEPLOYERS.has(program) && args.slice(0, 3).some((word) => DEPLOYS.has(word))) ||
    hasUnfitFlag(args) ||
    UNFIT_ARGUMENTS.some(([programs, argument]) => programs.has(program) && args.some((word) => argument.test(word))) ||
    (startsWithAny(words, FORMATTERS) && !ONLY_REPORTS.test(command)) ||
    EMPTIES_DATABASE.test(command) ||
    launchers.some((launcher) => PRODUCTION_SETTINGS.test(launcher)) ||
    settings.some((setting) => UPDATES_SNAPSHOTS.test(setting) || SECRET.test(setting)) ||
    (command.includes('$') && SECRET.test(command))
  );
}

const CHANGING_WORD =
  /(^|[^a-z])(fix|autofix|fmt|format|generate|codegen|typegen|seed|reset|drop|wipe|truncate|flushall|flushdb|downgrade|deploy|publish|watch)($|[^a-z])/i;
const REPORTING_WORD = /check|verify|validate|dry-run|diff/i;

/**
 * For a program that we do not know: whether its words say that it changes something (`sqlfluff fix`), or it may be
 * starting one that does (`docker compose exec app vendor/bin/pint`).
 */
export function soundsUnfit(words: string[]): boolean {
  const commands = words.slice(0, MAX_WRAPPER_WORDS).map((_word, index) => launchOf(words.slice(index)));
  // A path is what it works on, and an option's value only says how: `--format json`, `--output format`.
  const verbs = words.filter(
    (word, index) => index === 0 || (!/^-|[/=]|\.\w+$/.test(word) && !words[index - 1]?.startsWith('--')),
  );
  const changes = verbs.some((word) => CHANGING_WORD.test(word)) && !words.some((word) => REPORTING_WORD.test(word));
  return changes || commands.some(isUnfit);
}

const STARTS_PROGRAM =
  /\b(?:run|call|check_call|exec|execa|system|spawn|execFile|Popen)(?:Sync)?\(\s*(\[[^\]]*\]|["'`].*)/g;

/** Whether a script in another language fixes files, or starts a program that is unfit. */
export function scriptIsUnfit(text: string): boolean {
  const commands = [...text.matchAll(STARTS_PROGRAM)].map(([, call = '']) => call.match(/[\w@./:=-]+/g) ?? []);
  return /["' ]--(fix|write)\b/.test(text) || commands.some((words) => isUnfit(launchOf(words)));
}

/** Whether the text of a tool's settings turns fixing on. */
export const configFixes = (text: string): boolean => /^[\s{]*["']?(auto_?)?fix["']? *[:=] *true\b/im.test(text);

const CANNOT_FAIL =
  / (--(exit-zero|mute-exit-status|ignore-exit-status|soft-fail|no-run|collect-only|list|listTests|init|plt|showConfig)|--(issues-exit-code|exit-code|fail-under)[= ]0|-D(skipTests|maven\.test\.(skip|failure\.ignore))(=true)?)( |$)|^vitest (list|bench|related)\b/;
/** These list what is badly formatted, and succeed. */
const ONLY_PRINTS = rows('gofmt, gofumpt, goimports');

/** `isRead` is whether another command reads what it prints. */
export const cannotFail = (words: string[], isRead: boolean): boolean =>
  CANNOT_FAIL.test(words.join(' ')) ||
  words.some((word, index) => word === '-x' && words[index + 1] === 'test' && words[0] !== 'pytest') ||
  (ONLY_PRINTS.has(words[0] ?? '') && !isRead) ||
  (words[0] === 'dart' && words[1] === 'format' && !words.includes('--set-exit-if-changed'));

/** Tools that watch or fix unless told not to, and the flag that tells them. */
const NEEDS_FLAG = [
  { tools: rows('vitest'), told: / (run|--run|--no-watch|--watch[= ]false)( |$)|\bCI=(true|1)/, flag: '--run' },
  {
    tools: rows('react-scripts test, craco test, react-app-rewired test'),
    told: /--watchAll|\bCI=(true|1)/,
    flag: '--watchAll=false',
  },
  { tools: rows('ng test'), told: /--no-watch|--watch/, flag: '--watch=false' },
  { tools: rows('karma start'), told: /--single-?run/i, flag: '--single-run' },
  { tools: rows('vue-cli-service lint'), told: /--no-fix/, flag: '--no-fix' },
];

export const missingFlag = ({ name }: Tool, line: string): string | undefined =>
  NEEDS_FLAG.find(({ tools, told }) => tools.has(name) && !told.test(line))?.flag;
