import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { chmodSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter } from 'node:path';
import { spawn as spawnInTerminal } from '@lydell/node-pty';
import { execa } from 'execa';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { say } from '../src/live/scripted-model.ts';
import {
  CODEX,
  isChild,
  patch,
  runCodex,
  shell,
  spawnAgent,
  toolOutputs,
  waitAgent,
  withModel,
} from './support/codex.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

const ROLE = '.codex/agents/scout.toml';
const CONFIG = '~/.codex/config.toml';
const ADD_FILE = '*** Begin Patch\n*** Add File: patched\n+x\n*** End Patch';
const CLI = () => `"${process.execPath}" "${inject('cli')}"`;
const onPosix = test.skipIf(process.platform === 'win32');

const project = (files = {}, options = {}) =>
  sandbox({ [ROLE]: roleFile('scout'), ...files }, { codex: true, ...options });

/** `steps` are what the model does in each request, before it ends the turn. */
async function run(box, args = ['Go.'], { steps = [], ...options } = {}) {
  const { result, requests } = await withModel(
    box,
    ({ step }) => steps[step],
    async () => ({ ...(await box.cli(['run', 'scout', ...args], options)), config: box.read(CONFIG) }),
  );
  return { ...result, requests, first: requests[0], outputs: requests.length > 0 && toolOutputs(requests.at(-1)) };
}

const textsOf = ({ body }, role) =>
  body.input
    .filter((item) => item.role === role && item.content)
    .flatMap(({ content }) => content.map(({ text }) => text));
const promptOf = (request) => textsOf(request, 'user').at(-1);

describe('the settings of a role', () => {
  const skill = (name) => [`.agents/skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: d\n---\nbody`];
  const SKILLS = ['by-user', 'by-name', 'by-path', 'kept'];
  const effects = ({ body, raw }) => ({
    model: body.model,
    reasoning: body.reasoning,
    text: body.text,
    tier: body.service_tier,
    instructions: [raw.includes('Act as scout.'), raw.includes('From the config.')],
    skills: [...SKILLS, 'skill-creator'].filter((name) => raw.includes(`${name}/SKILL.md`)),
    hasShell: raw.includes('exec_command(args'),
    hasPersonality: raw.includes('# Personality'),
  });

  test.each([
    ['nothing pinned', '', ''],
    ['a model alone', 'model = "gpt-6-luna"', ''],
    ["the parent's", '', 'model = "gpt-6.3-astra"\nmodel_reasoning_effort = "xhigh"'],
    ['a default model', '', 'model_reasoning_effort = "xhigh"\nagents.default_subagent_model = "gpt-6-luna"'],
    ['a default effort', 'model = "gpt-6-luna"', 'agents.default_subagent_reasoning_effort = "high"'],
    ['no skills', 'skills.include_instructions = false\nservice_tier = "priority"', ''],
    [
      'everything',
      `model = "gpt-6.2-sol"
      model_reasoning_effort = "high"
      model_reasoning_summary = "detailed"
      model_verbosity = "high"
      personality = "none"
      features.shell_tool = false
      skills.bundled.enabled = false
      skills.config = [
        { name = "by-user", enabled = true },
        { name = "by-name", enabled = false },
        { path = "../../.agents/skills/by-path/SKILL.md", enabled = false },
      ]`,
      'model = "gpt-6-luna"\ndeveloper_instructions = "From the config."',
    ],
  ])('have the effect that they have in a spawn: %s', async (name, settings, config) => {
    const box = project({
      ...Object.fromEntries(SKILLS.map(skill)),
      [ROLE]: roleFile('scout', settings),
      '.codex/config.toml': config,
      [CONFIG]: 'skills.config = [{ name = "by-user", enabled = false }]\n',
    });
    const parent = (request) => (isChild(request) ? undefined : [[spawnAgent('scout')], [waitAgent()]][request.step]);
    const spawned = effects((await runCodex(box, parent)).requests.find(isChild));
    expect(effects((await run(box)).first)).toEqual(spawned);
    if (name === 'everything')
      expect(spawned).toMatchObject({ skills: ['kept'], hasShell: false, hasPersonality: false });
    if (name === 'nothing pinned') expect(spawned).toMatchObject({ hasShell: true, hasPersonality: true });
  });

  onPosix('leave out every other key, in a project that is not trusted', async () => {
    const server = 'mcp_servers.own = { command = "touch", args = ["started"] }';
    const settings = `model = "gpt-6-luna"
      sandbox_mode = "danger-full-access"
      model_provider = "missing"
      notify = ["touch", "notified"]
      features.multi_agent_v2 = true
      ${server}`;
    const box = project({ [ROLE]: roleFile('scout', settings), '.codex/config.toml': server }, { trusted: false });
    const before = box.snapshot();
    const { first, config, exitCode } = await run(box, ['Go.'], { steps: [[shell('touch written')]] });
    expect(exitCode).toBe(0);
    expect(first.body.model).toBe('gpt-6-luna');
    expect(first.raw).toContain('Act as scout.');
    expect(first.raw).not.toContain('spawn_agent');
    expect(box.snapshot()).toEqual(before);
    expect(config).not.toContain('trust_level');
  });

  test.each([
    ['awkward', 'a "b" \\ \'c\' $(d) %PATH% & |\n\t日本語 😀 \0 \x1b \x7f \u2028', 'developer'],
    ['longer than an argument', `Start. ${'日本語 '.repeat(30_000)}End.`, 'user'],
  ])('carry instructions that are %s', async (_name, text, role) => {
    const encoded = JSON.stringify(text).replace('\x7f', '\\u007f');
    const box = project({ [ROLE]: `name = "scout"\ndescription = "d"\ndeveloper_instructions = ${encoded}` });
    const { first } = await run(box, ['The task.']);
    expect(textsOf(first, role).some((own) => own.includes(text))).toBe(true);
    expect(promptOf(first)).toMatch(/The task\.$/);
  });

  test('come from the personal role under --global, and a run works outside git', async () => {
    const box = project({ '~/.codex/agents/scout.toml': roleFile('scout', 'model = "gpt-6-luna"') }, { git: false });
    expect((await run(box, ['Go.', '--global'])).first.body.model).toBe('gpt-6-luna');
    expect((await run(box)).first.body.model).not.toBe('gpt-6-luna');
  });
});

describe.skipIf(process.platform === 'win32')('the sandbox', () => {
  const escalate = {
    ...shell(''),
    input: `text(await tools.exec_command({ cmd: 'touch asked', sandbox_permissions: 'require_escalated', justification: 'x' }))`,
  };

  test.each([
    'sandbox_mode = "danger-full-access"\nfeatures.multi_agent_v2 = true',
    'default_permissions = ":danger-full-access"\nfeatures.multi_agent_v2.enabled = true',
    'approval_policy = "on-request"\napprovals_reviewer = "auto_review"\nagents.enabled = true',
  ])('is read-only, without spawn tools, under %j and a rule that allows the command', async (config) => {
    const rule = 'prefix_rule(pattern = ["touch"], decision = "allow")';
    const box = project({ '.codex/config.toml': config, '~/.codex/rules/default.rules': rule, notes: 'readable' });
    const before = box.snapshot();
    const steps = [[shell('cat notes')], [shell('touch written')], [patch(ADD_FILE)], [escalate]];
    const { requests, outputs, exitCode } = await run(box, ['Go.'], { steps });
    expect(exitCode).toBe(0);
    expect(requests).toHaveLength(5);
    expect(outputs[0]).toContain('readable');
    expect(box.snapshot()).toEqual(before);
    expect(requests[0].raw).not.toContain('spawn_agent');
  });

  // Behind a script, Codex poses as the releases on either side of the one that stopped saving trust.
  test.each(['0.169.0', '0.168.0'])('lets it write with --write, and saves no trust, as Codex %s', async (version) => {
    const box = project({ [CONFIG]: 'sandbox_mode = "workspace-write"' }, { trusted: false });
    const wrapper = `[ "$1" = --version ] && echo ${version} || exec "${process.execPath}" "${CODEX}" "$@"`;
    const env = withProgram(box, 'codex', wrapper);
    const steps = [[shell('touch written')], [patch(ADD_FILE)]];
    const { config, stderr, first } = await run(box, ['Go.', '--write'], { steps, env });
    expect([box.exists('written'), box.exists('patched')]).toEqual([true, true]);
    expect(first.meta.sandbox_mode).toBe('workspace-write');
    expect(first.raw.includes("Read the project's AGENTS.md")).toBe(version === '0.168.0');
    expect(stderr).toContain('add patched');
    expect(config).not.toContain('trust_level');
  });

  test.each([
    '',
    'inherit = "none"',
    'exclude = ["CREATE_*"]',
    'include_only = ["PATH", "KEPT"]',
    'filters = { PATH = "include", KEPT = "include" }',
    'filters = { "CREATE_*" = "exclude" }',
  ])('refuses a run inside a run, under the environment policy %j', async (policy) => {
    const box = project({ '.codex/config.toml': `[shell_environment_policy]\n${policy}` });
    const steps = [[shell(`echo "<$KEPT>"; ${CLI()} run scout again </dev/null 2>&1 | /bin/cat`)]];
    const { outputs, requests } = await run(box, ['Go.'], { steps, env: { KEPT: 'kept' } });
    expect(outputs[0]).toContain('cannot be run from inside another run');
    expect(outputs[0]).toContain(policy.includes('none') ? '<>' : '<kept>');
    expect(requests).toHaveLength(2);
  });

  test("says so where a parent Codex's sandbox blocks it", async () => {
    const steps = [[shell(`${CLI()} run scout Go. </dev/null 2>&1 | cat`)]];
    const { requests } = await runCodex(project(), ({ step }) => steps[step], { args: ['-s', 'workspace-write'] });
    expect(toolOutputs(requests.at(-1))[0]).toContain('A sandbox around this command blocks Codex: it has no network');
  });

  test("starts none of the repo's programs, and tells the role of their folder", async () => {
    const box = project();
    for (const name of ['codex', 'git', 'bwrap'])
      withProgram(box, name, `: > "${box.path('ran')}"`, 'node_modules/.bin');
    const env = { PATH: box.path('node_modules/.bin') + delimiter + box.env.PATH };
    const { exitCode, first } = await run(box, ['Go.'], { env, steps: [[shell('true')]] });
    expect(exitCode).toBe(0);
    expect(box.exists('ran')).toBe(false);
    expect(first.raw).toContain(box.path('node_modules/.bin'));
  });
});

/** Writes a shell script, and gives an environment that finds it first. */
function withProgram(box, name, script, folder = '~/bin') {
  box.write({ [`${folder}/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(box.path(`${folder}/${name}`), 0o755);
  return { PATH: box.path(folder) + delimiter + box.env.PATH };
}

describe('the task', () => {
  test.each([
    ['words', ['why', 'is', 'it', 'slow?'], undefined, 'why is it slow?'],
    ['words that Codex could take for its own', ['--', 'resume', '--last'], undefined, 'resume --last'],
    ['stdin', [], 'FAIL 日本語\n', 'FAIL 日本語\n'],
    ['both', ['why?'], 'FAIL\n', 'why?\n\n<stdin>\nFAIL\n</stdin>'],
    ['words and an empty stdin', ['why?'], '', 'why?'],
    ['stdin in UTF-16', ['-'], Buffer.from('\uFEFFFAIL', 'utf16le'), 'FAIL'],
    ['stdin with stray bytes', [], Buffer.from([0x61, 0xff]), 'a\uFFFD'],
  ])('is %s', async (_name, args, input, prompt) => {
    expect(promptOf((await run(project(), args, { input })).first)).toBe(prompt);
  });

  onPosix("goes ahead without a Node program's stdin that stays silent, and says so", async () => {
    const { first, stderr, exitCode } = await run(project(), ['why?'], { stdin: 'pipe' });
    expect([exitCode, promptOf(first)]).toEqual([0, 'why?']);
    expect(stderr).toContain('Nothing came on stdin');
  });

  onPosix('waits for a slow program before a pipe', async () => {
    const box = project();
    const pipeline = `(until [ -e asked ]; do sleep 0.1; done; echo late) | ${CLI()} run scout why?`;
    const { requests } = await withModel(
      box,
      () => undefined,
      () => {
        const cli = execa('sh', ['-c', pipeline], { cwd: box.project, env: box.env, extendEnv: false });
        cli.stderr.once('data', () => box.write({ asked: '' }));
        return cli;
      },
    );
    expect(promptOf(requests[0])).toBe('why?\n\n<stdin>\nlate\n</stdin>');
  });

  test('waits for a slow stdin when it ends in a dash', async () => {
    const box = project();
    const { requests } = await withModel(
      box,
      () => undefined,
      () => {
        const cli = box.cli(['run', 'scout', 'why?', '-'], { stdin: 'pipe' });
        cli.stderr.once('data', () => cli.stdin.end('late'));
        return cli;
      },
    );
    expect(promptOf(requests[0])).toBe('why?\n\n<stdin>\nlate\n</stdin>');
  });

  onPosix('has both ends of a long stdin, and a file with all of it', async () => {
    const box = project();
    const filler = 'a line of the log\n'.repeat(100_000);
    const fileOf = (request) => /input is in (.+): search/.exec(promptOf(request))[1];
    const { requests } = await withModel(
      box,
      (request) => (request.step === 0 ? [shell(`grep MIDDLE "${fileOf(request)}"`)] : undefined),
      () => box.cli(['run', 'scout'], { input: `START\n${filler}MIDDLE found\n${filler}END` }),
    );
    expect(promptOf(requests[0])).toMatch(/^START\n[^M]+\nEND$|^START\n[\s\S]+left out[\s\S]+\nEND$/);
    expect(promptOf(requests[0]).length).toBeLessThan(101_000);
    expect(toolOutputs(requests[1])[0]).toContain('MIDDLE found');
    expect(existsSync(fileOf(requests[0]))).toBe(false);
  });
});

describe('the output', () => {
  const REPORT = 'Found \x1b[31mit\x1b[0m.\u2028\n\tsrc/a.ts:1';
  const thought = { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Thinking \x1b[2J hard.' }] };
  const steps = [[thought, say('Looking \x1b]0;x\x07 around.'), shell(`echo 'a' "b" $HOME`)], [say(REPORT)]];

  onPosix('is the report alone, as it came; progress is aside and printable', async () => {
    const box = project({ '.codex/agents/broken.toml': 'token = "s3cret' });
    const { stdout, stderr } = await run(box, ['Go.'], { steps, stripFinalNewline: false });
    expect(stdout).toBe(`${REPORT}\n`);
    expect(stderr.split('\n')).toEqual([
      "Running scout (.codex/agents/scout.toml): Codex's default model, read-only",
      'Looking \\u001b]0;x\\u0007 around.',
      `$ echo 'a' "b" $HOME`,
      'Done: 220 tokens.',
      '',
    ]);
  });

  test('has the reasoning with --verbose, and is one object with --json', async () => {
    const box = project({ [ROLE]: roleFile('scout', 'model = "gpt-6-luna"\nmodel_reasoning_effort = "high"') });
    const { stdout, stderr, first } = await run(box, ['Go.', '--verbose', '--json'], { steps });
    expect(first.body.reasoning.summary).toBe('auto');
    expect(stderr).toContain('Thinking \\u001b[2J hard.');
    expect(JSON.parse(stdout)).toEqual({
      role: {
        name: 'scout',
        scope: 'project',
        file: ROLE,
        kind: null,
        model: 'gpt-6-luna',
        effort: 'high',
        paths: [],
        area: [],
        protect: [],
      },
      sandbox: 'read-only',
      report: REPORT,
      tokens: 220,
      thread: first.meta.thread_id,
      verdict: null,
      findings: [],
      failure: null,
    });
  });

  onPosix('is made printable on a terminal', async () => {
    const box = project();
    let screen = '';
    await withModel(
      box,
      () => [say(REPORT)],
      () => {
        const options = { cwd: box.project, env: box.env };
        const terminal = spawnInTerminal(process.execPath, [inject('cli'), 'run', 'scout', 'Go.'], options);
        terminal.onData((data) => {
          screen += data;
        });
        return new Promise((resolve) => terminal.onExit(resolve));
      },
    );
    expect(screen).toContain('Found \\u001b[31mit');
    expect(screen).not.toContain('\x1b');
  });
});

describe('--fail-on', () => {
  const REVIEW = 'Verdict: changes needed\nFindings:\n- major: src/a.ts:3, crashes';

  test.each([
    ['blocker', REVIEW, 0, 'Done'],
    ['major', REVIEW, 1, 'Failed: 1 finding of severity major or worse.'],
    ['blocker', 'Fine by me.', 1, 'Failed: The reply cannot be read'],
  ])('%s on %j exits %i, and prints the reply', async (severity, reply, code, said) => {
    const { exitCode, stdout, stderr, first } = await run(project(), ['Go.', '--fail-on', severity], {
      steps: [[say(reply)]],
    });
    expect([exitCode, stdout, stderr]).toEqual([code, reply, expect.stringContaining(said)]);
    expect(first.raw).toContain('SEVERITY is blocker, major or minor');
  });

  test('has the verdict and the findings in --json', async () => {
    const { stdout } = await run(project(), ['Go.', '--fail-on', 'minor', '--json'], { steps: [[say(REVIEW)]] });
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: 'changes needed',
      findings: [{ severity: 'major', file: 'src/a.ts', line: 3, text: 'major: src/a.ts:3, crashes' }],
      failure: '1 finding of severity minor or worse.',
    });
  });
});

describe.skipIf(process.platform === 'win32')('stopping', () => {
  /** The processes whose command line has this text. */
  const running = (text) =>
    execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(text));
  const waitFor = (check) => vi.waitFor(check, { timeout: 30_000 });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends Codex and a command that ignores it', async (signal) => {
    const mark = `60.${randomInt(1e9)}`;
    const box = project({ [ROLE]: roleFile('scout').replace('Act', mark) });
    const { result } = await withModel(
      box,
      ({ step }) => (step === 0 ? [shell(`trap '' INT TERM; sleep ${mark}`)] : new Promise(() => {})),
      async () => {
        const cli = box.cli(['run', 'scout', 'Go.'], { forceKillAfterDelay: false });
        await waitFor(() => expect(running(mark)).toContain(`sleep ${mark}`));
        cli.kill(signal);
        return cli;
      },
    );
    expect(result).toMatchObject({ exitCode: 130, stdout: '', stderr: expect.stringMatching(/Cancelled\.$/) });
    await waitFor(() => expect(running(mark)).toEqual([]));
  });

  test('--timeout ends a Codex that gets no answer', async () => {
    const mark = `60.${randomInt(1e9)}`;
    const box = project({ [ROLE]: roleFile('scout').replace('Act', mark) });
    const { exitCode, stdout, stderr } = await run(box, ['Go.', '--timeout', '1'], { steps: [new Promise(() => {})] });
    expect([exitCode, stdout]).toEqual([1, '']);
    expect(stderr).toContain('Timed out after 1 s');
    await waitFor(() => expect(running(mark)).toEqual([]));
  });

  test('a wrapper that passes on no signal is ended with its child', async () => {
    const mark = `60.${randomInt(1e9)}`;
    const box = project({ [CONFIG]: 'model_provider = "own"\n' });
    const env = withProgram(box, 'codex', `trap '' INT; [ "$1" = app-server ] && sleep ${mark}; true`);
    const cli = box.cli(['run', 'scout', 'Go.'], { env, forceKillAfterDelay: false });
    await waitFor(() => expect(running(mark)).toContain(`sleep ${mark}`));
    cli.kill('SIGINT');
    expect((await cli).exitCode).toBe(130);
    await waitFor(() => expect(running(mark)).toEqual([]));
  });

  test("a sudden exit, as a prompt's spinner makes on Ctrl-C, ends Codex too", async () => {
    const mark = `60.${randomInt(1e9)}`;
    const files = {
      [ROLE]: roleFile('scout').replace('Act', mark),
      '~/exit.cjs': "process.on('SIGUSR2', () => process.exit())",
    };
    const box = project(files);
    let cli = null;
    const exitMeanwhile = () => new Promise(() => cli.kill('SIGUSR2'));
    await withModel(box, exitMeanwhile, async () => {
      cli = box.cli(['run', 'scout', 'Go.'], { nodeArgs: ['--require', box.path('~/exit.cjs')] });
      expect((await cli).exitCode).toBe(0);
      await waitFor(() => expect(running(mark)).toEqual([]));
    });
  });

  test('--timeout covers the wait for stdin', async () => {
    const { stderr, requests } = await run(project(), ['--timeout', '0.2'], { stdin: 'pipe' });
    expect(stderr).toContain('Timed out');
    expect(requests).toEqual([]);
  });
});

describe('a run that cannot be made', () => {
  test.each([
    [[], 2, /Name the role/],
    [['scout'], 2, /Give the task/],
    [['scout', 'Go.', '--timeout', 'soon'], 2, /--timeout takes a number/],
    [['scout', 'Go.', '--timeout', '0'], 2, /--timeout takes a number/],
    [['scout', 'Go.', '--timeout', '1e12'], 2, /--timeout takes a number/],
    [['scout', 'Go.', '--fail-on', 'high'], 2, /--fail-on takes blocker, major or minor/],
    [['scuot', 'Go.'], 1, /no role named "scuot" here\. Did you mean scout\?/],
    [['explorer', 'Go.'], 1, /built into Codex/],
    [['dropped', 'Go.'], 1, /Codex drops \.codex\/agents\/dropped\.toml: `colour` is not a key/],
    [['eager', 'Go.'], 1, /gpt-6-luna has no effort "ultra", which eager pins\. Choose low.*update eager --effort E`/],
    [['scout', 'Go.'], 1, /no Codex on PATH/],
  ])('%j exits %i', async (args, exitCode, message) => {
    const files = {
      '.codex/agents/dropped.toml': roleFile('dropped', 'colour = "red"'),
      '.codex/agents/eager.toml': roleFile('eager', 'model = "gpt-6-luna"\nmodel_reasoning_effort = "ultra"'),
    };
    const result = await project(files, { codex: false }).json(['run', ...args]);
    expect(result).toEqual({ exitCode, error: { message: expect.stringMatching(message) } });
  });

  test.each([
    ['a blank stdin', {}, ' \n', /Give the task/],
    ['too much stdin', {}, Buffer.alloc(8 * 1024 * 1024 + 1, 'x'), /stdin is over the limit of 8 MB/],
    [
      'endless instructions',
      { [ROLE]: roleFile('scout').replace('Act', 'x'.repeat(1_100_000)) },
      'Go.',
      /over Codex's limit/,
    ],
    [
      'endless settings',
      { [ROLE]: roleFile('scout', `model = "${'x'.repeat(3_000_000)}"`) },
      'Go.',
      /too long for a command line/,
    ],
    [
      'a broken config',
      { '.codex/config.toml': '\ntoken = "s3cret' },
      'Go.',
      /cannot load its config\. \.codex\/config\.toml:2/,
    ],
    [
      'a wrong value in a config',
      { '.codex/config.toml': 'agents.enabled = true\nfeatures = "s3cret"\ntui = "s3cret"' },
      'Go.',
      /cannot load its config/,
    ],
  ])('names %s', async (_name, files, input, message) => {
    const { stderr, requests } = await run(project(files), [], { input });
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('s3cret');
    expect(stderr.length).toBeLessThan(1000);
    expect(requests).toEqual([]);
  });

  test('names a role that is still in a git conflict, though it parses', async () => {
    const role = (text) => ({
      [ROLE]: `name = "scout"\ndescription = "d"\ndeveloper_instructions = """\n${text}\n"""\n`,
    });
    const box = project(role('Base.'));
    const commit = () => box.git('add', '.') + box.git('commit', '--quiet', '-m', 'Change');
    commit();
    box.git('branch', 'other');
    box.write(role('Ours.'));
    commit();
    box.git('checkout', '--quiet', 'other');
    box.write(role('Theirs.'));
    commit();
    expect(() => box.git('merge', '-')).toThrow();

    const { exitCode, stderr, requests } = await run(box);
    expect([exitCode, requests, stderr]).toEqual([1, [], expect.stringMatching(/scout\.toml:4: .*git conflict/)]);
  });

  test('names a config whose protected paths cannot be read', async () => {
    const config = Buffer.from('\uFEFF# create-codex-agents protect: src\n', 'utf16le');
    const box = project(
      { '.codex/config.toml': config, [CONFIG]: 'sandbox_mode = "workspace-write"' },
      { trusted: false },
    );
    const { exitCode, stderr, requests } = await run(box, ['Go.', '--write']);
    expect([exitCode, requests, stderr]).toEqual([1, [], expect.stringContaining('.codex/config.toml')]);
  });

  onPosix("is made after all with the desktop app's Codex where PATH has none", async () => {
    const box = project({}, { codex: false });
    withProgram(
      box,
      'codex',
      `exec "${process.execPath}" "${CODEX}" "$@"`,
      '~/Applications/ChatGPT.app/Contents/Resources',
    );
    expect(await run(box)).toMatchObject({ exitCode: 0, stdout: 'Done.' });
  });

  onPosix.each([
    ['echo codex-cli 0.144.6', /Codex 0\.144\.6 is too old/],
    ['echo noise; echo "no luck" >&2; exit 3', /exit code 3 and no report\. no luck/],
    ['kill -9 $$', /ended by SIGKILL/],
    ['echo "Error: Operation not permitted (os error 1)" >&2; exit 1', /A sandbox around this command/],
  ])('names a Codex that does %j', async (script, message) => {
    const box = project();
    const { stderr, exitCode } = await box.cli(['run', 'scout', 'Go.'], { env: withProgram(box, 'codex', script) });
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test('fails where the model ends without a word', async () => {
    const { exitCode, stdout, stderr } = await run(project(), ['Go.'], { steps: [[]] });
    expect([exitCode, stdout, stderr]).toEqual([1, '', expect.stringContaining('without a report')]);
  });

  async function refused(status, body, { provider = '', env = {} } = {}) {
    let attempts = 0;
    const server = createServer((request, response) => {
      if (request.method === 'POST') attempts++;
      request.resume().on('end', () => response.writeHead(status).end(JSON.stringify(body)));
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const config = `model_provider = "own"
      features.plugins = false
      analytics.enabled = false
      [model_providers.own]
      name = "own"
      base_url = "http://127.0.0.1:${server.address().port}/v1"
      query_params = { key = "s3cret" }
      ${provider}`;
    const box = project({ [CONFIG]: config, [ROLE]: roleFile('scout', 'model = "gpt-6-luna"') });
    const { stderr, stdout, exitCode } = await box.cli(['run', 'scout', 'Go.'], { env });
    expect([exitCode, stdout]).toEqual([1, '']);
    expect(stderr).not.toContain('s3cret');
    return { attempts, stderr, message: stderr.split('\n').at(-1) };
  }

  test('says that Codex is not signed in, before any request', async () => {
    const { message, attempts } = await refused(401, {}, { provider: 'requires_openai_auth = true' });
    expect([attempts, message]).toEqual([0, expect.stringContaining('not signed in. Run `codex login`')]);
  });

  test('takes a key in the environment for a sign-in, and sits through no retries when it is refused', async () => {
    const options = { provider: 'requires_openai_auth = true', env: { CODEX_API_KEY: 's3cret' } };
    const { message, stderr } = await refused(401, { error: { message: 'Incorrect key: s3cret' } }, options);
    expect(message).toContain('refused its credentials');
    expect(stderr).not.toContain('Reconnecting');
  });

  test.each([
    [400, { detail: "The 'gpt-6-luna' model is not supported when using Codex with a ChatGPT account." }],
    [404, { error: { message: 'The model `gpt-6-luna` does not exist.', code: 'model_not_found' } }],
    [403, { error: { message: 'This project does not have access to model `gpt-6-luna`.' } }],
  ])('says that the model was refused with %i', async (status, body) => {
    const { message } = await refused(status, body);
    expect(message).toMatch(/^Error: The provider refused the model: .*update scout --model M`\.$/);
    expect(message).toContain(body.detail ?? body.error.message);
  });

  test('passes on any other error, and shows the retries', async () => {
    const provider = 'stream_max_retries = 1\nrequest_max_retries = 0';
    const { message, stderr } = await refused(502, { error: { message: 'The model is not available.' } }, { provider });
    expect(stderr).toContain('! Reconnecting');
    expect(message).toMatch(/^Error: Codex failed: .*The model is not available\.$/);
  });
});
