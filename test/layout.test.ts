import fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';

/** A folder may import from those after it. */
const ORDER =
  'cli commands ui from doctor trial live run history plan footprint roles recommend repo codex edit apply disk errors.ts text guard'.split(
    ' ',
  );

const SOURCE = join(import.meta.dirname, '../src');

const imports = fs
  .readdirSync(SOURCE, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...fs.readFileSync(join(SOURCE, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)].map(([, path]) => [
      file,
      posix.join(dirname(file), path),
    ]),
  );

test('imports between folders run one way', () => {
  const rank = (file) => ORDER.indexOf(file.split('/')[0]);
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(([from, to]) => rank(from) < 0 || rank(to) < rank(from))).toEqual([]);
});

test('no two commands import each other, directly or by way of others', () => {
  const commandOf = (file) => /^commands\/(\w+)/.exec(file)?.[1];
  let edges = imports.map((pair) => pair.map(commandOf)).filter(([from, to]) => from && to && from !== to);
  // An edge to a command that imports no other is part of no circle.
  for (let before = 0; before !== edges.length; ) {
    before = edges.length;
    edges = edges.filter(([, to], _index, all) => all.some(([from]) => from === to));
  }
  expect(edges).toEqual([]);
});
