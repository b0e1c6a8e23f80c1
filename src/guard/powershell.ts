import { Cursor } from './cursor.ts';
import { deny, list, UNKNOWN } from './denial.ts';

const CMDLETS = list(`get-content gc get-childitem gci dir get-item gi get-itemproperty get-location set-location
  push-location pop-location get-command gcm get-date get-filehash get-member get-process get-unique test-path
  resolve-path split-path join-path select-string sls select-object select where-object where ? sort-object
  group-object group measure-object measure compare-object format-table ft format-list fl format-hex out-string
  out-null out-host write-output write-host convertfrom-json convertto-json convertfrom-csv import-csv findstr`);
const METHOD =
  /^(?:trim\w*|split|substring|contains|(?:starts|ends)with|indexof|pad\w+|to(?:string|lower|upper)|min|max)$/i;
const STATEMENT = /(?:if|elseif|else|for|while)(?=\s*[({])|foreach(?=\s*\()|in(?=\s)/iy;
const ASSIGNMENT = /(?:\$\w+|\[Console\]::OutputEncoding|(?<=[{;]\s*)\w+)[ \t]*[-+]?=/iy;
const VALUE =
  /\$[\w:?]+|\d+(?:[kmg]b)?\b|\[(?:int|string|math|pscustomobject|[\w.]*encoding)\]|-[a-z]+\b|\.\.|[-+*/,![\]]/iy;
const STRING = /'(?:[^']|'')*'|"(?:[^"`]|`.|"")*"/sy;

/** Splits a PowerShell script into its commands, less the reading cmdlets. Denies output to a file, and most methods. */
export function powerShellCommands(script: string): string[][] {
  // PowerShell takes typographic quotes for plain ones, and a lone carriage return for a new line.
  if (/[\u2018-\u201e]|@['"]|<#|--%|\r(?!\n)/.test(script)) new Cursor(script).giveUp();
  return readStatements(new Cursor(script), /$/y).filter(([name = '', ...args]) => {
    // Given a name in place of a script block, ForEach-Object calls that method.
    if (/^(?:foreach-object|foreach|%)$/i.test(name)) {
      return !args.every((arg) => /^(?:\{\}|-begin|-process|-end|(?:full)?name|line|path)$/i.test(arg));
    }
    return !CMDLETS.includes(name.toLowerCase());
  });
}

function readStatements(cursor: Cursor, end: RegExp): string[][] {
  const commands: string[][] = [];
  let words: string[] | undefined;
  for (;;) {
    const spaced = cursor.take(/(?:[ \t\r]|`\r?\n)*(?:(?<=^|\s)#[^\n]*)?/y);
    end.lastIndex = cursor.at;
    if (end.test(cursor.text)) break;
    if (cursor.take(/[\d*]?>(?:&1|[ \t]*\$null\b)/iy)) continue;
    if (cursor.take(/[\d*]?>/y)) deny('`>` writes a file. Print or pipe the output');
    if (cursor.take(/[;\n|]|&&/y)) {
      words = undefined;
      continue;
    }
    const part = readPart(cursor, commands, words !== undefined);
    if (words && part !== undefined) words.push((spaced ? '' : (words.pop() ?? '')) + part);
    else if (part === undefined && !cursor.take(STATEMENT) && !cursor.take(ASSIGNMENT) && !cursor.take(VALUE)) {
      words = [cursor.need(/[a-z%?.][^\s;|&(){}<>'"`$,]*/iy)];
      commands.push(words);
    }
  }
  cursor.take(end);
  return commands;
}

/** Reads a group, a string, a member or, after a command's name, a bare argument. */
function readPart(cursor: Cursor, commands: string[][], isArgument: boolean): string | undefined {
  const method = cursor.take(/(?:\.|::)\w+(?=[({])/y).replace(/^\W+/, '');
  if (method && !METHOD.test(method)) deny(`the method \`${method}\` is not known to only read`);
  const opener = cursor.take(/(?<![.:])[@$]?\(|@?\{/y);
  if (opener) {
    commands.push(...readStatements(cursor, opener.endsWith('(') ? /\)/y : /\}/y));
    return opener === '{' ? '{}' : UNKNOWN;
  }
  const quoted = cursor.take(STRING);
  if (quoted && cursor.take(/\(/y)) cursor.giveUp();
  if (quoted.startsWith("'")) return quoted.slice(1, -1).replaceAll("''", "'");
  if (quoted) {
    const inner = new Cursor(quoted.slice(1, -1));
    let text = '';
    while (!inner.done) {
      if (inner.take(/\$(?=\()/y)) text += readPart(inner, commands, false);
      else text += inner.take(/\$\w+/y) ? UNKNOWN : inner.need(/`?./sy).slice(-1);
    }
    return text;
  }
  if (!isArgument) return cursor.take(/(?<=[\w)\]'"])(?:\.|::)[a-z]\w*/iy) || undefined;
  return cursor.take(/\$\w+(?![\w]*\()/y) ? UNKNOWN : cursor.need(/[^\s;|&(){}<>'"`]/y);
}
