import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { fitsInArgument, overrideArgs } from '../src/run/overrides.ts';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'"\\u&|<>^%!\n\r\0\x7f.= ') }),
);

test('any text reads back the same, as a value and as a key', () => {
  fc.assert(
    fc.property(text, text, (key, value) => {
      const [, pair] = overrideArgs({ setting: [{ [key]: value }, false] });
      const [table, flag] = parse(pair).setting;
      expect([Object.entries(table), flag]).toEqual([[[key, value]], false]);
    }),
  );
});

test('no text can end its quotes or mean something to cmd.exe', () => {
  fc.assert(
    fc.property(text, (value) => {
      expect(overrideArgs({ setting: value })[1]).toMatch(/^setting="[^"&|<>^%!\n\r]*"$/);
    }),
  );
});

test.each([
  ['linux', 'codex', 'x'.repeat(100_000), true],
  ['linux', 'codex', '日'.repeat(50_000), false],
  ['linux', 'codex', '"'.repeat(30_000), false],
  ['win32', 'node.exe', 'x'.repeat(20_000), true],
  ['win32', 'node.exe', 'x'.repeat(32_000), false],
  ['win32', 'codex.cmd', 'x '.repeat(4000), false],
])('on %s, %s takes an argument up to its limit, case %#', (platform, program, value, fits) => {
  expect(fitsInArgument(value, program, platform)).toBe(fits);
});
