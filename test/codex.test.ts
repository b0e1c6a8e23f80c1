import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findCodex } from '../src/codex/catalog.ts';
import { openSetup } from '../src/codex/setup.ts';
import { spawnEveryRole } from '../src/live/index.ts';
import { say } from '../src/live/scripted-model.ts';
import { isChild, patch, runCodex, shell, spawnAgent, toolOutputs, waitAgent, withModel } from './support/codex.ts';
import { CONFIG, isWindows, must, role } from './support/fixtures.ts';
import { roleFile, sandbox } from './support/sandbox.ts';
import { terminal } from './support/terminal.ts';

// What we write, as the real Codex sees it.

const BLOCK_END = 'create-codex-agents:end';
const spawning =
  (name, child = () => undefined) =>
  (request) =>
    isChild(request) ? child(request) : [[spawnAgent(name)], [waitAgent()]][request.step];

/** The custom roles in the spawn tool's description, or nothing without that tool. */
function offered(request) {
  const tools = request?.body.tools ?? request?.body.input.find(({ type }) => type === 'additional_tools').tools ?? [];
  const spawn = tools.flatMap((tool) => tool.tools ?? []).find(({ name }) => name === 'spawn_agent');
  const names = [...(spawn?.parameters.properties.agent_type?.description ?? '').matchAll(/^(.+): \{$/gm)].map(
    ([, name]) => name,
  );
  return names.slice(0, names.indexOf('default')).sort();
}

test('the standard set-up loads without a warning, and adds at most 2,400 bytes', async () => {
  const box = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}' }, { codex: true });
  const [bare] = (await runCodex(box)).requests;
  await must(box, 'init');
  const { requests, warnings } = await runCodex(box);
  expect(warnings).toEqual([]);
  expect(offered(requests[0])).toEqual(['explorer', 'reviewer', 'worker']);
  expect(requests[0].raw).toContain(JSON.stringify(box.read('AGENTS.md').trim()).slice(1, -1));
  expect(requests[0].raw).toContain('feature-delivery/SKILL.md');
  const added = Buffer.byteLength(requests[0].raw) - Buffer.byteLength(bare.raw);
  console.info(`The standard set-up adds ${added} bytes to the first request.`);
  expect(added).toBeLessThanOrEqual(2400);
  expect((await runCodex(box, undefined, { prompt: '$feature-delivery go' })).requests[0].raw).toContain('Input gate');
});

test("an added role's text and settings reach the child", async () => {
  const box = sandbox({}, { codex: true });
  const purpose = 'review \\d """ C:\\Users\\例 {{x}} --> <b>&';
  const flags =
    '--verbosity high --summary detailed --personality none --nickname Ada --disable shell_tool --disable-skill feature-delivery';
  await must(box, 'add', '検査', '--purpose', purpose, ...flags.split(' '));
  const { requests, warnings } = await runCodex(box, spawning('検査'));
  const child = requests.find(isChild);
  expect(warnings).toEqual([]);
  expect(child.raw).toContain(JSON.stringify(purpose).slice(1, -1));
  expect([child.body.text.verbosity, child.body.reasoning.summary]).toEqual(['high', 'detailed']);
  // The block in AGENTS.md names the skill too, so look for its entry in Codex's own list.
  for (const gone of ['- feature-delivery: ', '# Personality', '### `exec_command`']) {
    expect([requests[0].raw.includes(gone), child.raw.includes(gone)]).toEqual([true, false]);
  }
});

test.each([
  ['a long AGENTS.md', { 'AGENTS.md': `${'x'.repeat(32_690)}\nTHEIR END` }, '.'],
  ['an override', { 'AGENTS.md': 'hidden', 'AGENTS.override.md': 'THEIR END' }, '.'],
  ['a fallback', { 'CLAUDE.md': 'THEIR END', [CONFIG]: 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' }, '.'],
  ["a subfolder's long AGENTS.md", { 'a/b/AGENTS.md': `${'x'.repeat(32_690)}\nTHEIR END` }, 'a/b'],
])("beside %s, Codex reads the block and all the user's text", async (_name, files, cwd) => {
  const box = sandbox(files);
  await must(box, 'init');
  const [{ raw }] = (await runCodex(box, undefined, { cwd })).requests;
  expect([raw.includes('THEIR END'), raw.includes(BLOCK_END)]).toEqual([true, true]);
});

test('a personal set-up and a project one work side by side', async () => {
  const box = sandbox();
  await must(box, 'add', 'mine', '--kind', 'explorer', '--global');
  await must(box, 'init', '--roles', 'worker');
  const { requests, warnings } = await runCodex(box, undefined, {
    prompt: '$feature-delivery $personal-feature-delivery',
  });
  expect([warnings, offered(requests[0])]).toEqual([[], ['mine', 'worker']]);
  expect(requests[0].raw.match(/## 1\. Input gate/g)).toHaveLength(2);
});

test.skipIf(isWindows).each([
  ['hooks.json', {}],
  [
    "the user's hooks in the config",
    { [CONFIG]: '[[hooks.Stop]]\nhooks = [{ type = "command", command = "true" }]\n' },
  ],
])('the guard that init puts in %s lets a reviewer read and check, but not write', async (_name, files) => {
  const box = sandbox({ ...files, 'notes.txt': 'READ ME\n', Makefile: 'test:\n\twc -w notes.txt\n' });
  const original = box.snapshot();
  await must(box, 'init');
  const before = box.snapshot();
  const steps = [
    shell('cat notes.txt'),
    shell('make test'),
    shell('echo x > notes.txt'),
    patch('*** Begin Patch\n*** Add File: new.txt\n+x\n*** End Patch'),
  ];
  const script = spawning('reviewer', ({ step }) => steps[step] && [steps[step]]);
  const { requests, warnings } = await runCodex(box, script, {
    args: ['-s', 'workspace-write', '--dangerously-bypass-hook-trust'],
  });
  expect(toolOutputs(requests.findLast(isChild))).toEqual(
    [/READ ME/, /2 notes/, /blocked|denied/i, /blocked|denied/i].map((own) => expect.stringMatching(own)),
  );
  expect(warnings.filter((warning) => !warning.includes('bypass-hook-trust'))).toEqual([]);
  expect(box.snapshot()).toEqual(before);
  await must(box, 'remove', '--all');
  expect(box.snapshot()).toEqual(original);
});

describe('list agrees with Codex', () => {
  const A = { [role('a')]: roleFile('a') };
  const V1 = { '~/.codex/config.toml': 'model = "not-in-the-catalog"\n' };
  const table = (name, rest = '') => `[agents.${name}]\ndescription = "d"\n${rest}\n`;

  test.each([
    [
      'files of every sort',
      {
        ...A,
        [role('.h/b')]: `\uFEFF${roleFile(' b ')}`,
        [role('c')]: roleFile('c', 'x = 1'),
        [role('')]: roleFile('d'),
        [role('e')]: roleFile('\\u0085'),
        [role('f')]: roleFile('f', 'model_context_window = 99999999999999999999'),
      },
    ],
    [
      'tables',
      {
        ...A,
        '.codex/r.toml': 'name = "other"',
        '.codex/s.toml': 'developer_instructions = " "',
        [CONFIG]:
          table('t', 'config_file = "r.toml"') +
          table('u', 'config_file = "s.toml"') +
          table('v', 'config_file = "no"') +
          table('w', 'nickname_candidates = []'),
      },
    ],
    [
      'an inherited description',
      {
        [`~/${role('a')}`]: roleFile('a'),
        [role('a')]: 'name = "a"\ndeveloper_instructions = "x"',
        [role('b')]: 'name = "b"\ndeveloper_instructions = "x"',
      },
    ],
    [
      'both thread names',
      { ...A, [CONFIG]: `[agents]\nmax_threads = 0\nmax_concurrent_threads_per_session = 2\n${table('t')}` },
    ],
    [
      'a mistake that a higher layer covers',
      {
        ...A,
        '~/.codex/config.toml': `[agents]\nmax_threads = "x"\n${table('p')}`,
        [CONFIG]: `[agents]\nmax_threads = 2\n${table('t')}`,
      },
    ],
    ['a root key below [agents]', { ...A, [CONFIG]: '[agents]\nmodel = "x"' }],
    ['a missing instructions file', { ...A, [CONFIG]: 'model_instructions_file = "no.md"' }],
    ['the old switch, on a current model', { ...A, [CONFIG]: 'features.multi_agent = false' }],
    ['the old switch, on an older model', { ...A, ...V1, [CONFIG]: 'features.collab = false' }],
    ['a depth of 0, on an older model', { ...A, ...V1, [CONFIG]: 'agents.max_depth = 0' }],
    ['a subfolder', { ...A, [`sub/${role('b')}`]: roleFile('b'), [`other/${role('c')}`]: roleFile('c') }, 'sub'],
  ])('on %s', async (_name, files, cwd = '.') => {
    const box = sandbox(files);
    const predicted = JSON.parse((await box.cli(['list', '--json'], { cwd: box.path(cwd) })).stdout).roles;
    expect(predicted.map(({ name }) => name)).toEqual(offered((await runCodex(box, undefined, { cwd })).requests[0]));
  });

  test('on the trust of a worktree', async () => {
    const box = sandbox(A);
    box.git('add', '.');
    box.git('commit', '--quiet', '--message', 'roles');
    box.git('worktree', 'add', '--quiet', '../tree');
    expect((await box.json(['list', '--cwd', '../tree'])).trust).toBe('trusted');
    expect(offered((await runCodex(box, undefined, { cwd: '../tree' })).requests[0])).toEqual(['a']);
    fs.writeFileSync(box.path('~/.codex/config.toml'), '');
    expect((await box.json(['list', '--cwd', '../tree'])).trust).toBe('unset');
    expect(offered((await runCodex(box, undefined, { cwd: '../tree' })).requests[0])).toEqual([]);
  });
});

test('an old set-up works after doctor --fix and update, and is back after remove and undo', async () => {
  const box = sandbox({
    [CONFIG]: '[features]\nmulti_agent = true\n[agents]\nmax_threads = "2"\ndefault_subagent_model = "gpt-5.4"\n',
    [role('old')]: 'description = "d"\nmodel = "gpt-5.4-mini"\ntools = ["Read"]\n[instructions]\ntext = "OLD TEXT"\n',
  });
  expect((await runCodex(box)).requests).toEqual([]);
  await box.cli(['doctor', '--fix', '--yes']);
  const [{ model }] = (await must(box, 'update')).roles;
  await must(box, 'remove', 'old');
  expect(offered((await runCodex(box)).requests[0])).toEqual([]);
  await must(box, 'undo');
  const { requests, warnings } = await runCodex(box, spawning('old'));
  expect(warnings).toEqual([]);
  expect(requests.find(isChild)).toMatchObject({ body: { model }, raw: expect.stringContaining('OLD TEXT') });
});

test('doctor --live spawns each role on its own model and effort, and tells which cannot be', async () => {
  const box = sandbox({}, { codex: true });
  const { roles } = await must(box, 'init');
  const expected = roles.map(({ name, model, effort }) => ({ name, spawned: true, model, effort }));
  const { live } = await must(box, 'doctor', '--live', '--strict');
  expect(live).toEqual(expected.toSorted((a, b) => (a.name < b.name ? -1 : 1)));
  box.write({ [role('bad')]: roleFile('bad', 'model = "gpt-6-luna"\nmodel_reasoning_effort = "ultra"') });
  const { stdout, stderr, exitCode } = await box.cli(['doctor', '--live']);
  expect(stdout).toMatch(/live-spawn-failed\n.*`ultra` is not supported[\s\S]*bad +NO/);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('4 of 4')]);
});

test('each standard role is spawned with its own instructions alone', async () => {
  const box = sandbox({}, { codex: true });
  const { roles } = await must(box, 'init');
  const children = [];
  for (const name of ['HOME', 'USERPROFILE', 'CODEX_HOME', 'PATH']) vi.stubEnv(name, box.env[name]);
  onTestFinished(() => vi.unstubAllEnvs());
  const setup = openSetup({ cwd: box.project });
  await spawnEveryRole(setup, await findCodex(setup), {
    observe: (request) => isChild(request) && children.push(request),
  });
  const texts = roles.map(({ file }) => JSON.stringify(box.toml(file).developer_instructions.trim()).slice(1, -1));
  for (const [index, { model, effort }] of roles.entries()) {
    // A read-only role is spawned again, to try the guard.
    const own = children.filter(({ raw }) => raw.includes(texts[index]));
    expect([own[0].body.model, own[0].body.reasoning.effort]).toEqual([model, effort]);
    for (const { raw } of own) expect(texts.filter((text) => raw.includes(text))).toEqual([texts[index]]);
  }
});

describe('add --draft', () => {
  const ARGS = ['add', 'docs', '--purpose', 'write the docs', '--budget', 'balanced', '--draft'];
  const DRAFT = { description: 'Use for the manual.', instructions: '- Pages live in "manual\\".' };
  const answering = (words) => () => [say(words)];

  test('says that it spends tokens, shows the draft, and keeps our frame around it', async () => {
    const box = sandbox({}, { codex: true });
    const { result } = await withModel(box, answering(JSON.stringify(DRAFT)), () => box.cli([...ARGS, '--yes']));
    expect(result.stderr).toMatch(/spends tokens[\s\S]*Description: Use for the manual/);
    const { description, developer_instructions } = box.toml(role('docs'));
    expect(description).toBe(DRAFT.description);
    for (const part of ['Purpose: write the docs', DRAFT.instructions, 'Spawn no agents'])
      expect(developer_instructions).toContain(part);
  });

  test("falls back on the template's text, and spends nothing on a role that cannot be written", async () => {
    const box = sandbox({}, { codex: true });
    const spent = async (args) => (await withModel(box, answering('No.'), () => box.cli(args))).requests.length;
    expect(await spent(ARGS)).toBe(0);
    const { result } = await withModel(box, answering('No.'), () => must(box, ...ARGS));
    expect(result.notices[0]).toContain("template's text");
    expect(box.toml(role('docs')).description).toContain('Use to write the docs');
    expect(await spent([...ARGS, '--yes', '--kind', 'reviewer'])).toBe(0);
  });

  test.skipIf(isWindows)('the wizard shows the draft before anything is written', async () => {
    const box = sandbox({}, { codex: true });
    await withModel(box, answering(JSON.stringify(DRAFT)), async () => {
      const wizard = terminal(box, ARGS.slice(0, -1));
      await wizard.choose('Create this role', 'More settings');
      await wizard.choose('Which setting', 'Let Codex draft');
      await wizard.asks('Which text');
      expect([wizard.text(), box.snapshot()]).toEqual([expect.stringContaining(DRAFT.instructions), {}]);
      await wizard.answer('Which text');
      await wizard.answer('Change these');
      await wizard.exit();
    });
    expect(box.toml(role('docs')).description).toBe(DRAFT.description);
  });
});
