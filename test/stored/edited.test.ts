import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openSetup } from '../../src/codex/setup.ts';
import { openNamedRole } from '../../src/plan/edit.ts';
import { reviseRole } from '../../src/roles/revise.ts';
import { must, role, SKILL } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import first from './edited-0.1.0.json';
import second from './edited-0.2.0.json';

// Set-ups that the released builds wrote, with roles that were then edited by hand, under templates that have changed.

const templates = vi.hoisted(() => ({ areReworded: false, further: '' }));

/** A later release: every line is reworded, one is dropped and one is new. */
vi.mock('../../templates/role/instructions.hbs', async (original) => {
  const { default: render } = await original();
  const reworded = (text) =>
    text
      .replace(/^\[others\] .*\n/m, '')
      .replace(/^\[commit\] .*\n/m, `$&[brand-new] - A new line.\n${templates.further}`)
      .replace(/^(\[(?!draft|purpose)[^\]]+\] +(?:- )?)/gm, '$1NEW ');
  return { default: (context) => (templates.areReworded ? reworded(render(context)) : render(context)) };
});
vi.mock('../../templates/role/description.hbs', async (original) => {
  const { default: render } = await original();
  return { default: (context) => (templates.areReworded ? `NEW ${render(context)}` : render(context)) };
});

/** Revises the role in this process, where the templates are the reworded ones. */
async function reworded(box, name, change = {}) {
  for (const [key, value] of Object.entries(box.env)) vi.stubEnv(key, value);
  templates.areReworded = true;
  onTestFinished(() => {
    templates.areReworded = false;
    vi.unstubAllEnvs();
  });
  const opened = await openNamedRole(openSetup({ cwd: box.project }), name);
  const { text, clashes } = await reviseRole(opened, { ...opened.role, ...change }, '.', false);
  box.write({ [role(name)]: text });
  const { description, developer_instructions: instructions } = box.toml(role(name));
  const notNew = instructions.split('\n').filter((line) => line.trim() !== '' && !line.includes('NEW '));
  return { text, clashes, description, instructions, notNew };
}

test('under new wording an edited role gets the new lines, loses the old, and keeps what its owner did', async () => {
  const box = sandbox({ 'package.json': '{"scripts":{"test":"jest"}}' });
  await must(box, 'add', 'a', '--kind', 'worker', '--protect', 'db');
  box.edit(role('a'), (text) => `${text.replace(/^- .*`db`.*\n/m, '- Ask Ops first.\n')}# Mine.\n`);

  const { text, description, instructions, notNew } = await reworded(box, 'a');
  expect(notNew).toEqual(['- Ask Ops first.']);
  expect(instructions).toMatch(/NEW .*commit.*\n- NEW A new line\.\n/);
  expect(instructions).not.toMatch(/`db`|stash/);
  expect([description, text]).toEqual([expect.stringMatching(/^NEW /), expect.stringMatching(/# Mine\.\n$/)]);
  expect(await reworded(box, 'a')).toMatchObject({ text, clashes: [] });

  const committing = await reworded(box, 'a', { purpose: 'fix lint errors and commit each fix' });
  expect([committing.clashes, committing.instructions.includes('A new line')]).toEqual([[], false]);
});

describe.each([
  ['0.1.0', first],
  ['0.2.0', second],
])('of %s', (_release, files) => {
  test.each(['commented', 'unstamped', 'indented', 'deleted'])('the %s role follows new wording', async (name) => {
    const box = sandbox(files);
    // To the stamp of 0.1.0 an indent alone is no edit.
    box.edit(role('indented'), (text) => `${text}# Mine.\n`);
    const fresh = (await reworded(box, 'worker')).instructions;
    const { text, description, instructions } = await reworded(box, name);
    const expected = { indented: fresh.replace(/^(?=.)/gm, '    '), deleted: fresh.replace(/.*Unknowns.*\n/, '') };
    expect(instructions).toBe(expected[name] ?? fresh);
    expect(description).toMatch(/^NEW /);
    expect([text.includes('generated:'), text.includes('platform team')]).toEqual([
      name !== 'unstamped',
      name === 'commented',
    ]);
    expect((await reworded(box, name)).text).toBe(text);
  });

  test('a line that was reworded by hand stays, in place of ours', async () => {
    const { notNew, instructions } = await reworded(sandbox(files), 'reworded');
    expect(notNew).toEqual(['- Ask Ops first.', expect.stringContaining('whole module first')]);
    expect(instructions).not.toContain('surrounding code');
  });

  test('a purpose of two lines, a language and an allowed command can all be changed', async () => {
    const change = { purpose: 'review the docs', focuses: [], language: undefined, allow: undefined };
    const { text, notNew, clashes } = await reworded(sandbox(files), 'auditor', change);
    expect([clashes, notNew]).toEqual([[], [expect.stringContaining('review the docs'), '- Ask Ops first.']]);
    expect(text).not.toMatch(/migration|at risk|Welsh|make schema/i);
  });

  test('a description that was changed by hand stays', async () => {
    const { description, notNew } = await reworded(sandbox(files), 'described');
    expect([description.includes('billing first'), notNew.length]).toEqual([true, 1]);
  });

  test('a draft stays until there is a new one', async () => {
    const box = sandbox(files);
    const { description, notNew } = await reworded(box, 'drafted');
    expect(description).toBe('Use for the queries in db/.');
    expect(notNew.slice(1)).toEqual(['- Start in db/a.sql.', '- Sums are in cents.']);
    box.edit(role('drafted'), (text) => text.replace('a.sql', 'b.sql'));
    const again = await reworded(box, 'drafted', { drafted: { description: 'Again.', instructions: '- Anew.' } });
    expect([again.description, ...again.notNew.slice(1)]).toEqual(['Again.', '- Start in db/b.sql.', '- Anew.']);
  });

  test('an edited skill is kept and named as out of date, until --force', async () => {
    const box = sandbox(files);
    box.edit(SKILL, (text) => `${text}\nTell the channel.\n`);
    const update = async (...flags) =>
      (await must(box, 'update', ...flags)).notices.filter((own) => own.includes(SKILL));
    const told = [expect.stringMatching(/out of date.*update --force/)];
    expect([await update(), await update()]).toEqual([told, told]);
    expect(box.read(SKILL)).toMatch(/Tell the channel\.\n$/);

    expect(await update('--force')).toEqual([]);
    await must(box, 'remove', '--skill');
    expect(box.exists(SKILL)).toBe(false);
  });

  test('`update` opens the whole set-up once, and `remove --all` then takes what nobody edited', async () => {
    const [box, fresh] = [sandbox(files), sandbox({ 'package.json': files['package.json'] })];
    await must(fresh, 'init', '--no-guard');
    await must(box, 'update');
    expect((await must(box, 'update')).changes).toEqual([]);
    const withoutRoles = (text) => text.replace(/start v2 \w+/, '').replace(/(?:Roles|- Explore): [\s\S]*?\n\n/, '');
    for (const file of [SKILL, 'AGENTS.md']) expect(withoutRoles(box.read(file))).toBe(withoutRoles(fresh.read(file)));
    const { roles } = await must(box, 'remove', '--all');
    const indented = files === first ? ['indented'] : [];
    expect(roles.map(({ name }) => name).sort()).toEqual(['drafted', 'explorer', ...indented, 'reviewer', 'worker']);
  });
});

describe('what only 0.2.0 wrote', () => {
  test('each limit is still ours', async () => {
    const change = { paths: [], protect: [], servers: undefined, checks: [] };
    const { instructions, description, notNew } = await reworded(sandbox(second), 'limited', change);
    expect(notNew).toEqual(['- Ask Ops first.']);
    expect(description + instructions).not.toMatch(/`src`|`db`|MCP|npm test|make lint/);
  });

  test('a line in a `leave-out` note stays out', async () => {
    const box = sandbox(second);
    expect(box.read(role('refusing'))).toContain('leave-out');
    await must(box, 'edit', 'refusing', '--kind', 'worker', '--protect', 'db');
    expect(box.read(role('refusing'))).not.toMatch(/leave-out|not commit|Never change `db`/);
    expect(box.read(role('refusing'))).toContain('stash');
  });

  test.each([
    ['by_hand', 'Count things.\n'],
    ['own_heading', 'Never:\n- push\n\nAlso:\n- run the tests\n'],
  ])('the lines that `edit` added to %s can be changed and taken out', async (name, own) => {
    const box = sandbox(second);
    await must(box, 'edit', name, '--language', 'German');
    expect(box.read(role(name)).match(/French|German/g)).toEqual(['German', 'German']);
    await must(box, 'edit', name, ...['purpose', 'path', 'check', 'language'].flatMap((flag) => ['--clear', flag]));
    expect(box.toml(role(name)).developer_instructions).toBe(own);
    expect(box.read(role(name))).not.toContain('create-codex-agents');
  });
});

test('a line of a worker that they copied into an old reviewer stays theirs', async () => {
  const box = sandbox(second);
  box.edit(role('reviewer'), (text) => text.replace('How to work:\n', '$&- Do not commit.\n'));
  expect((await reworded(box, 'reviewer')).notNew).toEqual(['- Do not commit.']);
});

test.each([
  ['commented', true],
  ['deleted', false],
])('a line that an old role lacks counts as deleted, unless it was only added to: %s', async (name, getsIt) => {
  templates.further = '[images] - NEW A line that 0.2.0 gave to other roles.\n';
  onTestFinished(() => Object.assign(templates, { further: '' }));
  expect((await reworded(sandbox(second), name)).instructions.includes('other roles')).toBe(getsIt);
});

test('a hand-written role with a note keeps lines that only look like ours', async () => {
  const own = 'Also:\n- Use no MCP tools.\n- Never weaken a check to make it pass.\n';
  const text = `# create-codex-agents kind: worker\nname = "a"\ndescription = "d"\ndeveloper_instructions = """\n${own}"""\n`;
  expect((await reworded(sandbox({ [role('a')]: text }), 'a')).text).toBe(text);
});

test('a new purpose for a drafted role says that the draft stays', async () => {
  const box = sandbox(second);
  const { notices } = await must(box, 'edit', 'drafted', '--purpose', 'review the docs');
  expect(notices).toEqual([expect.stringContaining('drafted by Codex')]);
  expect(box.read(role('drafted'))).toMatch(/Purpose: review the docs[\s\S]*Sums are in cents/);
});
