import type { Shell } from './shell.ts';

/** Stands for text that is known only when the command runs, such as another command's output. */
export const UNKNOWN = '\0';

/** Words with spaces between them, in which `*` stands for any text. */
export type Words = string;

export const list = (words: Words): string[] => words.match(/\S+/g) ?? [];

/** Compiling a pattern for each row of the tables would take longer than all the rest of a verdict. */
function fitsWord(word: string, pattern: string): boolean {
  if (!pattern.includes('*')) return word === pattern;

  const [start = '', ...parts] = pattern.split('*');
  const end = parts.pop() ?? '';
  let at = start.length;
  for (const part of parts) {
    const found = word.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return word.startsWith(start) && word.slice(at).endsWith(end);
}

/** Whether a word is one of these. Case counts only in an option. */
export function fits(word: string | undefined, words: Words): boolean {
  if (word === undefined) return false;

  const [own, patterns] = word.startsWith('-') ? [word, words] : [word.toLowerCase(), words.toLowerCase()];
  return list(patterns).some((pattern) => fitsWord(own, pattern));
}

/** What a table has for this name. */
export const rowOf = <Row>(table: Record<Words, Row>, name: string): Row | undefined =>
  Object.entries(table).find(([names]) => fits(name, names))?.[1];

/** The words in a name such as `lint:fix` or `spotlessApply`. */
export const wordsIn = (name: string): string[] => list(name.replace(/(?<=[a-z])(?=[A-Z])|[\W_]/g, ' ').toLowerCase());

export const asLine = (words: string[]): string => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

/** One word that stands for several values, in the shell's own notation. `choices` takes it apart. */
export const oneOf = (values: string[]): string => (values.length > 1 ? `{${values.join(',')}}` : (values[0] ?? ''));

export function choices(word: string): string[] {
  const braces = /\{([^{}]*,[^{}]*)\}/;
  const expandFirst = (each: string) =>
    braces
      .exec(each)?.[1]
      ?.split(',')
      .map((part) => each.replace(braces, () => part));
  let words = [word];
  // A few braces can stand for millions of words.
  while (words.some((each) => braces.test(each)))
    words = words.flatMap((each) => expandFirst(each) ?? each).slice(0, 2000);
  return [...new Set(words)];
}

/** A position in a script, moved on by sticky patterns. */
export class Cursor {
  at = 0;
  text: string;
  shell: Shell;

  constructor(text: string, shell: Shell) {
    this.text = text;
    this.shell = shell;
  }

  take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? '';
    this.at += found.length;
    return found;
  }

  need(pattern: RegExp): string {
    const found = this.take(pattern);
    if (found) return found;
    throw new SyntaxError(`the command near \`${this.text.slice(Math.max(0, this.at - 20), this.at + 20)}\``);
  }
}

export type Options = ReturnType<typeof parseOptions>;

/** Arguments as getopt reads them. `valued` lists the options that take a value. Options end at operand `last`. */
export function parseOptions(args: string[], valued = '', last = args.length) {
  const given: [name: string, value: string][] = [];
  const operands: string[] = [];
  const rest = [...args];
  // npm's `--cache` takes a value and ESLint's does not, so it must not swallow a `--fix`.
  const takeValue = () => (/^--?[a-z][\w-]*$/i.test(rest[0] ?? '') ? '' : rest.shift());
  while (rest.length > 0 && operands.length < last) {
    const arg = rest.shift() ?? '';
    const [, name = '', value] = /^(--[^=]*|-[^-])=?(.+)?/s.exec(arg) ?? [];
    if (name === '--') {
      for (const each of rest) given.push([name, each]);
      break;
    }
    if (!name) operands.push(arg);
    else if (fits(name, valued)) given.push([name, value ?? takeValue() ?? '']);
    else {
      given.push([name, value ?? '']);
      if (value && name.length === 2) rest.unshift(`-${value.replace(/^-+/, '')}`);
    }
  }
  const values = (names: string) => given.filter(([name]) => fits(name, names)).map(([, value]) => value);
  return { operands: [...operands, ...rest], values, has: (names: string) => values(names).length > 0 };
}
