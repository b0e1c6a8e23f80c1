import os from 'node:os';
import path from 'node:path';
import { joined, readText } from './disk.ts';
import { foundBy, judgeFileCommand } from './files.ts';
import { judgeGit } from './git.ts';
import { judgeInlineScript } from './inline.ts';
import { cannotFollow, change, denyIfReadOnly, locate, type Shell } from './limits.ts';
import { PosixReader } from './posix.ts';
import { PowerShellReader } from './powershell.ts';
import { among, choices, list, oneOf, parseOptions, UNKNOWN } from './text.ts';
import { FIX_OPTION, judgeTool } from './tools.ts';

export interface Command {
  /** The program without its folder, `.exe` or version. */
  name: string;
  program: string;
  args: string[];
  /** What is piped or redirected into it, if anything. */
  input: string | undefined;
  shell: Shell;
}

/** Programs that start the command in their arguments, and their options that take a value. */
const WRAPPERS = `env sudo time timeout nice nohup stdbuf watch command builtin exec xargs npx bunx pnpx uvx corepack
  cross-env dotenv xcrun xvfb-run`;
const WRAPPER_OPTIONS = '-u -C --chdir -o -k -s --signal -n -I -L -P -d -e -p --package --from --with --python';
const UPDATES_SNAPSHOTS = /^(?!\w*(?:NO|SKIP|DISABLE)_)\w*(?:UPDATE|BLESS)\w*=(?:1|true|always)$/;

const isAssignment = (word: string) => /^[A-Za-z_]\w*\+?=/.test(word);
const asFile = (script: string) => (/[\\/]/.test(script) ? script : `./${script}`);
export const subshell = (shell: Shell): Shell => ({ ...shell, variables: new Map(shell.variables) });
export const textOf = (shell: Shell, file: string): string => readText(locate(shell, file)[0] ?? '') || UNKNOWN;

export function variable({ variables, cwd }: Shell, name: string): string {
  if (name === 'PWD') return cwd;
  if (variables.has(name)) return variables.get(name) ?? '';
  if (among(name, 'TMPDIR TMP TEMP')) return os.tmpdir();
  return among(name, 'HOME USERPROFILE') ? os.homedir() : UNKNOWN;
}

export function inFolder(shell: Shell, folders: string[]): Shell {
  const inner = { ...shell };
  for (const folder of folders) inner.cwd = oneOf(locate(inner, folder).map((each) => joined(each)));
  return inner;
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
export function runCommand(words: string[], shell: Shell, input?: string): string | undefined {
  const [program = '', ...args] = words;
  if (isAssignment(program)) {
    if (UPDATES_SNAPSHOTS.test(program)) change(shell, ['.'], 'within');
    // In front of a command, a variable is set for that command alone.
    const own = args.every(isAssignment) ? shell : subshell(shell);
    own.variables.set(program.replace(/=.*/s, ''), program.replace(/^.*?=/s, ''));
    return runCommand(args, own, input);
  }
  const [first = '', ...others] = choices(program);
  for (const other of others) runCommand([other, ...args], shell, input);
  const name = path.win32.basename(first).replace(/\.(?:exe|cmd|bat)$|(?<=.)@.*|(?<=^python|^pip)[\d.]+$/gi, '');
  if (args.some((arg) => /^--(?:help|dry-?run(?:=client|=server)?)$/.test(arg)) || args.join() === '--version') return;
  // An exception lifts the role's own limits. What is protected stays so.
  const limits = isExcepted(words, shell) ? { ...shell.limits, readOnly: false, paths: [] } : shell.limits;
  const doing = `\`${words.join(' ').replace(/^(.{60}).+/s, '$1…')}\``;
  const command = { name, program: first, args, input, shell: { ...shell, limits, doing } };
  if (among(name, WRAPPERS)) return runWrapped(command);
  if (name === 'git') return judgeGit(command);
  const output = runBuiltin({ ...command, shell });
  if (output !== undefined) return output;
  if (first === UNKNOWN) cannotFollow(shell, 'which program this would start');
  else if (among(name, 'sh bash dash zsh ksh fish')) runShell(command);
  else if (among(name.toLowerCase(), 'pwsh powershell cmd')) runPowerShell(command);
  else if (among(name, 'python py ipython node tsx ts-node ruby irb perl php')) runInterpreter(command);
  else if (!judgeFileCommand(command)) judgeTool(command);
  return name === 'find' ? foundBy(args) : undefined;
}

/** Whether an `allow` note has this command's first words. More may follow, unless they turn it into a rewrite. */
function isExcepted(words: string[], { limits }: Shell): boolean {
  const plain = (line: string) =>
    `${list(line.replace(/['"]/g, '')).join(' ')} `.replace(/^(?:\w+=\S* )*/, '').replace(/^(p?npm|yarn) run /, '$1 ');
  const line = plain(words.join(' '));
  const starts = limits.allow.flatMap((note) => note.split(/&&|[;|]/)).map(plain);
  return starts.some((start) => {
    const rest = line.slice(start.length - 1);
    return start.trim() && line.startsWith(start) && !FIX_OPTION.test(rest) && !rest.includes(' -u ');
  });
}

/** Follows the commands that change the shell, or print a path or a text. Gives nothing for any other. */
function runBuiltin({ name, args, input, shell }: Command): string | undefined {
  const { operands, values, has } = parseOptions(args, name === 'mktemp' ? '-p --suffix' : '');
  const [first = ''] = operands;
  if (among(name, 'pwd realpath')) return inFolder(shell, [first || '.']).cwd;
  if (name === 'dirname') return first.startsWith(UNKNOWN) ? UNKNOWN : path.dirname(first);
  if (name === 'cat') return first ? textOf(shell, first) : (input ?? UNKNOWN);
  if (among(name, 'echo printf'))
    return operands
      .join(' ')
      .replace(/^%s\S* /, '')
      .replaceAll('\\n', '\n');
  if (name === 'mktemp') {
    const folder = values('-p --tmpdir')[0] || (first && !has('-t --tmpdir') ? '.' : variable(shell, 'TMPDIR'));
    const made = oneOf(locate(inFolder(shell, [folder]), first || 'tmp.XXX'));
    change(shell, [made]);
    return made;
  }
  if (among(name, 'cd pushd popd')) {
    const remembered = name === 'cd' ? 'OLDPWD' : 'DIRSTACK';
    const target = name === 'popd' || first === '-' ? variable(shell, remembered) : first || variable(shell, 'HOME');
    shell.variables.set(remembered, shell.cwd);
    shell.cwd = inFolder(shell, [target]).cwd;
  } else if (among(name, 'export local declare readonly')) runCommand(operands.filter(isAssignment), shell);
  else if (name === 'for') shell.variables.set(first, oneOf(args.slice(2)) || UNKNOWN);
  else if (name === 'read') for (const each of operands) shell.variables.set(each, UNKNOWN);
  else if (name === 'eval') runScript(args.join(' '), shell);
  else if (name === 'trap') runScript(first, subshell(shell));
  else if (among(name, 'source .')) runCommand([asFile(first), ...operands.slice(1)], shell);
  else return undefined;
  return UNKNOWN;
}

function runWrapped({ name, args, input, shell }: Command): string | undefined {
  const { operands, values, has } = parseOptions(args, name === 'sudo' ? '-u' : WRAPPER_OPTIONS, true);
  if (operands.length === 0 || (name === 'command' && has('-v -V'))) return operands[0];

  if (name !== 'xargs') {
    return runCommand(operands.slice(name === 'timeout' ? 1 : 0), inFolder(shell, values('-C --chdir')), input);
  }
  const items = oneOf(list(input ?? UNKNOWN));
  const [marker] = has('-i') ? ['{}'] : values('-I');
  return runCommand(marker ? operands.map((word) => word.split(marker).join(items)) : [...operands, items], shell);
}

/** What is typed into a running program reaches no hook, so a program that waits for that is a way round the guard. */
export function scriptFromInput({ name, input, shell }: Command): string {
  if (input === undefined) denyIfReadOnly(shell, `\`${name}\` with no script takes input that the guard cannot see`);
  if (input === UNKNOWN) cannotFollow(shell, `what is fed to \`${name}\``);
  return input ?? '';
}

function runShell(command: Command): void {
  const shell = subshell(command.shell);
  const { operands, has } = parseOptions(command.args, '-o -O', true);
  const [script = '-', ...rest] = operands;

  if (has('-n')) return;
  if (has('-c')) runScript(script, shell);
  else if (has('-s') || script === '-') runScript(scriptFromInput(command), shell);
  else runCommand([asFile(script), ...rest], shell);
}

function runPowerShell(command: Command): void {
  const { args, shell } = command;
  const start = args.findIndex((arg, at) => !/^-|^\/\w$/.test(arg) && !/^-(?:ex|ep|wi)/i.test(args[at - 1] ?? ''));
  runScript(start < 0 ? scriptFromInput(command) : args.slice(start).join(' '), subshell(shell), true);
}

function runInterpreter(command: Command): void {
  const { name, program, shell } = command;
  const isPython = name.includes('py');
  const isPerlLike = among(name, 'perl ruby');
  const inline = isPython ? '-c' : isPerlLike ? '-e -E' : name === 'php' ? '-r' : '-e -p --eval --print';
  const valued = `${inline} ${isPython ? '-W -X' : '-r -I -M -d --require --import --loader'}`;
  const args = command.args.map((arg) => (name === 'node' && arg === '-pe' ? '-p' : arg));
  const { operands, values, has } = parseOptions(args, valued, true);
  const [script = '-', ...rest] = operands;
  if (isPerlLike && args.some((arg) => /^-[\dalnpw]*i/.test(arg))) change(shell, operands);
  // With -i, it waits for input once the script has run.
  if ((isPython || name === 'node') && has('-i')) scriptFromInput(command);
  if (isPython && has('-m')) runCommand([program.replace(/[^/]*$/, () => script), ...rest], shell, command.input);
  else if (has(inline)) judgeInlineScript(values(inline).join('\n'), shell, operands);
  else if (has('--run')) runCommand(['npm', 'run', ...operands], shell);
  else if (has('-v -V -h -c -l -m --test --check')) return;
  else if (script === '-') judgeInlineScript(scriptFromInput(command), shell, rest);
  else runCommand([asFile(script), ...rest], shell);
}
