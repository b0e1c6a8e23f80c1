// Follows a command through tasks, their prerequisites, workspace members and shell scripts, to all that it runs.
import { commandsIn, isOutputOption, type ShellCommand, type Unwrapped, unwrap } from '../../guard/ask.ts';
import { asLine } from '../../guard/text.ts';
import { E2E_FOLDER, type Projects } from '../projects.ts';
import type { StackId } from '../stacks.ts';
import { cached, nameOf, parentOf, resolveIn, stringsOf, type Tree } from '../tree.ts';
import { callOf, type TaskCall } from './calls.ts';
import { type CheckKind, ownVerb, readName, type TaskName } from './names.ts';
import { RUNNERS } from './runners.ts';
import { canFail, isHousekeeping, mayRewrite, needsPerson, scriptOf, soundsChanging, writes } from './steps.ts';
import { type TaskFile, TaskFiles, tasksCalled } from './task-files.ts';
import { type Tool, toolName, toolOf, usesOf } from './tools.ts';

/** One thing that a command checks. */
export interface Run {
  kind: CheckKind;
  stack: StackId | undefined;
  folder: string;
  /** Those that it is given, or else its folder. */
  paths: string[];
  /** The program, with the subcommand that tells the kind. */
  program: string;
  /** The whole command, where it is a known tool. Otherwise we go by the name of its task. */
  words?: string[];
  isInTask?: boolean;
  /** What the name of its task says beyond the kind, such as `backend`. */
  qualifier?: string;
}

export interface Outcome {
  runs: Run[];
  /** The known tools that it reaches, whether they check or not. */
  tools: Set<string>;
  /** It rewrites files, deploys or empties a database. */
  changes?: boolean;
  /** It watches, needs a secret, or cannot be followed to its end. */
  isUnfit?: boolean;
  /** It calls for a task that is not there. */
  isMissing?: boolean;
  hasUnknown?: boolean;
  /** The flag that would keep it from watching or fixing. */
  missingFlag?: string;
}

interface Trail {
  folder: string;
  /** The nearest task or script whose name tells a job. */
  name?: TaskName;
  stack?: StackId;
  scriptFolder?: string;
  /** False where a failure is thrown away. */
  canFail: boolean;
  settings: string[];
  depth: number;
}

/** Far more than real checks run through. They keep a huge file in which all refers to all from taking minutes. */
const MAX_DEPTH = 24;
const MAX_WORDS = 200;
const MAX_STEPS = 3000;

const NEEDS_SERVICES = /^(integration|acceptance)([-_]tests?)?$/i;
/** Naming one takes in the projects below it. */
const SOLUTION = /\.sln[xf]?$/;
const SHELL = /^((ba|z)?sh|source|\.)$/;
/** To concurrently, `npm:lint:*` is every script that starts so. */
const SCRIPT_SHORTHAND = /^(?:npm|pnpm|yarn|bun):(\S*?)(\*?)$/;
/** A variable that is joined to a program's name holds its folder: `${PREFIX}pytest`. */
const FOLDER_VARIABLE = /(?<=^|\s)\$\{\w+\}(?=[a-z])/gm;

export class Follower {
  readonly taskFiles: TaskFiles;
  private readonly scripts = new Map<string, ShellCommand[] | undefined>();
  private readonly launches = new Map<string, Unwrapped>();
  private readonly outcomes = new Map<string, Outcome>();
  private outcome: Outcome = { runs: [], tools: new Set() };
  private visited = new Set<string>();
  private steps = 0;

  constructor(
    readonly tree: Tree,
    readonly projects: Projects,
  ) {
    this.taskFiles = new TaskFiles(tree, projects);
  }

  follow(command: string, folder: string): Outcome {
    return cached(this.outcomes, `${folder} ${command}`, () => {
      this.outcome = { runs: [], tools: new Set() };
      this.visited = new Set();
      this.steps = 0;
      this.script(command, { folder, canFail: true, settings: [], depth: 0 });

      // An unknown program beside a known tool is its helper, not a second check.
      const { runs } = this.outcome;
      const known = runs.filter((run) => run.words && run.kind !== 'build');
      const isHelper = (run: Run) =>
        !run.words && known.some(({ kind, folder }) => folder === run.folder && [kind, 'any'].includes(run.kind));
      return { ...this.outcome, runs: runs.filter((run) => !isHelper(run)) };
    });
  }

  private enter(key: string, trail: Trail): boolean {
    const isNew = !this.visited.has(`${key} ${trail.canFail}`);
    this.visited.add(`${key} ${trail.canFail}`);
    return isNew;
  }

  private script(text: string, outer: Trail): void {
    const commands = cached(this.scripts, text, () => commandsIn(text.replace(FOLDER_VARIABLE, '')));
    const folders = [outer.folder];
    const settings = [...outer.settings];
    if (!commands) this.outcome.isUnfit = true;

    for (const [at, { words, depth, outputs, end }] of commands?.entries() ?? []) {
      const isLeftRunning = end === '&' && !/\b(wait|kill|trap)\b/.test(text);
      const isTooMuch = ++this.steps > MAX_STEPS || outer.depth > MAX_DEPTH || words.length > MAX_WORDS;
      if (isLeftRunning || isTooMuch) this.outcome.isUnfit = true;
      if (isTooMuch) return;

      // A `cd` ends with its subshell.
      folders.length = Math.min(folders.length, depth + 1);
      const folder = folders.findLast(Boolean) ?? outer.folder;
      const trail = { ...outer, folder, settings, canFail: outer.canFail && canFail(commands ?? [], at, text) };
      const [program = '', operand = ''] = words;
      const replaced = /^(rm|rimraf)$/.test(program) ? [...outputs, ...words.slice(1)] : outputs;
      if (replaced.some((file) => this.isKept(file, folder))) this.outcome.changes = true;

      if (program === 'export') settings.push(operand);
      if (program === 'cd' || program === 'pushd') folders[depth] = this.locate(operand, trail) ?? outer.folder;
      else if (program === 'popd') folders[depth] = outer.folder;
      else this.command(words, trail);
    }
  }

  /** Whether it is there, and git does not ignore it. */
  private isKept(written: string, folder: string): boolean {
    const path = resolveIn(folder, written);
    const type = this.tree.isFolder(path) ? 'folder' : 'file';
    return /^[\w.]/.test(written) && this.tree.has(path) && !this.tree.isIgnored(path, type);
  }

  /** Output to a place that is not committed changes nothing. */
  private changesFiles(words: string[], folder: string): boolean {
    const spelled = words.flatMap((word) => (isOutputOption(word.split('=')[0] ?? '') ? word.split('=') : word));
    const isOutput = (at: number) => isOutputOption(spelled[at - 1] ?? '') && spelled[at] !== 'none';
    if (spelled.some((word, at) => isOutput(at) && this.isKept(word, folder))) return true;
    return writes(spelled.filter((_word, at) => !isOutput(at) && !isOutput(at + 1)));
  }

  /** A variable at the start of a path most often holds the script's folder or the root. */
  private locate(written: string, { folder, scriptFolder = folder }: Trail): string | undefined {
    const path = written.replace(/^\$\w+\//, '');
    if (path === '' || /^\/|\$/.test(path)) return undefined;
    const bases = path === written ? [folder] : [scriptFolder, folder, '.'];
    return bases.map((base) => resolveIn(base, path)).find((one) => this.tree.has(one));
  }

  private command(words: string[], outer: Trail): void {
    const launch = cached(this.launches, words.join('\0'), () => unwrap(words));
    const [program = ''] = launch.words;
    for (const name of [program, ...launch.launchers.map((launcher) => launcher.split(' ')[0] ?? '')]) {
      if (toolOf(name)) this.outcome.tools.add(toolName(name));
    }
    // `hatch run test` starts a task, and not the shell's `test`.
    const isTask = launch.launchers.at(-1)?.endsWith(' run') && launch.path.startsWith('test');
    if (!isTask && isHousekeeping(launch.words) && !scriptOf(launch)) return;
    if (needsPerson(launch)) this.outcome.isUnfit = true;

    const directory = /--(?:directory|project)[ =](\S+)/.exec(launch.launchers.join(' '))?.[1];
    const folder = (directory && this.locate(directory, outer)) || outer.folder;
    const trail = { ...outer, folder, settings: [...outer.settings, ...launch.settings] };
    const tool = toolOf(program);

    if (tool?.hidesStepsIn?.some((name) => this.hidesRewriting(name, folder))) this.outcome.isUnfit = true;

    const script = scriptOf(launch);
    const call = script ? undefined : callOf(launch);
    if (call && this.call(call, trail)) return;
    // Where there is no such script, `pnpm eslint` starts the program.
    if (call?.runner === 'package') {
      const [file] = this.taskFiles.calledBy(call, folder);
      this.command([...call.tasks, ...call.args], { ...trail, folder: file?.folder ?? folder });
    } else if (tool && usesOf(tool, launch.words.slice(1)).length > 0) this.tool(tool, words, launch, trail);
    else if (script) this.scriptFile(script, launch, trail);
    else this.unknown(words, launch, trail);
  }

  private hidesRewriting(name: string, folder: string): boolean {
    // Nx has such a file in each project.
    const homes = name === 'project.json' ? this.projects.folders : [folder];
    return homes.some((home) => mayRewrite(this.tree.text(this.tree.find(home, name))));
  }

  private tool(tool: Tool, words: string[], launch: Unwrapped, trail: Trail): void {
    const { folder, name, settings } = trail;
    const [program = '', ...args] = launch.words;
    const uses = usesOf(tool, args);
    if (this.changesFiles(words, folder) || tool.isSetToFix?.(this.tree, folder, args)) this.outcome.changes = true;
    if (tool.cannotRun?.(this.tree, folder, args)) this.outcome.isUnfit = true;

    const given = args.map((word) => word.replace(/\/\.\.\.$/, '')).filter((word) => /^[\w.]/.test(word));
    for (const use of uses) {
      const { flag = '', orElse = [] } = use.kind === 'build' ? {} : (tool.needsFlag ?? {});
      const isTold = [...settings, ...args].some((word) => word === flag || orElse.includes(word));
      if (flag && !isTold) this.outcome.missingFlag = flag;
      // A formatter that rewrites is still a command that the docs may give.
      if (!trail.canFail && !this.outcome.changes) continue;

      const operands = given.filter((word) => !use.words.includes(word)).map((word) => resolveIn(folder, word));
      const present = operands.filter((path) => this.tree.has(path));
      const paths = present.map((path) => (SOLUTION.test(path) ? parentOf(path) : path));
      const isOfE2e =
        name?.kind === 'e2e' ||
        [folder, ...paths].some((path) => NEEDS_SERVICES.test(nameOf(path)) || E2E_FOLDER.test(nameOf(path)));
      this.outcome.runs.push({
        kind: use.kind === 'test' && isOfE2e ? 'e2e' : use.kind,
        stack: tool.stack,
        folder,
        paths: paths.length > 0 ? paths : [folder],
        program: [toolName(program), ...use.words].join(' '),
        words,
        isInTask: trail.depth > 0,
        qualifier: use.qualifier,
      });
    }
  }

  private scriptFile(written: string, launch: Unwrapped, outer: Trail): void {
    const file = this.locate(written, outer);
    const base = nameOf(written).replace(/\.\w+$/, '');
    // `test/run` is named by its folder.
    const trail = this.named(/^(run|all)$/.test(base) ? nameOf(parentOf(written)) : base, outer);
    const text = this.tree.text(file);
    // In docs, a path may only be that of a test or a folder.
    const isProgram = launch.path !== written || text.startsWith('#!') || /\.(sh|ps1|bat|cmd)$/.test(written);
    if (outer.depth === 0 && !(file && isProgram)) return;
    if (file && this.tree.unreadable.has(file)) this.outcome.isUnfit = true;

    const isForShell =
      SHELL.test(launch.words[0] ?? '') || /\.(ba)?sh$/.test(written) || /^#!.*\b(ba|z)?sh\b/.test(text);
    if (file && isForShell && !/(gradlew|mvnw)$/.test(file)) {
      if (this.enter(`${file} ${outer.folder}`, outer)) this.script(text, { ...trail, scriptFolder: parentOf(file) });
      return;
    }
    // What a script sources from outside the repo is its environment.
    if (/^(source|\.)$/.test(launch.path)) return;
    if (trail.name?.kind !== 'test' && mayRewrite(text)) this.outcome.isUnfit = true;
    const args = launch.words.slice(launch.words.indexOf(written) + 1 || 1);
    this.unknown([`./${written}`, ...args], { ...launch, words: [nameOf(written), ...args] }, trail);
  }

  private unknown(words: string[], launch: Unwrapped, trail: Trail): void {
    const [program = '', ...args] = launch.words;
    const inner = { ...trail, depth: trail.depth + 1 };

    // It may be handed whole commands: `concurrently "npm test" npm:lint`, `sh -c "…"`.
    const isCommand = (word: string) =>
      SCRIPT_SHORTHAND.test(word) || (word.includes(' ') && toolOf(word.split(' ')[0]));
    const unlabelled = args.map((word) => word.replace(/^\w+:(?=\S+ )/, ''));
    const handed = SHELL.test(program) && args.length > 0 ? args.slice(-1) : unlabelled.filter(isCommand);
    for (const command of handed) this.script(command.replace(SCRIPT_SHORTHAND, 'run-s $1$2$2'), inner);
    if (handed.length > 0) return;

    // Or it starts one: `docker compose run app pytest`.
    const start = args.findIndex((word, at) => toolOf(nameOf(word)) && !args[at - 1]?.startsWith('--'));
    const isStarter = start >= 0 && !toolOf(program);
    if (isStarter) this.command(args.slice(start), inner);
    if (this.changesFiles(program.startsWith('$') ? ['tool', ...args] : words, trail.folder))
      this.outcome.changes = true;
    const config = /--config[= ](\S+)/.exec(args.join(' '))?.[1];
    if (/codegen|:fmt$/.test(program) || mayRewrite(this.tree.text(config && this.locate(config, trail))))
      this.outcome.isUnfit = true;

    // With no task around it, its own words tell: `cargo xtask test`, `./x.py check`.
    const runner = launch.launchers.findLast((launcher) => launcher.endsWith(' run'));
    const verb = trail.name ? undefined : (ownVerb(program, args) ?? (runner && ownVerb('run', [program])));
    if (!isStarter) this.guess(program, verb ? this.named(verb, trail) : trail, toolOf(program)?.stack);
    this.outcome.hasUnknown = true;
  }

  /** Takes a program that we do not know to do what the name of its task says. */
  private guess(program: string, { name, folder, ...trail }: Trail, stack = trail.stack): void {
    if (!name?.kind || name.isOtherJob || !trail.canFail) return;
    this.outcome.runs.push({ kind: name.kind, stack, folder, paths: [folder], program, qualifier: name.qualifier });
  }

  private named(task: string, trail: Trail): Trail {
    const name = readName(task);
    // Within `test`, a task called `build` or `setup` does no testing.
    const tellsJob = name.kind !== undefined || name.isOtherJob;
    return { ...trail, name: tellsJob ? name : trail.name, depth: trail.depth + 1 };
  }

  /** False where the call turns out to start a program and no task. */
  private call(call: TaskCall, trail: Trail): boolean {
    const files = this.taskFiles.calledBy(call, trail.folder);
    const asked = call.tasks.length > 0 ? call.tasks : stringsOf(files[0]?.first);
    const alongside = call.members ? asked.flatMap((task) => this.taskFiles.turboNeeds(task, trail.folder)) : [];

    let isFound = false;
    for (const file of files) {
      // Within a Mix alias, its own name means the task that it stands in for.
      const isShadowed = (name: string) => call.runner === 'mix' && this.visited.has(`${file.file} ${name}  true`);
      for (const name of asked.flatMap((task) => tasksCalled(task, file)).filter((one) => !isShadowed(one))) {
        isFound = true;
        this.task(file, name, call.args, trail);
      }
      for (const other of alongside) this.task(file, other, [], { ...trail, canFail: false });
    }
    if (isFound) return true;

    const [task = ''] = asked;
    const isProgram = call.runner !== 'package' || toolOf(task) || !readName(task).kind;
    if (call.mayBeProgram && isProgram) return false;
    if (call.isOptional) return true;
    // It may stand in a file that we do not read.
    if (!call.isOpaque && !files[0]?.isPartial) this.outcome.isMissing = true;
    for (const name of asked) this.unseenTask(name, { ...trail, stack: RUNNERS[call.runner].stack });
    return true;
  }

  private unseenTask(name: string, trail: Trail): void {
    this.outcome.hasUnknown = true;
    if (soundsChanging(name)) this.outcome.changes = true;
    this.guess(name, this.named(name, trail));
  }

  private task(file: TaskFile, name: string, args: string[], outer: Trail): void {
    const task = file.tasks.get(name);
    // A prerequisite with no rule here is a file to build, or comes from an include.
    if (!task && file.isPartial && /^[\w:-]+$/.test(name)) this.unseenTask(name, outer);
    if (!task || !this.enter(`${file.file} ${name} ${args.join(' ')}`, outer)) return;
    if (outer.depth > MAX_DEPTH) {
      this.outcome.isUnfit = true;
      return;
    }

    const folder = resolveIn(file.folder, task.folder ?? '.');
    const trail = { ...this.named(name, outer), folder, stack: RUNNERS[file.runner].stack, scriptFolder: undefined };
    for (const need of task.needs) this.task(file, need, [], trail);

    const { hasUnknown } = this.outcome;
    this.outcome.hasUnknown = false;
    for (const [at, script] of task.scripts.entries()) {
      const isLast = at === task.scripts.length - 1;
      this.script(isLast && args.length > 0 ? `${script} ${asLine(args)}` : script, trail);
    }
    // A task called `format` or `generate` that we cannot see into does as it says.
    if (this.outcome.hasUnknown && soundsChanging(name)) this.outcome.changes = true;
    this.outcome.hasUnknown ||= hasUnknown;
  }
}
