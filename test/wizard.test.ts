import { execa } from 'execa';
import { describe, expect, inject, test } from 'vitest';
import { CONFIG, isWindows, must, role } from './support/fixtures.ts';
import { roleFile, sandbox } from './support/sandbox.ts';
import { terminal } from './support/terminal.ts';

const down = (times) => Array(times).fill('down');
const BOOTSTRAP = ['Which roles', 'Which budget', 'Which extras', 'Create these roles', 'Change these'];
const ADDING = [['What is this role for', 'write docs'], ['Create this role'], ['Change th']];

/** Runs the command that the wizard printed, in a fresh project. */
async function replay(wizard) {
  const command = /one command:\ncreate-codex-agents (.*)/.exec(wizard.text())[1];
  const box = sandbox();
  await execa('bash', ['-c', `"$0" "$1" ${command}`, process.execPath, inject('cli')], {
    cwd: box.project,
    env: box.env,
    extendEnv: false,
  });
  return box.snapshot();
}

describe.skipIf(isWindows)('in a terminal', () => {
  test('Enter alone gives what --yes gives, and NO_COLOR no colour', async () => {
    const [box, other] = [sandbox(), sandbox()];
    const wizard = terminal(box, [], { NO_COLOR: '1' });
    await wizard.asks('Which roles');
    expect(wizard.screen()).toMatch(
      /Project.*project\n.*Codex.*not on PATH.*\n.*Models.*snapshot.*\n.*Roles.*none yet\n.*Trust.*trusted/,
    );
    for (const question of BOOTSTRAP) await wizard.answer(question);
    expect(await wizard.exit()).toBe(0);
    await must(other, 'init');
    expect(box.snapshot()).toEqual(other.snapshot());
    expect(wizard.overflow()).toEqual([]);
    expect(
      wizard
        .raw()
        .split('\x1b[')
        .filter((code) => /^[349][0-7]m/.test(code)),
    ).toEqual([]);
  });

  test('every answer of a bootstrap is in the command that it prints', async () => {
    const box = sandbox();
    const wizard = terminal(box);
    await wizard.answer('Which roles', 'space', 'up', 'space');
    await wizard.answer(
      'What is this role for',
      "決済まわりのコードを調べて、処理の流れをくわしく説明してほしい。修正はしない it's $HOME",
    );
    await wizard.asks('What is the next role for');
    expect(wizard.strays()).toEqual([]);
    await wizard.answer('What is the next role for', 'stuff');
    await wizard.shows(/│ {2}stuff\n│\n/);
    await wizard.answer('What is the next role for');
    await wizard.answer('Which kind of role is "stuff"', 'down');
    await wizard.answer('Which budget', 'up');
    await wizard.answer('Which extras', ...down(2), 'space', ...Array(4).fill(['down', 'space']).flat());
    await wizard.answer('How many', '6');
    for (const question of [
      'The default subagent model',
      'The default subagent effort',
      "The main agent's model",
      "The main agent's effort",
    ]) {
      await wizard.answer(question);
    }
    await wizard.answer('Paths never to change', 'vendor/, 設計 docs');
    await wizard.answer('The language', '日本語');
    await wizard.answer('Create these roles', 'down');
    await wizard.answer('worker');
    await wizard.answer('Its name', 'builder');
    await wizard.answer('Create these roles', ...down(2));
    await wizard.answer('reviewer', ...down(4));
    await wizard.answer('Its effort', 'up');
    await wizard.answer('Create these roles');
    await wizard.answer('Change these', 'down');
    await wizard.shows(/\+name = "builder"/);
    await wizard.answer('Change these');
    expect(await wizard.exit()).toBe(0);
    expect(box.toml(CONFIG)).toMatchObject({
      model: expect.stringContaining('luna'),
      agents: { max_concurrent_threads_per_session: 6 },
    });
    expect(box.toml(role('reviewer')).model_reasoning_effort).toBe('high');
    expect(box.read('AGENTS.md')).toContain('- Never change `設計 docs`.\n- Reply in 日本語.');
    expect(wizard.overflow()).toEqual([]);
    expect(await replay(wizard)).toEqual(box.snapshot());
  });

  test('in an existing set-up, a purpose and Enter alone add a role', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const wizard = terminal(box);
    for (const step of [['What would you like'], ...ADDING]) await wizard.answer(...step);
    expect([await wizard.exit(), wizard.enters]).toEqual([0, 4]);
    expect((await box.json(['list'])).roles).toHaveLength(2);
  });

  test('add takes every setting, and will not take a taken name', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const wizard = terminal(box, ['add']);
    await wizard.answer('What is this role for', 'review my pull requests');
    await wizard.answer('Create this role', 'down');
    await wizard.answer('Its name', 'mine');
    await wizard.shows(/The name mine is taken/);
    wizard.press('2\r');
    await wizard.answer('Create this role', 'up', 'up');
    await wizard.answer('Which settings', 'space', 'down', 'space', ...down(3), 'space', 'down', 'space');
    await wizard.answer('It replies in', 'Japanese');
    await wizard.answer('Verbosity', 'down');
    await wizard.answer('Nicknames', 'Ada, Bo');
    await wizard.answer('Switch off', 'space');
    await wizard.answer('Create this role');
    await wizard.answer('Change these');
    expect(await wizard.exit()).toBe(0);
    expect(box.toml(role('mine2'))).toMatchObject({
      model_verbosity: 'low',
      nickname_candidates: ['Ada', 'Bo'],
      features: { shell_tool: false },
    });
    expect((await replay(wizard))[role('mine2')]).toBe(box.snapshot()[role('mine2')]);
  });

  test.each(
    [...BOOTSTRAP.keys()]
      .map((at) => [[], BOOTSTRAP.map((own) => [own]), at])
      .concat([...ADDING.keys()].map((at) => [['add'], ADDING, at])),
  )('Ctrl-C writes nothing: %j, %#', async (args, steps, at) => {
    const box = sandbox();
    const before = box.snapshot(box.root);
    const wizard = terminal(box, args);
    for (const step of steps.slice(0, at)) await wizard.answer(...step);
    await wizard.asks(steps[at][0]);
    wizard.press('interrupt');
    expect([await wizard.exit(), box.snapshot(box.root)]).toEqual([130, before]);
  });

  test('an edited block is replaced only after a yes to that question', async () => {
    const box = sandbox();
    await must(box, 'init');
    box.edit('AGENTS.md', (text) => text.replace('## Delegation', 'MINE'));
    const declining = terminal(box, ['update']);
    await declining.answer('The generated text');
    expect([await declining.exit(), box.read('AGENTS.md').includes('MINE')]).toEqual([0, true]);
    const accepting = terminal(box, ['update']);
    await accepting.answer('The generated text', 'up');
    await accepting.answer('Change this file');
    expect([await accepting.exit(), box.read('AGENTS.md').includes('MINE')]).toEqual([0, false]);
  });

  test('a file that is edited while the wizard waits is not overwritten', async () => {
    const box = sandbox({ 'AGENTS.md': 'one\n' });
    const wizard = terminal(box);
    for (const question of BOOTSTRAP.slice(0, -1)) await wizard.answer(question);
    await wizard.asks('Change these');
    box.write({ 'AGENTS.md': 'two\n' });
    wizard.press('enter');
    await wizard.shows(/changed in the meantime/);
    await wizard.answer('Change these');
    expect(await wizard.exit()).toBe(0);
    expect(box.read('AGENTS.md')).toMatch(/^two\n\n<!--/);
  });

  test('the menu checks and mends, lists, updates, removes and undoes', async () => {
    const box = sandbox({ [role('old')]: roleFile('old', 'model = "gpt-5.4"\ncolor = "red"\n') });
    const run = async (place, ...steps) => {
      const wizard = terminal(box);
      for (const step of [['What would you like', ...down(place)], ...steps]) await wizard.answer(...step);
      expect(await wizard.exit()).toBe(0);
      return wizard.text();
    };
    expect(await run(1, ['See what can be mended'], ['Change this'])).toContain('+# color');
    expect(await run(2)).toMatch(/old +project +- +gpt-5.4/);
    await run(3, ['Update to what'], ['Change this']);
    await run(4, ['Remove which', 'space'], ['Change this']);
    expect(box.snapshot()).toEqual({});
    await must(box, 'undo');
    await run(5, ['Change this']);
    expect(box.toml(role('old')).model).toBe('gpt-5.4');
  });
});
