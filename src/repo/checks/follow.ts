// Follows a command through tasks, their prerequisites, workspace members and shell scripts, to all that it runs.
import { commandsIn, isOutputOption, type Unwrapped, unwrap } from '../../guard/ask.ts';
import { asLine } from '../../guard/text.ts';
import { E2E_FOLDER, type Projects } from '../projects.ts';
import type { StackId } from '../stacks.ts';
import { cached, nameOf, parentOf, resolveIn, stringsOf, type Tree } from '../tree.ts';
import { callOf, type TaskCall } from './calls.ts';
import { type CheckKind, ownVerb, readName, type TaskName } from './names.ts';
import { RUNNERS } from './runners.ts';
import { isExcused, isHousekeeping, mayRewrite, needsPerson, scriptOf, soundsChanging, writes } from './steps.ts';
import { type TaskFile, TaskFiles, tasksCalled } from './task-files.ts';
import { type Tool, toolOf, usesOf } from './tools.ts';

/** One thing that a command checks. */
export interface Run {
  kind: CheckKind;
  stack: StackId | undefined;
  folder: string;
  /** Nothing where we do not know the program, and go by the name of its task. */
  tool?: Tool;
  /** Such a program is one of the repo's own scripts. */
  isOwn?: boolean;
}

export interface Outcome {
  runs: Run[];
  /** The known tools that it reaches, whether they check or not. */
  tools: Set<Tool>;
  /** It rewrites files, deploys or empties a database. */
  changes?: boolean;
  /** It watches, needs a secret, or cannot be followed to its end. */
  isUnfit?: boolean;
  /** It calls for a task that is not there. */
  isMissing?: boolean;
  /** The flag that would keep it from watching or fixing. */
  missingFlag?: string;
}

/** Whether it is a check that a role can run as it is. */
export const isFit = ({ runs, changes, isUnfit, isMissing, missingFlag }: Outcome): boolean =>
  runs.length > 0 && !changes && !isUnfit && !isMissing && !missingFlag;

interface Trail {
  folder: string;
  /** The nearest task or script whose name tells a job. */
  name?: TaskName;
  stack?: StackId;
  /** Its failure is thrown away. */
  isExcused?: boolean;
  isOwn?: boolean;
  settings: string[];
  depth: number;
}

/** Far more than real checks run through. They keep a huge file in which all refers to all from taking minutes. */
const MAX_DEPTH = 24;
const MAX_WORDS = 200;
const MAX_STEPS = 3000;

const NEEDS_SERVICES = /^(integration|acceptance)([-_]tests?)?$/i;
const SHELL = /^((ba|z)?sh|source|\.)$/;
/** To concurrently, `npm:lint:*` is every script that starts so. */
const SCRIPT_SHORTHAND = /^(?:npm|pnpm|yarn|bun):(\S*?)(\*?)$/;
/** A variable that is joined to a program's name holds its folder: `${PREFIX}pytest`. */
const FOLDER_VARIABLE = /(?<=^|\s)\$\{\w+\}(?=[a-z])/gm;

const holdsE2e = (path: string) => path.split('/').some((name) => NEEDS_SERVICES.test(name) || E2E_FOLDER.test(name));

export class Follower {
  readonly taskFiles: TaskFiles;
  private readonly outcomes = new Map<string, Outcome>();
  private outcome: Outcome = { runs: [], tools: new Set() };
  private visited = new Set<string>();
  private steps = 0;
  private unknownPrograms = 0;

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
      this.script(command, { folder, settings: [], depth: 0 });

      // An unknown program beside a known tool is its helper, not a second check.
      const known = this.outcome.runs.filter(({ tool, kind }) => tool && kind !== 'build');
      const isHelper = (run: Run) =>
        !run.tool && known.some(({ kind, folder }) => folder === run.folder && [kind, 'any'].includes(run.kind));
      return { ...this.outcome, runs: this.outcome.runs.filter((run) => !isHelper(run)) };
    });
  }

  private isFirstVisit(key: string): boolean {
    return !this.visited.has(key) && Boolean(this.visited.add(key));
  }

  private script(text: string, outer: Trail): void {
    const commands = commandsIn(text.replace(FOLDER_VARIABLE, ''));
    const folders = [outer.folder];
    const settings = [...outer.settings];
    if (!commands) this.outcome.isUnfit = true;

    for (const [at, { words, depth, outputs }] of commands?.entries() ?? []) {
      if (++this.steps > MAX_STEPS || outer.depth > MAX_DEPTH || words.length > MAX_WORDS) {
        this.outcome.isUnfit = true;
        return;
      }
      // A `cd` ends with its subshell.
      folders.length = Math.min(folders.length, depth + 1);
      const folder = folders.findLast(Boolean) ?? outer.folder;
      const [program = '', operand = ''] = words;
      const replaced = /^(rm|rimraf)$/.test(program) ? [...outputs, ...words.slice(1)] : outputs;
      if (replaced.some((file) => this.isKept(file, folder))) this.outcome.changes = true;

      const trail = { ...outer, folder, settings, isExcused: outer.isExcused || isExcused(commands ?? [], at) };
      if (program === 'export') settings.push(operand);
      else if (/^(cd|pushd|popd)$/.test(program)) folders[depth] = this.locate(operand, folder) ?? outer.folder;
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

  /** A variable at the start of a path most often holds the root, or the folder of the scripts. */
  private locate(written: string, folder: string): string | undefined {
    const path = written.replace(/^\$\w+\//, '');
    if (path === '' || /^\/|\$/.test(path)) return undefined;
    const bases = path === written ? [folder] : [folder, '.', resolveIn(folder, 'scripts')];
    return bases.map((base) => resolveIn(base, path)).find((one) => this.tree.has(one));
  }

  private command(words: string[], outer: Trail): void {
    const launch = unwrap(words);
    const [program = '', ...args] = launch.words;
    const programs = [program, ...launch.launchers.map((launcher) => launcher.split(' ')[0])];
    for (const tool of programs.flatMap((name) => toolOf(name) ?? [])) this.outcome.tools.add(tool);

    const script = scriptOf(launch);
    if (!script && isHousekeeping(launch)) return;
    if (needsPerson(launch)) this.outcome.isUnfit = true;

    const [, directory = ''] = /--(?:directory|project)[ =](\S+)/.exec(launch.launchers.join(' ')) ?? [];
    const folder = this.locate(directory, outer.folder) ?? outer.folder;
    const trail = { ...outer, folder, settings: [...outer.settings, ...launch.settings] };
    const tool = toolOf(program);
    if (tool?.hidesStepsIn?.some((name) => this.hidesRewriting(name, folder))) this.outcome.isUnfit = true;

    const call = script ? undefined : callOf(launch);
    if (call && this.call(call, trail)) return;
    // Where there is no such script, `pnpm eslint` starts the program.
    if (call?.runner === 'package') {
      const [file] = this.taskFiles.calledBy(call, folder);
      this.command([...call.tasks, ...call.args], { ...trail, folder: file?.folder ?? folder });
    } else if (tool && usesOf(tool, args).length > 0) this.tool(tool, words, args, trail);
    else if (script) this.scriptFile(script, launch, trail);
    else this.unknown(words, launch, trail);
  }

  private hidesRewriting(name: string, folder: string): boolean {
    // Nx has such a file in each project.
    const homes = name === 'project.json' ? this.projects.folders : [folder];
    return homes.some((home) => mayRewrite(this.tree.text(this.tree.find(home, name))));
  }

  private tool(tool: Tool, words: string[], args: string[], { folder, name, settings, isExcused }: Trail): void {
    if (this.changesFiles(words, folder) || tool.isSetToFix?.(this.tree, folder, args)) this.outcome.changes = true;
    if (tool.cannotRun?.(this.tree, folder, args)) this.outcome.isUnfit = true;
    // A formatter that rewrites is still a command that the docs may give.
    if (isExcused && !this.outcome.changes) return;

    const isOfE2e = name?.kind === 'e2e' || [folder, ...args.filter((word) => word.includes('/'))].some(holdsE2e);
    for (const { kind } of usesOf(tool, args)) {
      const [flag, ...alike] = (kind !== 'build' && tool.needsFlag) || [];
      const isTold = [...settings, ...args].some((word) => word === flag || alike.includes(word));
      if (flag && !isTold) this.outcome.missingFlag = flag;
      this.outcome.runs.push({ kind: kind === 'test' && isOfE2e ? 'e2e' : kind, stack: tool.stack, folder, tool });
    }
  }

  private scriptFile(written: string, launch: Unwrapped, outer: Trail): void {
    const file = this.locate(written, outer.folder);
    const base = nameOf(written).replace(/\.\w+$/, '');
    // `test/run` is named by its folder.
    const trail = named(/^(run|all)$/.test(base) ? nameOf(parentOf(written)) : base, outer);
    const text = this.tree.text(file);
    // In docs, a path may only be that of a test or a folder.
    const isProgram = launch.path !== written || text.startsWith('#!') || /\.(sh|ps1|bat|cmd)$/.test(written);
    if (outer.depth === 0 && !(file && isProgram)) return;
    if (file && this.tree.unreadable.has(file)) this.outcome.isUnfit = true;

    const isForShell = SHELL.test(launch.words[0] ?? '') || written.endsWith('sh') || /^#!.*\b(ba|z)?sh\b/.test(text);
    if (file && isForShell && !/(gradlew|mvnw)$/.test(file)) {
      if (this.isFirstVisit(`${file} ${outer.folder}`)) this.script(text, trail);
      return;
    }
    // What a script sources from outside the repo is its environment.
    if (/^(source|\.)$/.test(launch.path)) return;
    if (trail.name?.kind !== 'test' && mayRewrite(text)) this.outcome.isUnfit = true;
    const args = launch.words.slice(launch.words.indexOf(written) + 1 || 1);
    this.unknown(
      [`./${written}`, ...args],
      { ...launch, words: [nameOf(written), ...args] },
      { ...trail, isOwn: true },
    );
  }

  private unknown(words: string[], launch: Unwrapped, trail: Trail): void {
    const [program = '', ...args] = launch.words;
    const inner = { ...trail, depth: trail.depth + 1 };

    // It may be handed whole commands: `concurrently "npm test" npm:lint`, `sh -c "…"`.
    const isCommand = (word: string) => SCRIPT_SHORTHAND.test(word) || toolOf(/^(\S+) /.exec(word)?.[1]);
    const unlabelled = args.map((word) => word.replace(/^\w+:(?=\S+ )/, ''));
    const handed = SHELL.test(program) ? args.slice(-1) : unlabelled.filter(isCommand);
    for (const command of handed) this.script(command.replace(SCRIPT_SHORTHAND, 'run-s $1$2$2'), inner);
    if (handed.length > 0) return;

    this.unknownPrograms++;
    const asJudged = program.startsWith('$') ? ['tool', ...args] : words;
    if (this.changesFiles(asJudged, trail.folder) || /codegen|:fmt$/.test(program)) this.outcome.changes = true;

    // Or it starts one: `docker compose run app pytest`.
    const start = args.findIndex((word, at) => toolOf(nameOf(word)) && !/^--\w/.test(args[at - 1] ?? ''));
    if (start >= 0 && !toolOf(program)) {
      this.command(args.slice(start), inner);
      return;
    }
    // With no task around it, its own words tell: `cargo xtask test`, `./x.py check`.
    const verb = trail.name ? undefined : ownVerb(launch);
    this.guess(verb ? named(verb, trail) : trail, toolOf(program)?.stack);
  }

  /** Takes a program that we do not know to do what the name of its task says. */
  private guess({ name, folder, isOwn, ...trail }: Trail, stack = trail.stack): void {
    if (!name?.kind || name.isOtherJob || trail.isExcused) return;
    this.outcome.runs.push({
      kind: name.kind === 'test' && holdsE2e(folder) ? 'e2e' : name.kind,
      stack,
      folder,
      isOwn,
    });
  }

  /** False where the call turns out to start a program and no task. */
  private call(call: TaskCall, trail: Trail): boolean {
    const files = this.taskFiles.calledBy(call, trail.folder);
    const asked = call.tasks.length > 0 ? call.tasks : stringsOf(files[0]?.first);
    const found = files.flatMap((file) => tasksCalled(asked, file).map((name) => ({ file, name })));
    for (const { file, name } of found) this.task(file, name, call.args, trail);
    if (found.length > 0 || call.isOptional) return true;

    const [task = ''] = asked;
    if (call.mayBeProgram && (call.runner !== 'package' || toolOf(task) || !readName(task).kind)) return false;
    // It may stand in a file that we do not read.
    if (!call.isOpaque && !files[0]?.isPartial) this.outcome.isMissing = true;
    for (const name of asked) this.unseenTask(name, { ...trail, stack: RUNNERS[call.runner].stack });
    return true;
  }

  private unseenTask(name: string, trail: Trail): void {
    if (soundsChanging(name)) this.outcome.changes = true;
    this.guess(named(name, trail));
  }

  private task(file: TaskFile, name: string, args: string[], outer: Trail): void {
    const task = file.tasks.get(name);
    // A prerequisite with no rule here is a file to build, or comes from an include.
    if (!task && file.isPartial && /^[\w:-]+$/.test(name)) this.unseenTask(name, outer);
    if (outer.depth > MAX_DEPTH) this.outcome.isUnfit = true;
    if (!task || outer.depth > MAX_DEPTH || !this.isFirstVisit(`${file.file} ${name} ${args}`)) return;

    const folder = resolveIn(file.folder, task.folder ?? '.');
    const trail = { ...named(name, outer), folder, stack: RUNNERS[file.runner].stack };
    for (const need of task.needs) this.task(file, need, [], trail);

    const before = this.unknownPrograms;
    for (const [at, script] of task.scripts.entries()) {
      const isLast = at === task.scripts.length - 1;
      this.script(isLast && args.length > 0 ? `${script} ${asLine(args)}` : script, trail);
    }
    // A task called `format` or `generate` that we cannot see into does as it says.
    if (this.unknownPrograms > before && soundsChanging(name)) this.outcome.changes = true;
  }
}

function named(task: string, trail: Trail): Trail {
  const name = readName(task);
  // Within `test`, a task called `build` or `setup` does no testing.
  const tellsJob = name.kind !== undefined || name.isOtherJob;
  return { ...trail, name: tellsJob ? name : trail.name, depth: trail.depth + 1 };
}
