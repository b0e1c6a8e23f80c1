import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPlace } from '../../src/codex/place.ts';
import { readSetup } from '../../src/codex/setup.ts';
import { Draft } from '../../src/disk/draft.ts';
import { Disk } from '../../src/disk/files.ts';
import { parseToml } from '../../src/disk/toml.ts';
import { hasConflict } from '../../src/edit/conflicts.ts';
import { findRegion, marked } from '../../src/edit/regions.ts';
import { settleConflicts } from '../../src/plan/conflicts.ts';
import { renderBlock } from '../../src/plan/region-text.ts';
import { sandbox } from '../support/sandbox.ts';

test("whatever two branches do around the block, one block is left and no line of the user's is lost", () => {
  const box = sandbox();
  const open = () => readSetup(new Disk(), findPlace(new Disk(), { cwd: box.project }));
  const generated = renderBlock(open(), { above: '# T\n', below: '' }, []);
  const version = (name, places) => {
    const body = generated.replace(/^Roles: .*/m, `Roles: \`${name}\`.`);
    const lines = `# T\n\n${marked(body)}`.split(/(?<=\n)/);
    const own = places.map((place, index) => [1 + Math.round((lines.length - 1) * place), `${name} wrote ${index}\n`]);
    for (const [at, line] of own.toSorted((a, b) => b[0] - a[0])) lines.splice(at, 0, line);
    return { text: lines.join(''), own: own.map(([, line]) => line) };
  };
  const places = fc.array(fc.constantFrom(0, 0.04, 0.08, 0.4, 0.45, 0.5, 0.96, 1), { maxLength: 3 });
  const style = fc.constantFrom([], ['--diff3'], ['--zdiff3']);
  fc.assert(
    fc.property(places, places, style, fc.boolean(), (ourPlaces, theirPlaces, flags, hadBlock) => {
      const [ours, theirs] = [version('ours', ourPlaces), version('theirs', theirPlaces)];
      box.write({ ours: ours.text, theirs: theirs.text, base: hadBlock ? version('base', []).text : '# T\n' });
      const args = ['merge-file', '--stdout', ...flags, 'ours', 'base', 'theirs'];
      box.write({ 'AGENTS.md': spawnSync('git', args, { cwd: box.project, env: box.env }).stdout });
      const setup = open();
      const settled = settleConflicts(setup, new Draft(setup.files), new Set()).files.read(box.path('AGENTS.md'));
      for (const line of [...ours.own, ...theirs.own]) expect(settled.split(line)).toHaveLength(2);
      expect(findRegion(settled, 'AGENTS.md').body).not.toMatch(/Roles: `(?:ours|theirs)`/);
      if (ours.own.length === 0 || theirs.own.length === 0) expect(hasConflict(settled)).toBe(false);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
  );
});

test.each([
  ['a = 1\n<<<<<<< HEAD\n', /:2: .*git conflict/],
  ['# a\rb = 1\r', /lone carriage return/],
  ['a =\u00A01\n', /no-break/],
  ['```toml\na = 1\n```\n', /code fence/],
])('%j is refused with its cause', (text, cause) => expect(() => parseToml(text, 'config.toml')).toThrow(cause));
