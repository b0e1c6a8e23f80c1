const NEWLINE = 0x0a;
/** Far more than any record that we read. A longer line is a pasted image or a tool's output. */
export const LONGEST_LINE = 1024 * 1024;

/** Cuts chunks into lines, and passes over those that are too long to be worth their memory. */
export class LineSplitter {
  private pieces: Buffer[] = [];
  private length = 0;

  constructor(private readonly take: (bytes: Buffer, start: number, end: number) => void) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.length === 0) this.take(chunk, start, end);
      else {
        this.keep(chunk.subarray(start, end));
        this.flush();
      }
      start = end + 1;
    }
    this.keep(chunk.subarray(start));
  }

  /** Ends the line that is under way. */
  flush(): void {
    if (this.length > 0 && this.length <= LONGEST_LINE) this.take(Buffer.concat(this.pieces), 0, this.length);
    this.pieces = [];
    this.length = 0;
  }

  private keep(piece: Buffer): void {
    this.length += piece.length;
    if (this.length <= LONGEST_LINE && piece.length > 0) this.pieces.push(Buffer.from(piece));
  }
}
