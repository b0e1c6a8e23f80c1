import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import pty from '@lydell/node-pty';
import type { Case } from './cases.ts';
import { put } from './repos.ts';

export interface Run extends Pick<Case, 'keys' | 'hook'> {
  file: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** A prompt hides the cursor, and ends with its keys. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: this is what the terminal is sent.
const WHOLE_PROMPT = /\x1b\[\?25l[\s\S]*└.*leave/;
const [PASTES_ON, PASTES_OFF] = ['\x1b[?2004h', '\x1b[?2004l'];
const CTRL_C = '\x03';
const MOST_PROMPTS = 20;

function inTerminal({ file, args, cwd, env }: Run, keys: NonNullable<Case['keys']>): Promise<number> {
  const start = performance.now();
  const child = pty.spawn(file, args, { cwd, env: { ...env, TERM: 'xterm' }, cols: 80, rows: 24 });
  const isWhole = keys !== 'first prompt';
  let [all, seen, prompts, firstPrompt] = ['', '', 0, 0];
  child.onData((data) => {
    [all, seen] = [all + data, seen + data];
    const isListening = all.lastIndexOf(PASTES_ON) > all.lastIndexOf(PASTES_OFF);
    if (!isListening || !WHOLE_PROMPT.test(seen) || (firstPrompt && !isWhole)) return;
    seen = '';
    firstPrompt ||= performance.now();
    child.write(isWhole && prompts < MOST_PROMPTS ? (keys[prompts++] ?? '\r') : CTRL_C);
  });
  return new Promise((resolve, reject) =>
    child.onExit(({ exitCode }) => {
      if (exitCode !== (isWhole ? 0 : 130)) reject(new Error(`${args.join(' ')} exited with ${exitCode}: ${all}`));
      resolve((isWhole ? performance.now() : firstPrompt) - start);
    }),
  );
}

/** A run that fails is an error, and never a time. */
export async function milliseconds(run: Run): Promise<number> {
  const { file, args, cwd, env, keys, hook } = run;
  if (keys) return inTerminal(run, keys);
  const start = performance.now();
  const child = spawn(file, args, { cwd, env });
  child.stdin.end(hook && JSON.stringify({ cwd, ...hook.call }));
  const [[status], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  const time = performance.now() - start;
  const hasFindings = args.includes('doctor') && status === 1 && !stderr.includes('Error');
  if ((status !== 0 && !hasFindings) || hook?.reply.test(stdout) === false)
    throw new Error(`${args.join(' ')} in ${cwd}: ${stdout}${stderr}`);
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
