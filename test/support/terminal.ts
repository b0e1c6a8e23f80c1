import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, inject, onTestFinished, vi } from 'vitest';

export const KEYS = { enter: '\r', down: '\x1b[B', up: '\x1b[A', space: ' ', interrupt: '\x03' };

/** The product in a real pseudo-terminal of 80 by 24, drawn by a real terminal emulator. */
export function terminal(box, args = [], env = {}) {
  const size = { cols: 80, rows: 24 };
  const emulator = new xterm.Terminal({ ...size, allowProposedApi: true, scrollback: 5000 });
  const child = pty.spawn(process.execPath, [inject('cli'), ...args], {
    ...size,
    cwd: box.project,
    env: { ...box.env, TERM: 'xterm-256color', ...env },
  });
  let raw = '';
  let exitCode = null;
  child.onData((data) => {
    raw += data;
    emulator.write(data);
  });
  child.onExit((event) => {
    exitCode = event.exitCode;
  });
  onTestFinished(() => exitCode === null && child.kill());

  const rows = () => Array.from({ length: emulator.buffer.active.length }, (_, y) => emulator.buffer.active.getLine(y));
  const textOf = (lines) => lines.map((line) => (line.isWrapped ? '' : '\n') + line.translateToString(true)).join('');
  const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
  const session = {
    enters: 0,
    raw: () => raw,
    /** Everything so far, scrollback included, with the terminal's own wrapping undone. */
    text: () => textOf(rows()),
    screen: () => textOf(rows().slice(-size.rows)),
    /** Lines beside the wizard's guide that were too long for the screen. */
    overflow: () =>
      rows().flatMap((line, y, all) =>
        all[y + 1]?.isWrapped && /^[│◇◆▲]/.test(line.translateToString()) ? line.translateToString() : [],
      ),
    /** Lines between the wizard's first and last that have lost its guide. */
    strays: () =>
      /┌[\s\S]*?\n◆/
        .exec(session.text())[0]
        .split('\n')
        .filter((line) => !/^[┌│◇◆▲]/.test(line)),
    /** Waits until this question is the open one, and is on screen whole. */
    asks: (question) =>
      until(() => expect(session.screen().split('◆').slice(1).at(-1)).toMatch(new RegExp(`^  ${question}[^◇]*└`))),
    shows: (pattern) => until(() => expect(session.text()).toMatch(pattern)),
    async answer(question, ...keys) {
      await session.asks(question);
      for (const key of [...keys, 'enter']) child.write(KEYS[key] ?? key);
      session.enters++;
    },
    press: (key) => child.write(KEYS[key] ?? key),
    async exit() {
      await until(() => expect(exitCode).not.toBeNull());
      await new Promise((resolve) => emulator.write('', resolve));
      return exitCode;
    },
  };
  return session;
}
