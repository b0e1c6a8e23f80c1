import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { marked } from '../../src/edit/regions.ts';
import { keepingStamp } from '../../src/edit/stamp.ts';
import v1 from '../stored/v1.json';
import { runCodex } from '../support/codex.ts';
import { CONFIG, isWindows, must, role, SKILL } from '../support/fixtures.ts';
import { canMountPolicy, withPolicy } from '../support/policy.ts';
import { sandbox } from '../support/sandbox.ts';

// Where we decide that something is ours, or where Codex will read it.

const ADD = ['add', 'scribe', '--purpose', 'write docs'];
const forget = (box) => fs.rmSync(join(box.root, 'state'), { recursive: true });

describe('a rule', () => {
  test.each([
    '## Repo rules\n\n- Reply in short sentences.\n',
    '# T\r\n\r\n## Repo rules\r\n\r\n* Reply in English.\r\n  Always.\r\n',
    '```\n## Repo rules\n\n- Reply in Japanese.\n```\n',
  ])('of theirs stays: %j', async (text) => {
    const box = sandbox({ 'AGENTS.md': text });
    await must(box, 'init', '--language', 'Japanese', '--force');
    expect(box.read('AGENTS.md').slice(0, text.length)).toBe(text);
    expect(box.read('AGENTS.md').slice(text.length)).toMatch(/^[-*] Reply in Japanese\.\r?$/m);
  });

  test("of ours is replaced, also in a teammate's clone, until somebody adds to it", async () => {
    const box = sandbox();
    await must(box, 'init', '--language', 'Japanese');
    forget(box);
    await must(box, 'init', '--language', 'French');
    expect(box.read('AGENTS.md').match(/Reply in .*/g)).toEqual(['Reply in French.']);
    box.edit('AGENTS.md', (text) => text.replace('French.', 'French. Keep code in English.'));
    const { notices } = await must(box, 'init', '--language', 'German');
    expect(box.read('AGENTS.md')).toContain('- Reply in French. Keep code in English.\n- Reply in German.\n');
    expect(notices.join()).toContain('also says');
    await must(box, 'remove', '--all');
    expect(box.read('AGENTS.md')).toBe(
      '## Repo rules\n\n- Reply in French. Keep code in English.\n- Reply in German.\n',
    );
  });
});

describe.skipIf(isWindows)('links', () => {
  test('those that git checked out as text stay links, and their targets get the change', async () => {
    const box = sandbox({
      'docs/rules.md': '# Rules\n',
      'AGENTS.md': { link: 'docs/rules.md' },
      'shared/codex.toml': 'model_verbosity = "low"\n',
      [CONFIG]: { link: '../shared/codex.toml' },
      'shared/hooks.json': '{}\n',
      '.codex/hooks.json': { link: '../shared/hooks.json' },
      'shared/skills/.keep': '',
      '.agents/skills': { link: '../shared/skills' },
    });
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=links');
    box.git('config', 'core.symlinks', 'false');
    const links = ['AGENTS.md', CONFIG, '.codex/hooks.json', '.agents/skills'];
    for (const link of links) fs.unlinkSync(box.path(link));
    box.git('checkout', '--', '.');
    const before = box.snapshot();
    expect(box.read('AGENTS.md')).toBe('docs/rules.md');

    const { notices } = await must(box, 'init');
    await must(box, ...ADD);
    expect(notices.join()).toContain('Codex reads only the name');
    expect(box.git('status', '--short', '--', ...links)).toBe('');
    expect(box.read('docs/rules.md')).toMatch(/^# Rules\n[\s\S]*`scribe`/);
    expect(box.read('shared/skills/feature-delivery/SKILL.md')).toContain('`scribe`');
    expect(Object.keys(box.toml('shared/codex.toml'))).toEqual(['model_verbosity', 'agents']);
    expect(box.read('shared/hooks.json')).toContain('PreToolUse');
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual(before);
  });

  test('one in text that leaves the project needs more than --yes', async () => {
    const box = sandbox({ '../out.md': 'x\n', 'AGENTS.md': '../out.md' });
    expect((await box.json(['init', '--yes'])).error.message).toMatch(/outside the project/);
  });

  test.each(['CLAUDE.md\n', '@CLAUDE.md', 'See CLAUDE.md', 'docs'])('%j is no link', async (text) => {
    const box = sandbox({ 'AGENTS.md': text, 'CLAUDE.md': 'x\n', 'docs/a': '' });
    await must(box, 'init');
    expect([box.read('CLAUDE.md'), box.read('AGENTS.md').includes('Delegation')]).toEqual(['x\n', true]);
  });

  test('both names of a hard link keep one text, through every command and its undo', async () => {
    const box = sandbox({ 'AGENTS.md': '# Ours\n', [CONFIG]: 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' });
    fs.linkSync(box.path('AGENTS.md'), box.path('CLAUDE.md'));
    for (const args of [['init', '--language', 'French'], ADD, ['remove', '--all'], ['undo'], ['undo'], ['undo']]) {
      const before = box.read('AGENTS.md');
      await must(box, ...args);
      expect(box.read('CLAUDE.md')).not.toBe(before);
      expect(fs.statSync(box.path('AGENTS.md')).nlink).toBe(2);
    }
    expect(box.read('CLAUDE.md')).toBe('# Ours\n');
  });

  test('a hard link that a kill left half written is put back', async () => {
    const box = sandbox({ 'AGENTS.md': '# 例\n' });
    fs.linkSync(box.path('AGENTS.md'), box.path('CLAUDE.md'));
    const before = box.snapshot();
    await must(box, 'init');
    const state = join(box.root, 'state', 'create-codex-agents');
    const [record] = fs.readdirSync(state);
    fs.renameSync(join(state, record), join(state, record.replace(/undo-\d+/, 'pending')));
    fs.truncateSync(box.path('AGENTS.md'), 3);
    await must(box, 'undo');
    expect([box.snapshot(), fs.statSync(box.path('AGENTS.md')).nlink]).toEqual([before, 2]);
  });
});

describe('what Codex reads', () => {
  test('a new AGENTS.md sends the reader to what it hides, for as long as that is there', async () => {
    const box = sandbox({ 'CLAUDE.md': 'Use tabs.\n', 'GEMINI.md': '' });
    expect((await must(box, 'init')).notices.join()).toContain('hides CLAUDE.md');
    await must(box, ...ADD);
    expect(box.read('AGENTS.md').match(/Also read .*/g)).toEqual(['Also read and follow `CLAUDE.md`.']);
    fs.unlinkSync(box.path('CLAUDE.md'));
    await must(box, 'update');
    expect(box.read('AGENTS.md')).not.toContain('CLAUDE');
  });

  test('so does one that stays for its rules once the block has gone', async () => {
    const box = sandbox({ 'CLAUDE.md': 'Use tabs.\n' });
    await must(box, 'init', '--language', 'French');
    await must(box, 'remove', '--all');
    expect(box.read('AGENTS.md')).toBe('## Repo rules\n\n- Reply in French.\n- Also read and follow `CLAUDE.md`.\n');
  });

  test('a fallback with a folder in it does not get the block', async () => {
    const box = sandbox({
      '.agent/AGENTS.md': 'THEIRS\n',
      [CONFIG]: 'project_doc_fallback_filenames = [".agent/AGENTS.md"]\n',
    });
    await must(box, 'init');
    const [{ raw }] = (await runCodex(box)).requests;
    expect([box.read('.agent/AGENTS.md'), raw.includes('## Delegation')]).toEqual(['THEIRS\n', true]);
  });

  const LONG = `# Ours\n\n${Array.from({ length: 50_000 }, (_none, line) => `L${line}END`).join('\n')}\n`;
  const linesRead = async (box) => {
    const [{ raw }] = (await runCodex(box)).requests;
    return [raw.match(/L\d+END/g).length, raw.includes('create-codex-agents:end')];
  };

  test.each([[{ [CONFIG]: 'project_doc_max_bytes = 8192\n' }], [{}]])(
    'the limit grows by our text alone, and the block is read: %j',
    async (files) => {
      const box = sandbox({ 'AGENTS.md': LONG, ...files });
      const before = box.snapshot();
      const [lines] = await linesRead(box);
      await must(box, 'init', '--language', 'French', '--roles', 'worker');
      await must(box, ...ADD);
      const [{ raw }] = (await runCodex(box)).requests;
      expect(raw).toContain('Reply in French');
      expect(await linesRead(box)).toEqual([lines, true]);
      const raised = box.read(CONFIG);
      await box.cli(['update', '--yes']);
      expect(box.read(CONFIG)).toBe(raised);
      for (const _write of ['add', 'init']) await must(box, 'undo');
      await must(box, 'init');
      await must(box, 'remove', '--all');
      expect(box.snapshot()).toEqual(before);
    },
  );

  test('`doctor --fix` keeps a limit of theirs, and moves a block that their text has pushed out', async () => {
    const box = sandbox({ 'AGENTS.md': '# Ours\n', [CONFIG]: 'project_doc_max_bytes = 8192\n' });
    await must(box, 'init');
    box.edit('AGENTS.md', (text) => text.replace('# Ours\n', LONG));
    const [lines] = await linesRead(box);
    await box.cli(['doctor', '--fix', '--yes']);
    expect(await linesRead(box)).toEqual([lines, true]);
  });

  test('room is made for a tracked AGENTS.md however deep it lies', async () => {
    const folder = 'dist/v1.2/a b';
    const box = sandbox({ [`${folder}/AGENTS.md`]: `${'x'.repeat(32_700)}\nTHEIR END` });
    box.git('add', '--all');
    await must(box, 'init');
    expect((await runCodex(box, undefined, { cwd: folder })).requests[0].raw).toContain('THEIR END');
  });

  test('under a low personal limit, neither its owner nor a teammate reads less than before', async () => {
    const box = sandbox({ 'AGENTS.md': LONG });
    const [teammates] = await linesRead(box);
    const personal = box.read('~/.codex/config.toml');
    box.write({ '~/.codex/config.toml': `project_doc_max_bytes = 8192\n${personal}` });
    expect((await must(box, 'init')).notices.join()).toContain('replaces your personal limit');
    expect(await linesRead(box)).toEqual([teammates, true]);
    box.write({ '~/.codex/config.toml': personal });
    expect(await linesRead(box)).toEqual([teammates, true]);
  });

  test.skipIf(!canMountPolicy)("under an administrator's limit, the block pushes nothing out", async () => {
    const box = withPolicy(sandbox({ 'AGENTS.md': LONG }), { 'managed_config.toml': 'project_doc_max_bytes = 8192' });
    expect((await must(box, 'init')).notices.join()).toContain('cuts the instructions at 8192');
    expect(box.read('AGENTS.md').startsWith(LONG)).toBe(true);
  });
});

describe('the thread limit', () => {
  test.each([
    [{ [CONFIG]: 'model = "gpt-5.5"\n' }, []],
    [{ '~/.codex/config.toml': 'model = "local"\n' }, []],
    [{}, ['--parent-model', 'gpt-5.5']],
  ])("is not lowered below the main model's own: %j %j", async (files, flags) => {
    const box = sandbox(files);
    await must(box, 'init', ...flags);
    expect(box.exists(CONFIG) ? box.toml(CONFIG).agents : undefined).toBeUndefined();
  });

  test.each([
    [[], undefined],
    [['--threads', '3'], 3],
  ])('after %j, a later main model with a higher one of its own gets %j', async (flags, limit) => {
    const box = sandbox();
    await must(box, 'init', ...flags);
    await must(box, 'init', '--parent-model', 'gpt-5.5');
    expect(box.toml(CONFIG).agents?.max_concurrent_threads_per_session).toBe(limit);
  });

  test.each([CONFIG, '~/.codex/config.toml'])('a key in %s that beats it is named', async (file) => {
    const box = sandbox({ [file]: '[features.multi_agent_v2]\nmax_concurrent_threads_per_session = 3\n' });
    expect((await must(box, 'init', '--threads', '10')).notices.join()).toContain(
      `\`features.multi_agent_v2.max_concurrent_threads_per_session\` in ${file} overrides --threads`,
    );
  });
});

describe('the target', () => {
  const inPackage = (box, ...args) => box.json([...args, '--yes'], { cwd: box.path('api/src') });
  async function monorepo() {
    const box = sandbox({ 'api/src/a': '' });
    await must(box, 'init', '--roles', 'reviewer', '--cwd', 'api');
    await must(box, 'init');
    return box;
  }

  test('is the set-up whose role `list` shows there, and undo follows it', async () => {
    const box = await monorepo();
    const before = box.snapshot();
    await inPackage(box, 'remove', 'reviewer');
    expect([role('reviewer'), `api/${role('reviewer')}`].map(box.exists)).toEqual([true, false]);
    await inPackage(box, 'remove', 'worker');
    expect(box.exists(role('worker'))).toBe(false);
    await inPackage(box, 'remove', '--all');
    expect([box.exists('api/.codex'), box.exists(role('explorer'))]).toEqual([false, true]);
    for (const _write of ['all', 'worker', 'reviewer']) await inPackage(box, 'undo');
    expect(box.snapshot()).toEqual(before);
    await inPackage(box, 'undo');
    expect([box.exists('api/.codex'), box.exists(role('explorer'))]).toEqual([false, true]);
  });

  test("undo in a cloned package does not take back the root's write", async () => {
    const box = await monorepo();
    forget(box);
    await must(box, ...ADD);
    expect((await inPackage(box, 'undo')).error.message).toContain('no change to undo');
  });

  test('a skill that 0.1.0 put into the shared folder stays with the home whose block names it', async () => {
    const skill = `~/${SKILL}`;
    const block = marked('\nFor a multi-file change, follow the `feature-delivery` skill.\n\n');
    const box = sandbox({ [skill]: v1.files[SKILL], '~/.work/AGENTS.md': block });
    const atWork = (...args) => box.json([...args, '--global', '--yes'], { env: { CODEX_HOME: box.path('~/.work') } });
    await atWork('update');
    const text = box.read(skill);
    await must(box, 'init', '--global');
    await must(box, 'remove', '--all', '--global');
    expect(box.read(skill)).toBe(text);
    await atWork('remove', '--all');
    expect(box.exists(skill)).toBe(false);
  });

  test.each([[['.codex', '.work']], [['.work', '.codex']], [['.work', '.play']]])(
    'each Codex home keeps its own skill: %j',
    async (homes) => {
      const box = sandbox({ '~/.work/config.toml': '', '~/.play/config.toml': '' });
      const inHome = (home, ...args) =>
        box.json([...args, '--global', '--yes'], { env: { CODEX_HOME: box.path(`~/${home}`) } });
      await inHome(homes[0], 'init');
      const first = box.snapshot(box.home);
      await inHome(homes[1], 'remove', '--all');
      const { changes } = await inHome(homes[1], 'init', '--roles', 'worker');
      expect(changes.filter(({ path }) => path.endsWith('SKILL.md'))).toMatchObject([{ action: 'create' }]);
      await inHome(homes[1], 'remove', '--all');
      expect(box.snapshot(box.home)).toEqual(first);
    },
  );
});

describe('remove', () => {
  test('--all keeps a role whose model or effort was changed by hand', async () => {
    const box = sandbox();
    await must(box, 'init');
    await must(box, 'update', 'explorer', '--effort', 'low');
    box.edit(role('worker'), (text) => text.replace(/^model = .*/m, 'model = "gpt-6-sol"'));
    box.edit(role('reviewer'), (text) => text.replace(/^model_reasoning_effort = .*\n/m, ''));
    await must(box, 'remove', '--all');
    expect(['explorer', 'worker', 'reviewer'].map(role).map(box.exists)).toEqual([false, true, true]);
  });

  test('--all tells a changed model in a role of 0.1.0, whose stamp cannot, from the one that it wrote', async () => {
    const { roles } = await must(sandbox(), 'add', 'a', '--kind', 'reviewer', '--budget', 'quality');
    const old = v1.files[role('auditor')];
    const pinned = (name, model) => {
      const text = old
        .replace(/# .* depth: .*\n/, '')
        .replace('auditor', name)
        .replace('"high"', `"${roles[0].effort}"`);
      return keepingStamp(old, text).replace('gpt-6-sol', model);
    };
    const box = sandbox({ [role('a')]: pinned('a', roles[0].model), [role('b')]: pinned('b', 'gpt-6-luna') });
    await must(box, 'remove', '--all');
    expect([role('a'), role('b')].map(box.exists)).toEqual([false, true]);
  });

  test('--all keeps a role for which the user has written a table', async () => {
    const box = sandbox();
    await must(box, 'init');
    const table = '[agents.worker]\ndescription = "Mine"\nconfig_file = "agents/worker.toml"\n';
    box.edit(CONFIG, (text) => text + table);
    await must(box, 'remove', '--all');
    expect([box.read(CONFIG).trim(), box.exists(role('worker'))]).toEqual([table.trim(), true]);
  });

  test("--all leaves a skill that only quotes our marks, and a folder that was the user's", async () => {
    const quoting = '---\nname: s\ndescription: d\n---\n\n```\n# create-codex-agents generated: v2 0\n```\n';
    const box = sandbox({
      '.agents/skills/s/SKILL.md': `${quoting}See \`<!-- create-codex-agents:start v2 0 -->\`.\n`,
    });
    fs.mkdirSync(box.path('.codex/agents'), { recursive: true });
    const before = box.snapshot();
    await must(box, 'init');
    await must(box, 'remove', '--all', '--force');
    expect(box.snapshot()).toEqual(before);
  });

  test.each([
    ['--guard', '.codex/hooks.json', /subagent-guard/],
    ['--skill', '.agents', /feature-delivery/],
    ['--agents-md', undefined, /## Delegation|project_doc_max_bytes/],
  ])('%s takes out that part for good', async (flag, gone, reference) => {
    const box = sandbox({ 'AGENTS.md': `${'x'.repeat(32_700)}\n` });
    await must(box, 'init');
    expect(JSON.stringify(box.snapshot())).toMatch(reference);
    for (const args of [['remove', flag], ADD, ['update']]) {
      await must(box, ...args);
      expect(JSON.stringify(box.snapshot())).not.toMatch(reference);
    }
    const parts = ['.codex/hooks.json', '.agents', role('worker')];
    expect(parts.filter((part) => !box.exists(part))).toEqual(gone ? [gone] : []);
  });

  test('--skill takes its sentence out of an edited block too', async () => {
    const box = sandbox();
    await must(box, 'init');
    box.edit('AGENTS.md', (text) => text.replace('- A change has', '- MINE\n$&'));
    await must(box, 'remove', '--skill');
    expect(box.exists(SKILL)).toBe(false);
    expect(box.read('AGENTS.md')).toMatch(/- MINE\n[\s\S]*say so\.\n\n<!-- create-codex-agents:end -->\n$/);
  });
});

test.skipIf(isWindows).each([
  ['CLAUDE.md', 'AGENTS.md'],
  ['.github/copilot-instructions.md', '../AGENTS.md'],
])('`remove --all` leaves no link from %s dangling', async (name, link) => {
  const box = sandbox();
  await must(box, 'init');
  box.write({ [name]: { link } });
  await must(box, 'remove', '--all');
  expect(box.read(name)).toBe('');
});

test.each(['Claude.md', 'codex.md', 'WARP.md'])('a new AGENTS.md sends its reader to %s', async (name) => {
  const box = sandbox({ [name]: 'Ours.\n' });
  await must(box, 'init');
  expect(box.read('AGENTS.md')).toContain(`Also read and follow \`${name}\`.`);
});

test.each([[{}], [{ 'AGENTS.md': '# Team\n' }]])(
  'an override that git ignores stays private, and teammates get the block too: %j',
  async (files) => {
    const box = sandbox({ ...files, 'AGENTS.override.md': '# Mine\n', '.gitignore': '*.override.md\n' });
    const before = box.snapshot();
    expect((await must(box, 'init')).notices.join()).not.toContain('Git ignores');
    await must(box, ...ADD);
    for (const file of ['AGENTS.md', 'AGENTS.override.md']) expect(box.read(file)).toMatch(/^Roles: .*`scribe`/m);
    expect((await box.json(['doctor'])).findings.filter(({ file }) => file.startsWith('AGENTS.override'))).toEqual([]);
    await must(box, 'remove', '--all');
    expect(box.snapshot()).toEqual(before);
  },
);
