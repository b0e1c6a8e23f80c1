import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { execa } from 'execa';
import { expect, inject, onTestFinished, vi } from 'vitest';

export const KEYS = {
  enter: '\r',
  down: '\x1b[B',
  up: '\x1b[A',
  space: ' ',
  interrupt: '\x03',
  esc: '\x1b',
  clear: '\x15',
};

/** The product in a real pseudo-terminal, drawn by a real terminal emulator. */
export function terminal(box, args = [], env = {}, size = { cols: 80, rows: 24 }) {
  const emulator = new xterm.Terminal({ ...size, allowProposedApi: true, scrollback: 5000 });
  const child = pty.spawn(process.execPath, [...inject('cacheArgs'), inject('cli'), ...args], {
    ...size,
    cwd: box.project,
    env: { ...box.env, TERM: 'xterm-256color', ...env },
  });
  let raw = '';
  let drawn = '';
  let answered = 0;
  let exitCode = null;
  child.onData((data) => {
    raw += data;
    emulator.write(data, () => (drawn += data));
  });
  child.onExit((event) => {
    exitCode = event.exitCode;
  });
  onTestFinished(() => exitCode === null && child.kill());

  const rows = () => Array.from({ length: emulator.buffer.active.length }, (_, y) => emulator.buffer.active.getLine(y));
  const textOf = (lines) => lines.map((line) => (line.isWrapped ? '' : '\n') + line.translateToString(true)).join('');
  const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
  // Each prompt hides the cursor once. That tells a screen which is drawn again from the one that was just answered.
  const prompts = () => drawn.split('\x1b[?25l').length - 1;
  const open = () => (prompts() > answered ? (session.screen().split('◆').slice(1).at(-1) ?? '') : '');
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
    async asks(question) {
      await until(() => expect(open()).toMatch(new RegExp(`^  ${question}[^◇]*└.*leave`)));
      return open();
    },
    /** Waits until the open question shows this. */
    offers: (pattern) => until(() => expect(open()).toMatch(pattern)),
    shows: (pattern) => until(() => expect(session.text()).toMatch(pattern)),
    async answer(question, ...keys) {
      await session.asks(question);
      answered = prompts();
      child.write([...keys, 'enter'].map((key) => KEYS[key] ?? key).join(''));
      session.enters++;
    },
    /** Moves to the row of a list that starts with this label. */
    async moveTo(question, label) {
      for (let moves = 0; moves < 40; moves++) {
        const before = await session.asks(question);
        if (new RegExp(`\\n│  (?:●|> [◼◻]) ${label}`).test(before)) return;
        session.press('down');
        // A frame arrives line by line, so for a moment it can have no cursor, or two.
        await until(() => {
          expect(open()).not.toBe(before);
          expect(open().match(/\n│ {2}(?:●|> [◼◻]) /g)).toHaveLength(1);
        });
      }
      throw new Error(`No row ${label} in:\n${open()}`);
    },
    async choose(question, label) {
      await session.moveTo(question, label);
      await session.answer(question);
    },
    /** Ticks or unticks these rows, and goes on. */
    async toggle(question, ...labels) {
      for (const label of labels) {
        await session.moveTo(question, label);
        const before = open();
        session.press('space');
        await until(() => expect(open()).not.toBe(before));
      }
      await session.answer(question);
    },
    async back(question) {
      await session.asks(question);
      answered = prompts();
      session.press('esc');
    },
    /** Answers whatever is asked next, for a screen too narrow to read the question from. */
    async next(...keys) {
      await until(() => expect(prompts()).toBeGreaterThan(answered));
      answered = prompts();
      child.write([...keys, 'enter'].map((key) => KEYS[key] ?? key).join(''));
    },
    /** Waits until the product has drawn itself at the new size. */
    async resize(cols, rows) {
      const before = raw.length;
      Object.assign(size, { cols, rows });
      emulator.resize(Math.max(cols, 2), rows);
      child.resize(cols, rows);
      await until(() => expect(raw.length).toBeGreaterThan(before));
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

/** Runs the command that the wizard printed, in another project. */
export async function replay(wizard, box) {
  const command = /one command:\ncreate-codex-agents (.*)/.exec(wizard.text())[1];
  await execa('bash', ['-c', `"$0" "$1" ${command}`, process.execPath, inject('cli')], {
    cwd: box.project,
    env: box.env,
    extendEnv: false,
  });
  return box.snapshot();
}
