import { runCommand } from './command.ts';
import { change } from './limits.ts';
import { subshell, textOf, variable } from './shell.ts';
import { Cursor, list, oneOf, UNKNOWN } from './text.ts';

const RESERVED_WORD = /time(?: -p)?|if|then|elif|else|fi|while|until|do|done|esac|[!{}]/.source;
const FUNCTION_HEAD = /(?:function +)?[\w:-]+ *\(\)|function +\S+/.source;
const KEYWORD = new RegExp(`(?:${RESERVED_WORD}|${FUNCTION_HEAD})(?=[\\s;&|(){<>]|$)`, 'y');

/** Follows a script for sh, bash or zsh, and judges each command and redirection. Every branch counts as taken. */
export class PosixReader extends Cursor {
  /** Reads to the end, or past the closing parenthesis. Gives what the last command prints. */
  read(nested = false): string {
    const outer = this.shell;
    if (nested) this.shell = subshell(outer);
    let words: string[] = [];
    let input: string | undefined;
    let output = UNKNOWN;
    for (let isDone = false; !isDone; ) {
      this.take(/(?:[ \t\r]|\\\r?\n)*(?:#.*)?/y);
      isDone = nested ? this.take(/\)/y) !== '' : this.at >= this.text.length;
      const operator = isDone ? ';' : this.take(/;;&?|;&|&&|\|[|&]?|[;\n]|&(?!>)/y);
      if (operator) {
        output = this.endCommand(words, operator, input) ?? output;
        if (words.length > 0 || operator !== '\n') input = /^\|&?$/.test(operator) ? output : undefined;
        words = [];
        if (/^;./.test(operator)) this.readCasePattern();
        continue;
      }
      const redirection = this.take(/(?:\d*(?:<<<|<<-?|<[>&]|>>|>[|&!]|[<>](?!\())|&>>?)[ \t]*/y);
      if (redirection) input = this.readRedirection(redirection.replace(/[\d\s]/g, '')) ?? input;
      else if (words.length > 0 || !this.readCompound()) {
        const start = this.at;
        const word = this.readWord();
        // The shell splits a variable that stands without quotes.
        words.push(...(/^\$[\w{}]+$/.test(this.text.slice(start, this.at)) ? list(word) : [word]));
      }
    }
    this.shell = outer;
    return output;
  }

  /** Judges the words in front of an operator. Gives what they print, or nothing if there are none. */
  endCommand(words: string[], _operator: string, input?: string): string | undefined {
    return words.length > 0 ? (runCommand(words, this.shell, input) ?? UNKNOWN) : undefined;
  }

  redirectTo(file: string): void {
    change(this.shell, [file]);
  }

  valueOfVariable(name: string): string {
    return variable(this.shell, name);
  }

  readerOf(text: string): PosixReader {
    return new PosixReader(text, this.shell);
  }

  /** Reads what only arranges commands, if that starts here. */
  readCompound(): boolean {
    if (this.take(/(?:for *)?\(\(/y)) this.readUntil(/\)\)(?!\))/y);
    else if (this.take(/\[\[\s/y)) this.readUntil(/\s\]\]/y);
    else if (this.take(/\(/y)) this.read(true);
    else if (this.take(/case\s/y)) {
      this.readUntil(/\sin\s/y);
      this.readCasePattern();
    } else return this.take(KEYWORD) !== '';
    return true;
  }

  readCasePattern(): void {
    if (!this.take(/\s*esac\b/y)) this.readUntil(/\)/y);
  }

  readUntil(end: RegExp): string {
    let text = '';
    while (!this.take(end)) text += this.readQuoted() ?? this.need(/./sy);
    return text;
  }

  /** Gives the command's input, if that is what is redirected. */
  readRedirection(operator: string): string | undefined {
    if (operator === '<<' || operator === '<<-') return this.readHereDocument();
    const word = this.readWord();
    if (operator === '<<<') return word;
    if (operator === '<') return textOf(this.shell, word);
    if (!operator.endsWith('&') || !/^\d*-?$/.test(word)) this.redirectTo(word);
    return undefined;
  }

  /** Cuts the document out of the lines below, so that the rest reads as if it were not there. */
  readHereDocument(): string {
    const marker = this.need(/(?:'.*?'|".*?"|[^\s;&|()<>])+/y);
    const end = marker.replace(/['"\\]/g, '');
    const [line = ''] = /^(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\n])*\n?/s.exec(this.text.slice(this.at)) ?? [];
    const lines = this.text.slice(this.at + line.length).split('\n');
    const length = [...lines, end].findIndex((each) => each.replace(/^\t+|\r$/g, '') === end);
    this.text = this.text.slice(0, this.at) + line + lines.slice(length + 1).join('\n');
    const document = this.readerOf(lines.slice(0, length).join('\n'));
    if (end !== marker) return document.text;
    let text = '';
    while (document.at < document.text.length) text += document.readExpanded();
    return text;
  }

  /** One word as the program would receive it, but for its globs and braces. */
  readWord(): string {
    let word = this.take(/~(?=[/\s]|$)/y) ? this.valueOfVariable('HOME') : undefined;
    for (;;) {
      if (this.take(/[<>]\(/y)) word = this.read(true) && '/dev/fd/63';
      else if (word?.endsWith('=') && this.take(/\(/y)) word += oneOf(list(this.readUntil(/\)/y)));
      const part = this.readQuoted() ?? (this.take(/[^\s;&|()<>'"`\\$]+|\$|(?<=[\w/*?@!+])\([^\s()]+\)/y) || undefined);
      if (part === undefined) return word ?? this.need(/[^\S\n]/y);
      word = (word ?? '') + part;
    }
  }

  /** Reads a quoted text, an escape or an expansion, if one starts here. */
  readQuoted(): string | undefined {
    if (this.take(/\$?"/y)) {
      let text = '';
      while (!this.take(/"/y)) text += this.readExpanded();
      return text;
    }
    const part = this.take(/'[^']*'|\$'(?:[^'\\]|\\.)*'|\\.?/sy);
    if (part.startsWith('$')) return part.slice(2, -1).replaceAll('\\n', '\n').replaceAll("\\'", "'");
    if (part.startsWith('\\')) return part.slice(1).replace('\n', '');
    return part ? part.slice(1, -1) : this.readExpansion();
  }

  readExpanded(): string {
    const escaped = this.take(/\\[$`"\\\n]/y);
    return escaped ? escaped.slice(1).replace('\n', '') : (this.readExpansion() ?? this.need(/[^$`"\\]+|./sy));
  }

  readExpansion(): string | undefined {
    if (this.take(/\$\(\(/y)) return this.readUntil(/\)\)(?!\))/y) && UNKNOWN;
    if (this.take(/\$\(/y)) return this.read(true);
    const backticks = this.take(/`(?:\\.|[^`\\])*`/sy);
    if (backticks) return this.readerOf(`${backticks.slice(1, -1)}\n)`).read(true);
    const name = this.take(/\$(?:\{\w*|\w+|[@*#?$!-])/y);
    if (!name) return undefined;
    const value = this.valueOfVariable(name.replace(/^\$\{?/, ''));
    const modifier = name.startsWith('${') ? this.readUntil(/\}/y) : '';
    if (value === UNKNOWN && /^:?[-=]/.test(modifier)) return modifier.replace(/^:?./, '');
    return /^(?:$|:?[-=?]|[%[])/.test(modifier) ? value : UNKNOWN;
  }
}
