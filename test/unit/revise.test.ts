import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { renderRole } from '../../src/roles/file.ts';
import { readRole } from '../../src/roles/read.ts';
import { openRole, reviseRole } from '../../src/roles/revise.ts';
import { roleText } from '../../src/roles/text.ts';

const SETUP = { place: { scope: 'personal' } };
const definitionOf = (text) => ({ name: 'a', file: 'a.toml', text, settings: parse(text), faults: [] });
const BLANK = readRole(definitionOf(''));

const answers = fc
  .record({
    kind: fc.constantFrom('explorer', 'worker', 'reviewer'),
    purpose: fc.constantFrom(undefined, 'fix bugs', 'review C:\\x for """holes"""\n\n- then say so\n- then say so'),
    focuses: fc.subarray(['security', 'tests', 'data']),
    paths: fc.subarray(['src', 'a\\b']),
    protect: fc.subarray(['db']),
    checks: fc.subarray(['make a', 'cd web && make b', 'cd api && make c']),
    language: fc.constantFrom(undefined, 'Welsh'),
  })
  .map((own) => ({ ...BLANK, ...own, name: 'a', checksFrom: 'role' }));

async function revised(text, next) {
  return (await reviseRole(await openRole(SETUP, definitionOf(text)), next, '.', false)).text;
}

test('through any answers, an edited role has our lines for them and every byte of the lines that were added', () => {
  const MINE = ['mine \\u00e9', 'mine "one" \\\n   and two', '  - mine: \\\\'];
  const additions = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...MINE)), { minLength: 1, maxLength: 3 });
  const roles = fc.array(answers, { minLength: 2, maxLength: 4 });

  const property = fc.asyncProperty(roles, additions, fc.boolean(), async ([first, ...later], added, isCrlf) => {
    const lines = (await renderRole(first, '.')).split('\n');
    const start = lines.findIndex((line) => line.endsWith('= """')) + 1;
    for (const [at, line] of added) lines.splice(start + (at % (lines.lastIndexOf('"""') - start + 1)), 0, line);
    const ending = isCrlf ? '\r\n' : '\n';
    let text = lines.join('\n').replaceAll('\n', ending);

    for (const next of later) {
      text = await revised(text, next);
      for (const [, line] of added) expect(text).toContain(line.replace('\n', ending) + ending);

      const { description, instructions } = await roleText(next, '.');
      const wanted = instructions.split('\n').filter(Boolean);
      // A heading stays for the lines of theirs below it.
      const isOurs = (line) => line && !line.includes('mine') && (!line.endsWith(':') || wanted.includes(line));
      const file = parse(text);
      expect(file.developer_instructions.split(/\r?\n/).filter(isOurs).sort()).toEqual(wanted.sort());
      expect([file.description, await revised(text, next)]).toEqual([description, text]);
    }
  });
  return fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
});

test.each([
  ["'''\nC:\\temp\n'''", "it's '''odd'''"],
  ["'''\nC:\\temp\n'''", 'a \u202e b'],
  ['"""one\\ntwo"""', 'x'],
  ['"one\\ntwo"', 'x\ny'],
  ["'C:\\temp'", 'x'],
  ['"""ends in "quotes\\""""', 'say "so"'],
])('a hand-written %j takes the purpose %j, and gives its text back', async (spelled, purpose) => {
  const text = `name = "a"\ndeveloper_instructions = ${spelled}\n`;
  const own = parse(text).developer_instructions;
  const added = await revised(text, { ...BLANK, purpose });
  expect(parse(added).developer_instructions.trimEnd()).toBe(`${own.trimEnd()}\n\nAlso:\nPurpose: ${purpose}`);
  expect(added).not.toContain('\u202e');
  expect(parse(await revised(added, BLANK))).toEqual(parse(text));
});

test.each(['"Do it."', '"one\\n\\ntwo \\u00e9\\n"', '"C:\\\\new \\"x\\""'])(
  'a string on one line stays on one line, and comes back byte for byte: %s',
  async (spelled) => {
    const text = `name = "a"\ndeveloper_instructions = ${spelled} # mine\n`;
    const added = await revised(text, { ...BLANK, purpose: 'say "so"\nin C:\\new' });
    expect(added).toMatch(/^developer_instructions = ".*Purpose: .*" # mine$/m);
    expect(await revised(added, BLANK)).toBe(text);
  },
);

test.each(['', '\n[features]\nmine = true\n'])(
  'a feature switched off and on again leaves %j as it was',
  async (rest) => {
    const text = `name = "a"\ndeveloper_instructions = "Do it."\n${rest}`;
    const off = await revised(text, { ...BLANK, disable: ['apps'] });
    expect([parse(off).features.apps, await revised(off, BLANK)]).toEqual([false, text]);
  },
);

const withNote = (...notes) =>
  `${notes.map((note) => `# create-codex-agents ${note}\n`).join('')}developer_instructions = """\nMine.\n"""\n`;

test.each([
  ['protect: vendor # legal', { protect: ['vendor'] }],
  ['protect: "my vendor"  #legal, see #12', { protect: ['my vendor'] }],
  ['path: notes #1', { paths: ['notes #1'] }],
  ['path: "a # b"', { paths: ['a # b'] }],
  ['kind: worker # for now', { kind: 'worker' }],
  ['guard: read-only # for now', { isReadOnly: true }],
  ['mcp: none # offline', { servers: [] }],
  ['purpose: fix # signs', { purpose: 'fix # signs' }],
])('the note %j is read as it is meant', (note, answers) => {
  expect(readRole(definitionOf(withNote(note)))).toMatchObject(answers);
});

test('a comment after a note stays out of the text, and outlasts a longer list', async () => {
  const protect = ['vendor', 'a # b', "'c'"];
  const text = await revised(withNote('protect: vendor # legal'), { ...BLANK, protect });
  expect(text).toContain('protect: vendor # legal\n');
  expect(parse(text).developer_instructions).not.toContain('legal');
  expect(readRole(definitionOf(text)).protect).toEqual(protect);
});
