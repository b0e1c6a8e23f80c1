import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import pty from '@lydell/node-pty';
import { put } from './places.ts';

export interface Run {
  /** Arguments to Node. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** For a terminal: what to type at each prompt. With none, it is timed to the first prompt. */
  keys?: string[];
}

function inTerminal({ args, cwd, env, keys = [] }: Run): Promise<number> {
  const start = performance.now();
  const child = pty.spawn(process.execPath, args, { cwd, env: { ...env, TERM: 'xterm' }, cols: 80, rows: 24 });
  const waiting = [...keys];
  let [seen, firstPrompt, awaited] = ['', 0, /◆[\s\S]*└/];
  child.onData((data) => {
    seen += data;
    if (!awaited.test(seen)) return;
    firstPrompt ||= performance.now();
    [seen, awaited] = ['', /◇[\s\S]*◆[\s\S]*└/];
    child.write(waiting.shift() ?? '\x03');
  });
  return new Promise((resolve, reject) =>
    child.onExit(({ exitCode }) => {
      if (exitCode !== (keys.length > 0 ? 0 : 130)) reject(new Error(`${args.join(' ')} exited with ${exitCode}`));
      resolve((keys.length > 0 ? performance.now() : firstPrompt) - start);
    }),
  );
}

export async function milliseconds(run: Run): Promise<number> {
  if (run.keys) return inTerminal(run);
  const start = performance.now();
  const child = spawn(process.execPath, run.args, { ...run, stdio: ['ignore', 'pipe', 'pipe'] });
  child.stdout.resume();
  const [[status], stderr] = await Promise.all([once(child, 'close'), text(child.stderr)]);
  const time = performance.now() - start;
  // `doctor` exits 1 for what it finds.
  if (status !== 0 && (status !== 1 || stderr.includes('Error'))) throw new Error(`${run.args.join(' ')}: ${stderr}`);
  return time;
}

/** Of the Node process itself, in a run of its own so that the probe is not timed. */
export async function peakMegabytes(run: Run, scratch: string): Promise<number> {
  const [probe, result] = [join(scratch, 'probe.cjs'), join(scratch, 'peak')];
  // On Linux, `maxRSS` starts from the size of the process that forked this one.
  const peak = `process.platform === 'linux' ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS`;
  put(
    probe,
    `const fs = require('fs');\nprocess.on('exit', () => fs.writeFileSync(${JSON.stringify(result)}, String(${peak})));`,
  );
  await milliseconds({ ...run, args: ['--require', probe, ...run.args] });
  return Number(readFileSync(result, 'utf8')) / 1024;
}
