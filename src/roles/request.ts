import { isAbsolute, join, posix, relative } from 'node:path';
import { nicknameProblem } from '../codex/role-file.ts';
import type { Setup } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { listIfPossible } from '../disk/files.ts';
import { tableAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import { KINDS } from '../recommend/kinds.ts';
import type { NamedCheck } from '../recommend/purpose/checks.ts';
import type { PurposeReading } from '../recommend/purpose/index.ts';
import { codeSpan } from '../text/encode.ts';
import { fixedPart, withSlashes } from '../text/paths.ts';
import { didYouMean, listed } from '../text/words.ts';
import type { RoleRequest } from './answers.ts';
import { checkLine, foundChecks, isDenied, parseCheck } from './checks.ts';
import { nameProblem } from './names.ts';

// What the user said about a role, held against the repo. `add` and `edit` share it.

/** Whether a file or folder, or the fixed part of a glob, is in the target. */
export const pathExists = ({ files, place }: Setup, path: string): boolean =>
  files.locate(join(place.target, fixedPart(path))).type !== 'missing';

export const serversOf = ({ config }: Setup): string[] => Object.keys(tableAt(config, 'mcp_servers'));

/** With each name in the letters that it has on disk. Windows and macOS find `SRC` for `src`, and Linux does not. */
function spelledAsOnDisk({ files, place }: Setup, path: string): string {
  const spelled: string[] = [];
  for (const name of path.split('/')) {
    const present = listIfPossible(files, join(place.target, ...spelled));
    const alike = present.find((own) => own.toLowerCase() === name.toLowerCase());
    spelled.push(present.includes(name) ? name : (alike ?? name));
  }
  return spelled.join('/');
}

/** A path as a note keeps it: from the target, with forward slashes. A shell completes it from the working folder. */
export function storedPath(setup: Setup, typed: string): string {
  const { scope, target, root, here } = setup.place;
  const fromTarget = (path: string) => withSlashes(relative(scope === 'project' ? target : root, path)) || '.';
  // Windows may put `\\?\` in front of a full path.
  const plain = typed.replace(/^\\\\\?\\/, '');
  const given = isAbsolute(plain) ? fromTarget(plain) : plain.trim().replaceAll('\\', '/');

  // A personal role serves every repo, so this one's names say nothing of it.
  const spelled = (path: string) => (scope === 'project' ? spelledAsOnDisk(setup, path) : path);
  const fromHere = spelled(fromTarget(join(here, given)));
  const isFromHere = scope === 'project' && !pathExists(setup, spelled(given)) && pathExists(setup, fromHere);
  const path = posix.normalize(isFromHere ? fromHere : spelled(given)).replace(/(?<=.)\/$/, '');
  const fromRoot = scope === 'project' ? withSlashes(relative(root, join(target, path))) : path;
  if (/^(?:\.\.|~)(?:\/|$)/.test(fromRoot) || isAbsolute(path))
    throw new UsageError(`"${typed}" is outside the repository. Give a path inside it.`);
  return path;
}

/** Refuses what cannot be written, and spells the purpose, paths and checks in one way. */
export function tidyRequest(setup: Setup, request: RoleRequest): RoleRequest {
  const { name, purpose, nicknames, area, paths, protect, checks } = request;
  const problem =
    (name !== undefined && nameProblem(name)) ||
    (purpose?.trim() === '' && 'The purpose is empty. Say what the role is for.') ||
    (nicknames?.length && nicknameProblem(nicknames));
  if (problem) throw new UsageError(problem);
  const stored = (typed: string[]) => [...new Set(typed.map((path) => storedPath(setup, path)))];
  const said = {
    ...request,
    purpose: purpose?.replace(/\r\n?/g, '\n').trim(),
    area: area && stored(area),
    paths: paths && stored(paths),
    protect: protect && stored(protect),
    checks: checks?.map((line) => checkLine(parseCheck(line.trim()))),
  };
  return Object.fromEntries(Object.entries(said).filter(([, value]) => value !== undefined));
}

/** What a role's purpose or kind comes to in this repo. */
export interface RequestReading extends Omit<PurposeReading, 'namedChecks' | 'traits'> {
  /** Each as `checkLine` spells it. */
  checks: string[];
  /** The commands that the purpose names for checking, and that do more than check. */
  refusedChecks: string[];
}

/** "Fix bugs in api, then run `go test ./...`" means the folder where the repo runs that tool. */
function inItsFolder(check: NamedCheck, found: NamedCheck[]): NamedCheck {
  const programOf = ({ command }: NamedCheck) => command.split(' ')[0];
  const folders = new Set(found.filter((own) => programOf(own) === programOf(check)).map(({ folder }) => folder));
  const [folder = '.'] = folders;
  return check.folder === '.' && folders.size === 1 ? { ...check, folder } : check;
}

/** A purpose is no leave to write, so only what a read-only role may run becomes a check. */
async function sortChecks(setup: Setup, { namedChecks, area, paths }: PurposeReading) {
  if (namedChecks.length === 0) return { checks: [], refusedChecks: [] };

  const found = await foundChecks(setup, [...area, ...paths]);
  const lines = [...new Set(namedChecks.map((check) => checkLine(inItsFolder(check, found.checks))))];

  const refusedChecks = lines.filter((line) => isDenied(setup, { isReadOnly: true }, line));
  return { checks: lines.filter((line) => !refusedChecks.includes(line)), refusedChecks };
}

export async function readRequest(setup: Setup, { name, purpose, kind }: RoleRequest): Promise<RequestReading> {
  if (purpose !== undefined) {
    const { readPurpose } = await import('../recommend/purpose/index.ts');
    // A personal role serves every repo, so this one's paths say nothing of it.
    const exists = (path: string) => setup.place.scope === 'project' && pathExists(setup, path);
    const reading = readPurpose(purpose, { kind, exists });
    return { ...reading, ...(await sortChecks(setup, reading)) };
  }

  const general = kind ?? KINDS.find((own) => own === name);
  if (!general) {
    throw new UsageError('Say what the role is for with --purpose "…", or give --kind explorer, worker or reviewer.');
  }

  const places = { area: [], paths: [], protect: [], unenforced: { paths: [], protect: [] } };
  return {
    kind: general,
    sure: true,
    isReadable: true,
    focuses: [],
    depth: 'normal',
    names: [general],
    ...places,
    checks: [],
    refusedChecks: [],
  };
}

const withFlag = (flag: string, paths: string[]): string =>
  paths.map((path) => `${flag} ${/^[\w./-]+$/.test(path) ? path : `'${path}'`}`).join(' ');

/** What the purpose names and the role is not held to, unless the `request` has seen to it. */
export function unheededWords(reading: RequestReading, request: RoleRequest): string[] {
  const paths = request.paths || request.area ? [] : reading.unenforced.paths;
  const protect = reading.unenforced.protect.filter((path) => !request.protect?.includes(path));
  const checks = request.checks ? [] : reading.refusedChecks;

  const notices = checks.map((line) => `${codeSpan(line)} may write, so it is not taken as a check.`);
  if (paths.length > 0) {
    const flags = withFlag('--path', [...reading.paths, ...paths]);
    notices.push(`The purpose names ${listed(paths)}, which is not enforced. To allow changes only there: ${flags}`);
  }
  if (protect.length > 0) {
    const flags = withFlag('--protect', [...reading.protect, ...protect]);
    notices.push(`The purpose's ban on ${listed(protect)} is not enforced. To deny every change there: ${flags}`);
  }
  return notices;
}

const SERVER_NAME = /\b(?!the )([a-z][\w-]+) ?の? ?mcp\b|\bmcp(?:__| server named )([a-z\d-]+)/g;
const SMALL_WORD = /^(?:an|any|all|our|my|no|other|available|and|for|of|to|with|via|using)$/;
const VERB = /^(?:use|call|review|audit|test|debug|fix|add|write|implement|build)s?$/;
const WORKS_ON_SERVER = /\b(?:implement|build|not use|never use)\w* (?:the )?\w+ mcp|mcp ?サーバー?を/;

/** The MCP servers that a purpose tells its role to use, and that are not configured. */
export function unknownServers(purpose: string, configured: string[]): string[] {
  const text = purpose.toLowerCase().replace(WORKS_ON_SERVER, '');
  const names = [...text.matchAll(SERVER_NAME)].map(([, before, after]) => before ?? after ?? '');
  const isConfigured = (name: string) => configured.some((server) => server.toLowerCase().includes(name));
  return names.filter((name) => !SMALL_WORD.test(name) && !VERB.test(name) && !isConfigured(name));
}

/** What the request names and the set-up lacks. None of it stops the role: it may come later. */
export function missingThings(setup: Setup, request: RoleRequest): string[] {
  const { files, place } = setup;
  const servers = serversOf(setup);
  const skills = request.disableSkills?.length ? readSkills(files, place).map(({ name }) => name) : [];
  const config = place.scope === 'project' ? '.codex/config.toml, or in your personal config' : 'your config.toml';
  const paths = place.scope === 'project' ? [...(request.area ?? []), ...(request.paths ?? [])] : [];
  const named = new Set([...unknownServers(request.purpose ?? '', servers), ...(request.servers ?? [])]);
  const noSuchServer = (server: string) =>
    `No MCP server named ${server} is configured.${didYouMean(server, servers)} ` +
    `A role cannot bring its own: add [mcp_servers.${server}] in ${config}.`;

  return [
    ...paths.filter((path) => !pathExists(setup, path)).map((path) => `The path ${path} does not exist here yet.`),
    ...[...named].filter((server) => !servers.includes(server)).map(noSuchServer),
    ...(request.disableSkills ?? [])
      .filter((skill) => !skills.includes(skill))
      .map((skill) => `There is no skill named ${skill} here.${didYouMean(skill, skills)}`),
  ];
}
