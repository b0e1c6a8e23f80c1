import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { makeHome } from './bench/homes.ts';
import { put } from './bench/repos.ts';

// Draws docs/wizard.svg from the real wizard, run in a pseudo-terminal.

const [COLUMNS, ROWS, CELL, LINE, MARGIN] = [80, 40, 8.4, 18, 16];
const COLOURS = ['#484f58', '#ff7b72', '#3fb950', '#d29922', '#58a6ff', '#bc8cff', '#39c5cf', '#e6edf3', '#6e7681'];
const PLAIN = 7;
const FONT = `font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14"`;
const DOWN = '\x1b[B';
/** Accepts the survey, and ticks a suggested role. */
const ANSWERS: [question: string, keys: string[]][] = [
  ['Is this right for the repo?', ['\r']],
  ['Which roles do you want?', [DOWN.repeat(6), ' ']],
];
const PATIENCE_MS = 30_000;

const manifest = (scripts: object, dependencies: object): string => JSON.stringify({ scripts, dependencies });
const SHOP = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  'web/package.json': manifest({ test: 'vitest run', lint: 'eslint .' }, { 'react-dom': '19' }),
  'web/pnpm-lock.yaml': '',
  'web/src/app.jsx': '',
  'api/pyproject.toml': '[project]\nname = "api"\ndependencies = ["fastapi", "pytest"]\n',
  'api/uv.lock': '',
  'api/tests/test_cart.py': '',
  '.github/workflows/ci.yml':
    'on: push\njobs:\n  api:\n    steps:\n      - run: uv run pytest\n        working-directory: api\n',
  ...Object.fromEntries(Array.from({ length: 14 }, (_, number) => [`db/migrate/${100 + number}_step.sql`, ''])),
};

async function capture(folder: string): Promise<xterm.IBuffer> {
  const env = makeHome(folder, 'signed in');
  const cwd = join(env.HOME ?? '', 'shop');
  for (const [file, text] of Object.entries(SHOP)) put(join(cwd, file), text);
  const size = { cols: COLUMNS, rows: ROWS };
  const screen = new xterm.Terminal({ ...size, allowProposedApi: true });
  const args = [resolve('bin/create-codex-agents.cjs')];
  const wizard = pty.spawn(process.execPath, args, { ...size, cwd, env: { ...env, TERM: 'xterm-256color' } });
  let output = '';
  const listener = wizard.onData((data) => {
    output += data;
    screen.write(data);
  });

  // A key that is sent before its question is shown would be echoed into the picture.
  for (const [question, keys] of ANSWERS) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!output.includes(question) && Date.now() < deadline) await setTimeout(50);
    if (!output.includes(question)) throw new Error(`The wizard did not ask "${question}":\n${output}`);

    for (const key of keys) {
      wizard.write(key);
      await setTimeout(500);
    }
  }

  listener.dispose();
  wizard.kill();
  return screen.buffer.active;
}

function drawLine(line: xterm.IBufferLine, y: number): string {
  const runs: { style: string; x: number; text: string }[] = [];
  for (let x = 0; x < line.translateToString(true).length; x++) {
    const cell = line.getCell(x);
    const colour = COLOURS[cell?.isFgPalette() ? cell.getFgColor() : PLAIN];
    const style = `fill="${colour}"${cell?.isDim() ? ' opacity=".6"' : ''}`;
    if (runs.at(-1)?.style !== style) runs.push({ style, x, text: '' });
    (runs.at(-1) as { text: string }).text += (cell?.getChars() || ' ').replace('&', '&amp;').replace('<', '&lt;');
  }
  const at = (x: number) => `x="${(MARGIN + x * CELL).toFixed(1)}" y="${MARGIN + (y + 1) * LINE - 4}"`;
  return runs.flatMap(({ style, x, text }) => (text.trim() ? `<text ${at(x)} ${style}>${text}</text>` : [])).join('');
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'picture-')));
try {
  const buffer = await capture(folder);
  const lines = Array.from({ length: buffer.baseY + buffer.cursorY + 1 }, (_, y) => buffer.getLine(y) ?? []).flat();
  const [width, height] = [COLUMNS * CELL + 2 * MARGIN, lines.length * LINE + 2 * MARGIN];
  writeFileSync(
    'docs/wizard.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${FONT} xml:space="preserve">
<title>The wizard shows a repo's areas and checks, and suggests roles for it</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map(drawLine).join('\n')}
</svg>
`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
