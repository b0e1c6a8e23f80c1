import { parseToml } from '../disk/toml.ts';

export type Range = readonly [start: number, end: number];

const SPACE = /[ \t\r\n\uFEFF]*/y;
const COMMENT = /#[^\r\n]*/y;
const BARE_KEY = /[\w-]+/y;
const SCALAR = /[^,\]}#\r\n]*/y;

/** Steps over the tokens of TOML that a real parser has accepted. It finds places, and reads no value. */
export class Scanner {
  at = 0;
  readonly comments: Range[] = [];
  private lines = 1;
  private nextBreak: number;

  constructor(private readonly text: string) {
    this.nextBreak = text.indexOf('\n');
  }

  get line(): number {
    while (this.nextBreak >= 0 && this.nextBreak < this.at) {
      this.lines++;
      this.nextBreak = this.text.indexOf('\n', this.nextBreak + 1);
    }
    return this.lines;
  }

  private skip(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    if (pattern.test(this.text)) this.at = pattern.lastIndex;
  }

  /** Goes past space and comments, and gives the character there, or '' at the end. */
  peek(): string {
    for (this.skip(SPACE); this.text[this.at] === '#'; this.skip(SPACE)) {
      const start = this.at;
      this.skip(COMMENT);
      this.comments.push([start, this.at]);
    }
    return this.text.charAt(this.at);
  }

  take(mark: string): boolean {
    const isThere = this.peek() === mark;
    if (isThere) this.at++;
    return isThere;
  }

  private string(quote: string): void {
    const mark = this.text.startsWith(quote.repeat(3), this.at) ? quote.repeat(3) : quote;
    const next = new RegExp(quote === '"' ? String.raw`\\[^]|${mark}` : mark, 'g');
    next.lastIndex = this.at + mark.length;
    while (next.exec(this.text)?.[0].startsWith('\\'));
    this.at = next.lastIndex || this.text.length;
    // A multi-line string may end in one or two quotes of its own.
    while (mark !== quote && this.text[this.at] === quote) this.at++;
  }

  /** A dotted key, and where its last part stands. */
  key(): { names: string[]; last: Range } {
    const names: string[] = [];
    let last: Range;
    do {
      const first = this.peek();
      const start = this.at;
      const isQuoted = first === '"' || first === "'";
      if (isQuoted) this.string(first);
      else this.skip(BARE_KEY);
      last = [start, this.at];
      const written = this.text.slice(start, this.at);
      if (!isQuoted) names.push(written);
      else names.push(written.includes('\\') ? String(parseToml(`key = ${written}`, '').key) : written.slice(1, -1));
    } while (this.take('.'));
    return { names, last };
  }

  /** Goes past one value. `member` is called at each pair of an inline table, and must go past it. */
  value(member: () => void = () => this.pair()): Range {
    const first = this.peek();
    const start = this.at;
    if (first === '"' || first === "'") this.string(first);
    else if (first === '[' || first === '{') {
      this.at++;
      while (!this.take(first === '[' ? ']' : '}')) {
        const before = this.at;
        if (first === '[') this.value();
        else member();
        this.take(',');
        this.mustHavePassed(before);
      }
    } else {
      this.skip(SCALAR);
      return [start, start + this.text.slice(start, this.at).trimEnd().length];
    }
    return [start, this.at];
  }

  private pair(): void {
    this.key();
    this.take('=');
    this.value();
  }

  /** Text that is not TOML after all must not make a loop spin. */
  mustHavePassed(before: number): void {
    if (this.at === before) throw new Error(`The TOML on line ${this.line} cannot be followed.`);
  }
}
