import { isAbsolute, join, posix, relative } from 'node:path';
import { nicknameProblem } from '../codex/role-file.ts';
import type { Setup } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { tableAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import { KINDS } from '../recommend/kinds.ts';
import type { PurposeReading } from '../recommend/purpose/index.ts';
import { withSlashes } from '../text/paths.ts';
import { didYouMean } from '../text/words.ts';
import type { RoleRequest } from './answers.ts';
import { checkLine, parseCheck } from './checks.ts';
import { nameProblem } from './names.ts';

// What the user said about a role, held against the repo. `add` and `edit` share it.

/** Whether a file or folder, or the fixed part of a glob, is in the target. */
export function pathExists({ files, place }: Setup, path: string): boolean {
  const fixed = path.replace(/(?:^|\/)[^/]*[*?{].*/s, '');
  return files.locate(join(place.target, fixed)).type !== 'missing';
}

export const serversOf = ({ config }: Setup): string[] => Object.keys(tableAt(config, 'mcp_servers'));

/** A path as a note keeps it: from the target, with forward slashes. A shell completes it from the working folder. */
export function storedPath(setup: Setup, typed: string): string {
  const { scope, target, root, here } = setup.place;
  const fromTarget = (path: string) => withSlashes(relative(scope === 'project' ? target : root, path)) || '.';
  const given = isAbsolute(typed) ? fromTarget(typed) : typed.trim().replaceAll('\\', '/');
  const fromHere = fromTarget(join(here, given));
  const isFromHere = scope === 'project' && !pathExists(setup, given) && pathExists(setup, fromHere);
  const path = posix.normalize(isFromHere ? fromHere : given).replace(/(?<=.)\/$/, '');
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

export async function readRequest(setup: Setup, { name, purpose, kind }: RoleRequest): Promise<PurposeReading> {
  if (purpose !== undefined) {
    const { readPurpose } = await import('../recommend/purpose/index.ts');
    // A personal role serves every repo, so this one's paths say nothing of it.
    const exists = (path: string) => setup.place.scope === 'project' && pathExists(setup, path);
    return readPurpose(purpose, { kind, exists, servers: serversOf(setup) });
  }
  const general = kind ?? KINDS.find((own) => own === name);
  const unlimited = { isReadable: true, paths: [], protect: [], checks: [], missingServers: [] };
  if (general) return { kind: general, sure: true, focuses: [], depth: 'normal', names: [general], ...unlimited };
  throw new UsageError('Say what the role is for with --purpose "…", or give --kind explorer, worker or reviewer.');
}

/** What the request names and the set-up lacks. None of it stops the role: it may come later. */
export function missingThings(setup: Setup, request: RoleRequest, serversInPurpose: string[] = []): string[] {
  const { files, place } = setup;
  const servers = serversOf(setup);
  const skills = request.disableSkills?.length ? readSkills(files, place).map(({ name }) => name) : [];
  const config = place.scope === 'project' ? '.codex/config.toml, or in your personal config' : 'your config.toml';
  return [
    ...(place.scope === 'project' ? [...(request.area ?? []), ...(request.paths ?? [])] : [])
      .filter((path) => !pathExists(setup, path))
      .map((path) => `The path ${path} does not exist here yet.`),
    ...[...new Set([...serversInPurpose, ...(request.servers ?? [])])]
      .filter((server) => !servers.includes(server))
      .map(
        (server) =>
          `No MCP server named ${server} is configured.${didYouMean(server, servers)} A role cannot bring its own: add [mcp_servers.${server}] in ${config}.`,
      ),
    ...(request.disableSkills ?? [])
      .filter((skill) => !skills.includes(skill))
      .map((skill) => `There is no skill named ${skill} here.${didYouMean(skill, skills)}`),
  ];
}
