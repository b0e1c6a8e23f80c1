import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CLAUDE_AGENTS, findPlace, type Place, realPathOf } from '../codex/place.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import { readSetup, type Setup, targetDefinitions } from '../codex/setup.ts';
import { Disk, type Entry, type Files, isFile, isFolder, MAX_FILE_BYTES } from '../disk/files.ts';
import { conflictLine } from '../edit/conflicts.ts';
import { attempt, Failure, FileProblem, UsageError } from '../errors.ts';
import { isInside, showPath, withSlashes } from '../text/paths.ts';
import { type Incoming, incomingToml } from './incoming.ts';

// Finds the roles in a source. A source is data: nothing in it is run, and no link is followed out of it.

const GIT_URL = /^(?:(?:git\+)?(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/;
const MOST_FOLDERS = 5000;
const MOST_PROBLEMS_IN_ERROR = 5;
const NOT_AGENTS = /^(?:\.git|node_modules|skills|commands|SKILL\.md)$/;
/** A key under which somebody may have put a role's instructions. */
const HAS_INSTRUCTIONS = /^\s*\[?["']?(?:developer_)?(?:instructions|(?:system_)?prompt)\b/m;
const MAY_LEAD_TO_ROLES = /\.toml$|agents|\.codex$/;

export interface Source {
  /** As it may be printed. */
  label: string;
  roles: Incoming[];
  /** The files that look like roles and cannot be taken, each with the reason. */
  problems: string[];
}

type Contents = Omit<Source, 'label'>;
/** How the user is shown a file of the source. */
type Show = (file: string) => string;

/** The disk, in which all that lies outside one folder is missing. */
class Confined implements Files {
  private readonly disk = new Disk();
  /** The links that were met and not followed. */
  readonly refused = new Set<string>();

  constructor(private readonly top: string) {}

  locate(path: string): Entry {
    const entry = this.disk.locate(path);
    if (isInside(this.top, entry.real)) return entry;
    if (isInside(this.top, entry.at)) this.refused.add(entry.at);
    return { type: 'missing', at: entry.at, real: entry.at };
  }

  read(path: string): string | undefined {
    const { type, size = 0 } = this.locate(path);
    // As a problem of that one file, it does not keep the others from being taken.
    if (size > MAX_FILE_BYTES) throw new FileProblem(path, 'It is over the limit of 8 MB.', '');
    return type === 'missing' ? undefined : this.disk.read(path);
  }

  list(folder: string): string[] {
    return this.locate(folder).type === 'missing' ? [] : this.disk.list(folder);
  }
}

const isMarkdown = (file: string): boolean => /\.md$/i.test(file);

/** TOML files first, since of two roles with one name the first is taken. A folder that cannot be read is a problem. */
function agentFilesBelow(files: Files, top: string): { found: string[]; problems: FileProblem[] } {
  const folders = new Map([[files.locate(top).real, top]]);
  const found: string[] = [];
  const problems: FileProblem[] = [];

  for (const folder of folders.values()) {
    const names = attempt(() => files.list(folder));
    if (names instanceof FileProblem) problems.push(names);

    for (const name of names instanceof FileProblem ? [] : names.filter((entry) => !NOT_AGENTS.test(entry))) {
      const path = join(folder, name);
      const { type, real } = files.locate(path);
      if (type === 'folder' && !folders.has(real)) folders.set(real, path);
      if (type !== 'folder' && type !== 'missing') found.push(path);
    }
    if (folders.size > MOST_FOLDERS)
      throw new Failure(`${showPath(top)} has over ${MOST_FOLDERS} folders. Name the one with the roles.`);
  }
  return { found: [...found.filter((file) => /\.toml$/i.test(file)), ...found.filter(isMarkdown)], problems };
}

/** A file that no set-up loads. Nothing where it is about something else, unless it `isExpected` to be a role. */
async function looseRole(setup: Setup, file: string, isExpected: boolean): Promise<Incoming | undefined> {
  const text = setup.files.read(file) ?? '';
  if (isMarkdown(file)) return (await import('./markdown.ts')).incomingMarkdown(setup, file, text, isExpected);
  if (!isExpected && (!HAS_INSTRUCTIONS.test(text) || basename(file) === 'config.toml')) return undefined;
  return incomingToml(setup, { ...parseRoleFile(text, false), text, file, layer: setup.layers[0] } as Definition);
}

/** Something at the path that may be a role. */
type RoleLoader = () => Promise<Incoming | undefined>;

/** A repo gives the roles in its usual places, and any other folder all that lie below it. */
function candidatesAt(setup: Setup, path: string): RoleLoader[] {
  const { files, place } = setup;
  const isWholeSetUp = path === place.codexFolder || path === place.target;
  const defined = targetDefinitions(setup)
    .filter(({ file }) => isWholeSetUp || (file !== undefined && isInside(path, file)))
    // Of two with one name the first is taken, so those that Codex loads come first.
    .toSorted((a, b) => a.faults.length - b.faults.length)
    .map((definition) => () => incomingToml(setup, definition));
  if (isFile(files, path)) return defined.length > 0 ? defined : [() => looseRole(setup, path, true)];

  const claudeAgents = join(path, CLAUDE_AGENTS);
  const hasUsualPlaces = defined.length > 0 || isFolder(files, claudeAgents) || place.scope === 'personal';
  const { found, problems } = agentFilesBelow(files, hasUsualPlaces ? claudeAgents : path);
  const loose = found.map((file) => () => looseRole(setup, file, hasUsualPlaces && isMarkdown(file)));
  const unreadable = [...setup.folderProblems, ...problems].filter(({ file }) => isInside(path, file));
  return [...defined, ...loose, ...unreadable.map((problem) => () => Promise.reject(problem))];
}

async function contentsAt(setup: Setup, path: string, show: Show): Promise<Contents> {
  // Letter case is ignored, since a teammate's file system may ignore it.
  const byName = new Map<string, Incoming>();
  const problems: string[] = [];
  for (const candidate of candidatesAt(setup, path)) {
    try {
      const role = await candidate();
      if (!role) continue;

      const conflict = conflictLine(setup.files.read(role.origin) ?? '');
      if (conflict) throw new FileProblem(role.origin, 'It holds a git conflict.', '', conflict);

      const [origin, holder] = [show(role.origin), byName.get(role.name.toLowerCase())];
      if (!holder) byName.set(role.name.toLowerCase(), { ...role, origin });
      // Many repos keep each role twice, for Codex and for Claude Code.
      else if (isMarkdown(origin) === isMarkdown(holder.origin))
        problems.push(`${origin}: ${holder.origin} has the name ${holder.name} too.`);
    } catch (error) {
      if (!(error instanceof FileProblem)) throw error;
      problems.push(`${show(error.file)}${error.line ? `:${error.line}` : ''}: ${error.reason}`);
    }
  }
  return { roles: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), problems };
}

/** The user's own links may lead anywhere. */
function readPersonal(path: string): Promise<Contents> {
  const disk = new Disk();
  return contentsAt(readSetup(disk, findPlace(disk, { global: true })), path, showPath);
}

/** The `.codex` that holds this path. A role in it may have its name and description in that folder's config. */
function codexFolderAround(path: string): string | undefined {
  const parts = path.split(sep);
  return parts.includes('.codex') ? parts.slice(0, parts.lastIndexOf('.codex') + 1).join(sep) : undefined;
}

/** Links may lead anywhere within the `clone`, or without one, within the folder that is read. */
async function readPath(path: string, show: Show, clone?: string): Promise<Contents> {
  const disk = new Disk();
  const codexFolder = codexFolderAround(path);
  const folder = isFolder(disk, path) ? path : dirname(path);
  const files = new Confined(clone ?? codexFolder ?? folder);
  const place = findPlace(disk, { cwd: codexFolder ? dirname(codexFolder) : folder });
  const { roles, problems } = await contentsAt(readSetup(files, place), path, show);
  const links = [...files.refused]
    .filter((link) => isInside(path, link) && MAY_LEAD_TO_ROLES.test(relative(path, link)))
    .map((link) => `${show(link)}: It is a link that leaves the source.`);
  return { roles, problems: [...problems, ...links] };
}

async function readRepository(url: string, place: Place): Promise<Source> {
  const { withClone, withoutCredentials } = await import('./clone.ts');
  const contents = await withClone(url, place, (clone, inside) => {
    const path = realPathOf(inside);
    if (!isInside(clone, path) || new Disk().locate(path).type === 'missing')
      throw new Failure(`The repository has no ${relative(clone, inside)}.`);
    return readPath(path, (file) => withSlashes(relative(clone, file)), clone);
  });
  return { label: withoutCredentials(url), ...contents };
}

async function readAnySource(typed: string, place: Place): Promise<Source> {
  if (typed === 'personal') return { label: 'your personal set-up', ...(await readPersonal(place.codexHome)) };
  if (GIT_URL.test(typed)) return readRepository(typed, place);
  const disk = new Disk();
  const path = realPathOf(resolve(typed.replace(/^~(?=[\\/])/, place.home)));
  if (!isFile(disk, path) && !isFolder(disk, path))
    throw new UsageError(
      `There is no file or folder ${typed}. --from takes a role file, a folder, a git URL or "personal".`,
    );
  const isBareRepository = isFile(disk, join(path, 'HEAD')) && isFolder(disk, join(path, 'objects'));
  if (isBareRepository) return readRepository(path, place);
  const contents = await (isInside(place.codexHome, path) ? readPersonal(path) : readPath(path, showPath));
  return { label: showPath(path), ...contents };
}

/** Reads every role of a source into memory. Throws where there is none. */
export async function readSource(typed: string, place: Place): Promise<Source> {
  const source = await readAnySource(typed, place);
  if (source.roles.length > 0) return source;
  const problems = source.problems.slice(0, MOST_PROBLEMS_IN_ERROR).join('\n');
  const why = problems || 'A role is a Codex role file, or a Markdown agent with a YAML header.';
  throw new Failure(`There is no role to take in ${source.label}.\n${why}`);
}
