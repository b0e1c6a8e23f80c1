import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPlace } from '../../src/codex/place.ts';
import { readSetup } from '../../src/codex/setup.ts';
import { Draft } from '../../src/disk/draft.ts';
import { Disk } from '../../src/disk/files.ts';
import { parseToml } from '../../src/disk/toml.ts';
import { readConflicts, sideOf } from '../../src/edit/conflict-sides.ts';
import { conflictLine } from '../../src/edit/conflicts.ts';
import { marked } from '../../src/edit/regions.ts';
import { settleConflicts } from '../../src/plan/conflicts.ts';
import { renderBlock } from '../../src/plan/region-text.ts';
import { sandbox } from '../support/sandbox.ts';

test("whatever two branches add or delete in and around the block, either side of the result is that branch's", () => {
  const box = sandbox();
  const open = () => readSetup(new Disk(), findPlace(new Disk(), { cwd: box.project }));
  const generated = renderBlock(open(), { above: '# T\n', below: '' }, []);
  const linesWith = (name) => {
    const body = generated.replace(/^Roles: .*/m, `Roles: \`${name}\`.`);
    return `# T\n\nabove\n\n${marked(body)}\nbelow\n`.split(/(?<=\n)/);
  };
  const isWords = (line) => line.trim() !== '' && !/^Roles:|^<!--/.test(line);
  const wordsOf = (text) => text.split('\n').filter(isWords);
  const version = (name, edits) => {
    const lines = linesWith(name);
    for (const [index, [at, adds]] of edits.entries()) {
      if (adds) lines.splice(at, 0, `${name} wrote ${index}\n`);
      else if (isWords(lines[at] ?? '')) lines.splice(at, 1);
    }
    return lines.join('');
  };
  const edits = fc.array(fc.tuple(fc.nat(linesWith('').length), fc.boolean()), { maxLength: 2 });
  const style = fc.constantFrom([], ['--diff3'], ['--zdiff3']);
  fc.assert(
    fc.property(edits, edits, style, fc.boolean(), (ourEdits, theirEdits, flags, hadBlock) => {
      const base = hadBlock ? version('base', []) : '# T\n\nabove\n';
      box.write({ ours: version('ours', ourEdits), theirs: version('theirs', theirEdits), base });
      const args = ['merge-file', '--stdout', ...flags, 'ours', 'base', 'theirs'];
      const merged = String(spawnSync('git', args, { cwd: box.project, env: box.env }).stdout);
      box.write({ 'AGENTS.md': merged });
      const setup = open();
      const { setup: after, left } = settleConflicts(setup, new Draft(setup.files));
      const settled = after.files.read(box.path('AGENTS.md'));

      const taking = (text, side) => sideOf(readConflicts(text), side) || text;
      for (const side of ['ours', 'theirs'])
        expect(wordsOf(taking(settled, side))).toEqual(wordsOf(taking(merged, side)));
      expect(left.length).toBe(/^<{7}/m.test(settled) ? 1 : 0);
      if (ourEdits.length + theirEdits.length === 0) expect(left).toEqual([]);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
  );
});

test.each([
  ['a whole set', 'a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x\n', 2, 2],
  ['one with an underlined heading in it', '<<<<<<< HEAD\nHeading\n=======\n=======\n>>>>>>> x\n', 1, 1],
  ['a longer one with CRLF', 'a\r\n<<<<<<<<<< HEAD\r\n==========\r\nc\r\n>>>>>>>>>> x\r\n', 2, 2],
  ['an example in a fence', '```\n<<<<<<< HEAD\n=======\n>>>>>>> x\n```\n', undefined, 2],
  ['a marker that was overlooked', 'a\n>>>>>>> x\n', undefined, 2],
  ['an underlined heading', 'Heading\n=======\n', undefined, undefined],
])('the line of a conflict in %s, in a merged and in an unmerged file', (_name, text, merged, unmerged) => {
  expect([conflictLine(text), conflictLine(text, true)]).toEqual([merged, unmerged]);
});

test.each([
  ['a = 1\n<<<<<<< HEAD\n', /:2: .*git conflict/],
  ['# a\rb = 1\r', /lone carriage return/],
  ['a =\u00A01\n', /no-break/],
  ['```toml\na = 1\n```\n', /code fence/],
])('%j is refused with its cause', (text, cause) => expect(() => parseToml(text, 'config.toml')).toThrow(cause));
