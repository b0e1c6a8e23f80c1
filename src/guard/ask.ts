// How the rest of the program asks the guard about a command. This file is not part of the guard's script.
import path from 'node:path';
import { isAssignment, nameOf, runScript, startedBy } from './command.ts';
import { realPath, withSlashes } from './disk.ts';
import { areaOf, Denial } from './limits.ts';
import { PosixReader } from './posix.ts';
import { newShell, type Shell } from './shell.ts';
import { OUTPUT_OPTIONS, OUTPUT_OR_FORMAT } from './tables.ts';
import { fits, parseOptions, UNKNOWN } from './text.ts';

/** What a role's notes say. With none of these, it is a plain worker. */
export interface GuardedRole {
  isReadOnly?: boolean;
  paths?: readonly string[];
  protect?: readonly string[];
  allow?: readonly string[];
}

const EMPTY_REPO = withSlashes(path.resolve('/no-such-folder/repo'));

function shellOf(role: GuardedRole, root = EMPTY_REPO): Shell {
  const repo = root === EMPTY_REPO ? root : realPath(path.resolve(root));
  const areas = (texts: readonly string[] = []) => texts.map((text) => areaOf(repo, text));
  const readOnly = role.isReadOnly ?? false;
  const paths = readOnly ? [] : areas(role.paths);
  const limits = { readOnly, paths, protect: areas(role.protect), allow: [...(role.allow ?? [])], repos: [repo] };
  return newShell(limits, repo);
}

/** Why this role's guard would deny a line for sh. With a `root`, it looks at the files there, such as package.json. */
export function denialFor(role: GuardedRole, line: string, root?: string): string | undefined {
  try {
    runScript(line, shellOf(role, root));
    return undefined;
  } catch (error) {
    if (error instanceof Denial) return error.message;
    throw error;
  }
}

/** Why a read-only role would be denied this line: it writes, here or elsewhere, or it cannot be followed. */
export const readOnlyDenial = (line: string): string | undefined => denialFor({ isReadOnly: true }, line);

/** Whether the guard takes this option's value for a place that a tool writes to, where it looks like one. */
export const isOutputOption = (word: string): boolean =>
  word.startsWith('-') && fits(word.replace(/[-_]/g, ''), `${OUTPUT_OPTIONS} ${OUTPUT_OR_FORMAT}`);

/** Stands in a word for what is known only when the script runs, such as `$(date)`. */
const SUBSTITUTED = '$SUB';

export interface ShellCommand {
  /** Without quotes, redirections and keywords such as `if`. A variable stands as `$NAME`, and `~` as `$HOME`. */
  words: string[];
  /** The operator after it, or after the subshell that it ends: `&&`, `||`, `|`, `&`, `;` or a line break. */
  end: string;
  /** How many subshells and substitutions deep it stands. A `cd` ends with its subshell. */
  depth: number;
  /** Whether it stands in `$(…)` or in backticks. */
  isSubstituted: boolean;
  /** The files that its output is redirected to. */
  outputs: string[];
}

/** Reads as the guard does, but lists the commands in place of judging them. */
class ListingReader extends PosixReader {
  commands: ShellCommand[] = [];
  outputs: string[] = [];
  depth = 0;
  substitutions = 0;
  /** Whether the last command ended a subshell, so that the next operator is its own. */
  isAfterSubshell = false;

  override read(nested = false): string {
    const { outputs } = this;
    this.outputs = [];
    this.depth += Number(nested);
    super.read(nested);
    this.depth -= Number(nested);
    this.outputs = outputs;
    this.isAfterSubshell = this.substitutions === 0;
    return UNKNOWN;
  }

  override readExpansion(): string | undefined {
    this.substitutions++;
    const value = super.readExpansion();
    this.substitutions--;
    return value;
  }

  override endCommand(words: string[], end: string): undefined {
    const shown = (texts: string[]) => texts.map((text) => text.replaceAll(UNKNOWN, () => SUBSTITUTED));
    const outputs = shown(this.outputs.splice(0));
    const last = this.commands.at(-1);
    if (words.length > 0) {
      this.commands.push({
        words: shown(words),
        end,
        depth: this.depth,
        isSubstituted: this.substitutions > 0,
        outputs,
      });
    } else if (last) {
      last.outputs.push(...outputs);
      if (this.isAfterSubshell) last.end = end;
    }
    this.isAfterSubshell = false;
  }

  override redirectTo(file: string): void {
    this.outputs.push(file);
  }

  override valueOfVariable(name: string): string {
    return `$${name}`;
  }

  override readerOf(text: string): PosixReader {
    const { commands, depth, substitutions } = this;
    return Object.assign(new ListingReader(text, this.shell), { commands, depth, substitutions });
  }
}

/** A listing changes nothing in its shell, so one serves for all. */
let listingShell: Shell | undefined;

/** The commands of a script for sh, in the order in which they end. Nothing if it cannot be read to its end. */
export function commandsIn(script: string): ShellCommand[] | undefined {
  listingShell ??= shellOf({});
  const reader = new ListingReader(script, listingShell);
  try {
    reader.read();
    return reader.commands;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export interface Unwrapped {
  /** Each `NAME=value` in front of the program. */
  settings: string[];
  /** What only starts the program, each with its options: `npx -y`, `uv run`, `bundle exec`, `python -m`. */
  launchers: string[];
  /** The program as written, with its path. */
  path: string;
  /** The program's bare name, and its arguments. */
  words: string[];
}

/** The command that an interpreter starts, where that is a tool: `python -m pytest`, `php artisan test`. */
function toolOfInterpreter(name: string, args: string[]): string[] | undefined {
  if (name === 'php') return parseOptions(args, '-d', 1).operands;
  if (name !== 'python' && name !== 'py') return undefined;
  const { operands, has } = parseOptions(args, '-W -X', 1);
  return has('-m') || nameOf(operands[0] ?? '') === 'manage.py' ? operands : undefined;
}

/** Finds the program in a command's words, behind all that only starts it. */
export function unwrap(command: readonly string[]): Unwrapped {
  const settings: string[] = [];
  const launchers: string[] = [];
  for (let words = [...command]; ; ) {
    const [program = '', ...args] = words;
    const name = nameOf(program);
    const started = startedBy(name, args)?.operands ?? toolOfInterpreter(name, args) ?? [];
    if (isAssignment(program)) {
      settings.push(program);
      words = args;
    } else if (started.length > 0) {
      launchers.push([name, ...args.slice(0, -started.length)].join(' '));
      words = started;
    } else return { settings, launchers, path: program, words: [name, ...args] };
  }
}
