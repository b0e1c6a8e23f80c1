import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWindows } from '../support/fixtures.ts';
import { guardedRepo, table } from './tables.ts';

const { run } = guardedRepo({ reviewer: ['guard: read-only'], worker: ['path: src'] }, { 'a.txt': '', 'src/a.ts': '' });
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
const posix = (...names) =>
  fc.constantFrom(
    ...names.flatMap(table).filter((line) => !/^[A-Z][a-z]+-|unclosed|^ls \)|\(ls$|tidy-up|deploy/.test(line)),
  );

// On Windows, most of these scripts are read as PowerShell.
const onPosix = test.skipIf(isWindows);

onPosix('a read or a check runs however it is nested', () => {
  const runs = (read, places) => run('reviewer', nest(read, places)) === undefined;
  fc.assert(fc.property(posix('reads', 'checks'), nesting, runs), { numRuns: 1000 });
});

onPosix('a write is found however it is nested', () => {
  const isDenied = (write, places) => run('reviewer', nest(write, places)) !== undefined;
  fc.assert(fc.property(posix('writes'), nesting, isDenied), { numRuns: 1000 });
});

onPosix('quoted text is one word, whatever it holds', () => {
  fc.assert(
    fc.property(noise, fc.constantFrom(singleQuoted, doubleQuoted), (text, quote) => {
      expect(run('reviewer', `echo ${quote(text)}; ls`)).toBeUndefined();
      expect(run('worker', `echo ${quote(text)}; rm a.txt`)).toContain('would change `a.txt`');
    }),
  );
});

test.each(['', 'Get-Date; ', 'python3 - <<"E"\nopen('])('any text after %j gets an answer and no crash', (start) => {
  const answers = (text) => /^(?:undefined|The role)/.test(String(run('reviewer', start + text)));
  fc.assert(fc.property(noise, answers), { numRuns: 1000 });
});
