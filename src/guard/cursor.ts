import { deny } from './denial.ts';

/** A position in a script, moved on by sticky patterns. */
export class Cursor {
  at = 0;
  text: string;

  constructor(text: string) {
    this.text = text;
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? '';
    this.at += found.length;
    return found;
  }

  need(pattern: RegExp): string {
    return this.take(pattern) || this.giveUp();
  }

  giveUp(): never {
    const place = this.done ? 'at its end' : `near \`${this.text.slice(this.at, this.at + 30)}\``;
    return deny(`the guard cannot follow the command ${place}. Write it more simply`);
  }
}
