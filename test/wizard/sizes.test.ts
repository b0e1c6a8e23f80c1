import { describe, expect, test } from 'vitest';
import { isWindows, role } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import { terminal } from '../support/terminal.ts';

const REPO = { 'package.json': '{"scripts":{"test":"vitest run","lint":"eslint ."}}', 'src/a.ts': '' };
const QUESTIONS_OF_INIT = 6;

describe.skipIf(isWindows)('a small screen', () => {
  test.each([
    [15, 24],
    [21, 24],
    [40, 8],
  ])('of %i by %i sets up a repo, and no line sticks out', async (cols, rows) => {
    const [box, other] = [sandbox(REPO), sandbox(REPO)];
    const wizard = terminal(box, [], {}, { cols, rows });
    for (let question = 0; question < QUESTIONS_OF_INIT; question++) await wizard.next();

    expect(await wizard.exit()).toBe(0);
    expect(wizard.overflow()).toEqual([]);
    await other.cli(['init', '--yes']);
    expect(box.snapshot()).toEqual(other.snapshot());
  });

  test.each([
    [15, 24],
    [3, 2],
  ])('of %i by %i adds a role in Japanese', async (cols, rows) => {
    const box = sandbox(REPO);
    const wizard = terminal(box, ['add', 'fixer'], {}, { cols, rows });
    await wizard.next('バグを修正する');
    await wizard.next();
    await wizard.next();

    expect(await wizard.exit()).toBe(0);
    expect(box.read(role('fixer'))).toContain('バグを修正する');
  });

  test('for a moment loses no answer', async () => {
    const box = sandbox(REPO);
    const wizard = terminal(box, ['add', 'fixer']);
    async function shrinkAndGrow() {
      await wizard.resize(10, 5);
      await wizard.resize(1, 1);
      await wizard.resize(80, 24);
    }

    await wizard.asks('What is this role for');
    wizard.press('fix the');
    await wizard.offers(/fix the/);
    await shrinkAndGrow();
    await wizard.next(' bugs');
    await wizard.asks('Create this role');
    await shrinkAndGrow();
    await wizard.next();
    await wizard.next();

    expect(await wizard.exit()).toBe(0);
    expect(box.read(role('fixer'))).toContain('Purpose: fix the bugs');
  });
});
