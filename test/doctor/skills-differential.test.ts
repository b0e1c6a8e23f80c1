import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSkillHeader } from '../../src/codex/skill-header.ts';
import { listIn } from '../support/app-server.ts';
import { runCodex } from '../support/codex.ts';
import { sandbox } from '../support/sandbox.ts';

// biome-ignore format: a list
const VALUES = [
  'plain words', 'Use when: asked', '"Say "hi" first"', '"a" b', "'it's'", "it's", '"fine: really"', "'a ''b'''", '[a]',
  '[a] [b]', '[a, b]: c', '{a}', '{a: b}', '{{a}}', '@a', '`a` b', '*a', '**Bold** text', '&a b', '!a b', '%a', '- a',
  '-a', '> a', '>', '>-\n  a\n  b', '|\n  a: b\n  c', 'a\n  b', 'a\n  b: c', 'a: b\n  c', 'a\nb', '"a\nb"', '"open',
  '\n  a b', '\n  - a', '\n- a', '\n  a: b', '\n\t- a', '123', 'true', 'null', '~', '""', '" "', 'a #b', '#b', 'a:',
  '"C:\\dir"', 'C:\\dir', 'a\tb', 'a\x07b', '<a: b>', ', a', '"a" # b', '{\n  "a": 1\n}', '[a,\nb]', '', 'Bash(git:*), Read',
  'x'.repeat(65), 'あ'.repeat(64), 'https://example.com/a#b', '\n  short-description: [a]', '使い方: 説明',
];
const entry = fc
  .tuple(fc.constantFrom('name', 'description', 'metadata', 'allowed-tools', 'x'), fc.constantFrom(...VALUES))
  .map(([key, value]) => `${key}: ${value}`);
const header = fc
  .tuple(
    fc.constantFrom('description: d', 'description: d', '# comment'),
    fc.array(entry, { minLength: 1, maxLength: 2 }),
  )
  .map(([first, rest]) => [first, ...rest].join('\n'));
const wrap = (lines) => `---\n${lines}\n---\nBody.\n`;
const GOOD = wrap('name: s\ndescription: d');
const WRITTEN = [
  ...VALUES.flatMap((value) => [`description: ${value}`, `description: d\nx: ${value}`].map(wrap)),
  ...['\uFEFF', '\n', ' ', '<!-- made by a tool -->\n', '# Title\n\n'].map((before) => before + GOOD),
  ...['\r\n', '\r'].map((ending) => GOOD.replaceAll('\n', ending)),
  ...['', 'name:s\ndescription:d', '- a', '  description: d', '{description: d}', 'Description: d'].map(wrap),
  ...['', '# Title', '---\n---\n', '---\ndescription: d\n', '--- \ndescription: d\n --- '],
];

/** The name under which the real Codex loads each text, or nothing. */
async function loadedNames(texts) {
  const box = sandbox(Object.fromEntries(texts.map((text, at) => [`.agents/skills/f${at}/SKILL.md`, text])));
  const [{ skills }] = await listIn(box, 'skills/list');
  const names = new Map(skills.map(({ path, name }) => [path, name]));
  return texts.map((_text, at) => names.get(box.path(`.agents/skills/f${at}/SKILL.md`)));
}

const texts = [...WRITTEN, ...fc.sample(header, fc.readConfigureGlobal().numRuns * 2).map(wrap)];

test('Codex drops exactly the skills whose header we call broken, and names the others as we do', async () => {
  const theirs = await loadedNames(texts);
  const ours = texts.map((text, at) => {
    const { name, fault } = readSkillHeader(text);
    return fault && fault.rule !== 'cut' ? undefined : name || `f${at}`;
  });
  expect(texts.flatMap((text, at) => (ours[at] === theirs[at] ? [] : [[text, theirs[at]]]))).toEqual([]);
  expect(theirs.filter(Boolean).length).toBeGreaterThan(texts.length / 4);
  expect(theirs.filter(Boolean).length).toBeLessThan((texts.length * 3) / 4);
});

test('of too many skills, we name about those that Codex leaves out, and our remedy brings them back', async () => {
  const names = Array.from({ length: 420 }, (_, at) => `skill-number-${String(at).padStart(3, '0')}`);
  const box = sandbox(
    Object.fromEntries(names.map((name) => [`.agents/skills/${name}/SKILL.md`, wrap('description: d')])),
  );
  const leftOut = async () => {
    const { requests } = await runCodex(box);
    return names.filter((name) => !requests[0].raw.includes(`- ${name}:`));
  };
  const findings = async () => (await box.json(['doctor'])).findings.filter(({ rule }) => rule === 'skill-left-out');
  const [theirs, ours] = [await leftOut(), await findings()];
  expect(theirs.length).toBeGreaterThan(20);
  expect(Math.abs(ours.length - theirs.length)).toBeLessThan(4);
  expect(ours.at(-1).file).toContain(theirs.at(-1));

  box.write({ '.codex/config.toml': /`(skills\.max_context_tokens = \d+)`/.exec(ours[0].message)[1] });
  expect([await leftOut(), await findings()]).toEqual([[], []]);
});
