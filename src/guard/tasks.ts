// The project's own scripts and tasks. They are judged by their names, and searched for formatters.
import path from 'node:path';
import { runScript } from './command.ts';
import { filesIn, isFile, quietly, readText } from './disk.ts';
import { reformat, rewrite } from './formatters.ts';
import { ignoreTest } from './ignore.ts';
import { changeElsewhere, excepted, mayChangeAll } from './limits.ts';
import { ancestors, escaped, globPattern, isWithin } from './paths.ts';
import { checkoutOf, locate, type Shell, subshell, textOf } from './shell.ts';
import { FIX_OPTIONS, WRITE_OPTIONS } from './tables.ts';
import { asLine, fits, list, rowOf, UNKNOWN, wordsIn } from './text.ts';
import { tomlValue } from './toml.ts';

// The verbs in the name of a script, a subcommand or an MCP tool.
export const CHECKS = 'check verify validate dry diff status list audit';
export const SHIPS = 'push publish unpublish deploy apply delete destroy merge';
const REFORMATS = 'format fmt scalafmt prettify autofix autocorrect correct';
const REWRITES = `${REFORMATS} fix write rewrite update upgrade bump generate gen regen regenerate codegen codemod
  migrate makemigrations seed drop reset wipe flush* truncate downgrade install apply bless clean`;
/** Beside these, `fix`, `write` and `apply` mean formatting. */
const LINTERS = '*lint* prettier spotless biome ruff style cs check code all';
const ENDS_IN_REWRITE = /[:_-](?:fix|write|update(?:-snapshots?)?|and.deploy|auto_?correct\w*)$/;

/** What the name of a script or a task says that it does. */
function effectOf(name: string): 'formats' | 'rewrites' | 'ships' | undefined {
  const words = wordsIn(name);
  const says = (verbs: string) => words.some((word) => fits(word, verbs));
  const isTest = says('test tests spec e2e bench smoke') && !fits(words[0], 'fix format update generate');
  const isCheck = isTest || says(CHECKS) || fits(words[0], 'lint build bundle assemble compile');
  if (isCheck && !ENDS_IN_REWRITE.test(name)) return undefined;

  const isFix = says('fix write apply') && (says(LINTERS) || name === 'fix');
  if (isFix || says(REFORMATS)) return 'formats';
  if (says(REWRITES) || /\bdb:(?:setup|schema:load)/.test(name)) return 'rewrites';
  return says(SHIPS) || /^release(?![A-Z])/.test(name) ? 'ships' : undefined;
}

/** Judges the formatters in a task's text. Gives whether that has settled what the task formats. */
function followTask(shell: Shell, text: string): boolean {
  const task = shell.task ?? { caller: shell, entered: new Set<string>(), formatters: 0, doubts: 0 };
  const key = `${shell.folders} ${text}`;
  if (mayChangeAll(task.caller) || task.entered.has(key)) return true;
  task.entered.add(key);

  const { formatters, doubts } = task;
  runScript(text, { ...subshell(shell), limits: { ...excepted(shell.limits), protect: [] }, task });
  return task.formatters > formatters && task.doubts === doubts;
}

interface NamedTask {
  name: string;
  args?: string[];
  /** The program that runs it, which may tell what files it formats. */
  tool?: string;
  /** What it runs, where that is known. */
  text?: string;
}

export function judgeTask(shell: Shell, { name, args = [], tool = '', text }: NamedTask): void {
  const effect = effectOf(name);
  const has = (options: string) => [...list(text ?? ''), ...args].some((word) => fits(word, options));
  const formats = effect === 'formats' || has(FIX_OPTIONS);
  const isSettled = text !== undefined && followTask(shell, text);

  // Where the text does not settle it, the name decides. A read-only role is always held to the name.
  if (formats && !isSettled) {
    if (shell.task) shell.task.doubts++;
    else reformat(shell, tool, args);
  } else if (formats || effect === 'rewrites' || has(WRITE_OPTIONS)) {
    if (!isSettled || shell.limits.readOnly) rewrite(shell, wordsIn(name).includes('fix') ? args : []);
  } else if (effect === 'ships') changeElsewhere(shell);
}

/** Judges a script in a file. `format.sh` is a formatter, and `format-report.js` need not be. */
export function judgeScriptFile(shell: Shell, file: string, args: string[]): void {
  const name = path.win32.basename(file);
  const isFormatter = wordsIn(path.parse(name).name).every((word) => fits(word, `${REFORMATS} ${LINTERS} fix run`));
  if (effectOf(name) === 'formats' && !isFormatter) rewrite(shell, args);
  else judgeTask(shell, { name: isFormatter ? path.parse(name).name : name, args });
}

/** Judges a target of make or just. The recipe is read only for formatting and linting, so that tests always run. */
export function judgeRecipe(shell: Shell, tool: string, name: string): void {
  const files = tool === 'just' ? ['justfile', 'Justfile'] : ['Makefile', 'makefile'];
  const isRead = shell.task || effectOf(name) === 'formats' || name === 'lint';
  const source = isRead ? files.map((file) => textOf(shell, file)).join('\n') : '';
  const rule = new RegExp(`^${escaped(name)} *:(?!=)([^\\n#]*).*((?:\\n[\\t #].*)*)`, 'm');
  const [found, needs = '', recipe = ''] = rule.exec(source.replace(/\r|\\\r?\n/g, '')) ?? [];

  // Each line has a shell of its own.
  const lines = [...list(needs).map((need) => `${tool} ${need}`), ...recipe.split('\n')];
  const script = lines.map((line) => `( ${line.replace(/^[\s@-]+/, '')}\n)`).join('\n');
  const text = script.replace(/\$\((\w+)\)/g, '$${$1}').replace(/\{\{.*?\}\}/g, UNKNOWN);
  judgeTask(shell, { name, text: found && text });
}

const packageIn = (folder: string) => quietly(() => JSON.parse(readText(`${folder}/package.json`).trim()));

/** Judges a script of package.json, in each package that has it. Gives whether any has. */
export function judgePackageScript(shell: Shell, name: string, args: string[]): boolean {
  const inCheckout = (folder: string) =>
    ancestors(folder).filter((above) => isWithin(above, checkoutOf(shell, folder)));
  const packages = shell.folders.flatMap(
    (folder) => inCheckout(folder).find((at) => isFile(`${at}/package.json`)) ?? [],
  );
  const having = packages.filter((folder) => packageIn(folder)?.scripts?.[name]);
  const passed = asLine(args[0] === '--' ? args.slice(1) : args);
  for (const folder of having) {
    judgeTask({ ...shell, folders: [folder] }, { name, text: `${packageIn(folder).scripts[name]} ${passed}` });
  }
  return having.length > 0;
}

const MEMBER_DEPTH = 4;

export const manifestOf = (tool: string): string =>
  rowOf({ cargo: 'Cargo.toml', 'uv poetry': 'pyproject.toml' }, tool) ?? 'package.json';

function memberName(manifest: string): string {
  if (manifest.endsWith('.json')) return String(packageIn(path.dirname(manifest))?.name);
  return tomlValue(readText(manifest), manifest.endsWith('Cargo.toml') ? 'package' : 'project', 'name') ?? '';
}

/** Moves into the members of a workspace that these names or paths pick, if there are any. */
export function inMembers(shell: Shell, tool: string, selectors: string[]): Shell {
  if (selectors.length === 0 || mayChangeAll(shell.task?.caller ?? shell)) return shell;
  const root = checkoutOf(shell);
  const isIgnored = ignoreTest(root, '', ['.*']);
  const manifest = manifestOf(tool);
  const files = [...filesIn(root, MEMBER_DEPTH, (folder) => isIgnored(folder, true))];
  const members = files.filter((file) => file.endsWith(`/${manifest}`) && path.dirname(file) !== root);

  const picked = selectors.flatMap((selector) => {
    // pnpm adds a member's dependencies with `...`, and puts a path in braces.
    const wanted = selector.replace(/\^?\.\.\.\^?|[{}]/g, '').replace(`/${manifest}`, '');
    const byName = members.filter((file) => fits(memberName(file), `${wanted} @*/${wanted}`));
    const place = globPattern([...locate(shell, wanted).map((glob) => path.posix.join(glob, '.')), `/**/${wanted}`]);
    return byName.length > 0 ? byName : members.filter((file) => place.test(file.slice(0, -manifest.length)));
  });
  return picked.length > 0 ? { ...shell, folders: picked.map((file) => path.dirname(file)) } : shell;
}
