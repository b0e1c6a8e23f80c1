import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinLines, sumsOf } from '../../src/edit/line-sums.ts';
import { mergeLines } from '../../src/edit/merge.ts';
import { linesOf } from '../../src/roles/ids.ts';

const plain = (template) => `${joinLines(linesOf(template))}\n`;
const recordOf = (template) => new Map(linesOf(template).map(({ id, text }) => [id, sumsOf(text)]));
const merge = (old, next, theirs) => mergeLines(theirs, recordOf(old), linesOf(next));
const wordings = (text) => text.split('\n').filter(Boolean);

const line = fc.record({ isGiven: fc.boolean(), wording: fc.constantFrom('a', 'b') });
/** Three sections under fixed headings, whose lines come, go and are reworded. */
const template = fc.array(line, { minLength: 12, maxLength: 12 }).map((lines) =>
  lines
    .flatMap(({ isGiven, wording }, at) => {
      if (at % 4 === 0) return `${at > 0 ? '\n' : ''}[id${at}] Part ${at} ${wording}:`;
      return isGiven ? `[id${at}] - line ${at} ${wording}` : [];
    })
    .join('\n'),
);

test('without edits the merge is the new text, and without a change it is theirs', () => {
  fc.assert(
    fc.property(template, template, fc.string(), (old, next, theirs) => {
      expect(merge(old, next, plain(old))).toEqual({ text: plain(next), record: recordOf(next), withheld: [] });
      expect(merge(old, old, `${theirs}\n`).text).toBe(`${theirs}\n`);
    }),
  );
});

test('over any number of versions their lines stay in their order, and one that they took out stays out', () => {
  const fates = fc.array(fc.constantFrom('keep', 'keep', 'delete', 'change', 'add'), { minLength: 12, maxLength: 12 });
  const isTheirs = (own) => own.includes('mine');
  fc.assert(
    fc.property(fc.array(template, { minLength: 2, maxLength: 5 }), fates, ([first, ...later], fate) => {
      const edits = linesOf(first).map(({ gap, text }, at) => {
        const own = gap + text;
        return { keep: [own], delete: [], change: [`${own} mine`], add: [own, `mine ${at}`] }[fate[at]];
      });
      const gone = linesOf(first).flatMap(({ id }, at) => (['delete', 'change'].includes(fate[at]) ? id : []));
      const theirs = `${edits.flat().join('\n')}\n`;

      let merged = { text: theirs, record: recordOf(first) };
      for (const next of later) {
        merged = mergeLines(merged.text, merged.record, linesOf(next));
        const ours = linesOf(next).flatMap(({ id, text }) => (gone.includes(id) ? [] : text));
        expect(wordings(merged.text).filter(isTheirs)).toEqual(wordings(theirs).filter(isTheirs));
        expect(wordings(merged.text).filter((own) => !isTheirs(own))).toEqual(ours);
      }
    }),
  );
});

// biome-ignore format: a table
test.each([
  ['a line that they moved is still ours', '[a] a\n[c] x', '[a] a\n[c] y', 'x\na\n', 'y\na\n'],
  ['a new paragraph goes below their lines', '[a] - a', '[a] - a\n\n[b] B:\n[c] - b', '- a\n- mine\n', '- a\n- mine\n\nB:\n- b\n'],
  ['a new line does not part ours from their sub-item', '[a] - a', '[a] - a\n[b] - b', '- a\n  - mine\n', '- a\n  - mine\n- b\n'],
  ['their first bullet stays first', '[h] H:\n[b] - b', '[h] H:\n[a] - a\n[b] - b', 'H:\n- mine\n- b\n', 'H:\n- mine\n- a\n- b\n'],
  ['new lines take their indent', '[a] - a', '[a] - a\n[b] - b:\n[c]   - c', '  - a\n', '  - a\n  - b:\n    - c\n'],
  ['their sub-item keeps its heading', '[a] - a\n[b] - b:\n[c]   - c', '[a] - a', '- a\n- b:\n  - mine\n', '- a\n- b:\n  - mine\n'],
  ['their bullet keeps its heading', '[a] a\n\n[b] B:\n[c] - c', '[a] a', 'a\n\nB:\n- c\n- mine\n', 'a\n\nB:\n- mine\n'],
  ['a sub-item needs its heading', '[a] - a\n[b] - b:', '[a] - a\n[b] - b:\n[c]   - c', '- a\n', '- a\n'],
  ['a heading with a new id keeps its list', '[a] a\n\n[b] B:\n[c] - c', '[a] a\n\n[d] D:\n[c] - c', 'a\n\nB:\n- c\nmine\n', 'a\n\nD:\n- c\nmine\n'],
  ['a new line at the top stays below their preface', '[b] b', '[a] a\n\n[b] b', 'mine\n\nb\n', 'mine\n\na\n\nb\n'],
  ['a line that only changes its id stays', '[a] a\n[b] b', '[a] a\n[c] b', 'a\nb\nmine\n', 'a\nb\nmine\n'],
  ['and stays deleted', '[a] a\n[b] b', '[a] a\n[c] b', 'a\n', 'a\n'],
  ['of two equal headings, ours has our line', '[h] H:\n[a] - a', '', 'H:\n- mine\n\nH:\n- a\n\nH:\n- too\n', 'H:\n- mine\n\nH:\n- too\n'],
  ['all lines of a value are replaced', '[p] P: a\n[] b\n[] \n[] c', '[p] P: d\n[] e', 'P: a\nb\n\nc\nmine\n', 'P: d\ne\nmine\n'],
  ['a line without its heading does not join their list', '[h] H:', '\n[h] H:\n[a] - a', 'Never:\n- push\n', 'Never:\n- push\n\n- a\n'],
])('%s', (_title, old, next, theirs, merged) => {
  expect(merge(old, next, theirs).text).toBe(merged);
});

test('a line that they had written before we would is not doubled, and stays theirs', () => {
  const { text, record } = merge('[a] a', '[a] a\n[b] b', 'b\na\n');
  expect([text, mergeLines(text, record, linesOf('[a] a')).text]).toEqual(['b\na\n', 'b\na\n']);
});

test('a line that they changed is told once where we would change it too', () => {
  const { text, record, withheld } = merge('[a] a', '[a] b', 'a mine\n');
  expect([text, withheld.map((own) => own.text)]).toEqual(['a mine\n', ['b']]);
  expect(mergeLines(text, record, linesOf('[a] b')).withheld).toEqual([]);
});
