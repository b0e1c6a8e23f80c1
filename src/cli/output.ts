import { printable } from '../text/encode.ts';
import type { Call } from './command-table.ts';

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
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
  return Boolean(process.stdout.isTTY && process.stdin.isTTY);
}
