import fc from 'fast-check';
import { expect, test } from 'vitest';
import { objectionTo } from '../../src/guard/command.ts';
import { Denial } from '../../src/guard/denial.ts';
import { powerShellCommands } from '../../src/guard/powershell.ts';
import { shellCommands } from '../../src/guard/shell.ts';
import { table } from './tables.ts';

const singleQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuoted = (text) => `"${text.replace(/[$`"\\]/g, '\\$&')}"`;
const noise = fc.string({ unit: fc.constantFrom(...'\'"`\\$(){}[]<>|&;#*=-!@%., \n\ta1日', 'ls ', '<<', '$(') });

/** Places in which a shell runs a command. */
const nesting = fc.array(
  fc.constantFrom(
    (command) => `ls && ${command}`,
    (command) => `${command}\npwd`,
    (command) => `( ${command}\n) 2>&1 | head`,
    (command) => `echo "$( ${command}\n)"`,
    (command) => `cat <( ${command}\n)`,
    (command) => `if true; then ${command}\nfi`,
    (command) => `for item in a b; do ${command}\ndone`,
    (command) => `bash -lc ${singleQuoted(command)}`,
    (command) => `timeout 5 bash -c ${doubleQuoted(command)}`,
    (command) => `cat <<'END'\n'"(\nEND\n${command}`,
  ),
  { maxLength: 4 },
);
const nest = (command, places) => places.reduce((inner, place) => place(inner), command);
const posix = (name) =>
  fc.constantFrom(...table(name).filter((line) => !/^[A-Z][a-z]+-|unclosed|^ls \)|\(ls$/.test(line)));

test('a read stays a read however it is nested', () => {
  fc.assert(fc.property(posix('reads'), nesting, (read, places) => objectionTo(nest(read, places)) === undefined));
});

test('a write is found however it is nested', () => {
  fc.assert(fc.property(posix('writes'), nesting, (write, places) => objectionTo(nest(write, places)) !== undefined));
});

test('quoted text is one word, whatever it holds', () => {
  fc.assert(
    fc.property(noise, fc.constantFrom(singleQuoted, doubleQuoted), (text, quote) => {
      expect(shellCommands(`echo ${quote(text)}; ls`)).toEqual([['echo', text], ['ls']]);
    }),
  );
});

test.each([shellCommands, powerShellCommands])('%o ends on any text, with commands or a denial', (split) => {
  fc.assert(
    fc.property(noise, (text) => {
      try {
        return split(text).every((words) => words.length > 0);
      } catch (error) {
        return error instanceof Denial;
      }
    }),
  );
});
