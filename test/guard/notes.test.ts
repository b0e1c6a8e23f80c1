import { expect, test } from 'vitest';
import { NOTE_PREFIX, readNotes } from '../../src/guard/notes.ts';

const HEAD = `# A reviewer.\n\n${NOTE_PREFIX}kind: reviewer\n  ${NOTE_PREFIX}allow:  npm run test:unit \nname = "a"\n`;

test.each([
  ['clean', HEAD],
  ['BOM and CRLF', `\uFEFF${HEAD.replaceAll('\n', '\r\n')}`],
  ['below a key', `model = "m" # it's "new\n${HEAD}`],
  ['a note inside a string', `a = """\n${NOTE_PREFIX}path: a\n"""\nb = '''\n${NOTE_PREFIX}path: b'''\n${HEAD}`],
  [
    'lines that only look like notes',
    `${NOTE_PREFIX}Guard: x\n${NOTE_PREFIX}wrote this: x\n#${NOTE_PREFIX}a: b\n${HEAD}`,
  ],
])('reads the notes: %s', (_, text) => {
  expect(readNotes(text)).toEqual([
    ['kind', 'reviewer'],
    ['allow', 'npm run test:unit'],
  ]);
});

test('reads a note right after a BOM, and with no final newline', () => {
  expect(readNotes(`\uFEFF${NOTE_PREFIX}guard: read-only`)).toEqual([['guard', 'read-only']]);
});

test.each([
  ['"two\\nlines, \\"quoted\\" "', 'two\nlines, "quoted" '],
  ['"./my tests" --quick', '"./my tests" --quick'],
  ['src/#1 "a"', 'src/#1 "a"'],
])('reads the value %s', (value, expected) => {
  expect(readNotes(`${NOTE_PREFIX}allow: ${value}\r\n`)).toEqual([['allow', expected]]);
});
