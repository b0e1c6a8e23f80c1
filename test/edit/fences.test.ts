import { describe, expect, test } from 'vitest';
import { markdownLines, markdownParts, unfenced } from '../../src/text/fences.ts';

const codeIn = (text: string) =>
  markdownParts(text).flatMap(({ isCode, language, text }) => (isCode ? [[language, text]] : []));

describe('code fences', () => {
  test.each([
    ['backticks', 'a\n```sh\nmake\n```\nb\n', [['sh', 'make\n']]],
    ['tildes, with no last line break', '~~~ bash title="x"\nmake\n~~~', [['bash', 'make\n']]],
    ['CRLF and a BOM', '\uFEFF```\r\nmake\r\n```\r\n', [['', 'make\r\n']]],
    ['in a list item', '- a\n  ```sh\n  make\n  ```\n', [['sh', '  make\n']]],
    ['one within a longer one', '````md\n```sh\nmake\n```\n````\n', [['md', '```sh\nmake\n```\n']]],
    ['the other mark does not close it', '```\n~~~\n```\n', [['', '~~~\n']]],
    ['a code span is none', '```make```\ntext\n```make```\n', []],
    ['one that is never closed is prose', '```sh\nmake\n', []],
  ])('%s', (_name, text, code) => expect(codeIn(text)).toEqual(code));

  test('prose and code come in their order', () => {
    expect(markdownParts('a\n```\nb\n```\nc').map(({ text }) => text)).toEqual(['a\n', 'b\n', 'c']);
  });

  test('lines know their offsets', () => {
    const lines = markdownLines('\uFEFFa\n```\nb\n```\nc');
    expect(lines.map(({ start }) => start)).toEqual([1, 3, 7, 9, 13]);
    expect(lines.map(({ isFenced }) => isFenced)).toEqual([false, true, true, true, false]);
  });

  test('only a text that is all one fence is unwrapped', () => {
    expect(unfenced('\n```json\n{}\n```\n\n')).toBe('{}\n');
    for (const text of ['{}', 'See:\n```\n{}\n```', '```\na\n```\n```\nb\n```']) expect(unfenced(text)).toBe(text);
  });
});
