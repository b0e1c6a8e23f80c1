import path from 'node:path';
import { runCommand, textOf } from './command.ts';
import { isFile, quietly } from './disk.ts';
import { judgeInlineScript } from './inline.ts';
import { change, changeElsewhere, locate, type Shell } from './limits.ts';
import { exists, lookUp, type Parsed, TOOL_OPTIONS } from './programs.ts';
import { FIX_OPTIONS, FIXES, FORMATS, INSTALLS_OR_UPDATES, JAVASCRIPT_TOOLS, ONLY_CHECKS } from './tables.ts';
import { fits, list, parseOptions, wordsIn } from './text.ts';

const BUILD_TOOLS = 'make gmake gradle gradlew mvn mvnw sbt turbo';
const TASK_RUNNERS =
  'just task mise composer rake rails mix nx tox nox poe invoke manage.py artisan alembic prisma drizzle-kit knex';
const SERVICE_TOOLS = `gh glab kubectl helm terraform tofu pulumi cdk serverless aws gcloud gsutil az docker docker-compose
  podman vercel netlify fly flyctl wrangler firebase heroku supabase twine gem systemctl brew apt apt-get dnf apk winget`;

// The verbs in the name of a script, a subcommand or an MCP tool.
const CHECKS = 'check verify validate dry diff status list audit';
const REFORMATS = 'fix autofix format fmt scalafmt prettify';
const REWRITES = `${REFORMATS} write rewrite update upgrade bump generate gen regen regenerate codegen codemod migrate
  makemigrations seed drop reset install apply bless clean`;
const SHIPS = 'push publish unpublish deploy apply delete destroy merge';
export const SERVICE_READS = `${CHECKS} get ls search read find query fetch describe show view lookup preview logs inspect
  explain auth plan template lint run exec`;
export const SERVICE_WRITES = `${SHIPS} write create edit update upgrade patch put post set add insert replace move rename
  remove rm rmi drop prune down install uninstall upload send commit save append reset checkout assign approve submit
  reply cancel`;

/** A formatter, fixer or install changes the paths among these arguments, or else something in its folder. */
function rewrite(shell: Shell, args: string[] = []): void {
  const isPath = (arg: string) =>
    /^\/|[*\0]/.test(arg) || (exists(shell, arg.replace(/\/.*/, '')) && !fits(arg, `run test lint check ${REFORMATS}`));
  const isSetting = (option = '') => /^-[cp]$|^--.*(?:config|ignore|path|dir|cache|exclude|plugin)[\w-]*$/.test(option);
  const paths = args.filter((arg, at) => /^[^-]/.test(arg) && isPath(arg) && !isSetting(args[at - 1]));
  // Go writes `folder/...` for all that is in a folder.
  for (const each of paths.length > 0 ? paths.map((arg) => arg.replace(/\/\.\.\.$/, '')) : ['.']) {
    const namesFiles = locate(shell, each).some(isFile) || /^[^*]*\*[^*]+$/.test(each);
    change(shell, [each], namesFiles ? 'file' : 'within');
  }
}

/** Judges a script or a task by what its name says. */
function judgeName(name: string, args: string[], shell: Shell): void {
  const words = wordsIn(name);
  const says = (verbs: string) => words.some((word) => fits(word, verbs));
  const isCheck =
    says(CHECKS) ||
    fits(words[0], 'lint build bundle assemble compile') ||
    (says('test tests spec e2e bench smoke') && !fits(words[0], 'fix format update generate'));
  if (isCheck && !/[:_-](?:fix|write|update(?:-snapshots?)?|and.deploy)$/.test(name)) return;
  if (says(REWRITES)) rewrite(shell, says(REFORMATS) ? args : []);
  else if (says(SHIPS) || /^release(?![A-Z])/.test(name)) changeElsewhere(shell);
}

/** Judges a program that is no utility: by the tables, or else by the verbs in its name and its arguments. */
export function judgeTool(command: Parsed): void {
  const { name, program, args, operands, has, shell } = command;
  const [verb = ''] = operands;
  const words = operands.filter((word) => !word.includes('/'));
  // In `mypy deploy`, that is a folder.
  const says = (verbs: string) => fits(verb, verbs) && !exists(shell, verb);
  if (has(FIX_OPTIONS) || lookUp(FIXES, command)) rewrite(shell, fits(name, '*test jest playwright') ? [] : args);
  else if (lookUp(ONLY_CHECKS, command)) return;
  // pip installs beside itself, which may be in the temporary folder.
  else if (lookUp(INSTALLS_OR_UPDATES, command))
    rewrite(shell, name === 'pip' && shell.limits.readOnly ? [program] : []);
  else if (fits(name, JAVASCRIPT_TOOLS)) judgePackageScript(command);
  else if (fits(name, BUILD_TOOLS)) for (const task of tasksOf(command)) judgeName(task, [], shell);
  else if (lookUp(FORMATS, command)) rewrite(shell, args);
  else if (fits(name, TASK_RUNNERS) || verb === 'xtask') judgeName(words.slice(0, 2).join(' '), [], shell);
  // Some services are named in front of the verb, and may be called `run` or `deploy`.
  else if (fits(name, SERVICE_TOOLS)) judgeService(words.slice(fits(name, 'gh glab aws gcloud') ? 1 : 0, 4), shell);
  else if (fits(name, 'venv virtualenv') || says('install generate init venv'))
    rewrite(shell, operands.filter(path.isAbsolute));
  else if (says(SHIPS) && name !== 'dotnet') changeElsewhere(shell);
  // A script of the project's own, as against an installed program.
  else if (/^(?!.*(?:usr|local|env|\.bin|homebrew)[\\/]).*[\\/]/.test(program)) judgeName(name, args, shell);
}

/** Cleaning first is part of a build, and `install` is Maven's name for one. Gradle puts a module in front. */
function tasksOf({ name, args, operands }: Parsed): string[] {
  const partOfBuild = `*=* ${operands.length > 1 ? 'clean' : ''} ${name.startsWith('mvn') ? 'install' : ''}`;
  const isLeftOut = (task: string) => args[args.indexOf(task) - 1] === '-x';
  return operands
    .filter((task) => !fits(task, partOfBuild) && !isLeftOut(task))
    .map((task) => task.replace(/^:.*:/, ''));
}

/** What follows `npm run`, or `yarn` alone, is a script in package.json or else a program. */
function judgePackageScript({ name, args, input, shell }: Parsed): void {
  const skipOptions = (words: string[]) =>
    parseOptions(words, `${TOOL_OPTIONS}${name === 'npm' ? ' -w' : ''}`, 1).operands;
  const words = skipOptions(args);
  const [script = '', ...rest] = fits(words[0], 'run run-script task') ? skipOptions(words.slice(1)) : words;
  const body = quietly(() => JSON.parse(textOf(shell, 'package.json')).scripts[script]);
  if (script === 'eval' || args[0] === '-e') judgeInlineScript(args.at(-1) ?? '', shell);
  else if (fits(script, 'workspace*') && rest.length > 1) runCommand([name, ...rest.slice(1)], shell);
  // A script called `lint` may well fix what it finds.
  else if (list(String(body)).some((word) => fits(word, FIX_OPTIONS))) rewrite(shell, rest);
  else {
    if (!script.includes('/')) judgeName(script, rest, shell);
    if (!body && name !== 'npm' && script !== 'bundle') runCommand([script, ...rest], shell, input);
  }
}

/** The first verb decides. */
function judgeService(words: string[], shell: Shell): void {
  const writes = `${SERVICE_WRITES} comment review close reopen ready rerun scale restart rollback undo drain terminate`;
  const verb = words.flatMap(wordsIn).find((word) => fits(word, `${SERVICE_READS} ${writes}`));
  if (fits(verb, writes)) changeElsewhere(shell);
}
