import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseToml, valueAt } from '../../src/disk/toml.ts';
import { editToml } from '../../src/edit/toml.ts';
import { putConfigKey, withoutOurKeys } from '../../src/footprint/config-notes.ts';
import { awkwardText, config } from '../support/arbitraries.ts';

const edit = (text, ...edits) => editToml(text, edits, 'config.toml');
const read = (text) => parseToml(text, 'config.toml');
const comments = (text) => text.match(/# [a-z ]+/g) ?? [];

function isSubsequence(part, whole) {
  let at = 0;
  for (const character of whole) if (character === part[at]) at++;
  return at === part.length;
}

const newPath = fc.constantFrom(
  ['fresh'],
  ['agents', 'fresh'],
  ['agents', 'a', 'fresh'],
  ['agents', 'b c', 'fresh'],
  ['features', 'fresh'],
  ['mcp_servers', 's', 'env', 'fresh'],
);

test('new keys are added without touching a byte, in the line ending of the file', () => {
  fc.assert(
    fc.property(config, fc.uniqueArray(newPath, { minLength: 1, selector: String }), (text, paths) => {
      const edited = edit(text, ...paths.map((path) => ({ action: 'set', path, value: '7' })));
      for (const path of paths) expect(valueAt(read(edited), ...path)).toBe(7n);
      expect(isSubsequence(text, edited)).toBe(true);
      expect(edited.startsWith('\uFEFF')).toBe(text.startsWith('\uFEFF'));
      if (text.includes('\r\n')) expect(edited).not.toMatch(/(?<!\r)\n/);
    }),
  );
});

const oldPath = fc.constantFrom(
  ['model'],
  ['notify'],
  ['agents', 'a'],
  ['agents', 'enabled'],
  ['agents', 'max_threads'],
  ['mcp_servers', 's', 'env', 'TOKEN'],
  ['skills', 'config', 0],
);

test('keys are removed or commented out, and comments stay', () => {
  fc.assert(
    fc.property(
      config,
      fc.uniqueArray(oldPath, { minLength: 1, selector: String }),
      fc.constantFrom('remove', 'comment'),
      (text, paths, action) => {
        const edited = edit(text, ...paths.map((path) => ({ action, path })));
        for (const path of paths) expect(valueAt(read(edited), ...path)).toBeUndefined();
        expect(comments(edited.replace('\uFEFF', ''))).toEqual(expect.arrayContaining(comments(text)));
        expect(read(edited).developer_instructions).toBe(read(text).developer_instructions);
      },
    ),
  );
});

const setting = fc.oneof(
  fc.tuple(fc.constantFrom('threads', 'doc-bytes'), fc.integer({ min: 1, max: 12 })),
  fc.tuple(fc.constantFrom('parent-model', 'parent-effort', 'default-model', 'default-effort'), awkwardText),
);

test('settings can be put twice, and taken out to the very byte', () => {
  fc.assert(
    fc.property(config, fc.array(setting, { minLength: 1, maxLength: 5 }), (text, settings) => {
      const put = (before, [name, value]) => putConfigKey(before, 'config.toml', name, value);
      const edited = settings.reduce(put, text);
      expect(put(edited, settings.at(-1))).toBe(edited);
      expect(withoutOurKeys(edited, 'config.toml')).toBe(text);
    }),
  );
});

test('a value that the user changed after us stays', () => {
  const ours = putConfigKey('', 'config.toml', 'threads', 4);
  expect(withoutOurKeys(ours.replace('= 4', '= 9'), 'config.toml')).toBe(
    '\n[agents]\nmax_concurrent_threads_per_session = 9\n',
  );
});

test("a root key goes below a schema line and above the first table's comment", () => {
  expect(edit('#:schema x\n\n# about s\n[s]\n', { action: 'set', path: ['a'], value: '1' })).toBe(
    '#:schema x\na = 1\n\n# about s\n[s]\n',
  );
});

test('a key below something that is no table is refused, with the line', () => {
  expect(() => edit('x = 1\nagents = 5\n', { action: 'set', path: ['agents', 'a'], value: '1' })).toThrow(
    /config\.toml:2: `agents\.a` cannot be edited/,
  );
});
