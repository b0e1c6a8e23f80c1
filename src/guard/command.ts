import os from 'node:os';
import path from 'node:path';
import { judgeInlineScript } from './inline.ts';
import { cannotFollow, change, denyIfReadOnly, excepted } from './limits.ts';
import { PosixReader } from './posix.ts';
import { PowerShellReader } from './powershell.ts';
import { exists, FOLDER_OPTIONS, foundBy, judgeProgram, valuedOptionsOf } from './programs.ts';
import { checkoutOf, inFolder, type Shell, subshell, textOf, variable } from './shell.ts';
import { INTERPRETERS, MEMBER_OPTIONS, STARTS_COMMAND, WRITE_OPTIONS } from './tables.ts';
import { inMembers } from './tasks.ts';
import { fits, list, oneOf, parseOptions, rowOf, UNKNOWN } from './text.ts';

export interface Command {
  /** The program without its folder, `.exe` or version. */
  name: string;
  program: string;
  args: string[];
  /** What is piped or redirected into it, if anything. */
  input: string | undefined;
  shell: Shell;
}

const UPDATES_SNAPSHOTS = /^(?!\w*(?:NO|SKIP|DISABLE)_)\w*(?:UPDATE|BLESS)\w*=(?:1|true|yes|always)$/;
/** A tool that is started by its file, as in `node node_modules/eslint/bin/eslint.js`. */
const PACKAGE_SCRIPT = /(node_modules.*)\.(?:[cm]?js|ps1)$/;
const TELLING_OPTIONS = '--help --dry-run --dryrun --dry-run=client --dry-run=server';

export const isAssignment = (word: string) => /^[A-Za-z_]\w*\+?=/.test(word);
const asFile = (script: string) => (/[\\/]/.test(script) ? script : `./${script}`);

/** A program without its folder, its ending or its version. */
export function nameOf(program: string): string {
  const file = program === '.' ? 'source' : path.win32.basename(program.replace(PACKAGE_SCRIPT, '$1'));
  return file.replace(/\.(?:exe|cmd|bat|phar)$|(?<=.)@.*|(?<=^python|^pip)[\d.]+$/gi, '');
}

export function runScript(script: string, shell: Shell, isPowerShell = false): void {
  try {
    new (isPowerShell ? PowerShellReader : PosixReader)(script, shell).read();
  } catch (error) {
    if (error instanceof SyntaxError) cannotFollow(shell, error.message);
    else if (error instanceof RangeError) cannotFollow(shell, 'so many levels');
    else throw error;
  }
}

/** Judges one command. Gives what it prints, where that is known: a later command may use it as a path or a script. */
export function runCommand(words: string[], shell: Shell, input?: string, typed = words): string | undefined {
  const [program = '', ...args] = words;
  if (isAssignment(program)) {
    if (UPDATES_SNAPSHOTS.test(program)) change(shell, ['.'], 'within');
    // In front of a command, a variable is set for that command alone.
    const own = args.every(isAssignment) ? shell : subshell(shell);
    own.variables.set(program.replace(/=.*/s, ''), program.replace(/^.*?=/s, ''));
    return runCommand(args, own, input);
  }

  const name = nameOf(program);
  const onlyTells = args.some((arg) => fits(arg, TELLING_OPTIONS)) || args.join() === '--version';
  if (onlyTells) return undefined;

  const limits = isExcepted(typed, shell) ? excepted(shell.limits) : shell.limits;
  const doing = `\`${typed.join(' ').replace(/^(.{60}).+/s, '$1...')}\``;
  const command = { name, program, args, input, shell: { ...shell, limits, doing } };
  const output = runStarter(command) ?? runBuiltin({ ...command, shell });
  if (output !== undefined) return output;

  const interpreter = rowOf(INTERPRETERS, name);
  if (program === UNKNOWN) cannotFollow(shell, 'which program this would start');
  else if (interpreter) runInterpreter(command, interpreter, typed);
  else if (fits(name, 'pwsh powershell cmd')) runPowerShell(command);
  else judgeProgram(command);
  return name === 'find' ? foundBy(args) : listedByGit(command);
}

/** The files that git lists are somewhere in the folders that it is given. */
function listedByGit({ name, args, shell }: Command): string | undefined {
  if (name !== 'git' || !(args[0] === 'ls-files' || args.includes('--name-only'))) return undefined;
  const places = args.filter((arg) => arg.includes('*') || exists(shell, arg));
  return oneOf(places.map((place) => place.replace(/^\*/, '**/*'))) || `./${UNKNOWN}`;
}

/** Whether an `allow` note has this command's first words. More may follow, unless they turn it into a rewrite. */
function isExcepted(words: string[], { limits }: Shell): boolean {
  const plain = (line: string) =>
    `${list(line.replace(/['"]/g, '')).join(' ')} `.replace(/^(?:\w+=\S* )*/, '').replace(/^(p?npm|yarn) run /, '$1 ');
  const line = plain(words.join(' '));
  const starts = limits.allow.flatMap((note) => note.split(/&&|[;|]/)).map(plain);

  // To a test runner, `-u` means that it is to update its snapshots.
  const isFix = (word: string) => fits(word, WRITE_OPTIONS) || (word === '-u' && words[0] !== 'git');
  return starts.some((start) => start.trim() && line.startsWith(start) && !list(line.slice(start.length)).some(isFix));
}

/** Follows the commands that change the shell, or print a path or a text. Gives nothing for any other. */
function runBuiltin({ name, args, input, shell }: Command): string | undefined {
  const { operands, has } = parseOptions(args);
  const [first = ''] = operands;
  if (fits(name, 'pwd realpath')) return oneOf(inFolder(shell, [first || '.']).folders);
  if (name === 'cat') return first ? textOf(shell, first) : (input ?? UNKNOWN);
  if (fits(name, 'echo printf which'))
    return operands
      .join(' ')
      .replace(/^%s\S* |\\n/g, '\n')
      .trim();
  if (name === 'git' && first === 'rev-parse' && has('--show-toplevel')) return checkoutOf(shell);
  // What a version manager prints for `eval` only sets variables.
  if (fits(`${name}:${first}`, '*env:init fnm:env mise:activate brew:shellenv direnv:export')) return '';
  if (name === 'mktemp') {
    const made = first.includes('XXX') && !has('-t --tmpdir') ? first : `${variable(shell, 'TMPDIR')}/tmp.XXX`;
    change(shell, [made]);
    return made;
  }

  if (fits(name, 'cd pushd popd')) {
    const target = name === 'popd' || first === '-' ? variable(shell, 'OLDPWD') : first || os.homedir();
    shell.variables.set('OLDPWD', oneOf(shell.folders));
    shell.folders = inFolder(shell, [target]).folders;
  } else if (fits(name, 'export local declare readonly')) runCommand(operands.filter(isAssignment), shell);
  else if (name === 'for') shell.variables.set(first, oneOf(args.slice(2)) || UNKNOWN);
  else if (name === 'read') for (const each of operands) shell.variables.set(each, UNKNOWN);
  else if (fits(name, 'eval trap')) runScript(name === 'eval' ? args.join(' ') : first, subshell(shell));
  else return undefined;
  return UNKNOWN;
}

/** If this program only starts the command in its arguments: that command, and the starter's own options. */
export function startedBy(name: string, args: string[]) {
  const usual = `${valuedOptionsOf(name)} -a -u -o -k -s --signal -I -L -d -e`;
  const valued = { sudo: '-u', wsl: '-d -u --distribution --user --cd' }[name] ?? usual;
  for (const [names, ...verbs] of STARTS_COMMAND) {
    if (!fits(name, names)) continue;
    const options = parseOptions(args, valued, verbs.length + 1);
    if (verbs.every((verb, at) => fits(options.operands[at], verb)))
      return { ...options, operands: options.operands.slice(verbs.length), runsFile: verbs.includes('run') };
  }
  return undefined;
}

/** Follows a program that starts the command in its arguments. Gives nothing for any other. */
function runStarter({ name, args, input, shell }: Command): string | undefined {
  const started = startedBy(name, args);
  if (!started) return undefined;
  const { operands, values, has, runsFile } = started;
  const [program = '', ...rest] = operands;
  if (name === 'command' && has('-v -V')) return program;
  let words = runsFile ? [program === '-' ? 'python' : asFile(program), ...rest] : operands;
  if (name === 'xargs') {
    const items = oneOf(list(input ?? UNKNOWN));
    const [marker] = has('-i') ? ['{}'] : values('-I');
    words = marker ? words.map((word) => word.split(marker).join(items)) : [...words, items];
  }
  // uv takes a member's environment, and stays in its own folder.
  const members = name === 'uv' ? [] : values(rowOf(MEMBER_OPTIONS, name) ?? '');
  const inner = inMembers(inFolder(shell, values(FOLDER_OPTIONS)), name, members);
  return (program && runCommand(words, inner, input, runsFile ? operands : words)) || UNKNOWN;
}

/** What is typed into a running program reaches no hook, so a program that waits for that is a way round the guard. */
export function scriptFromInput({ name, input, shell }: Command): string {
  if (input === undefined) denyIfReadOnly(shell, `\`${name}\` with no script takes input that the guard cannot see`);
  if (input === UNKNOWN) cannotFollow(shell, `what is fed to \`${name}\``);
  return input ?? '';
}

function runPowerShell(command: Command): void {
  const { args, shell } = command;
  const start = args.findIndex((arg, at) => !/^-|^\/\w$/.test(arg) && !/^-(?:ex|ep|wi)/i.test(args[at - 1] ?? ''));
  runScript(start < 0 ? scriptFromInput(command) : args.slice(start).join(' '), subshell(shell), true);
}

function runInterpreter(command: Command, { inline, valued }: (typeof INTERPRETERS)[string], typed: string[]): void {
  const { name, program, args, input, shell } = command;
  const words = args.flatMap((arg, at) => {
    if (name === 'python' && /^-m\w/.test(arg)) return ['-m', arg.slice(2)];
    // In `node -pe`, `node -p -e` and `sh -c --` the script is still to come.
    if (name === 'node' && arg === '-pe') return '-e';
    const isFiller = arg === '-p' ? name === 'node' && args[at + 1] === '-e' : arg === '--' && args[at - 1] === '-c';
    return isFiller ? [] : arg;
  });
  const { operands, values, has } = parseOptions(words, `${inline} ${valued}`, 1);
  const [script = '-', ...rest] = operands;
  const run = (code: string) =>
    name.endsWith('sh')
      ? runScript(code, subshell(shell))
      : judgeInlineScript(code, shell, script === '-' ? rest : operands);

  // -i is an edit in place for Perl and Ruby. The others wait for input once the script has run.
  if (fits(name, 'perl ruby') && args.some((arg) => /^-[\dalnpw]*i/.test(arg))) change(shell, operands);
  else if (fits(name, 'python node') && has('-i')) scriptFromInput(command);

  if (has(inline)) run(values(inline).join('\n'));
  // A module is judged like a program beside Python.
  else if (has('-m')) runCommand([asFile(program.replace(/[^/]*$/, () => script)), ...rest], shell, input, typed);
  else if (has('-n -c --check --test') || fits(args.join(), '-v -V* -h')) return;
  else if (script === '-' || has('-s')) run(scriptFromInput(command));
  else runCommand([asFile(script), ...rest], shell);
}
