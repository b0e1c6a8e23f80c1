import { basename, dirname, join } from 'node:path';
import type { Write } from '../apply/describe.ts';
import { stateFolder } from '../apply/records.ts';
import type { Setup } from '../codex/setup.ts';
import { bytesAt } from '../disk/bytes.ts';
import { type Change, type FileState, isSameContent, stateAt, textOf } from '../disk/draft.ts';
import { type Files, isFile, isFolder, readIfPossible } from '../disk/files.ts';
import { conflictLine } from '../edit/conflicts.ts';
import { Failure } from '../errors.ts';
import { findConflicts } from '../footprint/unread.ts';
import { ancestors, showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import type { Consents, Plan } from './plan.ts';

type Last = NonNullable<Write['undoes']>;

const modeOf = (state: FileState | null) => (state && 'mode' in state ? state.mode : undefined);

/** As text where it is text, so that the diff can show it. */
function readable(files: Files, state: FileState | null): FileState | null {
  if (!state || !('sum' in state)) return state;
  const text = readIfPossible(files, state.keptAt);
  return text === undefined ? state : { text, mode: state.mode };
}

function requireRoomFor(files: Files, { path, before }: Change): void {
  const { at, link } = files.locate(path);
  if (at !== path) {
    throw new Failure(
      `A folder above ${showPath(path)} has become a link since, so nothing was undone. Put the folder back first.`,
    );
  }

  const hasBecomeFolder = isFolder(files, path) && link === undefined;
  const obstacle = hasBecomeFolder ? path : ancestors(dirname(path)).find((above) => isFile(files, above));
  if (before && obstacle) {
    throw new Failure(`${showPath(obstacle)} is in the way, so nothing was undone. Move or remove it first.`);
  }
}

export function planUndo(setup: Setup, consents: Consents, last: Last): Plan & Pick<Write, 'undoes'> {
  const { files } = setup;
  const edited: Change[] = [];
  const changes = last.record.changes.flatMap((recorded): Change[] => {
    const { path, via, before, after } = recorded;
    requireRoomFor(files, recorded);
    const now = last.record.version === 1 ? stateAt(files, path) : bytesAt(path);
    if (isSameContent(now, before)) return [];

    // Permissions that have been changed since are the user's choice.
    const mode = modeOf(now);
    const isRemoded = modeOf(after) !== undefined && mode !== undefined && mode !== modeOf(after);
    const restored = before && isRemoded ? { ...before, mode } : before;

    const change = { path, via, before: readable(files, now), after: readable(files, restored) };
    if (!isSameContent(now, after)) edited.push(change);
    return [change];
  });
  const { command } = last.record;
  // A conflict that this brings back is what was asked for. Any other is named, as by every command that writes.
  const conflicts = findConflicts(setup).filter(({ file }) => !changes.some(({ via }) => via === file));
  const notices = [...conflicts.map(({ message }) => message), `This takes back the last \`${command}\`.`];
  for (const { via, after } of changes)
    if (conflictLine(textOf(after) ?? '')) notices.push(`${showPath(via)} has its git conflict again.`);
  const plan = { changes, roles: [], after: setup, notices, isUnfinished: conflicts.length > 0 };
  if (edited.length === 0) return { ...plan, undoes: last };

  const names = edited.map(({ path }) => showPath(path));
  const fact = `${someOf(names, 4)} ${edited.length > 1 ? 'have' : 'has'} been edited since the last \`${command}\``;
  if (!consents.allows(`${fact}. Undo it all the same?`)) {
    throw new Failure(`${fact}, so nothing was undone. Use --force to undo it all the same.`);
  }

  const folder = join(files.locate(stateFolder()).real, `edits-${last.record.token}`);
  const copies = edited.flatMap(({ path: original, before }, index): Change[] => {
    if (!before || 'link' in before) return [];
    const path = join(folder, `${index + 1}-${basename(original)}`);
    return [{ path, via: path, before: null, after: { ...before, mode: 0o600 } }];
  });
  const kept = copies.length > 0 ? [`Copies with your edits are in ${showPath(folder)}.`] : [];
  return { ...plan, undoes: last, changes: [...changes, ...copies], notices: [...plan.notices, ...kept] };
}
