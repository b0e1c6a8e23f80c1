import { describe, expect, test, vi } from 'vitest';
import { trustingProfile } from '../src/codex/layers.ts';
import { findPlace } from '../src/codex/place.ts';
import { managedHooksOnly, policyFiles } from '../src/codex/policy.ts';
import { readSetup } from '../src/codex/setup.ts';
import { Disk } from '../src/disk/files.ts';
import { CODEX, withModel } from './support/codex.ts';
import { canMountPolicy, withPolicy } from './support/policy.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

const firstRequest = async (box) => {
  const start = () => box.node([CODEX, 'exec', '--json', 'Go.']);
  return (await withModel(box, () => undefined, start)).requests[0];
};

describe.skipIf(!canMountPolicy)("an administrator's layers", () => {
  test('give the roles that Codex offers', async () => {
    const box = withPolicy(sandbox({ '.codex/agents/both.toml': roleFile('both').replace('About', 'Our') }), {
      'agents/both.toml': roleFile('both'),
      'agents/theirs.toml': roleFile('theirs'),
      'managed_config.toml': '[agents.declared]\ndescription = "About declared"',
    });
    const { roles } = await box.json(['list']);
    expect(roles.map(({ name, scope }) => [name, scope])).toEqual([
      ['both', 'project'],
      ['declared', 'system'],
      ['theirs', 'system'],
    ]);
    const { raw } = await firstRequest(box);
    for (const description of ['Our both', 'About declared', 'About theirs']) expect(raw).toContain(description);
  });

  test.each([
    ['managed_config.toml', 'agents.enabled = false', 'agents.enabled = true', false],
    ['config.toml', 'agents.enabled = false', 'agents.enabled = true', true],
    ['requirements.toml', 'features.multi_agent = false', 'model = "other"\nfeatures.multi_agent = true', false],
  ])("in %s, %j meets the project's %j", async (name, policy, config, canSpawn) => {
    const box = withPolicy(sandbox({ '.codex/config.toml': config }), { [name]: policy });
    expect((await firstRequest(box)).raw.includes('spawn_agent')).toBe(canSpawn);
    const { findings } = await box.json(['doctor']);
    const files = findings.filter(({ rule }) => rule === 'subagents-off').map(({ file }) => file);
    expect(files).toEqual(canSpawn ? [] : [`/etc/codex/${name}`]);
  });

  test.each(['managed_config.toml', 'requirements.toml'])('a broken %s stops Codex, and is named', async (name) => {
    const box = withPolicy(sandbox(), { [name]: 'a = ' });
    expect(await firstRequest(box)).toBeUndefined();
    expect((await box.json(['doctor'])).findings).toContainEqual(
      expect.objectContaining({ rule: 'config-stops-codex', file: `/etc/codex/${name}` }),
    );
  });
});

test('on Windows the policy is in ProgramData', () => {
  vi.stubEnv('ProgramData', 'D:\\Data');
  expect(policyFiles('win32').requirements).toBe('D:\\Data\\OpenAI\\Codex\\requirements.toml');
  vi.unstubAllEnvs();
});

test('the requirement against hooks is named', () => {
  expect(managedHooksOnly({ allow_managed_hooks_only: true })?.key).toEqual(['allow_managed_hooks_only']);
  expect(managedHooksOnly({ allow_managed_hooks_only: false })).toBeUndefined();
});

test("trust is found in a profile's file, which applies only when asked for", () => {
  const box = sandbox({ '~/.codex/other.config.toml': 'broken =' }, { trusted: false });
  box.write({ '~/.codex/work.config.toml': `projects.${JSON.stringify(box.project)}.trust_level = "trusted"` });
  const files = new Disk();
  const place = { ...findPlace(files, { cwd: box.project }), codexHome: box.codexHome };
  const { layers, trust } = readSetup(files, place);
  expect([trust, trustingProfile(files, place, layers, box.project)]).toEqual(['unset', 'work']);
});
