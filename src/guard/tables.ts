// What the guard knows about programs.
import type { Reach } from './limits.ts';
import { UNKNOWN, type Words } from './text.ts';

/** A way to call a program: its name, its first operands in turn, and what else must hold. */
export type Form = [program: Words, ...operands: Words[]] | [program: Words, ...operands: Words[], FormDetails];

export interface FormDetails {
  /** One of these options is given, with one of these values if there are any. */
  with?: Words;
  value?: Words;
  without?: Words;
  /** None of the further operands is one of these. */
  unless?: Words;
  /** What is written: the next operand, all further ones, those of them that exist, or an option's value. */
  writes?: 'next' | 'rest' | 'existing' | `-${string}`;
  reach?: Reach;
  /** Where nothing is named, the command's own folder is written. */
  orHere?: true;
}

/** Stands for any program that is no utility. */
export const TOOL = 'TOOL';
const ANY = '*';
const AND_NO_MORE = { unless: ANY };
const FOLDER_OR_HERE = { reach: 'within', orHere: true } as const;

/** The utilities, with their options that take a value. Only these may join their options, as in `-rf`. */
export const UTILITIES: Record<Words, Words> = {
  git: '-C -c -b -B -e -m -o --branch --depth --format --output --sort --source --type --work-tree --git-dir',
  'cp mv ln install': '-t -m --target-directory',
  'rsync scp': '-e --exclude --include --filter',
  'mkdir touch truncate': '-m -d -r -t -s --size',
  'sed gsed': '-e -f --expression',
  patch: '-d -i -p',
  'awk gawk mawk': '-F -v -f -i',
  'sort shuf tree base64 iconv pandoc yq 7z': '-o -k -t -I -P -p --output',
  uniq: '-f -s -w',
  xxd: '-c -g -l -s',
  'tar unzip': '-f -C -d --file --directory',
  wget: '-O -P',
  curl: '-o -D -c -X -H -d -F -T -u -w -A -b -m --output --output-dir --dump-header --request',
  'psql mysql vi vim ex': '-c -e -u --command --execute',
  'rm rmdir tee chmod chown chgrp dd find fd gzip gunzip bzip2 bunzip2 xz zstd zip shred sd rename': '',
  'diff nl stat file': '',
};

export const ONLY_READS: Form[] = [
  ['rg grep egrep fgrep zgrep ag ack findstr jq ls du head tail wc test [ type man less bat basename dirname'],
  ['get-* select-* write-* format-table format-list'],
  ['sls', { unless: 'deploy remove' }],
  ['git', ANY, { with: '-h' }],
  ['git', 'add rm mv clean push prune', { with: '-n' }],
  ['git', 'apply', { with: '--check --stat --numstat --summary', without: '--apply' }],
  ['git', 'branch tag', { with: '-l -n --list --contains --no-contains --merged --no-merged --points-at --verify' }],
  ['git', 'config', { with: '--get*' }],
  ['git', 'config', 'get'],
  ['make gmake', { with: '-n' }],
  ['ruff', { with: '--diff' }],
  [TOOL, { with: '--fix --write --update*', value: 'false none' }],
  [TOOL, 'help doc view info show why list search'],
];

/** A POST to such an address may only ask a search service, or try a server on this machine. */
const MAY_ASK = `*localhost* *127.0.0.1* *graphql* *search* *query* *rpc* ${UNKNOWN}*`;
const SQL_WRITES = 'insert* update* delete* drop* alter* truncate*';

export const CHANGES_ELSEWHERE: Form[] = [
  ['git', 'push'],
  ['git', 'config', ANY, ANY, { with: '--global' }],
  ['curl', { with: '-X --request', value: 'PUT PATCH DELETE' }],
  ['curl', { with: '-X --request', value: 'POST', unless: MAY_ASK }],
  ['curl', { with: '-d --data* --json -F --form -T --upload-file', without: '-G --get', unless: MAY_ASK }],
  ['gh glab', 'api', { with: '-X --method', value: 'POST PUT PATCH DELETE', unless: 'graphql' }],
  ['gh glab', 'api', { with: '-f -F --field --raw-field --input', without: '-X --method', unless: 'graphql' }],
  ['gh glab', 'api', 'graphql', { with: '-f -F', value: 'query=mutation*' }],
  ['gh', 'workflow', 'run'],
  ['aws', 's3', 'cp mv sync', ANY, 's3://*'],
  ['gsutil', 'cp mv rsync', ANY, 'gs://*'],
  ['npm pnpm yarn bun', 'install i add', { with: '-g --global' }],
  ['npm pnpm yarn', 'config', 'set delete'],
  ['psql mysql', { with: '-c -e --command --execute', value: SQL_WRITES }],
  ['redis-cli', 'flushall flushdb'],
  ['npm pnpm yarn cargo docker wrangler firebase pulumi supabase', 'login'],
  ['pulumi', 'up'],
  ['vercel', AND_NO_MORE],
  ['goreleaser', { unless: 'check build healthcheck', without: '--snapshot' }],
  ['ansible-playbook', { without: '-C --check --syntax-check --list-*' }],
  ['dropdb gh-pages semantic-release codecov coveralls goveralls'],
];

/** They may overwrite any file of the repository. */
export const RESETS_TREE: Form[] = [
  ['git', 'reset', { with: '--hard --merge --keep' }],
  ['git', 'checkout', { with: '-f --force', without: '--', ...AND_NO_MORE }],
  ['git', 'stash', AND_NO_MORE],
  ['git', 'stash', 'push', AND_NO_MORE],
  ['git', 'stash', 'save'],
];

/** They take the files or the branch away from under everybody who works in the checkout. */
export const DISTURBS_CHECKOUT: Form[] = [
  ...RESETS_TREE,
  ['git', 'stash', { unless: 'list show create store' }],
  ['git', 'switch'],
  ['git', 'checkout', { with: '-b -B --orphan --detach -t --track' }],
  ['gh', 'pr', 'checkout'],
];

export const STAGES: Form[] = [
  ['git', 'add stage commit'],
  ['git', 'rm restore', { with: '--cached --staged -S', without: '-W --worktree' }],
  ['git', 'reset', AND_NO_MORE],
  ['git', 'reset', 'HEAD'],
  ['git', 'reset', { with: '--' }],
  ['git', 'reset', { writes: 'existing' }],
];

export const WRITES_NAMED: Form[] = [
  ['rm rmdir unlink shred trash rimraf', { writes: 'rest', reach: 'deletion' }],
  ['mkdir', { writes: 'rest', reach: 'within' }],
  ['touch tee sponge truncate mkfifo dos2unix unix2dos vi vim ex ed nano', { writes: 'rest' }],
  ['chmod', { with: '-r -w -x', writes: 'rest' }],
  ['chmod chown chgrp rename', ANY, { writes: 'rest' }],
  ['gzip gunzip bzip2 bunzip2 xz zstd', { without: '-c -l -t --stdout', writes: 'rest' }],
  ['zip patch', { writes: 'next' }],
  ['7z', 'a d u', { writes: 'next' }],
  ['7z', 'x e', { writes: '-o', ...FOLDER_OR_HERE }],
  ['unzip', { without: '-c -l -p -t -v -Z', writes: '-d', ...FOLDER_OR_HERE }],
  ['tar', { with: '-c -r -u --create --append --delete', writes: '-f --file' }],
  ['tar', { with: '-x --extract', without: '-O --to-stdout', writes: '-C --directory', ...FOLDER_OR_HERE }],
  ['wget', { writes: '-O --output-document' }],
  ['wget', { without: '--spider', writes: '-P', ...FOLDER_OR_HERE }],
  ['curl', { writes: '-o --output -D --dump-header -c' }],
  ['sort shuf tree base64 iconv pandoc', { writes: '-o --output' }],
  ['uniq xxd', ANY, { writes: 'next' }],
  ['dd', { writes: '--of' }],
  ['sd', ANY, ANY, { without: '-p --preview', writes: 'rest' }],
  ['yq', 'e eval', ANY, { with: '-i --in*', writes: 'rest' }],
  ['yq', ANY, { with: '-i --in*', writes: 'rest' }],
  ['sed gsed', ANY, { with: '-i -I --in*', without: '-e --expression -f', writes: 'rest' }],
  ['sed gsed', { with: '-i -I --in*', writes: 'rest' }],
  ['awk gawk', ANY, { with: '-i', value: 'inplace', writes: 'rest' }],
  ['git', { writes: '--output' }],
  ['git', 'archive', { writes: '-o' }],
  ['git', 'bundle', 'create', { writes: 'next' }],
  ['git', 'format-patch', { without: '--stdout', writes: '-o', ...FOLDER_OR_HERE }],
  ['git', 'checkout stash', { writes: '--', reach: 'tree' }],
  ['git', 'checkout', { without: '-b -B', writes: 'existing', reach: 'tree' }],
  ['git', 'rm mv restore clean', { writes: 'rest', reach: 'tree', orHere: true }],
  ['git', 'stash', 'push', { writes: 'rest', reach: 'tree' }],
  ['git', 'init', { writes: 'next', ...FOLDER_OR_HERE }],
  ['npm pnpm', 'pack', { writes: '--pack-destination', ...FOLDER_OR_HERE }],
  ['pip', 'install', { writes: '--target', reach: 'within' }],
];

export const MAKES_CHECKOUT: Form[] = [
  ['git', 'worktree', 'add', { writes: 'next', reach: 'tree' }],
  ['git', 'clone', ANY, { writes: 'next', ...FOLDER_OR_HERE }],
  ['gh', 'repo', 'clone', ANY, { writes: 'next', ...FOLDER_OR_HERE }],
];

export const CHANGES_DATABASE: Form[] = [['sqlite3 duckdb', ANY, SQL_WRITES]];

export const CHANGES_HISTORY: Form[] = [
  ['git', 'merge rebase pull cherry-pick revert am reset switch checkout* update-* read-tree filter-* gc prune'],
  ['git', 'stash', 'pop apply drop clear branch'],
  ['git', 'remote submodule notes lfs sparse-checkout', 'add remove rm rename set* update init install track pull'],
  ['git', 'worktree', 'add', { with: '-b -B' }],
  ['git', 'branch tag', { with: '-d -D -m -M -u --delete --set-upstream-to --unset-upstream' }],
  ['git', 'branch tag', ANY],
  ['git', 'config', ANY, ANY, { without: '-f --file' }],
  ['git', 'config', ANY, ANY, ANY],
  ['git', 'config', { with: '--unset* --remove-section --edit' }],
  ['git', 'config reflog', 'edit expire delete'],
  ['git', 'bisect', 'start good bad new old skip reset run replay next'],
  ['git', 'symbolic-ref', ANY, ANY],
  ['git', 'symbolic-ref', { with: '-d' }],
  ['gh', 'pr', 'checkout'],
];

/** Any tool that is given one of these is a fixer. */
export const FIX_OPTIONS = `--fix --fix-only --fix-unsafely --fix-layout --fix-suggestions --fix-dangerously
  --autofix --autocorrect* --auto-correct* --reformat`;
/** With these a tool rewrites something, but need not be a formatter. */
export const WRITE_OPTIONS = `${FIX_OPTIONS} --write --write-changes --apply --apply-unsafe --in-place --inplace --alter
  --bless --update --update-snapshot* --updateSnapshot --snapshot-update --test-update-snapshots --update-golden*
  --suppress-all --prune-suppressions --auto-gen-config --generate-baseline`;

/** They rewrite the paths that they are given, or else their folder. */
export const FIXES: Form[] = [
  [TOOL, { with: FIX_OPTIONS }],
  [
    'prettier gofmt gofumpt goimports golines shfmt buf codespell typos',
    { with: '-w --lw --wl --sw --ws --slw --lsw' },
  ],
  ['clang-format swift-format swift yapf autopep8 autoflake ormolu fourmolu', { with: '-i --ri --ir' }],
  ['ormolu fourmolu', 'inplace'],
  ['rubocop standardrb erb_lint erblint', { with: '-a -A -x' }],
  ['ktlint', { with: '-F --format' }],
  ['vue-cli-service', 'lint', { without: '--no-fix' }],
];

/** A formatter, an install or a script that only reports. */
export const ONLY_CHECKS: Form[] = [
  [TOOL, { with: '--check* --diff --verify* --validate --list* --show --lint --test --stdin* --fail-on-change' }],
  [TOOL, { with: '--output --emit', value: 'none stdout' }],
  ['black isort rector stylua', { with: '-c -d -n' }],
  ['black isort stylua', '-'],
  ['ruff', 'format', '-'],
  ['jest vitest pytest mocha', { without: '-u --inline-snapshot --record-mode' }],
  ['pre-commit prek', 'run', '*check* flake8 mypy pyright'],
  ['biome buf swift', 'format'],
  ['csharpier', 'check'],
  ['go', 'clean', { with: '--cache --testcache' }],
  ['yamlfmt', { with: '--dry' }],
];

/** They rewrite unless they are told only to report. */
export const FORMATS: Form[] = [
  ['black isort rustfmt swiftformat stylua pint phpcbf rector mdformat nixfmt oxfmt scalafmt pyupgrade jscodeshift'],
  ['csharpier treefmt yamlfmt fixpack sort-package-json'],
  ['pre-commit prek lefthook', 'run'],
  ['pre-commit prek', AND_NO_MORE],
  [TOOL, 'fmt format fix autocorrect csharpier'],
];

const JAVASCRIPT_FILES = 'js jsx mjs cjs ts tsx mts cts vue svelte astro';

/** The endings of the files that each formatter takes. One that is not here may take any of them. */
export const FORMATTED_FILES: Record<Words, Words> = {
  'prettier oxfmt dprint deno': `${JAVASCRIPT_FILES} json jsonc css scss less html md mdx yaml yml graphql`,
  biome: `${JAVASCRIPT_FILES} json jsonc css graphql`,
  'eslint oxlint xo standard next vue-cli-service jscodeshift': JAVASCRIPT_FILES,
  stylelint: 'css scss less',
  'ruff black isort yapf autopep8 autoflake pyupgrade': 'py pyi',
  'cargo rustfmt': 'rs',
  'go gofmt gofumpt goimports golines golangci-lint': 'go',
  'rubocop standardrb': 'rb rake gemspec',
  'pint phpcbf php-cs-fixer rector': 'php',
  'dotnet csharpier': 'cs',
  'gradle gradlew mvn mvnw sbt ktlint scalafmt': 'java kt kts scala',
  'swift swiftformat swift-format swiftlint': 'swift',
  'clang-format': 'c h cc cpp hpp m',
  'dart flutter': 'dart',
  mix: 'ex exs',
  'terraform tofu': 'tf tfvars',
  'mdformat markdownlint*': 'md',
  sqlfluff: 'sql',
  shfmt: 'sh',
  stylua: 'lua',
};
export const LEAVE_VENDOR_ALONE = 'go golangci-lint cargo rubocop standardrb pint php-cs-fixer';

export const JAVASCRIPT_TOOLS = 'npm pnpm yarn bun deno';
const PACKAGE_TOOLS = `${JAVASCRIPT_TOOLS} uv poetry pipenv pdm conda cargo go bundle composer dotnet dart flutter pod
  swift`;
const INSTALLS = 'install i ci add remove rm uninstall update up upgrade link dedupe prune sync lock init create new';

/** They install into their own surroundings, which need not be in the repository. */
export const INSTALLS_SOFTWARE: Form[] = [
  ['pip', 'install uninstall lock'],
  ['playwright pipx go cargo', 'install install-deps'],
  ['uv', 'tool', 'install'],
];

/** They change something in their folder, whatever paths they are given. */
export const INSTALLS_OR_UPDATES: Form[] = [
  [PACKAGE_TOOLS, `${INSTALLS} require get vendor clean generate* rebuild`],
  [PACKAGE_TOOLS, 'mod work pub pip package tool env', `${INSTALLS} get tidy vendor edit`],
  [JAVASCRIPT_TOOLS, 'version', ANY],
  [JAVASCRIPT_TOOLS, 'audit pkg', 'fix set'],
  ['yarn bundle', { without: '-v', ...AND_NO_MORE }],
  ['mix', 'deps.get deps.unlock'],
  ['cargo', 'insta', 'accept review'],
  ['changeset', 'version add'],
  ['gh', ANY, 'download', { without: '-D --dir' }],
  ['jest vitest ava ncu npm-check-updates', { with: '-u' }],
  [TOOL, 'test*', { with: '-u' }],
  [TOOL, 'run', 'test*', { with: '-u' }],
  [
    'pytest',
    { with: '--inline-snapshot --record-mode', value: '*create* *fix* *update* *trim* all once new* rewrite' },
  ],
  ['rails', 'g d'],
  ['artisan', 'make:*'],
  ['alembic', 'revision'],
  ['pre-commit prek', 'autoupdate'],
  ['lint-staged pip-compile create-* orval build_runner'],
];

/** They change the manifest in their folder. */
export const ADDS_PACKAGE: Form[] = [
  ['npm pnpm yarn bun', 'add remove rm uninstall install i', ANY, { without: '-g --global --no-save' }],
  ['cargo uv poetry', 'add remove', ANY],
];

/** With these options a tool works at the root, from wherever it is run. */
export const ROOT_OPTIONS: Record<Words, Words> = {
  pnpm: '-w --workspace-root',
  yarn: '-W',
  cargo: '--all --workspace',
  'pre-commit prek': '-a --all-files',
};

/** The options that pick members of a workspace. */
export const MEMBER_OPTIONS: Record<Words, Words> = {
  'pnpm bun turbo': '--filter -F',
  npm: '--workspace -w',
  cargo: '--package -p --manifest-path',
  uv: '--package --project',
};

/** The options that say where a tool's output goes, in small letters and without `-` or `_`. */
export const OUTPUT_OPTIONS = `outfile outdir outputfile* outputdir* outputpath outputfolder junitxml basetemp
  coverprofile cpuprofile memprofile coveragedirectory targetdir`;
/** These may name a format instead, as in `--output json`. */
export const OUTPUT_OR_FORMAT = 'o out output';

/** What tools keep only to be faster next time. */
export const CACHES = '__pycache__ *.pyc *.py[co] .*cache .turbo .vite *.tsbuildinfo';

export const WAITS_FOR_INPUT: Form[] = [
  ['deno redis-cli', { without: '-V', ...AND_NO_MORE }],
  ['deno rails artisan manage.py', 'repl console c tinker shell', { without: '-c --execute' }],
  ['psql mysql', { without: '-c -e -f -l --command --execute --file --list' }],
  ['sqlite3 duckdb', ANY, AND_NO_MORE],
];

/** Each with its options for an inline script, and its other options that take a value. */
export const INTERPRETERS: Record<Words, { inline: Words; valued: Words }> = {
  'sh bash dash zsh ksh fish source': { inline: '-c', valued: '-o -O' },
  'python py ipython': { inline: '-c', valued: '-W -X' },
  'node tsx ts-node': { inline: '-e -p --eval --print', valued: '-r --require --import --loader' },
  'ruby irb perl lua R iex': { inline: '-e -E', valued: '-r -I -M' },
  php: { inline: '-r', valued: '-d' },
};

/** They start the command that follows these operands. */
export const STARTS_COMMAND: [program: Words, ...operands: Words[]][] = [
  ['env sudo time nice nohup stdbuf watch command builtin exec xargs xcrun xvfb-run wsl'],
  ['npx bunx pnpx uvx corepack cross-env dotenv fvm c8 nyc'],
  ['timeout flock', ANY],
  [`${JAVASCRIPT_TOOLS} bundle composer mise`, 'exec dlx x'],
  ['uv poetry pipenv pdm rye hatch pipx conda go dart flutter coverage dotenvx', 'run'],
  ['uv dart flutter dotnet', 'tool pub', 'run'],
  ['go', 'tool'],
];
