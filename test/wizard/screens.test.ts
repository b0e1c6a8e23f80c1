import { describe, expect, test } from 'vitest';
import { isWindows, must, role } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';
import { replay, terminal } from '../support/terminal.ts';

const manifest = (scripts, dependencies = {}) => JSON.stringify({ scripts, dependencies });
const SHOP = {
  'web/package.json': manifest({ test: 'vitest run' }, { 'react-dom': '19' }),
  'web/src/app.tsx': '',
  'api/package.json': manifest({ test: 'vitest run', lint: 'eslint .' }, { express: '5' }),
  'api/src/app.ts': '',
  ...Object.fromEntries([1, 2, 3, 4].map((number) => [`db/migrate/00${number}_step.sql`, 'select 1;\n'])),
};
const LATER = ['Which budget', 'Which extras', 'Create these roles', 'Change these'];
const agent = (name, tools) =>
  `---\nname: ${name}\ndescription: About ${name}\ntools: ${tools}\n---\nAct as ${name}.\n`;

async function finishWith(wizard, questions) {
  for (const question of questions) await wizard.answer(question);
  expect(await wizard.exit()).toBe(0);
  expect(wizard.overflow()).toEqual([]);
}

describe.skipIf(isWindows)('init', () => {
  test('shows what it found, and Enter alone chooses none of it', async () => {
    const files = { ...SHOP, 'tools/package.json': '{ "scripts": ', 'CLAUDE.md': 'Be kind.\n' };
    const [box, other] = [sandbox(files), sandbox(files)];
    const wizard = terminal(box);
    const survey = await wizard.asks('Is this right');
    expect(survey).toMatch(
      /cd api && npm (run )?test +api\/package.json[\s\S]*web \(React[\s\S]*tools\/package.json could not/,
    );
    await wizard.answer('Is this right');
    expect(await wizard.asks('Which roles')).toMatch(/◻ migration_reviewer +db\/migrate has 4 migrations/);
    await finishWith(wizard, ['Which roles', ...LATER.toSpliced(2, 0, 'Should the new AGENTS.md send')]);
    expect(wizard.enters).toBeLessThanOrEqual(8);
    const { stdout } = await other.cli(['init', '--yes']);
    expect(box.snapshot()).toEqual(other.snapshot());
    expect(stdout).toMatch(/cd api && npm run lint +api\/package.json[\s\S]*init --suggested[\s\S]*migration_reviewer/);
  });

  test('ends with what the user got and the next steps, on one screen', async () => {
    const wizard = terminal(sandbox(SHOP, { codex: true, trusted: false }));
    await finishWith(wizard, ['Is this right', 'Which roles', ...LATER, 'Try the checks now']);
    expect(wizard.screen()).toMatch(
      /You now have\nRoles +explorer, worker and reviewer\nAGENTS.md .*\nSkill .*\nGuard [\s\S]*\nNext\n1\.[\s\S]*Commit/,
    );
  });

  test('long checks stay beside the guide, and leave the question on the screen', async () => {
    const checks = Array.from({ length: 12 }, (_, at) => [
      '--check',
      `make test-${at} ${'LONG_OPTION=1 '.repeat(at)}`.trim(),
    ]);
    const wizard = terminal(sandbox(SHOP), ['init', ...checks.flat()]);
    expect(await wizard.asks('Is this right')).toMatch(
      /make test-0 +your choice[\s\S]*…\n.*Yes, go on\n.*Change the checks/,
    );
    await wizard.choose('Is this right', 'Change the checks');
    await wizard.asks('Which commands');
    expect(wizard.overflow()).toEqual([]);
  });

  test('a check, a role and the pointer can be declined', async () => {
    const files = { ...SHOP, 'CLAUDE.md': 'Be kind.\n' };
    const box = sandbox(files);
    const wizard = terminal(box);
    await wizard.choose('Is this right', 'Change the checks');
    await wizard.toggle('Which commands', 'cd api && npm run lint');
    await wizard.answer('Is this right');
    await wizard.toggle('Which roles', 'migration_reviewer');
    for (const question of LATER.slice(0, 2)) await wizard.answer(question);
    await wizard.choose('Should the new AGENTS.md', 'No');
    await wizard.choose('Create these roles', 'explorer');
    await wizard.choose('Keep the role', 'Drop');
    await wizard.choose('Create these roles', 'reviewer');
    await wizard.choose('Keep the role', 'Purpose');
    await wizard.answer('What is this role for', 'Review changes to the API');
    await finishWith(wizard, ['Keep the role', ...LATER.slice(2)]);
    expect([box.exists(role('explorer')), box.exists(role('migration_reviewer'))]).toEqual([false, true]);
    expect(box.read(role('worker'))).not.toContain('npm run lint');
    expect(box.read(role('reviewer'))).toContain('Review changes to the API');
    expect(box.read('AGENTS.md')).not.toContain('CLAUDE.md');
    expect(await replay(wizard, sandbox(files))).toEqual(box.snapshot());
  });

  test('Esc leads back from the confirmation to the first question, and every answer is kept', async () => {
    const box = sandbox(SHOP);
    const wizard = terminal(box);
    await wizard.answer('Is this right');
    await wizard.toggle('Which roles', 'your own', 'frontend_worker', 'backend_worker', 'migration_reviewer');
    await wizard.answer('What is this role for', 'stuff');
    await wizard.choose('Which kind', 'worker');
    await wizard.choose('Which budget', 'quality');
    await wizard.toggle('Which extras', 'Skill', 'More settings');
    await wizard.toggle('Which settings', 'Threads');
    await wizard.answer('How many', '7');
    await wizard.choose('Create these roles', 'Add a role');
    await wizard.choose('What is this role for', 'Debugger');
    expect(await wizard.asks('Create these roles')).toMatch(/Role +Kind +Model +Effort[^↑↓]*explorer[^↑↓]*debugger/);
    await wizard.answer('Create these roles');
    const questions = [
      'Is this right',
      'Which roles',
      'What is this role',
      'Which kind',
      ...LATER.toSpliced(2, 0, 'Which settings', 'How many'),
    ];
    for (const question of questions.slice(1).reverse()) await wizard.back(question);
    await wizard.asks('Is this right');
    wizard.press('esc');
    await wizard.moveTo('Is this right', 'Change the checks');
    await wizard.moveTo('Is this right', 'Yes');
    await finishWith(wizard, questions);
    expect(wizard.text()).toContain(
      "init --role 'kind=worker,purpose=stuff' --role 'purpose=Reproduce a failure and find its root cause' --suggested --threads 7 --budget quality --no-skill --yes",
    );
    expect(await replay(wizard, sandbox(SHOP))).toEqual(box.snapshot());
  });

  test("offers Claude's agents unticked, and one stands in for a standard role", async () => {
    const files = {
      '.claude/agents/reviewer.md': agent('reviewer', 'Read'),
      '.claude/agents/b.md': agent('builder', 'Edit'),
    };
    const box = sandbox(files);
    const wizard = terminal(box);
    expect(await wizard.asks('Is this right')).toContain('No checks were found');
    await wizard.answer('Is this right');
    expect(await wizard.asks('Which roles')).toMatch(/From .claude\/agents:\n.*◻ builder +About builder/);
    await wizard.toggle('Which roles', 'reviewer +About');
    for (const question of LATER.slice(0, -1)) await wizard.answer(question);
    await wizard.asks('Change these');
    expect(wizard.text()).toMatch(/\n\+.*Act as reviewer\./);
    await finishWith(wizard, ['Change these']);
    expect(box.exists(role('builder'))).toBe(false);
    expect(await replay(wizard, sandbox(files))).toEqual(box.snapshot());
  });

  test('without the CLI, someone who has used Codex is not told to install it', async () => {
    const { stdout } = await sandbox({ '~/.codex/sessions/keep': '' }).cli(['init', '--yes']);
    expect(stdout).toContain('in the Codex app');
    expect(stdout).not.toMatch(/@openai\/codex|\/hooks\b(?!\.json|\/)/);
  });
});

describe.skipIf(isWindows)('the card', () => {
  test('shows paths, lets them be corrected, and says whether they are enforced', async () => {
    const box = sandbox(SHOP);
    const wizard = terminal(box, ['add']);
    await wizard.answer('What is this role for', 'Fix bugs only under api/src. Never touch db/migrate.');
    expect(await wizard.asks('Create this role')).toMatch(
      /changes only api\/src\n[\s\S]*Protects +never changes db\/migrate[\s\S]*advice only/,
    );
    await wizard.choose('Create this role', 'Where');
    await wizard.answer('Where does it work');
    await wizard.asks('The files');
    wizard.press(', ../away\r');
    await wizard.offers(/outside the repository/);
    await wizard.answer('The files', 'clear', 'web/**/*.{ts,tsx}, api');
    await wizard.choose('Create this role', 'Protects');
    await wizard.answer('The files', 'clear');
    await wizard.choose('Create this role', 'Limits');
    expect(await wizard.asks('Create this role')).toContain('enforced by the guard, once you approve it');
    await finishWith(wizard, ['Create this role', 'Change these']);
    expect((await box.json(['list'])).roles).toMatchObject([{ paths: ['web/**/*.{ts,tsx}', 'api'], protect: [] }]);
    expect(box.exists('.codex/hooks.json')).toBe(true);
    expect(await replay(wizard, sandbox(SHOP))).toEqual(box.snapshot());
  });

  test('shows what most people decide, each check on a line, and turns an area into a limit', async () => {
    const box = sandbox(SHOP);
    const wizard = terminal(box, ['add', '--area', 'api', '--check', 'make one', '--check', 'make two']);
    await wizard.answer('What is this role for', 'Fix bugs');
    const card = await wizard.asks('Create this role');
    const labels = [...card.matchAll(/[●○] (\w+)/g)].map(([, label]) => label);
    expect(labels).toEqual(['Looks', 'Purpose', 'Kind', 'Name', 'Model', 'Where', 'Checks', 'More']);
    expect(card).toMatch(/mainly in api, but not held to it\n.*make one\n│ +make two\n/);

    await wizard.choose('Create this role', 'Where');
    await wizard.choose('Where does it work', 'Only');
    await wizard.answer('The files');
    await finishWith(wizard, ['Create this role', 'Change these']);
    expect((await box.json(['list'])).roles).toMatchObject([{ area: [], paths: ['api'] }]);
    expect(await replay(wizard, sandbox(SHOP))).toEqual(box.snapshot());
  });

  test('a warning that stood on the card is not said again', async () => {
    const wizard = terminal(sandbox(SHOP), ['add', '--purpose', 'Fix bugs in api/src']);
    expect(await wizard.asks('Create this role')).toContain('--path api/src');
    await wizard.answer('Create this role');
    await wizard.asks('Change these');
    expect(wizard.text()).not.toContain('--path');
  });

  test('a language that cannot be read is asked for the kind and the name', async () => {
    const box = sandbox();
    const wizard = terminal(box, ['add']);
    await wizard.answer('What is this role for', 'Überprüfe die Änderungen und schreibe dann die fehlenden Dateien');
    expect(await wizard.asks('Which kind')).toContain('Only English and Japanese');
    await wizard.choose('Which kind', 'worker');
    await wizard.answer('Its name', 'pruefer');
    await finishWith(wizard, ['Create this role', 'Change these']);
    expect((await box.json(['list'])).roles).toMatchObject([{ name: 'pruefer', kind: 'worker' }]);
  });

  test('a starting point takes its name and kind along when a purpose replaces it', async () => {
    const wizard = terminal(sandbox(), ['add']);
    await wizard.choose('What is this role for', 'Test writer');
    expect(await wizard.asks('Create this role')).toMatch(/Kind +worker[\s\S]*test_writer/);
    await wizard.back('Create this role');
    expect(await wizard.asks('What is this role for')).toContain('● Test writer');
    await wizard.answer('What is this role for', 'review the docs');
    expect(await wizard.asks('Create this role')).toMatch(/Kind +reviewer[\s\S]*Name +(?!test_writer)\w/);
  });

  test('edit changes and clears settings, shows the diff, and keeps hand edits', async () => {
    const [box, other] = [sandbox(SHOP), sandbox(SHOP)];
    for (const own of [box, other]) {
      await must(own, 'add', 'fixer', '--purpose', 'fix bugs', '--language', 'French', '--check', 'make own');
      own.edit(role('fixer'), (text) => text.replace(/"""\n$/, 'My own line.\n"""\n'));
    }
    const wizard = terminal(box);
    await wizard.choose('What would you like', 'Edit');
    await wizard.answer('Which role');
    await wizard.choose('Edit fixer', 'More settings');
    await wizard.choose('Which setting', 'Language');
    await wizard.answer('The language', 'clear');
    await wizard.choose('Edit fixer', 'Where');
    await wizard.choose('Where does it work', 'Only');
    await wizard.answer('The files', 'api');
    await wizard.choose('Edit fixer', 'Name');
    await wizard.answer('Its name', '2');
    await wizard.choose('Edit fixer', 'Checks');
    await wizard.toggle('The commands', 'No choice');
    await wizard.choose('Edit fixer', 'Limits');
    await wizard.answer('Edit fixer');
    await wizard.back('Change these');
    expect(await wizard.asks('Edit fixer')).toMatch(/Name +fixer2/);
    await finishWith(wizard, ['Edit fixer', 'Change these']);
    expect(wizard.text()).toContain('+name = "fixer2"');
    expect(box.read(role('fixer2'))).toMatch(/npm run lint[\s\S]*My own line/);
    expect(box.read(role('fixer2'))).not.toMatch(/French|make own|guard: read-only/);
    expect(await replay(wizard, other)).toEqual(box.snapshot());
  });

  test('edit with Enter alone changes nothing in a hand-written role', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const before = box.snapshot();
    const wizard = terminal(box, ['edit', 'mine']);
    for (const [label, question] of [
      ['Checks', 'The commands'],
      ['Model', 'Its model'],
      ['Purpose', 'What is'],
      ['Where', 'Where does it work'],
    ]) {
      await wizard.choose('Edit mine', label);
      await wizard.answer(question);
    }
    await finishWith(wizard, ['Edit mine']);
    expect(box.snapshot()).toEqual(before);
  });
});

describe.skipIf(isWindows)('the menu', () => {
  test('imports the picked roles, and asks about a path that is not here', async () => {
    const source = sandbox({ 'server/a.ts': '' });
    await must(source, 'init', '--role', 'name=backend,path=server,purpose=fix bugs');
    const files = { ...SHOP, [role('explorer')]: roleFile('explorer') };
    const box = sandbox(files);
    const wizard = terminal(box);
    await wizard.choose('What would you like', 'Import');
    await wizard.answer('Take roles from', 'nowhere');
    expect(await wizard.asks('Take roles from')).toContain('There is no file or folder nowhere');
    await wizard.answer('Take roles from', 'clear', source.project);
    expect(await wizard.asks('Which roles')).toMatch(/◼ backend[\s\S]*◻ explorer +a role of this name is here/);
    await wizard.toggle('Which roles', 'worker');
    expect(await wizard.asks('Create these roles')).toContain('backend is limited to server, which this repo lacks');
    await wizard.choose('Create these roles', 'backend');
    await wizard.choose('Keep the role', 'Where');
    await wizard.answer('Where does it work');
    await wizard.answer('The files', 'clear', 'api');
    await finishWith(wizard, ['Keep the role', 'Create these roles', 'Change these']);
    const { roles } = await box.json(['list']);
    expect(roles.map(({ name, paths }) => [name, ...paths]).sort()).toEqual([
      ['backend', 'api'],
      ['explorer'],
      ['reviewer'],
    ]);
    expect(await replay(wizard, sandbox(files))).toEqual(box.snapshot());
  });

  test('removes the guard alone, and Esc returns to it from a confirmation', async () => {
    const box = sandbox();
    await must(box, 'init');
    const wizard = terminal(box);
    await wizard.choose('What would you like', 'Undo');
    await wizard.back('Change these');
    await wizard.choose('What would you like', 'Remove');
    await wizard.toggle('Remove which', 'The guard');
    await finishWith(wizard, ['Change th']);
    expect(['.codex/hooks.json', 'AGENTS.md', role('reviewer')].map(box.exists)).toEqual([false, true, true]);
  });

  test('Esc at the confirmation asks for a consent again', async () => {
    const box = sandbox({ [role('mine')]: roleFile('mine') });
    const wizard = terminal(box, ['init', '--roles', 'none', '--role', 'name=mine,purpose=fix bugs']);
    for (const question of ['Is this right', ...LATER.slice(0, -1)]) await wizard.answer(question);
    await wizard.choose('The name mine is taken', 'Yes');
    await wizard.back('Change these');
    expect(await wizard.asks('The name mine is taken')).toContain('● Yes');
    await wizard.choose('The name mine is taken', 'No');
    await finishWith(wizard, ['Change these']);
    expect(box.read(role('mine'))).toBe(roleFile('mine'));
  });
});
