import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import YAML from 'yaml';
import { codeSpan, printable, quoted, readCodeSpans, shellWord, tomlBlock, tomlKey } from '../../src/text/encode.ts';
import { awkwardText } from '../support/arbitraries.ts';

test('text reads back the same from TOML, YAML and JSON', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(parse(`a = ${tomlBlock(text)}\nb = ${quoted(text)}\n`)).toEqual({ a: text, b: text });
      expect(Object.keys(parse(`${tomlKey(text)} = 1`))).toEqual([text]);
      expect(YAML.parse(`a: ${quoted(text)}`)).toEqual({ a: text });
      expect(JSON.parse(quoted(text))).toBe(text);
    }),
  );
});

test('a block of text keeps its lines and its quotes readable', () => {
  expect(tomlBlock('say "hi"\n例\n')).toBe('"""\nsay "hi"\n例\n"""');
});

test('a code span is one line, opens no comment, and reads back the same', () => {
  fc.assert(
    fc.property(fc.array(awkwardText), (names) => {
      const markdown = names.map(codeSpan).join(', ');
      expect(markdown).not.toMatch(/[\r\n]|<!--|-->/);
      expect(readCodeSpans(markdown)).toEqual(names);
    }),
  );
});

test('nothing that a terminal acts on is left', () => {
  fc.assert(fc.property(awkwardText, (text) => !/\p{Cc}|\u202e/u.test(printable(text).replace(/[\n\t]/g, ''))));
});

// The bash of macOS is from 2007, and users there have zsh.
const SHELL = process.platform === 'darwin' ? 'zsh' : 'bash';

test.skipIf(process.platform === 'win32')('a shell reads quoted words back the same', () => {
  const words = fc.sample(awkwardText, 300).filter((word) => !word.includes('\0'));
  const line = words.map((word) => shellWord(word, 'linux')).join(' ');
  expect(line).toBe(printable(line));
  expect(execFileSync(SHELL, ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' }).split('\0')).toEqual([
    ...words,
    '',
  ]);
});

test('words are quoted for PowerShell on Windows', () => {
  expect(shellWord("it's $x", 'win32')).toBe("'it''s $x'");
  expect(shellWord('a\n"$b', 'win32')).toBe('"a$([char]10)`"`$b"');
});
