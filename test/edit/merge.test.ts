import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeLines } from '../../src/edit/merge.ts';

const OURS = Array.from({ length: 12 }, (_, index) => `${index % 4 === 0 ? '\n' : ''}- a${index} b${index} c${index}`);
const version = fc.subarray(OURS, { minLength: 1 });
const text = (lines) => `${lines.join('\n')}\n`;
const wordings = (own) => own.split('\n').filter(Boolean);

test('without edits the merge is the new text, and without a change it is theirs', () => {
  fc.assert(
    fc.property(version, version, fc.string(), (base, next, theirs) => {
      expect(mergeLines(text(base), text(next), text(base))).toEqual({ text: text(next), clashes: [] });
      expect(mergeLines(text(base), text(base), theirs).text).toBe(theirs);
    }),
  );
});

test('their lines all stay in their order, and a line that they deleted stays out', () => {
  const fates = fc.array(fc.constantFrom('keep', 'keep', 'delete', 'change', 'add'), { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(version, version, fates, (base, next, fate) => {
      const theirs = base.flatMap(
        (line, at) => ({ keep: line, delete: [], change: `${line} mine`, add: [line, `mine ${at}`] })[fate[at]],
      );
      const merged = wordings(mergeLines(text(base), text(next), text(theirs)).text);
      const isTheirs = (line) => line.includes('mine');
      expect(merged.filter(isTheirs)).toEqual(wordings(text(theirs)).filter(isTheirs));
      for (const [at, line] of base.entries()) {
        const isThere = merged.includes(line.trim());
        expect(isThere).toBe(['keep', 'add'].includes(fate[at]) && next.includes(line));
      }
    }),
  );
});

test('a line that they moved is still ours to change', () => {
  expect(mergeLines('a\nb\nchecks: x\n', 'a\nb\nchecks: y\n', 'checks: x\na\nb\n').text).toBe('checks: y\na\nb\n');
});
