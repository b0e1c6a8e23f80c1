import { parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';
import { printable, shellWord } from '../text/encode.ts';
import { didYouMean, listed } from '../text/words.ts';
import { type Call, COMMANDS, type CommandName } from './command-table.ts';
import { type Flags, OPTIONS, type Option, type OptionName } from './options.ts';

export const PROGRAM = 'create-codex-agents';

/** An option that any command may be given, and that means nothing to some. */
const HARMLESS: OptionName[] = ['help', 'version', 'yes'];

export function choose<Choice extends string>(flag: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((own) => own === value);
  if (choice !== undefined) return choice;
  throw new UsageError(`${flag} takes ${listed(choices, 'or')}, not "${value}".${didYouMean(value, choices)}`);
}

export function lineProblem(value: string): string | undefined {
  if (value.trim() === '') return 'cannot be empty';
  return /[\n\t]/.test(value) || printable(value) !== value ? 'must be one line of plain text' : undefined;
}

function valueFor(flag: string, option: Option, value: string | undefined, isInline: boolean): string | true {
  if (!option.value) {
    if (value !== undefined) throw new UsageError(`${flag} takes no value.`);
    return true;
  }
  if (value === undefined || (!isInline && /^--?[a-z][a-z-]*$/.test(value)))
    throw new UsageError(`${flag} needs a value.`);
  const problem = option.prose ? undefined : lineProblem(value);
  if (problem) throw new UsageError(`${flag} ${problem}.`);
  return option.choices ? choose(flag, value, option.choices) : value;
}

export function parseCall(argv: string[]): Call {
  const options = Object.fromEntries(
    Object.entries<Option>(OPTIONS).map(([name, { value, short }]) => [
      name,
      { type: value ? ('string' as const) : ('boolean' as const), ...(short && { short }) },
    ]),
  );
  const { tokens, positionals } = parseArgs({ args: argv, options, strict: false, tokens: true });
  const asksHelp = positionals[0] === 'help';
  const [word, ...args] = positionals.slice(asksHelp ? 1 : 0);
  if (word !== undefined && !Object.hasOwn(COMMANDS, word)) {
    throw new UsageError(`There is no command "${word}".${didYouMean(word, Object.keys(COMMANDS))} See --help.`);
  }
  const command = word as CommandName | undefined;
  const { options: allowed, mostArgs } = COMMANDS[command ?? 'init'];
  const help = `See \`${PROGRAM} ${command ? `${command} ` : ''}--help\`.`;

  const flags: Record<string, unknown> = asksHelp ? { help: true } : {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const name = [...allowed, ...HARMLESS].find((own) => own === token.name);
    if (!name) {
      const hint = didYouMean(
        token.rawName,
        allowed.map((own) => `--${own}`),
      );
      if (argv[token.index]?.includes(' '))
        throw new UsageError('Put `--` before an argument that starts with a dash.');
      throw new UsageError(`${command ?? PROGRAM} has no option ${token.rawName}.${hint} ${help}`);
    }
    const option: Option = OPTIONS[name];
    const value = valueFor(token.rawName, option, token.value, token.inlineValue ?? false);
    flags[name] = option.repeats ? [...((flags[name] as unknown[]) ?? []), value] : value;
  }
  if (args.length > mostArgs)
    throw new UsageError(`"${args[mostArgs]}" is one argument too many for ${command}. ${help}`);
  return { command, args, flags: flags as Flags };
}

/** How to start this program again: through npx if that is how it came. */
const invocation = (): string =>
  ['exec', 'init', 'create'].includes(process.env.npm_command ?? '') ? `npx ${PROGRAM}` : PROGRAM;

/** The inverse of `parseCall`, quoted for the user's shell. */
export function formatCall({ command, args, flags }: Call): string {
  const words = Object.entries(flags).flatMap(([name, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value !== 'string') return value ? [`--${name}`] : [];
      return value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];
    }),
  );
  const all = args.some((arg) => arg.startsWith('-')) ? [...words, '--', ...args] : [...args, ...words];
  return [invocation(), ...(command ? [command] : []), ...all.map((word) => shellWord(word))].join(' ');
}
