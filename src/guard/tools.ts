import path from 'node:path';
import { runCommand } from './command.ts';
import { isFile, isFolder } from './disk.ts';
import { reformat, rewrite } from './formatters.ts';
import { ignoresAllIn } from './ignore.ts';
import { judgeInlineScript } from './inline.ts';
import { change, changeElsewhere, denyIfReadOnly, excepted, isTemporary } from './limits.ts';
import { exists, lookUp, type Parsed, valuedOptionsOf } from './programs.ts';
import { checkoutOf, leadsTo, locate, type Shell } from './shell.ts';
import {
  ADDS_PACKAGE,
  FIXES,
  FORMATS,
  FORMATTED_FILES,
  INSTALLS_OR_UPDATES,
  INSTALLS_SOFTWARE,
  JAVASCRIPT_TOOLS,
  MEMBER_OPTIONS,
  ONLY_CHECKS,
  OUTPUT_OPTIONS,
  OUTPUT_OR_FORMAT,
  ROOT_OPTIONS,
  WRITE_OPTIONS,
} from './tables.ts';
import {
  CHECKS,
  inMembers,
  judgePackageScript,
  judgeRecipe,
  judgeScriptFile,
  judgeTask,
  manifestOf,
  SHIPS,
} from './tasks.ts';
import { fits, parseOptions, rowOf, wordsIn } from './text.ts';

const BUILD_TOOLS = 'make gmake gradle gradlew mvn mvnw sbt';
const TASK_RUNNERS = `just task mise composer rake rails mix nx lerna tox nox poe invoke manage.py artisan alembic
  prisma drizzle-kit knex sequelize sequelize-cli`;
const SERVICE_TOOLS = `gh glab kubectl helm terraform tofu pulumi cdk serverless sls aws gcloud gsutil az docker podman
  docker-compose vercel netlify fly flyctl wrangler firebase heroku supabase twine gem systemctl brew apt apt-get dnf
  apk winget`;

export const SERVICE_READS = `${CHECKS} get ls search read find query fetch describe show view lookup preview logs
  inspect explain auth plan template lint run exec`;
export const SERVICE_WRITES = `${SHIPS} write create edit update upgrade patch put post set add insert replace move
  rename remove rm rmi drop prune down install uninstall upload send commit save append reset checkout assign approve
  submit reply cancel`;

/** A program that is installed, as against a script of the project's own. */
const INSTALLED_PROGRAM = /^[^\\/]*$|(?:usr|local|env|\.bin|homebrew)[\\/]/;

/** Judges a program that is no utility: by the tables, or else by the verbs in its name and its arguments. */
export function judgeTool(command: Parsed): void {
  const { name, program, args, operands, has, shell } = command;
  const [verb = ''] = operands;
  const words = operands.filter((word) => !word.includes('/'));
  // In `mypy deploy`, that is a folder.
  const says = (verbs: string) => fits(verb, verbs) && !exists(shell, verb);
  const isRunner = fits(name, `${JAVASCRIPT_TOOLS} turbo`) && !fits(`${name}:${verb}`, 'deno:fmt deno:lint');
  const isFormatter = rowOf(FORMATTED_FILES, name) !== undefined && !isRunner;
  const rewrites = has(WRITE_OPTIONS);
  const fixes = lookUp(FIXES, command) || (isFormatter && has('--write --apply* --in-place'));

  if (!has('--noEmit')) for (const output of outputsOf(command)) judgeOutput(shell, output);
  if (shell.task && isFormatter) shell.task.formatters++;
  if (rewrites && !fixes) rewrite(shell, isRunner || fits(name, '*test jest playwright') ? [] : args);

  if (fixes && !isRunner) reformat(inOwnMembers(command), name, args);
  else if (!rewrites && !fixes && lookUp(ONLY_CHECKS, command)) return;
  else if (lookUp(INSTALLS_SOFTWARE, command)) judgeSoftwareInstall(command);
  else if (lookUp(ADDS_PACKAGE, command)) change(inOwnMembers(command), [manifestOf(name)]);
  else if (lookUp(INSTALLS_OR_UPDATES, command)) rewrite(inOwnMembers(command));
  else if (name === 'turbo') judgeTurbo(command);
  else if (isRunner) judgeRunner(command);
  else if (fits(name, BUILD_TOOLS)) for (const task of tasksOf(command)) judgeBuildTask(command, task);
  else if (name === 'just' && fits(verb, 'fmt format fix')) judgeRecipe(shell, name, verb);
  else if (lookUp(FORMATS, command)) reformat(inOwnMembers(command), name, args);
  else if (fits(name, TASK_RUNNERS) || verb === 'xtask') judgeTask(shell, { name: words.slice(0, 2).join(' '), args });
  // Some services are named in front of the verb, and may be called `run` or `deploy`.
  else if (fits(name, SERVICE_TOOLS)) judgeService(words.slice(fits(name, 'gh glab aws gcloud') ? 1 : 0, 4), shell);
  else if (fits(name, 'venv virtualenv') || says('install generate init venv'))
    rewrite(shell, operands.filter(path.isAbsolute));
  else if (says(SHIPS) && name !== 'dotnet') changeElsewhere(shell);
  else if (!INSTALLED_PROGRAM.test(program)) judgeScriptFile(shell, program, args);
}

function inOwnMembers({ name, operands, values, has, shell }: Parsed): Shell {
  if (has(rowOf(ROOT_OPTIONS, name) ?? '')) return { ...shell, folders: [checkoutOf(shell)] };

  const selectors = values(rowOf(MEMBER_OPTIONS, name) ?? '');
  const isPlainInstall = fits(operands.join(' '), 'install i ci');
  const isForAll = fits(name, JAVASCRIPT_TOOLS) && has('-r --recursive --workspaces --ws') && !isPlainInstall;
  return inMembers(shell, name, selectors.length === 0 && isForAll ? ['*'] : selectors);
}

/** To these, `-o` means something else. */
const OTHER_O = 'jest mvn mvnw gradle gradlew strings nm od column ssh';
/** To these, it never names a format. */
const COMPILERS = 'go cc gcc g++ clang clang++ rustc dotnet';
const LOOKS_LIKE_PATH = /^[^=,{]*(?:[\\/][^=,{]*|\.[a-z]\w*)$/i;

/** The places that a tool is told to send its output to. */
function outputsOf({ name, args, shell }: Parsed): string[] {
  return args.flatMap((arg, at) => {
    const [, option = '', value = args[at + 1] ?? '-'] = /^(-o|-[\w.-]{2,})(?:=(.*))?$/s.exec(arg) ?? [];
    if (value.startsWith('-') || (option === '-o' && fits(name, OTHER_O))) return [];

    const letters = option.replace(/[-_]/g, '');
    if (!fits(letters, OUTPUT_OR_FORMAT)) return fits(letters, OUTPUT_OPTIONS) ? value : [];
    const isFolderName = !fits(value, 'json yaml xml html text') && locate(shell, value).some(isFolder);
    return fits(name, COMPILERS) || isFolderName || LOOKS_LIKE_PATH.test(value) ? value : [];
  });
}

/** Output may go where git ignores it. A read-only role needs an ignored folder, since such a file may be `.env`. */
function judgeOutput(shell: Shell, output: string): void {
  const isScratch = (file: string) => {
    const namesFile = isFile(file) || (path.extname(file) !== '' && !isFolder(file));
    return ignoresAllIn(checkoutOf(shell, file), namesFile && shell.limits.readOnly ? path.dirname(file) : file);
  };
  const isIgnored = locate(shell, output).every((file) => isScratch(leadsTo(shell, file)));
  change(isIgnored ? { ...shell, limits: excepted(shell.limits) } : shell, [output]);
}

/** pip installs beside itself, which may be in the temporary folder. */
function judgeSoftwareInstall({ program, has, shell }: Parsed): void {
  const isInTemporary = locate(shell, program).every((file) => isTemporary(shell, leadsTo(shell, file), 'file'));
  if (!isInTemporary || has('--user')) denyIfReadOnly(shell, `${shell.doing} changes the software that is installed`);
}

/** Cleaning first is part of a build, and `install` is Maven's name for one. */
function tasksOf({ name, args, operands }: Parsed): string[] {
  const partOfBuild = `*=* ${operands.length > 1 ? 'clean' : ''} ${name.startsWith('mvn') ? 'install' : ''}`;
  const isLeftOut = (task: string) => args[args.indexOf(task) - 1] === '-x';
  return operands.filter((task) => !fits(task, partOfBuild) && !isLeftOut(task));
}

function judgeBuildTask(command: Parsed, task: string): void {
  const { name: tool, values, shell } = command;
  // Gradle puts a module in front of a task, and Maven names it in an option.
  const [, module = values('--pl')[0] ?? '', name = task] = /^:(.*):(.*)/.exec(task) ?? [];
  const folders = locate(shell, module.replaceAll(':', '/') || '.').filter(isFolder);

  if (tool.endsWith('make')) judgeRecipe(shell, 'make', task);
  else judgeTask(module && folders.length > 0 ? { ...shell, folders } : shell, { name, tool });
}

/** Turbo runs a script in each member that has it. */
function judgeTurbo({ args, values, shell }: Parsed): void {
  const end = [...args, '--'].indexOf('--');
  const passed = args.slice(end + 1);
  const selectors = values('--filter -F');
  const members = inMembers(shell, 'turbo', selectors.length > 0 ? selectors : ['*']);
  for (const name of parseOptions(args.slice(0, end), valuedOptionsOf('turbo')).operands) {
    if (!judgePackageScript(members, name, passed)) judgeTask(members, { name, args: passed });
  }
}

/** What follows `npm run`, or `yarn` alone, is a script in package.json or else a program. */
function judgeRunner(command: Parsed): void {
  const { name, args, input } = command;
  const shell = inOwnMembers(command);
  const skipOptions = (words: string[]) => parseOptions(words, valuedOptionsOf(name), 1).operands;
  const words = skipOptions(args);
  const [script = '', ...rest] = fits(words[0], 'run run-script task') ? skipOptions(words.slice(1)) : words;

  if (script === 'eval' || args[0] === '-e') judgeInlineScript(args.at(-1) ?? '', shell);
  else if (fits(script, 'workspace*') && rest.length > 1) {
    const [member = '', ...inner] = rest;
    runCommand([name, ...inner], inMembers(shell, name, script === 'workspace' ? [member] : []));
  } else if (!judgePackageScript(shell, script, rest)) {
    const isProgram = rowOf(FORMATTED_FILES, script) !== undefined || script.includes('/');
    if (!isProgram || name === 'npm') judgeTask(shell, { name: script, args: rest });
    if (name !== 'npm' && script !== 'bundle') runCommand([script, ...rest], shell, input);
  }
}

/** The first verb decides. */
function judgeService(words: string[], shell: Shell): void {
  const writes = `${SERVICE_WRITES} comment review close reopen ready rerun scale restart rollback undo
    drain terminate`;
  const verb = words.flatMap(wordsIn).find((word) => fits(word, `${SERVICE_READS} ${writes}`));
  if (fits(verb, writes)) changeElsewhere(shell);
}
