import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runCodex } from './support/codex.ts';
import { must, role, SKILL } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

// A team's life: commands, hand edits and merges in a seeded order. FUZZ_SEED and FUZZ_RUNS make it longer.

const PURPOSES = [
  'fix flaky tests',
  'review changes for security holes',
  'find out why the build fails',
  'READMEを最新に保つ',
];
const EDITS = [
  ...PURPOSES.map((purpose) => ['--purpose', purpose]),
  ...['explorer', 'worker', 'reviewer'].map((kind) => ['--kind', kind]),
  ['--path', 'src'],
  ['--protect', 'db/**', '--mcp', 'none'],
  ['--clear', 'path', '--clear', 'check'],
  ['--check', 'make all', '--language', 'Welsh'],
  ['--budget', 'economy', '--disable', 'apps', '--disable-skill', 'x'],
];
const SCRIPTS = [
  {},
  { test: 'jest' },
  { test: 'jest', lint: 'eslint .' },
  { lint: 'eslint .', typecheck: 'tsc --noEmit' },
];
const STEPS = ['add', 'edit', 'edit', 'rename', 'update', 'write', 'write', 'change', 'delete', 'merge'];

const { seed, numRuns } = fc.readConfigureGlobal();
const length = process.env.FUZZ_RUNS ? numRuns : 25;

test.each([seed, seed + 1])(
  'no line is lost, undo is exact and Codex loads every role: seed %i',
  async (own) => {
    const box = sandbox({ 'AGENTS.md': '# Rules\n', 'src/a.js': '' });
    await must(box, 'init');
    const names = ['explorer', 'worker', 'reviewer'];
    const theirs = [];
    // By the role's place in `names`, which outlasts a new name.
    const deleted = [];
    const commit = () => [box.git('add', '-A'), box.git('commit', '--quiet', '--allow-empty', '-m', 'step')];
    const add = (name, pick) => names.push(name) && must(box, 'add', name, '--purpose', pick(PURPOSES));
    async function undoably(...args) {
      const before = box.snapshot();
      if ((await must(box, ...args)).changes.length === 0) return;
      await must(box, 'undo');
      expect(box.snapshot()).toEqual(before);
      await must(box, ...args);
    }
    function byHand(file, number, change) {
      box.edit(file, (text) => {
        const start = Math.max(0, text.indexOf(file.endsWith('.toml') ? '"""\n' : '## 1. Input'));
        const end = file === 'AGENTS.md' ? '# Rules\n'.length : text.length;
        const lines = [...text.slice(start, end).matchAll(/^(?:- |# Rules|Purpose: |This repo|Settle five).*/gm)];
        const { 0: line, index } = lines[number % lines.length];
        const [edited, mine] = change(line);
        theirs.push(mine);
        return text.slice(0, start + index) + edited + text.slice(start + index + line.length);
      });
    }

    const draws = fc.sample(fc.tuple(fc.constantFrom(...STEPS), fc.nat(), fc.nat()), { seed: own, numRuns: length });
    for (const [index, [step, first, second]] of draws.entries()) {
      const pick = (choices) => choices[second % choices.length];
      const name = names[first % names.length];
      const mine = `own words ${index}.`;
      if (step === 'add') await add(`role${index}`, pick);
      if (step === 'edit') await undoably('edit', name, ...pick(EDITS));
      if (step === 'rename') {
        names[names.indexOf(name)] = `renamed${index}`;
        await undoably('edit', name, '--name', `renamed${index}`);
      }
      if (step === 'update') {
        box.write({ 'package.json': JSON.stringify({ scripts: pick(SCRIPTS) }) });
        await undoably('update');
        expect((await must(box, 'update')).changes).toEqual([]);
      }
      if (step === 'write')
        byHand(pick([role(name), role(name), SKILL, 'AGENTS.md']), second, (line) => [
          `${line}\n- My ${mine}`,
          `- My ${mine}`,
        ]);
      if (step === 'change')
        byHand(pick([role(name), role(name), SKILL]), second, (line) => [`${line} And ${mine}`, `${line} And ${mine}`]);
      if (step === 'delete') {
        const ours = box.read(role(name)).match(/^- (?!.*own words).*[^:]\n/gm) ?? [];
        const line = pick(ours.filter((one) => !one.includes('`')));
        if (line) {
          box.edit(role(name), (text) => text.replace(`\n${line}`, '\n'));
          deleted.push([names.indexOf(name), line]);
        }
      }
      if (step === 'merge') {
        commit();
        box.git('checkout', '--quiet', '-b', `side${index}`);
        await add(`side${index}`, pick);
        commit();
        box.git('checkout', '--quiet', '-');
        await add(`main${index}`, pick);
        commit();
        expect(() => box.git('merge', `side${index}`)).toThrow();
        await undoably('update');
        commit();
      }
      const all = [...names.map(role), SKILL, 'AGENTS.md'].map(box.read).join('\n');
      expect(theirs.filter((line) => !all.includes(line))).toEqual([]);
      expect(deleted.filter(([at, line]) => box.read(role(names[at])).includes(`\n${line}`))).toEqual([]);
      expect(all).not.toMatch(/^[<>]{7}/m);
    }
    const { warnings, requests } = await runCodex(box);
    expect(warnings).toEqual([]);
    expect(names.filter((name) => !JSON.stringify(requests[0].body).includes(`${name}: {`))).toEqual([]);
    expect(fs.readdirSync(box.path('.codex/agents'))).toHaveLength(names.length);
  },
  0,
);
