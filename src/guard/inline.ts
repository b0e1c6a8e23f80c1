import os from 'node:os';
import { inFolder, runCommand } from './command.ts';
import { change, type Shell } from './limits.ts';
import { UNKNOWN } from './text.ts';

const STRING_OR_COMMENT =
  /""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|(?<=^|\s)(?:#|\/\/) [^\n]*/gs;
const TEMPORARY = /tmpdir\b(?! *=)[(\]]|TMPDIR|mk[ds]?te?mp|gettempdir|Temporary(?:Directory|File)|makeTemp|Tempfile/;

// Functions of Python, JavaScript, Ruby, Perl and PHP, by the argument that they change.
const WRITES_FIRST =
  /(?:\b(?:(?:write|append)(?:Text)?File|createWriteStream|truncate|file_put_contents|to_(?:csv|excel|parquet)|savefig)|\b(?:File|IO|Bun)\.write)(?:Sync)?$/;
const REMOVES_FIRST = /(?:\b(?:rm|rmdir|rmtree|rm_rf?|rm_f|unlink)|\b(?:os|Deno)\.remove|File\.delete)(?:Sync)?$/;
const MOVES = /(?:\brename|\bos\.replace|shutil\.move|FileUtils\.mv)(?:Sync)?$/;
const WRITES_SECOND = /(?:\b(?:copyFile|cp|symlink)|shutil\.copy\w*)(?:Sync)?$/;
const STARTS = /(?:\b(?:system|popen|execSync|execFileSync|spawnSync)|subprocess\.\w+)$/;

/** The expressions that start here, up to the end of the call or the statement. */
function expressionsAt(code: string, start: number, ends = ')]}'): string[] {
  const found = [''];
  let depth = 0;
  for (const character of code.slice(start, start + 2000)) {
    if (depth === 0 && ends.includes(character)) break;
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    found.push(depth === 0 && character === ',' ? '' : found.pop() + character);
  }
  return found.map((expression) => expression.trim()).filter(Boolean);
}

/** Judges the calls in a script that plainly write a file or start a command. */
export function judgeInlineScript(script: string, start: Shell, given: string[] = []): void {
  let shell = start;
  // Perl and Ruby need no parentheses.
  const called = script.replace(/(?<=^|[;{] *)(unlink|open|File\.\w+|FileUtils\.\w+) +([^;\n(=]+)/gm, '$1($2)');
  // Each string becomes its number, so that what it says is never taken for code.
  const strings: string[] = [];
  const code = called.replace(STRING_OR_COMMENT, (text) =>
    /^[#/]/.test(text) ? '' : `"${strings.push(text.replace(/^("""|'''|.)(.*)\1$/s, '$2')) - 1}"`,
  );
  const stringsIn = (expression: string) =>
    [...expression.matchAll(/"(\d+)"/g)].map(([, at]) => strings[Number(at)] ?? '');

  /** The path that an expression builds from strings and from variables that were set before it. */
  function pathOf(expression: string, before: number): string {
    if (TEMPORARY.test(expression + stringsIn(expression))) return `${os.tmpdir()}/${UNKNOWN}`;
    if (/argv|environ|\benv\b/i.test(expression)) return UNKNOWN;
    const parts = [...expression.matchAll(/"\d+"|(?<![\w$.])([a-z_$][\w$]*)(?![\w$"(=])(\.?)/gi)].flatMap(
      ([token, name, dot]) => {
        if (!name)
          return stringsIn(token).map((text) => text.replace(/\$?\{([^{}]*)\}/g, (_, inner) => pathOf(inner, before)));
        const word = name.replaceAll('$', '\\$');
        const set = [
          ...code
            .slice(0, before)
            .matchAll(new RegExp(`(?<![\\w$.])${word} *=(?![=>])|\\bwith (.*) as ${word}\\b`, 'g')),
        ].pop();
        const value = set && (set[1] ?? expressionsAt(code, set.index + set[0].length, ')]};\n')[0] ?? '');
        if (set && value && !/^(?:require|await import)\([^)]*\)$/.test(value)) return pathOf(value, set.index);
        return dot ? [] : UNKNOWN;
      },
    );
    return parts.join(expression.includes('+') ? '' : '/') || UNKNOWN;
  }

  // A path that cannot be worked out is most likely in the script's temporary folder, or among its arguments.
  const likely = TEMPORARY.test(script) ? [] : shell.limits.readOnly && given.length > 0 ? given : [UNKNOWN];
  for (const { 0: call, 1: name = '', index } of code.matchAll(/(?<![\w$.])([\w$.]+)\(/g)) {
    const all = expressionsAt(code, index + call.length);
    const args = all.filter((arg) => !/^\w+ *=/.test(arg));
    const leading = /(?:[\w.]*(?:\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\]))*$/.exec(
      name.startsWith('.') ? code.slice(Math.max(0, index - 200), index) : '',
    );
    const owner = (leading?.[0] ?? '') + name.replace(/\.?\w+$/, '');
    const paths = (...expressions: (string | undefined)[]) =>
      expressions
        .flatMap((each) => (each ? pathOf(each, index) : []))
        .flatMap((file) => (file.startsWith(UNKNOWN) ? likely : file));
    const isMode = (arg: string) =>
      /^(?:mode *= *)?"\d+"$/.test(arg) && /^(?:[rbt]*[wax+][bt+]*(?::\w+)?|\+?>>?.*)$/.test(stringsIn(arg)[0] ?? '');
    if (/(?:\b(?:f?open|openSync|ZipFile)|File\.new)$/.test(name)) {
      const mode = all.findIndex((arg, at) => isMode(arg) && (at > 0 || owner !== ''));
      // Perl gives the file after its mode `>`, in the same string or the next.
      const [, inPerl] = /^\+?>+ *(.*)/.exec(stringsIn(all[mode] ?? '')[0] ?? '') ?? [];
      if (inPerl !== undefined) change(shell, inPerl ? [inPerl] : paths(args[2]));
      else if (mode >= 0) change(shell, paths(mode === 0 ? owner : all[0]));
    } else if (/\.(?:write_text|write_bytes|touch)$/.test(name))
      change(shell, paths(/FileUtils/.test(owner) ? args[0] : owner));
    else if (WRITES_FIRST.test(name)) change(shell, paths(args[0]));
    else if (REMOVES_FIRST.test(name)) change(shell, paths(args[0] ?? owner), 'tree');
    else if (/\b(?:mkdir(?:Sync|_p)?|makedirs)$/.test(name)) change(shell, paths(args[0] ?? owner), 'within');
    else if (MOVES.test(name) && args.length > 0) change(shell, paths(args[0], args[1] ?? owner), 'tree');
    else if (WRITES_SECOND.test(name)) change(shell, paths(args[1]));
    else if (/\bchdir$/.test(name)) shell = inFolder(shell, [pathOf(args[0] ?? '', index)]);
    else if (/^fileinput\./.test(name) && all.includes('inplace=True')) change(shell, paths(args[0] ?? 'unknown'));
    else if (STARTS.test(name) && /^(?:\[\s*|f)?"/.test(args[0] ?? '') && !/\bcwd\b/.test(all.join())) {
      const words = args
        .slice(0, 2)
        .flatMap((arg, at) => (arg.startsWith('[') ? expressionsAt(arg, 1) : at === 0 ? arg : []));
      const line = words.map((word) => pathOf(word, index));
      runCommand(line.length === 1 ? ['sh', '-c', ...line] : line, shell);
    }
  }
}
