import { parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';
import { PROGRAM, command as pasteable } from '../text/command.ts';
import { didYouMean } from '../text/words.ts';
import {
  type Call,
  type CommonFlags,
  choose,
  formatCall,
  lineProblem,
  type Option,
  WRITING_OPTIONS,
} from '../ui/call.ts';
import { COMMANDS, type Subcommand, WIZARD } from './command-table.ts';

/** Any command takes these, though `--yes` means nothing to some. */
export const UNIVERSAL_OPTIONS: Record<string, Option> = {
  yes: WRITING_OPTIONS.yes,
  help: { short: 'h', help: 'Show this help' },
  version: { short: 'v', help: 'Show the version' },
};

type ParsedCall = Call<CommonFlags & { help?: boolean; version?: boolean }>;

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

/** The command may come after options, so the line is split by the options of all commands. */
function tokenize(argv: string[]) {
  const known = [UNIVERSAL_OPTIONS, ...Object.values(COMMANDS).map(({ options }) => options)].flatMap(
    Object.entries<Option>,
  );
  const options = Object.fromEntries(
    known.map(
      ([name, { value, short }]) => [name, { type: value ? 'string' : 'boolean', ...(short && { short }) }] as const,
    ),
  );
  return parseArgs({ args: argv, options, strict: false, tokens: true });
}

/** People give these to npm on purpose, and without them we only do less. */
const NPM_OWN = ['yes', 'force'];

/** What npm has left in the environment for this option, which it also does for `--dryrun` and `--dryRun`. */
function leftByNpm(name: string): string | undefined {
  const { env } = process;
  if (name === 'global' && env.npm_config_location === 'global') return 'true';
  return env[`npm_config_${name.replaceAll('-', '_')}`] ?? env[`npm_config_${name.replaceAll('-', '')}`];
}

/** npm keeps the options that stand before `--` for itself. */
function keptByNpm(options: Record<string, Option>): Record<string, string[] | true> {
  if (!['init', 'exec', 'run', 'run-script'].includes(process.env.npm_command ?? '')) return {};
  const kept = Object.entries(options).flatMap(([name, { value }]) => {
    const isNegative = name.startsWith('no-');
    const left = leftByNpm(name.replace(/^no-/, ''));
    if (left === undefined || NPM_OWN.includes(name) || isNegative !== ['', 'false'].includes(left)) return [];
    // npm joins the values of a repeated option with blank lines.
    return [[name, value ? left.split('\n\n').map((own) => (own === 'true' ? value : own)) : true]];
  });
  return Object.fromEntries(kept);
}

function refuseIfNpmKeptAny(call: Call<object>, options: Record<string, Option>): void {
  const kept = Object.entries(keptByNpm(options)).filter(([name]) => !(name in call.flags));
  if (kept.length === 0) return;
  const names = kept.map(([name]) => `--${name}`).join(' ');
  const meant = formatCall({ ...call, flags: { ...Object.fromEntries(kept), ...call.flags } });
  throw new UsageError(
    `npm kept ${names} for itself, so nothing was done. With npm, put every option after \`--\`, or run:\n${meant}`,
  );
}

export function parseCall(given: string[]): { call: ParsedCall; command: Subcommand } {
  // pnpm, Yarn and Bun pass on the `--` that npm needs.
  const argv = given[0] === '--' ? given.slice(1) : given;
  const { tokens, positionals } = tokenize(argv);
  const asksHelp = positionals[0] === 'help';
  const [name, ...args] = positionals.slice(asksHelp ? 1 : 0);
  const named = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const command = named ?? WIZARD;
  const options = { ...command.options, ...UNIVERSAL_OPTIONS };
  const help = () => `See ${pasteable(`${named ? `${name} ` : ''}--help`)}.`;

  const flags: Record<string, unknown> = asksHelp ? { help: true } : {};
  const isUnknown = name !== undefined && !named;
  for (const token of isUnknown ? [] : tokens) {
    if (token.kind !== 'option') continue;
    const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    if (!option) {
      if (argv[token.index]?.includes(' '))
        throw new UsageError('Put `--` before an argument that starts with a dash.');
      const known = Object.keys(command.options).map((own) => `--${own}`);
      throw new UsageError(
        `${name ?? PROGRAM} has no option ${token.rawName}.${didYouMean(token.rawName, known)} ${help()}`,
      );
    }
    const value = valueFor(token.rawName, option, token.value, token.inlineValue ?? false);
    flags[token.name] = option.repeats ? [...((flags[token.name] as unknown[]) ?? []), value] : value;
  }
  // The value of an option that npm kept arrives as a stray argument.
  const call = { command: named && name, args: args.slice(0, command.mostArgs), flags };
  refuseIfNpmKeptAny(call, command.options);
  if (isUnknown)
    throw new UsageError(`There is no command "${name}".${didYouMean(name, Object.keys(COMMANDS))} ${help()}`);
  if (args.length > command.mostArgs)
    throw new UsageError(`"${args[command.mostArgs]}" is one argument too many for ${name}. ${help()}`);
  return { call, command };
}
