import { Cursor } from './cursor.ts';
import { deny, UNKNOWN } from './denial.ts';

const KEYWORD = /(?:if|then|elif|else|fi|while|until|do|done|esac|[!{}])(?=[\s;&|()<>]|$)/y;
const LOOKS_LIKE_OPTION = /(?:^|\s)-/;

interface HereDocument {
  end: string;
  expands: boolean;
  indented: boolean;
}

/** Splits a POSIX shell script into the words of every command in it, however nested. Denies output to a file. */
export const shellCommands = (script: string): string[][] => new ShellReader(script, [], new Set()).readList();

class ShellReader extends Cursor {
  commands: string[][];
  /** Variables that were given something like `-i`, and so cannot pass for a file name. */
  optionVariables: Set<string>;

  constructor(text: string, commands: string[][], optionVariables: Set<string>) {
    super(text);
    this.commands = commands;
    this.optionVariables = optionVariables;
  }

  inner(text: string): ShellReader {
    return new ShellReader(text, this.commands, this.optionVariables);
  }

  /** Reads to the end, or past the closing parenthesis. Keywords only arrange commands, so they are skipped. */
  readList(nested = false): string[][] {
    const documents: HereDocument[] = [];
    let words: string[] = [];
    let redirected = false;
    const endCommand = () => {
      if (words.length > 0) this.commands.push(words);
      if (words[0] === 'for') this.noteVariable(words[1] ?? '', words.slice(3).join(' '));
      [words, redirected] = [[], false];
    };
    for (;;) {
      this.take(/(?:[ \t]|\\\n)*(?:#[^\n]*)?/y);
      if (nested ? this.take(/\)/y) : this.done) break;
      if (this.readRedirection(documents)) redirected = true;
      else if (this.take(/;;/y)) {
        endCommand();
        this.readCasePattern();
      } else if (this.take(/[;&|]/y)) endCommand();
      else if (this.take(/\n/y)) {
        endCommand();
        for (const document of documents.splice(0)) this.readHereDocument(document);
      } else if (words.length > 0 || redirected) words.push(this.readWord());
      else if (this.take(/(?:for *)?\(\(/y)) this.readArithmetic();
      else if (this.take(/\(/y)) this.readList(true);
      else if (this.take(/\[\[ /y)) while (!this.take(/[ &|()]*(?<= )\]\]/y)) this.readTestOperand();
      else if (this.take(/case +/y)) {
        this.readWord();
        this.need(/ +in(?=\s)/y);
        this.readCasePattern();
      } else if (!this.take(KEYWORD)) words.push(this.readWord());
    }
    if (documents.length > 0) this.giveUp();
    endCommand();
    return this.commands;
  }

  readTestOperand(): void {
    this.take(/[ &|()]*/y);
    this.readWord();
  }

  readCasePattern(): void {
    if (this.take(/\s*esac(?=[\s;&|)]|$)/y)) return;
    do {
      this.take(/\s*/y);
      this.readWord();
    } while (this.take(/ *\|/y));
    this.need(/ *\)/y);
  }

  readRedirection(documents: HereDocument[]): boolean {
    const operator = this.take(/(?:\d*(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())|&>>?)/y).replace(/^\d+/, '');
    if (!operator) return false;
    this.take(/[ \t]*/y);
    if (operator === '<<' || operator === '<<-') {
      const marker = this.need(/(?:'[\w .-]+'|"[\w .-]+"|\\?[\w.-]+)(?=[\s;&|)<>])/y);
      const end = marker.replace(/['"\\]/g, '');
      documents.push({ end, expands: end === marker, indented: operator === '<<-' });
      return true;
    }
    const target = this.readWord();
    const harmless = /^\/dev\/(?:null|stdout|stderr)$/.test(target) || (operator === '>&' && /^(?:\d|-)$/.test(target));
    if (operator.includes('>') && !harmless) deny(`\`${operator} ${target}\` writes a file. Print or pipe the output`);
    return true;
  }

  readHereDocument({ end, expands, indented }: HereDocument): void {
    let body = '';
    for (;;) {
      const line = this.need(/[^\n]*\n?/y);
      if ((indented ? line.replace(/^\t+/, '') : line).replace('\n', '') === end) break;
      // The shell joins such a line to the next, which may move the end.
      if (expands && line.endsWith('\\\n')) this.giveUp();
      body += line;
    }
    const reader = this.inner(expands ? body : '');
    while (!reader.done) reader.readQuotedPart();
  }

  /** One word as the program would receive it. */
  readWord(): string {
    const start = this.at;
    let word = '';
    for (let part = this.readWordPart(); part !== undefined; part = this.readWordPart()) word += part;
    if (this.at === start) this.giveUp();
    const name = /^(\w+)\+?=/.exec(word)?.[1];
    if (name && word.endsWith('=') && this.take(/\(/y)) {
      while (!this.take(/[ \t\n]*\)/y)) word += this.take(/[ \t\n]*/y) + this.readWord();
    }
    if (name) this.noteVariable(name, word.slice(word.indexOf('=') + 1));
    // Braces or an empty variable can yield an option: {-i,-n} or $empty-i
    return /^\0+(?:\{(?:.*,)?)?-/s.test(word) ? `-${word}` : word;
  }

  readWordPart(): string | undefined {
    if (this.take(/[<>]\(/y)) {
      this.readList(true);
      return '/dev/fd/63';
    }
    if (this.take(/"/y)) {
      let text = '';
      while (!this.take(/"/y)) text += this.readQuotedPart();
      return text;
    }
    const part = this.take(
      /'[^']*'|\$'(?:[^'\\]|\\.)*'|\\.|[*?]|\[(?=[^\s\]]{1,99}\])|\{(?=[^\s}]{0,200}(?:,|\.\.))/sy,
    );
    if (part.startsWith("'")) return part.slice(1, -1);
    if (part.startsWith('$')) return part.slice(2, -1).replace(/\\(?:x[\da-f]{1,2}|[0-7]{1,3}|.)/gis, decodeEscape);
    if (part.startsWith('\\')) return part.slice(1).replace('\n', '');
    if (part) return UNKNOWN + part;
    if (this.take(/\$(?=")/y)) return '';
    return this.readExpansion() || this.take(/[^ \t\n;&|()<>'\\]/y) || undefined;
  }

  readQuotedPart(): string {
    const escaped = this.take(/\\[$`"\\\n]/y);
    return escaped ? escaped.slice(1).replace('\n', '') : this.readExpansion() || this.need(/[^$`"\\]+|./sy);
  }

  /** Reads a substitution or a variable, if one starts here. */
  readExpansion(): string {
    if (this.take(/\$(?=\\\n|\[)/y)) this.giveUp();
    if (this.take(/\$\(\(/y)) this.readArithmetic();
    else if (this.take(/\$\(/y)) this.readList(true);
    else if (this.take(/`/y)) this.inner(this.need(/[^`\\]*`/y).slice(0, -1)).readList();
    else return this.readVariable();
    return UNKNOWN;
  }

  readVariable(): string {
    const braced = this.take(/\$\{[#!]?(?=[\w@*])/y);
    const name = braced ? this.need(/\w+|[@*]/y) : this.take(/\$(?:\w+|[@*#?$!-])/y).slice(1);
    if (!name) return '';
    let rest = '';
    while (braced && !this.take(/\}/y)) {
      // Shells disagree on what quotes mean in here.
      rest += this.readExpansion() || this.need(/\\[^\n]|"[\w./$]*"|[^'"\\{(`]/y);
    }
    const fallback = /^:?[-=+](.*)/s.exec(rest)?.[1] ?? '';
    return this.optionVariables.has(name) || LOOKS_LIKE_OPTION.test(fallback) ? `-${UNKNOWN}` : UNKNOWN;
  }

  readArithmetic(): void {
    for (let depth = 0; depth >= 0; ) {
      const part = this.readExpansion() || this.need(/[\w \t+*/%<>=!?:,;&|()$-]/y);
      if (part === '(') depth++;
      if (part === ')') depth--;
    }
    this.need(/\)/y);
  }

  noteVariable(name: string, value: string): void {
    if (LOOKS_LIKE_OPTION.test(value)) this.optionVariables.add(name);
  }
}

function decodeEscape(sequence: string): string {
  const body = sequence.slice(1);
  const code = body.startsWith('x') ? Number.parseInt(body.slice(1), 16) : Number.parseInt(body, 8);
  if (!Number.isNaN(code)) return String.fromCharCode(code);
  return { n: '\n', t: '\t', r: '\r', "'": "'", '\\': '\\' }[body] ?? UNKNOWN;
}
