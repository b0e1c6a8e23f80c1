import os from 'node:os';

import { runCommand, variable } from './command.ts';
import { change, type Shell } from './limits.ts';
import { Cursor, fits, oneOf, rowOf, UNKNOWN } from './text.ts';

const POWERSHELL_KEYWORD = /(?:if|elseif|foreach|for|while|switch|param)(?= *\()|return\b/iy;
const ASSIGNMENT = /(?:\[[\w.[\]]+\] *)?\$?[\w:]+[ \t]*=\s*|\$\w+ +in\s+/iy;
const SWITCH = /^-(?:force|recurse|append|no\w+|passthru|verbose|usebasicparsing|wait|file|directory|[rfp]+|\w+:.*)$/i;

/** Codex does not tell a hook which shell will run a command. */
export function isPowerShell(script: string): boolean {
  const bare = script.replace(/<<.*/s, '').replace(/'[^']*'|"(?:\\.|[^"\\])*"/g, "''");
  // A statement that starts with a cmdlet, an assignment, a type, a here-string or the call operator.
  const statement = /(?:^|[;|({])[ \t]*(?:[A-Z][A-Za-z]+-[A-Z][a-z]|\$[\w:]+ *=(?!=)|\[[\w.]+\]::|@''|& '')/m;
  return process.platform === 'win32' || statement.test(bare) || /> *\$null\b|\$env:/.test(bare);
}

/** Follows a PowerShell script, and judges each command, redirection and file method in it. */
export class PowerShellReader extends Cursor {
  /** Reads to the end, or past the closing bracket. Gives the value of the last statement. */
  read(nested = false): string {
    let output = UNKNOWN;
    let input: string | undefined;
    while (nested ? !this.take(/\s*[)}]/y) : this.at < this.text.length) {
      const operator = this.take(/&&|\|\|?|[\s;,]|<#.*?#>|#[^\n]*/sy) || this.take(POWERSHELL_KEYWORD);
      if (operator === '|') input = output;
      if (operator) continue;
      // In what follows a pipe, `$_` is each item.
      if (input) this.shell.variables.set('_', input);
      output = this.readStatement(input);
      input = undefined;
    }
    return output;
  }

  readStatement(input?: string): string {
    const assigned = /\$(?:env:)?(\w+)/i.exec(this.take(ASSIGNMENT))?.[1] ?? '';
    const isCommand = this.take(/&\s*/y) !== '' || /[a-z.\\/]/i.test(this.text.charAt(this.at));
    const words: string[] = [];
    do {
      if (this.take(/[\d*]?>>?[ \t]*/y)) change(this.shell, [this.readValue()]);
      else words.push(this.readList());
      this.take(/(?:[^\S\n]|`\r?\n|[\d*]?>&\d)*(?:#.*)?/y);
    } while (/[^;|&)}\n]/.test(this.text.charAt(this.at)));
    // Of an expression, only the start is known.
    const output = isCommand ? (runCmdlet(words, this.shell, input) ?? UNKNOWN) : words[0] + (words[1] ? UNKNOWN : '');
    this.shell.variables.set(assigned.toUpperCase(), output);
    return output;
  }

  readList(): string {
    const values = [this.readValue()];
    while (this.take(/[ \t]*,\s*/y)) values.push(this.readValue());
    return oneOf(values);
  }

  readValue(): string {
    let value = this.take(/~(?=[\\/])/y) && variable(this.shell, 'HOME');
    for (const start = this.at; ; ) {
      const literal = this.take(/@['"]\r?\n.*?\n['"]@|'(?:[^']|'')*'/sy);
      if (literal) value += literal.replace(/^@?['"]|['"]@?$/g, '').replaceAll("''", "'");
      else if (this.take(/"/y)) value += this.readString();
      else if (this.take(/[@$]?\(/y)) value = this.readCall(value);
      else if (this.take(/@?\{/y)) value += this.read(true) && '{}';
      else {
        const part = this.readVariable() ?? this.take(/(?:[^\s;|&(){}>'"`$,@]|`.|@(?![({'"]))+|\$/y);
        if (!part) return this.at > start ? value : this.need(/,/y);
        value += part.replace(/^\.(?:FullName|Path)$/i, '');
      }
    }
  }

  readString(): string {
    let text = '';
    while (!this.take(/"(?!")/y)) {
      text += this.take(/\$\(/y)
        ? this.read(true)
        : (this.readVariable() ?? this.need(/""|\\"(?![\s;,)]|$)|`?./sy).slice(-1));
    }
    return text;
  }

  readVariable(): string | undefined {
    const name = this.take(/\$(?:env:)?\w+|\$\{.*?\}/iy).replace(/^\$\{?(?:env:)?|\}$/gi, '');
    if (/^null$/i.test(name)) return '/dev/null';
    return name ? variable(this.shell, name.toUpperCase()) || UNKNOWN : undefined;
  }

  /** `before` is what stands in front of a parenthesis: a method, or only more text. */
  readCall(before: string): string {
    if (!/(?:::|\.)\w+$/.test(before)) return before + this.read(true);
    // A copy writes its second argument.
    if (fits(before, '*File]::Copy')) this.readValue();
    this.take(/[\s,]*/y);
    if (fits(before, WRITING_METHODS)) change(this.shell, [this.readValue()]);
    else if (fits(before, '*.Delete *.MoveTo')) change(this.shell, [before.replace(/\.\w+$/, '')], 'tree');
    this.read(true);
    return fits(before, '*::GetTemp*') ? `${os.tmpdir()}/${UNKNOWN}` : UNKNOWN;
  }
}

const WRITING_METHODS =
  '*]::WriteAll* *]::AppendAll* *File]::Create *]::CreateDirectory *File]::Copy *]::Delete *]::Move *StreamWriter]::new *.Save';

/** Cmdlets with their aliases, and the POSIX command that does the same with their first and second path. */
const CMDLETS = `
  remove-item|ri|del|erase|rd|rename-item|ren  rm $1
  copy-item|cpi|copy|xcopy|robocopy            cp $1 $2
  move-item|mi|move                            mv $1 $2
  set-content|add-content|clear-content|out-file|tee-object|export-csv|sc|ac  touch $1
  new-item|ni|md                               mkdir $1/$2
  expand-archive|compress-archive              mkdir $2
  set-location|push-location|sl                cd $1
  pop-location                                 cd -
  new-temporaryfile                            mktemp
  resolve-path|get-item|get-location           realpath $1
  join-path                                    echo $1/$2
  get-childitem|gci|dir                        echo $1/${UNKNOWN}`;

function runCmdlet(words: string[], shell: Shell, input?: string): string | undefined {
  const [name = '', ...args] = words;
  if (args.some((arg) => /^-whatif$|^(?:env|variable):/i.test(arg))) return undefined;
  if (fits(name, 'where* sort-object select-object')) return input;
  const named = (pattern: RegExp) => args.filter((_, at) => pattern.test(args[at - 1] ?? ''));
  change(shell, named(/^-outfile$/i));
  for (const method of named(/^-method$/i)) runCommand(['curl', '-X', method, '--', ...args], shell, input, words);
  const posix = rowOf(CMDLETS, name);
  if (!posix) return runCommand(words, shell, input);
  const isValue = (at: number) => /^-/.test(args[at - 1] ?? '') && !SWITCH.test(args[at - 1] ?? '');
  const paths = [
    ...(input !== undefined && fits(name, '*-item ri del') ? [input] : named(/^-(?:literal|file)?path$/i)),
    ...args.filter((arg, at) => !/^-|^\/\w$/.test(arg) && !isValue(at)),
    ...named(/^-(?:dest\w*|childpath|name)$/i),
  ];
  const translated = posix.map((word) => word.replace(/\$(\d)/g, (_, number) => paths[number - 1] ?? '.'));
  return runCommand(translated, shell, undefined, words) ?? translated[1];
}
