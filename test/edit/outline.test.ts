import fc from 'fast-check';
import { parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import { parseToml } from '../../src/disk/toml.ts';
import { outlineToml } from '../../src/edit/toml-outline.ts';
import { attempt, FileProblem } from '../../src/errors.ts';
import { quoted, tomlBlock } from '../../src/text/encode.ts';
import { awkwardText, config, saving } from '../support/arbitraries.ts';

const part = fc.oneof(
  fc.constantFrom('a', 'b', 'c-1', '1', '""', "'x.y'", "'\\'", '"\\u0061"', '__proto__'),
  awkwardText.map(quoted),
);
const key = fc
  .tuple(fc.array(part, { minLength: 1, maxLength: 3 }), fc.constantFrom('.', ' . '))
  .map(([parts, dot]) => parts.join(dot));
const gap = fc.constantFrom('', ' ', '\n', ' # ], "\n');
const SCALARS = [
  '1',
  '-1.5e3',
  'true',
  '2020-01-02 03:04:05',
  '""',
  "''",
  '"""a"""""',
  "''''a\n# b''''",
  '"""\\\n x\\""""',
  "'\\'",
  '"\\\\"',
];
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'small' },
    fc.constantFrom(...SCALARS),
    awkwardText.map(quoted),
    awkwardText.map(tomlBlock),
    tie('list'),
    tie('table'),
  ),
  list: fc
    .tuple(fc.array(tie('value'), { maxLength: 3 }), gap)
    .map(([items, space]) => `[${space}${items.join(`${space},`)}${space}]`),
  table: fc
    .tuple(fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }), gap)
    .map(([pairs, space]) => `{${pairs.map((pair) => `${pair.join('=')}${space},`).join(space)}}`),
}));
const line = fc.oneof(
  fc.tuple(key, value, gap).map(([name, own, end]) => `${name} = ${own}${end}`),
  key.map((name) => `[ ${name} ]`),
  key.map((name) => `[[${name}]] # x`),
);
const isValid = (text) => !(attempt(() => parseToml(text, '')) instanceof FileProblem);
const document = fc
  .tuple(fc.array(line, { maxLength: 8 }), saving)
  .map(([lines, save]) =>
    save(lines.reduce((text, next) => (isValid(`${text}${next}\n`) ? `${text}${next}\n` : text), '')),
  );

test('every key, value and comment is where an independent parser finds it', () => {
  const theirs = (node, above) => {
    const path = [...above, ...node.key.keys.map((own) => own.name ?? own.value)];
    const members = node.value.type === 'TOMLInlineTable' ? node.value.body.map((own) => theirs(own, path)) : undefined;
    return { path, range: node.range, value: node.value.range, line: node.loc.start.line, members };
  };
  const ours = ({ path, range, value: own, line: at, members }) => ({
    path,
    range,
    value: own,
    line: at,
    members: members?.map(ours),
  });
  fc.assert(
    fc.property(fc.oneof(document, config), (text) => {
      const { body, comments } = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
      const outline = outlineToml(text);
      expect(outline.comments).toEqual(comments.map(({ range }) => range));
      expect([
        ...outline.root.map(ours),
        ...outline.headers.map(({ path, members }) => [path, members.map(ours)]),
      ]).toEqual(
        body[0].body.map((node) =>
          node.resolvedKey
            ? [node.resolvedKey, node.body.map((own) => theirs(own, node.resolvedKey))]
            : theirs(node, []),
        ),
      );
    }),
  );
});

test('a string of megabytes is stepped over', () => {
  expect(outlineToml(`a = """${'x\\n\n'.repeat(1e6)}"""\nb = 1\n`).at(['b']).line).toBe(1_000_002);
});
