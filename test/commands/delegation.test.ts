import { execa } from 'execa';
import { expect, test } from 'vitest';
import { isWindows, must } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

const SKILL = '.agents/skills/feature-delivery/SKILL.md';

test.skipIf(isWindows).each([
  ['at the root', [], SKILL, {}],
  ['in a package', ['--cwd', "my pack's"], `my pack's/${SKILL}`, {}],
  ['in the home', ['--global'], '~/.agents/skills/personal-feature-delivery/SKILL.md', {}],
  ['in another Codex home', ['--global'], '~/other home/skills/home-feature-delivery/SKILL.md', { home: 'other home' }],
])("the script of a skill %s runs from the repository's root as it is printed", async (_, flags, skill, { home }) => {
  const box = sandbox({ "my pack's/package.json": '{}', '~/other home/config.toml': '' });
  if (home) box.env.CODEX_HOME = box.path(`~/${home}`);
  await must(box, 'init', ...flags);

  const [, snapshot] = /`(sh .* snapshot)`/.exec(box.read(skill));
  const [, check] = /`(sh .* check) ID/.exec(box.read(skill));
  const script = `id=$(${snapshot}) && touch mine stray && ${check} "$id" mine`;
  const env = { ...box.env, TMPDIR: box.root };
  const result = await execa('sh', ['-c', script], { cwd: box.project, env, extendEnv: false, reject: false });
  expect([result.stdout, result.exitCode]).toEqual(['stray', 1]);
});
