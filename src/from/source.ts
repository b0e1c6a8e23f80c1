import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CLAUDE_AGENTS, findPlace, type Place, realPathOf } from '../codex/place.ts';
import { parseRoleFile } from '../codex/role-file.ts';
import type { Definition } from '../codex/roles.ts';
import { readSetup, type Setup, targetDefinitions } from '../codex/setup.ts';
import { Disk, type Entry, type Files, isFile, isFolder, listIfPossible } from '../disk/files.ts';
import { attempt, Failure, FileProblem, UsageError } from '../errors.ts';
import { isInside, showPath, withSlashes } from '../text/paths.ts';
import { type Incoming, incomingToml } from './incoming.ts';
import { incomingMarkdown } from './markdown.ts';

// Finds the roles in a source. A source is data: nothing in it is run, and no link is followed out of it.

const GIT_URL = /^(?:(?:git\+)?(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/;
const MOST_FOLDERS = 5000;
const NOT_AGENTS = /^(?:\.git|node_modules|skills|commands|SKILL\.md)$/;

export interface Source {
  /** As it may be printed. */
  label: string;
  roles: Incoming[];
  /** The files that look like roles and cannot be taken, each with the reason. */
  problems: string[];
}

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
    return this.locate(path).type === 'missing' ? undefined : this.disk.read(path);
  }

  list(folder: string): string[] {
    return this.locate(folder).type === 'missing' ? [] : this.disk.list(folder);
  }
}

function agentFilesBelow(files: Files, top: string): string[] {
  const folders = new Map([[files.locate(top).real, top]]);
  const found: string[] = [];
  for (const folder of folders.values()) {
    for (const name of listIfPossible(files, folder).filter((entry) => !NOT_AGENTS.test(entry))) {
      const path = join(folder, name);
      const { type, real } = files.locate(path);
      if (type === 'folder' && !folders.has(real)) folders.set(real, path);
      if (type === 'file' && /\.(?:toml|md)$/i.test(name)) found.push(path);
    }
    if (folders.size > MOST_FOLDERS)
      throw new Failure(`${showPath(top)} has over ${MOST_FOLDERS} folders. Name the one with the roles.`);
  }
  return found;
}

/** A file outside any `.codex`, as a definition. Nothing for a TOML file that is about something else. */
function looseDefinition(setup: Setup, file: string, text: string, isNamed: boolean): Definition | undefined {
  const isRoleLike =
    /^\s*\[?["']?(?:developer_)?(?:instructions|(?:system_)?prompt)\b/m.test(text) && basename(file) !== 'config.toml';
  const [layer] = setup.layers;
  return layer && (isRoleLike || isNamed) ? { ...parseRoleFile(text, false), text, file, layer } : undefined;
}

async function rolesAt(setup: Setup, path: string, show: (file: string) => string): Promise<Omit<Source, 'label'>> {
  const { files, place } = setup;
  const isOneFile = isFile(files, path);
  const isSetUp = [place.codexFolder, place.target].includes(path);
  const definitions = targetDefinitions(setup).filter(
    ({ file }) => isSetUp || (file !== undefined && isInside(path, file)),
  );
  const claudeAgents = join(path, CLAUDE_AGENTS);
  const hasUsualPlaces = definitions.length > 0 || isFolder(files, claudeAgents) || place.scope === 'personal';
  const others = isOneFile
    ? definitions.length > 0
      ? []
      : [path]
    : agentFilesBelow(files, hasUsualPlaces ? claudeAgents : path);

  const found: (Incoming | FileProblem | undefined)[] = [];
  // Of two with one name the first is taken, so those that Codex loads come first.
  for (const definition of definitions.toSorted((a, b) => a.faults.length - b.faults.length))
    found.push(await incomingToml(setup, definition));
  for (const file of others.toSorted((a, b) => Number(/\.md$/i.test(a)) - Number(/\.md$/i.test(b)))) {
    const text = attempt(() => files.read(file) ?? '');
    if (text instanceof FileProblem) found.push(text);
    else if (/\.md$/i.test(file)) found.push(await incomingMarkdown(setup, file, text, isOneFile || hasUsualPlaces));
    else {
      const definition = looseDefinition(setup, file, text, isOneFile);
      found.push(definition && (await incomingToml(setup, definition)));
    }
  }
  const roles = new Map<string, Incoming>();
  const problems: string[] = [];
  for (const one of found) {
    if (one instanceof FileProblem) problems.push(`${show(one.file)}${one.line ? `:${one.line}` : ''}: ${one.reason}`);
    else if (one && !roles.has(one.name)) roles.set(one.name, { ...one, origin: show(one.origin) });
  }
  return { roles: [...roles.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), problems };
}

const personalRoles = (files: Files, path: string, show: (file: string) => string) =>
  rolesAt(readSetup(files, findPlace(files, { global: true })), path, show);

async function readPath(path: string, show: (file: string) => string, limit?: string): Promise<Omit<Source, 'label'>> {
  // A role in a `.codex` may have its name and description in that folder's config.
  const parts = path.split(sep);
  const disk = new Disk();
  const owner = parts.includes('.codex') ? parts.slice(0, parts.lastIndexOf('.codex')).join(sep) || sep : undefined;
  const folder = owner ?? (isFolder(disk, path) ? path : dirname(path));
  const files = new Confined(limit ?? (owner ? join(owner, '.codex') : folder));
  const { roles, problems } = await rolesAt(readSetup(files, findPlace(disk, { cwd: folder })), path, show);
  const links = [...files.refused].filter(
    (link) => isInside(path, link) && /\.toml$|agents|\.codex$/.test(relative(path, link)),
  );
  return {
    roles,
    problems: [...problems, ...links.map((link) => `${show(link)}: It is a link that leaves the source.`)],
  };
}

async function readRoles(typed: string, place: Place): Promise<Source> {
  const disk = new Disk();
  const path = realPathOf(resolve(typed.replace(/^~(?=[\\/])/, place.home)));
  const isBareRepo = isFile(disk, join(path, 'HEAD')) && isFolder(disk, join(path, 'objects'));
  if (typed === 'personal')
    return { label: 'your personal set-up', ...(await personalRoles(disk, place.codexHome, showPath)) };
  if (GIT_URL.test(typed) || isBareRepo) {
    const { withClone, withoutCredentials } = await import('./clone.ts');
    const read = (clone: string, inside: string) => {
      if (!isInside(clone, realPathOf(inside)) || new Disk().locate(inside).type === 'missing')
        throw new Failure(`The repository has no ${relative(clone, inside)}.`);
      return readPath(realPathOf(inside), (file) => withSlashes(relative(clone, file)), clone);
    };
    return { label: withoutCredentials(typed), ...(await withClone(isBareRepo ? path : typed, place, read)) };
  }
  if (!isFile(disk, path) && !isFolder(disk, path))
    throw new UsageError(
      `There is no file or folder ${typed}. --from takes a role file, a folder, a git URL or "personal".`,
    );
  const found = isInside(place.codexHome, path) ? personalRoles(disk, path, showPath) : readPath(path, showPath);
  return { label: showPath(path), ...(await found) };
}

/** Reads every role of a source into memory. Throws where there is none. */
export async function readSource(typed: string, place: Place): Promise<Source> {
  const source = await readRoles(typed, place);
  if (source.roles.length > 0) return source;
  const why =
    source.problems.slice(0, 5).join('\n') || 'A role is a Codex role file, or a Markdown agent with a YAML header.';
  throw new Failure(`There is no role to take in ${source.label}.\n${why}`);
}
