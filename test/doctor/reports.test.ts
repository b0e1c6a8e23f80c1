import { describe, expect, test } from 'vitest';
import { RENAMED_FEATURES } from '../../src/doctor/rules/config.ts';
import { runCodex } from '../support/codex.ts';
import { doctorIn } from '../support/doctor.ts';
import { CONFIG, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// Faults of the kinds that people report in public, each held against the real Codex before and after `--fix`.

const ASKS = { 'AGENTS.md': 'Delegate to subagents.\n' };
const A = role('a');
const LABELS = 'name = "a"\ndescription = "About a"\n';
const SERVER = '[mcp_servers.m]\nenabled = false\n';
const OLD_FEATURES = [...RENAMED_FEATURES.keys()].map((name) => `${name} = false\n`).join('');
const valid = { [A]: roleFile('a') };
const failing = ({ findings }) => findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule);

// biome-ignore format: a table
test.each([
  ['a number in env', { ...valid, [CONFIG]: `${SERVER}command = "x"\nargs = "serve"\nenv = { PORT = 80 }\n` }],
  ['old names of features', { ...valid, [CONFIG]: `[features]\n${OLD_FEATURES}` }],
  ['text in a table', { [A]: `${LABELS}[developer_instructions]\ntext = "x"\n` }],
  ['a server with no transport', { [A]: roleFile('a', '[mcp_servers.m]\nenabled_tools = ["t"]\n') }],
  ['no description', { [A]: 'name = "a"\ndeveloper_instructions = "# Role\\n\\nAbout a. More."\n' }],
])('%s: Codex complains, doctor finds it, and after --fix Codex is content', async (_name, files) => {
  const box = sandbox({ ...ASKS, ...files });
  const before = await runCodex(box);
  expect(before.exitCode !== 0 || before.warnings.length > 0).toBe(true);
  expect((await doctorIn(box)).findings.some(({ fix }) => fix)).toBe(true);

  const original = box.snapshot();
  expect(failing(await must(box, 'doctor', '--fix'))).toEqual([]);
  const after = await runCodex(box);
  expect([after.exitCode, after.warnings]).toEqual([0, []]);
  expect(after.requests[0].raw).toContain('About a');

  await must(box, 'undo');
  expect(box.snapshot()).toEqual(original);
});

test('Codex reads none of the places that we call unread', async () => {
  const text = (name) => `Unread ${name}.\n`;
  const skill = (name) => `---\nname: Unread-${name}\ndescription: d\n---\n`;
  const files = {
    ...Object.fromEntries(
      ['.codex/AGENTS.md', '.codex/instructions.md', 'AGENT.md', 'AGENTS.local.md', 'codex.md', '.agents/AGENTS.md']
        .concat(['~/.codex/instructions.md', '~/.agents/AGENTS.md', '~/AGENTS.md'])
        .map((file) => [file, text(file)]),
    ),
    ...Object.fromEntries(
      [
        '.codex/subagents',
        '.codex/agent',
        '.codex',
        '.agents/agents',
        '~/.agents/agents',
        '~/.config/codex/agents',
      ].map((folder, at) => [`${folder}/r${at}.toml`, roleFile(`Unread${at}`)]),
    ),
    '.codex/config.local.toml': 'developer_instructions = "Unread"\n',
    '.agents/skills/one/skill.md': skill('one'),
    '.agents/skills/two.md': skill('two'),
    '.agents/skill/three/SKILL.md': skill('three'),
  };
  if (process.platform !== 'linux') delete files['.agents/skills/one/skill.md'];
  const box = sandbox({ ...ASKS, ...files });
  expect((await runCodex(box)).requests[0].raw).not.toContain('Unread');
  const found = (await box.json(['doctor'])).findings.filter(({ rule }) => rule === 'never-read');
  expect(found.map(({ file }) => box.path(file.replace(box.home, '~'))).sort()).toEqual(
    Object.keys(files).map(box.path).sort(),
  );
});

test('trust in a profile is no fault, and the remedy loads the roles', async () => {
  const box = sandbox({ ...ASKS, ...valid }, { trusted: false });
  box.write({ '~/.codex/work.config.toml': `[projects.${JSON.stringify(box.project)}]\ntrust_level = "trusted"\n` });
  const { findings } = await box.json(['doctor']);
  expect(findings).toMatchObject([{ rule: 'trust-in-profile', severity: 'info' }, { rule: 'not-committed' }]);
  const args = /`codex (.*)`/.exec(findings[0].message)[1].split(' ');
  expect((await runCodex(box, undefined, { args })).requests[0].raw).toContain('About a');
});

describe('one cause, one finding', () => {
  test('a broken personal config is not also missing trust', async () => {
    const box = sandbox({ ...ASKS, ...valid, '~/.codex/config.toml': 'oops\n' });
    expect(failing(await box.json(['doctor']))).toEqual(['config-stops-codex']);
  });

  test('a checkout under the agents folder', async () => {
    const inside = {
      'Cargo.toml': '[package]\nname = "x"\ndescription = "d"\n',
      'ruff.toml': 'line-length = 100\n',
      '.codex/config.toml': '[features]\nhooks = true\n',
      'fixtures/bad.toml': '[[[\n',
      'docs/guide.md': '# Guide\n',
      'ci.yml': 'on: push\n',
    };
    const files = Object.entries(inside).map(([name, text]) => [`.codex/agents/repo/${name}`, text]);
    const { findings } = await sandbox({ ...ASKS, ...valid, ...Object.fromEntries(files) }).json(['doctor']);
    expect(findings).toMatchObject([{ rule: 'not-roles', file: '.codex/agents/repo' }, { rule: 'not-committed' }]);
  });
});

test.each([
  [
    'a file that a table declares',
    { '.codex/roles/b.toml': roleFile('b'), [CONFIG]: 'agents.b.config_file = "roles/b.toml"\n' },
  ],
  ['a file that AGENTS.md names', { '.codex/AGENTS.md': 'More.\n', 'AGENTS.md': 'Delegate. Read .codex/AGENTS.md.\n' }],
  ['a copy of AGENTS.md', { 'AGENT.md': ASKS['AGENTS.md'] }],
  ["another tool's agents beside ours", { '.claude/agents/m.md': '---\ndescription: d\n---\nText.\n' }],
  [
    'the source of a role',
    { '.codex/agents/a.md': '---\ndescription: d\n---\nText.\n', '.codex/agents/notes.md': 'Notes.\n' },
  ],
  ['a profile with instructions', { '~/.codex/work.config.toml': 'developer_instructions = "x"\n' }],
  [
    'a twin that is switched off',
    {
      '.agents/skills/s/SKILL.md': '---\ndescription: d\n---\n',
      '~/.agents/skills/s/SKILL.md': '---\ndescription: e\n---\n',
      '~/.codex/config.toml': '[[skills.config]]\npath = "~/.agents/skills/s/SKILL.md"\nenabled = false\n',
    },
  ],
])('no false alarm for %s', async (_name, files) => {
  expect((await doctorIn(sandbox({ ...ASKS, ...valid, ...files }, { git: false }))).findings).toEqual([]);
});

test('with no role loaded, it never says that there are no problems', async () => {
  const { stdout } = await sandbox().cli(['doctor']);
  expect(stdout).toMatch(/^Codex loads no custom role here\.\n`.* init` sets some up\./);
});
