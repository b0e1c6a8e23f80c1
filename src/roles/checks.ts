import { join, posix, relative } from 'node:path';
import type { Setup } from '../codex/setup.ts';
import type { Files } from '../disk/files.ts';
import { denialFor, type GuardedRole } from '../guard/ask.ts';
import { toolOf } from '../repo/checks/tools.ts';
import { type FoundChecks, type Runnable, type Survey, surveyRepo } from '../repo/survey.ts';
import { overlap } from '../repo/tree.ts';
import { codeSpan } from '../text/encode.ts';
import { fixedPart, withSlashes } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import type { RoleChecks, StoredRole } from './answers.ts';

export const NO_CHECKS: RoleChecks = { checks: [], checksIn: [], unsafeChecks: [] };

export const hasChecks = ({ checks, checksIn }: RoleChecks): boolean => checks.length + checksIn.length > 0;

/** A check as one line, as `--check` takes it: `cd backend && pytest`. The folder counts from the target. */
export const checkLine = ({ command, folder }: Runnable): string =>
  folder === '.' ? command : `cd ${/[\s"&]/.test(folder) ? JSON.stringify(folder) : folder} && ${command}`;

export function parseCheck(line: string): Runnable {
  const [, plain, inQuotes, command] = /^cd (?:([^\s"'&$~/][^\s"'&$]*)|"([^"\\$]+)") && (.+)$/.exec(line) ?? [];
  if (command === undefined) return { command: line, folder: '.' };
  return { command, folder: posix.normalize(plain ?? inQuotes ?? '').replace(/\/$/, '') };
}

const surveys = new WeakMap<Files, Promise<Survey>>();

/** The repo is surveyed once for each reading of the disk. A personal role goes to every repo, so it has no survey. */
export async function surveyOf({ files, place }: Setup): Promise<Survey | undefined> {
  if (place.scope === 'personal') return undefined;
  const survey = surveys.get(files) ?? surveyRepo(files, place);
  surveys.set(files, survey);
  return survey;
}

/** Where a role works, which picks its checks. Nothing means everywhere. */
export const placesOf = ({ area, paths }: Pick<StoredRole, 'area' | 'paths'>): string[] =>
  area.length > 0 ? area : paths;

/** What the repo has for these places, each check with its source. */
export async function foundChecks(setup: Setup, places: string[] = []): Promise<FoundChecks> {
  return (await surveyOf(setup))?.checksFor(places) ?? { checks: [], checksIn: [], unsafeChecks: [] };
}

/** Whether a check in this folder has to do with a role in these places. */
const bearsOn = (folder: string, places: string[]): boolean =>
  places.length === 0 || /^[./]+$/.test(folder) || places.some((place) => overlap(folder, fixedPart(place)));

export const isDenied = ({ place }: Setup, role: GuardedRole, line: string): boolean =>
  denialFor(role, line, place.scope === 'project' ? place.target : undefined) !== undefined;

/** Those that the user chose for a role, whether or not its guard lets it run them. */
export const chosenChecks = ({ checks, checksIn, unsafeChecks }: RoleChecks): string[] =>
  checksIn.length > 0 ? checks : [...checks, ...unsafeChecks];

/** No role is offered a check that its guard denies. A chosen one is kept aside, for when its limits change. */
function withinLimits<Role extends StoredRole>(setup: Setup, role: Role): Role {
  if (role.checksFrom === 'repo') return role;
  const chosen = chosenChecks(role);
  const denied = chosen.filter((line) => isDenied(setup, role, line));
  const checks = chosen.filter((line) => !denied.includes(line));
  return { ...role, checks, unsafeChecks: role.checksIn.length > 0 ? [...role.unsafeChecks, ...denied] : denied };
}

/** Names those of the `given` checks that the role is not offered. */
export const deniedNotices = ({ name, unsafeChecks }: StoredRole, given: string[] = []): string[] =>
  unsafeChecks
    .filter((line) => given.includes(line))
    .map((line) => `The guard denies ${codeSpan(line)} to ${name}, so it is not among its checks. --allow lets it.`);

/**
 * The checks for a role, or with no role for the whole team: of those that the user `chose` for the team, or else what
 * the repo has.
 */
export async function repoChecks(setup: Setup, role?: StoredRole, chosen?: string[]): Promise<RoleChecks> {
  const places = role ? placesOf(role) : [];
  if (chosen) return { ...NO_CHECKS, checks: chosen.filter((line) => bearsOn(parseCheck(line).folder, places)) };

  // The survey has followed these already. In a large workspace the guard would take seconds to do so again.
  const isAllowed = (line: string) => !role || denialFor(role, line) === undefined;
  const { checks, checksIn, unsafeChecks } = await foundChecks(setup, places);
  const onlyReads = role !== undefined && role.kind !== 'worker';
  const unsafe = onlyReads ? unsafeChecks.filter(({ command }) => !role.allow?.includes(command)) : [];
  return {
    checks: checks.map(checkLine).filter(isAllowed),
    checksIn,
    unsafeChecks: unsafe.map(checkLine),
  };
}

/** The instructions of the folders that a role works in, which Codex does not give it. */
export async function guidesFor(setup: Setup, role: StoredRole): Promise<string[]> {
  const places = placesOf(role);
  if (missingPlaces(setup, role).length > 0 && role.guides.length > 0) return role.guides;
  return places.length > 0 ? ((await surveyOf(setup))?.guidesFor(places) ?? []) : [];
}

/** The variables that these checks need in Codex's sandbox, for a role in these places. */
export async function sandboxVariablesFor(setup: Setup, { checks, checksIn }: RoleChecks, places: string[] = []) {
  const survey = checks.length + checksIn.length > 0 ? await surveyOf(setup) : undefined;
  // A personal role has no repo to look into, so the words of its commands must do.
  const toolsNamed = () => checks.flatMap((line) => line.split(' ')).flatMap((word) => toolOf(word) ?? []);
  const tools = (await survey?.toolsFor(places, checks.map(parseCheck), checksIn)) ?? toolsNamed();
  return [...new Set(tools.flatMap(({ sandbox }) => sandbox?.variable ?? []))].sort();
}

/** The role with the checks that it may run, and their variables. It loses none where part of the repo is unseen. */
export async function withUsableChecks<Role extends StoredRole>(setup: Setup, given: Role): Promise<Role> {
  const role = withinLimits(setup, given);
  const found = await sandboxVariablesFor(setup, role, placesOf(role));
  const mayLoseOne = hasChecks(role) && role.sandboxVariables.some((variable) => !found.includes(variable));
  if (!mayLoseOne) return { ...role, sandboxVariables: found };

  const unseen = [...missingPlaces(setup, role), ...((await surveyOf(setup))?.unreadable() ?? [])];
  const kept = unseen.length > 0 ? role.sandboxVariables : [];
  return { ...role, sandboxVariables: [...new Set([...kept, ...found])].sort() };
}

/** Those of a role's places that are not there. They may have moved, or be yet to come. */
export function missingPlaces({ files, place }: Setup, role: StoredRole): string[] {
  const isMissing = (path: string) => files.locate(join(place.target, fixedPart(path))).type === 'missing';
  return place.scope === 'project' && hasChecks(role) ? placesOf(role).filter(isMissing) : [];
}

/** The `fresh` checks of a role, but with its old ones wherever they rest on a file that cannot be read today. */
async function keepingUnread(setup: Setup, old: StoredRole, fresh: RoleChecks): Promise<RoleChecks> {
  const survey = await surveyOf(setup);
  const places = placesOf(old);
  const unread = survey?.unreadable() ?? [];
  const rests = (folder: string) => bearsOn(folder, places) && unread.some((file) => survey?.restsOn(folder, file));
  const folderOfCheck = (line: string) => parseCheck(line).folder;
  const folderOfFile = (file: string) => (file.startsWith('.') ? '.' : posix.dirname(file));
  if (![...old.checks.map(folderOfCheck), ...old.checksIn.map(folderOfFile)].some(rests)) return fresh;

  const merged = (list: keyof RoleChecks, folderOf: (value: string) => string) => [
    ...old[list].filter((value) => rests(folderOf(value)) || fresh[list].includes(value)),
    ...fresh[list].filter((value) => !rests(folderOf(value)) && !old[list].includes(value)),
  ];
  return {
    checks: merged('checks', folderOfCheck),
    checksIn: merged('checksIn', folderOfFile),
    unsafeChecks: merged('unsafeChecks', () => '.'),
  };
}

/** A role that is on disk as `old`, with the checks that it should have today. What cannot be seen today stays. */
export async function withTodaysChecks(setup: Setup, old: StoredRole, role: StoredRole, chosen?: string[]) {
  const hasMoved = placesOf(old).join() === placesOf(role).join() && missingPlaces(setup, role).length > 0;
  if (hasMoved && !chosen) return role;
  const fresh = await repoChecks(setup, role, chosen);
  return { ...role, ...(chosen ? fresh : await keepingUnread(setup, role, fresh)) };
}

/** Names the files that the survey, if there was one, could not read. `effect` says what follows from that. */
export async function unreadableNotices({ files }: Setup, effect: string): Promise<string[]> {
  const unread = (await surveys.get(files))?.unreadable() ?? [];
  const cause = 'broken, in conflict, closed to you or not checked out';
  return unread.length > 0 ? [`${someOf(unread, 5)} could not be read (${cause}), so ${effect}.`] : [];
}

/** Where the target lies in the repo. Generated text names folders from the root, where agents start. */
export const targetFolder = ({ place }: Setup): string =>
  (place.scope === 'project' && withSlashes(relative(place.root, place.target))) || '.';
