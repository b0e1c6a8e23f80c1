import { expect, test } from 'vitest';
import { parseToml } from '../../src/disk/toml.ts';
import { editToml } from '../../src/edit/toml.ts';

const edit = (text, action, ...keys) =>
  editToml(
    text,
    keys.map((key) => ({ action, path: ['t', key] })),
    'config.toml',
  );

test.each([
  [['a', 'b'], 't = { c = 3, d = 4 }\n'],
  [['b', 'c'], 't = { a = 1, d = 4 }\n'],
  [['a', 'c', 'd'], 't = { b.x = 2, b.y = 2 }\n'],
])('several members leave an inline table together: %j', (keys, rest) => {
  expect(edit('t = { a = 1, b.x = 2, b.y = 2, c = 3, d = 4 }\n', 'remove', ...keys)).toBe(rest);
});

test.each(['remove', 'comment'])('the comments between members survive: %s', (action) => {
  const edited = edit('t = {\n  a = 1, # one\n  b = 2, # two\n  c = 3,\n}\n', action, 'a', 'b');
  expect([edited.match(/# (one|two)/g), parseToml(edited, '')]).toEqual([['# one', '# two'], { t: { c: 3n } }]);
});

test('an edit leaves the values that other readers share as they were', () => {
  const text = `${'#\n'.repeat(5000)}[t]\na = 1\n`;
  const shared = parseToml(text, '');
  edit(text, 'remove', 'a');
  expect(parseToml(text, '')).toBe(shared);
  expect(shared).toEqual({ t: { a: 1n } });
});
