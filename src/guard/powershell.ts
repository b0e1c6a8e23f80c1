import os from 'node:os';
import path from 'node:path';
import { runCommand, runScript, variable } from './command.ts';
import { change, type Shell } from './limits.ts';
import { among, Cursor, oneOf, UNKNOWN } from './text.ts';

const POWERSHELL_KEYWORD = /(?:if|elseif|foreach|for|while|switch|param)(?= *\()|return\b/iy;
const ASSIGNMENT = /(?:\[[\w.[\]]+\] *)?\$?[\w:]+[ \t]*=|\$\w+ +in\s/iy;
const SWITCH =
  /^-(?:force|recurse|append|no\w+|passthru|verbose|usebasicparsing|wait|file|directory|[rfp]+|\w+:.*)$|^\/\w$/i;

/** Codex does not tell a hook which shell will run a command. */
export function isPowerShell(script: string): boolean {
  const bare = script.replace(/<<.*/s, '').replace(/'[^']*'|"(?:\\.|[^"\\])*"/g, "''");
  // A statement that starts with a cmdlet, an assignment, a type, a here-string or the call operator.
  const statement = /(?:^|[;|({])\s*(?:[A-Z][A-Za-z]+-[A-Z][a-z]|\$[\w:]+ *=(?!=)|\[[\w.]+\]::|@''|& '')/m;
  return process.platform === 'win32' || statement.test(bare) || /> *\$null\b|\$env:/.test(bare);
}

/** Follows a PowerShell script, and judges each command, redirection and file method in it. */
export class PowerShellReader extends Cursor {
  shell: Shell;

  constructor(text: string, shell: Shell) {
    super(text);
    this.shell = shell;
  }

  /** Reads to the end, or past the closing bracket. Gives the values of the last statement. */
  read(nested = false): string[] {
    let words: string[][] = [];
    let output: string[] = [];
    let input: string | undefined;
    let assigned = '';
    let isCommand = false;
    for (let isDone = false; !isDone; ) {
      this.take(/(?:[^\S\n]|`\r?\n|<#[\s\S]*?#>|[\d*]?>&\d)*(?:#.*)?/y);
      isDone = nested ? this.take(/[)}]/y) !== '' : this.at >= this.text.length;
      const operator = isDone ? ';' : this.take(/&&|\|\||\|\s*|[;\n]|(?<=[^\s;|({=] *)&/y);
      if (operator) {
        if (isCommand) output = [runCmdlet(words.map(oneOf), this.shell, input) ?? UNKNOWN];
        else if (words.length > 0) output = valuesOf(words);
        input = operator.trim() === '|' ? oneOf(output) : undefined;
        this.shell.variables.set(input === undefined ? assigned : '_', oneOf(output));
        [words, isCommand, assigned] = [[], false, input === undefined ? '' : assigned];
      } else if (this.take(/[\d*]?>>?[ \t]*/y)) change(this.shell, [this.readValue()]);
      else if (words.length > 0) words.push(this.readList());
      else if (!this.take(POWERSHELL_KEYWORD)) {
        assigned = /\$(?:env:)?(\w+)/i.exec(this.take(ASSIGNMENT))?.[1]?.toUpperCase() ?? assigned;
        isCommand = this.take(/\s*&\s*/y) !== '' || /^\s*[a-z.\\/]/i.test(this.text.slice(this.at, this.at + 99));
        this.take(/\s*/y);
        words.push(this.readList());
      }
    }
    return output;
  }

  readList(): string[] {
    const values = [this.readValue()];
    while (this.take(/[ \t]*,\s*/y)) values.push(this.readValue());
    return values;
  }

  readValue(): string {
    let value = this.take(/~(?=[\\/])/y) && variable(this.shell, 'HOME');
    for (const start = this.at; ; ) {
      const literal = this.take(/@'\r?\n.*?\n'@|'(?:[^']|'')*'/sy);
      const expanding = this.take(/@"\r?\n.*?\n"@/sy);
      if (literal) value += literal.replace(/^@?'|'@?$/g, '').replaceAll("''", "'");
      else if (expanding) value += new PowerShellReader(expanding.slice(2), this.shell).readString(/\n"@/y);
      else if (this.take(/"/y)) value += this.readString(/"(?!")/y);
      else if (this.take(/[@$]?\(/y)) value = this.callMethod(value, this.read(true));
      else if (this.take(/@?\{/y)) value += `{${this.read(true).length}}`;
      else {
        const part = this.readVariable() ?? this.take(/(?:[^\s;|&(){}>'"`$,@]|`.|@(?![({'"]))+|\$/y);
        if (!part)
          return this.at > start || this.take(/(?=,)/y) || this.text[this.at] === ',' ? value : this.need(/&/y);
        value += part.replace(/^\.(?:FullName|Path)$/i, '');
      }
    }
  }

  readString(end: RegExp): string {
    let text = '';
    while (!this.take(end)) {
      text += this.take(/\$\(/y)
        ? oneOf(this.read(true))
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
  callMethod(before: string, args: string[]): string {
    const [, owner = '', method = ''] = /^(.*)(?:::|\.)(\w+)$/s.exec(before) ?? [];
    if (!method) return before + oneOf(args);
    const isFileClass = /\b(?:File|Directory|StreamWriter)\]$/i.test(owner);
    const writes = /^(?:write|append|create|delete|move|replace|openwrite|new)/i.test(method);
    if (isFileClass && /^(?:copy|move)$/i.test(method)) change(this.shell, args.slice(1, 2));
    if ((isFileClass && writes) || /^save$/i.test(method)) change(this.shell, args.slice(0, 1));
    if (!isFileClass && /^(?:delete|moveto)$/i.test(method)) change(this.shell, [owner], 'tree');
    if (/^GetTemp/i.test(method)) return `${os.tmpdir()}/${UNKNOWN}`;
    return /^(?:combine|getfullpath)$/i.test(method) ? args.join('/') : UNKNOWN;
  }
}

/** The values of an expression. Only `+` is worked out. */
function valuesOf([first = [], operator, ...rest]: string[][]): string[] {
  if (!operator) return first;
  if (operator[0] !== '+') return [...first.slice(0, -1), UNKNOWN];
  const [next = '', ...others] = valuesOf(rest);
  return [...first.slice(0, -1), first.at(-1) + next, ...others];
}

/** Judges a cmdlet as the POSIX command that does the same. */
function runCmdlet([program = '', ...args]: string[], shell: Shell, input?: string): string | undefined {
  const name = program.toLowerCase();
  const named = (pattern: RegExp) => args.find((_, at) => pattern.test(args[at - 1] ?? ''));
  const isValue = (at: number) => /^-/.test(args[at - 1] ?? '') && !SWITCH.test(args[at - 1] ?? '');
  const operands = args.filter((arg, at) => !arg.startsWith('-') && !SWITCH.test(arg) && !isValue(at));
  const takesPipe = input !== undefined && /item$|^(?:ri|rm|del)$/.test(name);
  const given = named(/^-(?:literal|file)?path$/i) ?? (takesPipe ? input : operands.shift());
  const file = given ?? '.';
  const second = named(/^-(?:dest\w*|newname|childpath|name)$/i) ?? operands[0];
  const run = (...words: string[]) => runCommand(words, shell);
  if (args.some((arg) => /^-whatif$|^(?:env|variable|alias|function):/i.test(arg))) return undefined;
  if (among(name, 'remove-item ri rm del erase rd rmdir')) return run('rm', file, ...operands);
  if (among(name, 'copy-item cpi copy xcopy robocopy')) return run('cp', file, second ?? '.');
  if (among(name, 'move-item mi move')) return run('mv', file, second ?? '.');
  if (among(name, 'rename-item rni ren')) return run('mv', file, `${path.win32.dirname(file)}/${second}`);
  if (among(name, 'new-item ni md mkdir')) {
    const made = named(/^-name$/i) ? `${file}/${second}` : file;
    return run(/^m|\bdirectory\b/i.test(`${name} ${named(/^-(?:item)?type$/i)}`) ? 'mkdir' : 'touch', made) ?? made;
  }
  if (/^(?:(?:set|add|clear)-content|out-file|tee-object|export-c\w+|set-itemproperty|sc|ac|clc)$/.test(name)) {
    return run('touch', given ?? (name === 'tee-object' ? '' : (input ?? '')));
  }
  if (name === 'new-object' && /StreamWriter/i.test(file)) return run('touch', second ?? file.replace(/.*Writer/i, ''));
  if (name === 'expand-archive') return run('mkdir', second ?? '.');
  if (name === 'compress-archive') return run('touch', second ?? '.');
  if (among(name, 'set-location sl chdir')) return run('cd', file);
  if (name === 'push-location') return run('pushd', file);
  if (name === 'pop-location') return run('popd');
  if (among(name, 'invoke-webrequest iwr invoke-restmethod irm')) {
    return run(
      'curl',
      '-X',
      named(/^-method$/i) ?? 'GET',
      '-o',
      named(/^-outfile$/i) ?? '-',
      ...args.filter((arg) => /^http/.test(arg)),
    );
  }
  if (among(name, 'invoke-expression iex')) runScript(given ?? input ?? '', shell, true);
  if (/^(?:un)?install-|^publish-/.test(name)) return run('winget', 'install');
  if (name === 'join-path') return `${file}/${second}`;
  if (name === 'new-temporaryfile') return run('mktemp');
  if (among(name, 'resolve-path get-item gi get-location')) return run('realpath', file);
  if (among(name, 'get-childitem gci dir ls')) return `${file}/${UNKNOWN}`;
  if (among(name, 'where-object where sort-object select-object')) return input;
  return runCommand([program, ...args], shell, input);
}
