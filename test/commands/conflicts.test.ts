import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, inject, test } from 'vitest';
import { CONFIG, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { roleFile, sandbox } from '../support/sandbox.ts';

// What the commands do with the conflicts that real git leaves in a set-up.

const MARKER = /^(?:<{7}|={7}|>{7}|\|{7})/m;
const WORKER = role('worker');
const STYLES = ['merge', 'diff3', 'zdiff3'];
const WAYS = ['merge', 'rebase', 'cherry-pick'];

const add = (box, name, kind = 'worker') => must(box, 'add', name, '--kind', kind);
const withMarkers = (box) => Object.entries(box.snapshot()).flatMap(([file, text]) => (MARKER.test(text) ? file : []));

function commit(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--allow-empty', '--message=work');
}

/** A step is one of our commands, or a function. */
async function work(box, steps) {
  for (const step of steps) await (typeof step === 'string' ? must(box, ...step.split(' ')) : step(box));
  commit(box);
}

/** Does each piece of work on a branch of its own, and brings the two together. */
async function join({ way, style }, { files = {}, base = [], ours, theirs }) {
  const box = sandbox(files);
  await work(box, base);
  box.git('branch', 'theirs');
  await work(box, ours);
  box.git('checkout', '--quiet', 'theirs');
  await work(box, theirs);
  box.git('checkout', '--quiet', '-');
  expect(() => box.git('-c', `merge.conflictStyle=${style}`, way, 'theirs')).toThrow();
  return box;
}

/** Runs a command that must name exactly these files as still in conflict. */
async function leaves(box, files, args = ['update']) {
  const { notices, exitCode } = await box.json([...args, '--yes']);
  const named = notices.flatMap(
    (notice) => /^([^:]+)[:\d]*: This file still has a git conflict/.exec(notice)?.[1] ?? [],
  );
  expect([exitCode, named.sort()]).toEqual([1, files.toSorted()]);
}

const editing = (file, from, to) => (box) => {
  expect(box.read(file)).toMatch(from);
  box.edit(file, (text) => text.replace(from, to));
};

test.each(WAYS.flatMap((way) => STYLES.map((style) => ({ way, style }))))(
  'two branches that each add a role are settled after a $way in the $style style',
  async (how) => {
    const box = await join(how, { base: ['init'], ours: ['add a --kind worker'], theirs: ['add b --kind reviewer'] });
    await must(box, 'update');
    expect(withMarkers(box)).toEqual([]);
    expect(box.read('AGENTS.md')).toContain('Roles: `a`, `b`, `explorer`, `reviewer`, `worker`.');
    expect(box.read(SKILL)).toContain('- Implement: `a`, `worker`\n- Review: `b`, `reviewer`\n');
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual({});
  },
);

describe.each(WAYS.map((way, index) => ({ way, style: STYLES[index] })))('a $way in the $style style', (how) => {
  test('ends as if both roles had been added in turn, with CRLF and a raised limit', async () => {
    const files = {
      'AGENTS.md': `# Ours\r\n\r\n${'0123456789\r\n'.repeat(4000)}`,
      [CONFIG]: 'project_doc_max_bytes = 8192\n',
    };
    const ours = ['add scout --kind explorer', 'add critic --kind reviewer'];
    const theirs = ['add security_auditor --kind reviewer'];
    const inTurn = sandbox(files);
    await work(inTurn, ['init', ...ours, ...theirs]);
    const box = await join(how, { files, base: ['init'], ours, theirs });
    expect(withMarkers(box)).toHaveLength(3);
    await box.cli(['doctor', '--fix', '--yes']);
    for (const file of [SKILL, 'AGENTS.md', CONFIG]) expect(box.read(file)).toBe(inTurn.read(file));
  });

  test('is settled where both branches ran init, and found other checks', async () => {
    const withTests = (box) => box.write({ 'package.json': '{"scripts":{"test":"jest"}}' });
    const box = await join(how, { ours: ['init --roles worker'], theirs: [withTests, 'init --roles reviewer'] });
    await must(box, 'update');
    expect(withMarkers(box)).toEqual([]);
    expect(box.read('AGENTS.md')).toContain('Roles: `reviewer`, `worker`.');
    expect(box.read(SKILL)).toContain('npm test');
  });

  test('is settled where one branch added a role and the other removed one', async () => {
    const box = await join(how, { base: ['init'], ours: ['add a --kind worker'], theirs: ['remove reviewer'] });
    await must(box, 'update');
    expect(box.read('AGENTS.md')).toContain('Roles: `a`, `explorer`, `worker`.');
  });

  test('is settled where the branches changed different answers of a role', async () => {
    const [ours, theirs] = [['edit worker --verbosity low'], ['edit worker --language French']];
    const box = await join(how, { base: ['init --roles worker'], ours, theirs });
    await must(box, 'update');
    expect(box.toml(WORKER).model_verbosity).toBe('low');
    expect(box.toml(WORKER).developer_instructions).toContain('French');
    await must(box, 'remove', '--all');
    expect(box.exists(WORKER)).toBe(false);
  });

  test('is settled where each branch found another check', async () => {
    const scripts = (more) => ({ 'package.json': `{"scripts":{"test":"jest"${more}}}` });
    const box = await join(how, {
      files: scripts(''),
      base: ['init --roles worker'],
      ours: [(own) => own.write(scripts(',"lint":"eslint ."')), 'update'],
      theirs: [(own) => own.write({ 'go.mod': 'module m\n', 'm.go': 'package m\n' }), 'update'],
    });
    await must(box, 'update');
    for (const check of ['npm run lint', 'go test']) expect(box.toml(WORKER).developer_instructions).toContain(check);
    expect((await must(box, 'update')).changes).toEqual([]);
  });

  test.each([
    ['limits of a role', ['init'], 'edit worker --path src', 'edit worker --path docs', [WORKER]],
    ['checks of a role', ['init'], 'edit worker --check a', 'edit worker --check b', [WORKER]],
    ['thread limits', ['init --threads 6'], 'init --threads 4', 'init --threads 8', [CONFIG]],
    ['a removed role', ['init'], 'remove worker', 'edit worker --verbosity low', [WORKER]],
    ['a removed block and its file', ['init'], 'remove --agents-md', 'add a --kind worker', ['AGENTS.md']],
    ['a removed skill', ['init'], 'remove --skill', 'remove reviewer', [SKILL]],
  ])('names a conflict over %s, and derives nothing from it', async (_name, base, ours, theirs, files) => {
    const box = await join(how, { files: { 'src/a': '', 'docs/a': '' }, base, ours: [ours], theirs: [theirs] });
    const before = box.snapshot();
    await leaves(box, [...new Set([...files, ...withMarkers(box)])]);
    expect(box.snapshot()).toEqual(before);
  });

  test.each([
    ['--check make', SKILL, 'checks: `make`'],
    ['--language French', 'AGENTS.md', 'Reply in French.'],
  ])('leaves what one branch chose with init %s', async (flags, file, chosen) => {
    const box = await join(how, { ours: ['init --roles none'], theirs: [`init --roles none ${flags}`] });
    await leaves(box, [file]);
    expect(box.read(file).match(/^<{7}[\s\S]*^>{7}/m)[0]).toContain(chosen);
  });

  test('leaves a roster that one branch wrote in', async () => {
    const theirs = ['add b --kind worker', editing(SKILL, '`worker`\n', '$&- Ask `b` first.\n')];
    const box = await join(how, { base: ['init'], ours: ['add a --kind worker'], theirs });
    await leaves(box, [SKILL]);
    expect(box.read(SKILL)).toContain('Ask `b` first.');
  });

  test('leaves a block that one branch removed from a file that stays', async () => {
    const files = { 'AGENTS.md': '# Ours\n' };
    const box = await join(how, { files, base: ['init'], ours: ['remove --agents-md'], theirs: ['remove reviewer'] });
    const before = box.read('AGENTS.md');
    await leaves(box, ['AGENTS.md'], ['update', '--force']);
    expect(box.read('AGENTS.md')).toBe(before);
  });

  test('does not protect again what one branch has freed', async () => {
    const base = ['init --protect a --protect b'];
    const box = await join(how, { base, ours: ['init --unprotect b'], theirs: ['init --protect c'] });
    const before = box.read(CONFIG);
    await leaves(box, [CONFIG]);
    expect(box.read(CONFIG)).toBe(before);
  });

  test('settles the block, and leaves a last line that one branch deleted', async () => {
    const box = await join(how, {
      files: { 'AGENTS.md': '# Ours\n\nfirst\nlast\n' },
      ours: [editing('AGENTS.md', 'last\n', ''), 'init'],
      theirs: ['init', 'add a --kind worker'],
    });
    await leaves(box, ['AGENTS.md']);
    expect(withMarkers(box)).toEqual(['AGENTS.md']);
    expect(box.read('AGENTS.md')).toMatch(/first\n<{7}.*\n(last\n={7}|={7}\nlast)\n>{7}.*\n\n<!-- create/);

    editing('AGENTS.md', /<{7}[\s\S]*>{7}.*\n/, '')(box);
    expect(await must(box, 'update')).toMatchObject({ changes: [], notices: [] });
    expect(box.read('AGENTS.md')).toContain('Roles: `a`, `explorer`, `reviewer`, `worker`.');
  });

  test.each([
    ['its heading', /^## Delegation\n\n/m, '## Delegation'],
    ['its last line', /^.*SKILL\.md`\.\n/m, 'SKILL.md`.'],
    ['a name in its list', ', `reviewer`', '`reviewer`'],
  ])('does not bring back what one branch deleted from the block: %s', async (_name, from, deleted) => {
    const box = await join(how, {
      base: ['init'],
      ours: [editing('AGENTS.md', from, ''), editing(SKILL, '`worker`', '`worker` ')],
      theirs: ['add a --kind worker'],
    });
    await box.cli(['update', '--yes']);
    const outsideConflicts = box.read('AGENTS.md').replace(/^<{7}[\s\S]*?^>{7}/gm, '');
    expect(outsideConflicts).not.toContain(deleted);
  });
});

describe('after `git merge -X ours`', () => {
  async function merged() {
    const box = sandbox();
    await work(box, ['init']);
    box.git('branch', 'theirs');
    await work(box, ['add a --kind explorer']);
    box.git('checkout', '--quiet', 'theirs');
    await work(box, ['add b --kind explorer', 'add c --kind reviewer']);
    box.git('checkout', '--quiet', '-');
    box.git('merge', '--no-edit', '-X', 'ours', 'theirs');
    expect(box.read(SKILL)).toContain('- Explore: `a`, `explorer`\n- Implement: `worker`\n- Review: `c`, `reviewer`\n');
    return box;
  }

  test('a roster with lines of both branches is still ours', async () => {
    const box = await merged();
    await must(box, 'update');
    expect(box.read(SKILL)).toContain('- Explore: `a`, `b`, `explorer`\n');
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual({});
  });

  test('one that was then edited is not', async () => {
    const box = await merged();
    editing(SKILL, '`a`, `explorer`', '`a`')(box);
    expect((await must(box, 'update')).notices).toEqual([expect.stringContaining('edited by hand')]);
  });
});

describe('while a role is in conflict', () => {
  const inConflict = () =>
    join(
      { way: 'merge', style: 'merge' },
      {
        files: { 'src/a': '', 'docs/a': '' },
        base: ['init'],
        ours: ['edit worker --path src', 'add a --kind worker'],
        theirs: ['edit worker --path docs', 'add b --kind worker'],
      },
    );
  const FILES = [SKILL, WORKER, 'AGENTS.md'];

  test('no command does its job, also once the markers are committed', async () => {
    const box = await inConflict();
    const before = box.snapshot();
    const commands = ['init --force', 'add c --kind worker', 'edit reviewer --verbosity low', 'remove --all --force'];
    for (const command of [...commands, 'doctor --fix']) await leaves(box, FILES, command.split(' '));
    commit(box);
    await leaves(box, FILES);
    expect(box.snapshot()).toEqual(before);
  });

  test.skipIf(isWindows)("the manual's recipe stages no marker", async () => {
    const box = await inConflict();
    const [recipe] = /^create-codex-agents update.*/m.exec(fs.readFileSync('docs/files.md', 'utf8'));
    const script = `create-codex-agents() { "${process.execPath}" "${inject('cli')}" "$@" --yes; }\n${recipe}`;
    const follow = () => spawnSync('bash', ['-c', script], { cwd: box.project, env: box.env }).status;
    const unmerged = () => box.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
    expect([follow(), unmerged()]).toEqual([1, FILES]);

    box.git('checkout', '--ours', WORKER);
    expect([follow(), unmerged(), withMarkers(box)]).toEqual([0, [], []]);
  });

  test('doctor names each file', async () => {
    const { findings, exitCode } = await (await inConflict()).json(['doctor']);
    expect(findings.flatMap(({ rule, file }) => (rule === 'git-conflict' ? file : [])).sort()).toEqual(FILES);
    expect(exitCode).toBe(1);
  });

  test('the block waits, and is settled once the role is', async () => {
    const box = await inConflict();
    box.git('checkout', '--ours', WORKER);
    await must(box, 'update');
    expect(box.read('AGENTS.md')).toContain('Roles: `a`, `b`, `explorer`, `reviewer`, `worker`.');
    expect((await must(box, 'undo')).notices).toContain('AGENTS.md has its git conflict again.');
  });
});

test("a conflict that leaves a role valid TOML is named, and so is one in the user's hooks", async () => {
  const [own, hooks] = [role('own'), '.codex/hooks.json'];
  const changing = (word) => [editing(own, 'old', word), editing(hooks, 'old', word)];
  const box = await join(
    { way: 'merge', style: 'merge' },
    {
      files: {
        [own]: 'name = "own"\ndescription = "d"\ndeveloper_instructions = """\nold\n"""\n',
        [hooks]: '{"description":"old","hooks":{}}\n',
      },
      ours: changing('ours'),
      theirs: changing('theirs'),
    },
  );
  await leaves(box, [own, hooks]);
  expect((await box.json(['list'])).notices.join()).toContain(`${own}:4: This file still has a git conflict.`);
});

test('a text that only shows what a conflict looks like is none', async () => {
  const example = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n';
  const box = sandbox({
    'AGENTS.md': `# Ours\n\n\`\`\`\n${example}\`\`\`\n`,
    [role('resolver')]: roleFile('resolver').replace('"Act as resolver."', `"""\n${example}"""`),
  });
  await must(box, 'init');
  await add(box, 'a');
  expect(box.read('AGENTS.md')).toContain(example);
  expect((await box.json(['doctor'])).findings.map(({ rule }) => rule)).not.toContain('git-conflict');
});
