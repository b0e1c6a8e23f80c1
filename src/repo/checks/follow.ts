// Follows a command through tasks, their prerequisites, workspace members and shell scripts, to all that it runs.
import { cannotLint } from '../node.ts';
import { E2E_FOLDER, type Project, type Projects } from '../projects.ts';
import { ruffFixes } from '../python.ts';
import type { StackId } from '../stacks.ts';
import { childOf, dig, isWithin, nameOf, parentOf, resolveIn, stringsOf, type Tree, wildcard } from '../tree.ts';
import { commandsBehind } from './bodies.ts';
import { type Call, callOf } from './calls.ts';
import { cannotFail, configFixes, isIdle, isUnfit, missingFlag, scriptIsUnfit, soundsUnfit } from './hazards.ts';
import { type Launch, launchOf, PYTHON_ENVIRONMENT, scriptOf } from './launch.ts';
import { asPart, type Name, readName } from './names.ts';
import { type TaskFile, TaskFiles } from './runners.ts';
import { type Step, stepsOf } from './shell.ts';
import { findTools, type Purpose, type ToolUse } from './tools.ts';

/** One thing that a command checks. */
export interface Run {
  purpose: Purpose;
  project: Project;
  /** Nothing where we do not know the program, and go by the name of its task. */
  use?: ToolUse;
  folder: string;
  /** Not even the name tells more than that it checks something: `verify`. */
  isVague?: boolean;
  /** What starts the program in a Python project's environment, such as `uv run`. */
  environment?: string;
  /** Its failure is thrown away. */
  isExcused?: boolean;
}

export interface Outcome {
  runs: Run[];
  /** It rewrites files, deploys, watches, needs a secret, or calls for something that is not there. */
  isUnfit: boolean;
  /** It runs a program that we do not know. */
  hasUnknown?: boolean;
  /** The flag that would keep it from watching or fixing. */
  missingFlag?: string;
}

interface Context {
  folder: string;
  /** The name of the nearest task or script that has a purpose. */
  name?: Name;
  /** Whether the task that it stands in is called `fix`, `deploy` or the like. */
  soundsHarmful?: boolean;
  stack?: StackId;
  scriptFolder?: string;
  canFail: boolean;
  settings: string[];
  depth: number;
}

/** Far more than real checks run through. They keep a huge file in which all refers to all from taking minutes. */
const MAX_DEPTH = 24;
const MAX_WORDS = 400;
const MAX_STEPS = 3000;
const MAX_STEPS_IN_ALL = 12_000;

const SHELL = /^((ba|z)?sh|source|\.)$/;
const STACK_BY_EXTENSION: [RegExp, StackId][] = [
  [/\.py$/, 'python'],
  [/\.[cm]?[jt]s$/, 'node'],
  [/\.rb$/, 'ruby'],
];
/** To concurrently, `npm:lint:*` is every script that starts so. */
const SCRIPT_SHORTHAND = /^(?:npm|pnpm|yarn|bun):(\S*?)(\*?)$/;
/** A command in quotes, perhaps after a label: `"lint:npm run lint"`. */
const QUOTED_COMMAND = /^(?:[\w-]+:)?((?:npm|pnpm|yarn|bun|npx|composer|make|just|uv|poetry) .*)/;

/** What the words of a command tell, wherever it runs. */
function readCommand(words: string[]) {
  const launch = launchOf(words);
  const written = scriptOf(launch);
  return {
    launch,
    written,
    call: written && launch.words[0] === 'bun' ? undefined : callOf(launch),
    uses: findTools(launch.words),
    directory: /--directory[ =](\S+)/.exec(launch.launchers.join(' '))?.[1],
    isUnfit: isUnfit(launch),
    isIdle: !written && isIdle(launch.words),
  };
}

type Reading = ReturnType<typeof readCommand>;

export class Follower {
  readonly taskFiles: TaskFiles;
  /** Every use of a known tool that was met, in a fit command or not. */
  readonly seen: Run[] = [];
  private readonly folderNames: Set<string>;
  private readonly steps = new Map<string, Step[]>();
  private readonly outcomes = new Map<string, Outcome>();
  private readonly readings = new Map<string[], Reading>();
  private readonly names = new Map<string, Name>();
  private stepsInAll = 0;
  private stepsTaken = 0;
  private outcome: Outcome = { runs: [], isUnfit: false };
  private visited = new Set<string>();

  constructor(
    readonly tree: Tree,
    readonly projects: Projects,
  ) {
    this.taskFiles = new TaskFiles(tree);
    this.folderNames = new Set(projects.all.map(({ folder }) => asPart(nameOf(folder))).filter(Boolean));
  }

  readName(task: string): Name {
    const name = this.names.get(task) ?? readName(task, this.folderNames);
    this.names.set(task, name);
    return name;
  }

  /** `test/run` is named by its folder. */
  readScriptName(path: string): Name {
    const base = nameOf(path).replace(/\.\w+$/, '');
    return this.readName(/^(run|all)$/.test(base) ? nameOf(parentOf(path)) : base);
  }

  isShellScript(path: string): boolean {
    return (
      /\.(ba)?sh$/.test(path) || (!/(gradlew|mvnw)$/.test(path) && /^#!.*\b(ba|z)?sh\b/.test(this.tree.text(path)))
    );
  }

  follow(command: string, folder: string): Outcome {
    const key = `${folder} ${command}`;
    const outcome = this.outcomes.get(key) ?? this.followAnew(command, folder);
    this.outcomes.set(key, outcome);
    return outcome;
  }

  private followAnew(command: string, folder: string): Outcome {
    this.outcome = { runs: [], isUnfit: false };
    this.visited = new Set();
    this.stepsTaken = 0;
    this.script(command, { folder, canFail: true, settings: [], depth: 0 });
    const { runs } = this.outcome;
    // A helper beside a known tool is not a second check.
    const isHelper = (run: Run) =>
      !run.use &&
      runs.some(
        ({ use, purpose, folder }) =>
          use && folder === run.folder && (run.isVague ? purpose !== 'build' : purpose === run.purpose),
      );
    return { ...this.outcome, runs: runs.filter((run) => !isHelper(run)) };
  }

  private refuse(): void {
    this.outcome.isUnfit = true;
  }

  /** What we cannot follow to its end is no check. */
  private isSpent({ depth }: Context): boolean {
    const isSpent = ++this.stepsTaken > MAX_STEPS || ++this.stepsInAll > MAX_STEPS_IN_ALL || depth > MAX_DEPTH;
    if (isSpent) this.refuse();
    return isSpent;
  }

  private script(text: string, outer: Context, stopsAtFailure = false): void {
    if (!this.steps.has(text)) this.steps.set(text, stepsOf(text, stopsAtFailure));
    const folders = [outer.folder];
    const settings = [...outer.settings];
    for (const step of this.steps.get(text) ?? []) {
      if (this.isSpent(outer)) return;
      folders.length = Math.min(folders.length, step.depth + 1);
      const folder = folders.at(-1) ?? outer.folder;
      const context = { ...outer, folder, settings, canFail: outer.canFail && step.canFail };
      const [program, operand = ''] = step.words;
      const changed = /^(rm|rimraf)$/.test(program ?? '') ? [...step.outputs, ...step.words.slice(1)] : step.outputs;
      if (changed.some((file) => file && this.isTracked(resolveIn(folder, file)))) this.refuse();
      if (program === 'export') settings.push(operand);
      if (step.words.length > MAX_WORDS || step.isLeftRunning) this.refuse();
      else if (program === 'cd' || program === 'pushd') folders[step.depth] = this.locate(operand, context) ?? folder;
      else if (program === 'popd') folders[step.depth] = outer.folder;
      else this.command(step.words, context, step.isRead);
    }
  }

  private isTracked(path: string): boolean {
    return !path.includes('dev/') && this.tree.has(path) && !this.tree.isIgnored(path, 'file');
  }

  /** A variable at the start of a path most often holds the script's folder or the root. */
  private locate(written: string, { folder, scriptFolder = folder }: Context): string | undefined {
    const path = written.replace(/^\$(\w+|\{[^}]*\})\//, '');
    if (/^[/~]|\$/.test(path)) return undefined;
    const bases = path === written ? [folder] : [scriptFolder, folder, '.'];
    return bases.map((base) => resolveIn(base, path)).find((one) => this.tree.has(one));
  }

  private command(words: string[], outer: Context, isRead = false): void {
    const reading = this.readings.get(words) ?? readCommand(words);
    this.readings.set(words, reading);
    const { launch, written, call, directory } = reading;
    if (reading.isUnfit) this.refuse();
    if (reading.isIdle) return;
    const folder = (directory && this.locate(directory, outer)) || outer.folder;
    const isSame = folder === outer.folder && launch.settings.length === 0;
    const context = isSame ? outer : { ...outer, folder, settings: [...outer.settings, ...launch.settings] };

    this.lookBehind(launch.words, context);
    const file = written && this.locate(written, context);
    if (file && (SHELL.test(launch.words[0] ?? '') || this.isShellScript(file))) this.shellScript(file, context);
    else if (call && this.call(call, context)) return;
    else if (call?.runner === 'package') this.programOfPackage(call, context);
    else this.program(reading, cannotFail(launch.words, isRead) ? { ...context, canFail: false } : context);
  }

  /** We read too little of these tasks to tell what they check, but enough to see that one is unfit. */
  private lookBehind(words: string[], context: Context): void {
    const commands = commandsBehind(words, this.tree, context.folder, this.projects.folders);
    if (commands.length === 0 || !this.enter(`${context.folder} ${words.join(' ')}`, context)) return;
    const before = this.outcome;
    this.outcome = { runs: [], isUnfit: false };
    for (const command of commands) this.script(command, { ...context, depth: context.depth + 1 });
    this.outcome = { ...before, isUnfit: before.isUnfit || this.outcome.isUnfit };
  }

  private programOfPackage(call: Call, context: Context): void {
    const folder = this.filesOf(call, context.folder)[0]?.folder ?? context.folder;
    this.command([...call.tasks, ...call.args], { ...context, folder });
  }

  private program({ launch, uses, written }: Reading, context: Context): void {
    for (const use of uses) this.tool(use, launch, context);
    // What a script sources from outside the repo is its environment.
    if (uses.length > 0 || /^(source|\.)$/.test(launch.path)) return;
    if (written) this.otherScript(written, launch, context);
    else this.unknown(launch, context);
  }

  private shellScript(file: string, context: Context): void {
    if (!this.enter(`${file} ${context.folder}`, context)) return;
    const text = this.tree.text(file);
    if (this.tree.isUnread(file)) this.refuse();
    const inner = this.named(this.readScriptName(file), context);
    this.script(text, { ...inner, scriptFolder: parentOf(file) }, /^#!.* -\w*e/.test(text));
  }

  /** A script in another language, or a program that the build makes. */
  private otherScript(written: string, { words }: Launch, context: Context): void {
    const file = this.locate(written, context);
    const name = this.readScriptName(written);
    const isCheck = name.purpose !== undefined && name.purpose !== 'test';
    if (name.isHarmful || (file && isCheck && scriptIsUnfit(this.tree.text(file)))) this.refuse();
    const args = words.slice(words.indexOf(written) + 1);
    if (!name.purpose && soundsUnfit([nameOf(written), ...args])) this.refuse();
    const handedOver = args.flatMap((word) => QUOTED_COMMAND.exec(word)?.[1] ?? []);
    for (const command of handedOver) this.script(command, { ...context, depth: context.depth + 1 });
    const stack = STACK_BY_EXTENSION.find(([pattern]) => pattern.test(written))?.[1] ?? context.stack;
    this.guess({ ...context, name: context.name ?? name, stack });
  }

  /** An unknown program may only be starting a known one: `docker compose run app pytest`, `sh -c "…"`. */
  private unknown({ words }: Launch, context: Context): void {
    const inner = { ...context, depth: context.depth + 1 };
    const startsOthers = /^(concurrently|conc|start-server-and-test|(ba|z)?sh)$/.test(words[0] ?? '');
    const scripts = words
      .slice(1)
      .filter(
        (word) => (startsOthers || words.includes('-c')) && (/^[^-].* /.test(word) || SCRIPT_SHORTHAND.test(word)),
      );
    for (const script of scripts) this.script(script.replace(SCRIPT_SHORTHAND, 'run-s $1$2$2'), inner);
    if (scripts.length > 0) return;
    const config = /(?:--config[= ])(\S+)/.exec(words.join(' '))?.[1];
    if (soundsUnfit(words) || configFixes(this.tree.text(config && this.locate(config, context)))) this.refuse();
    // Only for its hazards: in a container, the files that it names may lie elsewhere.
    const call = words.map((_word, index) => index > 0 && callOf(launchOf(words.slice(index)))).find(Boolean);
    if (call) this.call({ ...call, isOptional: true }, inner);
    this.guess({ ...context, folder: this.homeOfWrapped(words, context.folder) });
  }

  /** `docker compose run api pytest` checks the Python project, where there is just one. */
  private homeOfWrapped(words: string[], folder: string): string {
    const [use] = words.flatMap((_word, index) => findTools(words.slice(index, index + 3)));
    const [home, another] = this.projects.all.filter(
      (one) => one.stack.id === use?.tool.stack && one.manifest && !one.isAside && isWithin(folder, one.folder),
    );
    return home && !another ? home.folder : folder;
  }

  private named(name: Name, context: Context): Context {
    // Within `test`, a task called `build` or `setup` does no testing.
    const isOwnJob = name.purpose !== undefined || name.isOtherJob;
    return {
      ...context,
      name: isOwnJob ? name : context.name,
      soundsHarmful: name.isHarmful,
      depth: context.depth + 1,
    };
  }

  private enter(key: string, { canFail }: Context): boolean {
    const isNew = !this.visited.has(`${key} ${canFail}`);
    this.visited.add(`${key} ${canFail}`);
    return isNew;
  }

  /** The files of tasks that a call goes to. */
  filesOf({ runner, folder: named = '.', members }: Call, from: string): TaskFile[] {
    const file = this.taskFiles.for(resolveIn(from, named), runner);
    if (!members) return file ? [file] : [];
    const project = this.projects.around(resolveIn(from, named)).find(({ stack }) => stack.id === 'node');
    const workspace = project?.workspace ?? project;
    const wanted = members.filter((filter) => !filter.startsWith('!'));
    const tests = wanted.map((filter) =>
      wildcard(filter.replace(/^\.\.\.\^?|\^?\.\.\.$|^\.\/|[{}]|\/$/g, '').replace(/\*+/g, '**')),
    );
    return (workspace ? this.projects.packagesOf(workspace) : [])
      .filter((folder) => {
        if (tests.length === 0) return true;
        const name = stringsOf(this.tree.json(childOf(folder, 'package.json')).name)[0] ?? '';
        const names = [name, nameOf(name), folder, folder.slice((workspace?.folder.length ?? 0) + 1)];
        return tests.some((test) => names.some(test));
      })
      .flatMap((folder) => this.taskFiles.in(folder, runner) ?? []);
  }

  /** False where the call turns out to start a program and no task. */
  private call(call: Call, context: Context): boolean {
    const files = this.filesOf(call, context.folder);
    const asked = call.tasks.length > 0 ? call.tasks : stringsOf(files[0]?.first);
    if (call.isOpaque && configFixes(this.tree.text(this.tree.findAbove(context.folder, 'nx.json')))) this.refuse();
    const alongside = call.members ? asked.flatMap((task) => this.turboNeeds(task, context)) : [];
    let isFound = false;
    for (const file of files) {
      const separator = call.runner === 'package' ? ':' : '/';
      const names = asked.flatMap((task) =>
        task.includes('*') ? [...file.tasks.keys()].filter(wildcard(task, separator)) : task,
      );
      // Within a Mix alias, its own name means the task that it stands in for.
      const isShadowed = (name: string) =>
        call.runner === 'mix' && this.visited.has(`${file.file} ${name}  ${context.canFail}`);
      for (const name of names.filter((one) => file.tasks.has(one) && !isShadowed(one))) {
        isFound = true;
        this.task(file, name, call.args, context);
      }
      for (const other of alongside) this.task(file, other, [], { ...context, canFail: false });
    }
    if (isFound) return true;
    if (call.mayBeProgram) return false;
    const isUnseen =
      call.isOpaque || (call.runner === 'make' && (files[0]?.isPartial ?? context.depth > 0)) || files[0]?.isPartial;
    if (isUnseen && context.depth > 0) for (const task of asked) this.guess(this.named(this.readName(task), context));
    else if (!call.isOptional) this.refuse();
    return true;
  }

  private turboNeeds(task: string, { folder }: Context): string[] {
    const turbo = this.tree.json(this.tree.findAbove(folder, 'turbo.json', 'turbo.jsonc'));
    return stringsOf(dig(turbo.tasks ?? turbo.pipeline, task, 'dependsOn'))
      .map((name) => name.replace(/^\^|.*#/, ''))
      .filter((name) => name !== task);
  }

  private task(file: TaskFile, name: string, args: string[], outer: Context): void {
    const task = file.tasks.get(name);
    if (!task) {
      // A prerequisite with no rule here is a file to build, or comes from an include.
      const reading = this.readName(name);
      if (file.isPartial && reading.isHarmful && !this.tree.has(childOf(file.folder, name))) this.refuse();
      else if (file.runner.id === 'make' && outer.name?.purpose === 'build') this.guess(outer);
      return;
    }
    if (!this.enter(`${file.file} ${name} ${args.join(' ')}`, outer)) return;
    if (this.isSpent(outer)) return;
    const folder = resolveIn(file.folder, task.folder ?? '.');
    const context = {
      ...this.named(this.readName(name), outer),
      folder,
      stack: file.runner.stack,
      scriptFolder: undefined,
    };
    for (const need of task.needs) this.task(file, need, [], context);
    const handedOn = args.map((word) => ` '${word}'`).join('');
    task.scripts.forEach((script, index) => {
      this.script(index === task.scripts.length - 1 ? script + handedOn : script, context);
    });
  }

  private tool(use: ToolUse, launch: Launch, context: Context): void {
    const { tool, args } = use;
    const { folder, name } = context;
    const flag = missingFlag(tool, [...context.settings, ...launch.words].join(' '));
    if (flag) this.outcome.missingFlag = flag;
    if (tool.name === 'ruff check' && !args.includes('--no-fix') && ruffFixes(this.tree, folder)) this.refuse();
    if (cannotLint(this.tree, folder, launch.words)) this.refuse();
    const isE2e = name?.purpose === 'e2e' || E2E_FOLDER.test(nameOf(folder));
    const purpose = tool.purpose === 'test' && isE2e ? 'e2e' : tool.purpose;
    const environment = PYTHON_ENVIRONMENT.exec(launch.launchers[0] ?? '')?.[0];
    for (const project of this.projectsOf(use, context)) {
      const run = { purpose, project, use, folder, environment, isExcused: !context.canFail };
      this.seen.push(run);
      if (context.canFail) this.outcome.runs.push(run);
    }
  }

  /** The projects that hold the paths which a tool is given, or else its folder. */
  private projectsOf({ tool, args }: ToolUse, { folder, depth }: Context): Project[] {
    const paths = args
      .map((word) => word.replace(/^--[\w-]+=|\/\.\.\.$/g, ''))
      .filter((word) => word !== '.' && /^[\w.]/.test(word))
      .map((word) => resolveIn(folder, word))
      .filter((path) => isWithin(folder, path) && this.tree.has(path));
    const owners = (paths.length > 0 ? paths : [folder]).flatMap(
      (path) => this.projects.around(path).find(({ stack }) => stack.id === tool.stack) ?? [],
    );
    if (owners.length > 0) return [...new Set(owners)];
    // A linter goes down into folders. Another tool that stands in the docs with no project lacks its `cd`.
    const goesDown = depth > 0 || (/^(python|terraform)$/.test(tool.stack) && /^(lint|format)$/.test(tool.purpose));
    const below = this.projects.all.filter(
      (one) => goesDown && one.stack.id === tool.stack && isWithin(folder, one.folder),
    );
    if (below.length > 0) return below;
    return depth > 0 || tool.stack === 'none' ? this.projects.around(folder).slice(0, 1) : [];
  }

  /** Takes an unknown program to do what the name of its task says. */
  private guess({ name, soundsHarmful, stack, folder, canFail }: Context): void {
    this.outcome.hasUnknown = true;
    if (soundsHarmful) this.refuse();
    if (!name?.purpose || name.isOtherJob || !canFail) return;
    const around = this.projects.around(folder);
    const nearest = around.filter((one) => one.folder === around[0]?.folder);
    const named = this.projects.all.filter((one) => name.part && asPart(nameOf(one.folder)) === name.part);
    const ofStack = nearest.filter((one) => one.stack.id === stack);
    for (const project of [named, ofStack, nearest].find((list) => list.length > 0) ?? []) {
      // Elsewhere, a `build` that we cannot read may write files that are committed.
      if (name.purpose === 'build' && project.stack.id !== 'c') continue;
      const purpose = name.purpose === 'any' ? 'lint' : name.purpose;
      this.outcome.runs.push({ purpose, project, folder, isVague: name.purpose === 'any' });
    }
  }
}
