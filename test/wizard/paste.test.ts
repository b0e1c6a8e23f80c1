import { describe, expect, test } from 'vitest';
import { BURST_MS, Decoder, ENTER, ESCAPE } from '../../src/ui/wizard/keyboard.ts';
import { isWindows, must, role } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';
import { terminal } from '../support/terminal.ts';

const LINES = ['Look at the payment code.', '', '\t- 決済の流れを説明する 🙂', 'y', 'Never edit any file.'];
const marked = (text) => `\x1b[200~${text}\x1b[201~`;

/** What a text prompt makes of chunks that come this many milliseconds apart. Enter is `⏎`. */
function decode(chunks, gap = 1) {
  const decoder = new Decoder();
  const inputs = chunks.flatMap((chunk, at) => [
    ...decoder.push(chunk, at * gap),
    ...(gap > BURST_MS ? decoder.settle() : []),
  ]);
  return [...inputs, ...decoder.settle()].map(({ text, key }) => text ?? (key === ENTER ? '⏎' : key)).join('');
}

describe.each(['\r', '\n', '\r\n'])('lines that end in %j', (ending) => {
  test.each([1, 2, 7, 26, 4096])('are one text, in chunks of %i characters', (size) => {
    const chunked = (text) => text.match(new RegExp(`[^]{1,${size}}`, 'gu'));
    for (const wrap of [marked, (text) => text]) {
      expect(decode(chunked(wrap(LINES.join(ending))))).toBe(LINES.join('\n'));
      expect(decode(chunked(wrap(LINES.join(ending) + ending)))).toBe(`${LINES.join('\n')}\n`);
    }
  });
});

test.each([
  [['write docs\r'], 1, 'write docs⏎'],
  [['write docs\r\r\r'], 1, 'write docs⏎'],
  [['one\ntwo\r'], 1, 'one\ntwo⏎'],
  [['one\rtwo\r', '\r'], 200, 'one\ntwo\n⏎'],
  [['a', 'b', '\r', 'c', '\r'], 200, 'ab⏎c⏎'],
  [[`${marked('one\r')}\r`], 1, 'one\n⏎'],
  [['\x1b[200~one\r', 'two\x1b[201~'], 200, 'one\ntwo'],
  [['\r\r'], 1, '⏎⏎'],
  [['\x1b', '[B \r'], 1, '\x1b[B ⏎'],
  [['\x1b\x1b'], 1, ESCAPE + ESCAPE],
])('%j, %i ms apart, are %j', (chunks, gap, expected) => expect(decode(chunks, gap)).toBe(expected));

describe.skipIf(isWindows)('in a terminal', () => {
  const long = `${LINES.join('\n')}\n${'Report what each handler reads, and why it does so.\n'.repeat(160)}The end.`;

  test.each([
    ['marked', marked(`${long}\n`.replaceAll('\n', '\r'))],
    ['unmarked', `${long}\n`.replaceAll('\n', '\r')],
  ])('a long %s paste gives the same role as --purpose', async (_name, paste) => {
    const [box, other] = [sandbox(), sandbox()];
    const wizard = terminal(box, ['add', 'mine']);
    await wizard.asks('What is this role for');
    wizard.press(paste);
    await wizard.offers(/The end\.\n.*█/);
    for (const question of ['What is this role for', 'Create this role', 'Change these']) await wizard.answer(question);
    expect(await wizard.exit()).toBe(0);
    await must(other, 'add', 'mine', '--purpose', `${long}\n`.replaceAll('\n', '\r\n'));
    expect(box.snapshot()).toEqual(other.snapshot());
    expect(box.toml(role('mine')).developer_instructions).toContain(long);
    expect(wizard.overflow()).toEqual([]);
  });

  test('a paste answers no list, and a name of several lines is refused', async () => {
    const wizard = terminal(sandbox(), ['add', '--purpose', 'review the docs']);
    await wizard.asks('Create this role');
    wizard.press(`${marked('yes\r')}some words\rand more\r`);
    wizard.press('down');
    await wizard.offers(/● Purpose/);
    await wizard.moveTo('Create this role', 'Name');
    await wizard.answer('Create this role');
    await wizard.asks('Its name');
    wizard.press(`${marked('one\rtwo\r')}\r`);
    await wizard.offers(/cannot be a role's name/);
    wizard.press('interrupt');
    expect(await wizard.exit()).toBe(130);
    expect(wizard.raw().lastIndexOf('\x1b[?2004l')).toBeGreaterThan(wizard.raw().lastIndexOf('\x1b[?2004h'));
  });
});
