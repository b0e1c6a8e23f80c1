import { deny, list, UNKNOWN } from './denial.ts';
import { gh, git } from './git.ts';
import { denyArgument, mustRead, Options, type Rule, unless } from './options.ts';
import { awk, sed } from './sed-awk.ts';

/** No argument makes these write or start a program. */
export const READERS = list(`cat head tail nl wc ls grep egrep fgrep zgrep zcat bzcat xzcat jq cut tr paste column comm
  cmp diff join fold fmt expand unexpand rev tac od hexdump strings stat du df pwd cd pushd popd dirname basename
  realpath readlink echo true false : test [ seq expr sleep which whereis type whoami id uname nproc printenv locale
  ps pgrep lsof md5 md5sum shasum sha1sum sha256sum sha512sum cksum nm readelf objdump zipinfo exit break continue wait
  shopt unset`);

const HARMLESS_SETTING =
  /^(?:(?:LANG|LC_\w+|TZ|TERM|COLUMNS|IFS|CI|DEBUG|NO_COLOR|FORCE_COLOR|NODE_ENV|RUST_BACKTRACE|PYTHON(?:PATH|DONTWRITEBYTECODE|UNBUFFERED)|GIT_OPTIONAL_LOCKS|GH_REPO)=|\w*PAGER=(?:cat)?$)/;

/** Many variables name a program to start or a file to write, so only known ones may be passed on. */
export function checkEnvironment(setting: string): void {
  if (!HARMLESS_SETTING.test(setting)) denyArgument(setting);
}

/** A shell variable reaches no program, unless it is one that is exported already. */
export function checkVariable(setting: string): void {
  if (/^(?:PATH|HOME|PS4|\w*PAGER|(?:BASH|LD|DYLD|XDG)_\w+)\b/.test(setting)) checkEnvironment(setting);
}

const setsVariables: Rule = (args) => args.forEach(checkVariable);

/** The rule for a program that starts the command in its arguments. */
const wrapper =
  (flags: string, valued = '', ownOperands = 0): Rule =>
  (args, run) =>
    run(new Options(args, valued, true).only(`${flags} ${valued}`).operands.slice(ownOperands));

const uniq: Rule = (args) => {
  const { operands } = new Options(args, '-f -s -w', true);
  // A glob may stand for two files.
  if (operands.length > 1 || operands[0]?.includes(UNKNOWN)) deny('uniq writes to its second file. Pipe into it');
};

const date: Rule = (args) => {
  const options = new Options(
    args.filter((arg) => !arg.startsWith('-I')),
    '-d -r --date',
  ).without('-s --set');
  mustRead(
    options.operands.every((arg) => arg.startsWith('+')),
    ['date', ...args],
  );
};

/** The rule for a program that reads only when its arguments look like this. */
const form =
  (name: string, pattern: RegExp): Rule =>
  (args) =>
    mustRead(pattern.test(args.join(' ')), [name, ...args]);

/** A name that find, fd or xargs fills in. */
export const FOUND = `${UNKNOWN}{}`;

const find: Rule = (args, run) => {
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (/^-(?:delete$|fprint|fls$|ok|.*\0)/s.test(arg)) denyArgument(arg);
    if (/^-(?:i?(?:name|path|regex)|printf|[acm](?:time|min)|size)$/.test(arg)) rest.shift();
    if (arg !== '-exec' && arg !== '-execdir') continue;
    const end = rest.findIndex((word, at) => word === ';' || (word === '+' && rest[at - 1] === '{}'));
    run(rest.splice(0, end < 0 ? rest.length : end).map((word) => word.replaceAll('{}', FOUND)));
  }
};

const fd: Rule = (args, run) => {
  const at = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const own = at < 0 ? args : args.slice(0, at);
  new Options(own, '-e -t -E -d').without('-x -X --exec --exec-batch');
  if (at < 0) return;
  if (args.includes(';')) denyArgument(';');
  run([...args.slice(at + 1).map((word) => word.replace(/\{[/.]*\}/g, FOUND)), UNKNOWN]);
};

const xargs: Rule = (args, run) => {
  const valued = '-I -n -L -P -d -a -s --max-args --max-procs --delimiter';
  const options = new Options(args, valued, true).only(`${valued} -i -0 -r -t --null --no-run-if-empty`);
  const marker = options.has('-i') ? '{}' : options.values('-I').pop();
  const words = options.operands.map((word) => (marker ? word.replaceAll(marker, FOUND) : word));
  if (words.length > 0) run([...words, UNKNOWN]);
};

const gzip: Rule = (args) =>
  mustRead(new Options(args).only('-c -d -l -t --stdout').has('-c -l -t --stdout'), ['gzip', ...args]);

/** Programs that only read, given the right arguments. */
export const RULES: Record<string, Rule> = {
  git,
  gh,
  sed,
  awk,
  gawk: awk,
  mawk: awk,
  find,
  fd,
  fdfind: fd,
  xargs,
  uniq,
  date,
  gzip,
  gunzip: gzip,
  rg: unless('--pre --hostname-bin', '-e -f -g -t -T -m -r -A -B -C -M --regexp --glob'),
  sort: unless('-o --output --compress-program', '-k -t -S -T'),
  tree: unless('-o -R'),
  file: unless('-C --compile'),
  iconv: unless('-o --output', '-f -t'),
  base64: unless('-o --output'),
  yq: unless('-i -s --inplace --in-place --split-exp --split-exp-file', '-o -p'),
  xxd: form('xxd', /^(?:-(?:[cgls] ?-?\d\w*|ps?|[biu])(?: |$))*[^\s\0]*$/),
  tar: form('tar', /^-?[vzjJ]*t[vzjJ]*f(?: -| [^-\s]\S*)+$/),
  tee: form('tee', /^(?:\/dev\/(?:null|stderr))?$/),
  unzip: form('unzip', /^-(?:[lpt]|Z1?)(?: [^-\s]\S*)+$/),
  npm: form('npm', /^(?:(?:ls|list|explain|view|pkg get)(?: |$)|(?:run|root|prefix)$)/),
  go: form('go', /^(?:version|(?:list|doc|env)(?: -(?:m|json|all|deps)| [^-\s]\S*)*)$/),
  pip: form('pip', /^(?:list|freeze|show(?: [\w][\w.-]*)+)$/),
  set: form('set', /^(?:[-+][eufx]*(?:o (?:pipefail|errexit|nounset))? ?)*$/),
  printf: ([first = '']) => first.startsWith('-v') && denyArgument(first),
  for: (args) => checkVariable(args[0] ?? ''),
  read: setsVariables,
  mapfile: (args) => new Options(args, '-d').only('-t -d').operands.forEach(checkVariable),
  export: (args) => args.forEach(checkEnvironment),
  command: (args, run) => /^-[vV]$/.test(args[0] ?? '') || run(args),
  env: (args, run) => {
    const words = new Options(args, '-u -C', true).only('-u -C -i -0').operands;
    while (words[0]?.includes('=')) checkEnvironment(words.shift() ?? '');
    run(words);
  },
  time: wrapper('-p'),
  nice: wrapper('', '-n'),
  stdbuf: wrapper('', '-i -o -e'),
  timeout: wrapper('--foreground --preserve-status', '-k -s --kill-after --signal', 1),
};
