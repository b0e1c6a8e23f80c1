import os from 'node:os';
import { runCommand, runScript } from './command.ts';
import { change } from './limits.ts';
import { inFolder, type Shell, subshell, variable } from './shell.ts';
import { CACHES } from './tables.ts';
import { Cursor, choices, fits, oneOf, rowOf, UNKNOWN, type Words } from './text.ts';

const anyCase = ({ source }: RegExp) => new RegExp(source, 'yi');
const POWERSHELL_KEYWORD = anyCase(/(?:if|elseif|foreach|for|while|switch|param)(?= *\()|return\b/);
const ASSIGNMENT = anyCase(/(?:\[[\w.[\]]+\] *)?\$?[\w:]+[ \t]*=\s*|\$\w+ +in\s+/);
const VARIABLE = anyCase(/\$(?:env:)?\w+|\$\{.*?\}/);
/** The parameters that take no value. */
const SWITCHES = '-force -recurse -append -no* -passthru -verbose -usebasicparsing -wait -file -directory -*:*';
const CMDLET_OR_ASSIGNMENT = /[A-Z][A-Za-z]+-[A-Z][a-z]|\$[\w:]+ *=(?!=)/.source;
const TYPE_STRING_OR_CALL = /\[[\w.]+\]::|@''|& ''/.source;
const POWERSHELL_STATEMENT = new RegExp(`(?:^|[;|({])[ \\t]*(?:${CMDLET_OR_ASSIGNMENT}|${TYPE_STRING_OR_CALL})`, 'm');
const IN_QUOTES = /'[^']*'|"(?:\\.|[^"\\])*"/g;
/** A here-document, the end of a block, or a variable set in front of a command. */
const POSIX_ONLY = /<<-? *[\w']|[;\n] *(?:fi|done|esac)\b|^\w+=/;

/** Codex does not tell a hook which shell will run a command. */
export function isPowerShell(script: string): boolean {
  const bare = script.replace(/<<.*/s, '').replace(IN_QUOTES, "''");
  if (POWERSHELL_STATEMENT.test(bare) || /> *\$null\b|\$env:/.test(bare)) return true;

  // Windows has Git Bash too, and Codex applies `apply_patch <<EOF` itself, whatever the shell.
  return process.platform === 'win32' && !POSIX_ONLY.test(script.replace(IN_QUOTES, "''"));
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
    const isCommand = this.take(/&\s*/y) !== '' || /^(?:\d?[a-z]|[.\\/])/i.test(this.text.slice(this.at));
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
    const name = this.take(VARIABLE).replace(/^\$\{?(?:env:)?|\}$/gi, '');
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

const WRITING_METHODS = `*]::WriteAll* *]::AppendAll* *File]::Create *]::CreateDirectory *File]::Copy *]::Delete
  *]::Move *StreamWriter]::new *.Save`;

/** Cmdlets with their aliases, and the POSIX command that does the same with their first and second path. */
const CMDLETS: Record<Words, (first: string, second: string) => string[]> = {
  'remove-item ri del erase rd': (first) => ['rm', first],
  'rename-item ren': (first) => ['mv', first, first],
  'copy-item cpi copy xcopy robocopy': (first, second) => ['cp', first, second],
  'move-item mi move': (first, second) => ['mv', first, second],
  'set-content add-content clear-content out-file tee-object export-csv sc ac': (first) => ['touch', first],
  'new-item ni md': (first, second) => ['mkdir', `${first}/${second}`],
  'expand-archive compress-archive': (_, second) => ['mkdir', second],
  'set-location push-location sl': (first) => ['cd', first],
  'pop-location': () => ['cd', '-'],
  'new-temporaryfile': () => ['mktemp'],
  'resolve-path get-item get-location': (first) => ['realpath', first],
  'join-path': (first, second) => ['echo', `${first}/${second}`],
  'get-childitem gci dir': (first) => ['echo', `${first}/${UNKNOWN}`],
};

function runCmdlet(words: string[], shell: Shell, input?: string): string | undefined {
  const [name = '', ...args] = words;
  if (args.some((arg) => /^-whatif$|^(?:env|variable):/i.test(arg))) return undefined;
  if (fits(name, 'where* sort-object select-object')) return input;
  const named = (pattern: RegExp) => args.filter((_, at) => pattern.test(args[at - 1] ?? ''));
  change(shell, named(/^-(?:outfile|redirectstandard(?:output|error))$/i));
  for (const method of named(/^-method$/i)) runCommand(['curl', '-X', method, '--', ...args], shell, input, words);

  const takesValue = (arg = '') => arg.startsWith('-') && !/^-[rfp]+$/i.test(arg) && !fits(arg.toLowerCase(), SWITCHES);
  const paths = [
    ...(input !== undefined && fits(name, '*-item ri del') ? [input] : named(/^-(?:literal|file)?path$/i)),
    ...args.filter((arg, at) => !/^-|^\/\w$/.test(arg) && !takesValue(args[at - 1])),
    ...named(/^-(?:dest\w*|childpath|name)$/i),
  ];
  const [first = '.', second = '.'] = paths;

  const [filter] = named(/^-filter$/i);
  if (fits(name, 'get-childitem gci dir') && fits(filter, CACHES)) return `${first}/**/${filter}`;

  if (fits(name, 'start-process saps start')) {
    const passed = [...paths.slice(1), ...named(/^-arg\w*$/i)].flatMap((list) => choices(list));
    runScript(`& '${first}' ${passed.join(' ')}`, subshell(inFolder(shell, named(/^-workingdirectory$/i))), true);
    return UNKNOWN;
  }
  const isLink = named(/^-(?:item)?type$/i).some((type) => fits(type, '*link junction'));
  const link = isLink ? ['ln', '-T', ...named(/^-(?:target|value)$/i), paths.join('/')] : undefined;
  const posix = link ?? rowOf(CMDLETS, name)?.(first, second);
  return posix ? (runCommand(posix, shell, undefined, words) ?? posix[1]) : runCommand(words, shell, input);
}
