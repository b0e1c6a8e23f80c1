import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendJson, removeJson } from '../../src/edit/json.ts';
import { findRegion, marked, putRegion, removeRegion } from '../../src/edit/regions.ts';
import { attempt, FileProblem } from '../../src/errors.ts';
import { saving } from '../support/arbitraries.ts';

const FILE = 'AGENTS.md';
const PIECES = [
  '# Title',
  '',
  'text  ',
  '```',
  '~~~sh',
  '<!-- note -->',
  '例',
  '    indented',
  '``` not `a` fence',
  `\`\`\`\`\n${marked('quoted\n')}\`\`\`\``,
];
const markdown = fc
  .tuple(fc.array(fc.constantFrom(...PIECES.slice(0, -1))), fc.boolean(), saving)
  .map(([lines, quotes, save]) =>
    save([...(quotes ? PIECES.slice(-1) : []), ...lines].map((line) => `${line}\n`).join('')),
  );

test('a region is added once, replaced in place, and removed to the very byte', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const first = putRegion(text, 'one\n', FILE);
      expect(first.startsWith(text)).toBe(true);
      expect(findRegion(first, FILE)).toMatchObject({ isEdited: false, body: expect.stringMatching(/^one\r?\n$/) });
      expect(putRegion(first, 'two\n', FILE)).toBe(putRegion(text, 'two\n', FILE));
      expect(removeRegion(first, FILE)).toBe(text);
    }),
  );
});

test('any arrangement of markers is a region, no region, or an error with a line', () => {
  const line = fc.constantFrom(...marked('x\n').split('\n'), ...PIECES);
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const text = lines.join('\n');
      const found = attempt(() => findRegion(text, FILE));
      if (found instanceof FileProblem) expect(text.split('\n')[found.line - 1]).toContain('create-codex-agents:');
      else if (found)
        expect(text.slice(found.start, found.end)).toMatch(/^<!-- create-codex-agents:start[\s\S]*:end -->\n?$/);
    }),
  );
});

test('lines may end in a lone carriage return', () => {
  const once = putRegion('mine\r', 'one\n', FILE);
  expect([once.includes('\n'), putRegion(once, 'one\n', FILE), removeRegion(once, FILE)]).toEqual([
    false,
    once,
    'mine\r',
  ]);
});

test('changed words are an edit; line endings and re-wrapping are not', () => {
  const text = marked('one two\n');
  expect(findRegion(text.replace('two', 'three'), FILE).isEdited).toBe(true);
  expect(findRegion(text.replace(' two', '\ntwo').replaceAll('\n', '\r\n'), FILE).isEdited).toBe(false);
});

test("a hook is appended to anyone's JSON, and removed to the very byte", () => {
  const theirs = { matcher: 'x', hooks: [] };
  const files = fc.constantFrom(
    {},
    { description: 'd' },
    { hooks: {} },
    { hooks: { Stop: [theirs] } },
    { hooks: { PreToolUse: [] } },
    { hooks: { PreToolUse: [theirs, theirs], Stop: [] } },
  );
  fc.assert(
    fc.property(files, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'), (value, indent, ending) => {
      const text = `${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', ending);
      const before = value.hooks?.PreToolUse ?? [];
      const edited = appendJson(text, 'hooks.json', ['hooks', 'PreToolUse'], { ours: true });
      expect(JSON.parse(edited)).toEqual({
        ...value,
        hooks: { ...value.hooks, PreToolUse: [...before, { ours: true }] },
      });
      expect(removeJson(edited, 'hooks.json', ['hooks', 'PreToolUse', before.length])).toBe(text);
    }),
  );
});
