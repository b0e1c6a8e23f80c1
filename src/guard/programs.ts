import fs from 'node:fs';
import path from 'node:path';
import { type Command, runCommand, scriptFromInput } from './command.ts';
import { isFolder } from './disk.ts';
import { judgeGit } from './git.ts';
import { change, changeElsewhere, entryAt, type Reach } from './limits.ts';
import { expand } from './paths.ts';
import { inFolder, leadsTo, locate, type Shell, textOf } from './shell.ts';
import {
  CACHES,
  CHANGES_DATABASE,
  CHANGES_ELSEWHERE,
  type Form,
  type FormDetails,
  ONLY_READS,
  TOOL,
  UTILITIES,
  WAITS_FOR_INPUT,
  WRITES_NAMED,
} from './tables.ts';
import { fits, type Options, oneOf, parseOptions, rowOf, UNKNOWN } from './text.ts';
import { judgeTool } from './tools.ts';

/** A command with its arguments taken apart. */
export type Parsed = Command & Options & { isTool: boolean };

export const FOLDER_OPTIONS = '-C --dir --prefix --cwd --cd --directory --chdir --work-tree';
const TOOL_OPTIONS = `${FOLDER_OPTIONS} --filter -F --workspace --project --with --from --python -p --package --extra
  --group --env-file --cache -f --file -n --namespace --context -R --repo --profile --region --tests --pl -P -X
  --method --manifest-path`;
/** The tables ask for the values of some of these, and must not take those of the others for packages. */
const MORE_TOOL_OPTIONS = `--output --emit --config --target --pack-destination --store-dir --registry --omit
  --include --loglevel --reporter`;

/** The options that take a value, for any program but a utility. */
export const valuedOptionsOf = (name: string): string => (name === 'npm' ? `${TOOL_OPTIONS} -w` : TOOL_OPTIONS);

const fileNameOf = (file: string) => path.win32.basename(file);
export const exists = (shell: Shell, word: string): boolean => locate(shell, word).some(fs.existsSync);

function parse(command: Command): Parsed {
  const { name, args, shell } = command;
  const utility = rowOf(UTILITIES, name);
  const isTool = utility === undefined;
  const usualSpelling = (arg: string, at: number) => {
    if (arg === '-o' && name === 'dart') return '--output';
    // A tool's `-check` is one option, what follows its `--` counts too, and `+nightly` picks its version.
    if (isTool) return /^(?:--$|\+)/.test(arg) ? [] : arg.replace(/^-(?=[a-z]{2})/, '--');
    if (name === 'tar' && at === 0) return arg.replace(/^-?(?=\w)/, '-');
    // On macOS, the suffix for sed's backup is a word of its own.
    if (args[at - 1] === '-i' && /^(?:\.\w+)?$/.test(arg)) return [];
    return name === 'dd' ? `--${arg}` : arg;
  };
  const options = parseOptions(args.flatMap(usualSpelling), utility ?? `${valuedOptionsOf(name)} ${MORE_TOOL_OPTIONS}`);
  const folders = options.values(isTool || name === 'git' ? FOLDER_OPTIONS : '--output-dir');
  return { ...command, ...options, isTool, shell: inFolder(shell, folders) };
}

/** What the first form that fits says is written. Gives nothing if none fits. */
export function lookUp(forms: Form[], command: Parsed): { files: string[]; reach?: Reach } | undefined {
  const { name, isTool, operands, values, has } = command;
  for (const form of forms) {
    const [program] = form;
    if (program === TOOL ? !isTool : !fits(name, program)) continue;
    const verbs = form.slice(1).filter((part) => typeof part === 'string');
    const last = form.at(-1);
    const details: FormDetails = typeof last === 'object' ? last : {};
    const rest = operands.slice(verbs.length);

    if (!verbs.every((verb, at) => fits(operands[at], verb))) continue;
    if (details.with && !values(details.with).some((value) => fits(value, details.value ?? '*'))) continue;
    if (details.without && has(details.without)) continue;
    if (details.unless && rest.some((word) => fits(word, details.unless ?? ''))) continue;

    const files = writtenBy(details, rest, command);
    if (files.length > 0 || !details.writes) return { files, reach: details.reach };
    if (details.orHere) return { files: ['.'], reach: details.reach };
  }
  return undefined;
}

function writtenBy({ writes }: FormDetails, rest: string[], { values, shell }: Parsed): string[] {
  if (writes === 'rest') return rest;
  if (writes === 'next') return rest.slice(0, 1);
  if (writes === 'existing') return rest.filter((word) => word.includes('*') || exists(shell, word));
  return writes ? values(writes) : [];
}

/** Judges a program that starts no other. Unless it plainly writes, it runs. */
export function judgeProgram(unparsed: Command): void {
  const command = parse(unparsed);
  const { name, operands, values, has, input, shell } = command;
  if (lookUp(ONLY_READS, command)) return;
  if (lookUp(CHANGES_ELSEWHERE, command)) changeElsewhere(shell);
  if (lookUp(WAITS_FOR_INPUT, command)) scriptFromInput(command);
  if (lookUp(CHANGES_DATABASE, command)) change(shell, operands.slice(0, 1));
  if (fits(name, 'git gh')) judgeGit(command);

  const named = name === 'git' ? undefined : lookUp(WRITES_NAMED, command);
  if (named) change(shell, named.files, named.reach);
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
  const diffHeader = /^(?:--- (?=.*\r?\n\+{3} )|\+{3} |rename \w+ )(?:[ab]\/)?([^\t\r\n]+)/gm;
  const headers = [...patch.matchAll(patch.includes('*** Begin Patch') ? codexHeader : diffHeader)];
  change(shell, headers.length > 0 ? headers.map(([, file = '']) => file.trim()) : [`./${UNKNOWN}`]);
}

function judgeCopy(command: Parsed): void {
  const { name, operands: sources, values, has, shell } = command;
  const target = values('-t --target-directory')[0] || (sources.length > 1 && sources.pop()) || '.';
  if (name === 'mv') change(shell, sources, 'tree');
  const leadsToFolder = (file: string) => isFolder(has('-n') && name === 'ln' ? file : leadsTo(shell, file));
  const isInto = !has('-T') && (/\/$|^\.$/.test(target) || locate(shell, target).some(leadsToFolder));
  for (const source of sources.flatMap((word) => expand(word, shell.folders[0] ?? ''))) {
    const copy = isInto ? `${target}/${fileNameOf(source)}` : target;
    if (/^[\w@.-]{2,}:/.test(target)) changeElsewhere(shell);
    else if (source.endsWith(name === 'rsync' ? '/' : '/.'))
      change(shell, [target], has('--delete') ? 'tree' : 'within');
    else change(shell, [copy], fits(name, 'mv ln') ? 'tree' : 'file');
    if (name === 'ln') noteLink(command, source, copy);
  }
}

/** Remembers a new link, since a later command may write through it. */
function noteLink({ has, shell }: Parsed, source: string, copy: string): void {
  for (const link of locate(shell, copy).map((file) => entryAt(shell, file))) {
    const isFromLink = has('-s --symbolic') && !has('-r --relative');
    const [target = UNKNOWN] = locate(isFromLink ? { ...shell, folders: [path.dirname(link)] } : shell, source);
    if (!(link + target).includes(UNKNOWN)) shell.links.set(link, leadsTo(shell, target));
  }
}

/** The command `w FILE`, after an address or a substitution. */
const SED_WRITES = /(?:^|[\d$;]|\/[gp]*)[wW] +(\S+)(?<!\/[gp]*)$/gm;
const AWK_STRING = /"(?:\\.|[^"\\])*"/.source;
const AWK_PARENTHESES = /\((?:"[^"]*"|\([^()]*\)|[^()"])*\)/.source;
const AWK_PRINTED = `(?:${AWK_STRING}|${AWK_PARENTHESES}|,\\n|[^;{}()">\\n])*`;
/** In a print statement, `>` redirects unless it is in a string or in parentheses. */
const AWK_WRITES = new RegExp(`(?<![\\w/])printf?\\b${AWK_PRINTED}>>?\\s*(?:"(.*?)")?`, 'g');

function judgeFilter({ name, operands, values, shell }: Parsed): void {
  const script = values('-e --expression').join('\n') || operands[0] || '';
  for (const [, file = UNKNOWN] of script.matchAll(name.endsWith('sed') ? SED_WRITES : AWK_WRITES))
    change(shell, [file]);
}

/** The caches that these tests of `find` name, if it can find nothing else. */
function cachesFound(tests: string): string {
  const branches = tests.replace(/-(?:path|name) \S+ -prune -o |(?:!|-not) -\w+ \S+/g, '').split(/ -or? /);
  const names = branches.map((branch) => /-name (\S+)/.exec(branch)?.[1] ?? '');
  return !/!|-not /.test(branches.join()) && names.every((name) => fits(name, CACHES)) ? oneOf(names) : '';
}

/** What `find` finds: a glob if it tests no more than the name or the path, or else something in its folders. */
export function foundBy(args: string[]): string {
  const start = [...args, '-'].findIndex((arg) => /^[-(!]/.test(arg));
  const rest = args.slice(start).join(' ');
  const tests = rest.replace(/-type \w ?|-prune |-(?:delete|exec|print).*/gs, '') || '-name *';
  const [, kind, glob = cachesFound(rest)] = /^-(name|path) (\S+) *$/.exec(tests) ?? [];
  if (kind === 'path') return glob.replace(/\*+/g, '**');
  return `${oneOf(args.slice(0, start)) || '.'}/${glob ? `**/${glob}` : UNKNOWN}`;
}

function judgeFind({ name, args, shell }: Parsed): void {
  const found = name === 'find' ? foundBy(args) : `./${UNKNOWN}`;
  for (const [at, arg] of args.entries()) {
    // Where nothing ends the command, as with `fd`, what is found is added to it.
    const rest = [...args.slice(at + 1), '{}', ';'].map((word) => word.split('{}').join(found));
    const end = rest.findIndex((word) => fits(word, '; +'));
    if (arg === '-delete' && args[at - 1] !== '-name') change(shell, [found], 'deletion');
    else if (fits(arg, '-fprint* -fls')) change(shell, rest.slice(0, 1));
    else if (fits(arg, name === 'find' ? '-exec* -ok' : '-x -X --exec*')) runCommand(rest.slice(0, end), shell);
  }
}
