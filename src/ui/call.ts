import { UsageError } from '../errors.ts';
import { invocation } from '../text/command.ts';
import { printable, shellWord } from '../text/encode.ts';
import { didYouMean, listed } from '../text/words.ts';

export interface Option {
  help: string;
  /** Names the value in the help. An option without one is a switch. */
  value?: string;
  short?: string;
  choices?: readonly string[];
  repeats?: boolean;
  /** Free text, which may have line breaks. */
  prose?: boolean;
}

/** What a command takes. Each command's folder has one, in `flags.ts`. */
export interface Usage {
  args: string;
  mostArgs: number;
  summary: string;
  /** A further paragraph for its own help. */
  note?: string;
  options: Record<string, Option>;
}

type One<O> = O extends { choices: readonly (infer Choice)[] }
  ? Choice
  : O extends { value: string }
    ? string
    : boolean;

export type FlagsOf<Options> = {
  -readonly [Name in keyof Options]?: Options[Name] extends { repeats: true }
    ? One<Options[Name]>[]
    : One<Options[Name]>;
};

export const READING_OPTIONS = {
  cwd: { value: 'DIR', help: 'Work on this folder. Default: the nearest with roles, or the git root' },
  global: { short: 'g', help: 'Work on your personal set-up' },
  json: { help: 'Print one JSON object' },
} as const;

export const WRITING_OPTIONS = {
  yes: { short: 'y', help: 'Ask nothing, and take the recommendations' },
  'dry-run': { help: 'Print the diff and write nothing' },
  force: { help: 'Replace what you wrote, and follow links out of the project' },
  ...READING_OPTIONS,
} as const;

export type CommonFlags = FlagsOf<typeof WRITING_OPTIONS>;

/** One command line, parsed. */
export interface Call<Flags = CommonFlags> {
  /** Nothing for the bare wizard. */
  command: string | undefined;
  args: string[];
  flags: Flags;
}

export function choose<Choice extends string>(flag: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((own) => own === value);
  if (choice !== undefined) return choice;
  throw new UsageError(`${flag} takes ${listed(choices, 'or')}, not "${value}".${didYouMean(value, choices)}`);
}

/** A timer holds 31 bits of milliseconds. */
const MOST_SECONDS = 2_000_000;

/** The value of `--timeout`. */
export function secondsIn(given: string): number {
  const seconds = Number(given);
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new UsageError(`--timeout takes a number of seconds, above 0 and up to ${MOST_SECONDS}, not "${given}".`);
}

export function lineProblem(value: string): string | undefined {
  if (value.trim() === '') return 'cannot be empty';
  return /[\n\t]/.test(value) || printable(value) !== value ? 'must be one line of plain text' : undefined;
}

/** The command line of a call, quoted for the user's shell. */
export function formatCall({ command, args, flags }: Call<object>): string {
  const words = Object.entries(flags).flatMap(([name, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value !== 'string') return value ? [`--${name}`] : [];
      return value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];
    }),
  );
  const all = args.some((arg) => arg.startsWith('-')) ? [...words, '--', ...args] : [...args, ...words];
  return [invocation(), ...(command ? [command] : []), ...all.map((word) => shellWord(word))].join(' ');
}
