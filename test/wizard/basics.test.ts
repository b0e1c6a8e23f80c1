import { describe, expect, test } from 'vitest';
import { CONFIG, isWindows, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { replay, terminal } from '../support/terminal.ts';

const BOOTSTRAP = [
  'Is this right',
  'Which roles',
  'Which budget',
  'Which extras',
  'Create these roles',
  'Change these',
];
const ADDING = [['What is this role for', 'write docs'], ['Create this role'], ['Change th']];

describe.skipIf(isWindows)('in a terminal', () => {
  test('Enter alone gives what --yes gives, and NO_COLOR no colour', async () => {
    const [box, other] = [sandbox(), sandbox()];
    const wizard = terminal(box, [], { NO_COLOR: '1' });
    await wizard.asks('Is this right');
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
    await wizard.choose('Is this right', 'Name a check');
    await wizard.answer('Which commands', 'make a,b');
    await wizard.answer('Is this right');
    await wizard.toggle('Which roles', 'explorer', 'your own');
    await wizard.answer(
      'What is this role for',
      "決済まわりのコードを調べて、処理の流れをくわしく説明してほしい。修正はしない it's $HOME",
    );
    await wizard.asks('Which budget');
    expect(wizard.strays()).toEqual([]);
    await wizard.answer('Which budget', 'up');
    await wizard.toggle('Which extras', 'Guard', 'More settings');
    await wizard.toggle('Which settings', 'Threads', 'Default', 'Parent', 'Protected', 'Reply');
    await wizard.answer('How many', '6');
    for (const question of [
      'The default subagent model',
      'The default subagent effort',
      "The main agent's model",
      "The main agent's effort",
    ]) {
      await wizard.answer(question);
    }
    await wizard.answer('Paths that no', 'vendor/, 設計 docs, *.{pem,key}');
    await wizard.answer('The language', '日本語');
    await wizard.choose('Create these roles', 'Add a role');
    await wizard.answer('What is this role for', 'stuff');
    await wizard.answer('Which kind of role is "stuff"', 'down');
    await wizard.choose('Create these roles', 'worker');
    await wizard.choose('Keep the role', 'Name');
    await wizard.answer('Its name', 'clear', 'builder');
    await wizard.answer('Keep the role');
    await wizard.choose('Create these roles', 'reviewer');
    await wizard.choose('Keep the role', 'More settings');
    await wizard.choose('Which setting', 'Effort');
    await wizard.choose('Its effort', 'low');
    await wizard.answer('Keep the role');
    expect(await wizard.asks('Create these roles')).toContain("The roles' limits are advice only");
    await wizard.answer('Create these roles');
    await wizard.answer('Change these', 'down');
    await wizard.shows(/\+name = "builder"/);
    await wizard.answer('Change these');
    expect(await wizard.exit()).toBe(0);
    expect(box.toml(CONFIG)).toMatchObject({
      model: expect.stringContaining('luna'),
      agents: { max_concurrent_threads_per_session: 6 },
    });
    expect(box.toml(role('reviewer')).model_reasoning_effort).toBe('low');
    expect(box.read(CONFIG)).toMatch(/protect: 設計 docs\n.*protect: \*\.\{pem,key\}/);
    expect(box.read('AGENTS.md')).toContain('Reply in 日本語.');
    expect(box.read(role('builder'))).toContain('`make a,b`');
    expect(wizard.overflow()).toEqual([]);
    expect(await replay(wizard, sandbox())).toEqual(box.snapshot());
  });

  test('in an existing set-up, a purpose and Enter alone add a role', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const wizard = terminal(box);
    for (const step of [['What would you like'], ...ADDING]) await wizard.answer(...step);
    expect([await wizard.exit(), wizard.enters]).toEqual([0, 4]);
    expect((await box.json(['list'])).roles).toHaveLength(2);
  });

  test('a terminal that tells no size gets the same screens', async () => {
    const box = sandbox({ 'no-size.cjs': 'Object.assign(process.stdout, { columns: 0, rows: 0 });' });
    const wizard = terminal(box, ['add'], { NODE_OPTIONS: '--require ./no-size.cjs' });
    for (const step of ADDING) await wizard.answer(...step);
    expect(await wizard.exit()).toBe(0);
  });

  test('add takes every setting, and will not take a taken name', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const wizard = terminal(box, ['add']);
    await wizard.answer('What is this role for', 'review my pull requests');
    await wizard.choose('Create this role', 'Name');
    await wizard.asks('Its name');
    wizard.press('\x15mine\r');
    await wizard.offers(/The name mine is taken/);
    await wizard.answer('Its name', '2');
    for (const [label, question, ...keys] of [
      ['Language', 'The language of', 'Japanese'],
      ['Verbosity', 'The length of', 'down'],
      ['Personality', 'Its personality', 'up'],
      ['Nicknames', 'Nicknames', 'Ada, Bo'],
      ['Features off', 'The features', 'down', 'space'],
      ['MCP', 'The only MCP', 'none'],
      ['Allowed', 'Commands that', 'make a, b'],
    ]) {
      await wizard.choose('Create this role', 'More settings');
      await wizard.choose('Which setting', label);
      await wizard.answer(question, ...keys);
    }
    expect(await wizard.asks('Create this role')).toMatch(
      /MCP +uses no server\n.*Allowed +may run make a, b\n.*Language +Japanese/,
    );
    await wizard.answer('Create this role');
    await wizard.answer('Change these');
    expect(await wizard.exit()).toBe(0);
    expect(box.toml(role('mine2'))).toMatchObject({
      model_verbosity: 'low',
      nickname_candidates: ['Ada', 'Bo'],
      features: { apps: false },
    });
    expect(box.toml(role('mine2'))).not.toHaveProperty('personality');
    expect((await replay(wizard, sandbox()))[role('mine2')]).toBe(box.snapshot()[role('mine2')]);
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
    const run = async (action, ...steps) => {
      const wizard = terminal(box);
      await wizard.choose('What would you like', action);
      for (const step of steps) await wizard.answer(...step);
      expect(await wizard.exit()).toBe(0);
      return wizard.text();
    };
    expect(await run('Check', ['See what can be mended'], ['Change this'])).toContain('+# color');
    expect(await run('List')).toMatch(/old +project +- +gpt-5.4/);
    await run('Update', ['Change this']);
    await run('Change the budget', ['Which budget', 'up'], ['Change this']);
    await run('Remove', ['Remove which', 'space'], ['Change this']);
    expect(box.snapshot()).toEqual({});
    await must(box, 'undo');
    await must(box, 'undo');
    await run('Undo', ['Change this']);
    expect(box.toml(role('old')).model).toBe('gpt-5.4');
  });
});
