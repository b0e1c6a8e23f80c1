// Reads the terminal for every prompt, and tells a paste from keys, so that a pasted line break answers nothing.

/** `text` was typed or pasted, with LF for its line breaks. A `key` is anything else, as the terminal sent it. */
export type Input = { text: string } | { key: string };

export const ENTER = '\r';
export const ESCAPE = '\x1b';
export const INTERRUPT = '\x03';

const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];
const [MARK_PASTES, STOP_MARKING] = ['\x1b[?2004h', '\x1b[?2004l'];
/** Input that follows within this many milliseconds was sent together. Fingers are slower. */
export const BURST_MS = 40;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: keys arrive as control characters
const KEY = /(\x1b(?:\[[0-?]*[ -/]*[@-~]|O[@-~]|[a-z\x7f])?|[\0-\x08\x0b\x0c\x0e-\x1f\x7f])/;
const UNFINISHED_KEY = /\x1b(?:\[[0-?]*|O)?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: keys arrive as control characters
const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;
/** The letters that mean something in a list, where they can come in one piece with Enter. */
const LIST_KEYS = /^(?:[ \u3000]*|[jk ]+|[aiyn])$/;

const asText = (text: string): Input => ({ text: text.replace(LINE_BREAK, '\n') });

/** Splits a terminal's bytes into text and keys. A terminal that does not mark pastes is told by their speed. */
export class Decoder {
  private pending = '';
  private textAt = Number.NEGATIVE_INFINITY;
  /** How the lines of the paste that is coming in have ended so far. */
  private lineBreak: string | undefined;

  /** What is certain so far. The rest waits for more input, or for `settle`. */
  push(chunk: string, now: number): Input[] {
    const followsText = now - this.textAt < BURST_MS;
    if (!followsText && this.pending === '') this.lineBreak = undefined;
    this.pending += chunk;
    const mayGoOn = /[\r\n]$/.test(chunk) && (followsText || /[^\r\n]/.test(this.pending));
    if (/[^\r\n]$/.test(chunk) && !KEY.test(chunk)) this.textAt = now;
    return mayGoOn || UNFINISHED_KEY.test(this.pending) ? [] : this.settle();
  }

  /** Nothing more has come. Only a marked paste goes on waiting, for its end. */
  settle(): Input[] {
    const inputs: Input[] = [];
    while (this.pending !== '') {
      const start = this.pending.indexOf(PASTE_START);
      const unmarked = start < 0 ? this.pending : this.pending.slice(0, start);
      inputs.push(...unmarked.split(KEY).flatMap((part, at) => (at % 2 ? { key: part } : this.lines(part))));
      this.pending = this.pending.slice(unmarked.length);
      const end = this.pending.indexOf(PASTE_END);
      if (end < 0) return this.pending.endsWith(INTERRUPT) ? [{ key: INTERRUPT }] : inputs;
      inputs.push(asText(this.pending.slice(PASTE_START.length, end)));
      this.pending = this.pending.slice(end + PASTE_END.length);
    }
    return inputs;
  }

  /** A line break is Enter only after a single line, or as a CR after lines that end in another way. */
  private lines(part: string): Input[] {
    let end = part.length;
    while (/[\r\n]/.test(part.charAt(end - 1))) end--;
    const [text, breaks] = [part.slice(0, end), part.slice(end).match(LINE_BREAK) ?? []];
    this.lineBreak ??= text.match(LINE_BREAK)?.[0];
    const enter = { key: ENTER };
    if (this.lineBreak === undefined && LIST_KEYS.test(text))
      return [...[...text].map((key) => ({ key })), ...breaks.map(() => enter)];
    const isEntered =
      this.lineBreak === undefined ? breaks.length > 0 : this.lineBreak !== ENTER && part.endsWith(ENTER);
    if (isEntered) return [asText(text), enter];
    return part === '' ? [] : [asText(part)];
  }
}

/** Takes one input, and says whether it wants more. `endsText` marks an Enter that came in one piece with text. */
type Listener = (input: Input, endsText: boolean) => boolean;

let decoder: Decoder | undefined;
let timer: NodeJS.Timeout | undefined;
let listener: Listener | undefined;
/** Keys that are pressed between two prompts wait here for the next. */
let queue: Parameters<Listener>[] = [];

function deliver(inputs: Input[]): void {
  for (const [at, input] of inputs.entries())
    queue.push([input, 'key' in input && input.key === ENTER && 'text' in (inputs[at - 1] ?? {})]);
  while (listener) {
    const next = queue.shift();
    if (!next) return;
    if (listener(...next)) continue;
    listener = undefined;
    process.stdin.unref();
  }
}

function onData(chunk: string): void {
  clearTimeout(timer);
  // After a stall the timer is due before waiting input is read, so that gets one more turn.
  const own = setTimeout(() => setImmediate(() => timer === own && deliver(decoder?.settle() ?? [])), BURST_MS);
  timer = own;
  deliver(decoder?.push(chunk, performance.now()) ?? []);
}

const onEnd = (): void => deliver([{ key: INTERRUPT }]);

/** The terminal stays raw between prompts, so that keys pressed early are not echoed into the drawing. */
export function listen(next: Listener): void {
  if (!decoder) {
    decoder = new Decoder();
    process.stdin.setRawMode(true).setEncoding('utf8').on('data', onData).on('end', onEnd).resume();
    process.stdout.write(MARK_PASTES);
    process.once('exit', releaseKeyboard);
  }
  process.stdin.ref();
  listener = next;
  deliver([]);
}

/** Before the end, and before long work, which Ctrl-C must be able to stop. */
export function releaseKeyboard(): void {
  if (!decoder) return;
  clearTimeout(timer);
  [decoder, queue] = [undefined, []];
  process.off('exit', releaseKeyboard);
  process.stdin.off('data', onData).off('end', onEnd).setRawMode(false).pause();
  process.stdout.write(STOP_MARKING);
}
