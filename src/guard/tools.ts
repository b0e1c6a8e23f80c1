import fs from 'node:fs';
import path from 'node:path';
import { type Command, inFolder, runCommand, scriptFromInput, textOf } from './command.ts';
import { attempt, isFile } from './disk.ts';
import { judgeInlineScript } from './inline.ts';
import { change, changeElsewhere, locate, type Shell } from './limits.ts';
import { among, parseOptions, wordsIn } from './text.ts';

/** Their arguments are something to look for or at, whatever they say. */
const READERS =
  /^(?:rg|\w*grep|ag|ack|findstr|sls|jq|ls|du|head|tail|wc|test|which|type|man|(?:get|select|write)-\w+)$/i;
const BUILD_TOOLS = 'make gmake gradle gradlew mvn mvnw sbt turbo';
const TASK_RUNNERS = 'just task rake rails mix nx tox nox poe invoke manage.py artisan alembic prisma drizzle-kit knex';
const JAVASCRIPT_TOOLS = 'npm pnpm yarn bun deno';
const PACKAGE_TOOLS = `${JAVASCRIPT_TOOLS} uv poetry pipenv pdm hatch pipx conda mise pip cargo go bundle composer dotnet
  dart flutter pod swift playwright`;
const SERVICE_TOOLS = `gh glab kubectl helm terraform tofu pulumi cdk serverless aws gcloud gsutil az docker docker-compose
  podman vercel netlify fly flyctl wrangler firebase heroku supabase twine gem systemctl brew apt apt-get dnf apk winget`;

const INSTALLS = `install i ci add remove rm uninstall update up upgrade link dedupe prune sync lock init create new venv
  edit require get tidy vendor generate clean`;
const SHIPS = 'push publish unpublish deploy apply delete destroy merge';
const SERVICE_READS = 'get list ls describe show view diff status logs inspect explain auth plan template run exec';
const SERVICE_WRITES = `${SHIPS} create edit update upgrade patch put set add remove rm rmi prune down install uninstall
  upload comment review close reopen ready rerun cancel scale restart rollback undo drain terminate`;
const REWRITES = `fix autofix format fmt scalafmt prettify write rewrite update upgrade bump generate gen regen regenerate
  codegen codemod migrate makemigrations seed drop reset install apply bless clean`;

const FOLDER_OPTIONS = '-C --dir --prefix --cwd --directory';
const VALUED_OPTIONS = `${FOLDER_OPTIONS} --filter -F --workspace --project --with --python -p --package --extra --group
  --env-file --cache -f --file -n --namespace --context -R --repo --profile --region --tests -x -P --output-file`;

// These patterns are tried on a whole command, with a space after each word.
export const FIX_OPTION =
  / --?(?:fix(?:-only)?|write(?:-changes)?|apply|in-?place|auto-?correct(?:-all)?|bless|update-?snapshots?|snapshot-update)(?:=(?!false|none)\S*)? /i;
const SHORT_FIX_OPTIONS = [
  /^(?:prettier|gofmt|gofumpt|goimports|golines|shfmt|buf|codespell|typos) (?:.* )?-[ls]*w /,
  /^(?:clang-format|swift-format|yapf|autopep8|autoflake) (?:.* )?-r?i /,
  /^(?:rubocop (?:.* )?-[aAx]|ktlint (?:.* )?(?:-F|--format)|cargo insta (?:accept|review)) /,
  /^(?:\S+ ){0,2}(?:jest|vitest|test\S*) (?:.* )?(?:-u|--?update) /,
];
const FORMATTERS = [
  /^(?:black|isort|rustfmt|swiftformat|stylua|pint|phpcbf|rector|mdformat|nixfmt|oxfmt|scalafmt|pyupgrade|lint-staged|pip-compile) /,
  /^(?!buf |biome )\S+ (?:\+\S+ |-q |--config \S+ |--?[\w-]+=\S* )*(?:fmt|format|fix) /,
];
const ONLY_CHECKS =
  / (?:--?check\S*|--?diff|-[cdn]?|--(?:verify\S*|list\S*|lint|test|stdin\S*)|(?:-o|--output|--emit)[= ](?:none|stdout)) /;

const exists = (shell: Shell, word: string) => locate(shell, word).some(fs.existsSync);

/** A formatter, fixer or install changes the paths that it is given, or else something in its folder. */
function rewrite(shell: Shell, args: string[] = []): void {
  const isPath = (arg: string) =>
    /^\/|[*\0]/.test(arg) || (exists(shell, arg) && !among(arg, 'test lint check format'));
  const isSetting = (option = '') => /^-[cp]$|^--.*(?:config|ignore|path|dir|cache|exclude|plugin)[\w-]*$/.test(option);
  const paths = args.filter((arg, at) => !arg.startsWith('-') && isPath(arg) && !isSetting(args[at - 1]));
  for (const each of paths.length > 0 ? paths : ['.']) {
    change(shell, [each], locate(shell, each).some(isFile) ? 'file' : 'within');
  }
}

/** Judges a script or a task by what its name says. */
function judgeName(name: string, args: string[], shell: Shell): void {
  const words = wordsIn(name);
  const says = (verbs: string) => words.some((word) => among(word, verbs));
  const isCheck =
    says('check verify validate dry diff status list audit') ||
    among(words[0], 'lint build bundle assemble compile') ||
    (says('test tests spec e2e bench smoke') && !among(words[0], 'fix format update generate'));
  const endsInWrite = /[:_-](?:fix|write|update(?:-snapshots?)?|and.deploy)$/.test(name);
  if ((isCheck && !endsInWrite) || args.some((arg) => /^--?(?:check|verify|list|show)/i.test(arg))) return;
  if (says(REWRITES)) rewrite(shell);
  else if (says(SHIPS) || /^release(?![A-Z])/.test(name)) changeElsewhere(shell);
}

/** Judges any program that no other rule knows. Unless it plainly writes, it runs. */
export function judgeTool(command: Command): void {
  const { name, program, args, shell } = command;
  if (READERS.test(name) || (among(name, PACKAGE_TOOLS) && judgePackageTool(command))) return;
  const line = `${[name, ...args].map((word) => word.replaceAll(' ', '_')).join(' ')} `;
  const fixes = FIX_OPTION.test(line) || SHORT_FIX_OPTIONS.some((form) => form.test(line));
  const formats = FORMATTERS.some((form) => form.test(line)) && !ONLY_CHECKS.test(line);
  if (formats || (fixes && !/^ruff .*--diff /.test(line))) rewrite(shell, /test|jest/.test(name) ? [] : args);

  // Maven's -pl and ESLint's -o are spelled so that they read as options with a value.
  const spelled = args.map((arg) => (arg === '-pl' ? '-p' : name === 'eslint' && arg === '-o' ? '--output-file' : arg));
  const { operands, values } = parseOptions(spelled, VALUED_OPTIONS);
  const [verb = ''] = operands;
  change(shell, values('--output-file'));
  if (among(name, BUILD_TOOLS)) {
    // Cleaning first is part of a build, and `install` is Maven's name for one.
    const isBuild = (task: string) =>
      task === 'clean' ? operands.length > 1 : task === 'install' && /^mvn/.test(name);
    const tasks = args.includes('-n') ? [] : operands.filter((task) => !task.includes('=') && !isBuild(task));
    for (const task of tasks) judgeName(task.replace(/^:.*:/, ''), args, inFolder(shell, values('-C')));
  } else if (among(name, TASK_RUNNERS)) {
    const words = [...operands.slice(0, 2), ...args.filter((_, at) => among(args[at - 1], '-e -s -t'))];
    const task = words.filter((word) => !word.includes('/')).join(' ');
    judgeName(task.replace(/^(?:deps\.get|g )/, 'update '), args, shell);
  } else if (among(name, SERVICE_TOOLS)) judgeService(command, operands);
  else if (among(name, 'psql mysql sqlite3 duckdb')) judgeDatabase(command);
  else if (among(name, 'venv virtualenv')) rewrite(shell, [verb]);
  else if (among(args[0], SHIPS) && name !== 'dotnet' && !exists(shell, verb)) changeElsewhere(shell);
  else if (/[\\/]/.test(program) && !/(?:usr|local|env|\.bin|homebrew)[\\/]/.test(program))
    judgeName(name, args, shell);
}

/** Says whether it handed the arguments on to another command. */
function judgePackageTool({ name, program, args, input, shell: outer }: Command): boolean {
  const valued = name === 'npm' ? `${VALUED_OPTIONS} -w` : VALUED_OPTIONS;
  const shell = inFolder(outer, parseOptions(args, valued).values(FOLDER_OPTIONS));
  const implied = among(name, 'yarn bundle') && !args.includes('-v') ? 'install' : '';
  const [verb = implied, ...rest] = parseOptions(args, valued, true).operands;
  const inner = parseOptions(rest, valued, true).operands;
  const isJavaScript = among(name, JAVASCRIPT_TOOLS);
  const isRun = among(verb, 'run run-script task xtask') && (verb === 'xtask' || !among(name, 'cargo dotnet'));
  let next: string[] | undefined;
  if (among(verb, 'workspace workspaces')) next = [name, ...rest.slice(1)];
  else if (among(verb, 'mod pub tool package') && among(inner[0], `${INSTALLS} run`)) next = [name, ...inner];
  else if (among(verb, 'exec dlx x tool')) next = inner;
  else if (verb === 'pip') next = [verb, ...rest];
  else if (
    among(verb, INSTALLS) ||
    (isJavaScript && /^(?:version,\w|audit,fix|pkg,set)/.test([verb, ...inner].join()))
  ) {
    // pip installs beside itself, unless it is given a target.
    const [target = program] = parseOptions(args, '-t --target').values('-t --target');
    if (!/--check|-diff/.test(rest.join())) rewrite(shell, name === 'pip' && shell.limits.readOnly ? [target] : []);
    if (args.includes('-g') || args.includes('--global')) changeElsewhere(shell);
  } else if (verb === 'eval' || (name === 'bun' && args[0] === '-e')) judgeInlineScript(args.at(-1) ?? '', shell);
  else if ((isRun && inner[0] === '-') || (name === 'deno' && among(args[0] ?? 'repl', 'repl'))) next = ['node'];
  else if (isRun || (isJavaScript && verb && !among(verb, 'view info why list fmt'))) {
    // What follows is either a script's name or a program.
    const [script = '', ...extra] = isRun ? inner : [verb, ...rest];
    // A script called `lint` may well fix what it finds.
    const body = isJavaScript && attempt(() => JSON.parse(textOf(shell, 'package.json')).scripts[script]);
    if (FIX_OPTION.test(`${body} `)) rewrite(shell);
    if (!script.includes('/')) judgeName(script, extra, shell);
    // A script's options still count, but its name is not that of a program.
    next = [body || script === 'test' ? `${script}:` : script, ...extra];
  }
  if (next) runCommand(next, shell, input);
  return next !== undefined;
}

function judgeService({ name, args, shell }: Command, operands: string[]): void {
  const line = `${[name, ...operands].join(' ')} `;
  if (/^(?:gh|glab) api /.test(line)) {
    const { values, has } = parseOptions(args, '-X --method -f -F -H -q');
    const [method = has('-f -F --field --raw-field --input') ? 'POST' : 'GET'] = values('-X --method');
    const writes = operands[1] === 'graphql' ? /\bmutation\b/.test(args.join(' ')) : !/^get$/i.test(method);
    if (writes) changeElsewhere(shell);
  } else if (line.startsWith('gh pr checkout ')) runCommand(['git', 'switch'], shell);
  else if (/^gh \w+ (?:download|clone) /.test(line)) rewrite(shell, args.filter(path.isAbsolute));
  else if (/^(?:gh workflow run|pulumi up|vercel $|(?:aws s3|gsutil) (?:cp|mv|sync) .* \w+:\/\/)/.test(line)) {
    changeElsewhere(shell);
  } else if (operands[0] !== 'search') {
    // The first verb decides. These tools name a service in front of it, which may be called `run` or `deploy`.
    const words = operands.slice(among(name, 'gh glab aws gcloud') ? 1 : 0, 4).map((word) => wordsIn(word)[0]);
    const verb = words.find((word) => among(word, `${SERVICE_READS} ${SERVICE_WRITES}`));
    if (among(verb, SERVICE_WRITES)) changeElsewhere(shell);
  }
}

function judgeDatabase(command: Command): void {
  const { name, args, shell } = command;
  const [file = '', query] = parseOptions(args).operands;
  const isLocal = among(name, 'sqlite3 duckdb');
  const hasQuery = isLocal ? query : parseOptions(args).has('-c -e -f -l --command --execute --file --list');
  const sql = hasQuery ? args.join(';') : scriptFromInput(command);
  if (!/(?:^|;)\s*(?:insert|update|delete|drop|alter|truncate|create(?! temp))\s/i.test(sql)) return;
  if (!isLocal) changeElsewhere(shell);
  else if (file !== ':memory:') change(shell, [file]);
}
