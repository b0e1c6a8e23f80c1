import { posix, relative } from 'node:path';
import type { Setup } from '../codex/setup.ts';
import type { Files } from '../disk/files.ts';
import { type Check, checksFor, type Survey, surveyRepo } from '../repo/survey.ts';
import { codeSpan } from '../text/encode.ts';
import { withSlashes } from '../text/paths.ts';
import { listed } from '../text/words.ts';
import type { StoredRole } from './answers.ts';

type Runnable = Pick<Check, 'command' | 'folder'>;

/** A check as one line, as `--check` takes it and a note keeps it: `cd backend && pytest`. The folder counts from the target. */
export const checkLine = ({ command, folder }: Runnable): string =>
  folder === '.' ? command : `cd ${/[\s"&]/.test(folder) ? JSON.stringify(folder) : folder} && ${command}`;

export function parseCheck(line: string): Runnable {
  const [, plain, inQuotes, command] = /^cd (?:([^\s"'&$~/][^\s"'&$]*)|"([^"\\$]+)") && (.+)$/.exec(line) ?? [];
  if (command === undefined) return { command: line, folder: '.' };
  return { command, folder: posix.normalize(plain ?? inQuotes ?? '').replace(/\/$/, '') };
}

const surveys = new WeakMap<Files, Promise<Survey>>();

/** The repo is surveyed once for each reading of the disk. */
export function surveyOf({ files, place }: Setup): Promise<Survey> {
  const survey = surveys.get(files) ?? surveyRepo(files, place);
  surveys.set(files, survey);
  return survey;
}

/** Where a role works, which picks its checks. Nothing means everywhere. */
export const placesOf = ({ area, paths }: Pick<StoredRole, 'area' | 'paths'>): string[] =>
  area.length > 0 ? area : paths;

/** The checks for a role with these paths: of those that the user `chose` for the whole team, or else of those found. */
export async function repoChecks(setup: Setup, paths: string[], chosen?: string[]): Promise<string[]> {
  if (!chosen) return checksFor(await surveyOf(setup), paths).map(checkLine);
  const overlaps = (folder: string, path: string) =>
    `${path}/`.startsWith(`${folder}/`) || folder.startsWith(`${path}/`);
  return chosen.filter((line) => {
    const { folder } = parseCheck(line);
    return paths.length === 0 || /^[./]+$/.test(folder) || paths.some((path) => overlaps(folder, path));
  });
}

/** Where the target lies in the repo; `.` for the root. Generated text names folders from the root, where agents start. */
export const targetFolder = ({ place }: Setup): string =>
  (place.scope === 'project' && withSlashes(relative(place.root, place.target))) || '.';

/** For templates: the commands of each folder as Markdown. Folders with the same commands share a group; the root has no `folder`. */
export function checkGroups(checks: string[], target: string): { folder: string | undefined; commands: string }[] {
  const byFolder = new Map<string, string[]>();
  for (const { command, folder } of checks.map(parseCheck)) {
    const fromRoot = posix.join(target, folder);
    byFolder.set(fromRoot, [...(byFolder.get(fromRoot) ?? []), codeSpan(command)]);
  }
  const groups: { folders: string[]; commands: string }[] = [];
  for (const [folder, spans] of byFolder) {
    const commands = spans.join(', ');
    const twin = groups.find((group) => group.commands === commands && group.folders.length > 0);
    if (folder === '.') groups.push({ folders: [], commands });
    else if (twin) twin.folders.push(codeSpan(folder));
    else groups.push({ folders: [codeSpan(folder)], commands });
  }
  return groups.map(({ folders, commands }) => ({ folder: listed(folders) || undefined, commands }));
}
