import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { repairHooksFile } from '../../src/doctor/repairs/hooks.ts';
import { repairSyntax } from '../../src/doctor/repairs/syntax.ts';
import { listHooksOf } from '../support/app-server.ts';

const raw = String.raw;
const words = (text) => text.match(/[\p{L}\d]+/gu) ?? [];

const SLIPS = [
  ['model = gpt-6-luna # cheap', { model: 'gpt-6-luna' }],
  ['description = Reviews code, then reports', { description: 'Reviews code, then reports' }],
  ['model: gpt-6-luna\nname: "a"', { model: 'gpt-6-luna', name: 'a' }],
  ['a = True\nb = FALSE # no', { a: true, b: false }],
  ['a = "x",\nb = 2;\nc = [1],', { a: 'x', b: 2, c: [1] }],
  ['a = “curly”', { a: 'curly' }],
  ['a\u3000＝\u00a0"wide"', { a: 'wide' }],
  ['// note\na = 1', { a: 1 }],
  ['```toml\na = 1\n```', { a: 1 }],
  ['a = "open\nb = 1', { a: 'open', b: 1 }],
  [raw`a = "match \d+"`, { a: raw`match \d+` }],
  [raw`a = "C:\Users\new\tools\b.exe"`, { a: raw`C:\Users\new\tools\b.exe` }],
  [raw`a = ["-File", "F:\deep\run.ps1", "x\n"]`, { a: ['-File', raw`F:\deep\run.ps1`, 'x\n'] }],
  ['a = "C:\\dir\\"', { a: 'C:\\dir\\' }],
  [raw`[projects."C:\Users\x"]${'\n'}a = 1`, { projects: { 'C:\\Users\\x': { a: 1 } } }],
  [`a = """\n${raw`grep '\bx\b'`}\n${raw`and \d`}\n"""`, { a: `${raw`grep '\bx\b'`}\n${raw`and \d`}\n` }],
  ['a = 1\nb = 2\na = 1', { a: 1, b: 2 }],
  [
    '[t]\na = 1\n[u]\nb = 2\n[t] # again\na = 1\nc = [\n  3, # three\n]\n[v]\nd = 4',
    { t: { a: 1, c: [3] }, u: { b: 2 }, v: { d: 4 } },
  ],
  ['t.a = 1\n[t]\nb = 2', { t: { a: 1, b: 2 } }],
  [
    raw`[s.'C:\a']${'\n'}h = "x"${'\n'}[s."C:\\a"]${'\n'}h = "x"${'\n'}on = true`,
    { s: { 'C:\\a': { h: 'x', on: true } } },
  ],
  ['[agents]\nn = 2[mcp_servers.d] # mine\nc = "c"', { agents: { n: 2 }, mcp_servers: { d: { c: 'c' } } }],
  ['a = ["x"][[skills.config]]\nb = 1', { a: ['x'], skills: { config: [{ b: 1 }] } }],
  ['[agents]a = "x"\nb = "y"c = true', { agents: { a: 'x', b: 'y', c: true } }],
];

test.each(SLIPS)('mends %j, however it is saved', (text, meant) => {
  const saved = [text, `${text}\n`, `\uFEFF${text}\n`, `# mine\n${text}\n`.replaceAll('\n', '\r\n')];
  for (const own of saved) {
    const mended = repairSyntax(own)?.text;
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
      const mended = repairSyntax(lines.join('\n'))?.text;
      if (mended === undefined) return;
      parse(mended);
      for (const word of words(lines.join('\n'))) expect(mended.toLowerCase()).toContain(word.toLowerCase());
    }),
  );
});

const HOOK = '{ "type": "command", "command": "echo one" }';
const GROUPS = `[{ "hooks": [${HOOK}] }]`;

test('Codex runs the hooks of each hooks.json that we mend, and nothing that it said is lost', async () => {
  const cases = [
    [`{\n  "version": 1,\n  "hooks": { "Stop": ${GROUPS} }\n}\n`, 1],
    [`{"$schema": "https://example.com/s", "//": "mine", "description": "Ours", "hooks": {"Stop": ${GROUPS}}}`, 1],
    [`{\r\n\t"SessionStart": ${GROUPS},\r\n\t"Stop": ${GROUPS}\r\n}\r\n`, 2],
    [`{"Stop": ${GROUPS}, "hooks": {"Stop": ${GROUPS.replace('one', 'two')}}}`, 2],
    [`\uFEFF{"hooks": {"Stop": ${GROUPS}}}`, 1],
    [`{\n  "hooks": {"Stop": [{"hooks": [${HOOK},],},],},\n}`, 1],
    ['{"version": 1, "hooks": {"sessionStart": [{"command": "echo one"}]}}', 1],
    [`{"hooks": {"PreToolUse": {"matcher": "Bash", "hooks": ${HOOK}}}}`, 1],
    ['{"hooks": {"pre_tool_use": [{"matcher": "Bash", "type": "command", "command": "echo one"}]}}', 1],
  ];
  const mended = cases.map(([text]) => repairHooksFile(text, ''));
  expect(mended).not.toContain(undefined);
  expect((await listHooksOf(mended)).map(({ hooks, warnings }) => [hooks.length, warnings])).toEqual(
    cases.map(([, hooks]) => [hooks, []]),
  );
  for (const [at, [text]] of cases.entries()) {
    for (const word of words(text)) expect(mended[at].toLowerCase()).toContain(word.toLowerCase());
    if (text.includes('\r')) expect(mended[at]).not.toMatch(/(?<!\r)\n/);
  }
  expect(mended[0]).toContain(`  "hooks": { "Stop": ${GROUPS} }`);
});

test.each([
  `{"hooks": {"Stop": ${GROUPS}, "Stop": ${GROUPS}}}`,
  '{"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "x"}]}]}}',
  '{"hooks": {"Stop": [',
  '[1]',
  `{"disabled": true, "hooks": {"Stop": ${GROUPS}}}`,
  `{"hooks": {"Stop": ${GROUPS}}, // mine\n}`,
])('leaves the hooks.json %s', (text) => {
  expect(repairHooksFile(text, '')).toBeUndefined();
});
