import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from '../errors.ts';
import { printable } from '../text/encode.ts';
import type { Call } from './call.ts';

/** Standard output if it is a terminal. Node builds that stream on first use, which is slow, so files and pipes do without. */
export const screen = fstatSync(1).isCharacterDevice() && process.stdout.isTTY ? process.stdout : undefined;
let stream: NodeJS.WriteStream | undefined = screen;

export function print(text: string): void {
  let bytes = Buffer.from(`${text}\n`);
  try {
    while (!stream && bytes.length > 0) bytes = bytes.subarray(writeSync(1, bytes));
  } catch (error) {
    // A reader such as `head` may close the pipe early. One that is only slow needs the stream's queue.
    if (errorCode(error) === 'EPIPE') return;
    if (errorCode(error) !== 'EAGAIN') throw error;
    stream = process.stdout.on('error', () => {});
  }
  stream?.write(bytes);
}

/** For progress and errors. The text may be anyone's. */
export function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** `undefined` becomes `null`, so that every object of a kind has the same fields. */
export function printJson(value: object): void {
  print(printable(JSON.stringify(value, (_key, own) => own ?? null, 2)));
}

export function isInteractive({ flags }: Call, { evenIfDry = false } = {}): boolean {
  if (flags.yes || flags.json || (flags['dry-run'] && !evenIfDry)) return false;
  return Boolean(screen && process.stdin.isTTY);
}
