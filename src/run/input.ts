import { fstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { MAX_FILE_BYTES } from '../disk/files.ts';
import { Failure } from '../errors.ts';

const PATIENCE_SECONDS = 3;
/** More would crowd the model's context, and Codex refuses a message of over 1 MB. */
const MOST_BYTES_IN_PROMPT = 400_000;
/** In characters. A log says what was run at its start, and what failed at its end. */
const KEPT = { start: 20_000, end: 80_000 };

/** Not a terminal, and not the null device. */
export const hasPipedInput = (): boolean => !fstatSync(0).isCharacterDevice();

/** A Node program gives its child a socket unasked. A shell's pipe or file is there on purpose. */
export const isInputMeant = (): boolean => hasPipedInput() && !fstatSync(0).isSocket();

/** Windows PowerShell saves output as UTF-16. A log's stray bytes are no reason to refuse it. */
const decode = (bytes: Buffer): string =>
  new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);

/** Reads stdin to its end. A socket may never close, so input that `isOptional` is given up unless it starts soon. */
export async function readInput(
  isOptional: boolean,
  signal: AbortSignal,
  progress: (line: string) => void,
): Promise<string> {
  const silence = new AbortController();
  const chunks: Buffer[] = [];
  let size = 0;
  const timer = setTimeout(() => {
    if (isOptional && size === 0 && !isInputMeant()) silence.abort();
    else progress('Waiting for the end of stdin. With no input to give, redirect it from /dev/null.');
  }, PATIENCE_SECONDS * 1000);
  try {
    for await (const chunk of addAbortSignal(signal, addAbortSignal(silence.signal, process.stdin))) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) {
        throw new Failure('stdin is over the limit of 8 MB. Pipe it through `tail`, or name its file in the task.');
      }
      chunks.push(chunk);
    }
  } catch (error) {
    signal.throwIfAborted();
    if (!silence.signal.aborted) throw error;
    progress(`! Nothing came on stdin for ${PATIENCE_SECONDS} s, so it is left out. Add \`-\` after the task to wait.`);
  } finally {
    clearTimeout(timer);
  }
  return decode(Buffer.concat(chunks));
}

/** The input as the model gets it: whole, or its two ends and the path of a file in `scratch` that has it all. */
export function fitInput(input: string, scratch: string, progress: (line: string) => void): string {
  if (Buffer.byteLength(input) <= MOST_BYTES_IN_PROMPT) return input;
  progress('! stdin is long, so the role gets its start, its end and a temporary file with all of it.');
  const file = join(scratch, 'stdin.txt');
  writeFileSync(file, input);
  const gap = `[The middle is left out. The whole input is in ${file}: search it.]`;
  return [input.slice(0, KEPT.start), gap, input.slice(-KEPT.end)].join('\n\n');
}
