import path from 'node:path';
import { type Command, inFolder, runCommand, textOf } from './command.ts';
import { isFolder } from './disk.ts';
import { change, changeElsewhere, locate, type Reach, type Shell } from './limits.ts';
import { among, choices, type Options, oneOf, parseOptions, UNKNOWN } from './text.ts';

/** Judges the files that a patch names, in Codex's format or as a unified diff. */
export function judgePatch(patch: string, shell: Shell): void {
  const codexHeader = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;
  const diffHeader = /^(?:--- (?=.*\r?\n\+\+\+ )|\+\+\+ |rename (?:from|to) )(?:[ab]\/)?([^\t\r\n]+)/gm;
  const headers = [...patch.matchAll(patch.includes('*** Begin Patch') ? codexHeader : diffHeader)];
  change(shell, headers.length > 0 ? headers.map(([, file = '']) => file.trim()) : [`./${UNKNOWN}`]);
}

/** What a `find` finds: a glob if it tests no more than the name, and otherwise something in its folders. */
export function foundBy(args: string[]): string {
  const start = [...args, '-'].findIndex((arg) => /^[-(!]/.test(arg));
  const tests = args
    .slice(start)
    .join(' ')
    .replace(/-type \w ?|-(?:delete|exec|print).*/gs, '');
  const name = tests === '' ? '*' : /^-name (\S+) *$/.exec(tests)?.[1];
  return `${oneOf(args.slice(0, start)) || '.'}/${name ? `**/${name}` : UNKNOWN}`;
}

/** Programs whose arguments name what they write: their options that take a value, and which words those are. */
const WRITERS: [names: string, valued: string, written: (options: Options) => string[], reach?: Reach][] = [
  ['rm rmdir unlink shred trash rimraf', '', ({ operands }) => operands, 'tree'],
  ['mkdir', '-m --mode', ({ operands }) => operands, 'within'],
  ['touch tee sponge truncate dos2unix unix2dos', '-d -r -t -s --size', ({ operands }) => operands],
  ['vi vim ex ed nano', '-c -u', ({ operands }) => operands],
  ['chmod chown chgrp', '', ({ operands, has }) => operands.slice(has('-r -w -x') ? 0 : 1)],
  ['gzip gunzip bzip2 bunzip2 xz zstd', '', ({ operands, has }) => (has('-c -l -t --stdout') ? [] : operands)],
  ['zip', '', ({ operands }) => operands.slice(0, 1)],
  ['unzip', '-d', ({ values, has }) => (has('-l -p -t -v -c -Z') ? [] : [values('-d')[0] ?? '.']), 'within'],
  ['wget', '-O -P', ({ values, has }) => (has('--spider') ? [] : [values('-O -P')[0] ?? '.']), 'within'],
  ['sort shuf tree base64 iconv pandoc', '-o --output -k -t -I -P', ({ values }) => values('-o --output')],
  ['uniq', '-f -s -w', ({ operands }) => operands.slice(1, 2)],
  ['xxd', '-c -g -l -s', ({ operands }) => operands.slice(1, 2)],

  ['rename', '', ({ operands }) => operands.slice(-1)],
  ['dd', '', ({ operands }) => operands.flatMap((word) => /^of=(.*)/.exec(word)?.[1] ?? [])],
  ['yq', '-o -p', ({ operands, has }) => (has('-i --inplace --in-place') ? operands.slice(-1) : [])],
  ['sd', '', ({ operands, has }) => (has('-p --preview') ? [] : operands.slice(2))],
];

/** Judges a command that works on the files in its arguments, and says whether it was one. */
export function judgeFileCommand(command: Command): boolean {
  const { name, args, input, shell } = command;
  const [, valued, written, reach] = WRITERS.find(([names]) => among(name, names)) ?? [];
  if (written) change(shell, written(parseOptions(args, valued)), reach);
  else if (among(name, 'cp mv ln install rsync scp')) judgeCopy(command);
  else if (among(name, 'sed gsed')) judgeSed(command);
  else if (among(name, 'awk gawk mawk')) judgeAwk(command);
  else if (among(name, 'find fd fdfind')) judgeFind(command);
  else if (name === 'tar') judgeTar(command);
  else if (name === 'curl') judgeCurl(command);
  else if (name === 'apply_patch') judgePatch(args[0] ?? input ?? '', shell);
  else if (name === 'patch') {
    const { operands, values } = parseOptions(args, '-i -d -p');
    const [patch = input ?? ''] = values('-i').map((file) => textOf(shell, file));
    if (operands.length > 0) change(shell, operands.slice(0, 1));
    else judgePatch(patch, inFolder(shell, values('-d')));
  } else return false;
  return true;
}

function judgeCopy({ name, args, shell }: Command): void {
  const valued = name === 'rsync' ? '-e --exclude --include --filter' : '-t --target-directory -m';
  const { operands: sources, values, has } = parseOptions(args, valued);
  const target = values('-t --target-directory')[0] || (sources.length > 1 && sources.pop()) || '.';
  if (name === 'mv') change(shell, sources, 'tree');
  const isInto = !has('-T') && (target.endsWith('/') || locate(shell, target).some(isFolder));
  for (const source of sources.flatMap(choices)) {
    const isContents = source.endsWith(name === 'rsync' ? '/' : '/.');
    if (/^[\w@.-]{2,}:/.test(target)) changeElsewhere(shell);
    else if (isContents) change(shell, [target], has('--delete') ? 'tree' : 'within');
    else
      change(
        shell,
        [isInto ? `${target}/${path.win32.basename(source)}` : target],
        among(name, 'mv ln') ? 'tree' : 'file',
      );
  }
}

function judgeSed({ args, shell }: Command): void {
  // The suffix of a backup follows -i at once or, on macOS, as a word of its own.
  const isSuffix = (arg: string, at: number) => args[at - 1] === '-i' && /^(?:\.\w+)?$/.test(arg);
  const words = args.filter((arg, at) => !isSuffix(arg, at)).map((arg) => arg.replace(/^(-[a-zE]*?i).+/, '$1'));
  const { operands, values, has } = parseOptions(words, '-e --expression -f');
  const scripts = has('-e --expression -f') ? values('-e --expression') : operands.splice(0, 1);
  if (has('-i -I --in-place')) change(shell, operands);
  // The command `w FILE`, after an address or a substitution.
  change(shell, /(?:^|[\d$;]|\/[gp]*)[wW] +(\S+)(?<!\/[gp]*)$/m.exec(scripts.join('\n'))?.slice(1) ?? []);
}

function judgeAwk({ args, shell }: Command): void {
  const { operands, values } = parseOptions(args, '-F -v -f -i');
  const [program = '', ...files] = operands;
  if (values('-i').includes('inplace')) change(shell, files);
  // In a print statement, `>` redirects unless it is in a string or in parentheses.
  const redirection =
    /(?<![\w/])printf?\b(?:"(?:\\.|[^"\\])*"|\((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*\)|,\n|[^;{}()">\n])*>>?\s*(?:"(.*?)")?/g;
  for (const [, file = UNKNOWN] of program.matchAll(redirection)) change(shell, [file]);
  for (const [, line = ''] of program.matchAll(/\bsystem\("(.*?)"/g)) runCommand(['sh', '-c', line + UNKNOWN], shell);
}

function judgeFind({ name, args, shell }: Command): void {
  const found = name === 'find' ? foundBy(args) : `./${UNKNOWN}`;
  for (const [at, arg] of args.entries()) {
    const rest = args.slice(at + 1);
    if (arg === '-delete' && args[at - 1] !== '-name') change(shell, [found], 'tree');
    if (/^-(?:fprint|fls)/.test(arg)) change(shell, rest.slice(0, 1));
    if (!among(arg, name === 'find' ? '-exec -execdir -ok' : '-x -X --exec --exec-batch')) continue;
    const words = rest.slice(
      0,
      [...rest, ';'].findIndex((word) => among(word, '; +')),
    );
    if (name !== 'find' && !words.includes('{}')) words.push('{}');
    runCommand(
      words.map((word) => word.split('{}').join(found)),
      shell,
    );
  }
}

function judgeTar({ args: [first = '', ...rest], shell }: Command): void {
  const { values, has } = parseOptions([first.replace(/^(?!-)/, '-'), ...rest], '-f --file -C --directory');
  if (has('-c -r -u --create --append --delete')) change(shell, values('-f --file'));
  if (has('-x --extract') && !has('-O --to-stdout')) change(shell, [values('-C --directory')[0] ?? '.'], 'within');
}

function judgeCurl({ args, shell }: Command): void {
  const saves = '-o --output -D --dump-header -c --cookie-jar';
  const { operands, values, has } = parseOptions(args, `${saves} --output-dir -X --request -H -d -F -T -u -w -A -b -m`);
  change(
    inFolder(shell, values('--output-dir')),
    has('-O --remote-name') ? operands.map((url) => path.basename(url)) : values(saves),
  );
  const hasBody = has('-d --data --data-raw --data-binary --json -F --form') && !has('-G --get');
  const [method = has('-T --upload-file') ? 'PUT' : hasBody ? 'POST' : 'GET'] = values('-X --request');
  // A POST is also how one asks a search service, or tries a server on this machine.
  const mayAsk = /localhost|127\.0\.0\.1|graphql|search|query|rpc|^\0/i.test(operands.join(' '));
  if (/^(?:put|patch|delete)$/i.test(method) || (/^post$/i.test(method) && !mayAsk)) changeElsewhere(shell);
}
