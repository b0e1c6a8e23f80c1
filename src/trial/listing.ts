// The files of a project that git does not ignore.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolder } from '../apply/records.ts';
import { readGitIndex } from '../codex/git-index.ts';
import type { Place } from '../codex/place.ts';
import { Disk } from '../disk/files.ts';
import { IgnoreRules } from '../repo/ignored.ts';
import { ancestors } from '../text/paths.ts';

export interface Listing {
  /** Links too. */
  files: Set<string>;
  folders: Set<string>;
  /** The rules of each checkout, as they were when it was listed. */
  rules: Map<string, IgnoreRules>;
}

/**
 * What was ignored in an `earlier` listing stays out. Otherwise a check that empties .gitignore would seem to have
 * created every ignored file, and `undo` would delete them.
 */
export function listProject({ gitRoot, root, home }: Place, earlier?: Listing): Listing {
  const listing: Listing = { files: new Set(), folders: new Set(), rules: new Map() };
  const disk = new Disk();
  // Where the home is a checkout, our own copies lie in it.
  const copies = disk.locate(stateFolder()).real;

  function listCheckout(top: string): void {
    const rules = new IgnoreRules(disk, top, home);
    listing.rules.set(top, rules);
    const tracked = new Set(readGitIndex(disk, top).tracked.flatMap((name) => ancestors(join(top, name))));
    const isIgnored = (path: string, type: 'file' | 'folder') =>
      !tracked.has(path) && (rules.excludes(path, type) || earlier?.rules.get(top)?.excludes(path, type));

    function listFolder(folder: string): void {
      listing.folders.add(folder);
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.name === '.git' || path === copies) continue;
        if (isIgnored(path, entry.isDirectory() ? 'folder' : 'file')) continue;

        if (entry.isFile() || entry.isSymbolicLink()) listing.files.add(path);
        else if (!entry.isDirectory()) continue;
        else if (disk.locate(join(path, '.git')).type === 'missing') listFolder(path);
        else listCheckout(path);
      }
    }
    listFolder(top);
  }

  listCheckout(gitRoot ?? root);
  return listing;
}
