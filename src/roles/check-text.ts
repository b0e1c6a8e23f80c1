// A role's checks as Markdown, for templates.
import { posix } from 'node:path';
import { FOLDER_GUIDES, isInstructionFile } from '../repo/checks/instructions.ts';
import { codeSpan } from '../text/encode.ts';
import { listed } from '../text/words.ts';
import { parseCheck } from './checks.ts';

/** Each folder's commands as Markdown. Like folders share a group; the root has no `folder`. */
export function checkGroups(checks: string[], target: string): { folder: string | undefined; commands: string }[] {
  const byFolder = new Map<string, string[]>();
  for (const { command, folder } of checks.map(parseCheck)) {
    const fromRoot = posix.join(target, folder).replace(/(?<=.)\/$/, '');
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

/** More files of folders than this are named by where they lie. */
const MOST_LISTED = 3;

/** The files that checks are in. The agents' instructions stand apart from CI and docs. */
export function checkFiles(checksIn: string[], target: string): { instructions: string; others: string } {
  const files = checksIn.map((file) => posix.join(target, file));
  const instructions = files.filter(isInstructionFile);
  const nested = instructions.filter((file) => /^[^.].*\//.test(file) && FOLDER_GUIDES.includes(posix.basename(file)));

  const areMany = nested.length > MOST_LISTED;
  const names = [...new Set(nested.map((file) => codeSpan(posix.basename(file))))];
  const spans = instructions.filter((file) => !(areMany && nested.includes(file))).map(codeSpan);
  return {
    instructions: listed(areMany ? [...spans, `the ${listed(names, 'or')} nearest to the change`] : spans),
    others: listed(files.filter((file) => !isInstructionFile(file)).map(codeSpan)),
  };
}
