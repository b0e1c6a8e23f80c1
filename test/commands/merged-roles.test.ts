import { describe, expect, test } from 'vitest';
import { must, role } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

// Two branches change one role, and real git merges them.

const WORKER = role('worker');
const MINE = '- Ask Ops first.';
const instructions = (box) => box.toml(WORKER).developer_instructions;
const linesWith = (box, words) => instructions(box).match(new RegExp(`.*${words}.*`, 'g')) ?? [];

const edit =
  (...flags) =>
  (box) =>
    must(box, 'edit', 'worker', ...flags);
const byHand = (from, to) => (box) =>
  box.edit(WORKER, (text) => {
    expect(text).toMatch(from);
    return text.replace(from, to);
  });
const addBelow = (words) => byHand(new RegExp(`^(?!#|description).*${words}.*\n`, 'm'), `$&${MINE}\n`);
const deleteLine = (words) => byHand(new RegExp(`^(?!#|description).*${words}.*\n`, 'm'), '');
const comment = byHand(/$/, '# Mine.\n');

let commits = 0;

function commit(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--allow-empty', `--message=work ${++commits}`);
}

/** A worker after `before`, changed on two branches and joined by `git ...command`. */
async function joined(command, ours, theirs, before = () => {}) {
  const box = sandbox({ 'src/a.js': '', 'db/a.sql': '' });
  await must(box, 'add', 'worker', '--kind', 'worker', '--check', 'make old', '--no-skill', '--no-agents-md');
  await before(box);
  commit(box);
  box.git('branch', 'theirs');
  for (const [work, next] of [
    [ours, 'theirs'],
    [theirs, '-'],
  ]) {
    await work(box);
    commit(box);
    box.git('checkout', '--quiet', next);
  }
  try {
    box.git(...command, '--quiet', 'theirs');
  } catch {
    // Git exits 1 on a conflict.
  }
  return box;
}

describe.each([['ours'], ['theirs']])('after `git merge -X %s`', (side) => {
  const merged = (winner, loser, before) =>
    joined(['merge', '--no-edit', '-X', side], ...(side === 'ours' ? [winner, loser] : [loser, winner]), before);

  test("the other branch's line is still ours", async () => {
    const box = await merged(edit('--path', 'src'), edit('--language', 'French'), comment);
    expect(linesWith(box, 'French')).toHaveLength(1);
    const { notices } = await must(box, 'edit', 'worker', '--clear', 'language', '--clear', 'path');
    expect([notices, linesWith(box, '(?:French|`src`)')]).toEqual([[], []]);
    expect(box.read(WORKER)).toMatch(/# Mine\.\n$/);
  });

  test('so is one whose answer was lost', async () => {
    const box = await merged(edit('--allow', 'make docs'), edit('--language', 'French'), comment);
    expect(box.read(WORKER).match(/French/g)).toHaveLength(1);
    await must(box, 'update');
    expect(box.read(WORKER)).not.toContain('French');
  });

  test('so is an old line that a hand edit beside it has kept', async () => {
    const box = await merged(addBelow('make old'), edit('--check', 'make new'));
    expect(linesWith(box, 'make old')).toHaveLength(1);
    await must(box, 'update');
    expect(instructions(box).match(/make (?:old|new)|Ask Ops/g)).toEqual(['make new', 'Ask Ops']);
  });

  test('a line that the merge dropped comes back, and can then be deleted for good', async () => {
    const lineAbove = async (box) => {
      await must(box, 'edit', 'worker', '--protect', 'db');
      byHand(/^(?!#).*`db`.*/m, MINE)(box);
      const text = box.read(WORKER).replace(/^# .*\n/gm, '');
      box.git('checkout', '--quiet', '--', '.');
      box.edit(WORKER, (old) => old.match(/^# .*\n/gm).join('') + text);
    };
    const box = await merged(lineAbove, edit('--protect', 'db'));
    expect(linesWith(box, '`db`')).toEqual([]);
    await must(box, 'update');
    expect([linesWith(box, '`db`').length, linesWith(box, MINE).length]).toEqual([1, 1]);
    deleteLine('`db`')(box);
    expect((await must(box, 'update')).changes).toEqual([]);
  });

  test('a role that nobody edited loses the lines of an answer that was lost', async () => {
    const box = await merged(edit('--allow', 'make docs'), edit('--language', 'French'));
    expect(box.read(WORKER).match(/French/g)).toHaveLength(1);
    await must(box, 'update');
    expect(box.read(WORKER)).not.toContain('French');
  });

  test('a role that nobody edited is still unedited', async () => {
    const box = await merged(edit('--path', 'src'), edit('--language', 'French'));
    await must(box, 'update');
    await must(box, 'remove', '--all');
    expect(box.exists(WORKER)).toBe(false);
  });
});

test('after a rebase, a line that the answers give is still ours', async () => {
  const box = await joined(['rebase', '-X', 'ours'], edit('--language', 'French'), edit('--path', 'src'), comment);
  expect(linesWith(box, 'French')).toHaveLength(1);
  await must(box, 'edit', 'worker', '--clear', 'language');
  expect(box.read(WORKER)).not.toContain('French');
});

describe('a line whose answer `-X ours` has lost', () => {
  const [winner, loser] = [edit('--allow', 'make docs'), edit('--language', 'French')];
  const squash = ['merge', '--squash', '-X', 'ours'];

  test.each([
    ['a rebase', ['rebase', '-X', 'ours'], [loser, winner], []],
    ['a squash', squash, [winner, loser], ['commit', '--no-edit']],
    ['a squash that is not yet committed', squash, [winner, loser], []],
  ])('is still ours after %s', async (_way, command, work, then) => {
    const box = await joined(command, ...work, comment);
    if (then.length > 0) box.git(...then);
    expect(box.read(WORKER).match(/French/g)).toHaveLength(1);
    await must(box, 'update');
    expect(box.read(WORKER)).not.toContain('French');
    expect(box.read(WORKER)).toMatch(/make docs[\s\S]*# Mine\.\n$/);
  });
});

test('a line that a rebase dropped comes back', async () => {
  const ours = async (box) => [comment(box), commit(box), addBelow('Do not commit')(box)];
  const box = await joined(['rebase', '-X', 'theirs'], ours, edit('--protect', 'db'));
  expect(linesWith(box, '`db`')).toEqual([]);
  await must(box, 'update');
  expect([linesWith(box, '`db`').length, linesWith(box, MINE).length]).toEqual([1, 1]);
});

test('a line of ours that was deleted in an amended commit stays deleted', async () => {
  const box = await joined(['merge'], edit('--protect', 'db'), () => {});
  box.git('reset', '--quiet', '--hard', 'HEAD~');
  deleteLine('`db`')(box);
  box.git('commit', '--all', '--amend', '--no-edit');
  expect((await must(box, 'update')).changes).toEqual([]);
});

test('a line that one branch brought can be deleted after a clean merge', async () => {
  const box = await joined(['merge', '--no-edit'], comment, edit('--protect', 'db'));
  deleteLine('`db`')(box);
  expect((await must(box, 'update')).changes).toEqual([]);
});

describe.each([[['merge']], [['rebase']], [['merge', '--squash']]])('a conflict of `git %s`', (command) => {
  test('between neighbouring answers is settled as if both had been given in turn', async () => {
    const [ours, theirs] = [edit('--path', 'src', '--summary', 'auto'), edit('--protect', 'db', '--verbosity', 'low')];
    const box = await joined(command, ours, theirs);
    expect(box.read(WORKER)).toContain('<<<<<<<');
    await must(box, 'add', 'other', '--kind', 'explorer');
    const inTurn = await joined(
      ['merge'],
      async (own) => [await ours(own), await theirs(own)],
      () => {},
    );
    expect(box.read(WORKER)).toBe(inTurn.read(WORKER));
  });
});

describe('a conflict', () => {
  test.each([[false], [true]])('between an answer and a hand edit beside its line keeps both: %j', async (swap) => {
    const work = [addBelow('make old'), edit('--check', 'make new')];
    const box = await joined(['merge'], ...(swap ? work.reverse() : work));
    await must(box, 'update');
    expect(instructions(box).match(/make (?:old|new)|Ask Ops/g)).toEqual(['make new', 'Ask Ops']);
  });

  test('does not undo a deletion, or make a hand edit ours', async () => {
    const ours = async (box) => [await edit('--protect', 'db')(box), deleteLine('`db`')(box)];
    const box = await joined(['merge'], ours, edit('--language', 'French'));
    await must(box, 'update');
    expect([linesWith(box, '`db`').length, linesWith(box, 'French').length]).toEqual([0, 1]);
    await must(box, 'remove', '--all');
    expect(box.exists(WORKER)).toBe(true);
  });

  test('is settled in a checkout with CRLF', async () => {
    const crlf = (box) => [box.git('config', 'core.autocrlf', 'true'), box.git('config', 'core.safecrlf', 'false')];
    const box = await joined(['merge'], edit('--path', 'src'), edit('--protect', 'db'), crlf);
    await must(box, 'update');
    expect(linesWith(box, '`(?:src|db)`')).toHaveLength(2);
    expect(box.read(WORKER)).not.toMatch(/(?<!\r)\n/);
  });

  test.each([
    ['one answer', edit('--path', 'src'), edit('--path', 'db')],
    ['hand edits', addBelow('make old'), byHand(/`make old`/, '`make mine`')],
  ])('stays where both changed %s', async (_what, ours, theirs) => {
    const box = await joined(['merge'], ours, theirs);
    const text = box.read(WORKER);
    await box.cli(['update', '--yes']);
    expect([box.read(WORKER), text.includes('<<<<<<<')]).toEqual([text, true]);
  });
});
