import fs from 'node:fs';
import path from 'node:path';
import { type Command, inFolder, runCommand, scriptFromInput, textOf } from './command.ts';
import { isFolder } from './disk.ts';
import { change, changeElsewhere, locate, type Reach, repoOf, type Shell } from './limits.ts';
import {
  CHANGES_ELSEWHERE,
  CHANGES_HISTORY,
  ONLY_READS,
  RESETS_TREE,
  STAGES,
  UTILITIES,
  WAITS_FOR_INPUT,
  WRITES_NAMED,
} from './tables.ts';
import { choices, fits, type Options, oneOf, parseOptions, rowOf, rowsOf, UNKNOWN } from './text.ts';
import { judgeTool } from './tools.ts';

/** A command with its arguments taken apart. */
export type Parsed = Command & Options & { isTool: boolean };

// The options that take a value, for any program but a utility.
export const FOLDER_OPTIONS = '-C --dir --prefix --cwd --directory --chdir --work-tree';
export const TOOL_OPTIONS = `${FOLDER_OPTIONS} --filter -F --workspace --project --with --from --python -p --package --extra --group
  --env-file --cache -f --file -n --namespace --context -R --repo --profile --region --tests --pl -P -X --method`;
const VALUES_IN_TABLES = '--output --output-file --emit --config --target --pack-destination';
const REACHES: Record<string, Reach> = { FILE: 'file', TREE: 'tree', EXISTING: 'tree', FOLDER: 'within' };

const fileNameOf = (file: string) => path.win32.basename(file);
export const exists = (shell: Shell, word: string): boolean => locate(shell, word).some(fs.existsSync);

function parse(command: Command): Parsed {
  const { name, args, shell } = command;
  const utility = rowOf(UTILITIES, name);
  const usualSpelling = (arg: string, at: number) => {
    if (arg === '-o' && fits(name, 'eslint dart uv')) return '--output';
    // A tool's `-check` is one option, what follows its `--` counts too, and `+nightly` picks its version.
    if (!utility) return /^(?:--$|\+)/.test(arg) ? [] : arg.replace(/^-(?=[a-z]{2})/, '--');
    if (name === 'tar' && at === 0) return arg.replace(/^-?(?=\w)/, '-');
    // On macOS, the suffix for sed's backup is a word of its own.
    if (args[at - 1] === '-i' && /^(?:\.\w+)?$/.test(arg)) return [];
    return name === 'dd' ? `--${arg}` : arg;
  };
  const options = parseOptions(
    args.flatMap(usualSpelling),
    utility?.join(' ') ?? `${TOOL_OPTIONS} ${VALUES_IN_TABLES}`,
  );
  const folders = options.values(!utility || name === 'git' ? FOLDER_OPTIONS : '--output-dir');
  return { ...command, ...options, isTool: !utility, shell: inFolder(shell, folders) };
}

/** What the first row that fits says is written. Gives nothing if no row fits. */
export function lookUp(table: string, command: Parsed) {
  const rows = rowsOf(table).filter(([names = '']) => (names === 'TOOL' ? command.isTool : fits(command.name, names)));
  return rows.map((row) => writtenBy(row.slice(1), command)).find(Boolean);
}

function writtenBy(synopsis: string[], { operands, values, shell }: Parsed) {
  const rest = [...operands];
  let written: { files: string[]; reach?: Reach } = { files: [] };
  for (const part of synopsis) {
    const [, not, option, wanted = ''] = /^(!?)(-[^=]+)?=?(.*)/.exec(part) ?? [];
    const isAboutAll = not || wanted.includes('...');
    const words = option ? values(option) : isAboutAll ? rest : rest.splice(0, 1);
    const reach = REACHES[wanted.replace(/\W/g, '')];
    if (reach) {
      const files = words.filter((word) => wanted !== 'EXISTING...' || word.includes('*') || exists(shell, word));
      if (files.length === 0 && !wanted.startsWith('[')) return undefined;
      written = { files: files.length > 0 ? files : ['.'], reach };
    } else if (words.some((word) => fits(word, wanted || '*')) === Boolean(not)) return undefined;
  }
  return written;
}

/** Judges a program that starts no other. Unless it plainly writes, it runs. */
export function judgeProgram(unparsed: Command): void {
  const command = parse(unparsed);
  const { name, operands, values, has, input, shell } = command;
  if (lookUp(ONLY_READS, command)) return;
  if (lookUp(CHANGES_ELSEWHERE, command)) changeElsewhere(shell);
  if (lookUp(WAITS_FOR_INPUT, command)) scriptFromInput(command);

  const named = lookUp(WRITES_NAMED, command);
  if (lookUp(RESETS_TREE, command)) change(shell, [repoOf(shell)], 'tree');
  // Whoever may change something in the repository may stage and commit it.
  else if (lookUp(STAGES, command)) change(shell, [repoOf(shell)], 'within');
  else if (named) change(shell, named.files, named.reach);
  else if (lookUp(CHANGES_HISTORY, command)) change(shell, [`${repoOf(shell)}/.git/HEAD`]);
  else if (fits(name, 'cp mv ln install rsync scp')) judgeCopy(command);
  else if (fits(name, 'sed gsed *awk')) judgeFilter(command);
  else if (fits(name, 'find fd')) judgeFind(command);
  else if (name === 'curl' && has('-O --remote-name')) change(shell, operands.map(fileNameOf));
  else if (name === 'apply_patch') judgePatch(command.args[0] ?? input ?? '', shell);
  else if (name === 'patch' || (name === 'git' && operands[0] === 'apply')) {
    const file = values('-i')[0] ?? operands[1] ?? '-';
    judgePatch(file === '-' ? (input ?? '') : textOf(shell, file), inFolder(shell, values('-d')));
  } else if (command.isTool) judgeTool(command);
}

/** Judges the files that a patch names, in Codex's format or as a unified diff. */
export function judgePatch(patch: string, shell: Shell): void {
  const codexHeader = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;
  const diffHeader = /^(?:--- (?=.*\r?\n\+\+\+ )|\+\+\+ |rename (?:from|to) )(?:[ab]\/)?([^\t\r\n]+)/gm;
  const headers = [...patch.matchAll(patch.includes('*** Begin Patch') ? codexHeader : diffHeader)];
  change(shell, headers.length > 0 ? headers.map(([, file = '']) => file.trim()) : [`./${UNKNOWN}`]);
}

function judgeCopy({ name, operands: sources, values, has, shell }: Parsed): void {
  const target = values('-t --target-directory')[0] || (sources.length > 1 && sources.pop()) || '.';
  if (name === 'mv') change(shell, sources, 'tree');
  const isInto = !has('-T') && (target.endsWith('/') || locate(shell, target).some(isFolder));
  for (const source of sources.flatMap(choices)) {
    const copy = isInto ? `${target}/${fileNameOf(source)}` : target;
    if (/^[\w@.-]{2,}:/.test(target)) changeElsewhere(shell);
    else if (source.endsWith(name === 'rsync' ? '/' : '/.'))
      change(shell, [target], has('--delete') ? 'tree' : 'within');
    else change(shell, [copy], fits(name, 'mv ln') ? 'tree' : 'file');
  }
}

/** The command `w FILE`, after an address or a substitution. */
const SED_WRITES = /(?:^|[\d$;]|\/[gp]*)[wW] +(\S+)(?<!\/[gp]*)$/gm;
/** In a print statement, `>` redirects unless it is in a string or in parentheses. */
const AWK_WRITES =
  /(?<![\w/])printf?\b(?:"(?:\\.|[^"\\])*"|\((?:"[^"]*"|\([^()]*\)|[^()"])*\)|,\n|[^;{}()">\n])*>>?\s*(?:"(.*?)")?/g;

function judgeFilter({ name, operands, values, shell }: Parsed): void {
  const script = values('-e --expression').join('\n') || operands[0] || '';
  for (const [, file = UNKNOWN] of script.matchAll(name.endsWith('sed') ? SED_WRITES : AWK_WRITES))
    change(shell, [file]);
}

/** What a `find` finds: a glob if it tests no more than the name or the path, and otherwise something in its folders. */
export function foundBy(args: string[]): string {
  const start = [...args, '-'].findIndex((arg) => /^[-(!]/.test(arg));
  const rest = args.slice(start).join(' ');
  const tests = rest.replace(/-type \w ?|-(?:delete|exec|print).*/gs, '') || '-name *';
  const [, kind, glob = ''] = /^-(name|path) (\S+) *$/.exec(tests) ?? [];
  if (kind === 'path') return glob.replace(/\*+/g, '**');
  return `${oneOf(args.slice(0, start)) || '.'}/${kind ? `**/${glob}` : UNKNOWN}`;
}

function judgeFind({ name, args, shell }: Parsed): void {
  const found = name === 'find' ? foundBy(args) : `./${UNKNOWN}`;
  for (const [at, arg] of args.entries()) {
    // Where nothing ends the command, as with `fd`, what is found is added to it.
    const rest = [...args.slice(at + 1), '{}', ';'].map((word) => word.split('{}').join(found));
    const end = rest.findIndex((word) => fits(word, '; +'));
    if (arg === '-delete' && args[at - 1] !== '-name') change(shell, [found], 'tree');
    else if (fits(arg, '-fprint* -fls')) change(shell, rest.slice(0, 1));
    else if (fits(arg, name === 'find' ? '-exec* -ok' : '-x -X --exec*')) runCommand(rest.slice(0, end), shell);
  }
}
