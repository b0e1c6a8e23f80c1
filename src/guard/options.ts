import { deny, list, UNKNOWN } from './denial.ts';

/** Denies a program's arguments unless they only read. `run` judges a command that the program would start. */
export type Rule = (args: string[], run: (words: string[]) => void) => void;

/** Most programs accept the start of a long option for the whole. */
const isOneOf = (option: string, names: string) =>
  list(names).some((name) => name === option || (option.startsWith('--') && name.startsWith(option)));

/** Arguments as getopt reads them. `valued` lists the options that take a value. */
export class Options {
  given: [name: string, value: string][] = [];
  operands: string[] = [];

  constructor(args: string[], valued = '', stopAtOperand = false) {
    const rest = [...args];
    for (let arg = rest.shift(); arg !== undefined && arg !== '--'; arg = rest.shift()) {
      if (arg.startsWith('--')) {
        const [name = '', ...value] = arg.split('=');
        this.add(name, value.length === 0 && isOneOf(name, valued) ? rest.shift() : value.join('='));
      } else if (/^-./s.test(arg)) {
        for (let at = 1; at < arg.length; at++) {
          const name = `-${arg[at]}`;
          const takesValue = isOneOf(name, valued);
          this.add(name, takesValue ? arg.slice(at + 1) || rest.shift() : '');
          if (takesValue) break;
        }
      } else {
        this.operands.push(arg);
        if (stopAtOperand) break;
      }
    }
    this.operands.push(...rest);
  }

  add(name: string, value = ''): void {
    if (name.includes(UNKNOWN)) deny('an option is known only when the command runs. Write it out');
    this.given.push([name, value]);
  }

  values(names: string): string[] {
    return this.given.filter(([name]) => isOneOf(name, names)).map(([, value]) => value);
  }

  has(names: string): boolean {
    return this.values(names).length > 0;
  }

  without(names: string): this {
    const found = this.given.find(([name]) => isOneOf(name, names));
    return found ? denyArgument(found[0]) : this;
  }

  only(names: string): this {
    const found = this.given.find(([name]) => !list(names).includes(name));
    return found ? denyArgument(found[0]) : this;
  }
}

export const denyArgument = (argument: string): never =>
  deny(`with \`${argument}\` the command may write or start a program. Leave that out`);

/** The rule for a program that only reads, but for these options. */
export const unless =
  (options: string, valued = ''): Rule =>
  (args) =>
    new Options(args, valued).without(options);

export function mustRead(onlyReads: boolean, command: string[]): void {
  if (!onlyReads) deny(`\`${command.join(' ').slice(0, 80)}\` is not known to only read`);
}
