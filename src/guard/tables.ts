import { UNKNOWN } from './text.ts';

// What the guard knows about programs. A row is a program and what its arguments must hold, as in a manual's synopsis:
//
//   a|b*    the next operand is `a`, or starts with `b`      FILE, TREE, FOLDER   the operand that is written
//   -x      this option is given                             FILE...              all further operands
//   -x=a    this option is given, with this value            [FOLDER]             the command's own, if left out
//   !a      no such operand or option follows                EXISTING...          those operands that are paths
//
// A TREE is replaced or removed whole. Of a FOLDER, something inside changes. TOOL is any program but a utility.

/** The utilities, with their options that take a value. Only these may join their options, as in `-rf`. */
export const UTILITIES = `
  git  -C -c -b -B -e -m -o --branch --depth --format --output --sort --source --type --work-tree
  cp|mv|ln|install  -t -m --target-directory
  rsync|scp  -e --exclude --include --filter
  mkdir|touch|truncate  -m -d -r -t -s --size
  sed|gsed  -e -f --expression
  patch  -d -i -p
  awk|gawk|mawk  -F -v -f -i
  sort|shuf|tree|base64|iconv|pandoc|yq|7z  -o -k -t -I -P -p --output
  uniq  -f -s -w
  xxd  -c -g -l -s
  tar|unzip  -f -C -d --file --directory
  wget  -O -P
  curl  -o -D -c -X -H -d -F -T -u -w -A -b -m --output --output-dir --dump-header --request
  psql|mysql|vi|vim|ex  -c -e -u --command --execute
  rm|rmdir|tee|chmod|chown|chgrp|dd|find|fd|gzip|gunzip|bzip2|bunzip2|xz|zstd|zip|shred|sd|rename|diff|nl|stat|file`;

export const ONLY_READS = `
  rg|*grep|ag|ack|findstr|sls|jq|ls|du|head|tail|wc|test|type|man|less|bat|basename|dirname
  get-*|select-*|write-*|format-table|format-list
  git * -h
  git add|rm|mv|clean|push|prune -n
  git apply --check|--stat|--numstat|--summary !--apply
  git branch|tag -l|-n|--list|--contains|--no-contains|--merged|--no-merged|--points-at|--verify
  git config --get*
  git config get
  make|gmake -n
  ruff --diff
  TOOL --fix|--write|--update*=false|none
  TOOL help|doc|view|info|show|why|list|search`;

const MAY_ASK = `*localhost*|*127.0.0.1*|*graphql*|*search*|*query*|*rpc*|${UNKNOWN}*`;

const SQL_WRITES = 'insert*|update*|delete*|drop*|alter*|truncate*';

/** A POST does not count where it may only ask a search service, or try a server on this machine. */
export const CHANGES_ELSEWHERE = `
  git push
  git config --global * *
  curl -X|--request=PUT|PATCH|DELETE
  curl -X|--request=POST !${MAY_ASK}
  curl -d|--data*|--json|-F|--form|-T|--upload-file !-G|--get !${MAY_ASK}
  gh|glab api !graphql -X|--method=POST|PUT|PATCH|DELETE
  gh|glab api !graphql -f|-F|--field|--raw-field|--input !-X|--method
  gh|glab api graphql -f|-F=query=mutation*
  gh workflow run
  aws s3 cp|mv|sync * s3://*
  gsutil cp|mv|rsync * gs://*
  npm|pnpm|yarn|bun install|i|add -g|--global
  npm|pnpm|yarn config set|delete
  psql|mysql -c|-e|--command|--execute=${SQL_WRITES}
  pulumi up
  vercel !*`;

/** They may overwrite any file of the repository. */
export const RESETS_TREE = `
  git reset --hard|--merge|--keep
  git checkout -f|--force !--
  git stash !*
  git stash push !*
  git stash save`;

export const STAGES = `
  git add|stage|commit
  git rm|restore --cached|--staged|-S !-W|--worktree
  git reset !*
  git reset HEAD
  git reset --
  git reset EXISTING...`;

export const WRITES_NAMED = `
  rm|rmdir|unlink|shred|trash|rimraf TREE...
  mkdir FOLDER...
  touch|tee|sponge|truncate|mkfifo|dos2unix|unix2dos|vi|vim|ex|ed|nano FILE...
  chmod -r|-w|-x FILE...
  chmod|chown|chgrp|rename * FILE...
  gzip|gunzip|bzip2|bunzip2|xz|zstd !-c|-l|-t|--stdout FILE...
  zip|patch FILE
  7z a|d|u FILE
  7z x|e -o=[FOLDER]
  unzip !-c|-l|-p|-t|-v|-Z -d=[FOLDER]
  tar -c|-r|-u|--create|--append|--delete -f|--file=FILE
  tar -x|--extract !-O|--to-stdout -C|--directory=[FOLDER]
  wget -O|--output-document=FILE
  wget !--spider -P=[FOLDER]
  curl -o|--output|-D|--dump-header|-c=FILE
  sort|shuf|tree|base64|iconv|pandoc|eslint|uv -o|--output=FILE
  uniq|xxd * FILE
  dd --of=FILE
  sqlite3|duckdb FILE ${SQL_WRITES}
  sd !-p|--preview * * FILE...
  yq e|eval -i|--in* * FILE...
  yq -i|--in* * FILE...
  sed|gsed -i|-I|--in* -e|--expression|-f FILE...
  sed|gsed -i|-I|--in* * FILE...
  awk|gawk -i=inplace * FILE...
  git --output=FILE
  git archive -o=FILE
  git bundle create FILE
  git format-patch !--stdout -o=[FOLDER]
  git checkout|stash --=TREE
  git checkout !-b|-B EXISTING...
  git rm|mv|restore|clean [TREE...]
  git stash push TREE...
  git worktree add|remove|move !-b TREE
  git clone * [FOLDER]
  git init [FOLDER]
  gh repo clone * [FOLDER]
  npm|pnpm pack --pack-destination=[FOLDER]
  pip install --target=FOLDER
  TOOL --output-file=FILE`;

export const CHANGES_HISTORY = `
  git merge|rebase|pull|cherry-pick|revert|am|reset|switch|checkout*|update-*|read-tree|filter-*|gc|prune|${UNKNOWN}
  git stash pop|apply|drop|clear|branch
  git remote|submodule|notes|lfs|sparse-checkout|worktree add|remove|rm|rename|set*|update|init|install|track|pull
  git branch|tag -d|-D|-m|-M|-u|--delete|--set-upstream-to|--unset-upstream
  git branch|tag *
  git config !-f|--file * *
  git config * * *
  git config --unset*|--remove-section|--edit
  git config|reflog edit|expire|delete
  git bisect !log|view *
  git symbolic-ref * *
  git symbolic-ref -d
  gh pr checkout`;

export const FIX_OPTIONS = `--fix --fix-only --write --write-changes --apply --in-place --inplace --autocorrect*
  --auto-correct* --bless --update-snapshot* --updateSnapshot --snapshot-update`;

/** They rewrite the paths that they are given, or else something in their folder. So does a tool with a fix option. */
export const FIXES = `
  prettier|gofmt|gofumpt|goimports|golines|shfmt|buf|codespell|typos -w|--lw
  clang-format|swift-format|swift|yapf|autopep8|autoflake -i|--ri|--ir
  rubocop -a|-A|-x
  ktlint -F|--format`;

/** A formatter, an install or a script that only reports. */
export const ONLY_CHECKS = `
  TOOL --check*|--diff|--verify*|--validate|--list*|--show|--lint|--test|--stdin*
  TOOL --output|--emit=none|stdout
  black|isort|rector|stylua -c|-d|-n
  black|isort|stylua -
  ruff format -
  jest|vitest|pytest|mocha !-u|--update
  pre-commit|prek run *check*|flake8|mypy|pyright
  biome|buf|swift format`;

export const FORMATS = `
  black|isort|rustfmt|swiftformat|stylua|pint|phpcbf|rector|mdformat|nixfmt|oxfmt|scalafmt|pyupgrade|jscodeshift
  pre-commit|prek run
  TOOL fmt|format|fix|csharpier`;

export const JAVASCRIPT_TOOLS = 'npm|pnpm|yarn|bun|deno';
const PACKAGE_TOOLS = `${JAVASCRIPT_TOOLS}|pip|uv|poetry|pipenv|pdm|conda|cargo|go|bundle|composer|dotnet|dart|flutter|pod|swift`;
const INSTALLS = 'install|i|ci|add|remove|rm|uninstall|update|up|upgrade|link|dedupe|prune|sync|lock|init|create|new';

/** They change something in their folder, whatever paths they are given. */
export const INSTALLS_OR_UPDATES = `
  ${PACKAGE_TOOLS} ${INSTALLS}|require|get|vendor|clean|generate*|rebuild
  ${PACKAGE_TOOLS} mod|work|pub|pip|package|tool|env ${INSTALLS}|get|tidy|vendor|edit
  ${JAVASCRIPT_TOOLS} version *
  ${JAVASCRIPT_TOOLS} audit|pkg fix|set
  yarn|bundle !* !-v
  mix deps.get
  cargo insta accept|review
  changeset version|add
  gh * download !-D|--dir
  jest|vitest|ncu|npm-check-updates -u|--update
  TOOL test* -u|--update
  TOOL run test* -u|--update
  rails g|d
  artisan make:*
  alembic revision|downgrade
  lint-staged|pip-compile|create-*`;

export const WAITS_FOR_INPUT = `
  deno|redis-cli !* !-V
  deno|rails|artisan|manage.py repl|console|c|tinker|shell !-c|--execute
  psql|mysql !-c|-e|-f|-l|--command|--execute|--file|--list
  sqlite3|duckdb * !*`;

/** Each with its option for an inline script, and its other options that take a value. */
export const INTERPRETERS = `
  sh|bash|dash|zsh|ksh|fish|source  -c                    -o|-O
  python|py|ipython                 -c                    -W|-X
  node|tsx|ts-node                  -e|-p|--eval|--print  -r|--require|--import|--loader
  ruby|irb|perl|lua|R|iex           -e|-E                 -r|-I|-M
  php                               -r                    -d`;

/** They start the command that follows. */
export const STARTS_COMMAND = `
  env|sudo|time|nice|nohup|stdbuf|watch|command|builtin|exec|xargs|xcrun|xvfb-run
  npx|bunx|pnpx|uvx|corepack|cross-env|dotenv|fvm
  timeout|flock *
  ${JAVASCRIPT_TOOLS}|bundle|composer|mise exec|dlx|x
  uv|poetry|pipenv|pdm|hatch|pipx|conda|go|dart|flutter run
  uv|dart|flutter|dotnet tool|pub run
  go tool`;
