import { Cursor } from './cursor.ts';
import { deny, UNKNOWN } from './denial.ts';
import { Options, type Rule } from './options.ts';

/** Only commands that select and print: no `w`, `W` or `e`, as a command or as a flag of `s`. */
export const sed: Rule = (args) => {
  const options = new Options(args, '-e --expression').only(
    '-e -n -E -r -s -u -z --expression --quiet --silent --regexp-extended --separate --null-data --posix --help --version',
  );
  // On macOS the first operand is the script even if -e comes later.
  const leading = new Options(args, '-e --expression', true);
  const scripts = [
    ...(leading.has('-e --expression') ? [] : leading.operands.slice(0, 1)),
    ...options.values('-e --expression'),
  ];
  const script = new Cursor(scripts.join('\n'));
  const skipTo = (delimiter: string, isPattern: boolean) => {
    // A delimiter inside brackets does not end a pattern.
    const part = isPattern ? /\\.|\[\^?\]?(?:\[:\w+:\]|\[(?![:.=])|[^[\]\n])*\]|[^[\n]/y : /\\.|[^\n]/sy;
    while (script.need(part) !== delimiter);
  };
  const skipAddress = () => {
    const opening = script.take(/\/|\\[^\w\s\\[]/y);
    if (opening) skipTo(opening.slice(-1), true);
    script.take(opening ? /[IM]*/y : /[\d$~+\0]*/y);
  };
  for (script.take(/[\s;]*/y); !script.done; script.take(/[\s;]*/y)) {
    skipAddress();
    if (script.take(/ *, */y)) skipAddress();
    script.take(/[ !]*/y);
    if (script.take(/\{|[aic][ \\][^\n\\]*$/y)) continue;
    const [letter, delimiter] = script.take(/[sy][^\w\s\\[\0]/y);
    if (delimiter) {
      skipTo(delimiter, letter === 's');
      skipTo(delimiter, false);
    }
    const command = delimiter ? '' : script.take(/[pPdDnNgGhHxzF=}]|[lqQ] *\d*|[:btT] *\w*/y);
    script.take(delimiter ? /[gpiImM\d]* */y : / */y);
    if (!(delimiter || command) || !(script.done || script.take(/[;\n]|\}+/y))) {
      deny('this sed script may do more than print. Use addresses with p, d, q or s///');
    }
  }
};

// A slash starts a pattern only where no value precedes it.
const AWK_TEXT = /"(?:\\.|[^"\\\n])*"|(?<=(?:^|[\n(,{};!~&|=?:]|\bprint)[ \t]*)\/(?:\\.|[^/\\\n])*\/|#.*/g;

/** No `system`, no pipe, and no `>` in a print statement, where it redirects unless it is in parentheses. */
export const awk: Rule = (args) => {
  const [program = ''] = new Options(args, '-F -v', true).only('-F -v --version').operands;
  const code = program.replace(AWK_TEXT, ' 0 ').replace(/(?:\\|[,?:]|&&|\|\|)\s*\n/g, ' ');
  let bare = code;
  for (let before = ''; before !== bare; ) [before, bare] = [bare, bare.replace(/\([^()]*\)/g, ' ')];
  if (
    /system\s*\(|["@]|(?<!\|)\|(?!\|)/.test(code) ||
    /print[^;{}\n]*>/.test(bare) ||
    code.trim().startsWith(UNKNOWN)
  ) {
    deny('this awk program may write or start a program. Print without `>`, `|` or system()');
  }
};
