import { runCommand, runScript } from './command.ts';
import { change } from './limits.ts';
import { inFolder, type Shell, subshell } from './shell.ts';
import { fits, oneOf, UNKNOWN } from './text.ts';

const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/.source;
const STRING = `""".*?"""|'''.*?'''|${QUOTED}`;
const COMMENT_OR_PATTERN = /(?<!\S)(?:#|\/\/) [^\n]*|(?<=\()\/(?:\\.|[^/\\\n])+\//.source;
const BRACKETS = /[([](?:[^()[\]]|[([][^()[\]]*[)\]])*[)\]]/.source;
const EXPRESSION = `(?:${STRING}|${BRACKETS}|[^'"\`()[\\],;\\n])+`;
/** A string or a comment, which is passed over, or the name of a function, its first argument and the others. */
const CALL = `${STRING}|${COMMENT_OR_PATTERN}|([\\w.]+)\\((?=\\s*(${EXPRESSION})?((?:,\\s*${EXPRESSION})*))`;

const TEMPORARY = /tmpdir\(|TMPDIR|mk[ds]?temp|mktmp|gettempdir|Temporary(?:Directory|File)/;
const WRITING_MODE = /(?:^|,|mode *=) *["'](?:[rbt]*[wax+][bt+]*["']|>)|inplace *= *True/;

// Functions of Python, JavaScript, Ruby, Perl and PHP, by which path they change.
const DELETES = 'rm *.rm *rmdir *rmtree *.rm_rf *unlink os.remove File.delete';
const CHANGES_OWNER = '*.write_text *.write_bytes *.touch *.unlink *.rmdir *.mkdir';
const CHANGES_FIRST = `*writeFile *appendFile *writeTextFile *createWriteStream file_put_contents File.write Bun.write
  ${DELETES} *mkdir *makedirs *.to_csv *.to_json *.savefig np.save`;
const CHANGES_BOTH = 'os.rename os.replace *fs.rename File.rename shutil.move';
const CHANGES_SECOND = '*copyFile *fs.cp shutil.copy*';
const STARTS_PROGRAM = 'subprocess.* os.system os.popen system shell_exec *execSync *execFileSync *spawnSync';
const VARIABLE_NAME = /(?<![\w.])\w+(?![\w'"(=]|\.(?:path|join|Path|resolve)\b)/.source;

const textOfString = (string: string) => string.replace(/^("""|'''|.)(.*)\1$/s, '$2').replace(/\$?\{.*?\}/g, UNKNOWN);

/** Where this code last sets a variable. The first group is its value. */
const lastSetting = (name: string, code: string) =>
  [...code.matchAll(new RegExp(`(?<![\\w.])${name}(?: *=(?![=>])| in | of )(${EXPRESSION})`, 'g'))].pop();

/** The path that an expression builds, from strings and from variables that the code before it has set. */
function pathOf(expression: string, before: string): string {
  if (TEMPORARY.test(expression) || /argv|environ/.test(expression)) return UNKNOWN;
  const terms = expression.replace(/require\(.*?\)/g, '').match(new RegExp(`${STRING}|${VARIABLE_NAME}`, 'gs')) ?? [];
  const parts = terms.map((term) => {
    if (/^\W/.test(term)) return textOfString(term);
    const set = lastSetting(term, before);
    return set?.[1] ? pathOf(set[1], before.slice(0, set.index)) : UNKNOWN;
  });
  return (/^ *\[/.test(expression) ? oneOf(parts) : parts.join(expression.includes('+') ? '' : '/')) || UNKNOWN;
}

/** Names such as `run` and `exec` count only where they come from the module that starts programs. */
function startsProgram(callee: string, before: string): boolean {
  const isOfSubprocess = /^(?:\w+\.)?(?:run|call|check_\w+|Popen)$/.test(callee) && before.includes('subprocess');
  const isOfChildProcess = /^(?:cp|child_process|)\.?(?:exec|execFile|spawn)$/.test(callee) && !before.endsWith('/');
  return fits(callee, STARTS_PROGRAM) || isOfSubprocess || (isOfChildProcess && before.includes('child_process'));
}

/** Judges a command that a script starts, where its call spells it out: as one line, or as a list of words. */
function judgeStarted(first: string, others: string, before: string, outer: Shell): void {
  // The script may have moved to another folder, in a way that cannot be followed.
  if (/chdir\(/.test(before) || /\*\*|\.\.\.|\bcwd\b(?! *[=:])/.test(others)) return;
  const folder = new RegExp(`\\b(?:cwd|chdir) *[=:] *(${EXPRESSION})`).exec(others)?.[1];
  const shell = { ...subshell(inFolder(outer, folder ? [pathOf(folder, before)] : [])), isInScript: true };

  // Of the other arguments, only a list and plain strings are words of the command.
  const more = new RegExp(`^(?:,\\s*(?:${STRING}|\\[.*?\\]))*`, 's').exec(others)?.[0];
  const given = (/^\w+$/.test(first) && lastSetting(first, before)?.[1]?.trim()) || first;
  const spelled = given.replace(/^shlex\.split\((.*)\)$|\.split\(\)$/s, '$1').replace('sys.executable', "'python'");
  const items =
    `${spelled}${more}`.replace(/^\[|\]$|(?<=, *)\[|\](?=,)/g, '').match(new RegExp(EXPRESSION, 'gs')) ?? [];
  const isString = new RegExp(`^f?(?:${STRING})$`, 's');
  const words = items
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => (isString.test(item) ? textOfString(item.replace(/^f/, '')) : UNKNOWN));

  if (words.length > 1) runCommand(words, shell, '');
  else runScript(`true | ${words[0]}`, shell);
}

/** Judges the calls in a script that plainly write a file or start a command. `args` follow the script. */
export function judgeInlineScript(source: string, shell: Shell, args: string[] = []): void {
  // Perl and Ruby need no parentheses.
  const script = source.replace(/(?<=^|; *)(unlink|open|system|File\.\w+) +([^;\n(=]+)/gm, '$1($2)');
  // A path that cannot be worked out is most likely in the script's temporary folder, or among its arguments.
  const likely = TEMPORARY.test(script) ? [] : shell.limits.readOnly && args.length > 0 ? args : [UNKNOWN];
  for (const { 1: callee, 2: first = '', 3: others = '', index } of script.matchAll(new RegExp(CALL, 'gs'))) {
    if (!callee) continue;
    const name = callee.replace(/^.*?(\w+)Sync$/, 'fs.$1');
    const before = script.slice(0, index);
    if (startsProgram(callee, before)) {
      judgeStarted(first, others, before, shell);
      continue;
    }

    // Without a path of its own, `unlink` or `mkdir` is a method of one, and `to_csv` prints.
    const hasPath = first !== '' && !/^\w+ *=|^sys\./.test(first);
    let written: string[] = [];
    if (fits(name, '*open fileinput.*') && WRITING_MODE.test(others)) written = [first];
    else if (fits(name, CHANGES_FIRST) && hasPath) written = [first];
    else if (fits(name, CHANGES_BOTH)) written = [first, others];
    else if (fits(name, CHANGES_SECOND)) written = [others];
    else if (
      fits(name, CHANGES_OWNER) ||
      (fits(name, '*.rename') && hasPath && script.includes('pathlib')) ||
      (fits(name, '*.open') && /^$|=/.test(others) && WRITING_MODE.test(first))
    ) {
      const owner = new RegExp(`(?<=((?:[\\w.]|${BRACKETS})*))$`).exec(before.slice(-200))?.[1];
      written = [owner + name.replace(/\.\w+$/, '')];
    }
    const files = written
      .map((each) => pathOf(each, before))
      .flatMap((file) => (file.startsWith(UNKNOWN) ? likely : file));
    if (fits(name, DELETES)) change(shell, files, 'deletion');
    else change(shell, files, fits(name, '*mkdir *makedirs') ? 'within' : 'file');
  }
}
