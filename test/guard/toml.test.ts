import fc from 'fast-check';
import { parse, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { tomlEntries, tomlValue } from '../../src/guard/toml.ts';

const plainValues = (table, path = []) =>
  Object.entries(table).flatMap(([key, value]) => {
    if (Array.isArray(value)) return [];
    return typeof value === 'object' ? plainValues(value, [...path, key]) : [[[...path, key], String(value)]];
  });
const sorted = (entries) => [...entries].map((entry) => JSON.stringify(entry)).sort();

test.each([
  'a = """\nname = "b"\n[t]\n"""\nname = "c"',
  "a = '''\nname = \"b\"\\'''\nname = 'c'",
  'a = """x\\"""\nname = "b"""""\nname = """\\\n  c\\u00e9\\x41"""',
  '\uFEFF# name = "b"\r\n"name" = "c" # "\r\n[ a . "b.c" ] # x\r\nname = 1\r\n',
  'a = [\n["]"], # ]\n{ name = "b" },\n]\nname = "c"',
  'agents = { max_depth = 2, r = { config_file = "r.toml" }, s.description = "}" }\nname = "c"',
  '[agents]\nr = {\n  a = [1],\n  b = true,\n}\nc = ""',
])('reads what a full parser reads: %j', (text) => {
  expect(sorted(tomlEntries(text))).toEqual(sorted(plainValues(parse(text.replace('\uFEFF', '')))));
});

test('agrees with a full parser on generated documents', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab"\'\\\n\t#=[]{},. 日'), maxLength: 8 });
  const plain = fc.oneof(text, fc.nat(), fc.boolean());
  const table = (value) => fc.dictionary(text, value, { maxKeys: 4 });
  const document = table(fc.oneof(plain, fc.array(plain), table(fc.oneof(plain, table(plain)))));
  fc.assert(
    fc.property(document, (value) => {
      expect(sorted(tomlEntries(stringify(value)))).toEqual(sorted(plainValues(value)));
    }),
  );
});

test("a table's key is not a top-level one", () => {
  expect(tomlValue('[[skills.config]]\nname = "a"', 'name')).toBeUndefined();
});

test.each(['"', '"""', "'''"])('gets past a string of megabytes in %s', (quote) => {
  expect(tomlValue(`a = ${quote}${'x'.repeat(8_000_000)}${quote}\nname = "b"`, 'name')).toBe('b');
});
