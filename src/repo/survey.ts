// What a repo holds and how it is checked. Nothing of the repo's is ever run. Paths count from the target.
import { join, posix, relative } from 'node:path';
import { readGitIndex } from '../codex/git-index.ts';
import { gitFolders, type Place } from '../codex/place.ts';
import { type Files, isFile } from '../disk/files.ts';
import { fixedPart, isInside, withSlashes } from '../text/paths.ts';
import { oneLine } from '../text/words.ts';
import { type Area, findOtherAreas } from './areas.ts';
import { audienceAt } from './audience.ts';
import { type CiReading, ciFiles, isCiFile, readCi } from './checks/ci.ts';
import { statementsInDoc } from './checks/docs.ts';
import { Follower, type Outcome } from './checks/follow.ts';
import { isGone } from './checks/gone.ts';
import { FOLDER_GUIDES, followed, type InstructionFile, instructionsIn } from './checks/instructions.ts';
import { RUNNERS, TASKFILES } from './checks/runners.ts';
import { type Check, type CheckAudience, openKinds, Selector } from './checks/select.ts';
import { isGuide, StatedChecks } from './checks/stated.ts';
import { type Tool, toolOf } from './checks/tools.ts';
import { findCodeAreas } from './code-areas.ts';
import { type Formatting, findFormatting } from './formatter.ts';
import { IgnoreRules, ignoredByGit } from './ignored.ts';
import { isAside, isManifest, Projects, walk } from './projects.ts';
import { STACKS } from './stacks.ts';
import { cached, isWithin, nameOf, overlap, parentOf, resolveIn, Tree, upFrom } from './tree.ts';

export type { Area } from './areas.ts';
export type { Check } from './checks/select.ts';

export type Runnable = Pick<Check, 'command' | 'folder'>;

export interface FoundChecks {
  /** The commands to name, tests first. */
  checks: Check[];
  /** The files to send the role to, which give checks with the words around them. */
  checksIn: string[];
  /** The commands in the agents' instructions among those that we can see rewrite or deploy. */
  unsafeChecks: Runnable[];
  /** Whether tests are among them; for a folder of end-to-end tests, those. */
  hasTests?: boolean;
}

export interface CommandInFile extends Runnable {
  file: string;
  sentence: string;
  /** It plainly rewrites or deploys. */
  isUnsafe: boolean;
}

const MAX_UNSAFE = 6;
const SHORT_AND_PLAIN = /^[\w@ .:=/&-]{1,60}$/;
const MAX_GUIDED_FOLDERS = 30;
const NO_CI: CiReading = { statements: [], unread: [] };
const TASK_FILES = Object.values(RUNNERS).flatMap(({ files }) => files);

/** No role takes `make run` or `make preview` for a check, so they need no warning. */
const isUnsafeCheck = ({ changes, runs }: Outcome) => changes && runs.some(({ kind }) => kind !== 'build');

function openTree(files: Files, place: Place): { tree: Tree; target: string } {
  const root = isInside(place.root, place.target) ? place.root : place.target;
  const rules = new IgnoreRules(files, place.gitRoot ?? root, place.home);
  // Someone who works in an ignored folder still wants it surveyed.
  const tree = new Tree(files, root, rules.excludes(place.target, 'folder') ? undefined : rules, place.gitRoot);
  return { tree, target: withSlashes(relative(root, place.target)) || '.' };
}

function mayHoldChecks(path: string): boolean {
  const name = nameOf(path);
  const isListed = TASK_FILES.includes(name) || FOLDER_GUIDES.includes(name);
  // A sparse index holds a folder in place of its files.
  const mayBeFolder = !name.slice(1).includes('.');
  return mayBeFolder || isListed || isManifest(name) || isGuide(name) || isCiFile(path);
}

/** What a sparse checkout leaves out, of all that may hold checks. */
function notCheckedOut(files: Files, { gitRoot }: Place, tree: Tree): string[] {
  // The index of a large repo is slow to read.
  const maySkip = gitRoot && isFile(files, join(gitFolders(files, gitRoot).own, 'info', 'sparse-checkout'));
  const skipped = maySkip ? readGitIndex(files, gitRoot).skipped : [];
  const paths = skipped.map((path) => withSlashes(relative(tree.root, path)));
  return paths.filter((path) => mayHoldChecks(path) && !tree.has(path));
}

export class Survey {
  readonly areas: Area[];
  private readonly follower: Follower;
  private readonly otherAreas: Area[];
  private readonly instructions = new Map<string, InstructionFile[]>();
  private readonly found = new Map<string, Promise<FoundChecks>>();
  private withCi: Promise<StatedChecks> | undefined;

  constructor(
    private readonly files: Files,
    private readonly place: Place,
    private readonly tree: Tree,
    private readonly target: string,
    folders: string[],
  ) {
    const projects = new Projects(tree, folders, target);
    const inTarget = folders.filter((folder) => isWithin(target, folder));
    this.follower = new Follower(tree, projects);
    this.otherAreas = findOtherAreas(tree, inTarget, target);

    const areas = [...findCodeAreas(tree, projects, inTarget, target, this.otherAreas), ...this.otherAreas];
    this.areas = areas.map((area) => ({ ...area, folder: this.shown(area.folder), paths: area.paths.map(this.shown) }));
  }

  private readonly shown = (path: string): string => posix.relative(`/${this.target}`, `/${path}`) || '.';

  private instructionsOf(folder: string): InstructionFile[] {
    const isShared = (file: string) => ignoredByGit(this.files, this.place, [join(this.tree.root, file)]).length === 0;
    return cached(this.instructions, folder, () => instructionsIn(this.follower, folder, isShared));
  }

  /** Those above these folders and inside them, outer ones first. */
  private instructionsNear(folders: string[]): InstructionFile[] {
    const isInner = (one: string) => folders.some((folder) => isWithin(folder, one)) && !isAside(this.shown(one));
    const inner = this.follower.projects.folders.filter((one) => isInner(one) && this.tree.find(one, ...FOLDER_GUIDES));
    const above = folders.flatMap((folder) => upFrom(folder).reverse());
    return [...new Set([...above, ...inner.slice(0, MAX_GUIDED_FOLDERS)])].flatMap((one) => this.instructionsOf(one));
  }

  /** Parsing YAML is slow, so CI is read only where the agents' instructions leave something open. */
  private async statedFor(audience: CheckAudience): Promise<StatedChecks> {
    const { tree, follower } = this;
    const isSettled = audience.projects.every((one) => openKinds(follower.projects, audience, one).length === 0);
    if (isSettled) return new StatedChecks(follower, NO_CI);
    const files = ciFiles(tree);
    this.withCi ??= tree.readYaml(files).then(() => new StatedChecks(follower, readCi(tree, files)));
    return this.withCi;
  }

  private async findChecks(places: string[]): Promise<FoundChecks> {
    const paths = places.length > 0 ? places.map((path) => resolveIn(this.target, path)) : [this.target];
    const where = audienceAt(this.tree, this.follower.projects, this.otherAreas, paths);
    const audience = { ...where, instructions: this.instructionsNear(where.folders) };
    const { checks, files, hasTests } = new Selector(this.follower, await this.statedFor(audience), audience).select();

    const commands = audience.instructions.flatMap(({ file, commands }) => (files.includes(file) ? commands : []));
    const unsafe = commands.filter(({ outcome, line }) => isUnsafeCheck(outcome) && SHORT_AND_PLAIN.test(line));
    const distinct = [...new Map(unsafe.map(({ line, folder }) => [line, folder]))].slice(0, MAX_UNSAFE);
    return {
      checks: checks.map(({ command, folder, source }) => ({
        command,
        folder: this.shown(folder),
        source: this.tree.has(source) ? this.shown(source) : source,
      })),
      hasTests,
      checksIn: files.map(this.shown),
      unsafeChecks: distinct.map(([command, folder]) => ({ command, folder: this.shown(folder) })),
    };
  }

  /** For a role that works in these files, folders or globs; with none, for a role for the whole target. */
  checksFor(places: string[] = []): Promise<FoundChecks> {
    return cached(this.found, places.join('\n'), () => this.findChecks(places));
  }

  /** The instructions of the folders around these places. Codex gives a role only those down to where it started. */
  guidesFor(places: string[]): string[] {
    const folders = places.flatMap((path) => upFrom(fixedPart(resolveIn(this.target, path))).reverse());
    const unseen = [...new Set(folders)].filter((folder) => !isWithin(folder, this.target));
    return unseen.flatMap((folder) => this.instructionsOf(folder).slice(0, 1)).map(({ file }) => this.shown(file));
  }

  /** The checks that these files give, as they are written there. */
  async commandsInFiles(files: string[]): Promise<CommandInFile[]> {
    const paths = files.map((file) => resolveIn(this.target, file));
    await this.tree.readYaml(paths.filter((path) => isCiFile(path) && ciFiles(this.tree).includes(path)));
    const statements = paths.flatMap((path) =>
      isCiFile(path) ? readCi(this.tree, [path]).statements : statementsInDoc(this.tree, path, homeOf(path)),
    );
    return followed(this.follower, statements).map(({ line, folder, file, sentence, outcome }) => ({
      ...{ command: line, folder: this.shown(folder), file: this.shown(file) },
      ...{ sentence: oneLine(sentence), isUnsafe: outcome.changes === true },
    }));
  }

  private toolsBehind({ command, folder }: Runnable): Tool[] {
    const { tools, runs } = this.follower.follow(command, resolveIn(this.target, folder));
    // What we cannot see into most likely starts the project's own tool.
    const unseen = runs.flatMap((run) => (run.tool ? [] : this.follower.projects.in(run.folder)));
    return [...tools, ...unseen.flatMap(({ stack }) => toolOf(STACKS[stack].program) ?? [])];
  }

  /** The tools that a role in these places starts through these commands, and through those in these files. */
  async toolsFor(places: string[], checks: Runnable[], files: string[]): Promise<Tool[]> {
    const paths = places.map((path) => resolveIn(this.target, path));
    const { projects } = audienceAt(this.tree, this.follower.projects, this.otherAreas, paths);
    // One file may give the checks of the whole repo, and the role runs only those of its own projects.
    const isItsOwn = (tool: Tool) => projects.length === 0 || projects.some(({ stack }) => stack === tool.stack);

    const inFiles = (await this.commandsInFiles(files)).flatMap((check) => this.toolsBehind(check));
    return [...checks.flatMap((check) => this.toolsBehind(check)), ...inFiles.filter(isItsOwn)];
  }

  /** Of the files that the checks found so far may rest on, those that are broken, closed or not checked out. */
  unreadable(): string[] {
    const { tree, files, place, target } = this;
    const absent = notCheckedOut(files, place, tree);
    const matters = (path: string) => overlap(target, homeOf(path)) && !isAside(this.shown(parentOf(path)));
    return [...tree.unreadable, ...tree.closedFolders, ...absent].filter(matters).map(this.shown).sort();
  }

  /** True only where a stored check plainly no longer exists: its folder, script, target or manifest is gone. */
  isGone({ command, folder }: Runnable): boolean {
    const path = resolveIn(this.target, folder);
    const hidesIt = (file: string) => isWithin(homeOf(resolveIn(this.target, file)), path);
    return isGone(this.follower, command, path) && !this.unreadable().some(hidesIt);
  }

  /** Whether the checks that run in this folder may rest on that file. */
  restsOn(folder: string, file: string): boolean {
    return overlap(resolveIn(this.target, folder), homeOf(resolveIn(this.target, file)));
  }
}

/** The folder whose checks a file bears on. */
const homeOf = (file: string): string => parentOf(file).replace(/(^|\/)(\.[\w/-]+|docs|scripts?|bin|mk)$/, '') || '.';

export async function surveyRepo(files: Files, place: Place): Promise<Survey> {
  const { tree, target } = openTree(files, place);
  const folders = walk(tree, target);
  const ours = folders.filter((folder) => isWithin(folder, target) || !isAside(posix.relative(target, folder)));
  const inYaml = ours.flatMap((folder) => [tree.find(folder, 'pnpm-workspace.yaml'), tree.find(folder, ...TASKFILES)]);
  await tree.readYaml(inYaml.filter((path) => path !== undefined));
  return new Survey(files, place, tree, target, folders);
}

/** A personal set-up lies in no repo, and has no formatter. */
export function formattingOf({ files, place }: { files: Files; place: Place }): Partial<Formatting> {
  if (place.scope === 'personal') return {};
  const { tree, target } = openTree(files, place);
  return findFormatting(tree, target);
}
