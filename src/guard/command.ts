import { Denial, deny, UNKNOWN } from './denial.ts';
import { attempt } from './disk.ts';
import { denyArgument, mustRead, Options } from './options.ts';
import { powerShellCommands } from './powershell.ts';
import { checkEnvironment, checkVariable, FOUND, READERS, RULES } from './programs.ts';
import { shellCommands } from './shell.ts';

const MAX_LENGTH = 50_000;
const VERSION_QUERY =
  /^(?:(?:node|npm|pnpm|yarn|bun|deno|python3?|pip|uv|ruby|java|cargo|rustc|gcc|make|bash) --version|(?:node|npm) -v|python3? -V)$/;
const REWRITES =
  /^(?:-[uw]|--?(?:fix(?!-dry-run|ture)|write|update|snapshot-update|apply|in-?place|auto-?(?:correct|fix)|bless|output-?file).*|--output(?:=.*)?|-\0.*)$/is;

/**
 * Why a command is not plainly a read, or nothing if it is one.
 * `allowed` are further commands, each matched by its first words.
 */
export function objectionTo(command: unknown, allowed: string[] = [], windows = false): string | undefined {
  try {
    if (typeof command !== 'string' || command.includes('\0')) deny('the guard cannot read the command');
    if (command.length > MAX_LENGTH) deny('the command is too long for the guard. Split it');
    // Codex does not tell a hook which shell will run the command.
    const isPowerShell = windows || /^\s*\(?(?:Get|Select|Test|Set|Resolve)-[A-Z]/.test(command);
    const split = isPowerShell ? powerShellCommands : shellCommands;
    const prefixes = allowed
      .flatMap((line) => attempt(() => split(line)) ?? [])
      .filter((words) => !words.every(isAssignment));
    for (const words of split(command)) checkCommand(words, prefixes);
    return undefined;
  } catch (error) {
    return error instanceof Denial ? error.message : 'the guard cannot follow the command. Write it more simply';
  }
}

/** `npm test` is short for `npm run test`. */
const withRunVerb = (words: string[]): string[] =>
  /^(?:p?npm|yarn)$/.test(words[0] ?? '') && words[1] === 'test' ? [words[0] ?? '', 'run', ...words.slice(1)] : words;

function checkCommand(words: string[], prefixes: string[][]): void {
  const [first, ...args] = words;
  if (first === undefined) return;
  const run = (inner: string[]) => checkCommand(inner, prefixes);
  const spelled = withRunVerb(words);
  const matches = prefixes.map(withRunVerb).filter((prefix) => prefix.every((word, at) => word === spelled[at]));
  const name = first.replace(/^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?bin\/|\.exe$/g, '');
  if (READERS.includes(name) || VERSION_QUERY.test([name, ...args].join(' '))) return;
  if (matches.length > 0) {
    checkFurtherArguments(spelled, Math.max(...matches.map((prefix) => prefix.length)));
  } else if (isAssignment(first)) {
    (args.every(isAssignment) ? checkVariable : checkEnvironment)(first);
    run(args);
  } else if (/^(?:ba|da|z)?sh$/.test(name)) {
    // Without -c a shell takes commands from its input, which no hook sees.
    const options = new Options(args, '-o', true).only('-c -l -e -u -x -n -o --login --noprofile --norc');
    const [script = ''] = options.operands;
    if (args.length === 2 && args[0] === '-n' && !script.startsWith('+')) return;
    mustRead(options.has('-c'), words);
    if (script.replaceAll(FOUND, '').includes(UNKNOWN))
      deny('the script is known only when it runs. Use single quotes');
    // A plain sh may take these for commands of their own.
    if (/^(?:da)?sh$/.test(name) && /(?<!\$)\(\(|\[\[ |&>/.test(script)) deny('this script needs bash, not sh');
    shellCommands(script).forEach(run);
  } else if (/^(?:pwsh|powershell)$/i.test(name)) {
    const [flag = '', ...script] = args.slice(
      args.findIndex((arg) => !/^-no(?:profile|logo|ninteractive)$/i.test(arg)),
    );
    mustRead(/^-c(?:ommand)?$/i.test(flag) && /^[^-]/.test(script.join(' ')), words);
    powerShellCommands(script.join(' ')).forEach(run);
  } else if (Object.hasOwn(RULES, name)) RULES[name]?.(args, run);
  else mustRead(false, [first]);
}

const isAssignment = (word: string) => /^[A-Za-z_]\w*\+?=/.test(word);

/** A check may be narrowed, but not turned into a rewrite. */
function checkFurtherArguments(words: string[], from: number): void {
  for (const [at, word] of words.entries()) {
    const isWorkspace = word === '-w' && /^p?npm$/.test(words[0] ?? '') && !words.slice(0, at).includes('--');
    if (at >= from && REWRITES.test(word) && !isWorkspace) denyArgument(word);
  }
}
