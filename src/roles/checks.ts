import { join, relative } from 'node:path';
import { foldersDown } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { findChecks } from '../repo/checks/index.ts';
import { codeSpan } from '../text/encode.ts';
import { withSlashes } from '../text/paths.ts';

export interface Checks {
  commands: string[];
  /** For templates: the commands as Markdown, and where to run them if that is not the root. */
  checks: string;
  checksFrom: string;
}

/** A personal role goes to every repo, so it names no repo's commands. */
export function checksOf({ files, place }: Setup): Checks {
  if (place.scope === 'personal') return { commands: [], checks: '', checksFrom: '' };
  const exists = (path: string) => files.locate(path).type !== 'missing';
  const nearest = (name: string) =>
    foldersDown(place.root, place.target)
      .slice(0, -1)
      .map((folder) => join(folder, name))
      .findLast(exists);
  const commands = findChecks({
    read: (path) => readIfPossible(files, join(place.target, path)),
    exists: (path) => exists(join(place.target, path)),
    readAbove: (name) => {
      const file = nearest(name);
      return file && readIfPossible(files, file);
    },
    existsAbove: (name) => nearest(name) !== undefined,
  });
  const folder = withSlashes(relative(place.root, place.target));
  return { commands, checks: commands.map(codeSpan).join(', '), checksFrom: folder && ` (in ${codeSpan(folder)})` };
}
