import os from 'node:os';

import { runCommand, variable } from './command.ts';
import { change, type Shell } from './limits.ts';
import { among, Cursor, oneOf, UNKNOWN } from './text.ts';

const POWERSHELL_KEYWORD = /(?:if|elseif|foreach|for|while|switch|param)(?= *\()|return\b/iy;
const ASSIGNMENT = /(?:\[[\w.[\]]+\] *)?\$?[\w:]+[ \t]*=|\$\w+ +in\s/iy;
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
      else if (this.take(/@?\{/y)) value += this.read(true) && '{}';
      else {
        const part = this.readVariable() ?? this.take(/(?:[^\s;|&(){}>'"`$,@]|`.|@(?![({'"]))+|\$/y);
        if (!part) return this.at > start ? value : this.need(/,/y);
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

/** Cmdlets with their aliases, and the POSIX command that does the same with their first path, or their two. */
const CMDLETS: [names: string, command: string, paths: number][] = [
  ['remove-item ri rm del erase rd rmdir', 'rm', 9],
  ['copy-item cpi copy xcopy robocopy', 'cp', 2],
  ['move-item mi move', 'mv', 2],
  ['set-content add-content clear-content out-file tee-object export-csv new-item sc ac ni', 'touch', 1],
  ['rename-item rni ren', 'rm', 1],
  ['md mkdir', 'mkdir', 1],
  ['set-location sl chdir', 'cd', 1],
  ['push-location', 'pushd', 1],
  ['pop-location', 'popd', 0],
  ['new-temporaryfile', 'mktemp', 0],
  ['resolve-path get-item gi get-location', 'realpath', 1],
];

function runCmdlet([program = '', ...args]: string[], shell: Shell, input?: string): string | undefined {
  const name = program.toLowerCase();
  if (args.some((arg) => /^-whatif$|^(?:env|variable):/i.test(arg))) return undefined;
  const named = (pattern: RegExp) => args.filter((_, at) => pattern.test(args[at - 1] ?? ''));
  const isValue = (at: number) => /^-/.test(args[at - 1] ?? '') && !SWITCH.test(args[at - 1] ?? '');
  const given = named(/^-(?:literal|file)?path$/i);
  if (given.length === 0 && input !== undefined && /item$|^(?:ri|rm|del)$/.test(name)) given.push(input);
  const operands = args.filter((arg, at) => !/^-|^\/\w$/.test(arg) && !isValue(at));
  const paths = [...given, ...operands, ...named(/^-(?:dest\w*|childpath|name)$/i)];
  if (name === 'join-path') return paths.join('/');
  if (among(name, 'get-childitem gci dir ls')) return `${paths[0] ?? '.'}/${UNKNOWN}`;
  if (among(name, 'where-object where sort-object select-object')) return input;
  if (among(name, 'expand-archive compress-archive')) change(shell, [paths[1] ?? '.'], 'within');
  if (among(name, 'invoke-webrequest iwr invoke-restmethod irm')) {
    const [method = 'GET'] = named(/^-method$/i);
    change(shell, named(/^-outfile$/i));
    runCommand(['curl', '-X', method, ...named(/^-uri$/i), ...paths], shell);
  }
  const [, command, count] = CMDLETS.find(([names]) => among(name, names)) ?? [];
  if (!command) return runCommand([program, ...args], shell, input);
  const isFolder = named(/^-(?:item)?type$/i).some((type) => /^directory$/i.test(type));
  const files = among(name, 'new-item ni') ? [paths.join('/')] : paths.slice(0, count);
  return runCommand([isFolder ? 'mkdir' : command, ...files], shell) ?? files[0];
}
