import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listIn } from '../support/app-server.ts';
import { isChild, runCodex, spawnAgent, waitAgent } from '../support/codex.ts';
import { doctorIn } from '../support/doctor.ts';
import { CONFIG, fakeCodex, isWindows, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// What `doctor` must not claim, and must not keep quiet about.

const PERSONAL = '~/.codex/config.toml';
const ASKS = { 'AGENTS.md': 'Delegate to subagents.\n' };
const a = (rest) => ({ ...ASKS, [role('a')]: roleFile('a', rest) });
const spawnA = (request) =>
  isChild(request) ? undefined : [[spawnAgent('a', 'task', { message: 'The task.' })], [waitAgent()]][request.step];

const findingsOf = async (box, rule) => (await doctorIn(box)).findings.filter((finding) => finding.rule === rule);

describe('without Codex', () => {
  const pinning = (model) => ({
    ...a(`model = "${model}"\nmodel_reasoning_effort = "high"\n`),
    [CONFIG]: `[agents]\ndefault_subagent_model = "${model}"\ndefault_subagent_reasoning_effort = "high"\n`,
  });

  test.each(['gpt-6.1-luna', 'gpt-9-sol', 'gpt-9-vega', 'gpt-9'])(
    '%s may be new, which fails no run',
    async (model) => {
      const { findings, exitCode } = await doctorIn(sandbox(pinning(model)), { strict: true });
      const messages = findings.filter(({ rule }) => rule === 'model-unknown').map(({ message }) => message);
      expect([exitCode, messages.length]).toEqual([0, 2]);
      expect(messages.join().replaceAll(model, '')).not.toContain('gpt-');
    },
  );

  test.each(['gpt-5.4', 'gpt-6', 'gpt-5.4-mini', 'sonnet'])('%s is still a fault', async (model) => {
    expect(await findingsOf(sandbox(pinning(model)), 'default-fails')).toHaveLength(1);
  });

  test('but the installed Codex knows what it lacks', async () => {
    expect(await findingsOf(sandbox(pinning('gpt-9-sol'), { codex: true }), 'default-fails')).toHaveLength(1);
  });
});

describe.skipIf(isWindows)('under another release of Codex', () => {
  test.each([
    ['9.0.0', 'web_search = "deep"', 'config-may-stop-codex'],
    ['9.0.0', '[agents]\nbrand_new = 3', 'config-may-stop-codex'],
    ['9.0.0', '[features.multi_agent_v2]\nbrand_new = 3', 'config-may-stop-codex'],
    ['0.150.0', 'approval_policy = "untrusted"', 'config-may-stop-codex'],
    ['9.0.0', 'sandbox_mode = "ReadOnly"', 'config-stops-codex'],
    ['9.0.0', 'agents.enabled = "yes"', 'config-stops-codex'],
  ])('%s with %j is %s', async (version, text, rule) => {
    const box = sandbox({ ...a(), [CONFIG]: text });
    fakeCodex(box, version);
    const { findings } = await box.json(['doctor']);
    expect(findings[0].rule).toBe(rule);
    expect((await box.json(['list'])).roles).toHaveLength(rule === 'config-stops-codex' ? 0 : 1);
  });

  test('a new word in a role stays', async () => {
    const box = sandbox(a('model_verbosity = "terse"\n'));
    fakeCodex(box, '9.0.0');
    expect((await must(box, 'doctor', '--fix')).changes).toEqual([]);
  });
});

test.skipIf(isWindows)('the guard counts as approved only under the path as it was given', async () => {
  const box = sandbox({ 'web/file': '' }, { codex: true });
  await must(box, 'init');
  fs.symlinkSync(box.root, box.path('../link'));
  fs.symlinkSync(box.path('web'), box.path('../inside'));
  const folders = ['.', '../link/project', '../link/project/web', '../inside'];

  const verdicts = async () => {
    const theirs = (await listIn(box, 'hooks/list', folders)).map(({ hooks }) => hooks[0]?.trustStatus === 'trusted');
    for (const [at, folder] of folders.entries()) {
      const { findings } = await doctorIn(box, { cwd: folder });
      const isOn = !findings.some(({ rule }) => rule.startsWith('guard-'));
      expect(isOn, folder).toBe(theirs[at]);
    }
    return theirs;
  };
  const unapproved = box.read(PERSONAL);
  const approveIn = async (folder) => {
    const [{ key, currentHash }] = (await listIn(box, 'hooks/list', [folder]))[0].hooks;
    box.write({ [PERSONAL]: `${unapproved}[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n` });
  };

  await approveIn('.');
  expect(await verdicts()).toEqual([true, false, false, false]);
  await approveIn('../link/project');
  expect(await verdicts()).toEqual([false, true, true, false]);
  expect((await box.json(['doctor', '--live', '--cwd', '../link/project'])).liveGuard.approval).toBe('approved');
});

test('a set-up is named, as information, until it is committed', async () => {
  const box = sandbox(a());
  expect(await findingsOf(box, 'not-committed')).toMatchObject([{ severity: 'info', file: role('a') }]);
  box.git('add', '.');
  expect(await findingsOf(box, 'not-committed')).toHaveLength(1);
  box.git('commit', '--quiet', '--message', 'x');
  expect(await findingsOf(box, 'not-committed')).toEqual([]);
  box.write({ [role('b c')]: roleFile('b'), [`~/${role('mine')}`]: roleFile('mine') });
  expect(await findingsOf(box, 'not-committed')).toMatchObject([{ file: role('b c') }]);
  expect(await findingsOf(sandbox(a(), { git: false }), 'not-committed')).toEqual([]);
});

test.each([
  ['[[skills.config]]\nname = "tidy-imports"\nenabled = false\n', 'tidy-imports'],
  ['[skills]\ninclude_instructions = false\n', 'tidy-imports'],
  ['[skills.bundled]\nenabled = false\n', 'skill-creator'],
])('a role cannot undo %j, and is told so', async (off, skill) => {
  const files = { '~/.agents/skills/tidy-imports/SKILL.md': '---\ndescription: d\n---\n', [PERSONAL]: off };
  const box = sandbox({ ...a(off.replace('false', 'true')), ...files });
  expect((await runCodex(box, spawnA)).requests.find(isChild).raw).not.toContain(`- ${skill}:`);
  expect(await findingsOf(box, 'inert-key')).toMatchObject([{ file: role('a'), line: off.split('\n').length + 2 }]);
  box.write(a(off));
  expect(await findingsOf(box, 'inert-key')).toEqual([]);
});

describe('with another provider', () => {
  const provider = (url) => `model_provider = "p"\nmodel_providers.p = { name = "p", base_url = "${url}" }\n`;

  test('the current tools send the task only encrypted', async () => {
    const { requests } = await runCodex(sandbox(a()), spawnA);
    const parts = requests.find(isChild).body.input.flatMap(({ content }) => content ?? []);
    const holders = parts.filter((part) => JSON.stringify(part).includes('The task.'));
    expect(holders.map(({ type }) => type)).toEqual(['encrypted_content']);
  });

  test.each([
    [provider('http://127.0.0.1:1'), ['warning']],
    [`model = "local"\nfeatures.multi_agent_v2 = true\nmodel_provider = "ollama"\n`, ['warning']],
    [`model = "local"\n${provider('http://127.0.0.1:1')}`, []],
    [provider('http://127.0.0.1:1').replace(' }', ', requires_openai_auth = true }'), ['info']],
    [provider('https://us.api.openai.com/v1'), []],
    ['', []],
  ])('%j gives %j', async (config, severities) => {
    const findings = await findingsOf(sandbox({ ...a(), [PERSONAL]: config }), 'task-encrypted');
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });
});
