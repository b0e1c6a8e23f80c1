import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { repairSyntax } from '../../src/doctor/repairs/syntax.ts';

const raw = String.raw;
const words = (text) => text.match(/[\p{L}\d]+/gu) ?? [];

const SLIPS = [
  ['[agents]\nn = 2[mcp_servers.d] # mine\nc = "c"', { agents: { n: 2 }, mcp_servers: { d: { c: 'c' } } }],
  ['a = ["x"][[skills.config]]\nb = 1', { a: ['x'], skills: { config: [{ b: 1 }] } }],
  ['[agents]a = "x"\nb = "y"c = true', { agents: { a: 'x', b: 'y', c: true } }],
];

test.each(SLIPS)('mends %j, however it is saved', (text, meant) => {
  const saved = [text, `${text}\n`, `\uFEFF${text}\n`, `# mine\n${text}\n`.replaceAll('\n', '\r\n')];
  for (const own of saved) {
    const mended = repairSyntax(own);
    expect(JSON.parse(JSON.stringify(parse(mended.replace('\uFEFF', '').replaceAll('\r\n', '\n'))))).toEqual(meant);
    for (const word of words(own)) expect(mended.toLowerCase()).toContain(word.toLowerCase());
    expect([mended.startsWith('\uFEFF'), mended.endsWith('\n')]).toEqual([
      own.startsWith('\uFEFF'),
      own.endsWith('\n'),
    ]);
    if (own.includes('\r')) expect(mended).not.toMatch(/(?<!\r)\n/);
  }
});

test.each([
  'a = 1\na = 2',
  'model = gpt-6-luna',
  'a = "open\nb = 1',
  raw`a = "match \d+"`,
  raw`a = "C:\Users\me"`,
  '[t]\na = 1\n[t]\na = 2',
  'a = 1\noops',
  raw`a = "first\nthen \d"`,
  'a = "x", "y"',
  'a = "x" "y"',
  'a = """\ntext\nb = 1',
  'a = """\nSay """hi""" first\n"""',
  'a = "x"\nNote: this is prose',
  '<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> other',
  '---\nname: a\n---\nText.',
  'a = [1]\n[a]\nb = 1',
  'a =',
  'a = null',
  'a = 2[1]',
  'a = gpt[agents]',
  'a = 24b = 1',
  'a = one b = two',
  'a = fixes issue #12',
  'a = "open # or not',
  'a = "Say "hi" first"',
  'a = "one\ntwo"',
])('leaves %j, which takes a guess', (text) => {
  expect(repairSyntax(text)).toBeUndefined();
});

test('whatever lines are mixed, a repair gives valid TOML that keeps every word, or nothing', () => {
  const line = fc.constantFrom(...SLIPS.flatMap(([text]) => text.split('\n')));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => {
      const mended = repairSyntax(lines.join('\n'));
      if (mended === undefined) return;
      parse(mended);
      for (const word of words(lines.join('\n'))) expect(mended.toLowerCase()).toContain(word.toLowerCase());
    }),
  );
});
