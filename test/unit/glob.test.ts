import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaOf } from '../../src/guard/limits.ts';
import { covering, matching, reaching } from '../../src/text/glob.ts';
import { fixedPart } from '../../src/text/paths.ts';

const BASE = '/no-such-repo';
const guardCovers = (glob, path) => areaOf(BASE, glob).covers.test(`${BASE}/${path}`);

test.each([
  ['a/**/b', 'a/b', true],
  ['a/**/b', 'a/x/y/b/c.ts', true],
  ['a/**/b', 'a/xb', false],
  ['a/**', 'a', true],
  ['src/', 'src/a.ts', true],
  ['src', 'src2/a.ts', false],
  ['*.lock', 'yarn.lock', true],
  ['*.lock', 'web/yarn.lock', false],
  ['**/*.lock', '.hidden/yarn.lock', true],
  ['src/**.ts', 'src/a/b.ts', true],
  ['{src,lib}/*.{ts,js}', 'lib/a.js', true],
  ['app/[id]', 'app/[id]/page.tsx', true],
  ['app/[id]', 'app/i', false],
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.tsx', true],
  ['app/(auth)/**', 'app/(auth)/page.tsx', true],
  ['app/(auth)/**', 'app/auth/page.tsx', false],
  ['{{name}}/*', '{{name}}/a', true],
  ['!a', 'b', false],
])('%s and %s, here and in the guard', (glob, path, isCovered) => {
  expect([covering([glob])(path), guardCovers(glob, path)]).toEqual([isCovered, isCovered]);
});

test('any glob covers what it covers in the guard', () => {
  const pathOf = (pieces) =>
    fc
      .array(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 2 }), {
        minLength: 1,
        maxLength: 3,
      })
      .map((names) => names.join('/'));
  const literal = ['a', 'b', '.a', '[a]', '(a)', '!', '+', '@', '$', '^', '|', ' ', '例', '{a}'];
  const globs = pathOf([...literal, '*', '*', '**', '**', '?', '{a,b}', '{a,b/a}']);
  fc.assert(
    fc.property(globs, fc.array(pathOf(literal), { minLength: 10, maxLength: 10 }), (glob, paths) => {
      const near = ['a', 'a/b'].map((text) => glob.replace(/\*+|\?|\{a,[^}]*\}/g, text));
      const tried = [...paths, ...near];
      const { covers } = areaOf(BASE, glob);
      expect(tried.filter(covering([glob]))).toEqual(tried.filter((path) => covers.test(`${BASE}/${path}`)));
    }),
  );
});

test('a match is of the whole path', () => {
  expect(['packages', 'packages/a', 'packages/a/src'].filter(matching(['packages/*']))).toEqual(['packages/a']);
  expect(['a', ''].filter(matching(['']))).toEqual([]);
});

test.each([
  ['*.lock', ['.']],
  ['**/*.lock', ['.', 'src', 'src/a', 'docs']],
  ['src/**.ts', ['.', 'src', 'src/a']],
  ['*/b/*.ts', ['.', 'src', 'docs']],
])('%s reaches into %j', (glob, folders) => {
  expect(['.', 'src', 'src/a', 'docs'].filter(reaching([glob]))).toEqual(folders);
});

test.each([
  ['src/api', 'src/api'],
  ['src/**/*.ts', 'src'],
  ['app/[id]/a?.ts', 'app/[id]'],
  ['*.md', '.'],
  ['{a,b}/c', '.'],
])('the fixed part of %s is %s', (glob, fixed) => expect(fixedPart(glob)).toBe(fixed));
