import { errorCode } from '../errors.ts';

/** A virus scanner or an indexer lets go of a file within about a second. */
const PAUSES_MS = [20, 50, 100, 200, 400, 600];

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Tries again while the error is one of `codes`, which say that another program has the file open. */
export function patiently<T>(use: () => T, codes: string[]): T {
  for (const milliseconds of PAUSES_MS) {
    try {
      return use();
    } catch (error) {
      if (!codes.includes(errorCode(error) ?? '')) throw error;
      pause(milliseconds);
    }
  }
  return use();
}
