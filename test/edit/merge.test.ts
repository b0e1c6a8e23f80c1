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
      expect(mergeLines(text(base), text(next), text(base))).toEqual({ text: text(next), clashes: [], refused: [] });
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

test.each([
  ['a new paragraph goes below their lines', '- a\n', '- a\n\nB:\n- b\n', '- a\n- mine\n', '- a\n- mine\n\nB:\n- b\n'],
  [
    'a new line does not part ours from their sub-item',
    '- a\n',
    '- a\n- b\n',
    '- a\n  - mine\n',
    '- a\n  - mine\n- b\n',
  ],
  ['new lines take their indent', '- a\n', '- a\n- b:\n  - c\n', '  - a\n', '  - a\n  - b:\n    - c\n'],
  ['their sub-item keeps its heading', '- a\n- b:\n  - c\n', '- a\n', '- a\n- b:\n  - mine\n', '- a\n- b:\n  - mine\n'],
  [
    'a sub-item does not join a list of theirs',
    '- a\n',
    '- a\n- b:\n  - c\n',
    '- a\n- b:\n  - d\n',
    '- a\n- b:\n  - d\n',
  ],
])('%s', (_title, base, next, theirs, merged) => {
  expect(mergeLines(base, next, theirs).text).toBe(merged);
});

test('a deleted line stays out over any number of versions', () => {
  fc.assert(
    fc.property(fc.array(version, { minLength: 2, maxLength: 6 }), ([first, ...later]) => {
      let [base, merged] = [first, { text: text(['mine', ...first.slice(1)]), refused: [] }];
      for (const next of later) {
        merged = mergeLines(text(base), text(next), merged.text, merged.refused);
        expect(wordings(merged.text)).not.toContain(first[0].trim());
        base = next;
      }
    }),
  );
});
