import os from 'node:os';
import { runCommand } from './command.ts';
import { change, type Shell } from './limits.ts';
import { oneOf, UNKNOWN } from './text.ts';

const STRING = /""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/.source;
const COMMENT_OR_PATTERN = /(?<!\S)(?:#|\/\/) [^\n]*|(?<=\()\/(?:\\.|[^/\\\n])+\//.source;
const BRACKETS = /[([](?:[^()[\]]|[([][^()[\]]*[)\]])*[)\]]/.source;
const EXPRESSION = `(?:${STRING}|${BRACKETS}|[^'"\`()[\\],;\\n])+`;
/** A string or a comment, which is passed over, or the name of a function and its first arguments. */
const CALL = `${STRING}|${COMMENT_OR_PATTERN}|([\\w.]+)\\((?=\\s*(${EXPRESSION})?(?:,\\s*(${EXPRESSION}))?(?:,(${EXPRESSION}))?)`;

const TEMPORARY = /tmpdir\(|TMPDIR|mk[ds]?te?mp|gettempdir|Temporary(?:Directory|File)/;
const WRITING_MODE = /^ *(?:mode *= *)?["'](?:[rbt]*[wax+][bt+]*|>>?)["']/;

// Functions of Python, JavaScript, Ruby, Perl and PHP, by what they change.
const WRITES_OWNER = /\.(?:write_text|write_bytes|touch|unlink|rmdir)$/;
const WRITES_FIRST =
  /\b(?:(?:write|append)(?:Text)?File|createWriteStream|file_put_contents|to_(?:csv|json|excel)|savefig|np\.save|(?:File|Bun)\.write)(?:Sync)?$/;
const REMOVES_FIRST = /\b(?:rm|rmdir|rmtree|rm_rf|unlink|os\.remove|File\.delete)(?:Sync)?$/;
const MOVES = /(?:\b(?:os|fs|File)\.rename|\brenameSync|\bos\.replace|shutil\.move)$/;
const WRITES_SECOND = /\b(?:copyFile|cp|symlink|shutil\.copy\w*)(?:Sync)?$/;
const STARTS = /\b(?:system|execSync|subprocess\.\w+)$/;

const termsOf = (text: string) => text.match(new RegExp(`${STRING}|(?<![\\w.])\\w+(?![\\w'"(=])\\.?`, 'gs')) ?? [];

/** The path that an expression builds, from strings and from variables that the code before it has set. */
function pathOf(expression: string, before: string): string {
  if (TEMPORARY.test(expression)) return `${os.tmpdir()}/${UNKNOWN}`;
  if (/argv|environ/.test(expression)) return UNKNOWN;
  const parts = termsOf(expression.replace(/require\(.*?\)/g, '')).flatMap((term) => {
    if (/^\W/.test(term)) return term.slice(1, -1).replace(/\$?\{(.*?)\}/g, (_, inner) => pathOf(inner, before));
    const name = term.replace('.', '');
    const setting = `(?:(?<![\\w.])${name} *=(?![=>])|(?:for|const|let) ${name} (?:in|of))(${EXPRESSION})`;
    const set = [...before.matchAll(new RegExp(`${setting}|with (.*) as ${name}\\b`, 'g'))].pop();
    const value = set?.[1] ?? set?.[2] ?? '';
    // What is not set and has members is a module, such as `os`.
    if (!set || /^ *require\([^()]*\) *$/.test(value)) return term.endsWith('.') ? [] : UNKNOWN;
    return pathOf(value, before.slice(0, set.index));
  });
  return (/^ *\[/.test(expression) ? oneOf(parts) : parts.join(expression.includes('+') ? '' : '/')) || UNKNOWN;
}

/** Judges the calls in a script that plainly write a file or start a command. `args` follow the script. */
export function judgeInlineScript(source: string, shell: Shell, args: string[] = []): void {
  // Perl and Ruby need no parentheses, and Perl may put the mode in front of the file's name.
  const script = source
    .replace(/(?<=^|; *)(unlink|open|File\.\w+) +([^;\n(=]+)/gm, '$1($2)')
    .replace(/(open\(\$?\w+, *)(["'])>>? *(?=[\w./])/g, '$1">", $2');
  // A path that cannot be worked out is most likely in the script's temporary folder, or among its arguments.
  const likely = TEMPORARY.test(script) ? [] : shell.limits.readOnly && args.length > 0 ? args : [UNKNOWN];
  for (const call of script.matchAll(new RegExp(CALL, 'gs'))) {
    const [, name = '', first = '', second = '', third = ''] = call;
    const before = script.slice(0, call.index);
    const paths = (expression: string) =>
      [pathOf(expression, before)].flatMap((file) => (file.startsWith(UNKNOWN) ? likely : file));
    /** The path whose method this is. */
    const owner = () => {
      const chain = name.startsWith('.') && new RegExp(`(?<=((?:[\\w.]|${BRACKETS})+))$`).exec(before.slice(-200));
      return paths((chain ? chain[1] : '') + name.replace(/\.\w+$/, ''));
    };
    // Without a path of its own, `unlink` or `mkdir` is a method of one, and `to_csv` prints.
    const hasPath = first !== '' && !/^\w+ *=|^sys\./.test(first);
    if (/\b(?:f?open|openSync)$/.test(name)) {
      if (WRITING_MODE.test(second) || (/^ *mode/.test(third) && WRITING_MODE.test(third)))
        change(shell, paths(second.includes('>') ? third : first));
      else if (/(?<!\b(?:os|io|gzip|File))\.open$/.test(name) && WRITING_MODE.test(first)) change(shell, owner());
    } else if (/\b(?:mkdir|mkdirSync|makedirs)$/.test(name)) change(shell, hasPath ? paths(first) : owner(), 'within');
    else if (REMOVES_FIRST.test(name) && hasPath) change(shell, paths(first), 'tree');
    else if (WRITES_OWNER.test(name) || (/(?<!\bos)\.rename$/.test(name) && hasPath && script.includes('pathlib')))
      change(shell, owner());
    else if (WRITES_FIRST.test(name) ? hasPath : /^fileinput/.test(name) && /inplace/.test(second))
      change(shell, paths(first));
    else if (MOVES.test(name)) change(shell, [...paths(first), ...paths(second)], 'tree');
    else if (WRITES_SECOND.test(name)) change(shell, paths(second));
    else if (STARTS.test(name) && /^(?:\[\s*|f)?["'`]/.test(first) && !script.includes('cwd')) {
      const words = termsOf(first).map((term) => pathOf(term, before));
      runCommand(first.startsWith('[') ? words : ['sh', '-c', words.join(' ')], shell);
    }
  }
}
