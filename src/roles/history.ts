// Earlier versions of a file, and where two lines of them were joined.

import { join, relative } from 'node:path';
import { gitFolders } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { askGit } from '../repo/git.ts';
import { withSlashes } from '../text/paths.ts';

interface Commit {
  id: string;
  parents: string[];
  committed: number;
  /** Its author, their time and its subject, all of which a rebase or a cherry-pick keeps. */
  authorship: string;
  body: string;
}

const MOST_COMMITS = 50;
const FORMAT = '--format=%x00%H%x01%P%x01%ct%x01%at %ae %s%x01%b%x01';

/** The message that git proposes for a squash names its commits, the newest first. */
const squashedIn = (message = ''): string | undefined => /^commit ([\da-f]{40,})$/m.exec(message)?.[1];

/** Whether the text has only lines of the branches, and every line that they share. */
export function isMadeOf(text: string, branches: string[]): boolean {
  const [lines = [], ...sides] = [text, ...branches].map((own) => own.split(/\r?\n/));
  const shared = sides.flat().filter((line) => sides.every((side) => side.includes(line)));
  return lines.every((line) => sides.flat().includes(line)) && shared.every((line) => lines.includes(line));
}

export function historyOf({ files, place }: Setup, file: string) {
  const path = withSlashes(relative(place.gitRoot ?? '', files.locate(file).real));

  /** With line feeds. In a conflict, the revision `:1` is the base, and `:2` and `:3` are the two sides. */
  const textAt = (revision: string) => askGit(place, ['cat-file', 'blob', `${revision}:${path}`])?.join('\n');

  /** Those that changed the file, newest first. */
  function commits(...revisions: string[]): Commit[] {
    const list = ['--literal-pathspecs', 'rev-list', `-${MOST_COMMITS}`, '--remove-empty', FORMAT];
    const [, ...entries] = (askGit(place, [...list, ...revisions, '--', path]) ?? []).join('\n').split('\0');
    return entries.map((entry) => {
      const [id = '', parents = '', committed, authorship = '', body = ''] = entry.split('\x01');
      return { id, parents: parents.split(' '), committed: Number(committed), authorship, body };
    });
  }

  /** The last commit up to `revision` that joined two versions of the file, and then the commits of those two. */
  function lastJoin(revision: string): string[] {
    const own = commits(revision);
    const elsewhere = own.length > 1 ? commits('--all', '--reflog', '--not', 'HEAD') : [];
    for (const { id, parents, committed, authorship, body } of own) {
      if (parents.length > 1) return [id, ...parents];

      // A commit that was amended, or replayed on the same text, has joined nothing.
      const [parent = ''] = parents;
      const isOriginal = (other: Commit) =>
        other.authorship === authorship && other.committed <= committed && textAt(`${other.id}~`) !== textAt(parent);
      const source = squashedIn(body) ?? elsewhere.findLast(isOriginal)?.id;
      if (source) return [id, parent, source];
    }
    return [];
  }

  /** What a merge or a squash that is not yet committed has brought in. */
  const incoming = (): string =>
    squashedIn(place.gitRoot && readIfPossible(files, join(gitFolders(files, place.gitRoot).own, 'SQUASH_MSG'))) ??
    'MERGE_HEAD';

  return { textAt, lastJoin, incoming };
}

export type FileHistory = ReturnType<typeof historyOf>;
